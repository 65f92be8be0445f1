/* Masks the short pairs a word at a time, with the `stretch` that a kernel defines before including
 * this. */
#ifndef NG_FS_KERNEL_PLAIN_ROWS_H
#define NG_FS_KERNEL_PLAIN_ROWS_H

#include "core/factor_subtractor/kernel_steps.h"

enum { CHUNK = 128 /* words */ };

/* One load gives at least 57 bits, which for most rows hold all of a word's far numbers. */
NG_INLINE uint64_t far_bits(const uint64_t *row, uint32_t far, uint32_t h) {
    if (63 / h * (h - 1) > 56) return ng_bits_at(row, far);
    uint64_t bits;
    memcpy(&bits, (const char *)row + far / 8, sizeof bits);
    return bits >> far % 8;
}

NG_INLINE void mask_chunk(const ng_fs_block *block, size_t first, uint32_t h) {
    const uint64_t *const row = block->far_rows[h], start = block->start + 64 * first;
    uint64_t *const out = ng_fs_far_losers(block, 0, h), *const nearly_sure = block->nearly_sure,
                    *const hopeful = block->hopeful;
    row_position at = first_in_row(start, h);
    at.far = (uint32_t)(ng_fs_first_far(start, h) - ng_fs_first_far(block->start, h) / 64 * 64);
    const size_t end = ng_min(first + CHUNK, block->words);
    for (size_t word = end; word < ng_min(end + CHUNK, block->words); word += 8)
        __builtin_prefetch(row + word * (h - 1) / h, 0, 2);
    for (size_t word = first; word < end; word++, at = next_in_row(at, h)) {
        const uint64_t mask = out[8 * word] = stretch(~far_bits(row, at.far, h), h) << at.phase;
        FORECAST(nearly_sure[word], hopeful[word], h, mask);
    }
}

/* Eight rows write to the same cache lines, so they take turns over a chunk that L1 holds. */
NG_INLINE void mask_group(const ng_fs_block *block, uint32_t first_h) {
    for (size_t first = 0; first < block->words; first += CHUNK)
#pragma GCC unroll 8
        for (uint32_t h = first_h; h < first_h + 8; h++)
            if (h >= 2) mask_chunk(block, first, h);
}

static inline void mask_rows(const ng_fs_block *block) {
#pragma GCC unroll 8
    for (uint32_t h = 0; h < NG_FS_SHORT; h += 8) mask_group(block, h);
}

#endif
