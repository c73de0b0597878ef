#include "base/compare.h"

#include "base/scalar.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

struct kw_comparison {
    kw_reader sections;
    // What is left of the snapshot's section. It has failed once the two are out of step.
    kw_reader section;
    // The snapshot's sections that have been met, a bit each by place.
    uint64_t met;
    kw_difference difference;
    // The difference is in something that the game sets, so no later one can be more telling.
    bool settled;
    bool other_version;
};

enum {
    WORDS_SIZE = 320,
    VALUE_SIZE = 80,
    MOST_SECTIONS = 64
};

static void note(kw_writer *writer, const char *field, const char *words, bool is_cause) {
    kw_comparison *comparison = writer->comparison;
    kw_difference *difference = &comparison->difference;
    if (comparison->settled || (difference->found && !is_cause)) {
        return;
    }
    const kw_topic *topic = &writer->topic;
    comparison->settled = is_cause;
    *difference = (kw_difference){
        .tick = difference->tick, .user_data = topic->user_data, .found = 1, .index = topic->index};
    (void)snprintf(difference->object, sizeof difference->object, "%s", topic->object);
    (void)snprintf(difference->field, sizeof difference->field, "%s", field);
    char number[VALUE_SIZE] = "";
    if (topic->index != KW_NONE) {
        (void)snprintf(number, sizeof number, " %" PRIu32, topic->index);
    }
    (void)snprintf(difference->text, sizeof difference->text, "tick %" PRIu64 ": %s%s: %s",
                   difference->tick, topic->object, number, words);
}

// Counts and flags decide what follows them, so nothing after one that differs can be trusted.
static void lose_step(kw_writer *writer, const char *words) {
    note(writer, "", words, false);
    writer->comparison->section.failed = true;
}

// The snapshot's next bytes, or NULL.
static const unsigned char *take(kw_writer *writer, size_t size) {
    kw_reader *section = &writer->comparison->section;
    if (!section->failed && size > section->left) {
        lose_step(writer, "there is more of it here than there");
    }
    return kw_read_span(section, size);
}

static void end_section(kw_writer *writer) {
    const kw_reader *section = &writer->comparison->section;
    if (!section->failed && section->left > 0) {
        lose_step(writer, "there is more of it there than here");
    }
}

void kw_compare_section(kw_writer *writer, uint32_t tag) {
    kw_comparison *comparison = writer->comparison;
    end_section(writer);
    comparison->section = (kw_reader){.failed = true};
    kw_reader rest = comparison->sections;
    for (uint32_t place = 0; place < MOST_SECTIONS && rest.left > 0 && !rest.failed; place++) {
        uint32_t found = 0;
        kw_reader section = kw_read_next_section(&rest, &found);
        if (found == tag) {
            comparison->section = section;
            comparison->met |= UINT64_C(1) << place;
            return;
        }
    }
    // A section is left out only while the game makes no use of it.
    note(writer, "", "the snapshot has none", true);
}

void kw_compare_bytes(kw_writer *writer, const void *bytes, size_t size) {
    const unsigned char *theirs = take(writer, size);
    if (theirs != NULL && size > 0 && memcmp(theirs, bytes, size) != 0) {
        lose_step(writer, "what it is made of, or how many there are, is not the same");
    }
}

void kw_compare_layout(kw_writer *writer, const kw_field_table *table) {
    kw_comparison *comparison = writer->comparison;
    kw_reader *section = &comparison->section;
    if (section->failed || comparison->settled) {
        return;
    }
    bool same = kw_read_u32(section) == table->count;
    for (uint32_t i = 0; i < table->count && same; i++) {
        same = kw_read_u32(section) == kw_path_hash(&table->fields[i]) &&
               kw_read_u32(section) == kw_field_bytes(&table->fields[i]);
    }
    comparison->other_version = comparison->other_version || !same;
    section->failed = section->failed || !same;
}

void kw_compare_pool(kw_writer *writer, const kw_pool *pool) {
    kw_reader *section = &writer->comparison->section;
    uint32_t count = kw_read_count(section, sizeof(uint32_t));
    for (uint32_t i = 0; i < kw_max_u32(count, pool->generations.count) && !section->failed; i++) {
        uint32_t here = i < pool->generations.count ? pool->generations.items[i] : 0;
        uint32_t there = i < count ? kw_read_u32(section) : 0;
        if (here != there) {
            char words[WORDS_SIZE];
            (void)snprintf(words, sizeof words,
                           "it was made or destroyed in one run only: its generation is %" PRIu32
                           " here, but %" PRIu32 " there",
                           here, there);
            writer->topic.index = i;
            note(writer, "generation", words, true);
            section->failed = true;
        }
    }
}

static size_t element_size(const kw_field *field) {
    if (field->type == KW_FIELD_TEXT) {
        return field->count;
    }
    return field->type == KW_FIELD_DOUBLE || field->type == KW_FIELD_UINT64 ? sizeof(uint64_t)
                                                                            : sizeof(uint32_t);
}

// With as many digits as tell two neighbouring values apart.
static void print_value(const kw_field *field, const unsigned char *bytes, char text[VALUE_SIZE]) {
    union {
        float single;
        double wide;
        int32_t whole;
        uint32_t bits;
        uint64_t long_bits;
    } value = {0};
    if (field->type == KW_FIELD_TEXT) {
        (void)snprintf(text, VALUE_SIZE, "\"%.*s\"", (int)field->count, (const char *)bytes);
        return;
    }
    memcpy(&value, bytes, element_size(field));
    switch (field->type) {
    case KW_FIELD_FLOAT:
    case KW_FIELD_ROTATION:
    case KW_FIELD_CURVE:
        (void)snprintf(text, VALUE_SIZE, "%.9g", (double)value.single);
        break;
    case KW_FIELD_DOUBLE:
        (void)snprintf(text, VALUE_SIZE, "%.17g", value.wide);
        break;
    case KW_FIELD_UINT:
        (void)snprintf(text, VALUE_SIZE, "%" PRIu32, value.bits);
        break;
    case KW_FIELD_UINT64:
        (void)snprintf(text, VALUE_SIZE, "%" PRIu64, value.long_bits);
        break;
    default:
        (void)snprintf(text, VALUE_SIZE, "%" PRId32, value.whole);
    }
}

static void note_field(kw_writer *writer, const kw_field_table *table, const kw_field *field,
                       const unsigned char *ours, const unsigned char *theirs) {
    size_t size = element_size(field);
    size_t at = 0;
    while (memcmp(ours + at, theirs + at, size) == 0) {
        at += size;
    }
    char here[VALUE_SIZE], there[VALUE_SIZE], place[VALUE_SIZE] = "", words[WORDS_SIZE];
    print_value(field, ours + at, here);
    print_value(field, theirs + at, there);
    if (kw_field_bytes(field) > size) {
        (void)snprintf(place, sizeof place, "[%" PRIu32 "]", (uint32_t)(at / size));
    }
    bool own = strcmp(table->name, writer->topic.object) == 0;
    if (snprintf(words, sizeof words, "%s%s%s%s is %s here, but %s there", field->path, place,
                 own ? "" : " of its ", own ? "" : table->name, here, there) > 0) {
        // Only the fields that a game sets have help.
        note(writer, field->path, words, field->help[0] != '\0');
    }
}

void kw_compare_record(kw_writer *writer, const kw_field_table *table, const void *record) {
    for (uint32_t i = 0; i < table->count; i++) {
        const kw_field *field = &table->fields[i];
        const unsigned char *ours = (const unsigned char *)record + field->offset;
        const unsigned char *theirs = take(writer, kw_field_bytes(field));
        if (theirs != NULL && memcmp(ours, theirs, kw_field_bytes(field)) != 0) {
            note_field(writer, table, field, ours, theirs);
        }
    }
}

static void look_for_unmet_sections(kw_writer *writer) {
    kw_reader rest = writer->comparison->sections;
    for (uint32_t place = 0; place < MOST_SECTIONS && rest.left > 0 && !rest.failed; place++) {
        uint32_t tag = 0;
        (void)kw_read_next_section(&rest, &tag);
        if ((writer->comparison->met >> place & 1U) == 0) {
            char words[WORDS_SIZE];
            (void)snprintf(words, sizeof words, "only the snapshot has a section %.4s",
                           (const char *)&tag);
            kw_write_topic(writer, "world", KW_NONE, 0);
            note(writer, "", words, true);
        }
    }
}

kw_status kw_compare(kw_world_writer *write, const void *world, uint64_t tick,
                     const kw_reader *sections, kw_difference *difference, kw_error *error) {
    KW_TRY(kw_require(difference, "difference", error));
    kw_comparison comparison = {
        .sections = *sections, .section.failed = true, .difference.tick = tick};
    kw_writer writer = {.comparison = &comparison};
    kw_write_topic(&writer, "world", KW_NONE, 0);
    write(&writer, world);
    end_section(&writer);
    look_for_unmet_sections(&writer);
    if (comparison.other_version) {
        return kw_fail(error, KW_ERROR_FORMAT,
                       "the snapshot has other fields than this version of the library: restore it "
                       "into a second world and save that, to compare it");
    }
    *difference = comparison.difference.found ? comparison.difference : (kw_difference){0};
    return KW_OK;
}
