/* A register has a byte for each heap, and marks eight values. A value's low five bits give its bit
 * in one of four registers, and the rest says in which four. So a move costs nine instructions for
 * each pair of bands, which beats a store for each heap while the values are few. */
#include "core/subtraction/nim/kernel/marks.h"

#include "base/compiler.h"

#include <immintrin.h>
#include <string.h>

enum {
    MOST_BANDS = 32, /* by then stores are as quick */
    BATCH = 32,      /* moves, which stay in the cache while each pair of bands reads them */
    AHEAD = 128,     /* bytes, for prefetching */
};

/* From 16 bits, the heaps are in the order of the pack instruction, which unpacking undoes. */
typedef struct {
    __m256i bits[4], pair;
} split_values;

/* A shuffle gives 0 for a place whose top bit is set, as it is for the values of the other band. */
NG_INLINE split_values split(__m256i in_pair, __m256i pair) {
    const int64_t powers = (int64_t)UINT64_C(0x8040201008040201);
    const __m256i low = _mm256_setr_epi64x(powers, 0, powers, 0);
    const __m256i high = _mm256_setr_epi64x(0, powers, 0, powers);
    const __m256i first = _mm256_add_epi8(in_pair, _mm256_set1_epi8(0x80 - NG_SUB_BAND));
    const __m256i second = first ^ _mm256_set1_epi8(-NG_SUB_BAND);
    return (split_values){{_mm256_shuffle_epi8(low, first), _mm256_shuffle_epi8(high, first),
                           _mm256_shuffle_epi8(low, second), _mm256_shuffle_epi8(high, second)},
                          pair};
}

/* In a byte, a value's pair can stay in its top bits. */
NG_INLINE __m256i pair_code(size_t pair, uint32_t bits) {
    return _mm256_set1_epi8((char)(bits == 8 ? pair << 5 : pair));
}

NG_INLINE split_values load_group(const uint8_t *values, uint32_t bits) {
    const __m256i first = _mm256_loadu_si256((const void *)values);
    if (bits == 8) return split(first & _mm256_set1_epi8(31), first & _mm256_set1_epi8(~31));
    const __m256i second = _mm256_loadu_si256((const void *)(values + sizeof first));
    const __m256i low_bits = _mm256_set1_epi16(31);
    return split(_mm256_packus_epi16(first & low_bits, second & low_bits),
                 _mm256_packus_epi16(_mm256_srli_epi16(first, 5), _mm256_srli_epi16(second, 5)));
}

NG_INLINE void add_to_band(ng_sub_band *band, __m256i low, __m256i high, uint32_t bits) {
    if (bits == 8) {
        low = _mm256_permute4x64_epi64(low, _MM_SHUFFLE(3, 1, 2, 0));
        high = _mm256_permute4x64_epi64(high, _MM_SHUFFLE(3, 1, 2, 0));
    }
    __m256i *const halves = (void *)band;
    halves[0] |= _mm256_unpacklo_epi8(low, high);
    halves[1] |= _mm256_unpackhi_epi8(low, high);
}

/* `marks` has four registers' worth for each pair. */
NG_INLINE void mark_pairs(__m256i *marks, size_t first, size_t pairs, const split_values *batch,
                          size_t count, uint32_t bits) {
    __m256i lower[4];
    __m256i upper[4];
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) {
        lower[i] = marks[4 * first + i];
        upper[i] = marks[4 * (first + pairs - 1) + i];
    }
    for (const split_values *move = batch; move < batch + count; move++) {
        const __m256i in_lower = _mm256_cmpeq_epi8(move->pair, pair_code(first, bits));
        const __m256i in_upper = _mm256_cmpeq_epi8(move->pair, pair_code(first + 1, bits));
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; i++) {
            __m256i bit = move->bits[i];
            if (pairs == 2) __asm__ volatile("" : "+x"(bit)); /* or GCC loads it twice */
            lower[i] |= bit & in_lower;
            upper[i] |= bit & in_upper;
        }
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) {
        marks[4 * first + i] = lower[i];
        if (pairs == 2) marks[4 * first + 4 + i] = upper[i];
    }
}

/* Each move lands at `origin` less the move. */
NG_INLINE void mark_batch(__m256i *marks, size_t pairs, const uint8_t *values, uint32_t bits,
                          uint64_t origin, const uint64_t *moves, size_t count) {
    split_values batch[BATCH];
    __m256i highest = _mm256_setzero_si256();
    /* Splitting waits for its stores, so the first pair's marks cost little here. */
    __m256i lowest[4] = {marks[0], marks[1], marks[2], marks[3]};
    for (size_t i = 0; i < count; i++) {
        const uint8_t *const group = values + (origin - moves[i]) * (bits / 8);
        __builtin_prefetch(group + AHEAD);
        const split_values split = load_group(group, bits);
        batch[i] = split;
        highest = _mm256_max_epu8(highest, split.pair);
        const __m256i in_lowest = _mm256_cmpeq_epi8(split.pair, pair_code(0, bits));
#pragma GCC unroll 4
        for (size_t j = 0; j < 4; j++) lowest[j] |= split.bits[j] & in_lowest;
    }
#pragma GCC unroll 4
    for (size_t j = 0; j < 4; j++) marks[j] = lowest[j];
    /* Long moves land on small heaps, whose values are less. */
    if (bits == 8) highest = _mm256_srli_epi16(highest, 5);
    while (!_mm256_movemask_epi8(_mm256_cmpgt_epi8(highest, _mm256_set1_epi8((char)(pairs - 2)))))
        pairs--;
    for (size_t pair = 1; pair + 1 < pairs; pair += 2)
        mark_pairs(marks, pair, 2, batch, count, bits);
    if (pairs % 2 == 0) mark_pairs(marks, pairs - 1, 1, batch, count, bits);
}

/* A batch goes through all the groups, so each of its moves reads along its cache lines. */
NG_INLINE void mark_run(ng_sub_groups groups, const ng_sub_move_run *run, uint32_t bits) {
    const uint64_t origin = run->origin + groups.first * NG_SUB_GROUP;
    __m256i marks[2 * MOST_BANDS * NG_SUB_MOST_NEIGHBOURS];
    memset(marks, 0, groups.count * groups.bands * sizeof *groups.seen);
    for (size_t first = 0; first < run->count; first += BATCH) {
        const size_t count = ng_min(run->count - first, BATCH);
        const size_t later = ng_min(run->count - first - count, BATCH);
        for (size_t group = 0; group < groups.count; group++) {
            for (size_t i = group; i < later; i += groups.count) {
                const uint8_t *const next =
                    run->values + (origin - run->moves[first + BATCH + i]) * (bits / 8);
                __builtin_prefetch(next);
                __builtin_prefetch(next + 64);
            }
            mark_batch(marks + 2 * group * groups.bands, groups.bands / 2, run->values, bits,
                       origin + group * NG_SUB_GROUP, run->moves + first, count);
        }
    }
    for (size_t band = 0; band < groups.count * groups.bands; band++)
        add_to_band(&groups.seen[band], marks[2 * band], marks[2 * band + 1], bits);
}

void ng_sub_mark_avx2(ng_sub_groups groups, const ng_sub_move_run *runs, size_t run_count) {
    if (groups.bands == 2 || groups.bands > MOST_BANDS) {
        ng_sub_mark_portable(groups, runs, run_count);
        return;
    }
    for (const ng_sub_move_run *run = runs; run < runs + run_count; run++)
        if (run->bits == 16) mark_run(groups, run, 16);
        else if (run->bits == 8) mark_run(groups, run, 8);
        else ng_sub_mark_portable(groups, run, 1);
}
