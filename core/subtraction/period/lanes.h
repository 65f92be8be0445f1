/* The periods of many sets of small moves, a set in each vector lane. A *pass* plays some heaps,
 * saves the windows, and plays on until they come back. That takes exactly one period. The sets
 * that have not come back are packed together for a longer pass, so that few lanes are idle. */
#ifndef NG_SUB_PERIOD_LANES_H
#define NG_SUB_PERIOD_LANES_H

#include "core/subtraction/period/pattern.h"

enum {
    NG_SUB_LANE_SETS = 8192,    /* the most in one call */
    NG_SUB_LANE_HISTORY = 4096, /* heaps. Few sets outlast them, and those would leave lanes idle */
    NG_SUB_USUAL_WINDOWS = 4, /* a pass of so many times the largest move is enough for most sets */
};

typedef enum {
    NG_SUB_OUTCOME_PERIODS,
    NG_SUB_NIM_PERIODS,
    NG_SUB_PREPERIODS, /* and both periods */
} ng_sub_lanes_goal;

/* One thread's, which it keeps from call to call. */
typedef struct ng_sub_lanes ng_sub_lanes;

/* NULL if memory runs out. Give it to free(). */
ng_sub_lanes *ng_sub_lanes_new(ng_sub_lanes_goal goal, const ng_runner *runner);
size_t ng_sub_lanes_bytes(ng_sub_lanes_goal goal);

/* Writes the goal's part of `found` for each set. The first pass has about `heaps`. It may return
 * NG_STOPPED, or NG_TOO_LARGE if it has left out a set that needs too long a pass: one over
 * NG_SUB_LANE_HISTORY for preperiods, and otherwise over 2^36 heaps. */
ng_status ng_sub_lanes_solve(ng_sub_lanes *lanes, const ng_sub_mask *sets, size_t count,
                             uint32_t heaps, ng_sub_both_periods *found);

#endif
