// The substeps. The work comes in pieces that share nothing: parcels of bodies that have contacts,
// convoys of vehicles that have none, and then the props that have none.
#include "world/driving.h"
#include "world/tick.h"

static uint32_t crews_for(uint32_t vehicles) {
    return (vehicles + KW_LANES - 1) / KW_LANES;
}

kw_status kw_reserve_large_parcels(kw_scratch *scratch, kw_memory *memory, uint32_t seats,
                                   uint32_t contacts, kw_error *error) {
    KW_TRY(KW_RESERVE(memory, scratch->constraints, contacts, error));
    return KW_RESERVE(memory, scratch->batches,
                      crews_for(seats) * sizeof(kw_crew) + _Alignof(kw_crew), error);
}

static kw_crew *stored_crews(const kw_scratch *scratch) {
    size_t alignment = _Alignof(kw_crew);
    size_t skip = (alignment - (uintptr_t)scratch->batches.items % alignment) % alignment;
    return (kw_crew *)(void *)(scratch->batches.items + skip);
}

static kw_motion *motion_of(const kw_world *world, uint32_t body) {
    return &world->scratch.movers.items[body].motion;
}

static void accelerate_prop(const kw_rigid *body, const kw_tick *tick, kw_motion *motion) {
    if (!kw_rigid_is_dynamic(body)) {
        return;
    }
    float h = tick->substep;
    float inverse_mass = 1.0f / body->def.mass;
    kw_vec3 acceleration = kw_add_scaled(tick->gravity, body->state.force, inverse_mass);
    motion->velocity = kw_scale(kw_add_scaled(motion->velocity, acceleration, h),
                                1.0f / (1.0f + h * body->def.drag));
    if (!kw_is_zero(body->state.torque)) {
        motion->spin = kw_add_scaled(motion->spin, kw_rigid_spin_from(body, body->state.torque),
                                     h * inverse_mass);
    }
    motion->spin = kw_scale(motion->spin, 1.0f / (1.0f + h * body->def.angular_drag));
}

static void add_contacts(const kw_world *world, kw_run pairs, kw_solver *solver) {
    const kw_scratch *scratch = &world->scratch;
    const kw_pair_list *list = &scratch->near.list;
    for (uint32_t i = pairs.first; i < pairs.first + pairs.count; i++) {
        const kw_pair *pair = &list->pairs.items[scratch->islands.pairs.items[i]];
        for (uint32_t k = 0; k < pair->contact_count; k++) {
            kw_contact *contact = &list->contacts.items[pair->first_contact + k];
            if (kw_is_solved(contact)) {
                kw_solver_add(solver, &world->stage.bodies, scratch->movers.items, pair, contact);
            }
        }
    }
}

static void advance(const kw_world *world, const uint32_t *bodies, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        kw_motion_advance(motion_of(world, bodies[i]), world->tick.substep);
    }
}

static void solve_parcel(const kw_world *world, const kw_parcel *parcel, kw_solver *solver,
                         kw_crew *crews) {
    const kw_tick *tick = &world->tick;
    const uint32_t *vehicles = &world->scratch.islands.vehicles.items[parcel->vehicles.first];
    const uint32_t *props = &world->scratch.islands.props.items[parcel->props.first];
    uint32_t crew_count = crews_for(parcel->vehicles.count);
    add_contacts(world, parcel->pairs, solver);
    const kw_roster roster = {vehicles, parcel->vehicles.count,
                              world->scratch.islands.vehicles.count - parcel->vehicles.first};
    for (uint32_t i = 0; i < crew_count; i++) {
        kw_crew_start(world, &crews[i], kw_roster_from(roster, i * KW_LANES));
    }
    for (int32_t number = 0; number < tick->substeps; number++) {
        kw_solver_warm_start(solver);
        for (uint32_t i = 0; i < parcel->props.count; i++) {
            accelerate_prop(kw_world_rigid(world, props[i]), tick, motion_of(world, props[i]));
        }
        for (uint32_t i = 0; i < crew_count; i++) {
            kw_crew_substep(world, &crews[i], number);
        }
        kw_solver_solve(solver, tick);
        advance(world, props, parcel->props.count);
        advance(world, vehicles, parcel->vehicles.count);
        kw_solver_push_apart(solver, tick);
    }
    kw_solver_bounce(solver, tick);
    for (uint32_t i = 0; i < crew_count; i++) {
        kw_crew_finish(world, &crews[i]);
    }
}

static void run_parcel(const kw_world *world, const kw_parcel *parcel) {
    if (kw_parcel_is_small(parcel)) {
        kw_constraint constraints[KW_PARCEL_CONTACTS];
        kw_crew crews[KW_PARCEL_VEHICLES / KW_LANES];
        solve_parcel(world, parcel, &(kw_solver){.constraints = constraints}, crews);
        return;
    }
    kw_solver solver = {.constraints = &world->scratch.constraints.items[parcel->contacts.first]};
    solve_parcel(world, parcel, &solver,
                 &stored_crews(&world->scratch)[parcel->first_seat / KW_LANES]);
}

static void run_pieces(void *job, uint32_t begin, uint32_t end) {
    const kw_world *world = job;
    const kw_index_array *alone = &world->scratch.free_vehicles;
    const kw_roster roster = {alone->items, alone->count, alone->count};
    uint32_t parcels = world->scratch.islands.parcels.count;
    for (uint32_t i = begin; i < end; i++) {
        if (i < parcels) {
            run_parcel(world, &world->scratch.islands.parcels.items[i]);
        } else {
            kw_drive_convoy(world, kw_roster_from(roster, (i - parcels) * KW_CONVOY));
        }
    }
}

static void run_free_props(void *job, uint32_t begin, uint32_t end) {
    const kw_world *world = job;
    const kw_nearness *near = &world->scratch.near;
    for (uint32_t i = begin; i < end; i++) {
        uint32_t index = near->active.items[i];
        const kw_rigid *body = kw_world_rigid(world, index);
        if (body->vehicle != KW_NONE || near->presences.items[index].coupled) {
            continue;
        }
        for (int32_t k = 0; k < world->tick.substeps; k++) {
            accelerate_prop(body, &world->tick, motion_of(world, index));
            kw_motion_advance(motion_of(world, index), world->tick.substep);
        }
    }
}

void kw_run_substeps(kw_world *world) {
    enum {
        PIECES_IN_A_GRAIN = 4,
        BODIES_IN_A_GRAIN = 512
    };
    const kw_scratch *scratch = &world->scratch;
    const kw_islands *islands = &scratch->islands;
    kw_workers workers = kw_world_workers(world);
    uint32_t convoys = (scratch->free_vehicles.count + KW_CONVOY - 1) / KW_CONVOY;
    kw_run_job(&workers, run_pieces, world, islands->parcels.count + convoys, PIECES_IN_A_GRAIN);
    uint32_t run = scratch->free_vehicles.count + islands->vehicles.count + islands->props.count;
    if (run < scratch->near.active.count) {
        kw_run_job(&workers, run_free_props, world, scratch->near.active.count, BODIES_IN_A_GRAIN);
    }
}
