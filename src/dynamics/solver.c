// The points of a contact are solved together, against the small matrix that couples them, and only
// the result is applied to the bodies.
#include "dynamics/constraint.h"

#include <string.h>

// Overlap that is left alone, so that a resting contact does not flicker.
static const float slop = 0.001f;

static inline void measure_gaps(kw_constraint *c) {
    const kw_motion *a = &c->a.mover->motion, *b = &c->b.mover->motion;
    kw_wide shift = kw_parting(c, &a->moved, &a->turned, &b->moved, &b->turned);
    kw_wide_store(c->gaps, kw_wadd(kw_wide_load(c->first_gaps), shift));
}

static inline void push_side(const kw_constraint_side *side, kw_vec3 normal,
                             const float impulses[KW_LANES], float sign, kw_vec3 *linear,
                             kw_vec3 *angular) {
    float total = (impulses[0] + impulses[1]) + (impulses[2] + impulses[3]);
    *linear = kw_add_scaled(*linear, normal, sign * total * side->inverse_mass);
    if (side->turnable) {
        kw_vec3 turn =
            kw_wide3_sum(kw_wscale3(kw_points_load(&side->turns), kw_wide_load(impulses)));
        *angular = kw_add_scaled(*angular, turn, sign);
    }
}

static inline void apply_impulses(const kw_constraint *c, const float impulses[KW_LANES]) {
    kw_motion *a = &c->a.mover->motion, *b = &c->b.mover->motion;
    push_side(&c->a, c->contact->manifold.normal, impulses, 1.0f, &a->velocity, &a->spin);
    push_side(&c->b, c->contact->manifold.normal, impulses, -1.0f, &b->velocity, &b->spin);
}

// Raises or lowers the `totals`, never below zero, until no point has a `lack` of speed, or of
// distance, above `enough`. Gives the `changes`, and returns the most that they did to any point.
static inline float meet_lack(const kw_constraint *c, kw_wide lack, float enough,
                              float totals[KW_LANES], float changes[KW_LANES]) {
    enum {
        MOST_ROUNDS = 8
    };
    kw_wide first_lack = lack;
    kw_wide first_totals = kw_wide_load(totals);
    kw_wide masses = kw_wide_load(c->normal_mass);
    for (int round = 0; round < MOST_ROUNDS; round++) {
        kw_wide wanted = kw_wmax(kw_wmul(lack, masses), kw_wneg(kw_wide_load(totals)));
        uint32_t unmet = kw_wbits(kw_wless(kw_wmul(masses, kw_wide_of(enough)), kw_wabs(wanted)));
        if (unmet == 0) {
            break;
        }
        for (uint32_t i = 0; i < c->contact->manifold.point_count; i++) {
            float lacks[KW_LANES];
            kw_wide_store(lacks, lack);
            float change = kw_max(lacks[i] * c->normal_mass[i], -totals[i]);
            totals[i] += change;
            lack = kw_wsub(lack, kw_wmul(kw_wide_load(c->coupling[i]), kw_wide_of(change)));
        }
    }
    kw_wide_store(changes,
                  kw_wsub(kw_wide_of4(totals[0], totals[1], totals[2], totals[3]), first_totals));
    return kw_wide_largest(kw_wabs(kw_wsub(first_lack, lack)));
}

// So that each point parts at its speed in `speeds`, or faster.
static inline float solve_normals(const kw_constraint *c, kw_wide speeds, float totals[KW_LANES]) {
    // Finer than the test that a contact is settled by, or what is left would add up to more.
    static const float share_of_settled = 0.05f;
    float changes[KW_LANES];
    float most = meet_lack(c, kw_wsub(speeds, kw_parting_speeds(c)),
                           share_of_settled * c->settled_speed, totals, changes);
    if (most > 0.0f) {
        apply_impulses(c, changes);
    }
    return most;
}

static inline void rub_side(const kw_constraint_side *side, uint32_t i, kw_vec3 impulse) {
    kw_motion *motion = &side->mover->motion;
    motion->velocity = kw_add_scaled(motion->velocity, impulse, side->inverse_mass);
    if (side->turnable) {
        kw_vec3 moment = kw_cross(kw_points_at(&side->arms, i), impulse);
        motion->spin = kw_add(motion->spin, kw_mat3_apply(&side->inverse_inertia, moment));
    }
}

static void rub(const kw_constraint *c, uint32_t i, const kw_vec3 *impulse) {
    rub_side(&c->a, i, *impulse);
    rub_side(&c->b, i, kw_neg(*impulse));
}

static float solve_friction(const kw_constraint *c, uint32_t i) {
    kw_contact *contact = c->contact;
    kw_vec3 old = contact->friction_impulses[i];
    float most = contact->friction * contact->impulses[i];
    if (most == 0.0f && kw_is_zero(old)) {
        return 0.0f;
    }
    const kw_motion *a = &c->a.mover->motion, *b = &c->b.mover->motion;
    kw_vec3 slide = kw_sub(kw_add(a->velocity, kw_cross(a->spin, kw_points_at(&c->a.arms, i))),
                           kw_add(b->velocity, kw_cross(b->spin, kw_points_at(&c->b.arms, i))));
    slide = kw_flatten(slide, contact->manifold.normal);
    contact->friction_impulses[i] = kw_limit(kw_add_scaled(old, slide, -c->tangent_mass[i]), most);
    kw_vec3 change = kw_sub(contact->friction_impulses[i], old);
    rub(c, i, &change);
    return kw_length(change) * (c->a.inverse_mass + c->b.inverse_mass);
}

// Returns the largest change of speed that it made.
static float solve_constraint(const kw_constraint *c, float substep) {
    kw_contact *contact = c->contact;
    kw_wide room = kw_wmax(kw_wide_load(c->gaps), kw_wide_of(0.0f));
    float largest = solve_normals(c, kw_wmul(room, kw_wide_of(-1.0f / substep)), contact->impulses);
    for (uint32_t i = 0; contact->friction > 0.0f && i < contact->manifold.point_count; i++) {
        largest = kw_max(largest, solve_friction(c, i));
    }
    return largest;
}

void kw_solver_warm_start(kw_solver *solver) {
    for (kw_constraint *c = solver->constraints; c < solver->constraints + solver->count; c++) {
        const kw_contact *contact = c->contact;
        kw_wide impulses = kw_wide_load(contact->impulses);
        kw_wide_store(c->warm, impulses);
        if (!kw_wany(kw_wless(kw_wide_of(0.0f), impulses))) {
            continue;
        }
        apply_impulses(c, contact->impulses);
        for (uint32_t i = 0; contact->friction > 0.0f && i < contact->manifold.point_count; i++) {
            rub(c, i, &contact->friction_impulses[i]);
        }
    }
}

// A steady load is worth starting the next substep from, but a blow is over. So what is kept may
// only double each substep, from the impulse of a few g.
static void keep_steady_impulses(const kw_constraint *c, float substep) {
    static const float seed_acceleration = 40.0f;
    kw_contact *contact = c->contact;
    kw_wide impulses = kw_wide_load(contact->impulses);
    kw_wide warm = kw_wide_load(c->warm);
    kw_wide most = kw_wadd_scaled(kw_wadd(warm, warm), kw_wide_load(c->normal_mass),
                                  kw_wide_of(seed_acceleration * substep));
    float given[KW_LANES];
    kw_wide_store(given, impulses);
    kw_wide_store(contact->total_impulses,
                  kw_wadd(kw_wide_load(contact->total_impulses), impulses));
    kw_wide_store(contact->impulses, kw_wsnap(kw_wmin(impulses, most)));
    for (uint32_t i = 0; contact->friction > 0.0f && i < contact->manifold.point_count; i++) {
        float share = given[i] > 0.0f ? contact->impulses[i] / given[i] : 0.0f;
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
        for (kw_constraint *c = solver->constraints; c < solver->constraints + solver->count; c++) {
            if (c->b.inverse_mass == 0.0f && c->a.mover->stirred == solver->sweep) {
                (void)solve_constraint(c, substep);
            }
        }
    }
}

// In m/s: a swing into a contact, or a gain in speed, that is too small to matter.
static const float harmless_speed = 1.0f;

// Of the speed at which a side has come to move into the contact during this tick, the most at any
// point that the contact's `give` keeps it from taking back. `sign` is as for push_side.
static float unresisted_speed(const kw_constraint *c, const kw_constraint_side *side, kw_give give,
                              float sign) {
    const kw_motion *now = &side->mover->motion;
    const kw_rigid_state *first = &side->body->state;
    float sliding = kw_dot(c->contact->manifold.normal, kw_sub(first->velocity, now->velocity));
    // The spin that it brought may swing it in too, as steering does, unless that speeds it up.
    bool thrown = kw_length(now->velocity) > kw_length(first->velocity) + harmless_speed;
    kw_vec3 spin = thrown ? now->spin : kw_sub(now->spin, first->spin);
    kw_wide turning = kw_wdot(kw_points_load(&side->levers), kw_wide3_of(kw_neg(spin)));
    kw_wide speeds = kw_wadd_scaled(kw_wide_of(sign * kw_max(1.0f - give.linear, 0.0f) * sliding),
                                    turning, kw_wide_of(sign * kw_max(1.0f - give.angular, 0.0f)));
    kw_mask pushing = kw_wless(kw_wide_of(0.0f), kw_wide_load(c->contact->impulses));
    return kw_wide_largest(kw_wselect(pushing, speeds, kw_wide_of(0.0f)));
}

static void take_back_impulses(const kw_constraint *c) {
    kw_contact *contact = c->contact;
    kw_wide_store(contact->impulses, kw_wneg(kw_wide_load(contact->impulses)));
    apply_impulses(c, contact->impulses);
    for (uint32_t i = 0; contact->friction > 0.0f && i < contact->manifold.point_count; i++) {
        kw_vec3 back = kw_neg(contact->friction_impulses[i]);
        rub(c, i, &back);
    }
    memset(contact->impulses, 0, sizeof contact->impulses);
    memset(contact->friction_impulses, 0, sizeof contact->friction_impulses);
}

// Rules may let one contact turn or move a body more than another does. Wedged between the two, the
// body is swung by the first into the second, which pushes back without slowing the swing, and so
// each sweep adds energy. Then the second starts again as a plain contact, which cannot add any.
static void stop_pumping(kw_constraint *c) {
    kw_contact *contact = c->contact;
    if (unresisted_speed(c, &c->a, contact->give_a, 1.0f) > harmless_speed ||
        unresisted_speed(c, &c->b, contact->give_b, -1.0f) > harmless_speed) {
        take_back_impulses(c);
        kw_constraint_make_plain(c);
    }
}

// A resting contact is right after one sweep, and a crash needs many. So after the first, a sweep
// visits only the contacts of bodies that the sweep before still changed.
void kw_solver_solve(kw_solver *solver, const kw_tick *tick) {
    enum {
        // By this sweep only contacts that work against each other are still changing.
        CALM_ROUND = 3,
        MOST_SWEEPS = 16
    };
    kw_constraint *end = solver->constraints + solver->count;
    bool stirred = true;
    for (int round = 0; round < MOST_SWEEPS && stirred; round++) {
        uint32_t sweep = ++solver->sweep;
        stirred = false;
        for (kw_constraint *c = solver->constraints; c < end; c++) {
            bool due =
                round == 0 || kw_max_u32(c->a.mover->stirred, c->b.mover->stirred) + 1 >= sweep;
            float change = due ? solve_constraint(c, tick->substep) : 0.0f;
            if (change > c->settled_speed) {
                if (round >= CALM_ROUND) {
                    stop_pumping(c);
                }
                stir(&c->a, sweep);
                stir(&c->b, sweep);
                stirred = true;
            }
        }
    }
    if (stirred) {
        hold_the_level(solver, tick->substep);
    }
    for (kw_constraint *c = solver->constraints; c < end; c++) {
        keep_steady_impulses(c, tick->substep);
    }
}

// Returns whether it moved the bodies.
static bool push_apart(const kw_constraint *c, float most) {
    // Of the overlap, in each substep. All at once would rock a stack.
    static const float share = 0.25f;
    static const float near_enough = 1e-6f;

    kw_wide gaps = kw_wide_load(c->gaps);
    uint32_t used = (1U << c->contact->manifold.point_count) - 1U;
    if ((kw_wbits(kw_wless(gaps, kw_wide_of(-2.0f * slop))) & used) == 0) {
        return false;
    }
    kw_wide overlap = kw_wsub(kw_wide_of(-slop), gaps);
    kw_wide lack = kw_wmin(overlap, kw_wmin(kw_wmul(overlap, kw_wide_of(share)), kw_wide_of(most)));
    float totals[KW_LANES] = {0}, shifts[KW_LANES];
    (void)meet_lack(c, lack, near_enough, totals, shifts);
    kw_motion *a = &c->a.mover->motion, *b = &c->b.mover->motion;
    push_side(&c->a, c->contact->manifold.normal, shifts, 1.0f, &a->moved, &a->turned);
    push_side(&c->b, c->contact->manifold.normal, shifts, -1.0f, &b->moved, &b->turned);
    return true;
}

void kw_solver_push_apart(kw_solver *solver, const kw_tick *tick) {
    kw_constraint *end = solver->constraints + solver->count;
    bool pushed = false;
    for (kw_constraint *c = solver->constraints; c < end; c++) {
        if (c->b.mover == &c->unmoved) {
            kw_motion_advance(&c->unmoved.motion, tick->substep);
        }
        measure_gaps(c);
        pushed = push_apart(c, tick->push_out_speed * tick->substep) || pushed;
    }
    for (kw_constraint *c = solver->constraints; pushed && c < end; c++) {
        measure_gaps(c);
    }
}

static void bounce(const kw_constraint *c) {
    // Slower hits do not bounce, so that things come to rest.
    static const float least_speed = 1.0f;

    kw_contact *contact = c->contact;
    kw_constraint struck = *c;
    for (uint32_t i = 0; i < KW_MANIFOLD_POINTS; i++) {
        if (contact->total_impulses[i] <= 0.0f || contact->closing_speeds[i] <= least_speed) {
            struck.normal_mass[i] = 0.0f;
        }
    }
    kw_wide speeds = kw_wmul(kw_wide_load(contact->closing_speeds), kw_wide_of(contact->bounce));
    (void)solve_normals(&struck, speeds, contact->total_impulses);
}

// A point that touches in the last substep is slowed only enough to arrive. The rest of that blow
// would fall in the next tick, where a rule would see a gentler one, so it is given now.
static void finish_blow(const kw_constraint *c, float substep) {
    enum {
        SWEEPS = 16
    };
    static const float least_speed = 0.1f;

    kw_contact *contact = c->contact;
    uint32_t pushed = kw_wbits(kw_wless(kw_wide_of(0.0f), kw_wide_load(contact->total_impulses)));
    if ((pushed & kw_wbits(kw_wless(kw_parting_speeds(c), kw_wide_of(-least_speed)))) == 0) {
        return;
    }
    kw_contact rest = *contact;
    kw_constraint alone = *c;
    alone.contact = &rest;
    memset(rest.impulses, 0, sizeof rest.impulses);
    memset(rest.friction_impulses, 0, sizeof rest.friction_impulses);
    for (int sweep = 0; sweep < SWEEPS && solve_constraint(&alone, substep) > KW_CRASH_SETTLED;
         sweep++) {
    }
    for (uint32_t i = 0; i < contact->manifold.point_count; i++) {
        contact->total_impulses[i] += rest.impulses[i];
    }
}

void kw_solver_bounce(kw_solver *solver, const kw_tick *tick) {
    for (kw_constraint *c = solver->constraints; c < solver->constraints + solver->count; c++) {
        if (c->contact->decisive) {
            finish_blow(c, tick->substep);
        }
        if (c->contact->bounce > 0.0f) {
            bounce(c);
        }
    }
}
