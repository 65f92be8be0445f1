/* Extends the table, window by window. With ranks, each has an engine, and all take each step
 * together. */
#ifndef NG_FS_ENGINE_H
#define NG_FS_ENGINE_H

#include "core/factor_subtractor/plan.h"
#include "core/factor_subtractor/ranks/ranks.h"
#include "core/runtime/runner.h"

typedef struct {
    const ng_runner *runner;
    ng_fs_plan plan;
    ng_fs_store store;
    ng_primes primes;
    ng_fs_window window; /* made when it is first needed */
    ng_fs_ranks ranks;   /* its team is NULL if there are no others */
    uint64_t decided;    /* numbers; 0 until a step has begun since the store was last cut */
    uint64_t sample_seed;
} ng_fs_engine;

/* Free it even if this fails. `saved` is how many segments an archive is to bring. */
ng_status ng_fs_engine_init(ng_fs_engine *engine, const ng_runner *runner, ng_fs_plan plan,
                            uint64_t saved, bool compresses, ng_error *error);
void ng_fs_engine_free(ng_fs_engine *engine);

/* All ranks call this once, with how they have fared so far. It agrees on that, and on the plan. */
ng_status ng_fs_engine_join(ng_fs_engine *engine, ng_team *team, ng_status status, ng_error *error);

/* Keeps the first `count` segments, of which none is then in memory. */
void ng_fs_engine_cut(ng_fs_engine *engine, uint64_t count);

/* Finishes a few more segments, or fewer if the run is to stop. After a failure, cut it. */
ng_status ng_fs_engine_step(ng_fs_engine *engine, ng_error *error);

#endif
