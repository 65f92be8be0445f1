/* The kernel's steps for AVX2 with BMI2 (Haswell, Zen 3 and later). */
#include "core/factor_subtractor/kernel_avx2_lists.h"
#include "core/factor_subtractor/kernel_trial.h"

NG_INLINE uint64_t stretch(uint64_t bits, uint32_t h) {
    return _pdep_u64(_pext_u64(bits, comb(h - 1)), comb(h));
}

#include "core/factor_subtractor/kernel_plain_rows.h"

static inline void mask_short_pairs(ng_fs_block *block) {
    mask_rows(block);
    find_trial_residues(block);
}

static inline __m256i all(uint64_t value) { return _mm256_set1_epi64x((int64_t)value); }

static inline uint64_t settle_short_pairs(const ng_fs_block *block, uint32_t word, uint64_t before,
                                          uint64_t given, uint64_t guess) {
    const __m256i lanes = _mm256_setr_epi64x(0, 1, 2, 3);
    __m256i far_losers[16], across = all(given);
#pragma GCC unroll 16
    for (uint32_t h = 0; h < NG_FS_SHORT; h += 4) {
        far_losers[h / 4] = _mm256_load_si256((const __m256i *)ng_fs_far_losers(block, word, h));
        across |= far_losers[h / 4] & _mm256_srlv_epi64(all(~before), all(64 - h) - lanes);
    }
    for (;;) {
        __m256i found = across;
#pragma GCC unroll 16
        for (uint32_t h = 0; h < NG_FS_SHORT; h += 4)
            found |= far_losers[h / 4] & _mm256_sllv_epi64(all(~guess), all(h) + lanes);
        const uint64_t next = or_lanes(found);
        if (next == guess) return next;
        guess = next;
    }
}

static inline __m256 floats(const uint32_t *values) {
    return _mm256_cvtepi32_ps((__m256i)load(values));
}

/* Exact for whole numbers below 2^24. */
static inline uint32_t dividing(__m256 values, __m256 moduli) {
    const __m256 quotients =
        _mm256_round_ps(values * (1 / moduli), _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
    return top_bits((vector)(quotients * moduli == values));
}

/* Masks of the trial moduli, their primes' squares and the grid's numbers that divide n. */
typedef struct {
    uint32_t small, squares, in_grid;
} trial;

static inline trial try_moduli(const ng_fs_block *block, uint64_t n) {
    const float offset = (float)(uint32_t)(n - block->start);
    trial found = {0};
#pragma GCC unroll 2
    for (uint32_t i = 0; i < 16; i += 8) {
        const __m256 primes = floats(trial_moduli[0] + i),
                     residues = floats(block->trial_residues[0] + i) + offset;
        found.small |=
            (dividing(residues, primes) |
             dividing(floats(block->trial_residues[1] + i) + offset, floats(trial_moduli[1] + i))
                 << 16)
            << i;
        found.squares |= dividing(residues, primes * primes) << i;
        found.in_grid |=
            dividing(_mm256_set1_ps((float)(uint32_t)(n % 144)), floats(smooth_grid + i)) << i;
    }
    return found;
}

static inline uint32_t append_lanes(void *to, uint32_t chosen, vector values) {
    store_packed(to, packing(chosen), values);
    return (uint32_t)__builtin_popcount(chosen);
}

/* Three factors give a vector of eight products. Each divisor made of the rest multiplies it. */
static inline uint32_t list_long_divisors(const ng_fs_block *block, uint32_t *out, uint64_t n,
                                          uint64_t entry) {
    const trial found = try_moduli(block, n);
    const uint32_t first = ng_factor_slot(entry, 0), second = ng_factor_slot(entry, 1);
    uint32_t small = found.small,
             factors = (uint32_t)__builtin_popcount(small) + !!first + !!second;
    const uint32_t unseen_factors = found.squares >> 2 | (small >> 16 & LAST_POWERS) |
                                    ng_factor_slot(entry, 2) | (uint32_t)square_divides(first, n) |
                                    (uint32_t)square_divides(second, n);
    if (NG_UNLIKELY(unseen_factors | (factors > 7)))
        return list_long_divisors_plainly(block, out, n, entry);
    float rest[16 << 4];
    uint32_t size = append_lanes(rest, found.in_grid & 0xff, (vector)floats(smooth_grid)),
             count = 0;
    size += append_lanes(rest + size, found.in_grid >> 8 & 0x7f, (vector)floats(smooth_grid + 8));
    for (; factors > 3; factors--, small = _blsr_u32(small), size *= 2)
        for (uint32_t i = 0; i < size; i++)
            rest[size + i] = rest[i] * (float)trial_primes[_tzcnt_u32(small)];
    const float p = (float)trial_primes[_tzcnt_u32(small)];
    const float q = (float)(second | trial_primes[_tzcnt_u32(_blsr_u32(small))]);
    const float r = (float)(first | trial_primes[_tzcnt_u32(_blsr_u32(_blsr_u32(small)))]);
    const __m256 one = _mm256_set1_ps(1), products = _mm256_blend_ps(one, one * p, 0xaa) *
                                                     _mm256_blend_ps(one, one * q, 0xcc) *
                                                     _mm256_blend_ps(one, one * r, 0xf0);
    const float root = (float)block->root;
    for (uint32_t i = 0; i < size; i++) {
        const __m256 h = products * rest[i];
        count +=
            append_lanes(out + count, top_bits((vector)((h >= (float)NG_FS_SHORT) & (h <= root))),
                         (vector)_mm256_cvttps_epi32(h));
    }
    return count;
}

#include "core/factor_subtractor/kernel_body.h"

const ng_fs_kernel ng_fs_kernel_avx2 = {prepare, decide};
