// A chase camera on one vehicle, with every frame checked as a player would see it.
#ifndef KW_TESTS_FILM_H
#define KW_TESTS_FILM_H

#include "support/rig.h"

#include "kartwheel/camera.h"

typedef struct film {
    kw_world *world;
    kw_vehicle vehicle;
    kw_camera camera;
    double frames_a_second;
    // Optional. It runs before each tick.
    void (*script)(struct film *f, uint64_t tick);
    void *context;
    // The last frame, and the vehicle as drawn in it.
    kw_camera_view view;
    kw_pose shown;
    // The extremes since it was last rewound: the view's rate of turn and its angle from upright,
    // the camera's speed relative to the vehicle, and its distance from that.
    float fastest_turn, most_tilt, fastest_move, nearest, furthest;
} film;

// Takes over the world's on_tick. `f` must stay where it is.
void film_start(film *f, kw_world *world, kw_vehicle vehicle, kw_vec3 chassis_size);
void film_rewind(film *f);

// Fails if in any frame the camera is in a wall, or the vehicle is hidden or out of the picture.
void film_run(film *f, double seconds);

// One of the view's own axes, in the world.
kw_vec3 film_axis(const film *f, kw_vec3 axis);
// Where the camera is, in the vehicle's frame.
kw_vec3 film_eye(const film *f);

#endif
