/* A register has a byte for each heap, and marks eight values. A value's low three bits give its
 * bit, and the rest says in which register. So a move costs three instructions for each eight
 * values, which beats a store for each heap while the values are few. */
#include "core/subtraction/nim/kernel/marks.h"

#include "base/compiler.h"

#include <immintrin.h>

enum {
    MOST_BANDS = 32, /* by then stores are as quick */
    BATCH = 64,      /* moves, which stay in the cache while each pair of bands reads them */
    AHEAD = 16,      /* moves, for prefetching */
};

/* The heaps are in the order of the pack instruction, which unpacking undoes. */
typedef struct {
    __m256i bit, octet;
} split_values;

NG_INLINE split_values load_group(const uint8_t *values, uint32_t bits) {
    const __m256i first = _mm256_loadu_si256((const void *)values);
    const __m256i powers = _mm256_set1_epi64x((int64_t)UINT64_C(0x8040201008040201));
    if (bits == 8) {
        const __m256i bytes = _mm256_permute4x64_epi64(first, _MM_SHUFFLE(3, 1, 2, 0));
        return (split_values){_mm256_shuffle_epi8(powers, bytes & _mm256_set1_epi8(7)),
                              _mm256_srli_epi16(bytes, 3) & _mm256_set1_epi8(31)};
    }
    const __m256i second = _mm256_loadu_si256((const void *)(values + sizeof first));
    const __m256i seven = _mm256_set1_epi16(7);
    return (split_values){
        _mm256_shuffle_epi8(powers, _mm256_packus_epi16(first & seven, second & seven)),
        _mm256_packus_epi16(_mm256_srli_epi16(first, 3), _mm256_srli_epi16(second, 3))};
}

NG_INLINE void mark_pair(ng_sub_band *seen, size_t first_band, const split_values *batch,
                         size_t count) {
    __m256i marks[4] = {0};
#pragma GCC unroll 2
    for (size_t move = 0; move < count; move++)
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; i++)
            marks[i] |=
                batch[move].bit &
                _mm256_cmpeq_epi8(batch[move].octet, _mm256_set1_epi8((char)(2 * first_band + i)));
#pragma GCC unroll 2
    for (size_t i = 0; i < 2; i++) {
        __m256i *const halves = (void *)&seen[first_band + i];
        halves[0] |= _mm256_unpacklo_epi8(marks[2 * i], marks[2 * i + 1]);
        halves[1] |= _mm256_unpackhi_epi8(marks[2 * i], marks[2 * i + 1]);
    }
}

NG_INLINE void mark_run(ng_sub_band *seen, size_t bands, const ng_sub_move_run *run, uint32_t bits,
                        uint64_t offset) {
    const uint64_t origin = run->origin + offset;
    for (size_t first = 0; first < run->count; first += BATCH) {
        split_values batch[BATCH];
        const size_t count = ng_min(run->count - first, BATCH);
        for (size_t i = 0; i < count; i++) {
            const uint64_t later = run->moves[ng_min(first + i + AHEAD, run->count - 1)];
            __builtin_prefetch(run->values + (origin + NG_SUB_GROUP - later) * (bits / 8));
            batch[i] =
                load_group(run->values + (origin - run->moves[first + i]) * (bits / 8), bits);
        }
        for (size_t band = 0; band < bands; band += 2) mark_pair(seen, band, batch, count);
    }
}

void ng_sub_mark_avx2(ng_sub_band *seen, size_t bands, const ng_sub_move_run *runs,
                      size_t run_count, uint64_t offset) {
    if (bands == 2 || bands > MOST_BANDS) {
        ng_sub_mark_portable(seen, bands, runs, run_count, offset);
        return;
    }
    for (const ng_sub_move_run *run = runs; run < runs + run_count; run++)
        if (run->bits == 16) mark_run(seen, bands, run, 16, offset);
        else if (run->bits == 8) mark_run(seen, ng_min(bands, 256 / NG_SUB_BAND), run, 8, offset);
        else ng_sub_mark_portable(seen, 2, run, 1, offset);
}
