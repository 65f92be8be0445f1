/* Computes a finite set's outcomes or nim-values until they repeat. */
#ifndef NG_SUB_PERIOD_H
#define NG_SUB_PERIOD_H

#include "core/subtraction/table.h"

/* Finds a period among the first heaps, or has one from a theorem. The caller frees the pattern's
 * values even if this fails. */
ng_sub_shortcut ng_sub_try_period;

/* The memory that its search is held to. */
ng_status ng_sub_plan_search(const ng_sub_task *task, ng_runner *runner, uint64_t *bytes,
                             ng_error *error);

#endif
