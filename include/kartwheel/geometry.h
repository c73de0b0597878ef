/// @file
/// Shapes, and the geometry that larger shapes share.
///
/// Geometry is immutable and belongs to no world. Any thread may build, use or release it. It
/// copies what it is built from, and is freed when its maker has released it and no body uses it.
#ifndef KARTWHEEL_GEOMETRY_H
#define KARTWHEEL_GEOMETRY_H

#include "kartwheel/fields.h"

/// A convex hull, a compound, a triangle mesh or a height field.
typedef struct kw_geometry kw_geometry;

enum {
    KW_SHAPE_BOX = 0,
    KW_SHAPE_SPHERE = 1,
    KW_SHAPE_CAPSULE = 2,  ///< Along the shape's Y axis.
    KW_SHAPE_CYLINDER = 3, ///< Along the shape's Y axis. For casts and overlaps, not for bodies.
    KW_SHAPE_HULL = 4,
    KW_SHAPE_COMPOUND = 5,
    KW_SHAPE_MESH = 6,        ///< Not for dynamic bodies.
    KW_SHAPE_HEIGHT_FIELD = 7 ///< Not for dynamic bodies.
};

/// A shape about its own origin. Make one with a kw_shape_ function, then edit it.
typedef struct kw_shape {
    /// For hulls, compounds, meshes and height fields.
    const kw_geometry *geometry;
    /// A KW_SHAPE_ value.
    int32_t type;
    /// A box's full sizes, each 0.001 to 1e6 m.
    kw_vec3 box;
    /// Of a sphere, a capsule or a cylinder, 0.001 to 1e6 m.
    float radius;
    /// Between the centres of a capsule's or a cylinder's ends, 0 to 1e6 m.
    float length;
    /// Stretches geometry along its own axes, each 1e-4 to 1e4. Equal on all three for a compound.
    kw_vec3 scale;
    /// The game's number for what this is made of. It is added to geometry's own surface ids.
    uint32_t surface;
} kw_shape;

KW_API kw_shape kw_shape_box(kw_vec3 size);
KW_API kw_shape kw_shape_sphere(float radius);
KW_API kw_shape kw_shape_capsule(float radius, float length);
KW_API kw_shape kw_shape_cylinder(float radius, float length);
/// Any geometry, at scale 1.
KW_API kw_shape kw_shape_geometry(const kw_geometry *geometry);

#define KW_MAX_HULL_VERTICES 64
#define KW_MAX_COMPOUND_PARTS 256
#define KW_MAX_TRIANGLES 33554432

/// The convex hull of `count` points that span at least 0.001 m and do not lie in one plane. If
/// more than KW_MAX_HULL_VERTICES of them are corners, those that add least are left out.
/// `allocator` may be NULL, here and below.
KW_API kw_geometry *kw_hull_create(const kw_vec3 *points, uint32_t count,
                                   const kw_allocator *allocator, kw_error *error);

/// One box, sphere, capsule or hull of a compound.
typedef struct kw_part {
    kw_shape shape;
    kw_vec3 offset;
    kw_quat rotation;
} kw_part;

KW_API kw_geometry *kw_compound_create(const kw_part *parts, uint32_t count,
                                       const kw_allocator *allocator, kw_error *error);

typedef struct kw_mesh_def {
    uint32_t size;
    uint32_t vertex_count;
    uint32_t triangle_count;
    const kw_vec3 *vertices;
    /// Three for each triangle, counter-clockwise from its front. Both sides are solid. Triangles
    /// with no area are skipped.
    const uint32_t *indices;
    /// One for each triangle, or NULL for all zero.
    const uint16_t *surfaces;
    /// Casts report a normal blended across edges that bend by less than this, so that a faceted
    /// road feels round. 0 to 1.5 rad; 0 keeps every facet flat.
    float smooth_angle;
} kw_mesh_def;

KW_API kw_mesh_def kw_mesh_defaults(void);
KW_API const kw_field_table *kw_mesh_fields(void);
KW_API kw_geometry *kw_mesh_create(const kw_mesh_def *def, const kw_allocator *allocator,
                                   kw_error *error);

/// A grid of heights, centred on its origin in X and Z, and solid from above. Each cell is two
/// triangles, cut from (column + 1, row) to (column, row + 1).
typedef struct kw_height_field_def {
    uint32_t size;
    /// Samples along X and along Z, each 2 to 8193.
    uint32_t columns, rows;
    /// Between samples along X and along Z, each 0.001 to 10000 m.
    kw_vec2 spacing;
    /// The height at (column, row) is `heights[row * columns + column]`.
    const float *heights;
    /// One for each cell, `columns - 1` to a row, or NULL for all zero.
    const uint16_t *surfaces;
    /// As for a mesh.
    float smooth_angle;
} kw_height_field_def;

KW_API kw_height_field_def kw_height_field_defaults(void);
KW_API const kw_field_table *kw_height_field_fields(void);
KW_API kw_geometry *kw_height_field_create(const kw_height_field_def *def,
                                           const kw_allocator *allocator, kw_error *error);

typedef struct kw_geometry_info {
    /// Of the content. Equal content has an equal hash on every machine; snapshots name geometry
    /// by it.
    uint64_t hash;
    /// Memory held.
    uint64_t bytes;
    /// The KW_SHAPE_ value that uses it.
    int32_t type;
    /// Triangles, hull vertices or parts.
    uint32_t count;
    kw_vec3 lower, upper;
} kw_geometry_info;

KW_API kw_status kw_geometry_read(const kw_geometry *geometry, kw_geometry_info *info,
                                  kw_error *error);

/// Gives up the maker's hold. NULL is ignored.
KW_API void kw_geometry_release(kw_geometry *geometry);

#endif
