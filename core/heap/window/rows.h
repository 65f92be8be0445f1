/* Judges many moves at once, as ng_heap_offer does one. */
#ifndef NG_HEAP_ROWS_H
#define NG_HEAP_ROWS_H

#include "core/heap/window/moves.h"

/* Row i is a move from heaps[i] that leaves left[j][i], for each j below the view's width, or just
 * left[0][i] for nim-values. Those are below its heap. A row with one below 0 is no move. */
void ng_heap_offer_rows(ng_heap_moves *moves, const int64_t *heaps, const int64_t *const *left,
                        size_t rows);

#endif
