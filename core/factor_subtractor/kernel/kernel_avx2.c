/* The kernel's steps for AVX2 with BMI2 (Haswell, Zen and later). */
#define LANES 8

#include "core/factor_subtractor/kernel/masks_periodic.h"

#include <immintrin.h>

static inline uint32_t lanes_less(vector a, vector b) {
    return (uint32_t)_mm256_movemask_ps((__m256)((signed_vector)a < (signed_vector)b));
}

static inline uint32_t count_lanes(uint32_t lanes) { return (uint32_t)__builtin_popcount(lanes); }

/* AVX2 cannot compress a vector, so a table has the permutation for each choice of lanes. Lane i
 * goes to the hex digit whose index is the number of chosen lanes below it. */
#define MOVE(chosen, i)                                                                            \
    ((uint32_t)((chosen) >> (i)&1) * (i) << 4 * __builtin_popcount((chosen) & ((1 << (i)) - 1)))
#define ORDER(c)                                                                                   \
    (MOVE(c, 1) | MOVE(c, 2) | MOVE(c, 3) | MOVE(c, 4) | MOVE(c, 5) | MOVE(c, 6) | MOVE(c, 7))
#define ORDERS_4(c) ORDER(c), ORDER((c) + 1), ORDER((c) + 2), ORDER((c) + 3)
#define ORDERS_16(c) ORDERS_4(c), ORDERS_4((c) + 4), ORDERS_4((c) + 8), ORDERS_4((c) + 12)
#define ORDERS_64(c) ORDERS_16(c), ORDERS_16((c) + 16), ORDERS_16((c) + 32), ORDERS_16((c) + 48)

static inline void store_chosen(uint32_t *to, uint32_t chosen, vector values) {
    static const uint32_t orders[256] = {ORDERS_64(0), ORDERS_64(64), ORDERS_64(128),
                                         ORDERS_64(192)};
    const __m256i order = (__m256i)(all(orders[chosen]) >> 4 * lane_numbers());
    *(vector *)to = (vector)_mm256_permutevar8x32_epi32((__m256i)values, order);
}

/* Plain loads match a gather on Zen 3, and Intel's microcode slows gathers on Skylake to Tiger
 * Lake. */
static inline uint32_t bits_at(const uint64_t *bits, vector indexes, uint32_t lanes) {
    const vector is_wanted = (vector)((signed_vector)(all(lanes) << (31 - lane_numbers())) >> 31);
    uint32_t places[LANES];
    *(vector *)places = indexes / 32 & is_wanted;
    __asm__("" : "+m"(places)); /* or GCC extracts each lane */
    const float *const from = (const void *)bits;
#define TWO(i)                                                                                     \
    _mm256_blend_ps(_mm256_broadcast_ss(from + places[i]),                                         \
                    _mm256_broadcast_ss(from + places[(i) + 1]), 0xaa)
    const vector halves = (vector)_mm256_blend_ps(_mm256_blend_ps(TWO(0), TWO(2), 0xcc),
                                                  _mm256_blend_ps(TWO(4), TWO(6), 0xcc), 0xf0);
#undef TWO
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

/* How many multiples of `stride` come before a word, and those that lie in it. */
NG_INLINE uint32_t multiples_before(uint32_t stride, uint32_t word) {
    return (64 * word + stride - 1) / stride;
}

NG_INLINE uint64_t multiples_in(uint32_t stride, uint32_t word) {
    return every_nth_bit(stride) << (multiples_before(stride, word) * stride - 64 * word);
}

NG_INLINE void mask_period_by_bmi(ng_fs_masks *masks, const uint64_t *far_words, uint32_t h) {
    uint64_t losers = UINT64_MAX;
#pragma GCC unroll 32
    for (uint32_t word = 0; word < h - 1; word++) {
        losers ^= _pext_u64(far_words[word], multiples_in(h - 1, word))
                  << multiples_before(h - 1, word);
        __asm__("" : "+r"(losers)); /* or GCC makes all the terms first, and spills them */
    }
#pragma GCC unroll 32
    for (uint32_t word = 0; word < h; word++)
        masks[word].rows[slot_of_row(h) % NG_FS_ROWS_IN_LINE] =
            _pdep_u64(losers >> multiples_before(h, word), multiples_in(h, word));
}

DEFINE_FOR_EACH_ROW(mask_periods_by_bmi, mask_period_by_bmi)

static inline void mask_periods(ng_fs_masks *masks, const uint64_t *far_words, uint32_t h,
                                size_t count) {
    /* Before Zen 3, AMD's pext and pdep take hundreds of cycles. */
    if (__builtin_cpu_is("amdfam15h") || __builtin_cpu_is("amdfam17h"))
        mask_periods_by_shifts(masks, far_words, h, count);
    else mask_periods_by_bmi(masks, far_words, h, count);
}

/* Rows h, h + 8, h + 16 and h + 24 share a shift by h, and a shuffle does the rest. It takes from
 * two words that overlap by half, so no byte that it wants has lost bits in the shift. */
static inline uint64_t short_winners(const ng_fs_lookups *lookups, uint32_t word,
                                     const uint64_t *outcomes) {
    const __m256i both = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)(outcomes - 1)));
    const __m256i overlapping = _mm256_shuffle_epi32(both, _MM_SHUFFLE(3, 2, 2, 1));
    const __m256i up_by_bytes = _mm256_setr_epi64x(0x0f0e0d0c07060504, 0x0e0d0c0b06050403,
                                                   0x0d0c0b0a05040302, 0x0c0b0a0904030201);
    __m256i found = _mm256_setzero_si256();
#pragma GCC unroll 8
    for (uint32_t h = 0; h < 8; h++) {
        const __m256i near_winners =
            _mm256_shuffle_epi8(_mm256_slli_epi64(overlapping, (int)h), up_by_bytes);
        found |= _mm256_andnot_si256(near_winners, *(const __m256i *)mask_of(lookups, word, h));
    }
    const __m128i half = _mm256_castsi256_si128(found) | _mm256_extracti128_si256(found, 1);
    return (uint64_t)(half | _mm_unpackhi_epi64(half, half))[0];
}

#include "core/factor_subtractor/kernel/body.h"

const ng_fs_kernel ng_fs_kernel_avx2 = {fill_lookups, forecast, prepare, decide};
