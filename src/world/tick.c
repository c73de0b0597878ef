// One tick, and the calls that run ticks.
#include "world/tick.h"

#include "base/float_mode.h"
#include "world/host.h"

static kw_status reserve_lists(kw_scratch *scratch, kw_memory *memory, uint32_t bodies,
                               uint32_t vehicles, uint32_t contacts, uint32_t visits,
                               kw_error *error) {
    KW_TRY(kw_solver_reserve(&scratch->solver, memory, bodies, contacts, error));
    KW_TRY(KW_RESERVE(memory, scratch->vehicles, vehicles, error));
    KW_TRY(KW_RESERVE(memory, scratch->coupled_props, kw_min_u32(bodies, 2 * contacts), error));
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
    return kw_reserve_batches(scratch, memory, kw_min_u32(def->reserve.vehicles, 2 * contacts),
                              error);
}

void kw_scratch_free(kw_scratch *scratch, kw_memory *memory) {
    kw_nearness_free(&scratch->near, memory);
    kw_solver_free(&scratch->solver, memory);
    kw_docket_free(&scratch->docket, memory);
    KW_FREE(memory, scratch->vehicles);
    KW_FREE(memory, scratch->batches);
    KW_FREE(memory, scratch->coupled_props);
    KW_FREE(memory, scratch->visits);
}

kw_status kw_sense(kw_world *world, kw_error *error) {
    kw_nearness *near = &world->scratch.near;
    kw_workers workers = kw_world_workers(world);
    KW_TRY(kw_find_pairs(near, &world->stage.bodies, &world->tick, &world->memory, error));
    KW_TRY(kw_find_contacts(near, &world->stage.bodies, &world->stage.pairs, &world->tick, &workers,
                            &world->memory, error));
    return kw_add_plow_contacts(world, error);
}

kw_status kw_prepare(kw_world *world, kw_error *error) {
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
    kw_solver_begin(&scratch->solver, near, &world->stage.bodies);

    scratch->vehicles.count = 0;
    scratch->coupled = 0;
    uint32_t *order = scratch->vehicles.items;
    for (uint32_t i = 0; i < near->active.count; i++) {
        uint32_t vehicle = kw_world_rigid(world, near->active.items[i])->vehicle;
        if (vehicle == KW_NONE) {
            continue;
        }
        *KW_PUSH(scratch->vehicles) = vehicle;
        if (near->presences.items[near->active.items[i]].coupled) {
            order[scratch->vehicles.count - 1] = order[scratch->coupled];
            order[scratch->coupled++] = vehicle;
        }
    }
    return kw_reserve_batches(scratch, &world->memory, scratch->coupled, error);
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
    kw_drive_vehicles(world);
    kw_run_substeps(world);
}

void kw_conclude(kw_world *world) {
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
    kw_float_mode mode = kw_float_mode_enter();
    kw_status status = run_tick(world, error);
    kw_float_mode_leave(mode);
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
