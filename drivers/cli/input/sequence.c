/* Finds where a file's terms begin, and which form they are in. */
#include "drivers/cli/input/sequence.h"

#include "drivers/cli/input/forms/chosen_column.h"
#include "drivers/cli/input/forms/plain_list.h"
#include "drivers/cli/input/forms/printed_list.h"

#include <unistd.h>

enum { MOST_TITLES = 100, LONGEST_LABEL = 200 };

bool looks_like_list(const char *text) {
    const char *const first = text + strspn(text, " {[");
    return first != text || (opens_list(text) && access(text, F_OK) != 0) ||
           (starts_like_number(first) && (!first[strspn(first, "0123456789, ")] ||
                                          (access(text, F_OK) != 0 && !strpbrk(text, "/tcx"))));
}

static void blank_comments(char *text) {
    for (; (text = strchr(text, '#')); text++)
        if (starts_comment(text)) memset(text, ' ', strcspn(text, "\n"));
}

/* Mathematica breaks a line with a backslash, even inside a number. The break moves to the number's
 * end, so that lines keep their numbers. */
static void mend_broken_lines(char *text) {
    while ((text = strstr(text, "\\\n"))) {
        char *end = text;
        size_t breaks = 0;
        while (!strncmp(end, "\\\n", 2)) {
            breaks++;
            end += 2 + strspn(end + 2, "> \n") * (end[2] == ' ' || end[2] == '>');
            while (*end >= '0' && *end <= '9') *text++ = *end++;
        }
        memset(text, ' ', (size_t)(end - text));
        memset(end - breaks, '\n', breaks);
    }
}

typedef enum { FORM_NONE, FORM_PLAIN, FORM_NAMED, FORM_BRACKETED, FORM_R, FORM_STRIPPED } form;

/* Such as the rest of "S = 1, 4,". */
static bool is_bare_list(span rest) {
    const title cells = describe_title(rest);
    return cells.numbers == cells.cells && (cells.cells > 1 || (cells.cells && cells.has_commas));
}

/* The form of the terms that begin on this line, if any do. `*start` is past any label. */
static form find_form(span line, const char **start) {
    *start = line.start;
    if (is_stripped_line(line)) return FORM_STRIPPED;
    if (is_r_line(line)) return FORM_R;
    if (opens_list(line.start)) return FORM_BRACKETED;
    span rest = line;
    span first;
    if (next_cell(&rest, &first) && starts_like_number(first.start)) return FORM_PLAIN;
    for (size_t i = 0; i < line.length && i < LONGEST_LABEL; i++) {
        const char *const mark = line.start + i;
        if (*mark != '=' && *mark != ':' && !(i && !strncmp(mark - 1, "<-", 2))) continue;
        *start = mark + 1;
        if (opens_list(*start)) return FORM_BRACKETED;
        if (*mark == '=' && is_bare_list((span){*start, line.length - i - 1})) return FORM_NAMED;
    }
    return FORM_NONE;
}

static ng_status choose_from_lists(sequence *terms, const char *column, bool is_nested,
                                   ng_error *error) {
    const size_t width = row_width(terms, 0);
    const size_t other = first_other_row(terms, width);
    if (other < terms->values.count)
        return blame_term(terms, other,
                          NG_FAIL(error, NG_BAD_INPUT,
                                  "this list has %zu numbers, where those before it have %zu",
                                  row_width(terms, other), width),
                          error);
    const bool is_flat = width == terms->values.count && !(is_nested && (width == 2 || column));
    const size_t columns = is_flat ? 1 : width;
    const size_t place =
        column && is_all_digits((span){column, strlen(column)}) ? strtoull(column, NULL, 10) : 0;
    const bool is_lone_pair = columns == 2 && terms->values.count == 2;
    if (column ? place < 1 || place > columns : columns > 2 || is_lone_pair)
        return NG_FAIL(error, NG_BAD_INPUT,
                       "%s holds lists of %zu. Say which of each is the term with --column, from 1 "
                       "to %zu",
                       terms->file.name, columns, columns);
    if (column) keep_column(terms, place - 1, columns);
    if (column || columns == 1) return NG_OK;
    const span first_index = term_text(terms, 0);
    NG_TRY(pair_with_indices(terms, error));
    note_skipped(terms, "the index in each pair, from", first_index);
    return NG_OK;
}

/* The header of a table of index and value is no loss, and goes unremarked. */
static void note_titles(const sequence *terms, const char *start) {
    const char *text = terms->file.rest;
    for (span line; next_line(&text, &line) && line.start < start;) {
        const bool is_label = text > start;
        if (is_label) line.length = (size_t)(start - line.start);
        const title skipped = describe_title(line);
        const bool is_header = terms->has_indices && skipped.cells == 2 && !skipped.numbers;
        if (skipped.cells && !is_header)
            note_skipped(terms, is_label ? "the label" : "the title", line);
    }
}

typedef struct {
    form form;
    const char *start;
    title above;
} beginning;

/* A title may mention numbers, but a line that is mostly numbers is data with a stray word. */
static ng_status find_beginning(const sequence *terms, beginning *found, ng_error *error) {
    const char *text = terms->file.rest;
    size_t titles = 0;
    for (span line; titles <= MOST_TITLES && next_line(&text, &line);) {
        if (strspn(line.start, " \t") == line.length) continue;
        found->form = find_form(line, &found->start);
        if (found->form != FORM_NONE) return NG_OK;
        const title next = describe_title(line);
        if (!next.cells) continue;
        titles++;
        found->above = next;
        if (2 * next.numbers > next.cells)
            return blame_place(
                terms, line.start,
                NG_FAIL(error, NG_BAD_INPUT, "'%.*s' is not a number", SHOWN(next.first)), error);
    }
    return NG_OK;
}

static ng_status read_form(sequence *terms, beginning found, const char *column, ng_error *error) {
    bool is_nested = false;
    switch (found.form) {
    case FORM_NONE: return NG_OK;
    case FORM_R: return read_r_vector(terms, found.start, error);
    case FORM_STRIPPED: return read_stripped(terms, found.start, error);
    case FORM_BRACKETED:
        NG_TRY(read_bracketed(terms, found.start, &is_nested, error));
        return terms->values.count ? choose_from_lists(terms, column, is_nested, error) : NG_OK;
    default: return read_plain(terms, found.start, found.above, found.form == FORM_NAMED, error);
    }
}

static ng_status require_terms(const sequence *terms, ng_error *error) {
    if (terms->values.count) return NG_OK;
    return NG_FAIL(
        error, NG_BAD_INPUT, "%s holds no numbers%s", terms->file.name,
        strstr(terms->file.rest, "\":")
            ? " in a form that is read here. It looks like JSON; use a b-file, a list or CSV"
            : "");
}

static ng_status find_terms(sequence *terms, const char *column, ng_error *error) {
    beginning found = {0};
    if (column && (find_beginning(terms, &found, error) != NG_OK || found.form != FORM_BRACKETED))
        return read_chosen_column(terms, column, error);
    if (is_oeis_entry(terms->file.rest)) return read_oeis_entry(terms, terms->file.rest, error);
    blank_comments(terms->file.rest);
    mend_broken_lines(terms->file.rest);
    NG_TRY(find_beginning(terms, &found, error));
    NG_TRY(read_form(terms, found, column, error));
    if (terms->values.count) note_titles(terms, found.start);
    return NG_OK;
}

ng_status sequence_parse(sequence *terms, const char *column, ng_error *error) {
    ng_status status = find_terms(terms, column, error);
    if (status == NG_OK) status = require_terms(terms, error);
    if (status == NG_BAD_INPUT && !column) offer_columns(terms, error);
    return status;
}

ng_status sequence_read(sequence *terms, const char *path, const char *column, const ng_run *run,
                        ng_error *error) {
    *terms = (sequence){0};
    NG_TRY(text_file_open(&terms->file, path, run, error));
    return sequence_parse(terms, column, error);
}

/* Lists within a list may be pairs, and R's [1] is no term, so those are read as a file would be.
 */
static bool has_structure(const char *text) {
    const char *const first = strpbrk(text, "[{");
    return strchr(text, '(') || (first && strpbrk(first + 1, "[{")) ||
           is_r_line((span){text, strlen(text)});
}

ng_status sequence_from_list(sequence *terms, const char *list, ng_error *error) {
    *terms = (sequence){0};
    NG_TRY(text_file_decode(&terms->file, "the list", (const uint8_t *)list, strlen(list), error));
    const char *text = terms->file.text;
    if (has_structure(text)) return sequence_parse(terms, NULL, error);
    terms->file.rest = NULL;
    for (span line; next_line(&text, &line);)
        for (span cell; next_cell(&line, &cell);) NG_TRY(add_cell(terms, cell, true, error));
    if (terms->has_trailed_off)
        return NG_FAIL(error, NG_BAD_INPUT, "the list '%.40s' leaves terms out; write them all",
                       list);
    return terms->values.count
               ? NG_OK
               : NG_FAIL(error, NG_BAD_INPUT, "the list '%s' holds no numbers", list);
}
