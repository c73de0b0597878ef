// The convex hull of points on an integer lattice, as triangles. Which side of a plane a point is
// on is decided exactly, so no input can tear the surface or turn a triangle over.
#ifndef KW_GEOMETRY_SHELL_H
#define KW_GEOMETRY_SHELL_H

#include "geometry/precise.h"

// Coordinates are whole numbers from 0 to this. Cross products are then exact in a double, and
// triple products in an int64_t.
#define KW_LATTICE_SIZE 1048576.0

// More than a hull keeps, since some will turn out not to be corners.
#define KW_SHELL_VERTICES (KW_MAX_HULL_VERTICES + KW_MAX_HULL_VERTICES / 2)
#define KW_SHELL_FACES (2 * KW_SHELL_VERTICES - 4)

typedef struct kw_shell_point {
    kw_point at;
    // Its place among the caller's points.
    uint32_t source;
    // Scratch: the face that it is furthest outside, or KW_NONE, and by how much.
    uint32_t face;
    double height;
} kw_shell_point;

typedef struct kw_shell_face {
    // Indices of points, counter-clockwise from outside.
    uint32_t corners[3];
    // Outward and of unit length.
    kw_point normal;
    // Twice the area, or 0 for an empty slot.
    double size;
} kw_shell_face;

typedef struct kw_shell {
    kw_shell_point *points;
    uint32_t point_count;
    // A point that is outside by no more than this is left out.
    double tolerance;
    // Slots in use, of which some may be empty.
    uint32_t face_count;
    kw_shell_face faces[KW_SHELL_FACES];
} kw_shell;

// Wraps the shell's points, furthest first, until it has `most` vertices or holds them all. False
// if they lie in one plane.
bool kw_shell_wrap(kw_shell *shell, uint32_t most);

static inline double kw_shell_height(const kw_shell *shell, const kw_shell_face *face,
                                     kw_point point) {
    return kw_ddot(face->normal, kw_dsub(point, shell->points[face->corners[0]].at));
}

// Whether `point` is inside, to the tolerance.
bool kw_shell_holds(const kw_shell *shell, kw_point point);

// The face in which `to` follows `from`, or KW_NONE. `apex` gets its third corner.
uint32_t kw_shell_face_along(const kw_shell *shell, uint32_t from, uint32_t to, uint32_t *apex);

#endif
