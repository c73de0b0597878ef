// Four of the kernel's numbers at once, in fixed point: one for each corner of a face. Each
// operation does to every lane what the one of the same name does to a single number.
#ifndef KW_RALLY_QUAD_FIXED_H
#define KW_RALLY_QUAD_FIXED_H

#include "rally/number_fixed.h"

typedef struct quad {
    int32_t lane[4];
} quad;

typedef struct vecs {
    quad x, y, z;
} vecs;

// Returns the quad whose lane `i` is `expression`.
#define RETURN_LANES(expression)      \
    quad lanes;                       \
    for (int i = 0; i < 4; i++) {     \
        lanes.lane[i] = (expression); \
    }                                 \
    return lanes

static inline quad quad_of(real value) {
    RETURN_LANES(value);
}

static inline quad quad_of4(real a, real b, real c, real d) {
    return (quad){{a, b, c, d}};
}

static inline quad quad_add(quad a, quad b) {
    RETURN_LANES(a.lane[i] + b.lane[i]);
}

static inline quad quad_sub(quad a, quad b) {
    RETURN_LANES(a.lane[i] - b.lane[i]);
}

static inline quad quad_mul(quad value, quad factor) {
    RETURN_LANES(mul(value.lane[i], factor.lane[i]));
}

static inline quad quad_times(quad value, quad factor) {
    RETURN_LANES(times(value.lane[i], factor.lane[i]));
}

static inline quad quad_lesser(quad a, quad b) {
    RETURN_LANES(a.lane[i] < b.lane[i] ? a.lane[i] : b.lane[i]);
}

static inline quad quad_greater(quad a, quad b) {
    RETURN_LANES(a.lane[i] > b.lane[i] ? a.lane[i] : b.lane[i]);
}

static inline quad quad_magnitude(quad value) {
    RETURN_LANES(value.lane[i] < 0 ? -value.lane[i] : value.lane[i]);
}

static inline quad quad_snap(quad value) {
    return value;
}

static inline quad quad_if_positive(quad test, quad yes, quad no) {
    RETURN_LANES(test.lane[i] > 0 ? yes.lane[i] : no.lane[i]);
}

static inline real quad_largest(quad value) {
    real largest = value.lane[0];
    for (int i = 1; i < 4; i++) {
        largest = value.lane[i] > largest ? value.lane[i] : largest;
    }
    return largest;
}

// The lanes at four places, of which 0 to 3 are in `low` and 4 to 7 in `high`.
static inline quad quad_pick(quad low, quad high, int a, int b, int c, int d) {
    const int places[4] = {a, b, c, d};
    RETURN_LANES(places[i] < 4 ? low.lane[places[i] % 4] : high.lane[places[i] % 4]);
}

static inline vec vec_in(const vecs *v, int lane) {
    return (vec){v->x.lane[lane], v->y.lane[lane], v->z.lane[lane]};
}

static inline void put_vec(vecs *v, int lane, vec one) {
    v->x.lane[lane] = one.x;
    v->y.lane[lane] = one.y;
    v->z.lane[lane] = one.z;
}

static inline vecs vecs_load(const vec *four) {
    vecs v;
    for (int i = 0; i < 4; i++) {
        put_vec(&v, i, four[i]);
    }
    return v;
}

static inline void vecs_store(vec *four, vecs v) {
    for (int i = 0; i < 4; i++) {
        four[i] = vec_in(&v, i);
    }
}

static inline real quad_sum(quad value) {
    return value.lane[0] + value.lane[1] + value.lane[2] + value.lane[3];
}

static inline vec vecs_sum(vecs v) {
    return (vec){quad_sum(v.x), quad_sum(v.y), quad_sum(v.z)};
}

static inline quad vecs_dot(vecs a, vecs b) {
    RETURN_LANES(dot(vec_in(&a, i), vec_in(&b, i)));
}

static inline quad vecs_measure(vecs v, vecs *direction) {
    quad length;
    for (int i = 0; i < 4; i++) {
        vec unit;
        length.lane[i] = measure(vec_in(&v, i), &unit);
        put_vec(direction, i, unit);
    }
    return length;
}

static inline quad quad_spring_pull(spring_gains gains, quad stretch, quad speed) {
    RETURN_LANES(spring_pull(gains, stretch.lane[i], speed.lane[i]));
}

#endif
