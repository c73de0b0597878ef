// Seeded jumps off real ramps onto uneven ground. With no argument it runs a sample; give it a
// count, such as 10000, to run that many.
#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>

#include "kartwheel/kartwheel.h"

enum {
    SAMPLE = 1000,
    SAMPLES_ACROSS = 257,
    MAX_TICKS = 900
};

#define CELL 2.0f
#define DECK_HEIGHT 2.5f
#define RUN_UP 12.0f

static long jump_count = SAMPLE;

// Hills with bumps on them, sloping by up to 17 degrees.
static double ground_height(double x, double z) {
    return 2.0 * sin(x / 13.0) * cos(z / 11.0) + 0.3 * sin(x / 3.1 + z / 4.3);
}

static kw_vec3 ground_normal(kw_point at) {
    const double d = 0.01;
    double along_x = ground_height(at.x + d, at.z) - ground_height(at.x - d, at.z);
    double along_z = ground_height(at.x, at.z + d) - ground_height(at.x, at.z - d);
    return kw_direction(kw_v3((float)-along_x, (float)(2.0 * d), (float)-along_z), KW_UP);
}

static kw_body place(kw_world *world, kw_geometry *geometry, const kw_pose *pose) {
    assert_non_null(geometry);
    kw_body_def def = kw_body_defaults();
    def.shape = kw_shape_geometry(geometry);
    kw_body body = kw_body_create(world, &def, pose, NULL);
    assert_int_not_equal(body.generation, 0);
    kw_geometry_release(geometry);
    return body;
}

static kw_world *hills(void) {
    static float heights[SAMPLES_ACROSS * SAMPLES_ACROSS];
    const double half = 0.5 * (SAMPLES_ACROSS - 1);
    for (int row = 0; row < SAMPLES_ACROSS; row++) {
        for (int column = 0; column < SAMPLES_ACROSS; column++) {
            heights[row * SAMPLES_ACROSS + column] =
                (float)ground_height(CELL * (column - half), CELL * (row - half));
        }
    }
    kw_height_field_def field = kw_height_field_defaults();
    field.columns = field.rows = SAMPLES_ACROSS;
    field.spacing = (kw_vec2){CELL, CELL};
    field.heights = heights;
    kw_world_def def = kw_world_defaults();
    kw_world *world = kw_world_create(&def, NULL);
    assert_non_null(world);
    (void)place(world, kw_height_field_create(&field, NULL, NULL), NULL);
    return world;
}

// A level run-up, then a kicker that curves up to `pitch` and twists to `bank` over `length`.
static kw_geometry *ramp(float pitch, float bank, float length) {
    enum {
        FACETS = 8,
        EDGES = FACETS + 2
    };
    const float half_width = 6.0f, radius = length / pitch;
    kw_vec3 vertices[2 * EDGES] = {{half_width, 0.0f, -RUN_UP}, {-half_width, 0.0f, -RUN_UP}};
    uint32_t indices[6 * (EDGES - 1)];
    for (uint32_t i = 0; i <= FACETS; i++) {
        float share = (float)i / FACETS;
        kw_sine_cosine up = kw_sin_cos(pitch * share);
        kw_vec3 middle = {0.0f, radius * (1.0f - up.cosine), radius * up.sine};
        kw_vec3 left = {half_width, half_width * bank * share * share, 0.0f};
        vertices[2 * i + 2] = kw_add(middle, left);
        vertices[2 * i + 3] = kw_sub(middle, left);
        const uint32_t quad[6] = {0, 1, 3, 0, 3, 2};
        for (uint32_t k = 0; k < 6; k++) {
            indices[6 * i + k] = 2 * i + quad[k];
        }
    }
    kw_mesh_def mesh = kw_mesh_defaults();
    mesh.vertices = vertices;
    mesh.vertex_count = 2 * EDGES;
    mesh.indices = indices;
    mesh.triangle_count = 2 * (EDGES - 1);
    return kw_mesh_create(&mesh, NULL, NULL);
}

typedef struct jump {
    kw_body ramp;
    kw_vehicle car;
    kw_vehicle_def def;
    // The controls once it is in the air.
    kw_input in_air;
} jump;

static jump set_up(kw_world *world, uint64_t seed, int32_t enabled) {
    random_source random = {seed};
    jump j = {.def = kw_vehicle_preset((int32_t)random_below(&random, 3))};
    float speed = random_between(&random, 14.0f, 35.0f);
    j.def.drive.top_speed = speed;
    j.def.righting.enabled = 0;
    j.def.landing.enabled = enabled;
    j.def.landing.style = (int32_t)random_below(&random, 2);

    float x = random_between(&random, -60.0f, 60.0f), z = random_between(&random, -60.0f, 60.0f);
    kw_pose site = kw_pose_at(x, DECK_HEIGHT, z, random_between(&random, 0.0f, KW_TAU));
    float pitch = random_between(&random, 8.0f, 45.0f) * DEGREES;
    float bank = random_between(&random, -0.2f, 0.2f);
    j.ramp = place(world, ramp(pitch, bank, random_between(&random, 8.0f, 14.0f)), &site);

    float rest = j.def.suspension.ride_height + 0.5f * j.def.chassis.size.y;
    kw_pose start = kw_pose_at(0.0, rest, 4.0f - RUN_UP, random_between(&random, -0.1f, 0.1f));
    start = kw_pose_compose(&site, &start);
    j.car = kw_vehicle_create(world, &j.def, &start, NULL);
    kw_vec3 velocity = kw_rotate(start.rotation, kw_v3(0.0f, 0.0f, speed));
    assert_ok(kw_body_set_velocity(world, kw_vehicle_body(world, j.car, NULL), velocity, KW_ZERO,
                                   &error));
    kw_input input = {.throttle = 1.0f, .steer = random_between(&random, -0.1f, 0.1f)};
    assert_ok(kw_vehicle_set_input(world, j.car, &input, &error));

    // A third fly hands off, a third press a trick, and a third lean on the sticks to the end.
    uint32_t manner = random_below(&random, 3);
    if (manner == 1) {
        j.in_air.buttons = 1U << random_below(&random, 6);
    } else if (manner == 2) {
        kw_vec3 sticks = random_direction(&random);
        j.in_air = (kw_input){.pitch = sticks.x, .roll = sticks.y, .steer = sticks.z};
    }
    return j;
}

static bool a_corner_is_underground(const kw_vehicle_state *state, kw_vec3 size) {
    for (unsigned i = 0; i < 8; i++) {
        kw_vec3 side = {i & 1U ? 0.5f : -0.5f, i & 2U ? 0.5f : -0.5f, i & 4U ? 0.5f : -0.5f};
        kw_point at =
            kw_move(state->pose.position, kw_rotate(state->pose.rotation, kw_mul(size, side)));
        if (at.y < ground_height(at.x, at.z)) {
            return true;
        }
    }
    return false;
}

// Degrees from the ground's normal under the wheel that is worst off, of those on the hills. It is
// negative while there is none.
static float touchdown_tilt(const kw_vehicle_state *state, kw_body ramp_body) {
    float tilt = -1.0f;
    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        const kw_wheel_state *wheel = &state->wheels[i];
        if (wheel->ground.generation != 0 && wheel->ground.index != ramp_body.index) {
            kw_vec3 up = kw_rotate(state->pose.rotation, KW_UP);
            tilt = kw_max(tilt, kw_angle_between(up, ground_normal(wheel->contact)) / DEGREES);
        }
    }
    return tilt;
}

// The tilt as the first wheel touches the hills, or 180 if the chassis got there before it.
static float fly(kw_world *world, const jump *j) {
    for (int tick = 0; tick < MAX_TICKS; tick++) {
        assert_ok(kw_world_step(world, &error));
        kw_vehicle_state state;
        assert_ok(kw_vehicle_read(world, j->car, &state, &error));
        bool struck = a_corner_is_underground(&state, j->def.chassis.size);
        kw_event event;
        while (kw_world_poll_events(world, &event, 1) == 1) {
            if (event.type == KW_EVENT_TAKEOFF) {
                assert_ok(kw_vehicle_set_input(world, j->car, &j->in_air, &error));
            }
            struck |= event.type == KW_EVENT_COLLISION && event.target.body.index != j->ramp.index;
        }
        float tilt = touchdown_tilt(&state, j->ramp);
        if (tilt >= 0.0f) {
            return tilt;
        }
        if (struck) {
            break;
        }
    }
    return 180.0f;
}

static long landed_of(long count, int32_t enabled) {
    kw_world *world = hills();
    long landed = 0;
    double sum = 0.0;
    for (long seed = 1; seed <= count; seed++) {
        jump j = set_up(world, (uint64_t)seed, enabled);
        float tilt = fly(world, &j);
        if (tilt <= 10.0f) {
            landed++;
            sum += tilt;
        } else if (enabled) {
            print_message("jump %ld came down at %.1f degrees\n", seed, tilt);
        }
        assert_ok(kw_vehicle_destroy(world, j.car, &error));
        assert_ok(kw_body_destroy(world, j.ramp, &error));
    }
    kw_world_destroy(world);
    print_message("landing %s: %ld of %ld on their wheels, at a mean of %.2f degrees\n",
                  enabled ? "on" : "off", landed, count, sum / fmax((double)landed, 1.0));
    return landed;
}

TEST(all_but_one_jump_in_a_thousand_land_on_their_wheels) {
    assert_at_least(landed_of(jump_count, 1), 0.999 * (double)jump_count);
}

TEST(without_predictive_landing_most_of_the_same_jumps_do_not) {
    assert_at_most(landed_of(100, 0), 50);
}

int main(int argc, char **argv) {
    if (argc > 1) {
        char *end;
        jump_count = strtol(argv[1], &end, 10);
        if (argc > 2 || *end != '\0' || jump_count < 1) {
            (void)fprintf(stderr, "usage: %s [number of jumps, 1 or more]\n", argv[0]);
            return EXIT_FAILURE;
        }
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_but_one_jump_in_a_thousand_land_on_their_wheels),
        cmocka_unit_test(without_predictive_landing_most_of_the_same_jumps_do_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
