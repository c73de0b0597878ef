// The field table of kw_ship_def.
#include "ship/tuning.h"

#include "base/codec.h"
#include "dynamics/body_def.h"
#include "vehicle/drive.h"

static const char *const kinds[] = {
    "sequence", "blend", "states",   "constant", "steering",   "terrain", "horizon", "ecliptic",
    "bank",     "align", "thruster", "repulsor", "look_ahead", "dash",    "custom",  NULL};
static const char *const parameters[] = {
    "nothing", "speed", "throttle", "steer",    "brake",     "pitch",   "roll",
    "engines", "drift", "combat",   "altitude", "clearance", "control", "turn",
    "flight",  "space", "user_0",   "user_1",   "user_2",    "user_3",  NULL};
static const char *const part_kinds[] = {"hull", "wing", "weapon", NULL};

// Items past a list's count are checked too, so all zero must be in range.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define BEHAVIOR(i)                                                                               \
    KW_INT(behaviors[i].depth, 0, 8, "0 at the top. A child is one deeper than its parent."),     \
        KW_CHOICE(behaviors[i].type, kinds, "What it does."),                                     \
        KW_TEXT(behaviors[i].name, "Of a custom behaviour. On any other it is a label."),         \
        KW_TEXT(behaviors[i].set, "A set of tweaks for it and all under it."),                    \
        KW_CHOICE(behaviors[i].parameter, parameters, "What a blend reads or a constant sets."),  \
        KW_FLOAT(behaviors[i].span, "", -1e6, 1e6,                                                \
                 "Where a blend is all its first child, and all its second."),                    \
        KW_FLOAT(behaviors[i].values, "", -1e6, 1e6,                                              \
                 "A constant takes the first, a custom behaviour all."),                          \
        KW_CHOICE(behaviors[i].when, parameters, "For a state: what its condition reads."),       \
        KW_FLOAT(behaviors[i].between, "", -1e9, 1e9, "The range in which the condition holds."), \
        KW_FLOAT(behaviors[i].margin, "", 0, 1e9,                                                 \
                 "Widens that range while the state is in force."),                               \
        KW_BITS(behaviors[i].from,                                                                \
                "The states that it may be entered from, one bit each. 0 is any."),               \
        KW_FLOAT(behaviors[i].seconds, "s", 0, 60, "How long the blend into the state takes.")

#define TWEAK(i)                                                                             \
    KW_TEXT(tweaks[i].set, "The set that it belongs to."),                                   \
        KW_TEXT(tweaks[i].setting, "The path of one number, from drive to ecliptic."),       \
        KW_FLOAT(tweaks[i].value, "", -1e6, 1e6, "In the setting's own unit, or a factor."), \
        KW_FLAG(tweaks[i].multiply, "Multiplies the setting instead of replacing it.")

#define CAPSULE(i, k)                                                                  \
    KW_FLOAT(parts[i].capsules[k].from, "m", -100, 100, "The centre of one end."),     \
        KW_FLOAT(parts[i].capsules[k].to, "m", -100, 100, "The centre of the other."), \
        KW_FLOAT(parts[i].capsules[k].radius, "m", 0, 50, "At least 0.01.")

#define PART(i)                                                                                 \
    KW_TEXT(parts[i].name, "No other part of the ship has it."),                                \
        KW_TEXT(parts[i].on, "The earlier part that it is stacked on, if any."),                \
        KW_CHOICE(parts[i].type, part_kinds,                                                    \
                  "A ship needs a hull, and a weapon carries nothing."),                        \
        KW_FLOAT(parts[i].offset, "m", -100, 100, "In the frame of what it is on."),            \
        KW_FLOAT(parts[i].turn, "rad", -7, 7, "About this vector, by its length."),             \
        KW_FLAG(parts[i].reversed, "Swaps its front and back."),                                \
        KW_FLAG(parts[i].mirrored, "Swaps its left and right."),                                \
        KW_FLOAT(parts[i].mass, "kg", 0, 1e7, "At least 0.001."),                               \
        KW_TEXT(parts[i].set, "The set of tweaks that it pulls the ship toward."),              \
        KW_FLOAT(parts[i].weight, "", 0, 100,                                                   \
                 "By what share. A sum above 1 is scaled down to 1."),                          \
        KW_UINT(parts[i].capsule_count, 0, KW_SHIP_MAX_CAPSULES, "At least 1."), CAPSULE(i, 0), \
        CAPSULE(i, 1), CAPSULE(i, 2)

#define KEY(i, k)                                                                                 \
    KW_FLOAT(clips[i].keys[k].time, "s", 0, 1000, "Later than the key before, and than 0."),      \
        KW_FLOAT(clips[i].keys[k].shift, "m", -100, 100, "From its course, in the ship's axes."), \
        KW_FLOAT(clips[i].keys[k].turn, "rad", -30, 30, "About this vector, by its length.")

#define CLIP(i)                                                                                \
    KW_TEXT(clips[i].name, "What it is played by."),                                           \
        KW_FLAG(clips[i].loop, "Plays it until it is stopped."),                               \
        KW_UINT(clips[i].key_count, 0, KW_SHIP_MAX_KEYS, "At least 1."), KEY(i, 0), KEY(i, 1), \
        KEY(i, 2), KEY(i, 3), KEY(i, 4), KEY(i, 5), KEY(i, 6), KEY(i, 7)

#define FIRST_8(ITEM) ITEM(0), ITEM(1), ITEM(2), ITEM(3), ITEM(4), ITEM(5), ITEM(6), ITEM(7)
#define FIRST_10(ITEM) FIRST_8(ITEM), ITEM(8), ITEM(9)
#define EIGHT_MORE(ITEM, tens)                                                                \
    ITEM(tens##0), ITEM(tens##1), ITEM(tens##2), ITEM(tens##3), ITEM(tens##4), ITEM(tens##5), \
        ITEM(tens##6), ITEM(tens##7)
#define TEN_MORE(ITEM, tens) EIGHT_MORE(ITEM, tens), ITEM(tens##8), ITEM(tens##9)
#define FIRST_48(ITEM) \
    FIRST_10(ITEM), TEN_MORE(ITEM, 1), TEN_MORE(ITEM, 2), TEN_MORE(ITEM, 3), EIGHT_MORE(ITEM, 4)
// NOLINTEND(bugprone-macro-parentheses)

#define KW_DEF kw_ship_def
static const kw_field fields[] = {
    KW_FLOAT(mass, "kg", 0, 1e9, "0 is the sum of the parts. Any other scales their masses to it."),
    KW_DRIVE_FIELDS,
    KW_FLOAT(thruster.power, "", 0, 1, "Share of all its work that it does."),
    KW_FLOAT(thruster.carve, "", 0, 1,
             "Share of the nose's turning that the path follows at once."),
    KW_FLOAT(thruster.slide_time, "s", 0.01, 1e6, "Sideways speed fades to about a third in this."),
    KW_FLOAT(thruster.lift, "", 0, 1, "Share of gravity that it cancels."),
    KW_FLOAT(steering.yaw_rate, "rad/s", 0, 10, "Of the aim, at full steer."),
    KW_FLOAT(steering.pitch_rate, "rad/s", 0, 10, "Of the aim, at full pitch."),
    KW_FLOAT(steering.roll_rate, "rad/s", 0, 10, "At full roll. At 0 that stick banks instead."),
    KW_FLOAT(align.frequency, "Hz", 0.05, 20, "How sharply the ship follows its aim."),
    KW_FLOAT(align.damping, "", 0, 4, "At 1 it just does not overshoot."),
    KW_FLOAT(align.max_acceleration, "rad/s^2", 0, 1000, "The hardest that it is turned."),
    KW_FLOAT(repulsor.height, "m", 0.05, 200, "From flat ground to the ship's origin, at rest."),
    KW_FLOAT(repulsor.frequency, "Hz", 0.1, 20, "Of the bounce."),
    KW_FLOAT(repulsor.damping, "", 0, 4, "At 1 the bounce is just gone."),
    KW_FLOAT(repulsor.pull, "m/s^2", 0, 10000, "The hardest that it pulls down. 0 takes jumps."),
    KW_FLOAT(repulsor.reach, "m", 0.1, 200, "How far above its height it has hold of the ground."),
    KW_FLOAT(repulsor.max_jump, "m", 0, 10000,
             "The highest that it rises once it has lost that hold. 0 is no limit."),
    KW_FLOAT(repulsor.spread, "s", 0, 1, "The front and rear casts move out by this much travel."),
    KW_FLOAT(repulsor.power, "", 0, 1, "Share of its force that it gives."),
    KW_FLOAT(terrain.share, "", 0, 1, "Share of the ground's slope that the ship takes on."),
    KW_FLOAT(terrain.time, "s", 0, 10, "To follow two thirds of a change of slope."),
    KW_FLOAT(bank.angle, "rad", -1.2, 1.2, "Into a full turn at top speed."),
    KW_FLOAT(bank.time, "s", 0, 10, "To follow two thirds of a change."),
    KW_FLOAT(dash.distance, "m", 0, 100, "Of a dash to the side."),
    KW_FLOAT(dash.height, "m", 0, 100, "Of a dash upward."),
    KW_FLOAT(dash.time, "s", 0.1, 10, "How long a dash takes."),
    KW_FLOAT(dash.cooldown, "s", 0, 60, "The wait after it."),
    KW_FLOAT(look_ahead.time, "s", 0, 5, "How far it looks for obstacles. 0 turns it off."),
    KW_FLOAT(look_ahead.max_height, "m", 0, 200,
             "The highest top above the ship that it tries for."),
    KW_FLOAT(look_ahead.clearance, "m", 0, 50, "Left between the hull and the top."),
    KW_FLOAT(look_ahead.max_acceleration, "m/s^2", 0, 10000, "The hardest that it is lifted."),
    KW_FLOAT(horizon.roll_rate, "rad/s", 0, 10, "Levels the wings while the sticks are let go."),
    KW_FLOAT(horizon.pitch_rate, "rad/s", 0, 10, "Levels the nose likewise."),
    KW_FLOAT(ecliptic.roll_rate, "rad/s", 0, 10, "Brings the wings into the ecliptic plane."),
    KW_FLOAT(ecliptic.pitch_rate, "rad/s", 0, 10, "Brings the nose into it."),
    KW_FLOAT(reactions.shift_time, "s", 0, 10,
             "A flinch heads for where the hit's speed would lead in this time."),
    KW_FLOAT(reactions.turn_time, "s", 0, 10, "The same for its spin."),
    KW_FLOAT(reactions.fade_time, "s", 0.02, 10, "A flinch fades to about a third in this time."),
    KW_FLOAT(reactions.frequency, "Hz", 0.1, 20, "How sharply the ship follows a flinch."),
    KW_FLOAT(reactions.planet.shift, "m", 0, 100, "The furthest that hits move it off its course."),
    KW_FLOAT(reactions.planet.turn, "rad", 0, 1.5, "The furthest that they turn it."),
    KW_FLOAT(reactions.space.shift, "m", 0, 100, "The furthest that they move it in space."),
    KW_FLOAT(reactions.space.turn, "rad", 0, 1.5, "The furthest that they turn it in space."),
    KW_FLOAT(reactions.press_speed, "m/s", 0, 1e6,
             "A hit this strong presses it onto its repulsor."),
    KW_FLOAT(reactions.stall_speed, "m/s", 0, 1e6, "A hit this strong stalls it."),
    KW_FLOAT(reactions.tumble_speed, "m/s", 0, 1e6, "A hit this strong hands it to free physics."),
    KW_FLOAT(reactions.press, "", 0, 10, "Share of its strength that a hit presses with."),
    KW_FLOAT(reactions.stall_time, "s", 0, 60, "How long the set named stalled is brought in."),
    KW_FLOAT(reactions.tumble_time, "s", 0, 60, "How long a tumble is left to free physics."),
    KW_FLOAT(reactions.max_spin, "rad/s", 0, 100, "The fastest that one hit sets it tumbling."),
    KW_FLOAT(reactions.part_speed, "m/s", 0, 100, "Of the nudge as a part comes on or off."),
    KW_FLOAT(recovery.time, "s", 0.1, 10,
             "Unless the ground comes sooner or the spin needs longer."),
    KW_FLOAT(recovery.max_acceleration, "rad/s^2", 1, 1000, "The hardest that it is turned."),
    KW_FLOAT(recovery.jolt, "rad/s", 0.5, 1000,
             "A sudden change of spin above this starts a recovery."),
    KW_BITS(plow.targets, "The filter categories that the plow hits. 0 is no plow."),
    KW_FLOAT(plow.size, "m", 0.05, 100, "Of its box."),
    KW_FLOAT(plow.offset, "m", -100, 100, "Of the centre of its box."),
    KW_BOOST_FIELDS,
    KW_FLOAT(friction, "", 0, 10, "Of the hull against what it scrapes."),
    KW_FLOAT(bounce, "", 0, 1, "Share of the closing speed that comes back from a crash."),
    KW_FLAG(starts_flying, "The flight engines are on until a button says otherwise."),
    KW_FILTER_FIELDS,
    KW_USER_DATA_FIELD,
    KW_DOUBLE(planet.center, "m", -KW_MAX_COORDINATE, KW_MAX_COORDINATE,
              "What it falls toward, and measures altitude from."),
    KW_FLOAT(planet.radius, "m", 0, 1e7, "0 is a flat world, with the world's own gravity."),
    KW_FLOAT(planet.gravity, "m/s^2", 0, 1000,
             "At that radius. It falls with the square of the distance."),
    KW_FLOAT(planet.atmosphere, "m", 1, 1e7, "The altitude where space begins."),
    KW_FLOAT(planet.ecliptic, "", -1, 1, "The normal of the ecliptic plane."),
    KW_UINT(behavior_count, 0, KW_SHIP_MAX_BEHAVIORS, "How many of the behaviours are used."),
    KW_UINT(tweak_count, 0, KW_SHIP_MAX_TWEAKS, "How many of the tweaks are used."),
    KW_UINT(part_count, 1, KW_SHIP_MAX_PARTS, "How many of the parts are used."),
    KW_UINT(clip_count, 0, KW_SHIP_MAX_CLIPS, "How many of the clips are used."),
    FIRST_48(BEHAVIOR),
    FIRST_48(TWEAK),
    FIRST_10(PART),
    PART(10),
    PART(11),
    CLIP(0),
    CLIP(1),
    CLIP(2),
    CLIP(3),
};

_Static_assert(KW_COUNT_OF(fields) <= KW_MAX_LAYOUT_FIELDS, "a snapshot must hold the table");
_Static_assert(KW_COUNT_OF(parameters) == KW_SHIP_PARAM_COUNT + 1, "a name for each");

const kw_field_table *kw_ship_fields(void) {
    static const kw_field_table table = KW_TABLE("ship", fields, kw_ship_check);
    return &table;
}
