/* Taxman across ranks. These are for the leader, and work as well when it is alone. */
#ifndef NG_TAXMAN_RANKS_RANKS_H
#define NG_TAXMAN_RANKS_RANKS_H

#include "core/taxman/certificate/prover.h"
#include "core/taxman/range/range.h"

extern const ng_role ng_taxman_range_role;
extern const ng_role ng_taxman_search_role;
extern const ng_role ng_taxman_proof_role;

/* A range of boards. If there are other ranks, and an unfinished chain for each of their threads,
 * one round of work shares those out. */
bool ng_taxman_has_chains_for_all_ranks(const ng_taxman_range *range);
ng_status ng_taxman_distribute_chains(ng_taxman_range *range, ng_error *error);

/* One board. Each rank has a search, and an idle one is given a branch by a busy one. */
typedef struct {
    ng_taxman_search *search;
    ng_team *team; /* NULL unless other ranks take part */
} ng_taxman_shared_search;

ng_status ng_taxman_distribute_search(ng_taxman_shared_search *shared, const bool *gone,
                                      const ng_runner *runner, ng_error *error);
ng_status ng_taxman_run_shared_search(const ng_taxman_shared_search *shared, double deadline,
                                      ng_error *error);
json_t *ng_taxman_list_shared_branches(const ng_taxman_shared_search *shared);
/* Closes the search, if there is one. */
void ng_taxman_end_shared_search(ng_taxman_shared_search *shared);

/* A certificate. Each rank has a prover, and all their pieces come to the leader's. */
typedef struct {
    ng_taxman_prover *prover;
    ng_team *team; /* NULL until other ranks take part; the caller releases it */
    uint64_t rounds;
    bool others_have_work;
} ng_taxman_shared_proof;

ng_status ng_taxman_run_shared_proof(ng_taxman_shared_proof *shared, const ng_runner *runner,
                                     double deadline, ng_error *error);
/* Ends every piece that is under way. */
ng_status ng_taxman_finish_shared_pieces(ng_taxman_shared_proof *shared, ng_error *error);

#endif
