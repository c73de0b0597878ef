/// @file
/// A chase camera for any vehicle. It moves in ticks and is drawn between them, as bodies are, so
/// it is the same at any frame rate. It only reads the world.
///
/// A camera is plain data that the game owns. Call kw_camera_update in kw_world_def::on_tick, and
/// kw_camera_read once a frame.
#ifndef KARTWHEEL_CAMERA_H
#define KARTWHEEL_CAMERA_H

#include "kartwheel/spring.h"
#include "kartwheel/vehicle.h"

/// What the camera takes to be level.
enum {
    /// One of the rest, by the vehicle's medium: land, water or air.
    KW_CAMERA_AUTO = 0,
    /// The ground under the wheels, through loops and along walls. It ignores flips and spins.
    KW_CAMERA_GROUND = 1,
    /// The horizon, however the vehicle tosses.
    KW_CAMERA_HORIZON = 2,
    /// The vehicle itself, whichever way up it is.
    KW_CAMERA_FLIGHT = 3
};

typedef struct kw_camera_def {
    uint32_t size;
    /// A KW_CAMERA_ value.
    int32_t mode;
    /// Behind the chassis's centre, 0.01 to 10000 m, and above it, -10000 to 10000 m.
    float distance, height;
    /// The point that it looks at: above the chassis's centre and ahead of it, each 0 to 10000 m.
    float look_height, look_ahead;
    /// Swings it round the vehicle at once, for a player to look about: to look left, -7 to 7 rad,
    /// and to look down, -1 to 1 rad.
    float orbit_yaw, orbit_pitch;
    /// From the top of the picture to the bottom, 0.01 to 2.2 rad.
    float field_of_view;
    /// Share added to that at top speed, 0 to 0.2. Under boost it rises to twice as much.
    float widening;
    /// How it swings after the vehicle.
    struct {
        /// To the side, and in pitch and roll, each 0.05 to 30 Hz.
        float frequency, tilt_frequency;
        /// The most that it trails a steady turn, 0 to 3 rad. In pitch it is half this.
        float max_lag;
        /// How far it looks along the path and not the nose, which shows a slide, 0 to 1.
        float slide;
        /// Share of a gentle bank that it rolls with, 0 to 1. It always follows a whole roll.
        float bank;
    } turn;
    /// How it gives to changes of speed and to bumps. At a steady speed it does not trail.
    struct {
        /// Each 0.05 to 30 Hz. The second is for rising and falling on water.
        float frequency, swell_frequency;
        /// The most that it gives along each axis, 0 to 1000 m.
        float slack;
    } follow;
    /// It keeps the vehicle in sight past static and kinematic bodies, and stays above the water.
    struct {
        /// The room that it keeps, 0.01 to 100 m: to the corners of the near plane, or more.
        float radius;
        /// Once clear, it eases most of the way back in this long, 0.01 to 60 s.
        float return_time;
        /// The categories that it avoids. 0 avoids nothing, and not water either.
        uint32_t mask;
    } walls;
} kw_camera_def;

/// Where a camera is at one tick, relative to its vehicle.
typedef struct kw_camera_rig {
    kw_quat frame;
    /// In that frame: what it has given, and how far walls have moved it.
    kw_vec3 give, push;
    float widening;
} kw_camera_rig;

typedef struct kw_camera {
    /// May be changed at any time.
    kw_camera_def def;
    kw_vehicle vehicle;
    /// Kept between ticks.
    struct {
        /// Rises by one at each cut.
        uint32_t cuts;
        /// The tick that it has come to, and the vehicle then.
        uint64_t tick;
        kw_point position;
        kw_vec3 velocity;
        /// At the tick before, and at that one.
        kw_camera_rig before, now;
        kw_vec3 spin, give_rate;
        float widening_rate;
    } last;
} kw_camera;

/// A camera to suit a chassis of this width, height and length.
KW_API kw_camera_def kw_camera_defaults(kw_vec3 chassis_size);
KW_API const kw_field_table *kw_camera_fields(void);

/// Puts the camera straight behind `vehicle`. It does so by itself after a reset or a teleport that
/// moves the vehicle further than the camera's `distance`.
KW_API kw_status kw_camera_start(kw_camera *camera, const kw_camera_def *def, const kw_world *world,
                                 kw_vehicle vehicle, kw_error *error);

/// Brings the camera up to the world's tick. Ticks that it has seen in the last second are passed
/// over, so a rollback may leave the camera as it is.
KW_API kw_status kw_camera_update(kw_camera *camera, const kw_world *world, kw_error *error);

typedef struct kw_camera_view {
    /// It looks along its +Z, with its +Y up the picture.
    kw_pose pose;
    /// The point that it looks at.
    kw_point target;
    /// From the top of the picture to the bottom, in radians.
    float field_of_view;
    /// No wall is nearer than this. It is the def's radius unless the vehicle is somewhere tighter.
    float clearance;
    /// From the camera to the chassis's centre. Fade the vehicle out when that is small.
    float distance;
    /// Changes when the camera has cut, and motion blur should start afresh.
    uint32_t cuts;
} kw_camera_view;

/// The view for this frame, which matches kw_body_display_poses.
KW_API kw_status kw_camera_read(const kw_camera *camera, const kw_world *world,
                                kw_camera_view *view, kw_error *error);

#endif
