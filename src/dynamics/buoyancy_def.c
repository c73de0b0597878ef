// The field table of kw_buoyancy_def, and buoyancy for a game's own bodies.
#include "dynamics/buoyancy.h"

#include "base/float_mode.h"

#define OWN(member) member

#define KW_DEF kw_buoyancy_def
static const kw_field fields[] = {
    KW_FLOATING_ROWS(OWN),
    KW_FLOAT(drag, "1/s", 0, 100, "How fast it takes on the water's drift and stops turning."),
    KW_FLOAT(box, "m", 0, 1000, "Full sizes. All zero takes the box round the body's shape."),
    KW_FLOAT(center, "m", -1000, 1000, "Of that box, from the shape's origin."),
};

static kw_status check_box(kw_vec3 box, kw_error *error) {
    static const float thinnest = 0.01f;
    return kw_min(box.x, kw_min(box.y, box.z)) >= thinnest
               ? KW_OK
               : kw_fail(error, KW_ERROR_ARGUMENT,
                         "box is (%g, %g, %g), but each size must be %g to 1000 m", (double)box.x,
                         (double)box.y, (double)box.z, (double)thinnest);
}

static kw_status check(const void *record, kw_error *error) {
    const kw_buoyancy_def *def = record;
    return kw_is_zero(def->box) ? KW_OK : check_box(def->box, error);
}

const kw_field_table *kw_buoyancy_fields(void) {
    static const kw_field_table table = KW_TABLE("buoyancy", fields, check);
    return &table;
}

kw_buoyancy_def kw_buoyancy_defaults(void) {
    return (kw_buoyancy_def){.size = sizeof(kw_buoyancy_def),
                             .rest_height = 0.5f,
                             .frequency = 0.8f,
                             .damping = 0.35f,
                             .wave_push = 0.25f,
                             .drag = 1.0f,
                             .tilt_frequency = 0.7f,
                             .tilt_damping = 0.4f};
}

static kw_status check_motion(const kw_floating_body *body, const kw_water_sample *water,
                              kw_error *error) {
    static const double fastest_water = 1e9;
    KW_TRY(kw_check_vector(body->velocity, (double)KW_MAX_SPEED, "body.velocity", error));
    KW_TRY(kw_check_vector(body->angular_velocity, (double)KW_MAX_SPIN, "body.angular_velocity",
                           error));
    KW_TRY(kw_check_vector(body->gravity, 1000.0, "body.gravity", error));
    KW_TRY(kw_check_point(water->point, "water.point", error));
    KW_TRY(kw_check_vector(water->normal, 2.0, "water.normal", error));
    KW_TRY(kw_check_vector(water->velocity, fastest_water, "water.velocity", error));
    return kw_check_vector(water->current, fastest_water, "water.current", error);
}

kw_status kw_buoyancy_evaluate(const kw_buoyancy_def *def, const kw_floating_body *body,
                               const kw_water_sample *water, float seconds,
                               kw_buoyancy_result *buoyancy, kw_error *error) {
    KW_TRY(kw_def_validate(kw_buoyancy_fields(), def, error));
    KW_TRY(check_box(def->box, error));
    KW_TRY(kw_require(body, "body", error));
    KW_TRY(kw_require(water, "water", error));
    KW_TRY(kw_require(buoyancy, "buoyancy", error));
    KW_TRY(check_motion(body, water, error));
    KW_TRY(kw_check_number((double)seconds, (double)1e-4f, 1.0, "seconds", error));
    kw_pose pose;
    KW_TRY(kw_accept_pose(&body->pose, &pose, error));

    kw_float_mode mode = kw_float_mode_enter();
    kw_mat3 axes = kw_mat3_from_quat(pose.rotation);
    kw_float_box box = {kw_move(pose.position, kw_mat3_apply(&axes, def->center)), &axes, def->box,
                        body->velocity, body->angular_velocity};
    kw_tick tick = {
        .seconds = seconds, .substep = seconds, .substeps = 1, .gravity = body->gravity};
    kw_water_sample surface = *water;
    surface.normal = kw_direction(water->normal, KW_UP);
    kw_immersion immersion = kw_immerse(&box, &surface, body->gravity);
    *buoyancy = water->found ? kw_buoy(def, &box, &immersion, &tick) : (kw_buoyancy_result){0};
    kw_float_mode_leave(mode);
    return KW_OK;
}
