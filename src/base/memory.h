// Memory from the host's allocator, and arrays that grow.
#ifndef KW_BASE_MEMORY_H
#define KW_BASE_MEMORY_H

#include "base/error.h"

// An allocator, with a count of what has been taken from it.
typedef struct kw_memory {
    kw_allocator allocator;
    size_t bytes;
} kw_memory;

// `allocator` may be NULL or all zero, for malloc. One with half its functions is refused.
kw_status kw_memory_start(kw_memory *memory, const kw_allocator *allocator, kw_error *error);

// `count` zeroed items, or NULL with KW_ERROR_MEMORY. A count of 0 still gives a block.
void *kw_allocate(kw_memory *memory, size_t count, size_t item_size, kw_error *error);

// Takes the sizes that the block was allocated with. NULL is ignored. `memory` may lie inside the
// block.
void kw_release(kw_memory *memory, void *block, size_t count, size_t item_size);

// An array of `type`. All zero is empty.
#define KW_ARRAY(type)                                        \
    struct {                                                  \
        type *items; /* NOLINT(bugprone-macro-parentheses) */ \
        uint32_t count, capacity;                             \
    }

typedef KW_ARRAY(uint32_t) kw_index_array;

kw_status kw_grow(kw_memory *memory, void *items_pointer, uint32_t *capacity, size_t wanted,
                  size_t item_size, kw_error *error);

// Makes room for `wanted` items in all. It keeps every item within the old capacity, zeroes the
// new room, and changes nothing if it fails.
#define KW_RESERVE(memory, array, wanted, error)                                  \
    ((size_t)(wanted) <= (array).capacity                                         \
         ? KW_OK                                                                  \
         : kw_grow((memory), (void *)&(array).items, &(array).capacity, (wanted), \
                   sizeof *(array).items, (error)))

// The next item of an array that has room for it.
#define KW_PUSH(array) (&(array).items[(array).count++])

#define KW_FREE(memory, array)                                                             \
    (kw_release((memory), (void *)(array).items, (array).capacity, sizeof *(array).items), \
     (void)((array).items = NULL), (void)((array).count = (array).capacity = 0))

#define KW_SWAP(type, a, b) \
    do {                    \
        type swapped = (a); \
        (a) = (b);          \
        (b) = swapped;      \
    } while (0)

#endif
