/* The primes that a segmented sieve crosses off with, each with what makes dividing by it cheap. */
#ifndef NG_SIEVE_PRIMES_H
#define NG_SIEVE_PRIMES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    size_t count;
    uint32_t *values;    /* 2, 3, 5, ... */
    double *reciprocals; /* 1/p */
} ng_primes;

/* Lists the primes up to `limit`. Returns false, holding nothing, if memory runs out. */
bool ng_primes_init(ng_primes *primes, uint32_t limit);
void ng_primes_free(ng_primes *primes);

/* The largest r with r * r <= n. */
uint64_t ng_isqrt(uint64_t n);

#endif
