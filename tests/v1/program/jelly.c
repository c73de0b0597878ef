// A jelly world with bodies, joints and a car.
#include "program.h"

static kw_jelly *make_world(void) {
    kw_jelly_def def = kw_jelly_defaults();
    kw_jelly *world = kw_jelly_create(&def, &error);
    OK(kw_jelly_get_def(world, &def, &error));
    def.gravity = (kw_vec2){0, -10};
    OK(kw_jelly_set_def(world, &def, &error));
    float friction, bounce;
    OK(kw_jelly_set_material_pair(world, 1, 2, 0.5f, 0.25f, &error));
    OK(kw_jelly_get_material_pair(world, 2, 1, &friction, &bounce, &error));
    EXPECT(friction == 0.5f && bounce == 0.25f);

    kw_jelly_shape shape;
    OK(kw_jelly_shape_box(&shape, (kw_vec2){200, 2}, 0, &error));
    kw_jelly_body_def ground = kw_jelly_body_defaults();
    ground.motion = KW_MOTION_STATIC;
    kw_jelly_pose pose = {.position = {0, -1}};
    EXPECT(kw_jelly_body_create(world, &ground, &shape, &pose, &error).generation);
    return world;
}

static void bodies(kw_jelly *world) {
    kw_jelly_shape ring, triangle;
    OK(kw_jelly_shape_ring(&ring, 1, 8, &error));
    OK(kw_jelly_shape_polygon(&triangle, (const kw_vec2[]){{0, 0}, {1, 0}, {0, 1}}, 3, 0, &error));
    kw_jelly_body_def def = kw_jelly_body_defaults();
    kw_jelly_body ball = kw_jelly_body_create(world, &def, &ring, NULL, &error);
    kw_jelly_body wedge = kw_jelly_body_create(world, &def, &triangle, NULL, &error);
    OK(kw_jelly_body_get_def(world, ball, &def, &error));
    def.mass = 2;
    OK(kw_jelly_body_set_def(world, ball, &def, &error));
    OK(kw_jelly_body_teleport(world, ball, &(kw_jelly_pose){.position = {0, 5}}, &error));
    OK(kw_jelly_body_set_velocity(world, ball, (kw_vec2){1, 0}, 0, &error));
    OK(kw_jelly_body_add_impulse(world, ball, (kw_vec2){2, 0}, 0, &error));
    kw_jelly_body_state state;
    OK(kw_jelly_body_read(world, ball, &state, &error));
    NEAR(state.velocity.x, 2, 1e-4);
    kw_point2 points[8];
    OK(kw_jelly_body_get_points(world, ball, points, NULL, 8, &error));
    OK(kw_jelly_body_set_points(world, ball, points, NULL, 8, &error));
    NEAR(points[0].x, 1, 1e-4);

    kw_jelly_anchor center = {.body = ball}, fixed = {.count = 0};
    EXPECT(kw_jelly_pin_create(world, &center, &fixed, &error).generation);
    OK(kw_jelly_joint_destroy(world, kw_jelly_weld_create(world, ball, 0, wedge, 0, &error),
                              &error));
    OK(kw_jelly_body_destroy(world, wedge, &error));
}

static void look(const kw_jelly *world) {
    kw_jelly_body found;
    uint32_t count;
    kw_jelly_hit hit;
    OK(kw_jelly_overlap_point(world, (kw_point2){0, 5}, UINT32_MAX, &found, 1, &count, &error));
    OK(kw_jelly_cast_ray(world, (kw_point2){0, 8}, (kw_vec2){0, -4}, UINT32_MAX, &hit, &error));
    EXPECT(count == 1 && hit.body.index == found.index);
    NEAR(hit.point.y, 6, 1e-3);

    kw_jelly_outline outlines[2];
    kw_vec2 points[12];
    kw_jelly_picture picture = {
        .outlines = outlines, .points = points, .outline_capacity = 2, .point_capacity = 12};
    OK(kw_jelly_display_outlines(world, &picture, &error));
    kw_drawer drawer = counting_drawer(&count);
    OK(kw_jelly_draw(world, &drawer, &error));
    EXPECT(picture.outline_count == 2 && count >= 12);
}

static kw_jelly_car drive(kw_jelly *world) {
    kw_jelly_car_def def = kw_jelly_car_defaults();
    kw_jelly_car car = kw_jelly_car_create(world, &def, NULL, &error);
    OK(kw_jelly_car_get_def(world, car, &def, &error));
    def.drive.top_speed = 4;
    OK(kw_jelly_car_set_def(world, car, &def, &error));
    OK(kw_jelly_car_reset(world, car, &(kw_jelly_pose){.position = {9, def.tires.radius}}, &error));
    OK(kw_jelly_car_set_input(world, car, &(kw_jelly_input){.throttle = 1}, &error));
    for (int frame = 0; frame < 40; frame++) {
        OK(kw_jelly_advance(world, 0.1, &error));
    }
    kw_jelly_car_state state;
    kw_jelly_event event;
    OK(kw_jelly_car_read(world, car, &state, &error));
    NEAR(state.velocity.x, 4, 1);
    EXPECT(kw_jelly_poll_events(world, &event, 1) == 1 && event.type == KW_JELLY_EVENT_TOUCH);
    return car;
}

static void rollback(kw_jelly *world) {
    static char snapshot[1 << 17], recording[1 << 18];
    size_t size, recording_size;
    OK(kw_jelly_save(world, snapshot, sizeof snapshot, &size, &error));
    OK(kw_jelly_start_recording(world, 0, &error));
    OK(kw_jelly_step(world, &error));
    OK(kw_jelly_save_recording(world, recording, sizeof recording, &recording_size, &error));
    OK(kw_jelly_stop_recording(world, &error));
    uint64_t hash = kw_jelly_hash(world);

    kw_difference difference;
    OK(kw_jelly_restore(world, snapshot, size, &error));
    OK(kw_jelly_compare(world, snapshot, size, &difference, &error));
    EXPECT(!difference.found);
    kw_replay replay;
    kw_jelly_state state;
    OK(kw_replay_open(&replay, recording, recording_size, &error));
    OK(kw_jelly_play(world, &replay, (double)replay.last_tick, &error));
    OK(kw_jelly_read(world, &state, &error));
    EXPECT(state.tick == replay.last_tick && kw_jelly_hash(world) == hash);
}

void use_jelly(void) {
    kw_jelly *world = make_world();
    bodies(world);
    look(world);
    kw_jelly_car car = drive(world);
    rollback(world);
    OK(kw_jelly_car_destroy(world, car, &error));
    kw_jelly_destroy(world);
}
