#include "support/check.h"

#include "kartwheel/data.h"

#include <stdio.h>
#include <string.h>

#define SQUARE "v 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\n"

static kw_obj *parse(const char *text, const kw_obj_def *def) {
    kw_error error = {0};
    kw_obj *obj = kw_obj_parse(text, strlen(text), def, NULL, &error);
    check_ok(error.status, &error, __FILE__, __LINE__);
    return obj;
}

// The area seen from above, with every triangle checked to face up.
static double area_from_above(const kw_mesh_def *mesh) {
    double area = 0.0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corner = &mesh->indices[3 * i];
        kw_vec3 a = mesh->vertices[corner[0]];
        float twice =
            kw_cross(kw_sub(mesh->vertices[corner[1]], a), kw_sub(mesh->vertices[corner[2]], a)).y;
        assert_at_least(twice, 0.0);
        area += 0.5 * (double)twice;
    }
    return area;
}

TEST(exporters_spellings_give_the_same_square) {
    static const char *const spellings[] = {
        SQUARE "f 1 2 3 4",
        SQUARE "vt 0 0\nvn 0 1 0\ng a b\no c\ns off\nf 1/1/1 2//1 3/1 4 # top\nl 1 2\n",
        SQUARE "f -4 -3 -2 -1\nv 9 9 9\n",
        "f 1 2 3 4\n" SQUARE,
        SQUARE "# from C:\\maps\\\nf 1 2 \\\r\n  3 4\r\nf 1 2\n",
        "\xEF\xBB\xBFv\t0 0 0 1\n v 0,0 0,0 1,0\nv 1e0 -0 +1. .5 .5 .5\nv  1 0 0\nf 1 2 3 4\n",
    };
    static const uint32_t fan[] = {0, 1, 2, 0, 2, 3};
    for (size_t i = 0; i < KW_COUNT_OF(spellings); i++) {
        kw_obj *obj = parse(spellings[i], NULL);
        assert_int_equal(obj->mesh.triangle_count, 2);
        assert_memory_equal(obj->mesh.indices, fan, sizeof fan);
        assert_near3(obj->mesh.vertices[2], kw_v3(1, 0, 1), 0.0);
        kw_obj_destroy(obj);
    }
}

TEST(concave_faces_keep_their_area) {
    random_source source = {3};
    for (int trial = 0; trial < 200; trial++) {
        // A star, whose area is that of the wedges between its spokes.
        uint32_t count = 4 + random_below(&source, 40);
        float spokes[44], wedge = KW_TAU / (float)count;
        char text[4096];
        int used = 0;
        for (uint32_t i = 0; i < count; i++) {
            spokes[i] = random_between(&source, 1.0f, 10.0f);
            kw_sine_cosine turn = kw_sin_cos((float)i * wedge);
            used += snprintf(text + used, 64, "v %.7g 0 %.7g\n", (double)(spokes[i] * turn.sine),
                             (double)(spokes[i] * turn.cosine));
        }
        double area = 0.0;
        for (uint32_t i = 0; i < count; i++) {
            used += snprintf(text + used, 16, "%s %u", i == 0 ? "f" : "", (unsigned)i + 1);
            area += 0.5 * (double)(spokes[i] * spokes[(i + 1) % count] * kw_sin(wedge));
        }
        kw_obj *obj = parse(text, NULL);
        assert_near(area_from_above(&obj->mesh), area, 1e-5 * area);
        kw_obj_destroy(obj);
    }
}

TEST(a_bridged_hole_stays_open) {
    kw_obj *obj = parse("v 0 0 0\nv 0 0 3\nv 3 0 3\nv 3 0 0\nv 1 0 1\nv 2 0 1\nv 2 0 2\nv 1 0 2\n"
                        "f 1 2 3 4 1 5 6 7 8 5",
                        NULL);
    assert_near(area_from_above(&obj->mesh), 8.0, 0.0);
    kw_obj_destroy(obj);
}

TEST(degenerate_faces_add_nothing_to_a_mesh) {
    kw_obj *obj = parse(SQUARE "v 2 0 0\nv 3 0 0\nf 1 2 2 3 4\nf 1 1 1\nf 1 4 5 6\n", NULL);
    assert_near(area_from_above(&obj->mesh), 1.0, 0.0);
    kw_geometry *mesh = kw_mesh_create(&obj->mesh, NULL, NULL);
    kw_geometry_info info;
    assert_ok(kw_geometry_read(mesh, &info, &error));
    assert_int_equal(info.count, 2);
    kw_geometry_release(mesh);
    kw_obj_destroy(obj);
}

TEST(z_up_is_turned_and_not_mirrored) {
    kw_obj_def def = kw_obj_defaults();
    def.up = KW_UP_Z;
    def.scale = 0.5f;
    kw_obj *obj = parse("v 0 0 6\nv 4 0 6\nv 0 2 6\nf 1 2 3", &def);
    assert_near3(obj->mesh.vertices[2], kw_v3(0, 3, -1), 0.0);
    assert_near(area_from_above(&obj->mesh), 1.0, 0.0);
    kw_obj_destroy(obj);
}

static const char painted[] = SQUARE "f 1 2 3\nusemtl wet road\nf 1 2 3\nusemtl Material #2\n"
                                     "f 1 2 3\nusemtl wet road \nf 1 2 3\n";

TEST(materials_are_numbered_or_mapped) {
    kw_obj *obj = parse(painted, NULL);
    assert_memory_equal(obj->mesh.surfaces, ((uint16_t[]){0, 1, 2, 1}), 8);
    assert_int_equal(obj->material_count, 2);
    assert_string_equal(obj->materials[1].name, "Material #2");
    kw_obj_destroy(obj);
    kw_obj_def def = kw_obj_defaults();
    def.materials = (kw_obj_material[]){{"ice", 3}, {"wet road", 7}};
    def.material_count = 2;
    obj = parse(painted, &def);
    assert_memory_equal(obj->mesh.surfaces, ((uint16_t[]){0, 7, 0, 7}), 8);
    kw_obj_destroy(obj);
}

TEST(a_bad_file_is_refused_with_its_line) {
    static const char *const cases[][2] = {
        {SQUARE "f 1 2 5", "line 5: a face uses vertex 5, but there are 4"},
        {SQUARE "f 0 1 2", "vertex 0"},
        {"v 0 0 0\nf -1 -2 -3\n" SQUARE, "line 2: a face uses vertex -2"},
        {SQUARE "f 1 2 x", "found \"x\""},
        {"\nv 0 nan 0", "line 2: expected three numbers"},
        {"v 0 0", "the line ends"},
        {"v 0 0 1e30", "within 1e7 m"},
        {SQUARE, "no face"},
    };
    for (size_t i = 0; i < KW_COUNT_OF(cases); i++) {
        assert_refused(kw_obj_parse(cases[i][0], strlen(cases[i][0]), NULL, NULL, &error),
                       KW_ERROR_FORMAT, cases[i][1]);
    }
    assert_refused(kw_obj_load(KW_SOURCE_DIR "/LICENSE", NULL, NULL, &error), KW_ERROR_FORMAT,
                   "LICENSE: expected a Wavefront OBJ");
}

TEST(running_out_of_memory_leaks_nothing) {
    kw_obj *obj = NULL;
    for (size_t fail_at = 1; obj == NULL; fail_at++) {
        test_heap heap = {.fail_at = fail_at};
        kw_allocator allocator = test_allocator(&heap);
        kw_error error = {0};
        obj = kw_obj_parse(painted, sizeof painted, NULL, &allocator, &error);
        assert_int_equal(error.status, obj == NULL ? KW_ERROR_MEMORY : KW_OK);
        kw_obj_destroy(obj);
        assert_int_equal(heap.bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exporters_spellings_give_the_same_square),
        cmocka_unit_test(concave_faces_keep_their_area),
        cmocka_unit_test(a_bridged_hole_stays_open),
        cmocka_unit_test(degenerate_faces_add_nothing_to_a_mesh),
        cmocka_unit_test(z_up_is_turned_and_not_mirrored),
        cmocka_unit_test(materials_are_numbered_or_mapped),
        cmocka_unit_test(a_bad_file_is_refused_with_its_line),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
