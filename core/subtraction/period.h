/* Periods of finite sets. A heap depends only on the window of heaps before it that its moves
 * reach, so once a whole window repeats, everything after it does. */
#ifndef NG_SUB_PERIOD_H
#define NG_SUB_PERIOD_H

#include "core/subtraction/sets/set.h"

/* Nim-values, or 1 for each cold heap. With a period, those past `length` repeat. */
typedef struct {
    uint16_t *values;
    uint64_t length;
    ng_sub_period found;
} ng_sub_pattern;

typedef enum { NG_SUB_NORMAL, NG_SUB_MISERE, NG_SUB_NIM_VALUES } ng_sub_subject;

/* Computes heaps until a period is proven, which needs a finite set, or the limit is reached. The
 * caller frees the values even if this fails. */
ng_status ng_sub_find_pattern(ng_sub_pattern *pattern, const ng_sub_set *set,
                              ng_sub_subject subject, uint64_t limit, const ng_run *run,
                              ng_error *error);

static inline uint16_t ng_sub_pattern_at(const ng_sub_pattern *pattern, uint64_t n) {
    const ng_sub_period found = pattern->found;
    return pattern
        ->values[n < pattern->length ? n : found.preperiod + (n - found.preperiod) % found.period];
}

#endif
