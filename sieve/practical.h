/* Practical numbers (OEIS A005153). By Stewart's criterion, n is practical if each of its primes,
 * in rising order, is at most one more than the divisor sum of the part of n before it. Bitmaps
 * here hold even numbers: bit i stands for 2i. */
#ifndef NG_SIEVE_PRACTICAL_H
#define NG_SIEVE_PRACTICAL_H

#include "sieve/primes.h"

/* `primes` reaches twice the cube root of n. */
bool ng_is_practical(const ng_primes *primes, uint64_t n);

/* Sets the bits of exactly the practical numbers, from bit `first` on. `count` is a multiple of 64,
 * and `primes` reaches the last number's square root. */
void ng_practical_sieve(uint64_t *bits, const ng_primes *primes, uint64_t first, uint64_t count);

/* If m is practical, so is m * q for every q up to its divisor sum plus one. So below `top`, all
 * multiples of a large enough practical number are practical, and that is most of them. */
typedef struct {
    uint64_t top;
    uint32_t *halves; /* of such numbers, none a multiple of another */
    size_t count;
} ng_practical_seeds;

/* Replaces the seeds with those up to `largest` for `top`. `primes` reaches twice the square root
 * of `largest`. Returns false if memory runs out. */
bool ng_practical_seeds_find(ng_practical_seeds *seeds, const ng_primes *primes, uint64_t top,
                             uint32_t largest);

/* Sets the bits of the seeds' multiples, from bit `first` on. */
void ng_practical_seeds_mark(const ng_practical_seeds *seeds, uint64_t *bits, uint64_t first,
                             uint64_t count);

#endif
