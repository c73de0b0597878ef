// What a kw_geometry holds. Everything here is at scale 1, and none of it changes once built.
#ifndef KW_GEOMETRY_STORE_H
#define KW_GEOMETRY_STORE_H

#include "base/atomic.h"
#include "base/memory.h"
#include "geometry/shape.h"

// By Euler's formula, for a hull whose faces are all triangles.
#define KW_MAX_HULL_FACES (2 * KW_MAX_HULL_VERTICES - 4)
#define KW_MAX_HULL_EDGES (3 * KW_MAX_HULL_VERTICES - 6)

// A convex polygon. No vertex of the hull lies beyond dot(normal, p) = offset.
typedef struct kw_hull_face {
    kw_vec3 normal;
    float offset;
    // Its vertices are loops[first] to loops[first + count - 1], counter-clockwise from outside.
    uint16_t first, count;
} kw_hull_face;

// Each edge is listed once. The loop of faces[0] runs from vertices[0] to vertices[1], and that
// of faces[1] the other way.
typedef struct kw_hull_edge {
    uint8_t vertices[2];
    uint8_t faces[2];
} kw_hull_edge;

typedef struct kw_hull {
    uint32_t vertex_count, face_count, edge_count;
    // The mean of the vertices. Unlike the origin, it is sure to lie inside.
    kw_vec3 middle;
    kw_vec3 vertices[KW_MAX_HULL_VERTICES];
    kw_hull_face faces[KW_MAX_HULL_FACES];
    kw_hull_edge edges[KW_MAX_HULL_EDGES];
    uint8_t loops[2 * KW_MAX_HULL_EDGES];
} kw_hull;

typedef struct kw_compound_part {
    // A box, a sphere, a capsule or a hull.
    kw_shape shape;
    kw_vec3 offset;
    kw_mat3 axes;
    // In the compound's axes, about the compound's origin.
    kw_bounds bounds;
} kw_compound_part;

typedef struct kw_mesh kw_mesh;
typedef struct kw_height_field kw_height_field;

#define KW_GEOMETRY_BLOCKS 8

struct kw_geometry {
    // A KW_SHAPE_ value, which says which member of the union is set.
    int32_t type;
    // Hull vertices, parts or triangles.
    uint32_t count;
    union {
        const kw_hull *hull;
        const kw_compound_part *parts;
        const kw_mesh *mesh;
        const kw_height_field *height_field;
    };
    kw_bounds bounds;
    // How far those lie from the origin, at most, along each axis.
    kw_vec3 reach;
    uint64_t hash;

    kw_counter holds;
    kw_memory memory;
    uint32_t block_count;
    struct {
        void *start;
        size_t bytes;
    } blocks[KW_GEOMETRY_BLOCKS];
};

// One part of a compound as a shape of its own, with the compound's scale and surface applied.
// Its origin lies at `offset * compound->scale.x`.
static inline kw_shape kw_part_shape(const kw_shape *compound, uint32_t index) {
    kw_shape shape = compound->geometry->parts[index].shape;
    float scale = compound->scale.x;
    shape.box = kw_scale(shape.box, scale);
    shape.radius *= scale;
    shape.length *= scale;
    shape.scale = kw_scale(shape.scale, scale);
    shape.surface += compound->surface;
    return shape;
}

// That part in the world. The result points to `shape`, which this fills.
kw_placed kw_place_part(const kw_placed *compound, uint32_t index, kw_shape *shape);

// Checks `input` and fills in new geometry: its data, count, bounds and hash.
typedef kw_status kw_geometry_builder(kw_geometry *geometry, const void *input, kw_error *error);

// Runs `build` in the default float mode. If it fails, all that it took is given back.
kw_geometry *kw_geometry_build(int32_t type, kw_geometry_builder *build, const void *input,
                               const kw_allocator *allocator, kw_error *error);

// Zeroed memory that is freed with the geometry, up to KW_GEOMETRY_BLOCKS times.
void *kw_geometry_allocate(kw_geometry *geometry, size_t count, size_t item_size, kw_error *error);

// Refuses NULL, and names the first vertex that is not finite or lies beyond KW_MAX_COORDINATE.
kw_status kw_check_vertices(const kw_vec3 *vertices, uint32_t count, const char *name,
                            kw_error *error);

#endif
