/* The steps on long pairs, for instruction sets that cannot compress a vector. */
#ifndef NG_FS_KERNEL_PLAIN_LISTS_H
#define NG_FS_KERNEL_PLAIN_LISTS_H

#include "core/factor_subtractor/kernel_steps.h"

NG_INLINE void list_pairs(const ng_fs_block *block, ng_fs_pairs *pairs, uint32_t first_h,
                          pair_class class) {
    const uint32_t size = 64 * block->words;
    const ng_fs_pairs to = *pairs;
    size_t count = to.count;
    const double start = (double)(int64_t)block->start;
    const uint32_t low_start = (uint32_t)block->start;
    uint32_t ks[ROW_GROUP];
    /* Doubles are exact here, and divide several at a time. */
    for (int32_t i = 0; i < ROW_GROUP; i++) {
        const int32_t h = (int32_t)first_h + 6 * i,
                      least = h + (int32_t)((class.k + 6 - class.h) % 6);
        const int32_t k =
            (int32_t)((start + (6.0 - class.k) * h - 0.5) / (6.0 * h)) * 6 + (int32_t) class.k;
        ks[i] = (uint32_t)(k > least ? k : least);
    }
    /* A fixed number of rounds spares a mispredicted branch in every row. */
    for (uint32_t reach = 0, step = 0; reach < size; reach += 6 * first_h, step += 6) {
#pragma GCC unroll 4
        for (uint32_t i = 0; i < ROW_GROUP; i++) {
            const uint32_t h = first_h + 6 * i, k = ks[i] + step, offset = k * h - low_start;
            to.far[count] = (int32_t)(offset - k);
            to.offset[count] = offset;
            to.h[count] = h;
            count += offset < size;
        }
    }
    pairs->count = count;
}

static inline void copy_pairs(ng_fs_pairs *to, const ng_fs_pairs *from, const uint32_t *routes,
                              uint32_t route) {
    ng_fs_pairs out = *to;
    const ng_fs_pairs in = *from;
    for (size_t i = 0; i < in.count; i++) {
        out.far[out.count] = in.far[i];
        out.offset[out.count] = in.offset[i];
        out.h[out.count] = in.h[i];
        out.count += routes[i] == route;
    }
    to->count = out.count;
}

static inline void keep_far_losers(const ng_fs_block *block, ng_fs_pairs *pairs) {
    keep_far_losers_plainly(block, pairs);
}

static inline uint64_t bucket_winners(const ng_fs_block *block, uint32_t word) {
    return bucket_winners_plainly(block, word);
}

static inline uint64_t bucket_targets(const ng_fs_block *block, uint32_t word) {
    uint64_t bits = 0;
    for (uint32_t i = 0; i < block->bucket_sizes[word]; i++)
        bits |= UINT64_C(1) << block->buckets[word][i] % 64;
    return bits;
}

static inline uint32_t list_long_divisors(const ng_fs_block *block, uint32_t *out, uint64_t n,
                                          uint64_t entry) {
    return list_long_divisors_plainly(block, out, n, entry);
}

#endif
