#include "sieve/factor_any.h"

#include "base/compiler.h"

#include <gmp.h>

enum { FIRST_SIEVED_SQUARE = 67 * 67 };

uint64_t ng_gcd(uint64_t a, uint64_t b) {
    const mp_limb_t first = a;
    return a && b ? mpn_gcd_1(&first, 1, b) : a | b;
}

/* GMP's Baillie-PSW test is exact below 2^64. */
bool ng_is_prime(uint64_t n) {
    const mp_limb_t limb = n;
    mpz_t number;
    return mpz_probab_prime_p(mpz_roinit_n(number, &limb, 1), 1);
}

/* Pollard's rho with Brent's cycle finding, for an odd composite below 2^63. */
static uint64_t proper_factor(uint64_t n) {
    for (uint64_t shift = 1;; shift++) {
        uint64_t common = 1;
        for (uint64_t x = 2, kept = 2, steps = 1; common == 1; steps++) {
            x = (uint64_t)(((ng_wide)x * x + shift) % n);
            common = ng_gcd(ng_max(x, kept) - ng_min(x, kept), n);
            if (!(steps & (steps - 1))) kept = x;
        }
        if (common != n) return common;
    }
}

void ng_factor_any(ng_factors *factors, uint64_t n) {
    for (uint64_t rest = ng_divide_out_small(factors, n); rest > 1;) {
        uint64_t p = rest;
        while (p >= FIRST_SIEVED_SQUARE && !ng_is_prime(p)) p = proper_factor(p);
        rest = ng_divide_out(factors, rest, p);
    }
}
