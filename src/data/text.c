#include "data/text.h"

#include <string.h>

void kw_text_append(kw_text *text, const char *chars, size_t length) {
    size_t wanted = text->length + length + 1;
    if (!text->failed && wanted > text->capacity) {
        size_t capacity = wanted > 2 * text->capacity ? wanted : 2 * text->capacity;
        char *larger = kw_allocate(text->memory, capacity, 1, NULL);
        text->failed = larger == NULL;
        if (larger != NULL) {
            memcpy(larger, text->chars != NULL ? text->chars : "", text->length);
            kw_release(text->memory, text->chars, text->capacity, 1);
            text->chars = larger;
            text->capacity = capacity;
        }
    }
    if (!text->failed) {
        memcpy(text->chars + text->length, chars, length);
        text->length += length;
        text->chars[text->length] = '\0';
    }
}

void kw_text_add(kw_text *text, const char *string) {
    kw_text_append(text, string, strlen(string));
}

kw_status kw_text_status(const kw_text *text, kw_error *error) {
    return text->failed ? kw_fail(error, KW_ERROR_MEMORY, "out of memory for text") : KW_OK;
}

void kw_text_free(kw_text *text) {
    kw_release(text->memory, text->chars, text->capacity, 1);
    *text = (kw_text){.memory = text->memory};
}

kw_span kw_string_span(const char *string) {
    return (kw_span){string, string + strlen(string)};
}

bool kw_span_take_line(kw_span *rest, kw_span *line) {
    if (rest->begin == rest->end) {
        return false;
    }
    const char *newline = memchr(rest->begin, '\n', (size_t)(rest->end - rest->begin));
    *line = (kw_span){rest->begin, newline != NULL ? newline : rest->end};
    rest->begin = newline != NULL ? newline + 1 : rest->end;
    return true;
}

kw_span kw_span_trim(kw_span span) {
    while (span.begin < span.end && (span.begin[0] == ' ' || span.begin[0] == '\t')) {
        span.begin++;
    }
    while (span.begin < span.end && (span.end[-1] == ' ' || span.end[-1] == '\t')) {
        span.end--;
    }
    return span;
}

bool kw_span_is(kw_span span, const char *word) {
    size_t length = strlen(word);
    return (size_t)(span.end - span.begin) == length && memcmp(span.begin, word, length) == 0;
}

int kw_span_quoted(kw_span span) {
    int length = 40;
    if (span.end - span.begin <= length) {
        return (int)(span.end - span.begin);
    }
    while (length > 0 && (span.begin[length] & 0xC0) == 0x80) {
        length--;
    }
    return length;
}

const char *kw_path_quoted(const char *path) {
    size_t length = strlen(path), most = KW_MESSAGE_SIZE / 3;
    path += length > most ? length - most : 0;
    while (length > most && (*path & 0xC0) == 0x80) {
        path++;
    }
    return path;
}
