// From text as people write it to strict JSON, and from a node back to its line.
#include "data/json/document.h"

#include <string.h>

static unsigned long line_at(const kw_text *text, const char *place) {
    unsigned long line = 1;
    for (const char *next = text->chars; next < place; next++) {
        line += *next == '\n';
    }
    return line;
}

// The length of the string that starts at `quote`. One that is not closed ends with its line.
static size_t string_length(const char *quote) {
    size_t i = 1;
    while (quote[i] != '"' && quote[i] != '\n' && quote[i] != '\0') {
        i += quote[i] == '\\' && quote[i + 1] != '\0' ? 2 : 1;
    }
    return i + (quote[i] == '"');
}

// The length of the comment or no-break space at `next`, or 0. An open comment is not one.
static size_t filler_length(const char *next) {
    if (next[0] == '/' && next[1] == '/') {
        return strcspn(next, "\n");
    }
    if (next[0] == '/' && next[1] == '*') {
        const char *close = strstr(next + 2, "*/");
        return close != NULL ? (size_t)(close + 2 - next) : 0;
    }
    return next[0] == '\xC2' && next[1] == '\xA0' ? 2 : 0;
}

typedef struct tidier {
    // The last character that was neither space nor comment, and the one before it.
    char *last, *before_last;
    int32_t depth, values;
} tidier;

static kw_status note_mark(tidier *state, char *mark, kw_error *error) {
    if (*mark == '}' || *mark == ']') {
        state->depth--;
        if (state->before_last != NULL && *state->last == ',' &&
            strchr("[{,:", *state->before_last) == NULL) {
            *state->last = ' ';
        }
    }
    state->depth += *mark == '{' || *mark == '[';
    state->values += *mark == '{' || *mark == '[' || *mark == ',';
    state->before_last = state->last;
    state->last = mark;
    if (*mark == '/' && mark[1] == '*') {
        return kw_fail(error, KW_ERROR_FORMAT, "expected \"*/\" to close this comment");
    }
    if (state->depth > KW_MAX_JSON_DEPTH) {
        return kw_fail(error, KW_ERROR_CAPACITY, "nesting is deeper than the limit of %d levels",
                       KW_MAX_JSON_DEPTH);
    }
    if (state->values > KW_MAX_JSON_VALUES) {
        return kw_fail(error, KW_ERROR_CAPACITY, "there are more values than the limit of %d",
                       KW_MAX_JSON_VALUES);
    }
    return KW_OK;
}

// Blanks what strict JSON forbids, in place, so that every line keeps its number.
static kw_status make_strict(kw_text *text, kw_error *error) {
    tidier state = {0};
    for (char *next = text->chars; *next != '\0';) {
        for (size_t filler = filler_length(next); filler > 0; filler--) {
            next[filler - 1] = next[filler - 1] == '\n' ? '\n' : ' ';
        }
        kw_status status = (unsigned char)*next > ' ' ? note_mark(&state, next, error) : KW_OK;
        if (status != KW_OK) {
            kw_error_prefix(error, "line %lu: ", line_at(text, next));
            return status;
        }
        next += *next == '"' ? string_length(next) : 1;
    }
    return KW_OK;
}

static kw_status parse(kw_document *document, kw_error *error) {
    KW_TRY(make_strict(&document->text, error));
    const char *next = document->text.chars;
    kw_status status = kw_json_parse(&next, document->text.memory, &document->root, error);
    if (status == KW_ERROR_FORMAT) {
        kw_error_prefix(error, "line %lu: ", line_at(&document->text, next));
    }
    return status;
}

// Names and keys come from the file, and a message is one line.
static void finish_message(const kw_document *document, kw_error *error) {
    if (document->path != NULL) {
        kw_error_prefix(error, "%s: ", kw_path_quoted(document->path));
    }
    for (size_t i = 0; error != NULL && error->message[i] != '\0'; i++) {
        if ((unsigned char)error->message[i] < ' ') {
            error->message[i] = ' ';
        }
    }
}

kw_status kw_document_open(kw_document *document, kw_memory *memory, const char *path,
                           const void *bytes, size_t size, kw_error *error) {
    *document = (kw_document){.text = {.memory = memory}, .path = path};
    kw_status status = KW_OK;
    if (bytes == NULL) {
        KW_TRY(kw_text_read_file(&document->text, path, KW_MAX_JSON_BYTES, error));
    } else {
        status = kw_text_parse(&document->text, bytes, size, KW_MAX_JSON_BYTES, error);
    }
    status = status == KW_OK ? parse(document, error) : status;
    if (status != KW_OK) {
        finish_message(document, error);
    }
    return status;
}

void kw_document_close(kw_document *document) {
    json_decref(document->root);
    document->root = NULL;
    kw_text_free(&document->text);
}

// Which of its parent's members or items a node is. Jansson keeps members in the file's order.
static size_t ordinal_of(const kw_node *node) {
    if (node->key == NULL) {
        return node->index;
    }
    size_t ordinal = 0;
    json_t *object = node->parent->value;
    for (void *at = json_object_iter(object); strcmp(json_object_iter_key(at), node->key) != 0;
         at = json_object_iter_next(object, at)) {
        ordinal++;
    }
    return ordinal;
}

// Jansson keeps no positions, so a node is found again in the text, which is known to be valid:
// at its key, or at its parent if it is absent. It recurses once for each level of nesting.
static const char *find_in_text(const kw_node *node) { // NOLINT(misc-no-recursion)
    const char *next = node->parent != NULL ? find_in_text(node->parent) : NULL;
    if (next == NULL) {
        next = node->document->text.chars;
    } else if (node->value != NULL) {
        next += *next == '"' ? string_length(next) : 0;
        next += strcspn(next, "[{") + 1;
        int32_t depth = 0;
        for (size_t commas = ordinal_of(node); commas > 0;) {
            depth += (*next == '[' || *next == '{') - (*next == ']' || *next == '}');
            commas -= depth == 0 && *next == ',';
            next += *next == '"' ? string_length(next) : 1;
        }
    }
    return next + strspn(next, " \t\n");
}

void kw_node_locate(const kw_node *node, kw_error *error) {
    if (error != NULL) {
        kw_error_prefix(error, "line %lu: ", line_at(&node->document->text, find_in_text(node)));
        finish_message(node->document, error);
    }
}
