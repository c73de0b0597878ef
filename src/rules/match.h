// Which rule wins a contact. These are pure functions of a book and of plain facts about two
// bodies, so any thread may call them, and the bodies need not be a world's.
#ifndef KW_RULES_MATCH_H
#define KW_RULES_MATCH_H

#include "base/rotation.h"
#include "rules/book.h"

// One of two bodies that meet, as the tick begins.
typedef struct kw_side {
    const kw_entity *entity;
    // The type that a vehicle's def makes it. NULL for a prop.
    const char *vehicle_type;
    // For a mass of 1, in the body's axes. It is read only in the first phase.
    const kw_mat3 *inverse_inertia;
    // Of mass, and from there to the origin of its shape.
    kw_point center;
    kw_vec3 to_origin;
    kw_mat3 axes;
    kw_vec3 velocity, spin, gravity;
    // Of the ground that a vehicle's wheels are on. The normal is zero if they are on none.
    kw_vec3 ground_velocity, ground_normal;
    // 0 for a fixed prop.
    float mass;
    // 0 for a prop.
    float top_speed;
    // A mesh or a height field, which may be both wall and floor.
    bool hollow;
} kw_side;

// Sides are numbered 0 and 1. Nothing that follows from a meeting depends on which is which.
typedef struct kw_meeting {
    kw_side sides[2];
    // What slopes are measured from.
    kw_vec3 up;
} kw_meeting;

// Sets `up` from the sides.
void kw_find_up(kw_meeting *meeting);

// One of the four kinds that a body can be.
int32_t kw_kind_of(const kw_side *side);
int32_t kw_relation_of(const kw_meeting *meeting);

// Above 0. A prop has that of the vehicle it meets.
float kw_top_speed_of(const kw_meeting *meeting, int side);

// What criteria ask about one contact. The arrays are by side.
typedef struct kw_facts {
    // Out of side 1, toward side 0.
    kw_vec3 normal;
    // Of side 0 relative to side 1, at the contact.
    kw_vec3 velocity;
    float speed;
    float speed_ratios[2], slopes[2];
    uint32_t surfaces[2];
    // The side that is the source of a rule which matches from both.
    int leader;
} kw_facts;

// `arms` lead from each side's centre of mass to the contact.
kw_facts kw_measure(const kw_meeting *meeting, kw_vec3 normal, const kw_vec3 arms[2],
                    const uint32_t surfaces[2]);

// A rule, tried from one side.
typedef struct kw_candidate {
    // NULL stands for no rule, which ranks below all.
    const kw_rule *rule;
    const kw_chapter *chapter;
    // How many sets its own inherits from.
    uint32_t ancestors;
    // A bit for each side that brings the rule. Both bring a global one or a mode's.
    uint32_t owners;
    int source;
} kw_candidate;

typedef void kw_candidate_visitor(void *context, const kw_candidate *candidate);

// Visits each rule in scope once from each side.
void kw_visit_candidates(const kw_rulebook *book, const kw_meeting *meeting,
                         kw_candidate_visitor *visit, void *context);

typedef enum kw_criterion {
    KW_ALL_HOLD,
    KW_BY_SOURCE,
    KW_BY_TARGET,
    KW_BY_OWNER,
    KW_BY_RELATION,
    KW_BY_SOURCE_TAGS,
    KW_BY_TARGET_TAGS,
    KW_BY_SURFACE,
    // The rest are ranges.
    KW_BY_SLOPE,
    KW_BY_ANGLE,
    KW_BY_TARGET_ANGLE,
    KW_BY_BELLY_ANGLE,
    KW_BY_SPEED_RATIO,
    KW_BY_SPEED,
    KW_CRITERION_COUNT
} kw_criterion;

typedef struct kw_range {
    float min, max;
} kw_range;

// For a criterion that is a range: what a rule allows, and what a contact has.
kw_range kw_range_of(const kw_rule_criteria *when, kw_criterion criterion);
float kw_value_of(const kw_meeting *meeting, const kw_facts *facts, int source,
                  kw_criterion criterion);

kw_criterion kw_first_failure(const kw_candidate *candidate, const kw_meeting *meeting,
                              const kw_facts *facts);

// What ranks one candidate above another, in the order in which they are asked.
typedef enum kw_ground {
    KW_ON_PRIORITY,
    KW_ON_SCOPE,
    KW_ON_ANCESTORS,
    KW_ON_SET_NAME,
    KW_ON_PLACE,
    KW_ON_LEADER,
    KW_ON_OWNER
} kw_ground;

typedef struct kw_ranking {
    // Above 0 if the first ranks higher, below 0 if the second does.
    int order;
    kw_ground ground;
} kw_ranking;

kw_ranking kw_rank(const kw_candidate *first, const kw_candidate *second, int leader);

// The highest of those that match.
kw_candidate kw_choose_rule(const kw_rulebook *book, const kw_meeting *meeting,
                            const kw_facts *facts);

// Surfaces may share a bit.
static inline uint64_t kw_surface_bit(uint32_t surface) {
    return (uint64_t)1 << (surface % 64U);
}

// The bit of each surface of the other body on which a contact of `side` could be ignored. Of the
// meeting, it reads only each side's `entity`, `vehicle_type` and `mass`.
uint64_t kw_ignorable_surfaces(const kw_rulebook *book, const kw_meeting *meeting, int side,
                               uint32_t own_surface);

// No contact between the two whose slope is less than this is ignored.
float kw_least_ignored_slope(const kw_rulebook *book, const kw_meeting *meeting);

static inline bool kw_ignores(const kw_candidate *winner) {
    return winner->rule != NULL && winner->rule->then.ignore;
}

#endif
