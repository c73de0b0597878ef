#include "rules/ruling.h"

static void find_arms(const kw_meeting *meeting, const kw_manifold_point *point, kw_vec3 arms[2]) {
    arms[0] = kw_add(meeting->sides[0].to_origin, point->on_a);
    arms[1] = kw_add(meeting->sides[1].to_origin, point->on_b);
}

// At each point, once the two have moved and turned as `motions` say. Returns the least.
static float gaps_after(const kw_meeting *meeting, const kw_manifold *manifold,
                        const kw_motion motions[2], float gaps[KW_MANIFOLD_POINTS]) {
    // normal . (turned x arm) = arm . (normal x turned)
    kw_vec3 sweeps[2];
    float shifts[2];
    for (int side = 0; side < 2; side++) {
        sweeps[side] = kw_cross(manifold->normal, motions[side].turned);
        shifts[side] = kw_dot(manifold->normal, motions[side].moved) +
                       kw_dot(meeting->sides[side].to_origin, sweeps[side]);
    }
    float least = FLT_MAX;
    for (uint32_t i = 0; i < manifold->point_count; i++) {
        const kw_manifold_point *point = &manifold->points[i];
        gaps[i] = point->separation + ((shifts[0] + kw_dot(point->on_a, sweeps[0])) -
                                       (shifts[1] + kw_dot(point->on_b, sweeps[1])));
        least = kw_min(least, gaps[i]);
    }
    return least;
}

kw_ruling kw_open_ruling(const kw_meeting *meeting, const kw_manifold *manifold, float seconds) {
    kw_motion coasting[2];
    for (int i = 0; i < 2; i++) {
        coasting[i] = (kw_motion){.moved = kw_scale(meeting->sides[i].velocity, seconds),
                                  .turned = kw_scale(meeting->sides[i].spin, seconds)};
    }
    // The middle of the foremost points: a corner's own place, or the middle of a flat face.
    float gaps[KW_MANIFOLD_POINTS];
    float foremost = gaps_after(meeting, manifold, coasting, gaps) + KW_CLOSE_GAP;
    kw_ruling ruling = {.imminent = foremost < KW_CLOSE_GAP};
    float count = 0.0f;
    for (uint32_t i = 0; i < manifold->point_count; i++) {
        if (gaps[i] <= foremost) {
            kw_vec3 arms[2];
            find_arms(meeting, &manifold->points[i], arms);
            count += 1.0f;
            ruling.arms[0] = kw_lerp3(ruling.arms[0], arms[0], 1.0f / count);
            ruling.arms[1] = kw_lerp3(ruling.arms[1], arms[1], 1.0f / count);
        }
    }
    const uint32_t surfaces[2] = {manifold->surface_a, manifold->surface_b};
    ruling.facts = kw_measure(meeting, manifold->normal, ruling.arms, surfaces);
    return ruling;
}

// A level normal cannot stop a body that falls onto a leaning wall. So it leans back toward the
// true one just far enough to stop the fall, which is never far enough to lift.
static kw_vec3 level_normal(const kw_meeting *meeting, const kw_facts *facts) {
    // Slower sinking, in m/s, is undone as overlap.
    static const float harmless_fall = 0.5f;

    kw_vec3 level = kw_direction(kw_flatten(facts->normal, meeting->up), facts->normal);
    float rise = kw_dot(facts->normal, meeting->up);
    kw_vec3 upward = kw_scale(meeting->up, kw_sign(rise));
    float fall = -kw_dot(facts->velocity, upward) - harmless_fall;
    float closing = -kw_dot(facts->velocity, level);
    if (fall <= 0.0f) {
        return level;
    }
    bool beyond_true = fall * kw_dot(facts->normal, level) >= closing * fabsf(rise);
    return beyond_true ? facts->normal
                       : kw_direction(kw_add_scaled(kw_scale(level, closing), upward, fall), level);
}

static kw_vec3 wanted_normal(const kw_meeting *meeting, const kw_ruling *ruling) {
    const kw_rule_consequences *then = &ruling->winner.rule->then;
    const kw_side *sides = meeting->sides;
    if (then->normal == KW_NORMAL_FLATTEN) {
        return level_normal(meeting, &ruling->facts);
    }
    if (then->normal == KW_NORMAL_CENTERS) {
        return kw_direction(kw_offset(sides[1].center, sides[0].center), ruling->facts.normal);
    }
    int source = ruling->winner.source;
    int pusher = then->normal == KW_NORMAL_SOURCE_AXES ? source : 1 - source;
    kw_vec3 push = kw_mat3_apply(&sides[pusher].axes, kw_direction(then->direction, KW_FORWARD));
    return pusher == 1 ? push : kw_neg(push);
}

static void turn_normal(kw_manifold *manifold, kw_vec3 normal) {
    // The cosine of 80 degrees. A normal further from the true one would hold nothing apart.
    static const float least_agreement = 0.1736f;

    float agreement = kw_dot(normal, manifold->normal);
    if (agreement < least_agreement) {
        return;
    }
    manifold->normal = normal;
    // The same gap, measured along the new normal.
    for (uint32_t i = 0; i < manifold->point_count; i++) {
        manifold->points[i].separation /= agreement;
    }
}

// How fast a point of a body may swing into a contact, in m/s, before the contact stops its spin.
// A car that steers off a wall swings its tail into it, and must be pushed out rather than held.
static float free_swing(const kw_side *body, kw_vec3 arm) {
    static const float rocking = 0.1f;
    // The tail's swing at full lock, as a share of the speed, is under this.
    static const float steering = 0.5f;
    static const float hardest_steering = 3.0f;

    float speed = kw_dot(kw_sub(body->velocity, body->ground_velocity), body->axes.z);
    bool trailing = !kw_is_zero(body->ground_normal) && kw_dot(arm, body->axes.z) * speed < 0.0f;
    return rocking + (trailing ? kw_min(steering * fabsf(speed), hardest_steering) : 0.0f);
}

// A body that a contact may not spin must still let it stop the spin that it brings. Else a wall
// would turn that spin into speed, and a car could steer its corner into it. This is the share of
// the usual turn that just cancels it.
static float share_to_stop_spin(const kw_meeting *meeting, const kw_ruling *ruling, int side) {
    const kw_side *body = &meeting->sides[side];
    kw_vec3 outward = side == 0 ? ruling->facts.normal : kw_neg(ruling->facts.normal);
    kw_vec3 lever = kw_cross(ruling->arms[side], outward);
    float swing = -kw_dot(body->spin, lever) - free_swing(body, ruling->arms[side]);
    if (swing <= 0.0f) {
        return 0.0f;
    }
    kw_vec3 local = kw_mat3_unapply(&body->axes, lever);
    float leverage = kw_dot(local, kw_mat3_apply(body->inverse_inertia, local));
    float usual_swing = leverage * (ruling->facts.speed - swing);
    return usual_swing > swing ? swing / usual_swing : 1.0f;
}

static kw_give give_of(const kw_meeting *meeting, const kw_ruling *ruling, int side) {
    const kw_rule_response *response = kw_response_of(&ruling->winner, side);
    float rotation = response->rotation;
    if (rotation < 1.0f) {
        rotation = kw_max(rotation, share_to_stop_spin(meeting, ruling, side));
    }
    return (kw_give){1.0f / response->mass_scale, rotation / response->mass_scale};
}

// A vehicle on its wheels has the ground behind it, so it is no lighter than whatever lands on top
// of it. Else a tank would drive a kart through its bump stops, which would throw both.
static void back_with_ground(const kw_meeting *meeting, kw_vec3 normal, kw_contact *contact) {
    // The cosine of 45 degrees.
    static const float from_above = 0.7071f;

    for (int side = 0; side < 2; side++) {
        const kw_side *lower = &meeting->sides[side], *upper = &meeting->sides[1 - side];
        kw_vec3 outward = side == 0 ? kw_neg(normal) : normal;
        if (lower->mass < upper->mass &&
            kw_dot(outward, kw_direction(lower->ground_normal, KW_ZERO)) > from_above) {
            float share = lower->mass / upper->mass;
            *(side == 0 ? &contact->give_a : &contact->give_b) = (kw_give){share, share};
        }
    }
}

void kw_apply_ruling(const kw_meeting *meeting, const kw_ruling *ruling, kw_contact *contact) {
    contact->decisive = ruling->facts.speed > KW_LEAST_COLLISION_SPEED;
    if (contact->ignored) {
        return;
    }
    if (ruling->winner.rule == NULL) {
        back_with_ground(meeting, ruling->facts.normal, contact);
        return;
    }
    const kw_rule_consequences *then = &ruling->winner.rule->then;
    contact->give_a = give_of(meeting, ruling, 0);
    contact->give_b = give_of(meeting, ruling, 1);
    contact->friction = then->friction >= 0.0f ? then->friction : contact->friction;
    contact->bounce = then->bounce >= 0.0f ? then->bounce : contact->bounce;
    if (then->normal != KW_NORMAL_KEEP) {
        turn_normal(&contact->manifold, wanted_normal(meeting, ruling));
    }
}

bool kw_will_glance(const kw_ruling *ruling, const kw_contact *contact, int side) {
    return ruling->imminent && contact->decisive && !contact->dropped && !contact->ignored &&
           ruling->winner.rule != NULL && kw_response_of(&ruling->winner, side)->align_time > 0.0f;
}

void kw_close_ruling(const kw_meeting *meeting, const kw_contact *contact,
                     const kw_motion motions[2], kw_ruling *ruling) {
    if (contact->dropped) {
        return;
    }
    for (uint32_t i = 0; i < contact->manifold.point_count; i++) {
        ruling->impulse += contact->total_impulses[i];
    }
    float gap = gaps_after(meeting, &contact->manifold, motions, (float[KW_MANIFOLD_POINTS]){0});
    ruling->touched = contact->ignored ? ruling->held || gap <= 0.0f : ruling->impulse > FLT_MIN;
    ruling->close = ruling->touched || gap < KW_CLOSE_GAP;
}
