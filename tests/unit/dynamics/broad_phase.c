#include "dynamics/broad_phase.h"

#include "support/check.h"

enum {
    BODIES = 120
};

static kw_bounds random_box(random_source *random) {
    kw_vec3 place = random_direction(random);
    return kw_bounds_around(kw_scale(place, random_between(random, 0.0f, 25.0f)), kw_splat(2.0f));
}

static bool is_candidate(const kw_broad_phase *broad, uint64_t key) {
    for (uint32_t i = 0; i < broad->candidates.count; i++) {
        if (broad->candidates.items[i] == key) {
            return true;
        }
    }
    return false;
}

// Returns how many pairs overlap.
static uint32_t check_against_every_pair(const kw_broad_phase *broad) {
    for (uint32_t i = 1; i < broad->candidates.count; i++) {
        assert_true(broad->candidates.items[i - 1] < broad->candidates.items[i]);
    }
    uint32_t overlaps = 0;
    for (uint32_t a = 0; a < BODIES; a++) {
        for (uint32_t b = 0; b < a; b++) {
            const kw_proxy *p = &broad->proxies.items[a], *q = &broad->proxies.items[b];
            bool may_pair =
                p->filed && q->filed && (p->tree == KW_MOVING_TREE || q->tree == KW_MOVING_TREE);
            if (!may_pair || kw_bounds_overlap(&p->tight, &q->tight)) {
                assert_int_equal(is_candidate(broad, kw_pair_key(a, b)), may_pair);
                overlaps += may_pair;
            }
        }
    }
    return overlaps;
}

static void check_search(const kw_broad_phase *broad, kw_bounds box, kw_vec3 travel) {
    bool found[BODIES] = {false};
    kw_body_walk walk = kw_broad_phase_search(broad, box, travel);
    for (uint32_t i = kw_broad_phase_next(&walk); i != KW_NONE; i = kw_broad_phase_next(&walk)) {
        assert_true(broad->proxies.items[i].filed && !found[i]);
        found[i] = true;
    }
    for (int step = 0; step <= 20; step++) {
        kw_vec3 shift = kw_scale(travel, (float)step / 20.0f);
        kw_bounds at = {kw_add(box.lower, shift), kw_add(box.upper, shift)};
        for (uint32_t i = 0; i < BODIES; i++) {
            const kw_proxy *proxy = &broad->proxies.items[i];
            assert_true(found[i] || !proxy->filed || !kw_bounds_overlap(&at, &proxy->tight));
        }
    }
}

TEST(it_finds_what_trying_every_pair_finds_as_bodies_come_move_and_go) {
    test_heap heap = {0};
    kw_allocator allocator = test_allocator(&heap);
    kw_memory memory;
    assert_ok(kw_memory_start(&memory, &allocator, &error));
    kw_broad_phase broad = kw_broad_phase_empty();
    random_source random = {11};
    uint32_t overlaps = 0;
    for (int round = 0; round < 40; round++) {
        for (int change = 0; change < 30; change++) {
            uint32_t body = random_below(&random, BODIES);
            uint8_t tree = body % 4 == 0 ? KW_STATIC_TREE : KW_MOVING_TREE;
            assert_ok(kw_broad_phase_reserve(&broad, &memory, BODIES, tree, 1, &error));
            if (change % 5 == 0) {
                kw_broad_phase_remove(&broad, body);
            } else {
                broad.proxies.items[body].tight = random_box(&random);
                kw_broad_phase_file(&broad, body, tree, kw_scale(random_direction(&random), 0.1f));
            }
        }
        assert_ok(kw_broad_phase_update(&broad, &memory, &error));
        overlaps += check_against_every_pair(&broad);
        kw_bounds box = random_box(&random);
        check_search(&broad, box, kw_scale(random_direction(&random), 30.0f));
    }
    assert_at_least(overlaps, 1000);
    kw_broad_phase_free(&broad, &memory);
    assert_int_equal(heap.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_finds_what_trying_every_pair_finds_as_bodies_come_move_and_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
