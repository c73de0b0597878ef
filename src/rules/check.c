#include "rules/check.h"

#include "rules/explain.h"
#include "rules/region.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct entry {
    kw_candidate candidate;
    // Of the body that an entity's rule is on, or NULL.
    const kw_chapter *archetype;
    kw_region region, mirrored;
    bool shadowed;
} entry;

typedef struct audit {
    const kw_rulebook *book;
    kw_vehicle_test *is_vehicle;
    const void *context;
    kw_memory *memory;
    kw_findings *findings;
    KW_ARRAY(entry) entries;
} audit;

static const kw_chapter *archetype_of(const audit *a, uint32_t slot) {
    const char *name = kw_entity_of(a->book, slot)->identity.archetype;
    return kw_rulebook_find(a->book, KW_SCOPE_ARCHETYPE, name);
}

// The kinds of body that may bring a set's rules. An archetype is for props until a vehicle has it.
static uint32_t owners_of(const audit *a, const kw_chapter *chapter) {
    switch (chapter->set.scope) {
    case KW_SCOPE_VEHICLE_TYPE:
        return KW_VEHICLE_KINDS;
    case KW_SCOPE_ENTITY:
        return a->is_vehicle(a->context, chapter->set.body.index) ? KW_VEHICLE_KINDS
                                                                  : KW_PROP_KINDS;
    case KW_SCOPE_ARCHETYPE:
        for (uint32_t slot = 0; slot < a->book->entities.capacity; slot++) {
            if (kw_has_entity(a->book, slot) && a->is_vehicle(a->context, slot) &&
                kw_inherits(a->book, archetype_of(a, slot), chapter)) {
                return KW_VEHICLE_KINDS | KW_PROP_KINDS;
            }
        }
        return KW_PROP_KINDS;
    default:
        return 0;
    }
}

static kw_status enter(audit *a, const kw_chapter *chapter, kw_error *error) {
    if (chapter == NULL) {
        return KW_OK;
    }
    KW_TRY(KW_RESERVE(a->memory, a->entries, (size_t)a->entries.count + chapter->set.count, error));
    bool own = chapter->set.scope == KW_SCOPE_ENTITY;
    uint32_t owners = owners_of(a, chapter);
    for (uint32_t i = 0; i < chapter->set.count; i++) {
        entry *e = KW_PUSH(a->entries);
        e->candidate = (kw_candidate){.rule = &chapter->rules[i],
                                      .chapter = chapter,
                                      .ancestors = kw_lineage_length(a->book, chapter) - 1};
        e->archetype = own ? archetype_of(a, chapter->set.body.index) : NULL;
        e->region = kw_region_of(&chapter->rules[i].when, owners);
        e->mirrored = kw_mirror(&e->region);
    }
    return KW_OK;
}

static kw_status enter_all(audit *a, kw_error *error) {
    for (int32_t scope = 0; scope < KW_SCOPE_ENTITY; scope++) {
        for (uint32_t i = 0; i < a->book->shelves[scope].count; i++) {
            KW_TRY(enter(a, a->book->shelves[scope].items[i], error));
        }
    }
    for (uint32_t slot = 0; slot < a->book->entities.capacity; slot++) {
        KW_TRY(enter(a, kw_entity_of(a->book, slot)->own, error));
    }
    return KW_OK;
}

// Whether `other` is in scope wherever `rule` is.
static bool comes_with(const audit *a, const entry *other, const entry *rule) {
    const kw_chapter *chapter = other->candidate.chapter;
    return chapter->set.scope == KW_SCOPE_GLOBAL ||
           kw_inherits(a->book, rule->candidate.chapter, chapter) ||
           kw_inherits(a->book, rule->archetype, chapter);
}

// Neither way is possible for two rules that are never in scope together.
static kw_kinship kinship_of(const audit *a, const entry *first, const entry *second) {
    int32_t scopes[2] = {first->candidate.chapter->set.scope, second->candidate.chapter->set.scope};
    if (comes_with(a, first, second) || comes_with(a, second, first)) {
        return (kw_kinship){true, scopes[0] != KW_SCOPE_ENTITY || scopes[1] != KW_SCOPE_ENTITY};
    }
    // A world has one mode, and a body one type and one archetype.
    bool exclusive = scopes[0] == scopes[1] ||
                     (scopes[0] >= KW_SCOPE_ARCHETYPE && scopes[1] >= KW_SCOPE_ARCHETYPE);
    return (kw_kinship){!exclusive, !exclusive || scopes[0] != KW_SCOPE_MODE};
}

// The next finding, with all but its text. NULL if it is only counted.
static kw_rule_finding *add_finding(const audit *a, int32_t type, const entry *rule,
                                    const entry *other) {
    uint32_t place = a->findings->count;
    a->findings->count += place < UINT32_MAX;
    if (place >= a->findings->capacity) {
        return NULL;
    }
    kw_rule_finding *finding = &a->findings->items[place];
    *finding = (kw_rule_finding){.type = type, .rule = kw_place_of(&rule->candidate)};
    if (other != NULL) {
        finding->other = kw_place_of(&other->candidate);
    }
    return finding;
}

static bool is_shadowed_by(const audit *a, const entry *rule, const entry *other) {
    kw_ranking ranking = kw_rank(&other->candidate, &rule->candidate, 0);
    return ranking.order > 0 && comes_with(a, other, rule) &&
           (kw_region_covers(&other->region, &rule->region) ||
            kw_region_covers(&other->mirrored, &rule->region));
}

static void look_for_shadow(const audit *a, entry *rule) {
    for (uint32_t i = 0; i < a->entries.count && !rule->shadowed; i++) {
        const entry *other = &a->entries.items[i];
        rule->shadowed = is_shadowed_by(a, rule, other);
        kw_rule_finding *finding =
            rule->shadowed ? add_finding(a, KW_FINDING_SHADOWED, rule, other) : NULL;
        if (finding != NULL) {
            (void)snprintf(finding->text, sizeof finding->text,
                           "%s never wins: %s matches wherever it does, and %s. Raise the first "
                           "above priority %" PRId32 ", or narrow the second.",
                           finding->rule.label, finding->other.label,
                           kw_ground_words(kw_rank(&other->candidate, &rule->candidate, 0).ground),
                           other->candidate.rule->priority);
        }
    }
}

// A book copies rules field by field into zeroed memory, so equal ones have equal bytes.
static bool same_bytes(const void *first, const void *second, size_t size) {
    return memcmp(first, second, size) == 0;
}

static bool are_tied(const audit *a, const entry *first, const entry *second) {
    const kw_rule *rules[2] = {first->candidate.rule, second->candidate.rule};
    if (rules[0]->priority != rules[1]->priority || second->shadowed ||
        same_bytes(&rules[0]->then, &rules[1]->then, sizeof rules[0]->then)) {
        return false;
    }
    kw_kinship kinship = kinship_of(a, first, second);
    return kw_regions_overlap(&first->region, &second->region, kinship) ||
           kw_regions_overlap(&first->region, &second->mirrored, kinship);
}

static void report_tie(const audit *a, const entry *first, const entry *second) {
    kw_ranking ranking = kw_rank(&first->candidate, &second->candidate, 0);
    bool first_wins = ranking.order >= 0;
    kw_rule_finding *finding =
        add_finding(a, KW_FINDING_TIED, first_wins ? second : first, first_wins ? first : second);
    if (finding != NULL) {
        bool settled = ranking.order != 0;
        (void)snprintf(finding->text, sizeof finding->text,
                       "%s ties at priority %" PRId32 " with %s, %s %s. Give them different "
                       "priorities, or criteria that exclude each other.",
                       finding->rule.label, first->candidate.rule->priority, finding->other.label,
                       settled ? "which wins because" : "and",
                       settled ? kw_ground_words(ranking.ground) : "the contact decides");
    }
}

// A rule that leaves its source open also measures these from a wall's own axes and speed.
static bool measures_any_source(const kw_rule_criteria *when) {
    return when->source == KW_KIND_ANY && when->owner == KW_OWNER_ANY &&
           (when->min_angle > 0.0f || when->max_angle < KW_PI || when->min_belly_angle > 0.0f ||
            when->max_belly_angle < KW_PI || when->max_speed_ratio < KW_ANY_SPEED);
}

static void look_for_ambiguity(const audit *a, const entry *rule) {
    const kw_rule_consequences *then = &rule->candidate.rule->then;
    bool lopsided = measures_any_source(&rule->candidate.rule->when) ||
                    then->normal >= KW_NORMAL_SOURCE_AXES ||
                    !same_bytes(&then->source, &then->target, sizeof then->source);
    kw_rule_finding *finding =
        lopsided && kw_regions_overlap(&rule->region, &rule->mirrored, kinship_of(a, rule, rule))
            ? add_finding(a, KW_FINDING_AMBIGUOUS, rule, NULL)
            : NULL;
    if (finding != NULL) {
        (void)snprintf(finding->text, sizeof finding->text,
                       "%s is ambiguous: either body of one contact can be its source, and it "
                       "measures or treats the two differently. Tell them apart with "
                       "when.source, when.target, when.owner, a tag or the angles.",
                       finding->rule.label);
    }
}

static void look_through(const audit *a) {
    entry *entries = a->entries.items;
    for (uint32_t i = 0; i < a->entries.count; i++) {
        look_for_shadow(a, &entries[i]);
    }
    for (uint32_t i = 0; i < a->entries.count; i++) {
        if (entries[i].shadowed) {
            continue;
        }
        look_for_ambiguity(a, &entries[i]);
        for (uint32_t k = i + 1; k < a->entries.count; k++) {
            if (are_tied(a, &entries[i], &entries[k])) {
                report_tie(a, &entries[i], &entries[k]);
            }
        }
    }
}

kw_status kw_check_rulebook(const kw_rulebook *book, kw_vehicle_test *is_vehicle,
                            const void *context, kw_memory *memory, kw_findings *findings,
                            kw_error *error) {
    audit a = {.book = book,
               .is_vehicle = is_vehicle,
               .context = context,
               .memory = memory,
               .findings = findings};
    kw_status status = enter_all(&a, error);
    if (status == KW_OK) {
        look_through(&a);
    }
    KW_FREE(memory, a.entries);
    return status;
}
