// The points of contact between two convex pieces, before they are cut down to a manifold.
#ifndef KW_GEOMETRY_PATCH_H
#define KW_GEOMETRY_PATCH_H

#include "geometry/collide.h"
#include "geometry/touch.h"

#define KW_PATCH_POINTS 16

// In b's axes. Both points of each pair are from a's origin at the start of the tick.
typedef struct kw_patch {
    kw_vec3 normal;
    bool on_face;
    uint32_t count;
    // The least separation.
    float lowest;
    kw_manifold_point points[KW_PATCH_POINTS];
} kw_patch;

typedef struct kw_piece_pair {
    kw_convex a, b;
    kw_point travel;
    double margin;
    // As kw_manifold::shallow.
    double shallow;
    // Points that start deeper than this are left out of a patch.
    double deepest;
} kw_piece_pair;

void kw_patch_start(kw_patch *patch, kw_point normal, bool on_face);

// A full patch makes room by dropping points that are not on its outline.
void kw_patch_add(kw_patch *patch, kw_manifold_point point);

// Adds the points of another patch, but for those that it has already.
void kw_patch_merge(kw_patch *patch, const kw_patch *other);

// Adds the one point of a touch.
void kw_patch_add_touch(kw_patch *patch, const kw_piece_pair *pair, const kw_touch *touch);

// A face, line or point of each piece, seen along a normal.
typedef struct kw_overlay {
    kw_polygon of_a, of_b;
    kw_point normal;
    // Says which of the two gives the plane to measure from. That one must face along the normal.
    bool onto_b;
    // How much wider it counts as being.
    double slack;
} kw_overlay;

// Adds the corners of the area in which the two lie over each other, at a share of the travel.
void kw_patch_clip(kw_patch *patch, const kw_piece_pair *pair, const kw_overlay *overlay,
                   double fraction);

// Keeps the points that span the most area, and the deepest.
void kw_patch_reduce(kw_patch *patch);

// Each is false if the pieces make no contact.
bool kw_patch_solids(kw_patch *patch, kw_piece_pair *pair);
// `pair->b` is made from `triangle`, which belongs to `shape`.
bool kw_patch_triangle(kw_patch *patch, kw_piece_pair *pair, const kw_shape *shape,
                       const kw_triangle *triangle);

typedef enum kw_shortcut {
    KW_SHORTCUT_UNSURE,
    KW_SHORTCUT_APART,
    KW_SHORTCUT_PATCH
} kw_shortcut;

// A short cut for the easy cases of two shapes that are boxes. Its patch is in world axes.
kw_shortcut kw_patch_boxes(kw_patch *patch, const kw_placed *a, const kw_placed *b,
                           const kw_approach_path *path, float shallow);

#endif
