// Heights from a table of numbers or from a PGM image.
#include "data/height_map.h"

#include "data/centerline_table.h"

#include "base/float_mode.h"

#include <math.h>
#include <string.h>

enum {
    MOST_SAMPLES = 8193
};

static const double highest = 1e6;

typedef struct owned_map {
    kw_height_map map;
    kw_memory memory;
    KW_ARRAY(float) heights;
} owned_map;

static kw_status check_size(double columns, double rows, kw_error *error) {
    if (columns < 2 || columns > MOST_SAMPLES || rows < 2 || rows > MOST_SAMPLES) {
        return kw_fail(error, KW_ERROR_FORMAT,
                       "it has %.0f by %.0f heights, but must have from 2 to %d each way", columns,
                       rows, MOST_SAMPLES);
    }
    return KW_OK;
}

// The next number of a PGM's header, or 0. It takes the one space after the number too.
static double take_header_number(kw_span *rest) {
    for (bool comment = false; rest->begin < rest->end; rest->begin++) {
        comment = *rest->begin == '#' || (comment && *rest->begin != '\n');
        if (!comment && (unsigned char)*rest->begin > ' ') {
            break;
        }
    }
    kw_span word = {rest->begin, rest->begin};
    while (word.end < rest->end && (unsigned char)*word.end > ' ') {
        word.end++;
    }
    rest->begin = word.end + (word.end < rest->end);
    double number = 0.0;
    return kw_parse_number(word, '.', &number) ? floor(number) : 0.0;
}

static kw_status read_image(owned_map *into, kw_span rest, kw_error *error) {
    double columns = take_header_number(&rest);
    double rows = take_header_number(&rest);
    double white = take_header_number(&rest);
    KW_TRY(check_size(columns, rows, error));
    size_t count = (size_t)(columns * rows), depth = white > UINT8_MAX ? 2 : 1;
    if (white < 1 || white > UINT16_MAX || (size_t)(rest.end - rest.begin) < count * depth) {
        return kw_fail(error, KW_ERROR_FORMAT,
                       "expected a white level of 1 to 65535, then %lu pixels; is it cut short?",
                       (unsigned long)count);
    }
    KW_TRY(KW_RESERVE(&into->memory, into->heights, count, error));
    for (const uint8_t *at = (const uint8_t *)rest.begin; into->heights.count < count;
         at += depth) {
        *KW_PUSH(into->heights) = (float)((depth == 2 ? 256 * at[0] + at[1] : at[0]) / white);
    }
    into->map = (kw_height_map){(uint32_t)columns, (uint32_t)rows, NULL};
    return KW_OK;
}

static kw_span take_cell(kw_span *line, char separator) {
    *line = separator == ' ' ? kw_span_trim(*line) : *line;
    kw_span cell = {line->begin, line->begin};
    for (bool quoted = false; cell.end < line->end && (quoted || *cell.end != separator);
         cell.end++) {
        quoted ^= *cell.end == '"';
    }
    line->begin = cell.end + (cell.end < line->end);
    cell = kw_span_trim(cell);
    bool quoted = cell.end - cell.begin >= 2 && *cell.begin == '"' && cell.end[-1] == '"';
    return quoted ? (kw_span){cell.begin + 1, cell.end - 1} : cell;
}

// Spreadsheets pad short rows, and blank ones, with separators.
static kw_span without_padding(kw_span line) {
    while (line.begin < line.end && strchr(",; \t", line.end[-1]) != NULL) {
        line.end--;
    }
    return line;
}

static kw_status read_row(owned_map *into, kw_span line, char separator, kw_error *error) {
    uint32_t count = 0;
    for (; line.begin < line.end && count <= MOST_SAMPLES; count++) {
        kw_span cell = take_cell(&line, separator);
        double height = 0.0;
        char mark = '\0';
        if (!kw_csv_number(cell, &height, &mark) || fabs(height) > highest) {
            return kw_fail(error, KW_ERROR_FORMAT,
                           "expected a height within 1e6 m of 0 in column %lu, but found \"%.*s\"",
                           (unsigned long)count + 1, kw_span_quoted(cell), cell.begin);
        }
        KW_TRY(KW_RESERVE(&into->memory, into->heights, into->heights.count + 1, error));
        *KW_PUSH(into->heights) = (float)height;
    }
    if (into->map.rows++ > 0 && count != into->map.columns) {
        return kw_fail(error, KW_ERROR_FORMAT, "expected %lu heights as above, but found %lu",
                       (unsigned long)into->map.columns, (unsigned long)count);
    }
    into->map.columns = count;
    return check_size(count, into->map.rows > 1 ? into->map.rows : 2, error);
}

// Titles and a header may stand above the table. They start with a word, and are mostly words.
static bool is_title(kw_span line, char separator, uint32_t numbers) {
    kw_csv_row row;
    kw_csv_split(line, separator, &row);
    double value = 0.0;
    char mark = '\0';
    if (kw_csv_is_spreadsheet_error(line)) {
        return false;
    }
    return row.count < 2 ||
           (!kw_csv_number(row.cells[0], &value, &mark) && 2 * numbers <= row.count);
}

// Also a comment, and the fence round a block that was copied from Markdown.
static bool is_blank(kw_span line) {
    line = kw_span_trim(line);
    return line.begin == line.end || kw_span_is(line, "```") ||
           (*line.begin == '#' && !kw_csv_is_spreadsheet_error(line));
}

static kw_status read_table(owned_map *into, kw_span text, kw_error *error) {
    char separator = ',';
    kw_span line;
    for (unsigned long number = 1; kw_span_take_line(&text, &line); number++) {
        line = without_padding(line);
        if (is_blank(line)) {
            continue;
        }
        if (into->map.rows == 0) {
            uint32_t numbers = 0;
            separator = kw_csv_separator(line, &numbers);
            if (is_title(line, separator, numbers)) {
                continue;
            }
        }
        kw_status status = read_row(into, line, separator, error);
        if (status != KW_OK) {
            kw_error_prefix(error, "line %lu: ", number);
            return status;
        }
    }
    return check_size(into->map.columns, into->map.rows, error);
}

bool kw_is_height_image(const char *bytes, size_t size) {
    return bytes != NULL && size > 2 && memcmp(bytes, "P5", 2) == 0 &&
           (unsigned char)bytes[2] <= ' ';
}

static kw_status read_map(owned_map *into, const char *bytes, size_t size, kw_error *error) {
    if (kw_is_height_image(bytes, size)) {
        return read_image(into, (kw_span){bytes + 2, bytes + size}, error);
    }
    kw_text text = {.memory = &into->memory};
    kw_status status = kw_text_parse(&text, bytes, size, KW_MAX_HEIGHT_MAP_BYTES, error);
    status = status == KW_OK ? read_table(into, kw_text_span(&text), error) : status;
    kw_text_free(&text);
    return status;
}

kw_height_map *kw_height_map_parse(const void *bytes, size_t size, const kw_allocator *allocator,
                                   kw_error *error) {
    kw_memory memory;
    owned_map *made = kw_memory_start(&memory, allocator, error) == KW_OK
                          ? kw_allocate(&memory, 1, sizeof *made, error)
                          : NULL;
    if (made == NULL) {
        return NULL;
    }
    made->memory = memory;
    kw_float_mode mode = kw_float_mode_enter();
    kw_status status = read_map(made, bytes, size, error);
    kw_float_mode_leave(mode);
    if (status != KW_OK) {
        kw_height_map_destroy(&made->map);
        return NULL;
    }
    made->map.heights = made->heights.items;
    return &made->map;
}

kw_height_map *kw_height_map_load(const char *path, const kw_allocator *allocator,
                                  kw_error *error) {
    kw_memory memory;
    kw_text file = {.memory = &memory};
    kw_height_map *map = NULL;
    if (kw_memory_start(&memory, allocator, error) == KW_OK &&
        kw_text_read_bytes(&file, path, KW_MAX_HEIGHT_MAP_BYTES, error) == KW_OK) {
        map = kw_height_map_parse(file.chars, file.length, allocator, error);
        kw_error_prefix(map == NULL ? error : NULL, "%s: ", kw_path_quoted(path));
    }
    kw_text_free(&file);
    return map;
}

void kw_height_map_destroy(kw_height_map *map) {
    owned_map *owner = (owned_map *)map;
    if (owner != NULL) {
        KW_FREE(&owner->memory, owner->heights);
        kw_release(&owner->memory, owner, 1, sizeof *owner);
    }
}
