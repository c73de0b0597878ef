/// @file
/// What a game's items need: props that report what they hit, hug the ground, chase a target and
/// spare their owner; and blasts. docs/items.md has recipes.
#ifndef KARTWHEEL_ITEMS_H
#define KARTWHEEL_ITEMS_H

#include "kartwheel/body.h"

/// What makes a prop an item. Each part does nothing at its default.
typedef struct kw_item_def {
    uint32_t size;
    /// 1 raises KW_EVENT_COLLISION, as its source, when it hits the level or another prop. A hit on
    /// a vehicle is the rules' to report.
    int32_t report_hits;
    /// Slower hits are not reported, so that resting and rolling are silent: 0.01 to 1000 m/s.
    float min_hit_speed;
    /// 1 makes a dynamic prop a trigger to vehicles alone: they pass through it, and raise
    /// KW_EVENT_ENTER and KW_EVENT_EXIT. It still lands on the level and hits other props.
    int32_t trigger;
    /// The item and its owner pass through each other unreported for `owner_time`, 0 to 1e6 s, and
    /// after that until they have parted. May be null.
    kw_body owner;
    float owner_time;
    /// Holds a dynamic prop level with the ground, which is any static or kinematic body that it
    /// meets by its filter. Gravity and slopes then leave its speed alone.
    struct {
        /// Of its centre of mass above the ground, up to 100 m. 0 does not hug. Give its shape room
        /// to clear bumps.
        float height;
        /// It lets go, and falls, where the ground is this much further down: 0 to 100 m.
        float reach;
        /// A face that turns more than this from the ground it holds is a wall: 0 to 1.5 rad.
        float max_slope;
        /// The hardest that it is drawn down, 1 to 10000 m/s^2. Less lets it leap from crests.
        float pull;
        /// What it drives itself at over the ground, up to 2000 m/s. At 0 it coasts.
        float speed;
        /// How fast it comes to that speed, 0 to 10000 m/s^2.
        float acceleration;
        /// How fast it turns toward `target`, 0 to 100 rad/s.
        float turn_rate;
    } hug;
    /// What it chases while it hugs the ground. May be null.
    kw_body target;
} kw_item_def;

KW_API kw_item_def kw_item_defaults(void);
/// Describes all but the two handles.
KW_API const kw_field_table *kw_item_fields(void);

/// Makes any body but a vehicle's an item, or retunes one. NULL makes it a plain body again.
KW_API kw_status kw_body_set_item(kw_world *world, kw_body body, const kw_item_def *def,
                                  kw_error *error);

/// `owner_time` is what is left. An owner that is no longer spared is null, and so is a target that
/// is gone. A plain body gives the defaults.
KW_API kw_status kw_body_get_item(const kw_world *world, kw_body body, kw_item_def *def,
                                  kw_error *error);

/// An explosion. It throws every dynamic body alike, whatever its mass.
typedef struct kw_blast_def {
    uint32_t size;
    /// It is felt this far from its centre, to the nearest point of a body's box: up to 10000 m.
    float radius;
    /// Share of the radius within which it has full strength, 0 to 1. Beyond, it fades evenly.
    float core;
    /// At full strength: the speed that it adds, straight away from its centre, -2000 to 2000 m/s.
    /// A negative speed pulls.
    float speed;
    /// At full strength: how high it throws a body at rest against its gravity, 0 to 1000 m.
    float height;
    /// At full strength: the tumble that it adds, top away from the centre, 0 to 400 rad/s.
    float spin;
    /// 1 spares a body whose centre of mass is hidden behind a static or kinematic one.
    int32_t cover;
    /// It moves bodies whose category has one of these bits.
    uint32_t mask;
    /// A body to spare, such as the one that set it off. May be null.
    kw_body ignore;
} kw_blast_def;

KW_API kw_blast_def kw_blast_defaults(void);
/// Describes all but the handle.
KW_API const kw_field_table *kw_blast_fields(void);

typedef struct kw_blast_hit {
    uint64_t user_data;
    kw_body body;
    /// Null unless the body is a vehicle's.
    kw_vehicle vehicle;
    /// Above 0 and at most 1: for damage, or the length of a spin-out.
    float strength;
} kw_blast_hit;

/// Sets off a blast at once. `hits` receives the first `capacity` bodies that felt it, in order of
/// index, and `count`, which may be NULL, how many did.
KW_API kw_status kw_world_blast(kw_world *world, const kw_blast_def *def, kw_point center,
                                kw_blast_hit *hits, uint32_t capacity, uint32_t *count,
                                kw_error *error);

#endif
