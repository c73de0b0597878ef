// The tuning reference, made from the forms.
#include "data/json/manual.h"

#include "kartwheel/data.h"

#include <string.h>

static const char introduction[] =
    "# Tuning reference\n\n"
    "Every key of [scene and vehicle files](scenes.md). A key with dots lies in nested objects, "
    "and\n"
    "has the same path in the C def. An angle may be given in degrees, with `_deg` after its "
    "key.\n\n"
    "This page and `scene.schema.json` are made from the field tables. To rewrite both, run\n"
    "`cmake --build build --target update-docs`.\n";

static void add_number(kw_text *text, double number) {
    char digits[KW_NUMBER_SIZE];
    (void)kw_print_double(number, digits);
    kw_text_add(text, digits);
}

static void add_all(kw_text *text, const char *const *pieces) {
    for (; *pieces != NULL; pieces++) {
        kw_text_add(text, *pieces);
    }
}

#define ADD(text, ...) add_all((text), (const char *const[]){__VA_ARGS__, NULL})

static void add_range(kw_text *text, const kw_field *field) {
    if (field->type == KW_FIELD_CURVE) {
        kw_text_add(text, "curve, ");
    } else if (field->count > 1) {
        add_number(text, field->count);
        kw_text_add(text, " × ");
    }
    bool open = (field->flags & KW_FIELD_ABOVE_MIN) != 0;
    kw_text_add(text, open ? "above " : "");
    add_number(text, kw_field_decimal(field, field->min));
    kw_text_add(text, open ? ", to " : " to ");
    add_number(text, kw_field_decimal(field, field->max));
    ADD(text, field->unit[0] != '\0' ? " " : "", field->unit);
}

static void add_values(kw_text *text, const kw_field *field) {
    static const char *const words[KW_FIELD_TEXT + 1] = {[KW_FIELD_UINT64] = "0 to 2^64 - 1",
                                                         [KW_FIELD_FLAG] = "`true`, `false`",
                                                         [KW_FIELD_ROTATION] = "quaternion",
                                                         [KW_FIELD_TEXT] = "text"};
    if (field->type == KW_FIELD_CHOICE) {
        for (size_t i = 0; field->choices[i] != NULL; i++) {
            ADD(text, i > 0 ? ", `" : "`", field->choices[i], "`");
        }
    } else if (words[field->type] != NULL) {
        kw_text_add(text, words[field->type]);
    } else {
        add_range(text, field);
    }
}

static void add_default(kw_text *text, const kw_form *form, int32_t preset, const kw_field *field) {
    json_t *value = kw_default_json(form, preset, field);
    kw_text_add(text, " `");
    kw_json_print(text, value, true);
    kw_text_add(text, "` |");
    json_decref(value);
}

// The first item of a list stands for them all.
static bool is_later_item(const kw_field *field) {
    for (const char *at = strchr(field->path, '['); at != NULL; at = strchr(at + 1, '[')) {
        if (at[1] != '0') {
            return true;
        }
    }
    return false;
}

static void add_key(kw_text *text, const kw_key *key) {
    static const char marker[] = "#/definitions/";
    ADD(text, "| `", key->name, "` |");
    const char *form = strstr(key->schema, marker);
    if (form != NULL && strcmp(key->name, "preset") != 0) {
        form += strlen(marker);
        size_t length = strcspn(form, "'");
        kw_text_add(text, " see [");
        kw_text_append(text, form, length);
        kw_text_add(text, "](#");
        kw_text_append(text, form, length);
        kw_text_add(text, ")");
    }
    ADD(text, " | | ", key->help, " |\n");
}

static void add_layer(kw_text *text, const kw_form *form, bool defaults) {
    const kw_key *key = NULL;
    for (uint32_t i = 0; (key = kw_form_key(form, i)) != NULL; i++) {
        if (key->schema != NULL) {
            add_key(text, key);
        }
    }
    for (uint32_t i = 0; form->fields != NULL && i < form->fields()->count; i++) {
        const kw_field *field = &form->fields()->fields[i];
        if (!kw_form_hides(form, field) && !is_later_item(field)) {
            ADD(text, "| `", field->path, "` | ");
            add_values(text, field);
            kw_text_add(text, " |");
            if (defaults) {
                add_default(text, form, 0, field);
            }
            ADD(text, " ", field->help, " |\n");
        }
    }
}

// Later items of a list are shown where they are single values, as the four mounts are.
static void add_presets(kw_text *text, const kw_file_model *model) {
    int32_t count = 0;
    kw_text_add(text, "\nIts presets:\n\n| Key |");
    for (; model->preset_name(count) != NULL; count++) {
        ADD(text, " `", model->preset_name(count), "` |");
    }
    kw_text_add(text, "\n|---|");
    for (int32_t preset = 0; preset < count; preset++) {
        kw_text_add(text, "---|");
    }
    kw_text_add(text, "\n");
    for (uint32_t i = 0; i < model->form.fields()->count; i++) {
        const kw_field *field = &model->form.fields()->fields[i];
        if (!is_later_item(field) || strstr(field->path, "].") == NULL) {
            ADD(text, "| `", field->path, "` |");
            for (int32_t preset = 0; preset < count; preset++) {
                add_default(text, &model->form, preset, field);
            }
            kw_text_add(text, "\n");
        }
    }
}

static void add_form(kw_text *text, const kw_form *form) {
    const kw_file_model *model = kw_form_model(form);
    ADD(text, "\n## ", form->name, "\n\n", form->help, "\n\n",
        model != NULL ? "| Key | Values | Meaning |\n|---|---|---|\n"
                      : "| Key | Values | Default | Meaning |\n|---|---|---|---|\n");
    for (uint32_t i = 1; kw_form_layer(form, i) != NULL; i++) {
        add_layer(text, kw_form_layer(form, i), true);
    }
    add_layer(text, form, model == NULL);
    if (model != NULL) {
        add_presets(text, model);
    }
}

kw_status kw_json_reference(char *buffer, size_t capacity, size_t *size, kw_error *error) {
    kw_memory memory;
    (void)kw_memory_start(&memory, NULL, NULL);
    kw_text text = {.memory = &memory};
    kw_text_add(&text, introduction);
    for (uint32_t i = 0; kw_format_form(i) != NULL; i++) {
        add_form(&text, kw_format_form(i));
    }
    kw_status status = kw_text_deliver(&text, buffer, capacity, size, error);
    kw_text_free(&text);
    return status;
}
