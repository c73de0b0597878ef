#include "geometry/store.h"

#include "base/hash.h"

typedef struct part_list {
    const kw_part *parts;
    uint32_t count;
} part_list;

static kw_status check_part(const kw_part *part, kw_error *error) {
    KW_TRY(kw_shape_check(&part->shape, error));
    if (!kw_shape_is_convex(&part->shape) || part->shape.type == KW_SHAPE_CYLINDER) {
        return kw_fail(error, KW_ERROR_ARGUMENT,
                       "shape.type is %d, but must be a box, a sphere, a capsule or a hull",
                       (int)part->shape.type);
    }
    KW_TRY(kw_check_vector(part->offset, KW_MAX_COORDINATE, "offset", error));
    return kw_check_rotation(part->rotation, "rotation", error);
}

// Without the members that its type does not use, which may hold anything.
static kw_shape clean_shape(const kw_shape *given) {
    kw_shape shape;
    if (given->type == KW_SHAPE_BOX) {
        shape = kw_shape_box(given->box);
    } else if (given->type == KW_SHAPE_SPHERE) {
        shape = kw_shape_sphere(given->radius);
    } else if (given->type == KW_SHAPE_CAPSULE) {
        shape = kw_shape_capsule(given->radius, given->length);
    } else {
        shape = kw_shape_geometry(given->geometry);
        shape.scale = given->scale;
    }
    shape.surface = given->surface;
    return shape;
}

static kw_compound_part make_part(const kw_part *given) {
    kw_compound_part part = {.shape = clean_shape(&given->shape),
                             .offset = given->offset,
                             .axes = kw_mat3_from_quat(kw_quat_normalize(given->rotation))};
    kw_bounds turned = kw_shape_turned_bounds(&part.shape, &part.axes);
    part.bounds = (kw_bounds){kw_add(turned.lower, part.offset), kw_add(turned.upper, part.offset)};
    return part;
}

static void hash_part(kw_hasher *hasher, const kw_compound_part *part) {
    const kw_shape *shape = &part->shape;
    uint64_t names[] = {(uint64_t)shape->type, shape->surface, kw_geometry_hash(shape->geometry)};
    kw_vec3 sizes[] = {shape->box, shape->scale, {shape->radius, shape->length, 0.0f}};
    kw_hash_add(hasher, names, sizeof names);
    kw_hash_add(hasher, sizes, sizeof sizes);
    kw_hash_add(hasher, &part->offset, sizeof part->offset);
    kw_hash_add(hasher, &part->axes, sizeof part->axes);
}

static kw_status build_compound(kw_geometry *geometry, const void *input, kw_error *error) {
    const part_list *list = input;
    KW_TRY(kw_check_number(list->count, 1, KW_MAX_COMPOUND_PARTS, "count", error));
    KW_TRY(kw_require(list->parts, "parts", error));
    for (uint32_t i = 0; i < list->count; i++) {
        if (check_part(&list->parts[i], error) != KW_OK) {
            kw_error_prefix(error, "parts[%lu].", (unsigned long)i);
            return KW_ERROR_ARGUMENT;
        }
    }
    kw_compound_part *parts = kw_geometry_allocate(geometry, list->count, sizeof *parts, error);
    if (parts == NULL) {
        return KW_ERROR_MEMORY;
    }
    kw_hasher hasher = {0};
    kw_hash_add(&hasher, &geometry->type, sizeof geometry->type);
    for (uint32_t i = 0; i < list->count; i++) {
        parts[i] = make_part(&list->parts[i]);
        kw_geometry_hold(parts[i].shape.geometry);
        hash_part(&hasher, &parts[i]);
        geometry->bounds = kw_bounds_join(geometry->bounds, parts[i].bounds);
    }
    geometry->parts = parts;
    geometry->count = list->count;
    geometry->hash = kw_hash_value(&hasher);
    return KW_OK;
}

kw_geometry *kw_compound_create(const kw_part *parts, uint32_t count, const kw_allocator *allocator,
                                kw_error *error) {
    part_list list = {parts, count};
    return kw_geometry_build(KW_SHAPE_COMPOUND, build_compound, &list, allocator, error);
}

kw_placed kw_place_part(const kw_placed *compound, uint32_t index, kw_shape *shape) {
    const kw_compound_part *part = &compound->shape->geometry->parts[index];
    kw_vec3 offset = kw_scale(part->offset, compound->shape->scale.x);
    *shape = kw_part_shape(compound->shape, index);
    return (kw_placed){shape, kw_move(compound->origin, kw_mat3_apply(&compound->axes, offset)),
                       kw_mat3_mul(&compound->axes, &part->axes), NULL};
}
