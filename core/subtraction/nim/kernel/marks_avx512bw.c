/* A band is a register, so marks need no stores. A value's low five bits give its bit in one of a
 * pair of bands, and its high bits a mask that is set only for the right pair. Each band then takes
 * one instruction for a move. */
#include "core/subtraction/nim/kernel/marks.h"

#include "base/compiler.h"

#include <immintrin.h>
#include <stdbool.h>

enum {
    PAIRS_AT_ONCE = 9,
    MOST_PAIRS = 16, /* that a byte shuffle tells apart; by then stores are as quick */
    AHEAD = 8,       /* moves, for prefetching */
    A_OR_B_AND_C = 0xf8,
};

NG_INLINE __m512i load_group(const uint8_t *values, uint32_t bits, uint64_t start) {
    if (bits == 16) return _mm512_loadu_si512(values + 2 * start);
    if (bits == 8) return _mm512_cvtepu8_epi16(_mm256_loadu_si256((const void *)(values + start)));
    const uint32_t skipped = start % 2 * 4;
    const __m512i even = _mm512_cvtepu8_epi32(_mm_loadu_si128((const void *)(values + start / 2)));
    const __m512i odd =
        _mm512_cvtepu8_epi32(_mm_loadu_si128((const void *)(values + (start + 1) / 2)));
    return (_mm512_srlv_epi32(even, _mm512_set1_epi32((int)skipped)) |
            _mm512_sllv_epi32(odd, _mm512_set1_epi32((int)(12 + skipped)))) &
           _mm512_set1_epi16(15);
}

NG_INLINE void mark_move(__m512i *marks, const __m512i *selectors, size_t pairs, bool is_only_pair,
                         __m512i values) {
    const __m512i one = _mm512_set1_epi16(1);
    const __m512i in_pair = is_only_pair ? values : _mm512_and_si512(values, _mm512_set1_epi16(31));
    const __m512i low = _mm512_sllv_epi16(one, in_pair);
    const __m512i high = _mm512_sllv_epi16(one, in_pair ^ _mm512_set1_epi16(NG_SUB_BAND));
    const __m512i low_bytes_twice =
        _mm512_set4_epi32(0x0e0e0c0c, 0x0a0a0808, 0x06060404, 0x02020000);
    const __m512i pair = _mm512_shuffle_epi8(_mm512_srli_epi16(values, 5), low_bytes_twice);
#pragma GCC unroll 9
    for (size_t i = 0; i < pairs; i++) {
        const __m512i mask =
            is_only_pair ? _mm512_set1_epi16(-1) : _mm512_shuffle_epi8(selectors[i], pair);
        marks[2 * i] = _mm512_ternarylogic_epi64(marks[2 * i], low, mask, A_OR_B_AND_C);
        marks[2 * i + 1] = _mm512_ternarylogic_epi64(marks[2 * i + 1], high, mask, A_OR_B_AND_C);
    }
}

NG_INLINE void mark_run(__m512i *marks, const __m512i *selectors, size_t pairs, bool is_only_pair,
                        ng_sub_move_run run, uint32_t bits) {
    for (size_t i = 0; i < run.count; i++) {
        if (!is_only_pair)
            __builtin_prefetch(run.values + (run.origin + NG_SUB_GROUP -
                                             run.moves[ng_min(i + AHEAD, run.count - 1)]) *
                                                bits / 8);
        mark_move(marks, selectors, pairs, is_only_pair,
                  load_group(run.values, bits, run.origin - run.moves[i]));
    }
}

NG_INLINE void mark_pairs(ng_sub_band *seen, size_t first, size_t pairs, bool is_only_pair,
                          const ng_sub_move_run *runs, size_t run_count, uint64_t offset) {
    __m512i marks[2 * PAIRS_AT_ONCE];
    __m512i selectors[PAIRS_AT_ONCE];
#pragma GCC unroll 18
    for (size_t i = 0; i < 2 * pairs; i++) marks[i] = _mm512_load_si512(&seen[2 * first + i]);
#pragma GCC unroll 9
    for (size_t i = 0; i < pairs; i++)
        selectors[i] = _mm512_movm_epi8(UINT64_C(0x0001000100010001) << (first + i));
    for (size_t i = 0; i < run_count; i++) {
        ng_sub_move_run run = runs[i];
        run.origin += offset;
        if (run.bits == 16) mark_run(marks, selectors, pairs, is_only_pair, run, 16);
        else if (run.bits == 8) mark_run(marks, selectors, pairs, is_only_pair, run, 8);
        else mark_run(marks, selectors, pairs, is_only_pair, run, 4);
    }
#pragma GCC unroll 18
    for (size_t i = 0; i < 2 * pairs; i++) _mm512_store_si512(&seen[2 * first + i], marks[i]);
}

static void mark_group(ng_sub_band *seen, size_t bands, const ng_sub_move_run *runs,
                       size_t run_count, uint64_t offset) {
    const size_t pairs = bands / 2;
    if (pairs == 1) {
        mark_pairs(seen, 0, 1, true, runs, run_count, offset);
        return;
    }
    const size_t at_once = pairs > PAIRS_AT_ONCE ? (pairs + 1) / 2 : pairs;
    for (size_t first = 0; first < pairs; first += at_once)
#pragma GCC unroll 8
        for (size_t now = 2; now <= PAIRS_AT_ONCE; now++)
            if (now == ng_min(pairs - first, at_once))
                mark_pairs(seen, first, now, false, runs, run_count, offset);
}

void ng_sub_mark_avx512(ng_sub_groups groups, const ng_sub_move_run *runs, size_t run_count) {
    if (groups.bands / 2 > MOST_PAIRS) ng_sub_mark_portable(groups, runs, run_count);
    else
        for (uint64_t i = 0; i < groups.count; i++)
            mark_group(groups.seen + i * groups.bands, groups.bands, runs, run_count,
                       (groups.first + i) * NG_SUB_GROUP);
}
