#include "core/taxman/reductions.h"

enum { LEAST_WITH_CEILING = 187 }; /* so that the primes in the proofs are at least 13 */

static uint32_t find_root(uint32_t *parents, uint32_t vertex) {
    for (; parents[vertex] != vertex; vertex = parents[vertex])
        parents[vertex] = parents[parents[vertex]];
    return vertex;
}

/* Kruskal's method. A square is an edge to the extra vertex 0. */
bool ng_taxman_settle_low_layers(const ng_taxman_board *board, bool *picks) {
    const uint32_t n = board->n;
    uint32_t parents[NG_TAXMAN_SOLVE_LIMIT + 1];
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

bool ng_taxman_extend_best_game(const ng_taxman_board *board, bool *picks) {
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
    const ng_taxman_board last = ng_taxman_board_up_to(*board, n - 1);
    bool trial[NG_TAXMAN_SOLVE_LIMIT + 1];
    return board->layers[n] <= 2 && ng_taxman_settle_low_layers(&last, trial) &&
           ng_taxman_settle_low_layers(board, picks);
}

uint32_t ng_taxman_layer_of(uint32_t m) {
    uint32_t count = 0;
    for (uint32_t p = 2; p * p <= m; p++)
        for (; m % p == 0; m /= p) count++;
    return count + (m > 1);
}

static bool is_prime(uint32_t m) { return ng_taxman_layer_of(m) == 1; }

/* 0 if there is none. */
static uint32_t last_prime_to(uint32_t m) {
    while (m && !is_prime(m)) m--;
    return m;
}

bool ng_taxman_may_have_ceiling(uint32_t n) {
    return (n % 8 == 0 && is_prime(n / 8)) || (n % 12 == 0 && is_prime(n / 12));
}

bool ng_taxman_find_ceiling(const ng_taxman_board *board, ng_taxman_ceiling *ceiling) {
    const uint32_t n = board->n;
    bool low_picks[NG_TAXMAN_SOLVE_LIMIT + 1];
    if (n < LEAST_WITH_CEILING || !ng_taxman_may_have_ceiling(n) ||
        !ng_taxman_settle_low_layers(board, low_picks))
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
