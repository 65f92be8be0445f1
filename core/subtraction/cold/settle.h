/* Settles the moves within a few rows, once every earlier cold position has made its heaps hot. The
 * heaps that are left are *candidates*, and nearly all are cold. Sweeps over whole tiles make some
 * *sure* to be, and others hot. For the *suspects* that remain, the threads list each *conflict*:
 * a move to another candidate. One thread then has only those to follow in order. */
#ifndef NG_SUB_COLD_SETTLE_H
#define NG_SUB_COLD_SETTLE_H

#include "core/subtraction/cold/moves.h"

typedef struct {
    uint64_t candidates;
    uint16_t suspects[NG_SUB_MOST_PLANES];
    ng_list conflicts;
} ng_sub_settled_row;

typedef struct {
    const ng_sub_moves_by_class *moves;
    uint64_t most_rows;
    uint64_t *candidates, *sure; /* for each plane, a tile of zeros and then its rows */
    /* For each plane, the short moves from it to planes that have candidates, in rising order. */
    ng_list links[NG_SUB_MOST_PLANES];
    ng_sub_settled_row *rows;
} ng_sub_settler;

/* Free it even if memory runs out, which gives false. */
bool ng_sub_settler_init(ng_sub_settler *settler, const ng_sub_moves_by_class *moves,
                         uint64_t most_rows);
void ng_sub_settler_free(ng_sub_settler *settler);

/* Makes hot all but the cold positions of some whole rows. Returns false, and changes nothing, if
 * they have more than `most` candidates, or too many suspects or conflicts. */
bool ng_sub_settle_rows(ng_sub_settler *settler, uint64_t *hot, uint64_t rows, uint64_t most,
                        uint32_t threads);

/* The same for any one row, by taking its cold positions in order and marking what each reaches.
 * It fails only if memory runs out. */
bool ng_sub_settle_in_order(ng_sub_settler *settler, uint64_t *hot);

#endif
