/// @file
/// Conversions between Kartwheel's axes, units and winding and those of Unity, Unreal and Godot.
/// Each keeps right, up and forward what they are, so nothing is mirrored on screen. Any thread may
/// call these.
#ifndef KARTWHEEL_CONVERT_H
#define KARTWHEEL_CONVERT_H

#include "kartwheel/error.h"

/// Whose axes, units and winding a value is in.
enum {
    KW_SPACE_KARTWHEEL = 0, ///< Right -X, up +Y, forward +Z. Metres. Also glTF's.
    KW_SPACE_UNITY = 1,     ///< Right +X, up +Y, forward +Z. Metres.
    KW_SPACE_UNREAL = 2,    ///< Right +Y, up +Z, forward +X. Centimetres.
    KW_SPACE_GODOT = 3,     ///< Right +X, up +Y, forward -Z, as Godot's cameras face. Metres.
    /// Right -X, up +Y, forward +Z, as models that Godot imports face. Metres.
    KW_SPACE_GODOT_MODEL = 4
};

/// What a vector measures. Kilograms, seconds and radians are the same in every space.
enum {
    KW_AS_DIRECTION = 0, ///< A normal or an aim.
    KW_AS_VECTOR = 1,    ///< A vertex, an offset, a velocity, an acceleration, a force, an impulse.
    KW_AS_SPIN = 2,      ///< An angular velocity, or the axis of a rotation.
    KW_AS_TORQUE = 3,    ///< A torque or an angular impulse.
    KW_AS_SIZE = 4,      ///< The sizes of a box.
    KW_AS_SCALE = 5,     ///< A stretch along each axis.
    KW_AS_INERTIA = 6    ///< The moments of inertia about each axis.
};

/// From one space to another.
typedef struct kw_conversion {
    /// Where the unit X, Y and Z of the first space point in the second.
    kw_vec3 x, y, z;
    /// 1 if a triangle's corners must be taken in the opposite order.
    int32_t rewinds;
    /// Multiplies a length or a speed.
    double length;
} kw_conversion;

/// `from` and `to` are KW_SPACE_ values.
KW_API kw_status kw_conversion_between(int32_t from, int32_t to, kw_conversion *conversion,
                                       kw_error *error);

/// `kind` is a KW_AS_ value. Any other gives NaN, which the rest of the library refuses.
KW_API kw_vec3 kw_convert_vec3(const kw_conversion *conversion, int32_t kind, kw_vec3 vector);
KW_API kw_point kw_convert_point(const kw_conversion *conversion, kw_point point);
KW_API kw_pose kw_convert_pose(const kw_conversion *conversion, const kw_pose *pose);

/// Converts a mesh in place, so that each triangle keeps its front. There are three indices to a
/// triangle. Either array may be NULL.
KW_API void kw_convert_mesh(const kw_conversion *conversion, kw_vec3 *vertices,
                            uint32_t vertex_count, uint32_t *indices, uint32_t triangle_count);

#endif
