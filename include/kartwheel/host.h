/// @file
/// Running inside another physics engine, the host. docs/engines.md compares the two ways.
///
/// In both, each body of the host's that vehicles can meet has a stand-in in an ordinary world: a
/// body whose `filter.mask` is 0, so that nothing meets its own shape. It carries the motion, mass,
/// friction, identity and user data. One static stand-in can serve for a whole level.
#ifndef KARTWHEEL_HOST_H
#define KARTWHEEL_HOST_H

#include "kartwheel/body.h"

/// A ray or a convex shape, for the host to move in a straight line through its scene.
typedef struct kw_host_cast {
    /// Where the ray, or the shape's origin, starts.
    kw_pose start;
    /// Unless `is_ray` is 1: a box, sphere, capsule or cylinder.
    kw_shape shape;
    /// The body that it is for. Hits on that body are passed over.
    kw_body caster;
    kw_vec3 travel;
    int32_t is_ray;
    /// 1 if hits on dynamic bodies are passed over, so that the host need not look for them.
    int32_t level_only;
} kw_host_cast;

/// A surface that a cast met. Give the first on each body, in any order: the nearest may be a wall
/// that a wheel passes, or a body that a rule ignores.
typedef struct kw_host_hit {
    /// Where a shape touched the surface. It is not read for a ray.
    kw_point point;
    /// The stand-in or the vehicle's body that was hit.
    kw_body body;
    /// Out of the surface, and about 1 long.
    kw_vec3 normal;
    /// Share of the travel, 0 to 1. A shape that overlaps from the start hits at 0.
    float fraction;
    uint32_t surface;
    /// For kw_host_act: the cast's place in the list.
    uint32_t cast;
} kw_host_hit;

/// What the first phase of the rules made of a contact.
typedef struct kw_host_verdict {
    /// 1 if the host must drop the contact.
    int32_t ignored;
    /// Else it solves it with these.
    kw_vec3 normal;
    float separation, friction, bounce;
    /// Factors on the inverse mass and the inverse inertia of `a` and of `b`, in this contact.
    float mass_factors[2], inertia_factors[2];
    /// 1 if Kartwheel has solved it, because a factor is not 1 or it is a blow across a gap. Its
    /// `impulse` along the normal is then among those returned, and the host keeps the contact only
    /// to hold against its other bodies.
    int32_t solved;
    float impulse;
} kw_host_verdict;

/// A point at which two bodies touch, or are about to.
typedef struct kw_host_contact {
    /// On `a`, as the tick begins.
    kw_point point;
    kw_body a, b;
    /// Out of `b`, and about 1 long.
    kw_vec3 normal;
    /// From `b` to the point, along the normal. Negative is overlap.
    float separation;
    /// Of `b`.
    uint32_t surface;
    /// For kw_host_end: what the host's solver gave it along the normal, in N s.
    float impulse;
    /// Written by kw_host_act.
    kw_host_verdict verdict;
} kw_host_contact;

/// What the host is to add to one of its dynamic bodies. Gravity is no part of it.
typedef struct kw_host_impulse {
    uint64_t user_data;
    kw_body body;
    /// Through the centre of mass and about it, in N s and N m s, in world axes.
    kw_vec3 linear, angular;
    /// What those come to with the mass and inertia of kw_host_read_build. Apply either pair.
    kw_vec3 velocity_change, spin_change;
} kw_host_impulse;

/// The most hits, and the most contacts, that one callback can give.
#define KW_MAX_HOST_ANSWERS 32

/// The callbacks run on the thread that steps the world, with IEEE's default rounding. They must
/// not call the world, and what they are handed lives until they return. Snapshots leave all of
/// this as it is.
typedef struct kw_host_def {
    uint32_t size;
    /// 1 if the host cannot cast shapes. Each is then felt with a bundle of rays.
    int32_t rays_only;
    /// 1 leaves every contact to the host's solver, which must then apply a verdict's factors.
    int32_t solves_all;
    /// With this, kw_world_step and kw_world_advance meet the host's geometry. It writes up to
    /// KW_MAX_HOST_ANSWERS hits, and returns how many.
    uint32_t (*cast)(void *context, const kw_host_cast *cast, kw_host_hit *hits);
    /// Optional. Writes up to KW_MAX_HOST_ANSWERS contacts between `sweep->caster`, as `a`, and the
    /// stand-ins that it touches now or along the sweep, and returns how many. The shape is the
    /// body's own, of any kind. Without this, chassis and props feel their way with `cast`.
    uint32_t (*collide)(void *context, const kw_host_cast *sweep, kw_host_contact *contacts);
    /// Optional. Called after each tick, for each dynamic stand-in that was pushed.
    void (*push)(void *context, const kw_host_impulse *impulse);
    void *context;
} kw_host_def;

/// A host that casts shapes and has no callbacks.
KW_API kw_host_def kw_host_defaults(void);
KW_API const kw_field_table *kw_host_fields(void);

/// Gives the world a host, or takes it away with NULL. Nothing sleeps in a world that has one.
KW_API kw_status kw_world_set_host(kw_world *world, const kw_host_def *def, kw_error *error);

/// A static stand-in, for kw_body_create. A dynamic one takes its inertia from its shape.
KW_API kw_body_def kw_host_body_defaults(void);

/// How one of the host's bodies stands and moves.
typedef struct kw_host_state {
    /// Of the centre of mass.
    kw_pose pose;
    kw_body body;
    kw_vec3 velocity, angular_velocity;
} kw_host_state;

/// Brings bodies that are not static up to date. Unlike a teleport it ends no contact and no jump.
KW_API kw_status kw_host_mirror(kw_world *world, const kw_host_state *states, uint32_t count,
                                kw_error *error);

/// What a host needs to make its own copy of a dynamic body, such as a vehicle's.
typedef struct kw_host_build {
    /// Its geometry lives as long as the body uses it.
    kw_shape shape;
    /// The box round the shape, and the centre of mass, from the shape's origin.
    kw_vec3 lower, upper, center_of_mass;
    /// The columns of the tensor about the centre of mass, in the body's axes, in kg m^2.
    kw_vec3 inertia[3];
    float mass;
} kw_host_build;

KW_API kw_status kw_host_read_build(const kw_world *world, kw_body body, kw_host_build *build,
                                    kw_error *error);

/// What the calls below hand back. The lists live until the next of those calls, the next step or
/// the next kw_world_set_host.
typedef struct kw_host_work {
    const kw_host_cast *casts;
    const kw_host_impulse *impulses;
    uint32_t cast_count, impulse_count;
} kw_host_work;

/// The tick in three parts, for a host that moves the bodies itself. The world needs a host, one
/// substep, and the host's own rate and gravity. A refused part can be tried again.
///
/// This part mirrors `states`, calls the world's `on_tick` and lists the casts.
KW_API kw_status kw_host_begin(kw_world *world, const kw_host_state *states, uint32_t state_count,
                               kw_host_work *work, kw_error *error);

/// Gives each contact its verdict, runs the vehicles, and lists the impulses to apply before the
/// host's solver runs.
KW_API kw_status kw_host_act(kw_world *world, const kw_host_hit *hits, uint32_t hit_count,
                             kw_host_contact *contacts, uint32_t contact_count, kw_host_work *work,
                             kw_error *error);

/// Takes the states after the host's step, and the same contacts with their impulses. It runs the
/// second phase of the rules, raises the tick's events, and lists the impulses to apply now: those
/// of knocks, and what is left of solved contacts.
KW_API kw_status kw_host_end(kw_world *world, const kw_host_state *states, uint32_t state_count,
                             const kw_host_contact *contacts, uint32_t contact_count,
                             kw_host_work *work, kw_error *error);

#endif
