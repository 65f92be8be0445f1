/* Masks the short rows a few periods at a time, with the step that a kernel defines for that. */
#ifndef NG_FS_MASKS_PERIODIC_H
#define NG_FS_MASKS_PERIODIC_H

#include "core/factor_subtractor/kernel/steps.h"

enum { MASK_CHUNK = 128 /* words */ };

/* Rows that are a whole number of bytes apart lie side by side. */
static inline uint32_t slot_of_row(uint32_t h) { return h % 8 * 4 + h / 8; }
static inline uint32_t row_in_slot(uint32_t slot) { return slot % 4 * 8 + slot / 4; }

/* A period of row h is 64 pairs: their far numbers are every (h - 1)th bit of h - 1 words, and
 * their own numbers every hth bit of h words. This makes the row's masks for `count` periods. */
static inline void mask_periods(ng_fs_masks *masks, const uint64_t *far_words, uint32_t h,
                                size_t count);

/* Defines such a function from a step for one period, which it compiles for each h. */
#define DEFINE_FOR_EACH_ROW(name, mask_period)                                                     \
    static void name(ng_fs_masks *masks, const uint64_t *far_words, uint32_t h, size_t count) {    \
        _Pragma("GCC unroll 32") for (uint32_t known = 2; known < NG_FS_SHORT;                     \
                                      known++) for (size_t i = 0; known == h && i < count; i++)    \
            mask_period(masks + i * known, far_words + i * (known - 1), known);                    \
    }

/* For a processor that cannot gather and scatter bits quickly. A pair takes three instructions. */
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
        masks[n / 64].rows[slot_of_row(h) % NG_FS_ROWS_IN_LINE] = winners ^ every_nth_bit(h)
                                                                                << n % 64 % h;
        winners = 0;
    }
}

DEFINE_FOR_EACH_ROW(mask_periods_by_shifts, mask_period_by_shifts)

/* Masks a row from period `*next` on, until it reaches word `end` of the table. */
static inline void mask_row(const ng_fs_context *context, const ng_fs_lookups *lookups, uint32_t h,
                            uint64_t *next, uint64_t end) {
    const uint64_t first_word = *next * h;
    if (first_word >= end) return;
    const size_t count = ((uint32_t)(end - first_word) + h - 1) / h;
    const size_t far_count = count * (h - 1);
    uint64_t copy[MASK_CHUNK + 2 * NG_FS_SHORT];
    const uint64_t *const words = far_words(context, *next * (h - 1), far_count, copy);
#pragma GCC unroll 16
    for (size_t i = 0; i < MASK_CHUNK; i += 8) __builtin_prefetch(words + far_count + i, 0, 2);
    ng_fs_masks *const masks = lookups->masks[slot_of_row(h) / NG_FS_ROWS_IN_LINE];
    mask_periods(masks + (int64_t)(first_word - lookups->start / 64), words, h, count);
    *next += count;
}

/* Rows that write to the same cache lines take turns, over a chunk that L1 holds. */
static void mask_row_group(const ng_fs_context *context, const ng_fs_lookups *lookups,
                           uint32_t group) {
    const uint64_t first_word = lookups->start / 64;
    const uint64_t end = first_word + lookups->words;
    uint64_t next[NG_FS_ROWS_IN_LINE];
    for (uint64_t from = first_word; from < end; from += MASK_CHUNK)
        for (uint32_t i = 0; i < NG_FS_ROWS_IN_LINE; i++) {
            const uint32_t h = row_in_slot(NG_FS_ROWS_IN_LINE * group + i);
            if (h < 2) continue;
            if (from == first_word) next[i] = first_word / h;
            mask_row(context, lookups, h, &next[i], ng_min(from + MASK_CHUNK, end));
        }
}

#endif
