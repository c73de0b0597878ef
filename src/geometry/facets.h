// How meshes and height fields store their triangles, and what they work out in the same way: which
// edges are active, and the normals that smoothing blends. All of it is at scale 1.
#ifndef KW_GEOMETRY_FACETS_H
#define KW_GEOMETRY_FACETS_H

#include "geometry/bvh.h"

#include "base/prefetch.h"
#include "geometry/triangles.h"
#include "geometry/wide.h"

// A triangle's active edges are one byte: these bits, shifted left by the edge's number.
enum {
    KW_ACTIVE_FRONT = 1,
    KW_ACTIVE_BACK = 8,
    KW_ACTIVE_BOTH = KW_ACTIVE_FRONT | KW_ACTIVE_BACK
};

// Corners are stored in place, not by index, so that a leaf is one read from memory.
typedef struct kw_mesh_triangle {
    kw_vec3 corners[3];
    uint16_t surface;
    uint8_t active;
    // With this, the four bytes after the corners read as an ordinary float, and never as a
    // subnormal one, which is slow.
    uint8_t filler;
} kw_mesh_triangle;

#define KW_TRIANGLE_FILLER 0x3FU

// Spread, but for its last lane, which has no meaning.
static inline kw_wide kw_load_corner(const kw_mesh_triangle *triangle, int corner) {
    return kw_wide_load((const char *)triangle + (size_t)corner * sizeof(kw_vec3));
}

struct kw_mesh {
    const kw_bvh_node *nodes;
    // In the order of the leaves.
    const kw_mesh_triangle *triangles;
    // Three for each triangle, as kw_facet_link gives them.
    const uint32_t *links;
    // Three for each triangle, or NULL if it is not smoothed.
    const kw_vec3 *normals;
};

// Its first two lines, which are most of it.
static inline void kw_prefetch_leaf(const kw_mesh *mesh, uint32_t leaf) {
    kw_prefetch(&mesh->triangles[kw_leaf_first(leaf)], KW_CACHE_LINE);
}

// Cell (column, row) is cut from (column + 1, row) to (column, row + 1). Its triangles are numbered
// 2 * cell + half, where half 0 has its right angle at (column, row) and half 1 has it opposite.
struct kw_height_field {
    uint32_t columns, rows;
    kw_vec2 spacing;
    // The most that the height changes from one sample to the next, along X and along Z.
    kw_vec2 steepest;
    // The number of the last cell along X and along Z, and where the shape's origin is in samples.
    kw_vec2 last_cell;
    kw_point center;
    // kw_grid::factor at scale 1.
    kw_point unit_factor;
    // Followed by KW_LANES zeros, so that lanes may be loaded from any sample.
    const float *heights;
    // One for each cell, or NULL.
    const uint16_t *surfaces;
    // One for each triangle.
    const uint8_t *active;
    // One for each sample, or NULL if it is not smoothed. It is zero where a crease ends, since the
    // triangles round that sample differ.
    const kw_vec3 *normals;
    double smooth_cosine;
};

void kw_facet_corners(const kw_geometry *geometry, uint32_t index, kw_point corners[3]);

// The front's unit normal, with the shape's scale applied. It is worked in float, so it is not for
// slivers.
kw_vec3 kw_facet_normal(const kw_shape *shape, uint32_t index);

// With the shape's own surface added.
static inline uint32_t kw_facet_surface(const kw_shape *shape, uint32_t index) {
    if (shape->type == KW_SHAPE_MESH) {
        return shape->surface + shape->geometry->mesh->triangles[index].surface;
    }
    const uint16_t *surfaces = shape->geometry->height_field->surfaces;
    return shape->surface + (surfaces != NULL ? surfaces[index / 2] : 0U);
}

// A triangle's byte of active edges, with the shape's scale applied.
uint32_t kw_facet_edges(const kw_shape *shape, uint32_t index);

// The same edge in the triangle beyond it, as 3 * triangle + edge, or KW_NONE at a boundary.
uint32_t kw_facet_link(const kw_geometry *geometry, uint32_t index, uint32_t edge);

// Where the samples of a height field's triangle are in its arrays.
void kw_facet_samples(const kw_height_field *field, uint32_t index, uint32_t samples[3]);

// The corner of the linked triangle that is not on the edge.
kw_point kw_facet_apex(const kw_geometry *geometry, uint32_t link);

// Between two normals: above the first an edge is flat, and below the second it is a fold.
#define KW_FLAT_COSINE (1.0 - 0.5 * (double)(KW_ACTIVE_EDGE_ANGLE * KW_ACTIVE_EDGE_ANGLE))
#define KW_FOLDED_COSINE (-1.0 + 1e-9)

// How a second triangle, with the corner `apex`, meets an edge of the first.
typedef struct kw_bend {
    // Of the angle between their normals: 1 is flat, and -1 is one lying on the other.
    double cosine;
    // The KW_ACTIVE_ sides of the first from which the second leaves the edge exposed.
    uint32_t active;
} kw_bend;

kw_bend kw_bend_at(const kw_point corners[3], uint32_t edge, kw_point apex);

// The active edges of a triangle of a height field, stretched by `scale`.
uint8_t kw_facet_active(const kw_geometry *geometry, uint32_t index, kw_point scale);

// Through the half angle, since the cosine of a small angle is 1 in a float.
static inline double kw_smooth_cosine(float smooth_angle) {
    double half_sine = (double)kw_sin(0.5f * smooth_angle);
    return 1.0 - 2.0 * half_sine * half_sine;
}

// The mean normal of the triangles round a corner, weighted by their angles there, as far each way
// as edges bend by an angle whose cosine is above `smooth_cosine`. `creased` says if one did not.
kw_vec3 kw_corner_normal(const kw_geometry *geometry, uint32_t index, uint32_t corner,
                         double smooth_cosine, bool *creased);

static inline bool kw_is_smoothed(const kw_geometry *geometry) {
    return geometry->type == KW_SHAPE_MESH ? geometry->mesh->normals != NULL
                                           : geometry->height_field->normals != NULL;
}

// The blended unit normal of a smoothed shape's triangle, with the shape's scale applied, at the
// point that has these weights on its corners.
kw_vec3 kw_blend_normal(const kw_shape *shape, uint32_t index, kw_point weights);

// Takes a shape's own axes, with its scale applied, to those of its height field's grid: columns,
// stored heights and rows.
typedef struct kw_grid {
    kw_point factor;
    // Where the shape's origin is.
    kw_point center;
} kw_grid;

// Most levels are, and every wheel's ray would otherwise wait for a division.
static inline bool kw_is_unscaled(const kw_shape *shape) {
    uint32_t one = kw_bits_of(1.0f);
    return kw_bits_of(shape->scale.x) == one && kw_bits_of(shape->scale.y) == one &&
           kw_bits_of(shape->scale.z) == one;
}

static inline kw_grid kw_grid_of(const kw_shape *shape) {
    const kw_height_field *field = shape->geometry->height_field;
    if (kw_is_unscaled(shape)) {
        return (kw_grid){field->unit_factor, field->center};
    }
    kw_point cell = {(double)field->spacing.x, 1.0, (double)field->spacing.y};
    return (kw_grid){kw_dreciprocal(kw_dmul(cell, kw_widen(shape->scale))), field->center};
}

static inline kw_point kw_grid_point(const kw_grid *grid, kw_point local) {
    kw_point at = kw_dmul(local, grid->factor);
    return (kw_point){at.x + grid->center.x, at.y, at.z + grid->center.z};
}

// The cell that holds a grid coordinate, or the nearest one.
static inline uint32_t kw_grid_cell(double coordinate, uint32_t samples) {
    return (uint32_t)(int32_t)kw_dmin(kw_dmax(coordinate, 0.0), (double)(int32_t)(samples - 2));
}

// The part of a passage, in the grid's axes and up to `limit`, that is within the field's bounds.
static inline kw_period kw_period_over_grid(const kw_geometry *geometry, const kw_passage *passage,
                                            double limit) {
    const kw_height_field *field = geometry->height_field;
    kw_period period = {0.0, limit};
    period = kw_period_within(period, &passage->axes[0], 0.0, field->columns - 1);
    period = kw_period_within(period, &passage->axes[2], 0.0, field->rows - 1);
    return kw_period_within(period, &passage->axes[1], (double)geometry->bounds.lower.y,
                            (double)geometry->bounds.upper.y);
}

#endif
