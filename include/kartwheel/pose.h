/// @file
/// The little pose arithmetic that a game needs at the boundary. It gives the same bits on every
/// machine, which the C library's sin and cos do not. Any thread may call these.
#ifndef KARTWHEEL_POSE_H
#define KARTWHEEL_POSE_H

#include "kartwheel/types.h"

/// An upright pose. `heading` turns it about +Y, from facing +Z toward +X.
KW_API kw_pose kw_pose_at(double x, double y, double z, float heading);

/// The pose `local`, given in the frame of `parent`, in the frame that `parent` is in.
KW_API kw_pose kw_pose_compose(const kw_pose *parent, const kw_pose *local);

/// Writes a column-major 4 x 4 matrix for drawing, with the position taken relative to `origin`
/// (the camera, say) before it is narrowed to float.
KW_API void kw_pose_matrix(const kw_pose *pose, kw_point origin, float matrix[16]);

/// The rotation by `angle` about `axis`, of any length. No rotation if the axis is zero.
KW_API kw_quat kw_quat_from_axis_angle(kw_vec3 axis, float angle);

/// `vector` turned by the unit quaternion `rotation`.
KW_API kw_vec3 kw_quat_rotate(kw_quat rotation, kw_vec3 vector);

#endif
