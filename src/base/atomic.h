// The one atomic operation that the library needs.
#ifndef KW_BASE_ATOMIC_H
#define KW_BASE_ATOMIC_H

#include "base/strict.h"

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
typedef volatile long kw_counter;
#else
#include <stdatomic.h>
typedef _Atomic int32_t kw_counter;
#endif

// Adds `amount`, and returns the value from before.
static inline int32_t kw_counter_add(kw_counter *counter, int32_t amount) {
#if defined(_MSC_VER) && !defined(__clang__)
    return (int32_t)_InterlockedExchangeAdd(counter, amount);
#else
    return atomic_fetch_add_explicit(counter, amount, memory_order_acq_rel);
#endif
}

#endif
