#include "drivers/cli/input/forms/chosen_column.h"

#include "drivers/cli/input/forms/plain_list.h"

#include <stdio.h>
#include <strings.h>

enum { LONGEST_QUOTE = 4096 };

/* As the last row shows it. */
typedef struct {
    char separator; /* a space stands for any run of them */
    size_t width;
    bool starts_empty;
} layout;

/* Takes the next field off a line, which has no start after the last. Fields may be empty. */
static bool next_field(span *line, char separator, span *field) {
    if (!line->start) return false;
    const char *const stop = line->start + line->length;
    const char *at = line->start + strspn(line->start, " ");
    if (separator == ' ' && (at == stop || starts_comment(at))) return false;
    const char *end = at;
    for (bool quoted = false; end < stop && (quoted || *end != separator); end++)
        quoted ^= *end == '"';
    *line = end < stop ? (span){end + 1, (size_t)(stop - end - 1)} : (span){0};
    while (at < end && strchr(" \"'", *at)) at++;
    while (end > at && strchr(" \"'", end[-1])) end--;
    *field = (span){at, (size_t)(end - at)};
    return true;
}

static size_t count_fields(span line, char separator) {
    size_t count = 0;
    for (span field; next_field(&line, separator, &field);) count++;
    return count;
}

/* From 1. It is empty if the line is too short. */
static span field_at(span line, char separator, size_t place) {
    span field = {line.start, 0};
    while (place && next_field(&line, separator, &field)) place--;
    return (span){field.start, place ? 0 : field.length};
}

static bool has_number(span line, char separator) {
    for (span field; next_field(&line, separator, &field);)
        if (field.length && starts_like_number(field.start) &&
            strspn(field.start, "0123456789.eE+-") >= field.length)
            return true;
    return false;
}

static bool has_open_quote(span text) {
    bool open = false;
    for (size_t i = 0; i < text.length; i++) open ^= text.start[i] == '"';
    return open;
}

/* Passes over comments, empty rows, and the rule under a Markdown header. A row goes on to the next
 * lines if they close a quote. */
static bool next_row(const char **text, span *line) {
    do
        if (!next_line(text, line)) return false;
    while (strspn(line->start, " \t,;|\"-:") >= line->length ||
           starts_comment(line->start + strspn(line->start, " \t")) || is_pandas_footer(*line));
    for (span more;
         has_open_quote(*line) && line->length < LONGEST_QUOTE && next_line(text, &more);)
        line->length += more.length + 1;
    return true;
}

static layout find_layout(const char *text) {
    span last = {text, 0};
    for (span line; next_row(&text, &line);) last = line;
    const char *separator = "\t;|, ";
    while (separator[1] && count_fields(last, *separator) < 2) separator++;
    return (layout){*separator, count_fields(last, *separator),
                    !field_at(last, *separator, 1).length};
}

/* R and pandas leave the row names out of a header, or leave that field empty. */
static bool may_be_header(span line, layout table) {
    const size_t fields = count_fields(line, table.separator);
    if (fields + 1 == table.width) return true;
    return fields == table.width &&
           (!has_number(line, table.separator) ||
            (!table.starts_empty && !field_at(line, table.separator, 1).length));
}

static size_t count_names(span line, char separator) {
    size_t count = 0;
    for (span field; next_field(&line, separator, &field);) count += field.length > 0;
    return count;
}

/* Moves `*text` to the first row. That is the line under the header, if there is one. A title may
 * look like a header too, unless it is of separated names. */
static span find_header(const char **text, layout table) {
    span header = {0};
    const char *at = *text;
    for (span line; next_row(&at, &line);) {
        if (may_be_header(line, table)) header = line;
        else if (count_fields(line, table.separator) == table.width) break;
        else if (header.start) continue;
        *text = at;
        if (header.start && table.separator != ' ' &&
            count_fields(header, table.separator) == table.width &&
            count_names(header, table.separator) > 1)
            break;
    }
    return header;
}

static size_t list_names(span header, layout table, char *list, size_t room) {
    size_t count = 0;
    *list = 0;
    for (span field; next_field(&header, table.separator, &field);)
        if (field.length && strlen(list) + 64 < room)
            snprintf(list + strlen(list), room - strlen(list), "%s'%.*s'", count++ ? ", " : "",
                     SHOWN(field));
    return count;
}

void offer_columns(const sequence *terms, ng_error *error) {
    const char *text = terms->file.rest;
    const layout table = find_layout(text);
    const span header = find_header(&text, table);
    char names[400];
    const size_t count = list_names(header, table, names, sizeof names);
    if (count < 2 || table.separator == ' ' || !text[strspn(text, " \t\n")]) return;
    const ng_error cause = *error;
    const bool has_no_numbers = !terms->values.count && !strstr(cause.message, ", line ");
    if (count > 2 || has_no_numbers)
        ng_describe(error, "%s has the columns %s. Say which holds the terms with --column",
                    terms->file.name, names);
    else ng_describe(error, "%s\nIts columns are %s; --column chooses one.", cause.message, names);
}

static ng_status find_place(const sequence *terms, span header, layout table, const char *column,
                            size_t *place, ng_error *error) {
    const bool is_number = is_all_digits((span){column, strlen(column)});
    const size_t number = is_number ? strtoull(column, NULL, 10) : 0;
    *place = number <= table.width ? number : 0;
    size_t at = header.start ? table.width - count_fields(header, table.separator) : 0;
    for (span rest = header, field; next_field(&rest, table.separator, &field);) {
        at++;
        if (field.length != strlen(column) || strncasecmp(field.start, column, field.length) != 0)
            continue;
        if (*place && *place != at)
            return NG_FAIL(error, NG_BAD_INPUT, "in %s, '%.40s' could be column %zu or column %zu",
                           terms->file.name, column, *place, at);
        *place = at;
    }
    if (*place) return NG_OK;
    char names[400];
    const size_t count = list_names(header, table, names, sizeof names);
    return NG_FAIL(error, NG_BAD_INPUT,
                   "%s has no column '%.40s'. Choose a number from 1 to %zu%s%s", terms->file.name,
                   column, table.width, count ? ", or one of " : "", names);
}

ng_status read_chosen_column(sequence *terms, const char *column, ng_error *error) {
    const char *text = terms->file.rest;
    const layout table = find_layout(text);
    if (!table.width) return NG_OK;
    const span header = find_header(&text, table);
    size_t place = 0;
    NG_TRY(find_place(terms, header, table, column, &place, error));
    const char *above = terms->file.rest;
    for (span line; next_row(&above, &line) && line.start < text;)
        if (line.start != header.start) note_skipped(terms, "the title", line);
        else if (is_all_digits((span){column, strlen(column)}))
            note_skipped(terms, "the header", line);
    const char *gap = NULL; /* a column may end before the others do */
    for (span line; next_row(&text, &line);) {
        const size_t width = count_fields(line, table.separator);
        if (width != table.width)
            return blame_place(terms, line.start,
                               NG_FAIL(error, NG_BAD_INPUT,
                                       "this row has %zu columns, where the last has %zu", width,
                                       table.width),
                               error);
        const span cell = field_at(line, table.separator, place);
        if (cell.length && gap)
            return blame_place(
                terms, gap, NG_FAIL(error, NG_BAD_INPUT, "column %zu is empty here", place), error);
        if (cell.length) NG_TRY(add_cell(terms, cell, true, error));
        else if (!gap) gap = line.start;
    }
    terms->may_go_on = true;
    return NG_OK;
}
