// A crowd of every model in a closed valley with a lake, while vehicles, props, items and pieces of
// the level come and go. KARTWHEEL_LONG makes it 1,000 vehicles for an hour.
#include "support/dice.h"
#include "support/fair.h"
#include "support/health.h"

#include <stdlib.h>

enum {
    TICK_HZ = 60,
    MOST_VEHICLES = 1000,
    VEHICLES_FOR_A_PROP = 5,
    SAMPLES = 65,
    MUD = 1
};

static const float ceiling = 60.0f;
static const float lake_depth = 8.0f;

typedef struct valley {
    kw_world *world;
    dice dice;
    uint32_t count;
    float half;
    kw_vehicle vehicles[MOST_VEHICLES];
    kw_body props[MOST_VEHICLES / VEHICLES_FOR_A_PROP];
    fair_geometry geometry;
    uint64_t collisions;
} valley;

// Hills above the water line, which fall away into the lake toward +X.
static float ground_height(const valley *v, float x, float z) {
    float hills = 2.5f + 1.5f * kw_sin(0.11f * x) * kw_cos(0.09f * z);
    return kw_lerp(hills, -lake_depth, kw_clamp(5.0f * (x / v->half - 0.4f), 0.0f, 1.0f));
}

static void build_level(valley *v) {
    static float heights[SAMPLES * SAMPLES];
    static uint16_t surfaces[(SAMPLES - 1) * (SAMPLES - 1)];
    // The ground runs on under the walls.
    float edge = v->half + 4.0f, spacing = 2.0f * edge / (SAMPLES - 1);
    for (uint32_t i = 0; i < KW_COUNT_OF(heights); i++) {
        uint32_t column = i % SAMPLES, row = i / SAMPLES;
        heights[i] = ground_height(v, (float)column * spacing - edge, (float)row * spacing - edge);
        surfaces[i % KW_COUNT_OF(surfaces)] = dice_one_in(&v->dice, 8) ? MUD : 0;
    }
    kw_height_field_def field = kw_height_field_defaults();
    field.columns = field.rows = SAMPLES;
    field.spacing = (kw_vec2){spacing, spacing};
    field.heights = heights;
    field.surfaces = surfaces;
    kw_geometry *ground = kw_height_field_create(&field, NULL, NULL);
    kw_body_def def = kw_body_defaults();
    def.shape = kw_shape_geometry(ground);
    rig_body(v->world, &def, kw_pose_at(0, 0, 0, 0));
    kw_geometry_release(ground);

    for (int i = 0; i < 4; i++) {
        kw_pose turn = kw_pose_at(0, 0, 0, 0.5f * KW_PI * (float)i);
        kw_pose wall = kw_pose_at(0, 0, v->half + 2.0, 0);
        rig_box(v->world, KW_MOTION_STATIC, kw_v3(2.0f * edge, 3.0f * ceiling, 4.0f),
                kw_pose_compose(&turn, &wall));
    }
    rig_box(v->world, KW_MOTION_STATIC, kw_v3(2.0f * edge, 4.0f, 2.0f * edge),
            kw_pose_at(0, ceiling + 2.0, 0, 0));
    kw_water_def lake = kw_water_defaults();
    lake.position.x = 0.75 * v->half;
    lake.width = 0.7f * v->half;
    lake.wave_count = 1;
    lake.waves[0] = (kw_wave){.amplitude = 0.4f, .wavelength = 20.0f};
    assert_ok((kw_water_create(v->world, &lake, &error), error.status));
    kw_surface_def mud = kw_surface_defaults();
    mud.grip = 0.4f;
    assert_ok(kw_world_set_surface(v->world, MUD, &mud, &error));
}

static kw_pose some_place(valley *v, bool on_the_lake, float above) {
    float x = v->half * (on_the_lake ? dice_between(&v->dice, 0.6f, 0.9f)
                                     : dice_between(&v->dice, -0.9f, 0.4f));
    float z = v->half * dice_between(&v->dice, -0.9f, 0.9f);
    return kw_pose_at(x, kw_max(ground_height(v, x, z), 0.0f) + above, z,
                      dice_between(&v->dice, 0.0f, KW_TAU));
}

// Every preset is in each run of 50. Ships and rally cars, which cost most, are there once.
static void replace_vehicle(valley *v, uint32_t i) {
    uint32_t preset = i % 50 < ANY_PRESETS ? i % 50 : i % ANY_SKIMMER;
    any_def def = any_preset(preset);
    (void)kw_vehicle_destroy(v->world, v->vehicles[i], NULL);
    kw_pose pose = some_place(v, preset == KW_PRESET_SPEEDBOAT || preset == KW_PRESET_SUBMARINE, 3);
    assert_ok((v->vehicles[i] = any_create(v->world, &def, pose, &error), error.status));
}

static void replace_prop(valley *v, uint32_t i) {
    const kw_shape shapes[] = {kw_shape_geometry(v->geometry.items[FAIR_RAMP]),
                               kw_shape_sphere(0.4f), kw_shape_box(kw_splat(1.2f)),
                               kw_shape_geometry(v->geometry.items[FAIR_ROCK])};
    uint32_t kind = i % KW_COUNT_OF(shapes);
    kw_body_def def = kw_body_defaults();
    def.shape = shapes[kind];
    def.motion = kind == 0 ? KW_MOTION_STATIC : KW_MOTION_DYNAMIC;
    def.mass = 40.0f;
    (void)kw_body_destroy(v->world, v->props[i], NULL);
    v->props[i] = rig_body(v->world, &def, some_place(v, kind == 2, kind == 0 ? -0.3f : 2.0f));
    if (kind == 1) {
        kw_item_def shell = kw_item_defaults();
        shell.hug.height = 0.6f;
        shell.hug.speed = 30.0f;
        shell.hug.turn_rate = 2.0f;
        shell.target = kw_vehicle_body(v->world, v->vehicles[i], NULL);
        assert_ok(kw_body_set_item(v->world, v->props[i], &shell, &error));
    } else if (kind == 2) {
        kw_buoyancy_def crate = kw_buoyancy_defaults();
        assert_ok(kw_body_set_buoyancy(v->world, v->props[i], &crate, &error));
    }
}

static void meddle(valley *v, uint32_t i) {
    kw_vehicle vehicle = v->vehicles[i];
    kw_blast_def blast = kw_blast_defaults();
    switch (dice_below(&v->dice, 100)) {
    case 0:
        replace_vehicle(v, i);
        break;
    case 1:
        replace_prop(v, i / VEHICLES_FOR_A_PROP);
        break;
    case 2:
        assert_ok(
            kw_vehicle_add_modifier(v->world, vehicle, &(kw_modifier){0, 3, 1.3f, 2, 1}, &error));
        break;
    case 3:
        assert_ok(kw_vehicle_spin_out(v->world, vehicle, 1.0f, 1, &error));
        break;
    case 4:
        assert_ok(kw_world_blast(v->world, &blast, some_place(v, false, 0).position, NULL, 0, NULL,
                                 &error));
        break;
    default:
        break;
    }
    rig_input(v->world, v->vehicles[i], dice_input(&v->dice));
}

static void assert_inside(const valley *v, kw_body body) {
    kw_point at = rig_read_body(v->world, body).center_of_mass;
    assert_between(at.x, -v->half, v->half);
    assert_between(at.z, -v->half, v->half);
    // The field's flat triangles are this near to the formula.
    const float slack = 1.5f;
    assert_between(at.y, ground_height(v, (float)at.x, (float)at.z) - slack, ceiling);
}

static void run_a_second(valley *v) {
    for (uint32_t tick = 0; tick < TICK_HZ; tick++) {
        for (uint32_t i = tick; i < v->count; i += TICK_HZ) {
            meddle(v, i);
        }
        rig_step(v->world);
        v->collisions += tick > 0 ? rig_count_events(v->world, KW_EVENT_COLLISION) : 0;
    }
    assert_finite_world(v->world);
    for (uint32_t i = 0; i < v->count; i++) {
        assert_inside(v, kw_vehicle_body(v->world, v->vehicles[i], NULL));
        assert_inside(v, v->props[i / VEHICLES_FOR_A_PROP]);
    }
}

TEST(a_crowd_stays_finite_and_inside_and_its_memory_does_not_grow) {
    const float square_metres_each = 1200.0f;
    bool whole = case_count(1) > 1;
    uint32_t seconds = whole ? 3600 : 60;
    static valley v;
    v.count = whole ? MOST_VEHICLES : 50;
    v.half = 0.5f * sqrtf(square_metres_each * (float)v.count);
    v.dice = dice_from_seed(1);
    v.geometry = fair_geometry_create(NULL);
    capped_heap heap = {.cap = 64 << 20};
    kw_world_def def = kw_world_defaults();
    def.tick_hz = TICK_HZ;
    def.allocator = capped_allocator(&heap);
    def.reserve.vehicles = v.count;
    def.reserve.bodies = 2 * v.count;
    def.reserve.pairs = def.reserve.contacts = 4 * v.count;
    v.world = rig_world_from(&def);
    build_level(&v);
    for (uint32_t i = 0; i < v.count; i++) {
        replace_vehicle(&v, i);
    }
    for (uint32_t i = 0; i < v.count / VEHICLES_FOR_A_PROP; i++) {
        replace_prop(&v, i);
    }

    size_t settled = 0;
    for (uint32_t second = 1; second <= seconds; second++) {
        run_a_second(&v);
        settled = second == seconds / 6 ? heap.bytes : settled;
        if (whole && second % 60 == 0) {
            print_message("minute %u: %zu bytes, %llu collisions\n", (unsigned)second / 60,
                          heap.bytes, (unsigned long long)v.collisions);
        }
    }
    // A list may pass its high-water mark late.
    assert_at_most(heap.bytes, 1.01 * (double)settled);
    assert_at_least(v.collisions, seconds);
    assert_restorable(v.world);
    kw_world_destroy(v.world);
    assert_int_equal(heap.bytes, 0);
    fair_geometry_release(&v.geometry);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_stays_finite_and_inside_and_its_memory_does_not_grow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
