#include "rules/guide.h"

// One degree. A turn that ends there leaves the steering to the player.
static const float close_enough = 0.0175f;

// How far `leading` points into the wall.
static float angle_into(kw_vec3 leading, kw_vec3 normal) {
    return kw_atan2(-kw_dot(leading, normal), kw_length(kw_flatten(leading, normal)));
}

bool kw_aim_guide(kw_guide *guide, kw_vec3 forward, kw_vec3 velocity, kw_vec3 normal,
                  float align_time) {
    // Slower than this, in m/s, a body leads with whichever end is against the wall.
    static const float least_speed = 0.5f;
    // In units of `align_time`: long enough to finish against the grip of tyres.
    static const float duration = 6.0f;

    float speed = kw_dot(velocity, forward);
    float end = fabsf(speed) > least_speed ? kw_sign(speed) : -kw_sign(kw_dot(forward, normal));
    if (angle_into(kw_scale(forward, end), normal) <= close_enough) {
        return false;
    }
    guide->normal = normal;
    guide->end = end;
    guide->align_time = align_time;
    guide->time_left = duration * align_time;
    return true;
}

bool kw_displaces(const kw_guide *offer, const kw_guide *guide, kw_vec3 forward) {
    kw_vec3 offered = kw_scale(forward, offer->end), leading = kw_scale(forward, guide->end);
    float angle = angle_into(leading, guide->normal);
    bool opposed =
        kw_dot(kw_cross(offered, offer->normal), kw_cross(leading, guide->normal)) < 0.0f;
    // In a corner each wall would turn it into the other, and it would shake between the two.
    return opposed && angle > close_enough ? angle_into(offered, offer->normal) < angle
                                           : offer->claim > guide->claim;
}

bool kw_guide_slides(const kw_guide *guide, kw_vec3 forward) {
    // Tyres scrub off next to nothing at a smaller angle, and steady a driver who leans on the
    // wall.
    static const float slight = 0.03f;
    return -guide->end * kw_dot(forward, guide->normal) > slight;
}

// The shortest way out of a wall that is met nearly head-on may be straight up or down. So a body
// that is about upright beside an upright wall turns as it would steer.
static kw_vec3 turning_axis(const kw_rigid *body, kw_vec3 leading, kw_vec3 normal,
                            kw_vec3 gravity) {
    // The sine of 45 degrees.
    static const float most_lean = 0.7f;

    kw_vec3 up = body->axes.y, shortest = kw_cross(leading, normal);
    if (fabsf(kw_dot(normal, up)) < most_lean &&
        fabsf(kw_dot(normal, gravity)) <= most_lean * kw_length(gravity)) {
        return kw_scale(up, kw_sign(kw_dot(shortest, up)));
    }
    return kw_direction(shortest, kw_neg(body->axes.x));
}

kw_vec3 kw_follow_guide(kw_guide *guide, const kw_rigid *body, const kw_tick *tick) {
    // In rad/s: enough to work a car loose that has stopped with its corner against the wall.
    static const float least_cap = 1.5f;

    float seconds = tick->seconds;
    guide->time_left = kw_max(guide->time_left - seconds, 0.0f);
    if (guide->end == 0.0f) {
        return KW_ZERO;
    }
    kw_vec3 leading = kw_scale(body->axes.z, guide->end);
    kw_vec3 axis = turning_axis(body, leading, guide->normal, tick->gravity);
    float angle = angle_into(leading, guide->normal);
    bool over = angle <= close_enough || guide->time_left == 0.0f;

    // Its ends swing no faster than it travels, so a slow scrape does not whip it round.
    float cap = kw_max(kw_length(body->state.velocity) / body->build.radius, least_cap);
    float share = 1.0f - kw_exp(-seconds / guide->align_time);
    float wanted = over ? 0.0f : kw_min(angle * share / seconds, cap);
    float lack = wanted - kw_dot(body->state.spin, axis);
    // It slows only its own turn, and never a driver who steers away faster.
    float change = kw_max(lack, kw_min(wanted - guide->lent, 0.0f));

    guide->lent = wanted;
    guide->claim = 0.0f;
    guide->end = over ? 0.0f : guide->end;
    return kw_scale(axis, over ? kw_min(change, 0.0f) : change);
}
