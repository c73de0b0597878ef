#include "geometry/facets.h"

#include "base/fields.h"
#include "base/hash.h"
#include "base/lanes.h"

#include <string.h>

#define MOST_SAMPLES 8193

#define KW_DEF kw_height_field_def
static const kw_field fields[] = {
    KW_UINT(columns, 2, MOST_SAMPLES, "Samples along X."),
    KW_UINT(rows, 2, MOST_SAMPLES, "Samples along Z."),
    KW_FLOAT(spacing, "m", 0.001, 10000, "Between samples along X and along Z."),
    KW_FLOAT(smooth_angle, "rad", 0, 1.5,
             "Casts blend normals across edges that bend by less than this. 0 keeps facets flat."),
};
static const kw_field_table table = KW_TABLE("height field", fields, NULL);

kw_height_field_def kw_height_field_defaults(void) {
    return (kw_height_field_def){.size = sizeof(kw_height_field_def), .spacing = {1.0f, 1.0f}};
}

const kw_field_table *kw_height_field_fields(void) {
    return &table;
}

static kw_status check_field(const kw_height_field_def *def, kw_error *error) {
    KW_TRY(kw_def_validate(&table, def, error));
    KW_TRY(kw_require(def->heights, "heights", error));
    for (uint32_t i = 0; i < def->columns * def->rows; i++) {
        double height = (double)def->heights[i];
        if (kw_check_number(height, -KW_MAX_COORDINATE, KW_MAX_COORDINATE, "", error) != KW_OK) {
            kw_error_prefix(error, "heights[%lu] (column %lu, row %lu)", (unsigned long)i,
                            (unsigned long)(i % def->columns), (unsigned long)(i / def->columns));
            return KW_ERROR_ARGUMENT;
        }
    }
    return KW_OK;
}

static void *keep_copy(kw_geometry *geometry, const void *items, size_t count, size_t item_size,
                       kw_error *error) {
    void *copy = kw_geometry_allocate(geometry, count + KW_LANES, item_size, error);
    return copy != NULL ? memcpy(copy, items, count * item_size) : NULL;
}

static bool has_surfaces(const kw_height_field_def *def, uint32_t cell_count) {
    for (uint32_t i = 0; def->surfaces != NULL && i < cell_count; i++) {
        if (def->surfaces[i] != 0) {
            return true;
        }
    }
    return false;
}

static kw_bounds bounds_of(const kw_height_field *field) {
    kw_vec3 half = kw_v3(0.5f * (float)(field->columns - 1) * field->spacing.x, 0.0f,
                         0.5f * (float)(field->rows - 1) * field->spacing.y);
    kw_bounds bounds = {{-half.x, FLT_MAX, -half.z}, {half.x, -FLT_MAX, half.z}};
    for (uint32_t i = 0; i < field->columns * field->rows; i++) {
        bounds.lower.y = kw_min(bounds.lower.y, field->heights[i]);
        bounds.upper.y = kw_max(bounds.upper.y, field->heights[i]);
    }
    return bounds;
}

static kw_vec2 steepest_of(const kw_height_field_def *def) {
    kw_vec2 most = {0.0f, 0.0f};
    for (uint32_t row = 0; row < def->rows; row++) {
        const float *here = &def->heights[row * def->columns];
        const float *behind = row > 0 ? here - def->columns : here;
        for (uint32_t column = 0; column < def->columns; column++) {
            most.x = kw_max(most.x, fabsf(here[column] - here[column > 0 ? column - 1 : 0]));
            most.y = kw_max(most.y, fabsf(here[column] - behind[column]));
        }
    }
    return most;
}

static uint64_t hash_of(const kw_geometry *geometry, float smooth_angle) {
    const kw_height_field *field = geometry->height_field;
    uint32_t counts[] = {(uint32_t)geometry->type, field->columns, field->rows};
    float sizes[] = {field->spacing.x, field->spacing.y, smooth_angle};
    kw_hasher hasher = {0};
    kw_hash_add(&hasher, counts, sizeof counts);
    kw_hash_add(&hasher, sizes, sizeof sizes);
    kw_hash_add(&hasher, field->heights, sizeof *field->heights * field->columns * field->rows);
    if (field->surfaces != NULL) {
        kw_hash_add(&hasher, field->surfaces, sizeof *field->surfaces * (geometry->count / 2));
    }
    return kw_hash_value(&hasher);
}

// The rise over a metre along X and along Z.
typedef struct slope {
    double x, z;
} slope;

static slope slope_of(const kw_height_field *field, const float *cell, uint32_t half) {
    const float *corner = half == 0 ? cell : cell + field->columns + 1;
    ptrdiff_t way = half == 0 ? 1 : -1;
    double rise_x = (double)corner[way] - (double)corner[0];
    double rise_z = (double)corner[way * (ptrdiff_t)field->columns] - (double)corner[0];
    return (slope){(double)way * rise_x / (double)field->spacing.x,
                   (double)way * rise_z / (double)field->spacing.y};
}

// As kw_bend_at, for the edge between two triangles of a field, which looks the same from both.
// `steepening` is positive if the ground curves upward across it.
static uint32_t sides_between(slope a, slope b, double steepening) {
    double dot = 1.0 + a.x * b.x + a.z * b.z;
    double sizes = (1.0 + a.x * a.x + a.z * a.z) * (1.0 + b.x * b.x + b.z * b.z);
    // The cosine times its own size keeps its order, and needs no root.
    double signed_square = dot * fabs(dot);
    uint32_t sides = steepening < 0.0 ? KW_ACTIVE_FRONT : KW_ACTIVE_BACK;
    sides = signed_square <= -KW_FOLDED_COSINE * KW_FOLDED_COSINE * sizes ? KW_ACTIVE_BOTH : sides;
    return signed_square >= KW_FLAT_COSINE * KW_FLAT_COSINE * sizes ? 0 : sides;
}

// The same as kw_facet_active at scale 1, with each edge judged once. Edge 0 runs along Z, edge 1
// is the diagonal, and edge 2 runs along X.
static void find_active_edges(const kw_height_field *field, uint8_t *active) {
    uint32_t columns = field->columns - 1, rows = field->rows - 1;
    for (uint32_t row = 0; row < rows; row++) {
        slope last = {0.0, 0.0};
        for (uint32_t column = 0; column < columns; column++) {
            const float *cell = &field->heights[row * field->columns + column];
            uint32_t index = 2 * (row * columns + column);
            slope first = slope_of(field, cell, 0), second = slope_of(field, cell, 1);
            uint32_t diagonal = sides_between(first, second, second.x - first.x) << 1U;
            uint32_t along_z = KW_ACTIVE_BOTH, along_x = KW_ACTIVE_BOTH << 2U;
            if (column > 0) {
                along_z = sides_between(last, first, first.x - last.x);
                active[index - 1] |= (uint8_t)along_z;
            }
            if (row > 0) {
                slope behind = slope_of(field, cell - field->columns, 1);
                along_x = sides_between(behind, first, first.z - behind.z) << 2U;
                active[index + 1 - 2 * columns] |= (uint8_t)along_x;
            }
            active[index] = (uint8_t)(along_z | diagonal | along_x);
            active[index + 1] = (uint8_t)(diagonal | (column + 1 == columns ? KW_ACTIVE_BOTH : 0U) |
                                          (row + 1 == rows ? KW_ACTIVE_BOTH << 2U : 0U));
            last = second;
        }
    }
}

static kw_status smooth(kw_geometry *geometry, kw_height_field *field, float angle,
                        kw_error *error) {
    kw_vec3 *normals =
        kw_geometry_allocate(geometry, field->columns * field->rows, sizeof *normals, error);
    if (normals == NULL) {
        return KW_ERROR_MEMORY;
    }
    field->smooth_cosine = kw_smooth_cosine(angle);
    for (uint32_t index = 0; index < geometry->count; index++) {
        uint32_t samples[3];
        kw_facet_samples(field, index, samples);
        for (uint32_t k = 0; k < 3; k++) {
            if (kw_is_zero(normals[samples[k]])) {
                bool creased;
                kw_vec3 mean = kw_corner_normal(geometry, index, k, field->smooth_cosine, &creased);
                normals[samples[k]] = creased ? KW_ZERO : mean;
            }
        }
    }
    field->normals = normals;
    return KW_OK;
}

static kw_status build_field(kw_geometry *geometry, const void *input, kw_error *error) {
    const kw_height_field_def *def = input;
    KW_TRY(check_field(def, error));
    uint32_t cell_count = (def->columns - 1) * (def->rows - 1);
    bool surfaced = has_surfaces(def, cell_count);
    geometry->count = 2 * cell_count;

    kw_height_field *field = kw_geometry_allocate(geometry, 1, sizeof *field, error);
    uint8_t *active = kw_geometry_allocate(geometry, geometry->count, sizeof *active, error);
    const float *heights =
        keep_copy(geometry, def->heights, def->columns * def->rows, sizeof *heights, error);
    const uint16_t *surfaces =
        surfaced ? keep_copy(geometry, def->surfaces, cell_count, sizeof *surfaces, error) : NULL;
    if (field == NULL || active == NULL || heights == NULL || (surfaced && surfaces == NULL)) {
        return KW_ERROR_MEMORY;
    }
    *field = (kw_height_field){
        .columns = def->columns,
        .rows = def->rows,
        .spacing = def->spacing,
        .steepest = steepest_of(def),
        .last_cell = {(float)(def->columns - 2), (float)(def->rows - 2)},
        .center = {0.5 * (def->columns - 1), 0.0, 0.5 * (def->rows - 1)},
        .unit_factor = {1.0 / (double)def->spacing.x, 1.0, 1.0 / (double)def->spacing.y},
        .heights = heights,
        .surfaces = surfaces,
        .active = active};
    geometry->height_field = field;
    geometry->bounds = bounds_of(field);
    geometry->hash = hash_of(geometry, def->smooth_angle);
    find_active_edges(field, active);
    return def->smooth_angle > 0.0f ? smooth(geometry, field, def->smooth_angle, error) : KW_OK;
}

kw_geometry *kw_height_field_create(const kw_height_field_def *def, const kw_allocator *allocator,
                                    kw_error *error) {
    return kw_geometry_build(KW_SHAPE_HEIGHT_FIELD, build_field, def, allocator, error);
}
