/// @file
/// What happened. Events gather over ticks, oldest first, until the game polls them.
#ifndef KARTWHEEL_EVENTS_H
#define KARTWHEEL_EVENTS_H

#include "kartwheel/turn_plan.h"

enum {
    /// A vehicle's chassis began to hit something. The rule that won says which is the source; with
    /// none a vehicle is. It is not repeated while the two stay in touch. Or an item hit
    /// the level or a prop (items.h).
    KW_EVENT_COLLISION = 0,
    KW_EVENT_ENTER = 1,    ///< The source entered the trigger that is the target.
    KW_EVENT_EXIT = 2,     ///< It left the trigger, or one of the two was destroyed.
    KW_EVENT_TAKEOFF = 3,  ///< A vehicle has been off the ground for a tenth of a second.
    KW_EVENT_LANDING = 4,  ///< A wheel came down again, on the target.
    KW_EVENT_STALL = 5,    ///< A hit has stalled a ship.
    KW_EVENT_TUMBLE = 6,   ///< A hit has handed a ship to free physics: the cue for slow motion.
    KW_EVENT_RECOVERY = 7, ///< A ship that tumbled is under control again.
    /// A dynamic body went into water, or came clear of it, at `speed` along `normal`. The target
    /// has only the water's user data.
    KW_EVENT_WATER_ENTER = 8,
    KW_EVENT_WATER_EXIT = 9,
    KW_EVENT_BOOST = 10 ///< A boost began, from a drift, a pad or the game.
};

/// One side of an event, as it was then. It stays readable after the body is destroyed.
typedef struct kw_party {
    uint64_t user_data;
    /// Null if the event has no such side.
    kw_body body;
    /// Null unless the body is a vehicle's.
    kw_vehicle vehicle;
} kw_party;

/// What a collision's rule does to one side.
typedef struct kw_rule_effect {
    float damage;
    /// How much an animator should shake it.
    float jiggle;
    /// 1 if the rule destroyed it.
    int32_t removed;
} kw_rule_effect;

/// Room for a rule's message, with its terminating zero.
#define KW_RULE_MESSAGE_SIZE 32

typedef struct kw_event {
    /// The tick that it happened in. The first tick is 1.
    uint64_t tick;
    kw_party source, target;
    /// Of the contact, or else of the source.
    kw_point position;
    /// Out of the target, for a collision or a landing.
    kw_vec3 normal;
    /// A KW_EVENT_ value.
    int32_t type;
    /// Closing speed along the normal, in m/s.
    float speed;
    /// Of a collision, in N s.
    float impulse;
    /// Of a landing, in seconds.
    float air_time;
    /// Of a landing: the turns made in the air, each to the nearest whole one.
    kw_turns turns;
    /// Of the target, where it was touched.
    uint32_t surface;
    /// Of a collision: what its rule did, the rule's name and its message. See rules.h.
    kw_rule_effect on_source, on_target;
    char rule[KW_NAME_SIZE];
    char message[KW_RULE_MESSAGE_SIZE];
} kw_event;

/// Moves up to `capacity` events out of the world, and returns how many. The queue holds
/// kw_world_def::max_events, and kw_world_state::dropped_events counts those that did not fit.
KW_API uint32_t kw_world_poll_events(kw_world *world, kw_event *events, uint32_t capacity);

/// "collision", "enter" and so on, or "unknown". The text lives for ever.
KW_API const char *kw_event_name(int32_t type);

#endif
