#include "core/subtraction/nim/marks.h"

#include "base/compiler.h"

#include <string.h>

enum { FLAGGED_BANDS = 16, WORTH_FLAGS = 256 /* moves */ };

/* Storing a byte is quicker than changing a bit, by enough to pay for packing the bytes afterward.
 */
static void mark_by_flags(uint64_t (*seen)[NG_SUB_TOGETHER], size_t bands, const uint16_t *heaps,
                          const uint64_t *moves, size_t count) {
    uint8_t flags[64 * FLAGGED_BANDS][NG_SUB_TOGETHER];
    memset(flags, 0, 64 * bands * sizeof *flags);
    for (size_t j = 0; j < count; j++) {
        __builtin_prefetch(heaps - moves[ng_min(j + 8, count - 1)] + NG_SUB_TOGETHER - 1);
        /* All loads go first, because a store whose address waits for one would hold up the next.
         */
        uint64_t fours[NG_SUB_TOGETHER / 4];
#pragma GCC unroll 8
        for (size_t i = 0; i < NG_LENGTH(fours); i++) {
            memcpy(&fours[i], heaps - moves[j] + 4 * i, sizeof *fours);
            __asm__("" : "+r"(fours[i]));
        }
#pragma GCC unroll 32
        for (size_t i = 0; i < NG_SUB_TOGETHER; i++)
            flags[(uint16_t)(fours[i / 4] >> 16 * (i % 4))][i] = 1;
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
