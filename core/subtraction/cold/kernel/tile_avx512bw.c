#define LANES 8
#include "core/subtraction/cold/kernel/tile_body.h"

void ng_sub_or_avx512(uint64_t *tile, const uint64_t *bits, uint64_t position, uint64_t mask,
                      const uint64_t *shifts, size_t count) {
    or_shifted(tile, bits, position, mask, shifts, count);
}
