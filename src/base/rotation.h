// Quaternions, and 3 x 3 matrices.
#ifndef KW_BASE_ROTATION_H
#define KW_BASE_ROTATION_H

#include "base/vec.h"

#define KW_NO_ROTATION ((kw_quat){0.0f, 0.0f, 0.0f, 1.0f})

// Columns. For a rotation they are where the axes end up: left, up and forward.
typedef struct kw_mat3 {
    kw_vec3 x, y, z;
} kw_mat3;

// The rotation `b`, then `a`.
static inline kw_quat kw_quat_mul(kw_quat a, kw_quat b) {
    return (kw_quat){(a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y),
                     (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
                     (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x),
                     a.w * b.w - (a.x * b.x + a.y * b.y + a.z * b.z)};
}

static inline kw_quat kw_quat_inverse(kw_quat q) {
    return (kw_quat){-q.x, -q.y, -q.z, q.w};
}

static inline float kw_quat_dot(kw_quat a, kw_quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

#define KW_UNIT_ROUNDING (3.0f * FLT_EPSILON)

// A quaternion that is already unit to rounding comes back bit for bit, so that a pose which was
// read can be handed back without a change, and a body at rest stays exactly at rest.
static inline kw_quat kw_quat_normalize(kw_quat q) {
    float squared = kw_quat_dot(q, q);
    if (fabsf(squared - 1.0f) <= KW_UNIT_ROUNDING) {
        return q;
    }
    float factor = 1.0f / sqrtf(squared);
    return (kw_quat){q.x * factor, q.y * factor, q.z * factor, q.w * factor};
}

static inline kw_vec3 kw_rotate(kw_quat q, kw_vec3 v) {
    kw_vec3 axis = kw_v3(q.x, q.y, q.z);
    kw_vec3 twice = kw_scale(kw_cross(axis, v), 2.0f);
    return kw_add(kw_add_scaled(v, twice, q.w), kw_cross(axis, twice));
}

static inline kw_vec3 kw_unrotate(kw_quat q, kw_vec3 v) {
    return kw_rotate(kw_quat_inverse(q), v);
}

// Below this, three terms of each series are exact in float. Most ticks turn less.
#define KW_SMALL_TURN_SQUARED 0.04f

// Call it through kw_quat_exp.
kw_quat kw_quat_exp_wide_turn(kw_vec3 turn);

// The rotation about `turn` by its length.
static inline kw_quat kw_quat_exp(kw_vec3 turn) {
    float squared = kw_length_squared(turn);
    if (!(squared < KW_SMALL_TURN_SQUARED)) {
        return kw_quat_exp_wide_turn(turn);
    }
    float along = 0.5f - squared * (1.0f / 48.0f - squared * (1.0f / 3840.0f));
    float w = 1.0f - squared * (1.0f / 8.0f - squared * (1.0f / 384.0f));
    return (kw_quat){turn.x * along, turn.y * along, turn.z * along, w};
}

// The inverse of kw_quat_exp, the short way round.
kw_vec3 kw_quat_log(kw_quat q);

// `q`, turned further by `turn` in world axes.
static inline kw_quat kw_quat_turn(kw_quat q, kw_vec3 turn) {
    return kw_quat_normalize(kw_quat_mul(kw_quat_exp(turn), q));
}

// The turn in world axes that takes `from` to `to`, the short way round.
static inline kw_vec3 kw_turn_between(kw_quat from, kw_quat to) {
    return kw_quat_log(kw_quat_mul(to, kw_quat_inverse(from)));
}

// At an even rate, the short way round.
static inline kw_quat kw_quat_blend(kw_quat from, kw_quat to, float share) {
    return kw_quat_turn(from, kw_scale(kw_turn_between(from, to), share));
}

// The rotation that takes +Y to the unit vector `up`, and +Z as near to `forward` as it can.
kw_quat kw_quat_facing(kw_vec3 forward, kw_vec3 up);

static inline kw_mat3 kw_mat3_from_quat(kw_quat q) {
    float xx = q.x * q.x, yy = q.y * q.y, zz = q.z * q.z;
    float xy = q.x * q.y, xz = q.x * q.z, yz = q.y * q.z;
    float wx = q.w * q.x, wy = q.w * q.y, wz = q.w * q.z;
    return (kw_mat3){{1.0f - 2.0f * (yy + zz), 2.0f * (xy + wz), 2.0f * (xz - wy)},
                     {2.0f * (xy - wz), 1.0f - 2.0f * (xx + zz), 2.0f * (yz + wx)},
                     {2.0f * (xz + wy), 2.0f * (yz - wx), 1.0f - 2.0f * (xx + yy)}};
}

kw_quat kw_quat_from_mat3(const kw_mat3 *m);

static inline kw_mat3 kw_mat3_diagonal(kw_vec3 d) {
    return (kw_mat3){{d.x, 0.0f, 0.0f}, {0.0f, d.y, 0.0f}, {0.0f, 0.0f, d.z}};
}

// m v
static inline kw_vec3 kw_mat3_apply(const kw_mat3 *m, kw_vec3 v) {
    return kw_add_scaled(kw_add_scaled(kw_scale(m->x, v.x), m->y, v.y), m->z, v.z);
}

// transpose(m) v: for a rotation, from world axes into its own.
static inline kw_vec3 kw_mat3_unapply(const kw_mat3 *m, kw_vec3 v) {
    return kw_v3(kw_dot(m->x, v), kw_dot(m->y, v), kw_dot(m->z, v));
}

static inline kw_mat3 kw_mat3_mul(const kw_mat3 *a, const kw_mat3 *b) {
    return (kw_mat3){kw_mat3_apply(a, b->x), kw_mat3_apply(a, b->y), kw_mat3_apply(a, b->z)};
}

static inline kw_mat3 kw_mat3_transpose(const kw_mat3 *m) {
    return (kw_mat3){{m->x.x, m->y.x, m->z.x}, {m->x.y, m->y.y, m->z.y}, {m->x.z, m->y.z, m->z.z}};
}

static inline kw_mat3 kw_mat3_scale(const kw_mat3 *m, float factor) {
    return (kw_mat3){kw_scale(m->x, factor), kw_scale(m->y, factor), kw_scale(m->z, factor)};
}

// A tensor in a body's axes, such as its inertia, in world axes: r m transpose(r).
static inline kw_mat3 kw_mat3_rotate(const kw_mat3 *m, const kw_mat3 *rotation) {
    kw_mat3 turned = kw_mat3_mul(rotation, m);
    kw_mat3 back = kw_mat3_transpose(rotation);
    return kw_mat3_mul(&turned, &back);
}

// All zero if `m` has no inverse.
kw_mat3 kw_mat3_inverse(const kw_mat3 *m);

// Half the sizes of the axis-aligned box round a rotated one.
static inline kw_vec3 kw_rotated_extent(const kw_mat3 *rotation, kw_vec3 half_size) {
    kw_mat3 absolute = {kw_abs3(rotation->x), kw_abs3(rotation->y), kw_abs3(rotation->z)};
    return kw_mat3_apply(&absolute, half_size);
}

#endif
