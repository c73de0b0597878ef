// Rules in a world: its calls, its trace, its snapshots and its memory.
#include "support/rules.h"

#include <stdio.h>
#include <string.h>

// Karts that glance off a wall, ram each other and pass through crates, within a second and a half.
static kw_world *make_arena(const kw_world_def *def) {
    kw_world *world = rig_world_from(def);
    (void)rig_floor(world);
    (void)rig_box(world, KW_MOTION_STATIC, kw_v3(1, 3, 200), kw_pose_at(6, 1.5, 0, 0));
    kw_rule smash = rule_smash(), ram = rule_named("ram", 5);
    ram.when.relation = KW_RELATION_ENEMY;
    ram.then.target.knock_height = 1.0f;
    rules_add(world, KW_SCOPE_ARCHETYPE, "breakable", NULL, &smash, 1);
    rules_add(world, KW_SCOPE_ARCHETYPE, "crate", "breakable", NULL, 0);
    rules_add(world, KW_SCOPE_MODE, "derby", NULL, &ram, 1);
    assert_ok(kw_world_set_mode(world, "derby", &error));
    kw_vehicle_def kart = rules_kart();
    (void)rules_roll(world, &kart, 2, 0, 0.7f, 15.0f);
    for (uint32_t i = 0; i < 2; i++) {
        kw_vehicle car = rules_roll(world, &kart, -5, 14.0 * i, 0, i == 0 ? 15.0f : 0.0f);
        rules_identify(world, kw_vehicle_body(world, car, NULL), (kw_identity){.team = 1 + i});
    }
    kw_body crate = rig_box(world, KW_MOTION_STATIC, kw_v3(2, 2, 5), kw_pose_at(-5, 1, 6, 0));
    rules_identify(world, crate, (kw_identity){.archetype = "crate"});
    smash.then.target.remove = 1;
    rules_give(world, rig_box(world, KW_MOTION_DYNAMIC, kw_splat(1), kw_pose_at(4.6, 0.5, 12, 0)),
               &smash, 1);
    return world;
}

enum {
    ARENA_TICKS = 90,
    ARENA_COLLISIONS = 4,
    SNAPSHOT_ROOM = 65536
};

static size_t save(const kw_world *world, void *buffer) {
    size_t size = 0;
    assert_ok(kw_world_save(world, buffer, SNAPSHOT_ROOM, &size, &error));
    return size;
}

TEST(a_world_restored_at_any_tick_of_a_crash_goes_on_with_the_same_bits) {
    kw_world_def def = kw_world_defaults();
    kw_world *world = make_arena(&def), *rolled = rig_world_from(&def);
    void *buffer = test_malloc(SNAPSHOT_ROOM);
    uint32_t collisions = 0;
    for (int tick = 0; tick < ARENA_TICKS; tick++) {
        // One has never had these rules, and one has them already.
        kw_world *copies[2] = {rig_world_from(&def), rolled};
        size_t size = save(world, buffer);
        rig_step(world);
        uint32_t expected = rules_collisions(world, NULL);
        for (int i = 0; i < 2; i++) {
            assert_ok(kw_world_restore(copies[i], buffer, size, NULL, 0, &error));
            rig_step(copies[i]);
            assert_int_equal(kw_world_hash(copies[i]), kw_world_hash(world));
            assert_int_equal(rules_collisions(copies[i], NULL), expected);
        }
        collisions += expected;
        kw_world_destroy(copies[0]);
    }
    assert_int_equal(collisions, ARENA_COLLISIONS);
    test_free(buffer);
    kw_world_destroy(rolled);
    kw_world_destroy(world);
}

TEST(a_rollback_undoes_changes_of_rules_mode_and_identity) {
    kw_world_def def = kw_world_defaults();
    kw_world *world = make_arena(&def);
    void *buffer = test_malloc(SNAPSHOT_ROOM);
    size_t size = save(world, buffer);
    uint64_t hash = kw_world_hash(world);
    kw_body floor = {0, 1};
    kw_rule rule = rule_smash();
    for (int change = 0; change < 4; change++) {
        if (change == 0) {
            assert_ok(kw_world_set_mode(world, "", &error));
        } else if (change == 1) {
            rules_add(world, KW_SCOPE_MODE, "derby", NULL, &rule, 1);
        } else if (change == 2) {
            rules_give(world, floor, &rule, 1);
        } else {
            rules_identify(world, floor, (kw_identity){.tags = "ice"});
        }
        assert_int_not_equal(kw_world_hash(world), hash);
        assert_ok(kw_world_restore(world, buffer, size, NULL, 0, &error));
        assert_int_equal(kw_world_hash(world), hash);
    }
    assert_string_equal(kw_world_get_mode(world), "derby");
    kw_rule_set set = rule_set_of(KW_SCOPE_MODE, "derby", NULL, NULL, 0);
    assert_ok(kw_world_get_rules(world, &set, &error));
    assert_string_equal(set.rules[0].name, "ram");
    test_free(buffer);
    kw_world_destroy(world);
}

// Refuses the first allocation that `call` makes, then the second, and so on, until it succeeds.
#define FAIL_EACH_ALLOCATION(heap, world, call)         \
    for (size_t nth = 1;; nth++) {                      \
        uint64_t before = kw_world_hash(world);         \
        (heap).fail_at = (heap).allocations + nth;      \
        kw_status status = (call);                      \
        (heap).fail_at = 0;                             \
        if (status == KW_OK) {                          \
            break;                                      \
        }                                               \
        assert_int_equal(status, KW_ERROR_MEMORY);      \
        assert_int_equal(kw_world_hash(world), before); \
    }

TEST(running_out_of_memory_anywhere_changes_nothing) {
    test_heap heap = {0};
    kw_world_def def = kw_world_defaults();
    kw_world *reference = make_arena(&def);
    def.allocator = test_allocator(&heap);
    kw_world *world = make_arena(&def), *empty = rig_world_from(&def);
    void *buffer = test_malloc(SNAPSHOT_ROOM);
    size_t size = save(world, buffer);
    FAIL_EACH_ALLOCATION(heap, empty, kw_world_restore(empty, buffer, size, NULL, 0, NULL));
    for (int tick = 0; tick < ARENA_TICKS; tick++) {
        FAIL_EACH_ALLOCATION(heap, world, kw_world_step(world, NULL));
        rig_step(reference);
    }
    assert_int_equal(kw_world_hash(world), kw_world_hash(reference));
    assert_int_equal(rules_collisions(world, NULL), ARENA_COLLISIONS);

    kw_rule rule = rule_smash();
    for (int32_t scope = 0; scope <= KW_SCOPE_ENTITY; scope++) {
        kw_rule_set set = rule_set_of(scope, "new", NULL, &rule, 1);
        set.body = (kw_body){0, 1};
        FAIL_EACH_ALLOCATION(heap, world, kw_world_set_rules(world, &set, NULL));
    }
    uint32_t count;
    FAIL_EACH_ALLOCATION(heap, world, kw_world_check_rules(world, NULL, 0, &count, NULL));
    test_free(buffer);
    kw_world_destroy(reference);
    kw_world_destroy(empty);
    kw_world_destroy(world);
    assert_int_equal(heap.bytes, 0);
}

TEST(a_world_with_reserves_runs_its_rules_without_allocating) {
    test_heap heap = {0};
    kw_world_def def = kw_world_defaults();
    def.allocator = test_allocator(&heap);
    def.reserve.bodies = def.reserve.vehicles = def.reserve.pairs = def.reserve.contacts = 16;
    kw_world *world = make_arena(&def);
    size_t allocations = heap.allocations;
    rig_run(world, ARENA_TICKS / def.tick_hz);
    assert_int_equal(rules_collisions(world, NULL), ARENA_COLLISIONS);
    assert_int_equal(heap.allocations, allocations);
    kw_world_destroy(world);
}

typedef struct record {
    uint32_t by_outcome[KW_TRIAL_HELD + 1], total;
    kw_rule_trial beaten;
} record;

static void note_trial(void *context, const kw_rule_trial *trial) {
    record *r = context;
    r->by_outcome[trial->outcome]++;
    r->total++;
    if (trial->outcome == KW_TRIAL_BEATEN) {
        r->beaten = *trial;
    }
}

static void trace(kw_world *world, record *r) {
    kw_rule_hooks hooks = {.on_trial = note_trial, .trial_context = r};
    assert_ok(kw_world_set_rule_hooks(world, &hooks, &error));
}

TEST(the_trace_has_every_rule_in_scope_from_both_sides_and_none_of_a_thousand_elsewhere) {
    kw_world *world = rig_world(60.0f);
    (void)rig_floor(world);
    kw_rule smash = rule_smash();
    for (int i = 0; i <= 1000; i++) {
        rules_give(world, rig_box(world, KW_MOTION_STATIC, kw_splat(2), kw_pose_at(9 * i, 1, 5, 0)),
                   &smash, 1);
    }
    kw_vehicle_def def = rules_kart();
    kw_vehicle car = rules_roll(world, &def, 0, 0, 0, 11.0f);
    record r = {0};
    trace(world, &r);
    kw_event event = rules_await(world, 1.0f);
    // Smash, and the defaults: wall, glance and shove.
    assert_int_equal(r.total, 2 * 4);
    assert_true(r.by_outcome[KW_TRIAL_WON] == 1 && r.by_outcome[KW_TRIAL_BEATEN] == 1);
    assert_true(r.beaten.tick == event.tick && r.beaten.reported);
    assert_int_equal(r.beaten.source.vehicle.index, car.index);
    assert_string_equal(r.beaten.tried.label, "\"wall\" of global \"default\"");
    assert_string_equal(r.beaten.reason,
                        "\"smash\" of body 1 wins, because its priority is higher");
    rig_step(world);
    assert_true(r.total == 2 * 4 + 1 && r.by_outcome[KW_TRIAL_HELD] == 1);
    kw_world_destroy(world);
}

static void count_line(void *context, kw_point from, kw_point to, uint32_t color) {
    // Contact normals are shorter.
    static const float least_length = 0.5f;
    (void)color;
    *(uint32_t *)context += rig_distance(from, to) > least_length;
}

TEST(tracing_and_drawing_show_the_rules_at_work_and_change_nothing) {
    kw_world_def def = kw_world_defaults();
    kw_world *plain = make_arena(&def), *watched = make_arena(&def);
    record r = {0};
    trace(watched, &r);
    uint32_t lines = 0;
    for (int tick = 0; tick < ARENA_TICKS; tick++) {
        rig_step(plain);
        rig_step(watched);
        assert_ok(
            kw_world_draw(watched, &(kw_drawer){count_line, &lines, KW_DRAW_CONTACTS}, &error));
        assert_true(r.total > 0 || lines == 0);
    }
    assert_true(r.total > 0 && lines > 0);
    assert_int_equal(kw_world_hash(watched), kw_world_hash(plain));
    kw_world_destroy(plain);
    kw_world_destroy(watched);
}

TEST(a_new_body_inherits_nothing_from_the_one_whose_slot_it_takes) {
    kw_world *world = rig_world(60.0f);
    (void)rig_floor(world);
    kw_pose pose = kw_pose_at(0, 1, 5, 0);
    kw_body crate = rig_box(world, KW_MOTION_STATIC, kw_splat(2), pose);
    kw_rule smash = rule_smash();
    rules_give(world, crate, &smash, 1);
    rules_identify(world, crate, (kw_identity){.team = 3});
    kw_vehicle_def def = rules_kart();
    (void)rules_roll(world, &def, 0, 0, 0, 11.0f);
    (void)rules_await(world, 1.0f);

    assert_ok(kw_body_destroy(world, crate, &error));
    pose.position.z += 0.3;
    kw_body wall = rig_box(world, KW_MOTION_STATIC, kw_splat(2), pose);
    kw_identity identity;
    assert_ok(kw_body_get_identity(world, wall, &identity, &error));
    assert_true(wall.index == crate.index && identity.team == 0);
    assert_string_equal(rules_await(world, 0.1f).rule, "wall");
    kw_world_destroy(world);
}

static void assert_rule_refused(kw_world *world, kw_rule rule, const char *words) {
    kw_rule rules[2] = {rule_smash(), rule};
    kw_rule_set set = rule_set_of(KW_SCOPE_GLOBAL, "default", NULL, rules, 2);
    assert_refused(kw_world_set_rules(world, &set, &error), KW_ERROR_ARGUMENT, words);
}

static void assert_set_refused(kw_world *world, kw_rule_set set, const char *words) {
    assert_refused(kw_world_set_rules(world, &set, &error), KW_ERROR_ARGUMENT, words);
}

TEST(bad_rules_and_names_are_refused_and_change_nothing) {
    kw_world_def def = kw_world_defaults();
    kw_world *world = make_arena(&def);
    uint64_t hash = kw_world_hash(world);
    kw_rule bad[6] = {rule_smash(), rule_smash(), rule_smash(), rule_smash(), rule_smash()};
    bad[0].then.source.mass_scale = NAN;
    bad[1].when.max_speed_ratio = 0.1f;
    bad[2].when.source = bad[2].when.target = KW_KIND_PROP;
    bad[3].then.normal = KW_NORMAL_SOURCE_AXES;
    memcpy(bad[4].when.target_tags, "a !a", sizeof "a !a");
    assert_rule_refused(world, bad[0], "rules[1]: then.source.mass_scale is nan");
    assert_rule_refused(world, bad[1], "when.min_speed_ratio is 0.2, but must be at most");
    assert_rule_refused(world, bad[2], "one must allow a vehicle");
    assert_rule_refused(world, bad[3], "then.direction");
    assert_rule_refused(world, bad[4], "when.target_tags");
    assert_rule_refused(world, bad[5], "size");

    assert_set_refused(world, rule_set_of(KW_SCOPE_MODE, "", NULL, NULL, 0), "name is empty");
    assert_set_refused(world, rule_set_of(KW_SCOPE_MODE, "a", NULL, NULL, 1), "rules is NULL");
    assert_set_refused(world, rule_set_of(KW_SCOPE_MODE, "a", NULL, bad, 5000), "count is 5000");
    assert_set_refused(world, rule_set_of(KW_SCOPE_GLOBAL, "a", "default", NULL, 0), "parent");
    assert_set_refused(world, rule_set_of(KW_SCOPE_ARCHETYPE, "a", "krate", NULL, 0), "\"crate\"");
    assert_set_refused(world, rule_set_of(KW_SCOPE_ARCHETYPE, "breakable", "crate", NULL, 0),
                       "itself");
    assert_set_refused(world, rule_set_of(KW_SCOPE_VEHICLE_TYPE, "a", "a", NULL, 0), "itself");
    kw_rule_set nobody = rule_set_of(KW_SCOPE_ENTITY, "", NULL, NULL, 0);
    assert_refused(kw_world_set_rules(world, &nobody, &error), KW_ERROR_HANDLE, "body");
    assert_refused(kw_world_get_rules(world, &nobody, &error), KW_ERROR_HANDLE, "body");
    assert_refused(kw_world_set_mode(world, "darby", &error), KW_ERROR_ARGUMENT, "\"derby\"");
    assert_refused(kw_world_set_mode(world, NULL, &error), KW_ERROR_ARGUMENT, "mode");
    kw_identity identity = {.size = sizeof identity, .archetype = "barrel"};
    assert_refused(kw_body_set_identity(world, (kw_body){0, 1}, &identity, &error),
                   KW_ERROR_ARGUMENT, "archetype is \"barrel\"");
    assert_int_equal(kw_world_hash(world), hash);
    kw_world_destroy(world);
}

TEST(a_set_can_be_read_and_given_back) {
    kw_world *world = rig_world(60.0f);
    uint64_t hash = kw_world_hash(world);
    kw_rule_set set = rule_set_of(KW_SCOPE_GLOBAL, "default", NULL, NULL, 0);
    assert_ok(kw_world_get_rules(world, &set, &error));
    assert_int_equal(set.count, 3);
    assert_ok(kw_world_set_rules(world, &set, &error));
    assert_int_equal(kw_world_hash(world), hash);
    kw_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_restored_at_any_tick_of_a_crash_goes_on_with_the_same_bits),
        cmocka_unit_test(a_rollback_undoes_changes_of_rules_mode_and_identity),
        cmocka_unit_test(running_out_of_memory_anywhere_changes_nothing),
        cmocka_unit_test(a_world_with_reserves_runs_its_rules_without_allocating),
        cmocka_unit_test(
            the_trace_has_every_rule_in_scope_from_both_sides_and_none_of_a_thousand_elsewhere),
        cmocka_unit_test(tracing_and_drawing_show_the_rules_at_work_and_change_nothing),
        cmocka_unit_test(a_new_body_inherits_nothing_from_the_one_whose_slot_it_takes),
        cmocka_unit_test(bad_rules_and_names_are_refused_and_change_nothing),
        cmocka_unit_test(a_set_can_be_read_and_given_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
