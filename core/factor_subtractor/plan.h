/* Fits a table to the memory at hand, before any work is done. */
#ifndef NG_FS_PLAN_H
#define NG_FS_PLAN_H

#include "core/factor_subtractor/store/store.h"
#include "core/factor_subtractor/window.h"

typedef struct {
    uint64_t last; /* the last number that is decided */
    ng_fs_sharing sharing;
    ng_fs_stripe stripe;
    uint64_t slots;
} ng_fs_plan;

/* Plans a table for questions up to `limit`, with fewer threads than the run's if more would not
 * fit. If it returns NG_TOO_LARGE, with what would fit, the plan is enough to read an archive. */
ng_status ng_fs_make_plan(ng_fs_plan *plan, uint64_t limit, const ng_run *run, bool compresses,
                          ng_error *error);

/* How many segments are decided in one step: one for each thread to count and compress. */
static inline uint64_t ng_fs_step_segments(ng_fs_sharing sharing) {
    return ng_fs_all_blocks(sharing);
}

#endif
