/* Branches that move from one rank's pool to another's, in a search or a certificate. */
#ifndef NG_TAXMAN_RANKS_BRANCHES_H
#define NG_TAXMAN_RANKS_BRANCHES_H

#include "core/runtime/pool.h"
#include "core/runtime/team/team.h"

/* `branch` may be NULL, for none. */
void ng_taxman_send_branch(ng_team *team, uint32_t to, const ng_branch *branch);

/* All ranks call this. An idle one is given a busy one's oldest branch, if that can spare it.
 * `split` asks a paused worker to put some of its work in the pool. */
void ng_taxman_balance_branches(ng_team *team, ng_pool *pool, uint64_t round,
                                void (*split)(void *state, uint32_t worker), void *state);

#endif
