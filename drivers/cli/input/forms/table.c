/* Tables, which libcsv splits once their separator is known. */
#include "drivers/cli/input/forms/forms.h"

#include <csv.h>

static bool line_has(const char *line, const char *part) {
    return memmem(line, strcspn(line, "\n"), part, strlen(part));
}

/* A title or a quoted cell may hold any of them, so the header and the row under it must agree. */
static char choose_separator(const char *text, const char *start) {
    const char *above = start;
    while (above > text && strchr(" \t\n", above[-1])) above--;
    while (above > text && above[-1] != '\n') above--;
    const bool has_line_above = above + strspn(above, " \t\n") < start;
    const char *const tab = start + strcspn(start, "\t\n");
    const bool has_tabs = *tab == '\t' && tab[-1] != ',' && !strchr("\n", tab[strspn(tab, " \t")]);
    if (has_tabs && ((has_line_above && line_has(above, "\t")) || strchr(start, ','))) return '\t';
    for (const char *mark = ";|,"; has_line_above && *mark; mark++)
        if (line_has(above, (char[]){*mark, 0}) && line_has(start, (char[]){*mark, 0}))
            return *mark;
    /* In columns that are lined up, a comma lies inside a cell. */
    if (has_line_above && is_lined_up(above) && line_has(start, "  ") && !line_has(start, ", "))
        return ' ';
    for (const char *mark = ";|,"; *mark; mark++)
        if (strchr(start, *mark)) return *mark;
    for (const char *at = start; (at = strpbrk(at, " \t")); at += strspn(at, " \t"))
        if (at[-1] != '\n' && !strchr("\n", at[strspn(at, " \t")])) return ' ';
    return '\n'; /* with one column, a title stays whole */
}

typedef struct {
    sheet *in;
    uint32_t line;
    bool starts_row;
    ng_status status;
    ng_error *error;
} splitter;

static void take_cell(void *bytes, size_t length, void *context) {
    splitter *const to = context;
    const char *text = length ? bytes : "";
    for (; length && strchr(" '", *text); length--) text++;
    while (length && strchr(" '", text[length - 1])) length--;
    if (to->status != NG_OK || (!length && to->in->separator == ' ')) return;
    to->status = add_cell(to->in, text, length, to->line, to->starts_row, to->error);
    to->starts_row = false;
}

static void end_row(int ending, void *context) {
    (void)ending;
    ((splitter *)context)->starts_row = true;
}

static void split_lines(splitter *to, struct csv_parser *parser, const char *text) {
    for (size_t length = 0; *text && to->status == NG_OK; text += length + (text[length] != 0)) {
        length = strcspn(text, "\n");
        to->line++;
        if (strspn(text, " \t") == length) continue;
        if (csv_parse(parser, text, length, take_cell, end_row, to) != length ||
            csv_parse(parser, "\n", 1, take_cell, end_row, to) != 1)
            to->status = NG_OUT_OF_MEMORY(to->error);
    }
}

ng_status split_table(sheet *in, const char *start, ng_error *error) {
    in->separator = choose_separator(in->file.text, start);
    for (char *at = in->file.text; in->separator == ' ' && (at = strchr(at, '\t'));) *at = ' ';
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, in->separator == '\n' ? 0 : (unsigned char)in->separator);
    csv_set_blk_size(&parser, 1 << 16);
    splitter to = {.in = in, .starts_row = true, .error = error};
    split_lines(&to, &parser, in->file.text);
    const size_t count = cell_count(in);
    csv_fini(&parser, take_cell, end_row, &to);
    csv_free(&parser);
    if (to.status != NG_OK || cell_count(in) == count) return to.status;
    return REFUSE_CELL(in, count, error, "the quote before '%.*s' is never closed",
                       (int)strcspn(cell_text(in, count), "\n"), cell_text(in, count));
}
