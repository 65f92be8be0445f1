#include "core/factor_subtractor/moves.h"

#include "base/compiler.h"
#include "base/digest.h"
#include "core/factor_subtractor/check.h"
#include "sieve/factor_table.h"

#include <stdlib.h>

enum { SAMPLE = 64, SAMPLE_EVERY = 1 << 22 };

typedef struct {
    uint64_t entries[NG_FS_STRIDE + 1];
    uint32_t factors[NG_MOST_DIVISORS];
} scratch;

static ng_status look_up(ng_fs_store *store, uint64_t n, bool *wins, ng_error *error) {
    if (!store->words[n / NG_FS_SEGMENT])
        NG_TRY(ng_fs_store_fetch(store, n / NG_FS_SEGMENT, error));
    *wins = ng_fs_wins(store->words, n);
    return NG_OK;
}

static void insert_in_order(uint32_t *values, uint32_t count, uint32_t value) {
    for (; count && values[count - 1] > value; count--) values[count] = values[count - 1];
    values[count] = value;
}

/* Keeps the divisors that win, of which the first is 1, and sorts them. */
static ng_status keep_winning(ng_fs_store *store, uint64_t n, uint32_t *divisors, uint32_t *count,
                              ng_error *error) {
    const uint32_t all = *count;
    *count = 0;
    bool wins = false;
    for (uint32_t i = 1; i < all; i++) {
        NG_TRY(look_up(store, n - divisors[i], &wins, error));
        if (!wins) NG_TRY(look_up(store, n - n / divisors[i], &wins, error));
        if (!wins) insert_in_order(divisors, (*count)++, divisors[i]);
    }
    NG_TRY(look_up(store, n, &wins, error));
    return wins == (*count > 0) ? NG_OK : ng_fs_wrong_outcome(store, n, error);
}

static ng_status walk_stride(ng_fs_walk *walk, ng_fs_store *store, const ng_primes *primes,
                             scratch *work, ng_error *error) {
    const uint64_t first = ng_max(walk->next, 1);
    const uint64_t last = ng_min(walk->last, walk->next | (NG_FS_STRIDE - 1));
    ng_factor_table_fill(work->entries, primes, first, 1, (uint32_t)(last + 1 - first));
    for (uint64_t n = walk->next; n <= last; walk->next = ++n) {
        ng_factors factors = {0};
        if (n) ng_factor(&factors, primes, n, work->entries[n - first]);
        uint32_t count = ng_divisors_up_to(work->factors, &factors, (uint32_t)ng_isqrt(n));
        NG_TRY(keep_winning(store, n, work->factors, &count, error));
        if (walk->visit && !walk->visit(walk->context, n, work->factors, count)) {
            walk->next = walk->last + 1;
            break;
        }
    }
    return NG_OK;
}

ng_status ng_fs_walk_on(ng_fs_walk *walk, ng_fs_store *store, const ng_primes *primes,
                        ng_error *error) {
    scratch *const work = malloc(sizeof *work);
    if (!work) return NG_OUT_OF_MEMORY(error);
    const ng_status status = walk_stride(walk, store, primes, work, error);
    free(work);
    return status;
}

static uint64_t sample_in(uint64_t stretch, uint64_t seed, uint64_t limit) {
    const uint64_t first = stretch * SAMPLE_EVERY;
    const uint64_t length = ng_min(SAMPLE_EVERY, limit + 1 - first);
    return first + ng_digest_append(seed, stretch) % (length / SAMPLE) * SAMPLE;
}

ng_status ng_fs_check_samples(ng_fs_store *store, const ng_primes *primes, uint64_t seed,
                              uint64_t start, uint64_t end, ng_error *error) {
    if (start == end) return NG_OK;
    uint64_t first = start / SAMPLE_EVERY;
    uint64_t stop = (end - 1) / SAMPLE_EVERY + 1;
    first += sample_in(first, seed, store->limit) < start;
    stop -= sample_in(stop - 1, seed, store->limit) >= end;
    ng_status status = NG_OK;
#pragma omp parallel for schedule(dynamic) num_threads(store->threads) if (stop > first + 1)
    for (uint64_t stretch = first; stretch < stop; stretch++) {
        const uint64_t n = sample_in(stretch, seed, store->limit);
        ng_error problem;
        const ng_status outcome = ng_fs_walk_on(&(ng_fs_walk){.next = n, .last = n + SAMPLE - 1},
                                                store, primes, &problem);
        if (outcome == NG_OK) continue;
#pragma omp critical(ng_fs_sample)
        status = NG_FAIL(error, outcome, "%s", problem.message);
    }
    return status;
}
