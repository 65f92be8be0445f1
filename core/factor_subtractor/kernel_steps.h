/* The steps that each instruction set supplies, and plain versions to fall back on. A kernel's file
 * includes this, defines the steps, and then includes kernel_body.h, which puts them together. */
#ifndef NG_FS_KERNEL_STEPS_H
#define NG_FS_KERNEL_STEPS_H

#include "core/factor_subtractor/block.h"
#include "core/runtime/bits.h"

#include <string.h>

/* The pairs with these residues of h and k modulo 6. */
typedef struct {
    uint32_t h, k;
} pair_class;

enum { ROW_GROUP = 16 /* values of h that list_pairs takes at once, six apart */ };

/* Fills block->far_losers, adds to the forecasts, and fills whatever else the instruction set's own
 * steps need. */
static inline void mask_short_pairs(ng_fs_block *block);

/* Appends the block's pairs of one class, for ROW_GROUP values from `h` on. Each k is below 2^31.
 */
NG_INLINE void list_pairs(const ng_fs_block *block, ng_fs_pairs *pairs, uint32_t h,
                          pair_class class);

/* Appends the pairs whose entry in `routes` is `route`. */
static inline void copy_pairs(ng_fs_pairs *to, const ng_fs_pairs *from, const uint32_t *routes,
                              uint32_t route);

/* Drops the pairs whose far number wins. Only `offset` and `h` are kept up. */
static inline void keep_far_losers(const ng_fs_block *block, ng_fs_pairs *pairs);

/* The numbers in a word that win by a pair in its bucket. */
static inline uint64_t bucket_winners(const ng_fs_block *block, uint32_t word);

/* Adds the winners by short pairs to `given`. They depend on each other, so this improves `guess`
 * until it stands; each round gets at least one more bit right. */
static inline uint64_t settle_short_pairs(const ng_fs_block *block, uint32_t word, uint64_t before,
                                          uint64_t given, uint64_t guess);

/* The numbers in a word that have a pair in its bucket. */
static inline uint64_t bucket_targets(const ng_fs_block *block, uint32_t word);

/* Lists n's divisors from 64 to block->root, perhaps with repeats; returns how many. */
static inline uint32_t list_long_divisors(const ng_fs_block *block, uint32_t *out, uint64_t n,
                                          uint64_t entry);

/* Bits 0, stride, 2 * stride and so on. */
NG_INLINE uint64_t comb(uint32_t stride) {
    uint64_t teeth = 1;
#pragma GCC unroll 6
    for (uint32_t i = 0; i < 6; i++)
        if (stride << i < 64) teeth |= teeth << (stride << i);
    return teeth;
}

/* Moving the i-th of a word's far numbers i places up takes one stage for each bit of i, highest
 * first. These are the bits that arrive in the stage that moves by `distance`. */
NG_INLINE uint64_t arrivals(uint32_t h, uint32_t distance) {
    uint64_t bits = 0;
#pragma GCC unroll 32
    for (uint32_t i = 1; i < 32; i++)
        if (i & distance && i * h < 64)
            bits |= UINT64_C(1) << (i * (h - 1) + (i & ~(distance - 1)));
    return bits;
}

/* Adds a row's far losers to the forecasts, for one word or a vector of them. The near number of a
 * multiple of 6 nearly always loses if h is 1 or 4 modulo 6, and mostly does if h is 3. */
#define FORECAST(nearly_sure, hopeful, h, far_losers)                                              \
    do {                                                                                           \
        if ((h) % 3 == 1) (nearly_sure) |= (far_losers);                                           \
        if ((h) % 6 == 3) (nearly_sure) |= (hopeful) & (far_losers), (hopeful) |= (far_losers);    \
    } while (0)

/* Where a word's first multiple of h is, and where that multiple's far number is in the row. */
typedef struct {
    uint32_t phase, far;
} row_position;

NG_INLINE row_position first_in_row(uint64_t start, uint32_t h) {
    return (row_position){(uint32_t)((h - start % h) % h), ng_fs_first_far(start, h) % 64};
}

NG_INLINE row_position next_in_row(row_position at, uint32_t h) {
    const uint32_t wraps = at.phase < 64 % h;
    return (row_position){at.phase + wraps * h - 64 % h, at.far + (64 / h + wraps) * (h - 1)};
}

/* The least k of the class, from h on, for which h * k is not before the block. */
static inline uint64_t first_cofactor(uint64_t start, uint32_t h, pair_class class) {
    const uint64_t least = ng_max(h, (start + h - 1) / h);
    return least + (class.k + 6 - least % 6) % 6;
}

static inline void keep_far_losers_plainly(const ng_fs_block *block, ng_fs_pairs *pairs) {
    const ng_fs_pairs from = *pairs;
    const ng_fs_tail tail = block->tail;
    size_t kept = 0;
    for (size_t i = 0; i < from.count; i++) {
        from.offset[kept] = from.offset[i];
        from.h[kept] = from.h[i];
        kept += ng_fs_tail_loses(tail, block->start + (uint64_t)(int64_t)from.far[i]);
    }
    pairs->count = kept;
}

static inline uint64_t bucket_winners_plainly(const ng_fs_block *block, uint32_t word) {
    const uint64_t base = block->start + 64 * (uint64_t)word;
    uint64_t winners = 0;
    for (uint32_t i = 0; i < block->bucket_sizes[word]; i++) {
        const uint32_t h = block->buckets[word][i] / 64, bit = block->buckets[word][i] % 64;
        winners |= ng_fs_tail_loses(block->tail, base + bit - h) << bit;
    }
    return winners;
}

static inline uint32_t keep_long_divisors(const ng_fs_block *block, uint32_t *divisors,
                                          const ng_factors *factors) {
    uint32_t count = 0;
    const uint32_t all = ng_divisors_up_to(divisors, factors, block->root);
    for (uint32_t i = 0; i < all; i++) {
        divisors[count] = divisors[i];
        count += divisors[i] >= NG_FS_SHORT;
    }
    return count;
}

static inline uint32_t list_long_divisors_plainly(const ng_fs_block *block, uint32_t *out,
                                                  uint64_t n, uint64_t entry) {
    ng_factors factors;
    ng_factor(&factors, block->primes, n, entry);
    return keep_long_divisors(block, out, &factors);
}

#endif
