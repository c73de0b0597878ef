// The public calls of replay.h.
#include "world/snapshot.h"

#include "base/tape.h"

#include "kartwheel/snapshot.h"

#include <string.h>

// Setting an input also latches presses, and wakes the vehicle.
typedef struct seat_controls {
    kw_input input;
    uint32_t presses;
    float still_time;
    int32_t asleep;
} seat_controls;

_Static_assert(sizeof(seat_controls) <= sizeof(kw_controls), "kw_controls needs more words");

#define KW_DEF seat_controls
static const kw_field side_effect_rows[] = {
    KW_BITS(presses, ""),
    KW_STATE(still_time),
    KW_FLAG(asleep, ""),
};
static const kw_field_table side_effects = KW_TABLE("controls", side_effect_rows, NULL);

static uint64_t ticks_run(const void *world) {
    return ((const kw_world *)world)->tick.number - 1;
}

static uint32_t seats(const void *world) {
    return ((const kw_world *)world)->stage.vehicles.pool.generations.count;
}

static bool get(const void *world, uint32_t seat, kw_controls *controls) {
    const kw_vehicle_slot *vehicle = kw_world_vehicle(world, seat);
    if (vehicle->tuning == NULL) {
        return false;
    }
    const kw_rigid_state *state = &kw_world_rigid(world, vehicle->body)->state;
    seat_controls own = {vehicle->input, vehicle->presses, state->still_time, state->asleep};
    memcpy(controls, &own, sizeof own);
    return true;
}

static void set(void *world, uint32_t seat, const kw_controls *controls) {
    seat_controls own;
    memcpy(&own, controls, sizeof own);
    kw_vehicle_slot *vehicle = kw_world_vehicle(world, seat);
    kw_rigid_state *state = &kw_world_rigid(world, vehicle->body)->state;
    vehicle->input = own.input;
    vehicle->presses = own.presses;
    state->still_time = own.still_time;
    state->asleep = own.asleep;
}

static kw_status restore(void *world, const void *snapshot, size_t size, const kw_replay *replay,
                         kw_error *error) {
    return kw_world_restore(world, snapshot, size, replay->geometry, replay->geometry_count, error);
}

static kw_status step(void *context, kw_error *error) {
    kw_world *world = context;
    kw_tick_callback *on_tick = world->def.on_tick;
    kw_rule_hooks hooks = world->hooks;
    world->def.on_tick = NULL;
    world->hooks.on_impact = NULL;
    kw_status status = kw_world_step(world, error);
    world->def.on_tick = on_tick;
    world->hooks = hooks;
    return status;
}

static const kw_world_kind kind = {
    .kind = KW_SNAPSHOT_KIND,
    .version = KW_SNAPSHOT_VERSION,
    .input_fields = kw_input_fields,
    .side_effects = &side_effects,
    .write = kw_write_world,
    .tick = ticks_run,
    .seats = seats,
    .get = get,
    .set = set,
    .restore = restore,
    .step = step,
};

kw_status kw_world_compare(const kw_world *world, const void *snapshot, size_t size,
                           kw_difference *difference, kw_error *error) {
    return kw_compare_snapshot(&kind, world, snapshot, size, difference, error);
}

kw_status kw_world_start_recording(kw_world *world, uint32_t snapshot_interval, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    return kw_tape_start(&world->tape, &kind, world, &world->memory, snapshot_interval, error);
}

kw_status kw_world_stop_recording(kw_world *world, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    kw_tape_stop(&world->tape);
    return KW_OK;
}

kw_status kw_world_save_recording(const kw_world *world, void *buffer, size_t capacity,
                                  size_t *size, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    return kw_tape_save(world->tape, buffer, capacity, size, error);
}

kw_status kw_world_play(kw_world *world, kw_replay *replay, double tick, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    if (world->stepping) {
        return kw_fail(error, KW_ERROR_STATE,
                       "the world cannot play a recording from one of its own callbacks");
    }
    return kw_play(&kind, world, replay, tick, &world->display_lag, error);
}
