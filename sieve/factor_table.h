/* A segmented factor table. One 64-bit entry for each number keeps the three largest primes from 67
 * to one past the square root of the segment's end that divide it. Primes are sieved in rising
 * order and each shifts the entry up, so filling costs one update for each prime factor and no
 * branch. The third largest is at most the cube root, which is why 24 + 24 + 16 bits reach 2^48.
 * Smaller primes would be half of all updates, and are quicker to try than to sieve. */
#ifndef NG_SIEVE_FACTOR_TABLE_H
#define NG_SIEVE_FACTOR_TABLE_H

#include "sieve/primes.h"

#define NG_FACTOR_LIMIT (UINT64_C(1) << 48)

enum {
    NG_FACTOR_SLOT_BITS = 24,
    NG_MOST_PRIME_FACTORS = 15, /* distinct ones, below 2^64 */
    NG_MOST_DIVISORS = 23040,   /* below NG_FACTOR_LIMIT */
};

static const uint8_t ng_unsieved_primes[] = {2,  3,  5,  7,  11, 13, 17, 19, 23,
                                             29, 31, 37, 41, 43, 47, 53, 59, 61};

typedef struct {
    uint32_t count;
    uint64_t primes[NG_MOST_PRIME_FACTORS]; /* in no fixed order */
    uint32_t exponents[NG_MOST_PRIME_FACTORS];
} ng_factors;

/* Fills entries[i] for first + step * i, for each i < count. `step` is 1 or 6, `first` is at least
 * 1, `entries` has room for count + 1, and `primes` reaches one past the last number's root. */
void ng_factor_table_fill(uint64_t *entries, const ng_primes *primes, uint64_t first, uint32_t step,
                          uint32_t count);

/* The prime in slot 0 (the largest), 1 or 2 of an entry, or 0 if that slot is empty. */
static inline uint32_t ng_factor_slot(uint64_t entry, uint32_t slot) {
    return (uint32_t)(entry >> slot * NG_FACTOR_SLOT_BITS) & ((1U << NG_FACTOR_SLOT_BITS) - 1);
}

/* Adds p to the factors as often as it divides `rest`, and gives what is left. */
static inline uint64_t ng_divide_out(ng_factors *factors, uint64_t rest, uint64_t p) {
    uint32_t exponent = 0;
    for (; rest % p == 0; rest /= p) exponent++;
    if (exponent) {
        factors->primes[factors->count] = p;
        factors->exponents[factors->count++] = exponent;
    }
    return rest;
}

/* Begins the factors of n with the unsieved primes, and gives what is left. */
uint64_t ng_divide_out_small(ng_factors *factors, uint64_t n);

/* Factors n, given its entry. */
void ng_factor(ng_factors *factors, const ng_primes *primes, uint64_t n, uint64_t entry);

/* Factors n with no table, by trial division. */
void ng_factor_alone(ng_factors *factors, const ng_primes *primes, uint64_t n);

/* Lists the divisors up to `most`, 1 first and the rest in no fixed order; returns how many. */
uint32_t ng_divisors_up_to(uint32_t *divisors, const ng_factors *factors, uint32_t most);

#endif
