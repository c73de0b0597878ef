// Each parameter changes one thing. Every one in a list is changed in turn, and what each of the
// others stands for is measured again.
#include "support/any_model.h"
#include "support/dice.h"

#include <string.h>

typedef struct trial {
    kw_world *world;
    kw_vehicle vehicle;
    // What the vehicle does at full throttle, by its def.
    float top_speed;
} trial;

typedef struct parameter {
    const char *path;
    double factor;
    // From rest. NULL for one that has no effect to measure here.
    float (*measure)(const trial *t);
} parameter;

static const float tick = 1.0f / 60.0f;

static kw_vehicle_state hold(const trial *t, kw_input input, float seconds) {
    return rig_hold(t->world, t->vehicle, input, seconds);
}

// The seconds until speed passes `share` of the top, found between ticks.
static float time_to_pass(const trial *t, kw_input input, float share) {
    float goal = share * t->top_speed;
    float last = rig_read(t->world, t->vehicle).speed;
    for (int i = 0; i < 3000; i++) {
        float speed = hold(t, input, tick).speed;
        if ((speed < goal) != (last < goal)) {
            return tick * ((float)i + (goal - last) / (speed - last));
        }
        last = speed;
    }
    return NAN;
}

static float top_speed(const trial *t) {
    return hold(t, (kw_input){.throttle = 1.0f}, 14.0f).speed;
}

static float reverse_speed(const trial *t) {
    return -hold(t, (kw_input){.throttle = -1.0f}, 6.0f).speed;
}

static float time_to_speed(const trial *t) {
    return time_to_pass(t, (kw_input){.throttle = 1.0f}, 0.9f);
}

static float time_to_stop(const trial *t) {
    top_speed(t);
    return time_to_pass(t, (kw_input){.brake = 1.0f}, 0.1f);
}

static float coasting(const trial *t) {
    float speed = top_speed(t);
    return speed - hold(t, (kw_input){0}, 1.0f).speed;
}

static float turn_radius(const trial *t) {
    const float gentle_speed = 5.0f;
    kw_vehicle_state s = hold(t, (kw_input){gentle_speed / t->top_speed, .steer = 1.0f}, 6.0f);
    kw_vehicle_state next = hold(t, s.input, tick);
    return rig_distance(s.pose.position, next.pose.position) / fabsf(s.angular_velocity.y * tick);
}

static float rest_height(const trial *t) {
    return (float)hold(t, (kw_input){0}, 8.0f).pose.position.y;
}

// Of the undamped swing, in hertz. Three equally spaced heights of a damped one obey
// y2 = p y1 - q y0, and four give both p and q.
static float bounce(const trial *t) {
    const float gap = 3.0f * tick;
    double rest = rest_height(t), y[4];
    rig_launch(t->world, t->vehicle, kw_v3(0.0f, -0.1f, 0.0f), KW_ZERO);
    for (int i = 0; i < 4; i++) {
        y[i] = hold(t, (kw_input){0}, gap).pose.position.y - rest;
    }
    double scale = y[0] * y[2] - y[1] * y[1];
    double p = (y[0] * y[3] - y[1] * y[2]) / scale, q = (y[1] * y[3] - y[2] * y[2]) / scale;
    return (float)(hypot(acos(0.5 * p / sqrt(q)), 0.5 * log(q)) / (KW_TAU_DOUBLE * gap));
}

static void multiply(any_def *def, const char *path, double factor) {
    const kw_field *field = kw_field_find(def->fields, path, NULL);
    assert_non_null(field);
    double numbers[KW_MAX_FIELD_NUMBERS];
    uint32_t count = kw_field_get(field, &def->as, numbers);
    uint32_t stride = field->type == KW_FIELD_CURVE ? 2 : 1;
    for (uint32_t i = stride - 1; i < count; i += stride) {
        numbers[i] *= factor;
    }
    assert_ok(kw_field_set(field, &def->as, numbers, count, &error));
}

static trial start(const any_def *def, bool afloat) {
    trial t = {.world = rig_world(1.0f / tick)};
    kw_water_def sea = kw_water_defaults();
    if (afloat) {
        (void)kw_water_create(t.world, &sea, NULL);
    } else {
        rig_floor(t.world);
    }
    assert_ok(
        (t.vehicle = any_create(t.world, def, kw_pose_at(0, 1.2, 0, 0), &error), error.status));
    t.top_speed = hold(&t, (kw_input){0}, 2.0f).limits.top_speed;
    return t;
}

static float measured(const any_def *def, bool afloat, const parameter *of) {
    trial t = start(def, afloat);
    float value = of->measure(&t);
    kw_world_destroy(t.world);
    return value;
}

static void assert_independent(const any_def *base, bool afloat, const parameter *list,
                               size_t count) {
    const float tolerance = 0.02f;
    uint32_t faults = 0;
    for (const parameter *effect = list; effect < list + count && effect->measure; effect++) {
        float usual = measured(base, afloat, effect);
        for (const parameter *changed = list; changed < list + count; changed++) {
            any_def def = *base;
            multiply(&def, changed->path, changed->factor);
            float value = measured(&def, afloat, effect);
            // Its own parameter must move it, or the measure would prove nothing.
            if (changed == effect ? !(fabsf(value / usual - 1.0f) > 3.0f * tolerance)
                                  : !(fabsf(value / usual - 1.0f) <= tolerance)) {
                print_error("%s: changing %s takes the measure of %s from %g to %g\n", base->name,
                            changed->path, effect->path, usual, value);
                faults++;
            }
        }
    }
    assert_int_equal(faults, 0);
}

TEST(the_parameters_of_a_car_leave_each_other_alone) {
    static const parameter list[] = {{"drive.top_speed", 1.4, top_speed},
                                     {"drive.time_to_top_speed", 1.5, time_to_speed},
                                     {"drive.reverse_speed", 1.5, reverse_speed},
                                     {"drive.time_to_stop", 1.5, time_to_stop},
                                     {"drive.coasting", 0.5, coasting},
                                     {"steering.turn_radius", 1.5, turn_radius},
                                     {"suspension.ride_height", 1.4, rest_height},
                                     {"suspension.frequency", 0.7, bounce},
                                     {"suspension.travel", 1.3, NULL},
                                     {"steering.time_to_full_turn", 2.0, NULL},
                                     {"tires.grip", 1.5, NULL},
                                     {"tires.downforce", 2.0, NULL},
                                     {"mass", 50.0, NULL}};
    for (uint32_t preset = 0; preset < LAND_PRESETS; preset++) {
        any_def def = any_preset(preset);
        kw_vehicle_def *car = &def.as.arcade;
        // One radius at every speed, and one damping both ways, are what the measures assume.
        car->steering.turn_radius = kw_curve_constant(9.0f);
        car->suspension.damping = car->suspension.rebound_damping = 0.3f;
        car->tires.downforce = 0.5f;
        assert_independent(&def, false, list, KW_COUNT_OF(list));
    }
}

TEST(the_parameters_of_a_boat_leave_each_other_alone) {
    static const parameter list[] = {{"drive.top_speed", 1.4, top_speed},
                                     {"drive.time_to_top_speed", 1.5, time_to_speed},
                                     {"drive.time_to_stop", 1.5, time_to_stop},
                                     {"steering.turn_radius", 1.5, turn_radius},
                                     {"boat.rest_height", 0.6, rest_height},
                                     {"boat.frequency", 0.7, bounce},
                                     {"boat.damping", 1.5, NULL},
                                     {"boat.tilt_frequency", 1.5, NULL},
                                     {"boat.wave_push", 0.5, NULL},
                                     {"boat.lean", 0.5, NULL},
                                     {"mass", 50.0, NULL}};
    any_def def = any_preset(KW_PRESET_SPEEDBOAT);
    def.as.arcade.steering.turn_radius = kw_curve_constant(9.0f);
    def.as.arcade.steering.spot_turn_rate = 0.0f;
    def.as.arcade.boat.damping = 0.3f;
    assert_independent(&def, true, list, KW_COUNT_OF(list));
}

TEST(the_parameters_of_a_rally_car_leave_each_other_alone) {
    static const parameter list[] = {{"drive.top_speed", 0.8, top_speed},
                                     {"drive.time_to_top_speed", 1.2, time_to_speed},
                                     {"drive.reverse_speed", 0.7, reverse_speed},
                                     {"steering.turn_radius", 1.5, turn_radius},
                                     {"suspension.ride_height", 1.3, rest_height},
                                     {"suspension.frequency", 1.3, NULL},
                                     {"mass", 50.0, NULL}};
    any_def def = any_preset(ANY_RALLY);
    assert_independent(&def, false, list, KW_COUNT_OF(list));
}

// Where two seconds of any input on a flooded floor lead.
static kw_pose wander(const any_def *def, dice d) {
    trial t = start(def, def->fields == kw_vehicle_fields() && def->as.arcade.boat.enabled);
    for (int i = 0; i < 4; i++) {
        hold(&t, dice_input(&d), 0.5f);
    }
    kw_pose end = rig_read(t.world, t.vehicle).pose;
    kw_world_destroy(t.world);
    return end;
}

static void check_mass(dice *d) {
    any_def def = any_preset(dice_below(d, ANY_PRESETS));
    any_def heavy = def;
    double mass = kw_exp(dice_between(d, 0.0f, 11.0f));
    assert_ok(kw_field_set(kw_field_find(def.fields, "mass", NULL), &heavy.as, &mass, 1, &error));
    assert_at_most(rig_distance(wander(&def, *d).position, wander(&heavy, *d).position), 0.01);
}

TEST(mass_changes_nothing_about_a_vehicle_on_its_own) {
    for_each_seed(60, check_mass);
}

static bool is_for_show(const kw_field *field) {
    return strncmp(field->path, "visual.", strlen("visual.")) == 0 ||
           strncmp(field->path, "engine.", strlen("engine.")) == 0 ||
           strcmp(field->path, "aircraft.bank") == 0;
}

static void check_show(dice *d) {
    any_def def = any_preset(dice_below(d, ANY_SKIMMER));
    any_def showy = def;
    for (uint32_t i = 0; i < def.fields->count; i++) {
        kw_field_table one = *def.fields;
        one.fields += i;
        one.count = 1;
        dice_retune(d, &one, &showy.as, is_for_show(one.fields));
    }
    kw_pose plain = wander(&def, *d), shown = wander(&showy, *d);
    assert_memory_equal(&plain, &shown, sizeof plain);
}

TEST(what_is_for_show_or_for_sound_changes_no_bit_of_the_motion) {
    for_each_seed(40, check_show);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_parameters_of_a_car_leave_each_other_alone),
        cmocka_unit_test(the_parameters_of_a_boat_leave_each_other_alone),
        cmocka_unit_test(the_parameters_of_a_rally_car_leave_each_other_alone),
        cmocka_unit_test(mass_changes_nothing_about_a_vehicle_on_its_own),
        cmocka_unit_test(what_is_for_show_or_for_sound_changes_no_bit_of_the_motion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
