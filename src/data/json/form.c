#include "data/json/form.h"

#include <stdio.h>
#include <string.h>

const kw_key *kw_form_key(const kw_form *form, uint32_t index) {
    for (const kw_key *key = form->keys; key != NULL && key->name != NULL; key++, index--) {
        if (index == 0) {
            return key;
        }
    }
    return form->section_key != NULL ? form->section_key(index) : NULL;
}

bool kw_form_hides(const kw_form *form, const kw_field *field) {
    const kw_key *key = NULL;
    for (uint32_t i = 0; form != NULL && (key = kw_form_key(form, i)) != NULL; i++) {
        if (kw_field_under(field, key->name) != NULL) {
            return true;
        }
    }
    return false;
}

const char *kw_field_under(const kw_field *field, const char *path) {
    const char *rest = field->path;
    for (; *path != '\0'; path++, rest++) {
        if (*path != *rest) {
            return NULL;
        }
    }
    return *rest == '\0' || *rest == '.' || *rest == '[' ? rest : NULL;
}

size_t kw_step_length(const char *path) {
    return 1 + strcspn(path + 1, ".[");
}

bool kw_field_is_angle(const kw_field *field) {
    return (field->type == KW_FIELD_FLOAT || field->type == KW_FIELD_DOUBLE) &&
           (strcmp(field->unit, "rad") == 0 || strcmp(field->unit, "rad/s") == 0);
}

const kw_field *kw_count_field(const kw_field_table *table, const char *path) {
    char counter[KW_PATH_SIZE];
    (void)snprintf(counter, sizeof counter, "%.*s_count", (int)strlen(path) - 1, path);
    for (uint32_t i = 0; i < table->count; i++) {
        if (strcmp(table->fields[i].path, counter) == 0) {
            return &table->fields[i];
        }
    }
    return NULL;
}
