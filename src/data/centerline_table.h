// The cells of a centre-line CSV, and which column is which.
#ifndef KW_DATA_CENTERLINE_TABLE_H
#define KW_DATA_CENTERLINE_TABLE_H

#include "data/number.h"

#define KW_MAX_CSV_CELLS 64U

typedef struct kw_csv_row {
    // Trimmed, and without their quotes.
    kw_span cells[KW_MAX_CSV_CELLS];
    // Up to the last that is not empty. Any past KW_MAX_CSV_CELLS are left out.
    uint32_t count;
} kw_csv_row;

// Splits a line up to its comment. A `separator` of ' ' stands for any run of spaces and tabs.
void kw_csv_split(kw_span line, char separator, kw_csv_row *row);

// Whether it starts as a cell does that a spreadsheet could not work out: #N/A, #REF! and the like.
bool kw_csv_is_spreadsheet_error(kw_span line);

// The separator that finds most numbers in a line, and how many it finds.
char kw_csv_separator(kw_span line, uint32_t *numbers);

// Reads a number with either decimal mark, and says which it has, or 0 if it has none.
bool kw_csv_number(kw_span cell, double *value, char *mark);

typedef enum kw_column {
    KW_COLUMN_X,
    KW_COLUMN_Y,
    KW_COLUMN_RIGHT,
    KW_COLUMN_LEFT,
    KW_COLUMN_WIDTH,
    KW_COLUMN_HEIGHT,
    KW_COLUMN_BANKING,
    KW_COLUMN_KINDS
} kw_column;

typedef struct kw_columns {
    // The cell that holds each, or KW_NONE.
    uint32_t cells[KW_COLUMN_KINDS];
    // The most cells that a row may have.
    uint32_t count;
    bool named, degrees;
} kw_columns;

const char *kw_column_name(kw_column column);

// The columns of a file with no header: x, y, right, left.
kw_columns kw_columns_unnamed(void);

// Splits a line as a header, which may be a comment too, and returns how many names it knows.
uint32_t kw_columns_split_header(kw_span line, kw_csv_row *header);
kw_status kw_columns_read(const kw_csv_row *header, kw_columns *columns, kw_error *error);

// Takes a row that gives each column's unit. False if it is any other row.
bool kw_columns_take_units(const kw_csv_row *row, kw_columns *columns);

#endif
