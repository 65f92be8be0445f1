/* The kernel's steps in plain C, for any 64-bit processor. */
#define LANES 4

#include "core/factor_subtractor/kernel/masks_periodic.h"

static inline uint32_t lanes_less(vector a, vector b) {
    const signed_vector bits = ((signed_vector)a < (signed_vector)b) & (signed_vector){1, 2, 4, 8};
    uint64_t halves[2];
    memcpy(halves, &bits, sizeof halves);
    const uint64_t folded = halves[0] | halves[1];
    return (uint32_t)(folded | folded >> 32);
}

static inline void store_chosen(uint32_t *to, uint32_t chosen, vector values) {
#pragma GCC unroll 4
    for (uint32_t lane = 0; lane < LANES; lane++) {
        *to = values[lane];
        to += chosen >> lane & 1;
    }
}

static inline uint32_t bits_at(const uint64_t *bits, vector indexes, uint32_t lanes) {
    uint32_t found = 0;
#pragma GCC unroll 4
    for (uint32_t lane = 0; lane < LANES; lane++)
        if (lanes >> lane & 1) found |= (uint32_t)ng_bit(bits, indexes[lane]) << lane;
    return found;
}

static inline uint32_t bits_of(uint64_t word, vector indexes) {
    return bits_at((const uint64_t[]){word, 0}, indexes, lanes_below(LANES));
}

static inline uint64_t nonzero_bytes(const uint8_t *bytes) {
    const uint64_t low_bits = 0x7f7f7f7f7f7f7f7f, top_bits_to_top_byte = 0x0002040810204081;
    uint64_t found = 0;
#pragma GCC unroll 8
    for (uint32_t i = 0; i < 64; i += 8) {
        uint64_t eight;
        memcpy(&eight, bytes + i, sizeof eight);
        const uint64_t top_bits = (((eight & low_bits) + low_bits) | eight) & ~low_bits;
        found |= top_bits * top_bits_to_top_byte >> 56 << i;
    }
    return found;
}

static inline void mask_periods(ng_fs_masks *masks, const uint64_t *far_words, uint32_t h,
                                const ng_fs_context *context) {
    for (size_t word = 0; word < h; word++) {
        const ng_fs_multiples numbers = context->multiples[h][word];
        uint64_t winners[PERIODS] = {0};
        for (size_t k = numbers.before; h * k < 64 * (word + 1); k++)
#pragma GCC unroll 4
            for (size_t i = 0; i < PERIODS; i++)
                winners[i] |= (uint64_t)ng_bit(far_words + i * (h - 1), (h - 1) * k) << h * k % 64;
        for (size_t i = 0; i < PERIODS; i++)
            masks[i * h + word].rows[h % NG_FS_ROWS_IN_LINE] = winners[i] ^ numbers.bits;
    }
}

static inline uint64_t short_winners(const ng_fs_survey *survey, uint32_t word, uint64_t before,
                                     uint64_t outcomes) {
    uint64_t across = 0, within = 0;
#pragma GCC unroll 32
    for (uint32_t h = 2; h < NG_FS_SHORT; h++) {
        const uint64_t far_losers = survey->masks[h / 8][word].rows[h % 8];
        across |= far_losers & ~before >> (64 - h);
        within |= far_losers & ~outcomes << h;
    }
    return across | within;
}

#include "core/factor_subtractor/kernel/body.h"

const ng_fs_kernel ng_fs_kernel_portable = {make_survey, prepare, decide};
