// Fitting an arcade vehicle to an artist's model.
#include "base/error.h"
#include "base/float_mode.h"
#include "base/vec.h"

#include "kartwheel/data.h"

enum {
    MOST_HUBS = 64
};

static const float largest_model = 1e4f;
// Bounds that come nearer the ground than this share of the wheel's radius include the wheels.
static const float least_clearance = 0.1f;
// A bike, or a trike's single wheel, stands on two points this share of the body's width apart.
static const float narrowest_track = 0.5f;

static kw_status check_model(const kw_model_measures *model, kw_error *error) {
    KW_TRY(kw_require(model, "model", error));
    KW_TRY(kw_require(model->hubs, "model.hubs", error));
    KW_TRY(kw_check_vector(model->lower, largest_model, "model.lower", error));
    KW_TRY(kw_check_vector(model->upper, largest_model, "model.upper", error));
    KW_TRY(kw_check_number(model->hub_count, 2, MOST_HUBS, "model.hub_count", error));
    KW_TRY(kw_check_number(model->wheel_radius, 0.01f, 20, "model.wheel_radius", error));
    KW_TRY(kw_check_number(model->wheel_width, 0, 20, "model.wheel_width", error));
    for (uint32_t i = 0; i < model->hub_count; i++) {
        KW_TRY(kw_check_vector(model->hubs[i], largest_model, "one of model.hubs", error));
    }
    return KW_OK;
}

// Places a left and a right mount at the outermost hubs that are within a wheel's radius of `z`.
static void fit_axle(const kw_model_measures *model, float z, kw_vec3 center, kw_vec2 *left,
                     kw_vec2 *right) {
    float low = FLT_MAX, high = -FLT_MAX;
    for (uint32_t i = 0; i < model->hub_count; i++) {
        if (fabsf(model->hubs[i].z - z) <= model->wheel_radius) {
            low = kw_min(low, model->hubs[i].x);
            high = kw_max(high, model->hubs[i].x);
        }
    }
    bool single = high - low < 0.5f * model->wheel_radius;
    float spread = single ? 0.5f * narrowest_track * (model->upper.x - model->lower.x) : 0.0f;
    *left = (kw_vec2){high + spread - center.x, z - center.z};
    *right = (kw_vec2){low - spread - center.x, z - center.z};
}

static kw_status fit(kw_vehicle_def *def, const kw_model_measures *model, kw_vec3 *center,
                     kw_error *error) {
    kw_vec3 hubs_lower = model->hubs[0], hubs_upper = model->hubs[0];
    for (uint32_t i = 1; i < model->hub_count; i++) {
        hubs_lower = kw_min3(hubs_lower, model->hubs[i]);
        hubs_upper = kw_max3(hubs_upper, model->hubs[i]);
    }
    if (hubs_upper.z - hubs_lower.z <= model->wheel_radius) {
        return kw_fail(error, KW_ERROR_ARGUMENT,
                       "model.hubs are all on one axle, but must have a front and a rear along Z");
    }
    kw_suspension_def *springs = &def->suspension;
    float growth = model->wheel_radius / springs->wheel_radius;
    float ground = hubs_lower.y - model->wheel_radius;
    float clearance = model->lower.y - ground;
    springs->ride_height = clearance >= least_clearance * model->wheel_radius
                               ? clearance
                               : kw_min(growth * springs->ride_height, model->wheel_radius);
    springs->travel *= growth;
    springs->wheel_radius = model->wheel_radius;
    springs->wheel_width =
        model->wheel_width > 0.0f ? model->wheel_width : growth * springs->wheel_width;

    kw_vec3 lower = kw_v3(model->lower.x, ground + springs->ride_height, model->lower.z);
    kw_vec3 size = kw_sub(model->upper, lower);
    *center = kw_lerp3(lower, model->upper, 0.5f);
    kw_vec2 *mounts = springs->mounts;
    fit_axle(model, hubs_upper.z, *center, &mounts[KW_WHEEL_FRONT_LEFT],
             &mounts[KW_WHEEL_FRONT_RIGHT]);
    fit_axle(model, hubs_lower.z, *center, &mounts[KW_WHEEL_REAR_LEFT],
             &mounts[KW_WHEEL_REAR_RIGHT]);

    kw_vec3 between_wheels = kw_sub(kw_lerp3(hubs_lower, hubs_upper, 0.5f), *center);
    between_wheels.y = def->chassis.center_of_mass.y * size.y / def->chassis.size.y;
    def->chassis.center_of_mass = between_wheels;
    // The pivot never moves out, as it must stay within the turn radius, which is not changed.
    def->steering.pivot *= kw_min(size.z / def->chassis.size.z, 1.0f);
    def->chassis.size = size;
    kw_status status = kw_def_validate(kw_vehicle_fields(), def, error);
    kw_error_prefix(status != KW_OK ? error : NULL, "with this model, ");
    return status;
}

kw_status kw_vehicle_fit(kw_vehicle_def *def, const kw_model_measures *model, kw_vec3 *origin,
                         kw_error *error) {
    KW_TRY(kw_def_validate(kw_vehicle_fields(), def, error));
    KW_TRY(check_model(model, error));
    kw_vehicle_def fitted = *def;
    kw_vec3 center = kw_splat(0.0f);
    kw_float_mode mode = kw_float_mode_enter();
    kw_status status = fit(&fitted, model, &center, error);
    kw_float_mode_leave(mode);
    KW_TRY(status);
    *def = fitted;
    if (origin != NULL) {
        *origin = kw_neg(center);
    }
    return KW_OK;
}
