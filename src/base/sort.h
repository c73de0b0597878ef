// Sorting that never allocates, as the C library's may.
#ifndef KW_BASE_SORT_H
#define KW_BASE_SORT_H

#include "base/strict.h"

void kw_sort_keys(uint64_t *keys, uint32_t count);

#endif
