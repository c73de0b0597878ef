// Rules that let a vehicle pass through things.
#include "support/rules.h"

TEST(a_crate_breaks_once_above_a_fifth_of_top_speed_and_holds_below_it) {
    kw_rule smash = rule_smash();
    lane fast = rules_lane(KW_MOTION_STATIC, 4.1f, &smash);
    rig_run(fast.world, 3.0f);
    kw_event event;
    assert_int_equal(rules_collisions(fast.world, &event), 1);
    assert_string_equal(event.rule, "smash");
    assert_true(event.target.body.index == fast.crate.index && event.impulse == 0.0f);
    assert_true(event.on_target.damage == 25.0f && event.on_source.damage == 0.0f);
    assert_near(event.position.z, 5.0, 1e-3);
    assert_near(rig_read(fast.world, fast.car).pose.position.z, 3.0 * 4.1, 1e-3);
    kw_world_destroy(fast.world);

    lane slow = rules_lane(KW_MOTION_STATIC, 3.9f, &smash);
    assert_string_equal(rules_await(slow.world, 2.0f).rule, "wall");
    rig_run(slow.world, 1.0f);
    assert_near(rig_read(slow.world, slow.car).pose.position.z, 4.0, 0.01);
    kw_world_destroy(slow.world);
}

TEST(a_pair_stays_ignored_until_it_parts_even_asleep) {
    kw_rule smash = rule_smash();
    lane l = rules_lane(KW_MOTION_STATIC, 4.5f, &smash);
    kw_world_def def;
    assert_ok(kw_world_get_def(l.world, &def, &error));
    def.sleeping = 1;
    assert_ok(kw_world_set_def(l.world, &def, &error));
    (void)rules_await(l.world, 2.0f);
    rig_input(l.world, l.car, (kw_input){.brake = 1.0f});
    rig_run(l.world, 4.0f);
    kw_body_state inside = rig_read_body(l.world, l.body);
    assert_true(inside.asleep);
    assert_between(inside.pose.position.z, 4.3, 6.0);

    rig_input(l.world, l.car, (kw_input){.throttle = 0.1f});
    rig_run(l.world, 3.0f);
    assert_at_least(rig_read(l.world, l.car).pose.position.z, 8.0);
    assert_int_equal(rules_collisions(l.world, NULL), 0);

    rig_input(l.world, l.car, (kw_input){.throttle = -0.3f});
    assert_string_equal(rules_await(l.world, 5.0f).rule, "wall");
    kw_world_destroy(l.world);
}

TEST(a_near_miss_breaks_nothing) {
    kw_rule ghost = rule_smash();
    ghost.when.min_speed_ratio = 0.0f;
    lane l = rules_lane(KW_MOTION_STATIC, 15.0f, &ghost);
    kw_pose beside = kw_pose_at(1.0 + 0.65 + 0.02, 0.4, 5.5, 0.0f);
    assert_ok(kw_body_teleport(l.world, l.crate, &beside, &error));
    rig_run(l.world, 1.0f);
    assert_int_equal(rules_collisions(l.world, NULL), 0);
    kw_world_destroy(l.world);
}

TEST(a_wall_behind_an_ignored_poster_still_stops_the_vehicle) {
    for (int i = 0; i < 8; i++) {
        kw_rule smash = rule_smash();
        lane l = rules_lane(KW_MOTION_STATIC, 90.0f + 3.0f * (float)i, &smash);
        const kw_vec3 wall[] = {{9, -1, 5.01f}, {-9, -1, 5.01f}, {-9, 9, 5.01f}, {9, 9, 5.01f}};
        (void)rig_quads(l.world, wall, KW_COUNT_OF(wall));
        rig_run(l.world, 0.3f);
        assert_near(rig_read(l.world, l.car).pose.position.z, 4.01, 0.02);
        kw_world_destroy(l.world);
    }
}

TEST(wheels_do_not_climb_a_low_crate_that_is_being_smashed) {
    for (int32_t preset = 0; preset < LAND_PRESETS; preset++) {
        kw_world *world = rig_world(60.0f);
        (void)rig_floor(world);
        kw_vehicle_def def = rig_linear(preset, 20.0f, 3.0f);
        kw_vehicle car = rules_roll(world, &def, 0, 0, 0, 15.0f);
        float height = def.suspension.ride_height + 0.05f;
        kw_rule smash = rule_smash();
        rules_give(
            world,
            rig_box(world, KW_MOTION_STATIC, kw_v3(6, 2 * height, 3), kw_pose_at(0, 0, 8, 0)),
            &smash, 1);
        for (int tick = 0; tick < 60; tick++) {
            rig_step(world);
            assert_near(rig_read(world, car).pose.position.y, rig_rest_height(&def), 1e-3);
        }
        assert_int_equal(rules_collisions(world, NULL), 1);
        kw_world_destroy(world);
    }
}

TEST(a_parked_vehicle_falls_through_a_bridge_that_turns_against_its_team) {
    kw_world_def world_def = kw_world_defaults();
    kw_world *world = rig_world_from(&world_def);
    kw_body bridge = rig_box(world, KW_MOTION_STATIC, kw_v3(9, 0.2f, 9), kw_pose_at(0, -0.1, 0, 0));
    kw_rule trap = rule_named("trap", 0);
    trap.when.relation = KW_RELATION_ENEMY;
    trap.then.ignore = 1;
    rules_give(world, bridge, &trap, 1);
    rules_identify(world, bridge, (kw_identity){.team = 1});
    kw_vehicle_def def = rules_kart();
    kw_body car = kw_vehicle_body(world, rig_parked(world, &def), NULL);
    rules_identify(world, car, (kw_identity){.team = 1});
    rig_run(world, 2.0f);
    assert_true(rig_read_body(world, car).asleep);

    rules_identify(world, bridge, (kw_identity){.team = 2});
    rig_run(world, 1.0f);
    assert_near(rig_read_body(world, car).velocity.y, -9.81f, 0.2f);
    kw_world_destroy(world);
}

TEST(a_landing_is_predicted_on_the_floor_under_an_ignored_roof) {
    kw_rule ghost = rule_named("ghost", 0);
    ghost.then.ignore = 1;
    lane l = rules_lane(KW_MOTION_STATIC, 0.0f, NULL);
    rules_give(l.world, rig_box(l.world, KW_MOTION_STATIC, kw_v3(9, 1, 9), kw_pose_at(0, 5, 0, 0)),
               &ghost, 1);
    kw_pose above = kw_pose_at(0.0, 15.0, 0.0, 0.0f);
    assert_ok(kw_body_teleport(l.world, l.body, &above, &error));
    rig_run(l.world, 0.5f);
    kw_vehicle_state state = rig_read(l.world, l.car);
    assert_int_equal(state.landing.type, KW_LANDING_GROUND);
    assert_between(state.landing.pose.position.y, 0.3, 0.7);
    kw_world_destroy(l.world);
}

enum {
    ROAD = 0,
    HEDGE = 7
};

// One mesh: a road at y = 0, and a quad of hedge that a rule ignores.
static kw_world *road_with_hedge(const kw_vec3 quad[4]) {
    const kw_vec3 corners[] = {{-9, 0, -9}, {-9, 0, 99}, {9, 0, 99}, {9, 0, -9},
                               quad[0],     quad[1],     quad[2],    quad[3]};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7};
    const uint16_t surfaces[] = {ROAD, ROAD, HEDGE, HEDGE};
    kw_mesh_def mesh = kw_mesh_defaults();
    mesh.vertices = corners;
    mesh.vertex_count = KW_COUNT_OF(corners);
    mesh.indices = indices;
    mesh.surfaces = surfaces;
    mesh.triangle_count = KW_COUNT_OF(surfaces);
    kw_geometry *geometry = kw_mesh_create(&mesh, NULL, NULL);
    kw_world *world = rig_world(60.0f);
    kw_body_def level = kw_body_defaults();
    level.shape = kw_shape_geometry(geometry);
    (void)rig_body(world, &level, kw_pose_at(0, 0, 0, 0));
    kw_geometry_release(geometry);

    kw_rule hedge = rule_smash();
    hedge.when.surface = HEDGE;
    hedge.when.min_speed_ratio = 0.0f;
    rules_add(world, KW_SCOPE_GLOBAL, "game", NULL, &hedge, 1);
    return world;
}

TEST(a_landing_is_foreseen_on_the_road_behind_an_ignored_hedge_of_the_same_mesh) {
    const kw_vec3 hedges[2][4] = {{{-9, 0.9f, -9}, {-9, 0.9f, 99}, {9, 0.9f, 99}, {9, 0.9f, -9}},
                                  {{9, 0, 20}, {-9, 0, 20}, {-9, 3, 20}, {9, 3, 20}}};
    for (int i = 0; i < 4 * LAND_PRESETS; i++) {
        kw_world *world = road_with_hedge(hedges[i % 2]);
        kw_vehicle_def def = kw_vehicle_preset(i / 4);
        kw_vehicle car = rig_vehicle(world, &def, kw_pose_at(0, 5, i % 4 < 2 ? 0.0 : 1.0, 0));
        rig_launch(world, car, kw_v3(0, 6, 11), kw_v3(3, 0, 2));
        rig_run(world, 0.3f);
        kw_vehicle_state state = rig_read(world, car);
        kw_landing_prediction early = state.landing;
        assert_int_equal(early.type, KW_LANDING_GROUND);
        assert_int_equal(early.surface, ROAD);
        assert_near(early.point.y, 0.0, 0.01);
        int ticks = 0;
        for (; state.grounded == 0 && ticks < 300; ticks++) {
            rig_step(world);
            state = rig_read(world, car);
        }
        assert_near((float)ticks / 60.0f, early.time, 0.035f);
        assert_at_most(rig_tilt(state.pose), 2 * DEGREES);
        kw_world_destroy(world);
    }
}

TEST(wheels_find_the_road_under_an_ignored_layer_of_the_same_mesh) {
    const kw_vec3 grass[] = {{-9, 0.1f, 4}, {-9, 0.1f, 99}, {9, 0.1f, 99}, {9, 0.1f, 4}};
    for (int32_t preset = 0; preset < LAND_PRESETS; preset++) {
        kw_world *world = road_with_hedge(grass);
        kw_vehicle_def def = kw_vehicle_preset(preset);
        kw_vehicle car = rules_roll(world, &def, 0, 0, 0, 15.0f);
        for (int tick = 0; tick < 90; tick++) {
            rig_step(world);
            assert_near(rig_read(world, car).pose.position.y, rig_rest_height(&def), 0.005);
        }
        kw_world_destroy(world);
    }
}

TEST(ignoring_one_surface_of_a_level_leaves_the_rest_of_it_solid) {
    kw_world *world =
        road_with_hedge((const kw_vec3[]){{9, 0, 5}, {-9, 0, 5}, {-9, 3, 5}, {9, 3, 5}});
    kw_vehicle_def def = rules_kart();
    kw_vehicle car = rules_roll(world, &def, 0, 0, 0, 5.0f);
    assert_int_equal(rules_await(world, 1.0f).surface, HEDGE);
    for (int tick = 0; tick < 60; tick++) {
        rig_step(world);
        assert_int_equal(rig_read(world, car).grounded, KW_WHEEL_COUNT);
    }
    assert_near(rig_read(world, car).speed, 5.0f, 0.01f);
    kw_world_destroy(world);
}

TEST(ignoring_the_walls_of_a_level_leaves_its_floor_solid) {
    const kw_vec3 corners[] = {{-9, 0, -9}, {-9, 0, 99}, {9, 0, 99}, {9, 0, -9},
                               {9, 0, 5},   {-9, 0, 5},  {-9, 3, 5}, {9, 3, 5}};
    kw_world *world = rig_world(60.0f);
    (void)rig_quads(world, corners, KW_COUNT_OF(corners));
    kw_rule ghost = kw_rule_defaults();
    ghost.when.min_slope = 1.0f;
    ghost.then.ignore = 1;
    rules_add(world, KW_SCOPE_GLOBAL, "game", NULL, &ghost, 1);
    kw_vehicle_def def = rules_kart();
    kw_vehicle car = rules_roll(world, &def, 0, 0, 0, 5.0f);
    for (int tick = 0; tick < 120; tick++) {
        rig_step(world);
        assert_int_equal(rig_read(world, car).grounded, KW_WHEEL_COUNT);
    }
    assert_near(rig_read(world, car).speed, 5.0f, 0.01f);
    assert_int_equal(rules_collisions(world, NULL), 1);
    kw_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crate_breaks_once_above_a_fifth_of_top_speed_and_holds_below_it),
        cmocka_unit_test(a_pair_stays_ignored_until_it_parts_even_asleep),
        cmocka_unit_test(a_near_miss_breaks_nothing),
        cmocka_unit_test(a_wall_behind_an_ignored_poster_still_stops_the_vehicle),
        cmocka_unit_test(wheels_do_not_climb_a_low_crate_that_is_being_smashed),
        cmocka_unit_test(a_parked_vehicle_falls_through_a_bridge_that_turns_against_its_team),
        cmocka_unit_test(a_landing_is_predicted_on_the_floor_under_an_ignored_roof),
        cmocka_unit_test(
            a_landing_is_foreseen_on_the_road_behind_an_ignored_hedge_of_the_same_mesh),
        cmocka_unit_test(wheels_find_the_road_under_an_ignored_layer_of_the_same_mesh),
        cmocka_unit_test(ignoring_one_surface_of_a_level_leaves_the_rest_of_it_solid),
        cmocka_unit_test(ignoring_the_walls_of_a_level_leaves_its_floor_solid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
