// Reading a file, and telling its encoding from its bytes.
#include "data/text.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#endif

enum {
    BYTE_ORDER_MARK = 0xFEFF,
    DOS_END_OF_FILE = 0x1A,
    HIGH_SURROGATES = 0xD800,
    LOW_SURROGATES = 0xDC00,
    AFTER_SURROGATES = 0xE000,
    FIRST_PAIRED = 0x10000,
    LAST_CHARACTER = 0x10FFFF,
    CHUNK = 16384
};

typedef struct decoder {
    const uint8_t *next, *end;
    // Bytes in a code unit.
    uint32_t width;
    bool big_endian;
} decoder;

static uint32_t take_unit(decoder *from) {
    if ((size_t)(from->end - from->next) < from->width) {
        from->next = from->end;
        return KW_NONE;
    }
    uint32_t unit = 0;
    for (uint32_t i = 0; i < from->width; i++) {
        unit = unit << 8 | from->next[from->big_endian ? i : from->width - 1 - i];
    }
    from->next += from->width;
    return unit;
}

static bool is_character(uint32_t code) {
    return code < HIGH_SURROGATES || (code >= AFTER_SURROGATES && code <= LAST_CHARACTER);
}

// These files start with a byte-order mark or an ASCII character, which only the right width and
// order read as one.
static decoder choose_decoder(const uint8_t *bytes, size_t size) {
    for (uint32_t form = 0; form < 4; form++) {
        decoder wide = {bytes, bytes + size, form < 2 ? 4 : 2, form % 2 == 1};
        decoder trial = wide;
        uint32_t first = take_unit(&trial);
        if (first == BYTE_ORDER_MARK || (first > 0 && first < 0x80)) {
            return wide;
        }
    }
    return (decoder){bytes, bytes + size, 1, false};
}

static uint32_t windows_1252(uint32_t byte) {
    // It differs from Latin-1 only from 0x80 to 0x9F.
    static const uint16_t row[32] = {0x20AC, 0x81,   0x201A, 0x192,  0x201E, 0x2026, 0x2020, 0x2021,
                                     0x2C6,  0x2030, 0x160,  0x2039, 0x152,  0x8D,   0x17D,  0x8F,
                                     0x90,   0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014,
                                     0x2DC,  0x2122, 0x161,  0x203A, 0x153,  0x9D,   0x17E,  0x178};
    return byte >= 0x80 && byte < 0xA0 ? row[byte - 0x80] : byte;
}

// The character that `lead` begins in UTF-8 or, if it begins none, is in Windows-1252.
static uint32_t finish_narrow(decoder *from, uint32_t lead) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, FIRST_PAIRED};
    size_t more = (size_t)(lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
    bool valid = more > 0 && lead < 0xF8 && more <= (size_t)(from->end - from->next);
    uint32_t code = lead & (0x3FU >> more);
    for (size_t i = 0; valid && i < more; i++) {
        valid = (from->next[i] & 0xC0) == 0x80;
        code = code << 6 | (from->next[i] & 0x3FU);
    }
    if (!valid || code < smallest[more] || !is_character(code)) {
        return windows_1252(lead);
    }
    from->next += more;
    return code;
}

static uint32_t take_character(decoder *from) {
    uint32_t code = take_unit(from);
    if (from->width == 1) {
        return code < 0x80 ? code : finish_narrow(from, code);
    }
    if (from->width == 2 && code >= HIGH_SURROGATES && code < LOW_SURROGATES) {
        uint32_t low = take_unit(from);
        if (low >= LOW_SURROGATES && low < AFTER_SURROGATES) {
            return FIRST_PAIRED + ((code - HIGH_SURROGATES) << 10) + (low - LOW_SURROGATES);
        }
    }
    return code;
}

void kw_text_add_character(kw_text *text, uint32_t code) {
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    size_t more = (size_t)(code >= 0x80) + (code >= 0x800) + (code >= FIRST_PAIRED);
    char bytes[4] = {(char)(leads[more] | code >> 6 * more)};
    for (size_t i = 1; i <= more; i++) {
        bytes[i] = (char)(0x80 | (code >> 6 * (more - i) & 0x3F));
    }
    kw_text_append(text, bytes, more + 1);
}

// Most files are plain ASCII, which is copied in runs.
static void copy_plain_run(kw_text *text, decoder *from) {
    const uint8_t *begin = from->next;
    while (from->next < from->end &&
           ((*from->next >= ' ' && *from->next < 0x80) || *from->next == '\n')) {
        from->next++;
    }
    kw_text_append(text, (const char *)begin, (size_t)(from->next - begin));
}

static kw_status refuse_character(const kw_text *text, kw_error *error) {
    unsigned long line = 1;
    for (size_t i = 0; i < text->length; i++) {
        line += text->chars[i] == '\n';
    }
    return kw_fail(error, KW_ERROR_FORMAT,
                   "line %lu: expected text in UTF-8, UTF-16 or UTF-32, but found binary data",
                   line);
}

kw_status kw_text_decode(kw_text *text, const void *bytes, size_t size, kw_error *error) {
    KW_TRY(kw_require(size > 0 ? bytes : "", "the text", error));
    decoder from = choose_decoder(size > 0 ? bytes : "", size);
    bool after_return = false;
    kw_text_add(text, "");
    while (from.next < from.end) {
        uint32_t code = take_character(&from);
        if (code == 0 && from.next == from.end) {
            break; // A C string's terminator, counted in its size.
        }
        if (code == 0 || !is_character(code)) {
            return refuse_character(text, error);
        }
        if (code != BYTE_ORDER_MARK && code != DOS_END_OF_FILE && !(after_return && code == '\n')) {
            kw_text_add_character(text, code == '\r' ? '\n' : code);
        }
        after_return = code == '\r';
        if (from.width == 1 && !after_return) {
            copy_plain_run(text, &from);
        }
    }
    return kw_text_status(text, error);
}

static kw_status refuse_size(size_t limit, kw_error *error) {
    return kw_fail(error, KW_ERROR_CAPACITY, "it is larger than the limit of %lu bytes",
                   (unsigned long)limit);
}

kw_status kw_text_parse(kw_text *text, const void *bytes, size_t size, size_t limit,
                        kw_error *error) {
    return size <= limit ? kw_text_decode(text, bytes, size, error) : refuse_size(limit, error);
}

static FILE *open_to_read(const char *path) {
#ifdef _WIN32
    wchar_t wide[4096];
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, 4096) > 0) {
        return _wfopen(wide, L"rb");
    }
#endif
    return fopen(path, "rb");
}

static kw_status read_bytes(FILE *file, size_t limit, kw_text *bytes, kw_error *error) {
    // A file that can seek is refused at once if it has a byte past the limit. A pipe is counted.
    bool too_large = false;
    if (fseek(file, (long)limit, SEEK_SET) == 0) {
        too_large = fgetc(file) != EOF;
        rewind(file);
    }
    char chunk[CHUNK];
    for (size_t got = CHUNK; got == CHUNK && !too_large && !bytes->failed;) {
        got = fread(chunk, 1, CHUNK, file);
        kw_text_append(bytes, chunk, got);
        too_large = bytes->length > limit;
    }
    if (ferror(file)) {
        return kw_fail(error, KW_ERROR_IO, "cannot be read: %s", strerror(errno));
    }
    return too_large ? refuse_size(limit, error) : kw_text_status(bytes, error);
}

static kw_status name_file(const char *path, kw_status status, kw_error *error) {
    if (status != KW_OK) {
        kw_error_prefix(error, "%s: ", kw_path_quoted(path));
    }
    return status;
}

kw_status kw_text_read_bytes(kw_text *bytes, const char *path, size_t limit, kw_error *error) {
    KW_TRY(kw_require(path, "path", error));
    FILE *file = open_to_read(path);
    if (file == NULL) {
        return name_file(path, kw_fail(error, KW_ERROR_IO, "cannot be opened: %s", strerror(errno)),
                         error);
    }
    kw_status status = read_bytes(file, limit, bytes, error);
    (void)fclose(file);
    return name_file(path, status, error);
}

kw_status kw_text_read_file(kw_text *text, const char *path, size_t limit, kw_error *error) {
    kw_text bytes = {.memory = text->memory};
    kw_status status = kw_text_read_bytes(&bytes, path, limit, error);
    if (status == KW_OK) {
        status = name_file(path, kw_text_decode(text, bytes.chars, bytes.length, error), error);
    }
    kw_text_free(&bytes);
    return status;
}
