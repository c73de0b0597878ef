// One JSON value into one field.
#include "data/json/form.h"

#include "base/scalar.h"

#include "kartwheel/curve.h"

#include <stdio.h>
#include <string.h>

static kw_status read_curve(const kw_node *node, double *numbers, uint32_t *count,
                            kw_error *error) {
    if (!json_is_array(node->value)) {
        return kw_expected(node, "a number, or keys such as [[0, 0], [1, 1]]", error);
    }
    uint32_t keys = 0;
    KW_TRY(kw_read_list(node, 1, KW_MAX_CURVE_KEYS, &keys, error));
    for (size_t i = 0; i < keys; i++) {
        kw_node key = kw_item(node, i);
        KW_TRY(kw_read_numbers(&key, 2, &numbers[2 * i], error));
    }
    *count = 2 * keys;
    return KW_OK;
}

static kw_status read_field_numbers(const kw_node *node, const kw_field *field, double *numbers,
                                    uint32_t *count, kw_error *error) {
    *count = 1;
    if (field->type == KW_FIELD_FLAG) {
        numbers[0] = json_is_true(node->value);
        return json_is_boolean(node->value) ? KW_OK : kw_expected(node, "true or false", error);
    }
    if (field->count > 1) {
        *count = kw_min_u32(field->count, KW_MAX_FIELD_NUMBERS);
        return kw_read_numbers(node, *count, numbers, error);
    }
    if (json_is_number(node->value)) {
        numbers[0] = json_number_value(node->value);
        return KW_OK;
    }
    return field->type == KW_FIELD_CURVE
               ? read_curve(node, numbers, count, error)
               : kw_read_number(node, field->min, field->max, numbers, error);
}

// The field's own message starts with its path in the def, which becomes its path in the file.
static kw_status reword(const kw_node *node, const kw_field *field, kw_status status,
                        kw_error *error) {
    if (status == KW_OK) {
        return KW_OK;
    }
    if (error != NULL) {
        char path[KW_PATH_SIZE];
        kw_node_path(node, path);
        kw_error earlier = *error;
        size_t own = strlen(field->path);
        own = strncmp(earlier.message, field->path, own) == 0 ? own : 0;
        kw_error_set(error, KW_ERROR_FORMAT, "%s%s%s", path, own > 0 ? "" : ": ",
                     earlier.message + own);
        kw_node_locate(node, error);
    }
    return KW_ERROR_FORMAT;
}

static kw_status refuse_choice(const kw_node *node, const kw_field *field, kw_error *error) {
    char wanted[KW_MESSAGE_SIZE / 2] = "one of: ";
    for (size_t i = 0; field->choices[i] != NULL; i++) {
        size_t used = strlen(wanted);
        (void)snprintf(wanted + used, sizeof wanted - used, "%s%s", i > 0 ? ", " : "",
                       field->choices[i]);
    }
    return kw_expected(node, wanted, error);
}

static bool is_in_degrees(const kw_node *node, const kw_field *field) {
    const char *ending = node->key != NULL ? strrchr(node->key, '_') : NULL;
    return ending != NULL && strcmp(ending, "_deg") == 0 && kw_field_is_angle(field);
}

kw_status kw_read_field(const kw_node *node, const kw_field *field, void *def, kw_error *error) {
    const char *text = json_string_value(node->value);
    char digits[KW_NAME_SIZE];
    if (field->type == KW_FIELD_UINT64 && json_is_integer(node->value)) {
        (void)snprintf(digits, sizeof digits, "%lld", (long long)json_integer_value(node->value));
        text = digits;
    }
    bool is_text = field->type == KW_FIELD_TEXT, is_choice = field->type == KW_FIELD_CHOICE;
    if (text != NULL && (is_text || is_choice || field->type == KW_FIELD_UINT64)) {
        return reword(node, field, kw_field_set_text(field, def, text, error), error);
    }
    if (is_text || is_choice) {
        return is_text ? kw_expected(node, "text", error) : refuse_choice(node, field, error);
    }
    double numbers[KW_MAX_FIELD_NUMBERS] = {0};
    uint32_t count = 0;
    KW_TRY(read_field_numbers(node, field, numbers, &count, error));
    for (uint32_t i = 0; i < count && is_in_degrees(node, field); i++) {
        numbers[i] *= KW_TAU_DOUBLE / 360.0;
    }
    return reword(node, field, kw_field_set(field, def, numbers, count, error), error);
}
