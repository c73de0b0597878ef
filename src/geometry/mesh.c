// Builds a mesh: drops triangles with no area, sorts the rest into a tree, finds the triangles on
// each edge, and smooths.
#include "geometry/facets.h"

#include "base/fields.h"
#include "base/hash.h"
#include "base/prefetch.h"

// Of the triangles on one edge, each looks at no more than this many others.
#define MOST_NEIGHBORS 16

#define KW_DEF kw_mesh_def
static const kw_field fields[] = {
    KW_UINT(vertex_count, 3, 3.0 * KW_MAX_TRIANGLES, "Vertices that the indices may name."),
    KW_UINT(triangle_count, 1, KW_MAX_TRIANGLES, "Triangles, of three indices each."),
    KW_FLOAT(smooth_angle, "rad", 0, 1.5,
             "Casts blend normals across edges that bend by less than this. 0 keeps facets flat."),
};
static const kw_field_table table = KW_TABLE("mesh", fields, NULL);

kw_mesh_def kw_mesh_defaults(void) {
    return (kw_mesh_def){.size = sizeof(kw_mesh_def)};
}

const kw_field_table *kw_mesh_fields(void) {
    return &table;
}

static kw_status check_mesh(const kw_mesh_def *def, kw_error *error) {
    KW_TRY(kw_def_validate(&table, def, error));
    KW_TRY(kw_check_vertices(def->vertices, def->vertex_count, "vertices", error));
    KW_TRY(kw_require(def->indices, "indices", error));
    for (uint32_t i = 0; i < 3 * def->triangle_count; i++) {
        if (def->indices[i] >= def->vertex_count) {
            return kw_fail(error, KW_ERROR_ARGUMENT,
                           "indices[%lu] is %lu, in triangle %lu, but must be below "
                           "vertex_count, %lu",
                           (unsigned long)i, (unsigned long)def->indices[i], (unsigned long)(i / 3),
                           (unsigned long)def->vertex_count);
        }
    }
    return KW_OK;
}

static kw_mesh_triangle given_triangle(const kw_mesh_def *def, uint32_t index) {
    kw_mesh_triangle triangle = {.surface = def->surfaces != NULL ? def->surfaces[index] : 0,
                                 .filler = KW_TRIANGLE_FILLER};
    for (uint32_t k = 0; k < 3; k++) {
        // Adding zero makes -0 into 0, so that equal positions have equal bytes.
        triangle.corners[k] = kw_add(def->vertices[def->indices[3 * index + k]], KW_ZERO);
    }
    return triangle;
}

// Lists the triangles that have an area, and sets the geometry's count, bounds and hash.
static void list_triangles(kw_geometry *geometry, const kw_mesh_def *def, kw_bvh_item *items) {
    kw_hasher hasher = {0};
    kw_hash_add(&hasher, &geometry->type, sizeof geometry->type);
    kw_hash_add(&hasher, &def->smooth_angle, sizeof def->smooth_angle);
    for (uint32_t i = 0; i < def->triangle_count; i++) {
        kw_mesh_triangle triangle = given_triangle(def, i);
        const kw_vec3 *c = triangle.corners;
        kw_point area = kw_area_vector(kw_widen(c[0]), kw_widen(c[1]), kw_widen(c[2]));
        if (kw_ddot(area, area) == 0.0) {
            continue;
        }
        kw_bounds bounds =
            kw_bounds_include(kw_bounds_include((kw_bounds){c[0], c[0]}, c[1]), c[2]);
        items[geometry->count++] = (kw_bvh_item){bounds, i};
        geometry->bounds = kw_bounds_join(geometry->bounds, bounds);
        uint32_t surface = triangle.surface;
        kw_hash_add(&hasher, c, sizeof triangle.corners);
        kw_hash_add(&hasher, &surface, sizeof surface);
    }
    geometry->hash = kw_hash_value(&hasher);
}

// Edges are numbered 3 * triangle + edge, and compared by the positions of their ends: exporters
// repeat a vertex wherever its normal or texture changes.
static const kw_vec3 *edge_end(const kw_mesh_triangle *triangles, uint32_t edge, uint32_t end) {
    return &triangles[edge / 3].corners[(edge + end) % 3];
}

// Whether edge `b` lies on `a`, running the same way or, if `reversed` is 1, against it.
static bool edges_match(const kw_mesh_triangle *triangles, uint32_t a, uint32_t b,
                        uint32_t reversed) {
    return kw_is_zero(kw_sub(*edge_end(triangles, a, 0), *edge_end(triangles, b, reversed))) &&
           kw_is_zero(kw_sub(*edge_end(triangles, a, 1), *edge_end(triangles, b, 1 - reversed)));
}

// The same for an edge and its reverse.
static void hash_edges(const kw_geometry *geometry, uint32_t *hashes) {
    for (uint32_t i = 0; i < geometry->count; i++) {
        uint32_t corners[3];
        for (uint32_t k = 0; k < 3; k++) {
            const kw_vec3 *corner = &geometry->mesh->triangles[i].corners[k];
            corners[k] = (uint32_t)kw_hash_bytes(corner, sizeof *corner);
        }
        for (uint32_t k = 0; k < 3; k++) {
            hashes[3 * i + k] = corners[k] + corners[(k + 1) % 3];
        }
    }
}

// A slot of the table of edges is 0, or holds an edge plus 1 and above that a few bits of its hash.
// Those tell most other edges apart without a visit to their triangles, which lie anywhere.
#define EDGE_BITS 27U
#define EDGE_MASK ((1U << EDGE_BITS) - 1U)
_Static_assert(3U * KW_MAX_TRIANGLES < EDGE_MASK, "every edge fits in a slot");

static uint32_t home_slot(uint32_t hash, uint32_t slot_count) {
    return (uint32_t)(((uint64_t)hash * slot_count) >> 32U);
}

static bool holds_edge(const kw_mesh_triangle *triangles, uint32_t slot, uint32_t mark,
                       uint32_t edge) {
    uint32_t held = (slot & EDGE_MASK) - 1;
    return (slot & ~EDGE_MASK) == mark &&
           (edges_match(triangles, edge, held, 1) || edges_match(triangles, edge, held, 0));
}

// Joins all edges that lie on each other into a ring, through a hash table of the first of each.
static kw_status ring_edges(kw_geometry *geometry, uint32_t *rings, kw_error *error) {
    enum {
        // A large mesh's table outgrows the cache, so slots are asked for this many edges early.
        AHEAD = 24
    };
    const kw_mesh_triangle *triangles = geometry->mesh->triangles;
    uint32_t edge_count = 3 * geometry->count, slot_count = edge_count + edge_count / 2;
    uint32_t *slots = kw_allocate(&geometry->memory, slot_count, sizeof *slots, error);
    if (slots == NULL) {
        return KW_ERROR_MEMORY;
    }
    // Each edge's hash waits where its place in a ring will go.
    hash_edges(geometry, rings);
    for (uint32_t edge = 0; edge < edge_count; edge++) {
        if (edge + AHEAD < edge_count) {
            kw_prefetch(&slots[home_slot(rings[edge + AHEAD], slot_count)], 1);
        }
        uint32_t mark = rings[edge] << EDGE_BITS, slot = home_slot(rings[edge], slot_count);
        while (slots[slot] != 0 && !holds_edge(triangles, slots[slot], mark, edge)) {
            slot = slot + 1 < slot_count ? slot + 1 : 0;
        }
        if (slots[slot] == 0) {
            slots[slot] = mark | (edge + 1);
            rings[edge] = edge;
        } else {
            uint32_t first = (slots[slot] & EDGE_MASK) - 1;
            rings[edge] = rings[first];
            rings[first] = edge;
        }
    }
    kw_release(&geometry->memory, slots, slot_count, sizeof *slots);
    return KW_OK;
}

// A side of an edge is active only if every other triangle on it leaves that side exposed. Returns
// the link: the flattest way on, so a floor carries on under a wall that stands on it.
static uint32_t link_edge(const kw_geometry *geometry, const uint32_t *rings, uint32_t edge,
                          uint32_t *active) {
    // Settles the tie between a triangle and its reversed copy, as two-sided models have.
    const double same_winding_bonus = 1e-6;
    kw_point corners[3];
    kw_facet_corners(geometry, edge / 3, corners);
    uint32_t link = KW_NONE, other = rings[edge];
    double flattest = -1.0 + same_winding_bonus;
    *active = KW_ACTIVE_BOTH;
    for (int seen = 0; other != edge && seen < MOST_NEIGHBORS; seen++, other = rings[other]) {
        kw_bend bend = kw_bend_at(corners, edge % 3, kw_facet_apex(geometry, other));
        bool same_winding = edges_match(geometry->mesh->triangles, edge, other, 1);
        double flatness = bend.cosine + (same_winding ? same_winding_bonus : 0.0);
        *active &= bend.active;
        if (flatness > flattest) {
            flattest = flatness;
            link = other;
        }
    }
    return link;
}

static kw_status link_triangles(kw_geometry *geometry, kw_mesh *mesh, kw_mesh_triangle *triangles,
                                kw_error *error) {
    uint32_t edge_count = 3 * geometry->count;
    uint32_t *links = kw_geometry_allocate(geometry, edge_count, sizeof *links, error);
    uint32_t *rings = kw_allocate(&geometry->memory, edge_count, sizeof *rings, error);
    kw_status status =
        links != NULL && rings != NULL ? ring_edges(geometry, rings, error) : KW_ERROR_MEMORY;
    for (uint32_t edge = 0; status == KW_OK && edge < edge_count; edge++) {
        uint32_t active;
        links[edge] = link_edge(geometry, rings, edge, &active);
        triangles[edge / 3].active |= (uint8_t)(active << (edge % 3));
    }
    kw_release(&geometry->memory, rings, edge_count, sizeof *rings);
    mesh->links = links;
    return status;
}

static kw_status smooth(kw_geometry *geometry, kw_mesh *mesh, float angle, kw_error *error) {
    kw_vec3 *normals = kw_geometry_allocate(geometry, geometry->count, 3 * sizeof *normals, error);
    if (normals == NULL) {
        return KW_ERROR_MEMORY;
    }
    double cosine = kw_smooth_cosine(angle);
    for (uint32_t corner = 0; corner < 3 * geometry->count; corner++) {
        bool creased;
        normals[corner] = kw_corner_normal(geometry, corner / 3, corner % 3, cosine, &creased);
    }
    mesh->normals = normals;
    return KW_OK;
}

// Builds the tree, and gives the triangles in the order of its leaves.
static kw_status sort_triangles(kw_geometry *geometry, kw_mesh *mesh, const kw_mesh_def *def,
                                kw_bvh_item *items, kw_mesh_triangle **sorted, kw_error *error) {
    list_triangles(geometry, def, items);
    if (geometry->count == 0) {
        return kw_fail(error, KW_ERROR_ARGUMENT, "none of the mesh's %lu triangles has an area",
                       (unsigned long)def->triangle_count);
    }
    KW_TRY(kw_bvh_build(geometry, items, geometry->count, &mesh->nodes, error));
    kw_mesh_triangle *triangles =
        kw_geometry_allocate(geometry, geometry->count, sizeof *triangles, error);
    if (triangles == NULL) {
        return KW_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < geometry->count; i++) {
        triangles[i] = given_triangle(def, items[i].source);
    }
    mesh->triangles = *sorted = triangles;
    return KW_OK;
}

static kw_status build_mesh(kw_geometry *geometry, const void *input, kw_error *error) {
    const kw_mesh_def *def = input;
    KW_TRY(check_mesh(def, error));
    kw_mesh *mesh = kw_geometry_allocate(geometry, 1, sizeof *mesh, error);
    geometry->mesh = mesh;
    kw_bvh_item *items = kw_allocate(&geometry->memory, def->triangle_count, sizeof *items, error);
    kw_mesh_triangle *triangles = NULL;
    kw_status status = mesh != NULL && items != NULL
                           ? sort_triangles(geometry, mesh, def, items, &triangles, error)
                           : KW_ERROR_MEMORY;
    kw_release(&geometry->memory, items, def->triangle_count, sizeof *items);
    KW_TRY(status);
    KW_TRY(link_triangles(geometry, mesh, triangles, error));
    return def->smooth_angle > 0.0f ? smooth(geometry, mesh, def->smooth_angle, error) : KW_OK;
}

kw_geometry *kw_mesh_create(const kw_mesh_def *def, const kw_allocator *allocator,
                            kw_error *error) {
    return kw_geometry_build(KW_SHAPE_MESH, build_mesh, def, allocator, error);
}
