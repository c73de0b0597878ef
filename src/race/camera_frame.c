// The way that the camera would like to face. Nothing here uses angles about fixed axes, so no
// attitude is special: straight up and upside down are like any other.
#include "race/camera.h"

// Off the ground it keeps its tilt for this long, in seconds, so that a skip does not end a loop.
#define HOLDING_TIME 0.25f
// From the first speed to the second, in m/s, it comes to heed the path as well as the nose.
#define CREEPING_SPEED 2.0f
#define MOVING_SPEED 6.0f
// From the first rate of turn to the second, in rad/s, it comes to take the turn for a spin.
#define TURNING_RATE 3.5f
#define SPINNING_RATE 5.5f
// The cosine of the tilt beyond which the nose says less and less about the way ahead.
#define UPRIGHT 0.5f

int32_t kw_camera_mode(const kw_camera_def *def, const kw_subject *subject) {
    if (def->mode != KW_CAMERA_AUTO) {
        return def->mode;
    }
    if (subject->vehicle.medium == KW_MEDIUM_AIR) {
        return KW_CAMERA_FLIGHT;
    }
    return subject->vehicle.medium == KW_MEDIUM_LAND ? KW_CAMERA_GROUND : KW_CAMERA_HORIZON;
}

static float ramp(float value, float low, float high) {
    return kw_clamp((value - low) / (high - low), 0.0f, 1.0f);
}

static kw_vec3 ground_up(const kw_vehicle_state *vehicle, kw_vec3 held, kw_vec3 sky) {
    kw_vec3 sum = KW_ZERO;
    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        if (vehicle->wheels[i].load != 0.0f) {
            sum = kw_add(sum, vehicle->wheels[i].normal);
        }
    }
    bool is_skipping = vehicle->air_time > 0.0f && vehicle->air_time < HOLDING_TIME;
    return kw_direction(sum, is_skipping ? held : sky);
}

static float angle_about(kw_vec3 up, kw_vec3 from, kw_vec3 to) {
    return kw_atan2(kw_dot(kw_cross(from, to), up), kw_dot(from, to));
}

// The heading is the path's at speed and the nose's at rest. Where the nose is tumbling or spinning
// it is ignored, and with no path either the camera stays as it is.
static kw_quat level_frame(const kw_camera_def *def, const kw_vehicle_state *vehicle, kw_vec3 up,
                           const kw_mat3 *now) {
    kw_mat3 body = kw_mat3_from_quat(vehicle->pose.rotation);
    kw_vec3 held = kw_direction(kw_flatten(now->z, up), kw_cross(now->x, up));
    float spinning =
        ramp(fabsf(kw_dot(vehicle->angular_velocity, body.y)), TURNING_RATE, SPINNING_RATE);
    float trust = ramp(kw_dot(body.y, up), 0.0f, UPRIGHT) * (1.0f - spinning);

    // Over the ground, which may itself be moving.
    kw_vec3 path = vehicle->grounded > 0 ? kw_add_scaled(kw_scale(body.z, vehicle->speed), body.x,
                                                         vehicle->side_speed)
                                         : vehicle->velocity;
    path = kw_flatten(path, up);
    float moving = ramp(kw_length(path), CREEPING_SPEED, MOVING_SPEED);
    // In reverse it goes on looking the way that it was.
    bool is_forward = trust > 0.5f && kw_dot(path, body.z) > 0.0f;
    path = is_forward || kw_dot(path, held) >= 0.0f ? path : kw_neg(path);

    float to_path = angle_about(up, held, path);
    float to_nose = angle_about(up, held, kw_flatten(body.z, up));
    float at_speed = to_path + trust * (1.0f - def->turn.slide) * kw_sin(to_nose - to_path);
    float turn = kw_lerp(trust * to_nose, at_speed, moving);
    return kw_quat_turn(kw_quat_facing(held, up), kw_scale(up, turn));
}

static kw_quat flight_frame(const kw_camera_def *def, const kw_vehicle_state *vehicle) {
    kw_vec3 nose = kw_rotate(vehicle->pose.rotation, KW_FORWARD);
    float moving = ramp(kw_dot(vehicle->velocity, nose), CREEPING_SPEED, MOVING_SPEED);
    kw_vec3 to_path = kw_cross(nose, kw_direction(vehicle->velocity, nose));
    return kw_quat_turn(vehicle->pose.rotation, kw_scale(to_path, moving * def->turn.slide));
}

// Rolls back by a share of sin(bank) cos(bank). That is the bank itself while it is gentle, and is
// nothing on a wall, upside down, or anywhere in a loop.
static kw_quat ease_bank(kw_quat frame, kw_vec3 sky, float share) {
    kw_mat3 axes = kw_mat3_from_quat(frame);
    return kw_quat_turn(frame,
                        kw_scale(axes.z, -share * kw_dot(axes.x, sky) * kw_dot(axes.y, sky)));
}

kw_quat kw_wanted_frame(const kw_camera_def *def, const kw_subject *subject, kw_quat frame) {
    const kw_vehicle_state *vehicle = &subject->vehicle;
    kw_mat3 now = kw_mat3_from_quat(frame);
    kw_vec3 sky = kw_direction(kw_neg(vehicle->gravity), KW_ZERO);
    kw_vec3 up = kw_is_zero(sky) ? now.y : sky;
    int32_t mode = kw_camera_mode(def, subject);
    if (mode == KW_CAMERA_GROUND) {
        up = ground_up(vehicle, now.y, up);
    }
    kw_quat wanted =
        mode == KW_CAMERA_FLIGHT ? flight_frame(def, vehicle) : level_frame(def, vehicle, up, &now);
    return ease_bank(wanted, sky, 1.0f - def->turn.bank);
}
