/* Ways to play well without a proof. docs/taxman.md defines them. */
#ifndef NG_TAXMAN_STRATEGIES_H
#define NG_TAXMAN_STRATEGIES_H

#include "core/runtime/runner.h"
#include "core/taxman/board.h"
#include "numgames/taxman.h"

/* The strategies that choose one move at a time, from max-pick to one-tax. */
ng_status ng_taxman_play_by_rule(ng_taxman_strategy rule, uint32_t n, const bool *removed,
                                 ng_runner *runner, uint32_t *picks, uint32_t *count,
                                 ng_error *error);

/* These choose a playable set, in `picked`, which starts empty. If they stop, it is still playable.
 */
ng_status ng_taxman_born_free(const ng_taxman_board *board, bool *picked, ng_error *error);
ng_status ng_taxman_greedy(const ng_taxman_board *board, ng_runner *runner, bool *picked,
                           ng_error *error);
ng_status ng_taxman_local_search(const ng_taxman_board *board, uint64_t seed, ng_runner *runner,
                                 bool *picked, ng_error *error);

#endif
