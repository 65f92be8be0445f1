/* Short pairs are tried 64 numbers at a time. Each word has a mask for each short h, of the
 * multiples of h whose far number loses. Its AND with the losers, moved up by h, is winners. */
#ifndef NG_FS_SHORT_PAIRS_H
#define NG_FS_SHORT_PAIRS_H

#include "core/factor_subtractor/kernel/steps.h"

/* A pair whose far number loses is sure to win, or nearly, if its near number is 2 or 5 modulo 6.
 * It is likely to if that is 3, as it is for a multiple of 6 in a row that is 3. */
static inline void make_forecasts(const ng_fs_lookups *lookups) {
    uint64_t pattern[4];
    for (uint32_t i = 0; i < NG_LENGTH(pattern); i++)
        pattern[i] = ~with_residues(SURE_LOSERS, i + 2);
    const ng_fs_lookups own = *lookups;
    for (uint32_t word = 0, phase = (uint32_t)(own.start / 64 % 3); word < own.words; word++) {
        const uint64_t sure = short_winners(&own, word, pattern + 1 + phase);
        uint64_t likely = 0;
#pragma GCC unroll 8
        for (uint32_t h = 3; h < NG_FS_SHORT; h += 6) likely |= *mask_of(&own, word, h);
        own.sure_winners[word] = sure;
        own.likely_winners[word] = sure | (likely & with_residues(1 << 0, phase));
        phase = phase == 2 ? 0 : phase + 1;
    }
}

static inline uint64_t long_winners(const ng_fs_block *block, uint32_t word) {
    return nonzero_bytes(block->winning_pairs + 64 * (size_t)word);
}

static inline void prefetch_word(const ng_fs_block *block, uint32_t word) {
#pragma GCC unroll 8
    for (uint32_t i = 0; i < NG_FS_ROW_GROUPS; i++)
        __builtin_prefetch(block->lookups.masks[i] + word, 0, 2);
    __builtin_prefetch(block->winning_pairs + 64 * (size_t)word, 0, 2);
}

/* Tries up to 64 words from the outcomes as they stand. No word waits for the one before, and no
 * branch depends on one, so the processor works on several at once. Gives each one's flips. */
static inline void try_words(const ng_fs_block *block, const uint32_t *words, size_t count,
                             uint64_t *restrict flips) {
    uint64_t *const outcomes = ng_fs_block_outcomes(block);
    for (size_t i = 0; i < count; i++) {
        const uint64_t *const at = outcomes + words[i];
        flips[i] =
            at[0] ^ (long_winners(block, words[i]) | short_winners(&block->lookups, words[i], at));
    }
    for (size_t i = 0; i < count; i++) outcomes[words[i]] ^= flips[i];
}

static inline uint64_t reaches_next_word(uint64_t flips) {
    return flips >> (65 - NG_FS_SHORT) != 0;
}

static inline uint64_t zero_if(uint64_t condition, uint64_t bits) { return bits & (condition - 1); }

/* A word's outcomes depend on each other. Each try gets at least one more right, and they are
 * settled once a try flips none. This tries each dirty word twice, sets its bit in block->tried,
 * and returns whether there were any. */
static bool try_dirty_words(ng_fs_block *block) {
    uint64_t *const restrict flipped = block->flipped + block->margin / 64;
    uint64_t *const restrict dirty = block->dirty;
    uint32_t *const words = block->listed_words;
    const size_t count = list_words(block, dirty, 0, words);
    words[count] = 0;
    for (uint32_t group = 0; 64 * group < block->words; group++) {
        block->tried[group] |= dirty[group];
        dirty[group] = 0;
    }
    for (size_t done = 0; done < count; done += 64) {
        const size_t size = ng_min(count - done, 64);
        const uint32_t *const batch = words + done;
        if (count < block->words / 2)
            for (size_t i = 0; i < size; i++) prefetch_word(block, batch[i]);
        uint64_t first[64];
        uint64_t second[64];
        try_words(block, batch, size, first);
        try_words(block, batch, size, second);
        for (size_t i = 0; i < size; i++) {
            const uint32_t word = batch[i];
            flipped[word] ^= first[i] ^ second[i];
            const bool next_saw_first = batch[i + 1] == word + 1;
            const uint64_t next = reaches_next_word(second[i] | zero_if(next_saw_first, first[i]));
            dirty[word / 64] |= ((second[i] != 0) | next << 1) << word % 64;
            if (NG_UNLIKELY(word % 64 == 63)) dirty[word / 64 + 1] |= next;
        }
    }
    dirty[block->words / 64] &= (UINT64_C(1) << block->words % 64) - 1;
    return count;
}

#endif
