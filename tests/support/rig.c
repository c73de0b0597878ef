#include "support/rig.h"

#include <stdlib.h>

kw_world *rig_world_from(const kw_world_def *def) {
    kw_world *world = NULL;
    assert_ok((world = kw_world_create(def, &error), error.status));
    return world;
}

kw_world *rig_world(float tick_hz) {
    kw_world_def def = kw_world_defaults();
    def.tick_hz = tick_hz;
    def.sleeping = 0;
    return rig_world_from(&def);
}

kw_body rig_body(kw_world *world, const kw_body_def *def, kw_pose pose) {
    kw_body body;
    assert_ok((body = kw_body_create(world, def, &pose, &error), error.status));
    return body;
}

kw_body rig_box(kw_world *world, int32_t motion, kw_vec3 size, kw_pose pose) {
    kw_body_def def = kw_body_defaults();
    def.motion = motion;
    def.shape = kw_shape_box(size);
    return rig_body(world, &def, pose);
}

kw_body rig_floor_at(kw_world *world, kw_pose pose) {
    kw_pose below = kw_pose_at(0.0, -1.0, 0.0, 0.0f);
    return rig_box(world, KW_MOTION_STATIC, kw_v3(8000.0f, 2.0f, 8000.0f),
                   kw_pose_compose(&pose, &below));
}

kw_body rig_floor(kw_world *world) {
    return rig_floor_at(world, kw_pose_at(0.0, 0.0, 0.0, 0.0f));
}

kw_body rig_quads(kw_world *world, const kw_vec3 *corners, uint32_t count) {
    static const uint32_t corner_of[6] = {0, 1, 2, 0, 2, 3};
    uint32_t index_count = count / 4 * 6;
    uint32_t *indices = test_calloc(index_count, sizeof *indices);
    for (uint32_t i = 0; i < index_count; i++) {
        indices[i] = i / 6 * 4 + corner_of[i % 6];
    }
    kw_mesh_def mesh = kw_mesh_defaults();
    mesh.vertices = corners;
    mesh.vertex_count = count;
    mesh.indices = indices;
    mesh.triangle_count = index_count / 3;
    kw_geometry *geometry = NULL;
    assert_ok((geometry = kw_mesh_create(&mesh, NULL, &error), error.status));
    test_free(indices);

    kw_body_def def = kw_body_defaults();
    def.shape = kw_shape_geometry(geometry);
    kw_body body = rig_body(world, &def, kw_pose_at(0.0, 0.0, 0.0, 0.0f));
    kw_geometry_release(geometry);
    return body;
}

kw_body rig_strip(kw_world *world, const kw_vec2 *profile, uint32_t count, float width) {
    kw_vec3 *corners = test_calloc(4 * (size_t)count, sizeof *corners);
    float side = 0.5f * width;
    for (size_t i = 0; i + 1 < count; i++) {
        corners[4 * i] = kw_v3(-side, profile[i].y, profile[i].x);
        corners[4 * i + 1] = kw_v3(-side, profile[i + 1].y, profile[i + 1].x);
        corners[4 * i + 2] = kw_v3(side, profile[i + 1].y, profile[i + 1].x);
        corners[4 * i + 3] = kw_v3(side, profile[i].y, profile[i].x);
    }
    kw_body body = rig_quads(world, corners, 4 * (count - 1));
    test_free(corners);
    return body;
}

kw_vehicle_def rig_linear(int32_t preset, float top_speed, float seconds) {
    kw_vehicle_def def = kw_vehicle_preset(preset);
    def.drive.top_speed = top_speed;
    def.drive.time_to_top_speed = seconds;
    def.drive.curve = (kw_curve){2, {{0.0f, 0.0f}, {1.0f, 1.0f}}};
    return def;
}

float rig_rest_height(const kw_vehicle_def *def) {
    return def->suspension.ride_height + 0.5f * def->chassis.size.y;
}

kw_pose rig_standing(const kw_vehicle_def *def, kw_pose ground) {
    kw_pose above = kw_pose_at(0.0, rig_rest_height(def), 0.0, 0.0f);
    return kw_pose_compose(&ground, &above);
}

kw_vehicle rig_vehicle(kw_world *world, const kw_vehicle_def *def, kw_pose pose) {
    kw_vehicle vehicle;
    assert_ok((vehicle = kw_vehicle_create(world, def, &pose, &error), error.status));
    return vehicle;
}

kw_vehicle rig_parked(kw_world *world, const kw_vehicle_def *def) {
    return rig_vehicle(world, def, kw_pose_at(0.0, rig_rest_height(def), 0.0, 0.0f));
}

void rig_launch(kw_world *world, kw_vehicle vehicle, kw_vec3 velocity, kw_vec3 spin) {
    kw_body body = kw_vehicle_body(world, vehicle, NULL);
    assert_ok(kw_body_set_velocity(world, body, velocity, spin, &error));
}

void rig_input(kw_world *world, kw_vehicle vehicle, kw_input input) {
    assert_ok(kw_vehicle_set_input(world, vehicle, &input, &error));
}

void rig_step(kw_world *world) {
    assert_ok(kw_world_step(world, &error));
}

int rig_ticks(const kw_world *world, float seconds) {
    kw_world_def def;
    assert_ok(kw_world_get_def(world, &def, &error));
    return (int)lroundf(seconds * def.tick_hz);
}

void rig_run(kw_world *world, float seconds) {
    for (int left = rig_ticks(world, seconds); left > 0; left--) {
        rig_step(world);
    }
}

kw_vehicle_state rig_read(const kw_world *world, kw_vehicle vehicle) {
    kw_vehicle_state state;
    assert_ok(kw_vehicle_read(world, vehicle, &state, &error));
    return state;
}

kw_vehicle_state rig_hold(kw_world *world, kw_vehicle vehicle, kw_input input, float seconds) {
    rig_input(world, vehicle, input);
    rig_run(world, seconds);
    return rig_read(world, vehicle);
}

kw_body_state rig_read_body(const kw_world *world, kw_body body) {
    kw_body_state state;
    assert_ok(kw_body_read(world, body, &state, &error));
    return state;
}

uint32_t rig_count_events(kw_world *world, int32_t type) {
    uint32_t count = 0;
    for (kw_event event; kw_world_poll_events(world, &event, 1) > 0;) {
        count += event.type == type;
    }
    return count;
}

float rig_tilt(kw_pose pose) {
    return kw_angle_between(kw_rotate(pose.rotation, KW_UP), KW_UP);
}

float rig_distance(kw_point a, kw_point b) {
    return kw_length(kw_offset(a, b));
}
