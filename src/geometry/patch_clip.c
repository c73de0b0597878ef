#include "geometry/patch.h"

// Cuts away what lies over a plane, whose normal may have any length.
static uint32_t cut(const kw_point *from, uint32_t count, kw_plane plane, kw_point *to) {
    uint32_t kept = 0;
    kw_point last = from[count - 1];
    double last_height = kw_plane_height(plane, last);
    // Rounding can leave a sliver not quite convex, and so cross the plane more than twice.
    for (uint32_t i = 0; i < count && kept + 2 <= 2 * KW_MAX_HULL_VERTICES; i++) {
        double height = kw_plane_height(plane, from[i]);
        bool closes_line = count == 2 && i == 0;
        if ((height > 0.0) != (last_height > 0.0) && !closes_line) {
            double share = last_height / (last_height - height);
            to[kept++] = kw_dadd_scaled(last, kw_dsub(from[i], last), share);
        }
        if (height <= 0.0) {
            to[kept++] = from[i];
        }
        last = from[i];
        last_height = height;
    }
    return kept;
}

static bool any_over(const kw_point *points, uint32_t count, kw_plane plane) {
    for (uint32_t i = 0; i < count; i++) {
        if (kw_plane_height(plane, points[i]) > 0.0) {
            return true;
        }
    }
    return false;
}

// The wall that stands on one edge of a face, along `up`. A line has a wall at each end.
static kw_plane wall_of(const kw_polygon *face, uint32_t k, kw_point up) {
    kw_point edge = kw_dsub(face->points[k], face->points[k == 0 ? face->count - 1 : k - 1]);
    kw_point outward = face->count == 2 ? edge : kw_dcross(edge, up);
    return (kw_plane){outward, kw_ddot(outward, face->points[k])};
}

// `on_a` is where that point is at `fraction`, and `gap` is its separation then.
static void add_point(kw_patch *patch, const kw_piece_pair *pair, kw_point on_a, double gap,
                      kw_point normal, double fraction) {
    double separation = gap - fraction * kw_ddot(normal, pair->travel);
    if (separation >= pair->deepest) {
        kw_patch_add(patch, (kw_manifold_point){
                                kw_narrow(kw_dadd_scaled(on_a, pair->travel, -fraction)),
                                kw_narrow(kw_dadd_scaled(on_a, normal, -gap)), (float)separation});
    }
}

void kw_patch_add_touch(kw_patch *patch, const kw_piece_pair *pair, const kw_touch *touch) {
    add_point(patch, pair, kw_dadd_scaled(touch->on_b, touch->normal, touch->gap), touch->gap,
              touch->normal, touch->fraction);
}

void kw_patch_clip(kw_patch *patch, const kw_piece_pair *pair, const kw_overlay *overlay,
                   double fraction) {
    bool onto_b = overlay->onto_b;
    kw_point normal = overlay->normal;
    const kw_polygon *reference = onto_b ? &overlay->of_b : &overlay->of_a;
    const kw_polygon *incident = onto_b ? &overlay->of_a : &overlay->of_b;
    kw_point up = onto_b ? normal : kw_dneg(normal);
    kw_point moved = kw_dscale(pair->travel, fraction);
    kw_point shift = onto_b ? moved : kw_dneg(moved);

    kw_point buffers[2][2 * KW_MAX_HULL_VERTICES];
    uint32_t current = 0, count = incident->count;
    for (uint32_t i = 0; i < count; i++) {
        buffers[0][i] = kw_dadd(incident->points[i], shift);
    }
    for (uint32_t k = 0; k < reference->count && count > 0; k++) {
        kw_plane wall = wall_of(reference, k, up);
        if (any_over(buffers[current], count, wall)) {
            wall.offset += overlay->slack * kw_dlength(wall.normal);
            count = cut(buffers[current], count, wall, buffers[1 - current]);
            current = 1 - current;
        }
    }

    double slant = 1.0 / kw_ddot(reference->plane.normal, up);
    for (uint32_t i = 0; i < count; i++) {
        kw_point point = buffers[current][i];
        double gap = kw_plane_height(reference->plane, point) * slant;
        kw_point on_a = onto_b ? point : kw_dadd_scaled(kw_dadd(point, moved), normal, gap);
        add_point(patch, pair, on_a, gap, normal, fraction);
    }
}
