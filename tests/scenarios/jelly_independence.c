// Each parameter of a jelly body or car changes one thing: see support/independence.h.
#include "support/independence.h"
#include "support/jelly.h"

static const float gravity = 9.81f;
static const float tick = 1.0f / 60.0f;

static kw_jelly *world;
static kw_jelly_car car;

// Ends the last trial, and starts another.
static void start_world(bool grounded) {
    kw_jelly_destroy(world);
    world = jelly_world(gravity);
    if (grounded) {
        jelly_floor(world);
    }
}

static void check(dice *d, const kw_field_table *table, const void *def, const effect *effects,
                  size_t count) {
    assert_independent(d, table, def, effects, count);
    kw_jelly_destroy(world);
    world = NULL;
}

static kw_jelly_car_state drive(kw_jelly_input input, float seconds) {
    assert_ok(kw_jelly_car_set_input(world, car, &input, &error));
    jelly_run(world, seconds);
    kw_jelly_car_state state;
    assert_ok(kw_jelly_car_read(world, car, &state, &error));
    return state;
}

static void start_car(const kw_jelly_car_def *def, bool grounded) {
    start_world(grounded);
    kw_jelly_pose pose = jelly_at(0.0, def->tires.radius);
    assert_ok((car = kw_jelly_car_create(world, def, &pose, &error), error.status));
    drive((kw_jelly_input){.brake = 1.0f}, grounded ? 0.5f : tick);
}

static float top_speed(const void *def) {
    const kw_jelly_input full = {.throttle = 1.0f};
    start_car(def, true);
    float seconds = ((const kw_jelly_car_def *)def)->drive.time_to_top_speed + 0.7f;
    double start = drive(full, seconds).pose.position.x;
    return (float)(drive(full, 0.5f).pose.position.x - start) / 0.5f;
}

// At the rate at which it gains speed.
static float time_to_top_speed(const void *def) {
    const kw_jelly_input full = {.throttle = 1.0f};
    start_car(def, true);
    float early = drive(full, 0.3f).velocity.x;
    return ((const kw_jelly_car_def *)def)->drive.top_speed /
           (drive(full, 1.0f).velocity.x - early);
}

static float lean_spin(const void *def) {
    const kw_jelly_input lean = {.lean = 1.0f};
    start_car(def, false);
    float start = drive(lean, 1.0f).pose.angle;
    return remainderf(drive(lean, 0.3f).pose.angle - start, KW_TAU) / 0.3f;
}

// Of the chassis, from its area.
static float size_under(const void *def, float grow) {
    start_car(def, false);
    float area = jelly_read(world, drive((kw_jelly_input){0}, tick).chassis).area;
    return sqrtf(jelly_read(world, drive((kw_jelly_input){.grow = grow}, 1.5f).chassis).area /
                 area);
}

static float largest(const void *def) {
    return size_under(def, 1.0f);
}

static float smallest(const void *def) {
    return size_under(def, -1.0f);
}

static float growth_time(const void *def) {
    start_car(def, false);
    return 0.1f / log2f(drive((kw_jelly_input){.grow = 1.0f}, 0.1f).scale);
}

static float rise_speed(const void *def) {
    start_car(def, true);
    return drive((kw_jelly_input){.balloon = 1}, 4.0f).velocity.y;
}

static void check_car(dice *d) {
    static const effect effects[] = {{"drive.top_speed", top_speed, NULL},
                                     {"drive.time_to_top_speed", time_to_top_speed, NULL},
                                     {"lean.spin", lean_spin, NULL},
                                     {"growth.largest", largest, NULL},
                                     {"growth.smallest", smallest, NULL},
                                     {"growth.time", growth_time, NULL},
                                     {"balloon.rise_speed", rise_speed, NULL}};
    kw_jelly_car_def def = kw_jelly_car_defaults();
    def.drive.time_to_top_speed = 2.2f;
    check(d, kw_jelly_car_fields(), &def, effects, KW_COUNT_OF(effects));
}

TEST(the_parameters_of_a_jelly_car_leave_each_other_alone) {
    for_each_seed(1, check_car);
}

static float fall(const void *def) {
    start_world(false);
    kw_jelly_body ball = jelly_ring(world, def, 0.5f, 8, jelly_at(0.0, 0.0));
    jelly_throw(world, ball, 3.0f, 0.0f, 2.0f);
    jelly_run(world, 1.0f);
    return jelly_read(world, ball).velocity.y;
}

static float size(const void *def) {
    start_world(false);
    kw_jelly_body ball = jelly_ring(world, def, 0.5f, 8, jelly_at(0.0, 0.0));
    jelly_run(world, 1.0f);
    return sqrtf(jelly_read(world, ball).area);
}

// What a sliding slab loses, as a share of what its weight would give.
static float friction(const void *def) {
    const kw_jelly_body_def *slab = def;
    start_world(true);
    kw_jelly_body body = jelly_box(world, slab, (kw_vec2){2.0f, 0.4f}, 0.5f,
                                   jelly_at(0.0, 0.2 * slab->scale + 0.02));
    jelly_run(world, 0.7f);
    jelly_throw(world, body, 15.0f, 0.0f, 0.0f);
    jelly_run(world, 1.0f);
    return (15.0f - jelly_read(world, body).velocity.x) / (gravity * slab->gravity_scale);
}

static float bounce(const void *def) {
    const float speed = 4.0f;
    kw_jelly_body_def weightless = *(const kw_jelly_body_def *)def;
    weightless.gravity_scale = 0.0f;
    start_world(true);
    kw_jelly_body ball = jelly_ring(world, &weightless, 0.5f, 12, jelly_at(0.0, 1.0));
    jelly_throw(world, ball, 0.0f, -speed, 0.0f);
    jelly_run(world, 1.0f);
    return jelly_read(world, ball).velocity.y / speed;
}

static void check_body(dice *d) {
    static const effect effects[] = {{"gravity_scale", fall, NULL},
                                     {"scale", size, "gas.inflation "},
                                     {"friction", friction, NULL},
                                     {"bounce", bounce, NULL}};
    kw_jelly_body_def def = kw_jelly_body_defaults();
    def.gas.frequency = 5.0f;
    def.gas.inflation = 1.0f;
    // More than its own springs give.
    def.bounce = 0.7f;
    check(d, kw_jelly_body_fields(), &def, effects, KW_COUNT_OF(effects));
}

TEST(the_parameters_of_a_jelly_body_leave_each_other_alone) {
    for_each_seed(3, check_body);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_parameters_of_a_jelly_car_leave_each_other_alone),
        cmocka_unit_test(the_parameters_of_a_jelly_body_leave_each_other_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
