/* Arithmetic on one number of 64 bits, with no table. */
#ifndef NG_SIEVE_FACTOR_ANY_H
#define NG_SIEVE_FACTOR_ANY_H

#include "sieve/factor_table.h"

uint64_t ng_gcd(uint64_t a, uint64_t b);

bool ng_is_prime(uint64_t n);

/* For an n from 1 up. */
void ng_factor_any(ng_factors *factors, uint64_t n);

#endif
