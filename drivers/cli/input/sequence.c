#include "drivers/cli/input/sequence.h"

#include "base/compiler.h"

#include <strings.h>

/* Where a table has several of these, the earlier is the index. */
static const char *const index_names[] = {"heap", "board", "n", "index"};

static ng_status keep_filled_cells(sheet *in, ng_error *error) {
    size_t kept = 0;
    for (size_t i = in->body; i < cell_count(in); i++) {
        if (!*cell_text(in, i)) continue;
        if (kept && !cells_of(in)[i].starts_row && !*cell_text(in, i - 1))
            return REFUSE_CELL(in, i, error, "'%.40s' follows a missing value", cell_text(in, i));
        cells_of(in)[kept++] = cells_of(in)[i];
    }
    in->cells.size = kept * sizeof(sheet_cell);
    return NG_OK;
}

/* A column may end before the others do. */
static ng_status keep_column(sheet *in, size_t column, ng_error *error) {
    size_t kept = 0;
    uint32_t gap = 0;
    FOR_EACH_ROW (row, in) {
        const bool is_filled = *text_at(in, row, column);
        if (is_filled && gap) return REFUSE_LINE(in, gap, error, "column %zu is empty", column + 1);
        if (is_filled) cells_of(in)[kept++] = cells_of(in)[row.first + column];
        else if (!gap) gap = cells_of(in)[row.first].line;
    }
    in->cells.size = kept * sizeof(sheet_cell);
    return NG_OK;
}

static bool counts_up(const sheet *in, size_t column) { return !first_break(in, column, 1).width; }

/* Every line ends with a comma, and the second goes on rising from the first. */
static bool is_list_in_lines(const sheet *in) {
    const sheet_row first = row_at(in, in->body);
    FOR_EACH_ROW (row, in)
        if (filled_width(in, row) + 1 != row.width) return false;
    return first.width > 3 && strtoull(text_at(in, first, first.width - 2), NULL, 10) <
                                  strtoull(text_at(in, next_row(in, first), 0), NULL, 10);
}

/* One row is a list, unless it may be one row of a b-file. */
static ng_status is_one_list(const sheet *in, const sequence_wanted *wanted, bool *is_list,
                             ng_error *error) {
    const sheet_row first = row_at(in, in->body);
    const bool is_alone = !next_row(in, first).width;
    if (in->header.width || in->is_series) return NG_OK;
    const bool is_spaced = in->separator == ' ' || in->separator == '\t';
    const bool may_be_pair =
        is_alone && filled_width(in, first) == 2 && (is_spaced || in->is_nested);
    *is_list = wanted->is_any_list
                   ? is_alone || first.width == 1 || !counts_up(in, 0)
                   : (is_alone && !may_be_pair) || (is_list_in_lines(in) && !counts_up(in, 0));
    if (*is_list || !may_be_pair || (wanted->is_bfile && is_spaced)) return NG_OK;
    return REFUSE_CELL(in, first.first, error,
                       "this could be two terms, or an index and a value. Put one term on each "
                       "line, or choose a --column");
}

static bool names_an_index(const char *name) {
    for (size_t i = 0; i < NG_LENGTH(index_names); i++)
        if (!strcasecmp(name, index_names[i])) return true;
    return false;
}

/* By its name, or else by how its numbers run. `*has_rival` if another would give other indices. */
static size_t find_index_column(const sheet *in, size_t values, const ng_list *numeric,
                                bool *has_rival) {
    for (size_t i = 0; i < NG_LENGTH(index_names); i++) {
        const size_t named = find_column(in, index_names[i]);
        if (named != NO_COLUMN && named != values) return named;
    }
    const sheet_row first = row_at(in, in->body);
    size_t found = NO_COLUMN;
    for (size_t i = 0; next_row(in, first).width && i < numeric->count; i++) {
        const size_t column = numeric->items[i];
        if (column == values || !counts_up(in, column)) continue;
        if (found == NO_COLUMN) found = column;
        *has_rival |= strcmp(text_at(in, first, found), text_at(in, first, column)) != 0;
    }
    if (found != NO_COLUMN || !numeric->count || *numeric->items == values) return found;
    return first_break(in, *numeric->items, INT64_MAX).width ? NO_COLUMN : *numeric->items;
}

static ng_status take_indices(sequence *terms, size_t column, bool may_skip, ng_error *error) {
    const sheet *const in = &terms->sheet;
    const sheet_row fault = first_break(in, column, 1);
    if (fault.width && may_skip) return NG_OK;
    const sheet_row row = fault.width ? fault : row_at(in, in->body);
    uint64_t size = 0;
    if (column < row.width) NG_TRY(cell_number(in, row.first + column, &size, error));
    if (fault.width)
        return REFUSE_CELL(in, fault.first, error,
                           "the index %.40s does not follow the one above. Column %zu is read as "
                           "indices, which must count up; for a list with none, put one number on "
                           "each line",
                           text_at(in, fault, column), column + 1);
    terms->has_indices = true;
    terms->first_index = *text_at(in, row, column) == '-' ? -(int64_t)size : (int64_t)size;
    return NG_OK;
}

static ng_status read_table(sequence *terms, const char *name, bool needs_indices, ng_list *numeric,
                            ng_error *error) {
    sheet *const in = &terms->sheet;
    size_t values = 0;
    size_t labels = 0;
    NG_TRY(name ? choose_column(in, name, &values, error) : require_even_rows(in, error));
    NG_TRY(find_number_columns(in, numeric, &labels, error));
    const size_t count = numeric->count;
    const size_t used[2] = {count ? numeric->items[0] : 0, count > 1 ? numeric->items[1] : 0};
    /* Beside a column of words, a lone column of indices is not the terms. */
    const bool lacks_terms = count == 1 && labels == NO_COLUMN &&
                             filled_width(in, row_at(in, in->body)) > 1 && counts_up(in, used[0]);
    if (!name && (count > 2 || lacks_terms))
        return refuse_columns(
            in,
            "Say which holds the terms with --column, or if they are one list, put it in brackets",
            error);
    const bool is_pair = !name && count == 2;
    const bool index_is_second = is_pair && names_an_index(column_name(in, used[1])) &&
                                 !names_an_index(column_name(in, used[0]));
    if (is_pair && in->header.width && !index_is_second &&
        !names_an_index(column_name(in, used[0])) && !counts_up(in, used[0]))
        return refuse_columns(in, "Say which holds the terms with --column", error);
    if (!name) values = used[is_pair && !index_is_second];
    bool has_rival = false;
    const size_t own =
        is_pair ? used[index_is_second] : find_index_column(in, values, numeric, &has_rival);
    if (needs_indices && has_rival)
        return refuse_columns(in, "Two of them count up; call the one with the indices 'n'", error);
    const size_t indices = own == NO_COLUMN ? labels : own;
    if (indices != NO_COLUMN && indices != values)
        NG_TRY(take_indices(terms, indices, !is_pair && !needs_indices, error));
    if (terms->has_indices && own != NO_COLUMN) terms->ending = SEQUENCE_GOES_ON;
    else if (terms->ending == SEQUENCE_ENDS) terms->ending = SEQUENCE_MAY_GO_ON;
    return keep_column(in, values, error);
}

/* Such as a game's moves, in a table of one row. */
static ng_status open_lone_list(sequence *terms, ng_error *error) {
    sheet *const whole = &terms->sheet;
    if (cell_count(whole) != 1 || !strpbrk(cell_text(whole, 0), " ,[{(") ||
        cell_number(whole, 0, &(uint64_t){0}, error) == NG_OK)
        return NG_OK;
    sheet list;
    const ng_status status = sheet_from_cell(&list, whole, 0, error);
    sheet_free(whole);
    *terms = (sequence){.sheet = list};
    return status == NG_OK ? keep_filled_cells(&terms->sheet, error) : status;
}

ng_status sequence_find_cells(sequence *terms, const sequence_wanted *wanted, ng_error *error) {
    sheet *const in = &terms->sheet;
    if (in->labels > 1)
        return REFUSE_CELL(in, cell_count(in) - 1, error,
                           "this is not the first list; keep just the one that you want");
    terms->ending = in->goes_on ? SEQUENCE_GOES_ON : SEQUENCE_ENDS;
    terms->has_indices = in->has_offset;
    terms->first_index = in->offset;
    const char *name = wanted->column;
    for (size_t i = 0; !name && i < NG_LENGTH(wanted->usual); i++)
        if (wanted->usual[i] && find_column(in, wanted->usual[i]) != NO_COLUMN)
            name = wanted->usual[i];
    bool is_list = false;
    if (!name) NG_TRY(is_one_list(in, wanted, &is_list, error));
    else if (!in->separator && !in->header.width && !in->is_nested &&
             !next_row(in, row_at(in, 0)).width)
        return NG_FAIL(error, NG_BAD_INPUT, "%s is one list, with no columns", in->file.name);
    ng_list numeric = {0};
    const ng_status status = is_list
                                 ? keep_filled_cells(in, error)
                                 : read_table(terms, name, wanted->needs_indices, &numeric, error);
    ng_list_free(&numeric);
    NG_TRY(status);
    NG_TRY(open_lone_list(terms, error));
    if (cell_count(in) || wanted->may_be_empty) return NG_OK;
    return NG_FAIL(error, NG_BAD_INPUT, "%s holds no numbers where its terms should be",
                   in->file.name);
}

ng_status sequence_from_sheet(sequence *terms, const sequence_wanted *wanted, ng_error *error) {
    enum { TERMS_FOR_A_POLL = 1 << 14 };
    NG_TRY(sequence_find_cells(terms, wanted, error));
    sheet *const in = &terms->sheet;
    NG_TRY(text_file_claim(&in->file, cell_count(in) * sizeof(uint64_t), error));
    if (!ng_list_reserve(&terms->values, cell_count(in))) return NG_OUT_OF_MEMORY(error);
    for (size_t i = 0; i < cell_count(in); i++) {
        uint64_t *const value = &terms->values.items[terms->values.count++];
        if (i % TERMS_FOR_A_POLL == 0) NG_TRY(text_file_claim(&in->file, 0, error));
        if (wanted->takes_truth && cell_truth(cell_text(in, i), value)) continue;
        NG_TRY((wanted->takes_negative ? cell_number : cell_natural)(in, i, value, error));
    }
    return NG_OK;
}

ng_status sequence_read(sequence *terms, const char *source, const sequence_wanted *wanted,
                        const ng_run *run, ng_error *error) {
    *terms = (sequence){0};
    sequence_wanted of_a_list = *wanted;
    of_a_list.column = NULL;
    const bool is_list = looks_like_list(source);
    NG_TRY(is_list ? sheet_from_argument(&terms->sheet, source, error)
                   : sheet_read(&terms->sheet, source, run, error));
    return sequence_from_sheet(terms, is_list ? &of_a_list : wanted, error);
}

void sequence_free(sequence *terms) {
    sheet_free(&terms->sheet);
    ng_list_free(&terms->values);
}
