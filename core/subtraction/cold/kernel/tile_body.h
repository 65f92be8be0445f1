/* The tile kernel, for vectors of LANES words. */
#ifndef NG_SUB_TILE_BODY_H
#define NG_SUB_TILE_BODY_H

#include "core/subtraction/cold/kernel/tile.h"

typedef uint64_t vector __attribute__((vector_size(8 * LANES), aligned(1), may_alias));

/* A load one byte on supplies the bits that the shift leaves empty, and repeats the rest. */
static inline void or_shifted(uint64_t *tile, const uint64_t *bits, uint64_t position,
                              uint64_t mask, const uint64_t *shifts, size_t count) {
    for (size_t part = 0; part < NG_SUB_TILE_WORDS; part += 8 * LANES) {
        vector sums[8];
        vector *const out = (vector *)(tile + part);
#pragma GCC unroll 8
        for (size_t j = 0; j < 8; j++) sums[j] = out[j];
        for (size_t i = 0; i < count; i++) {
            const uint64_t from = (position - shifts[i]) & mask;
            const uint8_t *const bytes = (const uint8_t *)(bits + part) + from / 8;
#pragma GCC unroll 8
            for (size_t j = 0; j < 8; j++)
                sums[j] |= ((const vector *)bytes)[j] >> from % 8 | ((const vector *)(bytes + 1))[j]
                                                                        << (8 - from % 8);
        }
#pragma GCC unroll 8
        for (size_t j = 0; j < 8; j++) out[j] = sums[j];
    }
}

#endif
