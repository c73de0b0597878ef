// The landing part on its own: a bare body, the world's integrator, and planes to land on.
#include "planes.h"

#include <string.h>

#include "vehicle/landing.h"

typedef struct rig {
    kw_landing_tuning tuning;
    kw_landing landing;
    kw_airborne body;
    planes level;
    kw_vec3 acceleration;
    // The largest acceleration so far, and the integral of the spin.
    float peak;
    kw_vec3 swept;
} rig;

static rig thrown(double height, kw_vec3 velocity, kw_vec3 spin) {
    kw_flight_def flight = kw_flight_defaults();
    return (rig){.tuning = kw_landing_tune(&flight.landing, &flight.hull),
                 .body = {.position = {0.0, height, 0.0},
                          .velocity = velocity,
                          .attitude = {KW_NO_ROTATION, spin},
                          .gravity = flight.gravity,
                          .tick = 1.0f / 60.0f,
                          .substep = 1.0f / 240.0f},
                 .level = floor_alone()};
}

static kw_landing_hit answer(planes *level, const kw_cast *cast, kw_point origin) {
    kw_pose pose = {kw_move(origin, cast->start), cast->rotation};
    kw_flight_hit hit = {0};
    if (!cast_at_planes(level, cast->shape, &pose, cast->travel, &hit) ||
        kw_dot(hit.normal, cast->facing) < cast->min_facing) {
        return (kw_landing_hit){.cast.fraction = KW_CAST_MISS};
    }
    return (kw_landing_hit){{.fraction = hit.fraction,
                             .point = kw_offset(origin, hit.point),
                             .normal = hit.normal,
                             .surface = hit.surface},
                            hit.velocity};
}

static void step(rig *r) {
    kw_airborne *body = &r->body;
    kw_cast casts[KW_LANDING_MAX_CASTS];
    kw_landing_hit hits[KW_LANDING_MAX_CASTS];
    uint32_t count =
        kw_landing_probe(&r->tuning, &r->landing, body->position, body->attitude.rotation, casts);
    for (uint32_t i = 0; i < count; i++) {
        hits[i] = answer(&r->level, &casts[i], body->position);
    }
    r->acceleration = kw_landing_fly(&r->tuning, &r->landing, body, hits);
    r->peak = kw_max(r->peak, kw_length(r->acceleration));
    kw_vec3 turned = KW_ZERO;
    for (long i = 0; i < lroundf(body->tick / body->substep); i++) {
        body->velocity = kw_add_scaled(body->velocity, body->gravity, body->substep);
        body->attitude.angular_velocity =
            kw_add_scaled(body->attitude.angular_velocity, r->acceleration, body->substep);
        body->position = kw_move(body->position, kw_scale(body->velocity, body->substep));
        turned = kw_add_scaled(turned, body->attitude.angular_velocity, body->substep);
    }
    body->attitude.rotation = kw_quat_turn(body->attitude.rotation, turned);
    r->swept = kw_add(r->swept, turned);
    plane *ground = &r->level.all[0];
    ground->point = kw_move(ground->point, kw_scale(ground->velocity, body->tick));
}

static void fly_for(rig *r, float seconds) {
    for (long i = 0; i < lroundf(seconds / r->body.tick); i++) {
        step(r);
    }
}

// Flies until the hull touches the first plane, and returns its tilt from that, in degrees.
static float land(rig *r) {
    for (int i = 0; i < 10000; i++) {
        kw_quat rotation = r->body.attitude.rotation;
        kw_pose hull = {kw_move(r->body.position, kw_rotate(rotation, r->tuning.box_center)),
                        rotation};
        if (gap_to(&r->level.all[0], &r->tuning.box, &hull) <= 0.0f) {
            return degrees_off(rotation, KW_UP, r->level.all[0].normal);
        }
        step(r);
    }
    return NAN;
}

static void assert_turns(const rig *r, int flips, int rolls, int spins) {
    kw_turns turns = kw_landing_turns(&r->landing);
    assert_int_equal(turns.flips, flips);
    assert_int_equal(turns.rolls, rolls);
    assert_int_equal(turns.spins, spins);
}

TEST(any_tumble_in_any_style_at_any_tick_rate_lands_within_a_tenth_of_a_degree) {
    static const float rates[] = {30.0f, 60.0f, 120.0f, 240.0f};
    random_source random = {1};
    for (int i = 0; i < 1200; i++) {
        kw_vec3 axis = random_direction(&random);
        kw_vec3 spin = kw_scale(axis, random_between(&random, 0.0f, 10.0f));
        rig r = thrown(5.0, kw_v3(0.0f, random_between(&random, 5.0f, 15.0f), 20.0f), spin);
        r.body.attitude.rotation = random_rotation(&random);
        r.body.tick = 1.0f / rates[i % 4];
        r.tuning.def.style = i % 3;
        assert_at_most(land(&r), 0.1);
        assert_at_most(r.peak, r.tuning.def.max_acceleration * 1.000001f);
    }
}

TEST(the_prediction_counts_down_to_the_real_touchdown) {
    rig r = thrown(3.0, kw_v3(0.0f, 10.0f, 20.0f), kw_v3(2.0f, 0.0f, 0.0f));
    fly_for(&r, 0.25f);
    kw_landing_prediction early = {0};
    kw_landing_predict(&r.tuning, &r.landing, &early);
    float looked_at = r.landing.air_time;
    (void)land(&r);
    assert_between(r.landing.air_time - looked_at, early.time - 1e-3f, early.time + r.body.tick);
    assert_between(r.body.position.z, early.pose.position.z - 0.01,
                   early.pose.position.z + 20.0 / 60.0);
}

TEST(a_landing_takes_at_most_380_bytes_of_a_vehicle) {
    assert_at_most((double)sizeof(kw_landing), 380.0);
}

TEST(a_hop_is_left_alone_and_costs_one_chord_at_most) {
    rig r = thrown(0.71, kw_v3(0.0f, 0.1f, 15.0f), kw_v3(0.2f, 0.0f, 0.0f));
    (void)land(&r);
    assert_int_equal(r.level.casts, 0);

    r = thrown(0.75, kw_v3(0.0f, 1.0f, 15.0f), kw_v3(0.2f, 0.0f, 0.0f));
    (void)land(&r);
    assert_near(r.peak, 0.0, 0.0);
    assert_int_equal(r.level.casts, 2);
}

TEST(a_short_drop_from_rest_is_left_alone_and_a_long_one_is_not) {
    rig r = thrown(2.5, KW_ZERO, KW_ZERO);
    r.level.all[0].normal = kw_rotate(kw_quat_exp(kw_v3(0.0f, 0.0f, 20.0f * DEGREES)), KW_UP);
    rig high = r;
    high.body.position.y = 4.0;
    assert_near(land(&r), 20.0, 1e-3);
    assert_near(r.peak, 0.0, 0.0);
    assert_at_most(land(&high), 0.1);
}

TEST(a_hit_in_the_air_is_planned_round_with_no_jump_in_the_spin) {
    random_source random = {2};
    for (int i = 0; i < 300; i++) {
        rig r = thrown(3.0, kw_v3(0.0f, 15.0f, 20.0f), kw_v3(3.0f, 0.0f, 0.0f));
        fly_for(&r, random_between(&random, 0.2f, 1.8f));
        r.body.velocity = kw_add_scaled(r.body.velocity, random_direction(&random), 5.0f);
        r.body.attitude.angular_velocity =
            kw_add_scaled(r.body.attitude.angular_velocity, random_direction(&random), 8.0f);
        step(&r);
        assert_at_most(kw_length(r.acceleration), 0.5f * r.tuning.def.max_acceleration);
        assert_at_most(land(&r), 0.1);
        kw_vec3 course = kw_flatten(r.body.velocity, KW_UP);
        assert_at_most(degrees_off(r.body.attitude.rotation, KW_FORWARD, course), 0.5);
    }
}

TEST(ground_that_tilts_or_rises_under_a_jump_is_still_met_square) {
    rig r = thrown(3.0, kw_v3(0.0f, 15.0f, 0.0f), kw_v3(4.0f, 1.0f, 0.0f));
    rig lifted = r;
    fly_for(&r, 2.4f);
    r.level.all[0].normal = kw_rotate(kw_quat_exp(kw_v3(0.0f, 0.0f, 30.0f * DEGREES)), KW_UP);
    assert_at_most(land(&r), 0.1);

    fly_for(&lifted, 0.5f);
    lifted.level.all[0].velocity.y = 4.0f;
    assert_at_most(land(&lifted), 0.1);
}

TEST(every_mix_of_tricks_is_completed_counted_and_landed) {
    for (int i = 0; i < 27; i++) {
        kw_turns turns = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
        rig r = thrown(0.8, kw_v3(0.0f, 14.0f, 20.0f), KW_ZERO);
        kw_landing_request(&r.landing, turns);
        assert_at_most(land(&r), 0.1);
        assert_turns(&r, turns.flips, turns.rolls, turns.spins);
    }
}

TEST(tricks_chain_and_a_back_flip_lifts_the_nose_first) {
    rig r = thrown(0.8, kw_v3(0.0f, 16.0f, 20.0f), KW_ZERO);
    kw_landing_request(&r.landing, (kw_turns){.flips = 1});
    fly_for(&r, 0.45f);
    assert_at_least(kw_rotate(r.body.attitude.rotation, KW_FORWARD).y, 0.5);
    kw_landing_request(&r.landing, (kw_turns){.flips = 1});
    assert_at_most(land(&r), 0.1);
    assert_near3(r.swept, kw_v3(-2.0f * KW_TAU, 0.0f, 0.0f), 0.01);
    assert_turns(&r, 2, 0, 0);
}

TEST(a_trick_with_no_time_no_room_or_no_air_is_dropped) {
    rig late = thrown(3.0, kw_v3(0.0f, 10.0f, 20.0f), KW_ZERO);
    fly_for(&late, 1.8f);
    rig low = thrown(0.8, kw_v3(0.0f, 5.0f, 20.0f), KW_ZERO);
    rig parked = thrown(0.8, kw_v3(0.0f, 15.0f, 20.0f), KW_ZERO);
    rig *rigs[] = {&late, &low, &parked};
    for (size_t i = 0; i < KW_COUNT_OF(rigs); i++) {
        kw_landing_request(&rigs[i]->landing, (kw_turns){.rolls = 1});
        if (rigs[i] == &parked) {
            kw_landing_stand(&parked.landing);
        }
        assert_at_most(land(rigs[i]), 0.1);
        assert_at_most(rigs[i]->peak, 0.1);
    }
}

TEST(a_slam_in_mid_trick_gives_up_the_trick_for_the_wheels) {
    rig r = thrown(10.0, kw_v3(0.0f, 15.0f, 20.0f), KW_ZERO);
    kw_landing_request(&r.landing, (kw_turns){.flips = 4});
    fly_for(&r, 0.5f);
    r.body.velocity.y = -14.0f;
    assert_at_most(land(&r), 0.5);
    assert_at_most(kw_landing_turns(&r.landing).flips, 2);
}

TEST(a_stick_turns_it_at_the_stated_rate) {
    rig r = thrown(3.0, kw_v3(0.0f, 20.0f, 20.0f), KW_ZERO);
    r.body.sticks[KW_TRICK_ROLL] = 0.5f;
    fly_for(&r, 1.0f);
    assert_near3(r.body.attitude.angular_velocity, kw_v3(0.0f, 0.0f, 2.0f), 0.01);
}

TEST(no_use_of_the_sticks_spoils_the_landing) {
    random_source random = {3};
    for (int i = 0; i < 400; i++) {
        rig r = thrown(0.8, kw_v3(0.0f, random_between(&random, 3.0f, 18.0f), 20.0f), KW_ZERO);
        for (int part = 0; part < 3; part++) {
            for (int axis = 0; axis < KW_TRICK_COUNT; axis++) {
                r.body.sticks[axis] = (float)random_below(&random, 3) - 1.0f;
            }
            fly_for(&r, kw_max(r.body.velocity.y, 0.0f) / 15.0f);
        }
        assert_at_most(land(&r), 0.5);
        assert_at_most(degrees_off(r.body.attitude.rotation, KW_FORWARD, KW_FORWARD), 0.5);
    }
}

TEST(switched_off_it_casts_nothing_and_only_counts_the_turns) {
    rig r = thrown(50.0, KW_ZERO, kw_v3(0.0f, -KW_TAU, 0.0f));
    r.tuning.def.enabled = 0;
    fly_for(&r, 3.0f);
    assert_int_equal(r.level.casts, 0);
    assert_near(r.peak, 0.0, 0.0);
    assert_turns(&r, 0, 0, 3);
}

typedef struct holder {
    kw_landing landing;
} holder;

#define KW_DEF holder
static const kw_field fields[] = {KW_LANDING_ROWS(landing)};
static const kw_field_table table = KW_TABLE("holder", fields, NULL);

TEST(a_flight_copied_through_its_field_table_at_every_tick_goes_on_the_same) {
    rig plain = thrown(0.8, kw_v3(2.0f, 14.0f, 20.0f), kw_v3(1.0f, 2.0f, 3.0f));
    kw_landing_request(&plain.landing, (kw_turns){1, 1, 0});
    rig copied = plain;
    for (int i = 0; i < 165; i++) {
        holder from = {copied.landing}, to;
        assert_ok(kw_fields_check(&table, &from, &error));
        memset(&to, 0, sizeof to);
        kw_fields_copy(&table, &to, &from);
        copied.landing = to.landing;
        step(&plain);
        step(&copied);
        assert_near3(copied.acceleration, plain.acceleration, 0.0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_tumble_in_any_style_at_any_tick_rate_lands_within_a_tenth_of_a_degree),
        cmocka_unit_test(the_prediction_counts_down_to_the_real_touchdown),
        cmocka_unit_test(a_landing_takes_at_most_380_bytes_of_a_vehicle),
        cmocka_unit_test(a_hop_is_left_alone_and_costs_one_chord_at_most),
        cmocka_unit_test(a_short_drop_from_rest_is_left_alone_and_a_long_one_is_not),
        cmocka_unit_test(a_hit_in_the_air_is_planned_round_with_no_jump_in_the_spin),
        cmocka_unit_test(ground_that_tilts_or_rises_under_a_jump_is_still_met_square),
        cmocka_unit_test(every_mix_of_tricks_is_completed_counted_and_landed),
        cmocka_unit_test(tricks_chain_and_a_back_flip_lifts_the_nose_first),
        cmocka_unit_test(a_trick_with_no_time_no_room_or_no_air_is_dropped),
        cmocka_unit_test(a_slam_in_mid_trick_gives_up_the_trick_for_the_wheels),
        cmocka_unit_test(a_stick_turns_it_at_the_stated_rate),
        cmocka_unit_test(no_use_of_the_sticks_spoils_the_landing),
        cmocka_unit_test(switched_off_it_casts_nothing_and_only_counts_the_turns),
        cmocka_unit_test(a_flight_copied_through_its_field_table_at_every_tick_goes_on_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
