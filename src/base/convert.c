// Every conversion swaps and negates axes, which is exact. Only a change of unit rounds.
#include "base/error.h"
#include "base/float_mode.h"
#include "base/vec.h"

#include "kartwheel/convert.h"

typedef struct space {
    kw_vec3 right, up, forward;
    float units_per_metre;
    // Whether a triangle's corners run clockwise to one who looks at its front.
    bool clockwise;
} space;

static const space spaces[] = {
    [KW_SPACE_KARTWHEEL] = {{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}, 1.0f, false},
    [KW_SPACE_UNITY] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, 1.0f, true},
    [KW_SPACE_UNREAL] = {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}, 100.0f, false},
    [KW_SPACE_GODOT] = {{1, 0, 0}, {0, 1, 0}, {0, 0, -1}, 1.0f, true},
    [KW_SPACE_GODOT_MODEL] = {{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}, 1.0f, true},
};

static kw_vec3 carry(const space *from, const space *to, kw_vec3 v) {
    kw_vec3 carried = kw_scale(to->right, kw_dot(v, from->right));
    carried = kw_add_scaled(carried, to->up, kw_dot(v, from->up));
    return kw_add_scaled(carried, to->forward, kw_dot(v, from->forward));
}

kw_status kw_conversion_between(int32_t from, int32_t to, kw_conversion *conversion,
                                kw_error *error) {
    KW_TRY(kw_check_number(from, KW_SPACE_KARTWHEEL, KW_SPACE_GODOT_MODEL, "from", error));
    KW_TRY(kw_check_number(to, KW_SPACE_KARTWHEEL, KW_SPACE_GODOT_MODEL, "to", error));
    KW_TRY(kw_require(conversion, "conversion", error));
    const space *first = &spaces[from], *second = &spaces[to];
    kw_float_mode earlier = kw_float_mode_enter();
    *conversion = (kw_conversion){
        .x = carry(first, second, kw_v3(1.0f, 0.0f, 0.0f)),
        .y = carry(first, second, kw_v3(0.0f, 1.0f, 0.0f)),
        .z = carry(first, second, kw_v3(0.0f, 0.0f, 1.0f)),
        .rewinds = first->clockwise != second->clockwise,
        .length = (double)second->units_per_metre / (double)first->units_per_metre,
    };
    kw_float_mode_leave(earlier);
    return KW_OK;
}

static kw_point turned(const kw_conversion *by, kw_point p, double factor) {
    return (kw_point){
        factor * (p.x * (double)by->x.x + p.y * (double)by->y.x + p.z * (double)by->z.x),
        factor * (p.x * (double)by->x.y + p.y * (double)by->y.y + p.z * (double)by->z.y),
        factor * (p.x * (double)by->x.z + p.y * (double)by->y.z + p.z * (double)by->z.z)};
}

static kw_vec3 turned_vec3(const kw_conversion *by, kw_vec3 v, double factor) {
    kw_point p = turned(by, (kw_point){(double)v.x, (double)v.y, (double)v.z}, factor);
    return kw_v3((float)p.x, (float)p.y, (float)p.z);
}

// -1 between a right-handed space and a left-handed one, where every cross product changes sign.
static double handedness(const kw_conversion *by) {
    return (double)kw_dot(kw_cross(by->x, by->y), by->z);
}

// For a number that belongs to each axis, and has no direction along it.
static kw_vec3 reordered(const kw_conversion *by, kw_vec3 v, double factor) {
    kw_conversion unsigned_axes = {.x = kw_abs3(by->x), .y = kw_abs3(by->y), .z = kw_abs3(by->z)};
    return turned_vec3(&unsigned_axes, v, factor);
}

static kw_vec3 convert(const kw_conversion *by, int32_t kind, kw_vec3 v) {
    double area = by->length * by->length;
    switch (kind) {
    case KW_AS_DIRECTION:
        return turned_vec3(by, v, 1.0);
    case KW_AS_VECTOR:
        return turned_vec3(by, v, by->length);
    case KW_AS_SPIN:
        return turned_vec3(by, v, handedness(by));
    case KW_AS_TORQUE:
        return turned_vec3(by, v, handedness(by) * area);
    case KW_AS_SIZE:
        return reordered(by, v, by->length);
    case KW_AS_SCALE:
        return reordered(by, v, 1.0);
    case KW_AS_INERTIA:
        return reordered(by, v, area);
    default:
        return kw_splat(NAN);
    }
}

kw_vec3 kw_convert_vec3(const kw_conversion *conversion, int32_t kind, kw_vec3 vector) {
    kw_float_mode earlier = kw_float_mode_enter();
    kw_vec3 converted = convert(conversion, kind, vector);
    kw_float_mode_leave(earlier);
    return converted;
}

kw_point kw_convert_point(const kw_conversion *conversion, kw_point point) {
    kw_float_mode earlier = kw_float_mode_enter();
    kw_point converted = turned(conversion, point, conversion->length);
    kw_float_mode_leave(earlier);
    return converted;
}

kw_pose kw_convert_pose(const kw_conversion *conversion, const kw_pose *pose) {
    kw_quat q = pose->rotation;
    kw_vec3 axis = kw_convert_vec3(conversion, KW_AS_SPIN, kw_v3(q.x, q.y, q.z));
    return (kw_pose){kw_convert_point(conversion, pose->position), {axis.x, axis.y, axis.z, q.w}};
}

void kw_convert_mesh(const kw_conversion *conversion, kw_vec3 *vertices, uint32_t vertex_count,
                     uint32_t *indices, uint32_t triangle_count) {
    for (uint32_t i = 0; vertices != NULL && i < vertex_count; i++) {
        vertices[i] = kw_convert_vec3(conversion, KW_AS_VECTOR, vertices[i]);
    }
    for (size_t i = 0; indices != NULL && conversion->rewinds && i < triangle_count; i++) {
        uint32_t *corners = &indices[3 * i];
        uint32_t second = corners[1];
        corners[1] = corners[2];
        corners[2] = second;
    }
}
