#include "world/driving.h"

#include "vehicle/kernel_avx.h"
#include "world/host.h"

#include <string.h>

static kw_vehicle_slot *vehicle_of(const kw_world *world, uint32_t body) {
    return kw_world_vehicle(world, kw_world_rigid(world, body)->vehicle);
}

// Gravity, and the game's forces.
static void add_outside_forces(const kw_view *view, kw_rows *rows) {
    const kw_rigid *body = view->body;
    kw_rigid_turned_inertia(body, rows->inverse_inertia);
    rows->acceleration = kw_add(rows->acceleration, view->tick->gravity);
    if (!kw_is_zero(body->state.force) || !kw_is_zero(body->state.torque)) {
        float inverse_mass = 1.0f / body->def.mass;
        rows->acceleration = kw_add_scaled(rows->acceleration, body->state.force, inverse_mass);
        rows->angular_acceleration = kw_add_scaled(
            rows->angular_acceleration, kw_rigid_spin_from(body, body->state.torque), inverse_mass);
    }
}

// While a wall turns a vehicle its tyres neither resist the turn nor scrub off much speed along the
// wall, whatever their grip. The driver can still steer.
static void yield_to_wall(const kw_tick *tick, kw_rows *rows) {
    // In m/s^2: enough to keep it against the wall.
    static const float most_grip = 12.0f;

    rows->tires.side.budget = kw_min(rows->tires.side.budget, most_grip * tick->seconds);
    rows->tires.yaw_step =
        kw_min(rows->tires.yaw_step, fabsf(rows->tires.yaw_acceleration) * tick->substep);
}

static void act(const kw_world *world, kw_crew *crew, uint32_t lane, kw_rows *rows) {
    kw_vehicle_slot *vehicle = crew->vehicles[lane];
    const kw_view *view = &crew->views[lane];
    const kw_model *model = vehicle->tuning->model;
    kw_probes probes;
    kw_answers answers;
    probes.count = probes.far = probes.unseen = 0;
    model->probe(view, crew->states[lane], &vehicle->footing, &probes);
    kw_answer_probes(world, vehicle->body, &probes, &answers);
    if (world->host != NULL) {
        world->host->answer(world, vehicle->body, &probes, &answers);
    }

    kw_footing_begin(&vehicle->footing);
    model->act(view, &answers, crew->states[lane], &vehicle->footing, rows);
    if (world->scratch.near.presences.items[vehicle->body].glancing) {
        yield_to_wall(view->tick, rows);
    }
    kw_motion *motion = crew->motions[lane];
    vehicle->approach = kw_sub(motion->velocity, vehicle->footing.ground_velocity);
    motion->velocity = kw_add(motion->velocity, rows->kick);
    motion->spin = kw_add(motion->spin, rows->angular_kick);
    add_outside_forces(view, rows);
}

// First a body's pairs, and later what they lead to.
static void prefetch_neighbours(const kw_world *world, uint32_t body, bool beyond) {
    const kw_nearness *near = &world->scratch.near;
    const kw_presence *presence = &near->presences.items[body];
    for (uint32_t i = 0; i < presence->neighbour_count; i++) {
        const kw_pair *pair =
            &near->list.pairs.items[near->neighbours.items[presence->first_neighbour + i]];
        if (!beyond) {
            kw_prefetch(pair, sizeof *pair);
        } else if (i == 0) {
            kw_prefetch_pair(&world->stage.bodies, pair);
        } else {
            kw_prefetch_body(&world->stage.bodies, kw_pair_other(pair, body));
        }
    }
}

// Asks for what later vehicles will need, a little before each one's turn: asked for all at once,
// much of it would be dropped. Each step finds its addresses in what the one before asked for.
static void prefetch_ahead(const kw_world *world, const uint32_t *bodies, uint32_t known) {
    enum {
        TO_BODY = 10,
        TO_VEHICLE = 7,
        TO_STATE = 2
    };
    // Of a model's state. What a vehicle on the ground reads comes first.
    static const size_t busy_bytes = 144;
    if (known > TO_BODY) {
        kw_prefetch_body(&world->stage.bodies, bodies[TO_BODY]);
        kw_prefetch(&world->scratch.movers.items[bodies[TO_BODY]], sizeof(kw_mover));
        kw_prefetch(&world->scratch.near.presences.items[bodies[TO_BODY]], 1);
        kw_prefetch(vehicle_of(world, bodies[TO_VEHICLE]), sizeof(kw_vehicle_slot));
        kw_prefetch(
            kw_vehicle_model_state(&world->stage.vehicles, vehicle_of(world, bodies[TO_STATE])),
            busy_bytes);
        prefetch_neighbours(world, bodies[TO_VEHICLE], false);
        prefetch_neighbours(world, bodies[TO_STATE], true);
    }
}

static void muster(const kw_world *world, kw_crew *crew, kw_roster roster, kw_rows rows[KW_LANES]) {
    const uint32_t *bodies = roster.bodies;
    memset(rows, 0, KW_LANES * sizeof *rows);
    crew->count = kw_min_u32(roster.count, KW_LANES);
    crew->spare = (kw_motion){0};
    for (uint32_t lane = 0; lane < KW_LANES; lane++) {
        crew->motions[lane] = &crew->spare;
    }
    for (uint32_t lane = 0; lane < crew->count; lane++) {
        crew->vehicles[lane] = vehicle_of(world, bodies[lane]);
        crew->motions[lane] = &world->scratch.movers.items[bodies[lane]].motion;
        crew->views[lane] = kw_view_in(world, crew->vehicles[lane], &crew->ticks[lane]);
        crew->views[lane].notes = crew->notes[lane];
        crew->states[lane] = kw_vehicle_model_state(&world->stage.vehicles, crew->vehicles[lane]);
    }
    bool early = kw_bodies_outgrow_cache(&world->stage.bodies);
    for (uint32_t lane = 0; lane < crew->count; lane++) {
        if (early) {
            prefetch_ahead(world, &bodies[lane], roster.known - lane);
        }
        act(world, crew, lane, &rows[lane]);
    }
}

void kw_crew_start(const kw_world *world, kw_crew *crew, kw_roster roster) {
    kw_rows rows[KW_LANES];
    muster(world, crew, roster, rows);
    kw_kernel_start(&crew->batch, rows);
}

static bool takes_substeps(const kw_vehicle_slot *vehicle) {
    return vehicle->tuning->model->substep != NULL && !vehicle->tuning->chassis.skips_substeps;
}

void kw_crew_substep(const kw_world *world, kw_crew *crew, int32_t number) {
    kw_kernel_substep(&crew->batch, crew->motions, &world->tick, number);
    for (uint32_t lane = 0; lane < crew->count; lane++) {
        const kw_vehicle_slot *vehicle = crew->vehicles[lane];
        if (takes_substeps(vehicle)) {
            vehicle->tuning->model->substep(&crew->views[lane], crew->states[lane],
                                            crew->motions[lane], number);
        }
    }
}

// Whether any wheel may stand on a dynamic body.
static bool may_press_on_ground(const kw_world *world, const kw_footing *footing) {
    const kw_body *grounds = footing->grounds;
    uint32_t first = grounds[0].index;
    return grounds[1].index != first || grounds[2].index != first || grounds[3].index != first ||
           (first < kw_bodies_slots(&world->stage.bodies) &&
            kw_rigid_is_dynamic(kw_world_rigid(world, first)));
}

static void settle(const kw_world *world, kw_crew *crew, const kw_rows_result results[KW_LANES]) {
    for (uint32_t lane = 0; lane < crew->count; lane++) {
        kw_vehicle_slot *vehicle = crew->vehicles[lane];
        kw_outcome outcome = {crew->motions[lane], &results[lane]};
        vehicle->news = vehicle->tuning->model->settle(&crew->views[lane], &outcome,
                                                       crew->states[lane], &vehicle->footing);
        vehicle->news.events |= kw_footing_end(&vehicle->footing, &world->tick);
        kw_update_conditions(world, vehicle, crew->motions[lane]);
        vehicle->presses = 0;
        kw_presence *presence = &world->scratch.near.presences.items[vehicle->body];
        presence->has_news =
            vehicle->news.events != 0 || may_press_on_ground(world, &vehicle->footing);
        presence->busy = vehicle->news.busy != 0;
    }
}

void kw_crew_finish(const kw_world *world, kw_crew *crew) {
    kw_rows_result results[KW_LANES];
    kw_kernel_finish(&crew->batch, crew->motions, &world->tick, results);
    settle(world, crew, results);
}

static bool needs_only_rows(const kw_crew *crew) {
    for (uint32_t lane = 0; lane < crew->count; lane++) {
        if (takes_substeps(crew->vehicles[lane])) {
            return false;
        }
    }
    return true;
}

static void run_alone(const kw_world *world, kw_crew *crew, const kw_rows rows[KW_LANES]) {
    if (needs_only_rows(crew)) {
        kw_rows_result results[KW_LANES];
        kw_kernel_run(rows, crew->motions, &world->tick, results);
        settle(world, crew, results);
        return;
    }
    kw_kernel_start(&crew->batch, rows);
    for (int32_t number = 0; number < world->tick.substeps; number++) {
        kw_crew_substep(world, crew, number);
        for (uint32_t lane = 0; lane < crew->count; lane++) {
            kw_motion_advance(crew->motions[lane], world->tick.substep);
        }
    }
    kw_crew_finish(world, crew);
}

void kw_drive_convoy(const kw_world *world, kw_roster roster) {
    kw_crew crews[2];
    kw_rows rows[KW_CONVOY];
    muster(world, &crews[0], roster, rows);
    if (roster.count <= KW_LANES) {
        run_alone(world, &crews[0], rows);
        return;
    }
    muster(world, &crews[1], kw_roster_from(roster, KW_LANES), &rows[KW_LANES]);
#if KW_BUILDS_AVX
    if (world->has_avx && needs_only_rows(&crews[0]) && needs_only_rows(&crews[1])) {
        kw_motion *motions[KW_CONVOY];
        for (uint32_t lane = 0; lane < KW_CONVOY; lane++) {
            motions[lane] = crews[lane / KW_LANES].motions[lane % KW_LANES];
        }
        kw_rows_result results[KW_CONVOY];
        kw_kernel_run_avx(rows, motions, &world->tick, results);
        settle(world, &crews[0], results);
        settle(world, &crews[1], &results[KW_LANES]);
        return;
    }
#endif
    run_alone(world, &crews[0], rows);
    run_alone(world, &crews[1], &rows[KW_LANES]);
}
