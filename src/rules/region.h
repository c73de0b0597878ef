// The contacts that a rule can match, as a region that can be compared with another's. Side 0 is
// the rule's source until the region is mirrored.
#ifndef KW_RULES_REGION_H
#define KW_RULES_REGION_H

#include "rules/match.h"

typedef struct kw_region_side {
    // The pairs of kinds that are possible while this side brings the rule, as bits.
    uint32_t kinds_as_owner;
    const char *tags;
    int32_t surface;
    kw_range angle, belly_angle, speed_ratio;
} kw_region_side;

typedef struct kw_region {
    kw_region_side sides[2];
    int32_t relation;
    // Where both are vehicles, the slope is as side 0 meets it.
    kw_range prop_slope, vehicle_slope, speed;
} kw_region;

// `owners` has a bit, 1 << kind, for each kind of body that may bring the rule. It is 0 for a rule
// that needs no body to bring it.
kw_region kw_region_of(const kw_rule_criteria *when, uint32_t owners);

// The same contacts, seen from the other side.
kw_region kw_mirror(const kw_region *region);

// How the bodies that bring two rules may stand to each other.
typedef struct kw_kinship {
    bool may_be_one, may_be_two;
} kw_kinship;

// Regions that only share an edge do not overlap.
bool kw_regions_overlap(const kw_region *a, const kw_region *b, kw_kinship kinship);

// For an `outer` rule that comes with each body that brings the `inner` one.
bool kw_region_covers(const kw_region *outer, const kw_region *inner);

#endif
