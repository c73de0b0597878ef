#include "vehicle/landing.h"

const char *const kw_turn_style_names[KW_TURN_RECOVERY + 2] = {"smooth", "single_axis", "recovery",
                                                               NULL};

kw_landing_def kw_landing_default_def(void) {
    return (kw_landing_def){
        .enabled = 1,
        .style = KW_TURN_SMOOTH,
        .max_acceleration = 120.0f,
        .delay = 0.05f,
        .min_air_time = 0.3f,
        .min_drop = 2.0f,
        .max_slope = KW_PI / 3.0f,
        .look_ahead = 10.0f,
        .trick_time = 1.0f,
        .air_control = {.pitch_rate = 4.0f, .roll_rate = 4.0f, .yaw_rate = 1.5f}};
}

kw_landing_tuning kw_landing_tune(const kw_landing_def *def, const kw_landing_hull *hull) {
    kw_bounds box = {kw_sub(hull->lower, hull->center_of_mass),
                     kw_sub(hull->upper, hull->center_of_mass)};
    kw_vec3 farthest_corner = kw_max3(kw_abs3(box.lower), kw_abs3(box.upper));
    kw_landing_tuning tuning = {.def = *def,
                                .box = kw_shape_box(kw_sub(box.upper, box.lower)),
                                .sphere = kw_shape_sphere(kw_length(farthest_corner)),
                                .box_center = kw_bounds_center(box),
                                .origin = kw_neg(hull->center_of_mass),
                                .min_level = kw_cos(def->max_slope)};
    for (size_t i = 0; i < KW_COUNT_OF(tuning.feet); i++) {
        kw_vec3 foot = {hull->feet[i].x, hull->lower.y, hull->feet[i].y};
        tuning.feet[i] = kw_sub(foot, hull->center_of_mass);
    }
    return tuning;
}
