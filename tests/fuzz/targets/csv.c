// Tables of numbers, read both as a height map and as a centre line, and what is built from them.
#include "fuzz/fuzz.h"

#include "kartwheel/centerline.h"
#include "kartwheel/data.h"

static void read_heights(const uint8_t *bytes, size_t size, const kw_allocator *allocator) {
    kw_error error = {0};
    kw_height_map *map = kw_height_map_parse(bytes, size, allocator, &error);
    kw_geometry *field = NULL;
    if (map != NULL) {
        kw_height_field_def def = kw_height_field_defaults();
        def.columns = map->columns;
        def.rows = map->rows;
        def.heights = map->heights;
        field = kw_height_field_create(&def, allocator, &error);
    }
    if (field == NULL) {
        assert_explained(&error);
    }
    kw_geometry_release(field);
    kw_height_map_destroy(map);
}

// Carries a racer round in a few strides, and asks a driver what to do at each.
static void race(const kw_track *track) {
    enum {
        STRIDES = 5
    };
    kw_track_info info;
    assert_ok(kw_track_read(track, &info, &error));
    kw_vehicle_def kart = kw_vehicle_preset(KW_PRESET_KART);
    kw_driver_def def = kw_driver_defaults(&kart);
    kw_vehicle_state state = {.speed = 10, .grounded = 4, .limits = {20, 5, 0, 10, 10}};
    kw_driver driver;
    kw_progress progress;
    for (int i = 0; i < STRIDES; i++) {
        assert_ok(kw_track_pose(track, info.length * i / STRIDES, 0, 0, &state.pose, &error));
        kw_point at = state.pose.position;
        assert_near(kw_quat_dot(state.pose.rotation, state.pose.rotation), 1.0, 1e-3);
        if (i == 0 && (kw_progress_start(&progress, NULL, track, at, 0.0, NULL) != KW_OK ||
                       kw_driver_start(&driver, &def, track, at, NULL) != KW_OK)) {
            return;
        }
        kw_input input = {0};
        (void)kw_progress_update(&progress, track, at, i, NULL);
        (void)kw_driver_update(&driver, track, &state, 1, 0, 0.1f, &input, NULL);
        assert_between(input.steer, -1.0, 1.0);
        assert_between(progress.distance, -info.length, 2.0 * info.length);
    }
}

static void read_centerline(const uint8_t *bytes, size_t size, const kw_allocator *allocator) {
    // A few characters can ask for a track of any length, which would take all the time.
    capped_heap small = {.cap = 1 << 16};
    kw_allocator tight = capped_allocator(&small);
    kw_error error = {0};
    kw_centerline *line = kw_centerline_parse(bytes, size, allocator, &error);
    kw_track *track = NULL;
    kw_road *road = NULL;
    if (line != NULL) {
        line->track.spacing = 8.0f;
        line->track.bridge_clearance = size % 2 == 1 ? 4.0f : 0.0f;
        track = kw_track_create(&line->track, &tight, &error);
    }
    if (track != NULL) {
        race(track);
        kw_road_def def = kw_road_defaults();
        road = kw_road_create(track, &def, &error);
    }
    if (road == NULL) {
        assert_explained(&error);
    }
    kw_road_destroy(road);
    kw_track_destroy(track);
    kw_centerline_destroy(line);
    assert_int_equal(small.bytes, 0);
}

static void run(const uint8_t *bytes, size_t size, const kw_allocator *allocator) {
    read_heights(bytes, size, allocator);
    read_centerline(bytes, size, allocator);
}

static blob seed(uint32_t number) {
    static const char *const texts[] = {
        "0,1,2\n1,2.5,-3e-1\n",
        "Dunes\r\n\r\n0,5;1,25;\"2\"\r\n1;2;3\r\n",
        "P5\n# grey\n3 2\n255\nabcdef",
        "P5 2 2 65535\nabcdefgh",
        "# x_m,y_m,w_tr_right_m,w_tr_left_m\n0,0,4,4\n30,0,4,5\n30,30,3,4\n0,30,4,4\n",
        "x;y;z;width;banking\n0;0;0;6;0\n40;40;1;6;0,1\n40;0;2;8;0\n0;40;0;6;0\n0;0;0;6;0\n",
        "0\t0\t3\t3\n20\t2\t3\t3\n40\t9\t3\t3\n60\t0\t3\t3\n"};
    return number < KW_COUNT_OF(texts) ? blob_of_text(texts[number]) : (blob){0};
}

const fuzz_target target = {run, seed, .mutations = 500};
