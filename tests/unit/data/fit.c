#include "support/check.h"

#include "kartwheel/data.h"
#include "kartwheel/kartwheel.h"

// A van whose origin is on the ground below its rear axle.
static const kw_vec3 hubs[] = {
    {0.8f, 0.4f, 0.0f}, {-0.8f, 0.4f, 3.0f}, {-0.8f, 0.4f, 0.0f}, {0.8f, 0.4f, 3.0f}};
static const kw_model_measures van = {
    {-1.0f, 0.3f, -1.2f}, {1.0f, 2.0f, 3.6f}, hubs, 4, 0.4f, 0.0f};

static kw_vehicle_state come_to_rest(const kw_vehicle_def *def) {
    kw_world_def world_def = kw_world_defaults();
    kw_world *world = kw_world_create(&world_def, NULL);
    kw_body_def floor = kw_body_defaults();
    floor.shape = kw_shape_box(kw_v3(100, 2, 100));
    kw_pose below = kw_pose_at(0, -1, 0, 0), above = kw_pose_at(0, 1.5, 0, 0);
    (void)kw_body_create(world, &floor, &below, NULL);
    kw_vehicle vehicle = kw_vehicle_create(world, def, &above, NULL);
    for (int i = 0; i < 480; i++) {
        assert_ok(kw_world_step(world, &error));
    }
    kw_vehicle_state state;
    assert_ok(kw_vehicle_read(world, vehicle, &state, &error));
    kw_world_destroy(world);
    return state;
}

TEST(a_fitted_model_stands_on_its_own_wheels) {
    static const int hub_of[KW_WHEEL_COUNT] = {3, 1, 0, 2};
    for (int32_t preset = KW_PRESET_KART; preset <= KW_PRESET_TRUCK; preset++) {
        kw_vehicle_def def = kw_vehicle_preset(preset);
        kw_vec3 origin;
        assert_ok(kw_vehicle_fit(&def, &van, &origin, &error));
        assert_near3(def.chassis.size, kw_v3(2.0f, 1.7f, 4.8f), 1e-6);
        assert_near(def.drive.top_speed, kw_vehicle_preset(preset).drive.top_speed, 0.0);
        kw_vehicle_state rest = come_to_rest(&def);
        kw_point drawn = kw_move(rest.pose.position, kw_quat_rotate(rest.pose.rotation, origin));
        assert_near(drawn.y, 0.0, 0.002);
        for (int i = 0; i < KW_WHEEL_COUNT; i++) {
            kw_vec3 hub = hubs[hub_of[i]];
            // A level wheel touches along its whole width.
            kw_vec3 touch = kw_offset(drawn, rest.wheels[i].contact);
            assert_near(touch.x, hub.x, 0.5f * def.suspension.wheel_width + 0.005f);
            assert_near(touch.z, hub.z, 0.005);
        }
    }
}

TEST(a_bike_whose_bounds_hold_its_wheels_stands_up) {
    static const kw_vec3 two[] = {{0.0f, 0.3f, 0.7f}, {0.0f, 0.3f, -0.7f}};
    kw_model_measures bike = {{-0.4f, 0.0f, -1.0f}, {0.4f, 1.2f, 1.0f}, two, 2, 0.3f, 0.1f};
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    assert_ok(kw_vehicle_fit(&def, &bike, NULL, &error));
    assert_near(def.suspension.ride_height + def.chassis.size.y, 1.2, 1e-6);
    assert_int_equal(come_to_rest(&def).grounded, 4);
}

TEST(a_model_that_cannot_be_fitted_changes_nothing) {
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    kw_model_measures flat = van, cart = van;
    flat.upper.y = 0.0f;
    cart.hubs = (kw_vec3[]){{1, 0.4f, 0}, {-1, 0.4f, 0}};
    cart.hub_count = 2;
    assert_refused(kw_vehicle_fit(&def, &flat, NULL, &error), KW_ERROR_ARGUMENT, "chassis.size");
    assert_refused(kw_vehicle_fit(&def, &cart, NULL, &error), KW_ERROR_ARGUMENT, "one axle");
    assert_near3(def.chassis.size, kw_vehicle_preset(KW_PRESET_KART).chassis.size, 0.0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fitted_model_stands_on_its_own_wheels),
        cmocka_unit_test(a_bike_whose_bounds_hold_its_wheels_stands_up),
        cmocka_unit_test(a_model_that_cannot_be_fitted_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
