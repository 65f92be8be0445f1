/* The few steps that each instruction set supplies, and the operations on lists that are built from
 * them. A kernel's file defines LANES, includes this, defines the steps, and includes body.h. */
#ifndef NG_FS_STEPS_H
#define NG_FS_STEPS_H

#include "base/bits.h"
#include "base/compiler.h"
#include "core/factor_subtractor/kernel/block.h"
#include "core/factor_subtractor/store/segment.h"

typedef uint32_t vector __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef int32_t signed_vector __attribute__((vector_size(4 * LANES)));
typedef float real_vector __attribute__((vector_size(4 * LANES)));

/* A bit for each lane in which a < b, as signed numbers. */
static inline uint32_t lanes_less(vector a, vector b);

static inline uint32_t count_lanes(uint32_t lanes);

/* Stores the chosen lanes side by side. It may write a whole vector. */
static inline void store_chosen(uint32_t *to, uint32_t chosen, vector values);

/* For each of `lanes`, the bit that it gives the index of. The others may be anything. */
static inline uint32_t bits_at(const uint64_t *bits, vector indexes, uint32_t lanes);

/* For each lane, the bit of `word` that it gives the index of, or 0 for one from 64 to 127. */
static inline uint32_t bits_of(uint64_t word, vector indexes);

/* A bit for each of 64 bytes that is not 0. */
static inline uint64_t nonzero_bytes(const uint8_t *bytes);

/* Fills one of lookups->masks. */
static void mask_row_group(const ng_fs_context *context, const ng_fs_lookups *lookups,
                           uint32_t group);

/* Where a short row's mask lies among a word's. */
static inline uint32_t slot_of_row(uint32_t h);

/* The numbers in a word of the block that win by a short pair, if `outcomes` points to that word's,
 * and has the word before's before it. */
static inline uint64_t short_winners(const ng_fs_lookups *lookups, uint32_t word,
                                     const uint64_t *outcomes);

static inline const uint64_t *mask_of(const ng_fs_lookups *lookups, uint32_t word, uint32_t h) {
    const uint32_t slot = slot_of_row(h);
    return &lookups->masks[slot / NG_FS_ROWS_IN_LINE][word].rows[slot % NG_FS_ROWS_IN_LINE];
}

/* Bits 0, stride, 2 * stride and so on. */
NG_INLINE uint64_t every_nth_bit(uint32_t stride) {
    uint64_t bits = 1;
#pragma GCC unroll 6
    for (uint32_t i = 0; i < 6; i++)
        if (stride << i < 64) bits |= bits << (stride << i);
    return bits;
}

/* Sets of residues modulo 6. Nearly all numbers that are 2 or 5 lose, and most that are 3. Few that
 * are 0 or 4 do, and those are the rare losers. */
enum {
    SURE_LOSERS = 1 << 2 | 1 << 5,
    USUAL_LOSERS = SURE_LOSERS | 1 << 3,
    RARE_LOSERS = 1 << 0 | 1 << 4,
};

/* The numbers in a word of the table that have one of the residues. */
NG_INLINE uint64_t with_residues(uint32_t residues, uint64_t word) {
    const uint64_t pattern = residues * every_nth_bit(6);
    const uint64_t twice = residues | residues << 6;
    const uint64_t by_phase[3] = {pattern, (twice >> 4 & 63) * every_nth_bit(6),
                                  (twice >> 2 & 63) * every_nth_bit(6)};
    return by_phase[word % 3];
}

/* Words of the table, in one piece. The last few may be ones that no pair in the block reads, and
 * so not in memory, or not yet decided. */
static inline const uint64_t *far_words(const ng_fs_context *context, uint64_t first, size_t count,
                                        uint64_t *copy) {
    const uint64_t last = first + count - 1;
    const uint64_t segment = first / NG_FS_SEGMENT_WORDS;
    if (segment == last / NG_FS_SEGMENT_WORDS && context->segments[segment] &&
        last < context->start / 64)
        return ng_fs_word(context->segments, first);
    for (uint64_t word = first; word <= last; word++) {
        const bool known =
            word < context->start / 64 && context->segments[word / NG_FS_SEGMENT_WORDS];
        copy[word - first] = known ? *ng_fs_word(context->segments, word) : 0;
    }
    return copy;
}

static inline vector load(const uint32_t *from) { return *(const vector *)from; }
static inline vector all(uint32_t value) { return (vector){0} + value; }

static inline vector lane_numbers(void) {
    static const uint32_t numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load(numbers);
}

static inline vector lanes_as_ones(uint32_t lanes) { return all(lanes) >> lane_numbers() & 1; }

static inline uint32_t lanes_below(size_t count) {
    return (UINT32_C(1) << ng_min(count, LANES)) - 1;
}

/* For each vector of the indexes, the lanes whose bit is 0. This goes before a loop that appends
 * lanes, and not in it, since a store whose address is late holds up the loads after it. */
static inline void find_clear_bits(const uint64_t *bits, const uint32_t *indexes, size_t count,
                                   uint32_t *restrict lanes) {
    const uint32_t all_lanes = lanes_below(LANES);
    for (; count >= LANES; count -= LANES, indexes += LANES)
        *lanes++ = all_lanes & ~bits_at(bits, load(indexes), all_lanes);
    if (count) *lanes = lanes_below(count) & ~bits_at(bits, load(indexes), lanes_below(count));
}

/* Returns how many it stored. */
static inline size_t append_lanes(uint32_t *end, uint32_t chosen, vector values) {
    store_chosen(end, chosen, values);
    return count_lanes(chosen);
}

static inline void append_chosen(ng_fs_pairs *to, uint32_t chosen, vector offsets, vector hs) {
    store_chosen(to->offsets + to->count, chosen, offsets);
    to->count += append_lanes(to->hs + to->count, chosen, hs);
}

static inline void append_pair(ng_fs_pairs *to, uint32_t offset, uint32_t h) {
    to->offsets[to->count] = offset;
    to->hs[to->count++] = h;
}

/* Up to NG_FS_BATCH of the pairs, from `first` on. */
static inline ng_fs_pairs batch_of(ng_fs_pairs pairs, size_t first) {
    return (ng_fs_pairs){pairs.offsets + first, pairs.hs + first,
                         ng_min(pairs.count - first, NG_FS_BATCH)};
}

static inline void choose_all_words(const ng_fs_block *block, uint64_t *words) {
    memset(words, 0xff, block->words / 64 * sizeof *words);
    words[block->words / 64] = (UINT64_C(1) << block->words % 64) - 1;
}

/* Lists `base` plus each word of the block that has a bit in `chosen`. Returns how many. */
static inline size_t list_words(const ng_fs_block *block, const uint64_t *chosen, uint32_t base,
                                uint32_t *words) {
    size_t count = 0;
    for (uint32_t group = 0; 64 * group < block->words; group++) {
        if (!chosen[group]) continue;
#pragma GCC unroll 16
        for (uint32_t i = 0; i < 64; i += LANES)
            count +=
                append_lanes(words + count, (uint32_t)(chosen[group] >> i) & lanes_below(LANES),
                             base + 64 * group + i + lane_numbers());
    }
    return count;
}

/* Adding this to a double below 2^51 rounds it, and leaves the whole number in its low bits. */
#define ROUNDER 0x1.8p52

static inline double nearest_whole(double value) { return (value + ROUNDER) - ROUNDER; }

/* Unlike a cast, this vectorises with any instruction set. */
static inline uint64_t as_integer(double whole) {
    const double shifted = whole + ROUNDER;
    uint64_t bits;
    memcpy(&bits, &shifted, sizeof bits);
    return bits & ((UINT64_C(1) << 51) - 1);
}

/* k, for a pair in the block that starts there. Doubles are exact here, and vectorise. */
static inline double cofactor(double start, uint32_t offset, uint32_t h) {
    return (start + (int32_t)offset) / (int32_t)h;
}

#endif
