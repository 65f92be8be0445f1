/* The kernel's steps for AVX2 with BMI2 (Haswell, Zen 3 and later). */
#include "core/factor_subtractor/kernel_avx2_lists.h"

NG_INLINE uint64_t stretch(uint64_t bits, uint32_t h) {
    return _pdep_u64(_pext_u64(bits, comb(h - 1)), comb(h));
}

#include "core/factor_subtractor/kernel_plain_rows.h"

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

#include "core/factor_subtractor/kernel_body.h"

const ng_fs_kernel ng_fs_kernel_avx2 = {prepare, decide};
