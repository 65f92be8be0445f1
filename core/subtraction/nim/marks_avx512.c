/* A shift by a value less its band's start gives the value's bit in its own band, and nothing in
 * any other. So the marks stay in registers, where the plain kernel needs a store for each. */
#include "core/subtraction/nim/marks.h"

#include "base/compiler.h"

#include <immintrin.h>

enum {
    VECTORS = NG_SUB_TOGETHER / 8,
    BANDS_AT_ONCE = 6,
    MOST_BANDS = 18 /* beyond which stores win */
};

NG_INLINE void mark_bands(uint64_t (*seen)[NG_SUB_TOGETHER], size_t first, size_t bands,
                          const uint16_t *heaps, const uint64_t *moves, size_t count) {
    __m512i marks[BANDS_AT_ONCE][VECTORS] = {0};
    for (size_t j = 0; j < count; j++) {
        __builtin_prefetch(heaps - moves[ng_min(j + 8, count - 1)] + NG_SUB_TOGETHER - 1);
#pragma GCC unroll 4
        for (size_t i = 0; i < VECTORS; i++) {
            __m512i values =
                _mm512_cvtepu16_epi64(_mm_loadu_si128((const __m128i *)(heaps - moves[j]) + i)) -
                (int64_t)(64 * first);
#pragma GCC unroll 6
            for (size_t band = 0; band < bands; band++, values -= 64)
                marks[band][i] |= _mm512_sllv_epi64(_mm512_set1_epi64(1), values);
        }
    }
#pragma GCC unroll 24
    for (size_t i = 0; i < bands * VECTORS; i++)
        _mm512_storeu_si512(&seen[first + i / VECTORS][8 * (i % VECTORS)],
                            marks[i / VECTORS][i % VECTORS]);
}

void ng_sub_mark_avx512(uint64_t (*seen)[NG_SUB_TOGETHER], size_t bands, const uint16_t *heaps,
                        const uint64_t *moves, size_t count) {
    if (bands > MOST_BANDS) {
        ng_sub_mark_portable(seen, bands, heaps, moves, count);
        return;
    }
    for (size_t first = 0; first < bands; first += BANDS_AT_ONCE)
#pragma GCC unroll 6
        for (size_t now = 1; now <= BANDS_AT_ONCE; now++)
            if (now == ng_min(bands - first, BANDS_AT_ONCE))
                mark_bands(seen, first, now, heaps, moves, count);
}
