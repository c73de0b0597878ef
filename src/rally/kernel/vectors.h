// Four vectors at once: the corners of one face, in the order of their numbers. Each operation is
// the one of vector.h with the same name.
#ifndef KW_RALLY_KERNEL_VECTORS_H
#define KW_RALLY_KERNEL_VECTORS_H

#include "rally/kernel/vector.h"

// In fixed point these look too long to inline, and a call would copy more than they compute.
#if defined(__GNUC__)
#define LANEWISE static inline __attribute__((always_inline))
#else
#define LANEWISE static inline
#endif

LANEWISE quad quad_clamp(quad value, quad low, quad high) {
    return quad_lesser(quad_greater(value, low), high);
}

LANEWISE vecs vecs_of(vec v) {
    return (vecs){quad_of(v.x), quad_of(v.y), quad_of(v.z)};
}

LANEWISE vecs vecs_add(vecs a, vecs b) {
    return (vecs){quad_add(a.x, b.x), quad_add(a.y, b.y), quad_add(a.z, b.z)};
}

LANEWISE vecs vecs_sub(vecs a, vecs b) {
    return (vecs){quad_sub(a.x, b.x), quad_sub(a.y, b.y), quad_sub(a.z, b.z)};
}

LANEWISE vecs vecs_scale(vecs v, quad factor) {
    return (vecs){quad_mul(v.x, factor), quad_mul(v.y, factor), quad_mul(v.z, factor)};
}

LANEWISE vecs vecs_add_scaled(vecs a, vecs b, quad factor) {
    return vecs_add(a, vecs_scale(b, factor));
}

LANEWISE vecs vecs_sub_scaled(vecs a, vecs b, quad factor) {
    return vecs_sub(a, vecs_scale(b, factor));
}

LANEWISE vecs vecs_travel(vecs velocity, fine seconds) {
    quad time = quad_of(seconds);
    return (vecs){quad_times(time, velocity.x), quad_times(time, velocity.y),
                  quad_times(time, velocity.z)};
}

// The vectors at four places, of which 0 to 3 are in `low` and 4 to 7 in `high`.
LANEWISE vecs vecs_pick(vecs low, vecs high, int a, int b, int c, int d) {
    return (vecs){quad_pick(low.x, high.x, a, b, c, d), quad_pick(low.y, high.y, a, b, c, d),
                  quad_pick(low.z, high.z, a, b, c, d)};
}

// Each corner takes the vector of the one that differs from it by `pattern`.
LANEWISE vecs vecs_swap(vecs v, int pattern) {
    return vecs_pick(v, v, pattern, 1 ^ pattern, 2 ^ pattern, 3 ^ pattern);
}

#endif
