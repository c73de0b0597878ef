// The tick in three parts, with the smallest host there can be: one body over the plane y = 0.
#include "support/rig.h"

#include <string.h>

#define TICK_HZ 120.0f

typedef struct toy {
    kw_world *world;
    kw_vehicle kart;
    kw_body level;
    kw_host_state state;
    kw_host_hit hits[64 * KW_MAX_HOST_ANSWERS];
    uint32_t hit_count;
} toy;

static kw_world *one_substep_world(kw_allocator allocator) {
    kw_world_def def = kw_world_defaults();
    def.tick_hz = TICK_HZ;
    def.substeps = 1;
    def.sleeping = 0;
    def.allocator = allocator;
    return rig_world_from(&def);
}

static void open_toy(toy *t, kw_allocator allocator, int32_t solves_all) {
    kw_host_def host = kw_host_defaults();
    host.rays_only = 1;
    host.solves_all = solves_all;
    kw_body_def level = kw_host_body_defaults();
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    t->world = one_substep_world(allocator);
    assert_ok(kw_world_set_host(t->world, &host, &error));
    t->level = rig_body(t->world, &level, kw_pose_at(0.0, 0.0, 0.0, 0.0f));
    t->kart = rig_parked(t->world, &def);
    kw_body body = kw_vehicle_body(t->world, t->kart, NULL);
    kw_body_state state = rig_read_body(t->world, body);
    t->state = (kw_host_state){.pose = {state.center_of_mass, state.pose.rotation}, .body = body};
}

static void answer(toy *t, const kw_host_work *work) {
    t->hit_count = 0;
    for (uint32_t i = 0; i < work->cast_count; i++) {
        float fraction = (float)-work->casts[i].start.position.y / work->casts[i].travel.y;
        if (fraction >= 0.0f && fraction <= 1.0f) {
            t->hits[t->hit_count++] =
                (kw_host_hit){.body = t->level, .normal = KW_UP, .fraction = fraction, .cast = i};
        }
    }
}

// From the impulses proper, with the mass and inertia that the host was told of.
static void apply(toy *t, const kw_host_work *work) {
    for (uint32_t i = 0; i < work->impulse_count; i++) {
        kw_host_build build;
        assert_ok(kw_host_read_build(t->world, work->impulses[i].body, &build, &error));
        kw_quat q = t->state.pose.rotation;
        kw_vec3 softness = {1.0f / build.inertia[0].x, 1.0f / build.inertia[1].y,
                            1.0f / build.inertia[2].z};
        kw_vec3 turn = kw_rotate(q, kw_mul(kw_unrotate(q, work->impulses[i].angular), softness));
        t->state.velocity =
            kw_add_scaled(t->state.velocity, work->impulses[i].linear, 1.0f / build.mass);
        t->state.angular_velocity = kw_add(t->state.angular_velocity, turn);
    }
}

static void integrate(kw_host_state *state) {
    state->velocity = kw_add_scaled(state->velocity, kw_world_defaults().gravity, 1.0f / TICK_HZ);
    state->pose.position = kw_move(state->pose.position, kw_scale(state->velocity, 1.0f / TICK_HZ));
    state->pose.rotation =
        kw_quat_turn(state->pose.rotation, kw_scale(state->angular_velocity, 1.0f / TICK_HZ));
}

// Tries a part again if it ran out of memory.
#define INSIST(call)                                                                \
    do {                                                                            \
        kw_status first_try = (call);                                               \
        assert_int_equal(first_try == KW_ERROR_MEMORY ? (call) : first_try, KW_OK); \
    } while (0)

static void step(toy *t) {
    kw_host_work work = {0};
    INSIST(kw_host_begin(t->world, &t->state, 1, &work, NULL));
    answer(t, &work);
    INSIST(kw_host_act(t->world, t->hits, t->hit_count, NULL, 0, &work, NULL));
    apply(t, &work);
    integrate(&t->state);
    INSIST(kw_host_end(t->world, &t->state, 1, NULL, 0, &work, NULL));
    apply(t, &work);
}

static void run(toy *t, int ticks) {
    for (int i = 0; i < ticks; i++) {
        step(t);
    }
}

// A slalom, and a kick into the air that makes it tumble.
static void script(void *context, kw_world *world, uint64_t tick) {
    kw_vehicle kart = *(const kw_vehicle *)context;
    rig_input(world, kart, (kw_input){.throttle = 1.0f, .steer = tick / 60 % 2 ? 0.5f : -0.7f});
    if (tick == 150) {
        assert_ok(kw_body_add_impulse(world, kw_vehicle_body(world, kart, NULL),
                                      kw_v3(0.0f, 1500.0f, 0.0f), kw_v3(90.0f, 0.0f, 40.0f), NULL,
                                      &error));
    }
}

static void give_script(kw_world *world, kw_vehicle *kart) {
    kw_world_def def;
    assert_ok(kw_world_get_def(world, &def, &error));
    def.on_tick = script;
    def.tick_context = kart;
    assert_ok(kw_world_set_def(world, &def, &error));
}

static toy the_toy;

TEST(a_hosted_kart_takes_the_same_path_as_one_in_a_world_of_its_own) {
    toy *t = &the_toy;
    open_toy(t, (kw_allocator){0}, 0);
    give_script(t->world, &t->kart);
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    kw_world *own = one_substep_world((kw_allocator){0});
    rig_floor(own);
    kw_vehicle twin = rig_parked(own, &def);
    give_script(own, &twin);

    run(t, 480);
    rig_run(own, 4.0f);
    kw_body_state expected = rig_read_body(own, kw_vehicle_body(own, twin, NULL));
    assert_at_least(expected.center_of_mass.z, 30.0);
    assert_at_most(rig_distance(t->state.pose.position, expected.center_of_mass), 0.01);
    assert_int_equal(rig_count_events(t->world, KW_EVENT_LANDING), 1);
    kw_world_destroy(own);
    kw_world_destroy(t->world);
}

TEST(rolling_back_both_sides_replays_the_same_bits) {
    static unsigned char snapshot[1 << 16];
    toy *t = &the_toy;
    open_toy(t, (kw_allocator){0}, 0);
    give_script(t->world, &t->kart);
    run(t, 200);
    size_t size;
    assert_ok(kw_world_save(t->world, snapshot, sizeof snapshot, &size, &error));
    kw_host_state saved = t->state;
    run(t, 200);
    uint64_t hash = kw_world_hash(t->world);

    assert_ok(kw_world_restore(t->world, snapshot, size, NULL, 0, &error));
    t->state = saved;
    assert_int_not_equal(kw_world_hash(t->world), hash);
    run(t, 200);
    assert_int_equal(kw_world_hash(t->world), hash);
    kw_world_destroy(t->world);
}

TEST(a_part_that_runs_out_of_memory_can_be_tried_again) {
    toy *t = &the_toy;
    uint64_t expected = 0;
    for (size_t n = 0, needed = 0; n <= needed; n++) {
        test_heap heap = {0};
        open_toy(t, test_allocator(&heap), 0);
        give_script(t->world, &t->kart);
        size_t before = heap.allocations;
        heap.fail_at = n > 0 ? before + n : 0;
        run(t, 200);
        if (n == 0) {
            expected = kw_world_hash(t->world);
            needed = heap.allocations - before;
            assert_at_least(needed, 5);
        }
        assert_int_equal(kw_world_hash(t->world), expected);
        kw_world_destroy(t->world);
        assert_int_equal(heap.bytes, 0);
    }
}

// The kart, at 10 m/s, with its nose 2 cm into a wall that leans back. The wall is `a`.
static kw_host_contact into_a_wall(toy *t, kw_host_work *work) {
    t->state.velocity = kw_v3(0.0f, 0.0f, 10.0f);
    assert_ok(kw_host_begin(t->world, &t->state, 1, work, &error));
    answer(t, work);
    return (kw_host_contact){.point = kw_move(t->state.pose.position, kw_v3(0.5f, 0.0f, 1.0f)),
                             .a = t->level,
                             .b = t->state.body,
                             .normal = {0.0f, -0.28f, 0.96f},
                             .separation = -0.02f};
}

TEST(a_host_that_solves_all_gets_the_rules_factors_and_its_own_impulse_in_the_event) {
    toy *t = &the_toy;
    open_toy(t, (kw_allocator){0}, 1);
    kw_host_work work;
    kw_host_contact contact = into_a_wall(t, &work);
    assert_ok(kw_host_act(t->world, t->hits, t->hit_count, &contact, 1, &work, &error));
    assert_false(contact.verdict.ignored || contact.verdict.solved);
    assert_near3(contact.verdict.normal, KW_FORWARD, 1e-6);
    assert_near(contact.verdict.separation, -0.02 / 0.96, 1e-6);
    assert_near(contact.verdict.inertia_factors[0], 1.0, 0.0);
    assert_near(contact.verdict.inertia_factors[1], 0.0, 0.0);
    assert_near(work.impulses[0].velocity_change.z, 0.0, 0.1);

    contact.impulse = 1234.0f;
    t->state.velocity = KW_ZERO;
    assert_ok(kw_host_end(t->world, &t->state, 1, &contact, 1, &work, &error));
    kw_event event;
    assert_int_equal(kw_world_poll_events(t->world, &event, 1), 1);
    assert_string_equal(event.rule, "wall");
    assert_near(event.impulse, 1234.0, 0.0);
    assert_near(event.speed, 9.6, 1e-4);
    kw_world_destroy(t->world);
}

TEST(for_any_other_host_the_wall_stops_the_kart_with_no_spin_and_no_rebound) {
    toy *t = &the_toy;
    open_toy(t, (kw_allocator){0}, 0);
    kw_host_work work;
    kw_host_contact contact = into_a_wall(t, &work);
    assert_ok(kw_host_act(t->world, t->hits, t->hit_count, &contact, 1, &work, &error));
    assert_true(contact.verdict.solved);
    apply(t, &work);
    integrate(&t->state);
    assert_ok(kw_host_end(t->world, &t->state, 1, &contact, 1, &work, &error));
    apply(t, &work);
    assert_between(t->state.pose.position.z, -0.02, -0.001);
    assert_near3(t->state.velocity, KW_ZERO, 0.01);
    assert_near3(t->state.angular_velocity, KW_ZERO, 0.001);
    kw_world_destroy(t->world);
}

TEST(the_game_may_change_the_world_between_the_parts) {
    toy *t = &the_toy;
    open_toy(t, (kw_allocator){0}, 0);
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_TRUCK);
    kw_host_work work;
    kw_host_contact contact = into_a_wall(t, &work);
    for (int i = 0; i < 40; i++) {
        (void)rig_vehicle(t->world, &def, kw_pose_at(10.0 * (i + 1), 5.0, 0.0, 0.0f));
    }
    assert_ok(kw_host_act(t->world, t->hits, t->hit_count, &contact, 1, &work, &error));
    assert_int_equal(rig_read(t->world, t->kart).grounded, KW_WHEEL_COUNT);

    kw_rule_set none = kw_rule_set_defaults();
    memcpy(none.name, "default", sizeof "default");
    assert_ok(kw_world_set_rules(t->world, &none, &error));
    assert_ok(kw_vehicle_destroy(t->world, t->kart, &error));
    for (int i = 0; i < 100; i++) {
        (void)rig_vehicle(t->world, &def, kw_pose_at(10.0 * (i + 1), 5.0, 20.0, 0.0f));
    }
    assert_refused(kw_host_end(t->world, NULL, 0, &contact, 1, &work, &error), KW_ERROR_HANDLE,
                   "contacts[0]");
    assert_ok(kw_host_end(t->world, NULL, 0, NULL, 0, &work, &error));
    assert_int_equal(work.impulse_count, 0);
    kw_world_destroy(t->world);
}

TEST(bad_answers_are_refused_by_name_and_change_nothing) {
    toy *t = &the_toy;
    open_toy(t, (kw_allocator){0}, 0);
    kw_world *world = t->world;
    kw_host_work work;
    uint64_t hash = kw_world_hash(world);
    kw_host_state states[2] = {t->state, t->state};
    states[0].velocity.x = 3.0f;
    states[1].velocity.y = NAN;
    assert_refused(kw_host_begin(world, states, 2, &work, &error), KW_ERROR_ARGUMENT,
                   "states[1]: velocity");
    states[1] = t->state;
    states[1].body = t->level;
    assert_refused(kw_host_mirror(world, states, 2, &error), KW_ERROR_ARGUMENT, "static");
    assert_refused(kw_host_begin(world, NULL, 1, &work, &error), KW_ERROR_ARGUMENT, "states");
    assert_int_equal(kw_world_hash(world), hash);

    kw_host_contact contact = into_a_wall(t, &work);
    hash = kw_world_hash(world);
    kw_host_hit hit = t->hits[0];
    hit.cast = 4;
    assert_refused(kw_host_act(world, &hit, 1, NULL, 0, &work, &error), KW_ERROR_ARGUMENT,
                   "hits[0]: cast is 4, but must be below 4");
    hit = t->hits[0];
    hit.fraction = 1.5f;
    assert_refused(kw_host_act(world, &hit, 1, NULL, 0, &work, &error), KW_ERROR_ARGUMENT,
                   "fraction is 1.5");
    kw_host_contact bad = contact;
    bad.normal = KW_ZERO;
    assert_refused(kw_host_act(world, NULL, 0, &bad, 1, &work, &error), KW_ERROR_ARGUMENT,
                   "contacts[0]: the length of normal");
    bad = contact;
    bad.a = bad.b;
    assert_refused(kw_host_act(world, NULL, 0, &bad, 1, &work, &error), KW_ERROR_ARGUMENT,
                   "one body");
    assert_int_equal(kw_world_hash(world), hash);

    assert_ok(kw_host_act(world, t->hits, t->hit_count, &contact, 1, &work, &error));
    contact.impulse = -1.0f;
    assert_refused(kw_host_end(world, &t->state, 1, &contact, 1, &work, &error), KW_ERROR_ARGUMENT,
                   "impulse is -1");
    kw_world_destroy(world);
}

TEST(the_parts_must_come_in_order_on_a_world_that_suits_them) {
    kw_host_work work;
    kw_host_def host = kw_host_defaults();
    kw_world *world = rig_world(60.0f);
    assert_refused(kw_host_begin(world, NULL, 0, &work, &error), KW_ERROR_STATE, "no host");
    assert_ok(kw_world_set_host(world, &host, &error));
    assert_refused(kw_host_begin(world, NULL, 0, &work, &error), KW_ERROR_STATE, "substeps is 4");
    assert_refused(kw_world_step(world, &error), KW_ERROR_STATE, "no cast callback");
    kw_world_destroy(world);

    world = one_substep_world((kw_allocator){0});
    assert_ok(kw_world_set_host(world, &host, &error));
    assert_refused(kw_host_end(world, NULL, 0, NULL, 0, &work, &error), KW_ERROR_STATE,
                   "kw_host_begin is due");
    assert_ok(kw_host_begin(world, NULL, 0, &work, &error));
    assert_ok(kw_host_begin(world, NULL, 0, &work, &error));
    assert_ok(kw_host_act(world, NULL, 0, NULL, 0, &work, &error));
    assert_refused(kw_host_begin(world, NULL, 0, &work, &error), KW_ERROR_STATE,
                   "kw_host_end is due");
    assert_ok(kw_world_set_host(world, NULL, &error));
    rig_step(world);
    kw_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hosted_kart_takes_the_same_path_as_one_in_a_world_of_its_own),
        cmocka_unit_test(rolling_back_both_sides_replays_the_same_bits),
        cmocka_unit_test(a_part_that_runs_out_of_memory_can_be_tried_again),
        cmocka_unit_test(
            a_host_that_solves_all_gets_the_rules_factors_and_its_own_impulse_in_the_event),
        cmocka_unit_test(for_any_other_host_the_wall_stops_the_kart_with_no_spin_and_no_rebound),
        cmocka_unit_test(the_game_may_change_the_world_between_the_parts),
        cmocka_unit_test(bad_answers_are_refused_by_name_and_change_nothing),
        cmocka_unit_test(the_parts_must_come_in_order_on_a_world_that_suits_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
