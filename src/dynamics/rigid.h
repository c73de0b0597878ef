// One rigid body: its def, its state, and what is derived from the two.
#ifndef KW_DYNAMICS_RIGID_H
#define KW_DYNAMICS_RIGID_H

#include "geometry/shape.h"

#include "kartwheel/vehicle.h"

// What every stage of a tick knows.
typedef struct kw_tick {
    // The tick that is being run, or is next. The first is 1.
    uint64_t number;
    float seconds;
    // The length of one of its `substeps`.
    float substep;
    int32_t substeps;
    kw_vec3 gravity;
    float push_out_speed;
    bool sleeping;
} kw_tick;

// Far beyond any speed or spin, and any way or turn in one tick.
#define KW_WILDEST 1e8f

typedef struct kw_rigid_state {
    // Of mass.
    kw_point center;
    kw_quat rotation;
    kw_vec3 velocity, spin;
    // For the next tick.
    kw_vec3 force, torque;
    // In the last tick: how it moved and turned, and the velocity that contacts gave it along
    // their normals.
    kw_vec3 moved, turned, pressed;
    float still_time;
    int32_t asleep;
    // 1 from being made or moved by the game until a tick has run: its old contacts are void.
    int32_t fresh;
    // Of a vehicle's body: a KW_DETAIL_ value.
    int32_t detail;
} kw_rigid_state;

// What a body's shape comes to. A vehicle's model supplies its own.
typedef struct kw_build {
    // Of mass, from the shape's origin.
    kw_vec3 center;
    // For a mass of 1, in the body's axes.
    kw_mat3 inverse_inertia;
    // About the shape's origin. A vehicle's reaches as far as its wheels feel.
    kw_bounds reach;
    // How far any point of the shape lies from the centre of mass, and half its least thickness.
    float radius, inner_radius;
    // Other vehicles meet a vehicle's box this much further down, so that a low one does not pass
    // under a tall one.
    float skirt;
} kw_build;

typedef struct kw_rigid {
    kw_rigid_state state;
    kw_mat3 axes;
    // Where the next tick will take it if nothing is in the way, and how far its turning may move
    // its surface meanwhile.
    kw_vec3 travel;
    float swing;
    // The slot of the vehicle whose body it is, or KW_NONE.
    uint32_t vehicle;
    kw_build build;
    kw_body_def def;
} kw_rigid;

// A body's motion within a tick, as the solvers change it.
typedef struct kw_motion {
    kw_vec3 velocity, spin;
    // Since the tick began. The rotation is applied once, at its end, so a steady spin is exact.
    kw_vec3 moved, turned;
} kw_motion;

static inline void kw_motion_advance(kw_motion *motion, float seconds) {
    motion->moved = kw_add_scaled(motion->moved, motion->velocity, seconds);
    motion->turned = kw_add_scaled(motion->turned, motion->spin, seconds);
}

const kw_field_table *kw_rigid_state_fields(void);

kw_build kw_build_of(const kw_shape *shape);

// Gives the body a def and a build, and keeps its shape's origin at `pose`. The velocity of the
// material stays as it was.
void kw_rigid_place(kw_rigid *body, const kw_body_def *def, const kw_build *build,
                    const kw_pose *pose);

// The inverse inertia of a kilogram of it, in world axes.
void kw_rigid_turned_inertia(const kw_rigid *body, kw_vec3 columns[3]);

// How near two surfaces must come within a tick to be given a contact. It covers what an
// acceleration of a few g adds to their travel.
static inline float kw_contact_margin(const kw_tick *tick) {
    return 0.03f + 30.0f * tick->seconds * tick->seconds;
}

static inline bool kw_rigid_is_dynamic(const kw_rigid *body) {
    return body->def.motion == KW_MOTION_DYNAMIC;
}

static inline float kw_rigid_inverse_mass(const kw_rigid *body) {
    return kw_rigid_is_dynamic(body) ? 1.0f / body->def.mass : 0.0f;
}

// The change of spin from an angular impulse for each kilogram.
static inline kw_vec3 kw_rigid_spin_from(const kw_rigid *body, kw_vec3 impulse) {
    kw_vec3 local = kw_mat3_unapply(&body->axes, impulse);
    return kw_mat3_apply(&body->axes, kw_mat3_apply(&body->build.inverse_inertia, local));
}

// From the centre of mass to a point given in the shape's frame, in world axes.
static inline kw_vec3 kw_rigid_arm(const kw_rigid *body, kw_vec3 local) {
    return kw_mat3_apply(&body->axes, kw_sub(local, body->build.center));
}

static inline kw_point kw_rigid_origin(const kw_rigid *body) {
    // The level, which is asked most often, has no mass.
    return kw_is_zero(body->build.center)
               ? body->state.center
               : kw_move(body->state.center, kw_rigid_arm(body, KW_ZERO));
}

static inline kw_pose kw_rigid_pose(const kw_rigid *body) {
    return (kw_pose){kw_rigid_origin(body), body->state.rotation};
}

static inline kw_placed kw_rigid_placed(const kw_rigid *body) {
    return (kw_placed){&body->def.shape, kw_rigid_origin(body), body->axes, NULL};
}

static inline kw_vec3 kw_rigid_velocity_at(const kw_rigid *body, kw_vec3 arm) {
    return kw_add(body->state.velocity, kw_cross(body->state.spin, arm));
}

static inline void kw_rigid_wake(kw_rigid *body) {
    body->state.asleep = 0;
    body->state.still_time = 0.0f;
}

static inline bool kw_filters_meet(kw_filter a, kw_filter b) {
    return (a.mask & b.category) != 0 && (b.mask & a.category) != 0;
}

#endif
