// The rally car against a world's meshes, props and other vehicles.
#include "scenarios/rally_rig.h"

#include "support/dice.h"
#include "unit/rally/random_def.h"

static kw_vec3 velocity_of(const kw_world *world, kw_body body) {
    return rig_read_body(world, body).velocity;
}

TEST(a_kart_or_a_crate_takes_its_share_of_momentum_by_mass) {
    for (int i = 0; i < 4; i++) {
        kw_world_def weightless = kw_world_defaults();
        weightless.gravity = KW_ZERO;
        kw_world *world = rig_world_from(&weightless);
        float mass = i < 2 ? 200.0f : 5000.0f;
        kw_body target;
        if (i % 2 == 0) {
            kw_vehicle_def kart = kw_vehicle_preset(KW_PRESET_KART);
            kart.mass = mass;
            target = rig_read(world, rig_vehicle(world, &kart, kw_pose_at(0, 0.6, 6, 0))).body;
        } else {
            kw_body_def crate = kw_body_defaults();
            crate.motion = KW_MOTION_DYNAMIC;
            crate.mass = mass;
            crate.drag = 0;
            target = rig_body(world, &crate, kw_pose_at(0, 0.6, 6, 0));
        }
        kw_rally_def def = kw_rally_defaults();
        kw_vehicle car = rally_parked(world, &def);
        rig_launch(world, car, kw_v3(0, 0, 20), KW_ZERO);
        rig_run(world, 1);
        float speed = rig_read(world, car).velocity.z, other = velocity_of(world, target).z;
        assert_near((def.mass * speed + mass * other) / def.mass, 20, 0.05);
        assert_at_least(other, speed - 0.1f);
        assert_at_most(def.mass * speed * speed + mass * other * other, def.mass * 20 * 20);
        assert_at_least(rig_count_events(world, KW_EVENT_COLLISION), 1);
        kw_world_destroy(world);
    }
}

TEST(a_wall_squeezes_it_and_it_springs_back) {
    kw_world *world = rig_world(240);
    rig_floor(world);
    kw_body wall = rig_box(world, KW_MOTION_STATIC, kw_v3(20, 6, 0.02f), kw_pose_at(0, 0, 4, 0));
    kw_vehicle car = rally_parked(world, NULL);
    rig_launch(world, car, kw_v3(0, 0, 20), KW_ZERO);
    float shortest = FLT_MAX, length = 0;
    for (int tick = 0; tick < 480; tick++) {
        rig_step(world);
        kw_rally_state state = rally_read(world, car);
        length = state.points[4].z - state.points[6].z;
        shortest = kw_min(shortest, length);
    }
    float rest_length = kw_rally_defaults().chassis.size.z;
    assert_between(rest_length - shortest, 0.03, 0.25);
    assert_near(length, rest_length, 0.005);
    kw_event event;
    assert_int_equal(kw_world_poll_events(world, &event, 1), 1);
    assert_int_equal(event.type, KW_EVENT_COLLISION);
    assert_int_equal(event.target.body.index, wall.index);
    assert_near(event.speed, 20, 0.5);
    kw_world_destroy(world);
}

static double profile_height(const kw_vec2 *profile, double z) {
    while (profile[1].x < z) {
        profile++;
    }
    return profile[0].y +
           (profile[1].y - profile[0].y) * (z - profile[0].x) / (profile[1].x - profile[0].x);
}

TEST(no_point_goes_under_a_mesh_of_ramps_dips_and_kerbs) {
    static const kw_vec2 profile[] = {{-50, 0},    {10, 0}, {10.01f, 0.15f}, {20, 0.15f},
                                      {20.01f, 0}, {30, 0}, {34, -0.8f},     {38, 0},
                                      {50, 0},     {56, 2}, {62, 0},         {900, 0}};
    for (int speed = 4; speed <= 38; speed += 2) {
        kw_world *world = rig_world(60);
        rig_strip(world, profile, KW_COUNT_OF(profile), 400);
        kw_vehicle car =
            rally_car(world, NULL, kw_pose_at(0, REST_HEIGHT, 0, 0.05f * (float)(speed % 8)));
        rig_launch(world, car,
                   kw_rotate(rig_read(world, car).pose.rotation, kw_v3(0, 0, (float)speed)),
                   KW_ZERO);
        rig_input(world, car, (kw_input){.throttle = (float)speed / 38.0f});
        for (int tick = 0; tick < 60 * 100 / speed; tick++) {
            rig_step(world);
            kw_point points[KW_RALLY_POINTS];
            rally_points(world, car, points);
            for (int i = 0; i < KW_RALLY_POINTS; i++) {
                // A wheel may be a centimetre into the face of a kerb before it is set on top.
                double ground = fmin(profile_height(profile, points[i].z - 0.02),
                                     profile_height(profile, points[i].z + 0.02));
                assert_at_least(points[i].y - ground, -0.005);
            }
        }
        assert_at_least(rig_read(world, car).pose.position.z, 62);
        kw_world_destroy(world);
    }
}

TEST(it_drives_under_a_bridge_and_does_not_climb_a_ledge) {
    kw_world *world = rig_world(60);
    rig_floor(world);
    rig_strip(world, (kw_vec2[]){{5, 1.3f}, {15, 1.3f}}, 2, 20);
    rig_box(world, KW_MOTION_STATIC, kw_v3(20, 1.2f, 10), kw_pose_at(0, 0, 35, 0));
    kw_vehicle car = rally_parked(world, NULL);
    rig_input(world, car, (kw_input){.throttle = 0.3f});
    rig_run(world, 8);
    kw_point end = rig_read(world, car).pose.position;
    assert_near(end.z, 30 - kw_rally_defaults().chassis.size.z / 2, 0.05);
    assert_near(end.y, REST_HEIGHT, 0.1);
    assert_int_equal(rig_count_events(world, KW_EVENT_COLLISION), 1);
    kw_world_destroy(world);
}

TEST(it_drives_round_the_inside_of_a_loop) {
    enum {
        FACETS = 64
    };
    const float radius = 14;
    kw_vec2 profile[FACETS + 1];
    for (int i = 0; i <= FACETS; i++) {
        float angle = KW_TAU * (float)i / FACETS;
        profile[i] = (kw_vec2){radius * sinf(angle), radius * (1 - cosf(angle))};
    }
    kw_rally_def def = kw_rally_defaults();
    def.suspension.frequency = 4;
    kw_world *world = rig_world(60);
    rig_strip(world, profile, FACETS + 1, 30);
    kw_vehicle car = rally_car(world, &def, kw_pose_at(0, REST_HEIGHT + 0.1, 0, 0));
    rig_launch(world, car, kw_v3(0, 0, 30), kw_v3(-30 / radius, 0, 0));
    rig_input(world, car, (kw_input){.throttle = 0.8f});
    float turned = 0;
    for (int tick = 0; tick < 240; tick++) {
        rig_step(world);
        turned -= rig_read(world, car).angular_velocity.x / 60;
    }
    assert_at_least(turned, KW_TAU);
    assert_int_equal(rig_count_events(world, KW_EVENT_TAKEOFF), 0);
    kw_world_destroy(world);
}

TEST(it_gets_up_from_its_side_roof_or_nose_and_says_so) {
    const kw_vec3 turns[] = {{0, 0, KW_PI / 2}, {0, 0, KW_PI}, {KW_PI / 2 + 0.1f, 0, 0}};
    for (size_t i = 0; i < KW_COUNT_OF(turns); i++) {
        kw_world_def sleepy = kw_world_defaults();
        kw_world *world = rig_world_from(&sleepy);
        rig_floor(world);
        kw_vehicle car = rally_car(world, NULL, (kw_pose){{0, 1.9, 0}, kw_quat_exp(turns[i])});
        int32_t righting = 0;
        for (int tick = 0; tick < 360; tick++) {
            rig_step(world);
            righting |= rig_read(world, car).righting;
        }
        assert_int_equal(righting, 1);
        assert_int_equal(rig_read(world, car).grounded, 4);
        assert_at_most(rig_tilt(rig_read(world, car).pose), 2 * DEGREES);
        kw_world_destroy(world);
    }
}

TEST(wedged_with_two_wheels_up_a_wall_it_gets_down) {
    kw_world *world = rig_world(60);
    rig_floor(world);
    rig_box(world, KW_MOTION_STATIC, kw_v3(2, 10, 20), kw_pose_at(1, 0, 0, 0));
    kw_vehicle car =
        rally_car(world, NULL, (kw_pose){{-1.2, 1.17, 0}, kw_quat_exp(kw_v3(0, 0, 47 * DEGREES))});
    rig_input(world, car, (kw_input){.brake = 1});
    rig_run(world, 0.9f);
    assert_at_least(rig_tilt(rig_read(world, car).pose), 35 * DEGREES);
    rig_run(world, 5);
    assert_at_most(rig_tilt(rig_read(world, car).pose), 26 * DEGREES);
    kw_world_destroy(world);
}

TEST(it_parks_on_a_loose_slab_and_both_come_to_rest) {
    const float masses[] = {30, 1000, 20000};
    for (size_t i = 0; i < KW_COUNT_OF(masses); i++) {
        kw_world *world = rig_world(60);
        rig_floor(world);
        kw_body_def def = kw_body_defaults();
        def.motion = KW_MOTION_DYNAMIC;
        def.shape = kw_shape_box(kw_v3(4, 0.4f, 6));
        def.mass = masses[i];
        kw_body slab = rig_body(world, &def, kw_pose_at(0, 0.2, 0, 0));
        kw_vehicle car = rally_car(world, NULL, kw_pose_at(0.3, 1.5, 0.5, 0.2f));
        rig_input(world, car, (kw_input){.brake = 1});
        rig_run(world, 5);
        kw_vehicle_state state = rig_read(world, car);
        assert_near(state.pose.position.y, 0.4 + REST_HEIGHT, 0.01);
        assert_near3(state.velocity, KW_ZERO, 0.005);
        assert_near3(velocity_of(world, slab), KW_ZERO, 0.005);
        assert_int_equal(state.wheels[0].ground.index, slab.index);
        kw_world_destroy(world);
    }
}

// A restore checks that every number of the state is finite and in range.
TEST(any_def_thrown_at_any_speed_leaves_a_state_that_restores) {
    static unsigned char snapshot[1 << 16];
    for (int seed = 0; seed < (int)case_count(30); seed++) {
        random_source random = {(uint64_t)seed};
        kw_world *world = rig_world(random_between(&random, 10, 120));
        rig_floor(world);
        kw_rally_def def = random_def(&random);
        kw_vehicle car = rally_car(world, &def, (kw_pose){{0, 7, 0}, random_rotation(&random)});
        float fury = random_between(&random, 0, 0.999f);
        kw_vec3 velocity = kw_scale(random_direction(&random), fury * fury * KW_MAX_SPEED);
        rig_launch(world, car, velocity,
                   kw_scale(random_direction(&random), fury * fury * KW_MAX_SPIN));
        rig_input(world, car, (kw_input){.throttle = 1, .steer = 1});
        for (int tick = 0; tick < 20; tick++) {
            rig_step(world);
            size_t size = 0;
            assert_ok(kw_world_save(world, snapshot, sizeof snapshot, &size, &error));
            assert_ok(kw_world_restore(world, snapshot, size, NULL, 0, &error));
        }
        kw_world_destroy(world);
    }
}

// A yard of thin triangles, this far from its middle to each wall, with a floor and a roof.
#define YARD 20.0f

static void build_yard(kw_world *world) {
    const kw_vec2 ring[] = {{-YARD, 0}, {YARD, 0}, {YARD, 2 * YARD}, {-YARD, 2 * YARD}, {-YARD, 0}};
    rig_strip(world, ring, KW_COUNT_OF(ring), 2 * YARD);
    for (int side = -1; side <= 1; side += 2) {
        float x = (float)side * YARD;
        rig_quads(
            world,
            (kw_vec3[]){{x, 0, -YARD}, {x, 0, YARD}, {x, 2 * YARD, YARD}, {x, 2 * YARD, -YARD}}, 4);
    }
}

// Into a wall, into the ground in any attitude, or into a second car. Returns the number of cars.
static int stage_crash(kw_world *world, int kind, random_source *random, kw_vehicle cars[2]) {
    float speed = random_between(random, 10, 80);
    kw_pose pose = kw_pose_at(0, REST_HEIGHT, 0, random_between(random, 0, KW_TAU));
    kw_vec3 way = kw_rotate(pose.rotation, KW_FORWARD), spin = KW_ZERO;
    if (kind == 1) {
        pose = (kw_pose){{0, 3, 0}, random_rotation(random)};
        way = random_direction(random);
        way.y = -fabsf(way.y);
        spin = kw_scale(random_direction(random), 10);
    }
    cars[0] = rally_car(world, NULL, pose);
    rig_launch(world, cars[0], kw_scale(way, speed), spin);
    if (kind < 2) {
        return 1;
    }
    kw_rally_def def = kw_rally_defaults();
    def.mass *= random_between(random, 0.3f, 3);
    cars[1] =
        rally_car(world, &def,
                  kw_pose_at(6 * way.x, REST_HEIGHT, 6 * way.z, random_between(random, 0, KW_TAU)));
    rig_launch(world, cars[1], kw_scale(way, -random_between(random, 0, 80)), KW_ZERO);
    return 2;
}

static double depth_outside(kw_point at) {
    return fmax(fmax(fabs(at.x), fabs(at.z)), fabs(at.y - YARD)) - YARD;
}

// Brakes until every car is nearly still and stands on its wheels. One that leans on a wall or on
// the other car is given the whole time.
static void let_settle(kw_world *world, const kw_vehicle *cars, int count) {
    for (int i = 0; i < count; i++) {
        rig_input(world, cars[i], (kw_input){.brake = 1});
    }
    bool moving = true;
    for (int tick = 0; moving && tick < 30 * 60; tick++) {
        rig_step(world);
        moving = false;
        for (int i = 0; i < count; i++) {
            kw_vehicle_state state = rig_read(world, cars[i]);
            assert_at_most(depth_outside(state.pose.position), 0);
            moving = moving || kw_length(state.velocity) > 0.5f || state.grounded < 4 ||
                     rig_tilt(state.pose) > 10 * DEGREES;
        }
    }
}

// Every car must be able to leave the spot, by shunting to and fro. One may be in another's way.
static void drive_off(kw_world *world, const kw_vehicle *cars, int count, random_source *random) {
    kw_point spots[2];
    float moved[2] = {0, count == 2 ? 0 : FLT_MAX};
    for (int i = 0; i < count; i++) {
        spots[i] = rig_read(world, cars[i]).pose.position;
    }
    for (int shunt = 0; shunt < 20 && kw_min(moved[0], moved[1]) < 1; shunt++) {
        for (int i = 0; i < count; i++) {
            float throttle = random_below(random, 2) == 0 ? 0.2f : -0.5f;
            rig_input(world, cars[i],
                      (kw_input){.throttle = throttle, .steer = random_between(random, -1, 1)});
        }
        rig_run(world, 1);
        for (int i = 0; i < count; i++) {
            moved[i] =
                kw_max(moved[i], rig_distance(spots[i], rig_read(world, cars[i]).pose.position));
        }
    }
    assert_at_least(kw_min(moved[0], moved[1]), 1);
}

TEST(crashes_leave_no_car_inverted_stuck_or_through_a_wall) {
    kw_vec3 half_size = kw_scale(kw_rally_defaults().chassis.size, 0.5f);
    for (int seed = 0; seed < (int)case_count(100); seed++) {
        random_source random = {(uint64_t)seed};
        kw_world *world = rig_world(60);
        build_yard(world);
        kw_vehicle cars[2];
        int count = stage_crash(world, seed % 3, &random, cars);
        let_settle(world, cars, count);
        drive_off(world, cars, count, &random);
        let_settle(world, cars, count);
        for (int i = 0; i < count; i++) {
            assert_at_most(rig_tilt(rig_read(world, cars[i]).pose), 45 * DEGREES);
            kw_rally_state state = rally_read(world, cars[i]);
            for (int k = 0; k < KW_RALLY_WHEELS; k++) {
                kw_vec3 corner =
                    kw_mul(half_size, kw_v3(k % 2 == 0 ? 1.0f : -1.0f, 1, k < 2 ? 1.0f : -1.0f));
                assert_near3(state.points[KW_RALLY_WHEELS + k], corner, 0.1);
                assert_at_most(state.points[k].y, -half_size.y);
            }
        }
        kw_world_destroy(world);
    }
}

TEST(no_point_enters_a_wall_or_the_ground_in_a_crash) {
    for (int seed = 0; seed < (int)case_count(90); seed++) {
        random_source random = {(uint64_t)seed};
        kw_world *world = rig_world(60);
        build_yard(world);
        kw_vehicle cars[2];
        stage_crash(world, seed % 3, &random, cars);
        for (int tick = 0; tick < 120; tick++) {
            rig_step(world);
            kw_point points[KW_RALLY_POINTS];
            rally_points(world, cars[0], points);
            for (int i = 0; i < KW_RALLY_POINTS; i++) {
                assert_at_most(depth_outside(points[i]), 0.05);
            }
        }
        kw_world_destroy(world);
    }
}

TEST(neither_a_post_that_it_just_misses_nor_a_light_crate_catches_a_wheel) {
    for (int trial = 0; trial < 16; trial++) {
        kw_world *world = rig_world(60);
        rig_floor(world);
        kw_body_def def = kw_body_defaults();
        def.shape = kw_shape_box(kw_v3(1, 2, 1));
        def.motion = trial % 2 == 0 ? KW_MOTION_STATIC : KW_MOTION_DYNAMIC;
        def.mass = 1;
        rig_body(world, &def, kw_pose_at(trial % 2 == 0 ? 1.43 : 0.9, 1, 20 + 0.04 * trial, 0));
        kw_vehicle car = rally_parked(world, NULL);
        rig_launch(world, car, kw_v3(0, 0, 38), KW_ZERO);
        kw_vehicle_state state = rig_hold(world, car, (kw_input){.throttle = 1}, 1);
        assert_near3(state.velocity, kw_v3(0, 0, 38), 0.3);
        kw_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_kart_or_a_crate_takes_its_share_of_momentum_by_mass),
        cmocka_unit_test(a_wall_squeezes_it_and_it_springs_back),
        cmocka_unit_test(no_point_goes_under_a_mesh_of_ramps_dips_and_kerbs),
        cmocka_unit_test(it_drives_under_a_bridge_and_does_not_climb_a_ledge),
        cmocka_unit_test(it_drives_round_the_inside_of_a_loop),
        cmocka_unit_test(it_gets_up_from_its_side_roof_or_nose_and_says_so),
        cmocka_unit_test(wedged_with_two_wheels_up_a_wall_it_gets_down),
        cmocka_unit_test(it_parks_on_a_loose_slab_and_both_come_to_rest),
        cmocka_unit_test(any_def_thrown_at_any_speed_leaves_a_state_that_restores),
        cmocka_unit_test(crashes_leave_no_car_inverted_stuck_or_through_a_wall),
        cmocka_unit_test(no_point_enters_a_wall_or_the_ground_in_a_crash),
        cmocka_unit_test(neither_a_post_that_it_just_misses_nor_a_light_crate_catches_a_wheel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
