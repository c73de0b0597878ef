// Lists of rows that each apply at a time.
#include "data/json/scene.h"

#include <string.h>

kw_status kw_read_row_time(const kw_node *row, double *time, kw_error *error) {
    kw_node node = kw_member(row, "time");
    double earlier = *time;
    *time = 0.0;
    KW_TRY(node.value != NULL ? kw_read_number(&node, 0.0, KW_MAX_SECONDS, time, error) : KW_OK);
    return *time >= earlier ? KW_OK : kw_expected(&node, "no earlier than the row before", error);
}

uint32_t kw_first_row_at(const void *rows, size_t row_size, uint32_t begin, uint32_t end,
                         uint64_t tick) {
    while (begin < end) {
        uint32_t middle = begin + (end - begin) / 2;
        uint64_t found;
        memcpy(&found, (const char *)rows + middle * row_size, sizeof found);
        if (found < tick) {
            begin = middle + 1;
        } else {
            end = middle;
        }
    }
    return begin;
}
