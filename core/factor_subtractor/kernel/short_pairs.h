/* Short pairs are tried 64 numbers at a time. Each word has a mask for each short h, of the
 * multiples of h whose far number loses. ANDing that with the losers, moved up by h, gives winners.
 */
#ifndef NG_FS_SHORT_PAIRS_H
#define NG_FS_SHORT_PAIRS_H

#include "core/factor_subtractor/kernel/steps.h"

/* The short winners in a word, if exactly the numbers with these residues were to lose. */
NG_INLINE uint64_t forecast(const ng_fs_survey *survey, uint32_t word, uint32_t losers) {
    const uint64_t in_table = survey->start / 64 + word;
    return short_winners(survey, word, ~with_residues(losers, in_table - 1),
                         ~with_residues(losers, in_table));
}

static inline uint64_t supported(const ng_fs_block *block, uint32_t word) {
    return nonzero_bytes(block->support + 64 * (size_t)word);
}

/* A word's outcomes depend on each other, so these are two tries at them. Each gets at least one
 * more bit right, and they are settled once a try changes nothing. */
typedef struct {
    uint64_t first, second;
} tries;

static inline tries try_word(const ng_fs_block *block, uint32_t word) {
    const uint64_t *const outcomes = ng_fs_block_outcomes(block) + word;
    const uint64_t given = supported(block, word);
    const uint64_t first = given | short_winners(&block->survey, word, outcomes[-1], outcomes[0]);
    return (tries){first, given | short_winners(&block->survey, word, outcomes[-1], first)};
}

static inline void prefetch_word(const ng_fs_block *block, uint32_t word) {
#pragma GCC unroll 8
    for (uint32_t i = 0; i < NG_FS_ROW_GROUPS; i++)
        __builtin_prefetch(block->survey.masks[i] + word, 0, 2);
    __builtin_prefetch(block->support + 64 * (size_t)word, 0, 2);
}

/* Tries each dirty word from the outcomes as they stand. No word waits for the one before, and no
 * branch depends on one, so the processor works on several at once. Sets a bit in `tried` for each,
 * and returns whether there were any. */
static bool try_dirty_words(ng_fs_block *block, uint64_t *tried) {
    uint64_t *const outcomes = ng_fs_block_outcomes(block), *const flipped =
                                                                block->flipped + block->margin / 64;
    uint32_t *const words = block->listed_words;
    const size_t count = list_words(block, block->dirty, 0, words);
    for (uint32_t group = 0; 64 * group < block->words; group++) {
        tried[group] |= block->dirty[group];
        block->dirty[group] = 0;
    }
    for (size_t first = 0; first < count; first += 64) {
        const size_t size = ng_min(count - first, 64);
        tries results[64];
        if (count < block->words / 2)
            for (size_t i = 0; i < size; i++) prefetch_word(block, words[first + i]);
        for (size_t i = 0; i < size; i++) results[i] = try_word(block, words[first + i]);
        for (size_t i = 0; i < size; i++) {
            const uint32_t word = words[first + i];
            const uint64_t flips = outcomes[word] ^ results[i].second;
            outcomes[word] = results[i].second;
            flipped[word] ^= flips;
            const uint64_t unsettled = results[i].first != results[i].second;
            const uint64_t moves_next = flips >> (65 - NG_FS_SHORT) != 0;
            block->dirty[word / 64] |= (unsettled | moves_next << 1) << word % 64;
            if (NG_UNLIKELY(word % 64 == 63)) block->dirty[word / 64 + 1] |= moves_next;
        }
    }
    block->dirty[block->words / 64] &= (UINT64_C(1) << block->words % 64) - 1;
    return count;
}

#endif
