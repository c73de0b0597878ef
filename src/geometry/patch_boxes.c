// Two boxes that are apart, or that rest or slide face to face, in float and in lanes: nearly all
// that vehicles do to each other. It chooses the face that patch_pair.c would, and clips the same
// points to it. All is in the axes of the box that has the face, about its centre.
#include "geometry/patch.h"

#include "geometry/wide.h"

// In metres: the greatest half size, and travel, for which float is precise enough.
#define LARGEST 8.0f
// In metres: above the rounding.
#define ROUNDING 1e-5f
// A quadrilateral gains at most one corner from each of four cuts.
#define MOST_CORNERS 8

// One box as the other sees it. All are spread.
typedef struct view {
    kw_wide own_half;
    kw_wide3 axes;
    kw_wide center, travel;
    // On each axis: which of the two faces the centre is nearer, the separation over that face at
    // the start, and the least along the travel.
    kw_wide side, start, least;
} view;

static inline view view_of(kw_vec3 own_half, kw_vec3 other_half, kw_wide3 axes, kw_wide center,
                           kw_wide travel) {
    view v = {.own_half = kw_spread(own_half), .axes = axes, .center = center, .travel = travel};
    v.side = kw_wide_sign(center);
    kw_wide reach = kw_wadd(v.own_half, kw_spread_apply(kw_wide3_abs(axes), other_half));
    v.start = kw_wsub(kw_wabs(center), reach);
    v.least = kw_wadd(v.start, kw_wmin(kw_wmul(v.side, travel), kw_wide_of(0.0f)));
    return v;
}

static inline uint32_t greatest_axis(kw_vec3 v) {
    if (v.x >= kw_max(v.y, v.z)) {
        return 0;
    }
    return v.y >= v.z ? 1 : 2;
}

typedef struct outline {
    uint32_t count;
    kw_wide corners[MOST_CORNERS];
} outline;

// The face of the other box that looks most against `side` of `axis`, counter-clockwise.
static inline void facing_outline(const view *v, kw_vec3 half, uint32_t axis, float side,
                                  outline *face) {
    const kw_wide arms[3] = {kw_wmul(v->axes.x, kw_wide_of(half.x)),
                             kw_wmul(v->axes.y, kw_wide_of(half.y)),
                             kw_wmul(v->axes.z, kw_wide_of(half.z))};
    kw_vec3 lean = {kw_lane(v->axes.x, axis), kw_lane(v->axes.y, axis), kw_lane(v->axes.z, axis)};
    static const uint8_t after[] = {1, 2, 0}, before[] = {2, 0, 1};
    uint32_t facing = greatest_axis(kw_abs3(lean));
    bool backward = kw_lane(arms[facing], axis) * side > 0.0f;
    kw_wide middle = backward ? kw_wsub(v->center, arms[facing]) : kw_wadd(v->center, arms[facing]);
    kw_wide first = arms[backward ? before[facing] : after[facing]];
    kw_wide second = arms[backward ? after[facing] : before[facing]];
    face->count = 4;
    face->corners[0] = kw_wadd(middle, kw_wadd(first, second));
    face->corners[1] = kw_wsub(middle, kw_wsub(first, second));
    face->corners[2] = kw_wsub(middle, kw_wadd(first, second));
    face->corners[3] = kw_wadd(middle, kw_wsub(first, second));
}

// Cuts away what lies beyond `limit` on one `side` of an axis.
static inline void cut(const outline *from, uint32_t axis, float side, float limit, outline *to) {
    uint32_t kept = 0, last = from->count - 1;
    float last_height = side * kw_lane_at(&from->corners[last], axis) - limit;
    for (uint32_t i = 0; i < from->count && kept < MOST_CORNERS; last = i++) {
        float height = side * kw_lane_at(&from->corners[i], axis) - limit;
        if ((height > 0.0f) != (last_height > 0.0f)) {
            kw_wide edge = kw_wsub(from->corners[i], from->corners[last]);
            kw_wide share = kw_wide_of(last_height / (last_height - height));
            to->corners[kept++] = kw_wadd_scaled(from->corners[last], edge, share);
        }
        if (height <= 0.0f && kept < MOST_CORNERS) {
            to->corners[kept++] = from->corners[i];
        }
        last_height = height;
    }
    to->count = kept;
}

// Returns the one of the two that holds what is over the faces on `axis`. It starts in the first.
static inline const outline *clip(outline faces[2], kw_wide limits, uint32_t axis) {
    const kw_wide *c = faces[0].corners;
    kw_wide lowest = kw_wmin(kw_wmin(c[0], c[1]), kw_wmin(c[2], c[3]));
    kw_wide highest = kw_wmax(kw_wmax(c[0], c[1]), kw_wmax(c[2], c[3]));
    uint32_t others = ~(1U << axis) & 7U, current = 0;
    const uint32_t crossed[2] = {others & kw_wbits(kw_wless(limits, highest)),
                                 others & kw_wbits(kw_wless(lowest, kw_wneg(limits)))};
    for (uint32_t k = 0; k < 2; k++) {
        for (uint32_t left = crossed[k]; left != 0 && faces[current].count > 0; left &= left - 1) {
            uint32_t wall = kw_first_lane(left);
            cut(&faces[current], wall, k == 0 ? 1.0f : -1.0f, kw_lane(limits, wall),
                &faces[1 - current]);
            current = 1 - current;
        }
    }
    return &faces[current];
}

// A face, and the box that has it.
typedef struct support {
    const view *view;
    const kw_mat3 *axes;
    // From a's origin.
    kw_vec3 center;
    bool of_b;
    uint32_t axis;
} support;

// Unlike other patches, this one is in world axes.
static void fill_patch(kw_patch *patch, const support *s, const outline *face, float side) {
    kw_wide3 axes = kw_spread_columns(s->axes);
    const kw_vec3 columns[3] = {s->axes->x, s->axes->y, s->axes->z};
    kw_vec3 outward = kw_scale(columns[s->axis], side);
    float level = kw_lane(s->view->own_half, s->axis);
    patch->normal = s->of_b ? outward : kw_neg(outward);
    patch->count = face->count;
    patch->lowest = FLT_MAX;
    for (uint32_t i = 0; i < face->count; i++) {
        float gap = side * kw_lane_at(&face->corners[i], s->axis) - level;
        kw_wide point =
            kw_wadd(kw_spread(s->center), kw_spread_apply(axes, kw_vec3_of(face->corners[i])));
        kw_wide under = kw_wadd_scaled(point, kw_spread(outward), kw_wide_of(-gap));
        patch->points[i] = (kw_manifold_point){kw_vec3_of(s->of_b ? point : under),
                                               kw_vec3_of(s->of_b ? under : point), gap};
        patch->lowest = kw_min(patch->lowest, gap);
    }
}

kw_shortcut kw_patch_boxes(kw_patch *patch, const kw_placed *a, const kw_placed *b,
                           const kw_approach_path *path, float shallow) {
    kw_vec3 half_a = kw_scale(a->shape->box, 0.5f), half_b = kw_scale(b->shape->box, 0.5f);
    kw_wide sizes =
        kw_wmax(kw_wmax(kw_spread(half_a), kw_spread(half_b)), kw_wabs(kw_spread(path->travel)));
    if (kw_wany(kw_wless(kw_wide_of(LARGEST), sizes))) {
        return KW_SHORTCUT_UNSURE;
    }
    kw_vec3 to_a = kw_offset(b->origin, a->origin), to_b = kw_neg(to_a);
    kw_wide3 into_b = kw_spread_transpose(kw_spread_columns(&b->axes));
    kw_wide3 a_in_b = {kw_spread_apply(into_b, a->axes.x), kw_spread_apply(into_b, a->axes.y),
                       kw_spread_apply(into_b, a->axes.z)};
    const kw_wide apart = kw_wide_of(path->margin + ROUNDING);
    view from_b = view_of(half_b, half_a, a_in_b, kw_spread_apply(into_b, to_a),
                          kw_spread_apply(into_b, path->travel));
    if (kw_wany(kw_wless(apart, from_b.least))) {
        return KW_SHORTCUT_APART;
    }
    kw_wide3 into_a = kw_spread_transpose(kw_spread_columns(&a->axes));
    view from_a =
        view_of(half_a, half_b, kw_spread_transpose(a_in_b), kw_spread_apply(into_a, to_b),
                kw_spread_apply(into_a, kw_neg(path->travel)));
    if (kw_wany(kw_wless(apart, from_a.least))) {
        return KW_SHORTCUT_APART;
    }

    // Only b's faces can hide a seam, so they are preferred.
    uint32_t axis_b = greatest_axis(kw_vec3_of(from_b.least));
    uint32_t axis_a = greatest_axis(kw_vec3_of(from_a.least));
    float least_b = kw_lane(from_b.least, axis_b), least_a = kw_lane(from_a.least, axis_a);
    bool of_b = least_b >= -shallow && least_b >= least_a - shallow;
    const support s = of_b ? (support){&from_b, &b->axes, to_b, true, axis_b}
                           : (support){&from_a, &a->axes, KW_ZERO, false, axis_a};
    float least = of_b ? least_b : least_a, start = kw_lane(s.view->start, s.axis);
    float slack = (float)kw_slack_for((double)kw_max(half_a.x, kw_max(half_a.y, half_a.z)));
    float near = least >= 0.0f ? path->margin : kw_min(2.0f * slack, path->margin);
    if (least < -shallow || start > near) {
        return KW_SHORTCUT_UNSURE;
    }
    outline faces[2];
    float side = kw_lane(s.view->side, s.axis);
    facing_outline(s.view, of_b ? half_a : half_b, s.axis, side, &faces[0]);
    fill_patch(patch, &s, clip(faces, kw_wadd(s.view->own_half, kw_wide_of(slack)), s.axis), side);
    patch->on_face = of_b;
    return patch->lowest <= kw_min(start + shallow, near) ? KW_SHORTCUT_PATCH : KW_SHORTCUT_UNSURE;
}
