// A def into a JSON object, by the paths of its fields.
#include "data/json/form.h"

#include "data/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Beyond this, many readers of JSON round a whole number.
static const double largest_safe_integer = 9007199254740991.0;

double kw_field_decimal(const kw_field *field, double number) {
    if (field->type == KW_FIELD_FLOAT || field->type == KW_FIELD_ROTATION ||
        field->type == KW_FIELD_CURVE) {
        char digits[KW_NUMBER_SIZE];
        (void)kw_print_float((float)number, digits);
        (void)kw_parse_number(kw_string_span(digits), '.', &number);
    }
    return number;
}

static json_t *number_json(const kw_field *field, double number) {
    return json_real(kw_field_decimal(field, number));
}

static json_t *numbers_json(const kw_field *field, const double *numbers, uint32_t count) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < count; i++) {
        list = kw_extend(list, number_json(field, numbers[i]));
    }
    return list;
}

static json_t *curve_json(const kw_field *field, const double *numbers, uint32_t count) {
    if (count == 2 && numbers[0] == 0.0 && !signbit(numbers[0])) {
        return number_json(field, numbers[1]);
    }
    json_t *keys = json_array();
    for (uint32_t i = 0; i < count; i += 2) {
        keys = kw_extend(keys, numbers_json(field, &numbers[i], 2));
    }
    return keys;
}

json_t *kw_field_json(const kw_field *field, const void *def) {
    double numbers[KW_MAX_FIELD_NUMBERS] = {0};
    uint32_t count = kw_field_get(field, def, numbers);
    if (field->type == KW_FIELD_TEXT) {
        return json_string_nocheck((const char *)def + field->offset);
    }
    if (field->type == KW_FIELD_CHOICE ||
        (field->type == KW_FIELD_UINT64 && numbers[0] > largest_safe_integer)) {
        char text[KW_NAME_SIZE];
        kw_field_get_text(field, def, text);
        return json_string(text);
    }
    if (field->type == KW_FIELD_FLAG) {
        return json_boolean(numbers[0] != 0.0);
    }
    if (field->type == KW_FIELD_CURVE) {
        return curve_json(field, numbers, count);
    }
    return count == 1 ? number_json(field, numbers[0]) : numbers_json(field, numbers, count);
}

static bool differs(const kw_field *field, const void *def, const void *base) {
    const char *mine = (const char *)def + field->offset;
    const char *theirs = (const char *)base + field->offset;
    if (field->type == KW_FIELD_TEXT) {
        return strncmp(mine, theirs, field->count) != 0;
    }
    if (field->type == KW_FIELD_UINT64) {
        return memcmp(mine, theirs, sizeof(uint64_t)) != 0;
    }
    double a[KW_MAX_FIELD_NUMBERS], b[KW_MAX_FIELD_NUMBERS];
    uint32_t count = kw_field_get(field, def, a);
    return count != kw_field_get(field, base, b) || memcmp(a, b, count * sizeof a[0]) != 0;
}

// Takes one step along a path: a key or an [index]. With a `value` it puts that there, and takes it
// over. Gives what is there then, or NULL.
static json_t *step(json_t *parent, const char *path, size_t length, json_t *value) {
    if (*path == '[') {
        size_t index = strtoul(path + 1, NULL, 10);
        while (value != NULL && json_array_size(parent) <= index &&
               json_array_append_new(parent, json_null()) == 0) {
        }
        if (value != NULL && json_array_set_new(parent, index, value) != 0) {
            return NULL;
        }
        json_t *item = json_array_get(parent, index);
        return json_is_null(item) ? NULL : item;
    }
    char key[KW_PATH_SIZE];
    (void)snprintf(key, sizeof key, "%.*s", (int)length, path);
    if (value != NULL && json_object_set_new(parent, key, value) != 0) {
        return NULL;
    }
    return json_object_get(parent, key);
}

static kw_status write_field(json_t *object, const kw_field *field, const void *def,
                             kw_error *error) {
    json_t *place = object;
    for (const char *path = field->path; place != NULL && *path != '\0';) {
        size_t length = kw_step_length(path);
        json_t *next = step(place, path, length, NULL);
        if (path[length] == '\0') {
            next = step(place, path, length, kw_field_json(field, def));
        } else if (next == NULL) {
            next = step(place, path, length, path[length] == '[' ? json_array() : json_object());
        }
        place = next;
        path += length + (path[length] == '.');
    }
    return place != NULL ? KW_OK : kw_fail(error, KW_ERROR_MEMORY, "out of memory for JSON");
}

// A list that is only partly written would imply the wrong count, so the count is spelt out.
static kw_status write_counts(json_t *object, const kw_field_table *table, const kw_field *field,
                              const void *def, kw_error *error) {
    for (const char *at = strchr(field->path, '['); at != NULL; at = strchr(at + 1, '[')) {
        char list[KW_PATH_SIZE];
        (void)snprintf(list, sizeof list, "%.*s", (int)(at - field->path), field->path);
        const kw_field *counter = kw_count_field(table, list);
        KW_TRY(counter != NULL ? write_field(object, counter, def, error) : KW_OK);
    }
    return KW_OK;
}

static void remove_field(json_t *object, const kw_field *field) {
    char key[KW_PATH_SIZE];
    int length = (int)strcspn(field->path, ".[");
    (void)snprintf(key, sizeof key, "%.*s_deg", length, field->path);
    (void)json_object_del(object, key);
    (void)snprintf(key, sizeof key, "%.*s", length, field->path);
    (void)json_object_del(object, key);
}

static kw_status check_text(const kw_field *field, const void *def, kw_error *error) {
    if (field->type != KW_FIELD_TEXT) {
        return KW_OK;
    }
    // Only the code tells bad text from memory that ran out.
    json_error_t fault = {0};
    json_t *text = json_pack_ex(&fault, 0, "s", (const char *)def + field->offset);
    bool valid = text != NULL || json_error_code(&fault) != json_error_invalid_utf8;
    json_decref(text);
    return valid ? KW_OK : kw_fail(error, KW_ERROR_ARGUMENT, "%s must be UTF-8", field->path);
}

kw_status kw_write_def(json_t *object, const kw_field_table *table, const kw_form *form,
                       const void *def, const void *base, kw_error *error) {
    KW_TRY(kw_def_validate(table, def, error));
    for (uint32_t i = 0; i < table->count; i++) {
        if (!kw_form_hides(form, &table->fields[i])) {
            remove_field(object, &table->fields[i]);
        }
    }
    for (uint32_t i = 0; i < table->count; i++) {
        const kw_field *field = &table->fields[i];
        if (!kw_form_hides(form, field) && (base == NULL || differs(field, def, base))) {
            KW_TRY(check_text(field, def, error));
            KW_TRY(write_counts(object, table, field, def, error));
            KW_TRY(write_field(object, field, def, error));
        }
    }
    return KW_OK;
}
