// Text as people save it, turned into one clean form: UTF-8 with no byte-order mark, "\n" between
// lines and no zero but the one that ends it.
#ifndef KW_DATA_TEXT_H
#define KW_DATA_TEXT_H

#include "base/memory.h"

// Text that grows. Start one as `kw_text text = {.memory = &memory}`, and always free it.
typedef struct kw_text {
    kw_memory *memory;
    // Zero-terminated, or NULL before anything is added.
    char *chars;
    size_t length, capacity;
    // Memory ran out, and all that was added since is lost.
    bool failed;
} kw_text;

void kw_text_append(kw_text *text, const char *chars, size_t length);
void kw_text_add(kw_text *text, const char *string);
// A Unicode character, as UTF-8.
void kw_text_add_character(kw_text *text, uint32_t code);
// KW_ERROR_MEMORY if anything that was added is lost.
kw_status kw_text_status(const kw_text *text, kw_error *error);
void kw_text_free(kw_text *text);

// Fills an empty `text` from UTF-8, UTF-16 or UTF-32, with a byte-order mark or without, or from
// Windows-1252. Lines may end in LF, CRLF or CR. Bytes that are not text are refused.
kw_status kw_text_decode(kw_text *text, const void *bytes, size_t size, kw_error *error);

// The same, for at most `limit` bytes.
kw_status kw_text_parse(kw_text *text, const void *bytes, size_t size, size_t limit,
                        kw_error *error);

// Reads a file of at most `limit` bytes as it is. `path` is UTF-8, and starts each message.
kw_status kw_text_read_bytes(kw_text *bytes, const char *path, size_t limit, kw_error *error);

// Reads and decodes a file of at most `limit` bytes. `path` is UTF-8, and starts each message.
kw_status kw_text_read_file(kw_text *text, const char *path, size_t limit, kw_error *error);

// A piece of some text.
typedef struct kw_span {
    const char *begin, *end;
} kw_span;

static inline kw_span kw_text_span(const kw_text *text) {
    return (kw_span){text->chars, text->chars + text->length};
}

kw_span kw_string_span(const char *string);

// Moves the first line of `rest`, less its "\n", to `line`. False if `rest` is empty.
bool kw_span_take_line(kw_span *rest, kw_span *line);

// Without the spaces and tabs at its ends.
kw_span kw_span_trim(kw_span span);

bool kw_span_is(kw_span span, const char *word);

// How much of a span to quote in a message, as "%.*s": 40 bytes at most, and whole characters.
int kw_span_quoted(kw_span span);

// The end of a path that is too long to leave room for the rest of a message.
const char *kw_path_quoted(const char *path);

#endif
