/* Sets of small numbers, a bit each. */
#ifndef NG_BASE_BITS_H
#define NG_BASE_BITS_H

#include <stdbool.h>
#include <stdint.h>

static inline bool ng_bit(const uint64_t *bits, uint64_t i) { return bits[i / 64] >> i % 64 & 1; }
static inline void ng_set_bit(uint64_t *bits, uint64_t i) { bits[i / 64] |= UINT64_C(1) << i % 64; }
static inline void ng_clear_bit(uint64_t *bits, uint64_t i) {
    bits[i / 64] &= ~(UINT64_C(1) << i % 64);
}

/* The 64 bits from `position` on. */
static inline uint64_t ng_bits_at(const uint64_t *bits, uint64_t position) {
    const uint64_t *const word = bits + position / 64;
    return word[0] >> position % 64 | (word[1] << 1) << (63 - position % 64);
}

/* Removes the lowest bit of the given word of a set, and returns the member that it stood for. */
static inline uint32_t ng_take_lowest(uint64_t *bits, uint32_t word) {
    const uint32_t member = 64 * word + (uint32_t)__builtin_ctzll(*bits);
    *bits &= *bits - 1;
    return member;
}

#endif
