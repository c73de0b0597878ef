// One tick, and the calls that run ticks.
#include "world/tick.h"

#include "base/float_mode.h"
#include "world/host.h"

static kw_status reserve_lists(kw_scratch *scratch, kw_memory *memory, uint32_t bodies,
                               uint32_t vehicles, uint32_t contacts, uint32_t visits,
                               kw_error *error) {
    KW_TRY(KW_RESERVE(memory, scratch->movers, bodies, error));
    KW_TRY(KW_RESERVE(memory, scratch->free_vehicles, vehicles, error));
    KW_TRY(kw_islands_reserve(&scratch->islands, memory, contacts, error));
    return KW_RESERVE(memory, scratch->visits, visits, error);
}

kw_status kw_scratch_reserve(kw_scratch *scratch, const kw_world_def *def, kw_memory *memory,
                             kw_error *error) {
    uint32_t pairs = def->reserve.pairs;
    uint32_t contacts = def->reserve.contacts;
    KW_TRY(kw_nearness_reserve(&scratch->near, memory, def->reserve.bodies, pairs, error));
    KW_TRY(kw_docket_reserve(&scratch->docket, def, memory, error));
    KW_TRY(KW_RESERVE(memory, scratch->near.trigger_pairs, pairs, error));
    KW_TRY(KW_RESERVE(memory, scratch->near.list.contacts, contacts, error));
    KW_TRY(reserve_lists(scratch, memory, def->reserve.bodies, def->reserve.vehicles, contacts,
                         pairs, error));
    // Each large parcel may leave most of a batch empty.
    uint32_t most_large = contacts / KW_PARCEL_VEHICLES;
    uint32_t seats = kw_min_u32(def->reserve.vehicles, 2 * contacts) + (KW_LANES - 1) * most_large;
    return kw_reserve_large_parcels(scratch, memory, seats, contacts, error);
}

void kw_scratch_free(kw_scratch *scratch, kw_memory *memory) {
    kw_nearness_free(&scratch->near, memory);
    kw_islands_free(&scratch->islands, memory);
    kw_docket_free(&scratch->docket, memory);
    KW_FREE(memory, scratch->movers);
    KW_FREE(memory, scratch->free_vehicles);
    KW_FREE(memory, scratch->constraints);
    KW_FREE(memory, scratch->batches);
    KW_FREE(memory, scratch->visits);
}

kw_status kw_sense(kw_world *world, kw_error *error) {
    kw_nearness *near = &world->scratch.near;
    kw_workers workers = kw_world_workers(world);
    KW_TRY(kw_find_pairs(near, &world->stage.bodies, &world->memory, error));
    if (world->stage.items.count > 0) {
        KW_TRY(kw_sift_item_pairs(world, error));
    }
    kw_group_pairs(near, &world->stage.bodies, &world->tick);
    KW_TRY(kw_find_contacts(near, &world->stage.bodies, &world->stage.pairs, &world->tick, &workers,
                            &world->memory, error));
    return kw_add_plow_contacts(world, error);
}

static void start_bodies(void *job, uint32_t begin, uint32_t end) {
    enum {
        AHEAD = 8
    };
    const kw_world *world = job;
    const kw_nearness *near = &world->scratch.near;
    uint32_t last_early = kw_bodies_outgrow_cache(&world->stage.bodies) ? end : 0;
    for (uint32_t i = begin; i < end; i++) {
        if (i + AHEAD < last_early) {
            const kw_rigid *later = kw_world_rigid(world, near->active.items[i + AHEAD]);
            kw_prefetch(&later->state.velocity, 2 * sizeof(kw_vec3));
            kw_prefetch(&later->vehicle, 1);
        }
        uint32_t index = near->active.items[i];
        const kw_rigid *body = kw_world_rigid(world, index);
        kw_mover_start(&world->scratch.movers.items[index], body);
        uint8_t *role = &near->presences.items[index].role;
        if (body->vehicle != KW_NONE) {
            *role = KW_ROLE_VEHICLE;
        } else {
            *role = kw_rigid_is_dynamic(body) ? KW_ROLE_PROP : KW_ROLE_PLATFORM;
        }
    }
}

kw_status kw_prepare(kw_world *world, kw_error *error) {
    enum {
        BODIES_IN_A_GRAIN = 256
    };
    kw_scratch *scratch = &world->scratch;
    kw_nearness *near = &scratch->near;
    const kw_vehicles *vehicles = &world->stage.vehicles;
    KW_TRY(reserve_lists(scratch, &world->memory, kw_bodies_slots(&world->stage.bodies),
                         vehicles->pool.live, near->list.contacts.count, near->trigger_pairs.count,
                         error));
    if (kw_waters_exist(&world->stage.waters)) {
        KW_TRY(kw_waters_reserve(&world->stage.waters, &world->memory,
                                 kw_bodies_slots(&world->stage.bodies),
                                 vehicles->pool.generations.count, error));
    }
    kw_workers workers = kw_world_workers(world);
    kw_run_job(&workers, start_bodies, world, near->active.count, BODIES_IN_A_GRAIN);
    kw_islands *islands = &scratch->islands;
    kw_find_islands(islands, near, KW_LANES);
    KW_TRY(kw_reserve_large_parcels(scratch, &world->memory, islands->large_seats,
                                    islands->large_contacts, error));

    scratch->free_vehicles.count = 0;
    world->awake_bodies = 0;
    for (uint32_t i = 0; i < near->active.count; i++) {
        uint32_t index = near->active.items[i];
        const kw_presence *presence = &near->presences.items[index];
        world->awake_bodies += presence->role != KW_ROLE_PLATFORM;
        if (presence->role == KW_ROLE_VEHICLE && !presence->coupled) {
            *KW_PUSH(scratch->free_vehicles) = index;
        }
    }
    return KW_OK;
}

static void react(kw_world *world) {
    kw_report_triggers(world);
    kw_react_to_rules(world);
    kw_report_contacts(world);
    kw_report_vehicles(world);
    kw_age_modifiers(world);
}

static void finish(kw_world *world) {
    kw_bodies *bodies = &world->stage.bodies;
    if (world->tick.sleeping) {
        kw_let_groups_sleep(&world->scratch.near, bodies, &world->tick);
    }
    for (uint32_t i = 0; bodies->has_fresh && i < kw_bodies_slots(bodies); i++) {
        bodies->rigids.items[i].state.fresh = 0;
    }
    bodies->has_fresh = false;
    KW_SWAP(kw_pair_list, world->stage.pairs, world->scratch.near.list);
    world->tick.number++;
}

void kw_act(kw_world *world) {
    if (kw_waters_exist(&world->stage.waters)) {
        kw_bathe_bodies(world);
    }
    if (world->stage.items.count > 0) {
        kw_drive_items(world);
    }
    kw_run_substeps(world);
}

void kw_conclude(kw_world *world) {
    if (world->stage.items.count > 0) {
        kw_report_item_hits(world);
    }
    kw_move_bodies(world);
    react(world);
    finish(world);
    kw_remove_the_sentenced(world);
}

// Only the first three steps allocate, and they write only to scratch and caches. So a tick that
// runs out of memory has not begun.
static kw_status run_tick(kw_world *world, kw_error *error) {
    if (world->host != NULL) {
        return world->host->run_tick(world, error);
    }
    KW_TRY(kw_sense(world, error));
    KW_TRY(kw_judge(world, error));
    KW_TRY(kw_prepare(world, error));
    kw_act(world);
    kw_conclude(world);
    return KW_OK;
}

static kw_status step(kw_world *world, kw_error *error) {
    world->stepping = true;
    world->display_lag = 0.0f;
    if (world->def.on_tick != NULL) {
        world->def.on_tick(world->def.tick_context, world, world->tick.number - 1);
    }
    if (world->tape != NULL) {
        kw_tape_before_tick(world->tape);
    }
    kw_float_mode mode = kw_float_mode_enter();
    kw_status status = run_tick(world, error);
    kw_float_mode_leave(mode);
    if (status == KW_OK && world->tape != NULL) {
        kw_tape_after_tick(world->tape);
    }
    if (status == KW_OK) {
        kw_call_on_impact(world);
    }
    world->stepping = false;
    return status;
}

static kw_status check_can_step(const kw_world *world, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    return world->stepping ? kw_fail(error, KW_ERROR_STATE,
                                     "the world cannot be stepped from one of its own callbacks")
                           : KW_OK;
}

kw_status kw_world_step(kw_world *world, kw_error *error) {
    KW_TRY(check_can_step(world, error));
    return step(world, error);
}

kw_status kw_world_advance(kw_world *world, double seconds, kw_error *error) {
    KW_TRY(check_can_step(world, error));
    kw_frame frame;
    KW_TRY(kw_clock_advance(&world->clock, seconds, &frame, error));
    kw_status status = KW_OK;
    uint32_t due = frame.ticks;
    for (frame.ticks = 0; frame.ticks < due; frame.ticks++) {
        status = step(world, error);
        if (status != KW_OK) {
            frame.dropped += (double)(due - frame.ticks) / (double)world->def.tick_hz;
            break;
        }
    }
    world->frame = frame;
    world->display_lag =
        (world->def.clock_mode == KW_CLOCK_WHOLE_TICK ? 1.0f : 0.0f) - frame.remainder;
    return status;
}
