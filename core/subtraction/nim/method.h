/* What the two methods for nim-values have in common. */
#ifndef NG_SUB_NIM_METHOD_H
#define NG_SUB_NIM_METHOD_H

#include "core/subtraction/partners.h"
#include "core/subtraction/sets/set.h"

enum { NG_SUB_LARGEST_VALUE = 65000 };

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

#endif
