/* A heap depends only on the window of heaps before it that its moves reach. So once a whole window
 * repeats, everything after it does, and the period is proven. */
#ifndef NG_SUB_PERIOD_PATTERN_H
#define NG_SUB_PERIOD_PATTERN_H

#include "core/runtime/runner.h"
#include "numgames/subtraction.h"

/* A set of moves up to NG_SUB_LONGEST_MOVE. Bit k is the move k + 1. */
__extension__ typedef unsigned __int128 ng_sub_mask;

/* As a sweep's checkpoint keeps them. */
typedef struct {
    ng_sub_period outcomes, nim_values;
} ng_sub_both_periods;

/* Nim-values, or outcomes as 0 and 1. With a period, those past `length` repeat. */
typedef struct {
    uint16_t *values;
    uint64_t length;
    ng_sub_period found;
} ng_sub_pattern;

/* Sets `found` if the last window has an earlier copy, unless it is time to stop. `borders` is
 * scratch space for a window. */
void ng_sub_find_period(ng_sub_pattern *pattern, uint64_t window, uint32_t *borders,
                        const ng_runner *runner);

#endif
