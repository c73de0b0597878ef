// Looks through a book for rules that are shadowed, tied or ambiguous.
#ifndef KW_RULES_CHECK_H
#define KW_RULES_CHECK_H

#include "rules/book.h"

typedef struct kw_findings {
    kw_rule_finding *items;
    // The count may pass the capacity. Those findings are not written.
    uint32_t capacity, count;
} kw_findings;

typedef bool kw_vehicle_test(const void *context, uint32_t slot);

// `memory` is used only until it returns.
kw_status kw_check_rulebook(const kw_rulebook *book, kw_vehicle_test *is_vehicle,
                            const void *context, kw_memory *memory, kw_findings *findings,
                            kw_error *error);

#endif
