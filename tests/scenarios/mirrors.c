// Nothing favours left or right: a scene in a mirror gives the same run in a mirror.
#include "support/any_model.h"
#include "support/dice.h"

#include "kartwheel/jelly.h"

// `side` is 1 for the scene itself, and -1 for its image in the plane x = 0.
static kw_pose reflect(kw_pose pose, float side) {
    pose.position.x *= side;
    pose.rotation.y *= side;
    pose.rotation.z *= side;
    return pose;
}

static uint32_t swap_bits(uint32_t bits, uint32_t a, uint32_t b) {
    return (bits & ~(a | b)) | ((bits & a) != 0 ? b : 0) | ((bits & b) != 0 ? a : 0);
}

static kw_input reflect_input(kw_input input, float side) {
    input.steer *= side;
    input.roll *= side;
    input.aim.x *= side;
    if (side < 0.0f) {
        uint32_t bits = swap_bits(input.buttons, KW_BUTTON_ROLL_LEFT, KW_BUTTON_ROLL_RIGHT);
        bits = swap_bits(bits, KW_BUTTON_SPIN_LEFT, KW_BUTTON_SPIN_RIGHT);
        input.buttons = swap_bits(bits, KW_SHIP_BUTTON_DASH_LEFT, KW_SHIP_BUTTON_DASH_RIGHT);
    }
    return input;
}

static kw_pose some_tilt(dice *d, kw_point at, float most) {
    return (kw_pose){at, kw_quat_exp(dice_vector(d, most))};
}

static void add_sea(dice *d, kw_world *world, float side) {
    kw_water_def sea = kw_water_defaults();
    sea.wave_count = 1;
    sea.waves[0] = (kw_wave){.amplitude = 0.4f, .wavelength = 18.0f, .steepness = 0.2f};
    sea.waves[0].heading = side * dice_between(d, -KW_PI, KW_PI);
    sea.current.x = side * dice_between(d, -2.0f, 2.0f);
    assert_ok((kw_water_create(world, &sea, &error), error.status));
}

// Drives for two seconds on a slope or a sea, and gives the pose as the scene itself would have it.
static kw_pose drive(dice d, float side) {
    kw_world *world = rig_world(60.0f);
    uint32_t preset = dice_below(&d, ANY_PRESETS);
    if (preset >= KW_PRESET_SPEEDBOAT && preset <= KW_PRESET_AMPHIBIAN) {
        add_sea(&d, world, side);
    } else {
        rig_floor_at(world, reflect(some_tilt(&d, (kw_point){0}, 0.15f), side));
    }
    any_def def = any_preset(preset);
    kw_pose start = reflect(some_tilt(&d, (kw_point){0.0, 2.2, 0.0}, 0.1f), side);
    kw_vehicle vehicle = any_create(world, &def, start, NULL);
    rig_launch(world, vehicle, kw_v3(side * dice_between(&d, -3, 3), 0.0f, 12.0f), KW_ZERO);
    for (int i = 0; i < 4; i++) {
        rig_hold(world, vehicle, reflect_input(dice_input(&d), side), 0.5f);
    }
    kw_pose end = reflect(rig_read(world, vehicle).pose, side);
    kw_world_destroy(world);
    return end;
}

static void assert_same_pose(kw_pose a, kw_pose b, float metres, float radians) {
    assert_at_most(rig_distance(a.position, b.position), metres);
    assert_at_most(kw_length(kw_turn_between(a.rotation, b.rotation)), radians);
}

static void check_drive(dice *d) {
    assert_same_pose(drive(*d, 1.0f), drive(*d, -1.0f), 0.05f, DEGREES);
}

TEST(every_preset_drives_alike_in_a_mirror) {
    for_each_seed(200, check_drive);
}

// Runs into a wall or a parked kart at an angle, and goes on for a moment.
static kw_pose crash(dice d, float side) {
    kw_world *world = rig_world(60.0f);
    rig_floor(world);
    kw_pose obstacle = kw_pose_at(0.3, 1.0, 8.0, dice_between(&d, 0.3f, 1.2f));
    if (dice_one_in(&d, 2)) {
        rig_box(world, KW_MOTION_STATIC, kw_v3(60.0f, 8.0f, 1.0f), reflect(obstacle, side));
    } else {
        kw_vehicle_def parked = kw_vehicle_preset(KW_PRESET_KART);
        obstacle.position.y = rig_rest_height(&parked);
        rig_vehicle(world, &parked, reflect(obstacle, side));
    }
    kw_vehicle_def def = kw_vehicle_preset((int32_t)dice_below(&d, 2));
    kw_vehicle vehicle = rig_parked(world, &def);
    rig_launch(world, vehicle, kw_v3(0.0f, 0.0f, dice_between(&d, 12.0f, 25.0f)), KW_ZERO);
    kw_pose end = reflect(rig_hold(world, vehicle, (kw_input){.throttle = 1}, 0.8f).pose, side);
    assert_at_least(rig_count_events(world, KW_EVENT_COLLISION), 1);
    kw_world_destroy(world);
    return end;
}

static void check_crash(dice *d) {
    assert_same_pose(crash(*d, 1.0f), crash(*d, -1.0f), 0.05f, DEGREES);
}

TEST(a_crash_goes_alike_in_a_mirror) {
    for_each_seed(100, check_crash);
}

static kw_point2 roll(dice d, float side) {
    kw_jelly_def world_def = kw_jelly_defaults();
    kw_jelly *world = kw_jelly_create(&world_def, NULL);
    kw_jelly_body_def def = kw_jelly_body_defaults();
    kw_jelly_shape shape;
    assert_ok(kw_jelly_shape_ring(&shape, 0.5f, 12, &error));
    kw_jelly_pose pose = {{0.0, 1.2}, side * dice_between(&d, 0.0f, 1.0f)};
    kw_jelly_body ball = kw_jelly_body_create(world, &def, &shape, &pose, NULL);
    kw_vec2 velocity = {side * dice_between(&d, -5.0f, 5.0f), -2.0f};
    assert_ok(kw_jelly_body_set_velocity(world, ball, velocity, side, &error));
    def.motion = KW_MOTION_STATIC;
    assert_ok(kw_jelly_shape_box(&shape, (kw_vec2){40.0f, 1.0f}, 0.0f, &error));
    pose = (kw_jelly_pose){.angle = side * dice_between(&d, -0.4f, 0.4f)};
    (void)kw_jelly_body_create(world, &def, &shape, &pose, NULL);
    for (int tick = 0; tick < 45; tick++) {
        assert_ok(kw_jelly_step(world, &error));
    }
    kw_jelly_body_state state;
    assert_ok(kw_jelly_body_read(world, ball, &state, &error));
    kw_jelly_destroy(world);
    return (kw_point2){side * state.center.x, state.center.y};
}

static void check_roll(dice *d) {
    kw_point2 a = roll(*d, 1.0f), b = roll(*d, -1.0f);
    assert_at_most(hypot(a.x - b.x, a.y - b.y), 0.01);
}

TEST(a_jelly_rolls_alike_in_a_mirror) {
    for_each_seed(30, check_roll);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_preset_drives_alike_in_a_mirror),
        cmocka_unit_test(a_crash_goes_alike_in_a_mirror),
        cmocka_unit_test(a_jelly_rolls_alike_in_a_mirror),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
