/* factor-game solve and replay. */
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

static ng_factor_game_job job_for(const request *asked, range boards, pick_list removed,
                                  pick_list after) {
    return (ng_factor_game_job){.first = clamp_to_32_bits(boards.first),
                                .last = clamp_to_32_bits(boards.last),
                                .rules.free_picks = asked->values[OPTION_FREE_PICKS],
                                .rules.passes = asked->values[OPTION_PASSES],
                                .removed = removed.picks,
                                .removed_count = removed.count,
                                .all_openings = asked->values[OPTION_OPENINGS],
                                .after = after.picks,
                                .after_count = after.count};
}

ng_status run_factor_game_solve(request *asked, ng_error *error) {
    range boards;
    NG_TRY(read_boards(asked, 0, 1, NG_FACTOR_GAME_LIMIT, &boards, error));
    NG_TRY(require_full_boards_for_bfile(asked, error));
    pick_list removed = {0};
    pick_list after = {0};
    ng_status status = read_removed(asked, boards.last, &removed, error);
    if (status == NG_OK)
        status = name_option(OPTION_AFTER,
                             read_picks(asked, &after, asked->values[OPTION_AFTER], error), error);
    const ng_factor_game_job job = job_for(asked, boards, removed, after);
    layout how = {.rows = &asked->rows,
                  .job = &job,
                  .one_board = asked->argument_count && !is_range(asked->arguments[0])};
    if (status == NG_OK && is_dry_run(asked))
        status = print_estimate(
            asked, ng_factor_game_estimate(&job, &asked->run, &asked->estimate, error), error);
    else if (status == NG_OK)
        status = ng_factor_game_solve(&job, &asked->run, print_result, &how, error);
    free(removed.picks);
    free(after.picks);
    return status;
}

static ng_status print_replay(row_writer *rows, const ng_factor_game_job *job, ng_error *error) {
    uint32_t links[NG_FACTOR_GAME_REPLAY_LIMIT + 1];
    uint32_t first[2 * NG_FACTOR_GAME_REPLAY_LIMIT + 3] = {0};
    ng_factor_game_state end;
    NG_TRY(ng_factor_game_replay(job, links, &end, error));
    link_takings(job->last, links, first);
    json_int_t margin = 0;
    for (uint32_t move = 1; move <= job->after_count; move++) {
        const uint32_t pick = job->after[move - 1];
        json_int_t gain = pick;
        for (uint32_t m = first[move]; m != pick; m = links[m]) gain -= m;
        margin += move % 2 ? gain : -gain;
        write_row(rows, json_pack("{sosososIso}", "move", json_count(move), "player",
                                  json_count(2 - move % 2), "pick", json_count(pick), "margin",
                                  margin, "factors", factors_taken(links, first[move], pick)));
    }
    if (rows->format == FORMAT_TEXT)
        output_print(&rows->out, "First player %" PRIu64 ", second %" PRIu64 ". The game %s.\n",
                     end.scores[0], end.scores[1], end.is_over ? "is over" : "goes on");
    return NG_OK;
}

ng_status run_factor_game_replay(request *asked, ng_error *error) {
    uint64_t n = 0;
    pick_list removed = {0};
    pick_list game = {0};
    ng_status status = read_replay(asked, &n, &removed, &game, error);
    const ng_factor_game_job job = job_for(asked, (range){n, n}, removed, game);
    if (status == NG_OK) status = print_replay(&asked->rows, &job, error);
    free(removed.picks);
    free(game.picks);
    return status;
}
