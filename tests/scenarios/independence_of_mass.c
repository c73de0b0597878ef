// Mass, and what is for show, change nothing about how a vehicle moves by itself.
#include "support/any_model.h"
#include "support/dice.h"

#include <string.h>

// Where two seconds of any input lead, on a floor or for a boat on the sea.
static kw_pose wander(const any_def *def, dice d) {
    kw_world *world = rig_world(60.0f);
    kw_water_def sea = kw_water_defaults();
    if (def->fields == kw_vehicle_fields() && def->as.arcade.boat.enabled) {
        (void)kw_water_create(world, &sea, NULL);
    } else {
        rig_floor(world);
    }
    kw_vehicle vehicle = any_create(world, def, kw_pose_at(0, 1.2, 0, 0), NULL);
    rig_hold(world, vehicle, (kw_input){0}, 2.0f);
    for (int i = 0; i < 4; i++) {
        rig_hold(world, vehicle, dice_input(&d), 0.5f);
    }
    kw_pose end = rig_read(world, vehicle).pose;
    kw_world_destroy(world);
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

static void check_knock(dice *d) {
    kw_vehicle_def def = kw_vehicle_preset((int32_t)dice_below(d, LAND_PRESETS));
    def.mass = kw_exp(dice_between(d, 0.0f, 11.0f));
    float height = dice_between(d, 1.0f, 10.0f);
    kw_world *world = rig_world(60.0f);
    kw_vehicle vehicle = rig_parked(world, &def);
    assert_ok(kw_vehicle_knock_up(world, vehicle, height, &error));
    float to_the_top = sqrtf(2.0f * height / KW_STANDARD_GRAVITY);
    double top = rig_hold(world, vehicle, (kw_input){0}, to_the_top).pose.position.y;
    assert_near(top - rig_rest_height(&def), height, 0.02f * height);
    kw_world_destroy(world);
}

TEST(a_knock_throws_every_mass_to_its_height) {
    for_each_seed(20, check_knock);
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
        cmocka_unit_test(mass_changes_nothing_about_a_vehicle_on_its_own),
        cmocka_unit_test(a_knock_throws_every_mass_to_its_height),
        cmocka_unit_test(what_is_for_show_or_for_sound_changes_no_bit_of_the_motion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
