#include "sieve/practical.h"

#include "base/bits.h"
#include "base/compiler.h"

#include <stdlib.h>

/* Takes all of p out of `rest`, and into the divisor sum of the part before. */
static inline void take_prime(uint64_t *rest, uint64_t *sum, uint64_t p) {
    uint64_t powers = 1;
    for (; *rest % p == 0; *rest /= p) powers = powers * p + 1;
    *sum *= powers;
}

bool ng_is_practical(const ng_primes *primes, uint64_t n) {
    if (n < 2 || n % 2) return n == 1;
    uint64_t rest = n >> __builtin_ctzll(n);
    uint64_t sum = 2 * (n & -n) - 1;
    for (size_t i = 1; rest > sum + 1; i++) {
        const uint64_t p = primes->values[i];
        if (p > sum + 1 || p * p > rest) return false;
        const uint64_t quotient =
            (uint64_t)(int64_t)((double)(int64_t)rest * primes->reciprocals[i] + 0.25);
        if (quotient * p == rest) take_prime(&rest, &sum, p);
    }
    return true;
}

enum { PIECE = 1 << 13 };

/* A number that has failed gets a sum of 0. Primes past twice the cube root decide nothing. */
static void sieve_piece(uint64_t *bits, const ng_primes *primes, uint64_t first, uint64_t count) {
    uint64_t rests[PIECE];
    uint64_t sums[PIECE];
    for (uint64_t i = 0; i < count; i++) {
        const uint64_t n = 2 * (first + i);
        rests[i] = n ? n >> __builtin_ctzll(n) : 2;
        sums[i] = n ? 2 * (n & -n) - 1 : 0;
    }
    for (size_t index = 1; index < primes->count; index++) {
        const uint64_t p = primes->values[index];
        if (p * p > 16 * (first + count) / p) break;
        for (uint64_t i = (p - first % p) % p; i < count; i += p)
            if (p <= sums[i] + 1) take_prime(&rests[i], &sums[i], p);
            else sums[i] = 0;
    }
    for (uint64_t i = 0; i < count; i++)
        bits[i / 64] |= (uint64_t)(rests[i] <= sums[i] + 1) << i % 64;
}

void ng_practical_sieve(uint64_t *bits, const ng_primes *primes, uint64_t first, uint64_t count) {
    for (uint64_t done = 0; done < count; done += PIECE)
        sieve_piece(bits + done / 64, primes, first + done, ng_min(PIECE, count - done));
}

typedef struct {
    const ng_primes *primes;
    uint64_t top, largest, *is_seed;
} seed_search;

static void descend(const seed_search *search, uint64_t m, uint64_t sum, size_t next_prime) {
    for (size_t i = next_prime; i < search->primes->count; i++) {
        const uint64_t p = search->primes->values[i];
        if (p > sum + 1 || m * p > search->largest) return;
        for (uint64_t product = m * p, powers = p + 1; product <= search->largest;
             product *= p, powers = powers * p + 1) {
            if (product * (sum * powers + 1) < search->top) {
                descend(search, product, sum * powers, i + 1);
                continue;
            }
            ng_set_bit(search->is_seed, product / 2);
            break;
        }
    }
}

bool ng_practical_seeds_find(ng_practical_seeds *seeds, const ng_primes *primes, uint64_t top,
                             uint32_t largest) {
    const size_t words = largest / 128 + 1;
    uint64_t *const is_seed = calloc(words, sizeof *is_seed);
    if (!is_seed) return false;
    descend(&(seed_search){primes, top, largest, is_seed}, 1, 1, 0);
    size_t most = 1;
    for (size_t word = 0; word < words; word++) most += (size_t)__builtin_popcountll(is_seed[word]);
    uint32_t *const halves = calloc(most, sizeof *halves);
    size_t count = 0;
    for (size_t word = 0; halves && word < words; word++)
        while (is_seed[word]) {
            const uint64_t half = 64 * word + (uint64_t)__builtin_ctzll(is_seed[word]);
            halves[count++] = (uint32_t)half;
            for (uint64_t multiple = half; multiple < 64 * words; multiple += half)
                ng_clear_bit(is_seed, multiple);
        }
    free(is_seed);
    free(seeds->halves);
    *seeds = (ng_practical_seeds){halves ? top : 0, halves, count};
    return halves;
}

NG_CLONED_FOR(NG_X86_V3)
void ng_practical_seeds_mark(const ng_practical_seeds *seeds, uint64_t *bits, uint64_t first,
                             uint64_t count) {
    const uint64_t before = first ? first - 1 : 0;
    for (size_t i = 0; i < seeds->count; i++) {
        const uint64_t half = seeds->halves[i];
        for (uint64_t at = (before / half + 1) * half - first; at < count; at += half)
            ng_set_bit(bits, at);
    }
}
