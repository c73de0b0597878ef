// Takes vehicles through their models and the wheel kernel, KW_LANES at a time. A vehicle's casts,
// hits and rows live on the stack from probe to settle, unless it must wait for contacts.
#include "world/host.h"

#include <string.h>

enum {
    BATCHES_IN_A_GRAIN = 8
};

// The vehicles of one batch. Lanes past `count` run on empty rows and a spare motion.
typedef struct crew {
    uint32_t count;
    kw_vehicle_slot *vehicles[KW_LANES];
    kw_motion *motions[KW_LANES];
    kw_motion spare;
} crew;

static uint32_t batches_for(uint32_t vehicles) {
    return (vehicles + KW_LANES - 1) / KW_LANES;
}

kw_status kw_reserve_batches(kw_scratch *scratch, kw_memory *memory, uint32_t count,
                             kw_error *error) {
    size_t bytes = batches_for(count) * sizeof(kw_row_batch) + _Alignof(kw_row_batch);
    return KW_RESERVE(memory, scratch->batches, bytes, error);
}

static kw_row_batch *stored_batch(const kw_scratch *scratch, uint32_t index) {
    size_t alignment = _Alignof(kw_row_batch);
    size_t skip = (alignment - (uintptr_t)scratch->batches.items % alignment) % alignment;
    return (kw_row_batch *)(void *)(scratch->batches.items + skip) + index;
}

// Coupled vehicles fill the first batches, and the others begin a new one.
static void muster(const kw_world *world, uint32_t batch, crew *out) {
    const kw_scratch *scratch = &world->scratch;
    uint32_t coupled_batches = batches_for(scratch->coupled);
    bool coupled = batch < coupled_batches;
    uint32_t first =
        coupled ? batch * KW_LANES : scratch->coupled + (batch - coupled_batches) * KW_LANES;
    out->count =
        kw_min_u32((coupled ? scratch->coupled : scratch->vehicles.count) - first, KW_LANES);
    out->spare = (kw_motion){0};
    for (uint32_t lane = 0; lane < KW_LANES; lane++) {
        out->motions[lane] = &out->spare;
    }
    for (uint32_t lane = 0; lane < out->count; lane++) {
        out->vehicles[lane] = kw_world_vehicle(world, scratch->vehicles.items[first + lane]);
        out->motions[lane] = &scratch->solver.movers.items[out->vehicles[lane]->body].motion;
    }
}

static void act(const kw_world *world, kw_vehicle_slot *vehicle, kw_motion *motion, kw_rows *rows) {
    kw_probes probes;
    kw_answers answers;
    kw_probe_vehicle(world, vehicle, &probes);
    kw_answer_probes(world, vehicle->body, &probes, &answers);
    if (world->host != NULL) {
        world->host->answer(world, vehicle->body, &probes, &answers);
    }

    kw_view view = kw_view_of(world, vehicle);
    kw_footing_begin(&vehicle->footing);
    vehicle->tuning->model->act(&view, &answers,
                                kw_vehicle_model_state(&world->stage.vehicles, vehicle),
                                &vehicle->footing, rows);
    vehicle->approach = kw_sub(motion->velocity, vehicle->footing.ground_velocity);
    motion->velocity = kw_add(motion->velocity, rows->kick);
    motion->spin = kw_add(motion->spin, rows->angular_kick);

    const kw_rigid *body = view.body;
    float inverse_mass = 1.0f / body->def.mass;
    kw_mat3 inertia = kw_mat3_rotate(&body->build.inverse_inertia, &body->axes);
    rows->inverse_inertia[0] = inertia.x;
    rows->inverse_inertia[1] = inertia.y;
    rows->inverse_inertia[2] = inertia.z;
    rows->acceleration = kw_add_scaled(kw_add(rows->acceleration, view.tick->gravity),
                                       body->state.force, inverse_mass);
    rows->angular_acceleration = kw_add_scaled(
        rows->angular_acceleration, kw_mat3_apply(&inertia, body->state.torque), inverse_mass);
}

static void start_batch(const kw_world *world, crew *team, kw_row_batch *batch) {
    kw_rows rows[KW_LANES];
    memset(rows, 0, sizeof rows);
    for (uint32_t lane = 0; lane < team->count; lane++) {
        act(world, team->vehicles[lane], team->motions[lane], &rows[lane]);
    }
    kw_rows_start(batch, rows);
}

static bool takes_substeps(const kw_vehicle_slot *vehicle) {
    return vehicle->tuning->model->substep != NULL && !vehicle->tuning->chassis.skips_substeps;
}

static void substep_batch(const kw_world *world, crew *team, kw_row_batch *batch, int32_t number) {
    kw_rows_substep(batch, team->motions, &world->tick, number);
    for (uint32_t lane = 0; lane < team->count; lane++) {
        const kw_vehicle_slot *vehicle = team->vehicles[lane];
        if (takes_substeps(vehicle)) {
            kw_view view = kw_view_of(world, vehicle);
            vehicle->tuning->model->substep(&view,
                                            kw_vehicle_model_state(&world->stage.vehicles, vehicle),
                                            team->motions[lane], number);
        }
    }
}

// Every substep, for vehicles that nothing else touches. Either way gives a lane the same bits.
static void run_batch(const kw_world *world, crew *team, kw_row_batch *batch) {
    bool only_rows = true;
    for (uint32_t lane = 0; lane < team->count; lane++) {
        only_rows = only_rows && !takes_substeps(team->vehicles[lane]);
    }
    if (only_rows) {
        kw_rows_run(batch, team->motions, &world->tick);
        return;
    }
    for (int32_t number = 0; number < world->tick.substeps; number++) {
        substep_batch(world, team, batch, number);
        for (uint32_t lane = 0; lane < team->count; lane++) {
            kw_motion_advance(team->motions[lane], world->tick.substep);
        }
    }
}

static void settle_batch(const kw_world *world, crew *team, kw_row_batch *batch) {
    kw_rows_result results[KW_LANES];
    kw_rows_finish(batch, team->motions, &world->tick, results);
    for (uint32_t lane = 0; lane < team->count; lane++) {
        kw_vehicle_slot *vehicle = team->vehicles[lane];
        kw_view view = kw_view_of(world, vehicle);
        kw_outcome outcome = {team->motions[lane], &results[lane]};
        vehicle->news = vehicle->tuning->model->settle(
            &view, &outcome, kw_vehicle_model_state(&world->stage.vehicles, vehicle),
            &vehicle->footing);
        vehicle->news.events |= kw_footing_end(&vehicle->footing, &world->tick);
        kw_update_conditions(world, vehicle, team->motions[lane]);
        vehicle->presses = 0;
    }
}

static void drive_batches(void *job, uint32_t begin, uint32_t end) {
    const kw_world *world = job;
    for (uint32_t i = begin; i < end; i++) {
        crew team;
        muster(world, i, &team);
        if (i < batches_for(world->scratch.coupled)) {
            start_batch(world, &team, stored_batch(&world->scratch, i));
            continue;
        }
        kw_row_batch batch;
        start_batch(world, &team, &batch);
        run_batch(world, &team, &batch);
        settle_batch(world, &team, &batch);
    }
}

void kw_drive_vehicles(kw_world *world) {
    const kw_scratch *scratch = &world->scratch;
    kw_workers workers = kw_world_workers(world);
    uint32_t batches =
        batches_for(scratch->coupled) + batches_for(scratch->vehicles.count - scratch->coupled);
    kw_run_job(&workers, drive_batches, world, batches, BATCHES_IN_A_GRAIN);
}

void kw_substep_coupled_vehicles(kw_world *world, int32_t number) {
    for (uint32_t i = 0; i < batches_for(world->scratch.coupled); i++) {
        crew team;
        muster(world, i, &team);
        substep_batch(world, &team, stored_batch(&world->scratch, i), number);
    }
}

static void settle_batches(void *job, uint32_t begin, uint32_t end) {
    const kw_world *world = job;
    for (uint32_t i = begin; i < end; i++) {
        crew team;
        muster(world, i, &team);
        settle_batch(world, &team, stored_batch(&world->scratch, i));
    }
}

void kw_settle_coupled_vehicles(kw_world *world) {
    kw_workers workers = kw_world_workers(world);
    kw_run_job(&workers, settle_batches, world, batches_for(world->scratch.coupled),
               4 * BATCHES_IN_A_GRAIN);
}
