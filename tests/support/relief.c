#include "support/relief.h"

#include <stdlib.h>

float relief_rough(float x, float z) {
    return 0.8f * kw_sin(0.4f * x + 0.3f * z) + 0.3f * kw_sin(7.0f * x * z + 5.0f * x + 3.0f * z);
}

kw_geometry *loose_mesh(const kw_vec3 *corners, uint32_t triangle_count, const uint16_t *surfaces,
                        float smooth_angle) {
    uint32_t *indices = malloc(3 * sizeof *indices * triangle_count);
    for (uint32_t i = 0; indices != NULL && i < 3 * triangle_count; i++) {
        indices[i] = i;
    }
    kw_mesh_def def = kw_mesh_defaults();
    def.vertices = corners;
    def.vertex_count = 3 * triangle_count;
    def.indices = indices;
    def.triangle_count = triangle_count;
    def.surfaces = surfaces;
    def.smooth_angle = smooth_angle;
    kw_geometry *mesh = kw_mesh_create(&def, NULL, NULL);
    free(indices);
    assert_non_null(mesh);
    return mesh;
}

static kw_vec3 sample(relief_height *height, int column, int row) {
    float x = ((float)column - 0.5f * (RELIEF_COLUMNS - 1)) * RELIEF_SPACING.x;
    float z = ((float)row - 0.5f * (RELIEF_ROWS - 1)) * RELIEF_SPACING.y;
    return kw_v3(x, height(x, z), z);
}

void relief_start(relief *ground, relief_height *height, float smooth_angle) {
    static const int steps[6][2] = {{0, 0}, {0, 1}, {1, 0}, {1, 0}, {0, 1}, {1, 1}};
    uint16_t of_cells[RELIEF_TRIANGLES / 2], of_triangles[RELIEF_TRIANGLES];
    for (int i = 0; i < RELIEF_ROWS * RELIEF_COLUMNS; i++) {
        ground->heights[i] = sample(height, i % RELIEF_COLUMNS, i / RELIEF_COLUMNS).y;
    }
    for (int i = 0; i < 3 * RELIEF_TRIANGLES; i++) {
        int cell = i / 6, column = cell % (RELIEF_COLUMNS - 1), row = cell / (RELIEF_COLUMNS - 1);
        ground->corners[i] = sample(height, column + steps[i % 6][0], row + steps[i % 6][1]);
        of_cells[cell] = of_triangles[i / 3] = (uint16_t)cell;
    }
    kw_height_field_def def = kw_height_field_defaults();
    def.columns = RELIEF_COLUMNS;
    def.rows = RELIEF_ROWS;
    def.spacing = RELIEF_SPACING;
    def.heights = ground->heights;
    def.surfaces = of_cells;
    def.smooth_angle = smooth_angle;
    ground->forms[0] = kw_height_field_create(&def, NULL, NULL);
    assert_non_null(ground->forms[0]);
    ground->forms[1] = loose_mesh(ground->corners, RELIEF_TRIANGLES, of_triangles, smooth_angle);
}

void relief_end(relief *ground) {
    kw_geometry_release(ground->forms[0]);
    kw_geometry_release(ground->forms[1]);
}

kw_vec3 random_within(random_source *source, kw_vec3 half_size) {
    float x = random_between(source, -half_size.x, half_size.x);
    float y = random_between(source, -half_size.y, half_size.y);
    return kw_v3(x, y, random_between(source, -half_size.z, half_size.z));
}

kw_placed placed_plainly(const kw_shape *shape) {
    return (kw_placed){.shape = shape, .axes = kw_mat3_from_quat(KW_NO_ROTATION)};
}

kw_cast_hit cast_once(const kw_placed *target, kw_cast cast) {
    kw_cast_hit hit = {.fraction = KW_CAST_MISS};
    uint32_t replaced = kw_cast_against(target, (kw_point){0}, &cast, 1, &hit);
    assert_int_equal(replaced, hit.fraction <= 1.0f ? 1 : 0);
    return hit;
}
