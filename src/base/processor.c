#include "base/processor.h"

#if KW_BUILDS_AVX

#include <cpuid.h>

bool kw_has_avx(void) {
    enum {
        FEATURES = 1,
        NEEDED = bit_OSXSAVE | bit_AVX,
        // Of the registers that the system saves when it changes threads: XMM and YMM.
        BOTH_HALVES = 6
    };
    unsigned a = 0, b = 0, c = 0, d = 0;
    if (!__get_cpuid(FEATURES, &a, &b, &c, &d) || (c & NEEDED) != NEEDED) {
        return false;
    }
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    return (a & BOTH_HALVES) == BOTH_HALVES;
}

#else

bool kw_has_avx(void) {
    return false;
}

#endif
