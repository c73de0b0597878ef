// Seeded crashes at up to 80 m/s, on rough ground in a walled yard with a fence and a sharp island.
#include "unit/rally/twin.h"

#include "support/dice.h"

// The yard narrows to a wedge at +X.
static const kw_float_boundary yard[] = {
    {110, 110, 110, 150}, {110, 150, 150, 150}, {150, 150, 185, 130}, {185, 130, 150, 110},
    {150, 110, 110, 110}, {120, 142, 140, 142}, {140, 142, 120, 142}, {120, 116, 140, 118},
    {140, 118, 120, 120}, {120, 120, 120, 116}};

enum {
    OUTER_WALLS = 5,
    FENCE = 5,
    ISLAND = 7
};

// How far a place is on the in-bounds side of a boundary's line.
static double in_front_of(const kw_float_boundary *wall, kw_point at) {
    double x = wall->to_x - wall->from_x, z = wall->to_z - wall->from_z;
    return ((at.x - wall->from_x) * z - (at.z - wall->from_z) * x) / hypot(x, z);
}

static double depth_out_of_bounds(kw_point at) {
    double outside = -DBL_MAX, on_island = DBL_MAX;
    for (size_t i = 0; i < OUTER_WALLS; i++) {
        outside = fmax(outside, -in_front_of(&yard[i], at));
    }
    for (size_t i = ISLAND; i < KW_COUNT_OF(yard); i++) {
        on_island = fmin(on_island, -in_front_of(&yard[i], at));
    }
    return fmax(outside, on_island);
}

static bool is_astride_the_fence(const car_view *car) {
    int sides = 0;
    for (int i = 0; i < KW_RALLY_POINTS; i++) {
        if (car->points[i].x > yard[FENCE].from_x && car->points[i].x < yard[FENCE].to_x) {
            double gap = in_front_of(&yard[FENCE], car->points[i]);
            sides |= (gap > 0.3 ? 1 : 0) | (gap < -0.3 ? 2 : 0);
        }
    }
    return sides == 3;
}

// Into a wall, into the ground in any attitude, or into a second car. Returns the number of cars.
static uint32_t stage_crash(twin *rally, int kind, random_source *random) {
    kw_rally_def def = kw_rally_defaults();
    float speed = random_between(random, 10.0f, 80.0f);
    kw_quat heading = kw_quat_exp(kw_v3(0.0f, random_between(random, 0.0f, KW_TAU), 0.0f));
    kw_vec3 way = kw_rotate(heading, KW_FORWARD);
    kw_point middle = {random_between(random, 120.0f, 150.0f), 1.3, 130.0};
    car_start start = {kw_move(middle, kw_scale(way, -3.0f)), way, KW_UP, kw_scale(way, speed),
                       KW_ZERO};
    if (kind == 1) {
        kw_quat attitude = random_rotation(random);
        start.position.y = 3.0;
        start.forward = kw_rotate(attitude, KW_FORWARD);
        start.up = kw_rotate(attitude, KW_UP);
        start.velocity = kw_scale(random_direction(random), speed);
        start.velocity.y = -fabsf(start.velocity.y);
        start.angular_velocity = kw_scale(random_direction(random), 10.0f);
    }
    twin_add(rally, &def, start);
    if (kind < 2) {
        return 1;
    }
    kw_vec3 facing = kw_flatten(random_direction(random), KW_UP);
    def.mass *= random_between(random, 0.3f, 3.0f);
    kw_vec3 velocity = kw_scale(way, -random_between(random, 0.0f, 80.0f));
    twin_add(rally, &def,
             (car_start){kw_move(middle, kw_scale(way, 3.0f)), facing, KW_UP, velocity, KW_ZERO});
    return 2;
}

// Brakes until every car is on its wheels and nearly still, checking each tick on the way.
static void let_settle(twin *rally, uint32_t cars) {
    for (uint32_t i = 0; i < cars; i++) {
        twin_input(rally, i, (kw_float_rally_input){.brake = 1.0f});
    }
    bool moving = true;
    for (int tick = 0; moving && tick < 30 * TICKS; tick++) {
        twin_run(rally, 1);
        moving = false;
        for (uint32_t i = 0; i < cars; i++) {
            car_view car = twin_read(rally, i);
            assert_at_most(depth_out_of_bounds(car.position), 0.0);
            assert_at_least(car.position.y, twin_ground(rally, car.position.x, car.position.z));
            int grounded = 0;
            for (int wheel = 0; wheel < KW_RALLY_WHEELS; wheel++) {
                grounded += car.wheels[wheel].grounded;
            }
            moving = moving || kw_length(car.velocity) > 0.5f || car.up.y < 0.9f || grounded < 3;
        }
    }
}

// Every car must be able to leave the spot, by shunting to and fro. One may be in another's way.
static void drive_off(twin *rally, uint32_t cars, random_source *random) {
    kw_point spots[2] = {twin_read(rally, 0).position, twin_read(rally, cars - 1).position};
    float moved[2] = {0.0f, cars == 2 ? 0.0f : FLT_MAX};
    for (int shunt = 0; shunt < 20 && kw_min(moved[0], moved[1]) < 1.0f; shunt++) {
        for (uint32_t i = 0; i < cars; i++) {
            float throttle = random_below(random, 2) == 0 ? 0.2f : -0.5f;
            twin_input(rally, i,
                       (kw_float_rally_input){throttle, random_between(random, -1, 1), 0, 0});
        }
        twin_run(rally, TICKS);
        for (uint32_t i = 0; i < cars && i < KW_COUNT_OF(spots); i++) {
            moved[i] =
                kw_max(moved[i], kw_length(kw_offset(spots[i], twin_read(rally, i).position)));
        }
    }
    assert_at_least(kw_min(moved[0], moved[1]), 1.0);
}

TWIN_TEST(crashes_leave_no_car_inverted_or_stuck) {
    static twin rally;
    static float heights[TWIN_GRID * TWIN_GRID];
    // Of the preset's box of points.
    const float volume = 1.8f * 1.1f * 3.4f;
    int count = (int)case_count(150);
    int repaired = 0;
    for (int seed = 0; seed < count; seed++) {
        random_source random = {(uint64_t)seed};
        kw_float_course course = rough_ground(heights, 0.3f, &random);
        course.boundaries = yard;
        course.boundary_count = KW_COUNT_OF(yard);
        course.crash = seed % 2;
        twin_init(&rally, fixed, course);
        uint32_t cars = stage_crash(&rally, seed % 3, &random);
        let_settle(&rally, cars);
        for (uint32_t i = 0; i < cars; i++) {
            car_view car = twin_read(&rally, i);
            assert_at_least(least_corner_volume(&car), 0.0);
            assert_false(is_astride_the_fence(&car));
            repaired += car.shape_repairs > 0 ? 1 : 0;
        }
        drive_off(&rally, cars, &random);
        let_settle(&rally, cars);
        for (uint32_t i = 0; i < cars; i++) {
            car_view car = twin_read(&rally, i);
            assert_at_least(car.up.y, 0.7);
            assert_between(least_corner_volume(&car), 0.7f * volume, 1.2f * volume);
        }
    }
    // The crashes are hard enough to need the guard.
    assert_at_least(repaired, 0.1 * count);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(crashes_leave_no_car_inverted_or_stuck),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
