// Reading a snapshot. It is built into a stage of its own, which replaces the world's only once
// all of it has been read and checked.
#include "world/snapshot.h"

#include "base/float_mode.h"
#include "dynamics/body_def.h"

#include "kartwheel/snapshot.h"

#include <inttypes.h>
#include <string.h>

typedef struct restoration {
    kw_world *world;
    kw_reader sections;
    const kw_geometry *const *geometry;
    uint32_t geometry_count;
    kw_world_def def;
    uint64_t tick;
    kw_stage stage;
} restoration;

static kw_status damaged(const char *what, kw_error *error) {
    return kw_reader_status(&(kw_reader){.failed = true}, what, error);
}

static kw_status read_world(restoration *r, kw_error *error) {
    kw_reader reader = kw_read_section(&r->sections, KW_WORLD_SECTION);
    kw_layout layout;
    r->tick = kw_read_u64(&reader);
    kw_read_layout(&reader, kw_world_physics_fields(), &layout);
    kw_world_def defaults = kw_world_defaults();
    kw_fields_copy(kw_world_physics_fields(), &r->def, &defaults);
    KW_TRY(kw_read_record(&reader, &layout, &r->def, error));
    return r->tick > 0 ? KW_OK : damaged("world", error);
}

static kw_status read_pool(kw_reader *reader, kw_pool *pool, kw_memory *memory, kw_error *error) {
    uint32_t count = kw_read_count(reader, sizeof(uint32_t));
    KW_TRY(KW_RESERVE(memory, pool->generations, count, error));
    kw_read_bytes(reader, pool->generations.items, count * sizeof(uint32_t));
    pool->generations.count = count;
    kw_pool_recount(pool);
    return KW_OK;
}

// Looks first in the slot that the body has now, where a rollback nearly always finds it.
static const kw_geometry *find_geometry(const restoration *r, uint64_t hash, uint32_t slot) {
    const kw_bodies *bodies = &r->world->stage.bodies;
    uint32_t slots = kw_bodies_slots(bodies);
    for (uint32_t i = 0; i < slots; i++) {
        const kw_geometry *geometry = bodies->rigids.items[(slot + i) % slots].def.shape.geometry;
        if (kw_geometry_hash(geometry) == hash) {
            return geometry;
        }
    }
    for (uint32_t i = 0; i < r->geometry_count; i++) {
        if (kw_geometry_hash(r->geometry[i]) == hash) {
            return r->geometry[i];
        }
    }
    return NULL;
}

static kw_status read_body_def(const restoration *r, kw_reader *reader, const kw_layout *layout,
                               uint32_t slot, kw_rigid *body, kw_error *error) {
    kw_body_def def = kw_body_defaults();
    KW_TRY(kw_read_record(reader, layout, &def, error));
    uint64_t hash = kw_read_u64(reader);
    if (kw_shape_uses_geometry(&def.shape)) {
        def.shape.geometry = hash != 0 ? find_geometry(r, hash, slot) : NULL;
        if (def.shape.geometry == NULL) {
            return kw_fail(error, KW_ERROR_ARGUMENT,
                           "the snapshot needs the geometry with hash %016" PRIx64
                           ", which no body uses and which was not passed in",
                           hash);
        }
    }
    if (kw_def_validate(kw_body_fields(), &def, NULL) != KW_OK) {
        return damaged("body", error);
    }
    kw_geometry_hold(def.shape.geometry);
    body->def = def;
    body->build = kw_build_of(&def.shape);
    return KW_OK;
}

static kw_status read_bodies(restoration *r, kw_error *error) {
    kw_reader reader = kw_read_section(&r->sections, KW_BODY_SECTION);
    kw_bodies *bodies = &r->stage.bodies;
    kw_memory *memory = &r->world->memory;
    KW_TRY(read_pool(&reader, &bodies->pool, memory, error));
    KW_TRY(KW_RESERVE(memory, bodies->rigids, kw_bodies_slots(bodies), error));
    kw_layout state_layout, def_layout;
    kw_read_layout(&reader, kw_rigid_state_fields(), &state_layout);
    kw_read_layout(&reader, kw_body_plain_fields(), &def_layout);
    for (uint32_t i = 0; i < kw_bodies_slots(bodies); i++) {
        kw_rigid *body = &bodies->rigids.items[i];
        if (!kw_pool_is_live(&bodies->pool, i)) {
            continue;
        }
        KW_TRY(kw_read_record(&reader, &state_layout, &body->state, error));
        body->state.rotation = kw_quat_normalize(body->state.rotation);
        body->vehicle = kw_read_u32(&reader);
        if (body->vehicle != KW_NONE) {
            body->def.user_data = kw_read_u64(&reader);
        } else {
            KW_TRY(read_body_def(r, &reader, &def_layout, i, body, error));
        }
    }
    return kw_reader_status(&reader, "body", error);
}

typedef struct fleet_layouts {
    const kw_model *model;
    kw_layout input, footing, conditions, def, state;
} fleet_layouts;

// Gives the tuning one more user.
static kw_status read_tuning(restoration *r, kw_reader *reader, const fleet_layouts *layouts,
                             uint32_t index, kw_tuning **tuning, kw_error *error) {
    kw_world *world = r->world;
    uint32_t twin = kw_read_u32(reader);
    if (twin != index) {
        *tuning = twin < index ? r->stage.vehicles.slots.items[twin].tuning : NULL;
        if (*tuning == NULL || (*tuning)->model != layouts->model) {
            return damaged("vehicle", error);
        }
        (*tuning)->users++;
        return KW_OK;
    }
    // In a rollback the vehicle nearly always has the same def now, and that has been checked.
    const kw_vehicles *present = &world->stage.vehicles;
    *tuning = kw_pool_is_live(&present->pool, index) ? present->slots.items[index].tuning : NULL;
    if (*tuning != NULL && (*tuning)->model == layouts->model &&
        kw_skip_same_record(reader, &layouts->def, (*tuning)->def)) {
        (*tuning)->users++;
        return KW_OK;
    }
    uint32_t size = layouts->def.table->def_size;
    void *def = kw_allocate(&world->memory, 1, size, error);
    if (def == NULL) {
        return KW_ERROR_MEMORY;
    }
    layouts->model->default_def(def);
    kw_status status = kw_read_record(reader, &layouts->def, def, error);
    if (status == KW_OK) {
        kw_error cause;
        *tuning = kw_garage_acquire(&world->garage, &world->memory, layouts->model, def, &cause);
        status = *tuning != NULL ? KW_OK : kw_fail(error, cause.status, "%s", cause.message);
    }
    kw_release(&world->memory, def, 1, size);
    return status;
}

static kw_status read_vehicle(restoration *r, kw_reader *reader, const fleet_layouts *layouts,
                              kw_error *error) {
    kw_vehicles *vehicles = &r->stage.vehicles;
    kw_bodies *bodies = &r->stage.bodies;
    uint32_t index = kw_read_u32(reader);
    uint32_t slot = kw_read_u32(reader);
    if (!kw_pool_is_live(&vehicles->pool, index) || vehicles->slots.items[index].tuning != NULL ||
        !kw_pool_is_live(&bodies->pool, slot) || bodies->rigids.items[slot].vehicle != index) {
        return damaged("vehicle", error);
    }
    kw_tuning *tuning = NULL;
    KW_TRY(read_tuning(r, reader, layouts, index, &tuning, error));
    // The slot holds the tuning from here on, so that a failure releases it.
    kw_vehicle_slot *vehicle = &vehicles->slots.items[index];
    vehicle->tuning = tuning;
    KW_TRY(kw_fleet_reserve(vehicles, &r->world->memory, tuning, error));
    kw_vehicles_fill(vehicles, index, tuning, slot);

    kw_rigid *body = &bodies->rigids.items[slot];
    uint64_t user_data = body->def.user_data;
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): read_tuning gives one or fails.
    body->def = tuning->chassis.body;
    body->def.user_data = user_data;
    body->build = tuning->chassis.build;
    kw_geometry_hold(body->def.shape.geometry);

    KW_TRY(kw_read_record(reader, &layouts->input, &vehicle->input, error));
    vehicle->presses = kw_read_u32(reader);
    KW_TRY(kw_read_record(reader, &layouts->footing, &vehicle->footing, error));
    KW_TRY(kw_read_record(reader, &layouts->conditions, &vehicle->conditions, error));
    return kw_read_record(reader, &layouts->state, kw_vehicle_model_state(vehicles, vehicle),
                          error);
}

static kw_status read_model(const kw_garage *garage, kw_reader *reader, fleet_layouts *layouts,
                            kw_error *error) {
    char name[KW_MODEL_NAME_SIZE];
    kw_read_bytes(reader, name, sizeof name);
    name[sizeof name - 1] = '\0';
    for (int i = 0; i < KW_MAX_MODELS && garage->models[i] != NULL; i++) {
        if (strcmp(garage->models[i]->name, name) == 0) {
            layouts->model = garage->models[i];
            kw_read_layout(reader, layouts->model->def_fields(), &layouts->def);
            kw_read_layout(reader, layouts->model->state_fields(), &layouts->state);
            return KW_OK;
        }
    }
    return kw_fail(error, KW_ERROR_ARGUMENT,
                   "the snapshot holds a vehicle of the %s model, which this world has not met: "
                   "call kw_%s_enable first",
                   name, name);
}

static kw_status read_vehicles(restoration *r, kw_error *error) {
    kw_reader reader = kw_read_section(&r->sections, KW_VEHICLE_SECTION);
    kw_vehicles *vehicles = &r->stage.vehicles;
    KW_TRY(read_pool(&reader, &vehicles->pool, &r->world->memory, error));
    KW_TRY(
        kw_vehicles_reserve(vehicles, &r->world->memory, vehicles->pool.generations.count, error));
    fleet_layouts layouts;
    kw_read_layout(&reader, kw_input_fields(), &layouts.input);
    kw_read_layout(&reader, kw_footing_fields(), &layouts.footing);
    kw_read_layout(&reader, kw_conditions_fields(), &layouts.conditions);
    uint32_t total = 0;
    for (uint32_t count = kw_read_u32(&reader); count > 0; count = kw_read_u32(&reader)) {
        KW_TRY(read_model(&r->world->garage, &reader, &layouts, error));
        for (uint32_t i = 0; i < count; i++, total++) {
            KW_TRY(read_vehicle(r, &reader, &layouts, error));
        }
    }
    reader.failed = reader.failed || total != vehicles->pool.live;
    return kw_reader_status(&reader, "vehicle", error);
}

static kw_status read_pairs(restoration *r, kw_error *error) {
    kw_reader reader = kw_read_section(&r->sections, KW_PAIR_SECTION);
    kw_pair_list *list = &r->stage.pairs;
    kw_memory *memory = &r->world->memory;
    kw_layout pair_layout, contact_layout;
    kw_read_layout(&reader, kw_pair_fields(), &pair_layout);
    kw_read_layout(&reader, kw_contact_fields(), &contact_layout);
    uint32_t count = kw_read_count(&reader, 2 * sizeof(uint32_t));
    KW_TRY(KW_RESERVE(memory, list->pairs, count, error));
    for (uint32_t i = 0; i < count; i++) {
        kw_pair *pair = KW_PUSH(list->pairs);
        KW_TRY(kw_read_record(&reader, &pair_layout, pair, error));
        if (kw_max_u32(pair->a, pair->b) >= kw_bodies_slots(&r->stage.bodies)) {
            return damaged("pair", error);
        }
        pair->first_contact = list->contacts.count;
        KW_TRY(
            KW_RESERVE(memory, list->contacts, list->contacts.count + pair->contact_count, error));
        for (uint32_t k = 0; k < pair->contact_count; k++) {
            KW_TRY(kw_read_record(&reader, &contact_layout, KW_PUSH(list->contacts), error));
        }
    }
    return kw_reader_status(&reader, "pair", error);
}

static kw_status read_visits(restoration *r, kw_error *error) {
    kw_reader reader = kw_read_section(&r->sections, KW_VISIT_SECTION);
    kw_layout layout;
    kw_read_layout(&reader, kw_visit_fields(), &layout);
    uint32_t count = kw_read_count(&reader, 2 * sizeof(kw_body));
    KW_TRY(KW_RESERVE(&r->world->memory, r->stage.visits, count, error));
    for (uint32_t i = 0; i < count; i++) {
        KW_TRY(kw_read_record(&reader, &layout, KW_PUSH(r->stage.visits), error));
    }
    return kw_reader_status(&reader, "trigger", error);
}

static kw_status file_bodies(restoration *r, kw_error *error) {
    kw_bodies *bodies = &r->stage.bodies;
    kw_tick tick = kw_tick_of(&r->def, r->tick);
    // A tick looks at free slots too, and all of them may be free.
    KW_TRY(kw_bodies_reserve(bodies, &r->world->memory, kw_bodies_slots(bodies), KW_MOTION_DYNAMIC,
                             r->stage.vehicles.pool.live, error));
    for (uint32_t i = 0; i < kw_bodies_slots(bodies); i++) {
        const kw_body_def *def = &bodies->rigids.items[i].def;
        if (!kw_pool_is_live(&bodies->pool, i)) {
            continue;
        }
        // A body with no def yet named a vehicle that did not name it.
        if (def->size == 0) {
            return damaged("body", error);
        }
        KW_TRY(
            kw_bodies_reserve_for(bodies, &r->world->memory, kw_bodies_slots(bodies), def, error));
        kw_bodies_refresh(bodies, i, &tick);
    }
    bodies->has_fresh = true;
    return KW_OK;
}

static kw_status read_stage(restoration *r, kw_error *error) {
    KW_TRY(read_world(r, error));
    KW_TRY(kw_stage_reserve(&r->stage, &r->def, &r->world->memory, error));
    KW_TRY(read_bodies(r, error));
    KW_TRY(read_vehicles(r, error));
    KW_TRY(read_pairs(r, error));
    KW_TRY(read_visits(r, error));
    KW_TRY(
        kw_referee_read(&r->stage.referee, r->world, &r->sections, &r->stage.bodies.pool, error));
    KW_TRY(kw_effects_read(&r->sections, &r->stage.vehicles.pool, &r->world->memory,
                           &r->stage.effects, error));
    KW_TRY(kw_items_read(&r->sections, &r->stage.bodies.pool, &r->world->memory, &r->stage.items,
                         error));
    KW_TRY(kw_waters_read(&r->sections, &r->world->stage.waters, &r->stage.bodies.pool,
                          &r->world->memory, &r->stage.waters, error));
    return file_bodies(r, error);
}

kw_status kw_world_restore(kw_world *world, const void *snapshot, size_t size,
                           const kw_geometry *const *geometry, uint32_t geometry_count,
                           kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    if (geometry_count > 0) {
        KW_TRY(kw_require(geometry, "geometry", error));
    }
    restoration r = {.world = world,
                     .geometry = geometry,
                     .geometry_count = geometry_count,
                     .def = world->def,
                     .stage = kw_stage_empty()};
    KW_TRY(
        kw_reader_start(&r.sections, snapshot, size, KW_SNAPSHOT_KIND, KW_SNAPSHOT_VERSION, error));
    r.sections.codebook = &world->garage.codebook;

    kw_float_mode mode = kw_float_mode_enter();
    kw_status status = read_stage(&r, error);
    if (status == KW_OK) {
        KW_SWAP(kw_stage, world->stage, r.stage);
        world->tick.number = r.tick;
        kw_world_adopt_def(world, &r.def);
    }
    kw_stage_free(&r.stage, world);
    kw_float_mode_leave(mode);
    return status;
}
