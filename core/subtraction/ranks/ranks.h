/* Subtraction games across ranks. For cold positions and nim-values, each rank runs the same engine
 * as a partner of the others. These calls are for the leader, and do nothing if it is alone. */
#ifndef NG_SUB_RANKS_RANKS_H
#define NG_SUB_RANKS_RANKS_H

#include "core/subtraction/cold/engine.h"
#include "core/subtraction/period/batch.h"
#include "core/subtraction/period/search.h"

extern const ng_role ng_sub_cold_role;
extern const ng_role ng_sub_nim_role;
extern const ng_role ng_sub_periods_role;

typedef struct {
    ng_team *team; /* NULL until they are recruited */
    ng_sub_partners partners;
} ng_sub_ranks;

/* The partners that a run would have, or NULL. */
const ng_sub_partners *ng_sub_ranks_plan(ng_sub_ranks *ranks, const ng_runner *runner);

/* The others open their engines, and then wait to agree. */
void ng_sub_ranks_recruit(ng_sub_ranks *ranks, const ng_runner *runner, const ng_role *role,
                          const ng_sub_task *task);
void ng_sub_ranks_release(const ng_sub_ranks *ranks);

/* Passes on what an earlier run found below `end`: a list of cold positions, or nim-values. The
 * others then wait to agree. */
void ng_sub_ranks_broadcast(const ng_sub_ranks *ranks, const void *bytes, size_t size,
                            uint64_t end);

/* The others take a step from this heap, and then wait to agree. */
void ng_sub_ranks_begin_step(const ng_sub_ranks *ranks, uint64_t done);

/* Gives the first failure among all of them. */
ng_status ng_sub_ranks_agree(const ng_sub_ranks *ranks, ng_status status, ng_error *error);

/* ng_sub_solve_batch and ng_sub_search_share, for a team in the role for periods or for NULL. */
ng_status ng_sub_ranks_solve_batch(ng_team *team, ng_sub_batch *batch, const ng_runner *runner,
                                   size_t *reached, ng_error *error);
ng_status ng_sub_ranks_search(ng_team *team, ng_sub_search *search, const ng_runner *runner,
                              ng_error *error);

#endif
