/* Drives an engine for cold positions: reads back what a checkpoint holds, computes the rest,
 * double-checks if asked to, and only then hands each batch over. */
#ifndef NG_SUB_COLD_H
#define NG_SUB_COLD_H

#include "core/subtraction/cold/engine.h"

/* ng_sub_cold with no period, and with the task spelt out. */
ng_status ng_sub_compute_cold(ng_sub_task task, const ng_run *run, ng_sub_cold_visitor *visit,
                              void *context, ng_error *error);

#endif
