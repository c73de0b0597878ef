// A JSON object into a def, by the paths of its fields.
#include "data/json/form.h"

#include <stdio.h>
#include <string.h>

typedef struct filling {
    const kw_field_table *table;
    // Hides fields, or is NULL.
    const kw_form *form;
    void *def;
} filling;

static const kw_field *first_under(const filling *into, const char *path) {
    for (uint32_t i = 0; into->table != NULL && i < into->table->count; i++) {
        const kw_field *field = &into->table->fields[i];
        if (kw_field_under(field, path) != NULL && !kw_form_hides(into->form, field)) {
            return field;
        }
    }
    return NULL;
}

// Writes the path that `key` stands for within `group`. False if there is no such field.
static bool resolve_in(const filling *into, const char *group, const char *key,
                       char path[KW_PATH_SIZE]) {
    int length = snprintf(path, KW_PATH_SIZE, "%s%s%s", group, *group != '\0' ? "." : "", key);
    if (length >= KW_PATH_SIZE || strpbrk(key, ".[") != NULL) {
        return false;
    }
    if (first_under(into, path) != NULL) {
        return true;
    }
    char *ending = strrchr(path, '_');
    if (ending == NULL || strcmp(ending, "_deg") != 0) {
        return false;
    }
    *ending = '\0';
    const kw_field *field = first_under(into, path);
    return field != NULL && strcmp(field->path, path) == 0 && kw_field_is_angle(field);
}

// Writes the group whose keys may be given in `group` too. False if there is none.
static bool abbreviates(const filling *into, const char *group, char inner[KW_NAME_SIZE]) {
    const kw_form *form = into->form;
    return form != NULL && form->shorthand.outer != NULL &&
           strcmp(group, form->shorthand.outer) == 0 &&
           snprintf(inner, KW_NAME_SIZE, "%s.%s", group, form->shorthand.inner) > 0;
}

static bool resolve(const filling *into, const char *group, const char *key,
                    char path[KW_PATH_SIZE]) {
    char inner[KW_NAME_SIZE];
    return resolve_in(into, group, key, path) ||
           (abbreviates(into, group, inner) && resolve_in(into, inner, key, path));
}

// Offers the keys of `group`. A key that is right but in the wrong group gets its whole path.
static void offer_fields(const filling *from, const char *group, kw_guess *guess) {
    for (uint32_t i = 0; from->table != NULL && i < from->table->count; i++) {
        const kw_field *field = &from->table->fields[i];
        if (kw_form_hides(from->form, field)) {
            continue;
        }
        const char *rest = *group != '\0' ? kw_field_under(field, group) : field->path;
        const char *last = strrchr(field->path, '.');
        if (rest != NULL) {
            char key[KW_PATH_SIZE];
            rest += *rest == '.';
            (void)snprintf(key, sizeof key, "%.*s", (int)strcspn(rest, ".["), rest);
            kw_guess_offer(guess, key);
        }
        if (last != NULL && strcmp(last + 1, guess->word) == 0) {
            (void)snprintf(guess->best, sizeof guess->best, "%s", field->path);
            guess->distance = 0;
        }
    }
}

static kw_status refuse_key(const kw_node *member, const kw_guess *guess, kw_error *error) {
    return kw_refuse(member, error, "is not a known key; the nearest is \"%s\"%s", guess->best,
                     strchr(guess->best, '.') != NULL || strchr(guess->word, '.') != NULL
                         ? ", with an object for each level"
                         : "");
}

static kw_status count_items(const kw_node *list, const filling *into, const char *path,
                             kw_error *error) {
    const kw_field *counter = kw_count_field(into->table, path);
    if (counter == NULL) {
        return KW_OK;
    }
    const char *dot = strrchr(counter->path, '.');
    if (json_object_get(list->parent->value, dot != NULL ? dot + 1 : counter->path) != NULL) {
        return KW_OK;
    }
    double count = (double)json_array_size(list->value);
    return kw_node_blame(list, kw_field_set(counter, into->def, &count, 1, error), error);
}

// These recurse once for each step in a field's path.
// NOLINTBEGIN(misc-no-recursion)
static kw_status read_path(const kw_node *node, const filling *into, const char *path,
                           kw_error *error);

// A form has checked its outermost keys already, and they are not all fields.
static kw_status read_group(const kw_node *node, const filling *into, const char *group,
                            kw_error *error) {
    if (!json_is_object(node->value)) {
        return kw_expected(node, "an object", error);
    }
    for (void *at = json_object_iter(node->value); at != NULL;
         at = json_object_iter_next(node->value, at)) {
        kw_node member = kw_member(node, json_object_iter_key(at));
        char path[KW_PATH_SIZE];
        if (resolve(into, group, member.key, path)) {
            const char *own = path + strlen(group) + (*group != '\0');
            if (strcmp(own, member.key) != 0 && json_object_get(node->value, own) != NULL) {
                return kw_refuse(&member, error, "repeats \"%s\"; give one of the two", own);
            }
            KW_TRY(read_path(&member, into, path, error));
        } else if (*group != '\0' || into->form == NULL) {
            kw_guess guess = {.word = member.key};
            char inner[KW_NAME_SIZE];
            offer_fields(into, group, &guess);
            if (abbreviates(into, group, inner)) {
                offer_fields(into, inner, &guess);
            }
            return refuse_key(&member, &guess, error);
        }
    }
    return KW_OK;
}

static kw_status read_items(const kw_node *node, const filling *into, const char *list,
                            kw_error *error) {
    char path[KW_PATH_SIZE];
    uint32_t room = 0, count = 0;
    do {
        (void)snprintf(path, sizeof path, "%s[%lu]", list, (unsigned long)++room);
    } while (first_under(into, path) != NULL);
    KW_TRY(kw_read_list(node, 0, room, &count, error));
    for (uint32_t i = 0; i < count; i++) {
        kw_node item = kw_item(node, i);
        (void)snprintf(path, sizeof path, "%s[%lu]", list, (unsigned long)i);
        KW_TRY(json_is_null(item.value) ? KW_OK : read_path(&item, into, path, error));
    }
    return count_items(node, into, list, error);
}

static kw_status read_path(const kw_node *node, const filling *into, const char *path,
                           kw_error *error) {
    const kw_field *field = first_under(into, path);
    if (field == NULL) {
        return kw_expected(node, "null", error);
    }
    switch (field->path[strlen(path)]) {
    case '.':
        return read_group(node, into, path, error);
    case '[':
        return read_items(node, into, path, error);
    default:
        return kw_read_field(node, field, into->def, error);
    }
}
// NOLINTEND(misc-no-recursion)

// A check that spans fields starts its message with the path of one, whose line is the best to
// name.
static kw_status validate(const kw_node *node, const filling *into, kw_error *error) {
    kw_error fault;
    if (kw_def_validate(into->table, into->def, &fault) == KW_OK) {
        return KW_OK;
    }
    char group[KW_NAME_SIZE], path[KW_PATH_SIZE];
    (void)snprintf(group, sizeof group, "%.*s", (int)strcspn(fault.message, ".[ "), fault.message);
    kw_node place = kw_member(node, group);
    kw_node_path(node, path);
    kw_error_set(error, KW_ERROR_FORMAT, "%s: %s", path, fault.message);
    kw_node_locate(&place, error);
    return KW_ERROR_FORMAT;
}

static kw_status fill(const kw_node *node, const filling *into, kw_error *error) {
    KW_TRY(node->value != NULL ? read_group(node, into, "", error) : KW_OK);
    return into->table != NULL ? validate(node, into, error) : KW_OK;
}

static filling filling_of(const kw_form *form, void *def) {
    return (filling){form->fields != NULL ? form->fields() : NULL, form, def};
}

// With a guess, offers it the form's keys too.
static bool form_has(const kw_form *form, const char *name, kw_guess *guess) {
    if (form == NULL) {
        return false;
    }
    const kw_key *key = NULL;
    for (uint32_t i = 0; (key = kw_form_key(form, i)) != NULL; i++) {
        if (key->schema != NULL && strcmp(key->name, name) == 0) {
            return true;
        }
        if (key->schema != NULL && guess != NULL) {
            kw_guess_offer(guess, key->name);
        }
    }
    filling fields = filling_of(form, NULL);
    char path[KW_PATH_SIZE];
    if (guess != NULL) {
        offer_fields(&fields, "", guess);
    }
    if (guess != NULL && form->find_deeper != NULL) {
        form->find_deeper(guess);
    }
    return resolve(&fields, "", name, path);
}

static bool object_has(const kw_form *form, const char *name, kw_guess *guess) {
    bool known = form_has(form, name, guess);
    for (uint32_t i = 0; i < KW_FORM_SHARES && !known; i++) {
        known = form_has(form->shares[i], name, guess);
    }
    return known;
}

kw_status kw_check_keys(const kw_node *node, const kw_form *form, kw_error *error) {
    if (node->value != NULL && !json_is_object(node->value)) {
        return kw_expected(node, "an object", error);
    }
    for (void *at = json_object_iter(node->value); at != NULL;
         at = json_object_iter_next(node->value, at)) {
        kw_node member = kw_member(node, json_object_iter_key(at));
        if (!object_has(form, member.key, NULL)) {
            kw_guess guess = {.word = member.key};
            (void)object_has(form, member.key, &guess);
            return refuse_key(&member, &guess, error);
        }
    }
    return KW_OK;
}

kw_status kw_read_form(const kw_node *node, const kw_form *form, void *def, kw_error *error) {
    KW_TRY(kw_check_keys(node, form, error));
    return kw_read_shared(node, form, def, error);
}

kw_status kw_read_shared(const kw_node *node, const kw_form *form, void *def, kw_error *error) {
    filling into = filling_of(form, def);
    return fill(node, &into, error);
}

kw_status kw_read_def(const kw_node *node, const kw_field_table *table, void *def,
                      kw_error *error) {
    return fill(node, &(filling){table, NULL, def}, error);
}
