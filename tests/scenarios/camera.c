#include "support/film.h"
#include "support/races.h"

#include "kartwheel/ship.h"

#include <stdlib.h>

static void film_preset(film *f, kw_world *world, int32_t preset, kw_pose ground) {
    kw_vehicle_def def = kw_vehicle_preset(preset);
    film_start(f, world, rig_vehicle(world, &def, rig_standing(&def, ground)), def.chassis.size);
}

static void film_kart(film *f) {
    kw_world *world = rig_world(60.0f);
    rig_floor(world);
    film_preset(f, world, KW_PRESET_KART, kw_pose_at(0.0, 0.0, 0.0, 0.0f));
}

static void hold(film *f, kw_input input, double seconds) {
    rig_input(f->world, f->vehicle, input);
    film_run(f, seconds);
}

static void assert_straight_behind(const film *f, float tolerance) {
    assert_near3(film_eye(f), kw_v3(0.0f, f->camera.def.height, -f->camera.def.distance),
                 tolerance);
}

static float resting_dip(const kw_camera_def *def) {
    return atan2f(def->height - def->look_height, def->distance + def->look_ahead);
}

TEST(it_sits_where_its_def_says_at_rest_and_at_top_speed) {
    film f;
    film_kart(&f);
    const kw_camera_def *def = &f.camera.def;
    assert_straight_behind(&f, 1e-3f);
    assert_near(f.view.field_of_view, def->field_of_view, 1e-6);
    assert_near(rig_tilt(f.view.pose), resting_dip(def), 1e-4);
    hold(&f, (kw_input){.throttle = 1.0f}, 0.6);
    assert_between(-film_eye(&f).z - def->distance, 0.1, def->follow.slack);
    film_run(&f, 7.0);
    assert_straight_behind(&f, 0.01f);
    assert_near(f.view.field_of_view, def->field_of_view * (1.0f + def->widening), 1e-3);
    kw_world_destroy(f.world);
}

// A critically damped follower trails a steady rate r by 2 r / omega.
TEST(it_trails_a_steady_turn_by_what_its_frequency_says_and_no_more_than_its_limit) {
    for (int slow = 0; slow <= 1; slow++) {
        film f;
        film_kart(&f);
        f.camera.def.turn.slide = 0.0f;
        f.camera.def.turn.frequency = slow ? 0.1f : 1.0f;
        hold(&f, (kw_input){.throttle = 0.5f, .steer = 0.5f}, 8.0);
        float rate = -rig_read(f.world, f.vehicle).angular_velocity.y;
        float expected = slow ? f.camera.def.turn.max_lag : 2.0f * rate / KW_TAU;
        assert_near(atan2f(-film_eye(&f).x, -film_eye(&f).z), expected, rate / 60.0f + 0.005f);
        kw_world_destroy(f.world);
    }
}

static void weave(film *f, uint64_t tick) {
    rig_input(
        f->world, f->vehicle,
        (kw_input){.throttle = tick < 200 ? 1.0f : -1.0f, .steer = kw_sin((float)tick / 20.0f)});
}

TEST(the_view_is_the_same_at_18_30_and_144_frames_a_second) {
    static const double rates[] = {18.0, 30.0, 144.0};
    for (int32_t clock_mode = 0; clock_mode <= 1; clock_mode++) {
        film films[KW_COUNT_OF(rates)];
        for (size_t i = 0; i < KW_COUNT_OF(rates); i++) {
            film *f = &films[i];
            film_kart(f);
            kw_world_def def;
            assert_ok(kw_world_get_def(f->world, &def, &error));
            def.clock_mode = clock_mode;
            assert_ok(kw_world_set_def(f->world, &def, &error));
            rig_box(f->world, KW_MOTION_STATIC, kw_v3(200.0f, 8.0f, 1.0f), kw_pose_at(0, 4, -3, 0));
            f->script = weave;
            f->frames_a_second = rates[i];
            // So that the frames compared fall between ticks.
            assert_ok(kw_world_advance(f->world, 0.3 / 60.0, &error));
        }
        for (int sixth = 0; sixth < 36; sixth++) {
            for (size_t i = 0; i < KW_COUNT_OF(rates); i++) {
                film_run(&films[i], 1.0 / 6.0);
                assert_memory_equal(&films[i].camera.last.now, &films[0].camera.last.now,
                                    sizeof(kw_camera_rig));
                assert_at_most(
                    rig_distance(films[i].view.pose.position, films[0].view.pose.position), 1e-5);
                assert_near3(film_axis(&films[i], KW_FORWARD), film_axis(&films[0], KW_FORWARD),
                             1e-5);
            }
        }
        for (size_t i = 0; i < KW_COUNT_OF(rates); i++) {
            kw_world_destroy(films[i].world);
        }
    }
}

TEST(between_ticks_the_vehicle_holds_still_in_the_picture) {
    film f;
    film_kart(&f);
    f.frames_a_second = 144.0;
    hold(&f, (kw_input){.throttle = 0.7f, .steer = 0.5f}, 8.0);
    kw_vec3 eye = film_eye(&f);
    for (int frame = 0; frame < 24; frame++) {
        film_run(&f, 1.0 / 144.0);
        assert_near3(film_eye(&f), eye, 1e-3);
    }
    kw_world_destroy(f.world);
}

TEST(backing_up_to_a_wall_it_stays_in_front_of_that_and_then_eases_out) {
    film f;
    film_kart(&f);
    const kw_camera_def *def = &f.camera.def;
    rig_box(f.world, KW_MOTION_STATIC, kw_v3(40.0f, 8.0f, 1.0f), kw_pose_at(0.0, 4.0, -10.5, 0.0f));
    hold(&f, (kw_input){.throttle = -0.4f}, 6.0);
    assert_between(f.view.pose.position.z + 10.0, def->walls.radius, 1.2f * def->walls.radius);
    assert_near(film_eye(&f).y, def->height, 0.05);
    hold(&f, (kw_input){.throttle = 0.4f}, 4.0);
    assert_at_most(f.fastest_move, 10.0);
    assert_straight_behind(&f, 0.02f);
    kw_world_destroy(f.world);
}

TEST(it_ducks_into_a_tunnel_barely_higher_than_the_kart) {
    for (int i = 0; i < 3; i++) {
        film f;
        film_kart(&f);
        double roof = 0.7 + 0.4 * i;
        rig_box(f.world, KW_MOTION_STATIC, kw_v3(20.0f, 10.0f, 40.0f),
                kw_pose_at(0.0, roof + 5.0, 40.0, 0.0f));
        hold(&f, (kw_input){.throttle = 0.4f}, 5.5);
        assert_between(f.view.pose.position.z, 25.0, 55.0);
        assert_between(f.view.pose.position.y, 0.0, roof);
        assert_at_least(f.view.distance, 0.9f * f.camera.def.distance);
        film_run(&f, 4.0);
        assert_straight_behind(&f, 0.02f);
        kw_world_destroy(f.world);
    }
}

TEST(rivals_props_triggers_and_masked_bodies_do_not_move_it) {
    film f;
    film_kart(&f);
    f.camera.def.walls.mask = 1;
    kw_vehicle_def truck = kw_vehicle_preset(KW_PRESET_TRUCK);
    rig_vehicle(f.world, &truck, rig_standing(&truck, kw_pose_at(0.0, 0.0, -3.0, KW_PI / 2.0f)));
    rig_box(f.world, KW_MOTION_DYNAMIC, kw_v3(3.0f, 3.0f, 1.0f), kw_pose_at(0.0, 1.5, -5.0, 0.0f));
    kw_body_def def = kw_body_defaults();
    def.shape = kw_shape_box(kw_v3(9.0f, 9.0f, 0.1f));
    def.filter.category = 2;
    rig_body(f.world, &def, kw_pose_at(0.0, 0.0, -1.4, 0.0f));
    def.filter.category = 1;
    def.trigger = 1;
    rig_body(f.world, &def, kw_pose_at(0.0, 0.0, -1.4, 0.0f));
    film_run(&f, 0.5);
    assert_straight_behind(&f, 0.01f);
    kw_world_destroy(f.world);
}

TEST(it_is_never_in_a_wall_while_a_kart_blunders_through_a_maze) {
    random_source random = {7};
    float nearest = FLT_MAX;
    for (int run = 0; run < 6; run++) {
        film f;
        film_kart(&f);
        for (int i = 0; i < 30; i++) {
            float heading = random_between(&random, 0.0f, KW_TAU);
            float away = random_between(&random, 7.0f, 20.0f);
            kw_pose pose = {{away * sinf(heading), 1.0, away * cosf(heading)},
                            random_rotation(&random)};
            rig_box(f.world, KW_MOTION_STATIC, kw_v3(7.0f, 7.0f, 0.2f), pose);
        }
        for (int second = 0; second < 15; second++) {
            float steer = random_between(&random, -1.0f, 1.0f);
            hold(&f, (kw_input){.throttle = second % 3 == 2 ? -1.0f : 0.6f, .steer = steer}, 1.0);
        }
        nearest = kw_min(nearest, f.nearest / f.camera.def.distance);
        kw_world_destroy(f.world);
    }
    assert_at_most(nearest, 0.5);
}

TEST(it_keeps_level_and_ahead_through_flips_rolls_and_spins) {
    static const kw_vec3 spins[] = {{KW_TAU, 0, 0}, {0, KW_TAU, 0}, {0, 0, KW_TAU}};
    for (size_t i = 0; i < KW_COUNT_OF(spins); i++) {
        film f;
        film_kart(&f);
        hold(&f, (kw_input){.throttle = 1.0f}, 4.0);
        film_rewind(&f);
        kw_pose lifted = rig_read(f.world, f.vehicle).pose;
        lifted.position.y += 1.0;
        assert_ok(
            kw_body_teleport(f.world, kw_vehicle_body(f.world, f.vehicle, NULL), &lifted, &error));
        rig_launch(f.world, f.vehicle, kw_v3(0.0f, 12.0f, 26.0f), spins[i]);
        film_run(&f, 1.0);
        assert_at_most(f.most_tilt, resting_dip(&f.camera.def) + 0.02f);
        assert_at_most(f.fastest_turn, 1.0);
        kw_world_destroy(f.world);
    }
}

static void drive_on(film *f, uint64_t tick) {
    (void)tick;
    race *r = f->context;
    kw_vehicle_state state = rig_read(f->world, f->vehicle);
    kw_input input;
    assert_ok(
        kw_driver_update(r->racers.drivers, r->track, &state, 1, 0, 1.0f / 60.0f, &input, &error));
    rig_input(f->world, f->vehicle, input);
}

TEST(it_follows_a_kart_round_a_loop_from_the_inside) {
    race r;
    race_begin(&r, make_track(sketch_loop(12.0, 10.0, 4.5f)), KW_PRESET_KART, 1);
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    def.drive.top_speed = 32.0f;
    race_retune(&r, 0, &def);
    film f;
    film_start(&f, r.world, r.vehicles[0], def.chassis.size);
    f.script = drive_on;
    f.context = &r;
    film_run(&f, 14.0);
    assert_at_least(f.most_tilt, 0.9f * KW_PI);
    assert_at_least(f.nearest, 0.85f * f.camera.def.distance);
    assert_at_most(f.fastest_turn, 1.5f * def.drive.top_speed / 12.0f);
    assert_near(rig_tilt(f.view.pose), resting_dip(&f.camera.def), 0.02);
    assert_at_least(f.shown.position.z, 50.0);
    race_end(&r);
}

TEST(behind_a_boat_it_stays_level_above_the_waves_and_heaves_less) {
    kw_world *world = rig_world(60.0f);
    kw_water_def sea = kw_water_defaults();
    sea.wave_count = 1;
    sea.waves[0] = (kw_wave){.amplitude = 0.6f, .wavelength = 20.0f, .heading = 2.5f};
    assert_ok((kw_water_create(world, &sea, &error), error.status));
    film f;
    film_preset(&f, world, KW_PRESET_SPEEDBOAT, kw_pose_at(0.0, 0.0, 0.0, 0.0f));
    hold(&f, (kw_input){.throttle = 0.4f}, 8.0);
    double boat_travel = 0.0, camera_travel = 0.0;
    for (int i = 0; i < 400; i++) {
        double boat = f.shown.position.y, camera = f.view.pose.position.y;
        film_run(&f, 0.01);
        boat_travel += fabs(f.shown.position.y - boat);
        camera_travel += fabs(f.view.pose.position.y - camera);
        assert_near(film_axis(&f, KW_LEFT).y, 0.0, 1e-3);
    }
    assert_at_least(boat_travel, 3.0);
    assert_at_most(camera_travel, 0.5 * boat_travel);

    f.camera.def.height = 0.0f;
    f.camera.def.look_ahead = 0.0f;
    for (int i = 0; i < 200; i++) {
        film_run(&f, 0.02);
        kw_world_state state;
        kw_water_sample water;
        assert_ok(kw_world_read(world, &state, &error));
        assert_ok(kw_water_evaluate(&sea, state.time - state.display_lag / 60.0,
                                    &f.view.pose.position, 1, &water, &error));
        assert_at_most(water.depth, -0.99f * f.camera.def.walls.radius);
    }
    kw_world_destroy(world);
}

TEST(it_dives_with_a_submarine) {
    kw_world *world = rig_world(60.0f);
    kw_water_def sea = kw_water_defaults();
    assert_ok((kw_water_create(world, &sea, &error), error.status));
    film f;
    film_preset(&f, world, KW_PRESET_SUBMARINE, kw_pose_at(0.0, 0.0, 0.0, 0.0f));
    hold(&f, (kw_input){.throttle = 1.0f, .pitch = -1.0f}, 10.0);
    assert_at_most(f.view.pose.position.y, -5.0);
    assert_at_most(f.furthest, 1.3f * f.camera.def.distance);
    kw_world_destroy(world);
}

TEST(it_takes_off_loops_and_banks_with_a_plane) {
    kw_world *world = rig_world(60.0f);
    rig_floor(world);
    film f;
    film_preset(&f, world, KW_PRESET_PLANE, kw_pose_at(0.0, 0.0, 0.0, 0.0f));
    hold(&f, (kw_input){.throttle = 1.0f}, 6.0);
    hold(&f, (kw_input){.throttle = 1.0f, .pitch = 0.3f}, 3.0);
    hold(&f, (kw_input){.throttle = 1.0f}, 4.0);
    kw_vehicle_state plane = rig_read(world, f.vehicle);
    float loop_rate = plane.speed / plane.limits.pitch_radius;
    hold(&f, (kw_input){.throttle = 1.0f, .pitch = 1.0f}, KW_TAU / loop_rate);
    assert_at_least(f.most_tilt, 0.9f * KW_PI);
    assert_at_most(f.fastest_turn, 1.5f * loop_rate);
    hold(&f, (kw_input){.throttle = 1.0f}, 5.0);
    hold(&f, (kw_input){.throttle = 1.0f, .roll = 0.3f}, 0.8);
    f.camera.def.turn.tilt_frequency = 30.0f;
    film_run(&f, 0.1);
    float bank = asinf(kw_rotate(f.shown.rotation, KW_LEFT).y);
    assert_at_least(bank, 0.2);
    assert_near(asinf(film_axis(&f, KW_LEFT).y),
                bank - (1.0f - f.camera.def.turn.bank) * sinf(bank) * cosf(bank), 0.05);
    kw_world_destroy(world);
}

TEST(in_space_it_takes_a_ships_own_up_whatever_that_is) {
    kw_world_def world_def = kw_world_defaults();
    world_def.gravity = KW_ZERO;
    kw_world *world = rig_world_from(&world_def);
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_STARFIGHTER);
    kw_vehicle ship;
    assert_ok((ship = kw_ship_create(world, &def, NULL, &error), error.status));
    film f;
    film_start(&f, world, ship, kw_v3(4.0f, 1.5f, 6.0f));
    random_source random = {3};
    for (int second = 0; second < 12; second++) {
        kw_vec3 stick = random_direction(&random);
        hold(&f,
             (kw_input){
                 .throttle = 1.0f, .steer = stick.x, .pitch = fabsf(stick.y), .roll = stick.z},
             1.0);
    }
    assert_at_least(f.most_tilt, 2.0);
    assert_at_most(f.fastest_turn, 5.0);
    hold(&f, (kw_input){.throttle = 1.0f}, 6.0);
    assert_straight_behind(&f, 0.1f);
    kw_world_destroy(world);
}

TEST(a_respawn_is_a_cut_with_no_streak) {
    film f;
    film_kart(&f);
    hold(&f, (kw_input){.throttle = 1.0f, .steer = 1.0f}, 3.0);
    uint32_t cuts = f.view.cuts;
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    kw_pose pose = rig_standing(&def, kw_pose_at(300.0, 0.0, 100.0, 2.0f));
    assert_ok(kw_vehicle_reset(f.world, f.vehicle, &pose, &error));
    film_rewind(&f);
    for (int frame = 0; frame < 10; frame++) {
        assert_straight_behind(&f, 0.01f);
        assert_int_equal(f.view.cuts, cuts + 1);
        film_run(&f, 0.01);
    }
    kw_world_destroy(f.world);
}

TEST(a_rollback_may_leave_the_camera_alone_or_copy_it) {
    film f;
    film_kart(&f);
    f.script = weave;
    rig_run(f.world, 2.0f);
    size_t size = 0;
    assert_ok(kw_world_save(f.world, NULL, 0, &size, &error));
    void *snapshot = malloc(size);
    assert_ok(kw_world_save(f.world, snapshot, size, &size, &error));
    kw_camera saved = f.camera;
    rig_run(f.world, 0.2f);
    kw_camera expected = f.camera;
    for (int copies = 0; copies <= 1; copies++) {
        assert_ok(kw_world_restore(f.world, snapshot, size, NULL, 0, &error));
        f.camera = copies ? saved : f.camera;
        rig_run(f.world, 0.2f);
        assert_memory_equal(&f.camera.last.now, &expected.last.now, sizeof expected.last.now);
    }
    free(snapshot);
    kw_world_destroy(f.world);
}

TEST(it_looks_back_at_once_and_works_under_any_gravity) {
    kw_world_def def = kw_world_defaults();
    def.gravity = kw_v3(9.81f, 0.0f, 0.0f);
    kw_world *world = rig_world_from(&def);
    kw_pose ground = {{1e5, 0.0, 1e5}, kw_quat_exp(kw_scale(KW_FORWARD, KW_PI / 2.0f))};
    rig_floor_at(world, ground);
    film f;
    film_preset(&f, world, KW_PRESET_BUGGY, ground);
    hold(&f, (kw_input){.throttle = 0.3f}, 6.0);
    assert_straight_behind(&f, 0.02f);
    f.camera.def.orbit_yaw = KW_PI;
    film_rewind(&f);
    assert_near3(film_eye(&f), kw_v3(0.0f, f.camera.def.height, f.camera.def.distance), 0.02);
    kw_world_destroy(world);
}

TEST(bad_calls_are_refused_by_name) {
    film f;
    film_kart(&f);
    kw_camera camera = f.camera, blank = {0};
    assert_refused(kw_camera_update(&blank, f.world, &error), KW_ERROR_STATE, "kw_camera_start");
    assert_refused(kw_camera_read(&camera, NULL, &f.view, &error), KW_ERROR_ARGUMENT, "world");
    camera.def.walls.radius = -1.0f;
    assert_refused(kw_camera_update(&camera, f.world, &error), KW_ERROR_ARGUMENT, "walls.radius");
    camera = f.camera;
    camera.last.now.give.y = NAN;
    assert_refused(kw_camera_read(&camera, f.world, &f.view, &error), KW_ERROR_ARGUMENT,
                   "last.now.give");
    assert_ok(kw_vehicle_destroy(f.world, f.vehicle, &error));
    assert_refused(kw_camera_update(&f.camera, f.world, &error), KW_ERROR_HANDLE, "vehicle");
    kw_world_destroy(f.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_sits_where_its_def_says_at_rest_and_at_top_speed),
        cmocka_unit_test(
            it_trails_a_steady_turn_by_what_its_frequency_says_and_no_more_than_its_limit),
        cmocka_unit_test(the_view_is_the_same_at_18_30_and_144_frames_a_second),
        cmocka_unit_test(between_ticks_the_vehicle_holds_still_in_the_picture),
        cmocka_unit_test(backing_up_to_a_wall_it_stays_in_front_of_that_and_then_eases_out),
        cmocka_unit_test(it_ducks_into_a_tunnel_barely_higher_than_the_kart),
        cmocka_unit_test(rivals_props_triggers_and_masked_bodies_do_not_move_it),
        cmocka_unit_test(it_is_never_in_a_wall_while_a_kart_blunders_through_a_maze),
        cmocka_unit_test(it_keeps_level_and_ahead_through_flips_rolls_and_spins),
        cmocka_unit_test(it_follows_a_kart_round_a_loop_from_the_inside),
        cmocka_unit_test(behind_a_boat_it_stays_level_above_the_waves_and_heaves_less),
        cmocka_unit_test(it_dives_with_a_submarine),
        cmocka_unit_test(it_takes_off_loops_and_banks_with_a_plane),
        cmocka_unit_test(in_space_it_takes_a_ships_own_up_whatever_that_is),
        cmocka_unit_test(a_respawn_is_a_cut_with_no_streak),
        cmocka_unit_test(a_rollback_may_leave_the_camera_alone_or_copy_it),
        cmocka_unit_test(it_looks_back_at_once_and_works_under_any_gravity),
        cmocka_unit_test(bad_calls_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
