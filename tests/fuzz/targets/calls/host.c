// A host whose answers are of the right form and need not be true.
#include "fuzz/targets/calls/calls.h"

static kw_vec3 some_normal(session *s) {
    return dice_one_in(&s->dice, 3) ? kw_direction(dice_vector(&s->dice, 1.0f), KW_UP) : KW_UP;
}

static kw_host_hit some_hit(session *s, const kw_host_cast *cast) {
    kw_host_hit hit = {.body = some_body(s)};
    hit.normal = some_normal(s);
    hit.fraction = fabsf(dice_wild(&s->dice, 1.0f));
    hit.point = kw_move(cast->start.position, kw_scale(cast->travel, hit.fraction));
    return hit;
}

static kw_host_contact some_contact(session *s) {
    kw_host_contact contact = {.point = some_point(s)};
    contact.a = some_body(s);
    contact.b = some_body(s);
    contact.normal = some_normal(s);
    contact.separation = dice_wild(&s->dice, 0.2f);
    contact.impulse = fabsf(dice_wild(&s->dice, 1e3f));
    return contact;
}

// A callback may not call the world, and some_body only looks at its handles.
static uint32_t cast_through(void *context, const kw_host_cast *cast, kw_host_hit *hits) {
    session *s = context;
    if (!dice_one_in(&s->dice, 8)) {
        return 0;
    }
    hits[0] = some_hit(s, cast);
    return 1;
}

static uint32_t collide(void *context, const kw_host_cast *sweep, kw_host_contact *contacts) {
    session *s = context;
    if (!dice_one_in(&s->dice, 4)) {
        return 0;
    }
    contacts[0] = some_contact(s);
    contacts[0].a = sweep->caster;
    return 1;
}

static void assert_finite_impulse(void *context, const kw_host_impulse *impulse) {
    (void)context;
    assert_at_most(kw_length(impulse->velocity_change) + kw_length(impulse->spin_change), FLT_MAX);
}

static void set_host(session *s) {
    kw_host_def def = kw_host_defaults();
    edit(s, kw_host_fields(), &def);
    def.cast = cast_through;
    def.collide = dice_one_in(&s->dice, 2) ? collide : NULL;
    def.push = assert_finite_impulse;
    def.context = s;
    (void)kw_world_set_host(s->world, dice_one_in(&s->dice, 4) ? NULL : &def, &s->error);
}

static void run_split_tick(session *s) {
    kw_world_def def;
    assert_ok(kw_world_get_def(s->world, &def, &error));
    def.substeps = 1;
    (void)kw_world_set_def(s->world, &def, NULL);
    kw_host_def host = kw_host_defaults();
    (void)kw_world_set_host(s->world, &host, NULL);

    kw_host_state state = {.pose = some_pose(s)};
    state.body = some_body(s);
    state.velocity = dice_wild_vector(&s->dice, 30.0f);
    uint32_t states = dice_below(&s->dice, 2);
    kw_host_work work;
    if (kw_host_begin(s->world, &state, states, &work, NULL) != KW_OK) {
        return;
    }
    kw_host_hit hit = {0};
    uint32_t hits = work.cast_count > 0;
    if (hits > 0) {
        uint32_t cast = dice_below(&s->dice, work.cast_count);
        hit = some_hit(s, &work.casts[cast]);
        hit.cast = cast;
    }
    kw_host_contact contact = some_contact(s);
    uint32_t contacts = 1;
    if (kw_host_act(s->world, &hit, hits, &contact, contacts, &work, NULL) != KW_OK) {
        contacts = 0;
        (void)kw_host_act(s->world, NULL, 0, NULL, 0, &work, NULL);
    }
    if (kw_host_end(s->world, &state, states, &contact, contacts, &work, NULL) != KW_OK) {
        contact.impulse = 0.0f;
        (void)kw_host_end(s->world, NULL, 0, &contact, contacts, &work, NULL);
    }
    for (uint32_t i = 0; i < work.impulse_count; i++) {
        assert_finite_impulse(NULL, &work.impulses[i]);
    }
    (void)kw_world_set_host(s->world, NULL, NULL);
}

void move_on_host(session *s) {
    if (dice_one_in(&s->dice, 2)) {
        set_host(s);
        return;
    }
    run_split_tick(s);
    // Its parts and its callbacks change the world one after another, whichever is refused.
    s->error.status = KW_OK;
}
