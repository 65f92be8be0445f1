#include "core/heap/formula/divisor_lists.h"

#include "core/heap/formula/sieve.h"

static void count_rows(void *context, size_t rows) {
    ng_heap_divisor_lists *const lists = context;
    for (size_t i = 0; i < rows; i++) lists->starts[(uint64_t)lists->heaps[i] - lists->first + 1]++;
}

static void place_rows(void *context, size_t rows) {
    ng_heap_divisor_lists *const lists = context;
    uint32_t *const divisors = (void *)lists->divisors.data;
    for (size_t i = 0; i < rows; i++)
        divisors[lists->starts[(uint64_t)lists->heaps[i] - lists->first + 1]++] =
            (uint32_t)lists->items[i];
}

/* Each list's start moves to its end as it is filled, and so becomes the next one's. */
static void make(ng_heap_divisor_lists *lists) {
    ng_heap_sieve sieve = {.first = lists->first,
                           .count = lists->count,
                           .skips = lists->skips,
                           .heaps = lists->heaps,
                           .divisors = lists->items,
                           .take_rows = count_rows,
                           .context = lists};
    memset(lists->skips, 0, lists->count);
    lists->skips[lists->count] = 1;
    memset(lists->starts, 0, (lists->count + 1) * sizeof *lists->starts);
    ng_heap_sieve_divisors(&sieve, 1, 1);
    uint32_t total = 0;
    for (uint32_t i = 1; i <= lists->count; i++) {
        const uint32_t length = lists->starts[i] + 1;
        lists->starts[i] = total;
        total += length;
    }
    uint32_t *const divisors = (void *)ng_bytes_reserve(&lists->divisors, total * sizeof *divisors);
    if (!divisors) return;
    sieve.take_rows = place_rows;
    ng_heap_sieve_divisors(&sieve, 1, 1);
    for (uint32_t i = 1; i <= lists->count; i++) divisors[lists->starts[i]++] = UINT32_MAX;
    lists->are_made = true;
}

const uint32_t *ng_heap_candidates(ng_heap_divisor_lists *lists, int64_t x, int64_t heap) {
    if ((uint64_t)x - lists->first < lists->count) heap = x;
    else if (x > heap || !ng_is_whole_double((double)heap / (double)x)) return NULL;
    if (!lists->are_made) make(lists);
    if (!lists->are_made) return NULL;
    const uint32_t *const divisors = (const void *)lists->divisors.data;
    return divisors + lists->starts[(uint64_t)heap - lists->first];
}

void ng_heap_lend_factors(ng_heap_divisor_lists *lists, int64_t x, int64_t heap,
                          ng_scratch *scratch) {
    if (x < 1 || x == scratch->factored) return;
    const uint32_t *candidate = ng_heap_candidates(lists, x, heap);
    if (!candidate) return;
    ng_factors *const factors = &scratch->factors;
    uint64_t rest = (uint64_t)x;
    factors->count = 0;
    for (uint64_t d = *++candidate; d * d <= rest; d = *++candidate)
        rest = ng_divide_out(factors, rest, d);
    if (rest > 1) ng_divide_out(factors, rest, rest);
    scratch->factored = x;
}
