// A rulebook in a snapshot: the named sets, the mode, then each entity with its own set.
#include "rules/book.h"

#define KW_DEF kw_rulebook
static const kw_field mode_row[] = {KW_TEXT(mode, "The name of the mode in force.")};
static const kw_field_table mode_table = KW_TABLE("rules", mode_row, NULL);

static void write_chapter(kw_writer *writer, const kw_chapter *chapter) {
    kw_write_u64(writer, chapter->hash);
    // The hash stands for the rest, so hashing a world costs the same however many rules a set has.
    if (writer->hasher != NULL) {
        return;
    }
    kw_write_record(writer, kw_rule_set_fields(), &chapter->set);
    kw_write_u32(writer, chapter->set.count);
    for (uint32_t i = 0; i < chapter->set.count; i++) {
        kw_write_record(writer, kw_rule_fields(), &chapter->rules[i]);
    }
}

void kw_rulebook_write(const kw_rulebook *book, kw_writer *writer) {
    kw_write_layout(writer, kw_rule_set_fields());
    kw_write_layout(writer, kw_rule_fields());
    kw_write_layout(writer, kw_identity_fields());
    for (int32_t scope = 0; scope < KW_SCOPE_ENTITY; scope++) {
        kw_write_u32(writer, book->shelves[scope].count);
        for (uint32_t i = 0; i < book->shelves[scope].count; i++) {
            write_chapter(writer, book->shelves[scope].items[i]);
        }
    }
    kw_write_layout(writer, &mode_table);
    kw_write_record(writer, &mode_table, book);
    for (uint32_t slot = 0; slot < book->entities.capacity; slot++) {
        const kw_entity *entity = book->entities.items[slot];
        if (entity == NULL) {
            continue;
        }
        kw_write_u32(writer, slot);
        kw_write_record(writer, kw_identity_fields(), &entity->identity);
        kw_write_u32(writer, entity->own != NULL);
        if (entity->own != NULL) {
            write_chapter(writer, entity->own);
        }
    }
    kw_write_u32(writer, KW_NONE);
}

typedef struct reading {
    kw_rulebook *book;
    kw_memory *memory;
    kw_reader *reader;
    const kw_rulebook *old;
    const kw_layout *set, *rule, *identity;
} reading;

static kw_status damaged(kw_error *error) {
    return kw_reader_status(&(kw_reader){.failed = true}, "rule", error);
}

// The book refuses with KW_ERROR_ARGUMENT what only damage can have put in a snapshot.
static kw_status as_damage(kw_status status, kw_error *error) {
    return status == KW_ERROR_ARGUMENT ? damaged(error) : status;
}

static kw_status read_rules(reading *r, kw_chapter *chapter, kw_error *error) {
    for (uint32_t i = 0; i < chapter->set.count; i++) {
        kw_rule rule = kw_rule_defaults();
        KW_TRY(kw_read_record(r->reader, r->rule, &rule, error));
        kw_fields_copy(kw_rule_fields(), &chapter->rules[i], &rule);
    }
    kw_chapter_seal(chapter);
    return KW_OK;
}

// `twin` is the set that the old book has in the same place, or NULL.
static kw_status read_chapter(reading *r, int32_t scope, kw_body body, kw_chapter *twin,
                              kw_error *error) {
    uint64_t hash = kw_read_u64(r->reader);
    kw_rule_set set = kw_rule_set_defaults();
    KW_TRY(kw_read_record(r->reader, r->set, &set, error));
    uint32_t count = kw_read_count(r->reader, (size_t)r->rule->size);
    if (r->reader->failed || set.scope != scope || count > KW_MAX_RULES_IN_SET) {
        return damaged(error);
    }
    if (twin != NULL && twin->hash == hash && twin->set.body.generation == body.generation) {
        (void)kw_read_span(r->reader, count * r->rule->size);
        twin->users++;
        return as_damage(kw_rulebook_file(r->book, r->memory, twin, error), error);
    }
    kw_chapter *chapter = kw_chapter_allocate(r->memory, count, error);
    if (chapter == NULL) {
        return KW_ERROR_MEMORY;
    }
    kw_fields_copy(kw_rule_set_fields(), &chapter->set, &set);
    chapter->set.body = body;
    kw_status status = read_rules(r, chapter, error);
    if (status != KW_OK) {
        kw_chapter_release(chapter, r->memory);
        return status;
    }
    return as_damage(kw_rulebook_file(r->book, r->memory, chapter, error), error);
}

static kw_status read_named_sets(reading *r, kw_error *error) {
    for (int32_t scope = 0; scope < KW_SCOPE_ENTITY; scope++) {
        const kw_shelf *old = &r->old->shelves[scope];
        uint32_t count = kw_read_count(r->reader, sizeof(uint64_t));
        for (uint32_t i = 0; i < count; i++) {
            kw_chapter *twin = i < old->count ? old->items[i] : NULL;
            KW_TRY(read_chapter(r, scope, (kw_body){0}, twin, error));
        }
    }
    kw_layout layout;
    kw_rulebook stored = {0};
    kw_read_layout(r->reader, &mode_table, &layout);
    KW_TRY(kw_read_record(r->reader, &layout, &stored, error));
    return as_damage(kw_rulebook_set_mode(r->book, stored.mode, error), error);
}

static kw_status read_entities(reading *r, const kw_pool *bodies, kw_error *error) {
    for (uint32_t slot = kw_read_u32(r->reader); slot != KW_NONE; slot = kw_read_u32(r->reader)) {
        if (r->reader->failed || !kw_pool_is_live(bodies, slot)) {
            return damaged(error);
        }
        kw_identity identity = kw_identity_defaults();
        KW_TRY(kw_read_record(r->reader, r->identity, &identity, error));
        KW_TRY(as_damage(kw_rulebook_identify(r->book, r->memory, slot, &identity, error), error));
        if (kw_read_u32(r->reader) != 0) {
            kw_body body = {slot, bodies->generations.items[slot]};
            KW_TRY(read_chapter(r, KW_SCOPE_ENTITY, body, kw_entity_of(r->old, slot)->own, error));
        }
    }
    return KW_OK;
}

kw_status kw_rulebook_read(kw_rulebook *book, kw_memory *memory, kw_reader *reader,
                           const kw_rulebook *old, const kw_pool *bodies, kw_error *error) {
    kw_layout set, rule, identity;
    kw_read_layout(reader, kw_rule_set_fields(), &set);
    kw_read_layout(reader, kw_rule_fields(), &rule);
    kw_read_layout(reader, kw_identity_fields(), &identity);
    reading r = {book, memory, reader, old, &set, &rule, &identity};
    if (reader->failed || rule.size == 0 || rule.size > UINT32_MAX) {
        return damaged(error);
    }
    KW_TRY(read_named_sets(&r, error));
    return read_entities(&r, bodies, error);
}
