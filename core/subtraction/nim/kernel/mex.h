/* The last part of the rule, which has to go heap by heap: adds the values that the shortest moves
 * reach, and takes the least value that is left (the mex). */
#ifndef NG_SUB_NIM_MEX_H
#define NG_SUB_NIM_MEX_H

#include "core/subtraction/nim/kernel/marks.h"

#include <stdbool.h>

enum { NG_SUB_FEW_VALUES = 32 };

/* Some moves below NG_SUB_GROUP, in rising order. */
typedef struct {
    uint32_t moves[NG_SUB_GROUP];
    uint32_t count;
} ng_sub_short_moves;

/* For values below NG_SUB_FEW_VALUES, as a bit each. `bits` comes with what the longer moves reach
 * from each heap, and leaves with the heap's own value; 0 if that is too large. The heaps before
 * have theirs before it. Returns all those bits together, or all ones after a 0. */
uint32_t ng_sub_mex_of_few(uint32_t *bits, uint16_t *values, size_t count,
                           const ng_sub_short_moves *moves);

/* For a group with any values. The earlier heaps' lie before `values`. Returns the largest. */
uint32_t ng_sub_mex_of_many(const ng_sub_band *seen, size_t bands, uint16_t *values,
                            const ng_sub_short_moves *moves);

/* For a group whose `values` are guesses: the least that `seen` leaves. Few are wrong if `seen`
 * lacks only a few of the moves, which are given in rising order. This corrects those, and raises
 * `*largest`; or returns false if they are too many. */
bool ng_sub_correct_guesses(const ng_sub_band *seen, size_t bands, uint16_t *values,
                            const uint32_t *moves, size_t short_count, size_t count,
                            uint32_t *largest);

#endif
