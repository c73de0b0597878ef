/// @file
/// kartwheel::data: a track's centre line from CSV. docs/racing.md describes the columns.
///
/// The file's x and y are seen from above, as on a map. They become the world's X and -Z, so the
/// circuit is not mirrored. Any thread may call these.
#ifndef KARTWHEEL_CENTERLINE_H
#define KARTWHEEL_CENTERLINE_H

#include "kartwheel/track.h"

/// The largest file that is read, in bytes.
#define KW_MAX_CENTERLINE_BYTES 134217728

typedef struct kw_centerline {
    /// The defaults, with the file's points, which live until this is destroyed. It is closed if
    /// its ends are no further apart than 1.5 times its longest step. Edit it as you like.
    kw_track_def track;
} kw_centerline;

/// `path` is UTF-8. `allocator` may be NULL. A message starts with the path and the line.
KW_API kw_centerline *kw_centerline_load(const char *path, const kw_allocator *allocator,
                                         kw_error *error);

/// The same from memory. A message starts with the line.
KW_API kw_centerline *kw_centerline_parse(const void *bytes, size_t size,
                                          const kw_allocator *allocator, kw_error *error);

/// NULL is ignored.
KW_API void kw_centerline_destroy(kw_centerline *centerline);

#endif
