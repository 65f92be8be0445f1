/* Lists the long divisors of numbers that are 0 or 4 modulo 6, a number to each lane of a vector.
 * Primes from 67 up come from the factor table, and the smaller ones by trial. Each prime in turn
 * then lengthens one list of divisors for all the numbers, so no branch depends on a number. */
#ifndef NG_FS_DIVISORS_H
#define NG_FS_DIVISORS_H

#include "core/factor_subtractor/kernel/steps.h"
#include "sieve/factor_table.h"

/* While divisors are listed, an offset also says how many more 2s and 3s may multiply its h. */
enum { A_TWO = 1 << 24, A_THREE = 1 << 28, MOST_OF_ONE_PRIME = 15 };

enum { SMALL_PRIME_BITS = 6, SMALL_PRIME_MASK = 63 };

/* The primes of a vector of numbers. One above the root may be left out. */
typedef struct {
    vector twos, threes;
    vector small;             /* those from 5 to 61, with repeats, packed */
    uint32_t large[3][LANES]; /* or 0 */
    vector divisors;          /* how many they make, at most */
    uint32_t incomplete;      /* the lanes that have more than this can hold */
} factorizations;

/* Table 0 is for the numbers that are 0 modulo 6, and table 1 for those that are 4. */
static void fill_factor_table(const ng_fs_context *context, const ng_fs_lookups *lookups,
                              uint32_t table) {
    const uint64_t first = lookups->start + (4 * table + 6 - lookups->start % 6) % 6;
    ng_factor_table_fill(lookups->factor_entries[table], context->primes, first, 6,
                         64 * lookups->words / 6 + 1);
}

static inline const uint64_t *entry_of(const ng_fs_block *block, uint32_t offset) {
    const uint32_t sixth = offset / 6;
    const bool is_four = offset - 6 * sixth != block->first_multiple_of_six;
    return &block->lookups.factor_entries[is_four][sixth];
}

/* All ones in the lanes that one of the context's moduli divides. */
static inline vector divisible(const ng_fs_block *block, vector offsets, uint32_t modulus) {
    const ng_fs_context *const context = block->context;
    return (vector)(block->residues[modulus] + offsets * context->inverses[modulus] <=
                    context->quotients[modulus]);
}

/* The lanes whose number may have a long divisor. Nearly half of the rare losers have none, being a
 * prime times a short divisor such as 6. */
static inline uint32_t may_have_long_divisors(const ng_fs_block *block, const uint32_t *offsets) {
    _Static_assert(NG_FS_SHORT > 18, "a prime times 6, 12 or 18 must have no long divisor");
    const vector numbers = load(offsets);
    const vector low_bits = (uint32_t)block->start + numbers;
    vector found =
        (vector)(low_bits % 8 == 0) | divisible(block, numbers, NG_FS_POWERS_OF_THREE + 2) |
        ((vector)(low_bits % 4 == 0) & divisible(block, numbers, NG_FS_POWERS_OF_THREE + 1));
#pragma GCC unroll 16
    for (uint32_t i = 0; i < NG_FS_SMALL_PRIMES; i++) found |= divisible(block, numbers, i);
    uint32_t lanes = lanes_less(found, all(0));
#pragma GCC unroll 16
    for (uint32_t lane = 0; lane < LANES; lane++)
        lanes |= (uint32_t)(*entry_of(block, offsets[lane]) != 0) << lane;
    return lanes;
}

/* Of powers of two. */
static inline vector exponents_of(vector powers) {
    return ((vector) __builtin_convertvector((signed_vector)powers, real_vector) >> 23) - 127;
}

static inline void try_small_primes(const ng_fs_block *block, vector offsets,
                                    factorizations *found) {
    const vector low_bits = ((uint32_t)block->start + offsets) | 2 << MOST_OF_ONE_PRIME;
    const vector twos = exponents_of(low_bits & -low_bits);
    vector threes = {0};
    vector others = {0};
    vector small = {0};
    vector high_powers = {0};
#pragma GCC unroll 16
    for (uint32_t i = NG_FS_POWERS_OF_THREE; i < NG_FS_MODULI; i++)
        threes -= divisible(block, offsets, i);
#pragma GCC unroll 4
    for (uint32_t i = 0; i < NG_FS_HIGH_POWERS; i++) {
        const vector divides = divisible(block, offsets, i);
        const uint32_t p = block->context->moduli[i % NG_FS_SMALL_PRIMES];
        small ^= (small ^ (small << SMALL_PRIME_BITS | p)) & divides;
        others -= divides;
    }
#pragma GCC unroll 4
    for (uint32_t i = NG_FS_HIGH_POWERS; i < NG_FS_POWERS_OF_THREE; i++)
        high_powers |= divisible(block, offsets, i);
    found->twos = twos;
    found->threes = threes;
    found->small = small;
    found->incomplete =
        lanes_less(high_powers, all(0)) | lanes_less(all(32 / SMALL_PRIME_BITS), others) |
        lanes_less(all(MOST_OF_ONE_PRIME), twos) | lanes_less(all(NG_FS_MOST_THREES), threes);
    found->divisors = (twos + 1) * (threes + 1) << others % 8;
}

static inline uint32_t square_divides(uint32_t p, double n) {
    const double root = p ? (int32_t)p : 0x1p30;
    const double quotient = n / (root * root);
    return (uint32_t)(int32_t)(nearest_whole(quotient) == quotient ? 1.0 : 0.0);
}

static bool accounts_for(const factorizations *found, uint32_t lane, uint64_t n) {
    uint64_t product = UINT64_C(1) << found->twos[lane];
    for (uint32_t i = 0; i < found->threes[lane]; i++) product *= 3;
    for (uint32_t left = found->small[lane]; left; left >>= SMALL_PRIME_BITS)
        product *= left & SMALL_PRIME_MASK;
    return product * found->large[0][lane] * found->large[1][lane] * found->large[2][lane] == n;
}

/* The factor table does not say how often a prime divides, nor whether there is a fourth. */
static inline void read_large_primes(const ng_fs_block *block, const uint32_t *offsets,
                                     factorizations *found) {
    uint64_t entries[LANES];
    uint32_t repeated[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++) entries[lane] = *entry_of(block, offsets[lane]);
    const double start = (double)(int64_t)block->start;
#pragma omp simd
    for (uint32_t lane = 0; lane < LANES; lane++) {
        found->large[0][lane] = ng_factor_slot(entries[lane], 0);
        found->large[1][lane] = ng_factor_slot(entries[lane], 1);
        found->large[2][lane] = ng_factor_slot(entries[lane], 2);
        const double n = start + (int32_t)offsets[lane];
        repeated[lane] =
            square_divides(found->large[0][lane], n) | square_divides(found->large[1][lane], n);
    }
    for (uint32_t i = 0; i < 3; i++)
        found->divisors += found->divisors & (vector)(load(found->large[i]) != 0);
    found->incomplete |=
        lanes_less(all(0), load(repeated)) | lanes_less(all(NG_FS_QUICK_DIVISORS), found->divisors);
    for (uint64_t full = lanes_less(all(0), load(found->large[2])) & ~found->incomplete; full;) {
        const uint32_t lane = ng_take_lowest(&full, 0);
        found->incomplete |= (uint32_t)!accounts_for(found, lane, block->start + offsets[lane])
                             << lane;
    }
}

static inline real_vector as_real(const uint32_t *values) {
    return __builtin_convertvector((signed_vector)load(values), real_vector);
}

/* Appends each product of the large primes up to the root, and to block->small_primes the small
 * primes that are yet to multiply it. Floats are exact that far, and compare as their bits do. */
static inline void append_large_divisors(const ng_fs_block *block, ng_fs_pairs *to, vector offsets,
                                         const factorizations *found, uint32_t lanes) {
    const real_vector one = (real_vector){0} + 1;
    const real_vector past_root = one * (float)(int32_t)(block->root + 1);
    const real_vector p = as_real(found->large[0]);
    const real_vector q = as_real(found->large[1]);
    const real_vector r = as_real(found->large[2]);
    const real_vector products[8] = {one, p, q, r, p * q, p * r, q * r, p * q * r};
    offsets += found->twos * A_TWO + found->threes * A_THREE;
#pragma GCC unroll 8
    for (uint32_t i = 0; i < NG_LENGTH(products); i++) {
        const vector bits = (vector)products[i];
        const uint32_t chosen =
            lanes & lanes_less(all(0), bits) & lanes_less(bits, (vector)past_root);
        store_chosen(block->small_primes + to->count, chosen, found->small);
        append_chosen(to, chosen, offsets,
                      (vector) __builtin_convertvector(products[i], signed_vector));
    }
}

static inline void append_multiples_by_small_primes(const ng_fs_block *block, ng_fs_pairs *pairs) {
    uint32_t *const small = block->small_primes;
    for (uint32_t any_left = 1; any_left;) {
        const size_t end = pairs->count;
        any_left = 0;
        for (size_t i = 0; i < end; i += LANES) {
            const vector primes = load(small + i);
            const vector hs = load(pairs->hs + i) * (primes & SMALL_PRIME_MASK);
            const uint32_t lanes = lanes_below(end - i);
            const uint32_t chosen =
                lanes & lanes_less(all(0), hs) & lanes_less(hs, all(block->root + 1));
            const vector is_old = (vector)(lane_numbers() < (uint32_t)(end - i));
            *(vector *)(small + i) = primes ^ ((primes ^ primes >> SMALL_PRIME_BITS) & is_old);
            store_chosen(small + pairs->count, chosen, primes >> SMALL_PRIME_BITS);
            append_chosen(pairs, chosen, load(pairs->offsets + i), hs);
            any_left |= lanes & lanes_less(all(SMALL_PRIME_MASK), primes);
        }
    }
}

/* Appends each divisor times each power of 2 or 3 that it has to spare. */
NG_INLINE void append_multiples(const ng_fs_block *block, ng_fs_pairs *pairs, uint32_t prime,
                                uint32_t one) {
    for (size_t first = 0, end = pairs->count; first < end; first = end, end = pairs->count)
        for (size_t i = first; i < end; i += LANES) {
            const vector offsets = load(pairs->offsets + i);
            const vector hs = prime * load(pairs->hs + i);
            const uint32_t has_more = lanes_less(all(0), offsets / one & MOST_OF_ONE_PRIME);
            append_chosen(pairs,
                          lanes_below(end - i) & has_more & lanes_less(hs, all(block->root + 1)),
                          offsets - one, hs);
        }
}

/* Lists in block->divisors a pair for each divisor h from NG_FS_SHORT to the root, perhaps with
 * repeats, of up to NG_FS_FACTORED_AT_ONCE numbers. A whole vector of offsets must lie in the
 * block, even past `count`. Returns a bit for each number that it had to leave out. */
static uint64_t list_divisors(ng_fs_block *block, const uint32_t *offsets, size_t count) {
    ng_fs_pairs listed = {block->divisors.offsets, block->divisors.hs, 0};
    uint64_t left_out = 0;
    for (size_t i = 0; i < count; i += LANES) {
        factorizations found;
        try_small_primes(block, load(offsets + i), &found);
        read_large_primes(block, offsets + i, &found);
        const uint32_t lanes = lanes_below(count - i);
        append_large_divisors(block, &listed, load(offsets + i), &found, lanes & ~found.incomplete);
        left_out |= (uint64_t)(lanes & found.incomplete) << i;
    }
    append_multiples_by_small_primes(block, &listed);
    append_multiples(block, &listed, 3, A_THREE);
    append_multiples(block, &listed, 2, A_TWO);
    ng_fs_pairs divisors = {listed.offsets, listed.hs, 0};
    for (size_t i = 0; i < listed.count; i += LANES) {
        const vector hs = load(listed.hs + i);
        append_chosen(&divisors, lanes_below(listed.count - i) & ~lanes_less(hs, all(NG_FS_SHORT)),
                      load(listed.offsets + i) % A_TWO, hs);
    }
    block->divisors.count = divisors.count;
    return left_out;
}

/* Appends one number's to block->divisors, whatever its primes are. */
static void append_divisors_plainly(ng_fs_block *block, uint32_t offset) {
    ng_factors factors;
    ng_factor(&factors, block->context->primes, block->start + offset, *entry_of(block, offset));
    uint32_t *const all_divisors = block->divisors.hs + block->divisors.count;
    const uint32_t count = ng_divisors_up_to(all_divisors, &factors, block->root);
    for (uint32_t i = 0; i < count; i++)
        if (all_divisors[i] >= NG_FS_SHORT) append_pair(&block->divisors, offset, all_divisors[i]);
}

#endif
