// Falls and jumps in a host.
#include "hosts/suite.h"

enum {
    SAMPLES = 41
};

#define CELL 5.0f

static int jumps;

TEST(a_kart_takes_a_landing_at_100_metres_a_second) {
    enum {
        PHASES = 8
    };
    for (int rate = 0; rate < RATES; rate++) {
        kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
        double rest = venue_rest_height(&def), clearance = DBL_MAX, hop = 0.0;
        for (int phase = 0; phase < PHASES; phase++) {
            venue v = venue_open(rate);
            venue_floor(v);
            double height = 10.0 + 100.0 / v.tick_hz * phase / PHASES;
            kw_vehicle kart = venue_vehicle(v, &def, kw_pose_at(0.0, height, 0.0, 0.0f));
            venue_launch(v, kart, kw_v3(0.0f, -100.0f, 10.0f * (float)(phase % 2)), KW_ZERO);
            bool down = false;
            for (int i = rig_ticks(v.world, 1.5f); i > 0; i--) {
                venue_step(v);
                double rise = venue_read(v, kart).pose.position.y - rest;
                clearance = fmin(clearance, def.suspension.ride_height + rise);
                down = down || rise < 0.0;
                hop = down ? fmax(hop, rise) : hop;
            }
            assert_near(venue_read(v, kart).pose.position.y, rest, 0.005);
            assert_at_most(rig_tilt(venue_read(v, kart).pose), 1.0f * DEGREES);
            assert_int_equal(rig_count_events(v.world, KW_EVENT_COLLISION), 0);
            venue_close(v);
        }
        print_message("the chassis kept %.0f mm clear, and rose %.1f mm past rest\n",
                      1000.0 * clearance, 1000.0 * hop);
        assert_at_least(clearance, 0.0);
        assert_at_most(hop, 0.05);
    }
}

// Slopes of up to 12 degrees.
static float ground_height(double x, double z) {
    return (float)(3.0 * sin(x / 17.0) * cos(z / 14.0));
}

static void add_hills(venue v) {
    static kw_vec3 vertices[SAMPLES * SAMPLES];
    static uint32_t indices[6 * (SAMPLES - 1) * (SAMPLES - 1)];
    uint32_t count = 0;
    for (uint32_t i = 0; i < SAMPLES * SAMPLES; i++) {
        uint32_t column = i % SAMPLES, row = i / SAMPLES;
        float x = CELL * ((float)column - 0.5f * SAMPLES), z = CELL * ((float)row - 0.5f * SAMPLES);
        vertices[i] = kw_v3(x, ground_height(x, z), z);
        const uint32_t quad[6] = {0, SAMPLES, 1, 1, SAMPLES, SAMPLES + 1};
        for (uint32_t k = 0; k < 6 && column + 1 < SAMPLES && row + 1 < SAMPLES; k++) {
            indices[count++] = i + quad[k];
        }
    }
    kw_mesh_def mesh = kw_mesh_defaults();
    mesh.vertices = vertices;
    mesh.vertex_count = SAMPLES * SAMPLES;
    mesh.indices = indices;
    mesh.triangle_count = count / 3;
    engine_add_mesh(v.host, &mesh);
}

static kw_vec3 ground_normal(kw_point at) {
    const float d = 0.5f;
    return kw_direction(kw_v3(ground_height(at.x - d, at.z) - ground_height(at.x + d, at.z), 2 * d,
                              ground_height(at.x, at.z - d) - ground_height(at.x, at.z + d)),
                        KW_UP);
}

// Thrown up from just above the ground, spinning at 2 to 8 rad/s about any axis.
static void throw_kart(venue v, kw_vehicle kart, uint64_t seed) {
    random_source random = {seed};
    float x = random_between(&random, -20.0f, 20.0f);
    float z = random_between(&random, -20.0f, 20.0f);
    float heading = random_between(&random, 0.0f, KW_TAU);
    float speed = random_between(&random, 5.0f, 22.0f);
    float rise = random_between(&random, 7.0f, 12.0f);
    kw_vec3 axis = random_direction(&random);
    kw_pose pose = kw_pose_at(x, ground_height(x, z) + 2.0f, z, heading);
    assert_ok(kw_vehicle_reset(v.world, kart, &pose, &error));
    venue_launch(v, kart, kw_rotate(pose.rotation, kw_v3(0.0f, rise, speed)),
                 kw_scale(axis, random_between(&random, 2.0f, 8.0f)));
}

// Degrees from the ground's normal as a wheel first touches, or 180 if the chassis is there first,
// or if it is not on its wheels a little later.
static float fly(venue v, kw_vehicle kart) {
    (void)rig_count_events(v.world, KW_EVENT_COLLISION);
    for (int i = rig_ticks(v.world, 5.0f); i > 0; i--) {
        venue_step(v);
        if (rig_count_events(v.world, KW_EVENT_COLLISION) > 0) {
            break;
        }
        if (rig_read(v.world, kart).grounded > 0) {
            kw_pose pose = venue_read(v, kart).pose;
            venue_run(v, 0.25f);
            kw_vec3 up = kw_rotate(pose.rotation, KW_UP);
            return rig_tilt(venue_read(v, kart).pose) < 30.0f * DEGREES
                       ? kw_angle_between(up, ground_normal(pose.position)) / DEGREES
                       : 180.0f;
        }
    }
    return 180.0f;
}

static int landed_of(int count, int rate, int32_t enabled) {
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    def.righting.enabled = 0;
    def.landing.enabled = enabled;
    venue v = venue_open(rate);
    add_hills(v);
    kw_vehicle kart = venue_parked(v, &def);
    int landed = 0;
    float worst = 0.0f;
    for (int seed = 1; seed <= count; seed++) {
        throw_kart(v, kart, (uint64_t)seed);
        float tilt = fly(v, kart);
        landed += tilt <= 10.0f;
        if (tilt > 10.0f && enabled) {
            kw_point at = venue_read(v, kart).pose.position;
            print_message("jump %d failed at %.1f, %.1f, %.1f\n", seed, at.x, at.y, at.z);
        }
        worst = fmaxf(worst, tilt);
    }
    print_message("%.0f Hz, landing %s: %d of %d on their wheels, the worst at %.1f degrees\n",
                  v.tick_hz, enabled ? "on" : "off", landed, count, worst);
    venue_close(v);
    return landed;
}

TEST(it_lands_200_spinning_jumps_on_its_wheels) {
    assert_int_equal(landed_of(jumps, 0, 1), jumps);
    assert_int_equal(landed_of(jumps / 10, 1, 1), jumps / 10);
}

TEST(without_predictive_landing_most_of_the_same_jumps_fail) {
    assert_at_most(landed_of(20, 0, 0), 5);
}

int run_flying_tests(int jump_count) {
    jumps = jump_count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_kart_takes_a_landing_at_100_metres_a_second),
        cmocka_unit_test(it_lands_200_spinning_jumps_on_its_wheels),
        cmocka_unit_test(without_predictive_landing_most_of_the_same_jumps_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
