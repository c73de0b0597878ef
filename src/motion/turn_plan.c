// The public door to turn plans: checks, and the float mode.
#include "motion/turn.h"

#include "base/float_mode.h"

#define MAX_SPIN 1000.0
#define MAX_ACCELERATION 1e6
#define MIN_SECONDS 0.001
#define MAX_SECONDS 1000.0
#define MIN_TICK 0.0001f
#define MAX_TICK 1.0

#define KW_DEF kw_turn_plan
#define BARE_PATH(at, member) member
static const kw_field fields[] = {KW_TURN_PLAN_ROWS_BY(BARE_PATH, none)};
static const kw_field_table table = KW_TABLE("turn plan", fields, NULL);

static kw_status check_plan(const kw_turn_plan *plan, kw_error *error) {
    KW_TRY(kw_require(plan, "plan", error));
    KW_TRY(kw_fields_check(&table, plan, error));
    if (plan->duration < (float)MIN_SECONDS) {
        return kw_fail(error, KW_ERROR_STATE,
                       "the plan has not been started: call kw_turn_plan_start");
    }
    return kw_check_rotation(plan->start, "plan.start", error);
}

static kw_status check_attitude(const kw_attitude *attitude, const char *name, kw_error *error) {
    KW_TRY(kw_require(attitude, name, error));
    kw_status status = kw_check_rotation(attitude->rotation, "rotation", error);
    if (status == KW_OK) {
        status = kw_check_vector(attitude->angular_velocity, MAX_SPIN, "angular_velocity", error);
    }
    if (status != KW_OK) {
        kw_error_prefix(error, "%s.", name);
    }
    return status;
}

static kw_status check_duration(float seconds, kw_error *error) {
    return kw_check_number((double)seconds, MIN_SECONDS, MAX_SECONDS, "seconds", error);
}

static kw_status check_turn(const kw_attitude *from, const kw_attitude *to, float seconds,
                            kw_error *error) {
    KW_TRY(check_attitude(from, "from", error));
    KW_TRY(check_attitude(to, "to", error));
    return check_duration(seconds, error);
}

static kw_attitude normalized(const kw_attitude *attitude) {
    return (kw_attitude){kw_quat_normalize(attitude->rotation), attitude->angular_velocity};
}

kw_status kw_turn_plan_start(kw_turn_plan *plan, int32_t style, const kw_attitude *from,
                             const kw_attitude *to, float seconds, kw_error *error) {
    KW_TRY(kw_require(plan, "plan", error));
    KW_TRY(kw_check_number(style, KW_TURN_SMOOTH, KW_TURN_RECOVERY, "style", error));
    KW_TRY(check_turn(from, to, seconds, error));
    kw_float_mode mode = kw_float_mode_enter();
    *plan = kw_turn_start(style, normalized(from), normalized(to), seconds);
    kw_float_mode_leave(mode);
    return KW_OK;
}

kw_status kw_turn_plan_revise(kw_turn_plan *plan, const kw_attitude *from, const kw_attitude *to,
                              float seconds, kw_error *error) {
    KW_TRY(check_plan(plan, error));
    KW_TRY(check_turn(from, to, seconds, error));
    kw_float_mode mode = kw_float_mode_enter();
    kw_turn_revise(plan, normalized(from), normalized(to), seconds);
    kw_float_mode_leave(mode);
    return KW_OK;
}

kw_status kw_turn_plan_add_turns(kw_turn_plan *plan, kw_turns turns, float seconds,
                                 kw_error *error) {
    KW_TRY(check_plan(plan, error));
    KW_TRY(kw_check_turns(turns, error));
    KW_TRY(check_duration(seconds, error));
    kw_float_mode mode = kw_float_mode_enter();
    kw_tricks_add(plan, turns, seconds);
    kw_float_mode_leave(mode);
    return KW_OK;
}

kw_status kw_turn_plan_sample(const kw_turn_plan *plan, float ahead, kw_attitude *attitude,
                              kw_error *error) {
    KW_TRY(check_plan(plan, error));
    KW_TRY(kw_check_number((double)ahead, 0.0, MAX_SECONDS, "ahead", error));
    KW_TRY(kw_require(attitude, "attitude", error));
    kw_float_mode mode = kw_float_mode_enter();
    *attitude = kw_turn_sample(plan, ahead);
    kw_float_mode_leave(mode);
    return KW_OK;
}

kw_status kw_turn_plan_track(kw_turn_plan *plan, const kw_attitude *now, float max_acceleration,
                             float seconds, kw_vec3 *acceleration, kw_error *error) {
    KW_TRY(check_plan(plan, error));
    KW_TRY(check_attitude(now, "now", error));
    KW_TRY(kw_check_number((double)max_acceleration, 0.0, MAX_ACCELERATION, "max_acceleration",
                           error));
    KW_TRY(kw_check_number((double)seconds, (double)MIN_TICK, MAX_TICK, "seconds", error));
    KW_TRY(kw_require(acceleration, "acceleration", error));
    kw_float_mode mode = kw_float_mode_enter();
    kw_turn_advance(plan, seconds);
    *acceleration =
        kw_turn_chase(normalized(now), kw_turn_sample(plan, 0.0f), max_acceleration, seconds);
    kw_float_mode_leave(mode);
    return KW_OK;
}
