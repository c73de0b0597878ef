// Any sequence of calls on a 3D world, between ticks and from its callbacks. A call that is refused
// changes nothing, and the world stays finite and can be restored.
#include "fuzz/targets/calls/calls.h"

#include <stdlib.h>

enum {
    MOST_MOVES = 48,
    MOST_TICKS = 8
};

static void make_a_move(session *s) {
    static move *const kinds[] = {move_on_vehicle, move_on_vehicle, move_on_body,
                                  move_on_body,    move_on_world,   look};
    move *kind = kinds[dice_below(&s->dice, KW_COUNT_OF(kinds))];
    uint64_t before = kw_world_hash(s->world);
    s->error.status = KW_OK;
    kind(s);
    if (s->error.status != KW_OK) {
        assert_explained(&s->error);
    }
    if (s->error.status != KW_OK || kind == look) {
        assert_int_equal(kw_world_hash(s->world), before);
    }
}

static void on_tick(void *context, kw_world *world, uint64_t tick) {
    (void)tick;
    session *s = context;
    assert_refused(kw_world_step(world, &error), KW_ERROR_STATE, "");
    if (dice_one_in(&s->dice, 8)) {
        (dice_one_in(&s->dice, 2) ? move_on_vehicle : move_on_body)(s);
    }
}

static void on_impact(void *context, kw_world *world, const kw_event *event) {
    (void)world;
    assert_int_equal(event->type, KW_EVENT_COLLISION);
    // Spent dice would make one more kart at the origin for every impact.
    session *s = context;
    if (s->dice.left > 0) {
        make_a_move(s);
    }
}

static void on_trial(void *context, const kw_rule_trial *trial) {
    (void)context;
    assert_between(trial->outcome, KW_TRIAL_WON, KW_TRIAL_HELD);
}

static void run_ticks(session *s) {
    kw_world_def def;
    assert_ok(kw_world_get_def(s->world, &def, &error));
    (void)kw_world_advance(s->world, dice_between(&s->dice, 0.0f, MOST_TICKS) / def.tick_hz, NULL);
    assert_finite_world(s->world);
}

static void run(const uint8_t *bytes, size_t size, const kw_allocator *allocator) {
    static fair_geometry geometry;
    if (geometry.items[0] == NULL) {
        geometry = fair_geometry_create(NULL);
    }
    session s = {
        .dice = {.bytes = bytes, .left = size}, .geometry = &geometry, .allocator = allocator};
    kw_world_def def = kw_world_defaults();
    def.allocator = *allocator;
    def.max_events = 8;
    def.on_tick = on_tick;
    def.tick_context = &s;
    s.world = rig_world_from(&def);
    kw_rule_hooks hooks = {on_impact, &s, dice_one_in(&s.dice, 8) ? on_trial : NULL, NULL};
    assert_ok(kw_world_set_rule_hooks(s.world, &hooks, &error));
    fair_build(s.world, &geometry, 1U << dice_below(&s.dice, 12));

    for (int i = 0; i < MOST_MOVES && s.dice.left > 0; i++) {
        (dice_one_in(&s.dice, 5) ? run_ticks : make_a_move)(&s);
    }
    (void)kw_world_step(s.world, NULL);
    assert_finite_world(s.world);
    assert_restorable(s.world);
    free(s.saved.bytes);
    kw_world_destroy(s.world);
}

static blob seed(uint32_t number) {
    return number < 60 ? blob_of_noise(number, 400) : (blob){0};
}

const fuzz_target target = {run, seed, .mutations = 200};
