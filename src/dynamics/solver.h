// The contact solver: sequential impulses, in substeps.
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

typedef struct kw_constraint_side {
    kw_mover *mover;
    float inverse_mass;
    kw_mat3 inverse_inertia;
    // From the centre of mass to each point.
    kw_vec3 arms[KW_MANIFOLD_POINTS];
} kw_constraint_side;

typedef struct kw_constraint {
    kw_contact *contact;
    kw_constraint_side a, b;
    float settled_speed;
    kw_vec3 tangents[2];
    // At each point: the mass that an impulse meets along the normal, and along either tangent.
    float normal_mass[KW_MANIFOLD_POINTS];
    float tangent_mass[KW_MANIFOLD_POINTS];
    // At each point: the impulse that this substep began with.
    float warm[KW_MANIFOLD_POINTS];
} kw_constraint;

// Scratch.
typedef struct kw_solver {
    // By body slot. Only those of active bodies, and of bodies in contacts, mean anything.
    KW_ARRAY(kw_mover) movers;
    // In order of pair.
    KW_ARRAY(kw_constraint) constraints;
    uint32_t sweep;
} kw_solver;

kw_status kw_solver_reserve(kw_solver *solver, kw_memory *memory, uint32_t slots, uint32_t contacts,
                            kw_error *error);
void kw_solver_free(kw_solver *solver, kw_memory *memory);

// Starts every active body's motion, makes a constraint of each contact that was not dropped, and
// marks the bodies that those couple.
void kw_solver_begin(kw_solver *solver, kw_nearness *near, const kw_bodies *bodies);

// The three parts of a substep. Other forces come between the first two, so that tyres feel a
// steady push and can hold against it; the bodies move on between the last two.
void kw_solver_warm_start(kw_solver *solver);
void kw_solver_solve(kw_solver *solver, const kw_tick *tick);
void kw_solver_push_apart(kw_solver *solver, const kw_tick *tick);

// After the last substep.
void kw_solver_bounce(kw_solver *solver, const kw_tick *tick);

static inline void kw_motion_advance(kw_motion *motion, float seconds) {
    motion->moved = kw_add_scaled(motion->moved, motion->velocity, seconds);
    motion->turned = kw_add_scaled(motion->turned, motion->spin, seconds);
}

#endif
