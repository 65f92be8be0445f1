/* What the vector kernels share for factoring a number by trial. */
#ifndef NG_FS_KERNEL_TRIAL_H
#define NG_FS_KERNEL_TRIAL_H

#include "core/factor_subtractor/block.h"

/* A number's factors below 64 are found by trying 32 moduli at once. The first 16 are primes. The
 * rest are powers that each stand for one more factor of their prime; those of 2 and 3 go on from
 * where smooth_grid ends. */
static const uint32_t trial_moduli[2][16] = {
    {5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61},
    {25, 125, 625, 49, 343, 2401, 32, 64, 128, 256, 27, 81, 243, 729, 2187, 6561}};
static const uint32_t trial_primes[33] = {5,  7,  11, 13, 17, 19, 23, 29, 31, 37, 41,
                                          43, 47, 53, 59, 61, 5,  5,  5,  7,  7,  7,
                                          2,  2,  2,  2,  3,  3,  3,  3,  3,  3,  0};
enum { LAST_POWERS = 1 << 2 | 1 << 5 | 1 << 9 | 1 << 15 /* after these, there may be more */ };
static const uint32_t smooth_grid[16] = {1, 2, 4, 8, 16, 3, 6, 12, 24, 48, 9, 18, 36, 72, 144, 1};

static inline void find_trial_residues(ng_fs_block *block) {
    for (uint32_t i = 0; i < 16; i++) {
        const uint64_t p = trial_moduli[0][i];
        block->trial_residues[0][i] = (uint32_t)(block->start % (p * p));
        block->trial_residues[1][i] = (uint32_t)(block->start % trial_moduli[1][i]);
    }
}

static inline bool square_divides(uint64_t p, uint64_t n) { return n % (p * p - !p) == 0; }

#endif
