/* What stands above the numbers: titles, which are skipped, and a header, which names columns. */
#include "base/compiler.h"
#include "drivers/cli/input/forms/forms.h"

#include <fnmatch.h>
#include <inttypes.h>

enum { MOST_TITLES = 100 };

void note_skipped(const sheet *in, uint32_t line, const char *what, const char *text,
                  size_t length) {
    const ng_run *const run = in->file.run;
    while (length && strchr(" \t", text[length - 1])) length--;
    ng_error note;
    ng_describe(&note, "%s, line %" PRIu32 ": skipped the %s '%.*s'", in->file.name, line, what,
                (int)ng_min(length, 40), text);
    if (run && run->notice) run->notice(run->context, note.message);
}

typedef struct {
    size_t filled, data;
    bool starts_with_data;
} row_contents;

static row_contents contents_of(const sheet *in, sheet_row row) {
    row_contents found = {0};
    for (size_t i = 0; i < row.width; i++) {
        const char *const text = text_at(in, row, i);
        if (*text && !found.filled++) found.starts_with_data = looks_like_data(text);
        found.data += looks_like_data(text);
    }
    return found;
}

bool is_lined_up(const char *line) {
    size_t length = strcspn(line, "\n");
    while (length && line[length - 1] == ' ') length--;
    return *line == ' ' || *line == '"' || memmem(line, length, "  ", 2);
}

static const char *line_of(const sheet *in, sheet_row row) {
    const char *text = in->file.text;
    for (uint32_t line = 1; line < cells_of(in)[row.first].line; line++)
        text = strchr(text, '\n') + 1;
    return text;
}

/* pandas numbers the columns that have no names, and leaves a space above the rows' labels. */
static bool is_pandas_header(const sheet *in, sheet_row row) {
    const sheet_row below = next_row(in, row);
    const size_t first = !*text_at(in, row, 0);
    for (size_t i = first; i < row.width; i++) {
        ng_error number;
        ng_describe(&number, "%zu", i - first);
        if (strcmp(text_at(in, row, i), number.message) != 0) return false;
    }
    if (first) return row.width > 1 && *text_at(in, below, 0);
    return below.width == row.width + 1 && *line_of(in, row) == ' ';
}

static bool fits_as_header(const sheet *in, sheet_row names, sheet_row below) {
    if (in->separator == ' ')
        return names.width == below.width &&
               (next_row(in, below).width || is_lined_up(line_of(in, names)));
    const size_t count = contents_of(in, names).filled;
    return names.width >= filled_width(in, below) &&
           (count > 1 || count + !*text_at(in, names, 0) >= contents_of(in, below).filled);
}

/* Some of our text tables end with a list, whose cells become one again. */
static bool join_last_column(sheet *in, sheet_row names) {
    if (in->separator != ' ' || fnmatch("@(n|move)", text_at(in, names, 0), FNM_EXTMATCH) ||
        fnmatch("@(moves|best_moves|tax|factors)", text_at(in, names, names.width - 1),
                FNM_EXTMATCH))
        return false;
    size_t kept = in->body;
    FOR_EACH_ROW (row, in)
        for (size_t i = 0; i < row.width; i++)
            if (i < names.width) cells_of(in)[kept++] = cells_of(in)[row.first + i];
            else cell_text(in, row.first + i)[-1] = ' ';
    in->cells.size = kept * sizeof(sheet_cell);
    return in->ends_with_list = true;
}

void find_header(sheet *in) {
    sheet_row last = {0};
    FOR_EACH_ROW (row, in) last = row;
    const bool has_row_names = !contents_of(in, last).starts_with_data;
    sheet_row above = {0};
    sheet_row row = row_at(in, 0);
    bool is_numbered = false;
    for (size_t titles = 0; row.width && !is_numbered; above = row, row = next_row(in, row)) {
        const row_contents found = contents_of(in, row);
        is_numbered = found.data && is_pandas_header(in, row);
        const bool is_named_row = has_row_names && found.data && row.width == last.width;
        if (!is_numbered && (found.starts_with_data || is_named_row || titles++ == MOST_TITLES))
            break;
    }
    in->body = row.first;
    if (!above.width || !row.width || (!is_numbered && contents_of(in, above).data)) return;
    const bool is_ours = join_last_column(in, above);
    in->nameless = !is_ours && above.width + 1 == row.width && *text_at(in, row, above.width) &&
                   is_lined_up(line_of(in, above));
    if (is_ours || in->nameless || fits_as_header(in, above, row)) in->header = above;
}

/* A title may mention a number, but one that ends with a number may be data with a stray word. */
static bool ends_with_number(const char *title, size_t length) {
    while (length && strchr(" \t,;|\"", title[length - 1])) length--;
    size_t start = length;
    while (start && starts_like_number(title + start - 1)) start--;
    return start < length && start && strchr(" \t,;|\"=:{[(", title[start - 1]);
}

static bool may_name_columns(const sheet *in, const char *title) {
    const char *const mark = title + strcspn(title, ",;\t|\n");
    size_t words = 1;
    for (const char *at = title; *at != '\n'; at++) words += *at == ' ' && !strchr(" \n", at[1]);
    const size_t width = in->separator == ' ' ? row_at(in, in->body).width : 0;
    const bool fits = words == width || (words + 1 == width && !first_break(in, 0, 1).width);
    return fits || is_lined_up(title) || !strchr("\n", mark[strspn(mark, ",;\t| ")]);
}

ng_status skip_titles(sheet *in, ng_error *error) {
    /* The one name above a single column may be a title, or a mistyped term. */
    const bool has_names = filled_width(in, in->header) + in->nameless > 1;
    const uint32_t end = cells_of(in)[has_names ? in->header.first : in->body].line;
    const char *text = in->file.text;
    for (uint32_t line = 1; line < end; line++, text = strchr(text, '\n') + 1) {
        const size_t length = strcspn(text, "\n");
        if (strspn(text, " \t,;") >= length) continue;
        if (!has_names && ends_with_number(text, length))
            return REFUSE_LINE(in, line, error,
                               "'%.*s' is not a number. If this line is a title, start it with #",
                               (int)ng_min(length, 40), text);
        in->has_wide_title |= !has_names && may_name_columns(in, text);
        note_skipped(in, line, "title", text, length);
    }
    return NG_OK;
}
