#include "core/taxman/strategy/strategies.h"

#include "base/compiler.h"
#include "core/taxman/peel.h"

#include <stdlib.h>

enum { BYTES_FOR_EACH_NUMBER = 120 };

const char *ng_taxman_strategy_name(ng_taxman_strategy strategy) {
    static const char *const names[] = {"max-pick", "max-turn",  "max-turn-plus", "pure-one-tax",
                                        "one-tax",  "born-free", "greedy",        "local-search"};
    return (size_t)strategy < NG_LENGTH(names) ? names[strategy] : NULL;
}

static ng_status choose_set(ng_taxman_strategy strategy, const ng_taxman_board *board,
                            uint64_t seed, ng_runner *runner, bool *picked, ng_error *error) {
    if (strategy == NG_TAXMAN_BORN_FREE) return ng_taxman_born_free(board, picked, error);
    if (strategy == NG_TAXMAN_GREEDY) return ng_taxman_greedy(board, runner, picked, error);
    const ng_status status = ng_taxman_local_search(board, seed, runner, picked, error);
    return status == NG_STOPPED && !ng_runner_stop_requested(runner) ? NG_OK : status;
}

static ng_status play_a_set(ng_taxman_strategy strategy, uint32_t n, const bool *removed,
                            uint64_t seed, ng_runner *runner, ng_taxman_arena *arena,
                            uint32_t *picks, uint32_t *count, ng_error *error) {
    ng_taxman_board board;
    NG_TRY(ng_taxman_board_init(&board, n, removed, arena, error));
    ng_taxman_peeler peeler;
    ng_taxman_peeler_init(&peeler, &board, arena);
    bool *const picked = NG_TAXMAN_ARRAY(arena, bool, n + 1);
    if (arena->out_of_memory) return NG_OUT_OF_MEMORY(error);
    const ng_status status = choose_set(strategy, &board, seed, runner, picked, error);
    if (status == NG_OK || (status == NG_STOPPED && strategy == NG_TAXMAN_LOCAL_SEARCH))
        *count = ng_taxman_order(&peeler, picked, picks);
    return status;
}

ng_status ng_taxman_play(ng_taxman_strategy strategy, ng_taxman_setup setup, uint64_t seed,
                         const ng_run *run, uint32_t *picks, uint32_t *count, ng_error *error) {
    NG_REQUIRE(picks && count, error);
    const uint32_t n = setup.n;
    *count = 0;
    if (!ng_taxman_strategy_name(strategy))
        return NG_FAIL(error, NG_BAD_INPUT, "there is no such strategy");
    NG_TRY(ng_taxman_check_size(n, NG_TAXMAN_STRATEGY_LIMIT, "a strategy", error));
    ng_runner runner;
    NG_TRY(ng_runner_init(&runner, run, NULL, NULL, error));
    NG_TRY(ng_runner_has_memory(&runner, (uint64_t)n * BYTES_FOR_EACH_NUMBER, error));
    if (strategy != NG_TAXMAN_LOCAL_SEARCH) NG_TRY(ng_runner_poll(&runner, error));
    bool *removed = NULL;
    NG_TRY(ng_taxman_mark_removed(setup, &removed, error));
    ng_taxman_arena arena = {0};
    const ng_status status =
        strategy < NG_TAXMAN_BORN_FREE
            ? ng_taxman_play_by_rule(strategy, n, removed, &runner, picks, count, error)
            : play_a_set(strategy, n, removed, seed, &runner, &arena, picks, count, error);
    ng_taxman_arena_free(&arena);
    free(removed);
    return status;
}
