/* Drives Factor Subtractor's engine as far as each question needs, and keeps the checkpoint. */
#ifndef NG_FS_TABLE_H
#define NG_FS_TABLE_H

#include "core/factor_subtractor/ranks/ranks.h"
#include "numgames/factor_subtractor.h"

#define NG_FS_JOB "factor-subtractor" /* as a checkpoint names it */

typedef struct {
    uint64_t limit;
    ng_runner *runner;
    ng_fs_engine engine;
    ng_fs_archive archive;
    ng_fs_ranks *ranks; /* NULL unless others share the work */
    uint64_t wanted;    /* segments that the current question needs */
    uint64_t checked;   /* segments that have been double-checked */
    uint32_t repairs;
    bool was_stopped;
    ng_error too_large; /* not empty if there is memory only to read the archive */
} ng_fs_table;

/* `table` starts as all zero. Stop it, after the runner has finished, even if this fails. */
ng_status ng_fs_table_start(ng_fs_table *table, uint64_t limit, ng_runner *runner, ng_error *error);
void ng_fs_table_stop(ng_fs_table *table);

/* Computes, and checks if asked to, until the segment is finished. */
ng_status ng_fs_reach(ng_fs_table *table, uint64_t segment, ng_error *error);

/* After NG_DAMAGED from the store, falls back to before the damage and returns NG_OK, so that the
 * caller can try again. Any other status is passed on. */
ng_status ng_fs_recover(ng_fs_table *table, ng_status status, const ng_error *problem,
                        ng_error *error);

#endif
