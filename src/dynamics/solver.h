// The contact solver: sequential impulses, in substeps, over one run of constraints that shares no
// dynamic body with any other.
//
// Contacts are rigid and speculative: a point may close only as fast as would just touch by the
// end of the substep. Overlap is undone by moving the bodies and not by speeding them up, so it
// adds no energy.
#ifndef KW_DYNAMICS_SOLVER_H
#define KW_DYNAMICS_SOLVER_H

#include "dynamics/pairs.h"

typedef struct kw_mover {
    kw_motion motion;
    // The last sweep of the solver that changed its velocity by much.
    uint32_t stirred;
} kw_mover;

// One vector for each point of a contact.
typedef struct kw_point_vectors {
    float x[KW_MANIFOLD_POINTS], y[KW_MANIFOLD_POINTS], z[KW_MANIFOLD_POINTS];
} kw_point_vectors;

typedef struct kw_constraint_side {
    const kw_rigid *body;
    kw_mover *mover;
    float inverse_mass;
    // False if the contact cannot turn it. Then `inverse_inertia` and `turns` are unset.
    bool turnable;
    kw_mat3 inverse_inertia;
    // From the centre of mass to each point; arm x normal; and the spin that a unit impulse along
    // the normal gives there.
    kw_point_vectors arms, levers, turns;
} kw_constraint_side;

typedef struct kw_constraint {
    kw_contact *contact;
    kw_constraint_side a, b;
    // Stands in for a `b` that is not dynamic, which other runs may be using too.
    kw_mover unmoved;
    float settled_speed;
    // The speed that a unit impulse at one point gives to each, along the normal.
    float coupling[KW_MANIFOLD_POINTS][KW_MANIFOLD_POINTS];
    // At each point: the mass that an impulse meets along the normal, and along the surface.
    float normal_mass[KW_MANIFOLD_POINTS], tangent_mass[KW_MANIFOLD_POINTS];
    // At each point: the separation as the tick began, and as it is now.
    float first_gaps[KW_MANIFOLD_POINTS], gaps[KW_MANIFOLD_POINTS];
    // At each point: the impulse that this substep began with.
    float warm[KW_MANIFOLD_POINTS];
} kw_constraint;

typedef struct kw_solver {
    kw_constraint *constraints;
    uint32_t count;
    uint32_t sweep;
} kw_solver;

static inline void kw_mover_start(kw_mover *mover, const kw_rigid *body) {
    mover->motion.velocity = body->state.velocity;
    mover->motion.spin = body->state.spin;
    mover->motion.moved = mover->motion.turned = KW_ZERO;
    mover->stirred = 0;
}

// Adds the contact, for which there must be room. `movers` is by body slot, and holds the motion
// of every dynamic body in it.
void kw_solver_add(kw_solver *solver, const kw_bodies *bodies, kw_mover *movers,
                   const kw_pair *pair, kw_contact *contact);

// The three parts of a substep. Other forces come between the first two, so that tyres feel a
// steady push and can hold against it; the bodies move on between the last two.
void kw_solver_warm_start(kw_solver *solver);
void kw_solver_solve(kw_solver *solver, const kw_tick *tick);
void kw_solver_push_apart(kw_solver *solver, const kw_tick *tick);

// After the last substep.
void kw_solver_bounce(kw_solver *solver, const kw_tick *tick);

#endif
