#include "support/check.h"

#include "base/fields.h"

#include <string.h>

// A def with a field of every type.
typedef struct sample_def {
    uint32_t size;
    struct {
        float speed, mass;
    } drive;
    kw_vec3 offset;
    kw_point place;
    int32_t gear;
    uint32_t mask;
    uint64_t user_data;
    int32_t enabled, probe;
    kw_quat rotation;
    kw_curve radius, curve;
    char name[9];
} sample_def;

static kw_status check_sample(const void *def, kw_error *error) {
    const sample_def *sample = def;
    return sample->gear < 0 && sample->drive.speed > 50.0f
               ? kw_fail(error, KW_ERROR_ARGUMENT, "too fast for reverse")
               : KW_OK;
}

static const char *const probes[] = {"ray", "cylinder", "axle", NULL};

#define KW_DEF sample_def
static const kw_field fields[] = {
    KW_FLOAT(drive.speed, "m/s", 0.01, 100.1, ""),
    KW_POSITIVE(drive.mass, "kg", 1e9, ""),
    KW_FLOAT(offset, "m", -5, 5, ""),
    KW_DOUBLE(place, "m", -1e7, 1e7, ""),
    KW_INT(gear, -1, 6, ""),
    KW_BITS(mask, ""),
    KW_UINT64(user_data, ""),
    KW_FLAG(enabled, ""),
    KW_CHOICE(probe, probes, ""),
    KW_ROTATION(rotation, ""),
    KW_CURVE(radius, "m", 1, 100, ""),
    KW_VELOCITY_CURVE(curve, ""),
    KW_TEXT(name, ""),
};
static const kw_field_table table = KW_TABLE("sample", fields, check_sample);

// A valid def, with `rubbish` in every byte that means nothing.
static void make_sample(sample_def *def, int rubbish) {
    memset(def, rubbish, sizeof *def);
    memset(def, 0, offsetof(sample_def, radius));
    def->size = sizeof *def;
    def->drive.speed = def->drive.mass = def->rotation.w = 1.0f;
    def->radius.count = 1;
    def->radius.keys[0] = (kw_vec2){0.0f, 9.0f};
    def->curve.count = 2;
    def->curve.keys[0] = (kw_vec2){0.0f, 0.0f};
    def->curve.keys[1] = (kw_vec2){1.0f, 1.0f};
    memcpy(def->name, "ab", sizeof "ab");
}

static const kw_field *field(const char *path) {
    return kw_field_find(&table, path, NULL);
}

typedef struct setting {
    const char *path;
    uint32_t count;
    double numbers[8];
    // Of the refusal.
    const char *words;
} setting;

TEST(numbers_set_by_path_land_in_their_members_and_read_back) {
    static const setting settings[] = {
        {"drive.speed", 1, {12.5}, ""},
        {"offset", 3, {1, -2, 3}, ""},
        {"place", 3, {0.1, 0.2, 1e7}, ""},
        {"gear", 1, {-1}, ""},
        {"mask", 1, {4294967295.0}, ""},
        {"user_data", 1, {0x1p53}, ""},
        {"enabled", 1, {1}, ""},
        {"probe", 1, {2}, ""},
        {"rotation", 4, {0, 1, 0, 0}, ""},
        {"radius", 4, {0, 5, 30, 20}, ""},
        {"curve", 6, {0, -1, 0.5, 0, 1, 1}, ""},
    };
    sample_def def;
    make_sample(&def, 0);
    for (const setting *s = settings; s < settings + KW_COUNT_OF(settings); s++) {
        double numbers[KW_MAX_FIELD_NUMBERS];
        assert_ok(kw_field_set(field(s->path), &def, s->numbers, s->count, &error));
        assert_int_equal(kw_field_get(field(s->path), &def, numbers), s->count);
        assert_memory_equal(numbers, s->numbers, s->count * sizeof *numbers);
    }
    assert_ok(kw_def_validate(&table, &def, &error));
    assert_true(def.drive.speed == 12.5f && def.offset.y == -2.0f && def.place.y == 0.2);
    assert_true(def.gear == -1 && def.mask == UINT32_MAX && def.user_data == UINT64_C(1) << 53U);
    assert_true(def.enabled == 1 && def.probe == 2 && def.rotation.y == 1.0f);
    assert_true(def.radius.keys[1].x == 30.0f && def.curve.count == 3);
}

TEST(the_limits_that_a_table_states_are_allowed_though_floats_round_them) {
    sample_def def;
    make_sample(&def, 0);
    const kw_field *speed = field("drive.speed");
    assert_ok(kw_field_set(speed, &def, &speed->min, 1, &error));
    assert_ok(kw_def_validate(&table, &def, &error));
    assert_ok(kw_field_set(speed, &def, &speed->max, 1, &error));
    assert_ok(kw_def_validate(&table, &def, &error));
}

TEST(one_number_makes_a_flat_curve) {
    sample_def def;
    make_sample(&def, 0);
    assert_ok(kw_field_set(field("radius"), &def, &(double){7.0}, 1, &error));
    assert_true(def.radius.count == 1 && def.radius.keys[0].y == 7.0f);
}

TEST(a_bad_number_is_refused_by_name_and_changes_nothing) {
    const setting settings[] = {
        {"drive.speed", 1, {101}, "drive.speed is 101, but must be from 0.01 to 100.1 m/s"},
        {"drive.speed", 1, {NAN}, "drive.speed is"},
        {"drive.speed", 1, {1e300}, "drive.speed is 1e+300"},
        {"drive.mass", 1, {0}, "must be above 0"},
        {"drive.mass", 1, {1e-60}, "must be above 0"},
        {"offset", 3, {1, 2, 6}, "offset[2] is 6"},
        {"offset", 2, {1, 2}, "given 2 numbers, but takes 3"},
        {"place", 3, {1, INFINITY, 0}, "place[1]"},
        {"gear", 1, {1.5}, "whole number"},
        {"mask", 1, {-1}, "mask is -1"},
        {"mask", 1, {0x1p32}, "mask is 4294967296"},
        {"user_data", 1, {0x1p64}, "as text"},
        {"enabled", 1, {2}, "from 0 to 1"},
        {"probe", 1, {3}, "from 0 to 2"},
        {"rotation", 4, {0, 0, 0, 0}, "not zero"},
        {"radius", 0, {0}, "has 0 keys"},
        {"radius", 3, {0, 5, 1}, "two for each key"},
        {"radius", 4, {0, 5, 1, 500}, "radius at key 1 is 500"},
        {"radius", 4, {1, 5, 1, 6}, "after the last"},
        {"radius", 2, {1e300, 5}, "at key 0"},
        {"curve", 8, {0, 0, 0.3, 0.6, 0.6, 0.5, 1, 1}, "falls from 0.6 to 0.5 at key 2"},
        {"curve", 4, {0, 0, 1, 0.9}, "end at (1, 1)"},
        {"curve", 4, {0, 0.1, 1, 1}, "start at a value of 0"},
        {"name", 1, {1}, "takes text"},
    };
    sample_def def, before;
    make_sample(&def, 0);
    make_sample(&before, 0);
    for (const setting *s = settings; s < settings + KW_COUNT_OF(settings); s++) {
        assert_refused(kw_field_set(field(s->path), &def, s->numbers, s->count, &error),
                       KW_ERROR_ARGUMENT, s->words);
        assert_memory_equal(&def, &before, sizeof def);
    }
    const double many[2 * KW_MAX_CURVE_KEYS + 2] = {0};
    assert_refused(kw_field_set(field("radius"), &def, many, KW_COUNT_OF(many), &error),
                   KW_ERROR_ARGUMENT, "keys, but must have");
}

TEST(text_reads_back_and_bad_text_changes_nothing) {
    static const struct {
        const char *path, *good, *bad, *words;
    } cases[] = {
        {"name", "12345678", "123456789", "at most 8"},
        {"probe", "axle", "Axle", "one of: ray, cylinder, axle"},
        {"user_data", "18446744073709551615", "18446744073709551616", "whole number"},
        {"user_data", "0", "-1", "whole number"},
        {"user_data", "7", "", "whole number"},
    };
    sample_def def;
    make_sample(&def, 0);
    for (size_t i = 0; i < KW_COUNT_OF(cases); i++) {
        const kw_field *row = field(cases[i].path);
        char text[KW_NAME_SIZE];
        assert_ok(kw_field_set_text(row, &def, cases[i].good, &error));
        assert_refused(kw_field_set_text(row, &def, cases[i].bad, &error), KW_ERROR_ARGUMENT,
                       cases[i].words);
        kw_field_get_text(row, &def, text);
        assert_string_equal(text, cases[i].good);
    }
    assert_refused(kw_field_set_text(field("gear"), &def, "1", &error), KW_ERROR_ARGUMENT,
                   "takes numbers");
}

TEST(an_unknown_path_suggests_the_nearest) {
    assert_refused(kw_field_find(&table, "drive.sped", &error), KW_ERROR_ARGUMENT,
                   "the nearest is \"drive.speed\"");
    assert_refused(kw_field_set(field("nothing"), &(sample_def){0}, &(double){1.0}, 1, &error),
                   KW_ERROR_ARGUMENT, "field is NULL");
}

TEST(validation_checks_the_size_every_field_and_the_tables_own_rule) {
    sample_def def;
    make_sample(&def, 0);
    def.size--;
    assert_refused(kw_def_validate(&table, &def, &error), KW_ERROR_ARGUMENT, "sample def's size");

    // All ones is NaN, or out of range, in every field that has a range.
    for (const kw_field *row = fields; row < fields + table.count; row++) {
        if (row->type != KW_FIELD_INT && row->type != KW_FIELD_UINT &&
            row->type != KW_FIELD_UINT64) {
            make_sample(&def, 0);
            memset((char *)&def + row->offset, 0xff, kw_field_bytes(row));
            assert_refused(kw_def_validate(&table, &def, &error), KW_ERROR_ARGUMENT, row->path);
        }
    }
    make_sample(&def, 0);
    def.gear = -1;
    def.drive.speed = 60.0f;
    assert_refused(kw_def_validate(&table, &def, &error), KW_ERROR_ARGUMENT, "for reverse");
}

TEST(a_copy_leaves_out_padding_unused_keys_and_what_follows_text) {
    sample_def dirty, clean, copy;
    make_sample(&dirty, 0xa5);
    make_sample(&clean, 0);
    memset(&copy, 0, sizeof copy);
    kw_fields_copy(&table, &copy, &dirty);
    copy.size = sizeof copy;
    assert_memory_equal(&copy, &clean, sizeof copy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_set_by_path_land_in_their_members_and_read_back),
        cmocka_unit_test(the_limits_that_a_table_states_are_allowed_though_floats_round_them),
        cmocka_unit_test(one_number_makes_a_flat_curve),
        cmocka_unit_test(a_bad_number_is_refused_by_name_and_changes_nothing),
        cmocka_unit_test(text_reads_back_and_bad_text_changes_nothing),
        cmocka_unit_test(an_unknown_path_suggests_the_nearest),
        cmocka_unit_test(validation_checks_the_size_every_field_and_the_tables_own_rule),
        cmocka_unit_test(a_copy_leaves_out_padding_unused_keys_and_what_follows_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
