// What the words of a rule stand for.
#ifndef KW_RULES_DEF_H
#define KW_RULES_DEF_H

#include "base/strict.h"

#include "kartwheel/rule_hooks.h"

// The top of the ranges of speed. Measured speeds are held to it, so that it matches any.
#define KW_ANY_SPEED 1e6f

// Every body is of exactly one of these four kinds. The others stand for several.
enum {
    KW_VEHICLE_KINDS = 1 << KW_KIND_PLAYER | 1 << KW_KIND_AI,
    KW_PROP_KINDS = 1 << KW_KIND_FIXED | 1 << KW_KIND_LOOSE
};

// A bit, 1 << kind, for each of the four that a KW_KIND_ value allows.
static inline uint32_t kw_kinds_in(int32_t kind) {
    switch (kind) {
    case KW_KIND_ANY:
        return KW_VEHICLE_KINDS | KW_PROP_KINDS;
    case KW_KIND_VEHICLE:
        return KW_VEHICLE_KINDS;
    case KW_KIND_PROP:
        return KW_PROP_KINDS;
    default:
        return 1U << (uint32_t)kind;
    }
}

// For messages. Each takes a valid value.
const char *kw_kind_name(int32_t kind);
const char *kw_relation_name(int32_t relation);
const char *kw_scope_name(int32_t scope);

#endif
