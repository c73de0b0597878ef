#include "rules/match.h"

#include "rules/tags.h"

#include <string.h>

enum {
    BOTH_SIDES = 3
};

// Wheels on a bank or in a loop make that the level, so its rail is still a wall and its road is
// not.
void kw_find_up(kw_meeting *meeting) {
    kw_vec3 sum = KW_ZERO;
    for (int i = 0; i < 2; i++) {
        const kw_side *side = &meeting->sides[i];
        if (side->vehicle_type != NULL) {
            kw_vec3 against_gravity = kw_direction(kw_neg(side->gravity), side->axes.y);
            sum = kw_add(sum, kw_direction(side->ground_normal, against_gravity));
        }
    }
    meeting->up = kw_direction(sum, KW_UP);
}

int32_t kw_kind_of(const kw_side *side) {
    if (side->vehicle_type != NULL) {
        return side->entity->identity.ai ? KW_KIND_AI : KW_KIND_PLAYER;
    }
    return side->mass > 0.0f ? KW_KIND_LOOSE : KW_KIND_FIXED;
}

int32_t kw_relation_of(const kw_meeting *meeting) {
    uint32_t first = meeting->sides[0].entity->identity.team;
    uint32_t second = meeting->sides[1].entity->identity.team;
    if (first == 0 || second == 0) {
        return KW_RELATION_NEUTRAL;
    }
    return first == second ? KW_RELATION_FRIEND : KW_RELATION_ENEMY;
}

float kw_top_speed_of(const kw_meeting *meeting, int side) {
    int vehicle = meeting->sides[side].vehicle_type != NULL ? side : 1 - side;
    return kw_max(meeting->sides[vehicle].top_speed, FLT_EPSILON);
}

// The faster into the contact, else the vehicle, else the heavier, else the one at the lower x, y
// or z: all facts about the bodies, and none about their slots.
static int find_leader(const kw_side sides[2], const float own_speeds[2]) {
    // Speeds this close, in m/s, differ only by rounding.
    static const float same_speed = 1e-3f;

    float faster = own_speeds[0] - own_speeds[1];
    kw_vec3 offset = kw_offset(sides[0].center, sides[1].center);
    const float leads[] = {
        fabsf(faster) > same_speed ? faster : 0.0f,
        (float)((sides[0].vehicle_type != NULL) - (sides[1].vehicle_type != NULL)),
        sides[0].mass - sides[1].mass,
        offset.x,
        offset.y,
        offset.z,
    };
    for (size_t i = 0; i < KW_COUNT_OF(leads); i++) {
        if (leads[i] != 0.0f) {
            return leads[i] > 0.0f ? 0 : 1;
        }
    }
    return 0;
}

kw_facts kw_measure(const kw_meeting *meeting, kw_vec3 normal, const kw_vec3 arms[2],
                    const uint32_t surfaces[2]) {
    const kw_side *sides = meeting->sides;
    kw_vec3 velocities[2];
    for (int i = 0; i < 2; i++) {
        velocities[i] = kw_add(sides[i].velocity, kw_cross(sides[i].spin, arms[i]));
    }
    kw_facts facts = {.normal = normal, .velocity = kw_sub(velocities[0], velocities[1])};
    facts.speed = kw_clamp(-kw_dot(facts.velocity, normal), 0.0f, KW_ANY_SPEED);

    float own_speeds[2];
    for (int i = 0; i < 2; i++) {
        kw_vec3 inward = i == 0 ? kw_neg(normal) : normal;
        // Neither a parked kart that is rammed nor one that barely catches up is hitting hard.
        float over_ground = kw_dot(kw_sub(velocities[i], sides[i].ground_velocity), inward);
        own_speeds[i] = kw_clamp(over_ground, 0.0f, facts.speed);
        facts.speed_ratios[i] = kw_min(own_speeds[i] / kw_top_speed_of(meeting, i), KW_ANY_SPEED);
        // A floor is a floor to the vehicle, whichever of the two a rule takes for its source.
        kw_vec3 face = sides[i].vehicle_type != NULL ? kw_neg(inward) : inward;
        facts.slopes[i] = kw_min(kw_angle_between(meeting->up, face), KW_PI);
        facts.surfaces[i] = surfaces[i];
    }
    facts.leader = find_leader(sides, own_speeds);
    return facts;
}

typedef struct tour {
    const kw_rulebook *book;
    kw_candidate_visitor *visit;
    void *context;
    // It may pass over sets in which no rule ignores.
    bool only_ignoring;
} tour;

static inline void visit_chapter(const tour *t, const kw_chapter *chapter, uint32_t ancestors,
                                 uint32_t owners) {
    if (chapter == NULL || (t->only_ignoring && !chapter->ignores)) {
        return;
    }
    for (uint32_t i = 0; i < chapter->set.count; i++) {
        for (int source = 0; source < 2; source++) {
            t->visit(t->context,
                     &(kw_candidate){&chapter->rules[i], chapter, ancestors, owners, source});
        }
    }
}

// Each side's set with its parents. What both inherit is visited once.
static void visit_lineages(const tour *t, const kw_chapter *first, const kw_chapter *second) {
    const kw_chapter *chapters[2] = {first, second};
    uint32_t lengths[2] = {kw_lineage_length(t->book, first), kw_lineage_length(t->book, second)};
    while (chapters[0] != chapters[1]) {
        uint32_t side = lengths[0] >= lengths[1] ? 0 : 1;
        visit_chapter(t, chapters[side], --lengths[side], 1U << side);
        chapters[side] = kw_parent_of(t->book, chapters[side]);
    }
    for (; chapters[0] != NULL; chapters[0] = kw_parent_of(t->book, chapters[0])) {
        visit_chapter(t, chapters[0], --lengths[0], BOTH_SIDES);
    }
}

static const kw_chapter *archetype_of(const kw_rulebook *book, const kw_side *side) {
    return kw_rulebook_find(book, KW_SCOPE_ARCHETYPE, side->entity->identity.archetype);
}

static const kw_chapter *type_of(const kw_rulebook *book, const kw_side *side) {
    const char *given = side->entity->identity.vehicle_type;
    return side->vehicle_type == NULL
               ? NULL
               : kw_rulebook_find(book, KW_SCOPE_VEHICLE_TYPE,
                                  given[0] != '\0' ? given : side->vehicle_type);
}

static bool covers(const tour *t, int32_t scope) {
    return !t->only_ignoring || t->book->ignoring[scope] > 0;
}

static void visit_scopes(const tour *t, const kw_meeting *meeting) {
    const kw_rulebook *book = t->book;
    const kw_side *sides = meeting->sides;
    for (uint32_t side = 0; side < 2; side++) {
        visit_chapter(t, sides[side].entity->own, 0, 1U << side);
    }
    if (covers(t, KW_SCOPE_ARCHETYPE)) {
        visit_lineages(t, archetype_of(book, &sides[0]), archetype_of(book, &sides[1]));
    }
    if (covers(t, KW_SCOPE_VEHICLE_TYPE)) {
        visit_lineages(t, type_of(book, &sides[0]), type_of(book, &sides[1]));
    }
    if (covers(t, KW_SCOPE_MODE)) {
        const kw_chapter *mode = kw_rulebook_find(book, KW_SCOPE_MODE, book->mode);
        visit_lineages(t, mode, mode);
    }
    const kw_shelf *globals = &book->shelves[KW_SCOPE_GLOBAL];
    for (uint32_t i = 0; i < globals->count; i++) {
        visit_chapter(t, globals->items[i], 0, BOTH_SIDES);
    }
}

void kw_visit_candidates(const kw_rulebook *book, const kw_meeting *meeting,
                         kw_candidate_visitor *visit, void *context) {
    visit_scopes(&(tour){book, visit, context, false}, meeting);
}

kw_range kw_range_of(const kw_rule_criteria *when, kw_criterion criterion) {
    switch (criterion) {
    case KW_BY_SLOPE:
        return (kw_range){when->min_slope, when->max_slope};
    case KW_BY_ANGLE:
        return (kw_range){when->min_angle, when->max_angle};
    case KW_BY_TARGET_ANGLE:
        return (kw_range){when->min_target_angle, when->max_target_angle};
    case KW_BY_BELLY_ANGLE:
        return (kw_range){when->min_belly_angle, when->max_belly_angle};
    case KW_BY_SPEED_RATIO:
        return (kw_range){when->min_speed_ratio, when->max_speed_ratio};
    default:
        return (kw_range){when->min_speed, when->max_speed};
    }
}

// From one side's `axis` to the way into the other side.
static float angle_inward(const kw_facts *facts, int side, kw_vec3 axis) {
    return kw_min(kw_angle_between(axis, side == 0 ? kw_neg(facts->normal) : facts->normal), KW_PI);
}

float kw_value_of(const kw_meeting *meeting, const kw_facts *facts, int source,
                  kw_criterion criterion) {
    switch (criterion) {
    case KW_BY_SLOPE:
        return facts->slopes[source];
    case KW_BY_ANGLE:
        return angle_inward(facts, source, meeting->sides[source].axes.z);
    case KW_BY_TARGET_ANGLE:
        return angle_inward(facts, 1 - source, meeting->sides[1 - source].axes.z);
    case KW_BY_BELLY_ANGLE:
        return angle_inward(facts, source, kw_neg(meeting->sides[source].axes.y));
    case KW_BY_SPEED_RATIO:
        return facts->speed_ratios[source];
    default:
        return facts->speed;
    }
}

static bool is_kind(const kw_side *side, int32_t kind) {
    return (kw_kinds_in(kind) & kw_kinds_in(kw_kind_of(side))) != 0;
}

static bool is_owned_by(const kw_candidate *candidate, int32_t owner) {
    int side = owner == KW_OWNER_SOURCE ? candidate->source : 1 - candidate->source;
    return (candidate->owners >> (uint32_t)side & 1U) != 0;
}

// Of the criteria that ask who the two are, and not how they meet.
static kw_criterion first_mismatch(const kw_candidate *candidate, const kw_meeting *meeting) {
    const kw_rule_criteria *when = &candidate->rule->when;
    const kw_side *source = &meeting->sides[candidate->source];
    const kw_side *target = &meeting->sides[1 - candidate->source];
    if (!is_kind(source, when->source)) {
        return KW_BY_SOURCE;
    }
    if (!is_kind(target, when->target)) {
        return KW_BY_TARGET;
    }
    if (when->owner != KW_OWNER_ANY && !is_owned_by(candidate, when->owner)) {
        return KW_BY_OWNER;
    }
    if (when->relation != KW_RELATION_ANY && when->relation != kw_relation_of(meeting)) {
        return KW_BY_RELATION;
    }
    if (!kw_tags_satisfy(source->entity->identity.tags, when->source_tags)) {
        return KW_BY_SOURCE_TAGS;
    }
    if (!kw_tags_satisfy(target->entity->identity.tags, when->target_tags)) {
        return KW_BY_TARGET_TAGS;
    }
    return KW_ALL_HOLD;
}

kw_criterion kw_first_failure(const kw_candidate *candidate, const kw_meeting *meeting,
                              const kw_facts *facts) {
    const kw_rule_criteria *when = &candidate->rule->when;
    kw_criterion mismatch = first_mismatch(candidate, meeting);
    if (mismatch != KW_ALL_HOLD) {
        return mismatch;
    }
    if (when->surface >= 0 && (uint32_t)when->surface != facts->surfaces[1 - candidate->source]) {
        return KW_BY_SURFACE;
    }
    for (kw_criterion by = KW_BY_SLOPE; by < KW_CRITERION_COUNT; by++) {
        kw_range range = kw_range_of(when, by);
        // Angles are dear, and most rules take any.
        if (by <= KW_BY_BELLY_ANGLE && range.min <= 0.0f && range.max >= KW_PI) {
            continue;
        }
        float value = kw_value_of(meeting, facts, candidate->source, by);
        if (value < range.min || value > range.max) {
            return by;
        }
    }
    return KW_ALL_HOLD;
}

static int compare(int64_t first, int64_t second) {
    return (first > second) - (first < second);
}

kw_ranking kw_rank(const kw_candidate *first, const kw_candidate *second, int leader) {
    if (first->rule == NULL || second->rule == NULL) {
        return (kw_ranking){compare(first->rule != NULL, second->rule != NULL), KW_ON_PRIORITY};
    }
    if (first->rule->priority != second->rule->priority) {
        return (kw_ranking){compare(first->rule->priority, second->rule->priority), KW_ON_PRIORITY};
    }
    const kw_rule_set *sets[2] = {&first->chapter->set, &second->chapter->set};
    const int orders[] = {
        [KW_ON_SCOPE] = compare(sets[0]->scope, sets[1]->scope),
        [KW_ON_ANCESTORS] = compare(first->ancestors, second->ancestors),
        [KW_ON_SET_NAME] =
            sets[0]->scope == KW_SCOPE_ENTITY ? 0 : strcmp(sets[1]->name, sets[0]->name),
        [KW_ON_PLACE] = compare(second->rule - sets[1]->rules, first->rule - sets[0]->rules),
        [KW_ON_LEADER] = compare(first->source == leader, second->source == leader),
        [KW_ON_OWNER] =
            compare(is_owned_by(first, KW_OWNER_TARGET), is_owned_by(second, KW_OWNER_TARGET)),
    };
    kw_ground ground = KW_ON_SCOPE;
    while (ground < KW_ON_OWNER && orders[ground] == 0) {
        ground++;
    }
    return (kw_ranking){orders[ground], ground};
}

typedef struct contest {
    const kw_meeting *meeting;
    const kw_facts *facts;
    kw_candidate best;
} contest;

static void challenge(void *context, const kw_candidate *candidate) {
    contest *c = context;
    if (kw_first_failure(candidate, c->meeting, c->facts) == KW_ALL_HOLD &&
        kw_rank(candidate, &c->best, c->facts->leader).order > 0) {
        c->best = *candidate;
    }
}

kw_candidate kw_choose_rule(const kw_rulebook *book, const kw_meeting *meeting,
                            const kw_facts *facts) {
    contest c = {.meeting = meeting, .facts = facts};
    kw_visit_candidates(book, meeting, challenge, &c);
    return c.best;
}

typedef struct screening {
    const kw_meeting *meeting;
    int side;
    uint32_t own_surface;
    uint64_t surfaces;
} screening;

static void look_for_ignoring(void *context, const kw_candidate *candidate) {
    screening *s = context;
    int32_t surface = candidate->rule->when.surface;
    bool asks_own = surface >= 0 && candidate->source != s->side;
    if (!kw_ignores(candidate) || (asks_own && (uint32_t)surface != s->own_surface) ||
        first_mismatch(candidate, s->meeting) != KW_ALL_HOLD) {
        return;
    }
    s->surfaces |= surface < 0 || asks_own ? UINT64_MAX : kw_surface_bit((uint32_t)surface);
}

uint64_t kw_ignorable_surfaces(const kw_rulebook *book, const kw_meeting *meeting, int side,
                               uint32_t own_surface) {
    screening s = {meeting, side, own_surface, 0};
    visit_scopes(&(tour){book, look_for_ignoring, &s, true}, meeting);
    return s.surfaces;
}

typedef struct slope_search {
    const kw_meeting *meeting;
    float least;
} slope_search;

static void lower_slope(void *context, const kw_candidate *candidate) {
    slope_search *s = context;
    if (kw_ignores(candidate) && first_mismatch(candidate, s->meeting) == KW_ALL_HOLD) {
        s->least = kw_min(s->least, candidate->rule->when.min_slope);
    }
}

float kw_least_ignored_slope(const kw_rulebook *book, const kw_meeting *meeting) {
    slope_search s = {meeting, KW_PI};
    visit_scopes(&(tour){book, lower_slope, &s, true}, meeting);
    return s.least;
}
