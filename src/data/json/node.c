// Reading plain values, and saying what is wrong with them.
#include "data/json/document.h"

#include "data/number.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// It recurses once for each level of nesting.
static void add_to_path(const kw_node *node, char path[KW_PATH_SIZE]) { // NOLINT(misc-no-recursion)
    if (node->parent == NULL) {
        return;
    }
    add_to_path(node->parent, path);
    size_t used = strlen(path);
    if (node->key == NULL) {
        (void)snprintf(path + used, KW_PATH_SIZE - used, "[%lu]", (unsigned long)node->index);
    } else {
        (void)snprintf(path + used, KW_PATH_SIZE - used, "%s%.*s", used > 0 ? "." : "",
                       kw_span_quoted(kw_string_span(node->key)), node->key);
    }
}

void kw_node_path(const kw_node *node, char path[KW_PATH_SIZE]) {
    (void)snprintf(path, KW_PATH_SIZE, "%s", node->parent == NULL ? "the file" : "");
    add_to_path(node, path);
}

static void put_path_first(const kw_node *node, const char *separator, kw_error *error) {
    char path[KW_PATH_SIZE];
    kw_node_path(node, path);
    kw_error_prefix(error, "%s%s", path, separator);
    kw_node_locate(node, error);
}

kw_status kw_node_blame(const kw_node *node, kw_status status, kw_error *error) {
    if (status != KW_OK) {
        put_path_first(node, ": ", error);
    }
    return status;
}

void kw_node_explain(const kw_node *node, kw_error *error) {
    put_path_first(node, " ", error);
}

void kw_node_mismatch(const kw_node *node, const char *wanted, kw_error *error) {
    json_t *value = node->value;
    char found[KW_NAME_SIZE] = "missing";
    if (json_is_string(value)) {
        kw_span text = kw_string_span(json_string_value(value));
        (void)snprintf(found, sizeof found, "\"%.*s\"", kw_span_quoted(text), text.begin);
    } else if (json_is_number(value)) {
        (void)kw_print_double(json_number_value(value), found);
    } else if (json_is_array(value)) {
        (void)snprintf(found, sizeof found, "a list of %lu", (unsigned long)json_array_size(value));
    } else if (value != NULL) {
        static const char *const words[] = {[JSON_OBJECT] = "an object",
                                            [JSON_TRUE] = "true",
                                            [JSON_FALSE] = "false",
                                            [JSON_NULL] = "null"};
        (void)snprintf(found, sizeof found, "%s", words[json_typeof(value)]);
    }
    (void)kw_refuse(node, error, "is %s, but must be %s", found, wanted);
}

kw_status kw_read_number(const kw_node *node, double min, double max, double *value,
                         kw_error *error) {
    *value = json_number_value(node->value);
    if (json_is_number(node->value) && *value >= min && *value <= max) {
        return KW_OK;
    }
    char low[KW_NUMBER_SIZE], high[KW_NUMBER_SIZE], wanted[KW_PATH_SIZE];
    (void)kw_print_double(min, low);
    (void)kw_print_double(max, high);
    (void)snprintf(wanted, sizeof wanted, "a number from %s to %s", low, high);
    return kw_expected(node, wanted, error);
}

kw_status kw_read_whole(const kw_node *node, uint32_t max, uint32_t *value, kw_error *error) {
    double number = 0.0;
    KW_TRY(kw_read_number(node, 0.0, max, &number, error));
    *value = (uint32_t)number;
    return number == floor(number) ? KW_OK : kw_expected(node, "a whole number", error);
}

kw_status kw_read_numbers(const kw_node *node, uint32_t count, double *values, kw_error *error) {
    if (!json_is_array(node->value) || json_array_size(node->value) != count) {
        char wanted[KW_NAME_SIZE];
        (void)snprintf(wanted, sizeof wanted, "a list of %lu numbers", (unsigned long)count);
        return kw_expected(node, wanted, error);
    }
    for (uint32_t i = 0; i < count; i++) {
        kw_node item = kw_item(node, i);
        if (!json_is_number(item.value)) {
            return kw_expected(&item, "a number", error);
        }
        values[i] = json_number_value(item.value);
    }
    return KW_OK;
}

kw_status kw_read_list(const kw_node *node, uint32_t fewest, uint32_t most, uint32_t *count,
                       kw_error *error) {
    size_t length = json_array_size(node->value);
    if (!json_is_array(node->value) || length < fewest || length > most) {
        char wanted[KW_NAME_SIZE];
        (void)snprintf(wanted, sizeof wanted,
                       fewest == most ? "a list of %lu items" : "a list of %lu to %lu items",
                       (unsigned long)fewest, (unsigned long)most);
        return kw_expected(node, wanted, error);
    }
    *count = (uint32_t)length;
    return KW_OK;
}

void kw_guess_offer(kw_guess *guess, const char *name) {
    uint32_t distance = kw_edit_distance(guess->word, name);
    if (guess->best[0] == '\0' || distance < guess->distance) {
        guess->distance = distance;
        (void)snprintf(guess->best, sizeof guess->best, "%s", name);
    }
}

kw_status kw_put(json_t *object, const char *key, json_t *value, kw_error *error) {
    return json_object_set_new(object, key, value) == 0
               ? KW_OK
               : kw_fail(error, KW_ERROR_MEMORY, "out of memory for JSON");
}

json_t *kw_extend(json_t *list, json_t *item) {
    if (json_array_append_new(list, item) != 0) {
        json_decref(list);
        return NULL;
    }
    return list;
}
