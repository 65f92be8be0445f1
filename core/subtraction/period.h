/* Runs an engine on a finite set until its outcomes or nim-values repeat. */
#ifndef NG_SUB_PERIOD_H
#define NG_SUB_PERIOD_H

#include "core/subtraction/period/pattern.h"
#include "core/subtraction/sets/set.h"

typedef enum { NG_SUB_NORMAL, NG_SUB_MISERE, NG_SUB_NIM_VALUES } ng_sub_subject;

/* Computes heaps until a period is proven, which needs a finite set, or the limit is reached. The
 * caller frees the values even if this fails. */
ng_status ng_sub_find_pattern(ng_sub_pattern *pattern, const ng_sub_set *set,
                              ng_sub_subject subject, uint64_t limit, const ng_run *run,
                              ng_error *error);

#endif
