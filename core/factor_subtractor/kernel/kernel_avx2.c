/* The kernel's steps for AVX2 with BMI2 (Haswell, Zen and later). */
#define LANES 8

#include "core/factor_subtractor/kernel/masks_periodic.h"

#include <immintrin.h>

static inline uint32_t lanes_less(vector a, vector b) {
    return (uint32_t)_mm256_movemask_ps((__m256)((signed_vector)a < (signed_vector)b));
}

static inline uint32_t count_lanes(uint32_t lanes) { return (uint32_t)__builtin_popcount(lanes); }

/* AVX2 cannot compress a vector, so a table has the permutation for each choice of lanes. Lane i
 * goes to the byte whose index is the number of chosen lanes below it. */
#define MOVE(chosen, i)                                                                            \
    ((uint64_t)((chosen) >> (i)&1) * (i) << 8 * __builtin_popcount((chosen) & ((1 << (i)) - 1)))
#define ORDER(c)                                                                                   \
    (MOVE(c, 1) | MOVE(c, 2) | MOVE(c, 3) | MOVE(c, 4) | MOVE(c, 5) | MOVE(c, 6) | MOVE(c, 7))
#define ORDERS_4(c) ORDER(c), ORDER((c) + 1), ORDER((c) + 2), ORDER((c) + 3)
#define ORDERS_16(c) ORDERS_4(c), ORDERS_4((c) + 4), ORDERS_4((c) + 8), ORDERS_4((c) + 12)
#define ORDERS_64(c) ORDERS_16(c), ORDERS_16((c) + 16), ORDERS_16((c) + 32), ORDERS_16((c) + 48)

static inline void store_chosen(uint32_t *to, uint32_t chosen, vector values) {
    static const uint64_t orders[256] = {ORDERS_64(0), ORDERS_64(64), ORDERS_64(128),
                                         ORDERS_64(192)};
    const __m256i order = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&orders[chosen]));
    *(vector *)to = (vector)_mm256_permutevar8x32_epi32((__m256i)values, order);
}

static inline uint32_t bits_at(const uint64_t *bits, vector indexes, uint32_t lanes) {
    const __m256i wanted = (__m256i)(all(lanes) << (31 - lane_numbers()));
    const vector halves = (vector)_mm256_mask_i32gather_epi32(
        _mm256_setzero_si256(), (const int *)bits, (__m256i)(indexes / 32), wanted, 4);
    return (uint32_t)_mm256_movemask_ps((__m256)(halves << (~indexes & 31)));
}

static inline uint32_t bits_of(uint64_t word, vector indexes) {
    const vector halves = (vector)_mm256_permutevar8x32_epi32(
        _mm256_zextsi128_si256(_mm_cvtsi64_si128((int64_t)word)), (__m256i)(indexes / 32));
    return (uint32_t)_mm256_movemask_ps((__m256)(halves << (~indexes & 31)));
}

static inline uint64_t nonzero_bytes(const uint8_t *bytes) {
    const __m256i *const halves = (const __m256i *)bytes;
    const __m256i zero = _mm256_setzero_si256();
    const uint64_t low = (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(halves[0], zero));
    const uint64_t high = (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(halves[1], zero));
    return ~(low | high << 32);
}

static inline void mask_periods(ng_fs_masks *masks, const uint64_t *far_words, uint32_t h,
                                const ng_fs_context *context) {
    /* Before Zen 3, AMD's pext and pdep take hundreds of cycles. */
    if (__builtin_cpu_is("amdfam15h") || __builtin_cpu_is("amdfam17h")) {
        mask_periods_by_shifts(masks, far_words, h);
        return;
    }
    const size_t far_period = h - 1;
    const size_t period = h;
    uint64_t losers[PERIODS];
    memset(losers, 0xff, sizeof losers);
    for (size_t word = 0; word < far_period; word++) {
        const ng_fs_multiples fars = context->multiples[h - 1][word];
#pragma GCC unroll 4
        for (size_t i = 0; i < PERIODS; i++)
            losers[i] ^= _pext_u64(far_words[i * far_period + word], fars.bits) << fars.before;
    }
    for (size_t word = 0; word < period; word++) {
        const ng_fs_multiples numbers = context->multiples[h][word];
#pragma GCC unroll 4
        for (size_t i = 0; i < PERIODS; i++)
            masks[i * period + word].rows[h % NG_FS_ROWS_IN_LINE] =
                _pdep_u64(losers[i] >> numbers.before, numbers.bits);
    }
}

static inline uint64_t short_winners(const ng_fs_lookups *lookups, uint32_t word, uint64_t before,
                                     uint64_t outcomes) {
    const __m256i losers_before = _mm256_set1_epi64x((int64_t)~before);
    const __m256i losers = _mm256_set1_epi64x((int64_t)~outcomes);
    __m256i across = _mm256_setzero_si256();
    __m256i within = across;
#pragma GCC unroll 16
    for (int64_t h = 0; h < NG_FS_SHORT; h += 4) {
        const __m256i far_losers =
            _mm256_load_si256((const __m256i *)&lookups->masks[h / 8][word].rows[h % 8]);
        const __m256i hs = _mm256_setr_epi64x(h, h + 1, h + 2, h + 3);
        across |= far_losers & _mm256_srlv_epi64(losers_before, 64 - hs);
        within |= far_losers & _mm256_sllv_epi64(losers, hs);
    }
    const __m256i found = across | within;
    const __m128i half = _mm256_castsi256_si128(found) | _mm256_extracti128_si256(found, 1);
    return (uint64_t)(half | _mm_unpackhi_epi64(half, half))[0];
}

#include "core/factor_subtractor/kernel/body.h"

const ng_fs_kernel ng_fs_kernel_avx2 = {fill_lookups, prepare, decide};
