// What the camera's parts share.
#ifndef KW_RACE_CAMERA_H
#define KW_RACE_CAMERA_H

#include "base/error.h"
#include "base/rotation.h"

#include "kartwheel/camera.h"
#include "kartwheel/world.h"

// What the camera knows of the world at its last tick.
typedef struct kw_subject {
    const kw_world *world;
    kw_vehicle_state vehicle;

    uint64_t tick;
    double time;
    float tick_seconds, display_lag;
} kw_subject;

// camera_frame.c: a KW_CAMERA_ value other than KW_CAMERA_AUTO.
int32_t kw_camera_mode(const kw_camera_def *def, const kw_subject *subject);
// The way that the camera would like to face, given that it faces as `frame` now.
kw_quat kw_wanted_frame(const kw_camera_def *def, const kw_subject *subject, kw_quat frame);

// A rig, placed in the world. Offsets are from the vehicle, in world axes.
typedef struct kw_boom {
    kw_quat frame;
    // The line from `pivot` to `eye` is clear. `wanted` is where the eye would be with no walls.
    kw_vec3 pivot, eye, wanted, target;
    float clearance;
} kw_boom;

// camera_boom.c
kw_boom kw_place_boom(const kw_camera_def *def, const kw_subject *subject, const kw_camera_rig *rig,
                      kw_point vehicle);

#endif
