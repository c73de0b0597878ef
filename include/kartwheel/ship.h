/// @file
/// Starships: rigid bodies built from parts, that skim the ground, fly and leave the planet. Each
/// tick runs behaviours, then clips, then reactions, and all of them act through forces. A ship
/// takes every call in vehicle.h.
///
/// Offsets are in the ship's frame: +X left, +Y up, +Z forward.
#ifndef KARTWHEEL_SHIP_H
#define KARTWHEEL_SHIP_H

#include "kartwheel/ship_behavior.h"

enum {
    KW_SHIP_PRESET_SKIMMER = 0,    ///< Low and quick to turn. It starts out skimming.
    KW_SHIP_PRESET_STARFIGHTER = 1 ///< Heavier and faster, with guns. It starts out flying.
};

/// More bits of kw_input::buttons. A ship also drifts while KW_BUTTON_DRIFT is held.
enum {
    KW_SHIP_BUTTON_FLY = 0x10000,  ///< A press starts the flight engines,
    KW_SHIP_BUTTON_SKIM = 0x20000, ///< and a press of this stops them.
    KW_SHIP_BUTTON_DASH_UP = 0x40000,
    KW_SHIP_BUTTON_DASH_LEFT = 0x80000,
    KW_SHIP_BUTTON_DASH_RIGHT = 0x100000,
    KW_SHIP_BUTTON_COMBAT = 0x200000 ///< Held, it binds the ship to the ground.
};

#define KW_SHIP_MAX_BEHAVIORS 48
#define KW_SHIP_MAX_TWEAKS 48
#define KW_SHIP_MAX_PARTS 12
#define KW_SHIP_MAX_CAPSULES 3
#define KW_SHIP_MAX_CLIPS 4
#define KW_SHIP_MAX_KEYS 8

/// A ship has at least one hull, and nothing is mounted on a weapon.
enum {
    KW_SHIP_PART_HULL = 0,
    KW_SHIP_PART_WING = 1,
    KW_SHIP_PART_WEAPON = 2
};

typedef struct kw_ship_capsule {
    /// The centres of its ends, in the part's frame.
    kw_vec3 from, to;
    float radius;
} kw_ship_capsule;

typedef struct kw_ship_part {
    /// No other part of the ship has it.
    char name[KW_SHIP_NAME_SIZE];
    /// The earlier part that it is stacked on, and placed in the frame of, or "" for the ship.
    char on[KW_SHIP_NAME_SIZE];
    /// KW_SHIP_PART_HULL, KW_SHIP_PART_WING or KW_SHIP_PART_WEAPON.
    int32_t type;
    kw_vec3 offset;
    /// About this vector, by its length in radians.
    kw_vec3 turn;
    /// 1 swaps its front and back, or its left and right, and those of all that is stacked on it.
    int32_t reversed, mirrored;
    /// In kilograms, shared among its capsules by their volumes.
    float mass;
    /// The set of tweaks that it pulls the ship's settings toward, or "", and by what share.
    /// Weights that add up to more than 1 are scaled down to that.
    char set[KW_SHIP_NAME_SIZE];
    float weight;
    uint32_t capsule_count;
    kw_ship_capsule capsules[KW_SHIP_MAX_CAPSULES];
} kw_ship_part;

typedef struct kw_ship_key {
    /// In seconds. It rises from key to key, from above 0: a clip starts with no offset.
    float time;
    /// From where the behaviours have the ship, in its own axes: metres, and a rotation vector.
    kw_vec3 shift, turn;
} kw_ship_key;

/// An animation of the whole ship, on top of whatever else it does.
typedef struct kw_ship_clip {
    char name[KW_SHIP_NAME_SIZE];
    /// 1 plays it until it is stopped.
    int32_t loop;
    uint32_t key_count;
    kw_ship_key keys[KW_SHIP_MAX_KEYS];
} kw_ship_clip;

typedef struct kw_ship_limits {
    /// The furthest that hits move the ship off its course, in metres, and turn it, in radians.
    float shift, turn;
} kw_ship_limits;

/// A hit's strength is the speed that it would give the ship: its impulse over the ship's mass.
typedef struct kw_ship_reactions_def {
    /// A flinch heads for where the hit's speed, and its spin, would lead in this many seconds.
    float shift_time, turn_time;
    /// It fades to about a third in this many seconds.
    float fade_time;
    /// How sharply the ship follows, in hertz.
    float frequency;
    kw_ship_limits planet, space;
    /// From these strengths, in m/s, a hit also presses the ship down, stalls it, or tumbles it.
    float press_speed, stall_speed, tumble_speed;
    /// The share of its strength that a hit presses with.
    float press;
    /// How long the status "stalled" lasts, and how long a tumble is left to free physics.
    float stall_time, tumble_time;
    /// The fastest that one hit sets it tumbling, in rad/s.
    float max_spin;
    /// The strength of the nudge as a part comes on or off.
    float part_speed;
} kw_ship_reactions_def;

typedef struct kw_ship_recovery_def {
    /// How long it takes, in seconds, unless the ground comes sooner or the spin needs longer.
    float time;
    /// In rad/s^2.
    float max_acceleration;
    /// Anything that changes the spin by more than this at once, in rad/s, starts a recovery.
    float jolt;
} kw_ship_recovery_def;

typedef struct kw_ship_planet_def {
    kw_point center;
    /// Above 0, the ship falls toward `center` and the world's gravity does not act on it. At 0 the
    /// world is flat, and altitude is the height above `center`.
    float radius;
    /// At `radius`, in m/s^2. Further out it falls with the square of the distance.
    float gravity;
    /// The altitude where space begins, in metres.
    float atmosphere;
    /// The normal of the ecliptic plane.
    kw_vec3 ecliptic;
} kw_ship_planet_def;

/// A box that only the chosen bodies meet. It has no mass, and no cast or query finds it.
typedef struct kw_ship_plow_def {
    /// Bits of kw_filter::category. The ship does not hover over or avoid these. 0 is no plow.
    uint32_t targets;
    kw_vec3 size, offset;
} kw_ship_plow_def;

typedef struct kw_ship_def {
    uint32_t size;
    /// In kilograms. 0 is the sum of the parts; any other value scales their masses to it.
    float mass;

    /// The settings, which tweaks can change.
    kw_drive_def drive;
    kw_ship_thruster_def thruster;
    kw_ship_steering_def steering;
    kw_ship_align_def align;
    kw_ship_repulsor_def repulsor;
    kw_ship_terrain_def terrain;
    kw_ship_bank_def bank;
    kw_ship_dash_def dash;
    kw_ship_look_ahead_def look_ahead;
    kw_ship_level_def horizon, ecliptic;

    kw_boost_def boost;
    kw_slipstream_def slipstream;
    kw_ship_reactions_def reactions;
    kw_ship_recovery_def recovery;
    kw_ship_plow_def plow;
    /// Of the hull against what it scrapes, as for a body.
    float friction, bounce;
    /// 1 if the flight engines are on until a button says otherwise.
    int32_t starts_flying;
    kw_filter filter;
    uint64_t user_data;
    kw_ship_planet_def planet;

    uint32_t behavior_count, tweak_count, part_count, clip_count;
    kw_ship_behavior behaviors[KW_SHIP_MAX_BEHAVIORS];
    kw_ship_tweak tweaks[KW_SHIP_MAX_TWEAKS];
    kw_ship_part parts[KW_SHIP_MAX_PARTS];
    kw_ship_clip clips[KW_SHIP_MAX_CLIPS];
} kw_ship_def;

/// An unknown preset gives a def that every call refuses.
KW_API kw_ship_def kw_ship_preset(int32_t preset);
/// "skimmer" and so on, or NULL past the last. The text lives for ever.
KW_API const char *kw_ship_preset_name(int32_t preset);
KW_API const kw_field_table *kw_ship_fields(void);

/// Lets a world that has had no ship restore a snapshot with ships, and gives it `count` of the
/// game's own behaviours, which defs and snapshots know by name. Names are copied, and one that is
/// given again is replaced. `customs` may be NULL if `count` is 0.
KW_API kw_status kw_ship_enable(kw_world *world, const kw_ship_custom *customs, uint32_t count,
                                kw_error *error);

KW_API kw_vehicle kw_ship_create(kw_world *world, const kw_ship_def *def, const kw_pose *pose,
                                 kw_error *error);
KW_API kw_status kw_ship_get_def(const kw_world *world, kw_vehicle ship, kw_ship_def *def,
                                 kw_error *error);
/// Retunes or rebuilds a ship in flight. A tree of another shape starts with no memory.
KW_API kw_status kw_ship_set_def(kw_world *world, kw_vehicle ship, const kw_ship_def *def,
                                 kw_error *error);

/// Snaps a part on, with a nudge. It takes the place of any part with its name, and what was
/// stacked on that stays on: attach a part again to reverse or move it.
KW_API kw_status kw_ship_attach(kw_world *world, kw_vehicle ship, const kw_ship_part *part,
                                kw_error *error);
/// Takes a part off, with all that is stacked on it, and with a nudge.
KW_API kw_status kw_ship_detach(kw_world *world, kw_vehicle ship, const char *name,
                                kw_error *error);

/// A projectile's blow in N s, at a point in the world or, if `at` is NULL, the centre of mass.
/// The ship reacts in the next tick, as kw_ship_reactions_def says.
KW_API kw_status kw_ship_hit(kw_world *world, kw_vehicle ship, kw_vec3 impulse, const kw_point *at,
                             kw_error *error);

/// The most that a ship has at once. "stalled" does not count.
#define KW_SHIP_MAX_STATUSES 3
#define KW_SHIP_MAX_PLAYING 3

/// Brings in a set of tweaks, such as "frozen", over all others for `seconds`, 0 to 1e9. 0 ends it.
KW_API kw_status kw_ship_set_status(kw_world *world, kw_vehicle ship, const char *set,
                                    float seconds, kw_error *error);

/// Plays a clip from its start, scaled by `weight`, -10 to 10. 0 stops it.
KW_API kw_status kw_ship_play(kw_world *world, kw_vehicle ship, const char *clip, float weight,
                              kw_error *error);

/// Sets one of the game's own parameters, from KW_SHIP_PARAM_USER_0 on, to within 1e6 of zero.
KW_API kw_status kw_ship_set_parameter(kw_world *world, kw_vehicle ship, int32_t parameter,
                                       float value, kw_error *error);

enum {
    KW_SHIP_PHASE_IN_CONTROL = 0,
    KW_SHIP_PHASE_TUMBLING = 1, ///< Left to free physics.
    KW_SHIP_PHASE_RECOVERING = 2
};

/// For secondary animation. Each is -1 to 1, and follows the ship's effort with a little bounce.
typedef struct kw_ship_flaps {
    /// With the signs of kw_input: nose up, right side down, and to the right.
    float pitch, roll, yaw;
    /// Positive while it gains speed, and negative as air brakes.
    float thrust;
} kw_ship_flaps;

/// What kw_vehicle_state does not tell.
typedef struct kw_ship_state {
    /// As the last tick left it. The modes are in KW_SHIP_PARAM_FLIGHT and KW_SHIP_PARAM_SPACE.
    kw_ship_shared shared;
    /// What clips and flinches add, in world axes: metres, and a rotation vector.
    kw_vec3 shift, turn;
    kw_ship_flaps flaps;
    /// KW_SHIP_PHASE_IN_CONTROL, KW_SHIP_PHASE_TUMBLING or KW_SHIP_PHASE_RECOVERING.
    int32_t phase;
    /// Seconds left of a stall, and of a recovery.
    float stall_time, recovery_time;
    /// Of the parts together, in the ship's frame. The inertia is in kg m^2 about that centre.
    float mass;
    kw_vec3 center_of_mass;
    kw_vec3 inertia[3];
} kw_ship_state;

KW_API kw_status kw_ship_read(const kw_world *world, kw_vehicle ship, kw_ship_state *state,
                              kw_error *error);

#endif
