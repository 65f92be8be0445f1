/* What the two methods for nim-values have in common. */
#ifndef NG_SUB_NIM_METHOD_H
#define NG_SUB_NIM_METHOD_H

#include "core/subtraction/partners.h"
#include "core/subtraction/sets/set.h"

#include <assert.h>

typedef struct {
    const ng_sub_set *set;
    uint64_t limit;
    const ng_sub_partners *partners; /* NULL if the engine works alone */
    uint64_t other_bytes;            /* that its caller needs */
} ng_sub_nim_task;

/* The values of a run of heaps. They last until the next step. */
typedef struct {
    uint64_t first, count;
    const uint16_t *values;
    uint32_t largest; /* no value so far is above this */
} ng_sub_values;

/* These are as in engine.h, but a step may start among the values learnt, and go past the limit. It
 * finds none only if the method has given up. */
typedef struct {
    ng_status (*bytes)(const ng_sub_nim_task *task, const ng_runner *runner, uint32_t largest,
                       uint64_t *bytes, ng_error *error);
    ng_status (*open)(void **state, const ng_sub_nim_task *task, ng_runner *runner,
                      ng_error *error);
    ng_status (*learn)(void *state, const uint16_t *values, size_t count, ng_error *error);
    ng_status (*step)(void *state, ng_sub_values *found, ng_error *error);
    void (*close)(void *state);
} ng_sub_nim_method;

/* By move suits any set. By value suits a dense one with few values, such as the primes, in time
 * that does not grow with the count of moves. */
extern const ng_sub_nim_method ng_sub_by_move, ng_sub_by_value;

#endif
