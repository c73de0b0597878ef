// A form is one kind of JSON object. It drives the reader, the writer, the schema and the
// reference.
//
// Most of a form's keys are the fields of a table: "drive.top_speed" is a key within a key, and
// "mounts[2]" an item of a list. Two conventions need no code:
// - a field in "rad" or "rad/s" may be given in degrees, as its key followed by "_deg";
// - a list "waves" sets a field "wave_count" beside it to its length, unless that is given too.
#ifndef KW_DATA_JSON_FORM_H
#define KW_DATA_JSON_FORM_H

#include "data/json/document.h"

// A key that its form's user reads. It hides any fields of the same name.
typedef struct kw_key {
    const char *name;
    // JSON Schema, with ' for ". KW_FORM names another form. NULL keeps the key out of files.
    const char *schema;
    const char *help;
} kw_key;

#define KW_FORM(name) "{'$ref': '#/definitions/" name "'}"
#define KW_LIST_OF(schema) "{'type': 'array', 'items': " schema "}"
#define KW_EITHER(a, b) "{'anyOf': [" a ", " b "]}"
#define KW_STRING "{'type': 'string'}"
#define KW_NUMBER "{'type': 'number'}"

// The objects that sections add keys to.
enum {
    KW_IN_SCENE = 1,
    KW_IN_BODY = 2,
    KW_IN_VEHICLE = 4
};

enum {
    KW_FORM_SHARES = 2
};

typedef struct kw_form {
    // In the schema and the reference.
    const char *name;
    const char *help;
    // Each of the rest is optional.
    const kw_field_table *(*fields)(void);
    // Fills a def of the table, for the schema and the reference to quote.
    void (*defaults)(void *def);
    // Ends with a NULL name.
    const kw_key *keys;
    // Forms whose keys lie in the same object. They share with no others.
    const struct kw_form *shares[KW_FORM_SHARES];
    // The keys of the group `inner`, which lies in the group `outer`, may be given in `outer`.
    struct {
        const char *outer, *inner;
    } shorthand;
    // The key of each section that belongs here, by index, then NULL.
    const kw_key *(*section_key)(uint32_t index);
    // For an unknown key that belongs further in, settles the guess on its whole path.
    void (*find_deeper)(kw_guess *guess);
} kw_form;

// A form's own keys, then those of its sections, then NULL.
const kw_key *kw_form_key(const kw_form *form, uint32_t index);
bool kw_form_hides(const kw_form *form, const kw_field *field);

// What follows `path` in the field's own: "", ".more" or "[0]...". NULL if it is not under `path`.
const char *kw_field_under(const kw_field *field, const char *path);
// The length of the key or the [index] that `path` starts with.
size_t kw_step_length(const char *path);
bool kw_field_is_angle(const kw_field *field);
// The field that counts the items of the list at `path`, or NULL.
const kw_field *kw_count_field(const kw_field_table *table, const char *path);

// Checks that `node` is absent, or is an object with no key that the form lacks.
kw_status kw_check_keys(const kw_node *node, const kw_form *form, kw_error *error);
// Overrides `def` from an object whose keys are checked, and validates it. On failure `def` may be
// partly written.
kw_status kw_read_shared(const kw_node *node, const kw_form *form, void *def, kw_error *error);
// The two in turn.
kw_status kw_read_form(const kw_node *node, const kw_form *form, void *def, kw_error *error);
// Reads an object that has only the table's fields.
kw_status kw_read_def(const kw_node *node, const kw_field_table *table, void *def, kw_error *error);
kw_status kw_read_field(const kw_node *node, const kw_field *field, void *def, kw_error *error);

// For a field of floats, the double nearest the number's shortest digits, which prints as those.
double kw_field_decimal(const kw_field *field, double number);

// A new reference, or NULL if memory ran out.
json_t *kw_field_json(const kw_field *field, const void *def);

// Replaces the fields in `object` with those in which `def` differs from `base`, or with all if
// `base` is NULL. Fields that `form` hides are left alone; it may be NULL.
kw_status kw_write_def(json_t *object, const kw_field_table *table, const kw_form *form,
                       const void *def, const void *base, kw_error *error);

#endif
