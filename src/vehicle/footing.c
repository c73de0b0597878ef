#include "vehicle/footing.h"

#include "base/fields.h"

#include "kartwheel/events.h"

#include <string.h>

#define KW_DEF kw_footing
static const kw_field fields[] = {
    KW_PLACE(rolled),          KW_BITS(grounds, ""),        KW_FLOAT(normals, "", -2, 2, ""),
    KW_BITS(surfaces, ""),     KW_STATE(compressions),      KW_STATE(loads),
    KW_STATE(traction),        KW_STATE(roll_speeds),       KW_STATE(steer_slope),
    KW_STATE(ground_velocity), KW_STATE(last_compressions), KW_STATE(air_time),
    KW_STATE(last_air_time),   KW_STATE(landing_time),      KW_FLAG(has_touched, ""),
    KW_FLAG(afloat, ""),
};

const kw_field_table *kw_footing_fields(void) {
    static const kw_field_table table = KW_TABLE("wheel", fields, NULL);
    return &table;
}

void kw_footing_lift(kw_footing *footing) {
    memset(footing->grounds, 0, sizeof footing->grounds);
}

uint32_t kw_footing_end(kw_footing *footing, const kw_tick *tick) {
    static const float time_spent_landing = 0.25f;

    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        footing->rolled[i] += (double)(footing->roll_speeds[i] * tick->seconds);
    }
    footing->landing_time = kw_max(footing->landing_time - tick->seconds, 0.0f);
    bool was_jumping = footing->air_time >= KW_SHORTEST_JUMP;
    if (kw_footing_count(footing) == 0 && !footing->afloat) {
        footing->air_time += tick->seconds;
        bool took_off =
            footing->has_touched && !was_jumping && footing->air_time >= KW_SHORTEST_JUMP;
        return took_off ? 1U << KW_EVENT_TAKEOFF : 0;
    }
    if (was_jumping) {
        footing->last_air_time = footing->air_time;
        footing->landing_time = time_spent_landing;
    }
    footing->air_time = 0.0f;
    footing->has_touched = 1;
    return was_jumping ? 1U << KW_EVENT_LANDING : 0;
}

static kw_vec3 place_of(const kw_pose *pose) {
    return kw_offset((kw_point){0.0, 0.0, 0.0}, pose->position);
}

kw_vec3 kw_footing_contact(const kw_footing *footing, const kw_visual_wheel own[KW_WHEEL_COUNT],
                           int wheel) {
    kw_vec3 hub = kw_lerp3(place_of(&own[wheel].bottom), place_of(&own[wheel].top),
                           footing->compressions[wheel]);
    return kw_add_scaled(hub, KW_UP, -own[wheel].radius);
}

// How far `value` lies from `from` toward `to`, within 0 to 1.
static float share_between(float from, float to, float value) {
    return from != to ? kw_clamp((value - from) / (to - from), 0.0f, 1.0f) : 0.5f;
}

kw_wheel_pose kw_footing_wheel_pose(const kw_footing *footing,
                                    const kw_visual_wheel own[KW_WHEEL_COUNT],
                                    const kw_visual_wheel *wheel, float lag, float seconds) {
    kw_vec3 top = place_of(&wheel->top);
    float axle_compressions[2];
    float axle_places[2];
    int nearest_of_axle[2];
    for (int axle = 0; axle < 2; axle++) {
        int left = 2 * axle;
        int right = left + 1;
        kw_vec3 left_hub = place_of(&own[left].top);
        kw_vec3 right_hub = place_of(&own[right].top);
        float rightward = share_between(left_hub.x, right_hub.x, top.x);
        float now = kw_lerp(footing->compressions[left], footing->compressions[right], rightward);
        float before =
            kw_lerp(footing->last_compressions[left], footing->last_compressions[right], rightward);
        axle_compressions[axle] = kw_lerp(now, before, lag);
        axle_places[axle] = kw_lerp(left_hub.z, right_hub.z, rightward);
        nearest_of_axle[axle] = rightward > 0.5f ? right : left;
    }
    float rearward = share_between(axle_places[0], axle_places[1], top.z);
    int nearest = nearest_of_axle[rearward > 0.5f ? 1 : 0];

    kw_wheel_pose out;
    out.compression =
        kw_clamp(kw_lerp(axle_compressions[0], axle_compressions[1], rearward), 0.0f, 1.0f);
    out.steer_angle = wheel->steer * kw_atan2(footing->steer_slope, 1.0f);
    // The distance is blended, never the rotation, which at speed is over half a turn a tick.
    double rolled =
        footing->rolled[nearest] - (double)(footing->roll_speeds[nearest] * seconds) * (double)lag;
    double turns = wheel->radius > 0.0f ? rolled / (KW_TAU_DOUBLE * (double)wheel->radius) : 0.0;
    out.spin = (float)(KW_TAU_DOUBLE * (turns - floor(turns)));

    kw_quat hub = kw_quat_blend(kw_quat_normalize(wheel->bottom.rotation),
                                kw_quat_normalize(wheel->top.rotation), out.compression);
    kw_quat steered = kw_quat_mul(kw_quat_exp(kw_scale(KW_UP, -out.steer_angle)), hub);
    // An artist's right-hand wheel is often the left one turned round, with its X reversed.
    float sense = kw_sign(kw_rotate(hub, KW_LEFT).x);
    kw_quat spun = kw_quat_exp(kw_scale(KW_LEFT, sense * out.spin));
    kw_vec3 place = kw_lerp3(place_of(&wheel->bottom), top, out.compression);
    out.pose = (kw_pose){kw_move((kw_point){0.0, 0.0, 0.0}, place),
                         kw_quat_normalize(kw_quat_mul(steered, spun))};
    return out;
}
