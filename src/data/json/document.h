// A parsed JSON text, and places in it that a message can name by line and key path.
#ifndef KW_DATA_JSON_DOCUMENT_H
#define KW_DATA_JSON_DOCUMENT_H

#include "data/text.h"

#include "kartwheel/json.h"

#include <jansson.h>

typedef struct kw_document {
    // What was parsed: the source with its comments and trailing commas blanked out.
    kw_text text;
    json_t *root;
    // The file's name, or NULL.
    const char *path;
} kw_document;

// Parses `bytes`, or the file at `path` if they are NULL. `path` must outlive the document. Close
// the document even if this fails.
kw_status kw_document_open(kw_document *document, kw_memory *memory, const char *path,
                           const void *bytes, size_t size, kw_error *error);
void kw_document_close(kw_document *document);

// Reads strict JSON in UTF-8, whose nesting is known to be within the limit. It leaves `text` at
// the end, or at the fault.
kw_status kw_json_parse(const char **text, kw_memory *memory, json_t **root, kw_error *error);

// A place in a document. It lives no longer than its parent.
typedef struct kw_node {
    const kw_document *document;
    const struct kw_node *parent;
    // NULL if the file has nothing there.
    json_t *value;
    // NULL for an item of an array.
    const char *key;
    size_t index;
} kw_node;

static inline kw_node kw_root(const kw_document *document) {
    return (kw_node){document, NULL, document->root, NULL, 0};
}

static inline kw_node kw_member(const kw_node *object, const char *key) {
    return (kw_node){object->document, object, json_object_get(object->value, key), key, 0};
}

static inline kw_node kw_item(const kw_node *array, size_t index) {
    return (kw_node){array->document, array, json_array_get(array->value, index), NULL, index};
}

enum {
    KW_PATH_SIZE = 192
};

// "vehicles[0].tuning", or "the file" for the root.
void kw_node_path(const kw_node *node, char path[KW_PATH_SIZE]);

// Puts the file and the line of `node` in front of the message in `error`.
void kw_node_locate(const kw_node *node, kw_error *error);

// Passes on the status of a call that was made for `node`. A failure gains file, line and path.
kw_status kw_node_blame(const kw_node *node, kw_status status, kw_error *error);

// A fault in the file, at `node`: kw_refuse(node, error, "has %d items", count).
#define kw_refuse(node, error, ...)                                                         \
    (kw_error_set((error), KW_ERROR_FORMAT, __VA_ARGS__), kw_node_explain((node), (error)), \
     KW_ERROR_FORMAT)
void kw_node_explain(const kw_node *node, kw_error *error);

// Says what is at `node`, and that it must be `wanted`: kw_expected(node, "a number", error).
#define kw_expected(node, wanted, error) \
    (kw_node_mismatch((node), (wanted), (error)), KW_ERROR_FORMAT)
void kw_node_mismatch(const kw_node *node, const char *wanted, kw_error *error);

kw_status kw_read_number(const kw_node *node, double min, double max, double *value,
                         kw_error *error);
kw_status kw_read_whole(const kw_node *node, uint32_t max, uint32_t *value, kw_error *error);
// An array of exactly `count` numbers.
kw_status kw_read_numbers(const kw_node *node, uint32_t count, double *values, kw_error *error);
// Checks that `node` is an array, and gives its length.
kw_status kw_read_list(const kw_node *node, uint32_t fewest, uint32_t most, uint32_t *count,
                       kw_error *error);

// The nearest to `word` of the names that are offered. Start it as {.word = word}.
typedef struct kw_guess {
    const char *word;
    char best[KW_PATH_SIZE];
    uint32_t distance;
} kw_guess;

void kw_guess_offer(kw_guess *guess, const char *name);

// Sets a member and takes over `value`. A NULL object or value is memory that ran out.
kw_status kw_put(json_t *object, const char *key, json_t *value, kw_error *error);

// Takes over `item`, adds it to `list` and gives that back. Or frees both and gives NULL.
json_t *kw_extend(json_t *list, json_t *item);

// Adds `value` to `text` in a layout for people, or all on one line.
void kw_json_print(kw_text *text, json_t *value, bool one_line);

// Hand a finished text, or a finished value as text, to the caller, as kartwheel/json.h says.
kw_status kw_text_deliver(const kw_text *text, char *buffer, size_t capacity, size_t *size,
                          kw_error *error);
kw_status kw_json_deliver(json_t *value, kw_memory *memory, char *buffer, size_t capacity,
                          size_t *size, kw_error *error);

#endif
