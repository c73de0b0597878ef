#include "support/check.h"

#include <stdlib.h>
#include <string.h>

void check_between(double value, double low, double high, const char *what, const char *file,
                   int line) {
    if (!(value >= low && value <= high)) {
        print_error("%s is %.9g, not from %.9g to %.9g\n", what, value, low, high);
        _fail(file, line);
    }
}

void check_near3(kw_vec3 value, kw_vec3 expected, double tolerance, const char *what,
                 const char *file, int line) {
    if (!(kw_length(kw_sub(value, expected)) <= tolerance)) {
        print_error("%s is (%.7g, %.7g, %.7g), not within %g of (%.7g, %.7g, %.7g)\n", what,
                    value.x, value.y, value.z, tolerance, expected.x, expected.y, expected.z);
        _fail(file, line);
    }
}

void check_ok(kw_status status, const kw_error *error, const char *file, int line) {
    if (status != KW_OK) {
        print_error("failed with status %d: %s\n", (int)status, error->message);
        _fail(file, line);
    }
}

void check_refused(const kw_error *error, kw_status expected, const char *words, const char *file,
                   int line) {
    if (error->status != expected || strstr(error->message, words) == NULL) {
        print_error("wanted status %d and \"%s\", but got status %d and \"%s\"\n", (int)expected,
                    words, (int)error->status, error->message);
        _fail(file, line);
    }
}

// A linear congruential generator with Knuth's constants. Only its high bits are used.
static uint32_t random_bits(random_source *source) {
    source->state = source->state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)(source->state >> 32U);
}

uint32_t random_below(random_source *source, uint32_t limit) {
    return (uint32_t)(((uint64_t)random_bits(source) * limit) >> 32U);
}

float random_between(random_source *source, float low, float high) {
    return kw_lerp(low, high, (float)(random_bits(source) >> 8U) / 16777216.0f);
}

kw_vec3 random_direction(random_source *source) {
    float height = random_between(source, -1.0f, 1.0f);
    kw_sine_cosine around = kw_sin_cos(random_between(source, 0.0f, KW_TAU));
    float radius = sqrtf(1.0f - height * height);
    return kw_v3(radius * around.cosine, height, radius * around.sine);
}

kw_quat random_rotation(random_source *source) {
    kw_vec3 up = random_direction(source);
    return kw_quat_facing(random_direction(source), up);
}

static void *heap_allocate(void *context, size_t size) {
    test_heap *heap = context;
    if (++heap->allocations == heap->fail_at) {
        return NULL;
    }
    heap->bytes += size;
    return malloc(size);
}

static void heap_release(void *context, void *block, size_t size) {
    test_heap *heap = context;
    heap->bytes -= size;
    free(block);
}

kw_allocator test_allocator(test_heap *heap) {
    return (kw_allocator){heap_allocate, heap_release, heap};
}
