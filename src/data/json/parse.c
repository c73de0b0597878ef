// Strict JSON into Jansson's values. Jansson's own reader drops a character when memory runs out,
// and then gives a wrong value, blames the text or aborts.
#include "data/json/document.h"

#include "data/number.h"

#include <string.h>

typedef struct parser {
    const char *next;
    // The keys of the members that are being read, each with its zero, and then the latest string.
    kw_text strings;
    kw_error *error;
} parser;

static const char digits[] = "0123456789";

static char peek(parser *p) {
    p->next += strspn(p->next, " \t\n\r");
    return *p->next;
}

static bool take(parser *p, char mark) {
    bool found = peek(p) == mark;
    p->next += found;
    return found;
}

// A number, a word or a string, or else one mark.
static kw_span token_at(const char *start) {
    size_t length = strcspn(start, " \t\n\r,:[]{}");
    return (kw_span){start, start + (length > 0 || *start == '\0' ? length : 1)};
}

static kw_status refuse(const parser *p, const char *fault, const char *advice) {
    if (*p->next == '\0') {
        return kw_fail(p->error, KW_ERROR_FORMAT,
                       "not valid JSON: %s at the end; is a closing bracket or quote missing?",
                       fault);
    }
    if (*p->next == '\'') {
        advice = "; use double quotes";
    } else if (strncmp(p->next, "\xE2\x80", 2) == 0 || strncmp(p->next, "\xE2\x88\x92", 3) == 0) {
        advice = "; use straight quotes and a plain minus sign";
    }
    kw_span token = token_at(p->next);
    return kw_fail(p->error, KW_ERROR_FORMAT, "not valid JSON: %s near '%.*s'%s", fault,
                   kw_span_quoted(token), token.begin, advice);
}

static kw_status out_of_memory(const parser *p) {
    return kw_fail(p->error, KW_ERROR_MEMORY, "out of memory for JSON");
}

// The code unit of an escape such as \u00e9, or KW_NONE if there is none at `escape`.
static uint32_t unit_at(const char *escape) {
    static const char hex[] = "0123456789abcdefABCDEF";
    if (escape[0] != '\\' || escape[1] != 'u' || strspn(escape + 2, hex) < 4) {
        return KW_NONE;
    }
    uint32_t unit = 0;
    for (int i = 2; i < 6; i++) {
        uint32_t place = (uint32_t)(strchr(hex, escape[i]) - hex);
        unit = 16 * unit + (place < 16 ? place : place - 6);
    }
    return unit;
}

static kw_status read_escape(parser *p) {
    enum {
        LENGTH = sizeof "\\u0000" - 1,
        HIGH_SURROGATES = 0xD800,
        LOW_SURROGATES = 0xDC00,
        SURROGATES = 0x400,
        FIRST_PAIRED = 0x10000
    };
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = p->next[1] != '\0' ? strchr(letters, p->next[1]) : NULL;
    if (letter != NULL) {
        kw_text_append(&p->strings, &meanings[letter - letters], 1);
        p->next += 2;
        return KW_OK;
    }
    uint32_t code = unit_at(p->next);
    if (code == KW_NONE) {
        return refuse(p, "invalid escape", "; write a backslash as \\\\, and a path with /");
    }
    uint32_t high = code - HIGH_SURROGATES, low = unit_at(p->next + LENGTH) - LOW_SURROGATES;
    if (high < SURROGATES && low < SURROGATES) {
        code = FIRST_PAIRED + high * SURROGATES + low;
        p->next += LENGTH;
    } else if (code == 0 || high < 2 * SURROGATES) {
        return refuse(p, "an escape that is no character", "");
    }
    kw_text_add_character(&p->strings, code);
    p->next += LENGTH;
    return KW_OK;
}

// Adds the rest of a string, and a zero, to `strings`.
static kw_status read_string(parser *p) {
    const char *quote = p->next - 1;
    for (;;) {
        const char *plain = p->next;
        while ((unsigned char)*p->next >= ' ' && *p->next != '"' && *p->next != '\\') {
            p->next++;
        }
        kw_text_append(&p->strings, plain, (size_t)(p->next - plain));
        if (*p->next == '"') {
            p->next++;
            kw_text_append(&p->strings, "", 1);
            return kw_text_status(&p->strings, p->error);
        }
        if (*p->next != '\\') {
            p->next = *p->next != '\0' ? quote : p->next;
            return refuse(p, "a string breaks off", "; close it, or write \\n and \\t");
        }
        KW_TRY(read_escape(p));
    }
}

// JSON is stricter than kw_parse_number: it has no +1, .5, 5. or 05.
static bool is_spelt_as_json(const char *number) {
    number += *number == '-';
    size_t whole = strspn(number, digits);
    return whole > 0 && (whole == 1 || *number != '0') &&
           (number[whole] != '.' || strspn(number + whole + 1, digits) > 0);
}

// Exact, which a double is not. False if it does not fit.
static bool parse_whole(kw_span token, int64_t *value) {
    bool negative = *token.begin == '-';
    int64_t below_zero = 0;
    for (const char *digit = token.begin + negative; digit < token.end; digit++) {
        if (below_zero < (INT64_MIN + (*digit - '0')) / 10) {
            return false;
        }
        below_zero = 10 * below_zero - (*digit - '0');
    }
    if (!negative && below_zero == INT64_MIN) {
        return false;
    }
    *value = negative ? below_zero : -below_zero;
    return true;
}

static kw_status read_word(parser *p, json_t **value) {
    kw_span token = token_at(p->next);
    double real = 0.0;
    int64_t whole = 0;
    if (kw_span_is(token, "true") || kw_span_is(token, "false")) {
        *value = json_boolean(*token.begin == 't');
    } else if (kw_span_is(token, "null")) {
        *value = json_null();
    } else if (!is_spelt_as_json(token.begin) || !kw_parse_number(token, '.', &real)) {
        return refuse(p, "expected a value",
                      "; write numbers as 0.5 or -2, and words in double quotes");
    } else if (token.begin + 1 + strspn(token.begin + 1, digits) < token.end) {
        *value = json_real(real);
    } else if (parse_whole(token, &whole)) {
        *value = json_integer(whole);
    } else {
        return refuse(p, "too big an integer", "; write a whole number of 2^63 or more in quotes");
    }
    p->next = token.end;
    return KW_OK;
}

// These recurse once for each level of nesting.
// NOLINTBEGIN(misc-no-recursion)
static kw_status read_value(parser *p, json_t **value);

static kw_status read_item(parser *p, json_t *list) {
    json_t *item = NULL;
    KW_TRY(read_value(p, &item));
    return json_array_append_new(list, item) == 0 ? KW_OK : out_of_memory(p);
}

static kw_status read_member(parser *p, json_t *object) {
    size_t key = p->strings.length;
    if (!take(p, '"')) {
        return refuse(p, "expected a key", "; keys go in double quotes");
    }
    const char *quote = p->next - 1;
    KW_TRY(read_string(p));
    if (json_object_get(object, p->strings.chars + key) != NULL) {
        p->next = quote;
        return refuse(p, "duplicate key", "");
    }
    if (!take(p, ':')) {
        return refuse(p, "expected ':'", "");
    }
    json_t *value = NULL;
    KW_TRY(read_value(p, &value));
    p->strings.length = key;
    return kw_put(object, p->strings.chars + key, value, p->error);
}

static kw_status read_contents(parser *p, json_t *container) {
    bool object = json_is_object(container);
    char close = object ? '}' : ']';
    if (take(p, close)) {
        return KW_OK;
    }
    do {
        KW_TRY(object ? read_member(p, container) : read_item(p, container));
    } while (take(p, ','));
    return take(p, close)
               ? KW_OK
               : refuse(p, object ? "expected '}'" : "expected ']'", "; is a comma missing?");
}

// On failure it leaves nothing to free.
static kw_status read_value(parser *p, json_t **value) {
    kw_status status = KW_OK;
    json_t *made = NULL;
    size_t string = p->strings.length;
    if (take(p, '{') || take(p, '[')) {
        made = p->next[-1] == '{' ? json_object() : json_array();
        status = made != NULL ? read_contents(p, made) : KW_OK;
    } else if (take(p, '"')) {
        KW_TRY(read_string(p));
        made = json_string_nocheck(p->strings.chars + string);
        p->strings.length = string;
    } else {
        status = read_word(p, &made);
    }
    if (status != KW_OK) {
        json_decref(made);
        return status;
    }
    *value = made;
    return made != NULL ? KW_OK : out_of_memory(p);
}
// NOLINTEND(misc-no-recursion)

kw_status kw_json_parse(const char **text, kw_memory *memory, json_t **root, kw_error *error) {
    parser p = {*text, {.memory = memory}, error};
    *root = NULL;
    kw_status status = peek(&p) == '{' || peek(&p) == '['
                           ? read_value(&p, root)
                           : refuse(&p, "expected '{'", "; it must start with {");
    if (status == KW_OK && peek(&p) != '\0') {
        json_decref(*root);
        *root = NULL;
        status = refuse(&p, "expected the end", "; is there a closing bracket too many?");
    }
    kw_text_free(&p.strings);
    *text = p.next;
    return status;
}
