// Making, changing and reading a world.
#include "world/world.h"

#include "arcade/arcade.h"
#include "base/float_mode.h"
#include "base/processor.h"
#include "world/host.h"
#include "world/snapshot.h"

kw_stage kw_stage_empty(void) {
    return (kw_stage){.bodies = kw_bodies_empty()};
}

void kw_stage_free(kw_stage *stage, kw_world *world) {
    kw_vehicles_free(&stage->vehicles, &world->garage, &world->memory);
    kw_bodies_free(&stage->bodies, &world->memory);
    kw_effects_free(&stage->effects, &world->memory);
    KW_FREE(&world->memory, stage->items);
    kw_waters_free(&stage->waters, &world->memory);
    kw_pair_list_free(&stage->pairs, &world->memory);
    KW_FREE(&world->memory, stage->visits);
    kw_referee_free(&stage->referee, &world->memory);
}

kw_status kw_stage_reserve(kw_stage *stage, const kw_world_def *def, kw_memory *memory,
                           kw_error *error) {
    // Roomy boxes overlap this many times as often as tight ones, at a generous guess.
    enum {
        CANDIDATES_FOR_A_PAIR = 4
    };

    kw_broad_phase *broad = &stage->bodies.broad;
    size_t candidates = CANDIDATES_FOR_A_PAIR * (size_t)def->reserve.pairs;
    uint32_t moving = kw_tree_count(&broad->trees[KW_MOVING_TREE]);
    uint32_t to_come = def->reserve.vehicles - kw_min_u32(moving, def->reserve.vehicles);
    KW_TRY(kw_bodies_reserve(&stage->bodies, memory, def->reserve.bodies, KW_MOTION_DYNAMIC,
                             to_come, error));
    KW_TRY(kw_vehicles_reserve(&stage->vehicles, memory, def->reserve.vehicles, error));
    KW_TRY(KW_RESERVE(memory, broad->candidates, candidates, error));
    KW_TRY(KW_RESERVE(memory, broad->found, candidates, error));
    KW_TRY(KW_RESERVE(memory, stage->pairs.pairs, def->reserve.pairs, error));
    KW_TRY(KW_RESERVE(memory, stage->pairs.contacts, def->reserve.contacts, error));
    KW_TRY(kw_referee_reserve(&stage->referee, def, memory, error));
    return KW_RESERVE(memory, stage->visits, def->reserve.pairs, error);
}

static kw_status make_room(kw_world *world, const kw_world_def *def, kw_error *error) {
    KW_TRY(kw_stage_reserve(&world->stage, def, &world->memory, error));
    KW_TRY(kw_scratch_reserve(&world->scratch, def, &world->memory, error));
    return kw_queue_resize(&world->events, &world->memory, def->max_events, sizeof(kw_event),
                           error);
}

void kw_world_adopt_def(kw_world *world, const kw_world_def *def) {
    kw_allocator allocator = world->memory.allocator;
    world->def = *def;
    world->def.allocator = allocator;
    world->clock.def = (kw_clock_def){sizeof(kw_clock_def), def->tick_hz, def->substeps,
                                      def->max_catch_up, def->clock_mode};
    world->tick = kw_tick_of(def, world->tick.number);
}

kw_world *kw_world_create(const kw_world_def *def, kw_error *error) {
    kw_memory memory;
    if (kw_def_validate(kw_world_fields(), def, error) != KW_OK ||
        kw_memory_start(&memory, &def->allocator, error) != KW_OK) {
        return NULL;
    }
    kw_world *world = kw_allocate(&memory, 1, sizeof *world, error);
    if (world == NULL) {
        return NULL;
    }
    world->memory = memory;
    world->tick.number = 1;
    world->has_avx = kw_has_avx();
    world->stage = kw_stage_empty();
    (void)kw_garage_admit(&world->garage, &kw_arcade_model);
    if (kw_world_set_def(world, def, error) != KW_OK ||
        kw_rulebook_add_defaults(&world->stage.referee.book, &world->memory, error) != KW_OK ||
        kw_learn_tables(world, error) != KW_OK) {
        kw_world_destroy(world);
        return NULL;
    }
    return world;
}

void kw_world_destroy(kw_world *world) {
    if (world == NULL) {
        return;
    }
    if (world->host != NULL) {
        world->host->destroy(world);
    }
    kw_tape_stop(&world->tape);
    kw_stage_free(&world->stage, world);
    kw_scratch_free(&world->scratch, &world->memory);
    kw_garage_free(&world->garage, &world->memory);
    kw_queue_free(&world->events, &world->memory);
    kw_release(&world->memory, world, 1, sizeof *world);
}

kw_status kw_world_get_def(const kw_world *world, kw_world_def *def, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    KW_TRY(kw_require(def, "def", error));
    *def = world->def;
    return KW_OK;
}

kw_status kw_world_set_def(kw_world *world, const kw_world_def *def, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    KW_TRY(kw_def_validate(kw_world_fields(), def, error));
    KW_TRY(make_room(world, def, error));

    kw_float_mode mode = kw_float_mode_enter();
    bool wake = !kw_is_zero(kw_sub(def->gravity, world->def.gravity)) || !def->sleeping;
    if (def->clock_mode != world->def.clock_mode) {
        world->clock.remainder = 0.0;
    }
    kw_world_adopt_def(world, def);
    kw_bodies *bodies = &world->stage.bodies;
    for (uint32_t i = 0; i < kw_bodies_slots(bodies); i++) {
        if (kw_pool_is_live(&bodies->pool, i)) {
            if (wake) {
                kw_rigid_wake(&bodies->rigids.items[i]);
            }
            kw_bodies_refresh(bodies, i, &world->tick);
        }
    }
    kw_float_mode_leave(mode);
    return KW_OK;
}

kw_status kw_world_read(const kw_world *world, kw_world_state *state, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    KW_TRY(kw_require(state, "state", error));
    uint64_t ticks = world->tick.number - 1;
    *state = (kw_world_state){
        .tick = ticks,
        .time = (double)ticks / (double)world->def.tick_hz,
        .frame = world->frame,
        .display_lag = world->display_lag,
        .dropped_events = world->events.dropped,
        .bytes = world->memory.bytes,
        .bodies = world->stage.bodies.pool.live,
        .vehicles = world->stage.vehicles.pool.live,
        .awake_bodies = world->awake_bodies,
        .pairs = world->stage.pairs.pairs.count,
        .contacts = world->stage.pairs.contacts.count,
        .touching_vehicle_pairs = world->touching_vehicle_pairs,
    };
    return KW_OK;
}
