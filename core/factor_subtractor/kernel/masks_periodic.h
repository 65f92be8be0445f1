/* Masks the short rows a few periods at a time, with the step that a kernel defines for that. */
#ifndef NG_FS_MASKS_PERIODIC_H
#define NG_FS_MASKS_PERIODIC_H

#include "core/factor_subtractor/kernel/steps.h"

enum { PERIODS = NG_FS_MASK_MARGIN / NG_FS_SHORT, MASK_CHUNK = 128 /* words */ };

/* A period of row h is 64 pairs: their far numbers are every (h - 1)th bit of h - 1 words, and
 * their own numbers every hth bit of h words. This makes the row's masks for PERIODS of them. */
static inline void mask_periods(ng_fs_masks *masks, const uint64_t *far_words, uint32_t h,
                                const ng_fs_context *context);

NG_INLINE void mask_period_by_shifts(ng_fs_masks *masks, const uint64_t *far_words, uint32_t h) {
    uint64_t winners = 0;
#pragma GCC unroll 64
    for (uint32_t k = 0; k < 64; k++) {
        const uint32_t far = (h - 1) * k;
        const uint32_t n = h * k;
        const uint64_t word = far_words[far / 64];
        const uint64_t up = (n - far) % 64;
        winners |= (word << up | word >> -up % 64) & UINT64_C(1) << n % 64;
        if ((n + h) / 64 == n / 64) continue;
        masks[n / 64].rows[h % NG_FS_ROWS_IN_LINE] = winners ^ every_nth_bit(h) << n % 64 % h;
        winners = 0;
    }
}

/* The step for a processor that cannot gather and scatter bits quickly. With h a constant, each
 * pair takes three instructions. */
static void mask_periods_by_shifts(ng_fs_masks *masks, const uint64_t *far_words, uint32_t h) {
#pragma GCC unroll 32
    for (uint32_t constant = 2; constant < NG_FS_SHORT; constant++)
#pragma GCC unroll 1
        for (size_t i = 0; constant == h && i < PERIODS; i++)
            mask_period_by_shifts(masks + i * constant, far_words + i * (constant - 1), constant);
}

/* Masks a row from word `*next` of the table until that is past `end`. */
static inline void mask_row(const ng_fs_context *context, const ng_fs_lookups *lookups, uint32_t h,
                            uint64_t *next, uint64_t end) {
    const size_t far_count = PERIODS * (size_t)(h - 1);
    ng_fs_masks *const masks = lookups->masks[h / NG_FS_ROWS_IN_LINE];
    for (uint64_t far = *next / h * (h - 1); *next < end; *next += PERIODS * h, far += far_count) {
        uint64_t copy[PERIODS * NG_FS_SHORT];
        const uint64_t *const words = far_words(context, far, far_count, copy);
        for (size_t i = 0; i < far_count; i += 8) __builtin_prefetch(words + MASK_CHUNK + i, 0, 2);
        mask_periods(masks + (int64_t)(*next - lookups->start / 64), words, h, context);
    }
}

/* Rows that write to the same cache lines take turns, over a chunk that L1 holds. */
static void mask_row_group(const ng_fs_context *context, const ng_fs_lookups *lookups,
                           uint32_t group) {
    const uint32_t first_h = (uint32_t)ng_max(2, NG_FS_ROWS_IN_LINE * group);
    const uint32_t end_h = NG_FS_ROWS_IN_LINE * (group + 1);
    const uint64_t first_word = lookups->start / 64;
    const uint64_t end = first_word + lookups->words;
    uint64_t next[NG_FS_SHORT];
    for (uint32_t h = first_h; h < end_h; h++) next[h] = first_word / h * h;
    for (uint64_t from = first_word; from < end; from += MASK_CHUNK)
        for (uint32_t h = first_h; h < end_h; h++)
            mask_row(context, lookups, h, &next[h], ng_min(from + MASK_CHUNK, end));
}

#endif
