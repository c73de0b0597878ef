// What saving and restoring agree on. docs/snapshots.md describes the sections.
#ifndef KW_WORLD_SNAPSHOT_H
#define KW_WORLD_SNAPSHOT_H

#include "base/codec.h"
#include "world/world.h"

#define KW_SNAPSHOT_KIND KW_TAG('K', 'W', '3', 'D')
#define KW_SNAPSHOT_VERSION 1

#define KW_WORLD_SECTION KW_TAG('W', 'R', 'L', 'D')
#define KW_BODY_SECTION KW_TAG('B', 'O', 'D', 'Y')
#define KW_VEHICLE_SECTION KW_TAG('V', 'E', 'H', 'I')
#define KW_PAIR_SECTION KW_TAG('P', 'A', 'I', 'R')
#define KW_VISIT_SECTION KW_TAG('V', 'I', 'S', 'T')

// A model is named by this many bytes, padded with zeros.
#define KW_MODEL_NAME_SIZE 16

// Every section. `context` is the world.
void kw_write_world(kw_writer *writer, const void *context);

// Puts the tables that the world's snapshot has now into its codebook.
kw_status kw_learn_tables(kw_world *world, kw_error *error);

// The parts of these that a later tick reads.
const kw_field_table *kw_pair_fields(void);
const kw_field_table *kw_contact_fields(void);
const kw_field_table *kw_visit_fields(void);

#endif
