// The driver with no world. Its vehicle is a point that does just what the controls ask.
#include "support/tracks.h"

#define TICK (1.0f / 60.0f)
#define TOP_SPEED 30.0f
#define GRIP 15.0f
#define BRAKING 12.0f
#define ACCELERATION 10.0f

typedef struct trial {
    kw_track *track;
    kw_driver driver;
    // Its own vehicle, then rivals that keep their velocities.
    kw_vehicle_state field[4];
    uint32_t count;
    float heading;
    kw_track_place place;
    // The most of each so far.
    float pull, past_edge, overlap;
} trial;

static trial start(sketch drawn, const kw_driver_def *def, double distance, float turned) {
    trial t = {.track = make_track(drawn), .count = 1, .past_edge = -FLT_MAX, .overlap = -FLT_MAX};
    t.place = place_at(t.track, distance);
    kw_vec3 forward = kw_rotate(t.place.center.rotation, KW_FORWARD);
    t.heading = kw_atan2(forward.x, forward.z) + turned;
    t.field[0].pose.position = t.place.center.position;
    assert_ok(kw_driver_start(&t.driver, def, t.track, t.place.center.position, &error));
    return t;
}

static void add_rival(trial *t, double x, double z, float speed) {
    t->field[t->count++] = (kw_vehicle_state){.pose = {{x, 0.0, z}, KW_NO_ROTATION},
                                              .velocity = {0.0f, 0.0f, speed},
                                              .limits = {.top_speed = TOP_SPEED}};
}

static kw_input decide(trial *t) {
    kw_vehicle_state *self = &t->field[0];
    self->pose.rotation = kw_quat_exp(kw_scale(KW_UP, t->heading));
    self->velocity = kw_scale(kw_rotate(self->pose.rotation, KW_FORWARD), self->speed);
    self->limits.top_speed = TOP_SPEED;
    self->limits.turn_radius = kw_curve_evaluate(&t->driver.def.vehicle.turn_radius, self->speed);
    self->limits.cornering = GRIP;
    self->limits.braking = BRAKING;
    kw_input input;
    assert_ok(kw_driver_update(&t->driver, t->track, t->field, t->count, 0, TICK, &input, &error));
    return input;
}

static void step(trial *t) {
    kw_input input = decide(t);
    kw_vehicle_state *self = &t->field[0];
    self->speed = input.brake > 0.0f
                      ? kw_approach(self->speed, 0.0f, input.brake * BRAKING * TICK)
                      : kw_approach(self->speed, input.throttle * TOP_SPEED, ACCELERATION * TICK);
    float yaw_rate = -input.steer * self->speed / self->limits.turn_radius;
    t->heading += yaw_rate * TICK;
    self->angular_velocity.y = yaw_rate;
    for (uint32_t i = 0; i < t->count; i++) {
        kw_point *at = &t->field[i].pose.position;
        *at = kw_move(*at, kw_scale(t->field[i].velocity, TICK));
        kw_vec3 apart = kw_abs3(kw_offset(self->pose.position, *at));
        float overlap =
            kw_min(t->driver.def.vehicle.width - apart.x, t->driver.def.vehicle.length - apart.z);
        t->overlap = i > 0 ? kw_max(t->overlap, overlap) : t->overlap;
    }
    double hint = t->place.distance;
    assert_ok(kw_track_locate(t->track, self->pose.position, &hint, &t->place, &error));
    t->pull = kw_max(t->pull, fabsf(yaw_rate * self->speed));
    t->past_edge = kw_max(t->past_edge, fabsf(t->place.offset) - t->place.left +
                                            t->driver.def.vehicle.width / 2.0f);
}

static void run(trial *t, float seconds) {
    for (int i = 0; i < (int)(seconds / TICK); i++) {
        step(t);
    }
}

TEST(it_holds_its_lane_round_a_ring_at_the_speed_that_grip_allows) {
    for (int lane = -1; lane <= 1; lane++) {
        kw_driver_def def = kw_driver_defaults(NULL);
        def.line = 0.0f;
        def.lane = (float)lane;
        trial t = start(sketch_ring(40.0, 6.0f), &def, 0.0, 0.0f);
        run(&t, 10.0f);
        double offset = lane * (6.0 - def.vehicle.width / 2.0 - def.clearance);
        assert_near(t.place.offset, offset, 0.05);
        assert_near(t.field[0].speed, sqrt(def.daring * GRIP * (40.0 + offset)), 0.2);
        kw_track_destroy(t.track);
    }
}

TEST(it_slows_until_the_steering_can_make_the_turn) {
    kw_driver_def def = kw_driver_defaults(NULL);
    def.line = 0.0f;
    def.vehicle.turn_radius = (kw_curve){2, {{0.0f, 5.0f}, {30.0f, 95.0f}}};
    trial t = start(sketch_ring(40.0, 6.0f), &def, 0.0, 0.0f);
    run(&t, 10.0f);
    assert_between(t.field[0].limits.turn_radius, 30.0, 40.0);
    assert_near(t.place.offset, 0.0, 0.05);
    kw_track_destroy(t.track);
}

TEST(it_brakes_from_top_speed_for_a_hairpin_and_stops_at_the_end_of_the_road) {
    kw_driver_def def = kw_driver_defaults(NULL);
    trial t = start(sketch_corner(10.0, KW_TAU_DOUBLE / 2.0, 5.0f), &def, 5.0, 0.0f);
    run(&t, 3.5f);
    assert_near(t.field[0].speed, TOP_SPEED, 0.01);
    run(&t, 20.0f);
    assert_at_most(t.pull, GRIP);
    assert_at_most(t.past_edge, 0.0);
    assert_near(t.field[0].speed, 0.0, 0.0);
    assert_between(info_of(t.track).length - t.place.distance, def.vehicle.length / 2.0, 6.0);
    kw_track_destroy(t.track);
}

TEST(it_goes_round_a_parked_rival_and_a_slow_one) {
    for (int speed = 0; speed <= 10; speed += 10) {
        kw_driver_def def = kw_driver_defaults(NULL);
        trial t = start(sketch_straight(1000.0, 5.0f), &def, 5.0, 0.0f);
        add_rival(&t, 0.0, 120.0, (float)speed);
        run(&t, 15.0f);
        assert_at_most(t.overlap, 0.0);
        assert_at_most(t.past_edge, 0.0);
        assert_at_least(t.place.distance, t.field[1].pose.position.z + 50.0);
        kw_track_destroy(t.track);
    }
}

TEST(it_follows_where_there_is_no_room_to_pass) {
    kw_driver_def def = kw_driver_defaults(NULL);
    trial t = start(sketch_straight(1000.0, 2.0f), &def, 5.0, 0.0f);
    add_rival(&t, 0.0, 80.0, 10.0f);
    run(&t, 20.0f);
    assert_at_most(t.overlap, 0.0);
    assert_near(t.field[0].speed, 10.0, 0.3);
    kw_track_destroy(t.track);
}

TEST(it_steers_round_a_hazard_where_there_is_room_and_never_stops_for_one) {
    for (int is_wide = 0; is_wide <= 1; is_wide++) {
        kw_driver_def def = kw_driver_defaults(NULL);
        trial t = start(sketch_straight(1000.0, is_wide ? 5.0f : 2.0f), &def, 5.0, 0.0f);
        t.field[t.count++] = (kw_vehicle_state){.pose = {{0.0, 0.0, 150.0}, KW_NO_ROTATION}};
        run(&t, 10.0f);
        assert_int_equal(t.overlap <= 0.0f, is_wide);
        assert_near(t.place.distance, 5.0 + TOP_SPEED * (10.0 - TOP_SPEED / ACCELERATION / 2.0),
                    1.0);
        kw_track_destroy(t.track);
    }
}

TEST(it_pays_no_heed_to_a_rival_overhead) {
    kw_driver_def def = kw_driver_defaults(NULL);
    trial t = start(sketch_straight(1000.0, 2.0f), &def, 5.0, 0.0f);
    add_rival(&t, 0.0, 100.0, 0.0f);
    t.field[1].pose.position.y = 5.0;
    run(&t, 5.0f);
    assert_near(t.field[0].speed, TOP_SPEED, 0.01);
    kw_track_destroy(t.track);
}

TEST(it_turns_round_on_a_road_narrower_than_its_turning_circle) {
    kw_driver_def def = kw_driver_defaults(NULL);
    trial t = start(sketch_straight(1000.0, 5.0f), &def, 100.0, 3.0f);
    run(&t, 20.0f);
    assert_at_most(t.past_edge, 0.0);
    assert_at_least(t.place.distance, 200.0);
    kw_track_destroy(t.track);
}

TEST(it_backs_up_when_held_and_counts_the_time_lost) {
    kw_driver_def def = kw_driver_defaults(NULL);
    trial t = start(sketch_straight(1000.0, 5.0f), &def, 100.0, 0.7f);
    kw_input input = decide(&t);
    assert_true(input.throttle > 0.0f && input.steer > 0.0f);
    for (int i = 1; i < 60; i++) {
        input = decide(&t);
    }
    assert_true(input.throttle < 0.0f && input.steer < 0.0f);
    assert_near(t.driver.lost_time, 1.0, 1e-4);
    kw_track_destroy(t.track);
}

TEST(bad_calls_are_refused_by_name) {
    kw_driver_def def = kw_driver_defaults(NULL);
    trial t = start(sketch_straight(1000.0, 5.0f), &def, 100.0, 0.0f);
    kw_input input = decide(&t);
    add_rival(&t, NAN, 0.0, 0.0f);
    assert_refused(kw_driver_update(&t.driver, t.track, t.field, 2, 0, TICK, &input, &error),
                   KW_ERROR_ARGUMENT, "field[1].pose.position");
    assert_refused(kw_driver_update(&t.driver, t.track, t.field, 1, 1, TICK, &input, &error),
                   KW_ERROR_ARGUMENT, "self is 1");
    t.driver.def.pace = 2.0f;
    assert_refused(kw_driver_update(&t.driver, t.track, t.field, 1, 0, TICK, &input, &error),
                   KW_ERROR_ARGUMENT, "pace");
    kw_track_destroy(t.track);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_holds_its_lane_round_a_ring_at_the_speed_that_grip_allows),
        cmocka_unit_test(it_slows_until_the_steering_can_make_the_turn),
        cmocka_unit_test(it_brakes_from_top_speed_for_a_hairpin_and_stops_at_the_end_of_the_road),
        cmocka_unit_test(it_goes_round_a_parked_rival_and_a_slow_one),
        cmocka_unit_test(it_follows_where_there_is_no_room_to_pass),
        cmocka_unit_test(it_steers_round_a_hazard_where_there_is_room_and_never_stops_for_one),
        cmocka_unit_test(it_pays_no_heed_to_a_rival_overhead),
        cmocka_unit_test(it_turns_round_on_a_road_narrower_than_its_turning_circle),
        cmocka_unit_test(it_backs_up_when_held_and_counts_the_time_lost),
        cmocka_unit_test(bad_calls_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
