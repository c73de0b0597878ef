/// @file
/// Looking at a jelly world: outlines to draw, points, rays and debug lines. None of these changes
/// it, and none sees a stowed balloon.
#ifndef KARTWHEEL_JELLY_QUERY_H
#define KARTWHEEL_JELLY_QUERY_H

#include "kartwheel/draw.h"
#include "kartwheel/jelly_world.h"

typedef struct kw_jelly_outline {
    kw_jelly_body body;
    uint64_t user_data;
    /// Its run of the points, in its shape's order.
    uint32_t first, count;
} kw_jelly_outline;

/// The caller's room for outlines. kw_jelly_state's `bodies` and `points` are always enough.
typedef struct kw_jelly_picture {
    /// Points are written as offsets from here: the camera.
    kw_point2 origin;
    kw_jelly_outline *outlines;
    kw_vec2 *points;
    uint32_t outline_capacity, point_capacity;
    /// Set by the call.
    uint32_t outline_count;
} kw_jelly_picture;

/// Writes every outline where it should be drawn in this frame: between the last two ticks, or
/// predicted from the nearest, as `clock_mode` says. After kw_jelly_step it is the tick's own.
KW_API kw_status kw_jelly_display_outlines(const kw_jelly *world, kw_jelly_picture *picture,
                                           kw_error *error);

/// Finds the bodies that hold `point` and have a bit of `mask` in their category. It writes up to
/// `capacity` of them, and sets `count` to how many there are.
KW_API kw_status kw_jelly_overlap_point(const kw_jelly *world, kw_point2 point, uint32_t mask,
                                        kw_jelly_body *bodies, uint32_t capacity, uint32_t *count,
                                        kw_error *error);

typedef struct kw_jelly_hit {
    /// Null if the ray hit nothing.
    kw_jelly_body body;
    uint64_t user_data;
    kw_point2 point;
    /// Out of the body.
    kw_vec2 normal;
    /// Share of the travel done at the hit, 0 to 1. It is 1 if nothing was hit.
    float fraction;
    /// The edge from this point of the body to the next.
    uint32_t edge;
} kw_jelly_hit;

/// Finds where a ray along `travel` from `origin` first enters a body with a bit of `mask` in its
/// category. A ray that starts inside a body leaves it unnoticed.
KW_API kw_status kw_jelly_cast_ray(const kw_jelly *world, kw_point2 origin, kw_vec2 travel,
                                   uint32_t mask, kw_jelly_hit *hit, kw_error *error);

/// Draws in the plane z = 0. KW_DRAW_VEHICLES shows inner springs, joints and pinned points.
KW_API kw_status kw_jelly_draw(const kw_jelly *world, const kw_drawer *drawer, kw_error *error);

#endif
