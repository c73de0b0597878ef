#include "rules/region.h"

#include "rules/tags.h"

// Mirroring a slope rounds it, and so does giving an angle in degrees.
static const float rounding = 1e-5f;

static const uint32_t plain_kinds[] = {KW_KIND_PLAYER, KW_KIND_AI, KW_KIND_FIXED, KW_KIND_LOOSE};

enum {
    KINDS = KW_COUNT_OF(plain_kinds)
};

static uint32_t pair_bit(uint32_t first, uint32_t second) {
    return 1U << (first * KINDS + second);
}

// Those with a vehicle in them.
static uint32_t pairs_of(uint32_t first_kinds, uint32_t second_kinds) {
    uint32_t pairs = 0;
    for (uint32_t i = 0; i < KINDS; i++) {
        for (uint32_t k = 0; k < KINDS; k++) {
            uint32_t first = first_kinds & 1U << plain_kinds[i];
            uint32_t second = second_kinds & 1U << plain_kinds[k];
            if (first != 0 && second != 0 && ((first | second) & KW_VEHICLE_KINDS) != 0) {
                pairs |= pair_bit(i, k);
            }
        }
    }
    return pairs;
}

static uint32_t swap_pairs(uint32_t pairs) {
    uint32_t swapped = 0;
    for (uint32_t i = 0; i < KINDS; i++) {
        for (uint32_t k = 0; k < KINDS; k++) {
            swapped |= (pairs & pair_bit(i, k)) != 0 ? pair_bit(k, i) : 0;
        }
    }
    return swapped;
}

kw_region kw_region_of(const kw_rule_criteria *when, uint32_t owners) {
    uint32_t sources = kw_kinds_in(when->source);
    uint32_t targets = kw_kinds_in(when->target);
    int32_t owner = owners != 0 ? when->owner : KW_OWNER_ANY;
    uint32_t bringers = owners != 0 ? owners : kw_kinds_in(KW_KIND_ANY);
    kw_region_side source = {
        .kinds_as_owner = owner != KW_OWNER_TARGET ? pairs_of(sources & bringers, targets) : 0,
        .tags = when->source_tags,
        .surface = -1,
        .angle = kw_range_of(when, KW_BY_ANGLE),
        .belly_angle = kw_range_of(when, KW_BY_BELLY_ANGLE),
        .speed_ratio = kw_range_of(when, KW_BY_SPEED_RATIO),
    };
    kw_region_side target = {
        .kinds_as_owner = owner != KW_OWNER_SOURCE ? pairs_of(sources, targets & bringers) : 0,
        .tags = when->target_tags,
        .surface = when->surface,
        .angle = kw_range_of(when, KW_BY_TARGET_ANGLE),
        .belly_angle = {0.0f, KW_PI},
        .speed_ratio = {0.0f, KW_ANY_SPEED},
    };
    return (kw_region){{source, target},
                       when->relation,
                       kw_range_of(when, KW_BY_SLOPE),
                       kw_range_of(when, KW_BY_SLOPE),
                       kw_range_of(when, KW_BY_SPEED)};
}

kw_region kw_mirror(const kw_region *region) {
    kw_region mirrored = *region;
    for (int i = 0; i < 2; i++) {
        mirrored.sides[i] = region->sides[1 - i];
        mirrored.sides[i].kinds_as_owner = swap_pairs(region->sides[1 - i].kinds_as_owner);
    }
    kw_range slope = region->vehicle_slope;
    mirrored.vehicle_slope = (kw_range){KW_PI - slope.max, KW_PI - slope.min};
    return mirrored;
}

static bool covers(kw_range outer, kw_range inner) {
    return outer.min <= inner.min + rounding && outer.max >= inner.max - rounding;
}

static bool overlap(kw_range a, kw_range b) {
    return kw_min(a.max, b.max) - kw_max(a.min, b.min) > rounding || covers(a, b) || covers(b, a);
}

static bool sides_overlap(const kw_region_side *a, const kw_region_side *b) {
    return (a->surface < 0 || b->surface < 0 || a->surface == b->surface) &&
           overlap(a->angle, b->angle) && overlap(a->belly_angle, b->belly_angle) &&
           overlap(a->speed_ratio, b->speed_ratio) && !kw_tags_clash(a->tags, b->tags);
}

bool kw_regions_overlap(const kw_region *a, const kw_region *b, kw_kinship kinship) {
    uint32_t pairs = 0;
    for (int i = 0; i < 2; i++) {
        uint32_t own = a->sides[i].kinds_as_owner;
        pairs |= kinship.may_be_one ? own & b->sides[i].kinds_as_owner : 0;
        pairs |= kinship.may_be_two ? own & b->sides[1 - i].kinds_as_owner : 0;
    }
    uint32_t of_vehicles = pairs_of(KW_VEHICLE_KINDS, KW_VEHICLE_KINDS);
    return (((pairs & of_vehicles) != 0 && overlap(a->vehicle_slope, b->vehicle_slope)) ||
            ((pairs & ~of_vehicles) != 0 && overlap(a->prop_slope, b->prop_slope))) &&
           (a->relation == KW_RELATION_ANY || b->relation == KW_RELATION_ANY ||
            a->relation == b->relation) &&
           overlap(a->speed, b->speed) && sides_overlap(&a->sides[0], &b->sides[0]) &&
           sides_overlap(&a->sides[1], &b->sides[1]);
}

static bool side_covers(const kw_region_side *outer, const kw_region_side *inner) {
    return (inner->kinds_as_owner & ~outer->kinds_as_owner) == 0 &&
           (outer->surface < 0 || outer->surface == inner->surface) &&
           covers(outer->angle, inner->angle) && covers(outer->belly_angle, inner->belly_angle) &&
           covers(outer->speed_ratio, inner->speed_ratio) &&
           kw_tags_imply(inner->tags, outer->tags);
}

bool kw_region_covers(const kw_region *outer, const kw_region *inner) {
    uint32_t pairs = inner->sides[0].kinds_as_owner | inner->sides[1].kinds_as_owner;
    uint32_t of_vehicles = pairs_of(KW_VEHICLE_KINDS, KW_VEHICLE_KINDS);
    return ((pairs & of_vehicles) == 0 || covers(outer->vehicle_slope, inner->vehicle_slope)) &&
           ((pairs & ~of_vehicles) == 0 || covers(outer->prop_slope, inner->prop_slope)) &&
           (outer->relation == KW_RELATION_ANY || outer->relation == inner->relation) &&
           covers(outer->speed, inner->speed) && side_covers(&outer->sides[0], &inner->sides[0]) &&
           side_covers(&outer->sides[1], &inner->sides[1]);
}
