/// @file
/// Behaviours: the small units that fly a ship. They form a tree, which is plain data, and work in
/// turn on one set of shared parameters.
#ifndef KARTWHEEL_SHIP_BEHAVIOR_H
#define KARTWHEEL_SHIP_BEHAVIOR_H

#include "kartwheel/ship_settings.h"

enum {
    KW_SHIP_BEHAVIOR_SEQUENCE = 0, ///< Runs its children in order.
    /// Mixes what its two children do, or fades a single child in, as a parameter crosses `span`.
    KW_SHIP_BEHAVIOR_BLEND = 1,
    /// A state machine. It moves to the last child whose condition holds, or else to the first,
    /// and blends on the way.
    KW_SHIP_BEHAVIOR_STATES = 2,
    KW_SHIP_BEHAVIOR_CONSTANT = 3, ///< Sets `parameter` to `values[0]`.
    KW_SHIP_BEHAVIOR_STEERING = 4, ///< Moves the aim by the input, and sets KW_SHIP_PARAM_TURN.
    KW_SHIP_BEHAVIOR_TERRAIN = 5,  ///< Tilts the aim to the ground. It goes after a repulsor.
    KW_SHIP_BEHAVIOR_HORIZON = 6,  ///< Levels the aim against gravity.
    KW_SHIP_BEHAVIOR_ECLIPTIC = 7, ///< Levels the aim into the ecliptic plane.
    KW_SHIP_BEHAVIOR_BANK = 8,     ///< Sets the roll from KW_SHIP_PARAM_TURN and the roll stick.
    KW_SHIP_BEHAVIOR_ALIGN = 9,    ///< Turns the ship to the aim and the bank.
    KW_SHIP_BEHAVIOR_THRUSTER =
        10, ///< Drives along the nose, or along the ground after a repulsor.
    KW_SHIP_BEHAVIOR_REPULSOR = 11, ///< Holds it off the ground, and sets `plane`.
    KW_SHIP_BEHAVIOR_LOOK_AHEAD =
        12,                      ///< Adds what lift an obstacle needs. It goes after those two.
    KW_SHIP_BEHAVIOR_DASH = 13,  ///< Answers the dash buttons. It goes last.
    KW_SHIP_BEHAVIOR_CUSTOM = 14 ///< The game's own, by `name`.
};

/// The shared numbers that blends and conditions read. Each tick starts them afresh, but for the
/// game's own four.
enum {
    KW_SHIP_PARAM_NOTHING = 0, ///< Always 0. As a condition it always holds.
    KW_SHIP_PARAM_SPEED = 1,   ///< In m/s, in any direction.
    KW_SHIP_PARAM_THROTTLE = 2,
    KW_SHIP_PARAM_STEER = 3,
    KW_SHIP_PARAM_BRAKE = 4,
    KW_SHIP_PARAM_PITCH = 5,
    KW_SHIP_PARAM_ROLL = 6,
    KW_SHIP_PARAM_ENGINES = 7,   ///< 1 while the flight engines are on.
    KW_SHIP_PARAM_DRIFT = 8,     ///< 1 while its button is down.
    KW_SHIP_PARAM_COMBAT = 9,    ///< 1 while its button is down.
    KW_SHIP_PARAM_ALTITUDE = 10, ///< As a share of the atmosphere's height.
    KW_SHIP_PARAM_CLEARANCE =
        11,                     ///< From the ground, in metres, or 1e6 if the repulsor feels none.
    KW_SHIP_PARAM_CONTROL = 12, ///< 0 while it recovers from a tumble, and else 1.
    KW_SHIP_PARAM_TURN = 13,    ///< Share of the full rate of turn, positive to the right.
    KW_SHIP_PARAM_FLIGHT = 14,  ///< The tree says here how far it is flying, 0 to 1,
    KW_SHIP_PARAM_SPACE = 15,   ///< and here how far it is in space.
    KW_SHIP_PARAM_USER_0 = 16,  ///< The first of the game's own.
    KW_SHIP_PARAM_COUNT = 20
};

/// One line of the tree, which is written as an outline.
typedef struct kw_ship_behavior {
    /// 0 at the top, where the behaviours run in order. A child is one deeper than its parent.
    int32_t depth;
    /// A KW_SHIP_BEHAVIOR_ value.
    int32_t type;
    /// Of a custom behaviour. On any other it is a label.
    char name[KW_SHIP_NAME_SIZE];
    /// A set of tweaks for this behaviour and all under it, or "".
    char set[KW_SHIP_NAME_SIZE];
    /// The KW_SHIP_ parameter that a blend reads or a constant sets.
    int32_t parameter;
    /// A blend is all its first child at `x`, and all its second at `y`.
    kw_vec2 span;
    /// For a constant, and for a custom behaviour's own use.
    float values[4];

    /// The rest is for the child of a state machine. Its condition is that the parameter `when`
    /// lies `between` two values; once it is in force, these widen by `margin`.
    int32_t when;
    kw_vec2 between;
    float margin;
    /// The states that it may be entered from, with bit 0 for the first child. 0 is any.
    uint32_t from;
    /// How long the blend into it takes, in seconds.
    float seconds;
} kw_ship_behavior;

/// The ship as its behaviours see it: without what clips, flinches and dashes add. World axes.
typedef struct kw_ship_situation {
    kw_pose pose;
    uint64_t user_data;
    kw_input input;
    /// The buttons that went down since the last tick.
    uint32_t presses;
    kw_vec3 velocity, angular_velocity, gravity;
    /// The unit vector away from the planet, or against the world's gravity.
    kw_vec3 zenith;
    /// The length of the tick.
    float seconds;
} kw_ship_situation;

/// What behaviours hand on to each other, in world axes. A blend mixes all of it.
typedef struct kw_ship_shared {
    float parameters[KW_SHIP_PARAM_COUNT];
    /// Where the nose and the roof should point, and the roll on top of that. They last.
    kw_vec3 aim, up;
    float bank;
    /// The normal of the plane that it skims in, or zero.
    kw_vec3 plane;
    /// Add to these. They act at the centre of mass, whatever the mass and the inertia.
    kw_vec3 acceleration, angular_acceleration;
} kw_ship_shared;

/// Bytes of state that a custom behaviour has for each ship.
#define KW_SHIP_MEMORY_SIZE 64
/// Custom behaviours in one tree, and kinds of them in one world.
#define KW_SHIP_MAX_CUSTOM 4
#define KW_SHIP_MAX_CUSTOM_KINDS 32

/// A game's own behaviour. `memory` starts as zeros, is aligned for a double, and is saved in
/// snapshots, so it must hold no pointer. Ships may be updated on several threads at once: write
/// only to `shared` and `memory`, and make no call on the world. The pointers last for the call.
/// An update that leaves anything in `shared` not finite, or beyond 1e6, is left out.
typedef void kw_ship_update(void *context, const kw_ship_behavior *behavior,
                            const kw_ship_situation *situation, kw_ship_shared *shared,
                            void *memory);

typedef struct kw_ship_custom {
    const char *name;
    kw_ship_update *update;
    void *context;
} kw_ship_custom;

#endif
