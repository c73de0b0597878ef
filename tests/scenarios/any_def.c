// Whatever a valid def says and whatever the player does, a vehicle stays finite and in the level.
#include "support/any_model.h"
#include "support/dice.h"
#include "support/health.h"

enum {
    TICKS = 120,
    TICKS_HELD = 15
};

// A closed room about the origin, either of slabs or of triangles with no thickness.
static void build_room(kw_world *world, float half, bool thin) {
    kw_vec3 corners[24];
    for (size_t i = 0; i < 6; i++) {
        const kw_vec3 axes[] = {KW_LEFT, KW_UP, KW_FORWARD};
        float side = i < 3 ? 1.0f : -1.0f;
        kw_vec3 out = kw_scale(axes[i % 3], side);
        kw_vec3 u = kw_scale(axes[(i + 2) % 3], side), v = axes[(i + 1) % 3];
        corners[4 * i] = kw_scale(kw_sub(kw_sub(out, u), v), half);
        corners[4 * i + 1] = kw_scale(kw_sub(kw_add(out, u), v), half);
        corners[4 * i + 2] = kw_scale(kw_add(kw_add(out, u), v), half);
        corners[4 * i + 3] = kw_scale(kw_add(kw_sub(out, u), v), half);
        if (!thin) {
            kw_vec3 size = kw_add_scaled(kw_splat(4.0f * half), kw_abs3(out), -3.0f * half);
            kw_point middle = kw_move((kw_point){0}, kw_scale(out, 1.5f * half));
            rig_box(world, KW_MOTION_STATIC, size, (kw_pose){middle, KW_NO_ROTATION});
        }
    }
    if (thin) {
        rig_quads(world, corners, KW_COUNT_OF(corners));
    }
}

static void flood(dice *d, kw_world *world, float level) {
    kw_water_def def = kw_water_defaults();
    def.level = level;
    def.wave_count = 2;
    def.waves[0] = def.waves[1] = (kw_wave){.amplitude = 0.4f, .wavelength = 15.0f};
    kw_water_def base = def;
    dice_retune(d, kw_water_fields(), &def, dice_below(d, 6));
    print_changes(kw_water_fields(), &def, &base);
    assert_ok((kw_water_create(world, &def, &error), error.status));
}

static kw_world *some_world(dice *d) {
    kw_world_def base = kw_world_defaults(), def = base;
    if (dice_one_in(d, 3)) {
        dice_retune(d, kw_world_fields(), &def, 4);
        def.reserve = base.reserve;
        def.max_events = base.max_events;
        def.substeps = (int32_t)kw_min_u32((uint32_t)def.substeps, 8);
    }
    print_changes(kw_world_fields(), &def, &base);
    return rig_world_from(&def);
}

static void check_vehicle(dice *d) {
    kw_world *world = some_world(d);
    uint32_t preset = dice_below(d, ANY_PRESETS);
    any_def base = any_preset(preset), def = base;
    dice_retune(d, def.fields, &def.as, 1U << dice_below(d, 7));
    if (def.fields == kw_ship_fields()) {
        // A plow is for props, and may be larger than the room.
        def.as.ship.plow.targets = 0;
    }
    print_changes(def.fields, &def.as, &base.as);
    kw_error refusal = {0};
    kw_vehicle vehicle = any_create(world, &def, kw_pose_at(0, 0, 0, 0), &refusal);
    if (refusal.status != KW_OK) {
        // A def alone cannot know which behaviours the game has given the world.
        check_refused(&refusal, KW_ERROR_ARGUMENT, "kw_ship_enable", __FILE__, __LINE__);
        kw_world_destroy(world);
        return;
    }
    kw_body body = kw_vehicle_body(world, vehicle, NULL);
    assert_ok(kw_body_set_filter(world, body, kw_body_defaults().filter, &error));

    kw_host_build build;
    assert_ok(kw_host_read_build(world, body, &build, &error));
    float reach = kw_length(kw_max3(kw_abs3(build.lower), kw_abs3(build.upper)));
    float half = 12.0f + 2.0f * reach;
    build_room(world, half, dice_one_in(d, 2));
    if (dice_one_in(d, 3)) {
        flood(d, world, 4.0f - half);
    }
    kw_pose start = {{0.0, reach + 0.5 - half, 0.0}, KW_NO_ROTATION};
    start.rotation = dice_one_in(d, 3) ? random_rotation(&d->random) : start.rotation;
    assert_ok(kw_vehicle_reset(world, vehicle, &start, &error));
    kw_vec3 velocity = dice_vector(d, dice_one_in(d, 4) ? 200.0f : 10.0f);
    rig_launch(world, vehicle, velocity, dice_vector(d, 3.0f));

    for (int tick = 0; tick < TICKS; tick++) {
        if (tick % TICKS_HELD == 0) {
            rig_input(world, vehicle, dice_input(d));
            assert_finite_world(world);
        }
        rig_step(world);
    }
    assert_finite_world(world);
    kw_point at = rig_read_body(world, body).center_of_mass;
    assert_at_most(fmax(fabs(at.x), fmax(fabs(at.y), fabs(at.z))), half + reach);
    assert_restorable(world);
    kw_world_destroy(world);
}

TEST(any_vehicle_with_any_input_stays_finite_and_in_a_closed_room) {
    for_each_seed(400, check_vehicle);
}

static void add_jelly_wall(kw_jelly *world, float half, kw_vec2 way) {
    kw_jelly_body_def def = kw_jelly_body_defaults();
    def.motion = KW_MOTION_STATIC;
    kw_jelly_shape shape;
    kw_vec2 size = {half * (4.0f - 3.0f * fabsf(way.x)), half * (4.0f - 3.0f * fabsf(way.y))};
    assert_ok(kw_jelly_shape_box(&shape, size, 0.0f, &error));
    kw_jelly_pose pose = {{1.5 * half * way.x, 1.5 * half * way.y}, 0.0f};
    assert_ok((kw_jelly_body_create(world, &def, &shape, &pose, &error), error.status));
}

static void check_jelly(dice *d) {
    kw_jelly_def world_def = kw_jelly_defaults();
    kw_jelly *world = kw_jelly_create(&world_def, NULL);
    kw_jelly_car_def car_base = kw_jelly_car_defaults(), car_def = car_base;
    dice_retune(d, kw_jelly_car_fields(), &car_def, 1U << dice_below(d, 5));
    car_def.filter = car_base.filter;
    print_changes(kw_jelly_car_fields(), &car_def, &car_base);
    kw_jelly_body_def base = kw_jelly_body_defaults(), def = base;
    dice_retune(d, kw_jelly_body_fields(), &def, 1U << dice_below(d, 5));
    def.filter = base.filter;
    def.motion = base.motion;
    print_changes(kw_jelly_body_fields(), &def, &base);

    // Room for the largest that either can grow to.
    float half = 4.0f * def.scale +
                 car_def.growth.largest * (car_def.chassis.length + 3.0f * car_def.balloon.radius);
    static const kw_vec2 ways[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    for (size_t i = 0; i < KW_COUNT_OF(ways); i++) {
        add_jelly_wall(world, half, ways[i]);
    }
    kw_jelly_shape ring;
    assert_ok(kw_jelly_shape_ring(&ring, 0.5f, 3 + dice_below(d, 10), &error));
    kw_jelly_pose low = {{0.0, car_def.tires.radius - half}, 0.0f};
    kw_jelly_car car = kw_jelly_car_create(world, &car_def, &low, NULL);
    kw_jelly_body ball = kw_jelly_body_create(world, &def, &ring, NULL, NULL);
    kw_vec3 launch = dice_vector(d, 50.0f);
    assert_ok(kw_jelly_body_set_velocity(world, ball, (kw_vec2){launch.x, launch.y}, 0, &error));

    for (int tick = 0; tick < TICKS; tick++) {
        if (tick % TICKS_HELD == 0) {
            kw_jelly_input input = {0};
            dice_retune(d, kw_jelly_input_fields(), &input, 4);
            assert_ok(kw_jelly_car_set_input(world, car, &input, &error));
        }
        assert_ok(kw_jelly_step(world, &error));
    }
    assert_finite_jelly(world);
    kw_jelly_car_state car_state;
    assert_ok(kw_jelly_car_read(world, car, &car_state, &error));
    const kw_jelly_body bodies[] = {ball, car_state.chassis, car_state.tires[0],
                                    car_state.tires[1]};
    for (size_t i = 0; i < KW_COUNT_OF(bodies); i++) {
        kw_jelly_body_state state;
        assert_ok(kw_jelly_body_read(world, bodies[i], &state, &error));
        assert_at_most(fmax(fabs(state.center.x), fabs(state.center.y)), half);
    }
    assert_jelly_restorable(world);
    kw_jelly_destroy(world);
}

TEST(any_jelly_car_and_ball_stay_finite_and_in_a_closed_room) {
    for_each_seed(20, check_jelly);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_vehicle_with_any_input_stays_finite_and_in_a_closed_room),
        cmocka_unit_test(any_jelly_car_and_ball_stay_finite_and_in_a_closed_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
