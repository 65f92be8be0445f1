/* What it costs to change an element: a shortest path in the exchange graph. */
#ifndef NG_TAXMAN_BOUND_PATHS_H
#define NG_TAXMAN_BOUND_PATHS_H

#include "core/taxman/bound/relaxation.h"

/* Picks an unpicked element, or the other way round, at the least loss, and returns that loss. If
 * it would be `budget` or more, returns `budget`. Either way the element's weights move by that
 * much. The exchanges made are listed; there are fewer than the elements. */
int32_t ng_taxman_flip(ng_taxman_relaxation *relaxation, uint32_t element, int32_t budget,
                       ng_taxman_workspace *work, ng_taxman_exchange *made, uint32_t *count);

/* Sets work->prices to what flipping each live element would lose. A price of `budget` or more is
 * proven to be that much. A lower one may overstate the loss. */
void ng_taxman_price(const ng_taxman_relaxation *relaxation, int32_t budget,
                     ng_taxman_workspace *work);

#endif
