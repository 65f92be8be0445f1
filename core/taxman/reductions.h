/* What is known about full boards without a search. docs/taxman.md has the proofs. */
#ifndef NG_TAXMAN_REDUCTIONS_H
#define NG_TAXMAN_REDUCTIONS_H

#include "core/taxman/board.h"

/* Sets the picks in layers 1 and 2: the largest prime, and the heaviest forest. Returns whether all
 * of them are above n/2, in which case some best game has just these. `scratch` has room for n + 1.
 */
bool ng_taxman_settle_low_layers(const ng_taxman_board *board, bool *picks, uint32_t *scratch);

/* Turns a best game on n - 1 into one on n, if a shortcut applies; `picks` has room for n. */
ng_status ng_taxman_extend_best_game(const ng_taxman_board *board, bool *picks, bool *extended,
                                     ng_error *error);

#endif
