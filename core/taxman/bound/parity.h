/* Finds the picks that give the parity bound of a whole board. */
#ifndef NG_TAXMAN_BOUND_PARITY_H
#define NG_TAXMAN_BOUND_PARITY_H

#include "core/runtime/runner.h"
#include "core/taxman/bound/relaxation.h"

/* Solves the relaxation over the layers from `lowest_layer` up. `relaxation` starts as all zero. It
 * gives up if `runner`, unless NULL, says to stop. */
bool ng_taxman_relax(ng_taxman_relaxation *relaxation, const ng_taxman_board *board,
                     uint32_t lowest_layer, ng_taxman_workspace *work, const ng_runner *runner);

/* Marks the picks that give the parity bound. `second_weights`, unless NULL, gets the weight of the
 * second part of each number up to n/2. */
ng_status ng_taxman_relaxed_picks(const ng_taxman_board *board, ng_runner *runner, bool *picked,
                                  int32_t *second_weights, ng_error *error);

#endif
