/* The kernel's steps in plain C, for any 64-bit processor. */
#include "core/factor_subtractor/kernel_plain_lists.h"

/* Spaces bits that are h - 1 apart h apart. */
NG_INLINE uint64_t stretch(uint64_t bits, uint32_t h) {
#pragma GCC unroll 5
    for (uint32_t distance = 16; distance; distance /= 2) {
        const uint64_t arriving = arrivals(h, distance);
        bits = (bits << distance & arriving) | (bits & ~arriving);
    }
    return bits & comb(h);
}

#include "core/factor_subtractor/kernel_plain_rows.h"

static inline void mask_short_pairs(ng_fs_block *block) { mask_rows(block); }

static inline uint64_t settle_short_pairs(const ng_fs_block *block, uint32_t word, uint64_t before,
                                          uint64_t given, uint64_t guess) {
    for (;;) {
        uint64_t next = given;
#pragma GCC unroll 64
        for (uint32_t h = 2; h < NG_FS_SHORT; h++)
            next |= *ng_fs_far_losers(block, word, h) & ~(guess << h | before >> (64 - h));
        if (next == guess) return next;
        guess = next;
    }
}

#include "core/factor_subtractor/kernel_body.h"

const ng_fs_kernel ng_fs_kernel_portable = {prepare, decide};
