/* Fits a table to the memory at hand, before any work is done. */
#ifndef NG_FS_PLAN_H
#define NG_FS_PLAN_H

#include "numgames/run.h"

/* The last number that a table for questions up to `limit` decides. */
uint64_t ng_fs_rounded_limit(uint64_t limit, const ng_run *run);

/* Says how many slots the store gets, or NG_TOO_LARGE with what would fit. */
ng_status ng_fs_plan(uint64_t limit, const ng_run *run, uint64_t *slots, ng_error *error);

#endif
