// The rally kernel over floating point, with no world.
#include "rally/float_error.h"

#include "base/float_mode.h"

#include "common/float_rally.h"

typedef kw_float_course course_def;
typedef kw_float_boundary boundary_def;
typedef kw_float_rally_start start_def;
typedef kw_float_rally_input input_def;
typedef kw_float_rally_state state_def;

static kw_status check_def(const car_def *def, kw_error *error) {
    return kw_def_validate(kw_rally_fields(), def, error);
}

#include "rally/kernel/calls.h"

#define HEADER_WORDS KW_FLOAT_RALLY_WORDS(0)
#define CAR_WORDS (KW_FLOAT_RALLY_WORDS(1) - HEADER_WORDS)
_Static_assert(sizeof(race_state) <= HEADER_WORDS * 8 && sizeof(racer) <= CAR_WORDS * 8,
               "KW_FLOAT_RALLY_WORDS is too small");

kw_float_rally *kw_float_rally_init(uint64_t *memory, size_t words, const kw_float_course *course,
                                    kw_error *error) {
    return (kw_float_rally *)init_rally(memory, words, HEADER_WORDS, CAR_WORDS, course, error);
}

kw_status kw_float_rally_add(kw_float_rally *rally, const kw_rally_def *def,
                             const kw_float_rally_start *start, kw_error *error) {
    kw_float_mode mode = kw_float_mode_enter();
    kw_status status = add_car((race_state *)rally, def, start, error);
    kw_float_mode_leave(mode);
    return status;
}

kw_status kw_float_rally_reset(kw_float_rally *rally, uint32_t car,
                               const kw_float_rally_start *start, kw_error *error) {
    kw_float_mode mode = kw_float_mode_enter();
    kw_status status = reset_car((race_state *)rally, car, start, error);
    kw_float_mode_leave(mode);
    return status;
}

kw_status kw_float_rally_set_input(kw_float_rally *rally, uint32_t car,
                                   const kw_float_rally_input *input, kw_error *error) {
    if (input != NULL) {
        KW_TRY(check_reals(input->throttle, -FLT_MAX, FLT_MAX, "input.throttle", error));
        KW_TRY(check_reals(input->steer, -FLT_MAX, FLT_MAX, "input.steer", error));
        KW_TRY(check_reals(input->brake, -FLT_MAX, FLT_MAX, "input.brake", error));
    }
    return set_car_input((race_state *)rally, car, input, error);
}

void kw_float_rally_step(kw_float_rally *rally) {
    if (rally != NULL) {
        kw_float_mode mode = kw_float_mode_enter();
        step_rally((race_state *)rally);
        kw_float_mode_leave(mode);
    }
}

kw_status kw_float_rally_read(const kw_float_rally *rally, uint32_t car,
                              kw_float_rally_state *state, kw_error *error) {
    kw_float_mode mode = kw_float_mode_enter();
    kw_status status = read_car((const race_state *)rally, car, state, error);
    kw_float_mode_leave(mode);
    return status;
}

double kw_float_rally_ground(const kw_float_rally *rally, double x, double z, kw_vec3 *normal) {
    kw_float_mode mode = kw_float_mode_enter();
    double height = ground_at((const race_state *)rally, x, z, normal);
    kw_float_mode_leave(mode);
    return height;
}

uint64_t kw_float_rally_hash(const kw_float_rally *rally) {
    return hash_rally((const race_state *)rally);
}
