// The rally kernel is one source over a number type. A translation unit includes quad_fixed.h or
// quad_float.h, which bring their numbers, then the parts of the kernel that it needs.
//
// Every point has unit mass, so an impulse is a change of velocity.
#ifndef KW_RALLY_KERNEL_VECTOR_H
#define KW_RALLY_KERNEL_VECTOR_H

#define ONE FINE(1, 1)
#define NOUGHT ((vec){0, 0, 0})

static inline real lesser(real a, real b) {
    return a < b ? a : b;
}

static inline real greater(real a, real b) {
    return a > b ? a : b;
}

static inline real magnitude(real value) {
    return value < 0 ? -value : value;
}

static inline real clamp(real value, real low, real high) {
    return lesser(greater(value, low), high);
}

// `value`, no further from zero than `most`.
static inline real cap(real value, real most) {
    return clamp(value, -most, most);
}

static inline real blend(real from, real to, fine share) {
    return from + mul(to - from, share);
}

// part / whole, but at most 1. Neither is negative.
static inline fine share_of(real part, real whole) {
    return part < whole ? over(part, whole) : ONE;
}

static inline vec add(vec a, vec b) {
    return (vec){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vec sub(vec a, vec b) {
    return (vec){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline vec negate(vec v) {
    return (vec){-v.x, -v.y, -v.z};
}

static inline vec halve(vec v) {
    return (vec){v.x / 2, v.y / 2, v.z / 2};
}

// One of the two is fine, and the result is of the kind of the other.
static inline vec scale(vec v, fine factor) {
    return (vec){mul(v.x, factor), mul(v.y, factor), mul(v.z, factor)};
}

static inline vec add_scaled(vec a, vec b, fine factor) {
    return add(a, scale(b, factor));
}

// How far `velocity` goes in `seconds`.
static inline vec travel(vec velocity, fine seconds) {
    return (vec){times(seconds, velocity.x), times(seconds, velocity.y),
                 times(seconds, velocity.z)};
}

// `v` without its part along the unit vector `normal`.
static inline vec flatten(vec v, vec normal) {
    return add_scaled(v, normal, -dot(v, normal));
}

static inline real length_of(vec v) {
    vec direction;
    return measure(v, &direction);
}

// The unit vector along the fine vector `v`, or `fallback` if it is too short to trust.
static inline vec direction_of(vec v, vec fallback) {
    vec direction;
    return measure(v, &direction) > FINE(1, 256) ? direction : fallback;
}

static inline vec mean_of(const vec *vectors, int32_t count) {
    vec sum = NOUGHT;
    for (int32_t i = 0; i < count; i++) {
        sum = add(sum, vectors[i]);
    }
    return (vec){sum.x / (real)count, sum.y / (real)count, sum.z / (real)count};
}

// Unit vectors at right angles.
typedef struct axes {
    vec left, up, forward;
} axes;

// The axes with this `forward`, and as near to this `left` as can be. Any input gives valid axes.
static inline axes axes_toward(vec forward, vec left) {
    forward = direction_of(forward, (vec){0, 0, ONE});
    vec up;
    if (measure(cross(forward, left), &up) < FINE(1, 64)) {
        vec other = magnitude(forward.x) < FINE(1, 2) ? (vec){ONE, 0, 0} : (vec){0, 0, ONE};
        (void)measure(cross(forward, other), &up);
    }
    return (axes){cross(up, forward), up, forward};
}

static inline vec into_axes(const axes *frame, vec v) {
    return (vec){dot(v, frame->left), dot(v, frame->up), dot(v, frame->forward)};
}

static inline vec out_of_axes(const axes *frame, vec v) {
    return add_scaled(add_scaled(scale(frame->left, v.x), frame->up, v.y), frame->forward, v.z);
}

#endif
