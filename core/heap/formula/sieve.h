/* Gives a block's heaps their small divisors, or their primes, without factoring any: each divisor
 * goes through its multiples. So the rows come by divisor, and not by heap. */
#ifndef NG_HEAP_SIEVE_H
#define NG_HEAP_SIEVE_H

#include "sieve/primes.h"

typedef struct {
    uint64_t first; /* at least 1 */
    uint32_t count;
    /* For each heap, 1 if it needs no more rows, which may change as they come; and then a 1. */
    const uint8_t *skips;
    int64_t *heaps, *divisors; /* two columns */
    void (*take_rows)(void *context, size_t rows);
    void *context;
} ng_heap_sieve;

/* The divisors a * b, in rising order, for each b from `least` to the square root of the heap over
 * a. Those must be below 2^31. */
void ng_heap_sieve_divisors(const ng_heap_sieve *sieve, uint32_t a, uint32_t least);

/* `primes` reach the last heap's square root, and `products` has room for each heap. */
void ng_heap_sieve_primes(const ng_heap_sieve *sieve, const ng_primes *primes, double *products);

#endif
