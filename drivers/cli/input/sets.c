#include "drivers/cli/input/sets.h"

#include "base/compiler.h"
#include "numgames/subtraction.h"

#include <ctype.h>

enum { BYTES_FOR_A_NUMBER = 40 }; /* here and in the library's copies */

static ng_status add_set(set_list *sets, sheet *in, sheet_row moves, ng_error *error) {
    moves.width = filled_width(in, moves);
    for (size_t cell = moves.first; cell < moves.first + moves.width; cell++) {
        uint64_t member = 0;
        NG_TRY(cell_natural(in, cell, &member, error));
        if (member > NG_SUB_LIMIT)
            return REFUSE_CELL(in, cell, error, "'%.40s' is above 10^18", cell_text(in, cell));
        sets->largest = ng_max(sets->largest, member);
        ng_list_add(&sets->members, member);
    }
    ng_list_add(&sets->counts, moves.width);
    sets->most_members = ng_max(sets->most_members, moves.width);
    if (sets->members.out_of_memory || sets->counts.out_of_memory) return NG_OUT_OF_MEMORY(error);
    return text_file_claim(&in->file, (moves.width + 1) * BYTES_FOR_A_NUMBER, error);
}

static ng_status add_set_in_cell(set_list *sets, sheet *in, size_t cell, ng_error *error) {
    sheet list;
    ng_status status = sheet_from_cell(&list, in, cell, error);
    if (status == NG_OK) status = add_set(sets, &list, row_at(&list, 0), error);
    in->file.claimed = list.file.claimed;
    sheet_free(&list);
    return status;
}

static ng_status add_column(set_list *sets, sheet *in, const char *name, ng_error *error) {
    size_t column = 0;
    NG_TRY(choose_column(in, name, &column, error));
    FOR_EACH_ROW (row, in) {
        if (column >= row.width) return REFUSE_CELL(in, row.first, error, "this row has no set");
        NG_TRY(add_set_in_cell(sets, in, row.first + column, error));
    }
    return NG_OK;
}

/* As in a, b, c or V1, V2, V3. A column of any other name may hold something besides moves. */
static bool are_alike(const char *before, const char *name) {
    const size_t stem = strcspn(name, "0123456789");
    if (name[stem]) return !strncmp(before, name, stem) && isdigit((unsigned char)before[stem]);
    return strlen(before) == 1 && stem == 1 && abs(*name - *before) == 1;
}

/* Leaves in each row only its cells that are moves, and empty ones after them. */
static ng_status keep_moves(sheet *in, ng_list *columns, ng_error *error) {
    NG_TRY(require_even_rows(in, error));
    NG_TRY(find_number_columns(in, columns, &(size_t){0}, error));
    const uint64_t *const at = columns->items;
    bool is_clear = columns->count;
    for (size_t i = 1; i < columns->count; i++)
        is_clear &= are_alike(column_name(in, at[i - 1]), column_name(in, at[i]));
    if (!is_clear)
        return refuse_columns(
            in,
            "Say which holds the sets with --column, or if all hold moves, start that line with #",
            error);
    FOR_EACH_ROW (row, in) {
        sheet_cell *const cells = cells_of(in) + row.first;
        const uint32_t nothing = (uint32_t)in->texts.size - 1;
        for (size_t i = 0; i < row.width; i++)
            cells[i].text = i < columns->count && at[i] < row.width ? cells[at[i]].text : nothing;
    }
    return NG_OK;
}

/* Without a header, a table may still have numbered its rows or its columns. */
static ng_status check_for_labels(const sheet *in, ng_error *error) {
    const sheet_row first = row_at(in, in->body);
    if (in->has_wide_title)
        return REFUSE_CELL(in, first.first, error,
                           "a title above may name columns. If it does not, start it with #");
    bool is_table = filled_width(in, first) > 1 && next_row(in, first).width;
    const bool starts_with_0 = !strcmp(text_at(in, first, 0), "0");
    bool starts_oddly = starts_with_0;
    FOR_EACH_ROW (row, in) {
        is_table &= row.width == first.width;
        starts_oddly |=
            strtoull(text_at(in, row, 0), NULL, 10) >= strtoull(text_at(in, row, 1), NULL, 10);
    }
    const bool numbers_columns = starts_with_0 && !strcmp(text_at(in, first, 1), "1");
    const bool numbers_rows = starts_oddly && !first_break(in, 0, 1).width;
    if (!is_table || !(numbers_columns || numbers_rows)) return NG_OK;
    return REFUSE_CELL(in, first.first, error,
                       "the first %s may be labels, and not moves. Remove them, or write each set "
                       "in rising order with no 0",
                       numbers_rows ? "column" : "row");
}

static ng_status add_row(set_list *sets, sheet *in, sheet_row moves, ng_error *error) {
    const char *const text = text_at(in, moves, 0);
    if (filled_width(in, moves) != 1 || !strpbrk(text, " ,;[{("))
        return add_set(sets, in, moves, error);
    if (cell_number(in, moves.first, &(uint64_t){0}, error) != NG_OK)
        return add_set_in_cell(sets, in, moves.first, error);
    return REFUSE_CELL(in, moves.first, error,
                       "'%.40s' could be one move or several. Put its set in brackets", text);
}

ng_status sets_from_sheet(set_list *sets, sheet *in, const char *column, ng_error *error) {
    *sets = (set_list){0};
    if (in->goes_on)
        return NG_FAIL(error, NG_BAD_INPUT, "%s has a list that goes on; write all its moves",
                       in->file.name);
    if (in->wraps && !in->labels)
        return NG_FAIL(
            error, NG_BAD_INPUT,
            "a line of %s ends with a comma, so its set may go on. Put each set in brackets",
            in->file.name);
    if (column || find_column(in, "set") != NO_COLUMN)
        return add_column(sets, in, column ? column : "set", error);
    ng_list columns = {0};
    const bool has_labels = in->header.width || in->is_series;
    const ng_status status =
        has_labels ? keep_moves(in, &columns, error) : check_for_labels(in, error);
    ng_list_free(&columns);
    NG_TRY(status);
    FOR_EACH_ROW (row, in) NG_TRY(add_row(sets, in, row, error));
    return NG_OK;
}

void sets_free(set_list *sets) {
    ng_list_free(&sets->members);
    ng_list_free(&sets->counts);
}
