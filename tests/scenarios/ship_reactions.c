#include "support/ships.h"

#include <math.h>
#include <string.h>

static const kw_input full_throttle = {.throttle = 1.0f};

// The furthest that one ship gets from its untouched twin, and where it ends up.
typedef struct departure {
    kw_vec3 shift, turn;
    float last_shift, last_turn;
} departure;

static kw_point center_of(flight f) {
    return rig_read_body(f.world, flight_read(f).body).center_of_mass;
}

static void compare(flight twin, flight f, float seconds, departure *d) {
    for (int i = rig_ticks(f.world, seconds); i > 0; i--) {
        kw_quat plain = flight_step(twin).pose.rotation;
        kw_vec3 turn = kw_turn_between(plain, flight_step(f).pose.rotation);
        kw_vec3 shift = kw_offset(center_of(twin), center_of(f));
        d->last_shift = kw_length(shift);
        d->last_turn = kw_length(turn);
        d->shift = d->last_shift > kw_length(d->shift) ? shift : d->shift;
        d->turn = d->last_turn > kw_length(d->turn) ? turn : d->turn;
    }
}

static departure after_a_hit(const kw_ship_def *def, kw_vec3 velocity, kw_vec3 arm) {
    flight twin = flight_cruising(def), f = flight_cruising(def);
    departure d = {0};
    flight_hit(f, velocity, arm);
    compare(twin, f, 4.0f, &d);
    kw_world_destroy(twin.world);
    kw_world_destroy(f.world);
    return d;
}

TEST(a_hit_pushes_along_its_direction_and_the_ship_returns_to_its_course) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    kw_vec3 velocity = {2.0f, 0.0f, -1.0f};
    departure d = after_a_hit(&def, velocity, kw_v3(0.0f, 0.0f, 1.5f));
    assert_at_most(kw_angle_between(d.shift, velocity), 0.01);
    assert_between(kw_length(d.shift) / (kw_length(velocity) * def.reactions.shift_time), 0.5, 1.0);
    assert_at_least(d.turn.y, 0.1);
    assert_at_most(d.last_shift, 0.02);
    assert_at_most(d.last_turn, 0.001);
}

TEST(a_hit_turns_it_by_the_inverse_inertia) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    kw_vec3 velocity = {0.1f, 0.3f, 0.0f}, arm = {1.0f, 0.0f, 1.5f};
    float rolls[2];
    for (int heavy = 0; heavy < 2; heavy++) {
        def.parts[1].mass = def.parts[2].mass = heavy ? 600.0f : 90.0f;
        flight f = flight_hovering(&def);
        kw_ship_state state = flight_state(f);
        kw_world_destroy(f.world);
        kw_vec3 turn = after_a_hit(&def, velocity, arm).turn;
        kw_mat3 inertia = {state.inertia[0], state.inertia[1], state.inertia[2]};
        assert_at_most(kw_angle_between(kw_mat3_apply(&inertia, turn), kw_cross(arm, velocity)),
                       0.02);
        rolls[heavy] = turn.z;
    }
    assert_between(rolls[1], 0.0f, 0.6f * rolls[0]);
}

TEST(hits_overlap_up_to_limits_that_are_wider_in_space) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_STARFIGHTER);
    for (int space = 0; space < 2; space++) {
        flight twin = flight_at(&def, space ? 20000.0 : 500.0),
               f = flight_at(&def, space ? 20000.0 : 500.0);
        departure d = {0};
        for (int i = 0; i < 30; i++) {
            flight_hit(f, kw_v3(4.0f, 0.0f, 0.0f), kw_v3(0.0f, 0.0f, 2.0f));
            compare(twin, f, 2.0f * SHIP_TICK, &d);
        }
        compare(twin, f, 4.0f, &d);
        kw_ship_limits limits = space ? def.reactions.space : def.reactions.planet;
        assert_between(kw_length(d.shift) / limits.shift, 0.9, 1.01);
        assert_between(kw_length(d.turn) / limits.turn, 0.9, 1.01);
        assert_at_most(d.last_shift, 0.001);
        kw_world_destroy(twin.world);
        kw_world_destroy(f.world);
    }
}

TEST(a_harder_hit_presses_it_onto_its_repulsor) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    def.reactions.shift_time = 0.0f;
    assert_at_most(kw_length(after_a_hit(&def, kw_v3(4.9f, 0.0f, 0.0f), KW_ZERO).shift), 1e-4);
    departure d = after_a_hit(&def, kw_v3(10.0f, 0.0f, 0.0f), KW_ZERO);
    // A spring struck at v gives by v / omega * exp(-zeta acos(zeta) / sqrt(1 - zeta^2)). This one
    // feels the blow a tick late, which can add that tick's travel.
    float speed = def.reactions.press * 10.0f, zeta = def.repulsor.damping;
    float give = speed / (KW_TAU * def.repulsor.frequency) *
                 expf(-zeta * acosf(zeta) / sqrtf(1.0f - zeta * zeta));
    assert_between(-d.shift.y, give, give + speed * SHIP_TICK);
    assert_at_most(d.last_shift, 0.001);
}

TEST(a_harder_one_still_stalls_it_for_a_second) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    flight f = flight_hovering(&def);
    flight_hit(f, kw_v3(13.0f, 0.0f, 0.0f), KW_ZERO);
    rig_run(f.world, 0.2f);
    kw_vehicle_state stalled = flight_run(f, full_throttle, 0.75f);
    assert_int_equal(rig_count_events(f.world, KW_EVENT_STALL), 1);
    assert_at_most(stalled.pose.position.y, 0.5);
    assert_at_most(fabsf(stalled.speed), 0.2);
    kw_vehicle_state end = flight_run(f, full_throttle, 5.0f);
    assert_near(end.pose.position.y, def.repulsor.height, 0.01);
    assert_near(end.speed, def.drive.top_speed, 0.01);
    kw_world_destroy(f.world);
}

TEST(the_hardest_hand_it_to_free_physics_with_its_motion_intact) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_STARFIGHTER);
    flight f = flight_at(&def, 500.0);
    flight_run(f, (kw_input){.throttle = 1.0f, .steer = 0.5f}, 3.0f);
    flight_hit(f, kw_v3(3.0f, 0.0f, 0.0f), kw_v3(0.0f, 1.0f, 2.0f));
    rig_step(f.world);
    kw_vehicle_state before = flight_step(f);
    flight_hit(f, kw_v3(25.0f, 0.0f, 0.0f), KW_ZERO);
    rig_run(f.world, 0.5f);
    kw_vehicle_state free = flight_read(f);
    assert_near3(free.velocity, kw_add(before.velocity, kw_v3(25.0f, -0.5f * 9.81f, 0.0f)), 0.01);
    assert_near3(free.angular_velocity, before.angular_velocity, 1e-4);
    assert_int_equal(flight_state(f).phase, KW_SHIP_PHASE_TUMBLING);
    assert_int_equal(rig_count_events(f.world, KW_EVENT_TUMBLE), 1);
    rig_run(f.world, 2.0f);
    assert_int_equal(rig_count_events(f.world, KW_EVENT_RECOVERY), 1);
    kw_world_destroy(f.world);
}

TEST(a_clip_passes_through_its_keys_on_top_of_a_turn) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_STARFIGHTER);
    def.clips[0] = (kw_ship_clip){
        "bow", 0, 2, {{0.5f, {0.4f, 1.0f, 0.0f}, {0.5f, 0.0f, 0.2f}}, {.time = 1.0f}}};
    flight twin = flight_at(&def, 500.0), f = flight_at(&def, 500.0);
    flight_run(twin, (kw_input){.throttle = 0.5f, .steer = 0.6f}, 2.0f);
    flight_run(f, (kw_input){.throttle = 0.5f, .steer = 0.6f}, 2.0f);
    assert_ok(kw_ship_play(f.world, f.ship, "bow", 2.0f, &error));
    departure d = {0};
    compare(twin, f, 0.5f, &d);
    kw_quat plain = flight_read(twin).pose.rotation;
    assert_near3(kw_unrotate(plain, kw_offset(center_of(twin), center_of(f))),
                 kw_v3(0.8f, 2.0f, 0.0f), 0.03);
    assert_near3(kw_unrotate(plain, kw_turn_between(plain, flight_read(f).pose.rotation)),
                 kw_v3(1.0f, 0.0f, 0.4f), 0.01);
    compare(twin, f, 2.0f, &d);
    assert_at_most(d.last_shift, 0.1);
    assert_at_most(d.last_turn, 0.001);
    kw_world_destroy(twin.world);
    kw_world_destroy(f.world);
}

TEST(a_barrel_roll_turns_once_and_does_not_unwind) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    flight f = flight_cruising(&def);
    assert_ok(kw_ship_play(f.world, f.ship, "barrel roll", 1.0f, &error));
    float rolled = 0.0f;
    for (int i = 0; i < 180; i++) {
        rolled += flight_step(f).angular_velocity.z * SHIP_TICK;
        assert_int_equal(flight_state(f).phase, KW_SHIP_PHASE_IN_CONTROL);
    }
    assert_near(rolled, KW_TAU, 0.01);
    assert_int_equal(rig_count_events(f.world, KW_EVENT_COLLISION), 0);
    kw_world_destroy(f.world);
}

TEST(a_looping_clip_plays_until_it_is_stopped) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    def.clips[0] =
        (kw_ship_clip){"bob", 1, 2, {{0.5f, {0.0f, 0.3f, 0.0f}, KW_ZERO}, {.time = 1.0f}}};
    flight f = flight_hovering(&def);
    assert_ok(kw_ship_play(f.world, f.ship, "bob", 1.0f, &error));
    assert_near(flight_run(f, (kw_input){0}, 3.5f).pose.position.y, 1.9, 0.005);
    assert_ok(kw_ship_play(f.world, f.ship, "bob", 0.0f, &error));
    assert_near(flight_run(f, (kw_input){0}, 1.0f).pose.position.y, 1.6, 0.001);
    kw_world_destroy(f.world);
}

// At `speed` and `angle` toward a wall that is too high to lift over.
static flight toward_a_wall(float speed, float angle) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    def.drive.top_speed = speed;
    flight f = flight_cruising(&def);
    kw_pose face = kw_pose_at(0.0, 0.0, 40.0, -angle), behind = kw_pose_at(5.0, 0.0, 0.0, 0.0f);
    rig_box(f.world, KW_MOTION_STATIC, kw_v3(10.0f, 100.0f, 1000.0f),
            kw_pose_compose(&face, &behind));
    return f;
}

TEST(a_scrape_makes_it_flinch_and_fly_on_along_the_wall) {
    flight f = toward_a_wall(40.0f, 8.0f * DEGREES);
    float flinch = 0.0f;
    for (int i = 0; i < 180; i++) {
        assert_at_least(kw_length(flight_step(f).velocity), 38.0);
        flinch = kw_min(flinch, flight_state(f).shift.x);
        assert_int_equal(flight_state(f).phase, KW_SHIP_PHASE_IN_CONTROL);
    }
    assert_at_most(flinch, -0.2);
    assert_near(atan2f(-nose_of(flight_read(f)).x, nose_of(flight_read(f)).z), 8.0f * DEGREES,
                3.0f * DEGREES);
    kw_world_destroy(f.world);
}

TEST(a_crash_tumbles_it_and_it_recovers) {
    flight f = toward_a_wall(55.0f, 40.0f * DEGREES);
    float fastest = 0.0f;
    for (int i = 0; i < 300; i++) {
        fastest = kw_max(fastest, kw_length(flight_step(f).angular_velocity));
    }
    assert_at_least(fastest, 5.0);
    assert_int_equal(rig_count_events(f.world, KW_EVENT_TUMBLE), 1);
    assert_at_most(rig_tilt(flight_read(f).pose), 1.0f * DEGREES);
    assert_at_least(flight_read(f).speed, 45.0);
    kw_world_destroy(f.world);
}

TEST(a_contact_from_below_causes_no_flinch_because_of_a_rule) {
    for (int ruled = 0; ruled < 2; ruled++) {
        kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
        def.repulsor.power = 0.0f;
        flight f = flight_cruising(&def);
        kw_rule_set none = kw_rule_set_defaults();
        none.scope = KW_SCOPE_VEHICLE_TYPE;
        memcpy(none.name, "ship", sizeof "ship");
        assert_ok(ruled ? KW_OK : kw_world_set_rules(f.world, &none, &error));
        float flinch = 0.0f;
        for (int i = 0; i < 60; i++) {
            rig_step(f.world);
            flinch = kw_max(flinch, kw_length(flight_state(f).shift));
        }
        assert_at_least(rig_count_events(f.world, KW_EVENT_COLLISION), 1);
        assert_int_equal(flinch > 0.0f, !ruled);
        kw_world_destroy(f.world);
    }
}

TEST(the_plow_hits_tagged_enemies_and_nothing_else) {
    enum {
        ENEMY = 2
    };
    // A plow or none, and an enemy or a crate.
    for (int i = 0; i < 4; i++) {
        bool plows = i % 2 == 1, is_enemy = i >= 2;
        kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
        def.plow.targets = plows ? ENEMY : 0;
        def.plow.size.y = 2.0f; // It reaches into the floor.
        flight f = flight_cruising(&def);
        kw_body_def small = kw_body_defaults();
        small.motion = KW_MOTION_DYNAMIC;
        small.mass = 5.0f;
        small.shape = kw_shape_box(kw_splat(0.7f));
        small.filter.category = is_enemy ? ENEMY : 1;
        kw_body body = rig_body(f.world, &small, kw_pose_at(0.8, 0.35, 40.0, 0.0f));
        rig_run(f.world, 1.0f);
        assert_int_equal(rig_read_body(f.world, body).velocity.z > 20.0f, plows && is_enemy);
        assert_int_equal(rig_count_events(f.world, KW_EVENT_COLLISION) > 0, plows && is_enemy);
        assert_near(flight_read(f).pose.position.y, def.repulsor.height, 0.1);
        assert_at_least(flight_read(f).speed, 54.0);
        kw_world_destroy(f.world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hit_pushes_along_its_direction_and_the_ship_returns_to_its_course),
        cmocka_unit_test(a_hit_turns_it_by_the_inverse_inertia),
        cmocka_unit_test(hits_overlap_up_to_limits_that_are_wider_in_space),
        cmocka_unit_test(a_harder_hit_presses_it_onto_its_repulsor),
        cmocka_unit_test(a_harder_one_still_stalls_it_for_a_second),
        cmocka_unit_test(the_hardest_hand_it_to_free_physics_with_its_motion_intact),
        cmocka_unit_test(a_clip_passes_through_its_keys_on_top_of_a_turn),
        cmocka_unit_test(a_barrel_roll_turns_once_and_does_not_unwind),
        cmocka_unit_test(a_looping_clip_plays_until_it_is_stopped),
        cmocka_unit_test(a_scrape_makes_it_flinch_and_fly_on_along_the_wall),
        cmocka_unit_test(a_crash_tumbles_it_and_it_recovers),
        cmocka_unit_test(a_contact_from_below_causes_no_flinch_because_of_a_rule),
        cmocka_unit_test(the_plow_hits_tagged_enemies_and_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
