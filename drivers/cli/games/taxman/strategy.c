/* taxman strategy. */
#include "base/compiler.h"
#include "drivers/cli/games/games.h"
#include "drivers/cli/games/taxman/games.h"

#include <stdlib.h>
#include <string.h>

/* How far local search may pass the time limit, so that each board of a range still gets a game. */
static const double grace_seconds = 1;

typedef struct {
    ng_taxman_strategy strategy;
    range boards;
    bool one_board, with_bound;
    size_t method;
    uint64_t seed;
    pick_list removed;
} strategy_plan;

static ng_status read_plan(const request *asked, strategy_plan *plan, ng_error *error) {
    const char *names[NG_TAXMAN_LOCAL_SEARCH + 1];
    for (size_t i = 0; i < NG_LENGTH(names); i++)
        names[i] = ng_taxman_strategy_name((ng_taxman_strategy)i);
    size_t choice = 0;
    NG_TRY(
        choose_name("the strategy", asked->arguments[0], names, NG_LENGTH(names), &choice, error));
    plan->strategy = (ng_taxman_strategy)choice;
    NG_TRY(read_boards(asked, 1, 1, NG_TAXMAN_STRATEGY_LIMIT, &plan->boards, error));
    plan->one_board = asked->argument_count > 1 && !is_range(asked->arguments[1]);
    plan->with_bound =
        asked->rows.format != FORMAT_BFILE && (!plan->one_board || asked->values[OPTION_METHOD]);
    plan->method =
        plan->boards.last <= NG_TAXMAN_SOLVE_LIMIT ? NG_TAXMAN_PARITY : NG_TAXMAN_MATCHING;
    NG_TRY(option_choice(asked, OPTION_METHOD, bound_methods, NG_LENGTH(bound_methods),
                         &plan->method, error));
    const bool parity = plan->method == NG_TAXMAN_PARITY;
    const uint64_t most = parity ? NG_TAXMAN_PARITY_LIMIT : NG_TAXMAN_STRATEGY_LIMIT;
    if (plan->boards.last > most)
        return NG_FAIL(error, NG_TOO_LARGE,
                       "that board is too large: %s takes boards up to %" PRIu64,
                       parity ? "the parity bound" : "a strategy", most);
    NG_TRY(read_removed(asked, plan->boards.last, &plan->removed, error));
    return option_number(asked, OPTION_SEED, 0, UINT64_MAX, &plan->seed, error);
}

static json_t *ratio(uint64_t part, uint64_t whole) {
    return json_real(whole ? (double)part / (double)whole : 1);
}

/* `bound` is NULL if there is none to show. */
static ng_status print_game(row_writer *rows, const strategy_plan *plan, uint32_t n,
                            ng_taxman_moves moves, const uint64_t *bound, ng_error *error) {
    const bool text = rows->format == FORMAT_TEXT;
    const ng_taxman_setup setup = setup_for(&plan->removed, n);
    uint64_t score = 0;
    NG_TRY(text && plan->one_board ? print_turns(rows, NULL, setup, moves, &score, error)
                                   : ng_taxman_replay(setup, moves, NULL, &score, error));
    if (rows->format == FORMAT_BFILE) {
        write_term(rows, n, score);
        return NG_OK;
    }
    json_t *const row = json_pack("{sososo}", "n", json_count(n), "score", json_count(score),
                                  "share_of_board", ratio(score, board_sum(setup)));
    if (bound)
        json_object_update_new(row, json_pack("{soso}", "upper_bound", json_count(*bound),
                                              "share_of_bound", ratio(score, *bound)));
    if (!text) json_object_set_new(row, "moves", moves_to_json(moves));
    rows->text_width = snprintf(NULL, 0, "%" PRIu64, plan->boards.last * plan->boards.last / 3);
    (plan->one_board ? write_facts : write_row)(rows, row);
    return NG_OK;
}

static ng_status play_board(request *asked, const strategy_plan *plan, uint32_t n, uint32_t *picks,
                            ng_error *error) {
    const bool searches = plan->strategy == NG_TAXMAN_LOCAL_SEARCH;
    ng_run run = asked->run;
    if (searches && run.time_limit > 0) run.time_limit += grace_seconds;
    NG_TRY(ng_run_poll(&run, error));
    const ng_taxman_setup setup = setup_for(&plan->removed, n);
    uint64_t bound = 0;
    if (plan->with_bound)
        NG_TRY(ng_taxman_bound(setup, (ng_taxman_method)plan->method, &run, &bound, error));
    if (searches) {
        /* The boards that are left share the time that is left. */
        run.started = ng_seconds();
        const double left = asked->run.started + asked->run.time_limit - run.started;
        if (asked->run.time_limit > 0)
            run.time_limit = left > 0 ? left / (double)(plan->boards.last - n + 1) : 1e-9;
    }
    uint32_t count = 0;
    const ng_status status =
        ng_taxman_play(plan->strategy, setup, plan->seed, &run, picks, &count, error);
    if (status == NG_OK || count)
        NG_TRY(print_game(&asked->rows, plan, n, (ng_taxman_moves){picks, count},
                          plan->with_bound ? &bound : NULL, error));
    return status;
}

ng_status run_taxman_strategy(request *asked, ng_error *error) {
    strategy_plan plan = {0};
    ng_status status = read_plan(asked, &plan, error);
    uint32_t *const picks = status == NG_OK ? calloc(plan.boards.last + 1, sizeof *picks) : NULL;
    if (status == NG_OK && !picks) status = NG_OUT_OF_MEMORY(error);
    for (uint64_t n = plan.boards.first;
         status == NG_OK && n <= plan.boards.last && output_ok(&asked->rows.out); n++)
        status = play_board(asked, &plan, (uint32_t)n, picks, error);
    free(picks);
    free(plan.removed.picks);
    return status;
}
