/* Settles the moves within one row, once every earlier cold position has made its heaps hot. This
 * is the part of the sparse engine that runs on one thread. */
#ifndef NG_SUB_COLD_ROW_H
#define NG_SUB_COLD_ROW_H

#include "core/subtraction/cold/moves.h"

/* Start it as all zero. */
typedef struct {
    /* The short moves between the linked planes, which include all that are not wholly hot. */
    bool is_linked[NG_SUB_MOST_PLANES];
    ng_list from[NG_SUB_MOST_PLANES], to[NG_SUB_MOST_PLANES];
    uint64_t link_count;
    uint32_t rows_to_push; /* before guessing is tried again */
    bool out_of_memory;
    /* A tile of zeros, and then the guess, for each plane. */
    _Alignas(64) uint64_t guess[(2 * NG_SUB_MOST_PLANES + 1) * NG_SUB_TILE_WORDS];
} ng_sub_row_solver;

void ng_sub_row_solver_free(ng_sub_row_solver *solver);

/* Forgets which planes have had cold positions, since they thin out. */
void ng_sub_row_solver_unlink(ng_sub_row_solver *solver);

/* Afterward just the row's cold positions are clear in `hot`, and `counts` has each plane's. */
void ng_sub_solve_row(ng_sub_row_solver *solver, const ng_sub_moves_by_class *moves, uint64_t *hot,
                      uint32_t *counts);

#endif
