/* Thirty of the 36 classes of pairs can win only with the help of a loser that is 0 or 4 modulo 6.
 * Such losers are 2% of all numbers, so each is factored. It files its own pairs, in case one wins
 * after all. And it pushes: it files, or sends to a later block, the pairs that it helps. */
#ifndef NG_FS_RARE_LOSERS_H
#define NG_FS_RARE_LOSERS_H

#include "core/factor_subtractor/kernel/classes.h"
#include "core/factor_subtractor/kernel/divisors.h"
#include "core/factor_subtractor/kernel/filing.h"

/* Puts each pair's class in block->classes. */
static inline void classify(const ng_fs_block *block, ng_fs_pairs pairs) {
    const double start = (double)(int64_t)block->start;
    uint32_t *const restrict classes = block->classes;
    for (size_t i = 0; i < pairs.count; i++) {
        const double k = cofactor(start, pairs.offsets[i], pairs.hs[i]);
        const int32_t k_residue = (int32_t)(k - 6 * nearest_whole((k - 2.5) * (1.0 / 6)));
        classes[i] = 6 * (pairs.hs[i] % 6) + (uint32_t)k_residue;
    }
}

static inline void file_own_pairs(ng_fs_block *block, ng_fs_pairs divisors,
                                  const uint32_t *classes) {
    const uint64_t own = classes_found_by(OWN_NUMBER, 0, 0);
    ng_fs_pairs batch = block->batch;
    for (size_t i = 0; i < divisors.count; i += LANES)
        append_chosen(&batch,
                      lanes_below(divisors.count - i) & bits_of(own, load(classes + i) % 64),
                      load(divisors.offsets + i), load(divisors.hs + i));
    block->batch.count = batch.count;
    if (batch.count >= NG_FS_BATCH) file_batch(block);
}

static inline uint64_t k_of(const ng_fs_block *block, ng_fs_pairs pairs, size_t i) {
    return as_integer(cofactor((double)(int64_t)block->start, pairs.offsets[i], pairs.hs[i]));
}

/* The loser h * k is the near number of (h, k + 1), and the far number of (h + 1, k). */
static inline void push(ng_fs_block *block, ng_fs_pairs divisors, const uint32_t *classes) {
    const uint64_t near = classes_found_by(NEAR_NUMBER, 0, 1);
    const uint64_t far = classes_found_by(FAR_NUMBER, 1, 0);
    const uint32_t size = 64 * block->words;
    ng_fs_pairs inside = block->batch;
    uint32_t nears[NG_FS_BATCH + LANES];
    uint32_t fars[NG_FS_BATCH + LANES];
    uint32_t losing[NG_FS_BATCH / LANES];
    find_clear_bits(block->pending, divisors.offsets, divisors.count, losing);
    size_t near_count = 0;
    size_t far_count = 0;
    for (size_t i = 0; i < divisors.count; i += LANES) {
        const vector offsets = load(divisors.offsets + i);
        const vector hs = load(divisors.hs + i);
        const vector class = load(classes + i) % 64;
        const vector indexes = (uint32_t)i + lane_numbers();
        const uint32_t lanes = losing[i / LANES];
        const uint32_t pushes = lanes & bits_of(near, class);
        const uint32_t stays = lanes_less(offsets + hs, all(size));
        append_chosen(&inside, pushes & stays, offsets + hs, hs);
        near_count += append_lanes(nears + near_count, pushes & ~stays, indexes);
        far_count += append_lanes(fars + far_count, lanes & bits_of(far, class), indexes);
    }
    ng_list *const pushed = &block->pushed;
    if (!ng_list_reserve(pushed, near_count + far_count)) return;
    uint64_t *end = pushed->items + pushed->count;
    for (size_t j = 0; j < near_count; j++)
        *end++ = ng_fs_pack_pair(divisors.hs[nears[j]], k_of(block, divisors, nears[j]) + 1);
    for (size_t j = 0; j < far_count; j++) {
        const uint32_t h = divisors.hs[fars[j]] + 1;
        const uint64_t k = k_of(block, divisors, fars[j]);
        const uint64_t offset = divisors.offsets[fars[j]] + k;
        if (NG_UNLIKELY(offset < size)) append_pair(&inside, (uint32_t)offset, h);
        else if (h * k <= block->context->limit) *end++ = ng_fs_pack_pair(h, k);
    }
    pushed->count = (size_t)(end - pushed->items);
    block->batch.count = inside.count;
    if (inside.count >= NG_FS_BATCH) file_batch(block);
}

/* For numbers whose divisors are listed. Any that win after all stay pending, and push nothing. */
static void file_and_push(ng_fs_block *block, const uint32_t *offsets, uint64_t listed) {
    const ng_fs_pairs divisors = block->divisors;
    classify(block, divisors);
    for (size_t first = 0; first < divisors.count; first += NG_FS_BATCH)
        file_own_pairs(block, batch_of(divisors, first), block->classes + first);
    file_batch(block);
    uint64_t *const restrict pending = block->pending;
    while (listed) {
        const uint32_t offset = offsets[ng_take_lowest(&listed, 0)];
        pending[offset / 64] ^= (uint64_t)!block->winning_pairs[offset] << offset % 64;
    }
    for (size_t first = 0; first < divisors.count; first += NG_FS_BATCH)
        push(block, batch_of(divisors, first), block->classes + first);
}

/* Returns how many of block->losers are left. The others have nothing to file or push. */
static inline size_t keep_those_with_long_divisors(ng_fs_block *block, size_t count) {
    uint32_t *const losers = block->losers;
    uint32_t done[2 * NG_FS_BATCH];
    size_t kept = 0;
    size_t done_count = 0;
    *(vector *)(losers + count) = all(0);
    for (size_t i = 0; i < count; i += LANES) {
        const uint32_t lanes = lanes_below(count - i);
        const uint32_t needed = may_have_long_divisors(block, losers + i);
        const vector offsets = load(losers + i);
        done_count += append_lanes(done + done_count, lanes & ~needed, offsets);
        kept += append_lanes(losers + kept, lanes & needed, offsets);
    }
    *(vector *)(losers + kept) = all(0);
    for (size_t i = 0; i < done_count; i++) ng_clear_bit(block->pending, done[i]);
    return kept;
}

/* The numbers are in block->losers. The caller files what is left in block->batch. */
static void factor_rare_losers(ng_fs_block *block, size_t count) {
    count = keep_those_with_long_divisors(block, count);
    for (size_t first = 0; first < count; first += NG_FS_FACTORED_AT_ONCE) {
        const uint32_t *const offsets = block->losers + first;
        const size_t size = ng_min(count - first, NG_FS_FACTORED_AT_ONCE);
        uint64_t left_out = list_divisors(block, offsets, size);
        uint64_t listed = UINT64_MAX >> (64 - size) & ~left_out;
        while (left_out) {
            if (block->divisors.count > NG_MOST_DIVISORS) {
                file_and_push(block, offsets, listed);
                block->divisors.count = listed = 0;
            }
            listed |= left_out & -left_out;
            append_divisors_plainly(block, offsets[ng_take_lowest(&left_out, 0)]);
        }
        file_and_push(block, offsets, listed);
    }
}

#endif
