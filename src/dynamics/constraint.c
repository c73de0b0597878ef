// From a contact to a constraint: the arms of its points, and the masses that impulses meet there.
#include "dynamics/constraint.h"

#include <string.h>

static inline void place_side(kw_constraint_side *side, const kw_rigid *body, kw_wide3 points,
                              kw_wide3 normal) {
    kw_wide3 arms = kw_wadd3(kw_wide3_of(kw_rigid_arm(body, KW_ZERO)), points);
    side->body = body;
    kw_points_store(&side->arms, arms);
    kw_points_store(&side->levers, kw_wcross(arms, normal));
}

static inline void weigh_side(kw_constraint_side *side, kw_give give) {
    const kw_rigid *body = side->body;
    float inverse_mass = kw_rigid_inverse_mass(body);
    side->inverse_mass = inverse_mass * give.linear;
    side->turnable = inverse_mass * give.angular > 0.0f;
    if (side->turnable) {
        kw_mat3 turned = kw_mat3_rotate(&body->build.inverse_inertia, &body->axes);
        side->inverse_inertia = kw_mat3_scale(&turned, inverse_mass * give.angular);
        kw_points_store(&side->turns,
                        kw_wide3_transform(&side->inverse_inertia, kw_points_load(&side->levers)));
    }
}

// The speed that turning adds at each point, for a unit impulse at point `i`.
static inline kw_wide turning_from(const kw_constraint_side *side, uint32_t i) {
    return side->turnable
               ? kw_wdot(kw_points_load(&side->levers), kw_wide3_of(kw_points_at(&side->turns, i)))
               : kw_wide_of(0.0f);
}

// The same for an impulse along `direction`, at the point itself.
static kw_wide turning_along(const kw_constraint_side *side, kw_vec3 direction) {
    if (!side->turnable) {
        return kw_wide_of(0.0f);
    }
    kw_wide3 levers = kw_wcross(kw_points_load(&side->arms), kw_wide3_of(direction));
    return kw_wdot(levers, kw_wide3_transform(&side->inverse_inertia, levers));
}

static float mass_of(float softness) {
    return softness > FLT_MIN ? 1.0f / softness : 0.0f;
}

// One mass for the whole plane, so that friction opposes the slide whichever way the tangents
// happen to lie. No direction is as soft as this sum, so it never overshoots.
static void prepare_friction(kw_constraint *c) {
    kw_contact *contact = c->contact;
    kw_vec3 normal = contact->manifold.normal;
    kw_vec3 u = kw_perpendicular(normal);
    kw_vec3 v = kw_cross(normal, u);
    float turning[KW_LANES];
    kw_wide_store(turning, kw_wadd(kw_wadd(turning_along(&c->a, u), turning_along(&c->a, v)),
                                   kw_wadd(turning_along(&c->b, u), turning_along(&c->b, v))));
    for (uint32_t i = 0; i < contact->manifold.point_count; i++) {
        c->tangent_mass[i] = mass_of((c->a.inverse_mass + c->b.inverse_mass) + turning[i]);
        contact->friction_impulses[i] = kw_flatten(contact->friction_impulses[i], normal);
    }
}

static inline kw_mask used_points(const kw_constraint *c) {
    return kw_wmask((1U << c->contact->manifold.point_count) - 1U);
}

// Works out all that depends on how much the two bodies give.
static inline void weigh(kw_constraint *c) {
    kw_contact *contact = c->contact;
    weigh_side(&c->a, contact->give_a);
    weigh_side(&c->b, contact->give_b);
    kw_wide sliding = kw_wide_of(c->a.inverse_mass + c->b.inverse_mass);
    kw_wide zero = kw_wide_of(0.0f);
    kw_mask used = used_points(c);
    kw_wide_store(c->normal_mass, zero);
    for (uint32_t i = 0; i < contact->manifold.point_count; i++) {
        kw_wide row = kw_wadd(sliding, kw_wadd(turning_from(&c->a, i), turning_from(&c->b, i)));
        kw_wide_store(c->coupling[i], kw_wselect(used, row, zero));
        c->normal_mass[i] = mass_of(c->coupling[i][i]);
    }
    if (contact->friction > 0.0f) {
        prepare_friction(c);
    } else {
        memset(contact->friction_impulses, 0, sizeof contact->friction_impulses);
    }
}

void kw_constraint_make_plain(kw_constraint *c) {
    c->contact->give_a = c->contact->give_b = (kw_give){1.0f, 1.0f};
    weigh(c);
}

// Parts of two bodies that are hooked together push both ways at once. If those contacts could not
// turn them, the least spin would jam them, and squeeze them out sideways at any speed.
static void unjam_hooks(const kw_solver *solver, kw_constraint *last) {
    // The cosine of 135 degrees.
    static const float opposed = -0.7071f;
    // A pair's contacts lie together, and only those of two dynamic bodies share both movers.
    for (kw_constraint *c = last; c > solver->constraints;) {
        c--;
        if (c->b.mover != last->b.mover || c->a.mover != last->a.mover) {
            return;
        }
        if (kw_dot(c->contact->manifold.normal, last->contact->manifold.normal) < opposed) {
            kw_constraint_make_plain(c);
            kw_constraint_make_plain(last);
        }
    }
}

void kw_solver_add(kw_solver *solver, const kw_bodies *bodies, kw_mover *movers,
                   const kw_pair *pair, kw_contact *contact) {
    const kw_rigid *a = &bodies->rigids.items[pair->a];
    const kw_rigid *b = &bodies->rigids.items[pair->b];
    const kw_manifold *manifold = &contact->manifold;
    const kw_manifold_point *points = manifold->points;
    kw_constraint *c = &solver->constraints[solver->count++];
    c->contact = contact;
    c->settled_speed =
        a->vehicle == KW_NONE && b->vehicle == KW_NONE ? KW_PROPS_SETTLED : KW_CRASH_SETTLED;
    kw_mover_start(&c->unmoved, b);
    c->a.mover = &movers[pair->a];
    c->b.mover = kw_rigid_is_dynamic(b) ? &movers[pair->b] : &c->unmoved;

    kw_wide3 normal = kw_wide3_of(manifold->normal);
    kw_wide after;
    place_side(&c->a, a, kw_wide3_gather(&points[0].on_a, sizeof *points, &after), normal);
    place_side(&c->b, b, kw_wide3_gather(&points[0].on_b, sizeof *points, &after), normal);
    // A point's separation follows its `on_b`.
    kw_wide_store(c->first_gaps, after);
    kw_wide_store(c->gaps, after);
    kw_wide_store(contact->closing_speeds,
                  kw_wselect(used_points(c), kw_wneg(kw_parting_speeds(c)), kw_wide_of(0.0f)));
    weigh(c);
    unjam_hooks(solver, c);
}
