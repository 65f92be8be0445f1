/* Each lane of a vector plays a set of its own. For one nim-value, a lane keeps a *window* of the
 * latest heaps, in which bit k says that the heap k + 1 back has that value. The next heap gets the
 * value if it has no lower one, and the window meets no move: an AND, a compare and a shift. */
#ifndef NG_SUB_PERIOD_LANE_H
#define NG_SUB_PERIOD_LANE_H

#include "numgames/run.h"

#include <stdalign.h>

enum { NG_SUB_LANES = 64, NG_SUB_LANE_BITS = 32, NG_SUB_MOST_WORDS = 4 };

/* A word for each lane. As a list of 32 heaps, its lowest bit is the last. */
typedef struct {
    alignas(64) uint32_t lane[NG_SUB_LANES];
} ng_sub_lane_words;

/* The arrays have `words` items, low bits first. */
typedef struct {
    uint32_t lanes, words;
    const ng_sub_lane_words *moves; /* bit k is the move k + 1 */
    ng_sub_lane_words *window;
    const ng_sub_lane_words *has_lower_value; /* of the next 32 heaps; NULL for the value 0 */
    /* Unless `saved` is NULL, `repeats` keeps only the heaps after which the window equals it. */
    const ng_sub_lane_words *saved;
    ng_sub_lane_words *repeats;
} ng_sub_lane_step;

/* Moves the windows on by 32 heaps. It may also do so for lanes past those asked for. */
typedef void ng_sub_lane_kernel(const ng_sub_lane_step *step);

ng_sub_lane_kernel ng_sub_step_portable, ng_sub_step_avx2, ng_sub_step_avx512;

static inline ng_sub_lane_kernel *ng_sub_lane_kernel_for(ng_kernel kernel) {
    switch (kernel) {
#ifdef __x86_64__
    case NG_KERNEL_AVX2: return ng_sub_step_avx2;
    case NG_KERNEL_AVX512: return ng_sub_step_avx512;
#endif
    default: return ng_sub_step_portable;
    }
}

#endif
