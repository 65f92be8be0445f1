/* The engines for cold positions. If `paired`, an engine deals only in the even ones. */
#ifndef NG_SUB_ENGINES_H
#define NG_SUB_ENGINES_H

#include "core/runtime/runner.h"
#include "core/subtraction/partners.h"
#include "core/subtraction/sets/set.h"

typedef struct {
    const ng_sub_set *set;
    uint64_t limit;
    bool misere, paired;
    uint32_t modulus;                /* of the sparse engine's planes; 0 to choose it */
    const ng_sub_partners *partners; /* NULL if the engine works alone */
    uint32_t block_rows;             /* that it decides at once; 0 to choose them */
    uint64_t piece_bits;             /* of a sieved set's ring: a power of 2, for tests; or 0 */
    bool nim_values;                 /* are wanted, from the other engine */
    bool is_open_ended;              /* so that its limit may grow */
    uint64_t other_bytes;            /* that the table needs */
} ng_sub_task;

typedef struct {
    uint64_t (*bytes)(const ng_sub_task *task, uint32_t threads);
    /* Close it even if this fails. */
    ng_status (*open)(void **state, const ng_sub_task *task, ng_runner *runner, ng_error *error);
    /* Takes in the next cold positions that an earlier run found: all that are below `end`. If
     * memory runs out, the next step says so. */
    void (*learn)(void *state, const ng_list *cold, uint64_t end);
    /* Given all cold positions below `*done`, lists the next ones and moves `*done` on, perhaps
     * past the limit. */
    ng_status (*step)(void *state, uint64_t *done, ng_list *cold, ng_error *error);
    void (*close)(void *state);
} ng_sub_engine;

#endif
