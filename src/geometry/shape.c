#include "geometry/store.h"

#define SMALLEST_SIZE 0.001f
#define LARGEST_SIZE 1e6f
#define SMALLEST_SCALE 1e-4f
#define LARGEST_SCALE 1e4f

static kw_shape shape_of(int32_t type) {
    return (kw_shape){.type = type, .scale = {1.0f, 1.0f, 1.0f}};
}

static kw_shape round_shape(int32_t type, float radius, float length) {
    kw_shape shape = shape_of(type);
    shape.radius = radius;
    shape.length = length;
    return shape;
}

kw_shape kw_shape_box(kw_vec3 size) {
    kw_shape shape = shape_of(KW_SHAPE_BOX);
    shape.box = size;
    return shape;
}

kw_shape kw_shape_sphere(float radius) {
    return round_shape(KW_SHAPE_SPHERE, radius, 0.0f);
}

kw_shape kw_shape_capsule(float radius, float length) {
    return round_shape(KW_SHAPE_CAPSULE, radius, length);
}

kw_shape kw_shape_cylinder(float radius, float length) {
    return round_shape(KW_SHAPE_CYLINDER, radius, length);
}

kw_shape kw_shape_geometry(const kw_geometry *geometry) {
    // With no geometry it is still of a type that needs some, so its first use says what is wrong.
    kw_shape shape = shape_of(geometry != NULL ? geometry->type : KW_SHAPE_HULL);
    shape.geometry = geometry;
    return shape;
}

static kw_status check_size(float size, float least, const char *name, kw_error *error) {
    return kw_check_number((double)size, (double)least, (double)LARGEST_SIZE, name, error);
}

static kw_status check_scale(float scale, const char *name, kw_error *error) {
    return kw_check_number((double)scale, (double)SMALLEST_SCALE, (double)LARGEST_SCALE, name,
                           error);
}

static kw_status check_geometry(const kw_shape *shape, kw_error *error) {
    static const char *const names[] = {[KW_SHAPE_HULL] = "hull",
                                        [KW_SHAPE_COMPOUND] = "compound",
                                        [KW_SHAPE_MESH] = "mesh",
                                        [KW_SHAPE_HEIGHT_FIELD] = "height field"};
    KW_TRY(kw_require(shape->geometry, "shape.geometry", error));
    if (shape->geometry->type != shape->type) {
        return kw_fail(error, KW_ERROR_ARGUMENT, "shape.type is a %s, but shape.geometry is a %s",
                       names[shape->type], names[shape->geometry->type]);
    }
    kw_vec3 scale = shape->scale;
    KW_TRY(check_scale(scale.x, "shape.scale.x", error));
    KW_TRY(check_scale(scale.y, "shape.scale.y", error));
    KW_TRY(check_scale(scale.z, "shape.scale.z", error));
    if (shape->type == KW_SHAPE_COMPOUND && (scale.x != scale.y || scale.x != scale.z)) {
        return kw_fail(error, KW_ERROR_ARGUMENT,
                       "shape.scale is (%g, %g, %g), but a compound's must be equal on all axes",
                       (double)scale.x, (double)scale.y, (double)scale.z);
    }
    return KW_OK;
}

kw_status kw_shape_check(const kw_shape *shape, kw_error *error) {
    KW_TRY(kw_require(shape, "shape", error));
    KW_TRY(kw_check_number(shape->type, KW_SHAPE_BOX, KW_SHAPE_HEIGHT_FIELD, "shape.type", error));
    switch (shape->type) {
    case KW_SHAPE_BOX:
        KW_TRY(check_size(shape->box.x, SMALLEST_SIZE, "shape.box.x", error));
        KW_TRY(check_size(shape->box.y, SMALLEST_SIZE, "shape.box.y", error));
        return check_size(shape->box.z, SMALLEST_SIZE, "shape.box.z", error);
    case KW_SHAPE_SPHERE:
        return check_size(shape->radius, SMALLEST_SIZE, "shape.radius", error);
    case KW_SHAPE_CAPSULE:
    case KW_SHAPE_CYLINDER:
        KW_TRY(check_size(shape->radius, SMALLEST_SIZE, "shape.radius", error));
        return check_size(shape->length, 0.0f, "shape.length", error);
    default:
        return check_geometry(shape, error);
    }
}

kw_bounds kw_shape_bounds(const kw_shape *shape) {
    float radius = shape->radius;
    switch (shape->type) {
    case KW_SHAPE_BOX:
        return kw_bounds_around(KW_ZERO, kw_scale(shape->box, 0.5f));
    case KW_SHAPE_SPHERE:
        return kw_bounds_around(KW_ZERO, kw_splat(radius));
    case KW_SHAPE_CAPSULE:
        return kw_bounds_around(KW_ZERO, kw_v3(radius, 0.5f * shape->length + radius, radius));
    case KW_SHAPE_CYLINDER:
        return kw_bounds_around(KW_ZERO, kw_v3(radius, 0.5f * shape->length, radius));
    default:
        return (kw_bounds){kw_mul(shape->geometry->bounds.lower, shape->scale),
                           kw_mul(shape->geometry->bounds.upper, shape->scale)};
    }
}

kw_bounds kw_shape_turned_bounds(const kw_shape *shape, const kw_mat3 *axes) {
    if (shape->type == KW_SHAPE_SPHERE) {
        return kw_shape_bounds(shape);
    }
    if (shape->type == KW_SHAPE_CAPSULE || shape->type == KW_SHAPE_CYLINDER) {
        // A disc reaches along each world axis by the part of that axis that lies in its plane.
        kw_vec3 in_plane = kw_add(kw_mul(axes->x, axes->x), kw_mul(axes->z, axes->z));
        kw_vec3 end = shape->type == KW_SHAPE_CAPSULE
                          ? kw_splat(1.0f)
                          : kw_v3(sqrtf(in_plane.x), sqrtf(in_plane.y), sqrtf(in_plane.z));
        kw_vec3 core = kw_scale(kw_abs3(axes->y), 0.5f * shape->length);
        return kw_bounds_around(KW_ZERO, kw_add_scaled(core, end, shape->radius));
    }
    kw_bounds own = kw_shape_bounds(shape);
    return kw_bounds_around(kw_mat3_apply(axes, kw_bounds_center(own)),
                            kw_rotated_extent(axes, kw_bounds_half_size(own)));
}
