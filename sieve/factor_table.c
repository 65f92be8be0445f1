#include "sieve/factor_table.h"

#include "base/compiler.h"

#include <string.h>

enum { FIRST_SIEVED = NG_LENGTH(ng_unsieved_primes), BATCH = 256 };

/* Finds where each prime first divides first + step * i. Doubles make this loop vectorise, and are
 * exact below NG_FACTOR_LIMIT: the added half keeps each quotient clear of a whole number. */
NG_CLONED_FOR("avx512f", "avx2")
static void first_hits(uint32_t *restrict hits, const uint32_t *restrict values,
                       const double *restrict reciprocals, size_t count, uint64_t first,
                       uint32_t step) {
    const double quotient = (double)(int64_t)(first / step);
    const double rounder = 0x1.8p52;
    const int32_t residue = (int32_t)(first % step);
    for (size_t i = 0; i < count; i++) {
        /* p is its own inverse modulo 6, so p * (residue * p mod 6) is in the right class. */
        const int32_t p = (int32_t)values[i];
        const int32_t times = p % 6 == 1 ? residue : (6 - residue) % 6;
        const double behind = quotient - (double)(int32_t)((uint32_t)(p * times) / 6);
        const double periods = ((behind - 0.5) * reciprocals[i] + 0.5 + rounder) - rounder;
        hits[i] = (uint32_t)(int32_t)(periods * p - behind);
    }
}

/* Every prime takes the most steps it could need, a number that the branch predictor
 * learns; steps past the end land on the spare entry. */
static void cross_off(uint64_t *entries, uint32_t count, uint32_t p, uint32_t hit, uint32_t steps) {
    for (uint32_t step = 0; step < steps; step++, hit += p) {
        uint32_t index = hit < count ? hit : count;
        __asm__("" : "+r"(index)); /* or GCC turns the choice into a branch */
        uint64_t *entry = &entries[index];
        *entry = *entry << NG_FACTOR_SLOT_BITS | p;
    }
}

/* The steps that are sure to land inside need no such care. */
static void cross_off_many(uint64_t *entries, uint32_t count, uint32_t p, uint32_t hit,
                           uint32_t steps) {
    uint64_t *entry = entries + hit;
#pragma GCC unroll 4
    for (uint32_t step = 1; step < steps; step++, entry += p)
        *entry = *entry << NG_FACTOR_SLOT_BITS | p;
    cross_off(entries, count, p, hit + (steps - 1) * p, 1);
}

static void cross_off_batch(uint64_t *entries, uint32_t count, const uint32_t *values,
                            const uint32_t *hits, size_t size) {
    if (values[0] < count) {
        uint32_t steps = count / values[0] + 1;
        for (size_t i = 0; i < size; i++) {
            while ((steps - 1) * values[i] >= count) steps--;
            cross_off_many(entries, count, values[i], hits[i], steps);
        }
        return;
    }
    uint32_t hitting[BATCH];
    uint32_t found = 0;
    for (uint32_t i = 0; i < size; i++) {
        hitting[found] = i;
        found += hits[i] < count;
    }
    for (uint32_t i = 0; i < found; i++)
        cross_off(entries, count, values[hitting[i]], hits[hitting[i]], 1);
}

static size_t primes_up_to(const ng_primes *primes, uint64_t limit) {
    size_t low = 0;
    size_t high = primes->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (primes->values[middle] <= limit) low = middle + 1;
        else high = middle;
    }
    return low;
}

void ng_factor_table_fill(uint64_t *entries, const ng_primes *primes, uint64_t first, uint32_t step,
                          uint32_t count) {
    memset(entries, 0, (count + 1) * sizeof *entries);
    if (!count) return;
    const size_t end = primes_up_to(primes, ng_isqrt(first + (uint64_t)step * (count - 1)) + 1);
    for (size_t from = FIRST_SIEVED; from < end; from += BATCH) {
        const size_t size = end - from < BATCH ? end - from : BATCH;
        uint32_t hits[BATCH];
        first_hits(hits, primes->values + from, primes->reciprocals + from, size, first, step);
        cross_off_batch(entries, count, primes->values + from, hits, size);
    }
}

/* Finishes by trial division. `rest` has at most one prime factor that is not below `bound`. */
static void finish(ng_factors *factors, const ng_primes *primes, uint64_t rest, uint64_t bound) {
    for (size_t i = FIRST_SIEVED; i < primes->count; i++) {
        const uint64_t p = primes->values[i];
        if (p >= bound || p * p > rest) break;
        rest = ng_divide_out(factors, rest, p);
    }
    if (rest > 1) {
        factors->primes[factors->count] = rest;
        factors->exponents[factors->count++] = 1;
    }
}

/* Unrolled, each test is one multiplication, and only the primes that divide n cost a branch. */
uint64_t ng_divide_out_small(ng_factors *factors, uint64_t n) {
    const uint8_t *const small = ng_unsieved_primes;
    uint32_t dividing = 0;
#pragma GCC unroll 18
    for (uint32_t i = 0; i < FIRST_SIEVED; i++) dividing |= (uint32_t)(n % small[i] == 0) << i;
    factors->count = 0;
    for (; dividing; dividing &= dividing - 1)
        n = ng_divide_out(factors, n, small[__builtin_ctz(dividing)]);
    return n;
}

void ng_factor(ng_factors *factors, const ng_primes *primes, uint64_t n, uint64_t entry) {
    uint64_t rest = ng_divide_out_small(factors, n);
    for (uint32_t slot = 0; slot < 3 && ng_factor_slot(entry, slot); slot++)
        rest = ng_divide_out(factors, rest, ng_factor_slot(entry, slot));
    finish(factors, primes, rest, ng_factor_slot(entry, 2));
}

void ng_factor_alone(ng_factors *factors, const ng_primes *primes, uint64_t n) {
    finish(factors, primes, ng_divide_out_small(factors, n), UINT64_MAX);
}

uint32_t ng_divisors_up_to(uint32_t *divisors, const ng_factors *factors, uint32_t most) {
    uint32_t count = 1;
    divisors[0] = 1;
    for (uint32_t i = 0; i < factors->count; i++) {
        const uint64_t p = factors->primes[i];
        if (p > most) continue;
        for (uint32_t power = 0, from = 0; power < factors->exponents[i]; power++)
            for (const uint32_t to = count; from < to; from++) {
                const uint64_t divisor = divisors[from] * p;
                divisors[count] = (uint32_t)divisor;
                count += divisor <= most;
            }
    }
    return count;
}
