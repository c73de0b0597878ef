#include "support/check.h"

#include "base/fields.h"

#include "kartwheel/json.h"

#include <locale.h>
#include <string.h>

// One field of every kind, in groups and in lists.
typedef struct gadget {
    uint32_t size;
    float mass, heading;
    kw_point place;
    struct {
        int32_t gears, enabled, mode;
        kw_curve curve;
    } drive;
    uint32_t wave_count;
    struct {
        float height;
        kw_vec2 way;
    } waves[3];
    kw_quat turn;
    uint64_t tag;
    char name[KW_NAME_SIZE];
} gadget;

#define KW_DEF gadget
#define WAVE(i) \
    KW_FLOAT(waves[i].height, "m", -1e30, 1e30, ""), KW_FLOAT(waves[i].way, "", -1, 1, "")

static const char *const modes[] = {"slow", "fast", NULL};
static const kw_field fields[] = {
    KW_POSITIVE(mass, "kg", 1000, ""),
    KW_FLOAT(heading, "rad", -7, 7, ""),
    KW_DOUBLE(place, "m", -1e7, 1e7, ""),
    KW_INT(drive.gears, -9, 9, ""),
    KW_FLAG(drive.enabled, ""),
    KW_CHOICE(drive.mode, modes, ""),
    KW_CURVE(drive.curve, "", -9, 9, ""),
    KW_UINT(wave_count, 0, 3, ""),
    WAVE(0),
    WAVE(1),
    WAVE(2),
    KW_ROTATION(turn, ""),
    KW_UINT64(tag, ""),
    KW_TEXT(name, ""),
};
static const kw_field_table table = KW_TABLE("gadget", fields, NULL);

// Static, so that its padding is zero.
static const gadget plain = {sizeof(gadget), 1.0f, .drive.curve.count = 1, .turn.w = 1.0f};

static kw_status apply(gadget *def, const char *text, kw_error *error) {
    memcpy(def, &plain, sizeof plain);
    return kw_def_from_json(&table, def, text, strlen(text), error);
}

static void scramble(gadget *def, random_source *source) {
    memcpy(def, &plain, sizeof plain);
    def->mass = random_between(source, 0.001f, 1000.0f);
    def->heading = -0.0f;
    def->place.y = (double)random_between(source, -1e7f, 1e7f) / 3.0;
    def->drive.gears = (int32_t)random_below(source, 19) - 9;
    def->drive.enabled = (int32_t)random_below(source, 2);
    def->drive.mode = (int32_t)random_below(source, 2);
    def->drive.curve.count = 1 + random_below(source, KW_MAX_CURVE_KEYS);
    for (uint32_t i = 0; i < def->drive.curve.count; i++) {
        def->drive.curve.keys[i].x = (float)(2 * i + random_below(source, 2)) / 3.0f;
        def->drive.curve.keys[i].y = random_between(source, -9.0f, 9.0f);
    }
    def->wave_count = random_below(source, 4);
    float height = ldexpf(random_between(source, -1.0f, 1.0f), 90 - 20 * (int)def->wave_count * 3);
    def->waves[random_below(source, 3)].height = height;
    def->turn = random_rotation(source);
    def->tag = (UINT64_MAX - 2) >> random_below(source, 64);
    memcpy(def->name, "\"a\\\n\xC3\xA9 // ,]", 13);
}

TEST(any_def_reads_back_bit_for_bit) {
    random_source source = {1};
    for (int trial = 0; trial < 400; trial++) {
        gadget def, back;
        scramble(&def, &source);
        char text[4096];
        const gadget *base = trial % 2 == 0 ? &plain : NULL;
        assert_ok(kw_def_to_json(&table, &def, base, text, sizeof text, NULL, &error));
        assert_ok(apply(&back, text, &error));
        assert_memory_equal(&back, &def, sizeof def);
    }
}

static void check_pretty_round_trip(void) {
    gadget def;
    char text[256];
    size_t size = 0;
    assert_ok(
        apply(&def, "{\"drive\": {\"mode\": \"fast\", \"curve\": 0.3}, \"mass\": 9.81}", &error));
    assert_ok(kw_def_to_json(&table, &def, &plain, NULL, 0, &size, &error));
    assert_refused(kw_def_to_json(&table, &def, &plain, text, size - 1, NULL, &error),
                   KW_ERROR_CAPACITY, "needs");
    assert_ok(kw_def_to_json(&table, &def, &plain, text, size, NULL, &error));
    assert_string_equal(
        text, "{\n  \"mass\": 9.81,\n  \"drive\": {\"mode\": \"fast\", \"curve\": 0.3}\n}\n");
}

TEST(only_overrides_are_written_and_as_they_were_typed) {
    check_pretty_round_trip();
}

TEST(a_locale_with_decimal_commas_changes_nothing) {
    if (setlocale(LC_ALL, "de_DE.UTF-8") == NULL && setlocale(LC_ALL, "German") == NULL) {
        skip();
    }
    check_pretty_round_trip();
    any_def_reads_back_bit_for_bit_body();
    (void)setlocale(LC_ALL, "C");
}

TEST(degrees_lists_and_large_numbers_are_understood) {
    gadget def;
    assert_ok(apply(&def,
                    "/* a\n*/ {\"heading_deg\": 90, \"tag\": 9007199254740993, // b\n"
                    "\"waves\": [null, {\"way\": [1, 0,],},],}",
                    &error));
    assert_near(def.heading, 0.5f * KW_PI, 0.0);
    assert_true(def.tag == UINT64_C(9007199254740993));
    assert_int_equal(def.wave_count, 2);
    assert_near(def.waves[1].way.x, 1.0, 0.0);
}

TEST(a_fault_is_named_by_line_and_key_and_changes_nothing) {
    static const char *const cases[][2] = {
        {"{\"mass\": 2,\n\"drive\": {\n\"gaers\": 1}}",
         "line 3: drive.gaers is not a known key; the nearest is \"gears\""},
        {"{\"gears\": 1}", "the nearest is \"drive.gears\""},
        {"{\"mass_deg\": 1}", "mass_deg is not a known key"},
        {"{\"name\": \"[,{\\\"\", \"waves\": [{},\n{},\n{\"way\": [0, 2]}]}",
         "line 3: waves[2].way[1] is 2, but must be from -1 to 1"},
        {"{\"waves\": [{}, {}, {}, {}]}", "a list of 4, but must be a list of 0 to 3"},
        {"{\"mass\": \"9\"}", "mass is \"9\", but must be a number"},
        {"{\"mass\": 0}", "above 0"},
        {"{\"place\": [1, 2]}", "a list of 3 numbers"},
        {"{\"drive\": 1}", "an object"},
        {"{\"drive\": {\"gears\": 1.5}}", "whole number"},
        {"{\"drive\": {\"enabled\": 1}}", "true or false"},
        {"{\"drive\": {\"mode\": 1}}", "one of: slow, fast"},
        {"{\"drive\": {\"curve\": [[1, 0], [0, 0]]}}", "drive.curve has key 1"},
        {"{\"heading\": 1, \"heading_deg\": 1}", "repeats \"heading\""},
        {"{\"tag\": -1}", "tag is \"-1\""},
        {"{\"tag\": 18446744073709551615}", "in quotes"},
        {"{\"mass\": 2,\n\"mass\": 3}", "line 2: not valid JSON: duplicate"},
        {"{\"place\": [,]}", "not valid JSON"},
        {"{}\n/* open", "line 2: expected \"*/\""},
        {"[]", "the file is a list of 0"},
        {"", "not valid JSON"},
    };
    for (size_t i = 0; i < KW_COUNT_OF(cases); i++) {
        gadget def;
        assert_refused(apply(&def, cases[i][0], &error), KW_ERROR_FORMAT, cases[i][1]);
        assert_int_equal(apply(&def, cases[i][0], NULL), KW_ERROR_FORMAT);
        assert_memory_equal(&def, &plain, sizeof def);
    }
}

TEST(limits_are_refused_before_parsing) {
    static char text[KW_MAX_JSON_VALUES + 2];
    gadget def;
    memset(text, '[', KW_MAX_JSON_DEPTH + 1);
    assert_refused(apply(&def, text, &error), KW_ERROR_CAPACITY, "nesting");
    memset(text + 1, ',', KW_MAX_JSON_VALUES);
    assert_refused(apply(&def, text, &error), KW_ERROR_CAPACITY, "more values");
    assert_refused(kw_def_from_json(&table, &def, text, KW_MAX_JSON_BYTES + 1, &error),
                   KW_ERROR_CAPACITY, "larger");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_def_reads_back_bit_for_bit),
        cmocka_unit_test(only_overrides_are_written_and_as_they_were_typed),
        cmocka_unit_test(a_locale_with_decimal_commas_changes_nothing),
        cmocka_unit_test(degrees_lists_and_large_numbers_are_understood),
        cmocka_unit_test(a_fault_is_named_by_line_and_key_and_changes_nothing),
        cmocka_unit_test(limits_are_refused_before_parsing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
