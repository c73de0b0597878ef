#include "base/hash.h"

#include <string.h>

enum {
    WORD = sizeof(uint64_t)
};

// Every step can be undone, so two streams that differ in one word never collide. A product carries
// only upward, so the word's top bits are folded down first, or the next word could cancel them.
static uint64_t mix(uint64_t state, uint64_t word) {
    static const uint64_t over_golden_ratio = UINT64_C(0x9e3779b97f4a7c15);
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
