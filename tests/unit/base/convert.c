// The expected values are each engine's own: its axes, its quaternions and its formula for a
// normal.
#include "support/rig.h"

#include "kartwheel/convert.h"

#include <string.h>

typedef struct engine {
    int32_t space;
    kw_vec3 right, up, forward;
    float units_per_metre;
    // Its quaternion for a quarter turn to the right.
    kw_quat turned_right;
    // A triangle's normal is this times (b - a) x (c - a).
    float normal_sign;
} engine;

#define ROOT_HALF 0.70710678f

static const engine engines[] = {
    // Quaternion.Euler(0, 90, 0)
    {KW_SPACE_UNITY, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, 1, {0, ROOT_HALF, 0, ROOT_HALF}, 1},
    // FRotator(0, 90, 0).Quaternion()
    {KW_SPACE_UNREAL, {0, 1, 0}, {0, 0, 1}, {1, 0, 0}, 100, {0, 0, ROOT_HALF, ROOT_HALF}, -1},
    // Quaternion(Vector3.UP, -PI / 2), for Vector3.FORWARD and for Vector3.MODEL_FRONT
    {KW_SPACE_GODOT, {1, 0, 0}, {0, 1, 0}, {0, 0, -1}, 1, {0, -ROOT_HALF, 0, ROOT_HALF}, -1},
    {KW_SPACE_GODOT_MODEL, {-1, 0, 0}, {0, 1, 0}, {0, 0, 1}, 1, {0, -ROOT_HALF, 0, ROOT_HALF}, -1},
};

#define EACH_ENGINE(it) \
    for (const engine *(it) = engines; (it) < engines + KW_COUNT_OF(engines); (it)++)

static kw_conversion between(int32_t from, int32_t to) {
    kw_conversion conversion;
    assert_ok(kw_conversion_between(from, to, &conversion, &error));
    return conversion;
}

static kw_conversion into(const engine *it) {
    return between(KW_SPACE_KARTWHEEL, it->space);
}

TEST(right_up_and_forward_stay_what_they_are) {
    EACH_ENGINE(it) {
        kw_conversion out = into(it);
        assert_near3(kw_convert_vec3(&out, KW_AS_DIRECTION, kw_v3(-1, 0, 0)), it->right, 0.0);
        assert_near3(kw_convert_vec3(&out, KW_AS_DIRECTION, kw_v3(0, 1, 0)), it->up, 0.0);
        assert_near3(kw_convert_vec3(&out, KW_AS_VECTOR, kw_v3(0, 0, 2)),
                     kw_scale(it->forward, 2.0f * it->units_per_metre), 0.0);
    }
}

TEST(a_right_turn_is_the_engines_own_right_turn) {
    kw_pose right = kw_pose_at(0.0, 0.0, 0.0, -90.0f * DEGREES);
    EACH_ENGINE(it) {
        kw_conversion out = into(it);
        assert_near(kw_quat_dot(kw_convert_pose(&out, &right).rotation, it->turned_right), 1.0,
                    1e-6);
        assert_near3(kw_rotate(it->turned_right, it->forward), it->right, 1e-6);
    }
}

TEST(a_kart_that_steers_right_goes_to_the_engines_right) {
    kw_world *world = rig_world(60.0f);
    rig_floor(world);
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    kw_input input = {.throttle = 0.3f, .steer = 0.5f};
    kw_vehicle_state kart = rig_hold(world, rig_parked(world, &def), input, 1.0f);
    EACH_ENGINE(it) {
        kw_conversion out = into(it);
        kw_pose pose = kw_convert_pose(&out, &kart.pose);
        kw_vec3 place = kw_offset((kw_point){0}, pose.position);
        kw_vec3 nose = kw_rotate(pose.rotation, it->forward);
        kw_vec3 velocity = kw_convert_vec3(&out, KW_AS_VECTOR, kart.velocity);
        assert_at_least(kw_dot(place, it->right) / it->units_per_metre, 0.1);
        assert_near(kw_dot(place, it->up) / it->units_per_metre, rig_rest_height(&def), 0.05);
        assert_at_least(kw_dot(nose, it->right), 0.1);
        assert_near(kw_dot(nose, velocity) / it->units_per_metre, kart.speed, 0.01);
    }
    kw_world_destroy(world);
}

TEST(the_laws_of_motion_hold_in_every_space) {
    random_source random = {1};
    EACH_ENGINE(it) {
        kw_conversion out = into(it);
        double unit = it->units_per_metre;
        for (int i = 0; i < 100; i++) {
            kw_pose pose = {.rotation = random_rotation(&random)};
            kw_vec3 arm = random_direction(&random), other = random_direction(&random);
            kw_vec3 their_arm = kw_convert_vec3(&out, KW_AS_VECTOR, arm);
            assert_near3(kw_rotate(kw_convert_pose(&out, &pose).rotation, their_arm),
                         kw_convert_vec3(&out, KW_AS_VECTOR, kw_rotate(pose.rotation, arm)),
                         1e-6 * unit);
            // velocity = spin x arm
            kw_vec3 their_spin = kw_convert_vec3(&out, KW_AS_SPIN, other);
            assert_near3(kw_cross(their_spin, their_arm),
                         kw_convert_vec3(&out, KW_AS_VECTOR, kw_cross(other, arm)), 1e-6 * unit);
            // torque = arm x force
            assert_near3(kw_cross(their_arm, kw_convert_vec3(&out, KW_AS_VECTOR, other)),
                         kw_convert_vec3(&out, KW_AS_TORQUE, kw_cross(arm, other)),
                         1e-6 * unit * unit);
            // angular impulse = inertia * spin
            kw_vec3 inertia = kw_abs3(arm);
            assert_near3(kw_mul(kw_convert_vec3(&out, KW_AS_INERTIA, inertia), their_spin),
                         kw_convert_vec3(&out, KW_AS_TORQUE, kw_mul(inertia, other)),
                         1e-6 * unit * unit);
        }
    }
}

TEST(sizes_and_scales_change_places_and_keep_their_signs) {
    kw_conversion unreal = between(KW_SPACE_KARTWHEEL, KW_SPACE_UNREAL);
    assert_near3(kw_convert_vec3(&unreal, KW_AS_SIZE, kw_v3(2, 1, 4)), kw_v3(400, 200, 100), 0.0);
    assert_near3(kw_convert_vec3(&unreal, KW_AS_SCALE, kw_v3(2, -1, 4)), kw_v3(4, 2, -1), 0.0);
}

TEST(a_floor_still_faces_up) {
    EACH_ENGINE(it) {
        kw_conversion out = into(it), back = between(it->space, KW_SPACE_KARTWHEEL);
        kw_vec3 corners[] = {{0, 0, 0}, {0, 0, 1}, {1, 0, 1}, {1, 0, 0}};
        const uint32_t original[] = {0, 1, 2, 0, 2, 3};
        uint32_t indices[6];
        memcpy(indices, original, sizeof indices);
        kw_convert_mesh(&out, corners, 4, indices, 2);
        for (const uint32_t *at = indices; at < indices + 6; at += 3) {
            kw_vec3 across = kw_cross(kw_sub(corners[at[1]], corners[at[0]]),
                                      kw_sub(corners[at[2]], corners[at[0]]));
            float area = it->units_per_metre * it->units_per_metre;
            assert_near3(kw_scale(across, it->normal_sign), kw_scale(it->up, area), 0.0);
        }
        kw_convert_mesh(&back, NULL, 4, indices, 2);
        kw_convert_mesh(&back, corners, 4, NULL, 2);
        assert_memory_equal(indices, original, sizeof indices);
        assert_near3(corners[2], kw_v3(1, 0, 1), 0.0);
    }
}

TEST(a_far_pose_comes_back_through_any_two_engines) {
    random_source random = {2};
    const kw_pose far = {{100000.001, -3.25, 99999.123456}, random_rotation(&random)};
    EACH_ENGINE(first) {
        EACH_ENGINE(second) {
            kw_conversion legs[] = {into(first), between(first->space, second->space),
                                    between(second->space, KW_SPACE_KARTWHEEL)};
            kw_pose pose = far;
            for (size_t i = 0; i < KW_COUNT_OF(legs); i++) {
                pose = kw_convert_pose(&legs[i], &pose);
            }
            assert_at_most(rig_distance(pose.position, far.position), 1e-10);
            assert_memory_equal(&pose.rotation, &far.rotation, sizeof far.rotation);
        }
    }
}

TEST(an_unknown_space_or_kind_is_refused) {
    kw_conversion out = into(engines);
    assert_refused(kw_conversion_between(-1, 0, &out, &error), KW_ERROR_ARGUMENT, "from is -1");
    assert_refused(kw_conversion_between(0, 5, &out, &error), KW_ERROR_ARGUMENT, "to is 5");
    assert_refused(kw_conversion_between(0, 1, NULL, &error), KW_ERROR_ARGUMENT, "conversion");
    assert_true(isnan(kw_convert_vec3(&out, KW_AS_INERTIA + 1, kw_splat(1.0f)).x));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(right_up_and_forward_stay_what_they_are),
        cmocka_unit_test(a_right_turn_is_the_engines_own_right_turn),
        cmocka_unit_test(a_kart_that_steers_right_goes_to_the_engines_right),
        cmocka_unit_test(the_laws_of_motion_hold_in_every_space),
        cmocka_unit_test(sizes_and_scales_change_places_and_keep_their_signs),
        cmocka_unit_test(a_floor_still_faces_up),
        cmocka_unit_test(a_far_pose_comes_back_through_any_two_engines),
        cmocka_unit_test(an_unknown_space_or_kind_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
