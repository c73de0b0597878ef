// The hover racer: stiff springs with a long travel, at speeds that use all of it.
#include "support/rig.h"

#include <math.h>

static kw_vehicle race(kw_world *world, const kw_vehicle_def *def, double x, float speed) {
    kw_vehicle racer = rig_vehicle(world, def, rig_standing(def, kw_pose_at(x, 0.0, -15.0, 0.0f)));
    rig_launch(world, racer, kw_scale(KW_FORWARD, speed), KW_ZERO);
    rig_input(world, racer, (kw_input){.throttle = speed / def->drive.top_speed});
    return racer;
}

// With the pads of one side on top, it leans by the barrier's height over its track.
static void cross_barrier(float tick_hz, kw_vec2 section, float speed, float angle) {
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_HOVER_RACER);
    kw_world *world = rig_world(tick_hz);
    rig_floor(world);
    float way = (section.x + def.chassis.size.z) / sinf(angle);
    rig_box(world, KW_MOTION_STATIC, kw_v3(section.x, section.y, 1000.0f),
            kw_pose_at(0.0, 0.5 * (double)section.y, 0.5 * (double)way, angle));
    kw_vehicle racer = race(world, &def, 0.0, speed);
    float lean = asinf(section.y / (2.0f * def.suspension.mounts[KW_WHEEL_FRONT_LEFT].x));
    for (int tick = rig_ticks(world, (15.0f + way) / speed + 0.5f); tick > 0; tick--) {
        rig_step(world);
        kw_vehicle_state state = rig_read(world, racer);
        assert_at_most(rig_tilt(state.pose), lean + 5.0f * DEGREES);
        assert_at_most(state.pose.position.y, rig_rest_height(&def) + section.y + 0.25f);
        assert_at_least(kw_length(state.velocity), 0.98f * speed);
    }
    kw_world_destroy(world);
}

TEST(a_barrier_lower_than_its_ride_height_neither_throws_nor_overturns_it) {
    random_source random = {12};
    for (int i = 0; i < 90; i++) {
        kw_vec2 section;
        section.x = random_between(&random, 0.2f, 6.0f);
        section.y = random_between(&random, 0.1f, 0.9f);
        float speed = random_between(&random, 15.0f, 150.0f);
        float angle = random_between(&random, 3.0f, 90.0f) * DEGREES;
        cross_barrier(30.0f * (float)(1 << i % 3), section, speed, angle);
    }
}

// One turn of a screw, from the origin, whose axis is turned by `skew` so that it starts along +Z.
static void add_loop(kw_world *world, float radius, float width, float skew) {
    enum {
        FACETS = 72
    };
    kw_quat turn = kw_quat_exp(kw_scale(KW_UP, skew));
    kw_vec3 corners[4 * FACETS];
    for (int i = 0; i < 4 * FACETS; i++) {
        int rung = i / 4 + i % 4 / 2;
        float angle = KW_TAU * (float)rung / FACETS;
        float side = i % 4 == 1 || i % 4 == 2 ? -0.5f : 0.5f;
        corners[i] = kw_rotate(turn, kw_v3(side * width - radius * angle * tanf(skew),
                                           radius * (1.0f - cosf(angle)), radius * sinf(angle)));
    }
    rig_quads(world, corners, KW_COUNT_OF(corners));
}

// Unrolled, the loop is flat and the way through it is straight. So with no steering it comes out
// on its old heading, and on the road: one pitch of the screw along the axis.
TEST(it_holds_its_line_through_a_skewed_loop_on_its_bump_stops) {
    const float radius = 9.0f, width = 9.0f, skew = 10.0f * DEGREES;
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_HOVER_RACER);
    kw_surface_def steel = kw_surface_defaults();
    steel.magnetic = 1;
    for (int i = 0; i < 21; i++) {
        kw_world *world = rig_world(60.0f);
        assert_ok(kw_world_set_surface(world, 0, &steel, &error));
        rig_floor_at(world, kw_pose_at(0.0, -0.01, 0.0, 0.0f));
        add_loop(world, radius, width, skew);
        double lane = i % 3 - 1;
        float speed = 60.0f + 15.0f * (float)(i % 7);
        kw_vehicle racer = race(world, &def, lane, speed);
        kw_vehicle_state state = rig_read(world, racer);
        for (int tick = 0; tick < 120 && state.pose.position.z < 2.0 * (double)radius; tick++) {
            rig_step(world);
            state = rig_read(world, racer);
            assert_near(state.air_time, 0.0f, 0.0f);
        }
        float pitch = KW_TAU * (radius - rig_rest_height(&def)) * sinf(skew);
        assert_at_least(state.pose.position.z, 2.0f * radius);
        assert_near(state.pose.position.x, -pitch, 0.5f * (width - def.chassis.size.x));
        // From about 100 g a corner of the nose may scrape, and that turns it as any blow would.
        if (speed * speed / radius < 80.0f * KW_STANDARD_GRAVITY ||
            rig_count_events(world, KW_EVENT_COLLISION) == 0) {
            assert_near(kw_rotate(state.pose.rotation, KW_FORWARD).x, 0.0, 0.5f * DEGREES);
        }
        kw_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_barrier_lower_than_its_ride_height_neither_throws_nor_overturns_it),
        cmocka_unit_test(it_holds_its_line_through_a_skewed_loop_on_its_bump_stops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
