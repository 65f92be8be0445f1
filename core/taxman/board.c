#include "core/taxman/board.h"

#include "sieve/factor_table.h"

#include <inttypes.h>
#include <stdlib.h>

static void list_factors(ng_taxman_board *board, const ng_primes *primes, const uint64_t *entries,
                         const bool *gone) {
    for (uint32_t m = 2; m <= board->n; m++) {
        ng_factors found;
        ng_factor(&found, primes, m, entries[m - 1]);
        board->layers[m] = board->layers[m / found.primes[0]] + 1;
        ng_taxman_factors *const factors = &board->factors[m];
        for (uint32_t i = 0; i < found.count; i++) {
            const uint32_t factor = m / (uint32_t)found.primes[i];
            if (!gone || !gone[factor]) factors->values[factors->count++] = factor;
        }
    }
}

ng_status ng_taxman_board_init(ng_taxman_board *board, uint32_t n, const bool *gone,
                               ng_error *error) {
    *board = (ng_taxman_board){n, calloc(n + 1, sizeof *board->layers),
                               calloc(n + 1, sizeof *board->factors)};
    uint64_t *const entries = calloc(n + 1, sizeof *entries);
    ng_primes primes = {0};
    const bool ready = board->layers && board->factors && entries &&
                       ng_primes_init(&primes, (uint32_t)ng_isqrt(n) + 1);
    if (ready) {
        ng_factor_table_fill(entries, &primes, 1, 1, n);
        list_factors(board, &primes, entries, gone);
    }
    ng_primes_free(&primes);
    free(entries);
    return ready ? NG_OK : NG_OUT_OF_MEMORY(error);
}

void ng_taxman_board_free(ng_taxman_board *board) {
    free(board->layers);
    free(board->factors);
    *board = (ng_taxman_board){0};
}

ng_status ng_taxman_check_size(uint32_t n, uint32_t limit, const char *purpose, ng_error *error) {
    if (!n) return NG_FAIL(error, NG_BAD_INPUT, "a board holds 1 to N, so N must be at least 1");
    if (n <= limit) return NG_OK;
    return NG_FAIL(error, NG_TOO_LARGE, "that board is too large: %s takes boards up to %" PRIu32,
                   purpose, limit);
}

int64_t ng_taxman_score(const bool *picks, uint32_t n) {
    int64_t score = 0;
    for (uint32_t m = 2; m <= n; m++) score += picks[m] ? m : 0;
    return score;
}
