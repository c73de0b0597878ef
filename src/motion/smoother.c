// The gap closes on a critically damped spring, solved exactly. It starts from rest, so a
// correction makes no jump in the drawn pose and adds none to its velocity.
#include "base/error.h"
#include "base/rotation.h"

#include "kartwheel/smoother.h"

kw_smoother kw_smoother_defaults(void) {
    return (kw_smoother){.time = 0.2f, .max_gap = 5.0f};
}

static kw_status check(const kw_smoother *smoother, kw_error *error) {
    static const double largest = 1e12;
    KW_TRY(kw_require(smoother, "smoother", error));
    KW_TRY(kw_check_number((double)smoother->time, 0.001, 60.0, "time", error));
    KW_TRY(kw_check_number((double)smoother->max_gap, 0.0, 1e6, "max_gap", error));
    KW_TRY(kw_check_vector(smoother->offset, largest, "offset", error));
    KW_TRY(kw_check_vector(smoother->offset_rate, largest, "offset_rate", error));
    KW_TRY(kw_check_vector(smoother->turn, largest, "turn", error));
    return kw_check_vector(smoother->turn_rate, largest, "turn_rate", error);
}

static kw_status accept(const kw_pose *pose, const char *name, kw_pose *clean, kw_error *error) {
    KW_TRY(kw_require(pose, name, error));
    return kw_accept_pose(pose, clean, error);
}

kw_status kw_smoother_correct(kw_smoother *smoother, const kw_pose *before, const kw_pose *after,
                              kw_error *error) {
    kw_pose old, now;
    KW_TRY(check(smoother, error));
    KW_TRY(accept(before, "before", &old, error));
    KW_TRY(accept(after, "after", &now, error));
    smoother->offset = kw_add(smoother->offset, kw_offset(now.position, old.position));
    smoother->turn = kw_turn_between(now.rotation, kw_quat_turn(old.rotation, smoother->turn));
    if (kw_length(smoother->offset) > smoother->max_gap) {
        *smoother = (kw_smoother){.time = smoother->time, .max_gap = smoother->max_gap};
    }
    return KW_OK;
}

// x(t) = (x + (v + w x) t) exp(-w t)
static void close_gap(kw_vec3 *gap, kw_vec3 *rate, float omega, float seconds) {
    float decay = kw_exp(-omega * seconds);
    kw_vec3 drift = kw_scale(kw_add_scaled(*rate, *gap, omega), seconds);
    *gap = kw_snap3(kw_scale(kw_add(*gap, drift), decay));
    *rate = kw_snap3(kw_scale(kw_add_scaled(*rate, drift, -omega), decay));
}

kw_status kw_smoother_apply(kw_smoother *smoother, float seconds, kw_pose *pose, kw_error *error) {
    // The w t at which (1 + w t) exp(-w t) is 1/20.
    static const float nearly_closed = 4.7438645f;

    kw_pose clean;
    KW_TRY(check(smoother, error));
    KW_TRY(kw_check_number((double)seconds, 0.0, 1e6, "seconds", error));
    KW_TRY(accept(pose, "pose", &clean, error));
    float omega = nearly_closed / smoother->time;
    close_gap(&smoother->offset, &smoother->offset_rate, omega, seconds);
    close_gap(&smoother->turn, &smoother->turn_rate, omega, seconds);
    *pose = (kw_pose){kw_move(clean.position, smoother->offset),
                      kw_quat_turn(clean.rotation, smoother->turn)};
    return KW_OK;
}
