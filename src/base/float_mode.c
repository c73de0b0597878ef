#include "base/float_mode.h"

#if defined(__SSE2__) || defined(_M_X64) || (defined(_M_IX86_FP) && _M_IX86_FP >= 2)

#include <xmmintrin.h>

enum {
    DEFAULT_MODE = 0x1f80, // All exceptions masked.
    STICKY_FLAGS = 0x3f
};

static kw_float_mode read_mode(void) {
    return _mm_getcsr() & ~(unsigned)STICKY_FLAGS;
}

static void write_mode(kw_float_mode mode) {
    _mm_setcsr((unsigned)mode);
}

#elif defined(__aarch64__) && defined(__GNUC__)

enum {
    DEFAULT_MODE = 0
};

static kw_float_mode read_mode(void) {
    uint64_t mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static void write_mode(kw_float_mode mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(mode));
}

#else

// Standard C reaches only the rounding, and WebAssembly has no other.
#include <fenv.h>

enum {
    DEFAULT_MODE = FE_TONEAREST
};

static kw_float_mode read_mode(void) {
    return (kw_float_mode)fegetround();
}

static void write_mode(kw_float_mode mode) {
    (void)fesetround((int)mode);
}

#endif

kw_float_mode kw_float_mode_enter(void) {
    kw_float_mode earlier = read_mode();
    if (earlier != DEFAULT_MODE) {
        write_mode(DEFAULT_MODE);
    }
    return earlier;
}

void kw_float_mode_leave(kw_float_mode earlier) {
    if (earlier != DEFAULT_MODE) {
        write_mode(earlier);
    }
}
