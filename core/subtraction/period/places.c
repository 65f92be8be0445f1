#include "core/subtraction/period/places.h"

#include "base/compiler.h"

#include <inttypes.h>

/* UINT64_MAX if they are over NG_SUB_SWEEP_SETS. */
static uint64_t sets_up_to(uint64_t size, uint64_t largest) {
    if (largest < size) return 0;
    __extension__ unsigned __int128 count = 1;
    const uint64_t chosen = ng_min(size, largest - size); /* so each step at least doubles it */
    for (uint64_t i = 1; i <= chosen && count <= NG_SUB_SWEEP_SETS; i++)
        count = count * (largest - chosen + i) / i;
    return count <= NG_SUB_SWEEP_SETS ? (uint64_t)count : UINT64_MAX;
}

ng_status ng_sub_count_sets(uint64_t size, uint64_t largest, uint64_t *count, ng_error *error) {
    *count = sets_up_to(size, largest);
    if (!*count)
        return NG_FAIL(error, NG_BAD_INPUT, "there is no set of %" PRIu64 " moves up to %" PRIu64,
                       size, largest);
    if (*count < UINT64_MAX) return NG_OK;
    return NG_FAIL(error, NG_TOO_LARGE,
                   "there are over 10^15 sets of %" PRIu64 " moves up to %" PRIu64
                   ", which is too many",
                   size, largest);
}

uint64_t ng_sub_first_place(uint64_t size, uint64_t largest) {
    return size ? sets_up_to(size, largest - 1) : UINT64_C(1) << (largest - 1);
}

ng_sub_mask ng_sub_mask_at(uint64_t size, uint64_t place) {
    if (!size) return place;
    ng_sub_mask mask = 0;
    for (uint64_t bit = NG_SUB_LONGEST_MOVE; size && bit-- > 0;) {
        const uint64_t without = sets_up_to(size, bit);
        if (without > place) continue;
        mask |= (ng_sub_mask)1 << bit;
        place -= without;
        size--;
    }
    return mask;
}

size_t ng_sub_moves_at(uint64_t size, uint64_t place, uint64_t moves[NG_SUB_LONGEST_MOVE]) {
    size_t count = 0;
    for (ng_sub_mask rest = ng_sub_mask_at(size, place); rest; rest &= rest - 1)
        moves[count++] = ng_sub_lowest_bit(rest) + 1;
    return count;
}
