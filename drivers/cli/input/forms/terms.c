#include "drivers/cli/input/forms/terms.h"

#include "drivers/cli/input/number.h"

#include <ctype.h>
#include <inttypes.h>

static const char digits[] = "0123456789";
static const char separators[] = " \t,;{}[]|";

/* A text is under 2^30 bytes, so its places have this bit to spare. */
static const uint32_t row_start = UINT32_C(1) << 31;

enum { CELLS_FOR_A_CLAIM = 1 << 14, LONGEST_NUMBER = 256 };

static uint32_t *places_of(const sequence *terms) { return (void *)terms->places.data; }

void sequence_free(sequence *terms) {
    text_file_close(&terms->file);
    ng_list_free(&terms->values);
    ng_bytes_free(&terms->places);
}

span term_text(const sequence *terms, size_t i) {
    const char *const start = terms->file.text + (places_of(terms)[i] & ~row_start);
    return (span){start, strcspn(start, " \t\n,;{}[]()|\"'")};
}

bool term_is_negative(const sequence *terms, size_t i) {
    return terms->file.text[places_of(terms)[i] & ~row_start] == '-' && terms->values.items[i];
}

static uint64_t line_of(const sequence *terms, const char *place) {
    uint64_t line = 1;
    for (const char *at = terms->file.text; at < place; at++) line += *at == '\n';
    return line;
}

ng_status blame_place(const sequence *terms, const char *place, ng_status status, ng_error *error) {
    if (status == NG_OK) return NG_OK;
    text_file file = terms->file;
    file.line = file.rest ? line_of(terms, place) : 0; /* a list on the command line has none */
    return text_file_blame(&file, status, error);
}

ng_status blame_term(const sequence *terms, size_t i, ng_status status, ng_error *error) {
    return blame_place(terms, term_text(terms, i).start, status, error);
}

ng_status sequence_require_natural(const sequence *terms, ng_error *error) {
    for (size_t i = 0; i < terms->values.count; i++)
        if (term_is_negative(terms, i))
            return blame_term(
                terms, i,
                NG_FAIL(error, NG_BAD_INPUT, "'%.*s' is negative", SHOWN(term_text(terms, i))),
                error);
    return NG_OK;
}

bool starts_like_number(const char *text) {
    text += *text == '-' || *text == '+';
    text += *text == '.';
    return isdigit((unsigned char)*text);
}

bool is_all_digits(span text) { return text.length && strspn(text.start, digits) >= text.length; }

bool starts_comment(const char *text) {
    static const char *const errors[] = {"#DIV/0!", "#N/A",  "#NAME?", "#NULL!",
                                         "#NUM!",   "#REF!", "#VALUE!"};
    for (size_t i = 0; *text == '#' && i < sizeof errors / sizeof *errors; i++)
        if (!strncmp(text, errors[i], strlen(errors[i]))) return false;
    return *text == '#';
}

bool next_line(const char **at, span *line) {
    if (!**at) return false;
    *line = (span){*at, strcspn(*at, "\n")};
    *at += line->length + (line->start[line->length] == '\n');
    return true;
}

bool next_cell(span *line, span *cell) {
    const char *const stop = line->start + line->length;
    for (const char *at = line->start; at < stop;) {
        if (strchr(separators, *at)) {
            at++;
            continue;
        }
        const char *end =
            *at == '"' || *at == '\'' ? memchr(at + 1, *at, (size_t)(stop - at - 1)) : NULL;
        const bool quoted = end || *at == '"';
        at += quoted;
        if (!end)
            for (end = at; end < stop && (quoted || !strchr(separators, *end));) end++;
        const char *const next = end + (end < stop);
        while (at < end && *at == ' ') at++;
        while (end > at && end[-1] == ' ') end--;
        *line = (span){next, (size_t)(stop - next)};
        *cell = (span){at, (size_t)(end - at)};
        if (cell->length) return true;
        at = next;
    }
    return false;
}

/* Such as 1.23457E+11, whose last digits are gone. A double holds whole numbers only up to 2^53. */
static bool may_be_rounded(const sequence *terms, const char *number, uint64_t value) {
    const size_t whole = strspn(number, digits);
    const bool has_point = number[whole] == '.';
    const size_t decimals = has_point ? strspn(number + whole + 1, digits) : 0;
    const char *const mark = number + whole + has_point + decimals;
    if (*mark != 'e' && *mark != 'E') return false;
    if (!has_point && !(terms->printed_digits && mark[1] == '+')) return false;
    const long exponent = strtol(mark + 1, NULL, 10);
    const bool shows_units = exponent <= (long)decimals;
    const bool is_short = exponent <= (long)terms->printed_digits - (long)whole;
    return value > UINT64_C(1) << 53 || !(shows_units || is_short);
}

static ng_status read_number(const sequence *terms, span cell, uint64_t *value, ng_error *error) {
    const bool has_sign = *cell.start == '-' || *cell.start == '+';
    const span size = {cell.start + has_sign, cell.length - has_sign};
    if (is_all_digits(size) && size.length == 3 && *size.start == '0')
        return NG_FAIL(error, NG_BAD_INPUT,
                       "'%.*s' looks like part of a number with separators between thousands",
                       SHOWN(cell));
    if (is_all_digits(size)) {
        *value = strtoull(size.start, NULL, 10);
        return NG_OK;
    }
    char number[LONGEST_NUMBER] = {0};
    memcpy(number, size.start, size.length < sizeof number ? size.length : sizeof number - 1);
    const ng_status status = parse_number(number, value, error);
    if (status == NG_TOO_LARGE) *value = UINT64_MAX;
    else NG_TRY(status);
    if (!may_be_rounded(terms, number, *value)) return NG_OK;
    return NG_FAIL(error, NG_BAD_INPUT,
                   "'%.*s' may have been rounded when it was saved; write all its digits",
                   SHOWN(cell));
}

static ng_status add_number(sequence *terms, span cell, bool starts_row, ng_error *error) {
    if (terms->has_trailed_off)
        return NG_FAIL(error, NG_BAD_INPUT, "terms are left out before '%.*s'; write them all",
                       SHOWN(cell));
    uint64_t value = 0;
    NG_TRY(read_number(terms, cell, &value, error));
    const uint32_t place = (uint32_t)(cell.start - terms->file.text) | (starts_row ? row_start : 0);
    ng_list_add(&terms->values, value);
    ng_bytes_add(&terms->places, &place, sizeof place);
    return terms->values.out_of_memory || terms->places.out_of_memory ? NG_OUT_OF_MEMORY(error)
                                                                      : NG_OK;
}

ng_status add_cell(sequence *terms, span cell, bool starts_row, ng_error *error) {
    if (strspn(cell.start, ".") >= cell.length) {
        terms->has_trailed_off = terms->may_go_on = true;
        return NG_OK;
    }
    if (terms->values.count % CELLS_FOR_A_CLAIM == 0)
        NG_TRY(text_file_claim(&terms->file,
                               CELLS_FOR_A_CLAIM * (sizeof(uint64_t) + sizeof(uint32_t)), error));
    return blame_place(terms, cell.start, add_number(terms, cell, starts_row, error), error);
}

size_t row_width(const sequence *terms, size_t first) {
    size_t end = first + 1;
    while (end < terms->values.count && !(places_of(terms)[end] & row_start)) end++;
    return end - first;
}

size_t first_other_row(const sequence *terms, size_t width) {
    size_t at = 0;
    while (at < terms->values.count && row_width(terms, at) == width) at += width;
    return at;
}

static int64_t as_index(const sequence *terms, size_t i) {
    const uint64_t value = terms->values.items[i];
    const int64_t size = value < INT64_MAX / 2 ? (int64_t)value : INT64_MAX / 2;
    return term_is_negative(terms, i) ? -size : size;
}

/* The start of the first row whose number does not follow, or the count of cells. */
static size_t first_misnumbered_row(const sequence *terms) {
    size_t before = 0;
    size_t at = row_width(terms, 0);
    while (at < terms->values.count && as_index(terms, at) == as_index(terms, before) + 1) {
        before = at;
        at += row_width(terms, at);
    }
    return at;
}

bool rows_are_numbered(const sequence *terms) {
    return first_misnumbered_row(terms) == terms->values.count;
}

void keep_column(sequence *terms, size_t first, size_t width) {
    size_t kept = 0;
    for (size_t at = first; at < terms->values.count; at += width, kept++) {
        terms->values.items[kept] = terms->values.items[at];
        places_of(terms)[kept] = places_of(terms)[at];
    }
    terms->values.count = kept;
}

ng_status pair_with_indices(sequence *terms, ng_error *error) {
    const size_t at = first_misnumbered_row(terms);
    if (at < terms->values.count)
        return blame_term(
            terms, at,
            NG_FAIL(error, NG_BAD_INPUT,
                    "the index %.*s does not follow %.*s. Two columns are read as index "
                    "and value. Choose one with --column, or for a plain list put one "
                    "number on each line",
                    SHOWN(term_text(terms, at)), SHOWN(term_text(terms, at - 2))),
            error);
    terms->first_index = as_index(terms, 0);
    terms->has_indices = terms->may_go_on = true;
    keep_column(terms, 1, 2);
    return NG_OK;
}

void note_skipped(const sequence *terms, const char *what, span text) {
    const ng_run *const run = terms->file.run;
    if (!run || !run->notice) return;
    while (text.length && strchr(" \t\n", text.start[text.length - 1])) text.length--;
    ng_error note;
    ng_describe(&note, "%s, line %" PRIu64 ": skipped %s '%.*s'", terms->file.name,
                line_of(terms, text.start), what, SHOWN(text));
    run->notice(run->context, note.message);
}
