#include "sieve/primes.h"

#include <math.h>
#include <primesieve.h>
#include <stdlib.h>

bool ng_primes_init(ng_primes *primes, uint32_t limit) {
    /* Rosser and Schoenfeld: there are fewer than 1.26 x / ln x primes up to x. */
    const size_t most = (size_t)(1.26 * (limit + 2.0) / log(limit + 2.0)) + 1;
    *primes = (ng_primes){.values = calloc(most, sizeof *primes->values),
                          .reciprocals = calloc(most, sizeof *primes->reciprocals)};
    if (!primes->values || !primes->reciprocals) {
        ng_primes_free(primes);
        return false;
    }
    primesieve_iterator iterator;
    primesieve_init(&iterator);
    primesieve_jump_to(&iterator, 0, limit);
    for (uint64_t p = primesieve_next_prime(&iterator); p <= limit;
         p = primesieve_next_prime(&iterator)) {
        primes->values[primes->count] = (uint32_t)p;
        primes->reciprocals[primes->count++] = 1.0 / (double)p;
    }
    const bool failed = iterator.is_error;
    primesieve_free_iterator(&iterator);
    if (failed) ng_primes_free(primes);
    return !failed;
}

void ng_primes_free(ng_primes *primes) {
    free(primes->values);
    free(primes->reciprocals);
    *primes = (ng_primes){0};
}

uint64_t ng_isqrt(uint64_t n) {
    uint64_t root = (uint64_t)sqrt((double)n);
    while (root > UINT32_MAX || root * root > n) root--;
    while (root < UINT32_MAX && (root + 1) * (root + 1) <= n) root++;
    return root;
}
