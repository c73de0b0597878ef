// The public calls on water and buoyancy.
#include "world/world.h"

#include "base/float_mode.h"

static kw_status check_water(const kw_world *world, kw_water water, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    return kw_pool_check(&world->stage.waters.pool, water.index, water.generation, "water", error);
}

// Wakes the bodies that are in the water or could be reached by it.
static void stir(kw_world *world, const kw_sea *sea) {
    kw_bodies *bodies = &world->stage.bodies;
    for (uint32_t i = 0; i < kw_bodies_slots(bodies); i++) {
        kw_rigid *body = &bodies->rigids.items[i];
        if (body->state.asleep && kw_sea_local(sea, body->state.center).y <
                                      (double)(sea->highest + kw_water_reach(world, i))) {
            kw_rigid_wake(body);
        }
    }
}

static void fill(kw_world *world, uint32_t index, const kw_water_def *def) {
    kw_float_mode mode = kw_float_mode_enter();
    kw_sea *sea = &world->stage.waters.seas.items[index];
    *sea = kw_sea_of(def);
    stir(world, sea);
    kw_float_mode_leave(mode);
}

static kw_status make_room(kw_world *world, kw_error *error) {
    kw_waters *waters = &world->stage.waters;
    uint32_t slots = kw_pool_next(&waters->pool) + 1;
    KW_TRY(KW_RESERVE(&world->memory, waters->pool.generations, slots, error));
    KW_TRY(KW_RESERVE(&world->memory, waters->seas, slots, error));
    return kw_waters_reserve(waters, &world->memory, world->stage.bodies.rigids.capacity,
                             world->stage.vehicles.slots.capacity, error);
}

kw_water kw_water_create(kw_world *world, const kw_water_def *def, kw_error *error) {
    if (kw_require(world, "world", error) != KW_OK ||
        kw_def_validate(kw_water_fields(), def, error) != KW_OK ||
        make_room(world, error) != KW_OK) {
        return (kw_water){0};
    }
    kw_pool *pool = &world->stage.waters.pool;
    uint32_t index = kw_pool_take(pool);
    fill(world, index, def);
    return (kw_water){index, pool->generations.items[index]};
}

kw_status kw_water_destroy(kw_world *world, kw_water water, kw_error *error) {
    KW_TRY(check_water(world, water, error));
    stir(world, &world->stage.waters.seas.items[water.index]);
    kw_pool_free(&world->stage.waters.pool, water.index);
    return KW_OK;
}

kw_status kw_water_get_def(const kw_world *world, kw_water water, kw_water_def *def,
                           kw_error *error) {
    KW_TRY(check_water(world, water, error));
    KW_TRY(kw_require(def, "def", error));
    *def = world->stage.waters.seas.items[water.index].def;
    return KW_OK;
}

kw_status kw_water_set_def(kw_world *world, kw_water water, const kw_water_def *def,
                           kw_error *error) {
    KW_TRY(check_water(world, water, error));
    KW_TRY(kw_def_validate(kw_water_fields(), def, error));
    stir(world, &world->stage.waters.seas.items[water.index]);
    fill(world, water.index, def);
    return KW_OK;
}

kw_status kw_world_sample_water(const kw_world *world, double time, const kw_point *points,
                                uint32_t count, kw_water_sample *samples, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    KW_TRY(kw_check_water_query(time, points, count, samples, error));
    kw_float_mode mode = kw_float_mode_enter();
    for (uint32_t i = 0; i < count; i += KW_SEA_BATCH) {
        kw_waters_sample(&world->stage.waters, time, &points[i], NULL,
                         kw_min_u32(count - i, KW_SEA_BATCH), &samples[i]);
    }
    kw_float_mode_leave(mode);
    return KW_OK;
}

kw_status kw_body_set_buoyancy(kw_world *world, kw_body body, const kw_buoyancy_def *def,
                               kw_error *error) {
    KW_TRY(kw_check_body(world, body, error));
    kw_waters *waters = &world->stage.waters;
    if (def != NULL) {
        KW_TRY(kw_def_validate(kw_buoyancy_fields(), def, error));
        KW_TRY(KW_RESERVE(&world->memory, waters->bathers, body.index + 1, error));
    }
    if (body.index < waters->bathers.capacity) {
        waters->bathers.items[body.index].buoyancy = def != NULL ? *def : (kw_buoyancy_def){0};
    }
    kw_rigid_wake(kw_world_rigid(world, body.index));
    return KW_OK;
}

kw_status kw_body_get_buoyancy(const kw_world *world, kw_body body, kw_buoyancy_def *def,
                               kw_error *error) {
    KW_TRY(kw_check_body(world, body, error));
    KW_TRY(kw_require(def, "def", error));
    const kw_buoyancy_def *own = kw_buoyancy_of(world, body.index);
    if (own == NULL) {
        return kw_fail(error, KW_ERROR_STATE,
                       "the body has no buoyancy: kw_body_set_buoyancy gives it some");
    }
    *def = *own;
    return KW_OK;
}
