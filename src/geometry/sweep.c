#include "geometry/sweep.h"

#include "geometry/arrival.h"
#include "geometry/facets.h"
#include "geometry/sweep_piece.h"
#include "geometry/sweep_wheel.h"

// Above this cosine, a normal that was searched for is a face's own.
#define FACE_ON (1.0 - 1e-6)

// The face whose plane is reached last, or, if the shape starts through them all, the one that it
// is least deep in.
typedef struct last_face {
    uint32_t index;
    double height;
} last_face;

// False if some face's plane is not reached in time.
static bool find_last_face(const kw_sweep *sweep, const kw_convex *target, last_face *last) {
    double latest = -DBL_MAX;
    *last = (last_face){KW_NONE, 0.0};
    for (uint32_t i = 0; i < kw_convex_face_count(target); i++) {
        kw_plane plane = kw_convex_plane(target, i);
        if (latest > 0.0 && kw_plane_height(plane, sweep->moving.center) < 0.0) {
            continue;
        }
        double height = kw_convex_height(&sweep->moving, plane);
        double closing = -kw_ddot(plane.normal, sweep->travel);
        if (height > 0.0 && height > closing * sweep->hit.fraction) {
            return false;
        }
        double lateness = height > 0.0 ? height / closing : height;
        if (lateness > latest) {
            latest = lateness;
            *last = (last_face){i, height};
        }
    }
    return true;
}

static void sweep_convex(kw_sweep *sweep, const kw_convex *target) {
    last_face last;
    if (!find_last_face(sweep, target, &last)) {
        return;
    }
    kw_touch touch;
    kw_polygon face;
    if (last.index != KW_NONE) {
        kw_touch_line line;
        kw_convex_face(target, last.index, &face);
        if (kw_sweep_onto_face(sweep, face.plane, last.height, face.points, face.count, &touch,
                               &line)) {
            kw_sweep_offer(sweep, &touch, &line, target->surface, KW_NONE);
            return;
        }
    }
    if (kw_sweep_search(sweep, target, &touch)) {
        bool on_face = last.index != KW_NONE && kw_ddot(touch.normal, face.plane.normal) > FACE_ON;
        if (on_face) {
            touch.normal = face.plane.normal;
        }
        kw_sweep_offer(sweep, &touch, on_face ? &KW_POINT_OF_FACE : NULL, target->surface, KW_NONE);
    }
}

static void sweep_solid(kw_sweep *sweep, const kw_shape *shape, kw_point origin) {
    kw_bounds swept = kw_part_filter(shape, &sweep->moving, sweep->travel, sweep->slack);
    for (uint32_t piece = 0; piece < kw_piece_count(shape); piece++) {
        if (kw_piece_may_meet(shape, piece, kw_dneg(origin), &swept)) {
            kw_convex target;
            kw_convex_from_piece(&target, shape, piece, kw_dneg(origin), &KW_OWN_AXES);
            sweep_convex(sweep, &target);
        }
    }
}

// The normal for a hit at `point` on a triangle of a shape that is smoothed.
static kw_vec3 smoothed(const kw_shape *shape, uint32_t triangle, kw_point origin, kw_vec3 point,
                        kw_vec3 normal) {
    kw_vec3 facet = kw_triangle_at(shape, origin, triangle).normal;
    kw_vec3 smooth = kw_triangle_normal(shape, triangle, origin, point);
    kw_vec3 turned = kw_scale(smooth, kw_sign(kw_dot(facet, normal)));
    // On a crease that is smoothed over, the true normal is within the crease's angle of the
    // facet's, and the smoothed one is about half way.
    float bend = kw_length(kw_sub(smooth, facet));
    return kw_length(kw_sub(normal, turned)) <= 2.0f * bend ? turned : normal;
}

static bool passes_filter(const kw_cast *cast, kw_vec3 normal) {
    return kw_dot(normal, cast->facing) >= cast->min_facing;
}

// A hit on a face takes the smoothed normal, unless that would fail the filter. `origin`, `point`
// and `normal` are in the target's axes.
static void smooth_hit(const kw_placed *target, uint32_t triangle, kw_point origin, kw_vec3 point,
                       kw_vec3 normal, const kw_cast *cast, kw_cast_hit *hit) {
    normal = kw_mat3_apply(&target->axes, smoothed(target->shape, triangle, origin, point, normal));
    hit->normal = passes_filter(cast, normal) ? normal : hit->normal;
}

bool kw_cast_pieces(const kw_placed *target, kw_point cast_origin, const kw_cast *cast,
                    kw_cast_hit *hit) {
    kw_point origin = kw_placed_local(target, kw_move(cast_origin, cast->start));
    kw_mat3 world_axes = kw_mat3_from_quat(cast->rotation);
    kw_mat3 axes = kw_axes_within(&target->axes, &world_axes);
    kw_sweep sweep;
    sweep.travel = kw_dunapply(&target->axes, kw_widen(cast->travel));
    sweep.facing = kw_dunapply(&target->axes, kw_widen(cast->facing));
    sweep.min_facing = (double)cast->min_facing;
    sweep.found = false;
    sweep.hit.fraction = (double)kw_min(hit->fraction, 1.0f);
    for (uint32_t piece = 0; piece < kw_piece_count(cast->shape); piece++) {
        kw_convex_from_piece(&sweep.moving, cast->shape, piece, kw_widen(KW_ZERO), &axes);
        sweep.slack = kw_seam_slack(&sweep.moving);
        if (kw_shape_is_solid(target->shape)) {
            sweep_solid(&sweep, target->shape, origin);
        } else {
            kw_sweep_triangles(&sweep, target->shape, origin);
        }
    }
    if (!sweep.found || (float)sweep.hit.fraction >= hit->fraction) {
        return false;
    }
    double middle = 0.5 * (sweep.line.low + sweep.line.high);
    kw_vec3 point = kw_narrow(kw_dadd_scaled(sweep.hit.on_b, sweep.line.half_line, middle));
    kw_vec3 normal = kw_narrow(sweep.hit.normal);
    *hit = (kw_cast_hit){(float)sweep.hit.fraction,
                         kw_add(cast->start, kw_mat3_apply(&target->axes, point)),
                         kw_mat3_apply(&target->axes, normal), sweep.surface, sweep.on_edge};
    if (sweep.triangle != KW_NONE && kw_is_smoothed(target->shape->geometry)) {
        smooth_hit(target, sweep.triangle, origin, point, normal, cast, hit);
    }
    return true;
}

// A cylinder against a mesh or a height field. It too returns whether it replaced the hit.
static bool cast_wheel(const kw_placed *target, const kw_point *origin, const kw_cast *cast,
                       kw_cast_hit *hit) {
    kw_mat3 axes = kw_mat3_from_quat(cast->rotation);
    float radius = cast->shape->radius;
    kw_mover mover = {kw_dsub(kw_move(*origin, cast->start), target->origin),
                      &axes,
                      {radius, 0.5f * cast->shape->length, radius},
                      cast->travel};
    bool turned = kw_is_turned(&target->axes);
    if (turned) {
        mover.center = kw_dunapply(&target->axes, mover.center);
        mover.travel = kw_mat3_unapply(&target->axes, mover.travel);
        axes = kw_axes_within(&target->axes, &axes);
    }
    kw_wheel_hit found;
    if (!kw_sweep_wheel(target->shape, &mover, &found)) {
        return kw_cast_pieces(target, *origin, cast, hit);
    }
    if (found.fraction > 1.0f || found.fraction >= hit->fraction) {
        return false;
    }
    kw_vec3 normal = turned ? kw_mat3_apply(&target->axes, found.normal) : found.normal;
    // It goes on through a surface that it refuses, and may find another.
    if (!passes_filter(cast, normal)) {
        return kw_cast_pieces(target, *origin, cast, hit);
    }
    kw_vec3 point = turned ? kw_mat3_apply(&target->axes, found.point) : found.point;
    *hit = (kw_cast_hit){found.fraction, kw_add(cast->start, point), normal,
                         kw_facet_surface(target->shape, found.triangle), found.on_edge};
    if (kw_is_smoothed(target->shape->geometry)) {
        smooth_hit(target, found.triangle, mover.center, found.point, found.normal, cast, hit);
    }
    return true;
}

uint32_t kw_cast_shapes_against(const kw_placed *target, kw_point origin, const kw_cast *casts,
                                uint32_t count, kw_cast_hit *hits) {
    uint32_t replaced = 0;
    for (uint32_t i = 0; i < count; i++) {
        const kw_cast *cast = &casts[i];
        if (cast->shape == NULL) {
            continue;
        }
        bool wheel = cast->shape->type == KW_SHAPE_CYLINDER && !kw_shape_is_solid(target->shape);
        if (wheel ? cast_wheel(target, &origin, cast, &hits[i])
                  : kw_cast_pieces(target, origin, cast, &hits[i])) {
            replaced |= 1U << i;
        }
    }
    return replaced;
}

typedef struct overlap_search {
    kw_convex moving;
    kw_point travel;
    bool touched;
} overlap_search;

static float touch_triangle(void *context, const kw_triangle *triangle) {
    overlap_search *search = context;
    kw_convex target;
    kw_convex_from_triangle(&target, triangle, false);
    kw_touch touch;
    search->touched =
        search->touched || kw_touch_first(&search->moving, &target, search->travel, 1.0, &touch);
    return search->touched ? -1.0f : 1.0f;
}

static void touch_solid(overlap_search *search, const kw_shape *shape, kw_point origin) {
    kw_bounds swept =
        kw_part_filter(shape, &search->moving, search->travel, kw_seam_slack(&search->moving));
    for (uint32_t piece = 0; piece < kw_piece_count(shape) && !search->touched; piece++) {
        if (kw_piece_may_meet(shape, piece, kw_dneg(origin), &swept)) {
            kw_convex target;
            kw_convex_from_piece(&target, shape, piece, kw_dneg(origin), &KW_OWN_AXES);
            kw_touch touch;
            search->touched = kw_touch_first(&search->moving, &target, search->travel, 1.0, &touch);
        }
    }
}

bool kw_sweep_touches(const kw_placed *moving, kw_vec3 travel, const kw_placed *target) {
    kw_point origin = kw_placed_local(target, moving->origin);
    kw_mat3 axes = kw_axes_within(&target->axes, &moving->axes);
    overlap_search search = {.travel = kw_dunapply(&target->axes, kw_widen(travel))};
    for (uint32_t piece = 0; piece < kw_piece_count(moving->shape) && !search.touched; piece++) {
        kw_convex_from_piece(&search.moving, moving->shape, piece, kw_widen(KW_ZERO), &axes);
        if (kw_shape_is_solid(target->shape)) {
            touch_solid(&search, target->shape, origin);
        } else {
            kw_visit_nearby(target->shape, origin, &search.moving, search.travel,
                            kw_seam_slack(&search.moving), touch_triangle, &search);
        }
    }
    return search.touched;
}
