// Tricks ride on a plan as three angles about the body's own axes. Each ends on a whole turn, which
// is no rotation at all, so no trick can change where the plan ends.
#include "motion/turn.h"

static const kw_vec3 trick_axes[KW_TRICK_COUNT] = {
    {-1.0f, 0.0f, 0.0f}, {0.0f, 0.0f, 1.0f}, {0.0f, -1.0f, 0.0f}};

// From the innermost out, as in yaw, pitch and roll: a rolling body still flips end over end.
static const int nesting[KW_TRICK_COUNT] = {KW_TRICK_ROLL, KW_TRICK_FLIP, KW_TRICK_SPIN};

typedef struct swing {
    float angle, rate;
} swing;

// On the cubic from the present angle and rate to rest at zero. Started again from any of its own
// points it is the same cubic, so a trick needs no memory of how it began.
static swing trick_at(const kw_turn_plan *plan, int trick, float ahead) {
    float left = plan->tricks.left[trick];
    if (ahead >= left) {
        return (swing){0.0f, 0.0f};
    }
    float angle = plan->tricks.angle[trick], rate = plan->tricks.rate[trick];
    float u = ahead / left, rest = 1.0f - u;
    return (swing){rest * rest * (angle * (1.0f + 2.0f * u) + rate * ahead),
                   rest * (rate * (1.0f - 3.0f * u) - 6.0f * u * angle / left)};
}

// The acceleration of a cubic is largest at one of its ends.
static float swing_peak(swing from, float seconds) {
    float even = 6.0f * from.angle / seconds;
    return kw_max(fabsf(even + 4.0f * from.rate), fabsf(even + 2.0f * from.rate)) / seconds;
}

static void set_trick(kw_turn_plan *plan, int trick, swing to, float left) {
    plan->tricks.angle[trick] = kw_snap(to.angle);
    plan->tricks.rate[trick] = kw_snap(to.rate);
    plan->tricks.left[trick] = left;
}

// All three together, in the axes of the body without them.
static kw_attitude combined(const kw_turn_plan *plan, float ahead) {
    kw_attitude all = {KW_NO_ROTATION, KW_ZERO};
    for (int i = 0; i < KW_TRICK_COUNT; i++) {
        int trick = nesting[i];
        swing now = trick_at(plan, trick, ahead);
        kw_quat outer = kw_quat_exp(kw_scale(trick_axes[trick], now.angle));
        all.rotation = kw_quat_mul(outer, all.rotation);
        all.angular_velocity =
            kw_add_scaled(kw_rotate(outer, all.angular_velocity), trick_axes[trick], now.rate);
    }
    return all;
}

float kw_tricks_time_left(const kw_turn_plan *plan) {
    const float *left = plan->tricks.left;
    return kw_max(left[KW_TRICK_FLIP], kw_max(left[KW_TRICK_ROLL], left[KW_TRICK_SPIN]));
}

kw_attitude kw_tricks_apply(const kw_turn_plan *plan, float ahead, kw_attitude base) {
    if (ahead >= kw_tricks_time_left(plan)) {
        return base;
    }
    kw_attitude tricks = combined(plan, ahead);
    return (kw_attitude){
        kw_quat_mul(base.rotation, tricks.rotation),
        kw_add(base.angular_velocity, kw_rotate(base.rotation, tricks.angular_velocity))};
}

kw_attitude kw_tricks_remove(const kw_turn_plan *plan, kw_attitude whole) {
    if (kw_tricks_time_left(plan) == 0.0f) {
        return whole;
    }
    kw_attitude tricks = combined(plan, 0.0f);
    kw_quat base = kw_quat_normalize(kw_quat_mul(whole.rotation, kw_quat_inverse(tricks.rotation)));
    return (kw_attitude){base,
                         kw_sub(whole.angular_velocity, kw_rotate(base, tricks.angular_velocity))};
}

void kw_tricks_measure(const kw_turn_plan *plan, kw_attitude whole, float rates[KW_TRICK_COUNT]) {
    kw_attitude base = kw_tricks_remove(plan, whole);
    kw_vec3 own_spin = kw_unrotate(base.rotation, base.angular_velocity);
    for (int i = 0; i < KW_TRICK_COUNT; i++) {
        rates[i] = kw_dot(own_spin, trick_axes[i]) + plan->tricks.rate[i];
    }
}

void kw_tricks_add(kw_turn_plan *plan, kw_turns turns, float seconds) {
    const int32_t counts[KW_TRICK_COUNT] = {turns.flips, turns.rolls, turns.spins};
    for (int i = 0; i < KW_TRICK_COUNT; i++) {
        if (counts[i] != 0) {
            plan->tricks.angle[i] -= KW_TAU * (float)counts[i];
            plan->tricks.left[i] = seconds;
        }
    }
}

void kw_tricks_advance(kw_turn_plan *plan, float seconds) {
    for (int i = 0; i < KW_TRICK_COUNT; i++) {
        set_trick(plan, i, trick_at(plan, i, seconds),
                  kw_max(plan->tricks.left[i] - seconds, 0.0f));
    }
}

void kw_tricks_steer(kw_turn_plan *plan, const kw_turn_plan *before, int trick, kw_trick_hold hold,
                     float seconds) {
    if (hold.time_left <= seconds) {
        return;
    }
    float earlier_rate = before->tricks.rate[trick];
    swing held = {.rate = kw_approach(earlier_rate, hold.rate, hold.acceleration * seconds)};
    held.angle = before->tricks.angle[trick] + 0.5f * (earlier_rate + held.rate) * seconds;
    // It will end on the whole turn nearest to where even braking would leave it.
    float braked = held.angle + 0.5f * held.rate * hold.time_left;
    held.angle -= KW_TAU * floorf(braked / KW_TAU + 0.5f);
    if (swing_peak(held, hold.time_left) <= hold.acceleration) {
        set_trick(plan, trick, held, hold.time_left);
    }
}

kw_status kw_check_turns(kw_turns turns, kw_error *error) {
    const double most = KW_MAX_TRICK_TURNS;
    KW_TRY(kw_check_number(turns.flips, -most, most, "turns.flips", error));
    KW_TRY(kw_check_number(turns.rolls, -most, most, "turns.rolls", error));
    return kw_check_number(turns.spins, -most, most, "turns.spins", error);
}
