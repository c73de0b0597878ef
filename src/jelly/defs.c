// The defaults and the field tables of the world, its bodies and its cars.
#include "jelly/world.h"

static const char *const clock_names[] = {"whole_tick", "nearest_tick", NULL};
static const char *const motion_names[] = {"static", "kinematic", "dynamic", NULL};

// NOLINTBEGIN(bugprone-macro-parentheses)
#define STIFFNESS(member, what)                                                     \
    KW_FLOAT(member.frequency, "Hz", 0, 1000, "How fast a point swings " what "."), \
        KW_FLOAT(member.damping, "", 0, 10, "How soon it stops: 1 has no overshoot.")
// NOLINTEND(bugprone-macro-parentheses)

#define IDENTITY                                                         \
    KW_BITS(filter.category, "The groups that it belongs to, as bits."), \
        KW_BITS(filter.mask, "The groups that it meets, as bits."),      \
        KW_UINT64(user_data, "The game's own value, handed back in events.")

#define KW_DEF kw_jelly_def
static const kw_field world_fields[] = {
    KW_FLOAT(tick_hz, "Hz", 10, 1000, "Ticks a second."),
    KW_INT(substeps, 1, 64, "Substeps in a tick. More allow firmer bodies."),
    KW_POSITIVE(max_catch_up, "s", 60, "The most time that one frame may simulate."),
    KW_CHOICE(clock_mode, clock_names, "Whether outlines are interpolated or predicted."),
    KW_FLOAT(gravity, "m/s^2", -1000, 1000, "In any direction."),
    KW_FLOAT(skin, "m", 0.0001, 1, "The gap at which outlines rest against each other."),
    KW_POSITIVE(push_out_speed, "m/s", 100, "The fastest that overlaps are undone."),
    KW_UINT(max_events, 1, 1048576, "Events kept until they are polled."),
};
static const kw_field_table world_table = KW_TABLE("jelly world", world_fields, NULL);
#undef KW_DEF

kw_jelly_def kw_jelly_defaults(void) {
    kw_clock_def clock = kw_clock_defaults();
    return (kw_jelly_def){.size = sizeof(kw_jelly_def),
                          .tick_hz = clock.tick_hz,
                          .substeps = clock.substeps,
                          .max_catch_up = clock.max_catch_up,
                          .clock_mode = clock.mode,
                          .gravity = {0.0f, -KW_STANDARD_GRAVITY},
                          .skin = 0.01f,
                          .push_out_speed = 2.0f,
                          .max_events = 1024};
}

const kw_field_table *kw_jelly_fields(void) {
    return &world_table;
}

#define KW_DEF kw_jelly_body_def
static const kw_field body_fields[] = {
    KW_CHOICE(motion, motion_names, "What moves it. Only dynamic bodies deform."),
    KW_FLOAT(mass, "kg", 0.001, 1e6, "Shared equally among its points."),
    KW_FLOAT(scale, "", 0.01, 100, "The size that it seeks, as a multiple of its shape's."),
    KW_FLOAT(growth_time, "s", 0.01, 100, "Time to double or halve toward a new scale."),
    KW_FLOAT(gravity_scale, "", -100, 100, "The multiple of gravity that it feels."),
    STIFFNESS(edges, "on one edge of the outline"),
    STIFFNESS(springs, "on one inner spring"),
    STIFFNESS(matching, "about its place in a frame"),
    KW_POSITIVE(matching_reach, "m", 1000, "The distance beyond which a frame pulls no harder."),
    KW_FLOAT(gas.frequency, "Hz", 0, 1000, "How fast it would breathe on its gas alone."),
    KW_FLOAT(gas.damping, "", 0, 1, "How soon the gas stills any wobble."),
    KW_FLOAT(gas.inflation, "", 0.25, 4, "The area that the gas seeks, over the shape's."),
    KW_FLOAT(friction, "", 0, 10, "A contact has the geometric mean of its bodies' friction."),
    KW_FLOAT(rolling_resistance, "", 0, 1, "The slope of ground on which a ball stays still."),
    KW_FLOAT(bounce, "", 0, 1, "The least share of the closing speed that comes back."),
    KW_UINT(material, 0, KW_JELLY_MAX_MATERIALS - 1,
            "For pairs with a friction and bounce of their own."),
    IDENTITY,
};
static const kw_field_table body_table = KW_TABLE("jelly body", body_fields, NULL);
#undef KW_DEF

kw_jelly_body_def kw_jelly_body_defaults(void) {
    return (kw_jelly_body_def){.size = sizeof(kw_jelly_body_def),
                               .motion = KW_MOTION_DYNAMIC,
                               .mass = 1.0f,
                               .scale = 1.0f,
                               .growth_time = 0.5f,
                               .gravity_scale = 1.0f,
                               .edges = {12.0f, 0.2f},
                               .springs = {8.0f, 0.1f},
                               .matching = {13.0f, 0.5f},
                               .matching_reach = 1.0f,
                               .gas = {0.0f, 0.15f, 1.0f},
                               .friction = 0.6f,
                               .rolling_resistance = 0.02f,
                               .filter = {1, UINT32_MAX}};
}

const kw_field_table *kw_jelly_body_fields(void) {
    return &body_table;
}

// Smaller tyres would leave the belly on the ground, and larger ones would run into each other.
static kw_status check_car(const void *record, kw_error *error) {
    const kw_jelly_car_def *def = record;
    float least = def->chassis.length / 10.0f;
    float most = def->chassis.length / 4.0f;
    if (def->tires.radius < least * (1.0f - 4.0f * FLT_EPSILON) || def->tires.radius > most) {
        return kw_fail(
            error, KW_ERROR_ARGUMENT,
            "tires.radius is %g, but with a chassis.length of %g must be from %g to %g m",
            (double)def->tires.radius, (double)def->chassis.length, (double)least, (double)most);
    }
    return KW_OK;
}

#define KW_DEF kw_jelly_car_def
static const kw_field car_fields[] = {
    KW_FLOAT(mass, "kg", 0.1, 1e6, "Of the whole car."),
    KW_FLOAT(chassis.length, "m", 0.5, 10, "From nose to tail."),
    STIFFNESS(chassis.matching, "about its place in the chassis"),
    KW_FLOAT(tires.radius, "m", 0.05, 2, "A tenth to a quarter of the chassis's length."),
    STIFFNESS(tires.matching, "about its place in a tyre"),
    KW_FLOAT(tires.friction, "", 0, 10, "Of the tread."),
    KW_UINT(tires.material, 0, KW_JELLY_MAX_MATERIALS - 1, "Of the tread."),
    KW_POSITIVE(drive.top_speed, "m/s", 50, "Of the tread, either way and at any size."),
    KW_FLOAT(drive.time_to_top_speed, "s", 0.1, 100, "From rest, on level ground."),
    KW_FLOAT(lean.spin, "rad/s", 0, 20, "The spin that full lean seeks in the air."),
    KW_FLOAT(lean.time, "s", 0.02, 10, "Time to reach it."),
    KW_FLOAT(growth.smallest, "", 0.25, 1, "The scale when fully shrunk."),
    KW_FLOAT(growth.largest, "", 1, 4, "The scale when fully grown."),
    KW_FLOAT(growth.time, "s", 0.05, 100, "Time to double or halve."),
    KW_FLOAT(balloon.radius, "m", 0.1, 5, "When full."),
    KW_FLOAT(balloon.rise_speed, "m/s", -20, 20, "How fast the balloon carries the car up."),
    IDENTITY,
};
static const kw_field_table car_table = KW_TABLE("jelly car", car_fields, check_car);
#undef KW_DEF

kw_jelly_car_def kw_jelly_car_defaults(void) {
    return (kw_jelly_car_def){.size = sizeof(kw_jelly_car_def),
                              .mass = 10.0f,
                              .chassis = {2.4f, {7.0f, 0.25f}},
                              .tires = {0.4f, {12.0f, 0.3f}, 3.0f, 0},
                              .drive = {8.0f, 1.2f},
                              .lean = {4.0f, 0.2f},
                              .growth = {0.5f, 2.0f, 0.5f},
                              .balloon = {0.9f, 2.5f},
                              .filter = {1, UINT32_MAX}};
}

const kw_field_table *kw_jelly_car_fields(void) {
    return &car_table;
}

#define KW_DEF kw_jelly_input
static const kw_field input_fields[] = {
    KW_FLOAT(throttle, "", -1, 1, "The share of top speed to drive at."),
    KW_FLOAT(brake, "", 0, 1, "Stops and holds the tyres."),
    KW_FLOAT(lean, "", -1, 1, "Positive raises the nose, in the air."),
    KW_FLOAT(grow, "", -1, 1, "From the smallest size to the largest."),
    KW_FLAG(balloon, "Inflates the balloon."),
};
static const kw_field_table input_table = KW_TABLE("jelly input", input_fields, NULL);

const kw_field_table *kw_jelly_input_fields(void) {
    return &input_table;
}
