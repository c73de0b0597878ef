#include "base/codec.h"

#include "base/compare.h"

#include <inttypes.h>
#include <string.h>

enum {
    LENGTH_AT = 2 * sizeof(uint32_t),
    HEADER_SIZE = LENGTH_AT + sizeof(uint64_t),
    CHECKSUM_SIZE = sizeof(uint64_t)
};

#define LAYOUT_ROW_SIZE sizeof(uint32_t[2])

static inline void write_at(kw_writer *writer, size_t at, const void *bytes, size_t size) {
    if (writer->buffer != NULL && size > 0 && at + size <= writer->capacity) {
        memcpy(writer->buffer + at, bytes, size);
    }
}

static inline void write_bytes(kw_writer *writer, const void *bytes, size_t size) {
    if (writer->comparison != NULL) {
        kw_compare_bytes(writer, bytes, size);
        return;
    }
    if (writer->hasher != NULL) {
        kw_hash_add(writer->hasher, bytes, size);
    }
    write_at(writer, writer->size, bytes, size);
    writer->size += size;
}

void kw_write_bytes(kw_writer *writer, const void *bytes, size_t size) {
    write_bytes(writer, bytes, size);
}

void kw_write_u32(kw_writer *writer, uint32_t value) {
    write_bytes(writer, &value, sizeof value);
}

void kw_write_u64(kw_writer *writer, uint64_t value) {
    write_bytes(writer, &value, sizeof value);
}

void kw_write_pool(kw_writer *writer, const kw_pool *pool, const char *object) {
    kw_write_topic(writer, object, KW_NONE, 0);
    if (writer->comparison != NULL) {
        kw_compare_pool(writer, pool);
        return;
    }
    kw_write_u32(writer, pool->generations.count);
    kw_write_bytes(writer, pool->generations.items, pool->generations.count * sizeof(uint32_t));
}

kw_writer kw_writer_start(void *buffer, size_t capacity, uint32_t kind, uint32_t version) {
    kw_writer writer = {.buffer = buffer, .capacity = capacity};
    kw_write_u32(&writer, kind);
    kw_write_u32(&writer, version);
    kw_write_u64(&writer, 0);
    return writer;
}

static void end_section(kw_writer *writer) {
    if (writer->section_start > 0) {
        uint64_t length = writer->size - writer->section_start;
        write_at(writer, writer->section_start - sizeof length, &length, sizeof length);
    }
}

void kw_write_section(kw_writer *writer, uint32_t tag) {
    if (writer->comparison != NULL) {
        kw_compare_section(writer, tag);
        return;
    }
    end_section(writer);
    kw_write_u32(writer, tag);
    kw_write_u64(writer, 0);
    writer->section_start = writer->size;
}

kw_status kw_writer_finish(kw_writer *writer, size_t *size, kw_error *error) {
    end_section(writer);
    uint64_t length = writer->size + CHECKSUM_SIZE;
    *size = (size_t)length;
    if (writer->buffer == NULL) {
        return KW_OK;
    }
    if (length > writer->capacity) {
        return kw_fail(error, KW_ERROR_CAPACITY,
                       "the buffer holds %" PRIu64 " bytes, but needs %" PRIu64,
                       (uint64_t)writer->capacity, length);
    }
    write_at(writer, LENGTH_AT, &length, sizeof length);
    kw_write_u64(writer, kw_checksum(writer->buffer, writer->size));
    return KW_OK;
}

void kw_write_layout(kw_writer *writer, const kw_field_table *table) {
    if (writer->on_table != NULL) {
        writer->on_table(writer->table_context, table);
    }
    if (writer->comparison != NULL) {
        kw_compare_layout(writer, table);
        return;
    }
    if (writer->hasher != NULL) {
        return;
    }
    kw_write_u32(writer, table->count);
    const kw_form *form = kw_codebook_find(writer->codebook, table);
    if (form != NULL) {
        write_bytes(writer, form->layout, table->count * LAYOUT_ROW_SIZE);
        return;
    }
    for (uint32_t i = 0; i < table->count; i++) {
        kw_write_u32(writer, kw_path_hash(&table->fields[i]));
        kw_write_u32(writer, kw_field_bytes(&table->fields[i]));
    }
}

static void write_runs(kw_writer *writer, const kw_form *form, const char *record) {
    const kw_byte_run *run = form->runs, *end = run + form->run_count;
    if (writer->hasher != NULL) {
        for (; run < end; run++) {
            kw_hash_add(writer->hasher, record + run->offset, run->size);
        }
    } else if (writer->buffer != NULL && writer->size + form->record_size <= writer->capacity) {
        for (unsigned char *next = writer->buffer + writer->size; run < end; next += run++->size) {
            memcpy(next, record + run->offset, run->size);
        }
    }
    writer->size += form->record_size;
}

void kw_write_record(kw_writer *writer, const kw_field_table *table, const void *record) {
    if (writer->comparison != NULL) {
        kw_compare_record(writer, table, record);
        return;
    }
    const kw_form *form = kw_codebook_find(writer->codebook, table);
    if (form != NULL) {
        write_runs(writer, form, record);
        return;
    }
    // Fields that lie end to end go out as one run.
    uint32_t start = 0;
    uint32_t end = 0;
    for (uint32_t i = 0; i < table->count; i++) {
        const kw_field *field = &table->fields[i];
        if (field->offset != end) {
            kw_write_bytes(writer, (const char *)record + start, end - start);
            start = field->offset;
        }
        end = field->offset + kw_field_bytes(field);
    }
    kw_write_bytes(writer, (const char *)record + start, end - start);
}

const unsigned char *kw_read_span(kw_reader *reader, uint64_t size) {
    if (reader->failed || size > reader->left) {
        reader->failed = true;
        return NULL;
    }
    const unsigned char *bytes = reader->next;
    reader->next += size;
    reader->left -= (size_t)size;
    return bytes;
}

void kw_read_bytes(kw_reader *reader, void *bytes, size_t size) {
    const unsigned char *stored = kw_read_span(reader, size);
    if (size == 0) {
        return;
    }
    if (stored != NULL) {
        memcpy(bytes, stored, size);
    } else {
        memset(bytes, 0, size);
    }
}

uint32_t kw_read_u32(kw_reader *reader) {
    uint32_t value;
    kw_read_bytes(reader, &value, sizeof value);
    return value;
}

uint64_t kw_read_u64(kw_reader *reader) {
    uint64_t value;
    kw_read_bytes(reader, &value, sizeof value);
    return value;
}

uint32_t kw_read_count(kw_reader *reader, size_t item_size) {
    uint32_t count = kw_read_u32(reader);
    if ((uint64_t)count * item_size > reader->left) {
        reader->failed = true;
        return 0;
    }
    return count;
}

kw_status kw_reader_start(kw_reader *reader, const void *bytes, size_t size, uint32_t kind,
                          uint32_t newest, kw_error *error) {
    return kw_reader_open(reader, bytes, size, kind, newest, "snapshot", error);
}

kw_status kw_reader_open(kw_reader *reader, const void *bytes, size_t size, uint32_t kind,
                         uint32_t newest, const char *what, kw_error *error) {
    KW_TRY(kw_require(bytes, what, error));
    kw_reader header = {.next = bytes, .left = size};
    if (kw_read_u32(&header) != kind || size < HEADER_SIZE + CHECKSUM_SIZE) {
        return kw_fail(error, KW_ERROR_FORMAT, "the data is not a %s of this kind of world", what);
    }
    uint32_t version = kw_read_u32(&header);
    if (version == 0 || version > newest) {
        return kw_fail(error, KW_ERROR_FORMAT,
                       "the %s has version %" PRIu32 ", but this library reads 1 to %" PRIu32, what,
                       version, newest);
    }
    uint64_t length = kw_read_u64(&header);
    if (length > size || length < HEADER_SIZE + CHECKSUM_SIZE) {
        return kw_fail(error, KW_ERROR_FORMAT,
                       "the %s is cut short or damaged: it has %" PRIu64 " of %" PRIu64 " bytes",
                       what, (uint64_t)size, length);
    }
    size_t content = (size_t)length - CHECKSUM_SIZE;
    uint64_t checksum;
    memcpy(&checksum, (const unsigned char *)bytes + content, sizeof checksum);
    if (checksum != kw_checksum(bytes, content)) {
        return kw_fail(error, KW_ERROR_FORMAT, "the %s is damaged: its checksum is wrong", what);
    }
    *reader = (kw_reader){.next = header.next, .left = content - HEADER_SIZE};
    return KW_OK;
}

kw_reader kw_read_next_section(kw_reader *sections, uint32_t *tag) {
    *tag = kw_read_u32(sections);
    uint64_t length = kw_read_u64(sections);
    const unsigned char *content = kw_read_span(sections, length);
    return content != NULL ? (kw_reader){content, (size_t)length, false, sections->codebook}
                           : *sections;
}

kw_reader kw_read_section(const kw_reader *sections, uint32_t tag) {
    kw_reader rest = *sections;
    while (!rest.failed) {
        uint32_t found = 0;
        kw_reader section = kw_read_next_section(&rest, &found);
        if (found == tag) {
            return section;
        }
    }
    return rest;
}

kw_status kw_reader_status(const kw_reader *reader, const char *what, kw_error *error) {
    return reader->failed
               ? kw_fail(error, KW_ERROR_FORMAT, "the snapshot is damaged in its %s data", what)
               : KW_OK;
}

// Tries the field in the same place first: within one version it is always the one.
static const kw_field *stored_field(const kw_field_table *table, uint32_t place, uint32_t hash) {
    for (uint32_t i = 0; i < table->count; i++) {
        const kw_field *field = &table->fields[(place + i) % table->count];
        if (kw_path_hash(field) == hash) {
            return field;
        }
    }
    return NULL;
}

_Static_assert(sizeof(kw_curve) == sizeof(uint32_t) + KW_MAX_CURVE_KEYS * sizeof(kw_vec2) &&
                   offsetof(kw_curve, keys) == sizeof(uint32_t),
               "a curve is stored as its count and its keys: give any other member a row");

bool kw_field_accepts(const kw_field *field, uint32_t size) {
    uint32_t whole = kw_field_bytes(field);
    uint32_t step =
        field->type == KW_FIELD_CURVE ? (uint32_t)sizeof(kw_vec2) : whole / field->count;
    return size == whole || (size >= step && size < whole && (whole - size) % step == 0 &&
                             field->type != KW_FIELD_ROTATION);
}

static void match_rows(kw_reader *reader, uint32_t stored, kw_layout *layout) {
    uint32_t end = KW_NONE;
    for (uint32_t i = 0; i < stored && !reader->failed; i++) {
        const kw_field *field = stored_field(layout->table, i, kw_read_u32(reader));
        uint32_t size = kw_read_u32(reader);
        reader->failed = reader->failed || (field != NULL && !kw_field_accepts(field, size));
        if (field != NULL && field->offset == end) {
            layout->runs[layout->count - 1].size += size;
        } else {
            layout->runs[layout->count++] =
                (kw_byte_run){field != NULL ? field->offset : KW_NONE, size};
        }
        layout->size += size;
        end = field != NULL ? field->offset + size : KW_NONE;
    }
}

void kw_read_layout(kw_reader *reader, const kw_field_table *table, kw_layout *layout) {
    layout->table = table;
    layout->form = NULL;
    layout->size = 0;
    layout->count = 0;
    uint32_t stored = kw_read_count(reader, LAYOUT_ROW_SIZE);
    reader->failed = reader->failed || stored > KW_MAX_LAYOUT_FIELDS;
    const kw_form *form = kw_codebook_find(reader->codebook, table);
    if (reader->failed || form == NULL || stored != table->count ||
        memcmp(reader->next, form->layout, stored * LAYOUT_ROW_SIZE) != 0) {
        match_rows(reader, stored, layout);
        return;
    }
    (void)kw_read_span(reader, stored * LAYOUT_ROW_SIZE);
    layout->form = form;
    layout->size = form->record_size;
    layout->count = form->run_count;
    memcpy(layout->runs, form->runs, form->run_count * sizeof(kw_byte_run));
}

kw_status kw_read_record(kw_reader *reader, const kw_layout *layout, void *record,
                         kw_error *error) {
    const unsigned char *stored = kw_read_span(reader, layout->size);
    KW_TRY(kw_reader_status(reader, layout->table->name, error));
    const unsigned char *next = stored;
    for (uint32_t i = 0; i < layout->count; next += layout->runs[i++].size) {
        if (layout->runs[i].offset != KW_NONE) {
            memcpy((char *)record + layout->runs[i].offset, next, layout->runs[i].size);
        }
    }
    if (layout->form != NULL && kw_form_vouches(layout->form, stored, record)) {
        return KW_OK;
    }
    kw_error cause;
    if (kw_fields_check(layout->table, record, &cause) != KW_OK) {
        return kw_fail(error, KW_ERROR_FORMAT, "the snapshot is damaged in its %s data: %s",
                       layout->table->name, cause.message);
    }
    return KW_OK;
}

bool kw_skip_same_record(kw_reader *reader, const kw_layout *layout, const void *record) {
    kw_reader rest = *reader;
    bool same = layout->form != NULL;
    for (uint32_t i = 0; i < layout->count && same; i++) {
        kw_byte_run run = layout->runs[i];
        const unsigned char *stored = kw_read_span(&rest, run.size);
        same = stored != NULL && memcmp(stored, (const char *)record + run.offset, run.size) == 0;
    }
    if (same) {
        *reader = rest;
    }
    return same;
}
