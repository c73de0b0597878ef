// Chooses the normal of a contact between two convex pieces, and builds its patch.
//
// The true normal is that of the first touch. But a box that has sunk a millimetre into one tile
// first touches the next on its side. So wherever the overlap along some face's normal is still
// shallow at that moment, the face that hinders the travel least is taken instead.
#include "geometry/patch.h"

// The least cosine between a normal and a face whose plane may be used to measure along it.
#define FACING 0.3
// The squared sine below which two capsules lie along each other.
#define ALONGSIDE 4e-4
// Above this cosine a normal is a face's own.
#define FACE_ON (1.0 - 1e-6)

typedef struct face_axis {
    bool of_b;
    uint32_t index;
    // Toward a.
    kw_point normal;
    // The separation along the normal at the start, and the least along the travel.
    double start, least;
    double rank;
} face_axis;

// Pieces this near are touching, as far as the cracks between tiles can tell.
static double touching_gap(const kw_piece_pair *pair) {
    return 2.0 * kw_seam_slack(&pair->a);
}

// Looks for a better face of one piece, among those over which the separation is at least `floor`
// from the start until `fraction`.
static void rank_faces(const kw_piece_pair *pair, bool of_b, double fraction, double floor,
                       face_axis *best) {
    const kw_convex *own = of_b ? &pair->b : &pair->a;
    const kw_convex *other = of_b ? &pair->a : &pair->b;
    // Only b's faces can hide a seam, so they are preferred.
    double handicap = of_b ? 0.0 : pair->shallow;
    // A hull's origin need not be inside it.
    kw_point inside =
        other->type == KW_SHAPE_HULL ? kw_convex_support(other, pair->travel) : other->center;
    uint32_t count = kw_convex_face_count(own);
    for (uint32_t i = 0; i < count; i++) {
        kw_plane plane = kw_convex_plane(own, i);
        if (kw_plane_height(plane, inside) < floor) {
            continue;
        }
        kw_point normal = of_b ? plane.normal : kw_dneg(plane.normal);
        double start = kw_convex_height(other, plane);
        double closing = kw_dmax(-kw_ddot(normal, pair->travel), 0.0);
        double rank = start - closing - handicap;
        if (start - closing * fraction >= floor && rank > best->rank) {
            *best = (face_axis){of_b, i, normal, start, start - closing, rank};
        }
    }
}

static bool find_face(const kw_piece_pair *pair, bool only_b, double fraction, double floor,
                      face_axis *best) {
    *best = (face_axis){.index = KW_NONE, .rank = -DBL_MAX};
    rank_faces(pair, true, fraction, floor, best);
    if (!only_b) {
        rank_faces(pair, false, fraction, floor, best);
    }
    return best->index != KW_NONE;
}

static void lay_on_face(kw_overlay *overlay, const kw_piece_pair *pair, const face_axis *face) {
    overlay->normal = face->normal;
    overlay->onto_b = face->of_b;
    overlay->slack = kw_seam_slack(&pair->a);
    if (face->of_b) {
        kw_convex_face(&pair->b, face->index, &overlay->of_b);
        kw_convex_face_toward(&pair->a, kw_dneg(face->normal), &overlay->of_a);
    } else {
        kw_convex_face(&pair->a, face->index, &overlay->of_a);
        kw_convex_face_toward(&pair->b, face->normal, &overlay->of_b);
    }
}

// False if the part that is over the face leaves out all that is lowest along its normal.
static bool clip_to_face(kw_patch *patch, const kw_piece_pair *pair, const face_axis *face,
                         double fraction) {
    kw_overlay overlay;
    lay_on_face(&overlay, pair, face);
    kw_patch_start(patch, face->normal, face->of_b && face->start >= -pair->shallow);
    kw_patch_clip(patch, pair, &overlay, fraction);
    return (double)patch->lowest <= face->start + pair->shallow;
}

// Adds the point of a touch to a patch that has another normal.
static void add_turned_touch(kw_patch *patch, const kw_piece_pair *pair, const face_axis *face,
                             const kw_touch *touch) {
    kw_touch turned = *touch;
    turned.normal = face->normal;
    turned.gap *= kw_ddot(touch->normal, face->normal);
    kw_patch_add_touch(patch, pair, &turned);
}

// Resting and sliding need no search: the shape is over a face, and stays shallow in it.
static bool rest_on_face(kw_patch *patch, const kw_piece_pair *pair, const face_axis *face) {
    double near = face->least >= 0.0 ? pair->margin : kw_dmin(touching_gap(pair), pair->margin);
    return face->start <= near && clip_to_face(patch, pair, face, 0.0) &&
           (double)patch->lowest <= near;
}

// A near miss may only take a face whose plane it never crosses.
static bool touch_on_face(kw_patch *patch, const kw_piece_pair *pair, const kw_touch *touch,
                          bool only_b) {
    bool touching = touch->gap <= touching_gap(pair);
    face_axis face;
    if (!find_face(pair, only_b, touching ? touch->fraction : 1.0, touching ? -pair->shallow : 0.0,
                   &face)) {
        return false;
    }
    if (clip_to_face(patch, pair, &face, touch->fraction)) {
        return true;
    }
    if (!touching) {
        return false;
    }
    if ((face.of_b ? pair->a.radius : pair->b.radius) == 0.0) {
        add_turned_touch(patch, pair, &face, touch);
        return true;
    }
    // Any point of a rolling ball but its lowest would trip it, so that one must get over the face.
    return face.least >= -pair->shallow &&
           (clip_to_face(patch, pair, &face, 0.5 * (touch->fraction + 1.0)) ||
            clip_to_face(patch, pair, &face, 1.0));
}

// Two capsules side by side touch along a line. Gives b's a plane to measure from.
static bool lie_alongside(const kw_polygon *of_a, kw_polygon *of_b, kw_point normal) {
    if (of_a->count != 2 || of_b->count != 2) {
        return false;
    }
    kw_point along_a = kw_dunit(kw_dsub(of_a->points[1], of_a->points[0]));
    kw_point along_b = kw_dunit(kw_dsub(of_b->points[1], of_b->points[0]));
    kw_point twist = kw_dcross(along_a, along_b);
    kw_point up = kw_dunit(kw_dcross(along_b, kw_dcross(normal, along_b)));
    of_b->plane = (kw_plane){up, kw_ddot(up, of_b->points[0])};
    return kw_ddot(twist, twist) < ALONGSIDE;
}

// Along the true normal. False if clipping finds no point as near as the touch itself.
static bool clip_along_touch(kw_patch *patch, const kw_piece_pair *pair, const kw_touch *touch) {
    kw_overlay overlay;
    kw_polygon *of_a = &overlay.of_a, *of_b = &overlay.of_b;
    kw_convex_face_toward(&pair->a, kw_dneg(touch->normal), of_a);
    kw_convex_face_toward(&pair->b, touch->normal, of_b);
    bool has_plane = lie_alongside(of_a, of_b, touch->normal) || of_b->count > 2;
    double facing_a = -kw_ddot(of_a->plane.normal, touch->normal);
    double facing_b = has_plane ? kw_ddot(of_b->plane.normal, touch->normal) : 0.0;
    overlay.normal = touch->normal;
    overlay.onto_b = facing_b >= facing_a;
    overlay.slack = 0.0;
    kw_patch_start(patch, touch->normal, false);
    if (kw_dmax(facing_a, facing_b) > FACING) {
        kw_patch_clip(patch, pair, &overlay, touch->fraction);
    }
    double separation = touch->gap - touch->fraction * kw_ddot(touch->normal, pair->travel);
    return (double)patch->lowest <= separation + kw_seam_slack(&pair->a);
}

static void patch_along_touch(kw_patch *patch, const kw_piece_pair *pair, const kw_touch *touch) {
    if (!clip_along_touch(patch, pair, touch)) {
        kw_patch_add_touch(patch, pair, touch);
    }
}

// The first touch, or else the nearest approach within the margin.
static bool find_touch(const kw_piece_pair *pair, kw_touch *touch) {
    if (!kw_touch_first(&pair->a, &pair->b, pair->travel, 1.0, touch)) {
        return kw_touch_nearest(&pair->a, &pair->b, pair->travel, pair->margin, touch);
    }
    if (touch->fraction == 0.0) {
        *touch = kw_touch_at_start(&pair->a, &pair->b);
    }
    return true;
}

bool kw_patch_solids(kw_patch *patch, kw_piece_pair *pair) {
    kw_touch touch;
    kw_boxes_verdict boxes = KW_BOXES_NEAR;
    if (pair->a.type == KW_SHAPE_BOX && pair->b.type == KW_SHAPE_BOX) {
        boxes = kw_touch_boxes(&pair->a, &pair->b, pair->travel, pair->margin, &touch);
        if (boxes == KW_BOXES_APART) {
            return false;
        }
    }
    pair->deepest = -DBL_MAX;
    face_axis face;
    if (find_face(pair, false, 1.0, -pair->shallow, &face)) {
        if (face.least > pair->margin) {
            return false;
        }
        if (rest_on_face(patch, pair, &face)) {
            return true;
        }
    }
    if (boxes == KW_BOXES_TOUCH && (find_face(pair, false, touch.fraction, -pair->shallow, &face)
                                        ? clip_to_face(patch, pair, &face, touch.fraction)
                                        : clip_along_touch(patch, pair, &touch))) {
        return true;
    }
    if (!find_touch(pair, &touch)) {
        return false;
    }
    if (!touch_on_face(patch, pair, &touch, false)) {
        patch_along_touch(patch, pair, &touch);
    }
    return true;
}

// The walls that stand on a triangle's edges.
static kw_plane triangle_wall(const kw_convex *triangle, uint32_t k) {
    kw_point edge = kw_dsub(triangle->corners[(k + 1) % 3], triangle->corners[k]);
    kw_point outward = kw_dunit(kw_dcross(edge, triangle->front));
    return (kw_plane){outward, kw_ddot(outward, triangle->corners[k])};
}

static bool passes_beside(const kw_piece_pair *pair) {
    for (uint32_t k = 0; k < 3; k++) {
        kw_plane wall = triangle_wall(&pair->b, k);
        double closing = kw_dmax(-kw_ddot(wall.normal, pair->travel), 0.0);
        if (kw_convex_height(&pair->a, wall) - closing > pair->margin) {
            return true;
        }
    }
    return false;
}

static bool is_centred_over(const kw_piece_pair *pair) {
    for (uint32_t k = 0; k < 3; k++) {
        if (kw_plane_height(triangle_wall(&pair->b, k), pair->a.center) > touching_gap(pair)) {
            return false;
        }
    }
    return true;
}

// An edge that cannot be struck gives way to its face, for the points that are over the face.
// Those that are already under it at the touch came round the face and not through it, as beside
// the top of a kerb, and make no overlap. The exception is the far side of a valley: the path runs
// under it only because the near side has yet to turn the shape.
static void push_from_face(kw_patch *patch, kw_piece_pair *pair, const face_axis *face,
                           const kw_touch *touch, bool in_valley) {
    double closed = in_valley ? 0.0 : touch->fraction * (face->start - face->least);
    bool sunk_in = touch->gap < 0.0 && is_centred_over(pair);
    pair->deepest = sunk_in ? -DBL_MAX : kw_dmin(touch->gap, 0.0) + closed - pair->shallow;
    (void)clip_to_face(patch, pair, face, touch->fraction);
}

bool kw_patch_triangle(kw_patch *patch, kw_piece_pair *pair, const kw_shape *shape,
                       const kw_triangle *triangle) {
    kw_plane plane = kw_convex_plane(&pair->b, 0);
    face_axis face = {.of_b = true, .normal = plane.normal};
    face.start = kw_convex_height(&pair->a, plane);
    face.least = face.start + kw_dmin(kw_ddot(plane.normal, pair->travel), 0.0);
    pair->deepest = -DBL_MAX;
    if (face.least >= -pair->shallow && rest_on_face(patch, pair, &face)) {
        return true;
    }
    kw_touch touch;
    if (passes_beside(pair) || !find_touch(pair, &touch)) {
        return false;
    }
    kw_edge_verdict edges = kw_judge_edges(shape, triangle, &touch);
    bool flipped = kw_ddot(plane.normal, kw_widen(triangle->normal)) < 0.0;
    bool ridge = (edges.edges & (flipped ? triangle->active_back : triangle->active_front)) != 0;
    double alignment = kw_ddot(touch.normal, plane.normal);
    bool from_below = shape->type == KW_SHAPE_HEIGHT_FIELD && alignment < 0.0;
    bool struck = !from_below && alignment < FACE_ON &&
                  (edges.blocked ? ridge && touch.gap < 0.0 : edges.sharp);
    if (touch_on_face(patch, pair, &touch, !struck)) {
        return true;
    }
    if (struck) {
        patch_along_touch(patch, pair, &touch);
        return true;
    }
    if (edges.blocked && touch.gap > touching_gap(pair)) {
        return false;
    }
    bool in_valley = edges.sharp && !ridge;
    push_from_face(patch, pair, &face, &touch, in_valley);
    // A round shape on a slight ridge is over neither face, nor is a corner at the foot of a ramp.
    bool at_foot = in_valley && pair->a.radius == 0.0 && face.start >= -pair->shallow;
    if (patch->count == 0 && (at_foot || (!edges.blocked && alignment > FACING))) {
        add_turned_touch(patch, pair, &face, &touch);
    }
    return patch->count > 0;
}
