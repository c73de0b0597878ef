// Ear clipping, in the plane across the polygon's mean normal.
#include "data/polygon.h"

#include <string.h>

typedef struct polygon {
    const kw_vec3 *vertices;
    const uint32_t *corners;
    uint32_t count;
    kw_vec3 normal;
} polygon;

static kw_vec3 corner_at(const polygon *face, uint32_t i) {
    return face->vertices[face->corners[i % face->count]];
}

static kw_vec3 mean_normal(const polygon *face) {
    kw_vec3 first = corner_at(face, 0), sum = kw_splat(0.0f);
    for (uint32_t i = 2; i < face->count; i++) {
        kw_vec3 from = kw_sub(corner_at(face, i - 1), first);
        sum = kw_add(sum, kw_cross(from, kw_sub(corner_at(face, i), first)));
    }
    // Only its direction matters, and products with its whole length could overflow.
    kw_vec3 size = kw_abs3(sum);
    return kw_scale(sum, 1.0f / kw_max(kw_max(size.x, size.y), kw_max(size.z, FLT_MIN)));
}

// Positive if `point` is to the left of the line from `a` to `b`, seen from the front.
static float side(const polygon *face, kw_vec3 a, kw_vec3 b, kw_vec3 point) {
    return kw_dot(kw_cross(kw_sub(b, a), kw_sub(point, a)), face->normal);
}

static bool same_place(kw_vec3 a, kw_vec3 b) {
    return kw_is_zero(kw_sub(a, b));
}

// A corner that turns left, and whose triangle holds no other. The bridge to a hole visits its two
// ends twice, so a corner in the same place as one of the three does not count.
static bool is_ear(const polygon *face, uint32_t tip) {
    kw_vec3 a = corner_at(face, tip + face->count - 1);
    kw_vec3 b = corner_at(face, tip), c = corner_at(face, tip + 1);
    if (same_place(a, b) || same_place(b, c) || same_place(c, a)) {
        return true;
    }
    bool clear = side(face, a, b, c) > 0.0f;
    for (uint32_t i = 2; clear && i + 1 < face->count; i++) {
        kw_vec3 p = corner_at(face, tip + i);
        clear = side(face, c, a, p) < 0.0f || side(face, a, b, p) < 0.0f ||
                side(face, b, c, p) < 0.0f || same_place(p, a) || same_place(p, b) ||
                same_place(p, c);
    }
    return clear;
}

void kw_triangulate(const kw_vec3 *vertices, uint32_t *corners, uint32_t count, uint32_t *indices) {
    polygon face = {vertices, corners, count, {0.0f, 0.0f, 0.0f}};
    face.normal = mean_normal(&face);
    // Starting at the second corner cuts a convex face into the fan that other programs draw.
    uint32_t tip = 1, misses = 0;
    while (face.count >= 3) {
        // A polygon that crosses itself, or has no area, may have no ear. The rest is then a fan.
        if (face.count > 3 && misses < face.count && !is_ear(&face, tip)) {
            misses++;
            tip = (tip + 1) % face.count;
            continue;
        }
        misses = misses < face.count ? 0 : misses;
        *indices++ = corners[(tip + face.count - 1) % face.count];
        *indices++ = corners[tip];
        *indices++ = corners[(tip + 1) % face.count];
        face.count--;
        memmove(&corners[tip], &corners[tip + 1], (face.count - tip) * sizeof *corners);
        tip %= face.count;
    }
}
