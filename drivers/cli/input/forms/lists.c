/* Lists as people type them, and as other programs print them. */
#include "base/compiler.h"
#include "drivers/cli/input/forms/forms.h"

typedef struct {
    sheet *in;
    const char *at;
    uint32_t line;
    uint32_t depth;                 /* of the brackets that are open */
    uint32_t item_depth, row_depth; /* of this outermost list's items and rows; 0 at first */
    char outermost;                 /* the bracket of the last such list on this line, or 0 */
    bool starts_row, is_empty;
    bool after_comma, after_break, lacks_item;
    bool has_commas, has_semicolons, has_gaps; /* between the items of this row */
} lexer;

static ng_status refuse(const lexer *from, const char *problem, ng_error *error) {
    return REFUSE_LINE(from->in, from->line, error, "'%.*s' %s",
                       (int)ng_min(strcspn(from->at, " \t\n"), 40), from->at, problem);
}

static ng_status read_item(lexer *from, ng_error *error) {
    if (!from->depth && from->outermost)
        return refuse(from, "follows the end of the list. If it is a remark, start it with #",
                      error);
    if (from->depth && !from->item_depth) from->item_depth = from->depth;
    if (from->depth && from->depth != from->item_depth)
        return refuse(from, "is not as deep in brackets as the numbers before it", error);
    const bool is_quoted = *from->at == '"' || *from->at == '\'';
    const char *const text = from->at + is_quoted;
    const size_t length = strcspn(text, is_quoted ? "\"'\n" : " \t\n,;[](){}");
    if (!length || (is_quoted && text[length] != *from->at))
        return refuse(from, "is not a number", error);
    /* On the command line, anything separates. */
    from->starts_row |= from->line && !from->depth && from->after_break && !from->after_comma;
    from->has_commas = !from->starts_row && (from->has_commas || from->after_comma);
    from->has_gaps = !from->starts_row && (from->has_gaps || !from->after_comma);
    if (from->line && from->has_commas && from->has_gaps)
        return refuse(from, "is in a list that has no comma between two of its numbers", error);
    if (from->line && from->lacks_item && !from->starts_row)
        return refuse(from, "follows a missing value", error);
    from->in->wraps |= !from->depth && from->after_break && !from->starts_row;
    from->has_semicolons &= !from->starts_row;
    const bool is_r_integer = length > 1 && text[length - 1] == 'L';
    NG_TRY(add_cell(from->in, text, length - is_r_integer, from->line, from->starts_row, error));
    from->at = text + length + is_quoted;
    from->lacks_item = false;
    from->starts_row = from->is_empty = from->after_comma = from->after_break = false;
    return NG_OK;
}

/* Rows must lie side by side: on lines of their own, or in one list. */
static ng_status open_bracket(lexer *from, ng_error *error) {
    const bool follows_item = !from->starts_row && (from->depth || !from->after_break);
    const bool follows_row = from->depth && from->item_depth && !from->is_empty;
    if (follows_row && !from->row_depth) from->row_depth = from->depth;
    const bool is_like_the_last = from->after_comma && from->outermost == *from->at;
    const bool follows_list = from->depth ? follows_row && from->depth != from->row_depth
                                          : from->outermost && !is_like_the_last;
    if (follows_item || follows_list)
        return refuse(from, "follows a number or a list, and may be no part of it", error);
    if (!from->depth) {
        from->outermost = *from->at;
        from->item_depth = from->row_depth = 0;
    }
    /* A call's own brackets, as in array([1, 4]), do not count. */
    from->in->is_nested |= from->depth > (from->outermost == '(');
    from->depth++;
    from->starts_row = from->is_empty = true;
    from->at++;
    return NG_OK;
}

static ng_status close_bracket(lexer *from, ng_error *error) {
    if (from->is_empty) NG_TRY(add_cell(from->in, "", 0, from->line, true, error));
    from->depth--;
    from->starts_row = true;
    from->is_empty = from->after_comma = from->after_break = false;
    from->at++;
    return NG_OK;
}

static void pass_separator(lexer *from) {
    const char passed = *from->at++;
    from->in->goes_on |= passed == '.' && *from->at == '.';
    /* A ; parts the rows of PARI/GP's matrix, but some countries write {2; 5; 7}. */
    from->has_semicolons |= passed == ';' && from->depth && !from->has_commas && !from->has_gaps;
    const bool ends_row = passed == ';' && !(from->depth && from->has_semicolons);
    from->lacks_item |= passed == ',' && from->after_comma;
    from->after_comma |= passed == ',' || (passed == ';' && !ends_row);
    from->after_break = passed == '\n' || (from->after_break && passed != '>');
    from->starts_row |= ends_row;
    from->line += passed == '\n' && from->line;
    if (passed == '\n' && !from->depth) from->outermost = 0;
}

ng_status split_lists(sheet *in, const char *text, uint32_t line, ng_error *error) {
    lexer from = {.in = in, .at = text, .line = line, .starts_row = true};
    while (*from.at) {
        /* A > starts a line that goes on. PARI/GP ends a column with ~, and a sentence has a stop.
         */
        const bool is_separator = strchr(" \t\n,;", *from.at) ||
                                  (*from.at == '>' && from.after_break) ||
                                  (!from.depth && from.outermost && strchr("~.", *from.at));
        if (is_separator) pass_separator(&from);
        else if (strchr("[({", *from.at)) NG_TRY(open_bracket(&from, error));
        else if (from.depth && strchr("])}", *from.at)) NG_TRY(close_bracket(&from, error));
        else NG_TRY(read_item(&from, error));
    }
    if (!from.depth) return NG_OK;
    return REFUSE_LINE(in, from.line, error, "a bracket is never closed; is the list cut short?");
}
