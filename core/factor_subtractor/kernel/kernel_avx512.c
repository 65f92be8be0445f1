/* The kernel's steps for AVX-512 with VBMI2 (Ice Lake, Zen 4 and later). */
#define LANES 16

#include "core/factor_subtractor/kernel/masks_avx512.h"

static inline uint32_t lanes_less(vector a, vector b) {
    return _mm512_cmplt_epi32_mask((__m512i)a, (__m512i)b);
}

static inline uint32_t count_lanes(uint32_t lanes) { return (uint32_t)__builtin_popcount(lanes); }

/* Compressing straight to memory is very slow on Zen 4. */
static inline void store_chosen(uint32_t *to, uint32_t chosen, vector values) {
    *(vector *)to =
        (vector)_mm512_mask_compress_epi32((__m512i)values, (__mmask16)chosen, (__m512i)values);
}

static inline uint32_t bits_at(const uint64_t *bits, vector indexes, uint32_t lanes) {
    const __m512i halves = _mm512_mask_i32gather_epi32(_mm512_setzero_si512(), (__mmask16)lanes,
                                                       (__m512i)(indexes / 32), bits, 4);
    return _mm512_test_epi32_mask(_mm512_rorv_epi32(halves, (__m512i)indexes), (__m512i)all(1));
}

static inline uint32_t bits_of(uint64_t word, vector indexes) {
    const __m512i halves = _mm512_permutexvar_epi32(
        (__m512i)(indexes / 32), _mm512_zextsi128_si512(_mm_cvtsi64_si128((int64_t)word)));
    return _mm512_test_epi32_mask(_mm512_rorv_epi32(halves, (__m512i)indexes), (__m512i)all(1));
}

static inline uint64_t nonzero_bytes(const uint8_t *bytes) {
    const __m512i line = _mm512_load_si512(bytes);
    return _mm512_test_epi8_mask(line, line);
}

static inline uint64_t short_winners(const ng_fs_lookups *lookups, uint32_t word,
                                     const uint64_t *outcomes) {
    const __m512i low = _mm512_set1_epi64((int64_t)outcomes[-1]);
    const __m512i high = _mm512_set1_epi64((int64_t)outcomes[0]);
    const __m512i hs = _mm512_setr_epi64(0, 1, 2, 3, 4, 5, 6, 7);
    __m512i found = _mm512_setzero_si512();
#pragma GCC unroll 8
    for (int64_t h = 0; h < NG_FS_SHORT; h += 8)
        found |= _mm512_load_si512(lookups->masks[h / 8] + word) &
                 ~_mm512_shldv_epi64(high, low, hs + h);
    return (uint64_t)_mm512_reduce_or_epi64(found);
}

#include "core/factor_subtractor/kernel/body.h"

const ng_fs_kernel ng_fs_kernel_avx512 = {fill_lookups, forecast, prepare, decide};
