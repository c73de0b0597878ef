// What the making of constraints and their solving share. The points of a contact are the lanes.
#ifndef KW_DYNAMICS_CONSTRAINT_H
#define KW_DYNAMICS_CONSTRAINT_H

#include "dynamics/solver.h"

#include "base/lanes.h"

_Static_assert(KW_MANIFOLD_POINTS == KW_LANES, "a contact's points are the lanes");

// A contact is solved once a sweep changes no speed by more than this, in m/s. A stack would sway
// for ever on what a crash can leave unsolved.
#define KW_PROPS_SETTLED 1e-4f
#define KW_CRASH_SETTLED 2e-3f

static inline kw_wide3 kw_points_load(const kw_point_vectors *v) {
    return (kw_wide3){kw_wide_load(v->x), kw_wide_load(v->y), kw_wide_load(v->z)};
}

static inline void kw_points_store(kw_point_vectors *v, kw_wide3 lanes) {
    kw_wide_store(v->x, lanes.x);
    kw_wide_store(v->y, lanes.y);
    kw_wide_store(v->z, lanes.z);
}

static inline kw_vec3 kw_points_at(const kw_point_vectors *v, uint32_t i) {
    return kw_v3(v->x[i], v->y[i], v->z[i]);
}

// How far, or how fast, each point of a moves from b's along the normal.
static inline kw_wide kw_parting(const kw_constraint *c, const kw_vec3 *linear_a,
                                 const kw_vec3 *angular_a, const kw_vec3 *linear_b,
                                 const kw_vec3 *angular_b) {
    kw_wide turning = kw_wsub(kw_wdot(kw_points_load(&c->a.levers), kw_wide3_of(*angular_a)),
                              kw_wdot(kw_points_load(&c->b.levers), kw_wide3_of(*angular_b)));
    return kw_wadd(kw_wide_of(kw_dot(c->contact->manifold.normal, kw_sub(*linear_a, *linear_b))),
                   turning);
}

static inline kw_wide kw_parting_speeds(const kw_constraint *c) {
    const kw_motion *a = &c->a.mover->motion, *b = &c->b.mover->motion;
    return kw_parting(c, &a->velocity, &a->spin, &b->velocity, &b->spin);
}

// Sets aside what a rule said of how its bodies give. It must hold no impulse that has been
// applied.
void kw_constraint_make_plain(kw_constraint *c);

#endif
