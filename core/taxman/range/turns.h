/* Which board of a range to work on. While the first open board is quick, the boards go in order.
 * Once it is long, the cheapest task goes first, be it a first look at a board, local search on one
 * whose game has not yet stood for long, or a proof. So games are good before a long proof starts
 * from them, and a range that is cut short has proven all that it could. */
#ifndef NG_TAXMAN_TURNS_H
#define NG_TAXMAN_TURNS_H

#include "core/taxman/range/range.h"

typedef struct {
    uint32_t n;
    bool for_games, afresh;
    uint64_t least_nodes;
    double most_left; /* past those nodes, the turn ends once more than this many are forecast */
} ng_taxman_turn;

bool ng_taxman_goes_in_order(const ng_taxman_range *range);

/* Out of order, this first passes games on, and proves the boards that reductions reach. */
ng_status ng_taxman_choose_turn(const ng_taxman_range *range, ng_taxman_turn *turn,
                                ng_error *error);

bool ng_taxman_turn_is_over(const ng_taxman_turn *turn, const ng_taxman_search *search);

#endif
