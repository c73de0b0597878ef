#include "dynamics/solver.h"

#include <string.h>

// Overlap that is left alone, so that a resting contact does not flicker.
static const float slop = 0.001f;

// A contact is solved once a sweep changes no speed by more than this, in m/s. A stack would sway
// for ever on what a crash can leave unsolved.
static const float props_settled = 1e-4f;
static const float crash_settled = 2e-3f;

kw_status kw_solver_reserve(kw_solver *solver, kw_memory *memory, uint32_t slots, uint32_t contacts,
                            kw_error *error) {
    KW_TRY(KW_RESERVE(memory, solver->movers, slots, error));
    return KW_RESERVE(memory, solver->constraints, contacts, error);
}

void kw_solver_free(kw_solver *solver, kw_memory *memory) {
    KW_FREE(memory, solver->movers);
    KW_FREE(memory, solver->constraints);
}

// How a's point moves relative to b's.
static kw_vec3 relative_velocity(const kw_constraint *c, uint32_t i) {
    const kw_motion *a = &c->a.mover->motion;
    const kw_motion *b = &c->b.mover->motion;
    return kw_sub(kw_add(a->velocity, kw_cross(a->spin, c->a.arms[i])),
                  kw_add(b->velocity, kw_cross(b->spin, c->b.arms[i])));
}

static float separation(const kw_constraint *c, uint32_t i) {
    const kw_motion *a = &c->a.mover->motion;
    const kw_motion *b = &c->b.mover->motion;
    kw_vec3 shift = kw_sub(kw_add(a->moved, kw_cross(a->turned, c->a.arms[i])),
                           kw_add(b->moved, kw_cross(b->turned, c->b.arms[i])));
    const kw_manifold *manifold = &c->contact->manifold;
    return manifold->points[i].separation + kw_dot(manifold->normal, shift);
}

static void kick(const kw_constraint_side *side, uint32_t i, kw_vec3 impulse, kw_vec3 *linear,
                 kw_vec3 *angular) {
    *linear = kw_add_scaled(*linear, impulse, side->inverse_mass);
    *angular =
        kw_add(*angular, kw_mat3_apply(&side->inverse_inertia, kw_cross(side->arms[i], impulse)));
}

static void apply_impulse(const kw_constraint *c, uint32_t i, kw_vec3 impulse) {
    kw_motion *a = &c->a.mover->motion;
    kw_motion *b = &c->b.mover->motion;
    kick(&c->a, i, impulse, &a->velocity, &a->spin);
    kick(&c->b, i, kw_neg(impulse), &b->velocity, &b->spin);
}

// The same, but on the poses.
static void apply_shift(const kw_constraint *c, uint32_t i, kw_vec3 shift) {
    kw_motion *a = &c->a.mover->motion;
    kw_motion *b = &c->b.mover->motion;
    kick(&c->a, i, shift, &a->moved, &a->turned);
    kick(&c->b, i, kw_neg(shift), &b->moved, &b->turned);
}

// The speed along `direction` that a unit impulse along it gives to the point.
static float softness(const kw_constraint *c, uint32_t i, kw_vec3 direction) {
    kw_vec3 lever_a = kw_cross(c->a.arms[i], direction);
    kw_vec3 lever_b = kw_cross(c->b.arms[i], direction);
    return (c->a.inverse_mass + kw_dot(lever_a, kw_mat3_apply(&c->a.inverse_inertia, lever_a))) +
           (c->b.inverse_mass + kw_dot(lever_b, kw_mat3_apply(&c->b.inverse_inertia, lever_b)));
}

static float mass_of(float softness) {
    return softness > FLT_MIN ? 1.0f / softness : 0.0f;
}

static void start_mover(kw_mover *mover, const kw_rigid *body) {
    *mover = (kw_mover){.motion = {.velocity = body->state.velocity, .spin = body->state.spin}};
}

static void make_side(kw_constraint_side *side, kw_mover *mover, const kw_rigid *body,
                      kw_give give) {
    float inverse_mass = kw_rigid_inverse_mass(body);
    kw_mat3 turned = kw_mat3_rotate(&body->build.inverse_inertia, &body->axes);
    side->mover = mover;
    side->inverse_mass = inverse_mass * give.linear;
    side->inverse_inertia = kw_mat3_scale(&turned, inverse_mass * give.angular);
}

static void make_constraint(kw_solver *solver, const kw_bodies *bodies, const kw_pair *pair,
                            kw_contact *contact) {
    const kw_rigid *a = &bodies->rigids.items[pair->a];
    const kw_rigid *b = &bodies->rigids.items[pair->b];
    const kw_manifold *manifold = &contact->manifold;
    kw_constraint *c = KW_PUSH(solver->constraints);
    c->contact = contact;
    c->settled_speed =
        a->vehicle == KW_NONE && b->vehicle == KW_NONE ? props_settled : crash_settled;
    make_side(&c->a, &solver->movers.items[pair->a], a, contact->give_a);
    make_side(&c->b, &solver->movers.items[pair->b], b, contact->give_b);
    c->tangents[0] = kw_perpendicular(manifold->normal);
    c->tangents[1] = kw_cross(manifold->normal, c->tangents[0]);
    kw_vec3 origin_a = kw_rigid_arm(a, KW_ZERO);
    kw_vec3 origin_b = kw_rigid_arm(b, KW_ZERO);
    for (uint32_t i = 0; i < manifold->point_count; i++) {
        c->a.arms[i] = kw_add(origin_a, manifold->points[i].on_a);
        c->b.arms[i] = kw_add(origin_b, manifold->points[i].on_b);
        c->normal_mass[i] = mass_of(softness(c, i, manifold->normal));
        // One mass for the whole plane, so that friction opposes the slide whichever way the
        // tangents happen to lie. No direction is as soft as this sum, so it never overshoots.
        float shared = c->a.inverse_mass + c->b.inverse_mass;
        c->tangent_mass[i] =
            mass_of(softness(c, i, c->tangents[0]) + softness(c, i, c->tangents[1]) - shared);
        contact->friction_impulses[i] = kw_flatten(contact->friction_impulses[i], manifold->normal);
        contact->closing_speeds[i] = -kw_dot(manifold->normal, relative_velocity(c, i));
    }
}

void kw_solver_begin(kw_solver *solver, kw_nearness *near, const kw_bodies *bodies) {
    kw_presence *presences = near->presences.items;
    for (uint32_t i = 0; i < near->active.count; i++) {
        uint32_t index = near->active.items[i];
        start_mover(&solver->movers.items[index], &bodies->rigids.items[index]);
    }
    solver->constraints.count = 0;
    solver->sweep = 0;
    for (uint32_t i = 0; i < near->list.pairs.count; i++) {
        const kw_pair *pair = &near->list.pairs.items[i];
        for (uint32_t k = 0; k < pair->contact_count; k++) {
            kw_contact *contact = &near->list.contacts.items[pair->first_contact + k];
            if (contact->dropped || contact->ignored) {
                memset(contact->impulses, 0, sizeof contact->impulses);
                memset(contact->friction_impulses, 0, sizeof contact->friction_impulses);
                continue;
            }
            if (!presences[pair->b].active) {
                start_mover(&solver->movers.items[pair->b], &bodies->rigids.items[pair->b]);
            }
            presences[pair->a].coupled = true;
            presences[pair->b].coupled = true;
            make_constraint(solver, bodies, pair, contact);
        }
    }
}

void kw_solver_warm_start(kw_solver *solver) {
    for (uint32_t k = 0; k < solver->constraints.count; k++) {
        kw_constraint *c = &solver->constraints.items[k];
        const kw_contact *contact = c->contact;
        for (uint32_t i = 0; i < contact->manifold.point_count; i++) {
            c->warm[i] = contact->impulses[i];
            if (contact->impulses[i] > 0.0f) {
                apply_impulse(c, i,
                              kw_add_scaled(contact->friction_impulses[i], contact->manifold.normal,
                                            contact->impulses[i]));
            }
        }
    }
}

// Raises or lowers the point's impulse, never below zero, so that it parts at `speed` or faster.
// Returns by how much that changed its speed.
static float solve_normal(const kw_constraint *c, uint32_t i, float speed, float *impulse) {
    kw_vec3 normal = c->contact->manifold.normal;
    float lack = speed - kw_dot(normal, relative_velocity(c, i));
    float change = kw_max(lack * c->normal_mass[i], -*impulse);
    if (change == 0.0f) {
        return 0.0f;
    }
    *impulse += change;
    apply_impulse(c, i, kw_scale(normal, change));
    return fabsf(change) / c->normal_mass[i];
}

static float solve_friction(const kw_constraint *c, uint32_t i) {
    kw_contact *contact = c->contact;
    kw_vec3 old = contact->friction_impulses[i];
    float most = contact->friction * contact->impulses[i];
    if (most == 0.0f && kw_is_zero(old)) {
        return 0.0f;
    }
    kw_vec3 slide = kw_flatten(relative_velocity(c, i), contact->manifold.normal);
    contact->friction_impulses[i] = kw_limit(kw_add_scaled(old, slide, -c->tangent_mass[i]), most);
    kw_vec3 change = kw_sub(contact->friction_impulses[i], old);
    apply_impulse(c, i, change);
    return kw_length(change) * (c->a.inverse_mass + c->b.inverse_mass);
}

// Returns the largest change of speed that it made.
static float solve_constraint(const kw_constraint *c, float substep) {
    kw_contact *contact = c->contact;
    float largest = 0.0f;
    for (uint32_t i = 0; i < contact->manifold.point_count; i++) {
        if (c->normal_mass[i] > 0.0f) {
            float closing = kw_max(separation(c, i), 0.0f) / substep;
            largest = kw_max(largest, solve_normal(c, i, -closing, &contact->impulses[i]));
        }
    }
    for (uint32_t i = 0; i < contact->manifold.point_count; i++) {
        largest = kw_max(largest, solve_friction(c, i));
    }
    return largest;
}

// A steady load is worth starting the next substep from, but a blow is over. So what is kept may
// only double each substep, from the impulse of a few g.
static void keep_steady_impulses(const kw_constraint *c, float substep) {
    static const float seed_acceleration = 40.0f;
    kw_contact *contact = c->contact;
    for (uint32_t i = 0; i < contact->manifold.point_count; i++) {
        float impulse = contact->impulses[i];
        float most = 2.0f * c->warm[i] + c->normal_mass[i] * seed_acceleration * substep;
        contact->total_impulses[i] += impulse;
        contact->impulses[i] = kw_snap(kw_min(impulse, most));
        float share = impulse > 0.0f ? contact->impulses[i] / impulse : 0.0f;
        contact->friction_impulses[i] = kw_snap3(kw_scale(contact->friction_impulses[i], share));
    }
}

static void stir(const kw_constraint_side *side, uint32_t sweep) {
    if (side->inverse_mass > 0.0f) {
        side->mover->stirred = sweep;
    }
}

// What is left unsolved when a heavy body crushes a light one against the level must be overlap
// between those two, and never a way through the level. So its contacts have the last word.
static void hold_the_level(const kw_solver *solver, float substep) {
    enum {
        SWEEPS = 4
    };
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        for (uint32_t k = 0; k < solver->constraints.count; k++) {
            const kw_constraint *c = &solver->constraints.items[k];
            if (c->b.inverse_mass == 0.0f && c->a.mover->stirred == solver->sweep) {
                (void)solve_constraint(c, substep);
            }
        }
    }
}

// A resting contact is right after one sweep, and a crash needs many. So after the first, a sweep
// visits only the contacts of bodies that the sweep before still changed.
void kw_solver_solve(kw_solver *solver, const kw_tick *tick) {
    enum {
        MOST_SWEEPS = 16
    };
    bool stirred = true;
    for (int round = 0; round < MOST_SWEEPS && stirred; round++) {
        uint32_t sweep = ++solver->sweep;
        stirred = false;
        for (uint32_t k = 0; k < solver->constraints.count; k++) {
            const kw_constraint *c = &solver->constraints.items[k];
            bool due =
                round == 0 || kw_max_u32(c->a.mover->stirred, c->b.mover->stirred) + 1 >= sweep;
            if (due && solve_constraint(c, tick->substep) > c->settled_speed) {
                stir(&c->a, sweep);
                stir(&c->b, sweep);
                stirred = true;
            }
        }
    }
    if (stirred) {
        hold_the_level(solver, tick->substep);
    }
    for (uint32_t k = 0; k < solver->constraints.count; k++) {
        keep_steady_impulses(&solver->constraints.items[k], tick->substep);
    }
}

static void push_apart(const kw_constraint *c, float most) {
    enum {
        SWEEPS = 4
    };
    // Of the overlap, in each substep. All at once would rock a stack.
    static const float share = 0.25f;

    const kw_manifold *manifold = &c->contact->manifold;
    float targets[KW_MANIFOLD_POINTS];
    bool overlapping = false;
    for (uint32_t i = 0; i < manifold->point_count; i++) {
        float gap = separation(c, i);
        overlapping = overlapping || gap < -2.0f * slop;
        targets[i] = gap < -slop ? gap + kw_min(share * (-slop - gap), most) : -slop;
    }
    float shifts[KW_MANIFOLD_POINTS] = {0};
    for (int sweep = 0; sweep < SWEEPS && overlapping; sweep++) {
        for (uint32_t i = 0; i < manifold->point_count; i++) {
            float change = kw_max((targets[i] - separation(c, i)) * c->normal_mass[i], -shifts[i]);
            shifts[i] += change;
            apply_shift(c, i, kw_scale(manifold->normal, change));
        }
    }
}

void kw_solver_push_apart(kw_solver *solver, const kw_tick *tick) {
    for (uint32_t k = 0; k < solver->constraints.count; k++) {
        push_apart(&solver->constraints.items[k], tick->push_out_speed * tick->substep);
    }
}

static void bounce(const kw_constraint *c) {
    enum {
        SWEEPS = 8
    };
    // Slower hits do not bounce, so that things come to rest.
    static const float least_speed = 1.0f;

    kw_contact *contact = c->contact;
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        for (uint32_t i = 0; i < contact->manifold.point_count; i++) {
            float closing = contact->closing_speeds[i];
            if (contact->total_impulses[i] > 0.0f && closing > least_speed) {
                (void)solve_normal(c, i, contact->bounce * closing, &contact->total_impulses[i]);
            }
        }
    }
}

// A point that touches in the last substep is slowed only enough to arrive. The rest of that blow
// would fall in the next tick, where a rule would see a gentler one, so it is given now.
static void finish_blow(const kw_constraint *c, float substep) {
    enum {
        SWEEPS = 16
    };
    static const float least_speed = 0.1f;
    static const float settled_speed = 0.002f;

    kw_contact *contact = c->contact;
    bool unfinished = false;
    for (uint32_t i = 0; i < contact->manifold.point_count; i++) {
        float closing = -kw_dot(contact->manifold.normal, relative_velocity(c, i));
        unfinished = unfinished || (contact->total_impulses[i] > 0.0f && closing > least_speed);
    }
    if (!unfinished) {
        return;
    }
    kw_contact rest = *contact;
    kw_constraint alone = *c;
    alone.contact = &rest;
    memset(rest.impulses, 0, sizeof rest.impulses);
    memset(rest.friction_impulses, 0, sizeof rest.friction_impulses);
    for (int sweep = 0; sweep < SWEEPS && solve_constraint(&alone, substep) > settled_speed;
         sweep++) {
    }
    for (uint32_t i = 0; i < contact->manifold.point_count; i++) {
        contact->total_impulses[i] += rest.impulses[i];
    }
}

void kw_solver_bounce(kw_solver *solver, const kw_tick *tick) {
    for (uint32_t k = 0; k < solver->constraints.count; k++) {
        if (solver->constraints.items[k].contact->decisive) {
            finish_blow(&solver->constraints.items[k], tick->substep);
        }
        if (solver->constraints.items[k].contact->bounce > 0.0f) {
            bounce(&solver->constraints.items[k]);
        }
    }
}
