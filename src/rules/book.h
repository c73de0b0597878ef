// All the rules of a world, filed so that a contact finds those in its scope and never sees the
// rest.
#ifndef KW_RULES_BOOK_H
#define KW_RULES_BOOK_H

#include "base/codec.h"
#include "base/pool.h"
#include "rules/def.h"

// A set with its rules in one block. It is immutable, so a restored book can share it with the one
// that it replaces.
typedef struct kw_chapter {
    kw_rule_set set;
    // Of all that a snapshot holds of it.
    uint64_t hash;
    uint32_t users;
    // One of its rules ignores.
    bool ignores;
    kw_rule rules[];
} kw_chapter;

// A body that has been given an identity or rules.
typedef struct kw_entity {
    kw_identity identity;
    // May be NULL.
    kw_chapter *own;
} kw_entity;

typedef KW_ARRAY(kw_chapter *) kw_shelf;

// All zero has no rules.
typedef struct kw_rulebook {
    // The named sets of each scope, in order of name.
    kw_shelf shelves[KW_SCOPE_ENTITY];
    // By body slot, as far as its capacity goes. Most are NULL.
    KW_ARRAY(kw_entity *) entities;
    char mode[KW_NAME_SIZE];
    // How many sets of each scope have a rule that ignores.
    uint32_t ignoring[KW_SCOPE_ENTITY + 1];
} kw_rulebook;

void kw_rulebook_free(kw_rulebook *book, kw_memory *memory);

// Adds the rules that a new world has.
kw_status kw_rulebook_add_defaults(kw_rulebook *book, kw_memory *memory, kw_error *error);

// Each checks what it is given, but for the body, and changes nothing if it fails.
kw_status kw_rulebook_set(kw_rulebook *book, kw_memory *memory, const kw_rule_set *set,
                          kw_error *error);
kw_status kw_rulebook_set_mode(kw_rulebook *book, const char *mode, kw_error *error);
kw_status kw_rulebook_identify(kw_rulebook *book, kw_memory *memory, uint32_t slot,
                               const kw_identity *identity, kw_error *error);

// Drops the identity and the rules of a body.
void kw_rulebook_forget(kw_rulebook *book, kw_memory *memory, uint32_t slot);

// The named set, or NULL.
const kw_chapter *kw_rulebook_find(const kw_rulebook *book, int32_t scope, const char *name);

// Refuses a name that no set of the scope has, and suggests the nearest. `field` is for the
// message.
kw_status kw_rulebook_require(const kw_rulebook *book, int32_t scope, const char *name,
                              const char *field, kw_error *error);

static inline const kw_chapter *kw_parent_of(const kw_rulebook *book, const kw_chapter *chapter) {
    return kw_rulebook_find(book, chapter->set.scope, chapter->set.parent);
}

// How many sets there are from `chapter`, which may be NULL, up through its parents.
uint32_t kw_lineage_length(const kw_rulebook *book, const kw_chapter *chapter);

// Whether `ancestor` is among them.
bool kw_inherits(const kw_rulebook *book, const kw_chapter *chapter, const kw_chapter *ancestor);

// Never NULL: a body that has been given nothing has a blank one.
const kw_entity *kw_entity_of(const kw_rulebook *book, uint32_t slot);

static inline bool kw_has_entity(const kw_rulebook *book, uint32_t slot) {
    return slot < book->entities.capacity && book->entities.items[slot] != NULL;
}

static inline bool kw_may_bring_ignoring(const kw_rulebook *book, uint32_t slot) {
    const kw_entity *entity = kw_has_entity(book, slot) ? book->entities.items[slot] : NULL;
    return entity != NULL &&
           ((entity->own != NULL && entity->own->ignores) ||
            (entity->identity.archetype[0] != '\0' && book->ignoring[KW_SCOPE_ARCHETYPE] > 0));
}

// A quick look, for every near pair: false if no rule that ignores is in the scope of these bodies.
static inline bool kw_may_ignore(const kw_rulebook *book, uint32_t a, uint32_t b) {
    uint32_t everywhere = book->ignoring[KW_SCOPE_GLOBAL] + book->ignoring[KW_SCOPE_MODE] +
                          book->ignoring[KW_SCOPE_VEHICLE_TYPE];
    return everywhere > 0 || kw_may_bring_ignoring(book, a) || kw_may_bring_ignoring(book, b);
}

// For reading snapshots. A zeroed chapter with room for `count` rules and one user, or NULL.
kw_chapter *kw_chapter_allocate(kw_memory *memory, uint32_t count, kw_error *error);
// Works out the rest once the set's own fields and its valid rules are in.
void kw_chapter_seal(kw_chapter *chapter);
// NULL is ignored.
void kw_chapter_release(kw_chapter *chapter, kw_memory *memory);
// Takes over one use of the chapter, even if it fails. Its parent need not be there yet.
kw_status kw_rulebook_file(kw_rulebook *book, kw_memory *memory, kw_chapter *chapter,
                           kw_error *error);

void kw_rulebook_write(const kw_rulebook *book, kw_writer *writer);

// Into an empty book. Sets that `old` has too are shared with it, which makes a rollback cheap.
// Bodies must be live in `bodies`.
kw_status kw_rulebook_read(kw_rulebook *book, kw_memory *memory, kw_reader *reader,
                           const kw_rulebook *old, const kw_pool *bodies, kw_error *error);

#endif
