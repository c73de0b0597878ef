#include "base/rotation.h"

#include "kartwheel/pose.h"

kw_quat kw_quat_exp_wide_turn(kw_vec3 turn) {
    float angle = kw_length(turn);
    kw_sine_cosine half = kw_sin_cos(0.5f * angle);
    float along = half.sine / angle;
    return (kw_quat){turn.x * along, turn.y * along, turn.z * along, half.cosine};
}

kw_vec3 kw_quat_log(kw_quat q) {
    kw_vec3 axis = kw_scale(kw_v3(q.x, q.y, q.z), kw_sign(q.w));
    float sine = kw_length(axis);
    if (sine < FLT_EPSILON) {
        return kw_scale(axis, 2.0f);
    }
    return kw_scale(axis, 2.0f * kw_atan2(sine, fabsf(q.w)) / sine);
}

kw_quat kw_quat_from_mat3(const kw_mat3 *m) {
    // Each candidate is the quaternion times four times one of its components. The largest is the
    // best conditioned.
    float xy = m->x.y + m->y.x, xz = m->z.x + m->x.z, yz = m->y.z + m->z.y;
    float wx = m->y.z - m->z.y, wy = m->z.x - m->x.z, wz = m->x.y - m->y.x;
    kw_quat q;
    if (m->z.z < 0.0f) {
        q = m->x.x > m->y.y ? (kw_quat){1.0f + m->x.x - m->y.y - m->z.z, xy, xz, wx}
                            : (kw_quat){xy, 1.0f - m->x.x + m->y.y - m->z.z, yz, wy};
    } else {
        q = m->x.x < -m->y.y ? (kw_quat){xz, yz, 1.0f - m->x.x - m->y.y + m->z.z, wz}
                             : (kw_quat){wx, wy, wz, 1.0f + m->x.x + m->y.y + m->z.z};
    }
    return kw_quat_normalize(q);
}

kw_quat kw_quat_facing(kw_vec3 forward, kw_vec3 up) {
    kw_vec3 left = kw_direction(kw_flatten(kw_cross(up, forward), up), kw_perpendicular(up));
    kw_mat3 axes = {left, up, kw_cross(left, up)};
    return kw_quat_from_mat3(&axes);
}

kw_mat3 kw_mat3_inverse(const kw_mat3 *m) {
    // Scaled to order one first: the determinant of a huge or tiny tensor leaves float's range.
    kw_vec3 largest = kw_max3(kw_abs3(m->x), kw_max3(kw_abs3(m->y), kw_abs3(m->z)));
    float size = kw_max(largest.x, kw_max(largest.y, largest.z));
    if (!(size > FLT_MIN)) {
        return kw_mat3_diagonal(KW_ZERO);
    }
    kw_mat3 unit = kw_mat3_scale(m, 1.0f / size);
    kw_mat3 cofactors = {kw_cross(unit.y, unit.z), kw_cross(unit.z, unit.x),
                         kw_cross(unit.x, unit.y)};
    float determinant = kw_dot(unit.x, cofactors.x) * size;
    if (!(fabsf(determinant) > FLT_MIN)) {
        return kw_mat3_diagonal(KW_ZERO);
    }
    kw_mat3 adjugate = kw_mat3_transpose(&cofactors);
    return kw_mat3_scale(&adjugate, 1.0f / determinant);
}

kw_quat kw_quat_from_axis_angle(kw_vec3 axis, float angle) {
    return kw_quat_exp(kw_scale(kw_direction(axis, KW_ZERO), angle));
}

kw_vec3 kw_quat_rotate(kw_quat rotation, kw_vec3 vector) {
    return kw_rotate(rotation, vector);
}

kw_pose kw_pose_at(double x, double y, double z, float heading) {
    return (kw_pose){{x, y, z}, kw_quat_from_axis_angle(KW_UP, heading)};
}

kw_pose kw_pose_compose(const kw_pose *parent, const kw_pose *local) {
    kw_vec3 offset = kw_offset((kw_point){0.0, 0.0, 0.0}, local->position);
    return (kw_pose){kw_move(parent->position, kw_rotate(parent->rotation, offset)),
                     kw_quat_normalize(kw_quat_mul(parent->rotation, local->rotation))};
}

void kw_pose_matrix(const kw_pose *pose, kw_point origin, float matrix[16]) {
    kw_mat3 axes = kw_mat3_from_quat(pose->rotation);
    const kw_vec3 columns[4] = {axes.x, axes.y, axes.z, kw_offset(origin, pose->position)};
    for (size_t i = 0; i < 4; i++) {
        matrix[4 * i] = columns[i].x;
        matrix[4 * i + 1] = columns[i].y;
        matrix[4 * i + 2] = columns[i].z;
        matrix[4 * i + 3] = i == 3 ? 1.0f : 0.0f;
    }
}
