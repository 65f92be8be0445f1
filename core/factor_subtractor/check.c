#include "core/factor_subtractor/check.h"

#include "base/compiler.h"

#include <inttypes.h>

enum { PIECE = 1 << 18 };

/* The first number from `first` up to `end` with the wrong outcome, or UINT64_MAX. */
static uint64_t first_wrong(const ng_fs_store *store, uint64_t first, uint64_t end) {
    uint64_t winners[PIECE / 64] = {0};
    for (uint64_t h = 2; h * h < end; h++)
        for (uint64_t k = ng_max(h, (first + h - 1) / h), n = h * k; n < end; k++, n += h) {
            const uint64_t lost = (uint64_t)ng_fs_wins(store->words, n - h) |
                                  (uint64_t)ng_fs_wins(store->words, n - k);
            winners[(n - first) / 64] |= (lost ^ 1) << n % 64;
        }
    for (uint64_t n = first; n < end; n++)
        if ((winners[(n - first) / 64] >> n % 64 & 1) != ng_fs_wins(store->words, n)) return n;
    return UINT64_MAX;
}

ng_status ng_fs_double_check(const ng_fs_store *store, ng_fs_span numbers, const ng_runner *runner,
                             uint64_t *wrong, ng_error *error) {
    const uint64_t end = ng_min(numbers.end, store->limit + 1);
    uint64_t least = UINT64_MAX;
    uint64_t skipped = 0;
#pragma omp parallel num_threads(runner->run.threads) reduction(min : least) reduction(+ : skipped)
#pragma omp for schedule(dynamic) nowait
    for (uint64_t first = numbers.start; first < end; first += PIECE) {
        if (ng_runner_should_stop(runner)) skipped++;
        else least = ng_min(least, first_wrong(store, first, ng_min(first + PIECE, end)));
    }
    *wrong = least;
    if (least != UINT64_MAX) return ng_fs_wrong_outcome(store, least, error);
    return skipped ? NG_STOPPED : NG_OK;
}

ng_status ng_fs_wrong_outcome(const ng_fs_store *store, uint64_t n, ng_error *error) {
    const bool wins = ng_fs_wins(store->words, n);
    return NG_FAIL(error, NG_MISMATCH,
                   "the table has %" PRIu64
                   " as a %s, but by the rule it is a %s.\nThat is a fault in the hardware or in "
                   "numgames. Run it again; if this recurs, please report it.",
                   n, wins ? "winner" : "loser", wins ? "loser" : "winner");
}
