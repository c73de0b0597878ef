// Any sequence of calls on a jelly world, held to the same promises as in calls.c.
#include "fuzz/fuzz.h"

#include "support/fair.h"

#include <stdlib.h>

enum {
    MOST_MOVES = 32,
    MOST_POINTS = 8
};

typedef struct session {
    dice dice;
    kw_jelly *world;
    blob saved;
    kw_error error;
} session;

static kw_vec2 some_vector(session *s, float usual) {
    float x = dice_wild(&s->dice, usual);
    return (kw_vec2){x, dice_wild(&s->dice, usual)};
}

static kw_point2 some_point(session *s) {
    kw_vec2 offset = dice_one_in(&s->dice, 4) ? (kw_vec2){0} : some_vector(s, 2.0f);
    return (kw_point2){offset.x, offset.y + 1.0};
}

static kw_jelly_pose some_pose(session *s) {
    kw_point2 position = some_point(s);
    return (kw_jelly_pose){position, dice_one_in(&s->dice, 2) ? dice_wild(&s->dice, 4.0f) : 0.0f};
}

static uint32_t some_generation(session *s) {
    return dice_one_in(&s->dice, 8) ? dice_below(&s->dice, 4) : 1;
}

static kw_jelly_body some_body(session *s) {
    kw_jelly_state state;
    assert_ok(kw_jelly_read(s->world, &state, &error));
    uint32_t index = dice_below(&s->dice, state.bodies + 1);
    return (kw_jelly_body){index, some_generation(s)};
}

static void edit(session *s, const kw_field_table *table, void *def) {
    dice_retune(&s->dice, table, def, dice_below(&s->dice, 6));
}

static void create_body(session *s) {
    kw_jelly_shape shape = {0};
    uint32_t count = dice_below(&s->dice, MOST_POINTS + 1);
    (void)kw_jelly_shape_ring(&shape, fabsf(dice_wild(&s->dice, 2.0f)), count, NULL);
    while (count > 0 && shape.spring_count < count && dice_one_in(&s->dice, 2)) {
        uint32_t i = dice_below(&s->dice, count);
        shape.points[i].position = some_vector(s, 2.0f);
        shape.points[i].pinned = dice_one_in(&s->dice, 4);
        shape.points[i].frames = dice_below(&s->dice, 4);
        shape.springs[shape.spring_count++] = (kw_jelly_spring){i, dice_below(&s->dice, count)};
    }
    kw_jelly_body_def def = kw_jelly_body_defaults();
    edit(s, kw_jelly_body_fields(), &def);
    kw_jelly_pose pose = some_pose(s);
    (void)kw_jelly_body_create(s->world, &def, &shape, &pose, &s->error);
}

static void crumple(session *s, kw_jelly_body body) {
    kw_point2 positions[KW_JELLY_MAX_POINTS] = {0};
    kw_vec2 velocities[KW_JELLY_MAX_POINTS] = {0};
    kw_jelly_body_state state = {0};
    (void)kw_jelly_body_read(s->world, body, &state, NULL);
    if (!dice_one_in(&s->dice, 4)) {
        (void)kw_jelly_body_get_points(s->world, body, positions, velocities, state.point_count,
                                       NULL);
    }
    uint32_t i = dice_below(&s->dice, state.point_count);
    positions[i] = some_point(s);
    velocities[i] = some_vector(s, 50.0f);
    (void)kw_jelly_body_set_points(s->world, body, positions, velocities, state.point_count,
                                   &s->error);
}

static void change_body(session *s) {
    kw_jelly_body body = some_body(s);
    kw_jelly_body_def def = kw_jelly_body_defaults();
    kw_vec2 vector = some_vector(s, 30.0f);
    kw_jelly_pose pose = some_pose(s);
    switch (dice_below(&s->dice, 6)) {
    case 0:
        (void)kw_jelly_body_get_def(s->world, body, &def, NULL);
        edit(s, kw_jelly_body_fields(), &def);
        (void)kw_jelly_body_set_def(s->world, body, &def, &s->error);
        break;
    case 1:
        (void)kw_jelly_body_destroy(s->world, body, &s->error);
        break;
    case 2:
        (void)kw_jelly_body_teleport(s->world, body, &pose, &s->error);
        break;
    case 3:
        (void)kw_jelly_body_set_velocity(s->world, body, vector, pose.angle, &s->error);
        break;
    case 4:
        (void)kw_jelly_body_add_impulse(s->world, body, vector, pose.angle, &s->error);
        break;
    default:
        crumple(s, body);
        break;
    }
}

static void change_joint(session *s) {
    kw_jelly_anchor anchors[2] = {0};
    for (int side = 0; side < 2; side++) {
        anchors[side].body = some_body(s);
        anchors[side].count = dice_below(&s->dice, 3);
        for (uint32_t i = 0; i < anchors[side].count; i++) {
            anchors[side].points[i] = dice_below(&s->dice, 5);
            anchors[side].weights[i] = fabsf(dice_wild(&s->dice, 2.0f));
        }
    }
    if (dice_one_in(&s->dice, 4)) {
        (void)kw_jelly_joint_destroy(s->world, (kw_jelly_joint){anchors[0].body.index, 1},
                                     &s->error);
    } else {
        (void)kw_jelly_pin_create(s->world, &anchors[0], &anchors[1], &s->error);
    }
}

static void change_car(session *s) {
    kw_jelly_car car = {0, some_generation(s)};
    kw_jelly_car_def def = kw_jelly_car_defaults();
    (void)kw_jelly_car_get_def(s->world, car, &def, NULL);
    edit(s, kw_jelly_car_fields(), &def);
    kw_jelly_pose pose = some_pose(s);
    kw_jelly_input input = {0};
    switch (dice_below(&s->dice, 6)) {
    case 0:
        (void)kw_jelly_car_create(s->world, &def, &pose, &s->error);
        break;
    case 1:
        (void)kw_jelly_car_set_def(s->world, car, &def, &s->error);
        break;
    case 2:
        (void)kw_jelly_car_reset(s->world, car, &pose, &s->error);
        break;
    case 3:
        (void)kw_jelly_car_destroy(s->world, car, &s->error);
        break;
    default:
        edit(s, kw_jelly_input_fields(), &input);
        (void)kw_jelly_car_set_input(s->world, car, &input, &s->error);
        break;
    }
}

static void change_world(session *s) {
    kw_jelly_def def;
    assert_ok(kw_jelly_get_def(s->world, &def, &error));
    edit(s, kw_jelly_fields(), &def);
    kw_vec2 pair = some_vector(s, 1.0f);
    switch (dice_below(&s->dice, 5)) {
    case 0:
        (void)kw_jelly_set_def(s->world, &def, &s->error);
        break;
    case 1:
        (void)kw_jelly_set_material_pair(s->world, 0, dice_below(&s->dice, 18), pair.x, pair.y,
                                         &s->error);
        break;
    case 2:
        free(s->saved.bytes);
        s->saved = jelly_snapshot_of(s->world);
        break;
    case 3:
        (void)kw_jelly_start_recording(s->world, dice_below(&s->dice, 3), &s->error);
        break;
    default:
        (void)kw_jelly_restore(s->world, s->saved.bytes, s->saved.size, &s->error);
        break;
    }
}

static void look(session *s) {
    kw_point2 from = some_point(s), to = some_point(s);
    kw_vec2 travel = {(float)(to.x - from.x), (float)(to.y - from.y)};
    kw_jelly_hit hit = {0};
    (void)kw_jelly_cast_ray(s->world, from, travel, UINT32_MAX, &hit, &s->error);
    assert_between(hit.fraction, 0.0, 1.0);
    kw_jelly_body found;
    uint32_t count = 0;
    (void)kw_jelly_overlap_point(s->world, from, UINT32_MAX, &found, 1, &count, NULL);
    kw_drawer drawer = finite_drawer();
    assert_ok(kw_jelly_draw(s->world, &drawer, &error));
}

static void run_ticks(session *s) {
    kw_jelly_def def;
    assert_ok(kw_jelly_get_def(s->world, &def, &error));
    assert_ok(kw_jelly_advance(s->world, dice_between(&s->dice, 0, 4) / def.tick_hz, &error));
    assert_finite_jelly(s->world);
}

static void run(const uint8_t *bytes, size_t size, const kw_allocator *allocator) {
    static void (*const moves[])(session *) = {create_body, change_body,  change_body, change_joint,
                                               change_car,  change_world, look,        run_ticks};
    kw_jelly_def def = kw_jelly_defaults();
    def.allocator = *allocator;
    def.max_events = 8;
    def.substeps = 4;
    session s = {.dice = {.bytes = bytes, .left = size}, .world = kw_jelly_create(&def, NULL)};
    if (dice_one_in(&s.dice, 2)) {
        fair_build_jelly(s.world, dice_one_in(&s.dice, 2));
    }
    for (int i = 0; i < MOST_MOVES && s.dice.left > 0; i++) {
        uint64_t before = kw_jelly_hash(s.world);
        s.error.status = KW_OK;
        moves[dice_below(&s.dice, KW_COUNT_OF(moves))](&s);
        if (s.error.status != KW_OK) {
            assert_explained(&s.error);
            assert_int_equal(kw_jelly_hash(s.world), before);
        }
    }
    assert_ok(kw_jelly_step(s.world, &error));
    assert_finite_jelly(s.world);
    assert_jelly_restorable(s.world);
    free(s.saved.bytes);
    kw_jelly_destroy(s.world);
}

static blob seed(uint32_t number) {
    return number < 60 ? blob_of_noise(number, 400) : (blob){0};
}

const fuzz_target target = {run, seed, .mutations = 200};
