#include "support/rig.h"

static const float shell_radius = 0.3f;
static const float shell_height = 0.45f;

static kw_item_def hugging(void) {
    kw_item_def item = kw_item_defaults();
    item.hug.height = shell_height;
    return item;
}

static kw_body shell(kw_world *world, const kw_item_def *item, kw_pose pose, kw_vec3 velocity) {
    kw_body_def def = kw_body_defaults();
    def.motion = KW_MOTION_DYNAMIC;
    def.shape = kw_shape_sphere(shell_radius);
    def.friction = 0.0f;
    def.bounce = 1.0f;
    kw_body body = rig_body(world, &def, pose);
    assert_ok(kw_body_set_item(world, body, item, &error));
    assert_ok(kw_body_set_velocity(world, body, velocity, KW_ZERO, &error));
    return body;
}

static kw_point place_of(const kw_world *world, kw_body body) {
    return rig_read_body(world, body).pose.position;
}

static kw_vec3 velocity_of(const kw_world *world, kw_body body) {
    return rig_read_body(world, body).velocity;
}

static kw_body parked_kart(kw_world *world, double x, double z) {
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    kw_pose pose = rig_standing(&def, kw_pose_at(x, 0.0, z, 0.0f));
    return kw_vehicle_body(world, rig_vehicle(world, &def, pose), NULL);
}

TEST(a_shell_keeps_its_height_and_speed_over_hills_at_any_tick_rate) {
    enum {
        POINTS = 121
    };
    const float wavenumber = 0.15f;
    kw_vec2 profile[POINTS];
    for (int i = 0; i < POINTS; i++) {
        float z = 2.0f * (float)i - 10.0f;
        profile[i] = (kw_vec2){z, 3.0f - 3.0f * kw_cos(wavenumber * z)};
    }
    const float rates[] = {30.0f, 60.0f, 240.0f};
    for (size_t r = 0; r < 3; r++) {
        kw_world *world = rig_world(rates[r]);
        rig_strip(world, profile, POINTS, 20.0f);
        kw_item_def item = hugging();
        item.report_hits = 1;
        kw_body body = shell(world, &item, kw_pose_at(0.0, 0.45, 0.5, 0.0f), kw_v3(0, 0, 40.0f));
        rig_run(world, 0.1f);
        for (int tick = 0; tick < rig_ticks(world, 5.0f); tick++) {
            rig_step(world);
            kw_point at = place_of(world, body);
            float phase = wavenumber * (float)at.z;
            float slope = 3.0f * wavenumber * kw_sin(phase);
            float above = (float)at.y - (3.0f - 3.0f * kw_cos(phase));
            // The road's chords lie up to 3.4 cm off the curve.
            assert_near(above / sqrtf(1.0f + slope * slope), shell_height, 0.08);
            assert_near(kw_length(velocity_of(world, body)), 40.0, 1.0);
        }
        assert_int_equal(rig_count_events(world, KW_EVENT_COLLISION), 0);
        kw_world_destroy(world);
    }
}

TEST(a_shell_takes_a_sharp_ramp_and_flies_off_its_end_under_gravity) {
    const kw_vec2 profile[] = {{-10.0f, 0.0f}, {10.0f, 0.0f}, {26.0f, 12.0f}};
    kw_world *world = rig_world(60.0f);
    rig_strip(world, profile, 3, 20.0f);
    kw_item_def item = hugging();
    kw_body body = shell(world, &item, kw_pose_at(0.0, 0.45, 0.0, 0.0f), kw_v3(0, 0, 50.0f));
    rig_run(world, 0.4f);
    assert_near3(velocity_of(world, body), kw_v3(0.0f, 30.0f, 40.0f), 0.05);
    rig_run(world, 0.4f);
    float rising = velocity_of(world, body).y;
    rig_run(world, 1.0f);
    kw_world_def def = kw_world_defaults();
    assert_near3(velocity_of(world, body), kw_v3(0.0f, rising + def.gravity.y, 40.0f), 0.05);
    kw_world_destroy(world);
}

TEST(a_shell_goes_round_a_loop_too_slowly_for_gravity_to_allow) {
    enum {
        POINTS = 49
    };
    const float radius = 6.0f;
    kw_vec2 profile[POINTS];
    for (int i = 0; i < POINTS; i++) {
        kw_sine_cosine turn = kw_sin_cos(KW_TAU * (float)i / (POINTS - 1));
        profile[i] = (kw_vec2){radius * turn.sine, radius - radius * turn.cosine};
    }
    kw_world *world = rig_world(60.0f);
    rig_strip(world, profile, POINTS, 8.0f);
    kw_item_def item = hugging();
    kw_body body = shell(world, &item, kw_pose_at(0.0, 0.47, 0.2, 0.0f), kw_v3(0, 0, 4.0f));
    double top = 0.0;
    for (int tick = 0; tick < 600; tick++) {
        rig_step(world);
        kw_point at = place_of(world, body);
        assert_near(rig_distance(at, (kw_point){0.0, radius, 0.0}), radius - shell_height, 0.04);
        top = at.y > top ? at.y : top;
    }
    assert_near(top, 2.0f * radius - shell_height, 0.04);
    kw_world_destroy(world);
}

TEST(a_shell_reports_each_wall_once_and_leaves_it_as_light_would) {
    kw_world *world = rig_world(60.0f);
    rig_floor(world);
    kw_vec3 size = {1.0f, 4.0f, 400.0f};
    kw_body walls[] = {rig_box(world, KW_MOTION_STATIC, size, kw_pose_at(5.5, 0.0, 0.0, 0.0f)),
                       rig_box(world, KW_MOTION_STATIC, size, kw_pose_at(-5.5, 0.0, 0.0, 0.0f))};
    kw_item_def item = hugging();
    item.report_hits = 1;
    kw_body body = shell(world, &item, kw_pose_at(0.0, 0.45, 0.0, 0.0f), kw_v3(20.0f, 0, 30.0f));
    // The walls are 9.4 m apart for its centre, so the fifth hit is at 2.1 s and the sixth at 2.6.
    rig_run(world, 2.4f);
    kw_event events[16];
    assert_int_equal(kw_world_poll_events(world, events, 16), 5);
    for (int i = 0; i < 5; i++) {
        float side = i % 2 == 0 ? 1.0f : -1.0f;
        assert_int_equal(events[i].type, KW_EVENT_COLLISION);
        assert_int_equal(events[i].source.body.index, body.index);
        assert_int_equal(events[i].target.body.index, walls[i % 2].index);
        assert_near(events[i].speed, 20.0, 0.01);
        assert_near(events[i].impulse, 2.0 * 20.0 * 10.0, 1.0);
        assert_near(events[i].position.x, 5.0f * side, 0.01);
        assert_near3(events[i].normal, kw_v3(-side, 0.0f, 0.0f), 1e-4);
    }
    assert_near3(velocity_of(world, body), kw_v3(-20.0f, 0.0f, 30.0f), 0.01);
    kw_world_destroy(world);
}

TEST(a_dropped_crate_reports_its_landing_only_on_request_and_then_rests_in_silence) {
    for (int request = 0; request < 2; request++) {
        for (int i = 0; i < 8; i++) {
            kw_world *world = rig_world(60.0f);
            rig_floor(world);
            double drop = 2.0 + 0.013 * i;
            kw_body crate = rig_box(world, KW_MOTION_DYNAMIC, kw_splat(1.0f),
                                    kw_pose_at(0.0, 0.5 + drop, 0.0, 0.0f));
            kw_item_def item = kw_item_defaults();
            item.report_hits = request;
            assert_ok(kw_body_set_item(world, crate, &item, &error));
            rig_run(world, 2.0f);
            kw_event events[4];
            assert_int_equal(kw_world_poll_events(world, events, 4), request);
            if (request) {
                double g = -(double)kw_world_defaults().gravity.y;
                assert_near(events[0].speed, sqrt(2.0 * g * drop), g / 60.0 + 0.05);
            }
            kw_world_destroy(world);
        }
    }
}

TEST(a_shell_leaves_its_owner_untouched_and_hits_it_on_the_way_back) {
    kw_world *world = rig_world(60.0f);
    rig_floor(world);
    rig_box(world, KW_MOTION_STATIC, kw_v3(20.0f, 4.0f, 1.0f), kw_pose_at(0.0, 0.0, 10.0, 0.0f));
    kw_item_def item = hugging();
    item.owner = parked_kart(world, 0.0, 0.0);
    item.owner_time = 0.3f;
    item.trigger = 1;
    kw_body body = shell(world, &item, kw_pose_at(0.0, 0.45, 0.0, 0.0f), kw_v3(0, 0, 20.0f));
    rig_run(world, 0.7f);
    assert_int_equal(rig_count_events(world, KW_EVENT_ENTER), 0);
    rig_run(world, 0.6f);
    kw_event events[4];
    assert_int_equal(kw_world_poll_events(world, events, 4), 2);
    assert_int_equal(events[0].type, KW_EVENT_ENTER);
    assert_int_equal(events[0].source.body.index, item.owner.index);
    assert_int_equal(events[0].target.body.index, body.index);
    assert_int_equal(events[1].type, KW_EVENT_EXIT);
    assert_near3(velocity_of(world, item.owner), KW_ZERO, 1e-3);
    kw_world_destroy(world);
}

TEST(an_owner_is_spared_past_its_time_until_the_two_have_parted) {
    for (int solid = 0; solid < 2; solid++) {
        kw_world *world = rig_world(60.0f);
        rig_floor(world);
        kw_item_def item = kw_item_defaults();
        item.owner = parked_kart(world, 0.0, 0.0);
        item.owner_time = 0.1f;
        kw_body_def def = kw_body_defaults();
        def.trigger = !solid;
        kw_body peel = rig_body(world, &def, kw_pose_at(0.0, 0.5, 0.0, 0.0f));
        assert_ok(kw_body_set_item(world, peel, &item, &error));
        kw_vehicle kart = rig_read_body(world, item.owner).vehicle;
        rig_run(world, 1.0f);
        assert_near3(velocity_of(world, item.owner), KW_ZERO, 1e-3);
        rig_hold(world, kart, (kw_input){.throttle = 0.2f}, 1.5f);
        kw_event event;
        assert_int_equal(kw_world_poll_events(world, &event, 1), 0);
        assert_ok(kw_body_get_item(world, peel, &item, &error));
        assert_int_equal(item.owner.generation, 0);
        rig_hold(world, kart, (kw_input){.throttle = -1.0f}, 4.0f);
        assert_int_equal(rig_count_events(world, solid ? KW_EVENT_COLLISION : KW_EVENT_ENTER), 1);
        kw_world_destroy(world);
    }
}

TEST(a_shell_too_fast_to_be_seen_inside_a_kart_still_sets_it_off) {
    kw_world *world = rig_world(30.0f);
    rig_floor(world);
    kw_item_def item = hugging();
    item.trigger = 1;
    shell(world, &item, kw_pose_at(0.0, 0.45, -25.0, 0.0f), kw_v3(0.0f, 0.0f, 300.0f));
    parked_kart(world, 0.0, 0.0);
    rig_run(world, 0.3f);
    assert_int_equal(rig_count_events(world, KW_EVENT_ENTER), 1);
    kw_world_destroy(world);
}

TEST(a_homing_shell_comes_to_its_speed_and_turns_no_faster_than_its_rate) {
    kw_world *world = rig_world(60.0f);
    rig_floor(world);
    kw_item_def item = hugging();
    item.trigger = 1;
    item.target = parked_kart(world, 40.0, -30.0);
    item.hug.speed = 30.0f;
    item.hug.acceleration = 40.0f;
    item.hug.turn_rate = 2.0f;
    kw_body body = shell(world, &item, kw_pose_at(0.0, 0.45, 0.0, 0.0f), KW_ZERO);
    rig_run(world, 0.5f);
    assert_near3(velocity_of(world, body), kw_scale(kw_v3(kw_sin(1), 0, kw_cos(1)), 20.0f), 0.01);
    rig_run(world, 2.0f);
    assert_near(kw_length(velocity_of(world, body)), 30.0, 0.01);
    assert_int_equal(rig_count_events(world, KW_EVENT_ENTER), 1);
    assert_ok(kw_vehicle_destroy(world, rig_read_body(world, item.target).vehicle, &error));
    kw_vec3 before = velocity_of(world, body);
    rig_run(world, 0.5f);
    assert_near3(velocity_of(world, body), before, 0.01);
    kw_world_destroy(world);
}

TEST(a_hugging_item_rides_a_lift_and_falls_when_that_goes) {
    kw_world_def def = kw_world_defaults();
    kw_world *world = rig_world_from(&def);
    kw_body lift = rig_box(world, KW_MOTION_KINEMATIC, kw_v3(4, 1, 4), kw_pose_at(0, -0.5, 0, 0));
    kw_item_def item = hugging();
    kw_body body = shell(world, &item, kw_pose_at(0.0, 1.2, 0.0, 0.0f), KW_ZERO);
    rig_run(world, 2.0f);
    assert_ok(kw_body_set_velocity(world, lift, KW_UP, KW_ZERO, &error));
    rig_run(world, 2.0f);
    assert_near(place_of(world, body).y, 2.0f + shell_height, 0.002);
    assert_ok(kw_body_destroy(world, lift, &error));
    rig_run(world, 1.0f);
    assert_near(velocity_of(world, body).y, 1.0f + def.gravity.y, 0.01);
    kw_world_destroy(world);
}

TEST(a_blast_fades_with_distance_and_throws_every_mass_alike) {
    kw_world *world = rig_world(60.0f);
    kw_body_def def = kw_body_defaults();
    def.motion = KW_MOTION_DYNAMIC;
    // Their nearest faces are 1, 6, 6 and 11 m away.
    const kw_vec3 places[] = {{1.5f, 0, 0}, {0, 0, 6.5f}, {0, 0, -6.5f}, {-11.5f, 0, 0}};
    const float strengths[] = {1.0f, 0.5f, 0.5f, 0.0f};
    kw_body crates[4];
    for (int i = 0; i < 4; i++) {
        def.mass = i == 2 ? 5000.0f : 1.0f;
        def.user_data = (uint64_t)i;
        crates[i] = rig_body(world, &def, kw_pose_at(places[i].x, 0.0, places[i].z, 0.0f));
    }
    kw_blast_def blast = kw_blast_defaults();
    blast.radius = 10.0f;
    blast.core = 0.2f;
    blast.spin = 4.0f;
    kw_blast_hit hits[2];
    uint32_t count = 0;
    assert_ok(kw_world_blast(world, &blast, (kw_point){0}, hits, 2, &count, &error));
    assert_int_equal(count, 3);
    assert_int_equal(hits[1].user_data, 1);
    assert_near(hits[1].strength, 0.5, 1e-6);
    float g = -kw_world_defaults().gravity.y;
    for (int i = 0; i < 4; i++) {
        kw_vec3 expected = kw_scale(kw_direction(places[i], KW_ZERO), blast.speed * strengths[i]);
        expected.y = sqrtf(2.0f * g * blast.height * strengths[i]);
        assert_near3(velocity_of(world, crates[i]), expected, 1e-4);
    }
    assert_near3(rig_read_body(world, crates[1]).angular_velocity, kw_v3(2.0f, 0, 0), 1e-5);
    kw_world_destroy(world);
}

TEST(a_blast_spares_what_is_ignored_masked_or_behind_cover) {
    kw_world *world = rig_world(60.0f);
    rig_floor(world);
    rig_box(world, KW_MOTION_STATIC, kw_v3(3.0f, 4.0f, 0.2f), kw_pose_at(0.0, 0.0, 2.0, 0.0f));
    kw_blast_def blast = kw_blast_defaults();
    blast.cover = 1;
    blast.mask = 1;
    blast.ignore = parked_kart(world, 4.0, 0.0);
    parked_kart(world, 0.0, 4.0);
    assert_ok(kw_body_set_filter(world, parked_kart(world, -4.0, 0.0), (kw_filter){2, 3}, &error));
    kw_body victim = parked_kart(world, 0.0, -4.0);
    kw_blast_hit hits[4];
    uint32_t count = 0;
    assert_ok(kw_world_blast(world, &blast, (kw_point){0}, hits, 4, &count, &error));
    assert_int_equal(count, 1);
    assert_int_equal(hits[0].body.index, victim.index);
    rig_run(world, 0.3f);
    assert_int_equal(rig_read(world, hits[0].vehicle).grounded, 0);
    kw_world_destroy(world);
}

TEST(a_filter_changed_in_play_makes_a_ghost_without_disturbing_it) {
    kw_world *worlds[2];
    kw_vehicle kart = {0};
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    def.user_data = 77;
    for (int i = 0; i < 2; i++) {
        worlds[i] = rig_world(60.0f);
        rig_floor(worlds[i]);
        kart = rig_parked(worlds[i], &def);
        rig_hold(worlds[i], kart, (kw_input){.throttle = 1.0f}, 1.0f);
    }
    kw_body wall = rig_box(worlds[0], KW_MOTION_STATIC, kw_splat(4.0f), kw_pose_at(0, 0, 20, 0));
    assert_ok(kw_body_set_filter(worlds[0], wall, (kw_filter){2, UINT32_MAX}, &error));
    kw_body body = kw_vehicle_body(worlds[0], kart, NULL);
    assert_ok(kw_body_set_filter(worlds[0], body, (kw_filter){1, 1}, &error));
    rig_run(worlds[0], 2.0f);
    rig_run(worlds[1], 2.0f);
    assert_at_least(place_of(worlds[0], body).z, 25.0);
    assert_near(rig_distance(place_of(worlds[0], body), place_of(worlds[1], body)), 0.0, 0.0);
    assert_ok(kw_vehicle_get_def(worlds[0], kart, &def, &error));
    assert_int_equal(def.filter.mask, 1);
    assert_int_equal(def.user_data, 77);
    kw_world_destroy(worlds[0]);
    kw_world_destroy(worlds[1]);
}

static void count_line(void *context, kw_point from, kw_point to, uint32_t color) {
    (void)color;
    *(int *)context += rig_distance(from, to) > 0.1f;
}

TEST(an_item_is_drawn_and_goes_with_its_body) {
    kw_world *world = rig_world(60.0f);
    rig_floor(world);
    kw_item_def item = hugging();
    item.owner = item.target = parked_kart(world, 5.0, 0.0);
    item.owner_time = 1.0f;
    kw_body body = shell(world, &item, kw_pose_at(0.0, 0.45, 0.0, 0.0f), KW_ZERO);
    rig_step(world);
    int lines = 0;
    assert_ok(kw_world_draw(world, &(kw_drawer){count_line, &lines, KW_DRAW_ITEMS}, &error));
    assert_int_equal(lines, 3);
    assert_ok(kw_body_destroy(world, body, &error));
    kw_body heir = rig_box(world, KW_MOTION_DYNAMIC, kw_splat(1.0f), kw_pose_at(0, 1, 0, 0));
    assert_int_equal(heir.index, body.index);
    assert_ok(kw_body_get_item(world, heir, &item, &error));
    assert_near(item.hug.height, 0.0, 0.0);
    kw_world_destroy(world);
}

TEST(bad_items_and_blasts_are_refused_by_name_and_change_nothing) {
    kw_world *world = rig_world(60.0f);
    kw_body floor = rig_floor(world);
    kw_body kart = parked_kart(world, 0.0, 0.0);
    uint64_t hash = kw_world_hash(world);
    kw_item_def item = hugging();
    assert_refused(kw_body_set_item(world, floor, &item, &error), KW_ERROR_ARGUMENT, "hug.height");
    assert_refused(kw_body_set_item(world, kart, &item, &error), KW_ERROR_HANDLE, "vehicle");
    item.owner = (kw_body){9, 1};
    assert_refused(kw_body_set_item(world, floor, &item, &error), KW_ERROR_HANDLE, "owner");
    item.hug.pull = NAN;
    assert_refused(kw_body_set_item(world, floor, &item, &error), KW_ERROR_ARGUMENT, "hug.pull");
    kw_blast_def blast = kw_blast_defaults();
    assert_refused(kw_world_blast(world, &blast, (kw_point){0}, NULL, 1, NULL, &error),
                   KW_ERROR_ARGUMENT, "hits");
    blast.radius = 0.0f;
    assert_refused(kw_world_blast(world, &blast, (kw_point){0}, NULL, 0, NULL, &error),
                   KW_ERROR_ARGUMENT, "radius");
    item = kw_item_defaults();
    assert_ok(kw_body_set_item(world, floor, &item, &error));
    assert_int_not_equal(kw_world_hash(world), hash);
    assert_ok(kw_body_set_item(world, floor, NULL, &error));
    assert_int_equal(kw_world_hash(world), hash);
    kw_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shell_keeps_its_height_and_speed_over_hills_at_any_tick_rate),
        cmocka_unit_test(a_shell_takes_a_sharp_ramp_and_flies_off_its_end_under_gravity),
        cmocka_unit_test(a_shell_goes_round_a_loop_too_slowly_for_gravity_to_allow),
        cmocka_unit_test(a_shell_reports_each_wall_once_and_leaves_it_as_light_would),
        cmocka_unit_test(
            a_dropped_crate_reports_its_landing_only_on_request_and_then_rests_in_silence),
        cmocka_unit_test(a_shell_leaves_its_owner_untouched_and_hits_it_on_the_way_back),
        cmocka_unit_test(an_owner_is_spared_past_its_time_until_the_two_have_parted),
        cmocka_unit_test(a_shell_too_fast_to_be_seen_inside_a_kart_still_sets_it_off),
        cmocka_unit_test(a_homing_shell_comes_to_its_speed_and_turns_no_faster_than_its_rate),
        cmocka_unit_test(a_hugging_item_rides_a_lift_and_falls_when_that_goes),
        cmocka_unit_test(a_blast_fades_with_distance_and_throws_every_mass_alike),
        cmocka_unit_test(a_blast_spares_what_is_ignored_masked_or_behind_cover),
        cmocka_unit_test(a_filter_changed_in_play_makes_a_ghost_without_disturbing_it),
        cmocka_unit_test(an_item_is_drawn_and_goes_with_its_body),
        cmocka_unit_test(bad_items_and_blasts_are_refused_by_name_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
