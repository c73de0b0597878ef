/// @file
/// kartwheel::data: geometry from files, and fitting a vehicle to a model. This part needs no other
/// library; json.h and scene.h do. Any thread may call these, and none depends on the locale.
///
/// Paths are UTF-8. Text may be UTF-8, UTF-16 or UTF-32, with any line endings. A message about a
/// file names it and the line. `allocator` may be NULL.
#ifndef KARTWHEEL_DATA_H
#define KARTWHEEL_DATA_H

#include "kartwheel/arcade.h"
#include "kartwheel/geometry.h"

/// The most bytes in an OBJ file or a height map, corners in a face, and materials in a file.
#define KW_MAX_GEOMETRY_BYTES 1073741824
#define KW_MAX_FACE_CORNERS 4096
#define KW_MAX_MATERIALS 4096

/// Which way is up in a file.
enum {
    KW_UP_Y = 0,
    KW_UP_Z = 1 ///< The file's (x, y, z) becomes (x, z, -y).
};

typedef struct kw_material {
    const char *name;
    /// 0 to 65535.
    uint32_t surface;
} kw_material;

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
    const kw_material *materials;
    uint32_t material_count;
} kw_obj_def;

/// A Wavefront OBJ file, in triangles. Its pointers live until it is destroyed.
typedef struct kw_obj {
    /// Ready for kw_mesh_create, kw_hull_create or a renderer.
    kw_mesh_def mesh;
    /// Each `usemtl` name, as they first appear, with the surface that it got.
    const kw_material *materials;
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

/// A grid of heights for kw_height_field_def. They live until the map is destroyed.
typedef struct kw_height_map {
    uint32_t columns, rows;
    const float *heights;
} kw_height_map;

/// Reads a table of numbers (CSV) with a line for each row, or a binary PGM image of 8 or 16 bits,
/// whose black is 0 and whose white is 1. The first row has the lowest Z.
KW_API kw_height_map *kw_height_map_load(const char *path, const kw_allocator *allocator,
                                         kw_error *error);
KW_API kw_height_map *kw_height_map_parse(const void *bytes, size_t size,
                                          const kw_allocator *allocator, kw_error *error);
/// NULL is ignored.
KW_API void kw_height_map_destroy(kw_height_map *map);

/// An artist's vehicle as it stands at rest, in its own frame: +X left, +Y up and +Z forward.
typedef struct kw_model_measures {
    /// The bounds of its body, with or without the wheels.
    kw_vec3 lower, upper;
    /// The centres of 2 to 64 wheels, in any order.
    const kw_vec3 *hubs;
    uint32_t hub_count;
    float wheel_radius;
    /// 0 keeps the def's ratio of width to radius.
    float wheel_width;
} kw_model_measures;

/// Gives `def` the model's box, wheels and ride height, and leaves how it drives alone. `origin`,
/// unless NULL, gets the place in the chassis's frame at which to draw the model.
KW_API kw_status kw_vehicle_fit(kw_vehicle_def *def, const kw_model_measures *model,
                                kw_vec3 *origin, kw_error *error);

/// Room for a printed number, with its terminating zero.
#define KW_NUMBER_SIZE 32

/// Prints the fewest digits that read back as exactly `value`, and returns the text's length.
/// What is not finite prints as "nan", "inf" or "-inf".
KW_API uint32_t kw_print_float(float value, char text[KW_NUMBER_SIZE]);
KW_API uint32_t kw_print_double(double value, char text[KW_NUMBER_SIZE]);

#endif
