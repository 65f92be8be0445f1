/* The published strategies. Most choose one move at a time. Every number's tax is kept up to date,
 * and a tournament tree holds the best pick, so a game takes about n log^2 n steps. */
#include "core/taxman/strategy/strategies.h"

#include <stdlib.h>

enum { PICK_BITS = 24, MOST_FACTORS = 256 /* of a number up to 10^6 */ };

typedef struct {
    ng_taxman_strategy rule;
    uint32_t n;
    struct number {
        uint32_t tax, factor_count; /* of the proper factors that are left */
        bool gone, is_leftover;     /* of the plain max-turn game */
    } * numbers;
    uint64_t *ranks; /* m's is at n + m, and each place below n holds the better of two */
    uint32_t *picks, count;
    const bool *removed; /* before play; may be NULL */
} game;

/* Higher is better, ties go to the larger number, and 0 is never picked. */
static uint64_t rank_of(const game *g, uint32_t m) {
    const struct number it = g->numbers[m];
    if (it.gone || !it.factor_count) return 0;
    if (g->rule == NG_TAXMAN_MAX_TURN || g->rule == NG_TAXMAN_MAX_TURN_PLUS)
        return ((UINT64_C(1) << 32) + m - it.tax) << PICK_BITS | m;
    return g->rule == NG_TAXMAN_MAX_PICK || it.factor_count == 1 ? m : 0;
}

static void rerank(game *g, uint32_t m) {
    size_t at = g->n + m - 1;
    for (uint64_t rank = rank_of(g, m); at && g->ranks[at] != rank; at /= 2) {
        g->ranks[at] = rank;
        if (g->ranks[at ^ 1] > rank) rank = g->ranks[at ^ 1];
    }
}

static uint32_t best_pick(const game *g) { return g->ranks[1] % (1 << PICK_BITS); }

static void set_board(game *g) {
    for (uint32_t m = 1; m <= g->n; m++)
        g->numbers[m] = (struct number){.is_leftover = g->count && !g->numbers[m].gone};
    for (uint32_t m = 1; m <= g->n; m++) {
        for (uint32_t multiple = 2 * m; multiple <= g->n; multiple += m) {
            g->numbers[multiple].tax += m;
            g->numbers[multiple].factor_count++;
        }
        rerank(g, m);
    }
    g->count = 0;
}

static void take_off(game *g, uint32_t m) {
    if (g->numbers[m].gone) return;
    g->numbers[m].gone = true;
    rerank(g, m);
    for (uint32_t multiple = 2 * m; multiple <= g->n; multiple += m) {
        g->numbers[multiple].tax -= m;
        g->numbers[multiple].factor_count--;
        rerank(g, multiple);
    }
}

static void play(game *g, uint32_t pick) {
    g->picks[g->count++] = pick;
    for (uint32_t factor = 1; factor * factor <= pick; factor++)
        if (pick % factor == 0) take_off(g, factor), take_off(g, pick / factor);
}

static bool has_multiple(const game *g, uint32_t m) {
    for (uint32_t multiple = 2 * m; multiple <= g->n; multiple += m)
        if (!g->numbers[multiple].gone) return true;
    return false;
}

/* A multiple with only this pick and its tax as factors would otherwise be stranded. */
static uint32_t prefer_multiple(const game *g, uint32_t pick) {
    for (uint32_t m = g->n / pick * pick; m > pick; m -= pick)
        if (!g->numbers[m].gone && g->numbers[m].factor_count == 2 && !has_multiple(g, m)) return m;
    return pick;
}

/* `tax` lists the factors that `pick` has left. */
static bool is_freebie(const game *g, uint32_t m, uint32_t pick, const uint32_t *tax,
                       uint32_t count) {
    const struct number it = g->numbers[m];
    if (it.gone || !it.factor_count || !(it.is_leftover || pick % m == 0)) return false;
    uint32_t taken = 0;
    for (uint32_t i = 0; i < count; i++) taken += m % tax[i] == 0;
    return taken == it.factor_count + (pick % m == 0) && taken < count;
}

static uint32_t largest_freebie(const game *g, uint32_t pick) {
    uint32_t tax[MOST_FACTORS];
    uint32_t count = 0;
    uint32_t best = 0;
    for (uint32_t factor = 1; factor * factor <= pick; factor++) {
        if (pick % factor) continue;
        if (!g->numbers[factor].gone) tax[count++] = factor;
        if (factor > 1 && factor * factor < pick && !g->numbers[pick / factor].gone)
            tax[count++] = pick / factor;
    }
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t m = g->n / tax[i] * tax[i]; m > best; m -= tax[i])
            if (m != pick && is_freebie(g, m, pick, tax, count)) best = m;
    return best;
}

static ng_status play_out(game *g, bool with_freebies, ng_runner *runner, ng_error *error) {
    set_board(g);
    for (uint32_t m = 1; g->removed && m <= g->n; m++)
        if (g->removed[m]) take_off(g, m);
    for (uint32_t pick; (pick = best_pick(g));) {
        NG_TRY(ng_runner_poll(runner, error));
        for (uint32_t freebie; with_freebies && (freebie = largest_freebie(g, pick));)
            play(g, freebie);
        play(g, g->rule == NG_TAXMAN_ONE_TAX ? prefer_multiple(g, pick) : pick);
    }
    return NG_OK;
}

ng_status ng_taxman_play_by_rule(ng_taxman_strategy rule, uint32_t n, const bool *removed,
                                 ng_runner *runner, uint32_t *picks, uint32_t *count,
                                 ng_error *error) {
    game g = {.rule = rule,
              .n = n,
              .numbers = calloc(n + 1, sizeof *g.numbers),
              .ranks = calloc(2 * (size_t)n + 2, sizeof *g.ranks),
              .removed = removed};
    g.picks = picks;
    ng_status status =
        g.numbers && g.ranks ? play_out(&g, false, runner, error) : NG_OUT_OF_MEMORY(error);
    if (status == NG_OK && rule == NG_TAXMAN_MAX_TURN_PLUS)
        status = play_out(&g, true, runner, error);
    *count = status == NG_OK ? g.count : 0;
    free(g.numbers);
    free(g.ranks);
    return status;
}

ng_status ng_taxman_born_free(const ng_taxman_board *board, bool *picked, ng_error *error) {
    bool *const used = calloc(board->n + 1, sizeof *used);
    if (!used) return NG_OUT_OF_MEMORY(error);
    for (uint32_t m = 1; m <= board->n; m++) used[m] = ng_taxman_is_gone(board, m);
    for (uint32_t p = board->n; p >= 2; p--)
        for (uint32_t x = board->n / p; board->layers[p] == 1 && x >= 1; x--)
            if (!used[x] && !used[p * x]) used[x] = used[p * x] = picked[p * x] = true;
    free(used);
    return NG_OK;
}
