#include "support/ships.h"

#include <math.h>
#include <string.h>

enum {
    IN = KW_SHIP_PARAM_USER_0,
    OUT
};

#define SETS(depth_, value) \
    .depth = (depth_), .type = KW_SHIP_BEHAVIOR_CONSTANT, .parameter = OUT, .values = {value}

static kw_ship_def with_tree(const kw_ship_behavior *tree, uint32_t count) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    def.behavior_count = count;
    memcpy(def.behaviors, tree, count * sizeof *tree);
    return def;
}

static float output_for(flight f, float input, float seconds) {
    assert_ok(kw_ship_set_parameter(f.world, f.ship, IN, input, &error));
    rig_run(f.world, seconds);
    return flight_state(f).shared.parameters[OUT];
}

TEST(a_blend_mixes_two_children_or_fades_one_in) {
    const kw_ship_behavior tree[] = {
        {SETS(0, 100.0f)},
        {.type = KW_SHIP_BEHAVIOR_BLEND, .parameter = IN, .span = {2.0f, 6.0f}},
        {SETS(1, 10.0f)},
        {SETS(1, 30.0f)}};
    for (uint32_t count = 3; count <= 4; count++) {
        kw_ship_def def = with_tree(tree, count);
        flight f = flight_at(&def, 0.0);
        float first = count == 4 ? 10.0f : 100.0f, second = count == 4 ? 30.0f : 10.0f;
        assert_near(output_for(f, 0.0f, SHIP_TICK), first, 0.0);
        assert_near(output_for(f, 3.0f, SHIP_TICK), 0.75f * first + 0.25f * second, 1e-5);
        assert_near(output_for(f, 9.0f, SHIP_TICK), second, 0.0);
        kw_world_destroy(f.world);
    }
}

TEST(a_state_machine_blends_holds_by_its_margin_and_keeps_to_its_transitions) {
    const kw_ship_behavior tree[] = {
        {.type = KW_SHIP_BEHAVIOR_STATES},
        {SETS(1, 0.0f)},
        {SETS(1, 10.0f), .when = IN, .between = {1.0f, 2.0f}, .margin = 0.5f, .seconds = 1.0f},
        {SETS(1, 20.0f), .when = IN, .between = {5.0f, 6.0f}, .from = 2}};
    kw_ship_def def = with_tree(tree, KW_COUNT_OF(tree));
    flight f = flight_at(&def, 0.0);
    assert_near(output_for(f, 5.5f, 0.5f), 0.0, 0.0);
    assert_near(output_for(f, 0.7f, 0.5f), 0.0, 0.0);
    assert_near(output_for(f, 1.5f, 0.25f), 2.5, 1e-4);
    assert_near(output_for(f, 0.7f, 1.0f), 10.0, 0.0);
    assert_near(output_for(f, 5.5f, 0.5f), 20.0, 0.0);
    assert_near(output_for(f, 0.7f, SHIP_TICK), 0.0, 0.0);
    kw_world_destroy(f.world);
}

// Pushes to the left, by a little more in each tick.
static void ramp(void *context, const kw_ship_behavior *behavior,
                 const kw_ship_situation *situation, kw_ship_shared *shared, void *memory) {
    double *time = memory;
    *time += (double)situation->seconds;
    shared->acceleration.x += *(const float *)context * behavior->values[0] * (float)*time;
}

static const kw_ship_behavior ramp_tree[] = {
    {.type = KW_SHIP_BEHAVIOR_CUSTOM, .name = "ramp", .values = {3.0f}}};

static flight ramping(void *gain) {
    flight f = {rig_world(60.0f), {0}};
    assert_ok(kw_ship_enable(f.world, &(kw_ship_custom){"ramp", ramp, gain}, 1, &error));
    kw_ship_def def = with_tree(ramp_tree, 1);
    f.ship = ship_add(f.world, &def, kw_pose_at(0.0, 0.0, 0.0, 0.0f));
    return f;
}

TEST(a_game_s_own_behaviour_is_restored_by_name_with_its_memory) {
    float gain = 2.0f;
    flight f = ramping(&gain);
    rig_run(f.world, 1.0f);
    size_t size = 0;
    assert_ok(kw_world_save(f.world, NULL, 0, &size, &error));
    void *snapshot = test_malloc(size);
    assert_ok(kw_world_save(f.world, snapshot, size, &size, &error));

    flight copy = {rig_world(60.0f), f.ship};
    assert_refused(kw_world_restore(copy.world, snapshot, size, NULL, 0, &error), KW_ERROR_ARGUMENT,
                   "kw_ship_enable");
    const kw_ship_custom customs[] = {{"other", ramp, NULL}, {"ramp", ramp, &gain}};
    assert_ok(kw_ship_enable(copy.world, customs, 1, &error));
    assert_refused(kw_world_restore(copy.world, snapshot, size, NULL, 0, &error), KW_ERROR_ARGUMENT,
                   "\"ramp\"");
    assert_ok(kw_ship_enable(copy.world, customs, 2, &error));
    assert_ok(kw_world_restore(copy.world, snapshot, size, NULL, 0, &error));

    rig_run(f.world, 1.0f);
    assert_near(flight_run(copy, (kw_input){0}, 1.0f).velocity.x,
                6.0 * 120.0 * 121.0 / 2.0 / 3600.0, 0.001);
    assert_int_equal(kw_world_hash(copy.world), kw_world_hash(f.world));
    test_free(snapshot);
    kw_world_destroy(copy.world);
    kw_world_destroy(f.world);
}

TEST(an_update_that_is_not_finite_is_left_out) {
    float gain = NAN;
    flight f = ramping(&gain);
    assert_near3(flight_run(f, (kw_input){0}, 1.0f).velocity, kw_v3(0.0f, -9.81f, 0.0f), 0.001);
    kw_world_destroy(f.world);
}

static void provoke(flight f, random_source *random) {
    kw_input input = {.throttle = 1.0f, .steer = random_between(random, -1.0f, 1.0f)};
    input.buttons = (uint32_t)KW_SHIP_BUTTON_FLY << random_below(random, 6);
    input.buttons |= input.steer > 0.5f ? KW_BUTTON_DRIFT : 0;
    rig_input(f.world, f.ship, input);
    kw_vec3 way = random_direction(random), arm = random_direction(random);
    float roll = random_between(random, 0.0f, 1.0f);
    flight_hit(f, kw_scale(way, 30.0f * roll * roll * roll), arm);
    assert_ok(roll < 0.3f ? kw_ship_play(f.world, f.ship, "shudder", 1.0f, &error) : KW_OK);
    assert_ok(roll < 0.1f ? kw_ship_set_status(f.world, f.ship, "frozen", 0.5f, &error) : KW_OK);
}

TEST(a_snapshot_taken_at_any_moment_continues_bit_for_bit) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    flight f = flight_cruising(&def), copy = {rig_world(60.0f), f.ship};
    rig_box(f.world, KW_MOTION_STATIC, kw_v3(200.0f, 8.0f, 2.0f), kw_pose_at(0.0, 0.0, 60.0, 0.0f));
    assert_ok(kw_ship_enable(copy.world, NULL, 0, &error));
    enum {
        ROOM = 65536
    };
    void *snapshot = test_malloc(ROOM);
    random_source random = {5};
    for (int i = 0; i < 80; i++) {
        provoke(f, &random);
        rig_run(f.world, (float)random_below(&random, 4) * SHIP_TICK);
        size_t size = 0;
        assert_ok(kw_world_save(f.world, snapshot, ROOM, &size, &error));
        assert_ok(kw_world_restore(copy.world, snapshot, size, NULL, 0, &error));
        rig_run(f.world, 0.4f);
        rig_run(copy.world, 0.4f);
        assert_int_equal(kw_world_hash(copy.world), kw_world_hash(f.world));
    }
    test_free(snapshot);
    kw_world_destroy(copy.world);
    kw_world_destroy(f.world);
}

static void count_line(void *context, kw_point from, kw_point to, uint32_t color) {
    (void)color;
    assert_true(isfinite(from.x + from.y + from.z + to.x + to.y + to.z));
    ++*(int *)context;
}

static int lines_of(flight f) {
    int lines = 0;
    assert_ok(kw_world_draw(f.world, &(kw_drawer){count_line, &lines, KW_DRAW_VEHICLES}, &error));
    return lines;
}

TEST(a_recovery_draws_both_ways_round) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    flight f = flight_at(&def, 0.0);
    int calm = lines_of(f);
    rig_launch(f.world, f.ship, KW_ZERO, kw_v3(8.0f, 0.0f, 0.0f));
    rig_step(f.world);
    assert_at_least(lines_of(f), calm + 2 * 2 * 16);
    kw_world_destroy(f.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blend_mixes_two_children_or_fades_one_in),
        cmocka_unit_test(a_state_machine_blends_holds_by_its_margin_and_keeps_to_its_transitions),
        cmocka_unit_test(a_game_s_own_behaviour_is_restored_by_name_with_its_memory),
        cmocka_unit_test(an_update_that_is_not_finite_is_left_out),
        cmocka_unit_test(a_snapshot_taken_at_any_moment_continues_bit_for_bit),
        cmocka_unit_test(a_recovery_draws_both_ways_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
