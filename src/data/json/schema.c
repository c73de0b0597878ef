// The JSON Schema, made from the forms. Each maker returns a new reference, and gives NULL if
// memory ran out here or in what it was handed.
#include "data/json/manual.h"

#include "data/json/rules.h"

#include "kartwheel/curve.h"

#include <stdio.h>
#include <string.h>

static json_t *with(json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) != 0) {
        json_decref(object);
        return NULL;
    }
    return object;
}

static json_t *list_schema(json_t *item, uint32_t fewest, uint32_t most) {
    return json_pack("{s:s, s:o, s:i, s:i}", "type", "array", "items", item, "minItems",
                     (int)fewest, "maxItems", (int)most);
}

static json_t *number_schema(const kw_field *field, bool ranged) {
    bool whole = field->type == KW_FIELD_INT || field->type == KW_FIELD_UINT;
    json_t *schema = json_pack("{s:s}", "type", whole ? "integer" : "number");
    if (!ranged) {
        return schema;
    }
    bool open = (field->flags & KW_FIELD_ABOVE_MIN) != 0;
    schema = with(schema, open ? "exclusiveMinimum" : "minimum",
                  json_real(kw_field_decimal(field, field->min)));
    return with(schema, "maximum", json_real(kw_field_decimal(field, field->max)));
}

static json_t *names_schema(const char *const *names) {
    json_t *list = json_array();
    for (; *names != NULL; names++) {
        list = kw_extend(list, json_string(*names));
    }
    return json_pack("{s:o}", "enum", list);
}

static json_t *curve_schema(const kw_field *field) {
    json_t *key = list_schema(
        json_pack("[o, o]", number_schema(field, false), number_schema(field, true)), 2, 2);
    if ((field->flags & KW_FIELD_VELOCITY_CURVE) != 0) {
        return list_schema(key, 2, KW_MAX_CURVE_KEYS);
    }
    return json_pack("{s:[o, o]}", "anyOf", number_schema(field, true),
                     list_schema(key, 1, KW_MAX_CURVE_KEYS));
}

static json_t *value_schema(const kw_field *field, bool ranged) {
    switch (field->type) {
    case KW_FIELD_FLAG:
        return json_pack("{s:s}", "type", "boolean");
    case KW_FIELD_CHOICE:
        return names_schema(field->choices);
    case KW_FIELD_TEXT:
        return json_pack("{s:s, s:i}", "type", "string", "maxLength", (int)field->count - 1);
    case KW_FIELD_UINT64:
        return json_pack("{s:[s, s], s:i, s:s}", "type", "integer", "string", "minimum", 0,
                         "pattern", "^[0-9]{1,20}$");
    case KW_FIELD_CURVE:
        return curve_schema(field);
    default:
        return field->count == 1
                   ? number_schema(field, ranged)
                   : list_schema(number_schema(field, ranged), field->count, field->count);
    }
}

static json_t *field_schema(const kw_form *form, const kw_field *field) {
    json_t *help = field->unit[0] != '\0' ? json_sprintf("%s (%s)", field->help, field->unit)
                                          : json_string(field->help);
    json_t *schema = with(value_schema(field, true), "description", help);
    return form->defaults != NULL && strchr(field->path, '[') == NULL
               ? with(schema, "default", kw_default_json(form, 0, field))
               : schema;
}

static json_t *object_schema(void) {
    return json_pack("{s:s, s:b, s:{}}", "type", "object", "additionalProperties", 0, "properties");
}

// Goes from the schema of an object or a list to that of its member or its items, which is set to
// `fresh` if it is not there yet. It takes over `fresh`, and only borrows what it returns.
static json_t *descend(json_t *schema, const char *step, size_t length, json_t *fresh) {
    char key[KW_PATH_SIZE] = "items";
    if (*step == '[') {
        // A null item keeps the value that it had.
        json_int_t count = json_integer_value(json_object_get(schema, "maxItems"));
        char next[KW_NAME_SIZE];
        (void)snprintf(next, sizeof next, "[%d]", (int)count);
        count += strncmp(step, next, strlen(next)) == 0;
        (void)json_integer_set(json_object_get(schema, "maxItems"), count);
        json_t *kinds = json_object_get(json_object_get(schema, key), "anyOf");
        if (json_array_size(kinds) == 1) {
            (void)json_array_append(kinds, fresh);
        }
        json_decref(fresh);
        return json_array_get(kinds, 1);
    }
    json_t *members = json_object_get(schema, "properties");
    (void)snprintf(key, sizeof key, "%.*s", (int)length, step);
    if (json_object_get(members, key) == NULL) {
        (void)json_object_set(members, key, fresh);
    }
    json_decref(fresh);
    return json_object_get(members, key);
}

static bool add_field(json_t *schema, const kw_form *form, const kw_field *field) {
    const char *path = field->path;
    size_t length = kw_step_length(path);
    for (; path[length] != '\0'; length = kw_step_length(path)) {
        json_t *fresh = path[length] == '.'
                            ? object_schema()
                            : list_schema(json_pack("{s:[{s:s}]}", "anyOf", "type", "null"), 0, 0);
        schema = descend(schema, path, length, fresh);
        path += length + (path[length] == '.');
    }
    if (descend(schema, path, length, field_schema(form, field)) == NULL) {
        return false;
    }
    if (!kw_field_is_angle(field) || *path == '[') {
        return true;
    }
    char key[KW_PATH_SIZE];
    (void)snprintf(key, sizeof key, "%s_deg", path);
    json_t *degrees =
        with(value_schema(field, false), "description", json_sprintf("`%s`, in degrees.", path));
    return descend(schema, key, strlen(key), degrees) != NULL;
}

static json_t *key_schema(const kw_key *key) {
    char text[KW_MESSAGE_SIZE];
    (void)snprintf(text, sizeof text, "%s", key->schema);
    for (char *quote = strchr(text, '\''); quote != NULL; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    const char *next = text;
    json_t *schema = NULL;
    (void)kw_json_parse(&next, &(kw_memory){0}, &schema, NULL);
    return with(schema, "description", json_string(key->help));
}

static json_t *members_of(json_t *members, const char *group) {
    return json_object_get(json_object_get(members, group), "properties");
}

static bool add_shorthand(json_t *schema, const kw_form *form) {
    json_t *outer = members_of(json_object_get(schema, "properties"), form->shorthand.outer);
    return json_object_update_missing(outer, members_of(outer, form->shorthand.inner)) == 0;
}

static bool add_layer(json_t *schema, const kw_form *form) {
    const kw_key *key = NULL;
    bool whole = true;
    for (uint32_t i = 0; whole && (key = kw_form_key(form, i)) != NULL; i++) {
        whole = key->schema == NULL ||
                descend(schema, key->name, strlen(key->name), key_schema(key)) != NULL;
    }
    for (uint32_t i = 0; whole && form->fields != NULL && i < form->fields()->count; i++) {
        const kw_field *field = &form->fields()->fields[i];
        whole = kw_form_hides(form, field) || add_field(schema, form, field);
    }
    return whole && (form->shorthand.outer == NULL || add_shorthand(schema, form));
}

static json_t *add_presets(json_t *names, const kw_file_model *model) {
    for (int32_t i = 0; model->preset_name(i) != NULL; i++) {
        names = kw_extend(names, json_string(model->preset_name(i)));
    }
    return names;
}

static json_t *reference_to(const kw_form *form) {
    return json_pack("{s:s+}", "$ref", "#/definitions/", form->name);
}

// "preset" decides what "tuning" may hold. Left out, it is one of the first model's.
static json_t *tuning_by_preset(void) {
    json_t *cases = json_array();
    for (const kw_file_model *const *model = kw_file_models; *model != NULL; model++) {
        json_t *test = json_pack("{s:{s:{s:o}}}", "properties", "preset", "enum",
                                 add_presets(json_array(), *model));
        test = model == kw_file_models ? test : with(test, "required", json_pack("[s]", "preset"));
        cases = kw_extend(cases, json_pack("{s:o, s:{s:{s:o}}}", "if", test, "then", "properties",
                                           "tuning", reference_to(&(*model)->form)));
    }
    return cases;
}

static json_t *form_schema(const kw_form *form) {
    json_t *schema = with(object_schema(), "description", json_string(form->help));
    const kw_form *layer = NULL;
    for (uint32_t i = 0; (layer = kw_form_layer(form, i)) != NULL; i++) {
        if (!add_layer(schema, layer)) {
            json_decref(schema);
            return NULL;
        }
        schema = layer == &kw_tuned_form ? with(schema, "allOf", tuning_by_preset()) : schema;
    }
    return form == &kw_scene_form
               ? with(schema, "required", json_pack("[s, s]", "version", "seconds"))
               : schema;
}

kw_status kw_json_schema(char *buffer, size_t capacity, size_t *size, kw_error *error) {
    json_t *presets = json_array();
    for (const kw_file_model *const *model = kw_file_models; *model != NULL; model++) {
        presets = add_presets(presets, *model);
    }
    json_t *forms = json_pack("{s:{s:o}}", "preset", "enum", presets);
    for (uint32_t i = 0; kw_format_form(i) != NULL; i++) {
        forms = with(forms, kw_format_form(i)->name, form_schema(kw_format_form(i)));
    }
    json_t *schema = json_pack("{s:s, s:s, s:[o, o, o], s:o}", "$schema",
                               "http://json-schema.org/draft-07/schema#", "title",
                               "A Kartwheel scene, vehicle or set of rules", "anyOf",
                               reference_to(&kw_scene_form), reference_to(&kw_vehicle_file_form),
                               reference_to(&kw_rule_set_form), "definitions", forms);
    kw_memory memory;
    (void)kw_memory_start(&memory, NULL, NULL);
    kw_status status = kw_json_deliver(schema, &memory, buffer, capacity, size, error);
    json_decref(schema);
    return status;
}
