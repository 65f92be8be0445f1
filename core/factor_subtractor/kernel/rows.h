/* The long pairs that are found by going along rows. */
#ifndef NG_FS_ROWS_H
#define NG_FS_ROWS_H

#include "core/factor_subtractor/kernel/classes.h"
#include "core/factor_subtractor/kernel/filing.h"

/* The pairs with these residues of h and k modulo 6. */
typedef struct {
    uint32_t h, k;
} pair_class;

/* Where the first pair of the class lies in each of a vector of rows. The added half keeps each
 * quotient clear of a whole number. */
NG_INLINE vector first_offsets(const ng_fs_lookups *lookups, uint32_t first_h, pair_class class) {
    const double start = (double)(int64_t)lookups->start;
    uint32_t offsets[LANES];
#pragma omp simd
    for (int32_t i = 0; i < LANES; i++) {
        const double h = (int32_t)first_h + 6 * i;
        const double behind = start - h * class.k;
        const double periods = nearest_whole((behind - 0.5) / (6 * h) + 0.5);
        offsets[i] = (uint32_t)(int32_t)(periods * (6 * h) - behind);
    }
    return load(offsets);
}

static inline uint32_t first_long_row(pair_class class) {
    return NG_FS_SHORT + (class.h + 6 - NG_FS_SHORT % 6) % 6;
}

/* Appends the block's pairs of one class, in a vector of rows from `h` on. One with h > k is as
 * good as its mirror image, so it is kept. */
NG_INLINE void list_pairs(const ng_fs_lookups *lookups, pair_class class, uint32_t h,
                          ng_fs_pairs *to) {
    const uint32_t size = 64 * lookups->words;
    const vector hs = h + 6 * lane_numbers();
    const uint32_t wanted = lanes_less(hs, all(lookups->root + 1));
    vector offsets = first_offsets(lookups, h, class);
    /* Until the last row could leave the block, every lane is a pair. */
    uint32_t reach = 0;
    const uint32_t last_h = h + 6 * (LANES - 1);
    if (last_h <= lookups->root)
        for (uint32_t most = 6 * last_h; most <= size; most += 6 * last_h, reach += 6 * h) {
            *(vector *)(to->offsets + to->count) = offsets;
            *(vector *)(to->hs + to->count) = hs;
            to->count += LANES;
            offsets += 6 * hs;
        }
    /* A number of steps that seldom changes spares a mispredicted branch in every row. */
    for (; reach < size; reach += 6 * h, offsets += 6 * hs)
        append_chosen(to, wanted & lanes_less(offsets, all(size)), offsets, hs);
}

/* Adds to block->batch the pairs of the numbers that are not yet sure to win. */
static void batch_where_needed(ng_fs_block *block, ng_fs_pairs listed) {
    for (size_t first = 0; first < listed.count; first += NG_FS_BATCH) {
        const ng_fs_pairs pairs = batch_of(listed, first);
        uint32_t needed[NG_FS_BATCH / LANES];
        find_clear_bits(block->lookups.sure_winners, pairs.offsets, pairs.count, needed);
        ng_fs_pairs batch = block->batch;
#pragma GCC unroll 2
        for (size_t i = 0; i < pairs.count; i += LANES)
            append_chosen(&batch, needed[i / LANES], load(pairs.offsets + i), load(pairs.hs + i));
        block->batch.count = batch.count;
        if (batch.count >= NG_FS_BATCH * 3 / 4) file_batch(block);
    }
}

static void file_class_where_needed(ng_fs_block *block, pair_class class) {
    const ng_fs_lookups lookups = block->lookups;
    for (uint32_t h = first_long_row(class); h <= lookups.root;) {
        ng_fs_pairs listed = {block->listed.offsets, block->listed.hs, 0};
        for (; h <= lookups.root && listed.count < 2 * NG_FS_BATCH; h += 6 * LANES)
            list_pairs(&lookups, class, h, &listed);
        batch_where_needed(block, listed);
    }
    file_batch(block);
}

/* A pair of the class (5,5) nearly always wins. So each number's are chained together, and only the
 * first is filed until the number is seen to lose. */
static void chain_pairs(ng_fs_lookups *lookups) {
    const ng_fs_lookups place = *lookups;
    const pair_class class = {5, 5};
    ng_fs_pairs pairs = {lookups->chained.offsets, lookups->chained.hs, 0};
    for (uint32_t h = first_long_row(class); h <= place.root; h += 6 * LANES)
        list_pairs(&place, class, h, &pairs);
    uint32_t *const restrict last = lookups->last_chained;
    uint32_t *const restrict before = lookups->chained_before;
    memset(last, 0, (64 * lookups->words / 6 + 1) * sizeof *last);
#pragma GCC unroll 4
    for (size_t i = 0; i < pairs.count; i++) {
        const uint32_t sixth = pairs.offsets[i] / 6;
        before[i] = last[sixth];
        last[sixth] = (uint32_t)i + 1;
    }
    lookups->chained.count = pairs.count;
}

static void file_first_in_each_chain(ng_fs_block *block) {
    const ng_fs_pairs pairs = block->lookups.chained;
    const uint32_t *const before = block->lookups.chained_before;
    uint64_t *const restrict pending = block->pending;
    for (size_t i = 0; i < pairs.count;) {
        ng_fs_pairs firsts = {block->listed.offsets, block->listed.hs, 0};
        for (; i < pairs.count && firsts.count < 2 * NG_FS_BATCH; i += LANES)
            append_chosen(&firsts,
                          lanes_below(pairs.count - i) & lanes_less(load(before + i), all(1)),
                          load(pairs.offsets + i), load(pairs.hs + i));
        for (size_t j = 0; j < firsts.count; j++) ng_set_bit(pending, firsts.offsets[j]);
        batch_where_needed(block, firsts);
    }
    file_batch(block);
}

static inline void add_chain_to_batch(ng_fs_block *block, uint32_t offset) {
    for (uint32_t i = block->lookups.last_chained[offset / 6]; i;
         i = block->lookups.chained_before[i - 1])
        add_to_batch(block, offset, block->lookups.chained.hs[i - 1]);
}

static inline void scan_row(ng_fs_block *block, uint32_t h, uint32_t k_residue) {
    uint64_t *const *const segments = block->context->segments;
    const uint64_t known = block->context->start;
    const uint64_t least = (block->start + h - 1) / h;
    const uint64_t k = least + (k_residue + 6 - least % 6) % 6;
    const uint64_t size = 64 * (uint64_t)block->words;
    for (uint64_t offset = h * k - block->start, far = (h - 1) * k; offset < size;
         offset += 6 * h, far += 6 * (h - 1))
        if (NG_UNLIKELY(far >= known || !ng_fs_wins(segments, far)))
            add_to_batch(block, (uint32_t)offset, h);
}

/* Far numbers from before this run began have pushed nothing. */
static void scan_for_rare_far_losers(ng_fs_block *block) {
    const uint64_t end = block->start + 64 * (uint64_t)block->words;
    const uint64_t since_run_began = block->start - block->context->pushed_from;
    const uint64_t last_unpushed = end / (since_run_began + 1);
    for (uint32_t h = NG_FS_SHORT; h <= ng_min(last_unpushed, block->root); h++)
        for (uint32_t k = 0; k < 6; k++)
            if (finder_of(h % 6, k) == FAR_NUMBER) scan_row(block, h, k);
    file_batch(block);
}

/* Nor have near numbers. */
static void file_pairs_across_start_of_run(ng_fs_block *block) {
    const uint64_t began = block->context->pushed_from;
    if (block->start - began >= block->root) return;
    for (uint32_t h = NG_FS_SHORT; h <= block->root; h++) {
        const uint64_t offset = (began + h - 1) / h * h - block->start;
        if (offset < 64 * (uint64_t)block->words) add_to_batch(block, (uint32_t)offset, h);
    }
    file_batch(block);
}

#endif
