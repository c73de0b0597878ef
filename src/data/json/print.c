// Lays out JSON for people. Jansson's own writer gives each number 17 digits and a line to itself.
#include "data/json/document.h"

#include "kartwheel/data.h"

#include <stdio.h>
#include <string.h>

enum {
    LINE_WIDTH = 100
};

static void print_string(kw_text *text, const char *string) {
    kw_text_add(text, "\"");
    for (; *string != '\0'; string++) {
        char escaped[sizeof "\\u0000"] = {*string};
        if (*string == '"' || *string == '\\') {
            (void)snprintf(escaped, sizeof escaped, "\\%c", *string);
        } else if ((unsigned char)*string < ' ') {
            (void)snprintf(escaped, sizeof escaped, "\\u%04x", (unsigned char)*string);
        }
        kw_text_add(text, escaped);
    }
    kw_text_add(text, "\"");
}

static void print_scalar(kw_text *text, json_t *value) {
    char number[KW_NUMBER_SIZE];
    if (json_is_string(value)) {
        print_string(text, json_string_value(value));
    } else if (json_is_integer(value)) {
        (void)snprintf(number, sizeof number, "%lld", (long long)json_integer_value(value));
        kw_text_add(text, number);
    } else if (json_is_real(value)) {
        (void)kw_print_double(json_real_value(value), number);
        // As an integer it would lose its sign.
        kw_text_add(text, strcmp(number, "-0") == 0 ? "-0.0" : number);
    } else if (json_is_boolean(value)) {
        kw_text_add(text, json_is_true(value) ? "true" : "false");
    } else {
        kw_text_add(text, "null");
    }
}

static void start_line(kw_text *text, uint32_t depth) {
    kw_text_add(text, "\n");
    for (uint32_t i = 0; i < depth; i++) {
        kw_text_add(text, "  ");
    }
}

static size_t column(const kw_text *text) {
    size_t width = 0;
    while (width < text->length && width <= LINE_WIDTH &&
           text->chars[text->length - 1 - width] != '\n') {
        width++;
    }
    return width;
}

// The two recurse once for each level of nesting.
// NOLINTBEGIN(misc-no-recursion)
static void print_value(kw_text *text, json_t *value, uint32_t depth, bool one_line);

static void print_members(kw_text *text, json_t *value, uint32_t depth, bool one_line) {
    bool object = json_is_object(value);
    size_t count = object ? json_object_size(value) : json_array_size(value);
    void *member = json_object_iter(value);
    kw_text_add(text, object ? "{" : "[");
    for (size_t i = 0; i < count; i++) {
        kw_text_add(text, i > 0 ? "," : "");
        if (one_line) {
            kw_text_add(text, i > 0 ? " " : "");
        } else {
            start_line(text, depth + 1);
        }
        if (object) {
            print_string(text, json_object_iter_key(member));
            kw_text_add(text, ": ");
        }
        print_value(text, object ? json_object_iter_value(member) : json_array_get(value, i),
                    depth + 1, one_line);
        member = json_object_iter_next(value, member);
    }
    if (!one_line && count > 0) {
        start_line(text, depth);
    }
    kw_text_add(text, object ? "}" : "]");
}

// What fits on its line stays there, and so does a row of numbers of any length.
static void print_value(kw_text *text, json_t *value, uint32_t depth, bool one_line) {
    if (!json_is_object(value) && !json_is_array(value)) {
        print_scalar(text, value);
        return;
    }
    size_t start = text->length;
    print_members(text, value, depth, true);
    if (!one_line && column(text) >= LINE_WIDTH && !json_is_number(json_array_get(value, 0))) {
        text->length = start;
        print_members(text, value, depth, false);
    }
}
// NOLINTEND(misc-no-recursion)

void kw_json_print(kw_text *text, json_t *value, bool one_line) {
    text->failed |= value == NULL;
    if (json_is_object(value)) {
        print_members(text, value, 0, one_line);
    } else {
        print_value(text, value, 0, one_line);
    }
}

kw_status kw_text_deliver(const kw_text *text, char *buffer, size_t capacity, size_t *size,
                          kw_error *error) {
    KW_TRY(kw_text_status(text, error));
    if (size != NULL) {
        *size = text->length + 1;
    }
    if (buffer != NULL && capacity <= text->length) {
        return kw_fail(error, KW_ERROR_CAPACITY, "capacity is %lu bytes, but the text needs %lu",
                       (unsigned long)capacity, (unsigned long)text->length + 1);
    }
    if (buffer != NULL) {
        memcpy(buffer, text->chars, text->length + 1);
    }
    return KW_OK;
}

kw_status kw_json_deliver(json_t *value, kw_memory *memory, char *buffer, size_t capacity,
                          size_t *size, kw_error *error) {
    kw_text text = {.memory = memory};
    kw_json_print(&text, value, false);
    kw_text_add(&text, "\n");
    kw_status status = kw_text_deliver(&text, buffer, capacity, size, error);
    kw_text_free(&text);
    return status;
}
