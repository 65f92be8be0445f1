#include "core/taxman/reductions.h"

#include <stdlib.h>

enum { LEAST_WITH_CEILING = 187 }; /* so that the primes in the proofs are at least 13 */

static uint32_t find_root(uint32_t *parents, uint32_t vertex) {
    for (; parents[vertex] != vertex; vertex = parents[vertex])
        parents[vertex] = parents[parents[vertex]];
    return vertex;
}

/* Kruskal's method on the board up to n. A square is an edge to the extra vertex 0. */
static bool settle(const ng_taxman_board *board, uint32_t n, bool *picks, uint32_t *parents) {
    for (uint32_t m = 0; m <= n; m++) parents[m] = m;
    bool all_high = true, has_prime = false;
    for (uint32_t m = n; m >= 2; m--) {
        if (board->layers[m] == 1) {
            picks[m] = !has_prime;
            has_prime = true;
        } else if (board->layers[m] == 2) {
            const uint32_t *const ends = board->factors[m].values;
            const uint32_t one = find_root(parents, ends[0]);
            const uint32_t other = find_root(parents, ends[1]);
            parents[one] = other;
            picks[m] = one != other;
            all_high &= !picks[m] || 2 * m > n;
        }
    }
    return all_high;
}

bool ng_taxman_settle_low_layers(const ng_taxman_board *board, bool *picks, uint32_t *scratch) {
    return settle(board, board->n, picks, scratch);
}

static bool extend(const ng_taxman_board *board, bool *picks, bool *trial, uint32_t *scratch) {
    const uint32_t n = board->n;
    picks[n] = false;
    if (n % 2 == 0 && n > 2 && !picks[n / 2]) {
        picks[n] = true;
        return true;
    }
    if (board->layers[n] == 1) {
        for (uint32_t m = 2; m <= n; m++)
            if (board->layers[m] == 1) picks[m] = m == n;
        return true;
    }
    if (board->layers[n] > 2 || !settle(board, n - 1, trial, scratch) ||
        !settle(board, n, trial, scratch))
        return false;
    return settle(board, n, picks, scratch);
}

ng_status ng_taxman_extend_best_game(const ng_taxman_board *board, bool *picks, bool *extended,
                                     ng_error *error) {
    bool *const trial = calloc(board->n + 1, sizeof *trial);
    uint32_t *const scratch = calloc(board->n + 1, sizeof *scratch);
    const bool ready = trial && scratch;
    *extended = ready && extend(board, picks, trial, scratch);
    free(trial);
    free(scratch);
    return ready ? NG_OK : NG_OUT_OF_MEMORY(error);
}

static bool is_prime(uint32_t m) {
    for (uint32_t factor = 2; factor * factor <= m; factor++)
        if (m % factor == 0) return false;
    return m > 1;
}

/* 0 if there is none. */
static uint32_t last_prime_to(uint32_t m) {
    while (m && !is_prime(m)) m--;
    return m;
}

bool ng_taxman_may_have_ceiling(uint32_t n) {
    return (n % 8 == 0 && is_prime(n / 8)) || (n % 12 == 0 && is_prime(n / 12));
}

bool ng_taxman_find_ceiling(const ng_taxman_board *board, ng_taxman_ceiling *ceiling,
                            uint32_t *scratch) {
    const uint32_t n = board->n;
    bool low_picks[NG_TAXMAN_SOLVE_LIMIT + 1];
    if (n < LEAST_WITH_CEILING || !ng_taxman_may_have_ceiling(n) ||
        !settle(board, n, low_picks, scratch))
        return false;
    const uint32_t p = n % 8 ? n / 12 : n / 8;
    const uint32_t r = last_prime_to(p - 1);
    if (n == 8 * p) {
        *ceiling = (ng_taxman_ceiling){.gain = n - 4 * r};
        return 9 * r > n;
    }
    const uint32_t t = last_prime_to(3 * p / 2);
    *ceiling = (ng_taxman_ceiling){
        .gain = n - 6 * r, .given = {8 * p, 8 * r, 12 * r, 8 * t}, .given_count = 4};
    return 15 * r > n && 9 * t > n;
}
