// Reads a centre line. All before the header, or before the first row of numbers if there is no
// header, is a title. From there on every line must be a point, a comment or blank.
#include "data/centerline_table.h"

#include "base/float_mode.h"
#include "base/vec.h"

#include "kartwheel/centerline.h"

#define MAX_WIDTH 1000.0
#define MIN_WIDTH 0.1
#define MAX_BANKING 1.4
#define RADIANS_IN_DEGREE (KW_TAU_DOUBLE / 360.0)
// Ends that are within this many of the longest step are joined.
#define CLOSING_STEPS 1.5f

// The game sees only the first member.
typedef struct loaded_centerline {
    kw_centerline centerline;
    kw_memory memory;
    KW_ARRAY(kw_track_point) points;
} loaded_centerline;

typedef struct reader {
    kw_span rest;
    // The number of the line last taken.
    uint32_t line;
    kw_columns columns;
    char separator;
    // The decimal mark, once one has been seen.
    char mark;
} reader;

// Leaves the reader at the first line that should be a point.
static kw_status read_preamble(reader *r, kw_error *error) {
    reader scan = *r;
    kw_csv_row header = {0};
    // One name alone, such as "Width", may well be a title.
    uint32_t most_known = 1;
    bool found_numbers = false;
    for (kw_span line; kw_span_take_line(&scan.rest, &line); scan.line++) {
        uint32_t numbers;
        r->separator = kw_csv_separator(line, &numbers);
        kw_csv_row row;
        uint32_t known = kw_columns_split_header(line, &row);
        if (known > 1 && known >= most_known) {
            most_known = known;
            header = row;
            r->rest = scan.rest;
            r->line = scan.line + 1;
        } else if (numbers >= 2 && most_known == 1 && !found_numbers) {
            found_numbers = true;
            r->rest.begin = line.begin;
            r->line = scan.line;
        }
        if (numbers >= 3) {
            break;
        }
    }
    if (most_known > 1) {
        return kw_columns_read(&header, &r->columns, error);
    }
    r->columns = kw_columns_unnamed();
    return KW_OK;
}

static kw_status read_cell(reader *r, const kw_csv_row *row, kw_column column, double *value,
                           kw_error *error) {
    uint32_t index = r->columns.cells[column];
    const char *name = kw_column_name(column);
    if (index >= row->count || row->cells[index].begin == row->cells[index].end) {
        return kw_fail(error, KW_ERROR_FORMAT,
                       "expected a number for %s in column %u, found nothing", name,
                       (unsigned)index + 1);
    }
    kw_span cell = row->cells[index];
    char mark;
    if (!kw_csv_number(cell, value, &mark)) {
        return kw_fail(error, KW_ERROR_FORMAT,
                       "expected a number for %s in column %u, found \"%.*s\"", name,
                       (unsigned)index + 1, kw_span_quoted(cell), cell.begin);
    }
    if (mark != '\0' && r->mark != '\0' && mark != r->mark) {
        return kw_fail(
            error, KW_ERROR_FORMAT,
            "%s is \"%.*s\": expected the decimal mark '%c', as before, and no thousands "
            "separator",
            name, kw_span_quoted(cell), cell.begin, r->mark);
    }
    if (mark != '\0') {
        r->mark = mark;
    }
    return KW_OK;
}

static kw_status check_value(const reader *r, kw_column column, double value, kw_error *error) {
    double most = KW_MAX_COORDINATE, least = -most;
    const char *unit = "m";
    if (column == KW_COLUMN_BANKING) {
        most = r->columns.degrees ? floor(MAX_BANKING / RADIANS_IN_DEGREE) : MAX_BANKING;
        least = -most;
        unit = r->columns.degrees ? "degrees" : "rad (for degrees, call it banking_deg)";
    } else if (column >= KW_COLUMN_RIGHT && column <= KW_COLUMN_WIDTH) {
        least = 0.0;
        most = MAX_WIDTH;
    }
    if (value < least || value > most) {
        return kw_fail(error, KW_ERROR_FORMAT, "%s is %g: expected %g to %g %s",
                       kw_column_name(column), value, least, most, unit);
    }
    return KW_OK;
}

static kw_status read_point(reader *r, const kw_csv_row *row, kw_track_point *point,
                            kw_error *error) {
    if (row->count > r->columns.count) {
        return kw_fail(error, KW_ERROR_FORMAT, "found %u cells: expected %u, %s%s",
                       (unsigned)row->count, (unsigned)r->columns.count,
                       r->columns.named ? "as in the header"
                                        : "as x, y, right, left, unless a header names them",
                       r->separator == ',' ? " (decimal commas need semicolons between cells)"
                                           : "");
    }
    double values[KW_COLUMN_KINDS] = {0};
    for (kw_column column = 0; column < KW_COLUMN_KINDS; column++) {
        if (r->columns.cells[column] != KW_NONE) {
            KW_TRY(read_cell(r, row, column, &values[column], error));
            KW_TRY(check_value(r, column, values[column], error));
        }
    }
    if (r->columns.cells[KW_COLUMN_LEFT] == KW_NONE) {
        values[KW_COLUMN_LEFT] = values[KW_COLUMN_RIGHT] = values[KW_COLUMN_WIDTH] / 2.0;
    }
    if (values[KW_COLUMN_LEFT] + values[KW_COLUMN_RIGHT] < MIN_WIDTH) {
        return kw_fail(error, KW_ERROR_FORMAT, "the road has no width: expected 0.1 m or more");
    }
    double to_radians = r->columns.degrees ? RADIANS_IN_DEGREE : 1.0;
    *point = (kw_track_point){
        .position = {values[KW_COLUMN_X], values[KW_COLUMN_HEIGHT], 0.0 - values[KW_COLUMN_Y]},
        .left = (float)values[KW_COLUMN_LEFT],
        .right = (float)values[KW_COLUMN_RIGHT],
        .banking = (float)(values[KW_COLUMN_BANKING] * to_radians)};
    return KW_OK;
}

// Also the fence round a block that was copied from Markdown, and a comment that a spreadsheet has
// put in quotes.
static bool is_blank(const kw_csv_row *row, kw_span line) {
    bool quoted_comment = line.end - line.begin > 2 && line.begin[0] == '"' &&
                          line.begin[1] == '#' && line.begin[2] == ' ';
    return row->count == 0 || quoted_comment || kw_span_is(row->cells[0], "```");
}

static kw_status read_points(reader *r, loaded_centerline *loaded, kw_error *error) {
    for (kw_span line; kw_span_take_line(&r->rest, &line);) {
        r->line++;
        kw_csv_row row;
        kw_csv_split(line, r->separator, &row);
        uint32_t count = loaded->points.count;
        if (is_blank(&row, line) || (count == 0 && kw_columns_take_units(&row, &r->columns))) {
            continue;
        }
        if (count == KW_MAX_TRACK_POINTS) {
            return kw_fail(error, KW_ERROR_CAPACITY, "expected at most %d points",
                           KW_MAX_TRACK_POINTS);
        }
        KW_TRY(KW_RESERVE(&loaded->memory, loaded->points, count + 1, error));
        KW_TRY(read_point(r, &row, KW_PUSH(loaded->points), error));
    }
    return KW_OK;
}

static bool looks_closed(const kw_track_point *points, uint32_t count) {
    float longest = 0.0f;
    for (uint32_t i = 1; i < count; i++) {
        longest = kw_max(longest, kw_length(kw_offset(points[i - 1].position, points[i].position)));
    }
    // Ends that face away from each other are those of a straight, however near they are.
    kw_vec3 gap = kw_offset(points[count - 1].position, points[0].position);
    kw_vec3 last_step = kw_offset(points[count - 2].position, points[count - 1].position);
    bool doubles_back = kw_dot(gap, last_step) < -0.95f * kw_length(gap) * kw_length(last_step);
    return count >= 3 && kw_length(gap) <= CLOSING_STEPS * longest && !doubles_back;
}

static kw_status read_text(loaded_centerline *loaded, kw_span text, kw_error *error) {
    reader r = {.rest = text, .separator = ','};
    kw_status status = read_preamble(&r, error);
    if (status == KW_OK) {
        status = read_points(&r, loaded, error);
    }
    if (status != KW_OK) {
        kw_error_prefix(error, "line %u: ", (unsigned)r.line);
        return status;
    }
    if (loaded->points.count < 2) {
        return kw_fail(error, KW_ERROR_FORMAT,
                       "has %s: expected at least 2 rows of x, y, right, left",
                       loaded->points.count == 0 ? "no points" : "only one point");
    }
    kw_track_def *def = &loaded->centerline.track;
    *def = kw_track_defaults();
    def->points = loaded->points.items;
    def->point_count = loaded->points.count;
    def->closed = looks_closed(def->points, def->point_count);
    return KW_OK;
}

// Reads and frees `text`, if `status` says that it was decoded.
static kw_centerline *create(kw_text *text, kw_status status, kw_error *error) {
    kw_memory memory = {.allocator = text->memory->allocator};
    loaded_centerline *loaded =
        status == KW_OK ? kw_allocate(&memory, 1, sizeof *loaded, error) : NULL;
    if (loaded != NULL) {
        loaded->memory = memory;
        kw_float_mode mode = kw_float_mode_enter();
        status = read_text(loaded, kw_text_span(text), error);
        kw_float_mode_leave(mode);
    }
    kw_text_free(text);
    if (loaded != NULL && status != KW_OK) {
        kw_centerline_destroy(&loaded->centerline);
        return NULL;
    }
    return (kw_centerline *)loaded;
}

kw_centerline *kw_centerline_load(const char *path, const kw_allocator *allocator,
                                  kw_error *error) {
    kw_memory memory;
    if (kw_require(path, "path", error) != KW_OK ||
        kw_memory_start(&memory, allocator, error) != KW_OK) {
        return NULL;
    }
    kw_text text = {.memory = &memory};
    kw_status status = kw_text_read_file(&text, path, KW_MAX_CENTERLINE_BYTES, error);
    kw_centerline *line = create(&text, status, error);
    kw_error_prefix(line == NULL && status == KW_OK ? error : NULL, "%s: ", kw_path_quoted(path));
    return line;
}

kw_centerline *kw_centerline_parse(const void *bytes, size_t size, const kw_allocator *allocator,
                                   kw_error *error) {
    kw_memory memory;
    if (kw_require(bytes, "bytes", error) != KW_OK ||
        kw_memory_start(&memory, allocator, error) != KW_OK) {
        return NULL;
    }
    kw_text text = {.memory = &memory};
    return create(&text, kw_text_parse(&text, bytes, size, KW_MAX_CENTERLINE_BYTES, error), error);
}

void kw_centerline_destroy(kw_centerline *centerline) {
    if (centerline != NULL) {
        loaded_centerline *loaded = (loaded_centerline *)centerline;
        KW_FREE(&loaded->memory, loaded->points);
        kw_release(&loaded->memory, loaded, 1, sizeof *loaded);
    }
}
