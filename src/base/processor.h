// What the processor offers beyond what the library was compiled for.
#ifndef KW_BASE_PROCESSOR_H
#define KW_BASE_PROCESSOR_H

#include "base/strict.h"

// Whether this build has code for AVX. On Windows gcc does not align the stack for it, and MSVC
// cannot compile one function for it alone.
#if !defined(KW_NO_SIMD) && defined(__x86_64__) && defined(__GNUC__) && !defined(_WIN32)
#define KW_BUILDS_AVX 1
#else
#define KW_BUILDS_AVX 0
#endif

// True if it has, and both the processor and the system can run it. Slow in a virtual machine.
bool kw_has_avx(void);

#endif
