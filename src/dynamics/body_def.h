// Checking and copying a kw_body_def.
#ifndef KW_DYNAMICS_BODY_DEF_H
#define KW_DYNAMICS_BODY_DEF_H

#include "base/fields.h"

#include "kartwheel/body.h"

// The rows of a def's `filter` member.
#define KW_FILTER_FIELDS                                                 \
    KW_BITS(filter.category, "The groups that it is in, one bit each."), \
        KW_BITS(filter.mask, "The groups that it meets. Both sides must agree.")

#define KW_USER_DATA_FIELD KW_UINT64(user_data, "The game's own number, given back in events.")

#define KW_MEETS_EVERYTHING ((kw_filter){1U, UINT32_MAX})

// The table without the checks that need the shape's geometry, for reading a snapshot.
const kw_field_table *kw_body_plain_fields(void);

#endif
