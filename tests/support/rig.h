// A world with ground and vehicles in it, in a few calls. Each fails the test if the library
// refuses it.
#ifndef KW_TESTS_RIG_H
#define KW_TESTS_RIG_H

#include "support/check.h"

#include "kartwheel/kartwheel.h"

enum {
    LAND_PRESETS = 3
};

// Sleeping is off, so that stillness is the physics' own.
kw_world *rig_world(float tick_hz);
kw_world *rig_world_from(const kw_world_def *def);

kw_body rig_body(kw_world *world, const kw_body_def *def, kw_pose pose);
kw_body rig_box(kw_world *world, int32_t motion, kw_vec3 size, kw_pose pose);

// A static box 8 km across, whose top face passes through `pose`.
kw_body rig_floor_at(kw_world *world, kw_pose pose);
kw_body rig_floor(kw_world *world);

// A static mesh of `count` corners taken four at a time, each counter-clockwise from its front.
kw_body rig_quads(kw_world *world, const kw_vec3 *corners, uint32_t count);

// A static road `width` wide, through the (z, y) points of a side profile.
kw_body rig_strip(kw_world *world, const kw_vec2 *profile, uint32_t count, float width);

// A preset whose speed rises in a straight line.
kw_vehicle_def rig_linear(int32_t preset, float top_speed, float seconds);

// Of the chassis's centre above the ground.
float rig_rest_height(const kw_vehicle_def *def);

// Where the vehicle rests on the ground at `ground`.
kw_pose rig_standing(const kw_vehicle_def *def, kw_pose ground);

kw_vehicle rig_vehicle(kw_world *world, const kw_vehicle_def *def, kw_pose pose);

// At rest on level ground at the origin, facing +Z.
kw_vehicle rig_parked(kw_world *world, const kw_vehicle_def *def);

void rig_launch(kw_world *world, kw_vehicle vehicle, kw_vec3 velocity, kw_vec3 spin);
void rig_input(kw_world *world, kw_vehicle vehicle, kw_input input);

void rig_step(kw_world *world);
// The whole number of ticks nearest to `seconds`.
int rig_ticks(const kw_world *world, float seconds);
void rig_run(kw_world *world, float seconds);

// Sets the input, runs, and reads.
kw_vehicle_state rig_hold(kw_world *world, kw_vehicle vehicle, kw_input input, float seconds);

kw_vehicle_state rig_read(const kw_world *world, kw_vehicle vehicle);
kw_body_state rig_read_body(const kw_world *world, kw_body body);

// Polls every event, and counts those of one type.
uint32_t rig_count_events(kw_world *world, int32_t type);

// Between the pose's up and the world's, in radians.
float rig_tilt(kw_pose pose);
float rig_distance(kw_point a, kw_point b);

#endif
