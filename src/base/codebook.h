// What the codec needs to know of a field table, worked out once. A rollback saves and restores at
// every frame, and walking the rows each time would cost more than the ticks that it replays. The
// bytes are the same with a codebook and without.
#ifndef KW_BASE_CODEBOOK_H
#define KW_BASE_CODEBOOK_H

#include "base/fields.h"
#include "base/memory.h"

// Fields that lie end to end in their struct.
typedef struct kw_byte_run {
    uint32_t offset, size;
} kw_byte_run;

typedef struct kw_lane_check kw_lane_check;
typedef struct kw_word_check kw_word_check;

// How this version stores the records of one table. Its arrays follow it in one block.
typedef struct kw_form {
    const kw_field_table *table;
    size_t block_size;
    // For each field, its path's hash and its size.
    uint32_t *layout;
    kw_byte_run *runs;
    uint32_t run_count;
    uint32_t record_size;
    // What vouches for a stored record, unless it has text or a curve.
    bool can_vouch;
    kw_lane_check *lane_checks;
    kw_word_check *word_checks;
    // The rows that no range can check.
    uint32_t *rotations;
    uint32_t word_check_count, rotation_count;
} kw_form;

#define KW_CODEBOOK_BITS 6U
#define KW_CODEBOOK_SLOTS (1U << KW_CODEBOOK_BITS)

// All zero is empty.
typedef struct kw_codebook {
    kw_form *forms[KW_CODEBOOK_SLOTS];
    uint32_t count;
} kw_codebook;

// How a layout names a field.
uint32_t kw_path_hash(const kw_field *field);

// Does nothing if it has the table already, or is full. The table must outlive it.
kw_status kw_codebook_learn(kw_codebook *book, kw_memory *memory, const kw_field_table *table,
                            kw_error *error);
void kw_codebook_free(kw_codebook *book, kw_memory *memory);

// The slot that has the table's form, or the empty one that it would take.
static inline uint32_t kw_codebook_slot(const kw_codebook *book, const kw_field_table *table) {
    static const uint32_t over_golden_ratio = 0x9e3779b9U;
    uint32_t slot = (uint32_t)(uintptr_t)table * over_golden_ratio >> (32U - KW_CODEBOOK_BITS);
    while (book->forms[slot] != NULL && book->forms[slot]->table != table) {
        slot = (slot + 1) % KW_CODEBOOK_SLOTS;
    }
    return slot;
}

// NULL if `book` is, or has not learnt the table.
static inline const kw_form *kw_codebook_find(const kw_codebook *book,
                                              const kw_field_table *table) {
    return book != NULL ? book->forms[kw_codebook_slot(book, table)] : NULL;
}

// True only if kw_fields_check would pass `record`, which was read from the bytes at `stored`.
// False leaves the question open.
bool kw_form_vouches(const kw_form *form, const unsigned char *stored, const void *record);

#endif
