/* The engines for cold positions. If `paired`, an engine deals only in the even ones. */
#ifndef NG_SUB_ENGINES_H
#define NG_SUB_ENGINES_H

#include "core/runtime/runner.h"
#include "core/subtraction/sets/set.h"

/* Several engines that take each step together, each with its own share of the work. */
typedef struct {
    uint32_t share, shares;
    void *context;
    /* All call this together, and all get the first failure among them. Or else each one's list is
     * replaced by all of theirs, in the order of their shares. */
    ng_status (*merge)(void *context, ng_status status, ng_list *words, ng_error *error);
} ng_sub_partners;

typedef struct {
    const ng_sub_set *set;
    uint64_t limit;
    bool misere, paired;
    uint32_t modulus;                /* of the sparse engine's planes; 0 to choose it */
    const ng_sub_partners *partners; /* NULL if the engine works alone */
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

#endif
