// The field table and defaults of kw_world_def.
#include "world/world.h"

#include "base/fields.h"

static const char *const clock_modes[] = {"whole_tick", "nearest_tick", NULL};

enum {
    PHYSICS_FIELDS = 5,
    MOST_RESERVED = 1 << 24
};

// The first PHYSICS_FIELDS rows decide how things move. The rest belong to the host.
#define KW_DEF kw_world_def
static const kw_field fields[] = {
    KW_FLOAT(tick_hz, "Hz", 10, 1000, "Ticks a second."),
    KW_INT(substeps, 1, 64, "Springs and contacts are solved this many times in a tick."),
    KW_FLOAT(gravity, "m/s^2", -1000, 1000, "In any direction."),
    KW_FLAG(sleeping, "Bodies that have come to rest cost nothing until they are disturbed."),
    KW_POSITIVE(push_out_speed, "m/s", 100, "The fastest that overlapping bodies are moved apart."),
    KW_POSITIVE(max_catch_up, "s", 60, "The most time that one frame may simulate."),
    KW_CHOICE(clock_mode, clock_modes,
              "Draw between the last two ticks, or predict from the nearest one."),
    KW_UINT(max_events, 1, 1048576, "Events kept until they are polled."),
    KW_UINT(reserve.bodies, 0, MOST_RESERVED, "Room made at once for bodies, vehicles' included."),
    KW_UINT(reserve.vehicles, 0, MOST_RESERVED, "Room made at once for vehicles."),
    KW_UINT(reserve.pairs, 0, MOST_RESERVED, "Room made at once for pairs of near bodies."),
    KW_UINT(reserve.contacts, 0, MOST_RESERVED, "Room made at once for patches of contact."),
};

const kw_field_table *kw_world_fields(void) {
    static const kw_field_table table = KW_TABLE("world", fields, NULL);
    return &table;
}

const kw_field_table *kw_world_physics_fields(void) {
    static const kw_field_table table = {"world", fields, PHYSICS_FIELDS, sizeof(KW_DEF), NULL};
    return &table;
}

kw_world_def kw_world_defaults(void) {
    kw_clock_def clock = kw_clock_defaults();
    return (kw_world_def){
        .size = sizeof(kw_world_def),
        .tick_hz = clock.tick_hz,
        .substeps = clock.substeps,
        .max_catch_up = clock.max_catch_up,
        .clock_mode = clock.mode,
        .gravity = {0.0f, -KW_STANDARD_GRAVITY, 0.0f},
        .sleeping = 1,
        .push_out_speed = 3.0f,
        .max_events = 1024,
    };
}

kw_tick kw_tick_of(const kw_world_def *def, uint64_t number) {
    float seconds = 1.0f / def->tick_hz;
    return (kw_tick){
        .number = number,
        .seconds = seconds,
        .substep = seconds / (float)def->substeps,
        .substeps = def->substeps,
        .gravity = def->gravity,
        .push_out_speed = def->push_out_speed,
        .sleeping = def->sleeping != 0,
    };
}
