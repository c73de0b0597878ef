#include "support/dice.h"

#include "base/fields.h"

#include <stdlib.h>
#include <string.h>

dice dice_from_seed(uint64_t seed) {
    // Neighbouring seeds would otherwise begin with nearly the same numbers.
    return (dice){.random = {(seed + 1) * UINT64_C(0x9e3779b97f4a7c15)}};
}

uint32_t dice_below(dice *d, uint32_t limit) {
    if (d->bytes == NULL) {
        return random_below(&d->random, limit);
    }
    uint32_t value = 0;
    for (uint64_t span = 1; span < limit && d->left > 0; span <<= 8U, d->left--) {
        value = value << 8U | *d->bytes++;
    }
    return limit > 0 ? value % limit : 0;
}

bool dice_one_in(dice *d, uint32_t odds) {
    return dice_below(d, odds) == odds - 1;
}

float dice_between(dice *d, float low, float high) {
    // An even number of steps puts the middle of the range among the results.
    const uint32_t steps = 65534;
    return kw_lerp(low, high, (float)dice_below(d, steps + 1) / (float)steps);
}

kw_vec3 dice_vector(dice *d, float most) {
    float x = dice_between(d, -most, most);
    float y = dice_between(d, -most, most);
    return kw_v3(x, y, dice_between(d, -most, most));
}

float dice_wild(dice *d, float usual) {
    static const float rare[] = {0.0f, 1e-40f, 1e-20f, 1e-6f, 1.0f,    400.0f,   2000.0f,
                                 1e5f, 1e7f,   1e12f,  1e20f, FLT_MAX, INFINITY, NAN};
    if (!dice_one_in(d, 12)) {
        return dice_between(d, -usual, usual);
    }
    float size = rare[dice_below(d, KW_COUNT_OF(rare))];
    return dice_one_in(d, 2) ? -size : size;
}

kw_vec3 dice_wild_vector(dice *d, float usual) {
    float x = dice_wild(d, usual);
    float y = dice_wild(d, usual);
    return kw_v3(x, y, dice_wild(d, usual));
}

static float stick(dice *d) {
    static const float places[] = {0.0f, 1.0f, -1.0f};
    uint32_t place = dice_below(d, KW_COUNT_OF(places) + 1);
    return place < KW_COUNT_OF(places) ? places[place] : dice_between(d, -1.0f, 1.0f);
}

kw_input dice_input(dice *d) {
    kw_input input = {0};
    input.throttle = dice_one_in(d, 2) ? stick(d) : 1.0f;
    input.steer = stick(d);
    input.pitch = stick(d);
    input.roll = stick(d);
    input.brake = dice_one_in(d, 6) ? fabsf(stick(d)) : 0.0f;
    input.handbrake = dice_one_in(d, 6) ? fabsf(stick(d)) : 0.0f;
    input.aim = dice_one_in(d, 6) ? dice_vector(d, 1.0f) : KW_ZERO;
    while (dice_one_in(d, 2)) {
        input.buttons |= 1U << dice_below(d, 24);
    }
    return input;
}

static double in_range(dice *d, const kw_field *field, double present) {
    // An open end is approached, and the powers of ten in between are equally likely.
    const double least = 1e-30;
    const float e_folds = 14.0f;
    double min = (field->flags & KW_FIELD_ABOVE_MIN) != 0 ? field->min + least : field->min;
    double value = present;
    switch (dice_below(d, 6)) {
    case 0:
        value *= dice_between(d, 0.25f, 4.0f);
        break;
    case 1:
        value = min;
        break;
    case 2:
        value = field->max;
        break;
    case 3:
        value = min + (field->max - min) * dice_between(d, 0.0f, 1.0f);
        break;
    case 4:
        value = field->max * kw_exp(dice_between(d, -e_folds, 0.0f));
        break;
    default:
        value = dice_between(d, -2.0f, 2.0f);
        break;
    }
    value = fmin(fmax(value, min), field->max);
    bool whole = field->type >= KW_FIELD_INT && field->type <= KW_FIELD_CHOICE;
    return whole ? floor(value + 0.5) : value;
}

static uint32_t draw_curve(dice *d, const kw_field *field, double *numbers) {
    bool velocity = (field->flags & KW_FIELD_VELOCITY_CURVE) != 0;
    uint32_t keys = 2 + dice_below(d, 4);
    double present = numbers[1];
    double reach = velocity || dice_one_in(d, 2) ? 1.0 : 100.0;
    // From the last key back, so that a velocity curve ends at (1, 1) and never falls.
    double x = reach, y = 1.0;
    for (uint32_t i = keys; i-- > 0;) {
        numbers[2 * (size_t)i] = x;
        numbers[2 * (size_t)i + 1] = velocity ? y : in_range(d, field, present);
        x -= reach * dice_between(d, 2e-5f, 0.6f);
        y -= fmax(dice_between(d, -0.2f, 0.8f), 0.0);
    }
    numbers[1] = velocity ? fmin(numbers[1], 0.0) : numbers[1];
    return 2 * keys;
}

static void change_field(dice *d, const kw_field *field, void *def) {
    static const char *const words[] = {"", "a", "b", "!a", "a b", "hull", "land", "drift"};
    if (field->type == KW_FIELD_TEXT) {
        (void)kw_field_set_text(field, def, words[dice_below(d, KW_COUNT_OF(words))], NULL);
        return;
    }
    double numbers[KW_MAX_FIELD_NUMBERS] = {0};
    uint32_t count = kw_field_get(field, def, numbers);
    if (field->type == KW_FIELD_CURVE) {
        count = draw_curve(d, field, numbers);
    } else {
        uint32_t chosen = dice_below(d, count + 1);
        for (uint32_t i = 0; i < count; i++) {
            numbers[i] =
                chosen == i || chosen == count ? in_range(d, field, numbers[i]) : numbers[i];
        }
    }
    (void)kw_field_set(field, def, numbers, count, NULL);
}

// Half of the choices pass over the items of lists, which are most of a ship's fields.
static const kw_field *choose_field(dice *d, const kw_field_table *table) {
    uint32_t plain = table->count;
    while (plain > 1 && strchr(table->fields[plain - 1].path, '[') != NULL) {
        plain--;
    }
    return &table->fields[dice_below(d, dice_one_in(d, 2) ? table->count : plain)];
}

void dice_retune(dice *d, const kw_field_table *table, void *def, uint32_t changes) {
    for (uint32_t i = 0; i < changes; i++) {
        const kw_field *field = choose_field(d, table);
        char *value = (char *)def + field->offset;
        char before[2 * sizeof(kw_curve)];
        assert_at_most(kw_field_bytes(field), sizeof before);
        memcpy(before, value, kw_field_bytes(field));
        change_field(d, field, def);
        if (table->check != NULL && table->check(def, NULL) != KW_OK) {
            memcpy(value, before, kw_field_bytes(field));
        }
    }
}

void print_changes(const kw_field_table *table, const void *def, const void *base) {
    if (getenv("KARTWHEEL_SEED") == NULL) {
        return;
    }
    for (const kw_field *field = table->fields; field < table->fields + table->count; field++) {
        if (memcmp((const char *)def + field->offset, (const char *)base + field->offset,
                   kw_field_bytes(field)) == 0) {
            continue;
        }
        double numbers[KW_MAX_FIELD_NUMBERS];
        char text[KW_NAME_SIZE];
        kw_field_get_text(field, def, text);
        print_error("  %s =%s", field->path, text);
        for (uint32_t i = 0, count = kw_field_get(field, def, numbers); i < count; i++) {
            print_error(" %g", numbers[i]);
        }
        print_error("\n");
    }
}

uint32_t case_count(uint32_t usual) {
    const uint32_t longer = 20;
    const char *text = getenv("KARTWHEEL_LONG");
    uint32_t factor = text != NULL ? (uint32_t)strtoul(text, NULL, 10) : 0;
    return usual * (text == NULL ? 1 : factor > 1 ? factor : longer);
}

// A failed assertion jumps out of for_each_seed, and leaves this set.
static uint32_t running_seed = KW_NONE;

static void report_failed_seed(void) {
    if (running_seed != KW_NONE) {
        print_error("Run the case that failed alone with KARTWHEEL_SEED=%u.\n",
                    (unsigned)running_seed);
    }
    running_seed = KW_NONE;
}

void for_each_seed(uint32_t usual, void (*check)(dice *d)) {
    report_failed_seed();
    (void)atexit(report_failed_seed);
    const char *only = getenv("KARTWHEEL_SEED");
    running_seed = only != NULL ? (uint32_t)strtoul(only, NULL, 10) : 0;
    for (uint32_t end = only != NULL ? running_seed + 1 : case_count(usual); running_seed < end;
         running_seed++) {
        dice d = dice_from_seed(running_seed);
        check(&d);
    }
    running_seed = KW_NONE;
}
