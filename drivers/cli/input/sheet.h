/* A *sheet* is a file as rows of cells, whatever form it had. split.h makes one. A sequence, a list
 * of sets and a plot's columns are views of it. */
#ifndef NG_CLI_SHEET_H
#define NG_CLI_SHEET_H

#include "base/bytes.h"
#include "base/list.h"
#include "drivers/cli/input/text_file.h"

#define NO_COLUMN SIZE_MAX

typedef struct {
    uint32_t text;                      /* its place in the sheet's texts */
    uint32_t line : 31, starts_row : 1; /* a list on the command line has line 0 */
} sheet_cell;

/* A row past the last has no width. */
typedef struct {
    size_t first, width;
} sheet_row;

typedef struct {
    text_file file;
    ng_bytes texts, cells;
    char separator;      /* of a table's cells; 0 for lists and JSON */
    sheet_row header;    /* may have no width */
    size_t nameless;     /* 1 if the header leaves out the first column, as R's does */
    size_t body;         /* the first cell under the titles and the header */
    size_t labels;       /* such as "S =", before lists */
    bool is_nested;      /* its lists lie inside another */
    bool wraps;          /* a list goes on to another line, with no bracket to say so */
    bool is_series;      /* from pandas, so its first column is labels */
    bool ends_with_list; /* which may be empty, in its last column */
    bool has_wide_title; /* which may be a header that does not fit */
    bool goes_on;        /* it is from the OEIS, or ends with "..." */
    bool has_offset;
    int64_t offset; /* of an OEIS entry */
} sheet;

void sheet_free(sheet *in);

ng_status add_cell(sheet *in, const char *text, size_t length, uint32_t line, bool starts_row,
                   ng_error *error);

static inline sheet_cell *cells_of(const sheet *in) { return (void *)in->cells.data; }
static inline size_t cell_count(const sheet *in) { return in->cells.size / sizeof(sheet_cell); }
static inline char *cell_text(const sheet *in, size_t cell) {
    return (char *)in->texts.data + cells_of(in)[cell].text;
}

sheet_row row_at(const sheet *in, size_t first);
static inline sheet_row next_row(const sheet *in, sheet_row row) {
    return row_at(in, row.first + row.width);
}
#define FOR_EACH_ROW(row, in)                                                                      \
    for (sheet_row row = row_at(in, (in)->body); (row).width; (row) = next_row(in, row))

/* It is empty past the row's end. */
static inline const char *text_at(const sheet *in, sheet_row row, size_t column) {
    return column < row.width ? cell_text(in, row.first + column) : "";
}

/* Up to the last cell that is not empty. */
size_t filled_width(const sheet *in, sheet_row row);

const char *column_name(const sheet *in, size_t column);

/* In any letter case; or NO_COLUMN. */
size_t find_column(const sheet *in, const char *name);

/* By its name, or its number from 1. It refuses rows that do not line up. */
ng_status choose_column(const sheet *in, const char *name, size_t *column, ng_error *error);
ng_status require_even_rows(const sheet *in, ng_error *error);

/* Lists the columns, and then gives the advice. */
ng_status refuse_columns(const sheet *in, const char *advice, ng_error *error);

/* Lists the columns that may hold numbers: not those that are empty or hold only words, nor one
 * with no name, which holds the rows' labels. `*labels` gets that one, or NO_COLUMN. */
ng_status find_number_columns(const sheet *in, ng_list *columns, size_t *labels, ng_error *error);

/* The first row whose number in this column is not 1 to `most` above that of the row before. */
sheet_row first_break(const sheet *in, size_t column, int64_t most);

bool starts_like_number(const char *text);
bool opens_list(const char *text);

/* A number, a list, or what programs put for a missing value. */
bool looks_like_data(const char *text);

/* Gives a number's size, whatever its sign, and UINT64_MAX for any from there up. */
ng_status cell_number(const sheet *in, size_t cell, uint64_t *size, ng_error *error);
ng_status cell_natural(const sheet *in, size_t cell, uint64_t *value, ng_error *error);

/* Whether it is true, false, yes or no. */
bool cell_truth(const char *text, uint64_t *value);

/* These put the file's name and the line before the message. */
ng_status name_line(const sheet *in, uint32_t line, ng_status status, ng_error *error);
#define REFUSE_LINE(in, line, error, ...)                                                          \
    (ng_describe(error, __VA_ARGS__), name_line(in, line, NG_BAD_INPUT, error), NG_BAD_INPUT)
#define REFUSE_CELL(in, cell, error, ...)                                                          \
    REFUSE_LINE(in, cells_of(in)[cell].line, error, __VA_ARGS__)

#endif
