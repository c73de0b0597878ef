// A 64-bit hash of a stream of bytes, the same however the stream is cut. It finds damage and
// divergence; it is no defence against forgery. Stored files name fields and geometry by it, so
// neither function may ever change.
#ifndef KW_BASE_HASH_H
#define KW_BASE_HASH_H

#include "base/strict.h"

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Kartwheel's hashes and snapshots need a little-endian machine."
#endif

// All zero is the start of a stream.
typedef struct kw_hasher {
    uint64_t state;
    uint64_t length;
    // The bytes past the last whole word.
    uint64_t pending;
} kw_hasher;

void kw_hash_add(kw_hasher *hasher, const void *bytes, size_t size);

// Never 0, so that 0 can stand for "none".
uint64_t kw_hash_value(const kw_hasher *hasher);

uint64_t kw_hash_bytes(const void *bytes, size_t size);

// Another hash, for the long runs of bytes that are stored. It is the quicker for those.
uint64_t kw_checksum(const void *bytes, size_t size);

#endif
