/* Greedy play, and ways to better it. A board that the solver can hold goes to the solver's own
 * local search. A larger one is played greedily again and again, favouring the parity bound's
 * picks. */
#include "base/compiler.h"
#include "base/random.h"
#include "core/taxman/bound/parity.h"
#include "core/taxman/search/search.h"
#include "core/taxman/strategy/playable.h"
#include "core/taxman/strategy/strategies.h"

#include <string.h>

enum { PICKS_PER_REPORT = 256, ROUNDS_BEFORE_SEARCH = 8 };

static const double slice = 0.05; /* seconds */
static const double default_seconds = 10;
static const double grace_seconds = 0.5; /* past the time limit, for the first game */

static ng_status report(ng_runner *runner, const char *what, uint64_t value, ng_error *error) {
    ng_progress progress = {0};
    snprintf(progress.detail, sizeof progress.detail, "%s %" PRIu64, what, value);
    if (runner->run.progress) runner->run.progress(runner->run.context, &progress);
    return ng_runner_poll(runner, error);
}

/* Tries the numbers in falling order, as if those that are `favoured` were larger by `lead`. */
static ng_status fill(const ng_taxman_board *board, const bool *favoured, uint32_t lead,
                      ng_runner *runner, bool *picked, ng_error *error) {
    ng_taxman_arena arena = {0};
    ng_taxman_playable set;
    ng_taxman_playable_init(&set, board, picked, &arena);
    ng_status status = arena.out_of_memory ? NG_OUT_OF_MEMORY(error) : NG_OK;
    for (uint32_t m = board->n + lead; status == NG_OK && m >= 2; m--) {
        if (favoured && m >= lead + 2 && favoured[m - lead]) ng_taxman_try_pick(&set, m - lead);
        if (m <= board->n && !(favoured && favoured[m])) ng_taxman_try_pick(&set, m);
        if (m % PICKS_PER_REPORT == 0) status = report(runner, "trying", m, error);
    }
    ng_taxman_arena_free(&arena);
    return status;
}

ng_status ng_taxman_greedy(const ng_taxman_board *board, ng_runner *runner, bool *picked,
                           ng_error *error) {
    return fill(board, NULL, 0, runner, picked, error);
}

static ng_status search_neighbourhoods(const ng_taxman_board *board, uint64_t seed,
                                       ng_runner *runner, bool *picked, ng_error *error) {
    const uint32_t n = board->n;
    const uint64_t most_threads = runner->run.memory / ng_taxman_search_bytes(n, 1);
    const ng_taxman_problem problem = {.n = n,
                                       .gone = board->gone,
                                       .threads =
                                           (uint32_t)ng_min(runner->run.threads, most_threads),
                                       .seed = seed,
                                       .for_games = true};
    ng_taxman_search *search = NULL;
    NG_TRY(ng_taxman_search_open(&search, problem, error));
    ng_taxman_search_offer(search, picked, n);
    ng_status status = NG_OK;
    while (status == NG_OK && !ng_taxman_search_is_done(search)) {
        status = report(runner, "score", (uint64_t)search->score, error);
        if (status == NG_OK) status = ng_taxman_search_run(search, ng_seconds() + slice, error);
    }
    memcpy(picked, search->best, n + 1);
    ng_taxman_search_close(search);
    return status;
}

static ng_status follow_bound(const ng_taxman_board *board, uint64_t seed, uint64_t rounds,
                              ng_runner *runner, bool *best, ng_error *error) {
    const uint32_t n = board->n;
    bool *const picked = calloc(n + 1, sizeof *picked);
    bool *const favoured = calloc(n + 1, sizeof *favoured);
    ng_status status = picked && favoured
                           ? ng_taxman_relaxed_picks(board, runner, favoured, NULL, error)
                           : NG_OUT_OF_MEMORY(error);
    while (status == NG_OK && rounds--) {
        memset(picked, 0, n + 1);
        const uint32_t lead = n / 25 + (uint32_t)(ng_random(&seed) % (n / 6 + 1));
        status = fill(board, favoured, lead, runner, picked, error);
        if (ng_taxman_score(picked, n) > ng_taxman_score(best, n)) memcpy(best, picked, n + 1);
    }
    free(picked);
    free(favoured);
    return status;
}

/* Greedy play that is cut off has tried only the largest numbers, so a quick game may be better. */
static ng_status play_first_game(const ng_taxman_board *board, const ng_runner *runner,
                                 bool *picked, ng_error *error) {
    ng_runner lenient = *runner;
    if (lenient.run.time_limit > 0) lenient.run.time_limit += grace_seconds;
    const ng_status status = ng_taxman_greedy(board, &lenient, picked, error);
    if (status != NG_STOPPED) return status;
    ng_runner_notice(runner, "there was no time to finish the greedy game on board %" PRIu32,
                     board->n);
    bool *const quick = calloc(board->n + 1, sizeof *quick);
    if (quick && ng_taxman_born_free(board, quick, NULL) == NG_OK &&
        ng_taxman_score(quick, board->n) > ng_taxman_score(picked, board->n))
        memcpy(picked, quick, board->n + 1);
    free(quick);
    return status;
}

ng_status ng_taxman_local_search(const ng_taxman_board *board, uint64_t seed, ng_runner *runner,
                                 bool *picked, ng_error *error) {
    const uint32_t n = board->n;
    NG_TRY(play_first_game(board, runner, picked, error));
    if (runner->run.time_limit <= 0) runner->run.time_limit = default_seconds;
    if (n <= NG_TAXMAN_SOLVE_LIMIT) {
        NG_TRY(ng_runner_has_memory(runner, ng_taxman_search_bytes(n, 1), error));
        NG_TRY(follow_bound(board, seed, ROUNDS_BEFORE_SEARCH, runner, picked, error));
        return search_neighbourhoods(board, seed, runner, picked, error);
    }
    if (n <= NG_TAXMAN_PARITY_LIMIT &&
        ng_runner_has_memory(runner, ng_taxman_relaxation_bytes(n), NULL) == NG_OK)
        return follow_bound(board, seed, UINT64_MAX, runner, picked, error);
    ng_runner_notice(
        runner, "the parity bound of board %" PRIu32 " is out of reach, so this is the greedy game",
        n);
    return NG_OK;
}
