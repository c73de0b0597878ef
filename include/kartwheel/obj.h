/// @file
/// kartwheel::data: meshes from Wavefront OBJ files. Any thread may call these.
///
/// Paths are UTF-8. Text may be UTF-8, UTF-16 or UTF-32, with any line endings, and the locale does
/// not matter. A message about a file names it and the line. `allocator` may be NULL.
#ifndef KARTWHEEL_OBJ_H
#define KARTWHEEL_OBJ_H

#include "kartwheel/geometry.h"

/// The most bytes in a file, corners in a face, and materials in a file.
#define KW_MAX_OBJ_BYTES 1073741824
#define KW_MAX_OBJ_CORNERS 4096
#define KW_MAX_OBJ_MATERIALS 4096

/// Which way is up in a file.
enum {
    KW_UP_Y = 0,
    KW_UP_Z = 1 ///< The file's (x, y, z) becomes (x, z, -y).
};

typedef struct kw_obj_material {
    const char *name;
    /// 0 to 65535.
    uint32_t surface;
} kw_obj_material;

typedef struct kw_obj_def {
    uint32_t size;
    /// Metres in one of the file's units, 1e-6 to 1e6.
    float scale;
    /// A KW_UP_ value.
    int32_t up;
    /// As in kw_mesh_def.
    float smooth_angle;
    /// The surface of each `usemtl` name; others get 0. If this is NULL, names are numbered from 1
    /// as they first appear. Faces before any `usemtl` have surface 0.
    const kw_obj_material *materials;
    uint32_t material_count;
} kw_obj_def;

/// A Wavefront OBJ file, in triangles. Its pointers live until it is destroyed.
typedef struct kw_obj {
    /// Ready for kw_mesh_create, kw_hull_create or a renderer.
    kw_mesh_def mesh;
    /// Each `usemtl` name, as they first appear, with the surface that it got.
    const kw_obj_material *materials;
    uint32_t material_count;
} kw_obj;

KW_API kw_obj_def kw_obj_defaults(void);
KW_API const kw_field_table *kw_obj_fields(void);

/// Reads an OBJ from a file or from memory. `def` may be NULL.
KW_API kw_obj *kw_obj_load(const char *path, const kw_obj_def *def, const kw_allocator *allocator,
                           kw_error *error);
KW_API kw_obj *kw_obj_parse(const void *text, size_t size, const kw_obj_def *def,
                            const kw_allocator *allocator, kw_error *error);
/// NULL is ignored.
KW_API void kw_obj_destroy(kw_obj *obj);

#endif
