/* The kernel's steps in plain C, for any 64-bit processor. */
#define LANES 4

#include "core/factor_subtractor/kernel/masks_periodic.h"

typedef uint64_t two_words __attribute__((vector_size(16), may_alias));

static inline uint32_t lanes_less(vector a, vector b) {
    const signed_vector less = (signed_vector)a < (signed_vector)b;
#ifdef __SSE2__
    return (uint32_t)__builtin_ia32_movmskps((real_vector)less);
#else
    const two_words bits = (two_words)(less & (signed_vector){1, 2, 4, 8});
    const uint64_t folded = bits[0] | bits[1];
    return (uint32_t)(folded | folded >> 32);
#endif
}

static inline uint32_t count_lanes(uint32_t lanes) {
    static const uint8_t counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    return counts[lanes];
}

static inline void store_chosen(uint32_t *to, uint32_t chosen, vector values) {
    to[0] = values[0];
    to[chosen & 1] = values[1];
    to[count_lanes(chosen & 3)] = values[2];
    to[count_lanes(chosen & 7)] = values[3];
}

static inline uint32_t bits_at(const uint64_t *bits, vector indexes, uint32_t lanes) {
    uint32_t found = 0;
#pragma GCC unroll 4
    for (uint32_t lane = 0; lane < LANES; lane++)
        found |= (uint32_t)ng_bit(bits, indexes[lane] & -(lanes >> lane & 1)) << lane;
    return found;
}

static inline uint32_t bits_of(uint64_t word, vector indexes) {
    uint32_t found = 0;
#pragma GCC unroll 4
    for (uint32_t lane = 0; lane < LANES; lane++)
        found |= (uint32_t)(word >> indexes[lane] % 64 & 1) << lane;
    return found & lanes_less(indexes, all(64));
}

static inline uint64_t nonzero_bytes(const uint8_t *bytes) {
    const uint64_t low_bits = 0x7f7f7f7f7f7f7f7f;
    const uint64_t top_bits_to_top_byte = 0x0002040810204081;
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
                                size_t count) {
    mask_periods_by_shifts(masks, far_words, h, count);
}

static inline uint64_t short_winners(const ng_fs_lookups *lookups, uint32_t word,
                                     const uint64_t *outcomes) {
    /* Moving the second lane up by eight more lets a single shift serve rows h and h + 8. */
    const two_words losers = {~outcomes[0], ~outcomes[0] << 8 | ~outcomes[-1] >> 56};
    const two_words losers_before = {~outcomes[-1], ~outcomes[-1] << 8};
    two_words found = *(const two_words *)mask_of(lookups, word, 0) & losers;
#pragma GCC unroll 16
    for (uint32_t slot = 2; slot < NG_FS_SHORT; slot += 2) {
        const uint32_t h = row_in_slot(slot);
        found |= *(const two_words *)mask_of(lookups, word, h) &
                 (losers << h | losers_before >> (64 - h));
    }
    return found[0] | found[1];
}

#include "core/factor_subtractor/kernel/body.h"

const ng_fs_kernel ng_fs_kernel_portable = {fill_lookups, forecast, prepare, decide};
