/* Masks the short rows eight words at a time. A word's far numbers are h - 1 apart, and a few
 * shifts space them h apart. Eight rows are then transposed, to put each word's masks in one cache
 * line. */
#ifndef NG_FS_MASKS_AVX512_H
#define NG_FS_MASKS_AVX512_H

#include "core/factor_subtractor/kernel/steps.h"

#include <immintrin.h>

enum { SELECT = 0xca /* a ? b : c */, ROUND_UP = _MM_FROUND_TO_POS_INF | _MM_FROUND_NO_EXC };
enum { CHUNK = 16 /* vectors of each row between transpositions, so that they stay in L1 */ };

static inline uint32_t slot_of_row(uint32_t h) { return h; }

static inline __m512i all_words(uint64_t value) { return _mm512_set1_epi64((int64_t)value); }

/* For each of eight words: where its first multiple of h is, and that multiple's far number. */
typedef struct {
    __m512i phase, far;
} row_cursor;

NG_INLINE row_cursor start_row(uint64_t start, uint32_t h) {
    const uint64_t k = (start + h - 1) / h;
    const __m512i skipped =
        _mm512_setr_epi64(0, 64, 128, 192, 256, 320, 384, 448) - all_words(h * k - start);
    const __m512i multiples = _mm512_cvt_roundpd_epi64(_mm512_cvtepi64_pd(skipped) / h, ROUND_UP);
    const __m512i far = _mm512_mul_epu32(multiples, all_words(h - 1));
    return (row_cursor){.phase = far + multiples - skipped, .far = far + all_words((h - 1) * k)};
}

/* Moving the ith of a word's far numbers i places up takes one stage for each bit of i, highest
 * first. These are the bits that arrive in the stage that moves by `distance`. */
NG_INLINE uint64_t arrivals(uint32_t h, uint32_t distance) {
    uint64_t bits = 0;
#pragma GCC unroll 32
    for (uint32_t i = 1; i < 32; i++)
        if (i & distance && i * h < 64)
            bits |= UINT64_C(1) << (i * (h - 1) + (i & ~(distance - 1)));
    return bits;
}

/* `row` starts at word `first` of the table. */
NG_INLINE __m512i mask_eight_words(const uint64_t *row, uint64_t first, row_cursor *at,
                                   uint32_t h) {
    const uint64_t word = (uint64_t)at->far[0] / 64;
    const uint64_t *const words = row + (word - first);
    const __m512i index = _mm512_srli_epi64(at->far, 6) - all_words(word);
    __builtin_prefetch(words + 8 * CHUNK, 0, 2);
    const __m512i low = _mm512_loadu_si512(words);
    const __m512i high = _mm512_loadu_si512(words + 8);
    __m512i bits = _mm512_shrdv_epi64(_mm512_permutex2var_epi64(low, index, high),
                                      _mm512_permutex2var_epi64(low, index + 1, high), at->far);
#pragma GCC unroll 5
    for (uint32_t distance = 16; distance; distance /= 2)
        if (distance * h < 64)
            bits = _mm512_ternarylogic_epi64(all_words(arrivals(h, distance)),
                                             _mm512_slli_epi64(bits, distance), bits, SELECT);
    bits = _mm512_sllv_epi64(~bits & all_words(every_nth_bit(h)), at->phase);
    const __m512i behind = at->phase - 512 % h;
    const __m512i wraps = behind >> 63;
    at->phase = behind + (wraps & h);
    at->far += all_words(512 / h * (uint64_t)(h - 1)) + (wraps & (h - 1));
    return bits;
}

static inline void transpose(__m512i *out, const __m512i *rows) {
    __m512i pairs[8];
    __m512i quads[8];
    for (uint32_t i = 0; i < 8; i += 2) {
        pairs[i] = _mm512_unpacklo_epi64(rows[i], rows[i + 1]);
        pairs[i + 1] = _mm512_unpackhi_epi64(rows[i], rows[i + 1]);
    }
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t from = i / 2 * 4 + i % 2;
        quads[from] = _mm512_shuffle_i64x2(pairs[from], pairs[from + 2], 0x88);
        quads[from + 2] = _mm512_shuffle_i64x2(pairs[from], pairs[from + 2], 0xdd);
    }
    for (uint32_t i = 0; i < 4; i++) {
        out[i] = _mm512_shuffle_i64x2(quads[i], quads[i + 4], 0x88);
        out[i + 4] = _mm512_shuffle_i64x2(quads[i], quads[i + 4], 0xdd);
    }
}

NG_INLINE void mask_eight_rows(const ng_fs_context *context, const ng_fs_lookups *lookups,
                               uint32_t first_h) {
    __m512i *const out = (__m512i *)lookups->masks[first_h / 8];
    __m512i masks[CHUNK][8] = {{{0}}};
    row_cursor cursors[8];
#pragma GCC unroll 8
    for (uint32_t h = first_h; h < first_h + 8; h++)
        cursors[h % 8] = start_row(lookups->start, (uint32_t)ng_max(h, 2));
    for (uint32_t word = 0; word < lookups->words; word += 8 * CHUNK) {
#pragma GCC unroll 8
        for (uint32_t h = first_h; h < first_h + 8; h++) {
            if (h < 2) continue;
            uint64_t copy[8 * CHUNK + 16];
            const uint64_t first = (uint64_t)cursors[h % 8].far[0] / 64;
            const uint64_t *const row = far_words(context, first, NG_LENGTH(copy), copy);
            for (uint32_t step = 0; step < CHUNK; step++)
                masks[step][h % 8] = mask_eight_words(row, first, &cursors[h % 8], h);
        }
        for (uint32_t step = 0; step < CHUNK; step++) transpose(out + word + 8 * step, masks[step]);
    }
}

static void mask_row_group(const ng_fs_context *context, const ng_fs_lookups *lookups,
                           uint32_t group) {
#pragma GCC unroll 8
    for (uint32_t i = 0; i < NG_FS_ROW_GROUPS; i++)
        if (i == group) mask_eight_rows(context, lookups, 8 * i);
}

#endif
