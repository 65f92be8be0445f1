/* Both engines for cold positions come down to this: OR many shifted copies of a bitmap, a tile at
 * a time, with the tile in registers. */
#ifndef NG_SUB_TILE_H
#define NG_SUB_TILE_H

#include "numgames/run.h"

#include <stddef.h>

enum { NG_SUB_TILE_WORDS = 64, NG_SUB_TILE = 64 * NG_SUB_TILE_WORDS };

static inline uint32_t ng_sub_count_bits(const uint64_t *tile) {
    uint64_t any = 0;
    for (size_t word = 0; word < NG_SUB_TILE_WORDS; word++) any |= tile[word];
    if (!any) return 0;
    uint32_t count = 0;
#pragma GCC unroll 8
    for (size_t word = 0; word < NG_SUB_TILE_WORDS; word++)
        count += (uint32_t)__builtin_popcountll(tile[word]);
    return count;
}

static inline void ng_sub_complement(uint64_t *restrict to, const uint64_t *restrict tile) {
    for (size_t word = 0; word < NG_SUB_TILE_WORDS; word++) to[word] = ~tile[word];
}

/* For each shift, ORs into `tile` the bits from (position - shift) & mask on. Reads a word more. */
typedef void ng_sub_tile_kernel(uint64_t *tile, const uint64_t *bits, uint64_t position,
                                uint64_t mask, const uint64_t *shifts, size_t count);

ng_sub_tile_kernel ng_sub_or_portable, ng_sub_or_avx2, ng_sub_or_avx512;

static inline ng_sub_tile_kernel *ng_sub_kernel_for(ng_kernel kernel) {
    switch (kernel) {
#ifdef __x86_64__
    case NG_KERNEL_AVX2: return ng_sub_or_avx2;
    case NG_KERNEL_AVX512: return ng_sub_or_avx512;
#endif
    default: return ng_sub_or_portable;
    }
}

#endif
