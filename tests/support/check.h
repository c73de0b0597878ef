// What every test file includes: cmocka, assertions on measurements, seeded random numbers and an
// allocator that counts and can fail.
#ifndef KW_TESTS_CHECK_H
#define KW_TESTS_CHECK_H

#include "base/rotation.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#include "kartwheel/error.h"

// A test, named for the promise that it keeps.
#define TEST(name)                   \
    static void name##_body(void);   \
    static void name(void **state) { \
        (void)state;                 \
        name##_body();               \
    }                                \
    static void name##_body(void)

// The exit status that ctest reports as skipped.
enum {
    EXIT_SKIPPED = 77
};

#define DEGREES (KW_PI / 180.0f)

void check_between(double value, double low, double high, const char *what, const char *file,
                   int line);
void check_near3(kw_vec3 value, kw_vec3 expected, double tolerance, const char *what,
                 const char *file, int line);
void check_ok(kw_status status, const kw_error *error, const char *file, int line);
void check_refused(const kw_error *error, kw_status expected, const char *words, const char *file,
                   int line);

// All of these fail on NaN.
#define assert_between(value, low, high) \
    check_between((double)(value), (double)(low), (double)(high), #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance)                     \
    assert_between(value, (double)(expected) - (double)(tolerance), \
                   (double)(expected) + (double)(tolerance))
#define assert_at_most(value, limit) assert_between(value, -DBL_MAX, limit)
#define assert_at_least(value, limit) assert_between(value, limit, DBL_MAX)
#define assert_near3(value, expected, tolerance) \
    check_near3(value, expected, (double)(tolerance), #value, __FILE__, __LINE__)

// Both give `call` a variable named `error` to pass the address of.
#define assert_ok(call)                             \
    do {                                            \
        kw_error error = {0};                       \
        check_ok(call, &error, __FILE__, __LINE__); \
    } while (0)

// The call must fail with `status`, in a message that contains `words`.
#define assert_refused(call, status, words)                       \
    do {                                                          \
        kw_error error = {0};                                     \
        (void)(call);                                             \
        check_refused(&error, status, words, __FILE__, __LINE__); \
    } while (0)

// Seed it with any number. Draw each value in a statement of its own where the result must be the
// same on every compiler: C leaves the order of a call's arguments open.
typedef struct random_source {
    uint64_t state;
} random_source;

uint32_t random_below(random_source *source, uint32_t limit);
float random_between(random_source *source, float low, float high);
kw_vec3 random_direction(random_source *source);
kw_quat random_rotation(random_source *source);

typedef struct test_heap {
    size_t bytes;
    size_t allocations;
    // The allocation with this number, counted from 1, is refused. 0 refuses none.
    size_t fail_at;
} test_heap;

kw_allocator test_allocator(test_heap *heap);

#endif
