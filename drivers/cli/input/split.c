#include "drivers/cli/input/split.h"

#include "drivers/cli/input/forms/forms.h"

#include <unistd.h>

static size_t count_commas(const char *line, bool *ends_with_one) {
    size_t count = 0;
    for (*ends_with_one = false; *line && *line != '\n'; line++) {
        count += *line == ',';
        if (!strchr(" \t", *line)) *ends_with_one = *line == ',';
    }
    return count;
}

/* A spreadsheet may end rows with commas too, but it gives all as many, and no spaces. */
static bool is_wrapped_list(const char *first, const char *last) {
    bool first_goes_on = false;
    bool last_goes_on = false;
    const bool is_even = count_commas(first, &first_goes_on) == count_commas(last, &last_goes_on);
    const bool has_spaces = memmem(first, strcspn(first, "\n"), ", ", 2);
    return first_goes_on && !last_goes_on && (!is_even || has_spaces) &&
           starts_like_number(first) && !first[strspn(first, "0123456789_.eE+-^* \t\n,")];
}

static ng_status split_by_form(sheet *in, ng_error *error) {
    const char *start = NULL; /* the first line that begins with a number or a list */
    const char *last = NULL;
    uint32_t start_line = 1;
    bool has_lists = in->labels;
    for (const char *line = in->file.text; *(line += strspn(line, " \t")); line += *line == '\n') {
        if (*line != '\n') last = line;
        const bool opens = opens_list(line) || (in->labels && *line == ';');
        has_lists |= opens;
        if (!start && (opens || starts_like_number(line + strspn(line, "\"|,; ")))) start = line;
        start_line += !start;
        line = strchrnul(line, '\n');
    }
    in->is_series &= !has_lists;
    if (start && (has_lists || is_wrapped_list(start, last)))
        return split_lists(in, start, start_line, error);
    return last ? split_table(in, start ? start : last, error) : NG_OK;
}

/* Dots may stand for more terms, but only at the end. */
static void drop_last_dots(sheet *in) {
    size_t count = cell_count(in);
    while (count && !*cell_text(in, count - 1)) count--;
    const char *const last = count ? cell_text(in, count - 1) : "";
    if (strspn(last, ".") < 2 || last[strspn(last, ".")]) return;
    in->cells.size = (count - 1) * sizeof(sheet_cell);
    in->goes_on = true;
}

static ng_status split_text(sheet *in, bool is_argument, ng_error *error) {
    if (is_json(in->file.text)) return split_json(in, error);
    NG_TRY(tidy_text(in, error));
    NG_TRY(is_argument ? split_lists(in, in->file.text, 0, error) : split_by_form(in, error));
    drop_last_dots(in);
    if (in->separator) find_header(in);
    return in->body < cell_count(in) ? skip_titles(in, error) : NG_OK;
}

static ng_status split_and_free(sheet *in, bool is_argument, ng_error *error) {
    NG_TRY(split_text(in, is_argument, error));
    in->file.claimed = in->texts.size + in->cells.size;
    free(in->file.text);
    in->file.text = NULL;
    if (in->body < cell_count(in)) return NG_OK;
    return NG_FAIL(error, NG_BAD_INPUT, "%s holds no numbers", in->file.name);
}

ng_status sheet_split(sheet *in, ng_error *error) { return split_and_free(in, false, error); }

ng_status sheet_read(sheet *in, const char *path, const ng_run *run, ng_error *error) {
    *in = (sheet){0};
    NG_TRY(text_file_open(&in->file, path, run, error));
    return sheet_split(in, error);
}

ng_status sheet_from_argument(sheet *in, const char *list, ng_error *error) {
    *in = (sheet){.file.name = "the list"};
    NG_TRY(text_file_decode(&in->file, list, strlen(list), error));
    return split_and_free(in, true, error);
}

ng_status sheet_from_cell(sheet *in, const sheet *whole, size_t cell, ng_error *error) {
    *in = (sheet){.file = whole->file};
    NG_TRY(split_lists(in, cell_text(whole, cell), cells_of(whole)[cell].line, error));
    if (row_at(in, 0).width == cell_count(in)) return NG_OK;
    return REFUSE_CELL(whole, cell, error, "'%.40s' is more than one list", cell_text(whole, cell));
}

bool looks_like_list(const char *text) {
    const char *const first = text + strspn(text, " {[");
    const bool is_file = access(text, F_OK) == 0;
    const char *const after_call = text + strspn(text, "abcdefghijklmnopqrstuvwxyzILMSV._");
    if (first != text || (opens_list(after_call) && strchr(")]}", strchr(text, 0)[-1]) && !is_file))
        return true;
    return starts_like_number(first) &&
           (!first[strspn(first, "0123456789, ")] || (!is_file && !strpbrk(text, "/tcx")));
}
