// The twin of kartwheel/rally_fixed.h in floating point, from the same kernel, for the fixed-point
// build to be measured against. Every field and call has the meaning of its namesake there.
#ifndef KW_TESTS_FLOAT_RALLY_H
#define KW_TESTS_FLOAT_RALLY_H

#include "kartwheel/rally.h"

typedef struct kw_float_boundary {
    double from_x, from_z, to_x, to_z;
} kw_float_boundary;

typedef struct kw_float_course {
    const float *heights;
    const kw_float_boundary *boundaries;
    uint32_t columns, rows;
    uint32_t boundary_count;
    float cell_size;
    float gravity;
    int32_t crash;
} kw_float_course;

typedef struct kw_float_rally_start {
    kw_point position;
    kw_vec3 forward, up;
    kw_vec3 velocity, angular_velocity;
} kw_float_rally_start;

typedef struct kw_float_rally_input {
    float throttle, steer, brake;
    int32_t gear;
} kw_float_rally_input;

typedef struct kw_float_rally_state {
    kw_point position;
    kw_vec3 left, up, forward;
    kw_vec3 velocity;
    kw_point points[KW_RALLY_POINTS];
    struct {
        kw_vec3 hub;
        float compression;
        float turns;
        int32_t grounded, sliding;
    } wheels[KW_RALLY_WHEELS];
    float steer;
    float revs;
    int32_t gear;
    uint32_t shape_repairs, boundary_repairs;
} kw_float_rally_state;

typedef struct kw_float_rally kw_float_rally;

#define KW_FLOAT_RALLY_WORDS(cars) (16 + 128 * (size_t)(cars))

kw_float_rally *kw_float_rally_init(uint64_t *memory, size_t words, const kw_float_course *course,
                                    kw_error *error);
// `def` starts from kw_rally_defaults. Its filter and user data are not used.
kw_status kw_float_rally_add(kw_float_rally *rally, const kw_rally_def *def,
                             const kw_float_rally_start *start, kw_error *error);
kw_status kw_float_rally_reset(kw_float_rally *rally, uint32_t car,
                               const kw_float_rally_start *start, kw_error *error);
kw_status kw_float_rally_set_input(kw_float_rally *rally, uint32_t car,
                                   const kw_float_rally_input *input, kw_error *error);
void kw_float_rally_step(kw_float_rally *rally);
kw_status kw_float_rally_read(const kw_float_rally *rally, uint32_t car,
                              kw_float_rally_state *state, kw_error *error);
double kw_float_rally_ground(const kw_float_rally *rally, double x, double z, kw_vec3 *normal);
uint64_t kw_float_rally_hash(const kw_float_rally *rally);

#endif
