/* The engines for cold positions. If `paired`, an engine deals only in the even ones. */
#ifndef NG_SUB_ENGINES_H
#define NG_SUB_ENGINES_H

#include "core/runtime/runner.h"
#include "core/subtraction/sets/set.h"

typedef struct {
    const ng_sub_set *set;
    uint64_t limit;
    bool misere, paired;
    uint32_t modulus;     /* of the sparse engine's planes; 0 to choose it */
    ng_team *team;        /* NULL unless other ranks take each step too */
    uint32_t strip_tiles; /* with a modulus, the width of that engine's strips; 0 for one tile */
} ng_sub_task;

typedef struct {
    uint64_t (*bytes)(const ng_sub_task *task);
    /* Close it even if this fails. */
    ng_status (*open)(void **state, const ng_sub_task *task, const ng_run *run, ng_error *error);
    /* Takes in cold positions that an earlier run found. */
    void (*learn)(void *state, const ng_list *cold);
    /* Given all cold positions below `*done`, lists the next ones and moves `*done` on, perhaps
     * past the limit. */
    ng_status (*step)(void *state, uint64_t *done, ng_list *cold, ng_error *error);
    void (*close)(void *state);
} ng_sub_engine;

extern const ng_sub_engine ng_sub_sparse_engine, ng_sub_dense_engine;

static inline const ng_sub_engine *ng_sub_engine_for(const ng_sub_set *set) {
    return ng_sub_is_dense(set) ? &ng_sub_dense_engine : &ng_sub_sparse_engine;
}

/* ng_sub_cold with no period, and with the task spelt out. */
ng_status ng_sub_compute_cold(ng_sub_task task, const ng_run *run, ng_sub_cold_visitor *visit,
                              void *context, ng_error *error);

#endif
