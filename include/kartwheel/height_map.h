/// @file
/// kartwheel::data: heights from a table or an image. Paths, text and threads are as in obj.h.
#ifndef KARTWHEEL_HEIGHT_MAP_H
#define KARTWHEEL_HEIGHT_MAP_H

#include "kartwheel/error.h"

/// The most bytes in a file.
#define KW_MAX_HEIGHT_MAP_BYTES 1073741824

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

#endif
