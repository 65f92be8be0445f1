/* The command `moves`, for one position of some heaps, or for a range in which each heap is one. */
#include "base/compiler.h"
#include "base/list.h"
#include "drivers/cli/games/games.h"
#include "drivers/cli/games/table/reasons.h"
#include "drivers/cli/games/table/table.h"

typedef struct {
    ng_list heaps;
    bool is_range;
    uint64_t largest;
} positions;

/* Each is a heap's number, and then what is taken. */
static json_t *winning_moves_of(const ng_position *position, const uint64_t *heaps) {
    json_t *const moves = json_array();
    for (size_t i = 0; position->wins && i < position->move_count; i++) {
        json_t *const take = amounts_of(&position->moves[i], heaps);
        json_t *const move = json_pack("[o]", json_count(position->moves[i].heap + 1));
        if (json_is_array(take)) json_array_extend(move, take);
        else json_array_append(move, take);
        json_decref(take);
        json_array_append_new(moves, move);
    }
    return moves;
}

/* `values` is empty unless they are part of the reason. */
static void print_json(request *asked, const ng_position *position, const ng_list *heaps,
                       const ng_list *values) {
    json_t *const row =
        json_pack("{sosbso}", "heaps", json_counts(heaps->items, heaps->count), "wins",
                  position->wins, "moves", winning_moves_of(position, heaps->items));
    if (asked->values[OPTION_WHY])
        json_object_set_new(row, "reasons", reasons_of(position, heaps->items));
    if (values->count)
        json_object_set_new(row, "nim_values", json_counts(values->items, values->count));
    write_row(&asked->rows, row);
}

static void print_csv(row_writer *rows, const ng_position *position, const uint64_t *heaps) {
    if (!rows->has_header) output_print(&rows->out, "heap,size,take\n");
    rows->has_header = true;
    for (size_t i = 0; i < position->move_count; i++) {
        const ng_move *const move = &position->moves[i];
        output_print(&rows->out, "%zu,%" PRIu64 ",", move->heap + 1, heaps[move->heap]);
        print_amounts(&rows->out, move, heaps);
        output_write(&rows->out, "\n", 1);
    }
}

static void print_line(output *out, const ng_position *position, const uint64_t *heap) {
    output_print(out, "%" PRIu64 " %s", *heap, position->wins ? "wins:" : "loses");
    for (size_t i = 0; position->wins && i < position->move_count; i++) {
        output_write(out, " ", 1);
        print_amounts(out, &position->moves[i], heap);
    }
    output_write(out, "\n", 1);
}

static void print_text(request *asked, const ng_position *position, const uint64_t *heaps,
                       const ng_list *values) {
    output *const out = &asked->rows.out;
    output_print(out, "The player to move %s.\n", position->wins ? "wins" : "loses");
    for (size_t i = 0; !asked->values[OPTION_WHY] && i < position->move_count; i++) {
        print_move(out, &position->moves[i], heaps);
        output_write(out, ".\n", 2);
    }
    for (size_t i = 0; i < values->count; i++)
        output_print(out, "%s%" PRIu64, i ? ", " : "  The nim-values are ", values->items[i]);
    if (values->count) output_print(out, ". A position loses if their exclusive or is 0.\n");
}

static ng_status print_position(request *asked, ng_table *table, const positions *wanted,
                                const ng_list *values, ng_error *error) {
    const ng_list *const heaps = &wanted->heaps;
    const bool why = asked->values[OPTION_WHY];
    const format style = asked->rows.format;
    ng_position position;
    NG_TRY((why ? ng_table_reasons : ng_table_moves)(table, heaps->items, heaps->count, &position,
                                                     error));
    if (style == FORMAT_JSON) print_json(asked, &position, heaps, values);
    else if (style == FORMAT_TEXT && wanted->is_range)
        print_line(&asked->rows.out, &position, heaps->items);
    else if (style == FORMAT_TEXT) print_text(asked, &position, heaps->items, values);
    else if (!why) print_csv(&asked->rows, &position, heaps->items);
    if (why && style != FORMAT_JSON) print_reasons(&asked->rows, &position, heaps->items);
    return NG_OK;
}

static ng_status print_range(request *asked, const open_game *game, void *details,
                             ng_error *error) {
    const positions *const wanted = details;
    for (uint64_t *const n = wanted->heaps.items;
         *n <= wanted->largest && output_ok(&asked->rows.out); ++*n) {
        NG_TRY(ng_run_poll(&asked->run, error));
        NG_TRY(print_position(asked, game->table, wanted, &(ng_list){0}, error));
    }
    return NG_OK;
}

static ng_status print_one(request *asked, const open_game *game, void *details, ng_error *error) {
    const positions *const wanted = details;
    const bool shows_values = asked->values[OPTION_WHY] && wanted->heaps.count > 1;
    ng_list values = {0};
    ng_status status = NG_OK;
    for (size_t i = 0; status == NG_OK && shows_values && i < wanted->heaps.count; i++) {
        const uint64_t n = wanted->heaps.items[i];
        uint16_t value = 0;
        status = ng_table_values(game->table, n, n, &value, error);
        ng_list_add(&values, value);
    }
    if (values.out_of_memory) status = NG_OUT_OF_MEMORY(error);
    if (status == NG_OK) status = print_position(asked, game->table, wanted, &values, error);
    ng_list_free(&values);
    return status;
}

static ng_status read_positions(const request *asked, positions *wanted, ng_error *error) {
    for (size_t i = first_number(asked); i < asked->argument_count; i++) {
        range heaps;
        NG_TRY(parse_range(asked->arguments[i], &heaps, error));
        wanted->is_range |= is_range(asked->arguments[i]);
        wanted->largest = ng_max(wanted->largest, heaps.last);
        ng_list_add(&wanted->heaps, heaps.first);
    }
    if (wanted->heaps.out_of_memory) return NG_OUT_OF_MEMORY(error);
    if (wanted->is_range && wanted->heaps.count > 1)
        return NG_FAIL(error, NG_BAD_INPUT,
                       "several heaps are one position, so give them or a range, but not both");
    return NG_OK;
}

ng_status run_moves(request *asked, ng_error *error) {
    positions wanted = {0};
    ng_status status = read_positions(asked, &wanted, error);
    const bool is_sum = wanted.heaps.count > 1;
    const table_question question = {.ask = wanted.is_range ? print_range : print_one,
                                     .details = &wanted,
                                     .limit = wanted.largest,
                                     .nim_values = is_sum,
                                     .any_order =
                                         is_sum || wanted.is_range || asked->values[OPTION_WHY]};
    if (status == NG_OK) status = ask_table(asked, question, error);
    ng_list_free(&wanted.heaps);
    return status;
}
