#include "core/taxman/board.h"

#include "sieve/factor_table.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

ng_status ng_taxman_mark_removed(ng_taxman_setup setup, bool **removed, ng_error *error) {
    *removed = NULL;
    if (!setup.removed_count) return NG_OK;
    NG_REQUIRE(setup.removed, error);
    for (uint32_t i = 0; i < setup.removed_count; i++)
        if (!setup.removed[i] || setup.removed[i] > setup.n)
            return NG_FAIL(error, NG_BAD_INPUT,
                           "%" PRIu32
                           " cannot be removed, since it is not on a board of 1 to %" PRIu32,
                           setup.removed[i], setup.n);
    *removed = calloc((size_t)setup.n + 1, sizeof **removed);
    if (!*removed) return NG_OUT_OF_MEMORY(error);
    for (uint32_t i = 0; i < setup.removed_count; i++) (*removed)[setup.removed[i]] = true;
    return NG_OK;
}

/* Whether d is on the board, and divides none of the factors that are listed. */
static bool is_out_of_reach(const bool *gone, const ng_taxman_factors *listed, uint32_t d) {
    bool divides = gone[d];
    for (uint32_t i = 0; !divides && i < listed->count; i++) divides = listed->values[i] % d == 0;
    return !divides;
}

static bool is_bridge(const bool *gone, const ng_taxman_factors *listed, uint32_t factor) {
    for (uint32_t d = 1; d * d <= factor; d++)
        if (factor % d == 0 &&
            (is_out_of_reach(gone, listed, d) || is_out_of_reach(gone, listed, factor / d)))
            return true;
    return false;
}

static void list_factors(ng_taxman_board *board, const ng_primes *primes, const uint64_t *entries) {
    for (uint32_t m = 2; m <= board->n; m++) {
        ng_factors found;
        ng_factor(&found, primes, m, entries[m - 1]);
        board->layers[m] = board->layers[m / found.primes[0]] + 1;
        if (ng_taxman_is_gone(board, m)) continue;
        ng_taxman_factors *const factors = &board->factors[m];
        for (uint32_t i = 0; i < found.count; i++) {
            const uint32_t factor = m / (uint32_t)found.primes[i];
            if (!ng_taxman_is_gone(board, factor)) factors->values[factors->count++] = factor;
        }
        for (uint32_t i = 0; i < found.count; i++) {
            const uint32_t factor = m / (uint32_t)found.primes[i];
            if (!ng_taxman_is_gone(board, factor) || !is_bridge(board->gone, factors, factor))
                continue;
            factors->values[factors->count++] = factor;
            board->has_bridges = true;
        }
    }
}

ng_status ng_taxman_board_init(ng_taxman_board *board, uint32_t n, const bool *gone,
                               ng_taxman_arena *arena, ng_error *error) {
    *board = (ng_taxman_board){.n = n,
                               .layers = NG_TAXMAN_ARRAY(arena, uint8_t, n + 1),
                               .factors = NG_TAXMAN_ARRAY(arena, ng_taxman_factors, n + 1),
                               .gone = gone ? NG_TAXMAN_ARRAY(arena, bool, n + 1) : NULL};
    if (gone && board->gone) memcpy(board->gone, gone, n + 1);
    uint64_t *const entries = calloc(n + 1, sizeof *entries);
    ng_primes primes = {0};
    const bool ready =
        !arena->out_of_memory && entries && ng_primes_init(&primes, (uint32_t)ng_isqrt(n) + 1);
    if (ready) {
        ng_factor_table_fill(entries, &primes, 1, 1, n);
        list_factors(board, &primes, entries);
    }
    ng_primes_free(&primes);
    free(entries);
    return ready ? NG_OK : NG_OUT_OF_MEMORY(error);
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
