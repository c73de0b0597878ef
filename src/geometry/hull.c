// Builds a hull: snaps the points to a lattice that fills their box, wraps them, drops vertices
// that are not corners, and merges triangles that share a plane. The lattice only decides what is
// joined to what; the hull's vertices are the points as they were given.
#include "geometry/shell.h"

#include "base/hash.h"
#include "geometry/store.h"

// In lattice steps. Snapping alone can part a point from its plane by nearly 2.
#define SNAP_TOLERANCE 8.0
// A box that is thinner than this share of its longest side is flat.
#define FLAT_SHARE 1e-6
#define SMALLEST_WIDTH 0.001f

typedef struct point_list {
    const kw_vec3 *points;
    uint32_t count;
} point_list;

typedef struct workshop {
    kw_shell shell;
    kw_shell trial;
    kw_shell_point corners[KW_SHELL_VERTICES];
    kw_shell_point others[KW_SHELL_VERTICES];
    bool merged[KW_SHELL_FACES];
} workshop;

// Fills the shell's points and tolerance. False if their box is flat.
static bool snap_points(kw_shell *shell, const point_list *list, kw_bounds box) {
    kw_point lower = kw_widen(box.lower), size = kw_dsub(kw_widen(box.upper), lower);
    double longest = kw_dmax(size.x, kw_dmax(size.y, size.z));
    if (kw_dmin(size.x, kw_dmin(size.y, size.z)) <= FLAT_SHARE * longest) {
        return false;
    }
    kw_point steps = kw_dscale(kw_dreciprocal(size), KW_LATTICE_SIZE);
    for (uint32_t i = 0; i < list->count; i++) {
        kw_point at = kw_dmul(kw_dsub(kw_widen(list->points[i]), lower), steps);
        shell->points[i] = (kw_shell_point){
            .at = {floor(at.x + 0.5), floor(at.y + 0.5), floor(at.z + 0.5)}, .source = i};
    }
    // Points far from their origin were already rounded by more than a step.
    kw_point reach = kw_widen(kw_max3(kw_abs3(box.lower), kw_abs3(box.upper)));
    shell->tolerance = SNAP_TOLERANCE + (double)FLT_EPSILON * kw_dlength(kw_dmul(reach, steps));
    shell->point_count = list->count;
    return true;
}

// The place of `value` in `list`, to which it is added if it is new.
static uint32_t place_in(uint32_t *list, uint32_t *count, uint32_t value) {
    uint32_t place = 0;
    while (place < *count && list[place] != value) {
        place++;
    }
    list[place] = value;
    *count = kw_max_u32(*count, place + 1);
    return place;
}

// Copies the shell's vertices to `corners`, with the sum of the face normals at each.
static uint32_t list_vertices(const kw_shell *shell, kw_shell_point *corners, kw_point *outward) {
    uint32_t used[KW_SHELL_VERTICES] = {0}, count = 0;
    for (uint32_t f = 0; f < shell->face_count; f++) {
        const kw_shell_face *face = &shell->faces[f];
        for (uint32_t k = 0; face->size > 0.0 && k < 3; k++) {
            uint32_t place = place_in(used, &count, face->corners[k]);
            corners[place] = shell->points[face->corners[k]];
            outward[place] = kw_dadd(outward[place], face->normal);
        }
    }
    return count;
}

// A vertex that plainly stands out is a corner. Any other is one if the rest do not hold it.
static bool is_corner(workshop *shop, uint32_t count, uint32_t vertex, kw_point outward) {
    kw_shell *trial = &shop->trial;
    kw_point at = shop->corners[vertex].at;
    double lead = DBL_MAX;
    trial->points = shop->others;
    trial->point_count = 0;
    trial->tolerance = shop->shell.tolerance;
    for (uint32_t i = 0; i < count; i++) {
        if (i != vertex) {
            lead = kw_dmin(lead, kw_ddot(outward, kw_dsub(at, shop->corners[i].at)));
            trial->points[trial->point_count++] = shop->corners[i];
        }
    }
    return lead > 4.0 * trial->tolerance || !kw_shell_wrap(trial, KW_SHELL_VERTICES) ||
           !kw_shell_holds(trial, at);
}

// Makes the shell's points its corners alone. A point in the middle of a face or an edge can have
// become a vertex before the corners round it did.
static void keep_corners(workshop *shop) {
    kw_point outward[KW_SHELL_VERTICES] = {{0}};
    uint32_t count = list_vertices(&shop->shell, shop->corners, outward);
    for (uint32_t vertex = count; vertex-- > 0;) {
        if (!is_corner(shop, count, vertex, kw_dunit(outward[vertex]))) {
            shop->corners[vertex] = shop->corners[--count];
        }
    }
    shop->shell.points = shop->corners;
    shop->shell.point_count = count;
}

typedef struct polygon {
    uint32_t count;
    uint32_t corners[KW_MAX_HULL_VERTICES];
} polygon;

// Whether the polygon stays simple, flat and convex with `apex` put in after corner k.
static bool can_take(const kw_shell *shell, const kw_shell_face *seed, const polygon *shape,
                     uint32_t k, uint32_t apex) {
    kw_point beside[4], at = shell->points[apex].at;
    for (uint32_t i = 0; i < shape->count; i++) {
        if (shape->corners[i] == apex) {
            return false;
        }
    }
    for (uint32_t i = 0, corner = (k > 0 ? k : shape->count) - 1; i < 4; i++) {
        beside[i] = shell->points[shape->corners[corner]].at;
        corner = corner + 1 < shape->count ? corner + 1 : 0;
    }
    return fabs(kw_shell_height(shell, seed, at)) <= shell->tolerance &&
           kw_ddot(seed->normal, kw_area_vector(beside[0], beside[1], at)) >= 0.0 &&
           kw_ddot(seed->normal, kw_area_vector(beside[1], at, beside[2])) > 0.0 &&
           kw_ddot(seed->normal, kw_area_vector(at, beside[2], beside[3])) >= 0.0;
}

// Spreads from one triangle across its edges, over all that share its plane.
static polygon grow_polygon(workshop *shop, uint32_t first) {
    const kw_shell_face *seed = &shop->shell.faces[first];
    polygon shape = {3, {seed->corners[0], seed->corners[1], seed->corners[2]}};
    shop->merged[first] = true;
    for (uint32_t k = 0; k < shape.count;) {
        uint32_t apex = 0, next = shape.corners[(k + 1) % shape.count];
        uint32_t beyond = kw_shell_face_along(&shop->shell, next, shape.corners[k], &apex);
        if (beyond == KW_NONE || shop->merged[beyond] ||
            !can_take(&shop->shell, seed, &shape, k, apex)) {
            k++;
            continue;
        }
        for (uint32_t i = shape.count++; i > k + 1; i--) {
            shape.corners[i] = shape.corners[i - 1];
        }
        shape.corners[k + 1] = apex;
        shop->merged[beyond] = true;
    }
    return shape;
}

// The largest has the truest plane.
static uint32_t largest_unmerged(const workshop *shop) {
    uint32_t best = KW_NONE;
    double most = 0.0;
    for (uint32_t f = 0; f < shop->shell.face_count; f++) {
        if (!shop->merged[f] && shop->shell.faces[f].size > most) {
            best = f;
            most = shop->shell.faces[f].size;
        }
    }
    return best;
}

static void make_faces(kw_hull *hull, workshop *shop, const kw_vec3 *given) {
    uint32_t used[KW_MAX_HULL_VERTICES] = {0}, loop_count = 0;
    for (uint32_t seed = largest_unmerged(shop); seed != KW_NONE; seed = largest_unmerged(shop)) {
        polygon shape = grow_polygon(shop, seed);
        hull->faces[hull->face_count++] =
            (kw_hull_face){.first = (uint16_t)loop_count, .count = (uint16_t)shape.count};
        for (uint32_t k = 0; k < shape.count; k++) {
            uint32_t vertex = place_in(used, &hull->vertex_count, shape.corners[k]);
            hull->vertices[vertex] = given[shop->shell.points[shape.corners[k]].source];
            hull->loops[loop_count++] = (uint8_t)vertex;
        }
    }
}

static void fit_plane(const kw_hull *hull, kw_hull_face *face) {
    const uint8_t *loop = &hull->loops[face->first];
    kw_point area = {0};
    for (uint32_t k = 2; k < face->count; k++) {
        area = kw_dadd(area, kw_area_vector(kw_widen(hull->vertices[loop[0]]),
                                            kw_widen(hull->vertices[loop[k - 1]]),
                                            kw_widen(hull->vertices[loop[k]])));
    }
    face->normal = kw_narrow(kw_dunit(area));
    double offset = -DBL_MAX;
    for (uint32_t v = 0; v < hull->vertex_count; v++) {
        offset = kw_dmax(offset, kw_ddot(kw_widen(face->normal), kw_widen(hull->vertices[v])));
    }
    face->offset = (float)offset;
}

// Each edge is met twice: the first time makes it, and the second, backward, completes it.
static void add_edge(kw_hull *hull, uint8_t from, uint8_t to, uint8_t face) {
    for (uint32_t i = 0; i < hull->edge_count; i++) {
        if (hull->edges[i].vertices[0] == to && hull->edges[i].vertices[1] == from) {
            hull->edges[i].faces[1] = face;
            return;
        }
    }
    hull->edges[hull->edge_count++] = (kw_hull_edge){{from, to}, {face, face}};
}

static void finish(kw_geometry *geometry, kw_hull *hull) {
    for (uint32_t f = 0; f < hull->face_count; f++) {
        kw_hull_face *face = &hull->faces[f];
        const uint8_t *loop = &hull->loops[face->first];
        fit_plane(hull, face);
        for (uint32_t k = 0; k < face->count; k++) {
            add_edge(hull, loop[k], loop[(k + 1) % face->count], (uint8_t)f);
        }
    }
    for (uint32_t v = 0; v < hull->vertex_count; v++) {
        geometry->bounds = kw_bounds_include(geometry->bounds, hull->vertices[v]);
        hull->middle =
            kw_add_scaled(hull->middle, hull->vertices[v], 1.0f / (float)hull->vertex_count);
    }
    kw_hasher hasher = {0};
    kw_hash_add(&hasher, &geometry->type, sizeof geometry->type);
    kw_hash_add(&hasher, hull->vertices, hull->vertex_count * sizeof *hull->vertices);
    geometry->hash = kw_hash_value(&hasher);
    geometry->hull = hull;
    geometry->count = hull->vertex_count;
}

static kw_status wrap(kw_geometry *geometry, workshop *shop, const point_list *list,
                      kw_error *error) {
    kw_bounds box = KW_NO_BOUNDS;
    for (uint32_t i = 0; i < list->count; i++) {
        box = kw_bounds_include(box, list->points[i]);
    }
    float width = kw_length(kw_sub(box.upper, box.lower));
    if (width < SMALLEST_WIDTH) {
        return kw_fail(error, KW_ERROR_ARGUMENT, "the points span %g m, but a hull needs %g m",
                       (double)width, (double)SMALLEST_WIDTH);
    }
    bool solid =
        snap_points(&shop->shell, list, box) && kw_shell_wrap(&shop->shell, KW_SHELL_VERTICES);
    if (solid) {
        keep_corners(shop);
    }
    if (!solid || !kw_shell_wrap(&shop->shell, KW_MAX_HULL_VERTICES)) {
        return kw_fail(error, KW_ERROR_ARGUMENT,
                       "the %lu points lie in one plane, but a hull needs a volume",
                       (unsigned long)list->count);
    }
    kw_hull *hull = kw_geometry_allocate(geometry, 1, sizeof *hull, error);
    if (hull == NULL) {
        return KW_ERROR_MEMORY;
    }
    make_faces(hull, shop, list->points);
    finish(geometry, hull);
    return KW_OK;
}

static kw_status build_hull(kw_geometry *geometry, const void *input, kw_error *error) {
    const point_list *list = input;
    if (list->count < 4) {
        return kw_fail(error, KW_ERROR_ARGUMENT, "count is %lu, but a hull needs at least 4 points",
                       (unsigned long)list->count);
    }
    KW_TRY(kw_check_vertices(list->points, list->count, "points", error));
    kw_memory *memory = &geometry->memory;
    workshop *shop = kw_allocate(memory, 1, sizeof *shop, error);
    kw_shell_point *points = kw_allocate(memory, list->count, sizeof *points, error);
    kw_status status = KW_ERROR_MEMORY;
    if (shop != NULL && points != NULL) {
        shop->shell.points = points;
        status = wrap(geometry, shop, list, error);
    }
    kw_release(memory, points, list->count, sizeof *points);
    kw_release(memory, shop, 1, sizeof *shop);
    return status;
}

kw_geometry *kw_hull_create(const kw_vec3 *points, uint32_t count, const kw_allocator *allocator,
                            kw_error *error) {
    point_list list = {points, count};
    return kw_geometry_build(KW_SHAPE_HULL, build_hull, &list, allocator, error);
}
