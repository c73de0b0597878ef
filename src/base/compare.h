// Finding where a world differs from a snapshot. The world is written as if it were being saved,
// and each value is held against the snapshot's in place of being stored.
#ifndef KW_BASE_COMPARE_H
#define KW_BASE_COMPARE_H

#include "base/codec.h"

#include "kartwheel/replay.h"

// Writes a whole world.
typedef void kw_world_writer(kw_writer *writer, const void *world);

// `sections` are those of a snapshot that has been checked, and `tick` is the world's.
kw_status kw_compare(kw_world_writer *write, const void *world, uint64_t tick,
                     const kw_reader *sections, kw_difference *difference, kw_error *error);

// What a writer's calls come to while it has a comparison.
void kw_compare_section(kw_writer *writer, uint32_t tag);
void kw_compare_bytes(kw_writer *writer, const void *bytes, size_t size);
void kw_compare_layout(kw_writer *writer, const kw_field_table *table);
void kw_compare_record(kw_writer *writer, const kw_field_table *table, const void *record);
void kw_compare_pool(kw_writer *writer, const kw_pool *pool);

#endif
