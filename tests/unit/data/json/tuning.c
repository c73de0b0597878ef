#include "support/check.h"

#include "data/json/model.h"

#include "kartwheel/kartwheel.h"

#include <string.h>

static kw_tuning *parse(const char *text, kw_error *error) {
    return kw_tuning_parse(text, strlen(text), NULL, error);
}

static void assert_same_def(const kw_tuning *a, const kw_tuning *b) {
    assert_ptr_equal(a->fields, b->fields);
    for (uint32_t i = 0; i < a->fields->count; i++) {
        double x[KW_MAX_FIELD_NUMBERS], y[KW_MAX_FIELD_NUMBERS];
        uint32_t count = kw_field_get(&a->fields->fields[i], a->def, x);
        assert_int_equal(kw_field_get(&a->fields->fields[i], b->def, y), count);
        assert_memory_equal(x, y, count * sizeof x[0]);
    }
}

// The whole text is read over the model's first preset, so that it must hold every field.
static void check_saving(const kw_file_model *model, int32_t preset) {
    static char text[1 << 18];
    kw_tuning *tuning = kw_tuning_create(model->preset_name(preset), NULL, NULL);
    kw_tuning *other = kw_tuning_create(model->preset_name(0), NULL, NULL);
    assert_ok(kw_def_to_json(tuning->fields, tuning->def, NULL, text, sizeof text, NULL, &error));
    assert_ok(kw_def_from_json(other->fields, other->def, text, strlen(text), &error));
    assert_same_def(tuning, other);
    for (int32_t style = KW_SAVE_OVERRIDES; style <= KW_SAVE_WHOLE; style++) {
        assert_ok(kw_tuning_save(other, style, text, sizeof text, NULL, &error));
        kw_tuning *back = parse(text, NULL);
        assert_non_null(back);
        assert_same_def(tuning, back);
        kw_tuning_destroy(back);
    }
    kw_tuning_destroy(tuning);
    kw_tuning_destroy(other);
}

TEST(every_preset_of_every_model_saves_without_loss) {
    for (const kw_file_model *const *model = kw_file_models; *model != NULL; model++) {
        for (int32_t preset = 0; (*model)->preset_name(preset) != NULL; preset++) {
            check_saving(*model, preset);
        }
    }
}

TEST(a_reloaded_file_retunes_a_moving_vehicle) {
    kw_world_def world_def = kw_world_defaults();
    kw_world *world = kw_world_create(&world_def, NULL);
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    def.user_data = 77;
    kw_vehicle kart = kw_vehicle_create(world, &def, NULL, NULL);
    kw_body body = kw_vehicle_body(world, kart, NULL);
    assert_ok(kw_body_set_velocity(world, body, kw_v3(1, 2, 3), kw_splat(0), &error));

    kw_tuning *tuning = parse("{\"tuning\": {\"drive\": {\"top_speed\": 41}}}", NULL);
    assert_ok(kw_tuning_apply(tuning, world, kart, &error));
    kw_vehicle_state state;
    assert_ok(kw_vehicle_read(world, kart, &state, &error));
    assert_ok(kw_vehicle_get_def(world, kart, &def, &error));
    assert_near(def.drive.top_speed, 41.0, 0.0);
    assert_near3(state.velocity, kw_v3(1, 2, 3), 0.0);
    assert_int_equal(state.user_data, 77);
    assert_int_equal(kw_tuning_apply(tuning, world, (kw_vehicle){0}, NULL), KW_ERROR_HANDLE);
    kw_tuning_destroy(tuning);
    kw_world_destroy(world);
}

TEST(a_scene_gives_its_first_vehicle) {
    kw_tuning *tuning =
        parse("{\"seconds\": 1, \"vehicles\": [{\"preset\": \"truck\"}, {}]}", NULL);
    assert_string_equal(tuning->preset, "truck");
    kw_tuning_destroy(tuning);
}

TEST(a_bad_vehicle_file_is_refused_by_name) {
    assert_refused(parse("{\"preset\": \"cart\"}", &error), KW_ERROR_ARGUMENT,
                   "no preset \"cart\"; the nearest is \"kart\"");
    assert_refused(parse("{\"tunning\": {}}", &error), KW_ERROR_FORMAT, "nearest is \"tuning\"");
    assert_refused(parse("{\"version\": 2}", &error), KW_ERROR_FORMAT, "version is 2");
    assert_refused(parse("{\"tuning\": {\"mass\": -1}}", &error), KW_ERROR_FORMAT, "tuning.mass");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_preset_of_every_model_saves_without_loss),
        cmocka_unit_test(a_reloaded_file_retunes_a_moving_vehicle),
        cmocka_unit_test(a_scene_gives_its_first_vehicle),
        cmocka_unit_test(a_bad_vehicle_file_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
