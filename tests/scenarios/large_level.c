// A level of ten times the triangles costs memory and time in proportion. KARTWHEEL_LONG makes it a
// million of them.
#include "support/dice.h"
#include "support/health.h"

#include "kartwheel/data.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

typedef struct cost {
    double triangles, peak_bytes, build_seconds, drive_seconds;
} cost;

static double cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static blob hills_as_obj(uint32_t side) {
    const size_t longest_lines = 80;
    size_t room = longest_lines * side * side;
    blob text = {malloc(room), 0};
    for (uint32_t i = 0; i < side * side; i++) {
        unsigned x = i % side, z = i / side, corner = i + 1;
        text.size += (size_t)snprintf((char *)text.bytes + text.size, room - text.size,
                                      "v %u 0.0%u %u\n", x, (x * x + 3 * z) % 10, z);
        if (x > 0 && z > 0) {
            text.size += (size_t)snprintf((char *)text.bytes + text.size, room - text.size,
                                          "f %u %u %u %u\n", corner - side - 1, corner - 1, corner,
                                          corner - side);
        }
    }
    return text;
}

// Reads a level, builds it and drives on it.
static cost cost_of_level(uint32_t side) {
    capped_heap room = {.cap = 512 << 20};
    kw_allocator allocator = capped_allocator(&room);
    blob text = hills_as_obj(side);
    double start = cpu_seconds();
    kw_obj *obj = kw_obj_parse(text.bytes, text.size, NULL, &allocator, NULL);
    free(text.bytes);
    assert_non_null(obj);
    kw_geometry *level = kw_mesh_create(&obj->mesh, &allocator, NULL);
    cost spent = {obj->mesh.triangle_count, (double)room.peak, cpu_seconds() - start, 0.0};
    kw_obj_destroy(obj);

    kw_world *world = rig_world(60.0f);
    kw_body_def ground = kw_body_defaults();
    ground.shape = kw_shape_geometry(level);
    rig_body(world, &ground, kw_pose_at(-0.5 * side, -0.1, -0.5 * side, 0.0f));
    kw_geometry_release(level);
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    kw_vehicle kart = rig_parked(world, &def);
    start = cpu_seconds();
    kw_vehicle_state state = rig_hold(world, kart, (kw_input){0.25f, .steer = 1.0f}, 30.0f);
    spent.drive_seconds = cpu_seconds() - start;
    assert_near(state.pose.position.y, rig_rest_height(&def), 0.15);
    kw_world_destroy(world);
    return spent;
}

// Times depend on the machine, so they are printed and not judged.
TEST(ten_times_the_triangles_take_about_ten_times_the_memory) {
    bool whole = case_count(1) > 1;
    cost usual = cost_of_level(whole ? 225 : 51);
    cost large = cost_of_level(whole ? 709 : 159);
    assert_near(large.triangles / usual.triangles, 10.0, 0.1);
    // The tree's leaves are fuller at some sizes than at others.
    assert_between(large.peak_bytes / usual.peak_bytes, 9.0, 11.0);
    assert_at_most(large.peak_bytes / large.triangles, 160.0);
    print_message(
        "%.0f triangles: %.1f MB, %.2f s. Against a tenth of them, %.1f times the memory, "
        "%.1f times as long to build and %.1f times as long to drive on.\n",
        large.triangles, 1e-6 * large.peak_bytes, large.build_seconds,
        large.peak_bytes / usual.peak_bytes, large.build_seconds / usual.build_seconds,
        large.drive_seconds / usual.drive_seconds);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_times_the_triangles_take_about_ten_times_the_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
