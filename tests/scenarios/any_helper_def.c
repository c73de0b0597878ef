// What needs no world takes any valid def too: tracks, drivers, flight plans and floating.
#include "support/dice.h"
#include "support/health.h"

#include "kartwheel/race.h"

#define assert_unit(rotation) assert_near(kw_quat_dot(rotation, rotation), 1.0, 1e-3)
#define assert_finite(value) assert_between(value, -DBL_MAX, DBL_MAX)

static uint32_t tried, raced;

// NULL if the points that were drawn make no track.
static kw_track *some_track(dice *d) {
    kw_track_point points[6];
    kw_track_def def = kw_track_defaults();
    dice_retune(d, kw_track_fields(), &def, 3);
    def.spacing = kw_max(def.spacing, 2.0f);
    def.points = points;
    def.point_count = 3 + dice_below(d, KW_COUNT_OF(points) - 2);
    for (uint32_t i = 0; i < def.point_count; i++) {
        kw_vec3 place = kw_mul(dice_vector(d, 40.0f), kw_v3(1.0f, 0.05f, 1.0f));
        kw_vec3 shape = kw_abs3(dice_vector(d, 8.0f));
        points[i] = (kw_track_point){kw_move((kw_point){0}, place), shape.x, shape.y + 0.1f,
                                     0.05f * shape.z};
    }
    return kw_track_create(&def, NULL, NULL);
}

static void check_race(dice *d) {
    tried++;
    kw_track *track = some_track(d);
    if (track == NULL) {
        return;
    }
    raced++;
    kw_vehicle_def kart = kw_vehicle_preset(KW_PRESET_KART);
    kw_driver_def driver_def = kw_driver_defaults(&kart);
    kw_progress_def progress_def = kw_progress_defaults();
    dice_retune(d, kw_driver_fields(), &driver_def, 1U << dice_below(d, 5));
    dice_retune(d, kw_progress_fields(), &progress_def, 3);
    kw_driver driver;
    kw_progress progress;
    assert_ok(kw_driver_start(&driver, &driver_def, track, (kw_point){0}, &error));
    assert_ok(kw_progress_start(&progress, &progress_def, track, (kw_point){0}, 0.0, &error));
    for (int tick = 1; tick <= 20; tick++) {
        kw_vehicle_state field[2] = {0};
        for (size_t i = 0; i < KW_COUNT_OF(field); i++) {
            kw_vec3 place = dice_vector(d, 4.0f);
            assert_ok(
                kw_track_pose(track, 3.0 * tick + place.z, place.x, 0.5f, &field[i].pose, &error));
            assert_unit(field[i].pose.rotation);
            field[i].speed = dice_between(d, -5.0f, 30.0f);
            field[i].velocity = kw_rotate(field[i].pose.rotation, kw_v3(0, 0, field[i].speed));
            field[i].grounded = KW_WHEEL_COUNT;
            // Zero is a real value of each: on ice, or under a modifier.
            kw_vec3 limits = kw_max3(dice_vector(d, 30.0f), KW_ZERO);
            field[i].limits.top_speed = limits.x;
            field[i].limits.cornering = limits.y;
            field[i].limits.braking = limits.z;
            field[i].limits.turn_radius = 5.0f;
        }
        kw_input input;
        assert_ok(kw_driver_update(&driver, track, field, 2, 0, 0.1f, &input, &error));
        assert_ok(kw_def_validate(kw_input_fields(), &input, &error));
        assert_ok(kw_progress_update(&progress, track, field[0].pose.position, tick, &error));
        assert_finite(progress.distance + progress.best_lap);
    }
    kw_track_destroy(track);
}

TEST(any_driver_on_any_track_gives_valid_controls) {
    for_each_seed(100, check_race);
    assert_at_least(raced, 0.5 * tried);
}

static int32_t cast_at_floor(void *context, const kw_shape *shape, const kw_pose *pose,
                             kw_vec3 travel, kw_flight_hit *hit) {
    (void)context;
    (void)shape;
    if (pose->position.y < 0.0 || pose->position.y + travel.y >= 0.0) {
        return 0;
    }
    *hit = (kw_flight_hit){.normal = KW_UP, .fraction = (float)(pose->position.y / -travel.y)};
    hit->point = kw_move(pose->position, kw_scale(travel, hit->fraction));
    return 1;
}

static void check_flight(dice *d) {
    kw_flight_def base = kw_flight_defaults();
    base.pose = (kw_pose){{0.0, 8.0, 0.0}, random_rotation(&d->random)};
    kw_flight_def def = base;
    dice_retune(d, kw_flight_fields(), &def, 1U << dice_below(d, 5));
    // From the edge of the world it would land beyond it, which is refused.
    def.pose.position = base.pose.position;
    print_changes(kw_flight_fields(), &def, &base);
    kw_landing_prediction prediction;
    kw_turn_plan plan;
    assert_ok(kw_flight_plan(&def, cast_at_floor, NULL, &prediction, &plan, &error));
    assert_unit(prediction.pose.rotation);
    assert_finite(prediction.pose.position.y + prediction.time + kw_length(prediction.velocity));
}

TEST(any_flight_has_a_finite_landing) {
    for_each_seed(500, check_flight);
}

static void check_floating(dice *d) {
    kw_water_def water = kw_water_defaults();
    water.wave_count = KW_MAX_WAVES;
    for (int i = 0; i < KW_MAX_WAVES; i++) {
        water.waves[i] = (kw_wave){.amplitude = 0.1f, .wavelength = 10.0f};
    }
    dice_retune(d, kw_water_fields(), &water, 1U << dice_below(d, 7));
    water.position = (kw_point){0};
    water.level = 0.0;
    kw_buoyancy_def def = kw_buoyancy_defaults();
    dice_retune(d, kw_buoyancy_fields(), &def, 6);
    def.box = kw_max3(def.box, kw_splat(0.01f));
    kw_floating_body body = {.pose = {{0}, random_rotation(&d->random)}, .gravity = {0, -10, 0}};
    body.velocity = dice_vector(d, 100.0f);
    kw_water_sample sample;
    kw_buoyancy_result lift;
    assert_ok(kw_water_evaluate(&water, dice_between(d, 0.0f, 1e6f), &body.pose.position, 1,
                                &sample, &error));
    assert_ok(kw_buoyancy_evaluate(&def, &body, &sample, 0.02f, &lift, &error));
    assert_between(lift.submerged, 0.0, 1.0);
    assert_finite(kw_length(lift.acceleration) + kw_length(lift.angular_acceleration));
}

TEST(any_water_gives_any_box_a_finite_lift) {
    for_each_seed(500, check_floating);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_driver_on_any_track_gives_valid_controls),
        cmocka_unit_test(any_flight_has_a_finite_landing),
        cmocka_unit_test(any_water_gives_any_box_a_finite_lift),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
