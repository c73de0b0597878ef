// Every style is one product of three turns about fixed world axes. With u = time / duration,
//
//     q(u) = exp(u^3 arrival) exp(g(u) correction) exp(f(u) carry) start
//
// Each easing runs from 0 to 1. Only f has a slope at the start and only u^3 at the end, so `carry`
// and `arrival` set the two spins, and `correction` is then whatever rotation is missing. The axis
// of the spin moves as the three mix, with no equation of precession to solve.
#include "motion/turn.h"

// The share of a coasting turn over which it eases to a stop.
#define EASE_SHARE 0.3f
// A coasting turn covers this share of what its first rate would.
#define COAST_REACH (1.0f - 0.5f * EASE_SHARE)
// A cubic Bezier curve's end tangents are three times its end legs.
#define BEZIER_REACH (1.0f / 3.0f)

enum {
    // With 4 the worse way round is picked for 7% of tumbles, and with 16 for under 1%.
    PEAK_STEPS = 16
};

typedef struct easing {
    float value, slope;
} easing;

static easing ease_both_ends(float u) {
    return (easing){u * u * (3.0f - 2.0f * u), 6.0f * u * (1.0f - u)};
}

static easing ease_in(float u) {
    return (easing){u * u * u, 3.0f * u * u};
}

static easing ease_out(float u) {
    easing mirrored = ease_in(1.0f - u);
    return (easing){1.0f - mirrored.value, mirrored.slope};
}

// An even rate, which then falls evenly to nothing.
static easing coast(float u) {
    float left = 1.0f - u;
    if (left >= EASE_SHARE) {
        return (easing){u / COAST_REACH, 1.0f / COAST_REACH};
    }
    float slope = left / (EASE_SHARE * COAST_REACH);
    return (easing){1.0f - 0.5f * left * slope, slope};
}

static kw_attitude turn_further(kw_attitude inner, kw_vec3 turn, easing share, float duration) {
    if (kw_is_zero(turn)) {
        return inner;
    }
    kw_quat outer = kw_quat_exp(kw_scale(turn, share.value));
    return (kw_attitude){
        kw_quat_mul(outer, inner.rotation),
        kw_add_scaled(kw_rotate(outer, inner.angular_velocity), turn, share.slope / duration)};
}

static kw_attitude sample_without_tricks(const kw_turn_plan *plan, float time) {
    float u = kw_min(time / plan->duration, 1.0f);
    easing carried = plan->style == KW_TURN_RECOVERY ? ease_out(u) : coast(u);
    kw_attitude at = {plan->start, KW_ZERO};
    at = turn_further(at, plan->carry, carried, plan->duration);
    at = turn_further(at, plan->correction, ease_both_ends(u), plan->duration);
    at = turn_further(at, plan->arrival, ease_in(u), plan->duration);
    if (time > plan->duration) {
        at.rotation =
            kw_quat_turn(at.rotation, kw_scale(at.angular_velocity, time - plan->duration));
    }
    return at;
}

kw_attitude kw_turn_sample(const kw_turn_plan *plan, float ahead) {
    kw_attitude at = kw_tricks_apply(plan, ahead, sample_without_tricks(plan, plan->time + ahead));
    at.rotation = kw_quat_normalize(at.rotation);
    return at;
}

kw_quat kw_turn_goal(const kw_turn_plan *plan) {
    return sample_without_tricks(plan, plan->duration).rotation;
}

static float peak_within(const kw_turn_plan *plan, float span) {
    float step = span / PEAK_STEPS;
    if (!(step > FLT_EPSILON)) {
        return 0.0f;
    }
    float largest_squared = 0.0f;
    kw_vec3 before = kw_turn_sample(plan, 0.0f).angular_velocity;
    for (int i = 1; i <= PEAK_STEPS; i++) {
        kw_vec3 after = kw_turn_sample(plan, (float)i * step).angular_velocity;
        largest_squared = kw_max(largest_squared, kw_length_squared(kw_sub(after, before)));
        before = after;
    }
    return sqrtf(largest_squared) / step;
}

float kw_turn_peak(const kw_turn_plan *plan) {
    // A brief trick in a long turn would slip between the long turn's steps.
    return kw_max(peak_within(plan, plan->duration - plan->time),
                  peak_within(plan, kw_tricks_time_left(plan)));
}

// The turn about the axis of `difference`, plus whole revolutions, that is nearest to coasting on.
static kw_vec3 single_axis_turn(kw_vec3 difference, kw_vec3 spin, float seconds) {
    // The axis of a smaller difference is noise. Then the spin keeps its own.
    static const float least_difference = 0.02f;

    float angle = kw_length(difference);
    bool has_axis = angle >= least_difference;
    kw_vec3 axis = kw_direction(has_axis ? difference : spin, KW_ZERO);
    float along = kw_dot(difference, axis);
    // The rate is signed by the side of the axis that the spin is on, so that it never reverses.
    float rate = kw_sign(kw_dot(spin, axis)) * kw_length(spin);
    float revolutions = floorf((rate * COAST_REACH * seconds - along) / KW_TAU + 0.5f);
    return kw_scale(axis, along + KW_TAU * revolutions);
}

static void take_gentler(kw_turn_plan *plan, const kw_turn_plan *other) {
    if (kw_turn_peak(other) < kw_turn_peak(plan)) {
        *plan = *other;
    }
}

static void consider_the_long_way(kw_turn_plan *plan) {
    // The long way's correction is a whole turn less the short way's, about the opposite axis. With
    // no correction any axis would do, and the tumble's own is the one that can help.
    kw_vec3 axis = kw_direction(plan->correction, kw_direction(kw_neg(plan->carry), KW_UP));
    kw_turn_plan long_way = *plan;
    long_way.correction = kw_add_scaled(plan->correction, axis, -KW_TAU);
    take_gentler(plan, &long_way);
}

kw_turn_plan kw_turn_start(int32_t style, kw_attitude from, kw_attitude to, float seconds) {
    kw_turn_plan plan = {.style = style, .duration = seconds, .start = from.rotation};
    plan.arrival = kw_scale(to.angular_velocity, BEZIER_REACH * seconds);
    kw_quat before_arrival = kw_quat_turn(to.rotation, kw_neg(plan.arrival));
    if (style == KW_TURN_SINGLE_AXIS) {
        kw_vec3 difference = kw_turn_between(from.rotation, before_arrival);
        plan.carry = single_axis_turn(difference, from.angular_velocity, seconds);
    } else {
        float reach = style == KW_TURN_RECOVERY ? BEZIER_REACH : COAST_REACH;
        plan.carry = kw_scale(from.angular_velocity, reach * seconds);
    }
    plan.correction = kw_turn_between(kw_quat_turn(from.rotation, plan.carry), before_arrival);
    if (style == KW_TURN_RECOVERY) {
        consider_the_long_way(&plan);
    }
    return plan;
}

void kw_turn_revise(kw_turn_plan *plan, kw_attitude from, kw_attitude to, float seconds) {
    kw_attitude base = kw_tricks_remove(plan, from);
    kw_turn_plan revised = kw_turn_start(KW_TURN_SMOOTH, base, to, seconds);
    kw_turn_plan recovery = kw_turn_start(KW_TURN_RECOVERY, base, to, seconds);
    take_gentler(&revised, &recovery);
    revised.tricks = plan->tricks;
    for (int i = 0; i < KW_TRICK_COUNT; i++) {
        revised.tricks.left[i] = kw_min(revised.tricks.left[i], seconds);
    }
    *plan = revised;
}

void kw_turn_advance(kw_turn_plan *plan, float seconds) {
    kw_tricks_advance(plan, seconds);
    plan->time += seconds;
    if (plan->time > plan->duration) {
        // The time past the end is folded into the start, so that it never grows coarse.
        kw_quat now = sample_without_tricks(plan, plan->time).rotation;
        plan->start = kw_quat_turn(now, kw_neg(plan->arrival));
        plan->carry = KW_ZERO;
        plan->correction = KW_ZERO;
        plan->time = plan->duration;
    }
}

float kw_turn_time_left(const kw_turn_plan *plan) {
    return kw_max(plan->duration - plan->time, kw_tricks_time_left(plan));
}

float kw_turn_time_needed(kw_attitude from, kw_quat to, float acceleration) {
    // A cubic that covers an angle from a rate, at worst away from its goal, peaks at its start at
    // 6 angle / T^2 + 4 rate / T.
    float angle = kw_length(kw_turn_between(from.rotation, to));
    float rate = kw_length(from.angular_velocity);
    return (2.0f * rate + sqrtf(4.0f * rate * rate + 6.0f * angle * acceleration)) / acceleration;
}

kw_vec3 kw_turn_chase(kw_attitude now, kw_attitude next, float max_acceleration, float seconds) {
    // The tick should end with spin = next.spin + gain * (what is then missing). The acceleration a
    // adds a dt to the spin and takes a dt^2 / 2 from what would be missing without it; solve for
    // a. Integrators that take up to a dt^2 instead are still stable at this gain.
    kw_quat coasted = kw_quat_turn(now.rotation, kw_scale(now.angular_velocity, seconds));
    kw_vec3 missing = kw_turn_between(coasted, next.rotation);
    float distance = kw_length(missing);
    float gain = 1.0f / seconds;
    if (gain * gain * distance > max_acceleration) {
        // Far from the plan, close no faster than half the limit can stop.
        gain = sqrtf(max_acceleration / distance);
    }
    kw_vec3 change =
        kw_add_scaled(kw_sub(next.angular_velocity, now.angular_velocity), missing, gain);
    kw_vec3 acceleration = kw_scale(change, 1.0f / (seconds * (1.0f + 0.5f * gain * seconds)));
    return kw_snap3(kw_limit(acceleration, max_acceleration));
}
