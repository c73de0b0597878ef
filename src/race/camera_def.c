#include "base/fields.h"
#include "base/float_mode.h"
#include "base/scalar.h"

#include "kartwheel/camera.h"

static const char *const modes[] = {"auto", "ground", "horizon", "flight", NULL};

#define KW_DEF kw_camera_def
static const kw_field fields[] = {
    KW_CHOICE(mode, modes, "What it takes to be level. Auto goes by the vehicle's medium."),
    KW_FLOAT(distance, "m", 0.01, 10000, "Behind the chassis's centre."),
    KW_FLOAT(height, "m", -10000, 10000, "Above the chassis's centre."),
    KW_FLOAT(look_height, "m", 0, 10000, "Of the point that it looks at."),
    KW_FLOAT(look_ahead, "m", 0, 10000, "How far that point is ahead of the chassis's centre."),
    KW_FLOAT(orbit_yaw, "rad", -7, 7, "Swings it round the vehicle, to look left."),
    KW_FLOAT(orbit_pitch, "rad", -1, 1, "Swings it over the vehicle, to look down."),
    KW_FLOAT(field_of_view, "rad", 0.01, 2.2, "From the top of the picture to the bottom."),
    KW_FLOAT(widening, "", 0, 0.2, "Share added to the field of view at top speed."),
    KW_FLOAT(turn.frequency, "Hz", 0.05, 30, "How quickly it swings after a turn."),
    KW_FLOAT(turn.tilt_frequency, "Hz", 0.05, 30, "How quickly it follows pitch and roll."),
    KW_FLOAT(turn.max_lag, "rad", 0, 3, "The most that it trails a steady turn; half in pitch."),
    KW_FLOAT(turn.slide, "", 0, 1, "How far it looks along the path and not the nose."),
    KW_FLOAT(turn.bank, "", 0, 1, "Share of a gentle bank that it rolls with."),
    KW_FLOAT(follow.frequency, "Hz", 0.05, 30,
             "How quickly it follows bumps and changes of speed."),
    KW_FLOAT(follow.swell_frequency, "Hz", 0.05, 30, "How quickly it rises and falls on water."),
    KW_FLOAT(follow.slack, "m", 0, 1000, "The most that it gives along each axis."),
    KW_FLOAT(walls.radius, "m", 0.01, 100, "The room that it keeps from walls and water."),
    KW_FLOAT(walls.return_time, "s", 0.01, 60,
             "Once clear, it eases most of the way back in this."),
    KW_BITS(walls.mask, "The categories that it avoids. 0 avoids nothing, and not water either."),
};
static const kw_field_table table = KW_TABLE("camera", fields, NULL);

const kw_field_table *kw_camera_fields(void) {
    return &table;
}

kw_camera_def kw_camera_defaults(kw_vec3 chassis_size) {
    kw_float_mode mode = kw_float_mode_enter();
    float width = chassis_size.x, height = chassis_size.y, length = chassis_size.z;
    kw_camera_def def = {
        .size = sizeof def,
        .distance = 1.5f * (length + width),
        .height = height + 0.65f * width + 0.25f * length,
        .look_height = 0.5f * height + 0.4f * width,
        .look_ahead = length,
        .field_of_view = 1.0f,
        .widening = 0.12f,
        .turn = {.frequency = 1.4f,
                 .tilt_frequency = 1.2f,
                 .max_lag = 0.5f,
                 .slide = 0.6f,
                 .bank = 0.5f},
        .follow = {.frequency = 1.0f, .swell_frequency = 0.1f, .slack = 0.6f * width},
        .walls = {.radius = kw_clamp(0.2f * width, 0.01f, 0.4f),
                  .return_time = 0.8f,
                  .mask = UINT32_MAX},
    };
    kw_float_mode_leave(mode);
    return def;
}
