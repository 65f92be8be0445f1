#include "drivers/cli/games/taxman/games.h"

#include "drivers/cli/input/sequence.h"

#include <stdlib.h>
#include <string.h>

const char *const bound_methods[2] = {
    [NG_TAXMAN_PARITY] = "parity", [NG_TAXMAN_MATCHING] = "matching"};

static ng_status append_picks(pick_list *list, sequence *terms, ng_error *error) {
    const ng_list picks = terms->values;
    if (!picks.count) return NG_OK;
    NG_TRY(text_file_claim(&terms->sheet.file, picks.count * sizeof *list->picks, error));
    uint32_t *const grown = realloc(list->picks, (list->count + picks.count) * sizeof *grown);
    if (!grown) return NG_OUT_OF_MEMORY(error);
    list->picks = grown;
    for (size_t i = 0; i < picks.count; i++) {
        if (picks.items[i] > UINT32_MAX)
            return REFUSE_CELL(&terms->sheet, i, error, "the pick %.40s is on no board",
                               cell_text(&terms->sheet, i));
        grown[list->count++] = (uint32_t)picks.items[i];
    }
    return NG_OK;
}

/* A table of results has a game in each row. */
static ng_status read_game(const request *asked, sequence *terms, const char *source,
                           ng_error *error) {
    const sequence_wanted wanted = {.column = asked->values[OPTION_COLUMN],
                                    .usual = {"moves", "pick", "line"},
                                    .may_be_empty = true};
    if (looks_like_list(source)) return sequence_read(terms, source, &wanted, &asked->run, error);
    const sheet *const in = &terms->sheet;
    NG_TRY(sheet_read(&terms->sheet, source, &asked->run, error));
    const bool has_games =
        (find_column(in, "moves") != NO_COLUMN && find_column(in, "score") != NO_COLUMN) ||
        (find_column(in, "line") != NO_COLUMN && find_column(in, "margin") != NO_COLUMN);
    if (has_games && next_row(in, row_at(in, in->body)).width)
        return NG_FAIL(error, NG_BAD_INPUT, "%s holds more than one game", in->file.name);
    return sequence_from_sheet(terms, &wanted, error);
}

ng_status read_picks(const request *asked, pick_list *list, const char *text, ng_error *error) {
    if (!text) return NG_OK;
    sequence terms = {0};
    ng_status status = read_game(asked, &terms, text, error);
    if (status == NG_OK) status = append_picks(list, &terms, error);
    sequence_free(&terms);
    return status;
}

ng_status read_removed(const request *asked, uint64_t largest, pick_list *removed,
                       ng_error *error) {
    NG_TRY(name_option(OPTION_REMOVE,
                       read_picks(asked, removed, asked->values[OPTION_REMOVE], error), error));
    ng_list sorted = {0};
    for (uint32_t i = 0; i < removed->count; i++) ng_list_add(&sorted, removed->picks[i]);
    ng_list_sort(&sorted);
    ng_status status = sorted.out_of_memory ? NG_OUT_OF_MEMORY(error) : NG_OK;
    for (removed->count = 0; status == NG_OK && removed->count < sorted.count;) {
        const uint64_t m = sorted.items[removed->count];
        removed->picks[removed->count++] = (uint32_t)m;
        if (!m || m > largest)
            status = NG_FAIL(error, NG_BAD_INPUT,
                             "%" PRIu64
                             " cannot be removed, since it is not on a board of 1 to %" PRIu64,
                             m, largest);
    }
    ng_list_free(&sorted);
    return status;
}

ng_status read_replay(const request *asked, uint64_t *n, pick_list *removed, pick_list *game,
                      ng_error *error) {
    NG_TRY(ng_parse_number(asked->arguments[0], n, error));
    NG_TRY(read_removed(asked, *n, removed, error));
    for (size_t i = 1; i < asked->argument_count; i++)
        NG_TRY(read_picks(asked, game, asked->arguments[i], error));
    return NG_OK;
}

ng_taxman_setup setup_for(const pick_list *removed, uint32_t n) {
    ng_taxman_setup setup = {.n = n, .removed = removed->picks, .removed_count = removed->count};
    while (setup.removed_count && removed->picks[setup.removed_count - 1] > n)
        setup.removed_count--;
    return setup;
}

uint64_t board_sum(ng_taxman_setup setup) {
    uint64_t sum = (uint64_t)setup.n * (setup.n + 1) / 2;
    for (uint32_t i = 0; i < setup.removed_count; i++) sum -= setup.removed[i];
    return sum;
}

ng_status require_full_boards_for_bfile(const request *asked, ng_error *error) {
    const bool has_openings = asked->values[OPTION_OPENINGS];
    if (asked->rows.format != FORMAT_BFILE || (!has_openings && !asked->values[OPTION_AFTER]))
        return NG_OK;
    return NG_FAIL(
        error, NG_BAD_INPUT,
        "a b-file has one number for each full board, so it cannot go with --%s; try --format csv",
        has_openings ? "openings" : "after");
}

void link_takings(uint32_t n, uint32_t *links, uint32_t *first) {
    for (uint32_t m = n; m >= 1; m--) {
        const uint32_t move = links[m];
        links[m] = first[move];
        first[move] = m;
    }
}

json_t *factors_taken(const uint32_t *links, uint32_t first, uint32_t pick) {
    json_t *const factors = json_array();
    for (uint32_t m = first; m != pick; m = links[m]) json_array_append_new(factors, json_count(m));
    return factors;
}

static ng_status print_rows(row_writer *rows, const ng_run *run, ng_taxman_moves moves,
                            const uint32_t *links, const uint32_t *first, ng_error *error) {
    uint64_t score = 0;
    for (uint32_t move = 1; move <= moves.count && output_ok(&rows->out); move++) {
        NG_TRY(ng_run_poll(run, error));
        const uint32_t pick = moves.picks[move - 1];
        json_t *const tax = factors_taken(links, first[move], pick);
        score += pick;
        write_row(rows, json_pack("{sosososo}", "move", json_count(move), "pick", json_count(pick),
                                  "score", json_count(score), "tax", tax));
    }
    return NG_OK;
}

ng_status print_turns(row_writer *rows, const ng_run *run, ng_taxman_setup setup,
                      ng_taxman_moves moves, uint64_t *score, ng_error *error) {
    const uint32_t n = setup.n;
    if (n > NG_TAXMAN_REPLAY_LIMIT) return ng_taxman_replay(setup, moves, NULL, score, error);
    uint32_t *const links = calloc((size_t)n + 1, sizeof *links);
    uint32_t *const first = calloc((size_t)moves.count + 1, sizeof *first);
    ng_status status = links && first ? ng_taxman_replay(setup, moves, links, score, error)
                                      : NG_OUT_OF_MEMORY(error);
    if (status == NG_OK) {
        link_takings(n, links, first);
        rows->text_width = snprintf(NULL, 0, "%" PRIu64, *score);
        status = print_rows(rows, run, moves, links, first, error);
    }
    free(links);
    free(first);
    NG_TRY(status);
    if (rows->format == FORMAT_TEXT)
        output_print(&rows->out, "Player %" PRIu64 ", taxman %" PRIu64 " with what is left.\n",
                     *score, board_sum(setup) - *score);
    return NG_OK;
}

json_t *moves_to_json(ng_taxman_moves moves) {
    json_t *const list = json_array();
    for (uint32_t i = 0; i < moves.count; i++)
        json_array_append_new(list, json_count(moves.picks[i]));
    return list;
}
