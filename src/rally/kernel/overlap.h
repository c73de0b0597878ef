// The solid that two boxes share. Its surface is each box's faces, clipped to the other box.
#ifndef KW_RALLY_KERNEL_OVERLAP_H
#define KW_RALLY_KERNEL_OVERLAP_H

#include "rally/kernel/guard.h"

typedef struct overlap {
    // Twice the volume, and its centre.
    fine volume;
    vec centre;
    // Twice the outward area of the first box's faces in it. The volume shrinks fastest if the
    // first box moves against this.
    vec area;
    // A corner of the solid, from which it is cut into tetrahedra.
    vec apex;
    bool has_apex;
} overlap;

// Each of six cuts adds at most one corner to a quadrilateral.
enum {
    MAX_CORNERS = 10
};

typedef struct polygon {
    int32_t count;
    vec corners[MAX_CORNERS];
} polygon;

static inline fine component(vec v, int32_t axis) {
    return axis == 0 ? v.x : (axis == 1 ? v.y : v.z);
}

// How far a point in a box's frame is outside one of its six faces.
static inline fine outside_face(vec point, vec half_size, int32_t face) {
    fine along = component(point, face / 2);
    return (face % 2 == 0 ? along : -along) - component(half_size, face / 2);
}

static inline void clip_polygon(const polygon *whole, vec half_size, int32_t face, polygon *kept) {
    kept->count = 0;
    for (int32_t i = 0; i < whole->count; i++) {
        vec from = whole->corners[i];
        vec to = whole->corners[i + 1 < whole->count ? i + 1 : 0];
        fine from_out = outside_face(from, half_size, face);
        fine to_out = outside_face(to, half_size, face);
        if (from_out <= 0 && kept->count < MAX_CORNERS) {
            kept->corners[kept->count++] = from;
        }
        if ((from_out <= 0) != (to_out <= 0) && kept->count < MAX_CORNERS) {
            kept->corners[kept->count++] =
                add_scaled(from, sub(to, from), over(from_out, from_out - to_out));
        }
    }
}

// The corners of `box` in the frame of `other`.
static inline void corners_within(const rigid_box *box, const rigid_box *other,
                                  vec corners[POINTS]) {
    for (int32_t i = 0; i < POINTS; i++) {
        vec corner = add(box->middle, out_of_axes(&box->frame, corner_of(box->half_size, i)));
        corners[i] = into_axes(&other->frame, sub(corner, other->middle));
    }
}

static inline vec out_of_box(const rigid_box *box, vec local) {
    return add(box->middle, out_of_axes(&box->frame, local));
}

// Adds the pyramid on a face to the solid, and returns twice the face's outward area.
static inline vec add_pyramid(overlap *solid, const polygon *face) {
    if (!solid->has_apex) {
        solid->apex = face->corners[0];
        solid->has_apex = true;
    }
    vec total = NOUGHT;
    for (int32_t i = 2; i < face->count; i++) {
        const vec corners[] = {solid->apex, face->corners[0], face->corners[i - 1],
                               face->corners[i]};
        vec area = cross(sub(corners[2], corners[1]), sub(corners[3], corners[1]));
        total = add(total, area);
        fine volume = dot(area, sub(corners[1], solid->apex)) / 3;
        if (volume > 0) {
            // A running mean, since a sum of tiny moments would round to nothing in fixed point.
            solid->volume += volume;
            solid->centre = add_scaled(solid->centre, sub(mean_of(corners, 4), solid->centre),
                                       share_of(volume, solid->volume));
        }
    }
    return total;
}

// Adds the parts of one box's faces that are within the other, and returns twice their area.
static inline vec add_faces_within(overlap *solid, const rigid_box *box, const rigid_box *other) {
    // Anticlockwise from outside.
    static const uint8_t faces[6][4] = {{0, 2, 6, 4}, {1, 5, 7, 3}, {4, 6, 7, 5},
                                        {0, 1, 3, 2}, {0, 4, 5, 1}, {2, 3, 7, 6}};
    vec corners[POINTS];
    corners_within(box, other, corners);
    vec area = NOUGHT;
    for (int32_t face = 0; face < 6; face++) {
        polygon parts[2];
        parts[0].count = 4;
        for (int32_t i = 0; i < 4; i++) {
            parts[0].corners[i] = corners[faces[face][i]];
        }
        for (int32_t cut = 0; cut < 6; cut++) {
            clip_polygon(&parts[cut % 2], other->half_size, cut, &parts[1 - cut % 2]);
        }
        for (int32_t i = 0; i < parts[0].count; i++) {
            parts[0].corners[i] = out_of_box(other, parts[0].corners[i]);
        }
        if (parts[0].count >= 3) {
            area = add(area, add_pyramid(solid, &parts[0]));
        }
    }
    return area;
}

// Where a face of one box lies in a face of the other, it may be counted twice or not at all.
static inline overlap overlap_boxes(const rigid_box *first, const rigid_box *second) {
    overlap solid = {.volume = 0};
    solid.area = add_faces_within(&solid, first, second);
    (void)add_faces_within(&solid, second, first);
    return solid;
}

#endif
