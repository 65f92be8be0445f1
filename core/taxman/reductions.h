/* What is known about full boards without a search, up to the size that a search takes.
 * docs/taxman-method.md has the proofs. */
#ifndef NG_TAXMAN_REDUCTIONS_H
#define NG_TAXMAN_REDUCTIONS_H

#include "core/taxman/board.h"

/* Sets the picks in layers 1 and 2: the largest prime, and the heaviest forest. Returns whether all
 * of them are above n/2, in which case some best game has just these. */
bool ng_taxman_settle_low_layers(const ng_taxman_board *board, bool *picks);

/* Turns a best game on n - 1 into one on n, if a shortcut applies; if it returns false, it has
 * spoiled the game. `picks` has room for n. */
bool ng_taxman_extend_best_game(const ng_taxman_board *board, bool *picks);

/* No game on n that makes all the picks in `given` beats the best on n - 1 by more than `gain`. */
typedef struct {
    uint32_t gain;
    uint32_t given[4], given_count;
} ng_taxman_ceiling;

/* For a number that need be on no board. */
uint32_t ng_taxman_layer_of(uint32_t m);

bool ng_taxman_may_have_ceiling(uint32_t n);

/* Returns whether the theorem for boards 8p, or for 12p, applies. */
bool ng_taxman_find_ceiling(const ng_taxman_board *board, ng_taxman_ceiling *ceiling);

#endif
