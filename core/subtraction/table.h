/* A subtraction game's table. It is read from a period if there is one. Otherwise it is read from a
 * stream as that goes by, or for questions in any order, from a copy of the stream. */
#ifndef NG_SUB_TABLE_H
#define NG_SUB_TABLE_H

#include "core/subtraction/period/pattern.h"
#include "core/subtraction/stream.h"
#include "core/table/table.h"

/* Gives a pattern with a period, if that would be a shortcut to the task's limit. */
typedef ng_status ng_sub_shortcut(const ng_sub_task *task, const ng_runner *runner,
                                  ng_sub_pattern *pattern, uint64_t *last_periodic,
                                  ng_error *error);

/* The task's own limit is not used. With no shortcut, every heap is computed. */
ng_status ng_sub_open_task(ng_table **table, const ng_sub_task *task, ng_sub_shortcut *shortcut,
                           uint64_t limit, const ng_run *run, ng_error *error);

static inline const ng_sub_stream_kind *ng_sub_stream_for(const ng_sub_task *task) {
    return task->nim_values ? &ng_sub_nim_stream : &ng_sub_cold_stream;
}

/* The stream's task for a table's. It allows for a copy, and for what the checkpoint holds. */
ng_sub_task ng_sub_plan_stream(ng_sub_task task, const ng_run *run);

#endif
