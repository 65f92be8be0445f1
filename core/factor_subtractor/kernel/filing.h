/* Whether a pair is filed depends on its far number. One before the window is looked up, and the
 * pair dropped if it wins. One in the window may yet change, so the pair is filed and watched. */
#ifndef NG_FS_FILING_H
#define NG_FS_FILING_H

#include "core/factor_subtractor/kernel/buckets.h"

/* The first vector of watches from `i` on with a far number in a word that has changed. */
static inline size_t skip_unchanged(const uint32_t *fars, size_t i, size_t total,
                                    const uint64_t *changed) {
#pragma GCC unroll 2
    for (; i + LANES <= total; i += LANES)
        if (bits_at(changed, load(fars + i) / 128, lanes_below(LANES))) break;
    return i;
}

/* Brings the watched far numbers up to date with `outcomes`. Only words with a bit in `changed` can
 * differ, unless that is NULL. */
static void update_far_numbers(ng_fs_block *block, const ng_fs_watches *watches,
                               const uint64_t *outcomes, const uint64_t *changed) {
    uint32_t *const fars = (void *)watches->fars.data;
    uint32_t *const flipped = block->flipped_watches;
    const ng_fs_watched_pair *const pairs = (void *)watches->pairs.data;
    const size_t total = watches->fars.size / sizeof *fars;
    for (size_t i = 0; i < total;) {
        size_t count = 0;
        for (; i < total && count < NG_FS_BATCH; i += LANES) {
            if (changed) i = skip_unchanged(fars, i, total, changed);
            const vector far = load(fars + i);
            uint32_t lanes = lanes_below(total - i);
            lanes &= bits_at(outcomes, far / 2, lanes) ^ lanes_less(all(0), far % 2);
            count += append_lanes(flipped + count, lanes, (uint32_t)i + lane_numbers());
        }
        for (size_t j = 0; j < count; j++) __builtin_prefetch(&pairs[flipped[j]]);
        for (size_t j = 0; j < count; j++) {
            __builtin_prefetch(&block->slots[pairs[flipped[j]].slot]);
            __builtin_prefetch(&block->winning_pairs[pairs[flipped[j]].offset]);
        }
        for (size_t j = 0; j < count; j++) {
            const ng_fs_watched_pair watched = pairs[flipped[j]];
            block->slots[watched.slot] ^= FAR_WINS;
            const uint32_t pair = block->slots[watched.slot];
            const bool near_loses =
                !ng_bit(block->outcomes, block->margin + watched.offset - (pair >> H_SHIFT));
            fars[flipped[j]] ^= 1;
            change_count(block, watched.offset, near_loses * (pair & FAR_WINS ? -1 : 1));
        }
    }
}

/* Files pairs whose far numbers lie in the window. Their places are `base` past their offsets in
 * the block, among `outcomes`. */
static void file_and_watch(ng_fs_block *block, ng_fs_watches *watches, ng_fs_pairs pairs,
                           const uint64_t *outcomes, uint32_t base) {
    uint32_t *const restrict fars =
        (void *)ng_bytes_reserve(&watches->fars, (pairs.count + LANES) * sizeof *fars);
    ng_fs_watched_pair *const watched =
        (void *)ng_bytes_reserve(&watches->pairs, pairs.count * sizeof *watched);
    if (!fars || !watched || !ng_fs_block_make_room(block, pairs.count)) return;
    const double start = (double)(int64_t)block->start;
    for (size_t i = 0; i < pairs.count; i++)
        fars[i] = base + pairs.offsets[i] -
                  (uint32_t)(int32_t)cofactor(start, pairs.offsets[i], pairs.hs[i]);
    uint32_t slots[NG_FS_BATCH + LANES];
    for (size_t i = 0; i < pairs.count; i += LANES) {
        const vector far = load(fars + i);
        const vector wins = lanes_as_ones(bits_at(outcomes, far, lanes_below(pairs.count - i)));
        *(vector *)(fars + i) = 2 * far + wins;
        *(vector *)(slots + i) = wins * FAR_WINS;
    }
    put_in_buckets(block, pairs, slots);
    for (size_t i = 0; i < pairs.count; i++)
        watched[i] = (ng_fs_watched_pair){slots[i], pairs.offsets[i]};
    watches->fars.size += pairs.count * sizeof *fars;
    watches->pairs.size += pairs.count * sizeof *watched;
}

typedef struct {
    /* From the block's start. Any before the window is given as the last such number. */
    int32_t offsets[NG_FS_BATCH + LANES];
    uint32_t outcomes[NG_FS_BATCH + LANES]; /* in the lowest bit, for those before the window */
} far_numbers;

/* Prefetches keep three times as many cache misses in flight as loads do. */
static inline void look_up(const ng_fs_block *block, ng_fs_pairs pairs,
                           far_numbers *restrict fars) {
    typedef uint32_t __attribute__((may_alias)) half_word;
    uint64_t *const *const restrict table = block->context->segments;
    const double start = (double)(int64_t)block->start;
    const double last_known = (double)(int64_t)(block->context->start - 1) - start;
    uint64_t known[NG_FS_BATCH + LANES];
    /* Lanes past the end hold anything, and the comparisons keep even a NaN within bounds. */
#pragma omp simd
    for (size_t i = 0; i < (pairs.count + LANES - 1) / LANES * LANES; i++) {
        const double far =
            (int32_t)pairs.offsets[i] - cofactor(start, pairs.offsets[i], pairs.hs[i]);
        known[i] = as_integer(start + (far < last_known ? far : last_known));
        fars->offsets[i] = (int32_t)(far > last_known ? far : last_known);
    }
    const half_word *places[NG_FS_BATCH];
#pragma GCC unroll 4
    for (size_t i = 0; i < pairs.count; i++) {
        const half_word *const segment = (const half_word *)table[known[i] / NG_FS_SEGMENT];
        places[i] = segment + known[i] % NG_FS_SEGMENT / 32;
        __builtin_prefetch(places[i], 0, 2);
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < pairs.count; i++) {
        uint32_t outcome = *places[i] >> known[i] % 32;
        __asm__("" : "+r"(outcome)); /* or GCC makes a gather of it */
        fars->outcomes[i] = outcome;
    }
}

static inline ng_fs_pairs with_far_numbers_among(const ng_fs_block *block, ng_fs_pairs pairs,
                                                 const far_numbers *fars, int32_t least,
                                                 int32_t most) {
    ng_fs_pairs chosen = {block->chosen.offsets, block->chosen.hs, 0};
    for (size_t i = 0; i < pairs.count; i += LANES) {
        const vector far = load((const uint32_t *)fars->offsets + i);
        const uint32_t lanes = lanes_below(pairs.count - i) &
                               ~lanes_less(far, all((uint32_t)least)) &
                               ~lanes_less(all((uint32_t)most), far);
        append_chosen(&chosen, lanes, load(pairs.offsets + i), load(pairs.hs + i));
    }
    return chosen;
}

static void file_one_batch(ng_fs_block *block, ng_fs_pairs pairs) {
    far_numbers fars;
    look_up(block, pairs, &fars);
    const uint32_t in_window = (uint32_t)(block->start - block->context->start);
    ng_fs_pairs chosen = {block->chosen.offsets, block->chosen.hs, 0};
    uint32_t unknown = 0;
    for (size_t i = 0; i < pairs.count; i += LANES) {
        const uint32_t lanes = lanes_below(pairs.count - i);
        const uint32_t known = lanes_less(load((uint32_t *)fars.offsets + i), all(-in_window));
        const uint32_t losing = ~lanes_less(load(fars.outcomes + i) << 31, all(0));
        append_chosen(&chosen, lanes & known & losing, load(pairs.offsets + i), load(pairs.hs + i));
        unknown |= lanes & ~known;
    }
    if (ng_fs_block_make_room(block, chosen.count)) put_in_buckets(block, chosen, NULL);
    if (!unknown) return;
    file_and_watch(block, &block->far_inside,
                   with_far_numbers_among(block, pairs, &fars, 0, INT32_MAX),
                   ng_fs_block_outcomes(block), 0);
    if (!in_window) return;
    file_and_watch(block, &block->far_before,
                   with_far_numbers_among(block, pairs, &fars, -(int32_t)in_window, -1),
                   block->guesses, in_window);
}

/* Files those of the pairs that can win. It uses block->chosen. */
static inline void file_pairs(ng_fs_block *block, ng_fs_pairs pairs) {
    for (size_t first = 0; first < pairs.count; first += NG_FS_BATCH)
        file_one_batch(block, batch_of(pairs, first));
}

static inline void file_batch(ng_fs_block *block) {
    file_pairs(block, block->batch);
    block->batch.count = 0;
}

/* Adds a pair to block->batch, and files that if it is full. The caller files what is left. */
static inline void add_to_batch(ng_fs_block *block, uint32_t offset, uint32_t h) {
    assert(offset < 64 * block->words && h >= NG_FS_SHORT);
    append_pair(&block->batch, offset, h);
    if (block->batch.count >= NG_FS_BATCH) file_batch(block);
}

#endif
