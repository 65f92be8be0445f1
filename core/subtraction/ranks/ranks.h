/* Cold positions across ranks. Each runs the same engine on its own share of every step, and all
 * learn every cold position. These are for the leader, and do nothing if it is alone. */
#ifndef NG_SUB_RANKS_RANKS_H
#define NG_SUB_RANKS_RANKS_H

#include "core/subtraction/cold/engine.h"

typedef struct {
    ng_team *team;
    ng_sub_partners partners;
} ng_sub_ranks;

extern const ng_role ng_sub_cold_role;

/* Gives the task its partners. They open their engines, and then wait to agree. */
void ng_sub_ranks_recruit(ng_sub_ranks *ranks, const ng_runner *runner, ng_sub_task *task);
void ng_sub_ranks_release(const ng_sub_ranks *ranks);

/* Passes on cold positions that an earlier run found. */
void ng_sub_ranks_teach(const ng_sub_ranks *ranks, const ng_list *cold);

/* The others take a step from this heap, and then wait to agree. */
void ng_sub_ranks_begin_step(const ng_sub_ranks *ranks, uint64_t done);

/* Gives the first failure among all of them. */
ng_status ng_sub_ranks_agree(const ng_sub_ranks *ranks, ng_status status, ng_error *error);

#endif
