#include "support/check.h"

#include "base/pool.h"

enum {
    SLOTS = 24
};

TEST(the_lowest_free_slot_is_next_whatever_came_before) {
    uint32_t generations[SLOTS];
    kw_pool pool = {.generations = {generations, 0, SLOTS}};
    bool used[SLOTS + 1] = {false};
    uint32_t live = 0;
    random_source random = {1};
    for (int step = 0; step < 20000; step++) {
        uint32_t lowest = 0;
        while (used[lowest]) {
            lowest++;
        }
        kw_pool restored = {.generations = pool.generations};
        kw_pool_recount(&restored);
        assert_int_equal(kw_pool_next(&pool), lowest);
        assert_int_equal(kw_pool_next(&restored), lowest);
        assert_int_equal(pool.live, live);
        assert_int_equal(restored.live, live);

        uint32_t slot = random_below(&random, SLOTS);
        assert_int_equal(kw_pool_is_live(&pool, slot), used[slot]);
        if (used[slot]) {
            kw_pool_free(&pool, slot);
            used[slot] = false;
            live--;
        } else {
            assert_int_equal(kw_pool_take(&pool), lowest);
            used[lowest] = true;
            live++;
        }
    }
}

TEST(a_handle_stays_stale_when_its_slot_is_used_again) {
    uint32_t generations[1];
    kw_pool pool = {.generations = {generations, 0, 1}};
    uint32_t first = generations[kw_pool_take(&pool)];
    assert_ok(kw_pool_check(&pool, 0, first, "body", &error));

    kw_pool_free(&pool, 0);
    assert_false(kw_pool_holds(&pool, 0, first));
    assert_false(kw_pool_holds(&pool, 0, generations[0]));

    uint32_t second = generations[kw_pool_take(&pool)];
    assert_ok(kw_pool_check(&pool, 0, second, "body", &error));
    assert_refused(kw_pool_check(&pool, 0, first, "body", &error), KW_ERROR_HANDLE, "is stale");
    assert_refused(kw_pool_check(&pool, KW_NONE, 1, "body", &error), KW_ERROR_HANDLE, "is stale");
    assert_refused(kw_pool_check(&pool, 0, 0, "body", &error), KW_ERROR_HANDLE,
                   "the body handle is null");
}

TEST(a_generation_that_wraps_never_makes_the_null_handle_valid) {
    uint32_t generations[1] = {UINT32_MAX};
    kw_pool pool = {.generations = {generations, 1, 1}};
    kw_pool_recount(&pool);
    kw_pool_free(&pool, 0);
    assert_false(kw_pool_holds(&pool, 0, 0));
    assert_int_equal(kw_pool_take(&pool), 0);
    assert_false(kw_pool_holds(&pool, 0, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lowest_free_slot_is_next_whatever_came_before),
        cmocka_unit_test(a_handle_stays_stale_when_its_slot_is_used_again),
        cmocka_unit_test(a_generation_that_wraps_never_makes_the_null_handle_valid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
