/* Every cell is read as a term first. The shape of the rows then says which of them are indices. */
#include "drivers/cli/sequence.h"

#include "drivers/cli/number.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char digits[] = "0123456789", separators[] = " \t,;{}[]|";

static bool starts_like_number(const char *cell) {
    cell += *cell == '-' || *cell == '+';
    cell += *cell == '.';
    return *cell && strchr(digits, *cell);
}

bool looks_like_list(const char *text) {
    const char *const first = text + strspn(text, " {[");
    return first != text ||
           (starts_like_number(first) && (!first[strspn(first, "0123456789, ")] ||
                                          (access(text, F_OK) != 0 && !strpbrk(text, "/tcx"))));
}

/* Cuts the next cell out of a line; NULL if there is none. Quotes keep thousands together. */
static char *next_cell(char **line) {
    for (;;) {
        char *cell = *line + strspn(*line, separators);
        if (!*cell) return NULL;
        const char quote[2] = {*cell, 0};
        const bool quoted = *cell == '"' || (*cell == '\'' && strchr(cell + 1, '\''));
        cell += quoted;
        cell += quoted ? strspn(cell, " ") : 0;
        char *end = cell + strcspn(cell, quoted ? quote : separators);
        *line = end + (*end != 0);
        while (end > cell && end[-1] == ' ') end--;
        *end = 0;
        if (*cell) return cell;
    }
}

static ng_status read_term(term *read, const char *cell, ng_error *error) {
    read->text = cell;
    read->negative = *cell == '-';
    const char *const number = cell + (*cell == '-' || *cell == '+');
    const size_t length = strspn(number, digits);
    if (length == 3 && *number == '0' && !number[3])
        return NG_FAIL(error, NG_BAD_INPUT,
                       "'%s' looks like part of a number with separators between thousands", cell);
    if (length && !number[length]) {
        read->value = strtoull(number, NULL, 10);
        return NG_OK;
    }
    if (strchr(number, '.') && strpbrk(number, "eE"))
        return NG_FAIL(error, NG_BAD_INPUT,
                       "'%.40s' may have been rounded by a spreadsheet; write all its digits",
                       cell);
    const ng_status status = parse_number(number, &read->value, error);
    if (status == NG_TOO_LARGE) read->value = UINT64_MAX;
    return status == NG_TOO_LARGE ? NG_OK : status;
}

static ng_status add_term(sequence *terms, const char *cell, ng_error *error) {
    if (!terms->terms || terms->count == terms->room) {
        term *const grown =
            realloc(terms->terms, (terms->room = 2 * terms->room + 64) * sizeof *grown);
        if (!grown) return NG_OUT_OF_MEMORY(error);
        terms->terms = grown;
    }
    terms->terms[terms->count] = (term){.line = terms->file.line};
    return read_term(&terms->terms[terms->count++], cell, error);
}

typedef struct {
    const char *first; /* NULL if there is no title */
    uint64_t line;
    size_t cells;
    bool ends_in_number, has_commas;
} title;

/* A title may mention numbers, but a line that is mostly numbers is data with a stray word. */
static ng_status read_title(title *found, char *rest, ng_error *error) {
    size_t numbers = 0;
    for (const char *cell; (cell = next_cell(&rest)); found->cells++)
        numbers += found->ends_in_number = !cell[strspn(cell, digits)];
    return 2 * numbers <= found->cells
               ? NG_OK
               : NG_FAIL(error, NG_BAD_INPUT, "'%.40s' is not a number", found->first);
}

static bool is_ellipsis(const char *cell) { return !cell[strspn(cell, ".")]; }

typedef struct {
    size_t rows, first_width;
    title title; /* the last */
    bool has_commas, first_row_goes_on, trailed_off;
} shape;

static ng_status read_line(sequence *terms, shape *found, char *line, ng_error *error) {
    size_t length = strlen(line);
    while (length && strchr(" \t", line[length - 1])) length--;
    const bool goes_on = length && line[length - 1] == ',', has_commas = strpbrk(line, ",;");
    const char *cell = next_cell(&line);
    if (!cell) return NG_OK;
    if (!found->rows && !starts_like_number(cell)) {
        found->title = (title){cell, terms->file.line, 1, false, has_commas};
        return read_title(&found->title, line, error);
    }
    const size_t before = terms->count;
    for (; cell; cell = next_cell(&line)) {
        if (found->trailed_off)
            return NG_FAIL(error, NG_BAD_INPUT, "terms are left out before '%.40s'; write them all",
                           cell);
        found->trailed_off = is_ellipsis(cell);
        if (!found->trailed_off) NG_TRY(add_term(terms, cell, error));
    }
    if (terms->count > before && !found->rows++)
        *found = (shape){1, terms->count, found->title, has_commas, goes_on, found->trailed_off};
    return NG_OK;
}

static ng_status blame(sequence *terms, size_t at, ng_status status, ng_error *error) {
    terms->file.line = terms->terms[at].line;
    return text_file_blame(&terms->file, status, error);
}

static size_t row_width(const sequence *terms, size_t first) {
    size_t end = first;
    while (end < terms->count && terms->terms[end].line == terms->terms[first].line) end++;
    return end - first;
}

/* The start of the first row of another width, or the count. */
static size_t first_odd_row(const sequence *terms, size_t width) {
    size_t at = 0;
    while (at < terms->count && row_width(terms, at) == width) at += width;
    return at;
}

static int64_t as_index(const term *cell) {
    const int64_t size = cell->value < INT64_MAX / 2 ? (int64_t)cell->value : INT64_MAX / 2;
    return cell->negative ? -size : size;
}

static ng_status pair_with_indices(sequence *terms, ng_error *error) {
    for (size_t at = 2; at < terms->count; at += 2)
        if (as_index(&terms->terms[at]) != as_index(&terms->terms[at - 2]) + 1)
            return blame(terms, at,
                         NG_FAIL(error, NG_BAD_INPUT,
                                 "the index %.20s does not follow %.20s. Two columns are read as "
                                 "index and value; for a plain list, put one number on each line",
                                 terms->terms[at].text, terms->terms[at - 2].text),
                         error);
    terms->count /= 2;
    for (size_t i = 0; i < terms->count; i++) {
        const int64_t index = as_index(&terms->terms[2 * i]);
        terms->terms[i] = terms->terms[2 * i + 1];
        terms->terms[i].index = index;
    }
    terms->has_indices = true;
    return NG_OK;
}

/* What was skipped as a title may be a row with a bad cell, or may name a column that is empty. */
static ng_status check_title(sequence *terms, shape found, ng_error *error) {
    const title above = found.title;
    terms->file.line = above.line;
    if (above.ends_in_number && above.cells == found.first_width)
        return NG_FAIL(error, NG_BAD_INPUT,
                       "'%.40s' is not a number. If this line is a title, start it with #",
                       above.first);
    if (above.has_commas && above.cells == 2 && found.first_width == 1 && found.first_row_goes_on)
        return NG_FAIL(error, NG_BAD_INPUT,
                       "this names two columns, but the row below fills only one");
    return NG_OK;
}

static ng_status read_shape(sequence *terms, shape found, ng_error *error) {
    const size_t width = found.first_width, odd = first_odd_row(terms, width);
    const bool is_table = odd == terms->count;
    if (found.rows == 1 && width == 2 && terms->is_bfile) return pair_with_indices(terms, error);
    if (found.rows == 1 && (width != 2 || (found.has_commas && !found.title.first))) return NG_OK;
    if (found.rows == 1)
        return blame(
            terms, 0,
            NG_FAIL(error, NG_BAD_INPUT,
                    "this could be two terms, or an index and a value. Put one term on each line"),
            error);
    if (is_table && width == 2 &&
        (!found.first_row_goes_on || as_index(&terms->terms[2]) == as_index(&terms->terms[0]) + 1))
        return pair_with_indices(terms, error);
    if (is_table && width > 2 && !found.first_row_goes_on)
        return blame(terms, 0,
                     NG_FAIL(error, NG_BAD_INPUT,
                             "there are %zu columns, and no telling which holds the terms. Keep "
                             "just that one, or if this is one list, end its lines with commas",
                             width),
                     error);
    if (is_table || found.first_row_goes_on || (width > 2 && row_width(terms, odd) != 2))
        return NG_OK;
    if (width > 2 && odd + 2 == terms->count && found.rows > 2) return NG_OK;
    return blame(terms, odd,
                 NG_FAIL(error, NG_BAD_INPUT,
                         "this line has %zu numbers, where the lines before have %zu",
                         row_width(terms, odd), width),
                 error);
}

ng_status sequence_parse(sequence *terms, ng_error *error) {
    const bool is_json = strstr(terms->file.rest, "\":");
    shape found = {0};
    for (char *line; (line = text_file_next_line(&terms->file));)
        NG_TRY(text_file_blame(&terms->file, read_line(terms, &found, line, error), error));
    if (!terms->count)
        return NG_FAIL(
            error, NG_BAD_INPUT, "%s holds no numbers%s", terms->file.name,
            is_json
                ? " in a form that is read here. It looks like JSON; use a b-file, a list or CSV"
                : "");
    NG_TRY(text_file_blame(&terms->file, check_title(terms, found, error), error));
    return read_shape(terms, found, error);
}

ng_status sequence_read(sequence *terms, const char *path, ng_error *error) {
    *terms = (sequence){0};
    NG_TRY(text_file_open(&terms->file, path, error));
    return sequence_parse(terms, error);
}

ng_status sequence_from_list(sequence *terms, const char *list, ng_error *error) {
    *terms = (sequence){0};
    NG_TRY(text_file_decode(&terms->file, "the list", (const uint8_t *)list, strlen(list), error));
    for (char *line; (line = strsep(&terms->file.rest, "\n"));)
        for (const char *cell; (cell = next_cell(&line));) NG_TRY(add_term(terms, cell, error));
    return terms->count ? NG_OK
                        : NG_FAIL(error, NG_BAD_INPUT, "the list '%s' holds no numbers", list);
}

ng_status sequence_require_natural(sequence *terms, ng_error *error) {
    for (size_t i = 0; i < terms->count; i++)
        if (terms->terms[i].negative && terms->terms[i].value)
            return blame(terms, i,
                         NG_FAIL(error, NG_BAD_INPUT, "'%.40s' is negative", terms->terms[i].text),
                         error);
    return NG_OK;
}

void sequence_free(sequence *terms) {
    text_file_close(&terms->file);
    free(terms->terms);
    *terms = (sequence){0};
}
