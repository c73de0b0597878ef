// Each allocation of every model and feature is refused in turn. The call that wanted it fails with
// KW_ERROR_MEMORY and changes nothing, so making it again gives the usual result, and nothing
// leaks.
#include "support/fair.h"
#include "support/health.h"

#include "base/hash.h"

#include "kartwheel/centerline.h"
#include "kartwheel/data.h"
#include "kartwheel/scene.h"

#include <stdlib.h>
#include <string.h>

static void assert_survives_each_refusal(uint64_t (*run)(const kw_allocator *), size_t fewest) {
    test_heap plenty = {0};
    kw_allocator allocator = test_allocator(&plenty);
    uint64_t expected = run(&allocator);
    assert_at_least(plenty.allocations, fewest);
    for (size_t i = 1; i <= plenty.allocations; i++) {
        test_heap heap = {.fail_at = i};
        allocator = test_allocator(&heap);
        if (run(&allocator) != expected || heap.bytes != 0) {
            fail_msg("refusing allocation %zu changed the result, or leaked %zu bytes", i,
                     heap.bytes);
        }
    }
}

static kw_world *create_world(kw_world_def def, const kw_allocator *allocator) {
    def.allocator = *allocator;
    kw_world *world = NULL;
    insist(world = kw_world_create(&def, &error));
    return world;
}

// Ground of the host's own, a little below the fair's.
static uint32_t cast_at_bedrock(void *context, const kw_host_cast *cast, kw_host_hit *hits) {
    double height = cast->start.position.y + 0.2;
    if (height < 0.0 || height >= -cast->travel.y) {
        return 0;
    }
    hits[0] = (kw_host_hit){.body = *(const kw_body *)context, .normal = KW_UP};
    hits[0].fraction = (float)height / -cast->travel.y;
    hits[0].point = kw_move(cast->start.position, kw_scale(cast->travel, hits[0].fraction));
    return 1;
}

static void run_inside_a_host(kw_world *world) {
    kw_body_def stand_in = kw_host_body_defaults();
    kw_body bedrock;
    insist(bedrock = kw_body_create(world, &stand_in, NULL, &error));
    kw_host_def host = kw_host_defaults();
    host.rays_only = 1;
    host.cast = cast_at_bedrock;
    host.context = &bedrock;
    insist(kw_world_set_host(world, &host, &error));
    fair_run(world, 1);

    kw_world_def def;
    assert_ok(kw_world_get_def(world, &def, &error));
    def.substeps = 1;
    insist(kw_world_set_def(world, &def, &error));
    host = kw_host_defaults();
    insist(kw_world_set_host(world, &host, &error));
    kw_host_contact contact = {.a = body_in_slot(world, 2), .b = bedrock, .normal = KW_UP};
    kw_host_work work;
    insist(kw_host_begin(world, NULL, 0, &work, &error));
    insist(kw_host_act(world, NULL, 0, &contact, 1, &work, &error));
    insist(kw_host_end(world, NULL, 0, &contact, 1, &work, &error));
}

static uint64_t run_the_fair(const kw_allocator *allocator) {
    fair_geometry geometry = fair_geometry_create(allocator);
    kw_world *world = create_world(kw_world_defaults(), allocator);
    fair_build(world, &geometry, FAIR_ALL);
    fair_run(world, 20);
    blob saved = snapshot_of(world);
    insist(kw_world_restore(world, saved.bytes, saved.size, NULL, 0, &error));
    free(saved.bytes);
    fair_run(world, 2);
    uint32_t findings = 0;
    insist(kw_world_check_rules(world, NULL, 0, &findings, &error));
    run_inside_a_host(world);
    uint64_t hash = kw_world_hash(world) + findings;
    kw_world_destroy(world);
    fair_geometry_release(&geometry);
    return hash;
}

TEST(a_world_with_everything_in_it_survives) {
    assert_survives_each_refusal(run_the_fair, 200);
}

static uint64_t run_jelly(const kw_allocator *allocator) {
    kw_jelly_def def = kw_jelly_defaults();
    def.allocator = *allocator;
    kw_jelly *world = NULL;
    insist(world = kw_jelly_create(&def, &error));
    fair_build_jelly(world, true);
    assert_ok(kw_jelly_step(world, &error));
    blob saved = jelly_snapshot_of(world);
    insist(kw_jelly_restore(world, saved.bytes, saved.size, &error));
    free(saved.bytes);
    assert_ok(kw_jelly_step(world, &error));
    uint64_t hash = kw_jelly_hash(world);
    kw_jelly_destroy(world);
    return hash;
}

TEST(a_jelly_world_survives) {
    assert_survives_each_refusal(run_jelly, 20);
}

static uint64_t record_and_play(const kw_allocator *allocator) {
    static uint8_t recording[1 << 16];
    kw_world *world = create_world(kw_world_defaults(), allocator);
    kw_vehicle_def kart = kw_vehicle_preset(KW_PRESET_KART);
    insist(kw_vehicle_create(world, &kart, NULL, &error));
    insist(kw_world_start_recording(world, 4, &error));
    fair_run(world, 9);
    uint64_t hash = kw_world_hash(world);
    size_t size = 0;
    kw_status status = kw_world_save_recording(world, recording, sizeof recording, &size, NULL);
    // Running out spoils the recording, and no tick.
    if (status != KW_ERROR_MEMORY) {
        kw_replay replay;
        assert_ok(kw_replay_open(&replay, recording, size, &error));
        insist(kw_world_play(world, &replay, 9.0, &error));
        assert_int_equal(kw_world_hash(world), hash);
    }
    kw_world_destroy(world);
    return hash;
}

TEST(recording_and_playing_survive) {
    assert_survives_each_refusal(record_and_play, 30);
}

static uint64_t read_files(const kw_allocator *allocator) {
    static const char obj_text[] = "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 2 0 4\nusemtl a\nf 1 2 3 4\n";
    static const char table[] = "0,0,4,4\n60,60,4,4\n60,0,4,4\n0,60,4,4\n";
    kw_obj *obj = NULL;
    kw_height_map *map = NULL;
    kw_centerline *line = NULL;
    kw_track *track = NULL;
    kw_road *road = NULL;
    kw_road_def road_def = kw_road_defaults();
    insist(obj = kw_obj_parse(obj_text, strlen(obj_text), NULL, allocator, &error));
    insist(map = kw_height_map_parse(table, strlen(table), allocator, &error));
    insist(line = kw_centerline_parse(table, strlen(table), allocator, &error));
    line->track.bridge_clearance = 4.0f;
    insist(track = kw_track_create(&line->track, allocator, &error));
    insist(road = kw_road_create(track, &road_def, &error));
    uint64_t hash = kw_hash_bytes(road->mesh.vertices, road->mesh.vertex_count * sizeof(kw_vec3)) +
                    obj->mesh.triangle_count + map->rows;
    kw_road_destroy(road);
    kw_track_destroy(track);
    kw_centerline_destroy(line);
    kw_height_map_destroy(map);
    kw_obj_destroy(obj);
    return hash;
}

TEST(readers_tracks_and_roads_survive) {
    assert_survives_each_refusal(read_files, 15);
}

#ifdef KW_HAS_JSON
static const char *scene_path;

static uint64_t load_and_save_scene(const kw_allocator *allocator) {
    static char text[1 << 16];
    kw_scene_def def = kw_scene_defaults();
    def.allocator = *allocator;
    kw_scene *scene = NULL;
    size_t size = 0;
    insist(scene = kw_scene_load(scene_path, &def, &error));
    insist(kw_scene_save(scene, KW_SAVE_PACKED, NULL, text, sizeof text, &size, &error));
    kw_scene_info info;
    assert_ok(kw_scene_read(scene, &info, &error));
    uint64_t hash = kw_world_hash(info.world) + kw_jelly_hash(info.jelly);
    kw_scene_destroy(scene);
    return hash + kw_hash_bytes(text, size);
}
#endif

TEST(scenes_survive) {
#ifdef KW_HAS_JSON
    static const char *const paths[] = {KW_SOURCE_DIR "/examples/scenes/crates.json",
                                        KW_SOURCE_DIR "/examples/scenes/jelly.json",
                                        KW_SOURCE_DIR "/examples/scenes/jump.json",
                                        KW_SOURCE_DIR "/tests/fuzz/seeds/race.json",
                                        KW_SOURCE_DIR "/examples/scenes/regatta.json",
                                        KW_SOURCE_DIR "/tests/fuzz/seeds/models.json",
                                        KW_SOURCE_DIR "/tests/fuzz/seeds/shapes.json"};
    for (size_t i = 0; i < KW_COUNT_OF(paths); i++) {
        scene_path = paths[i];
        assert_survives_each_refusal(load_and_save_scene, 20);
    }
#else
    skip();
#endif
}

TEST(no_tick_within_the_reserved_sizes_allocates) {
    test_heap heap = {0};
    kw_allocator allocator = test_allocator(&heap);
    fair_geometry geometry = fair_geometry_create(&allocator);
    kw_world_def def = kw_world_defaults();
    def.reserve.bodies = 32;
    def.reserve.vehicles = 8;
    def.reserve.pairs = 96;
    def.reserve.contacts = 128;
    kw_world *world = create_world(def, &allocator);
    fair_build(world, &geometry, FAIR_ALL);
    for (int round = 0; round < 2; round++) {
        size_t allocations = heap.allocations;
        fair_run(world, 300);
        assert_int_equal(heap.allocations, allocations);
        // The reserve outlasts a restore.
        assert_restorable(world);
    }
    kw_world_destroy(world);
    fair_geometry_release(&geometry);
}

TEST(no_jelly_tick_allocates) {
    test_heap heap = {0};
    kw_jelly_def def = kw_jelly_defaults();
    def.allocator = test_allocator(&heap);
    kw_jelly *world = kw_jelly_create(&def, NULL);
    fair_build_jelly(world, true);
    size_t allocations = heap.allocations;
    for (int tick = 0; tick < 180; tick++) {
        assert_ok(kw_jelly_step(world, &error));
    }
    assert_int_equal(heap.allocations, allocations);
    kw_jelly_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_with_everything_in_it_survives),
        cmocka_unit_test(a_jelly_world_survives),
        cmocka_unit_test(recording_and_playing_survive),
        cmocka_unit_test(readers_tracks_and_roads_survive),
        cmocka_unit_test(scenes_survive),
        cmocka_unit_test(no_tick_within_the_reserved_sizes_allocates),
        cmocka_unit_test(no_jelly_tick_allocates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
