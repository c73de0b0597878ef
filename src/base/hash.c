#include "base/hash.h"

#include <string.h>

enum {
    WORD = sizeof(uint64_t)
};

static const uint64_t over_golden_ratio = UINT64_C(0x9e3779b97f4a7c15);

// Every step can be undone, so two streams that differ in one word never collide. A product carries
// only upward, so the word's top bits are folded down first, or the next word could cancel them.
static uint64_t mix(uint64_t state, uint64_t word) {
    uint64_t spread = word * over_golden_ratio;
    uint64_t mixed = (state ^ spread ^ (spread >> 32U)) * over_golden_ratio + 1U;
    return mixed ^ (mixed >> 29U);
}

static void add_byte(kw_hasher *hasher, uint8_t byte) {
    hasher->pending |= (uint64_t)byte << (8U * (hasher->length % WORD));
    if (++hasher->length % WORD == 0) {
        hasher->state = mix(hasher->state, hasher->pending);
        hasher->pending = 0;
    }
}

void kw_hash_add(kw_hasher *hasher, const void *bytes, size_t size) {
    const uint8_t *next = bytes;
    kw_hasher local = *hasher;
    for (; size > 0 && local.length % WORD != 0; size--) {
        add_byte(&local, *next++);
    }
    for (; size >= WORD; size -= WORD, next += WORD, local.length += WORD) {
        uint64_t word;
        memcpy(&word, next, WORD);
        local.state = mix(local.state, word);
    }
    for (; size > 0; size--) {
        add_byte(&local, *next++);
    }
    *hasher = local;
}

uint64_t kw_hash_value(const kw_hasher *hasher) {
    uint64_t value = mix(mix(mix(hasher->state, hasher->pending), hasher->length), 0);
    return value != 0 ? value : 1;
}

uint64_t kw_hash_bytes(const void *bytes, size_t size) {
    kw_hasher hasher = {0};
    kw_hash_add(&hasher, bytes, size);
    return kw_hash_value(&hasher);
}

// This step can be undone too. The rotation brings the top bits down for the second product,
// whose factor must be another, or one bit of the next word could cancel the top bit of this.
static uint64_t stir(uint64_t lane, const uint8_t *bytes) {
    static const uint64_t root_of_three = UINT64_C(0xbb67ae8584caa73b);
    uint64_t word;
    memcpy(&word, bytes, WORD);
    uint64_t sum = lane + word * over_golden_ratio;
    return (sum << 31U | sum >> 33U) * root_of_three;
}

// Four lanes take the words in turn, so that no product waits for the one before.
uint64_t kw_checksum(const void *bytes, size_t size) {
    const uint8_t *next = bytes;
    uint64_t lanes[] = {1, 2, 3, 4};
    size_t rest = size % sizeof lanes;
    for (const uint8_t *end = next + (size - rest); next != end; next += sizeof lanes) {
        for (size_t i = 0; i < sizeof lanes / WORD; i++) {
            lanes[i] = stir(lanes[i], next + i * WORD);
        }
    }
    kw_hasher hasher = {.length = size - rest};
    for (size_t i = 0; i < sizeof lanes / WORD; i++) {
        hasher.state = mix(hasher.state, lanes[i]);
    }
    kw_hash_add(&hasher, next, rest);
    return kw_hash_value(&hasher);
}
