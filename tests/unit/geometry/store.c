#include "support/relief.h"

enum {
    KINDS = 4
};

// Everything that one geometry of each kind is built from.
typedef struct source {
    kw_vec3 points[5];
    uint32_t indices[9];
    uint16_t surfaces[3];
    float heights[6];
    float smooth_angle;
} source;

static const source plain = {.points = {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}, {-1, -1, -1}},
                             .indices = {0, 1, 2, 0, 2, 3, 1, 2, 4},
                             .surfaces = {1, 2, 3},
                             .heights = {0, 1, 2, -1, 0, 4},
                             .smooth_angle = 0.5f};

static kw_mesh_def mesh_def(const source *from) {
    return (kw_mesh_def){kw_mesh_defaults().size, 5, 3, from->points, from->indices, from->surfaces,
                         from->smooth_angle};
}

static kw_height_field_def field_def(const source *from) {
    return (kw_height_field_def){kw_height_field_defaults().size,
                                 3,
                                 2,
                                 {2.0f, 3.0f},
                                 from->heights,
                                 from->surfaces,
                                 from->smooth_angle};
}

static kw_geometry *make(int kind, const source *from, const kw_allocator *allocator,
                         kw_error *error) {
    if (KW_SHAPE_HULL + kind == KW_SHAPE_MESH) {
        kw_mesh_def def = mesh_def(from);
        return kw_mesh_create(&def, allocator, error);
    }
    if (KW_SHAPE_HULL + kind == KW_SHAPE_HEIGHT_FIELD) {
        kw_height_field_def def = field_def(from);
        return kw_height_field_create(&def, allocator, error);
    }
    kw_geometry *hull = kw_hull_create(from->points, 5, allocator, error);
    if (kind == 0 || hull == NULL) {
        return hull;
    }
    kw_part parts[] = {{kw_shape_geometry(hull), KW_ZERO, KW_NO_ROTATION},
                       {kw_shape_sphere(1.0f), {5, 0, 0}, KW_NO_ROTATION}};
    parts[1].shape.surface = from->surfaces[1];
    kw_geometry *compound = kw_compound_create(parts, 2, allocator, error);
    kw_geometry_release(hull);
    return compound;
}

static kw_geometry_info info_of(int kind, const source *from) {
    kw_geometry *geometry = make(kind, from, NULL, NULL);
    kw_geometry_info info;
    assert_ok(kw_geometry_read(geometry, &info, &error));
    kw_geometry_release(geometry);
    return info;
}

TEST(geometry_reports_its_type_count_and_bounds) {
    const uint32_t counts[KINDS] = {4, 2, 3, 4};
    const kw_vec3 uppers[KINDS] = {{1, 2, 3}, {6, 2, 3}, {1, 2, 3}, {2, 4, 1.5f}};
    for (int kind = 0; kind < KINDS; kind++) {
        kw_geometry_info info = info_of(kind, &plain);
        assert_int_equal(info.type, KW_SHAPE_HULL + kind);
        assert_int_equal(info.count, counts[kind]);
        assert_near3(info.lower, kind == 3 ? kw_v3(-2, -1, -1.5f) : kw_splat(-1), 0.0);
        assert_near3(info.upper, uppers[kind], 0.0);
    }
}

TEST(the_hash_changes_with_the_content_and_with_nothing_else) {
    source moved = plain, repainted = plain, sharper = plain;
    moved.points[1].x = moved.heights[1] = 1.0000001f;
    repainted.surfaces[1] = 7;
    sharper.smooth_angle = 0.4f;
    for (int kind = 0; kind < KINDS; kind++) {
        uint64_t hash = info_of(kind, &plain).hash;
        assert_true(info_of(kind, &plain).hash == hash);
        assert_true(info_of(kind, &moved).hash != hash);
        assert_int_equal(info_of(kind, &repainted).hash != hash, kind >= 1);
        assert_int_equal(info_of(kind, &sharper).hash != hash, kind >= 2);
    }
}

TEST(a_refused_allocation_is_reported_and_leaks_nothing) {
    for (int kind = 0; kind < KINDS; kind++) {
        test_heap whole = {0};
        kw_allocator allocator = test_allocator(&whole);
        kw_geometry_release(make(kind, &plain, &allocator, NULL));
        assert_int_equal(whole.bytes, 0);
        assert_at_least(whole.allocations, 4);
        for (size_t fail_at = 1; fail_at <= whole.allocations; fail_at++) {
            test_heap heap = {.fail_at = fail_at};
            allocator = test_allocator(&heap);
            assert_refused(make(kind, &plain, &allocator, &error), KW_ERROR_MEMORY, "memory");
            assert_int_equal(heap.bytes, 0);
        }
    }
}

TEST(geometry_lives_until_its_last_holder_lets_go) {
    test_heap heap = {0};
    kw_allocator allocator = test_allocator(&heap);
    kw_geometry *mesh = make(2, &plain, &allocator, NULL);
    kw_geometry_hold(mesh);
    kw_geometry_release(mesh);
    kw_geometry_info info;
    assert_ok(kw_geometry_read(mesh, &info, &error));
    assert_int_equal(info.bytes, heap.bytes);
    kw_geometry_drop(mesh);
    assert_int_equal(heap.bytes, 0);
    kw_geometry_release(NULL);
}

TEST(a_bad_mesh_is_refused_by_the_place_of_its_fault) {
    source bad = plain;
    bad.indices[7] = 5;
    assert_refused(make(2, &bad, NULL, &error), KW_ERROR_ARGUMENT,
                   "indices[7] is 5, in triangle 2");
    bad.indices[7] = 1;
    assert_int_equal(info_of(2, &bad).count, 2);
    bad.points[2] = KW_ZERO;
    assert_refused(make(2, &bad, NULL, &error), KW_ERROR_ARGUMENT, "has an area");
    bad.points[3].z = INFINITY;
    assert_refused(make(2, &bad, NULL, &error), KW_ERROR_ARGUMENT, "vertices[3] is");
    bad.smooth_angle = 2.0f;
    assert_refused(make(2, &bad, NULL, &error), KW_ERROR_ARGUMENT, "smooth_angle");
    kw_mesh_def def = mesh_def(&plain);
    def.indices = NULL;
    assert_refused(kw_mesh_create(&def, NULL, &error), KW_ERROR_ARGUMENT, "indices is NULL");
    assert_refused(kw_mesh_create(NULL, NULL, &error), KW_ERROR_ARGUMENT, "def is NULL");
}

TEST(a_bad_height_field_is_refused_by_the_place_of_its_fault) {
    source bad = plain;
    bad.heights[5] = NAN;
    assert_refused(make(3, &bad, NULL, &error), KW_ERROR_ARGUMENT, "(column 2, row 1) is nan");
    kw_height_field_def def = field_def(&plain);
    def.spacing.y = 0.0f;
    assert_refused(kw_height_field_create(&def, NULL, &error), KW_ERROR_ARGUMENT, "spacing");
    def.rows = 1;
    assert_refused(kw_def_validate(kw_height_field_fields(), &def, &error), KW_ERROR_ARGUMENT,
                   "rows is 1");
}

TEST(a_bad_shape_or_part_is_refused_by_name) {
    kw_geometry *compound = make(1, &plain, NULL, NULL);
    struct {
        kw_shape shape;
        const char *words;
    } cases[] = {{kw_shape_geometry(compound), "must be a box, a sphere"},
                 {kw_shape_geometry(compound), "equal on all axes"},
                 {kw_shape_geometry(compound), "is a mesh, but shape.geometry is a compound"},
                 {kw_shape_geometry(compound), "shape.scale.z is -1"},
                 {kw_shape_geometry(NULL), "parts[1].shape.geometry is NULL"},
                 {kw_shape_box(kw_v3(1, 0, 1)), "parts[1].shape.box.y is 0"},
                 {kw_shape_sphere(NAN), "shape.radius"},
                 {kw_shape_capsule(1, -2), "shape.length is -2"},
                 {kw_shape_cylinder(1, 1), "must be a box, a sphere"},
                 {{.type = 8}, "shape.type is 8"}};
    cases[1].shape.scale.y = 2.0f;
    cases[2].shape.type = KW_SHAPE_MESH;
    cases[3].shape.scale.z = -1.0f;
    kw_part parts[2] = {{kw_shape_sphere(0.001f), KW_ZERO, KW_NO_ROTATION}};
    for (size_t i = 0; i < KW_COUNT_OF(cases); i++) {
        parts[1].shape = cases[i].shape;
        assert_refused(kw_compound_create(parts, 2, NULL, &error), KW_ERROR_ARGUMENT,
                       cases[i].words);
    }
    parts[1].shape = parts[0].shape;
    assert_refused(kw_compound_create(parts, 2, NULL, &error), KW_ERROR_ARGUMENT,
                   "parts[1].rotation");
    assert_refused(kw_compound_create(parts, 0, NULL, &error), KW_ERROR_ARGUMENT, "count is 0");
    kw_geometry_release(compound);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(geometry_reports_its_type_count_and_bounds),
        cmocka_unit_test(the_hash_changes_with_the_content_and_with_nothing_else),
        cmocka_unit_test(a_refused_allocation_is_reported_and_leaks_nothing),
        cmocka_unit_test(geometry_lives_until_its_last_holder_lets_go),
        cmocka_unit_test(a_bad_mesh_is_refused_by_the_place_of_its_fault),
        cmocka_unit_test(a_bad_height_field_is_refused_by_the_place_of_its_fault),
        cmocka_unit_test(a_bad_shape_or_part_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
