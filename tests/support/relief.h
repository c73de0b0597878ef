// Ground for geometry tests: one grid of heights as a height field, as a mesh, and as a plain list
// of triangles that a test can search by brute force.
#ifndef KW_TESTS_RELIEF_H
#define KW_TESTS_RELIEF_H

#include "support/check.h"

#include "geometry/cast.h"
#include "geometry/precise.h"

enum {
    RELIEF_COLUMNS = 17,
    RELIEF_ROWS = 13,
    RELIEF_TRIANGLES = 2 * (RELIEF_COLUMNS - 1) * (RELIEF_ROWS - 1)
};

#define RELIEF_SPACING ((kw_vec2){1.5f, 0.75f})

typedef struct relief {
    float heights[RELIEF_ROWS * RELIEF_COLUMNS];
    // Three for each triangle: no vertex is shared, as many exporters leave them.
    kw_vec3 corners[3 * RELIEF_TRIANGLES];
    // The height field, then the mesh. Each triangle's surface is the number of its cell.
    kw_geometry *forms[2];
} relief;

typedef float relief_height(float x, float z);

// Rough ground, with ridges and valleys at every edge.
float relief_rough(float x, float z);

void relief_start(relief *ground, relief_height *height, float smooth_angle);
void relief_end(relief *ground);

// A mesh of triangles that have three corners each. `surfaces` may be NULL.
kw_geometry *loose_mesh(const kw_vec3 *corners, uint32_t triangle_count, const uint16_t *surfaces,
                        float smooth_angle);

kw_vec3 random_within(random_source *source, kw_vec3 half_size);

// At the origin and not turned.
kw_placed placed_plainly(const kw_shape *shape);

// One cast from the world's origin. The fraction is KW_CAST_MISS if it hits nothing.
kw_cast_hit cast_once(const kw_placed *target, kw_cast cast);

#endif
