// A world's life, and its tick.
#include "jelly/collide.h"

#include "base/float_mode.h"

kw_status kw_jelly_check_point(kw_point2 point, const char *name, kw_error *error) {
    if (fabs(point.x) <= KW_MAX_COORDINATE && fabs(point.y) <= KW_MAX_COORDINATE) {
        return KW_OK;
    }
    return kw_fail(error, KW_ERROR_ARGUMENT, "%s is (%g, %g), but each must be from %g to %g m",
                   name, point.x, point.y, -KW_MAX_COORDINATE, KW_MAX_COORDINATE);
}

kw_status kw_jelly_accept_pose(const kw_jelly_pose *pose, kw_jelly_pose *clean, kw_error *error) {
    *clean = pose != NULL ? *pose : (kw_jelly_pose){0};
    KW_TRY(kw_jelly_check_point(clean->position, "position", error));
    return kw_check_number((double)clean->angle, -1e6, 1e6, "angle", error);
}

kw_status kw_jelly_check_body(const kw_jelly *world, kw_jelly_body body, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    return kw_pool_check(&world->store.body_pool, body.index, body.generation, "jelly body", error);
}

void kw_jelly_adopt_def(kw_jelly *world, const kw_jelly_def *def) {
    kw_allocator allocator = world->def.allocator;
    world->def = *def;
    world->def.allocator = allocator;
    world->clock.def = (kw_clock_def){sizeof(kw_clock_def), def->tick_hz, def->substeps,
                                      def->max_catch_up, def->clock_mode};
    kw_float_mode mode = kw_float_mode_enter();
    world->h = 1.0f / (def->tick_hz * (float)def->substeps);
    for (uint32_t i = 0; i < world->store.body_pool.generations.count; i++) {
        kw_jelly_tune(&world->store, &world->store.bodies.items[i], world->h);
    }
    kw_float_mode_leave(mode);
}

kw_jelly *kw_jelly_create(const kw_jelly_def *def, kw_error *error) {
    kw_memory memory;
    if (kw_def_validate(kw_jelly_fields(), def, error) != KW_OK ||
        kw_memory_start(&memory, &def->allocator, error) != KW_OK) {
        return NULL;
    }
    kw_jelly *world = kw_allocate(&memory, 1, sizeof *world, error);
    if (world == NULL) {
        return NULL;
    }
    world->memory = memory;
    world->def.allocator = def->allocator;
    kw_jelly_store_start(&world->store);
    if (kw_jelly_set_def(world, def, error) != KW_OK) {
        kw_jelly_destroy(world);
        return NULL;
    }
    return world;
}

void kw_jelly_destroy(kw_jelly *world) {
    if (world != NULL) {
        kw_tape_stop(&world->tape);
        kw_jelly_store_free(&world->store, &world->memory);
        kw_queue_free(&world->events, &world->memory);
        kw_release(&world->memory, world, 1, sizeof *world);
    }
}

kw_status kw_jelly_get_def(const kw_jelly *world, kw_jelly_def *def, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    KW_TRY(kw_require(def, "def", error));
    *def = world->def;
    return KW_OK;
}

kw_status kw_jelly_set_def(kw_jelly *world, const kw_jelly_def *def, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    KW_TRY(kw_def_validate(kw_jelly_fields(), def, error));
    if (def->max_events != world->events.capacity) {
        KW_TRY(kw_queue_resize(&world->events, &world->memory, def->max_events,
                               sizeof(kw_jelly_event), error));
    }
    for (uint32_t i = 0; i < world->store.body_pool.generations.count; i++) {
        if (def->skin != world->def.skin && kw_pool_is_live(&world->store.body_pool, i)) {
            world->store.bodies.items[i].travel = KW_JELLY_DUE;
        }
    }
    kw_jelly_adopt_def(world, def);
    return KW_OK;
}

kw_status kw_jelly_set_material_pair(kw_jelly *world, uint32_t a, uint32_t b, float friction,
                                     float bounce, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    KW_TRY(kw_check_number(kw_max_u32(a, b), 0, KW_JELLY_MAX_MATERIALS - 1, "material", error));
    KW_TRY(kw_check_number((double)friction, 0.0, 10.0, "friction", error));
    KW_TRY(kw_check_number((double)bounce, 0.0, 1.0, "bounce", error));
    world->store.surfaces[a][b] = world->store.surfaces[b][a] =
        (kw_jelly_surface){friction, bounce};
    return KW_OK;
}

kw_status kw_jelly_get_material_pair(const kw_jelly *world, uint32_t a, uint32_t b, float *friction,
                                     float *bounce, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    KW_TRY(kw_check_number(kw_max_u32(a, b), 0, KW_JELLY_MAX_MATERIALS - 1, "material", error));
    KW_TRY(kw_require(friction, "friction", error));
    KW_TRY(kw_require(bounce, "bounce", error));
    *friction = world->store.surfaces[a][b].friction;
    *bounce = world->store.surfaces[a][b].bounce;
    return KW_OK;
}

static void run_substep(kw_jelly *world, bool last) {
    kw_jelly_store *store = &world->store;
    kw_jelly_blob *bodies = store->bodies.items;
    uint32_t count = store->body_pool.generations.count;
    for (uint32_t i = 0; i < count; i++) {
        kw_jelly_guide(store, &bodies[i], world->h);
    }
    kw_jelly_rebound_bodies(store);
    kw_jelly_find_contacts(world);
    kw_jelly_make_rows(world);
    if (last) {
        kw_jelly_resist_rolling(world);
    }

    for (uint32_t i = 0; i < count; i++) {
        if (bodies[i].free_points > 0) {
            kw_jelly_apply_forces(store, &bodies[i], world->def.gravity, world->h);
        }
    }
    kw_jelly_warm_joints(store);
    kw_jelly_warm_rows(store);
    kw_jelly_drive_cars(world);

    kw_jelly_solve_overlaps(world);
    kw_jelly_solve_joints(world);
    kw_jelly_solve_rows(store);
    kw_jelly_report_rows(world, last);
    kw_jelly_guard(world);

    for (uint32_t i = 0; i < count; i++) {
        kw_jelly_integrate(store, &bodies[i], world->h);
    }
}

static void run_tick(kw_jelly *world) {
    kw_jelly_store *store = &world->store;
    if (world->def.on_tick != NULL) {
        world->stepping = true;
        world->def.on_tick(world->def.tick_context, world, store->tick);
        world->stepping = false;
    }
    if (world->tape != NULL) {
        kw_tape_before_tick(world->tape);
    }
    kw_float_mode mode = kw_float_mode_enter();
    store->tick++;
    store->time += 1.0 / (double)world->def.tick_hz;
    for (uint32_t i = 0; i < store->masses.count; i++) {
        store->rests.items[i].previous = store->masses.items[i].position;
    }
    for (uint32_t i = 0; i < store->body_pool.generations.count; i++) {
        kw_jelly_inspect(world, &store->bodies.items[i]);
    }
    kw_jelly_stow_balloons(store);
    for (int32_t substep = 1; substep <= world->def.substeps; substep++) {
        run_substep(world, substep == world->def.substeps);
    }
    kw_jelly_end_touches(world, KW_NONE);
    kw_float_mode_leave(mode);
    if (world->tape != NULL) {
        kw_tape_after_tick(world->tape);
    }
}

static kw_status check_may_step(const kw_jelly *world, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    return world->stepping
               ? kw_fail(error, KW_ERROR_STATE, "a jelly world cannot be stepped from its on_tick")
               : KW_OK;
}

kw_status kw_jelly_step(kw_jelly *world, kw_error *error) {
    KW_TRY(check_may_step(world, error));
    run_tick(world);
    world->blending = false;
    return KW_OK;
}

kw_status kw_jelly_advance(kw_jelly *world, double seconds, kw_error *error) {
    KW_TRY(check_may_step(world, error));
    KW_TRY(kw_clock_advance(&world->clock, seconds, &world->frame, error));
    for (uint32_t i = 0; i < world->frame.ticks; i++) {
        run_tick(world);
    }
    world->blending = true;
    return KW_OK;
}

kw_status kw_jelly_read(const kw_jelly *world, kw_jelly_state *state, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    KW_TRY(kw_require(state, "state", error));
    const kw_jelly_store *store = &world->store;
    *state = (kw_jelly_state){.tick = store->tick,
                              .time = store->time,
                              .frame = world->frame,
                              .dropped_events = world->events.dropped,
                              .bytes = world->memory.bytes,
                              .bodies = store->body_pool.live,
                              .points = store->masses.count,
                              .joints = store->joint_pool.live,
                              .cars = store->car_pool.live,
                              .touching_pairs = store->touches.count};
    return KW_OK;
}
