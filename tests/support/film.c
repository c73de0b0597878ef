#include "support/film.h"

static void on_tick(void *context, kw_world *world, uint64_t tick) {
    film *f = context;
    assert_ok(kw_camera_update(&f->camera, world, &error));
    if (f->script != NULL) {
        f->script(f, tick);
    }
}

static void read_frame(film *f) {
    kw_body body = kw_vehicle_body(f->world, f->vehicle, NULL);
    assert_ok(kw_camera_read(&f->camera, f->world, &f->view, &error));
    assert_ok(kw_body_display_poses(f->world, &body, 1, &f->shown, &error));
}

void film_start(film *f, kw_world *world, kw_vehicle vehicle, kw_vec3 chassis_size) {
    *f = (film){.world = world, .vehicle = vehicle, .frames_a_second = 100.0};
    kw_world_def world_def;
    assert_ok(kw_world_get_def(world, &world_def, &error));
    world_def.on_tick = on_tick;
    world_def.tick_context = f;
    assert_ok(kw_world_set_def(world, &world_def, &error));
    kw_camera_def def = kw_camera_defaults(chassis_size);
    assert_ok(kw_camera_start(&f->camera, &def, world, vehicle, &error));
    film_rewind(f);
}

void film_rewind(film *f) {
    f->fastest_turn = f->most_tilt = f->fastest_move = f->furthest = 0.0f;
    f->nearest = FLT_MAX;
    read_frame(f);
}

kw_vec3 film_axis(const film *f, kw_vec3 axis) {
    return kw_rotate(f->view.pose.rotation, axis);
}

kw_vec3 film_eye(const film *f) {
    return kw_unrotate(f->shown.rotation, kw_offset(f->shown.position, f->view.pose.position));
}

static void check_frame(const film *f) {
    kw_query_filter level = {.mask = f->camera.def.walls.mask, .level_only = 1};
    kw_shape ball = kw_shape_sphere(kw_max(f->view.clearance, 0.001f));
    uint32_t touched = 0;
    assert_ok(kw_world_overlap(f->world, &ball, &f->view.pose, &level, NULL, 0, &touched, &error));
    assert_int_equal(touched, 0);

    // The sight line ends at the point above the vehicle that the camera pivots on, or at its
    // centre.
    kw_vec3 to_vehicle = kw_offset(f->view.pose.position, f->shown.position);
    kw_vec3 rise = kw_rotate(f->camera.last.now.frame, kw_scale(KW_UP, f->camera.def.look_height));
    kw_hit low, high;
    assert_ok(kw_world_cast_ray(f->world, f->view.pose.position, to_vehicle, &level, &low, &error));
    assert_ok(kw_world_cast_ray(f->world, f->view.pose.position, kw_add(to_vehicle, rise), &level,
                                &high, &error));
    assert_true(low.body.generation == 0 || high.body.generation == 0);
    assert_at_most(kw_angle_between(to_vehicle, film_axis(f, KW_FORWARD)),
                   f->view.field_of_view / 2.0f);
}

void film_run(film *f, double seconds) {
    float rate = (float)f->frames_a_second;
    for (long i = 0; i < lround(seconds * f->frames_a_second); i++) {
        kw_camera_view before = f->view;
        kw_vec3 boom = kw_offset(f->shown.position, before.pose.position);
        assert_ok(kw_world_advance(f->world, 1.0 / f->frames_a_second, &error));
        read_frame(f);
        check_frame(f);
        if (f->view.cuts == before.cuts) {
            float turn = kw_length(kw_turn_between(before.pose.rotation, f->view.pose.rotation));
            float move =
                kw_length(kw_sub(kw_offset(f->shown.position, f->view.pose.position), boom));
            f->fastest_turn = kw_max(f->fastest_turn, turn * rate);
            f->fastest_move = kw_max(f->fastest_move, move * rate);
        }
        f->most_tilt = kw_max(f->most_tilt, rig_tilt(f->view.pose));
        f->nearest = kw_min(f->nearest, f->view.distance);
        f->furthest = kw_max(f->furthest, f->view.distance);
    }
}
