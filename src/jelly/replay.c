// The public calls of jelly_replay.h.
#include "jelly/world.h"

#include "base/tape.h"

#include "kartwheel/jelly_replay.h"

#include <string.h>

// Setting an input also sets the size that each part grows to.
typedef struct seat_controls {
    kw_jelly_input input;
    float scales[KW_JELLY_CAR_PARTS];
} seat_controls;

_Static_assert(sizeof(seat_controls) <= sizeof(kw_controls), "kw_controls needs more words");

#define KW_DEF seat_controls
static const kw_field side_effect_rows[] = {KW_FLOAT(scales, "", 0.01, 100, "")};
static const kw_field_table side_effects = KW_TABLE("controls", side_effect_rows, NULL);

static uint64_t ticks_run(const void *world) {
    return ((const kw_jelly *)world)->store.tick;
}

static uint32_t seats(const void *world) {
    return ((const kw_jelly *)world)->store.car_pool.generations.count;
}

static bool get(const void *world, uint32_t seat, kw_controls *controls) {
    const kw_jelly_store *store = &((const kw_jelly *)world)->store;
    if (!kw_pool_is_live(&store->car_pool, seat)) {
        return false;
    }
    const kw_jelly_rig *car = &store->cars.items[seat];
    seat_controls own = {.input = car->input};
    for (int part = 0; part < KW_JELLY_CAR_PARTS; part++) {
        own.scales[part] = store->bodies.items[car->parts[part]].def.scale;
    }
    memcpy(controls, &own, sizeof own);
    return true;
}

static void set(void *world, uint32_t seat, const kw_controls *controls) {
    seat_controls own;
    memcpy(&own, controls, sizeof own);
    kw_jelly_store *store = &((kw_jelly *)world)->store;
    kw_jelly_rig *car = &store->cars.items[seat];
    car->input = own.input;
    for (int part = 0; part < KW_JELLY_CAR_PARTS; part++) {
        store->bodies.items[car->parts[part]].def.scale = own.scales[part];
    }
}

static kw_status restore(void *world, const void *snapshot, size_t size, const kw_replay *replay,
                         kw_error *error) {
    (void)replay;
    return kw_jelly_restore(world, snapshot, size, error);
}

static kw_status step(void *context, kw_error *error) {
    kw_jelly *world = context;
    kw_jelly_def def = world->def;
    world->def.on_tick = NULL;
    kw_status status = kw_jelly_step(world, error);
    world->def = def;
    return status;
}

static const kw_world_kind kind = {
    .kind = KW_JELLY_SNAPSHOT_KIND,
    .version = KW_JELLY_SNAPSHOT_VERSION,
    .input_fields = kw_jelly_input_fields,
    .side_effects = &side_effects,
    .write = kw_jelly_write_world,
    .tick = ticks_run,
    .seats = seats,
    .get = get,
    .set = set,
    .restore = restore,
    .step = step,
};

kw_status kw_jelly_compare(const kw_jelly *world, const void *snapshot, size_t size,
                           kw_difference *difference, kw_error *error) {
    return kw_compare_snapshot(&kind, world, snapshot, size, difference, error);
}

kw_status kw_jelly_start_recording(kw_jelly *world, uint32_t snapshot_interval, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    return kw_tape_start(&world->tape, &kind, world, &world->memory, snapshot_interval, error);
}

kw_status kw_jelly_stop_recording(kw_jelly *world, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    kw_tape_stop(&world->tape);
    return KW_OK;
}

kw_status kw_jelly_save_recording(const kw_jelly *world, void *buffer, size_t capacity,
                                  size_t *size, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    return kw_tape_save(world->tape, buffer, capacity, size, error);
}

kw_status kw_jelly_play(kw_jelly *world, kw_replay *replay, double tick, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    if (world->stepping) {
        return kw_fail(error, KW_ERROR_STATE,
                       "a jelly world cannot play a recording from its on_tick");
    }
    float lag = 0.0f;
    KW_TRY(kw_play(&kind, world, replay, tick, &lag, error));
    world->blending = lag > 0.0f;
    if (world->blending) {
        double lead = world->def.clock_mode == KW_CLOCK_NEAREST_TICK ? 0.0 : 1.0;
        world->clock.remainder = lead - (double)lag;
    }
    return KW_OK;
}
