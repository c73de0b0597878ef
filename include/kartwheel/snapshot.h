/// @file
/// Snapshots, for rollback and for saving, and a hash that tells whether two worlds agree.
///
/// A snapshot holds all that decides later ticks: defs, motion, inputs, contacts and handles. It
/// leaves out what belongs to the host: callbacks, the allocator, reserves, unpolled events and
/// the part of a frame that has not made a tick yet. Geometry is named by its hash. See
/// docs/snapshots.md.
#ifndef KARTWHEEL_SNAPSHOT_H
#define KARTWHEEL_SNAPSHOT_H

#include "kartwheel/geometry.h"

/// Writes a snapshot into `buffer`, and its length into `size`. With a NULL buffer it only
/// measures. If `capacity` is too small it fails with KW_ERROR_CAPACITY, and still sets `size`.
KW_API kw_status kw_world_save(const kw_world *world, void *buffer, size_t capacity, size_t *size,
                               kw_error *error);

/// Makes this world, or any other, the one that was saved. Handles from before the snapshot work
/// again, and those issued after it are void.
///
/// Geometry is looked for among the world's bodies, then in the `geometry_count` entries of
/// `geometry`. A snapshot that is damaged, or needs other geometry, is refused.
KW_API kw_status kw_world_restore(kw_world *world, const void *snapshot, size_t size,
                                  const kw_geometry *const *geometry, uint32_t geometry_count,
                                  kw_error *error);

/// A hash of all that a snapshot would hold, equal on every machine. 0 for a NULL world.
KW_API uint64_t kw_world_hash(const kw_world *world);

#endif
