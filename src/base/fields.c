#include "base/fields.h"

#include "base/scalar.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

// Beyond this a double no longer holds every whole number.
static const double largest_exact_integer = 9007199254740992.0;

static const void *value_of(const kw_field *field, const void *def) {
    return (const char *)def + field->offset;
}

static uint32_t element_bytes(int32_t type) {
    switch (type) {
    case KW_FIELD_DOUBLE:
    case KW_FIELD_UINT64:
        return sizeof(uint64_t);
    case KW_FIELD_CURVE:
        return sizeof(kw_curve);
    case KW_FIELD_TEXT:
        return 1;
    default:
        return sizeof(uint32_t);
    }
}

uint32_t kw_field_bytes(const kw_field *field) {
    return field->count * element_bytes(field->type);
}

static bool holds_floats(const kw_field *field) {
    return field->type == KW_FIELD_FLOAT || field->type == KW_FIELD_ROTATION ||
           field->type == KW_FIELD_CURVE;
}

static double number_at(const kw_field *field, const void *value, uint32_t i) {
    switch (field->type) {
    case KW_FIELD_FLOAT:
    case KW_FIELD_ROTATION:
        return (double)((const float *)value)[i];
    case KW_FIELD_DOUBLE:
        return ((const double *)value)[i];
    case KW_FIELD_UINT:
        return ((const uint32_t *)value)[i];
    case KW_FIELD_UINT64:
        return (double)((const uint64_t *)value)[i];
    case KW_FIELD_CURVE: {
        const kw_vec2 *key = &((const kw_curve *)value)->keys[i / 2];
        return (double)(i % 2 == 0 ? key->x : key->y);
    }
    default:
        return ((const int32_t *)value)[i];
    }
}

static void store_number(const kw_field *field, void *value, uint32_t i, double number) {
    switch (field->type) {
    case KW_FIELD_FLOAT:
    case KW_FIELD_ROTATION:
        ((float *)value)[i] = (float)number;
        break;
    case KW_FIELD_DOUBLE:
        ((double *)value)[i] = number;
        break;
    case KW_FIELD_UINT:
        ((uint32_t *)value)[i] = (uint32_t)number;
        break;
    case KW_FIELD_UINT64:
        ((uint64_t *)value)[i] = (uint64_t)number;
        break;
    default:
        ((int32_t *)value)[i] = (int32_t)number;
        break;
    }
}

// Rounds as storing in a float would, without the undefined overflow.
static double as_float(double number) {
    return fabs(number) <= (double)FLT_MAX ? (double)(float)number : number;
}

static bool in_range(const kw_field *field, double number) {
    // A float field's limits are rounded as its values are, so that 0.01f is not below 0.01.
    double min = holds_floats(field) ? as_float(field->min) : field->min;
    double max = holds_floats(field) ? as_float(field->max) : field->max;
    return ((field->flags & KW_FIELD_ABOVE_MIN) != 0 ? number > min : number >= min) &&
           number <= max;
}

static kw_status check_range(const kw_field *field, uint32_t i, double number, kw_error *error) {
    if (in_range(field, number)) {
        return KW_OK;
    }
    char which[32] = "";
    if (field->type == KW_FIELD_CURVE) {
        (void)snprintf(which, sizeof which, " at key %" PRIu32, i);
    } else if (field->count > 1) {
        (void)snprintf(which, sizeof which, "[%" PRIu32 "]", i);
    }
    bool open = (field->flags & KW_FIELD_ABOVE_MIN) != 0;
    return kw_fail(error, KW_ERROR_ARGUMENT, "%s%s is %.*g, but must be %s %.10g %s %.10g%s%s",
                   field->path, which, holds_floats(field) ? 7 : 15, number,
                   open ? "above" : "from", field->min, open ? "and at most" : "to", field->max,
                   field->unit[0] != '\0' ? " " : "", field->unit);
}

static kw_status check_velocity_keys(const kw_curve *curve, const char *name, kw_error *error) {
    for (uint32_t i = 1; i < curve->count; i++) {
        if (curve->keys[i].y < curve->keys[i - 1].y) {
            return kw_fail(error, KW_ERROR_ARGUMENT,
                           "%s falls from %g to %g at key %" PRIu32 ", but must never fall", name,
                           (double)curve->keys[i - 1].y, (double)curve->keys[i].y, i);
        }
    }
    kw_vec2 first = curve->keys[0];
    kw_vec2 last = curve->keys[curve->count - 1];
    if (first.y > 0.0f || last.x != 1.0f || last.y != 1.0f) {
        return kw_fail(error, KW_ERROR_ARGUMENT,
                       "%s runs from (%g, %g) to (%g, %g), but must start at a value of 0 or less "
                       "and end at (1, 1)",
                       name, (double)first.x, (double)first.y, (double)last.x, (double)last.y);
    }
    return KW_OK;
}

kw_status kw_check_curve(const kw_curve *curve, bool velocity, const char *name, kw_error *error) {
    static const float largest = 1e6f;
    static const float closest = 1e-5f;
    uint32_t fewest = velocity ? 2 : 1;
    if (curve->count < fewest || curve->count > KW_MAX_CURVE_KEYS) {
        return kw_fail(error, KW_ERROR_ARGUMENT,
                       "%s has %" PRIu32 " keys, but must have from %" PRIu32 " to %d", name,
                       curve->count, fewest, KW_MAX_CURVE_KEYS);
    }
    for (uint32_t i = 0; i < curve->count; i++) {
        kw_vec2 key = curve->keys[i];
        if (!(fabsf(key.x) <= largest && fabsf(key.y) <= largest)) {
            return kw_fail(error, KW_ERROR_ARGUMENT,
                           "%s has (%g, %g) at key %" PRIu32 ", but each must be from %g to %g",
                           name, (double)key.x, (double)key.y, i, (double)-largest,
                           (double)largest);
        }
        if (i > 0 && !(key.x - curve->keys[i - 1].x >= closest)) {
            return kw_fail(error, KW_ERROR_ARGUMENT,
                           "%s has key %" PRIu32 " at %g after one at %g, but each key must come "
                           "at least %g after the last",
                           name, i, (double)key.x, (double)curve->keys[i - 1].x, (double)closest);
        }
    }
    return velocity ? check_velocity_keys(curve, name, error) : KW_OK;
}

static kw_status check_value(const kw_field *field, const void *value, kw_error *error) {
    if (field->type == KW_FIELD_TEXT) {
        return memchr(value, '\0', field->count) != NULL
                   ? KW_OK
                   : kw_fail(error, KW_ERROR_ARGUMENT, "%s must be at most %" PRIu32 " bytes long",
                             field->path, field->count - 1);
    }
    if (field->type == KW_FIELD_ROTATION) {
        return kw_check_rotation(*(const kw_quat *)value, field->path, error);
    }
    if (field->type == KW_FIELD_CURVE) {
        const kw_curve *curve = value;
        bool velocity = (field->flags & KW_FIELD_VELOCITY_CURVE) != 0;
        KW_TRY(kw_check_curve(curve, velocity, field->path, error));
        for (uint32_t i = 0; i < curve->count; i++) {
            KW_TRY(check_range(field, i, (double)curve->keys[i].y, error));
        }
        return KW_OK;
    }
    for (uint32_t i = 0; i < field->count; i++) {
        double number = number_at(field, value, i);
        // Strictly between the limits, a float is within them however they are rounded.
        if (!(number > field->min && number < field->max && field->flags == 0)) {
            KW_TRY(check_range(field, i, number, error));
        }
    }
    return KW_OK;
}

kw_status kw_field_check(const kw_field *field, const void *def, kw_error *error) {
    return check_value(field, value_of(field, def), error);
}

kw_status kw_fields_check(const kw_field_table *table, const void *record, kw_error *error) {
    for (uint32_t i = 0; i < table->count; i++) {
        KW_TRY(kw_field_check(&table->fields[i], record, error));
    }
    return table->check != NULL ? table->check(record, error) : KW_OK;
}

kw_status kw_def_validate(const kw_field_table *table, const void *def, kw_error *error) {
    KW_TRY(kw_require(table, "table", error));
    KW_TRY(kw_require(def, "def", error));
    // A struct whose first member is a described field has no `size`.
    bool sized = table->count == 0 || table->fields[0].offset != 0;
    uint32_t size = *(const uint32_t *)def;
    if (sized && size != table->def_size) {
        return kw_fail(error, KW_ERROR_ARGUMENT,
                       "the %s def's size is %" PRIu32 ", but must be %" PRIu32
                       ": start from its defaults or a known preset, with this version's headers",
                       table->name, size, table->def_size);
    }
    return kw_fields_check(table, def, error);
}

void kw_fields_copy(const kw_field_table *table, void *zeroed, const void *def) {
    for (uint32_t i = 0; i < table->count; i++) {
        const kw_field *field = &table->fields[i];
        const void *value = value_of(field, def);
        size_t size = kw_field_bytes(field);
        if (field->type == KW_FIELD_TEXT) {
            size = strlen(value);
        } else if (field->type == KW_FIELD_CURVE) {
            size = offsetof(kw_curve, keys) + ((const kw_curve *)value)->count * sizeof(kw_vec2);
        }
        memcpy((char *)zeroed + field->offset, value, size);
    }
}

const kw_field *kw_field_find(const kw_field_table *table, const char *path, kw_error *error) {
    if (kw_require(table, "table", error) != KW_OK || kw_require(path, "path", error) != KW_OK) {
        return NULL;
    }
    for (uint32_t i = 0; i < table->count; i++) {
        if (strcmp(table->fields[i].path, path) == 0) {
            return &table->fields[i];
        }
    }
    const char *nearest = "";
    uint32_t least = UINT32_MAX;
    for (uint32_t i = 0; i < table->count; i++) {
        uint32_t distance = kw_edit_distance(table->fields[i].path, path);
        if (distance < least) {
            least = distance;
            nearest = table->fields[i].path;
        }
    }
    kw_error_set(error, KW_ERROR_ARGUMENT, "the %s def has no field \"%s\"; the nearest is \"%s\"",
                 table->name, path, nearest);
    return NULL;
}

uint32_t kw_field_get(const kw_field *field, const void *def,
                      double numbers[KW_MAX_FIELD_NUMBERS]) {
    if (field == NULL || def == NULL || numbers == NULL || field->type == KW_FIELD_TEXT) {
        return 0;
    }
    const void *value = value_of(field, def);
    uint32_t count = kw_min_u32(field->count, KW_MAX_FIELD_NUMBERS);
    if (field->type == KW_FIELD_CURVE) {
        count = 2 * kw_min_u32(((const kw_curve *)value)->count, KW_MAX_CURVE_KEYS);
    }
    for (uint32_t i = 0; i < count; i++) {
        numbers[i] = number_at(field, value, i);
    }
    return count;
}

static float narrow(double number) {
    return fabs(number) > (double)FLT_MAX ? (number < 0.0 ? -INFINITY : INFINITY) : (float)number;
}

static kw_status set_curve(const kw_field *field, kw_curve *value, const double *numbers,
                           uint32_t count, kw_error *error) {
    kw_curve curve = {.count = count / 2};
    if (count == 1) {
        curve = (kw_curve){1, {{0.0f, narrow(numbers[0])}}};
    } else if (count % 2 != 0) {
        return kw_fail(error, KW_ERROR_ARGUMENT,
                       "%s was given %" PRIu32 " numbers, but takes one, or two for each key",
                       field->path, count);
    }
    for (size_t i = 0; i < kw_min_u32(count / 2, KW_MAX_CURVE_KEYS); i++) {
        curve.keys[i] = (kw_vec2){narrow(numbers[2 * i]), narrow(numbers[2 * i + 1])};
    }
    KW_TRY(check_value(field, &curve, error));
    *value = curve;
    return KW_OK;
}

static kw_status check_new_number(const kw_field *field, uint32_t i, double number,
                                  kw_error *error) {
    KW_TRY(check_range(field, i, holds_floats(field) ? as_float(number) : number, error));
    if (!holds_floats(field) && field->type != KW_FIELD_DOUBLE &&
        (number != floor(number) || number > largest_exact_integer)) {
        return kw_fail(error, KW_ERROR_ARGUMENT,
                       "%s is %.17g, but must be a whole number (given as text if above 2^53)",
                       field->path, number);
    }
    return KW_OK;
}

kw_status kw_field_set(const kw_field *field, void *def, const double *numbers, uint32_t count,
                       kw_error *error) {
    KW_TRY(kw_require(field, "field", error));
    KW_TRY(kw_require(def, "def", error));
    KW_TRY(kw_require(numbers, "numbers", error));
    void *value = (char *)def + field->offset;
    if (field->type == KW_FIELD_TEXT) {
        return kw_fail(error, KW_ERROR_ARGUMENT, "%s takes text, not numbers", field->path);
    }
    if (field->type == KW_FIELD_CURVE) {
        return set_curve(field, value, numbers, count, error);
    }
    if (count != field->count) {
        return kw_fail(error, KW_ERROR_ARGUMENT,
                       "%s was given %" PRIu32 " numbers, but takes %" PRIu32, field->path, count,
                       field->count);
    }
    for (uint32_t i = 0; i < count; i++) {
        KW_TRY(check_new_number(field, i, numbers[i], error));
    }
    if (field->type == KW_FIELD_ROTATION && count == 4) {
        kw_quat q = {(float)numbers[0], (float)numbers[1], (float)numbers[2], (float)numbers[3]};
        KW_TRY(kw_check_rotation(q, field->path, error));
    }
    for (uint32_t i = 0; i < count; i++) {
        store_number(field, value, i, numbers[i]);
    }
    return KW_OK;
}

void kw_field_get_text(const kw_field *field, const void *def, char text[KW_NAME_SIZE]) {
    if (text == NULL) {
        return;
    }
    text[0] = '\0';
    if (field == NULL || def == NULL) {
        return;
    }
    const void *value = value_of(field, def);
    if (field->type == KW_FIELD_TEXT) {
        (void)snprintf(text, KW_NAME_SIZE, "%.*s", (int)field->count, (const char *)value);
    } else if (field->type == KW_FIELD_UINT64) {
        (void)snprintf(text, KW_NAME_SIZE, "%" PRIu64, *(const uint64_t *)value);
    } else if (field->type == KW_FIELD_CHOICE && check_value(field, value, NULL) == KW_OK) {
        (void)snprintf(text, KW_NAME_SIZE, "%s", field->choices[*(const int32_t *)value]);
    }
}

static kw_status set_choice(const kw_field *field, int32_t *value, const char *text,
                            kw_error *error) {
    char names[KW_MESSAGE_SIZE / 2] = "";
    for (int32_t i = 0; field->choices[i] != NULL; i++) {
        if (strcmp(field->choices[i], text) == 0) {
            *value = i;
            return KW_OK;
        }
        size_t used = strlen(names);
        (void)snprintf(names + used, sizeof names - used, "%s%s", i > 0 ? ", " : "",
                       field->choices[i]);
    }
    return kw_fail(error, KW_ERROR_ARGUMENT, "%s is \"%.64s\", but must be one of: %s", field->path,
                   text, names);
}

static kw_status set_decimal(const kw_field *field, uint64_t *value, const char *text,
                             kw_error *error) {
    uint64_t number = 0;
    const char *next = text;
    for (; *next >= '0' && *next <= '9'; next++) {
        uint64_t digit = (uint64_t)(*next - '0');
        if (number > (UINT64_MAX - digit) / 10) {
            break;
        }
        number = number * 10 + digit;
    }
    if (next == text || *next != '\0') {
        return kw_fail(error, KW_ERROR_ARGUMENT,
                       "%s is \"%.64s\", but must be a whole number from 0 to %" PRIu64,
                       field->path, text, UINT64_MAX);
    }
    *value = number;
    return KW_OK;
}

kw_status kw_field_set_text(const kw_field *field, void *def, const char *text, kw_error *error) {
    KW_TRY(kw_require(field, "field", error));
    KW_TRY(kw_require(def, "def", error));
    KW_TRY(kw_require(text, "text", error));
    void *value = (char *)def + field->offset;
    if (field->type == KW_FIELD_CHOICE) {
        return set_choice(field, value, text, error);
    }
    if (field->type == KW_FIELD_UINT64) {
        return set_decimal(field, value, text, error);
    }
    if (field->type != KW_FIELD_TEXT) {
        return kw_fail(error, KW_ERROR_ARGUMENT, "%s takes numbers, not text", field->path);
    }
    size_t length = strlen(text);
    if (length >= field->count) {
        return kw_fail(error, KW_ERROR_ARGUMENT,
                       "%s is %.0f bytes long, but must be at most %" PRIu32, field->path,
                       (double)length, field->count - 1);
    }
    memmove(value, text, length + 1);
    memset((char *)value + length, 0, field->count - length);
    return KW_OK;
}
