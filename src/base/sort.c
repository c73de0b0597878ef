#include "base/sort.h"

// Shell sort, with gaps that shrink by about 2.25.
void kw_sort_keys(uint64_t *keys, uint32_t count) {
    for (uint32_t gap = count; gap > 1;) {
        gap = gap < 9 ? 1 : (gap / 9 * 4) | 1U;
        for (uint32_t i = gap; i < count; i++) {
            uint64_t key = keys[i];
            uint32_t at = i;
            for (; at >= gap && keys[at - gap] > key; at -= gap) {
                keys[at] = keys[at - gap];
            }
            keys[at] = key;
        }
    }
}
