#include "core/subtraction/marks.h"

#include <string.h>

enum { FLAGGED_BANDS = 16, WORTH_FLAGS = 256 /* moves */ };

/* Storing a byte is quicker than changing a bit, by enough to pay for packing the bytes afterward.
 */
static void mark_by_flags(uint64_t (*seen)[NG_SUB_TOGETHER], size_t bands, const uint16_t *heaps,
                          const uint64_t *moves, size_t count) {
    uint8_t flags[64 * FLAGGED_BANDS][NG_SUB_TOGETHER];
    memset(flags, 0, 64 * bands * sizeof *flags);
    for (size_t j = 0; j < count; j++) {
        const uint16_t *reached = heaps - moves[j];
        __asm__("" : "+r"(reached)); /* or GCC works out each address afresh */
#pragma GCC unroll 32
        for (size_t i = 0; i < NG_SUB_TOGETHER; i++) flags[reached[i]][i] = 1;
    }
    for (size_t value = 0; value < 64 * bands; value++)
        for (size_t i = 0; i < NG_SUB_TOGETHER; i++)
            seen[value / 64][i] |= (uint64_t)flags[value][i] << value % 64;
}

void ng_sub_mark_portable(uint64_t (*seen)[NG_SUB_TOGETHER], size_t bands, const uint16_t *heaps,
                          const uint64_t *moves, size_t count) {
    if (bands <= FLAGGED_BANDS && count >= WORTH_FLAGS) {
        mark_by_flags(seen, bands, heaps, moves, count);
        return;
    }
    for (size_t j = 0; j < count; j++) {
        const uint16_t *const reached = heaps - moves[j];
        for (size_t i = 0; i < NG_SUB_TOGETHER; i++)
            seen[reached[i] / 64][i] |= UINT64_C(1) << reached[i] % 64;
    }
}
