#include "rules/tags.h"

#include <string.h>

typedef struct word {
    const char *start;
    size_t length;
    bool forbidden;
} word;

// Reads a word and moves `text` past it. Returns false at the end.
static bool next_word(const char **text, word *out) {
    const char *start = *text + strspn(*text, " ");
    size_t mark = *start == '!' ? 1 : 0;
    *out = (word){start + mark, strcspn(start + mark, " "), mark != 0};
    *text = out->start + out->length;
    return *start != '\0';
}

static bool has_word(const char *text, word wanted, bool forbidden) {
    for (word found; next_word(&text, &found);) {
        if (found.forbidden == forbidden && found.length == wanted.length &&
            memcmp(found.start, wanted.start, wanted.length) == 0) {
            return true;
        }
    }
    return false;
}

bool kw_tags_satisfy(const char *tags, const char *demands) {
    for (word demand; *demands != '\0' && next_word(&demands, &demand);) {
        if (has_word(tags, demand, false) == demand.forbidden) {
            return false;
        }
    }
    return true;
}

bool kw_tags_imply(const char *demands, const char *others) {
    for (word other; next_word(&others, &other);) {
        if (!has_word(demands, other, other.forbidden)) {
            return false;
        }
    }
    return true;
}

bool kw_tags_clash(const char *demands, const char *others) {
    for (word other; next_word(&others, &other);) {
        if (has_word(demands, other, !other.forbidden)) {
            return true;
        }
    }
    return false;
}
