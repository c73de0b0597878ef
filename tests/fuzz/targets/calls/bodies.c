#include "fuzz/targets/calls/calls.h"

static void create(session *s) {
    kw_body_def def = kw_body_defaults();
    def.motion = KW_MOTION_DYNAMIC - (int32_t)dice_below(&s->dice, 3);
    def.shape = some_shape(s);
    edit(s, kw_body_fields(), &def);
    kw_pose pose = some_pose(s);
    (void)kw_body_create(s->world, &def, &pose, &s->error);
}

static void destroy(session *s) {
    (void)kw_body_destroy(s->world, some_body(s), &s->error);
}

static void retune(session *s) {
    kw_body body = some_body(s);
    kw_body_def def = kw_body_defaults();
    (void)kw_body_get_def(s->world, body, &def, NULL);
    def.shape = dice_one_in(&s->dice, 3) ? some_shape(s) : def.shape;
    edit(s, kw_body_fields(), &def);
    (void)kw_body_set_def(s->world, body, &def, &s->error);
}

static void teleport(session *s) {
    kw_pose pose = some_pose(s);
    (void)kw_body_teleport(s->world, some_body(s), &pose, &s->error);
}

static void launch(session *s) {
    kw_vec3 velocity = dice_wild_vector(&s->dice, 60.0f);
    kw_vec3 spin = dice_wild_vector(&s->dice, 20.0f);
    (void)kw_body_set_velocity(s->world, some_body(s), velocity, spin, &s->error);
}

static void push(session *s) {
    kw_body body = some_body(s);
    kw_vec3 linear = dice_wild_vector(&s->dice, 1e4f);
    kw_vec3 angular = dice_wild_vector(&s->dice, 1e3f);
    kw_point at = some_point(s);
    bool at_once = dice_one_in(&s->dice, 2);
    (void)(at_once ? kw_body_add_impulse : kw_body_add_force)(s->world, body, linear, angular, &at,
                                                              &s->error);
}

static void set_buoyancy(session *s) {
    kw_body body = some_body(s);
    kw_buoyancy_def def = kw_buoyancy_defaults();
    (void)kw_body_get_buoyancy(s->world, body, &def, NULL);
    edit(s, kw_buoyancy_fields(), &def);
    (void)kw_body_set_buoyancy(s->world, body, dice_one_in(&s->dice, 6) ? NULL : &def, &s->error);
}

static void set_item(session *s) {
    kw_body body = some_body(s);
    kw_item_def def = kw_item_defaults();
    (void)kw_body_get_item(s->world, body, &def, NULL);
    def.owner = dice_one_in(&s->dice, 2) ? some_body(s) : def.owner;
    def.target = dice_one_in(&s->dice, 2) ? some_body(s) : def.target;
    def.hug.height = dice_one_in(&s->dice, 2) ? 0.5f : def.hug.height;
    edit(s, kw_item_fields(), &def);
    (void)kw_body_set_item(s->world, body, dice_one_in(&s->dice, 6) ? NULL : &def, &s->error);
}

static void set_identity(session *s) {
    kw_body body = some_body(s);
    kw_identity identity = kw_identity_defaults();
    (void)kw_body_get_identity(s->world, body, &identity, NULL);
    edit(s, kw_identity_fields(), &identity);
    (void)kw_body_set_identity(s->world, body, &identity, &s->error);
}

static void set_filter(session *s) {
    kw_filter filter = {.category = dice_below(&s->dice, 4)};
    filter.mask = dice_below(&s->dice, 4);
    (void)kw_body_set_filter(s->world, some_body(s), filter, &s->error);
}

void move_on_body(session *s) {
    static move *const moves[] = {create, create,       destroy,  retune,       teleport,  launch,
                                  push,   set_buoyancy, set_item, set_identity, set_filter};
    moves[dice_below(&s->dice, KW_COUNT_OF(moves))](s);
}
