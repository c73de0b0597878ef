// Vectors in float, and world points in double, in two dimensions.
#ifndef KW_JELLY_PLANE_H
#define KW_JELLY_PLANE_H

#include "base/scalar.h"

#include "kartwheel/jelly_world.h"

#define KW_ZERO2 ((kw_vec2){0.0f, 0.0f})

static inline kw_vec2 kw_v2(float x, float y) {
    return (kw_vec2){x, y};
}

static inline kw_vec2 kw_add2(kw_vec2 a, kw_vec2 b) {
    return kw_v2(a.x + b.x, a.y + b.y);
}

static inline kw_vec2 kw_sub2(kw_vec2 a, kw_vec2 b) {
    return kw_v2(a.x - b.x, a.y - b.y);
}

static inline kw_vec2 kw_scale2(kw_vec2 v, float factor) {
    return kw_v2(v.x * factor, v.y * factor);
}

// a + b * factor
static inline kw_vec2 kw_add_scaled2(kw_vec2 a, kw_vec2 b, float factor) {
    return kw_add2(a, kw_scale2(b, factor));
}

static inline kw_vec2 kw_lerp2(kw_vec2 from, kw_vec2 to, float share) {
    return kw_add_scaled2(from, kw_sub2(to, from), share);
}

static inline kw_vec2 kw_snap2(kw_vec2 v) {
    return kw_v2(kw_snap(v.x), kw_snap(v.y));
}

static inline float kw_dot2(kw_vec2 a, kw_vec2 b) {
    return a.x * b.x + a.y * b.y;
}

// Positive if `b` points to the left of `a`.
static inline float kw_cross2(kw_vec2 a, kw_vec2 b) {
    return a.x * b.y - a.y * b.x;
}

static inline float kw_length2(kw_vec2 v) {
    return sqrtf(kw_dot2(v, v));
}

// A quarter turn anticlockwise.
static inline kw_vec2 kw_left2(kw_vec2 v) {
    return kw_v2(-v.y, v.x);
}

// The unit vector along `v`, or `fallback` if `v` is too short to have a direction.
static inline kw_vec2 kw_direction2(kw_vec2 v, kw_vec2 fallback) {
    float squared = kw_dot2(v, v);
    return squared > 1e-24f ? kw_scale2(v, 1.0f / sqrtf(squared)) : fallback;
}

static inline kw_vec2 kw_limit2(kw_vec2 v, float most) {
    float squared = kw_dot2(v, v);
    return squared > most * most ? kw_scale2(v, most / sqrtf(squared)) : v;
}

// A rotation is the vector that it turns +X into.
static inline kw_vec2 kw_turn2(float angle) {
    kw_sine_cosine turn = kw_sin_cos(angle);
    return kw_v2(turn.cosine, turn.sine);
}

static inline kw_vec2 kw_rotate2(kw_vec2 turn, kw_vec2 v) {
    return kw_v2(turn.x * v.x - turn.y * v.y, turn.y * v.x + turn.x * v.y);
}

// The offset from `from` to `to`: subtracted in double, then narrowed.
static inline kw_vec2 kw_offset2(kw_point2 from, kw_point2 to) {
    return kw_v2((float)(to.x - from.x), (float)(to.y - from.y));
}

static inline kw_point2 kw_move2(kw_point2 point, kw_vec2 offset) {
    return (kw_point2){point.x + (double)offset.x, point.y + (double)offset.y};
}

typedef struct kw_box2 {
    kw_vec2 low, high;
} kw_box2;

static inline kw_box2 kw_box2_with(kw_box2 box, kw_vec2 point) {
    return (kw_box2){kw_v2(kw_min(box.low.x, point.x), kw_min(box.low.y, point.y)),
                     kw_v2(kw_max(box.high.x, point.x), kw_max(box.high.y, point.y))};
}

static inline kw_box2 kw_box2_between(kw_vec2 a, kw_vec2 b) {
    return kw_box2_with((kw_box2){a, a}, b);
}

// `box`, moved by `shift` and grown by `margin` on every side.
static inline kw_box2 kw_box2_around(kw_box2 box, kw_vec2 shift, float margin) {
    kw_vec2 pad = kw_v2(margin, margin);
    return (kw_box2){kw_sub2(kw_add2(box.low, shift), pad), kw_add2(kw_add2(box.high, shift), pad)};
}

static inline bool kw_box2_meets(kw_box2 a, kw_box2 b) {
    return kw_max(kw_max(a.low.x, b.low.x) - kw_min(a.high.x, b.high.x),
                  kw_max(a.low.y, b.low.y) - kw_min(a.high.y, b.high.y)) <= 0.0f;
}

// Whether the segments from `a` to `b` and from `c` to `d` cross, and do not merely touch.
static inline bool kw_crosses2(kw_vec2 a, kw_vec2 b, kw_vec2 c, kw_vec2 d) {
    kw_vec2 first = kw_sub2(b, a);
    kw_vec2 second = kw_sub2(d, c);
    return kw_max(kw_cross2(first, kw_sub2(c, a)) * kw_cross2(first, kw_sub2(d, a)),
                  kw_cross2(second, kw_sub2(a, c)) * kw_cross2(second, kw_sub2(b, c))) < 0.0f;
}

// What the edge from `a` to `b` adds to the number of times that an outline winds anticlockwise
// round `point`. It casts a ray up, and an edge holds its left end but not its right, so that a ray
// through a corner counts once.
static inline int kw_winding2(kw_vec2 a, kw_vec2 b, kw_vec2 point) {
    int leftward = (b.x <= point.x) - (a.x <= point.x);
    float side = kw_cross2(kw_sub2(b, a), kw_sub2(point, a));
    return leftward * (side * (float)leftward > 0.0f);
}

#endif
