/* Neighbouring boards have much the same best games, so a better game on one is tried on the next,
 * up and down, for as long as it does better there too. These are for full boards. */
#ifndef NG_TAXMAN_NEIGHBOURS_H
#define NG_TAXMAN_NEIGHBOURS_H

#include "core/taxman/range/range.h"

/* Passes each game that is new to the open boards on both sides. A board that has not been begun
 * gets one only by a reduction. A game that beats a board's bound is NG_MISMATCH. */
ng_status ng_taxman_pass_games(const ng_taxman_range *range, ng_error *error);

#endif
