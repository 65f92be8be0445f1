#include "drivers/cli/input/forms/plain_list.h"

#include <stdio.h>

typedef struct {
    size_t rows;
    span first_line;
    bool has_commas;                  /* in the first row */
    bool first_goes_on, last_goes_on; /* whether these rows end with a comma */
    bool is_series;                   /* so its first column is an index of any kind */
} shape;

title describe_title(span line) {
    title found = {.line = line,
                   .has_commas = memchr(line.start, ',', line.length) ||
                                 memchr(line.start, ';', line.length)};
    for (span cell; next_cell(&line, &cell); found.cells++) {
        if (!found.cells) found.first = cell;
        found.last = cell;
        found.numbers += is_all_digits(cell);
    }
    return found;
}

bool is_pandas_footer(span line) {
    return !strncmp(line.start, "dtype: ", 7) ||
           (!strncmp(line.start, "Name: ", 6) && memmem(line.start, line.length, ", dtype: ", 9));
}

static bool ends_with_comma(span line) {
    while (line.length && strchr(" \t", line.start[line.length - 1])) line.length--;
    return line.length && line.start[line.length - 1] == ',';
}

static ng_status read_rows(sequence *terms, const char *text, shape *found, ng_error *error) {
    for (span line; next_line(&text, &line);) {
        if (is_pandas_footer(line) && !text[strspn(text, " \t\n")]) {
            found->is_series = true;
            note_skipped(terms, "the footer", line);
            break;
        }
        const size_t before = terms->values.count;
        for (span rest = line, cell; next_cell(&rest, &cell);)
            NG_TRY(add_cell(terms, cell, terms->values.count == before, error));
        if (terms->values.count == before) continue;
        found->last_goes_on = ends_with_comma(line) || terms->has_trailed_off;
        if (found->rows++) continue;
        found->first_line = line;
        found->first_goes_on = ends_with_comma(line);
        found->has_commas = describe_title(line).has_commas;
    }
    return NG_OK;
}

/* pandas heads a column that has no name with a 0. */
static void drop_pandas_header(sequence *terms, shape *found) {
    if (found->rows < 2 || row_width(terms, 0) != 1 || terms->values.items[0] ||
        row_width(terms, 1) != 2 || found->first_goes_on)
        return;
    const char *const start = found->first_line.start;
    const bool has_empty_cell = strchr(",;\t", start[strspn(start, "\"")]);
    if (!has_empty_cell && (*start != ' ' || terms->values.items[1])) return;
    note_skipped(terms, "the header", found->first_line);
    keep_column(terms, 1, 1);
    found->rows--;
    found->is_series = true;
}

/* Whether a line break with no comma may have cut one number of a rising list in two. */
static bool may_be_cut(const sequence *terms, size_t second) {
    const span head = term_text(terms, second - 1);
    const span tail = term_text(terms, second);
    if (head.start[head.length] != '\n' || tail.start[-1] != '\n') return false;
    char both[96];
    snprintf(both, sizeof both, "%.*s%.*s", SHOWN(head), SHOWN(tail));
    const uint64_t joined = strtoull(both, NULL, 10);
    const uint64_t *const at = terms->values.items + second;
    if (second > 1 && joined <= at[-2]) return false;
    if (second + 1 < terms->values.count) return joined < at[1];
    return at[-1] >= at[0] || (second > 1 && at[-2] >= at[-1]);
}

static ng_status accept_list(const sequence *terms, shape found, ng_error *error) {
    for (size_t at = row_width(terms, 0); found.has_commas && at < terms->values.count;
         at += row_width(terms, at))
        if (may_be_cut(terms, at))
            return blame_term(terms, at,
                              NG_FAIL(error, NG_BAD_INPUT,
                                      "'%.*s' has no comma before it, so it may be the rest of the "
                                      "number above",
                                      SHOWN(term_text(terms, at))),
                              error);
    return NG_OK;
}

static ng_status refuse_columns(const sequence *terms, size_t width, ng_error *error) {
    return blame_term(
        terms, 0,
        NG_FAIL(error, NG_BAD_INPUT,
                "there are %zu columns, and no telling which holds the terms. Choose "
                "one with --column, or if this is one list, end its lines with commas",
                width),
        error);
}

static ng_status read_one_row(sequence *terms, shape found, title above, ng_error *error) {
    const size_t width = terms->values.count;
    if (width > 2 && above.has_commas && above.cells == width)
        return refuse_columns(terms, width, error);
    if (width != 2) return NG_OK;
    if (terms->is_bfile) return pair_with_indices(terms, error);
    if (found.has_commas && !above.cells) return NG_OK;
    return blame_term(
        terms, 0,
        NG_FAIL(error, NG_BAD_INPUT,
                "this could be two terms, or an index and a value. Put one term on each line"),
        error);
}

static ng_status read_shape(sequence *terms, shape found, title above, ng_error *error) {
    const size_t width = row_width(terms, 0);
    const size_t other = first_other_row(terms, width);
    const bool is_table = other == terms->values.count;
    const bool is_numbered = rows_are_numbered(terms);
    if (found.is_series && is_table && width == 2 && !is_numbered) {
        keep_column(terms, 1, 2);
        return NG_OK;
    }
    if (found.rows == 1 && !found.is_series) return read_one_row(terms, found, above, error);
    terms->may_go_on |= is_table && width == 1;
    if (is_table && width == 1) return NG_OK;
    /* A spreadsheet pads every row with commas, and a list has none after its last term. */
    const bool is_padded = found.first_goes_on && found.last_goes_on;
    const bool wraps = found.first_goes_on && !(is_padded && is_numbered && width > 1);
    if (wraps) return accept_list(terms, found, error);
    if (is_table)
        return width == 2 ? pair_with_indices(terms, error) : refuse_columns(terms, width, error);
    const bool ends_short = other + 2 == terms->values.count && found.rows > 2;
    if (width > 2 && !is_numbered && (row_width(terms, other) != 2 || ends_short))
        return accept_list(terms, found, error);
    return blame_term(terms, other,
                      NG_FAIL(error, NG_BAD_INPUT,
                              "this line has %zu numbers, where the lines before have %zu",
                              row_width(terms, other), width),
                      error);
}

/* A title's last number may be the first term, with a word before it. It cannot be if it is out of
 * order in a list of one to a line, unless it stands as in "S = 7". */
static bool may_end_with_a_term(const sequence *terms, title above) {
    if (!is_all_digits(above.last) || terms->has_indices) return false;
    const char *before = above.last.start;
    while (before > above.line.start && strchr(" \t", before[-1])) before--;
    const bool is_one_to_a_line = first_other_row(terms, 1) == terms->values.count;
    return strchr("=:,;{[(", before[-1]) || !is_one_to_a_line ||
           strtoull(above.last.start, NULL, 10) < terms->values.items[0];
}

static ng_status refuse_title(const sequence *terms, title above, ng_error *error) {
    return blame_place(terms, above.line.start,
                       NG_FAIL(error, NG_BAD_INPUT,
                               "'%.*s' is not a number. If this line is a title, start it with #",
                               SHOWN(above.first)),
                       error);
}

ng_status read_plain(sequence *terms, const char *text, title above, bool is_list,
                     ng_error *error) {
    shape found = {0};
    NG_TRY(read_rows(terms, text, &found, error));
    if (!terms->values.count) return NG_OK;
    if (is_list) return accept_list(terms, found, error);
    drop_pandas_header(terms, &found);
    const size_t width = row_width(terms, 0);
    /* What was taken for a title may be a row with a bad cell, or may name an empty column. */
    if (is_all_digits(above.last) && above.cells == width) return refuse_title(terms, above, error);
    if (above.has_commas && above.cells == 2 && width == 1 && found.first_goes_on)
        return blame_place(terms, above.line.start,
                           NG_FAIL(error, NG_BAD_INPUT,
                                   "this names two columns, but the row below fills only one"),
                           error);
    NG_TRY(read_shape(terms, found, above, error));
    return may_end_with_a_term(terms, above) ? refuse_title(terms, above, error) : NG_OK;
}
