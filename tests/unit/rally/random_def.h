// A valid rally def from anywhere in the ranges of its fields.
#ifndef KW_TESTS_RALLY_RANDOM_DEF_H
#define KW_TESTS_RALLY_RANDOM_DEF_H

#include "support/check.h"

#include <string.h>

#include "kartwheel/rally.h"

// Half of the numbers are at an end of their range.
static inline kw_rally_def random_def(random_source *random) {
    kw_rally_def def = kw_rally_defaults();
    const kw_field_table *table = kw_rally_fields();
    for (const kw_field *field = table->fields; field < table->fields + table->count; field++) {
        kw_rally_def changed = def;
        for (uint32_t i = 0; field->type == KW_FIELD_FLOAT && i < field->count; i++) {
            float share = kw_clamp(random_between(random, -0.5f, 1.5f), 0, 1);
            float value = kw_lerp((float)field->min, (float)field->max, share * share);
            memcpy((char *)&changed + field->offset + i * sizeof value, &value, sizeof value);
        }
        def = kw_def_validate(table, &changed, NULL) == KW_OK ? changed : def;
    }
    return def;
}

#endif
