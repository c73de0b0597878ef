// Each parameter of a vehicle changes one thing: see support/independence.h.
#include "support/road_trial.h"

// What the arcade model and the ship share, and what scales their times and their coasting.
#define DRIVE_EFFECTS(times, slowing)                                                       \
    {"drive.time_to_top_speed", time_to_top_speed, times},                                  \
        {"drive.time_to_stop", time_to_stop, times}, {"drive.coasting", coasting, slowing}, \
        {"drive.overspeed_time", overspeed_time, times}, {                                  \
        "boost.top_speed", boosted_share, NULL                                              \
    }

static double settled_height(const void *def) {
    trial_start(def);
    trial_launch(kw_v3(0.0f, -0.1f, 0.0f), KW_ZERO);
    return trial_hold((kw_input){0}, 3.0f).pose.position.y;
}

static float ride_height(const void *def) {
    return (float)settled_height(def) - 0.5f * ((const kw_vehicle_def *)def)->chassis.size.y;
}

// The rate at which a slide loses its speed.
static float grip(const void *def) {
    const float speed = 12.0f, seconds = 0.1f;
    trial_start(def);
    trial_launch(kw_scale(KW_LEFT, speed), KW_ZERO);
    return (speed - trial_hold((kw_input){0}, seconds).velocity.x) / seconds;
}

static void check_car(dice *d) {
    static const effect effects[] = {DRIVE_EFFECTS(NULL, NULL),
                                     {"drive.top_speed", top_speed, NULL},
                                     {"drive.reverse_speed", reverse_speed, NULL},
                                     {"drive.time_to_reverse_speed", time_to_reverse_speed, NULL},
                                     {"steering.turn_radius", turn_radius, NULL},
                                     {"steering.time_to_full_turn", time_to_full_turn, NULL},
                                     {"tires.grip", grip, NULL},
                                     {"suspension.ride_height", ride_height, NULL},
                                     {"suspension.frequency", bounce_frequency, NULL},
                                     {"suspension.damping", bounce_damping, NULL},
                                     {"suspension.rebound_damping", rebound_damping, NULL}};
    any_def def = any_preset(dice_below(d, LAND_PRESETS));
    kw_vehicle_def *car = &def.as.arcade;
    // One radius at every speed is what the measures assume.
    car->steering.turn_radius = kw_curve_constant(9.0f);
    car->suspension.damping = car->suspension.rebound_damping = 0.3f;
    car->tires.downforce = 0.5f;
    assert_independent_at(d, ON_LAND, &def, effects, KW_COUNT_OF(effects));
}

TEST(the_parameters_of_a_car_leave_each_other_alone) {
    for_each_seed(3, check_car);
}

static float share_under_water(const void *def) {
    return 0.5f - (float)settled_height(def) / ((const kw_vehicle_def *)def)->chassis.size.y;
}

// The rate at which a sideways slide dies away.
static float slide_decay(kw_vehicle_state state) {
    const float speed = 2.0f, seconds = 0.15f;
    trial_launch(kw_add_scaled(state.velocity, KW_LEFT, speed), KW_ZERO);
    return logf(speed / trial_hold(state.input, seconds).velocity.x) / seconds;
}

static float grip_at_speed(const void *def) {
    return slide_decay(trial_cruise(def));
}

static float roll_of(const kw_vehicle_state *state) {
    return fabsf(asinf(kw_rotate(state->pose.rotation, KW_LEFT).y));
}

static float climb_of(const kw_vehicle_state *state) {
    return fabsf(asinf(kw_rotate(state->pose.rotation, KW_FORWARD).y));
}

static float roll_in_a_turn(const void *def) {
    trial_cruise(def);
    kw_vehicle_state state = trial_hold((kw_input){1.0f, .steer = 1.0f}, 3.0f);
    return roll_of(&state);
}

static float trim(const void *def) {
    kw_vehicle_state state = trial_hold(trial_cruise(def).input, 2.0f);
    return climb_of(&state);
}

static float dive_speed(const void *def) {
    trial_start(def);
    return trial_hold((kw_input){.pitch = -1.0f}, 2.0f).velocity.y;
}

static void check_boat(dice *d) {
    static const effect effects[] = {DRIVE_EFFECTS(NULL, "boat.speed_share "),
                                     {"drive.top_speed", top_speed, "boat.speed_share "},
                                     {"drive.reverse_speed", reverse_speed, "boat.speed_share "},
                                     {"steering.turn_radius", turn_radius, NULL},
                                     {"steering.time_to_full_turn", time_to_full_turn, NULL},
                                     {"boat.rest_height", share_under_water, NULL},
                                     {"boat.frequency", bounce_frequency, NULL},
                                     {"boat.damping", bounce_damping, NULL},
                                     {"boat.grip", grip_at_speed, NULL},
                                     {"boat.lean", roll_in_a_turn, NULL},
                                     {"boat.trim", trim, NULL},
                                     {"boat.dive.speed", dive_speed, NULL}};
    any_def def = any_preset(KW_PRESET_SPEEDBOAT);
    kw_vehicle_def *boat = &def.as.arcade;
    boat->steering.turn_radius = kw_curve_constant(20.0f);
    boat->steering.spot_turn_rate = 0.0f;
    boat->boat.damping = 0.3f;
    boat->boat.dive.max_depth = 100.0f;
    assert_independent_at(d, AT_SEA, &def, effects, KW_COUNT_OF(effects));
}

TEST(the_parameters_of_a_boat_leave_each_other_alone) {
    for_each_seed(1, check_boat);
}

// Of the path, at top speed.
static float radius_under(const void *def, kw_input input) {
    trial_cruise(def);
    kw_vec3 before = trial_hold(input, 2.0f).velocity;
    kw_vec3 after = trial_hold(input, 0.1f).velocity;
    return 0.1f * kw_length(after) / kw_angle_between(before, after);
}

static float level_turn_radius(const void *def) {
    return radius_under(def, (kw_input){1.0f, .steer = 1.0f});
}

static float loop_radius(const void *def) {
    return radius_under(def, (kw_input){1.0f, .pitch = 1.0f});
}

static float roll_rate(const void *def) {
    trial_cruise(def);
    return kw_length(trial_hold((kw_input){1.0f, .roll = 1.0f}, 1.5f).angular_velocity);
}

// The seconds in which an angle that `input` makes fades to a third, once it has begun to.
static float level_time(const void *def, kw_input input, float (*angle)(const kw_vehicle_state *)) {
    const kw_input let_go = {.throttle = 1.0f};
    trial_cruise(def);
    (void)trial_time_to(input, angle, 0.4f);
    (void)trial_time_to(let_go, angle, 0.15f);
    kw_vehicle_state state = trial_hold(let_go, TRIAL_TICK);
    return trial_time_to(let_go, angle, angle(&state) / 3.0f);
}

static float roll_level_time(const void *def) {
    return level_time(def, (kw_input){1.0f, .roll = 0.5f}, roll_of);
}

static float pitch_level_time(const void *def) {
    return level_time(def, (kw_input){1.0f, .pitch = 0.5f}, climb_of);
}

static void check_plane(dice *d) {
    static const effect effects[] = {DRIVE_EFFECTS(NULL, NULL),
                                     {"drive.top_speed", top_speed, NULL},
                                     {"steering.turn_radius", level_turn_radius, NULL},
                                     {"aircraft.pitch_radius", loop_radius, NULL},
                                     {"aircraft.grip", grip_at_speed, NULL},
                                     {"aircraft.roll_rate", roll_rate, NULL},
                                     {"aircraft.roll_level_time", roll_level_time, NULL},
                                     {"aircraft.pitch_level_time", pitch_level_time, NULL}};
    any_def def = any_preset(KW_PRESET_PLANE);
    kw_vehicle_def *plane = &def.as.arcade;
    plane->steering.turn_radius = plane->aircraft.pitch_radius = kw_curve_constant(70.0f);
    // It hovers, so that it can be timed from rest and to rest.
    plane->aircraft.takeoff_speed = plane->aircraft.min_speed = 0.0f;
    plane->aircraft.pitch_level_time = 1.0f;
    assert_independent_at(d, IN_THE_AIR, &def, effects, KW_COUNT_OF(effects));
}

TEST(the_parameters_of_a_plane_leave_each_other_alone) {
    for_each_seed(1, check_plane);
}

static float hover_height(const void *def) {
    return (float)settled_height(def);
}

static float yaw_rate(const void *def) {
    trial_cruise(def);
    return trial_hold((kw_input){1.0f, .steer = 1.0f}, 2.0f).angular_velocity.y;
}

static float dash_distance(const void *def) {
    trial_cruise(def);
    trial_hold((kw_input){1.0f, .buttons = KW_SHIP_BUTTON_DASH_LEFT}, TRIAL_TICK);
    return (float)trial_hold((kw_input){.throttle = 1.0f}, 1.0f).pose.position.x;
}

static void check_ship(dice *d) {
    static const effect effects[] = {
        DRIVE_EFFECTS("thruster.power ", "thruster.power "),
        {"drive.top_speed", top_speed, NULL},
        {"drive.reverse_speed", reverse_speed, NULL},
        {"steering.yaw_rate", yaw_rate, NULL},
        {"steering.yaw_rate", level_turn_radius, "drive.top_speed thruster.power "},
        {"bank.angle", roll_in_a_turn, "thruster.power "},
        {"thruster.slide_time", grip_at_speed, "thruster.power "},
        {"repulsor.height", hover_height, "repulsor.power "},
        {"repulsor.frequency", bounce_frequency, "repulsor.power "},
        {"repulsor.damping", bounce_damping, "repulsor.power "},
        {"dash.distance", dash_distance, NULL}};
    any_def def = any_preset(ANY_SKIMMER);
    def.as.ship.repulsor.damping = 0.3f;
    assert_independent_at(d, ON_LAND, &def, effects, KW_COUNT_OF(effects));
}

TEST(the_parameters_of_a_ship_leave_each_other_alone) {
    for_each_seed(1, check_ship);
}

static float rally_ride_height(const void *def) {
    return (float)settled_height(def) - 0.5f * ((const kw_rally_def *)def)->chassis.size.y;
}

static void check_rally_car(dice *d) {
    static const effect effects[] = {{"drive.top_speed", top_speed, NULL},
                                     {"drive.time_to_top_speed", time_to_top_speed, NULL},
                                     {"drive.reverse_speed", reverse_speed, NULL},
                                     {"drive.time_to_stop", time_to_stop, NULL},
                                     {"drive.coasting", coasting, NULL},
                                     {"boost.top_speed", boosted_share, NULL},
                                     {"steering.turn_radius", turn_radius, NULL},
                                     {"suspension.ride_height", rally_ride_height, NULL},
                                     {"suspension.frequency", bounce_frequency, NULL}};
    any_def def = any_preset(ANY_RALLY);
    kw_rally_def *car = &def.as.rally;
    // Its times hold while its tyres do.
    car->drive.top_speed = 14.0f;
    car->drive.time_to_top_speed = 5.0f;
    car->drive.time_to_stop = 3.5f;
    car->drive.reverse_speed = 4.0f;
    car->suspension.damping = car->suspension.rebound_damping = 0.3f;
    assert_independent_at(d, ON_LAND, &def, effects, KW_COUNT_OF(effects));
}

TEST(the_parameters_of_a_rally_car_leave_each_other_alone) {
    for_each_seed(1, check_rally_car);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_parameters_of_a_car_leave_each_other_alone),
        cmocka_unit_test(the_parameters_of_a_boat_leave_each_other_alone),
        cmocka_unit_test(the_parameters_of_a_plane_leave_each_other_alone),
        cmocka_unit_test(the_parameters_of_a_ship_leave_each_other_alone),
        cmocka_unit_test(the_parameters_of_a_rally_car_leave_each_other_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
