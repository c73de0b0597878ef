#include "support/check.h"

#include "base/memory.h"

TEST(blocks_are_zeroed_and_counted_as_the_host_counts_them) {
    test_heap heap = {0};
    kw_memory memory = {.allocator = test_allocator(&heap)};
    const uint32_t zeros[25] = {0};
    void *block = kw_allocate(&memory, 25, sizeof(uint32_t), NULL);
    assert_memory_equal(block, zeros, sizeof zeros);
    assert_int_equal(heap.bytes, sizeof zeros);

    void *empty = kw_allocate(&memory, 0, sizeof(uint32_t), NULL);
    assert_non_null(empty);
    assert_int_equal(memory.bytes, heap.bytes);

    kw_release(&memory, block, 25, sizeof(uint32_t));
    kw_release(&memory, empty, 0, sizeof(uint32_t));
    kw_release(&memory, NULL, 7, 7);
    assert_int_equal(heap.bytes, 0);
    assert_int_equal(memory.bytes, 0);
}

TEST(a_block_can_release_itself) {
    test_heap heap = {0};
    kw_memory memory = {.allocator = test_allocator(&heap)};
    kw_memory *inside = kw_allocate(&memory, 1, sizeof *inside, NULL);
    *inside = memory;
    kw_release(inside, inside, 1, sizeof *inside);
    assert_int_equal(heap.bytes, 0);
}

TEST(no_allocator_means_malloc_and_half_of_one_is_refused) {
    kw_memory memory;
    assert_ok(kw_memory_start(&memory, NULL, &error));
    void *block = kw_allocate(&memory, 1, 1, NULL);
    assert_non_null(block);
    kw_release(&memory, block, 1, 1);

    kw_allocator half = test_allocator(NULL);
    half.release = NULL;
    assert_refused(kw_memory_start(&memory, &half, &error), KW_ERROR_ARGUMENT, "allocator");
}

TEST(a_size_that_overflows_never_reaches_the_host) {
    test_heap heap = {0};
    kw_memory memory = {.allocator = test_allocator(&heap)};
    assert_refused(kw_allocate(&memory, SIZE_MAX / 8 + 2, 8, &error), KW_ERROR_MEMORY, "memory");
    kw_index_array array = {0};
    assert_refused(KW_RESERVE(&memory, array, UINT32_MAX, &error), KW_ERROR_CAPACITY, "4294967295");
    assert_int_equal(heap.allocations, 0);
}

TEST(an_array_keeps_its_items_and_grows_geometrically) {
    test_heap heap = {0};
    kw_memory memory = {.allocator = test_allocator(&heap)};
    kw_index_array array = {0};
    const uint32_t count = 10000;
    for (uint32_t i = 0; i < count; i++) {
        assert_ok(KW_RESERVE(&memory, array, i + 1, &error));
        assert_int_equal(array.items[i], 0);
        *KW_PUSH(array) = i + 7;
    }
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(array.items[i], i + 7);
    }
    assert_at_most(heap.allocations, log(count) / log(1.5) + 3);
    KW_FREE(&memory, array);
    assert_int_equal(heap.bytes, 0);
    assert_true(array.items == NULL && array.count == 0 && array.capacity == 0);
}

TEST(an_array_that_cannot_grow_stays_as_it_was) {
    test_heap heap = {.fail_at = 2};
    kw_memory memory = {.allocator = test_allocator(&heap)};
    kw_index_array array = {0};
    assert_ok(KW_RESERVE(&memory, array, 1, &error));
    *KW_PUSH(array) = 42;
    kw_index_array before = array;
    assert_refused(KW_RESERVE(&memory, array, 100, &error), KW_ERROR_MEMORY, "400 bytes");
    assert_memory_equal(&array, &before, sizeof array);
    assert_int_equal(array.items[0], 42);
    KW_FREE(&memory, array);
    assert_int_equal(memory.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_are_zeroed_and_counted_as_the_host_counts_them),
        cmocka_unit_test(a_block_can_release_itself),
        cmocka_unit_test(no_allocator_means_malloc_and_half_of_one_is_refused),
        cmocka_unit_test(a_size_that_overflows_never_reaches_the_host),
        cmocka_unit_test(an_array_keeps_its_items_and_grows_geometrically),
        cmocka_unit_test(an_array_that_cannot_grow_stays_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
