#include "geometry/store.h"

#include "base/float_mode.h"
#include "geometry/precise.h"

// Returns whether that was the last hold. The count is the one member that changes.
static bool let_go(const kw_geometry *geometry) {
    return geometry != NULL && kw_counter_add(&((kw_geometry *)geometry)->holds, -1) == 1;
}

static void free_blocks(kw_geometry *geometry) {
    for (uint32_t i = 0; i < geometry->block_count; i++) {
        kw_release(&geometry->memory, geometry->blocks[i].start, geometry->blocks[i].bytes, 1);
    }
    kw_release(&geometry->memory, geometry, 1, sizeof *geometry);
}

kw_geometry *kw_geometry_build(int32_t type, kw_geometry_builder *build, const void *input,
                               const kw_allocator *allocator, kw_error *error) {
    kw_memory memory;
    if (kw_memory_start(&memory, allocator, error) != KW_OK) {
        return NULL;
    }
    kw_geometry *geometry = kw_allocate(&memory, 1, sizeof *geometry, error);
    if (geometry == NULL) {
        return NULL;
    }
    geometry->type = type;
    geometry->memory = memory;
    geometry->bounds = KW_NO_BOUNDS;
    kw_geometry_hold(geometry);

    kw_float_mode mode = kw_float_mode_enter();
    kw_status status = build(geometry, input, error);
    kw_float_mode_leave(mode);
    if (status != KW_OK) {
        free_blocks(geometry);
        return NULL;
    }
    geometry->reach = kw_max3(kw_neg(geometry->bounds.lower), geometry->bounds.upper);
    return geometry;
}

void *kw_geometry_allocate(kw_geometry *geometry, size_t count, size_t item_size, kw_error *error) {
    void *start = kw_allocate(&geometry->memory, count, item_size, error);
    if (start != NULL) {
        geometry->blocks[geometry->block_count].start = start;
        geometry->blocks[geometry->block_count++].bytes = count * item_size;
    }
    return start;
}

void kw_geometry_hold(const kw_geometry *geometry) {
    if (geometry != NULL) {
        (void)kw_counter_add(&((kw_geometry *)geometry)->holds, 1);
    }
}

void kw_geometry_drop(const kw_geometry *geometry) {
    if (!let_go(geometry)) {
        return;
    }
    for (uint32_t i = 0; geometry->type == KW_SHAPE_COMPOUND && i < geometry->count; i++) {
        const kw_geometry *hull = geometry->parts[i].shape.geometry;
        if (let_go(hull)) {
            free_blocks((kw_geometry *)hull);
        }
    }
    free_blocks((kw_geometry *)geometry);
}

void kw_geometry_release(kw_geometry *geometry) {
    kw_geometry_drop(geometry);
}

uint64_t kw_geometry_hash(const kw_geometry *geometry) {
    return geometry != NULL ? geometry->hash : 0;
}

kw_status kw_geometry_read(const kw_geometry *geometry, kw_geometry_info *info, kw_error *error) {
    KW_TRY(kw_require(geometry, "geometry", error));
    KW_TRY(kw_require(info, "info", error));
    *info = (kw_geometry_info){.hash = geometry->hash,
                               .bytes = geometry->memory.bytes,
                               .type = geometry->type,
                               .count = geometry->count,
                               .lower = geometry->bounds.lower,
                               .upper = geometry->bounds.upper};
    return KW_OK;
}

kw_status kw_check_vertices(const kw_vec3 *vertices, uint32_t count, const char *name,
                            kw_error *error) {
    KW_TRY(kw_require(vertices, name, error));
    for (uint32_t i = 0; i < count; i++) {
        if (kw_check_point(kw_widen(vertices[i]), "", error) != KW_OK) {
            kw_error_prefix(error, "%s[%lu]", name, (unsigned long)i);
            return KW_ERROR_ARGUMENT;
        }
    }
    return KW_OK;
}
