#include "core/taxman/reductions.h"

#include <stdlib.h>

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
