#include "rules/book.h"

#include <inttypes.h>
#include <string.h>

static size_t chapter_size(uint32_t count) {
    return sizeof(kw_chapter) + count * sizeof(kw_rule);
}

kw_chapter *kw_chapter_allocate(kw_memory *memory, uint32_t count, kw_error *error) {
    kw_chapter *chapter = kw_allocate(memory, 1, chapter_size(count), error);
    if (chapter != NULL) {
        chapter->users = 1;
        chapter->set.size = sizeof chapter->set;
        chapter->set.rules = chapter->rules;
        chapter->set.count = count;
    }
    return chapter;
}

void kw_chapter_seal(kw_chapter *chapter) {
    kw_hasher hasher = {0};
    kw_writer writer = {.hasher = &hasher};
    kw_write_record(&writer, kw_rule_set_fields(), &chapter->set);
    kw_write_u32(&writer, chapter->set.body.index);
    kw_write_u32(&writer, chapter->set.body.generation);
    for (uint32_t i = 0; i < chapter->set.count; i++) {
        chapter->rules[i].size = sizeof(kw_rule);
        chapter->ignores = chapter->ignores || chapter->rules[i].then.ignore;
        kw_write_record(&writer, kw_rule_fields(), &chapter->rules[i]);
    }
    chapter->hash = kw_hash_value(&hasher);
}

void kw_chapter_release(kw_chapter *chapter, kw_memory *memory) {
    if (chapter != NULL && --chapter->users == 0) {
        kw_release(memory, chapter, 1, chapter_size(chapter->set.count));
    }
}

// Either may be NULL.
static void replace(kw_rulebook *book, kw_memory *memory, kw_chapter **place, kw_chapter *chapter) {
    if (*place != NULL && (*place)->ignores) {
        book->ignoring[(*place)->set.scope]--;
    }
    if (chapter != NULL && chapter->ignores) {
        book->ignoring[chapter->set.scope]++;
    }
    kw_chapter_release(*place, memory);
    *place = chapter;
}

void kw_rulebook_forget(kw_rulebook *book, kw_memory *memory, uint32_t slot) {
    if (kw_has_entity(book, slot)) {
        replace(book, memory, &book->entities.items[slot]->own, NULL);
        kw_release(memory, book->entities.items[slot], 1, sizeof(kw_entity));
        book->entities.items[slot] = NULL;
    }
}

void kw_rulebook_free(kw_rulebook *book, kw_memory *memory) {
    for (uint32_t slot = 0; slot < book->entities.capacity; slot++) {
        kw_rulebook_forget(book, memory, slot);
    }
    // NOLINTNEXTLINE(bugprone-sizeof-expression)
    KW_FREE(memory, book->entities);
    for (int32_t scope = 0; scope < KW_SCOPE_ENTITY; scope++) {
        for (uint32_t i = 0; i < book->shelves[scope].count; i++) {
            replace(book, memory, &book->shelves[scope].items[i], NULL);
        }
        // NOLINTNEXTLINE(bugprone-sizeof-expression)
        KW_FREE(memory, book->shelves[scope]);
    }
}

// Finds where the name is, or where it would go.
static bool search(const kw_shelf *shelf, const char *name, uint32_t *place) {
    uint32_t low = 0;
    uint32_t high = shelf->count;
    while (low < high) {
        *place = low + (high - low) / 2;
        int order = strcmp(shelf->items[*place]->set.name, name);
        if (order == 0) {
            return true;
        }
        if (order < 0) {
            low = *place + 1;
        } else {
            high = *place;
        }
    }
    *place = low;
    return false;
}

const kw_chapter *kw_rulebook_find(const kw_rulebook *book, int32_t scope, const char *name) {
    uint32_t place;
    return name[0] != '\0' && search(&book->shelves[scope], name, &place)
               ? book->shelves[scope].items[place]
               : NULL;
}

kw_status kw_rulebook_require(const kw_rulebook *book, int32_t scope, const char *name,
                              const char *field, kw_error *error) {
    if (kw_rulebook_find(book, scope, name) != NULL) {
        return KW_OK;
    }
    const kw_shelf *shelf = &book->shelves[scope];
    if (shelf->count == 0) {
        return kw_fail(error, KW_ERROR_ARGUMENT, "%s is \"%.64s\", but there is no %s set yet",
                       field, name, kw_scope_name(scope));
    }
    const char *nearest = shelf->items[0]->set.name;
    for (uint32_t i = 1; i < shelf->count; i++) {
        const char *other = shelf->items[i]->set.name;
        nearest = kw_edit_distance(other, name) < kw_edit_distance(nearest, name) ? other : nearest;
    }
    return kw_fail(error, KW_ERROR_ARGUMENT,
                   "%s is \"%.64s\", but no %s set has that name; the nearest is \"%s\"", field,
                   name, kw_scope_name(scope), nearest);
}

uint32_t kw_lineage_length(const kw_rulebook *book, const kw_chapter *chapter) {
    uint32_t length = 0;
    for (; chapter != NULL; chapter = kw_parent_of(book, chapter)) {
        length++;
    }
    return length;
}

bool kw_inherits(const kw_rulebook *book, const kw_chapter *chapter, const kw_chapter *ancestor) {
    while (chapter != NULL && chapter != ancestor) {
        chapter = kw_parent_of(book, chapter);
    }
    return chapter != NULL;
}

const kw_entity *kw_entity_of(const kw_rulebook *book, uint32_t slot) {
    static const kw_entity blank = {.identity.size = sizeof(kw_identity)};
    return kw_has_entity(book, slot) ? book->entities.items[slot] : &blank;
}

static kw_entity *make_entity(kw_rulebook *book, kw_memory *memory, uint32_t slot,
                              kw_error *error) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression)
    if (KW_RESERVE(memory, book->entities, (size_t)slot + 1, error) != KW_OK) {
        return NULL;
    }
    kw_entity **entity = &book->entities.items[slot];
    if (*entity == NULL) {
        *entity = kw_allocate(memory, 1, sizeof **entity, error);
        if (*entity != NULL) {
            (*entity)->identity.size = sizeof(kw_identity);
        }
    }
    return *entity;
}

// So that a body which has lost all it was given is as one that never had it, in snapshots too.
static void forget_if_blank(kw_rulebook *book, kw_memory *memory, uint32_t slot) {
    const kw_entity *entity = kw_entity_of(book, slot);
    kw_identity blank = kw_identity_defaults();
    if (entity->own == NULL && memcmp(&entity->identity, &blank, sizeof blank) == 0) {
        kw_rulebook_forget(book, memory, slot);
    }
}

static kw_status file_with_body(kw_rulebook *book, kw_memory *memory, kw_chapter *chapter,
                                kw_error *error) {
    uint32_t slot = chapter->set.body.index;
    kw_entity *entity = make_entity(book, memory, slot, error);
    if (entity == NULL) {
        return KW_ERROR_MEMORY;
    }
    replace(book, memory, &entity->own, chapter);
    if (chapter->set.count == 0) {
        replace(book, memory, &entity->own, NULL);
        forget_if_blank(book, memory, slot);
    }
    return KW_OK;
}

static kw_status file_by_name(kw_rulebook *book, kw_memory *memory, kw_chapter *chapter,
                              kw_error *error) {
    const kw_rule_set *set = &chapter->set;
    for (const kw_chapter *next = chapter; next != NULL; next = kw_parent_of(book, next)) {
        if (strcmp(next->set.parent, set->name) == 0) {
            return kw_fail(error, KW_ERROR_ARGUMENT,
                           "parent is \"%s\", but that would make \"%s\" inherit from itself",
                           set->parent, set->name);
        }
    }
    kw_shelf *shelf = &book->shelves[set->scope];
    uint32_t place;
    if (!search(shelf, set->name, &place)) {
        // NOLINTNEXTLINE(bugprone-sizeof-expression)
        KW_TRY(KW_RESERVE(memory, *shelf, shelf->count + 1, error));
        for (uint32_t i = shelf->count++; i > place; i--) {
            shelf->items[i] = shelf->items[i - 1];
        }
        shelf->items[place] = NULL;
    }
    replace(book, memory, &shelf->items[place], chapter);
    return KW_OK;
}

kw_status kw_rulebook_file(kw_rulebook *book, kw_memory *memory, kw_chapter *chapter,
                           kw_error *error) {
    kw_status status = chapter->set.scope == KW_SCOPE_ENTITY
                           ? file_with_body(book, memory, chapter, error)
                           : file_by_name(book, memory, chapter, error);
    if (status != KW_OK) {
        kw_chapter_release(chapter, memory);
    }
    return status;
}

static kw_status check_set(const kw_rulebook *book, const kw_rule_set *set, kw_error *error) {
    KW_TRY(kw_def_validate(kw_rule_set_fields(), set, error));
    KW_TRY(kw_check_number(set->count, 0, KW_MAX_RULES_IN_SET, "count", error));
    for (uint32_t i = 0; i < set->count; i++) {
        KW_TRY(kw_require(set->rules, "rules", error));
        if (kw_def_validate(kw_rule_fields(), &set->rules[i], error) != KW_OK) {
            kw_error_prefix(error, "rules[%" PRIu32 "]: ", i);
            return KW_ERROR_ARGUMENT;
        }
    }
    // A type of vehicle exists whether or not it has rules.
    return set->parent[0] == '\0' || set->scope == KW_SCOPE_VEHICLE_TYPE
               ? KW_OK
               : kw_rulebook_require(book, set->scope, set->parent, "parent", error);
}

kw_status kw_rulebook_set(kw_rulebook *book, kw_memory *memory, const kw_rule_set *set,
                          kw_error *error) {
    KW_TRY(check_set(book, set, error));
    kw_chapter *chapter = kw_chapter_allocate(memory, set->count, error);
    if (chapter == NULL) {
        return KW_ERROR_MEMORY;
    }
    kw_fields_copy(kw_rule_set_fields(), &chapter->set, set);
    if (set->scope == KW_SCOPE_ENTITY) {
        chapter->set.body = set->body;
    }
    for (uint32_t i = 0; i < set->count; i++) {
        kw_fields_copy(kw_rule_fields(), &chapter->rules[i], &set->rules[i]);
    }
    kw_chapter_seal(chapter);
    return kw_rulebook_file(book, memory, chapter, error);
}

kw_status kw_rulebook_set_mode(kw_rulebook *book, const char *mode, kw_error *error) {
    KW_TRY(kw_require(mode, "mode", error));
    char name[KW_NAME_SIZE] = {0};
    if (mode[0] != '\0') {
        KW_TRY(kw_rulebook_require(book, KW_SCOPE_MODE, mode, "mode", error));
        memcpy(name, mode, strlen(mode) + 1);
    }
    memcpy(book->mode, name, sizeof name);
    return KW_OK;
}

kw_status kw_rulebook_identify(kw_rulebook *book, kw_memory *memory, uint32_t slot,
                               const kw_identity *identity, kw_error *error) {
    KW_TRY(kw_def_validate(kw_identity_fields(), identity, error));
    if (identity->archetype[0] != '\0') {
        KW_TRY(
            kw_rulebook_require(book, KW_SCOPE_ARCHETYPE, identity->archetype, "archetype", error));
    }
    kw_entity *entity = make_entity(book, memory, slot, error);
    if (entity == NULL) {
        return KW_ERROR_MEMORY;
    }
    entity->identity = kw_identity_defaults();
    kw_fields_copy(kw_identity_fields(), &entity->identity, identity);
    forget_if_blank(book, memory, slot);
    return KW_OK;
}
