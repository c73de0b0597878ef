#include "fuzz/fuzz.h"

#include "base/hash.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MEMORY_CAP = 16 << 20,
    // As base/codec.h lays a snapshot out.
    LENGTH_AT = 8,
    HEADER_SIZE = 16,
    CHECKSUM_SIZE = 8
};

void fuzz_run(const uint8_t *bytes, size_t size) {
    capped_heap heap = {.cap = MEMORY_CAP};
    kw_allocator allocator = capped_allocator(&heap);
    target.run(bytes, size, &allocator);
    assert_int_equal(heap.bytes, 0);
}

static uint32_t other_word(dice *d, uint32_t word) {
    static const uint32_t counts[] = {0, 1, 2, 3, 7, 64, 255, 65536, INT32_MAX, UINT32_MAX};
    static const float sizes[] = {1e-40f, 1e-20f, 1e-3f, 1.0f, 400.0f, 1e6f, 1e12f, 1e19f, NAN};
    switch (dice_below(d, 5)) {
    case 0:
        return counts[dice_below(d, KW_COUNT_OF(counts))];
    case 1:
        return word + dice_below(d, 5) - 2;
    case 2:
        return word ^ 1U << dice_below(d, 32);
    default:
        break;
    }
    float number = sizes[dice_below(d, KW_COUNT_OF(sizes))];
    number = dice_one_in(d, 2) ? -number : number;
    memcpy(&word, &number, sizeof word);
    return word;
}

void mutate_words(dice *d, uint8_t *bytes, size_t size) {
    uint32_t word;
    for (uint32_t left = 1 + dice_below(d, 2); left > 0 && size >= sizeof word; left--) {
        uint8_t *at = bytes + sizeof word * dice_below(d, (uint32_t)(size / sizeof word));
        memcpy(&word, at, sizeof word);
        word = other_word(d, word);
        memcpy(at, &word, sizeof word);
    }
}

blob blob_copy(const void *bytes, size_t size) {
    blob copy = {malloc(size > 0 ? size : 1), size};
    memcpy(copy.bytes, bytes, size);
    return copy;
}

blob blob_of_text(const char *text) {
    return blob_copy(text, strlen(text));
}

blob blob_of_file(const char *path) {
    static uint8_t room[1 << 20];
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return (blob){0};
    }
    size_t size = fread(room, 1, sizeof room, file);
    (void)fclose(file);
    return blob_copy(room, size);
}

blob blob_of_noise(uint64_t seed, size_t size) {
    dice d = dice_from_seed(seed);
    blob noise = {malloc(size), size};
    for (size_t i = 0; i < size; i++) {
        noise.bytes[i] = (uint8_t)dice_below(&d, 256);
    }
    return noise;
}

bool blob_write(blob content, const char *path) {
    FILE *file = fopen(path, "wb");
    if (file == NULL) {
        return false;
    }
    bool written = fwrite(content.bytes, 1, content.size, file) == content.size;
    return fclose(file) == 0 && written;
}

static void seal(uint8_t *bytes, uint64_t length) {
    memcpy(bytes + LENGTH_AT, &length, sizeof length);
    size_t content = (size_t)length - CHECKSUM_SIZE;
    uint64_t checksum = kw_checksum(bytes, content);
    memcpy(bytes + content, &checksum, sizeof checksum);
}

blob resealed(const uint8_t *bytes, size_t size) {
    blob copy = blob_copy(bytes, size);
    if (size < HEADER_SIZE + CHECKSUM_SIZE) {
        return copy;
    }
    // Every kind's name begins with these letters.
    uint8_t *last = copy.bytes + size - HEADER_SIZE - CHECKSUM_SIZE;
    for (uint8_t *at = copy.bytes; at < last && (at = memchr(at + 1, 'K', (size_t)(last - at)));) {
        uint64_t length;
        memcpy(&length, at + LENGTH_AT, sizeof length);
        if (at[1] == 'W' && length >= HEADER_SIZE + CHECKSUM_SIZE &&
            length <= size - (size_t)(at - copy.bytes)) {
            seal(at, length);
        }
    }
    seal(copy.bytes, size);
    return copy;
}

void assert_explained(const kw_error *error) {
    assert_between(error->status, KW_ERROR_ARGUMENT, KW_ERROR_IO);
    assert_non_null(memchr(error->message, '\0', sizeof error->message));
    assert_at_least(strlen(error->message), 1);
    assert_string_equal(error->message + strcspn(error->message, "\r\n"), "");
}
