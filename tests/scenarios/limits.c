// Each stated limit is refused under a cap on memory and on time, with a message that gives the
// limit.
#include "support/deadline.h"
#include "support/dice.h"
#include "support/fair.h"
#include "support/health.h"

#include "kartwheel/camera.h"
#include "kartwheel/centerline.h"
#include "kartwheel/data.h"
#include "kartwheel/pilot.h"
#include "kartwheel/rally_fixed.h"
#include "kartwheel/scene.h"

#ifdef KW_HAS_JSON
#include <jansson.h>
#endif
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    // For one call, with room for a sanitizer or an emulator.
    CPU_SECONDS = 10,
    USUAL_CAP = 4 << 20
};

static capped_heap heap = {.cap = USUAL_CAP};

// The call has `error`, and `allocator` with its cap. Where a count is too large its array is
// short, so a call that began to read it would be caught by ASan, or crash.
#define assert_past_limit(call, limit)                                  \
    do {                                                                \
        const kw_allocator allocator = capped_allocator(&heap);         \
        const size_t held = heap.bytes;                                 \
        kw_error error = {0};                                           \
        deadline_set(CPU_SECONDS, #call);                               \
        (void)allocator, (void)(call);                                  \
        deadline_lift();                                                \
        check_limit_named(&error, (double)(limit), __FILE__, __LINE__); \
        assert_int_equal(heap.bytes, held);                             \
    } while (0)

// Whether `limit` is one of the numbers in `message`, however it is spelt.
static bool names_number(const char *message, double limit) {
    while (*message != '\0') {
        char *end = NULL;
        bool digit = *message >= '0' && *message <= '9';
        if (digit && strtod(message, &end) == limit) {
            return true;
        }
        message = digit ? end : message + 1;
    }
    return false;
}

static void check_limit_named(const kw_error *error, double limit, const char *file, int line) {
    if (error->status == KW_OK || error->status == KW_ERROR_MEMORY ||
        !names_number(error->message, limit)) {
        print_error("wanted a refusal that names %.0f, but got \"%s\"\n", limit, error->message);
        _fail(file, line);
    }
}

static kw_world *capped_world(void) {
    kw_world_def def = kw_world_defaults();
    def.allocator = capped_allocator(&heap);
    return rig_world_from(&def);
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
    field.columns = 2;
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

// The def `type`, as `base` gives it, has `member` set to `value`, and is then given to `call`.
#define assert_member_past_limit(type, base, member, value, call, limit) \
    do {                                                                 \
        type def = base;                                                 \
        def.member = value;                                              \
        assert_past_limit(call, limit);                                  \
    } while (0)

static void create_world(kw_world_def *def, const kw_allocator *allocator, kw_error *error) {
    def->allocator = *allocator;
    kw_world_destroy(kw_world_create(def, error));
}

TEST(a_world_past_its_limits_is_refused) {
#define assert_world_past(member, value, limit)                                \
    assert_member_past_limit(kw_world_def, kw_world_defaults(), member, value, \
                             create_world(&def, &allocator, &error), limit)
    assert_world_past(tick_hz, 9.0f, 10);
    assert_world_past(tick_hz, 1001.0f, 1000);
    assert_world_past(substeps, 65, 64);
    assert_world_past(max_events, 1048577, 1048576);
}

TEST(lists_and_places_past_their_limits_are_refused) {
    kw_world *world = capped_world();
    const kw_rule rule = kw_rule_defaults();
    kw_rule_set set = kw_rule_set_defaults();
    set.rules = &rule;
    set.count = KW_MAX_RULES_IN_SET + 1;
    assert_past_limit(kw_world_set_rules(world, &set, &error), KW_MAX_RULES_IN_SET);
    assert_member_past_limit(kw_water_def, kw_water_defaults(), wave_count, KW_MAX_WAVES + 1,
                             kw_water_create(world, &def, &error), KW_MAX_WAVES);
    kw_vehicle_def kart = kw_vehicle_preset(KW_PRESET_KART);
    kw_body body = kw_vehicle_body(world, rig_parked(world, &kart), NULL);
    assert_past_limit(kw_body_set_velocity(world, body, kw_splat(3e3f), KW_ZERO, &error),
                      KW_MAX_SPEED);
    assert_past_limit(kw_body_set_velocity(world, body, KW_ZERO, kw_splat(5e2f), &error),
                      KW_MAX_SPIN);
    kw_pose beyond = kw_pose_at(2.0 * KW_MAX_COORDINATE, 0.0, 0.0, 0.0f);
    assert_past_limit(kw_body_teleport(world, body, &beyond, &error), KW_MAX_COORDINATE);
    assert_past_limit(kw_vehicle_create(world, &kart, &beyond, &error), KW_MAX_COORDINATE);
    kart.drive.curve.count = KW_MAX_CURVE_KEYS + 1;
    assert_past_limit(kw_vehicle_create(world, &kart, NULL, &error), KW_MAX_CURVE_KEYS);
    kw_world_destroy(world);
}

static void stay_idle(void *context, const kw_ship_behavior *behavior, const kw_ship_situation *now,
                      kw_ship_shared *shared, void *memory) {
    (void)context, (void)behavior, (void)now, (void)shared, (void)memory;
}

TEST(ships_past_their_limits_are_refused) {
    kw_world *world = capped_world();
    assert_ok(
        kw_ship_enable(world, &(kw_ship_custom){.name = "idle", .update = stay_idle}, 1, &error));
    kw_ship_def ship = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    assert_ok((kw_ship_create(world, &ship, NULL, &error), error.status));
#define assert_ship_past(member, limit)                              \
    assert_member_past_limit(kw_ship_def, ship, member, (limit) + 1, \
                             kw_ship_create(world, &def, NULL, &error), limit)
    assert_ship_past(behavior_count, KW_SHIP_MAX_BEHAVIORS);
    assert_ship_past(tweak_count, KW_SHIP_MAX_TWEAKS);
    assert_ship_past(part_count, KW_SHIP_MAX_PARTS);
    assert_ship_past(parts[0].capsule_count, KW_SHIP_MAX_CAPSULES);
    assert_ship_past(clip_count, KW_SHIP_MAX_CLIPS);
    assert_ship_past(clips[0].key_count, KW_SHIP_MAX_KEYS);
    for (ship.behavior_count = 0; ship.behavior_count <= KW_SHIP_MAX_CUSTOM;) {
        ship.behaviors[ship.behavior_count++] =
            (kw_ship_behavior){.type = KW_SHIP_BEHAVIOR_CUSTOM, .name = "idle"};
    }
    assert_past_limit(kw_ship_create(world, &ship, NULL, &error), KW_SHIP_MAX_CUSTOM);
    kw_world_destroy(world);
}

TEST(rally_cars_past_their_limits_are_refused) {
    kw_world *world = capped_world();
    assert_member_past_limit(kw_rally_def, kw_rally_defaults(), gearbox.gears,
                             KW_RALLY_MAX_GEARS + 1, kw_rally_create(world, &def, NULL, &error),
                             KW_RALLY_MAX_GEARS);
    kw_world_destroy(world);

    static uint64_t memory[KW_FIXED_RALLY_WORDS(KW_RALLY_MAX_CARS + 1)];
    const kw_fixed heights[4] = {0};
    kw_fixed_course course = {
        .heights = heights, .columns = 2, .rows = 2, .cell_size = KW_FIXED(4)};
    kw_fixed_rally *rally = kw_fixed_rally_init(memory, KW_COUNT_OF(memory), &course, NULL);
    kw_fixed_rally_def car = kw_fixed_rally_defaults();
    kw_fixed_rally_start start = {0};
    for (int i = 0; i < KW_RALLY_MAX_CARS; i++) {
        assert_ok((kw_fixed_rally_add(rally, &car, &start, &error), error.status));
    }
    assert_past_limit(kw_fixed_rally_add(rally, &car, &start, &error), KW_RALLY_MAX_CARS);
}

TEST(jellies_past_their_limits_are_refused) {
    kw_jelly_def jelly_def = kw_jelly_defaults();
    jelly_def.allocator = capped_allocator(&heap);
    kw_jelly *jelly = kw_jelly_create(&jelly_def, NULL);
    kw_jelly_body_def def = kw_jelly_body_defaults();
    kw_jelly_shape shape;
    assert_past_limit(kw_jelly_shape_ring(&shape, 1.0f, KW_JELLY_MAX_POINTS + 1, &error),
                      KW_JELLY_MAX_POINTS);
    assert_past_limit(kw_jelly_shape_box(&shape, (kw_vec2){1e3f, 1e3f}, 0.01f, &error),
                      KW_JELLY_MAX_POINTS);
    assert_ok(kw_jelly_shape_ring(&shape, 1.0f, 8, &error));
    kw_jelly_body ball = kw_jelly_body_create(jelly, &def, &shape, NULL, NULL);
    assert_past_limit(
        kw_jelly_body_set_velocity(jelly, ball, (kw_vec2){600.0f, 0.0f}, 0.0f, &error),
        KW_JELLY_MAX_SPEED);
    shape.spring_count = KW_JELLY_MAX_SPRINGS + 1;
    assert_past_limit(kw_jelly_body_create(jelly, &def, &shape, NULL, &error),
                      KW_JELLY_MAX_SPRINGS);
    shape.spring_count = 0;
    shape.points[0].frames = 1U << KW_JELLY_MAX_FRAMES;
    assert_past_limit(kw_jelly_body_create(jelly, &def, &shape, NULL, &error),
                      (1U << KW_JELLY_MAX_FRAMES) - 1);
    kw_jelly_destroy(jelly);
}

// `head`, then `count` copies of `item`, in which %u is the copy's number, then `tail`. It lives
// until the next call.
static blob repeated(const char *head, const char *item, uint32_t count, const char *tail) {
    static char text[65 << 20];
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

// Only a reading of the whole text can tell, so the cap leaves room for a copy of it. The triangles
// themselves would take 470 MB.
TEST(files_of_too_many_triangles_or_points_are_refused) {
    heap.cap = 80 << 20;
    static char face[2 * KW_MAX_OBJ_CORNERS + sizeof "f\n"];
    memcpy(face, repeated("f", " 1", KW_MAX_OBJ_CORNERS, "\n").bytes, sizeof face);
    blob text = repeated("v 0 0 0\n", face, KW_MAX_TRIANGLES / (KW_MAX_OBJ_CORNERS - 2) + 1, "");
    assert_past_limit(kw_obj_parse(text.bytes, text.size, NULL, &allocator, &error),
                      KW_MAX_TRIANGLES);
    heap.cap = 128 << 20;
    text = repeated("", "0,0,4,4\n9,9,4,4\n", KW_MAX_TRACK_POINTS / 2 + 1, "");
    assert_past_limit(kw_centerline_parse(text.bytes, text.size, &allocator, &error),
                      KW_MAX_TRACK_POINTS);
    heap.cap = USUAL_CAP;
}

#ifdef KW_HAS_JSON
// All that Jansson has taken for this scene, whether or not it has given it back.
static size_t json_bytes;

static void *allocate_for_json(size_t size) {
    json_bytes += size;
    return json_bytes <= heap.cap ? malloc(size) : NULL;
}

static void parse_scene(blob text, const kw_allocator *allocator, kw_error *error) {
    json_set_alloc_funcs(allocate_for_json, free);
    json_bytes = 0;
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_of_every_table_refuses_what_is_outside_its_range),
        cmocka_unit_test(geometry_and_tracks_past_their_limits_are_refused_unread),
        cmocka_unit_test(a_world_past_its_limits_is_refused),
        cmocka_unit_test(lists_and_places_past_their_limits_are_refused),
        cmocka_unit_test(ships_past_their_limits_are_refused),
        cmocka_unit_test(rally_cars_past_their_limits_are_refused),
        cmocka_unit_test(jellies_past_their_limits_are_refused),
        cmocka_unit_test(files_past_their_limits_are_refused),
        cmocka_unit_test(files_of_too_many_triangles_or_points_are_refused),
        cmocka_unit_test(scenes_past_their_limits_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
