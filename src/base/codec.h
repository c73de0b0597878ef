// The bytes of a snapshot: a header, tagged sections and a checksum.
//
//     header    a four-letter kind, the format's version, the whole length
//     section   a four-letter tag, its length, then numbers and runs of records
//     records   a count; for each field the hash of its path and its size; then the values, packed
//     checksum  of all before it
//
// Records are written through field tables and carry their own layout, so a later version reads
// them whatever fields it has gained or lost. Numbers are little-endian.
#ifndef KW_BASE_CODEC_H
#define KW_BASE_CODEC_H

#include "base/codebook.h"
#include "base/hash.h"
#include "base/pool.h"

#define KW_TAG(a, b, c, d) \
    ((uint32_t)(a) | (uint32_t)(b) << 8U | (uint32_t)(c) << 16U | (uint32_t)(d) << 24U)

// What the values that are being written belong to, for a comparison to name.
typedef struct kw_topic {
    const char *object;
    uint32_t index;
    uint64_t user_data;
} kw_topic;

typedef struct kw_comparison kw_comparison;

// Writes into a buffer, or only measures once it is out of room, or feeds a hash or a comparison.
typedef struct kw_writer {
    unsigned char *buffer;
    size_t capacity;
    size_t size;
    size_t section_start;
    // If set, it takes the values instead of the buffer, and the layouts are left out.
    kw_hasher *hasher;
    // For a hash: all that setting an input can change is to be left out. See base/tape.h.
    bool without_controls;
    // If set, it takes everything instead. See base/compare.h.
    kw_comparison *comparison;
    kw_topic topic;
    // Optional.
    const kw_codebook *codebook;
    // If set, it is told of each table that has a layout.
    void (*on_table)(void *context, const kw_field_table *table);
    void *table_context;
} kw_writer;

// `index` is KW_NONE for something that has no handle. It writes no bytes.
static inline void kw_write_topic(kw_writer *writer, const char *object, uint32_t index,
                                  uint64_t user_data) {
    writer->topic = (kw_topic){object, index, user_data};
}

kw_writer kw_writer_start(void *buffer, size_t capacity, uint32_t kind, uint32_t version);
// Sets `size`, and fails if a buffer was given and was too small.
kw_status kw_writer_finish(kw_writer *writer, size_t *size, kw_error *error);

// Ends the section before, if there is one.
void kw_write_section(kw_writer *writer, uint32_t tag);
void kw_write_bytes(kw_writer *writer, const void *bytes, size_t size);
void kw_write_u32(kw_writer *writer, uint32_t value);
void kw_write_u64(kw_writer *writer, uint64_t value);
// Its count of slots and their generations. `object` is the topic.
void kw_write_pool(kw_writer *writer, const kw_pool *pool, const char *object);

// Announces records of one table. Each is then written with kw_write_record, and other values
// may come between them.
void kw_write_layout(kw_writer *writer, const kw_field_table *table);
void kw_write_record(kw_writer *writer, const kw_field_table *table, const void *record);

// Reading past the end gives zeros and sets `failed`, so a run of reads needs one check.
typedef struct kw_reader {
    const unsigned char *next;
    size_t left;
    bool failed;
    // Optional. A section takes it over.
    const kw_codebook *codebook;
} kw_reader;

// Checks the kind, the length and the checksum, refuses a version above `newest`, and gives a
// reader over the sections.
kw_status kw_reader_start(kw_reader *reader, const void *bytes, size_t size, uint32_t kind,
                          uint32_t newest, kw_error *error);

// The same for other data in this frame, which messages call `what`.
kw_status kw_reader_open(kw_reader *reader, const void *bytes, size_t size, uint32_t kind,
                         uint32_t newest, const char *what, kw_error *error);

// Takes one section from `sections`.
kw_reader kw_read_next_section(kw_reader *sections, uint32_t *tag);
// A reader over the first section with this tag. It has failed already if there is none.
kw_reader kw_read_section(const kw_reader *sections, uint32_t tag);
// The next `size` bytes where they lie, or NULL.
const unsigned char *kw_read_span(kw_reader *reader, uint64_t size);
void kw_read_bytes(kw_reader *reader, void *bytes, size_t size);
uint32_t kw_read_u32(kw_reader *reader);
uint64_t kw_read_u64(kw_reader *reader);

// A count of items that take at least `item_size` bytes each. One that the rest of the section
// could not hold fails, so that damage cannot ask for a huge allocation.
uint32_t kw_read_count(kw_reader *reader, size_t item_size);

// KW_ERROR_FORMAT, naming `what`, if any read has failed.
kw_status kw_reader_status(const kw_reader *reader, const char *what, kw_error *error);

#define KW_MAX_LAYOUT_FIELDS 1536

// How stored records map onto this version's struct.
typedef struct kw_layout {
    const kw_field_table *table;
    // Set if the reader's codebook has the table, and the records are stored just as it says.
    const kw_form *form;
    // Of one stored record.
    uint64_t size;
    uint32_t count;
    // An offset is KW_NONE for a field that this version does not have.
    kw_byte_run runs[KW_MAX_LAYOUT_FIELDS];
} kw_layout;

// Whether a field can be read from `size` stored bytes. An array, a curve or a text may have been
// shorter in an earlier version, and then fills the front of this one.
bool kw_field_accepts(const kw_field *field, uint32_t size);

void kw_read_layout(kw_reader *reader, const kw_field_table *table, kw_layout *layout);

// Reads over `record`, whose own values stand for fields that were not stored, and validates it.
kw_status kw_read_record(kw_reader *reader, const kw_layout *layout, void *record, kw_error *error);

// Passes over the next record if it is known to be the same as `record`, and says whether it did.
bool kw_skip_same_record(kw_reader *reader, const kw_layout *layout, const void *record);

#endif
