/* Greedy play, and ways to better it. A board that the solver can hold goes to the solver's own
 * local search. On a larger one, picks are swapped for their neighbours. */
#include "core/runtime/random.h"
#include "core/taxman/playable.h"
#include "core/taxman/search.h"
#include "core/taxman/strategies.h"

#include <string.h>

enum { MOST_NEIGHBOURS = 48, MOST_HELD = 1000 /* picks held up, before a swap gives up */ };

static ng_status report(ng_runner *runner, const char *what, uint64_t value, ng_error *error) {
    ng_progress progress = {0};
    snprintf(progress.detail, sizeof progress.detail, "%s %" PRIu64, what, value);
    if (runner->run.progress) runner->run.progress(runner->run.context, &progress);
    return ng_runner_poll(runner, error);
}

static ng_status fill(ng_taxman_playable *set, ng_runner *runner, ng_error *error) {
    for (uint32_t m = set->board->n; m >= 2; m--) {
        if (m % 256 == 0) NG_TRY(report(runner, "trying", m, error));
        if (!set->picked[m]) ng_taxman_try_pick(set, m, UINT32_MAX);
    }
    return NG_OK;
}

ng_status ng_taxman_greedy(const ng_taxman_board *board, ng_runner *runner, bool *picked,
                           ng_error *error) {
    ng_taxman_playable set;
    const ng_status status = ng_taxman_playable_init(&set, board, picked)
                                 ? fill(&set, runner, error)
                                 : NG_OUT_OF_MEMORY(error);
    ng_taxman_playable_free(&set);
    return status;
}

/* Keeps the largest unpicked numbers that are offered, in falling order. */
static void offer(const ng_taxman_playable *set, uint32_t *neighbours, uint32_t m) {
    if (set->picked[m]) return;
    for (uint32_t i = 0; i < MOST_NEIGHBOURS && m != neighbours[i]; i++) {
        const uint32_t other = neighbours[i];
        if (m > other) neighbours[i] = m, m = other;
    }
}

static void offer_with_multiples(const ng_taxman_playable *set, uint32_t *neighbours, uint32_t m) {
    if (m > 1) offer(set, neighbours, m);
    for (uint32_t p = 2; p <= set->board->n / m && p < 200; p++)
        if (set->board->layers[p] == 1) offer(set, neighbours, m * p);
}

/* Gives up a pick for what then fits near it, unless that scores less. */
static int64_t swap(ng_taxman_playable *set, uint32_t pick) {
    uint32_t neighbours[MOST_NEIGHBOURS] = {0}, added = 0;
    offer_with_multiples(set, neighbours, pick);
    const ng_taxman_factors *const factors = &set->board->factors[pick];
    for (uint32_t i = 0; i < factors->count; i++)
        offer_with_multiples(set, neighbours, factors->values[i]);
    ng_taxman_unpick(set, pick);
    int64_t gain = -(int64_t)pick;
    for (uint32_t i = 0; i < MOST_NEIGHBOURS && neighbours[i]; i++)
        if (ng_taxman_try_pick(set, neighbours[i], MOST_HELD))
            gain += neighbours[added++] = neighbours[i];
    if (gain >= 0) return gain;
    while (added) ng_taxman_unpick(set, neighbours[--added]);
    ng_taxman_try_pick(set, pick, UINT32_MAX);
    return 0;
}

static ng_status keep_swapping(ng_taxman_playable *set, uint64_t seed, ng_runner *runner,
                               ng_error *error) {
    const uint32_t n = set->board->n;
    for (int64_t score = ng_taxman_score(set->picked, n);;) {
        NG_TRY(report(runner, "score", (uint64_t)score, error));
        for (uint32_t i = 0; i < 256; i++) {
            const uint32_t m = 2 + (uint32_t)(ng_random(&seed) % (n - 1));
            if (set->picked[m]) score += swap(set, m);
        }
    }
}

static ng_status search_neighbourhoods(uint32_t n, uint64_t seed, ng_runner *runner, bool *picked,
                                       ng_error *error) {
    const ng_taxman_problem problem = {
        .n = n, .threads = runner->run.threads, .seed = seed, .for_games = true};
    NG_TRY(ng_runner_has_memory(runner, ng_taxman_search_bytes(n, problem.threads), error));
    ng_taxman_search *search = NULL;
    NG_TRY(ng_taxman_search_open(&search, problem, error));
    ng_taxman_search_offer(search, picked, n);
    ng_status status = NG_OK;
    while (status == NG_OK && !ng_taxman_search_is_done(search)) {
        status = report(runner, "score", (uint64_t)search->score, error);
        if (status == NG_OK) status = ng_taxman_search_run(search, ng_seconds() + 0.05, error);
    }
    memcpy(picked, search->best, n + 1);
    ng_taxman_search_close(search);
    return status;
}

ng_status ng_taxman_local_search(const ng_taxman_board *board, uint64_t seed, ng_runner *runner,
                                 bool *picked, ng_error *error) {
    ng_taxman_playable set;
    ng_status status = ng_taxman_playable_init(&set, board, picked) ? fill(&set, runner, error)
                                                                    : NG_OUT_OF_MEMORY(error);
    if (status == NG_OK)
        status = board->n <= NG_TAXMAN_SOLVE_LIMIT
                     ? search_neighbourhoods(board->n, seed, runner, picked, error)
                     : keep_swapping(&set, seed, runner, error);
    ng_taxman_playable_free(&set);
    return status;
}
