#include "core/heap/window/factorize.h"

#include "base/compiler.h"

#include <string.h>

ng_heap ng_heap_with_factors(uint64_t n, const ng_factors *factors) {
    ng_heap heap = {.n = n, .prime_count = (uint8_t)factors->count};
    for (uint32_t i = 0; i < factors->count; i++) {
        uint32_t place = 0;
        for (uint32_t j = 0; j < factors->count; j++)
            place += factors->primes[j] < factors->primes[i];
        heap.primes[place] = factors->primes[i];
        heap.exponents[place] = (uint8_t)factors->exponents[i];
    }
    return heap;
}

static inline int32_t one_if_zero(int32_t value) { return value + !value; }

/* `products` gets the part of each heap that has been factored. */
static void begin_with_two(ng_heap *restrict heaps, double *restrict products, uint64_t first,
                           uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const int twos = __builtin_ctzll(first + i);
        heaps[i].n = first + i;
        heaps[i].primes[0] = 2;
        memset(heaps[i].exponents, 1, sizeof heaps[i].exponents);
        heaps[i].exponents[0] = (uint8_t)one_if_zero(twos);
        heaps[i].prime_count = twos > 0;
        products[i] = (double)(INT64_C(1) << twos);
    }
}

NG_INLINE void sieve_by(ng_heap *restrict heaps, double *restrict products, uint64_t first,
                        uint32_t count, uint64_t p) {
    for (uint64_t i = p - 1 - (first - 1) % p; i < count; i += p) {
        heaps[i].primes[heaps[i].prime_count++] = p;
        products[i] *= (double)p;
    }
    for (uint64_t power = p * p, i = 0; (i = power - 1 - (first - 1) % power) < count; power *= p)
        for (; i < count; i += power) {
            heaps[i].exponents[heaps[i].prime_count - 1]++;
            products[i] *= (double)p;
        }
}

static inline bool is_whole(double x) { return (x + 0x1p52) - 0x1p52 == x; }

/* Replaces each product by what the entry's primes leave of the heap: 1 or a prime. Where a prime
 * of the entry repeats, or it may have lost one, that is 0. */
NG_CLONED_FOR(NG_X86_V4, NG_X86_V3)
static void find_last_primes(double *restrict products, uint64_t first,
                             const uint64_t *restrict entries, uint32_t count) {
    const double start = (double)first;
    for (int32_t i = 0; i < (int32_t)count; i++) {
        const int32_t p = (int32_t)ng_factor_slot(entries[i], 0);
        const int32_t q = (int32_t)ng_factor_slot(entries[i], 1);
        const int32_t r = (int32_t)ng_factor_slot(entries[i], 2);
        const double rest =
            (start + i) / (products[i] * one_if_zero(p) * one_if_zero(q) * one_if_zero(r));
        const bool p_repeats = is_whole(rest / one_if_zero(p));
        const bool q_repeats = is_whole(rest / one_if_zero(q));
        products[i] =
            ((p > 0) & p_repeats) | ((q > 0) & q_repeats) | ((r > 0) & (rest > 1)) ? 0 : rest;
    }
}

void ng_heap_factorize(ng_heap *heaps, const ng_primes *primes, uint64_t first,
                       const uint64_t *entries, uint32_t count) {
    double rests[NG_HEAP_BATCH];
    begin_with_two(heaps, rests, first, count);
#pragma GCC unroll 17
    for (uint32_t i = 1; i < NG_LENGTH(ng_unsieved_primes); i++)
        sieve_by(heaps, rests, first, count, ng_unsieved_primes[i]);
    find_last_primes(rests, first, entries, count);
    for (uint32_t i = 0; i < count; i++) {
        ng_heap *const heap = &heaps[i];
        const uint64_t rest = (uint64_t)(int64_t)rests[i];
        uint32_t place = heap->prime_count;
        for (uint32_t slot = 3; slot-- > 0;) {
            heap->primes[place] = ng_factor_slot(entries[i], slot);
            place += heap->primes[place] > 0;
        }
        heap->primes[place] = rest;
        heap->prime_count = (uint8_t)(place + (rest > 1));
        if (rest) continue;
        ng_factors factors;
        ng_factor(&factors, primes, heap->n, entries[i]);
        *heap = ng_heap_with_factors(heap->n, &factors);
    }
}
