#include "data/centerline_table.h"

#include <string.h>

// In order of preference: a comma may be a decimal mark, and a space may be padding.
static const char separators[] = {';', '\t', ',', ' '};

#define WORD_SIZE 32

// Names and units are compared in lower case, with only their letters and digits.
static const char *const names[KW_COLUMN_KINDS][6] = {
    [KW_COLUMN_X] = {"x"},
    [KW_COLUMN_Y] = {"y"},
    [KW_COLUMN_RIGHT] = {"right", "wtrright", "wright", "widthright", "rightwidth"},
    [KW_COLUMN_LEFT] = {"left", "wtrleft", "wleft", "widthleft", "leftwidth"},
    [KW_COLUMN_WIDTH] = {"width", "trackwidth", "roadwidth"},
    [KW_COLUMN_HEIGHT] = {"z", "height", "elevation", "altitude"},
    [KW_COLUMN_BANKING] = {"banking", "bank"},
};
static const char *const metres[] = {"", "m", "metres", "meters", NULL};
static const char *const radians[] = {"", "rad", "radians", NULL};
static const char *const degrees[] = {"deg", "degrees", NULL};
// Refused by name, so that such a column is not passed over as someone else's.
static const char *const other_units[] = {"mm", "cm", "km", "ft", "feet", "yd", "percent", NULL};

static bool starts_comment(const char *at, const char *end) {
    return *at == '#' || (*at == '/' && at + 1 < end && at[1] == '/');
}

static kw_span unquote(kw_span cell) {
    cell = kw_span_trim(cell);
    bool quoted = cell.end - cell.begin >= 2 && *cell.begin == '"' && cell.end[-1] == '"';
    return quoted ? kw_span_trim((kw_span){cell.begin + 1, cell.end - 1}) : cell;
}

// A comment starts a line or follows a space, so that a cell such as #N/A is still a cell.
static const char *cell_end(kw_span line, const char *at, char separator) {
    for (bool quoted = false; at < line.end; at++) {
        quoted ^= *at == '"';
        bool separates = *at == separator || (separator == ' ' && *at == '\t');
        bool follows_space = at == line.begin || at[-1] == ' ';
        if (!quoted && (separates || (follows_space && starts_comment(at, line.end)))) {
            break;
        }
    }
    return at;
}

bool kw_csv_is_spreadsheet_error(kw_span line) {
    static const char *const errors[] = {"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!", "#NAME?"};
    for (size_t i = 0; i < KW_COUNT_OF(errors); i++) {
        size_t length = strlen(errors[i]);
        if ((size_t)(line.end - line.begin) >= length &&
            memcmp(line.begin, errors[i], length) == 0) {
            return true;
        }
    }
    return false;
}

void kw_csv_split(kw_span line, char separator, kw_csv_row *row) {
    row->count = 0;
    const char *at = line.begin;
    for (uint32_t index = 0; index < KW_MAX_CSV_CELLS;) {
        const char *from = kw_csv_is_spreadsheet_error((kw_span){at, line.end}) ? at + 1 : at;
        const char *end = cell_end(line, from, separator);
        kw_span cell = unquote((kw_span){at, end});
        if (cell.begin < cell.end) {
            row->cells[index++] = cell;
            row->count = index;
        } else if (separator != ' ') {
            row->cells[index++] = cell;
        }
        if (end == line.end || starts_comment(end, line.end)) {
            break;
        }
        at = end + 1;
    }
}

bool kw_csv_number(kw_span cell, double *value, char *mark) {
    static const char minus[] = "\xe2\x88\x92"; // The typographer's, U+2212.
    size_t length = (size_t)(cell.end - cell.begin);
    bool negative = length > 3 && memcmp(cell.begin, minus, 3) == 0 && cell.begin[3] != '-';
    *mark = memchr(cell.begin, '.', length) != NULL ? '.' : '\0';
    if (memchr(cell.begin, ',', length) != NULL) {
        *mark = ',';
    }
    cell.begin += negative ? 3 : 0;
    if (!kw_parse_number(cell, *mark == ',' ? ',' : '.', value)) {
        return false;
    }
    *value = negative ? -*value : *value;
    return true;
}

char kw_csv_separator(kw_span line, uint32_t *numbers) {
    char best = ',';
    *numbers = 0;
    for (size_t i = 0; i < KW_COUNT_OF(separators); i++) {
        kw_csv_row row;
        kw_csv_split(line, separators[i], &row);
        uint32_t found = 0;
        for (uint32_t k = 0; k < row.count; k++) {
            double value;
            char mark;
            found += kw_csv_number(row.cells[k], &value, &mark);
        }
        // Any sentence has spaces, so they count only where most of the words are numbers.
        if (found > *numbers && (separators[i] != ' ' || 2 * found > row.count)) {
            *numbers = found;
            best = separators[i];
        }
    }
    return best;
}

static void plain_word(kw_span cell, char word[WORD_SIZE]) {
    size_t length = 0;
    for (const char *at = cell.begin; at < cell.end && length + 4 < WORD_SIZE; at++) {
        if (*at >= 'A' && *at <= 'Z') {
            word[length++] = (char)(*at - 'A' + 'a');
        } else if ((*at >= 'a' && *at <= 'z') || (*at >= '0' && *at <= '9')) {
            word[length++] = *at;
        } else if (*at == '\xc2' && at + 1 < cell.end && at[1] == '\xb0') { // The degree sign.
            memcpy(word + length, "deg", 3);
            length += 3;
        }
    }
    word[length] = '\0';
}

static bool is_one_of(const char *word, const char *const *words) {
    while (*words != NULL && strcmp(word, *words) != 0) {
        words++;
    }
    return *words != NULL;
}

static bool suits(kw_column column, const char *unit) {
    return column == KW_COLUMN_BANKING ? is_one_of(unit, radians) || is_one_of(unit, degrees)
                                       : is_one_of(unit, metres);
}

// The column that a cell names, or KW_COLUMN_KINDS. `unit` is what follows the name.
static kw_column column_named(kw_span cell, char unit[WORD_SIZE]) {
    char word[WORD_SIZE];
    plain_word(cell, word);
    for (kw_column column = 0; column < KW_COLUMN_KINDS; column++) {
        for (const char *const *name = names[column]; *name != NULL; name++) {
            size_t length = strlen(*name);
            if (strncmp(word, *name, length) == 0 &&
                (suits(column, word + length) || is_one_of(word + length, other_units))) {
                memcpy(unit, word + length, strlen(word + length) + 1);
                return column;
            }
        }
    }
    return KW_COLUMN_KINDS;
}

const char *kw_column_name(kw_column column) {
    return names[column][0];
}

kw_columns kw_columns_unnamed(void) {
    return (kw_columns){.cells = {0, 1, 2, 3, KW_NONE, KW_NONE, KW_NONE}, .count = 4};
}

uint32_t kw_columns_split_header(kw_span line, kw_csv_row *header) {
    line = kw_span_trim(line);
    while (line.begin < line.end && (*line.begin == '#' || *line.begin == '/')) {
        line.begin++;
    }
    uint32_t most = 0;
    for (size_t i = 0; i < KW_COUNT_OF(separators); i++) {
        kw_csv_row row;
        kw_csv_split(line, separators[i], &row);
        uint32_t known = 0;
        for (uint32_t k = 0; k < row.count; k++) {
            char unit[WORD_SIZE];
            known += column_named(row.cells[k], unit) != KW_COLUMN_KINDS;
        }
        // A sentence that speaks of x and y is not a header.
        if (known > most && (separators[i] != ' ' || known == row.count)) {
            most = known;
            *header = row;
        }
    }
    return most;
}

static kw_status check_complete(const kw_columns *columns, kw_error *error) {
    const uint32_t *cells = columns->cells;
    bool whole_width = cells[KW_COLUMN_WIDTH] != KW_NONE && cells[KW_COLUMN_RIGHT] == KW_NONE &&
                       cells[KW_COLUMN_LEFT] == KW_NONE;
    for (kw_column column = 0; column <= (whole_width ? KW_COLUMN_Y : KW_COLUMN_LEFT); column++) {
        if (cells[column] == KW_NONE) {
            return kw_fail(error, KW_ERROR_FORMAT,
                           "the header has no column \"%s\": expected x, y, and either right and "
                           "left, or width",
                           kw_column_name(column));
        }
    }
    return KW_OK;
}

kw_status kw_columns_read(const kw_csv_row *header, kw_columns *columns, kw_error *error) {
    *columns = (kw_columns){.count = header->count, .named = true};
    for (kw_column column = 0; column < KW_COLUMN_KINDS; column++) {
        columns->cells[column] = KW_NONE;
    }
    for (uint32_t i = 0; i < header->count; i++) {
        kw_span cell = header->cells[i];
        char unit[WORD_SIZE];
        kw_column column = column_named(cell, unit);
        if (column == KW_COLUMN_KINDS) {
            continue;
        }
        if (!suits(column, unit)) {
            return kw_fail(error, KW_ERROR_FORMAT, "the column \"%.*s\" is in %s: expected %s",
                           kw_span_quoted(cell), cell.begin, unit,
                           column == KW_COLUMN_BANKING ? "rad or deg" : "metres");
        }
        if (columns->cells[column] != KW_NONE) {
            return kw_fail(
                error, KW_ERROR_FORMAT, "columns %u and %u are both \"%s\": expected one",
                (unsigned)columns->cells[column] + 1, (unsigned)i + 1, kw_column_name(column));
        }
        columns->cells[column] = i;
        columns->degrees |= is_one_of(unit, degrees);
    }
    return check_complete(columns, error);
}

bool kw_columns_take_units(const kw_csv_row *row, kw_columns *columns) {
    bool in_degrees = columns->degrees, any = false;
    for (kw_column column = 0; column < KW_COLUMN_KINDS; column++) {
        char unit[WORD_SIZE] = "";
        if (columns->cells[column] < row->count) {
            kw_span cell = row->cells[columns->cells[column]];
            plain_word(cell, unit);
            any |= unit[0] != '\0' || kw_span_is(cell, "-");
        }
        if (!suits(column, unit)) {
            return false;
        }
        in_degrees |= is_one_of(unit, degrees);
    }
    columns->degrees = in_degrees;
    return any;
}
