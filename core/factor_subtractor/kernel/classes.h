/* A pair's class is its h and k modulo 6. That fixes the residues of its own number, its near
 * number and its far number, and so which step finds it, should it be a long pair that wins. */
#ifndef NG_FS_CLASSES_H
#define NG_FS_CLASSES_H

#include "core/factor_subtractor/kernel/steps.h"

typedef enum {
    FAR_NUMBER,  /* a rare loser, which pushes the pair */
    NEAR_NUMBER, /* likewise */
    OWN_NUMBER,  /* which is 0 or 4 modulo 6, and so is factored if it loses */
    CHAIN,       /* the class (5,5), all of whose pairs are listed */
} finder;

_Static_assert(NG_FS_SHORT % 2 == 0, "rows that are 1 or 5 modulo 6 need far pushes");

/* A push from the far number has to wait, and so costs more than looking that up. It is used where
 * nothing else would find the pair, and for losers that are 4 modulo 6, which hardly ever occur.
 * But the first long row cannot be pushed so, since h - 1 is not a listed divisor. */
NG_INLINE finder finder_of(uint32_t h, uint32_t k) {
    const uint32_t own = h * k % 6;
    const uint32_t near = h * (k + 5) % 6;
    const uint32_t far = (h + 5) * k % 6;
    if (far == 4 && h % 6 != NG_FS_SHORT % 6) return FAR_NUMBER;
    if (RARE_LOSERS >> near & 1) return NEAR_NUMBER;
    if (RARE_LOSERS >> own & 1) return OWN_NUMBER;
    return far == 0 ? FAR_NUMBER : CHAIN;
}

/* Bit 6h + k is set if the class (h + h_step, k + k_step) has this finder. */
NG_INLINE uint64_t classes_found_by(finder who, uint32_t h_step, uint32_t k_step) {
    uint64_t classes = 0;
#pragma GCC unroll 36
    for (uint32_t i = 0; i < 36; i++)
        classes |= (uint64_t)(finder_of(i / 6 + h_step, i % 6 + k_step) == who) << i;
    return classes;
}

#endif
