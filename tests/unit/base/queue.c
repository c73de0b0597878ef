#include "support/check.h"

#include "base/queue.h"

#include <string.h>

enum {
    MOST = 9
};

// What a queue must do, by shifting a plain array.
typedef struct plain_queue {
    uint64_t items[MOST];
    uint32_t count, capacity;
    uint64_t dropped;
} plain_queue;

static void add_to_both(kw_queue *queue, plain_queue *plain, uint64_t item) {
    kw_queue_add(queue, &item);
    if (plain->count < plain->capacity) {
        plain->items[plain->count++] = item;
    } else {
        plain->dropped++;
    }
}

static void take_from_both(kw_queue *queue, plain_queue *plain, uint32_t most) {
    uint64_t items[MOST];
    uint32_t count = kw_min_u32(most, plain->count);
    assert_int_equal(kw_queue_take(queue, items, most), count);
    assert_memory_equal(items, plain->items, count * sizeof *items);
    plain->count -= count;
    memmove(plain->items, plain->items + count, plain->count * sizeof *items);
}

TEST(items_come_out_oldest_first_and_every_loss_is_counted) {
    test_heap heap = {0};
    kw_memory memory = {.allocator = test_allocator(&heap)};
    kw_queue queue = {0};
    plain_queue plain = {0};
    random_source random = {1};
    for (uint64_t step = 0; step < 20000; step++) {
        uint32_t action = random_below(&random, 20);
        uint32_t number = random_below(&random, MOST + 1);
        if (action == 0) {
            assert_ok(kw_queue_resize(&queue, &memory, number, sizeof step, &error));
            plain.dropped += plain.count - kw_min_u32(plain.count, number);
            plain.count = kw_min_u32(plain.count, number);
            plain.capacity = number;
        } else if (action < 5) {
            take_from_both(&queue, &plain, number);
        } else {
            add_to_both(&queue, &plain, step);
        }
        assert_int_equal(queue.count, plain.count);
        assert_int_equal(queue.dropped, plain.dropped);
    }
    kw_queue_free(&queue, &memory);
    assert_int_equal(heap.bytes, 0);
}

TEST(a_queue_that_cannot_be_resized_keeps_its_items) {
    test_heap heap = {.fail_at = 2};
    kw_memory memory = {.allocator = test_allocator(&heap)};
    kw_queue queue = {0};
    plain_queue plain = {.capacity = 2};
    assert_ok(kw_queue_resize(&queue, &memory, 2, sizeof(uint64_t), &error));
    add_to_both(&queue, &plain, 5);
    add_to_both(&queue, &plain, 6);
    assert_refused(kw_queue_resize(&queue, &memory, 1, sizeof(uint64_t), &error), KW_ERROR_MEMORY,
                   "out of memory");
    take_from_both(&queue, &plain, 2);
    kw_queue_free(&queue, &memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(items_come_out_oldest_first_and_every_loss_is_counted),
        cmocka_unit_test(a_queue_that_cannot_be_resized_keeps_its_items),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
