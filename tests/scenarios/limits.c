// Each stated limit is refused before any work is done on what exceeds it, with a message that
// gives the limit. What is large but allowed costs memory and time in proportion.
#include "support/dice.h"
#include "support/fair.h"
#include "support/health.h"

#include "kartwheel/camera.h"
#include "kartwheel/centerline.h"
#include "kartwheel/data.h"
#include "kartwheel/pilot.h"
#include "kartwheel/scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static capped_heap heap = {.cap = 4 << 20};

// The call has `error`, and `allocator` with its cap. Where a count is too large its array is
// short, so a call that began to read it would be caught by ASan, or crash.
#define assert_past_limit(call, limit)                                         \
    do {                                                                       \
        const kw_allocator allocator = capped_allocator(&heap);                \
        kw_error error = {0};                                                  \
        (void)allocator, (void)(call);                                         \
        check_limit_named(&error, (unsigned long)(limit), __FILE__, __LINE__); \
    } while (0)

static void check_limit_named(const kw_error *error, unsigned long limit, const char *file,
                              int line) {
    char digits[32];
    (void)snprintf(digits, sizeof digits, "%lu", limit);
    bool about_memory = error->status == KW_OK || error->status == KW_ERROR_MEMORY;
    check_refused(error, about_memory ? KW_ERROR_CAPACITY : error->status, digits, file, line);
    assert_int_equal(heap.bytes, 0);
}

static void assert_ranges_hold(const kw_field_table *table, void *def) {
    for (const kw_field *field = table->fields; field < table->fields + table->count; field++) {
        double numbers[KW_MAX_FIELD_NUMBERS];
        uint32_t count = kw_field_get(field, def, numbers);
        const double outside[] = {field->max + 1.0 + ceil(fabs(field->max)),
                                  field->min - 1.0 - ceil(fabs(field->min)), NAN, INFINITY};
        for (size_t i = 0; count > 0 && i < KW_COUNT_OF(outside); i++) {
            numbers[count - 1] = outside[i];
            assert_refused(kw_field_set(field, def, numbers, count, &error), KW_ERROR_ARGUMENT,
                           field->path);
        }
    }
}

TEST(every_field_of_every_table_refuses_what_is_outside_its_range) {
    static const uint32_t presets[] = {KW_PRESET_KART, ANY_SKIMMER, ANY_RALLY};
    for (size_t i = 0; i < KW_COUNT_OF(presets); i++) {
        any_def def = any_preset(presets[i]);
        assert_ranges_hold(def.fields, &def.as);
    }
    const kw_field_table *const tables[] = {
        kw_world_fields(), kw_body_fields(),     kw_input_fields(),     kw_surface_fields(),
        kw_water_fields(), kw_buoyancy_fields(), kw_item_fields(),      kw_blast_fields(),
        kw_rule_fields(),  kw_identity_fields(), kw_mesh_fields(),      kw_height_field_fields(),
        kw_track_fields(), kw_road_fields(),     kw_progress_fields(),  kw_driver_fields(),
        kw_pilot_fields(), kw_camera_fields(),   kw_flight_fields(),    kw_obj_fields(),
        kw_jelly_fields(), kw_host_fields(),     kw_jelly_car_fields(), kw_jelly_body_fields(),
        kw_clock_fields()};
    for (size_t i = 0; i < KW_COUNT_OF(tables); i++) {
        void *zeros = test_calloc(1, tables[i]->def_size);
        assert_ranges_hold(tables[i], zeros);
        test_free(zeros);
    }
}

TEST(geometry_and_tracks_past_their_limits_are_refused_unread) {
    const kw_vec3 vertex = {0};
    const uint32_t index = 0;
    kw_mesh_def mesh = kw_mesh_defaults();
    mesh.vertices = &vertex;
    mesh.indices = &index;
    mesh.vertex_count = 3;
    mesh.triangle_count = KW_MAX_TRIANGLES + 1;
    assert_past_limit(kw_mesh_create(&mesh, &allocator, &error), KW_MAX_TRIANGLES);
    kw_height_field_def field = kw_height_field_defaults();
    field.heights = &vertex.x;
    field.columns = field.rows = 8194;
    assert_past_limit(kw_height_field_create(&field, &allocator, &error), 8193);
    const kw_part part = {kw_shape_sphere(1.0f), KW_ZERO, KW_NO_ROTATION};
    assert_past_limit(kw_compound_create(&part, KW_MAX_COMPOUND_PARTS + 1, &allocator, &error),
                      KW_MAX_COMPOUND_PARTS);

    const kw_track_point ends[] = {{{0, 0, 0}, 4, 4, 0}, {{0, 0, 9e6}, 4, 4, 0}};
    kw_track_def track = kw_track_defaults();
    track.closed = 0;
    track.points = ends;
    track.point_count = KW_MAX_TRACK_POINTS + 1;
    assert_past_limit(kw_track_create(&track, &allocator, &error), KW_MAX_TRACK_POINTS);
    track.point_count = KW_COUNT_OF(ends);
    assert_past_limit(kw_track_create(&track, &allocator, &error), KW_MAX_TRACK_POINTS);
    track.checkpoints = track.line = &ends[0].position;
    track.line_count = KW_MAX_TRACK_POINTS + 1;
    assert_past_limit(kw_track_create(&track, &allocator, &error), KW_MAX_TRACK_POINTS);
    track.line_count = 0;
    track.checkpoint_count = KW_MAX_CHECKPOINTS + 1;
    assert_past_limit(kw_track_create(&track, &allocator, &error), KW_MAX_CHECKPOINTS);
}

TEST(lists_and_places_past_their_limits_are_refused) {
    kw_world *world = rig_world(60.0f);
    const kw_rule rule = kw_rule_defaults();
    kw_rule_set set = kw_rule_set_defaults();
    set.rules = &rule;
    set.count = KW_MAX_RULES_IN_SET + 1;
    assert_past_limit(kw_world_set_rules(world, &set, &error), KW_MAX_RULES_IN_SET);
    kw_vehicle_def kart = kw_vehicle_preset(KW_PRESET_KART);
    kw_body body = kw_vehicle_body(world, rig_parked(world, &kart), NULL);
    assert_past_limit(kw_body_set_velocity(world, body, kw_splat(3e3f), KW_ZERO, &error),
                      KW_MAX_SPEED);
    assert_past_limit(kw_body_set_velocity(world, body, KW_ZERO, kw_splat(5e2f), &error),
                      KW_MAX_SPIN);
    kw_pose beyond = kw_pose_at(2.0 * KW_MAX_COORDINATE, 0.0, 0.0, 0.0f);
    assert_refused(kw_body_teleport(world, body, &beyond, &error), KW_ERROR_ARGUMENT, "to 1e+07");
    kart.drive.curve.count = KW_MAX_CURVE_KEYS + 1;
    assert_past_limit(kw_vehicle_create(world, &kart, NULL, &error), KW_MAX_CURVE_KEYS);
    kw_world_destroy(world);

    kw_jelly_def jelly_def = kw_jelly_defaults();
    kw_jelly *jelly = kw_jelly_create(&jelly_def, NULL);
    kw_jelly_body_def def = kw_jelly_body_defaults();
    kw_jelly_shape shape;
    assert_past_limit(kw_jelly_shape_ring(&shape, 1.0f, KW_JELLY_MAX_POINTS + 1, &error),
                      KW_JELLY_MAX_POINTS);
    assert_past_limit(kw_jelly_shape_box(&shape, (kw_vec2){1e3f, 1e3f}, 0.01f, &error),
                      KW_JELLY_MAX_POINTS);
    assert_ok(kw_jelly_shape_ring(&shape, 1.0f, 8, &error));
    shape.spring_count = KW_JELLY_MAX_SPRINGS + 1;
    assert_past_limit(kw_jelly_body_create(jelly, &def, &shape, NULL, &error),
                      KW_JELLY_MAX_SPRINGS);
    kw_jelly_destroy(jelly);
}

// `head`, then `count` copies of `item`, in which %u is the copy's number, then `tail`. It lives
// until the next call.
static blob repeated(const char *head, const char *item, uint32_t count, const char *tail) {
    static char text[9 << 20];
    size_t size = (size_t)snprintf(text, sizeof text, "%s", head);
    const char *mark = strstr(item, "%u");
    size_t length = mark != NULL ? (size_t)(mark - item) : strlen(item);
    for (uint32_t i = 0; i < count; i++) {
        // NOLINTNEXTLINE(bugprone-not-null-terminated-result): more text follows.
        memcpy(text + size, item, length);
        size += length;
        if (mark != NULL) {
            size +=
                (size_t)snprintf(text + size, sizeof text - size, "%u%s", (unsigned)i, mark + 2);
        }
    }
    size += (size_t)snprintf(text + size, sizeof text - size, "%s", tail);
    return (blob){(uint8_t *)text, size};
}

TEST(files_past_their_limits_are_refused) {
    const size_t too_long = (size_t)KW_MAX_OBJ_BYTES + 1;
    assert_past_limit(kw_obj_parse("v 0 0 0\n", too_long, NULL, &allocator, &error),
                      KW_MAX_OBJ_BYTES);
    assert_past_limit(kw_height_map_parse("0,0\n0,0\n", too_long, &allocator, &error),
                      KW_MAX_HEIGHT_MAP_BYTES);
    assert_past_limit(kw_centerline_parse("0,0", too_long, &allocator, &error),
                      KW_MAX_CENTERLINE_BYTES);
    blob text = repeated("v 0 0 0\nf", " 1", KW_MAX_OBJ_CORNERS + 1, "\n");
    assert_past_limit(kw_obj_parse(text.bytes, text.size, NULL, &allocator, &error),
                      KW_MAX_OBJ_CORNERS);
    text = repeated("", "usemtl m%u\n", KW_MAX_OBJ_MATERIALS + 1, "");
    assert_past_limit(kw_obj_parse(text.bytes, text.size, NULL, &allocator, &error),
                      KW_MAX_OBJ_MATERIALS);
    text = repeated("0", ",0", 8193, "\n");
    assert_past_limit(kw_height_map_parse(text.bytes, text.size, &allocator, &error), 8193);
    text = repeated("", "0,0\n", 8194, "");
    assert_past_limit(kw_height_map_parse(text.bytes, text.size, &allocator, &error), 8193);
    text = repeated("P5 60000 60000 255\n", "a", 9, "");
    assert_past_limit(kw_height_map_parse(text.bytes, text.size, &allocator, &error), 8193);
}

#ifdef KW_HAS_JSON
static void parse_scene(blob text, const kw_allocator *allocator, kw_error *error) {
    kw_scene_def def = kw_scene_defaults();
    def.allocator = *allocator;
    kw_scene_destroy(kw_scene_parse(text.bytes, text.size, NULL, &def, error));
}
#endif

TEST(scenes_past_their_limits_are_refused) {
#ifdef KW_HAS_JSON
#define HEAD "{\"version\": 1, \"seconds\": 1, "
    static const struct {
        const char *head, *item, *tail;
        uint32_t limit;
    } cases[] = {{HEAD "\"bodies\": ", "[", "", KW_MAX_JSON_DEPTH},
                 {HEAD "\"bodies\": [", "0,", "0]}", KW_MAX_SCENE_BODIES},
                 {HEAD "\"vehicles\": [", "0,", "0]}", KW_MAX_SCENE_VEHICLES},
                 {HEAD "\"vehicles\": [{\"name\": \"", "a", "a\"}]}", 1000},
                 {HEAD "\"bodies\": [", "0,", "0]}", KW_MAX_JSON_VALUES}};
    // Room for a copy of the longest text.
    heap.cap = 32 << 20;
    for (size_t i = 0; i < KW_COUNT_OF(cases); i++) {
        blob text = repeated(cases[i].head, cases[i].item, cases[i].limit, cases[i].tail);
        assert_past_limit(parse_scene(text, &allocator, &error), cases[i].limit);
    }
    blob text = repeated("{\"version\": 1, \"seconds\": 1000001}", "", 0, "");
    assert_past_limit(parse_scene(text, &allocator, &error), 1000000);
    text.size = KW_MAX_JSON_BYTES + 1;
    assert_past_limit(parse_scene(text, &allocator, &error), KW_MAX_JSON_BYTES);
#else
    skip();
#endif
}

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
    // Arrays double as they grow.
    assert_between(large.peak_bytes / usual.peak_bytes, 5.0, 20.0);
    assert_at_most(large.peak_bytes / large.triangles, 256.0);
    print_message(
        "%.0f triangles: %.1f MB, %.2f s. Against a tenth of them, %.1f times the memory, "
        "%.1f times as long to build and %.1f times as long to drive on.\n",
        large.triangles, 1e-6 * large.peak_bytes, large.build_seconds,
        large.peak_bytes / usual.peak_bytes, large.build_seconds / usual.build_seconds,
        large.drive_seconds / usual.drive_seconds);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_of_every_table_refuses_what_is_outside_its_range),
        cmocka_unit_test(geometry_and_tracks_past_their_limits_are_refused_unread),
        cmocka_unit_test(lists_and_places_past_their_limits_are_refused),
        cmocka_unit_test(files_past_their_limits_are_refused),
        cmocka_unit_test(scenes_past_their_limits_are_refused),
        cmocka_unit_test(ten_times_the_triangles_take_about_ten_times_the_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
