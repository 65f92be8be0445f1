#include "drivers/cli/input/sheet.h"

#include "base/compiler.h"
#include "drivers/cli/input/number.h"

#include <ctype.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdio.h>
#include <strings.h>

enum { CELLS_FOR_A_CLAIM = 1 << 12 };

static const char digits[] = "0123456789";

void sheet_free(sheet *in) {
    free(in->file.text);
    in->file.text = NULL;
    ng_bytes_free(&in->texts);
    ng_bytes_free(&in->cells);
}

ng_status add_cell(sheet *in, const char *text, size_t length, uint32_t line, bool starts_row,
                   ng_error *error) {
    if (in->texts.size >= UINT32_MAX)
        return NG_FAIL(error, NG_TOO_LARGE, "%s has too many cells", in->file.name);
    in->file.claimed += length + 1 + sizeof(sheet_cell);
    if (cell_count(in) % CELLS_FOR_A_CLAIM == 0) NG_TRY(text_file_claim(&in->file, 0, error));
    const sheet_cell cell = {(uint32_t)in->texts.size, line & INT32_MAX, starts_row};
    ng_bytes_add(&in->cells, &cell, sizeof cell);
    ng_bytes_add(&in->texts, text, length);
    ng_bytes_add(&in->texts, "", 1);
    return in->cells.out_of_memory || in->texts.out_of_memory ? NG_OUT_OF_MEMORY(error) : NG_OK;
}

ng_status name_line(const sheet *in, uint32_t line, ng_status status, ng_error *error) {
    if (status == NG_OK || status == NG_STOPPED || !line) return status;
    const ng_error cause = *error;
    return NG_FAIL(error, status, "%s, line %" PRIu32 ": %s", in->file.name, line, cause.message);
}

sheet_row row_at(const sheet *in, size_t first) {
    size_t end = ng_min(first + 1, cell_count(in));
    while (end < cell_count(in) && !cells_of(in)[end].starts_row) end++;
    return (sheet_row){first, end - first};
}

size_t filled_width(const sheet *in, sheet_row row) {
    while (row.width && !*text_at(in, row, row.width - 1)) row.width--;
    return row.width;
}

static sheet_row top_row(const sheet *in) {
    return in->header.width ? in->header : row_at(in, in->body);
}
static size_t column_count(const sheet *in) { return top_row(in).width + in->nameless; }
static size_t filled_count(const sheet *in) { return filled_width(in, top_row(in)) + in->nameless; }

const char *column_name(const sheet *in, size_t column) {
    return column < in->nameless ? "" : text_at(in, in->header, column - in->nameless);
}

static size_t find_column_from(const sheet *in, const char *name, size_t column) {
    for (; column < in->header.width + in->nameless; column++)
        if (!strcasecmp(column_name(in, column), name)) return column;
    return NO_COLUMN;
}

size_t find_column(const sheet *in, const char *name) { return find_column_from(in, name, 0); }

ng_status require_even_rows(const sheet *in, ng_error *error) {
    const size_t filled = filled_count(in);
    const size_t count = column_count(in);
    FOR_EACH_ROW (row, in)
        if (!starts_like_number(text_at(in, row, 0)) &&
            !fnmatch("@(*total|totals|sum|all)", text_at(in, row, 0), FNM_EXTMATCH | FNM_CASEFOLD))
            return REFUSE_CELL(in, row.first, error,
                               "this row is a total; remove it, or start it with #");
        else if (row.width != count && filled_width(in, row) != filled &&
                 !(in->ends_with_list && row.width + 1 == count))
            return REFUSE_CELL(in, row.first, error,
                               "this row has %zu cells, and the first %zu. If they are one list, "
                               "put it in brackets",
                               row.width, count);
    return NG_OK;
}

ng_status refuse_columns(const sheet *in, const char *advice, ng_error *error) {
    enum { MOST_NAMES = 12 };
    char names[MOST_NAMES * 48] = "";
    for (size_t i = 0; i < ng_min(filled_width(in, in->header), MOST_NAMES); i++)
        sprintf(strchr(names, 0), "%s '%.40s'", i ? "," : ":", text_at(in, in->header, i));
    return NG_FAIL(error, NG_BAD_INPUT, "%s has %zu columns%s. %s", in->file.name, filled_count(in),
                   names, advice);
}

ng_status choose_column(const sheet *in, const char *name, size_t *column, ng_error *error) {
    const size_t number = name[strspn(name, digits)] ? 0 : strtoull(name, NULL, 10);
    const size_t named = find_column(in, name);
    *column = number && number <= column_count(in) ? number - 1 : named;
    if (*column == NO_COLUMN) return refuse_columns(in, "--column must name one of them", error);
    const size_t rival = named == *column ? find_column_from(in, name, named + 1) : named;
    if (rival == NO_COLUMN) return require_even_rows(in, error);
    return NG_FAIL(error, NG_BAD_INPUT, "in %s, '%.40s' could be column %zu or column %zu",
                   in->file.name, name, *column + 1, rival + 1);
}

ng_status find_number_columns(const sheet *in, ng_list *columns, size_t *labels, ng_error *error) {
    enum { WORDS = 1, DATA = 2 };
    const size_t count = column_count(in);
    uint8_t *const kinds = calloc(count + 1, 1);
    if (!kinds) return NG_OUT_OF_MEMORY(error);
    FOR_EACH_ROW (row, in)
        for (size_t i = 0; i < ng_min(row.width, count); i++)
            if (*text_at(in, row, i) && kinds[i] < DATA)
                kinds[i] = looks_like_data(text_at(in, row, i)) ? DATA : WORDS;
    *labels = NO_COLUMN;
    for (size_t i = 0; i < count; i++) {
        const char *const name = column_name(in, i);
        const bool is_unnamed =
            in->header.width ? !*name || !strcmp(name, "Unnamed: 0") : in->is_series && !i;
        if (kinds[i] == DATA && is_unnamed && *labels == NO_COLUMN) *labels = i;
        else if (kinds[i] == DATA || (!kinds[i] && *name)) ng_list_add(columns, i);
    }
    free(kinds);
    return columns->out_of_memory ? NG_OUT_OF_MEMORY(error) : NG_OK;
}

sheet_row first_break(const sheet *in, size_t column, int64_t most) {
    int64_t before = 0;
    ng_error unwanted;
    FOR_EACH_ROW (row, in) {
        uint64_t size = 0;
        if (column >= row.width || cell_number(in, row.first + column, &size, &unwanted) ||
            size > INT64_MAX / 2)
            return row;
        const int64_t number = *text_at(in, row, column) == '-' ? -(int64_t)size : (int64_t)size;
        if (row.first > in->body && (number <= before || number - before > most)) return row;
        before = number;
    }
    return (sheet_row){0};
}

bool starts_like_number(const char *text) {
    text += *text == '-' || *text == '+';
    text += *text == '.';
    return isdigit((unsigned char)*text);
}

bool opens_list(const char *text) {
    return strspn(text, "[({") && starts_like_number(text + strspn(text, "[({ \t\n\"'"));
}

bool looks_like_data(const char *text) {
    return starts_like_number(text) || opens_list(text) ||
           !fnmatch("@(true|false|nan|na|n/a|<na>|null|none|inf|#*[?!av])", text,
                    FNM_EXTMATCH | FNM_CASEFOLD);
}

/* Such as 1.23457E+11, whose last digits are gone. A double holds whole numbers only up to 2^53,
 * and R and NumPy print a list with at least seven digits before they round. */
static bool may_be_rounded(const sheet *in, const char *number, uint64_t value) {
    const char *const mark = number + strspn(number, "0123456789.");
    const char *const point = memchr(number, '.', (size_t)(mark - number));
    const bool is_printed = !in->separator && *mark && mark[1] == '+';
    if (tolower((unsigned char)*mark) != 'e' || (!point && !is_printed)) return false;
    const bool shows_units = point && strtol(mark + 1, NULL, 10) < mark - point;
    return value > UINT64_C(1) << 53 || !(shows_units || (is_printed && value < 10000000));
}

/* What is wrong with a cell that ng_parse_number might take; or NULL. */
static const char *doubt_about(const sheet *in, const char *text) {
    if (*text == '0' && strlen(text) == 3 && strspn(text, digits) == 3)
        return "looks like part of a number with separators between thousands";
    if (!strncmp(text, "..", 2)) return "stands for terms that are left out; write them all";
    if (strchr(text, '-') && !strpbrk(text, "^*eE")) return "is not a number";
    /* A cell such as 12/3 or 4(1) is a date or a note, and no arithmetic. */
    if (text[strspn(text, "0123456789 .,_eE+-*^")]) return "is not a number";
    if (strchr(text, ',') && in->separator == ';') return "may have a decimal comma";
    return NULL;
}

ng_status cell_number(const sheet *in, size_t cell, uint64_t *size, ng_error *error) {
    const char *const whole = cell_text(in, cell);
    if (!*whole) return REFUSE_CELL(in, cell, error, "a cell is empty where a number should be");
    const char *const text = whole + (*whole == '-' || *whole == '+');
    char *end = NULL;
    *size = strtoull(text, &end, 10);
    const bool is_plain = isdigit((unsigned char)*text) && !*end;
    const char *doubt = is_plain && *text != '0' ? NULL : doubt_about(in, text);
    if (!doubt && !is_plain) {
        const ng_status status = ng_parse_number(*text ? text : whole, size, error);
        if (status == NG_TOO_LARGE) *size = UINT64_MAX;
        else NG_TRY(name_line(in, cells_of(in)[cell].line, status, error));
        if (may_be_rounded(in, text, *size))
            doubt = "may have been rounded when it was saved; write all its digits";
    }
    return doubt ? REFUSE_CELL(in, cell, error, "'%.40s' %s", whole, doubt) : NG_OK;
}

ng_status cell_natural(const sheet *in, size_t cell, uint64_t *value, ng_error *error) {
    NG_TRY(cell_number(in, cell, value, error));
    if (*cell_text(in, cell) != '-' || !*value) return NG_OK;
    return REFUSE_CELL(in, cell, error, "'%.40s' is negative", cell_text(in, cell));
}

bool cell_truth(const char *text, uint64_t *value) {
    *value = !strcasecmp(text, "true") || !strcasecmp(text, "yes");
    return *value || !strcasecmp(text, "false") || !strcasecmp(text, "no");
}
