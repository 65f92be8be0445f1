/* Fits a table to the memory at hand, before any work is done. */
#ifndef NG_FS_PLAN_H
#define NG_FS_PLAN_H

#include "core/factor_subtractor/store/store.h"
#include "core/factor_subtractor/window/window.h"

typedef struct {
    uint64_t last; /* the last number that is decided */
    ng_fs_sharing sharing;
    ng_fs_stripe stripe;
    uint64_t slots;
    bool has_writer; /* a thread that writes the archive, and has no block */
} ng_fs_plan;

static inline uint32_t ng_fs_plan_threads(const ng_fs_plan *plan) {
    return plan->sharing.workers + plan->has_writer;
}

/* Whether no segment ever has to leave memory while a row has yet to read it. */
bool ng_fs_plan_keeps_all_read(const ng_fs_plan *plan);

/* Plans a table for questions up to `limit`, with fewer threads than the run's if more would not
 * fit. If it returns NG_TOO_LARGE, with what would fit, the plan is enough to read an archive. */
ng_status ng_fs_make_plan(ng_fs_plan *plan, uint64_t limit, const ng_run *run, bool compresses,
                          ng_error *error);

/* Gives every segment of a plan with no archive a slot, so that none is forgotten. */
ng_status ng_fs_plan_whole(ng_fs_plan *plan, const ng_run *run, ng_error *error);

/* The peak memory of that plan, or if it would be refused, of one that fits. It keeps all threads,
 * unless the user has limited the memory. */
uint64_t ng_fs_planned_bytes(uint64_t limit, const ng_run *run, bool is_limit_given,
                             uint32_t ranks);

/* What an archive takes at most. Segments compress to a little under half. */
enum { NG_FS_NUMBERS_IN_A_BYTE = 16 };

static inline uint64_t ng_fs_archive_bytes(uint64_t segments) {
    return segments * (NG_FS_SEGMENT / NG_FS_NUMBERS_IN_A_BYTE);
}

ng_status ng_fs_check_limit(uint64_t limit, ng_error *error);

#endif
