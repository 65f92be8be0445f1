/* Filing a long pair puts it in a bucket for its near number's word. Each number counts its filed
 * pairs that win. When an outcome changes, only that bucket is looked at, so a correction costs
 * little however large the block is. A pair may be filed twice, or needlessly, with no harm. */
#ifndef NG_FS_BUCKETS_H
#define NG_FS_BUCKETS_H

#include "core/factor_subtractor/kernel/steps.h"

/* A filed pair is h, the bit of its near number in the word, and a flag. */
enum { NEAR_BIT = 63, FAR_WINS = 64, H_SHIFT = 7 };

/* When a bucket fills a cache line, its last slot says where it goes on. */
enum { LINK = NG_FS_BUCKET - 1 };

static inline void mark_dirty_if(uint64_t *dirty, uint32_t offset, bool condition) {
    dirty[offset / NG_FS_GROUP] |= (uint64_t)condition << offset / 64 % 64;
}

/* Adds 1, 0 or -1 to the count of a number's filed pairs that win. */
static inline void change_count(ng_fs_block *block, uint32_t offset, int32_t change) {
    const int32_t before = block->winning_pairs[offset];
    const int32_t after = before + change;
    if (NG_UNLIKELY(before == UINT8_MAX)) {
        block->must_recount |= change < 0;
        return;
    }
    assert(after >= 0); /* only a pair that was counted can cease to win */
    block->winning_pairs[offset] = (uint8_t)after;
    const bool leaves_or_reaches_zero = before + after == 1;
    mark_dirty_if(block->dirty, offset, leaves_or_reaches_zero);
}

/* Each change is twice an offset, plus 1 if its pair has begun to win, and 0 if it has ceased. */
static inline void apply_changes(ng_fs_block *block, const uint32_t *changes, size_t count) {
    for (size_t i = 0; i < count; i++)
        change_count(block, changes[i] / 2, 2 * (int32_t)(changes[i] % 2) - 1);
}

/* Brings the counts up to date with block->flipped, for the listed words of block->outcomes. */
static void propagate_flips(ng_fs_block *block, const uint32_t *words, size_t count) {
    uint32_t changes[NG_FS_BATCH + NG_FS_BUCKET];
    size_t changed = 0;
    const uint32_t *const slots = block->slots;
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(slots + NG_FS_BUCKET * (size_t)words[i], 0, 2);
    for (size_t i = 0; i < count; i++) {
        const uint32_t word = words[i];
        const uint32_t end = block->bucket_ends[word];
        const uint64_t flipped = block->flipped[word];
        const uint64_t losers = ~block->outcomes[word];
        block->flipped[word] = 0;
        for (uint32_t first = NG_FS_BUCKET * word;; first = slots[first + LINK]) {
            const uint32_t size = (uint32_t)ng_min(end - first, LINK);
#pragma GCC unroll 4
            for (uint32_t lane = 0; lane < NG_FS_BUCKET; lane += LANES) {
                const vector pairs = load(slots + first + lane);
                const vector bits = pairs & NEAR_BIT;
                const vector offsets = 64 * word - block->margin + bits + (pairs >> H_SHIFT);
                const uint32_t found =
                    bits_of(flipped, pairs & (NEAR_BIT | FAR_WINS)) & ((1U << size) - 1) >> lane;
                changed += append_lanes(changes + changed, found,
                                        2 * offsets + lanes_as_ones(bits_of(losers, bits)));
            }
            if (changed >= NG_FS_BATCH) {
                apply_changes(block, changes, changed);
                changed = 0;
            }
            if (end - first < NG_FS_BUCKET) break;
        }
    }
    apply_changes(block, changes, changed);
}

static void recount_winning_pairs(ng_fs_block *block) {
    memset(block->winning_pairs, 0, 64 * (size_t)block->words);
    block->must_recount = false;
    for (uint32_t word = 0; word < block->margin / 64 + block->words; word++) {
        block->flipped[word] = ~block->outcomes[word];
        propagate_flips(block, &word, 1);
    }
    choose_all_words(block, block->dirty);
}

/* `far_wins` has FAR_WINS or 0 for each pair, and gets its slot in place of that; NULL is all 0.
 * There must be room for the slots. */
NG_INLINE void put_in_buckets(ng_fs_block *block, ng_fs_pairs pairs, uint32_t *far_wins) {
    uint32_t *const restrict slots = block->slots;
    uint32_t *const restrict ends = block->bucket_ends;
    uint32_t words[NG_FS_BATCH + LANES];
    uint32_t filed[NG_FS_BATCH + LANES];
    uint32_t winners[NG_FS_BATCH + LANES];
    size_t wins = 0;
    for (size_t i = 0; i < pairs.count; i += LANES) {
        const vector offsets = load(pairs.offsets + i);
        const vector hs = load(pairs.hs + i);
        const vector nears = block->margin + offsets - hs;
        const vector flags = far_wins ? load(far_wins + i) : all(0);
        const uint32_t lanes = lanes_below(pairs.count - i);
        const uint32_t winning =
            lanes & ~bits_at(block->outcomes, nears, lanes) & lanes_less(flags, all(1));
        *(vector *)(words + i) = nears / 64;
        *(vector *)(filed + i) = hs << H_SHIFT | flags | nears % 64;
        wins += append_lanes(winners + wins, winning, offsets);
    }
    /* Slots are taken first, since a store whose address is late holds up the loads after it. */
    uint32_t *const taken = far_wins ? far_wins : words;
#pragma GCC unroll 4
    for (size_t i = 0; i < pairs.count; i++) {
        uint32_t *const end = &ends[words[i]];
        uint32_t slot = *end;
        if (NG_UNLIKELY(slot % NG_FS_BUCKET == LINK)) {
            slots[slot] = block->slot_count;
            slot = block->slot_count;
            block->slot_count += NG_FS_BUCKET;
        }
        *end = slot + 1;
        taken[i] = slot;
        __builtin_prefetch(slots + slot, 1);
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < pairs.count; i++) slots[taken[i]] = filed[i];
    assert(block->slot_count <= block->slot_room);
    uint8_t *const restrict winning_pairs = block->winning_pairs;
#pragma GCC unroll 4
    for (size_t i = 0; i < wins; i++) {
        const uint8_t before = winning_pairs[winners[i]];
        winning_pairs[winners[i]] = (uint8_t)(before + (before != UINT8_MAX));
    }
    if (block->phase == NG_FS_GUESSING) {
        uint64_t *const restrict sure_winners = block->lookups.sure_winners;
#pragma GCC unroll 4
        for (size_t i = 0; i < wins; i++) ng_set_bit(sure_winners, winners[i]);
    }
    if (block->phase != NG_FS_DECIDING) return;
    const uint64_t *const restrict outcomes = ng_fs_block_outcomes(block);
    uint64_t *const restrict dirty = block->dirty;
    for (size_t i = 0; i < wins; i++)
        mark_dirty_if(dirty, winners[i], !ng_bit(outcomes, winners[i]));
}

#endif
