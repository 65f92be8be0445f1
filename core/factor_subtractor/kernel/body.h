/* The kernel's logic, compiled once for each instruction set. A number wins by a short pair, or by
 * a long one that has been filed. Long pairs are filed only as far as is needed: while a number is
 * pending, it has others, and those are filed if it is seen to lose. */
#ifndef NG_FS_BODY_H
#define NG_FS_BODY_H

#include "core/factor_subtractor/kernel/rare_losers.h"
#include "core/factor_subtractor/kernel/rows.h"
#include "core/factor_subtractor/kernel/short_pairs.h"

static inline uint64_t outcomes_before_block(const ng_fs_block *block, uint64_t word) {
    const uint64_t first_guessed = block->context->start / 64;
    return word < first_guessed ? *ng_fs_word(block->context->segments, word)
                                : block->guesses[word - first_guessed];
}

/* Takes in what the last round changed of the numbers just before the block. */
static void update_margin(ng_fs_block *block) {
    const ng_fs_context *const context = block->context;
    const uint32_t words = block->margin / 64;
    const uint32_t in_window = (uint32_t)(block->start - context->start) / 64;
    const uint32_t first = in_window - (uint32_t)ng_min(in_window, words);
    size_t count = 0;
    uint64_t in_margin = UINT64_MAX << first % 64;
    for (uint32_t group = first / 64; 64 * group < in_window; group++, in_margin = UINT64_MAX)
        for (uint64_t left = block->changed_guesses[group] & in_margin; left;) {
            const uint32_t from = ng_take_lowest(&left, group);
            const uint32_t word = from + words - in_window;
            block->flipped[word] = block->outcomes[word] ^ block->guesses[from];
            block->outcomes[word] = block->guesses[from];
            block->listed_words[count++] = word;
        }
    block->dirty[0] |= block->flipped[words - 1] != 0;
    propagate_flips(block, block->listed_words, count);
}

/* Three at a time, whether they are there or not, so that this seldom loops. */
static inline size_t append_offsets(uint32_t *offsets, size_t count, uint32_t word, uint64_t bits) {
    do
        for (uint32_t i = 0; i < 3; i++, bits &= bits - 1) {
            offsets[count] = 64 * word + (uint32_t)__builtin_ctzll(bits | UINT64_C(1) << 63);
            count += bits != 0;
        }
    while (bits);
    return count;
}

/* Files more pairs for the pending numbers that lose. Returns whether there were any. */
static bool file_for_pending_losers(ng_fs_block *block) {
    const uint64_t *const outcomes = ng_fs_block_outcomes(block);
    uint32_t *const words = block->listed_words;
    size_t count = 0;
    size_t rare_count = 0;
    const size_t listed = list_words(block, block->pending_words, 0, words);
    memset(block->pending_words, 0, (block->words / 64 + 1) * sizeof *block->pending_words);
    for (size_t i = 0; i < listed; i++) {
        words[count] = words[i];
        count += (block->pending[words[i]] & ~outcomes[words[i]]) != 0;
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t word = words[i];
        const uint64_t losers = block->pending[word] & ~outcomes[word];
        const uint64_t rare = with_residues(RARE_LOSERS, block->start / 64 + word);
        block->pending[word] ^= losers & ~rare;
        for (uint64_t others = losers & ~rare; others;)
            add_chain_to_batch(block, ng_take_lowest(&others, word));
        rare_count = append_offsets(block->losers, rare_count, word, losers & rare);
        if (rare_count < NG_FS_BATCH) continue;
        factor_rare_losers(block, rare_count);
        rare_count = 0;
    }
    factor_rare_losers(block, rare_count);
    file_batch(block);
    return count;
}

/* This goes through all the watches, so a few flips wait until there is nothing else to do. */
enum { WORDS_FOR_A_FLIP = 8 };

static bool update_far_inside(ng_fs_block *block) {
    if (!block->unwatched_flips) return false;
    block->unwatched_flips = 0;
    update_far_numbers(block, &block->far_inside, ng_fs_block_outcomes(block), NULL);
    return true;
}

/* Settles the dirty words and propagates their flips, which may dirty others. False if none. */
static bool decide_dirty_words(ng_fs_block *block) {
    if (NG_UNLIKELY(block->must_recount)) recount_winning_pairs(block);
    if (!try_dirty_words(block)) return false;
    while (try_dirty_words(block)) continue;
    uint32_t *const words = block->listed_words;
    const size_t tried = list_words(block, block->tried, block->margin / 64, words);
    size_t count = 0;
    for (size_t i = 0; i < tried; i++) {
        words[count] = words[i];
        count += block->flipped[words[i]] != 0;
    }
    for (size_t i = 0; i < count; i++) ng_set_bit(block->changed, words[i] - block->margin / 64);
    for (uint32_t group = 0; 64 * group < block->words; group++) {
        block->pending_words[group] |= block->tried[group];
        block->tried[group] = 0;
    }
    propagate_flips(block, words, count);
    block->unwatched_flips += count;
    if (block->unwatched_flips > block->words / WORDS_FOR_A_FLIP) update_far_inside(block);
    return true;
}

static void fill_lookups(const ng_fs_context *context, ng_fs_lookups *lookups) {
    for (uint32_t table = 0; table < 2; table++) fill_factor_table(context, lookups, table);
    chain_pairs(lookups);
    for (uint32_t group = 0; group < NG_FS_ROW_GROUPS; group++)
        mask_row_group(context, lookups, group);
    make_forecasts(lookups);
}

static void file_pushed_pairs(ng_fs_block *block, const ng_list *pushed) {
    for (size_t i = 0; i < pushed->count; i++)
        add_to_batch(block, (uint32_t)(ng_fs_packed_n(pushed->items[i]) - block->start),
                     ng_fs_packed_h(pushed->items[i]));
    file_batch(block);
}

/* A pushed pair has a far number that loses, so it is as sure to win as a short one would be. What
 * is most wanted of the forecast is the winners that are 3 modulo 6, and most come from those. */
static void forecast(ng_fs_block *block, const ng_list *pushed) {
    uint64_t *const restrict likely = block->lookups.likely_winners;
    for (size_t i = 0; i < pushed->count; i++) {
        const uint64_t n = ng_fs_packed_n(pushed->items[i]);
        const uint64_t is_sure = SURE_LOSERS >> (n - ng_fs_packed_h(pushed->items[i])) % 6 & 1;
        likely[(n - block->start) / 64] |= is_sure << n % 64;
    }
    if (block->start + 64 * (uint64_t)block->words == block->context->end) return;
    uint64_t *const restrict outcomes = ng_fs_block_outcomes(block);
    for (uint32_t word = 0; word < block->words; word++)
        outcomes[word] = likely[word] | ~with_residues(USUAL_LOSERS, block->start / 64 + word);
    choose_all_words(block, block->changed);
}

static void prepare(ng_fs_block *block, const ng_list *pushed) {
    const uint64_t first_word = block->start / 64;
    for (uint32_t word = 0; word < block->margin / 64; word++)
        block->outcomes[word] =
            outcomes_before_block(block, first_word - block->margin / 64 + word);
    uint64_t *const outcomes = ng_fs_block_outcomes(block);
    for (uint32_t word = 0; word < block->words; word++) {
        block->pending[word] = with_residues(RARE_LOSERS, first_word + word);
        outcomes[word] = block->lookups.likely_winners[word];
    }
    memset(block->winning_pairs, 0, 64 * (size_t)block->words);
    block->phase = NG_FS_GUESSING;
    /* These two classes settle most multiples of 6, which spares factoring them. */
    file_class_where_needed(block, (pair_class){4, 3});
    file_class_where_needed(block, (pair_class){3, 4});
    block->phase = NG_FS_PUSHING;
    file_first_in_each_chain(block);
    /* The new winners are 0 or 1 modulo 6, and no filed near number is, so no count changes. */
    for (uint32_t word = 0; word < block->words; word++)
        outcomes[word] |= long_winners(block, word);
    choose_all_words(block, block->changed);
    choose_all_words(block, block->pending_words);
    choose_all_words(block, block->dirty);
    file_for_pending_losers(block);
    file_pushed_pairs(block, pushed);
    scan_for_rare_far_losers(block);
    file_pairs_across_start_of_run(block);
    block->phase = NG_FS_DECIDING;
    decide_dirty_words(block); /* a better guess spares later blocks some corrections */
}

static void decide(ng_fs_block *block, const ng_list *pushed) {
    update_margin(block);
    update_far_numbers(block, &block->far_before, block->guesses, block->changed_guesses);
    file_pushed_pairs(block, pushed);
    for (bool busy = true; busy && !ng_fs_block_ran_out_of_memory(block);) {
        busy = decide_dirty_words(block);
        busy |= file_for_pending_losers(block);
        busy = busy || update_far_inside(block);
    }
}

#endif
