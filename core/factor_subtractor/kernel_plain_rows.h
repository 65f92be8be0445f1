/* Masks the short pairs a word at a time, with the `stretch` that a kernel defines before including
 * this. */
#ifndef NG_FS_KERNEL_PLAIN_ROWS_H
#define NG_FS_KERNEL_PLAIN_ROWS_H

#include "core/factor_subtractor/kernel_steps.h"

static inline void mask_short_pairs(ng_fs_block *block) {
    const uint32_t words = block->words;
#pragma GCC unroll 64
    for (uint32_t h = 2; h < NG_FS_SHORT; h++) {
        const uint64_t *const row = block->far_rows[h];
        uint64_t *const out = ng_fs_far_losers(block, 0, h);
        row_position at = first_in_row(block->start, h);
        for (size_t word = 0; word < words; word++, at = next_in_row(at, h)) {
            const uint64_t mask = out[8 * word] = stretch(~ng_bits_at(row, at.far), h) << at.phase;
            FORECAST(block->nearly_sure[word], block->hopeful[word], h, mask);
        }
    }
}

#endif
