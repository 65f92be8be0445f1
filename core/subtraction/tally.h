/* Counts and digests cold positions as they come, on all threads. */
#ifndef NG_SUB_TALLY_H
#define NG_SUB_TALLY_H

#include "core/subtraction/cold.h"

/* The census starts with no counts. */
ng_status ng_sub_count_by_engine(ng_sub_task task, ng_sub_census *census, const ng_run *run,
                                 ng_error *error);

#endif
