/* factor-game solve. */
#include "numgames/factor_game.h"

#include "drivers/cli/games/games.h"
#include "drivers/cli/games/taxman/games.h"
#include "drivers/cli/plan/dry_run.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    row_writer *rows;
    const ng_factor_game_job *job;
    bool one_board;
} layout;

static json_t *picks_to_json(const ng_factor_game_picks *list) {
    return moves_to_json((ng_taxman_moves){list->picks, list->count});
}

static void print_openings(row_writer *rows, const ng_factor_game_result *result) {
    for (uint32_t i = 0; i < result->openings.count; i++)
        write_row(rows, json_pack("{sososi}", "n", json_count(result->n), "opening",
                                  json_count(result->openings.picks[i]), "margin",
                                  (int)result->opening_margins[i]));
}

static bool print_result(void *context, const ng_factor_game_result *result) {
    const layout *const how = context;
    row_writer *const rows = how->rows;
    if (rows->format == FORMAT_BFILE) {
        char margin[16];
        snprintf(margin, sizeof margin, "%" PRId32, result->margin);
        write_long_term(rows, result->n, margin);
        return output_ok(&rows->out);
    }
    const bool text = rows->format == FORMAT_TEXT;
    const bool json = rows->format == FORMAT_JSON;
    json_t *const row =
        json_pack("{sosi}", "n", json_count(result->n), "margin", (int)result->margin);
    json_object_set_new(row, "best_moves", picks_to_json(&result->best_moves));
    if (how->job->rules.passes)
        json_object_set_new(row, "pass_is_best", json_boolean(result->pass_is_best));
    if (!text || how->one_board) json_object_set_new(row, "line", picks_to_json(&result->line));
    if (json) json_object_set_new(row, "nodes", json_count(result->nodes));
    if (json && how->job->all_openings) {
        json_t *const openings = json_array();
        for (uint32_t i = 0; i < result->openings.count; i++)
            json_array_append_new(openings, json_pack("[ii]", (int)result->openings.picks[i],
                                                      (int)result->opening_margins[i]));
        json_object_set_new(row, "openings", openings);
    }
    rows->text_width = 3;
    if (text && how->one_board) write_facts(rows, row);
    else if (json || !how->job->all_openings) write_row(rows, row);
    else json_decref(row);
    if (!json) print_openings(rows, result);
    return output_ok(&rows->out);
}

ng_status run_factor_game_solve(request *asked, ng_error *error) {
    range boards;
    NG_TRY(parse_range(asked->arguments[0], &boards, error));
    if (asked->values[OPTION_OPENINGS] && asked->rows.format == FORMAT_BFILE)
        return NG_FAIL(error, NG_BAD_INPUT,
                       "a b-file has no room for --openings; try --format csv");
    pick_list removed = {0};
    ng_status status = name_option(
        OPTION_REMOVE, read_picks(asked, &removed, asked->values[OPTION_REMOVE], error), error);
    const ng_factor_game_job job = {.first = clamp_to_32_bits(boards.first),
                                    .last = clamp_to_32_bits(boards.last),
                                    .rules.free_picks = asked->values[OPTION_FREE_PICKS],
                                    .rules.passes = asked->values[OPTION_PASSES],
                                    .removed = removed.picks,
                                    .removed_count = removed.count,
                                    .all_openings = asked->values[OPTION_OPENINGS]};
    layout how = {
        .rows = &asked->rows, .job = &job, .one_board = !strstr(asked->arguments[0], "..")};
    if (status == NG_OK && is_dry_run(asked))
        status = print_estimate(
            asked, ng_factor_game_estimate(&job, &asked->run, &asked->estimate, error), error);
    else if (status == NG_OK)
        status = ng_factor_game_solve(&job, &asked->run, print_result, &how, error);
    free(removed.picks);
    return status;
}
