// Pins down floating-point arithmetic, so that the sources give the same bits however they are
// compiled. Every source file includes this before anything else, directly or through its own
// header: the pragmas bind only the functions that follow them.
#ifndef KW_BASE_STRICT_H
#define KW_BASE_STRICT_H

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) ||                                            \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || defined(__ASSOCIATIVE_MATH__) || \
    defined(__RECIPROCAL_MATH__)
#error "Kartwheel cannot give the same bits on every machine under fast-math: compile it without."
#endif

// gcc 12's vectoriser fuses multiplies and adds even with contraction off, so it is off too.
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off", "no-tree-vectorize")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

#include <float.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// 16 only says that _Float16 is evaluated as itself.
#if defined(FLT_EVAL_METHOD) && FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16
#error "Kartwheel needs floats evaluated as floats. On 32-bit x86, use -msse2 -mfpmath=sse."
#endif

#define KW_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// No index.
#define KW_NONE UINT32_MAX

#endif
