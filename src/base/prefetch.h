// Asks for memory that is about to be read. A large world does not fit in a core's own cache, and a
// tick visits it in too many interleaved runs for the processor to see them coming.
#ifndef KW_BASE_PREFETCH_H
#define KW_BASE_PREFETCH_H

#include "base/strict.h"

#define KW_CACHE_LINE 64

static inline void kw_prefetch(const void *start, size_t bytes) {
#ifdef __GNUC__
    for (size_t at = 0; at < bytes; at += KW_CACHE_LINE) {
        __builtin_prefetch((const char *)start + at);
    }
    __builtin_prefetch((const char *)start + bytes - 1);
    // Or gcc takes a function that only prefetches for one that does nothing, and drops the call.
    __asm__ volatile("");
#else
    (void)start;
    (void)bytes;
#endif
}

// A world of fewer bodies than this stays in the cache, and is quicker without.
#define KW_CACHED_BODIES 384

#endif
