/* Extends the table, window by window. Engines with a share each take every step together. */
#ifndef NG_FS_ENGINE_H
#define NG_FS_ENGINE_H

#include "core/factor_subtractor/plan.h"
#include "core/runtime/runner.h"

/* What an engine needs of those that it shares with. All of them make each call together. */
typedef struct {
    void *context;
    /* Gives all of them the first failure among them. */
    ng_status (*agree)(void *context, ng_status status, ng_error *error);
    /* Brings the segments that the window reads. Returns whether any of them wants to stop. */
    bool (*decide_window)(void *context, ng_fs_window *window, ng_fs_layout layout, bool stop);
    void (*end_windows)(void *context);
    ng_status (*finish_segments)(void *context, uint64_t end, ng_error *error);
} ng_fs_partners;

typedef struct {
    const ng_runner *runner;
    ng_fs_plan plan;
    ng_fs_store store;
    ng_primes primes;
    ng_fs_window window;            /* made when it is first needed */
    const ng_fs_partners *partners; /* NULL if it works alone */
    uint64_t decided; /* numbers; 0 until a step has begun since the store was last cut */
    uint64_t sample_seed;
} ng_fs_engine;

/* Free it even if this fails. `saved` is how many segments an archive is to bring. */
ng_status ng_fs_engine_init(ng_fs_engine *engine, const ng_runner *runner, ng_fs_plan plan,
                            uint64_t saved, bool compresses, ng_error *error);
void ng_fs_engine_free(ng_fs_engine *engine);

/* Keeps the first `count` segments, of which none is then in memory. */
void ng_fs_engine_cut(ng_fs_engine *engine, uint64_t count);

/* Finishes a few more segments, or fewer if the run is to stop. After a failure, cut it. */
ng_status ng_fs_engine_step(ng_fs_engine *engine, ng_error *error);

#endif
