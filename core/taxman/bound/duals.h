/* Checks of a bound against a solution of its dual problem. Whatever numbers they are given, what
 * they compute is a true bound, so they rely on nothing that found them. */
#ifndef NG_TAXMAN_BOUND_DUALS_H
#define NG_TAXMAN_BOUND_DUALS_H

#include "core/runtime/runner.h"
#include "core/taxman/board.h"

/* Each number has a potential, and each pick must weigh no more than its own and that of any
 * maximal factor together. Their sum is then a bound. One other than `bound` is NG_MISMATCH. */
ng_status ng_taxman_check_potentials(const ng_taxman_board *board, const uint32_t *potentials,
                                     uint64_t bound, ng_error *error);

/* Each number up to n/2 moves some of its weight to its second part. The heaviest independent
 * set of parts is then a bound, as in docs/certificates.md. Any but `bound` is NG_MISMATCH. */
ng_status ng_taxman_check_split(const ng_taxman_board *board, const int32_t *second_weights,
                                uint64_t bound, ng_runner *runner, ng_error *error);

#endif
