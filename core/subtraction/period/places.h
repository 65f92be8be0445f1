/* Sets in the order of their masks. A set's *place* is its mask; or among the sets of one size, the
 * count of those with a lower mask. A size of 0 stands for the sets of all sizes. */
#ifndef NG_SUB_PERIOD_PLACES_H
#define NG_SUB_PERIOD_PLACES_H

#include "core/subtraction/period/pattern.h"

/* Counts the sets of so many moves up to the largest. It refuses to have none, or too many. */
ng_status ng_sub_count_sets(uint64_t size, uint64_t largest, uint64_t *count, ng_error *error);

/* That of the first set with this largest move. The sets before it must not be too many. */
uint64_t ng_sub_first_place(uint64_t size, uint64_t largest);

ng_sub_mask ng_sub_mask_at(uint64_t size, uint64_t place);

/* Writes a set's moves in rising order, and returns their count. */
size_t ng_sub_moves_at(uint64_t size, uint64_t place, uint64_t moves[NG_SUB_LONGEST_MOVE]);

static inline uint32_t ng_sub_lowest_bit(ng_sub_mask mask) {
    const uint64_t low = (uint64_t)mask;
    return (uint32_t)(low ? __builtin_ctzll(low) : 64 + __builtin_ctzll((uint64_t)(mask >> 64)));
}

/* With a size, the lowest run of bits carries, and the rest of it drops to the bottom. */
static inline ng_sub_mask ng_sub_next_mask(uint64_t size, ng_sub_mask mask) {
    if (!size) return mask + 1;
    const ng_sub_mask carried = mask + (mask & -mask);
    return carried | (carried ^ mask) >> 2 >> ng_sub_lowest_bit(mask);
}

#endif
