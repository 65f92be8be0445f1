/* Decides a block of rows by divide and conquer. A move of length s can be applied s heaps ahead,
 * so all earlier cold positions are applied to the whole block in one parallel step. Then each
 * quarter in turn gets those of the quarters before it, and so on down to rows that can be settled.
 */
#ifndef NG_SUB_COLD_BLOCKS_H
#define NG_SUB_COLD_BLOCKS_H

#include "core/subtraction/cold/settle.h"
#include "core/subtraction/partners.h"

/* The caller sets the first fields, and the first ones of `planes` and `moves`. */
typedef struct {
    uint32_t threads;
    const ng_sub_partners *partners; /* NULL if alone */
    uint64_t first_cold;             /* in misère play, the heaps below the least move are hot */
    uint64_t *hot;                   /* room for the largest block, row by row */
    uint64_t *row_ends;              /* and for a number for each row */
    ng_sub_planes planes;
    ng_sub_moves_by_class moves;
    ng_sub_settler settler;
    uint16_t *counts; /* room for each tile that it settles at once */

    uint64_t first_row, rows; /* of the last block */
    uint64_t cold_in_a_row;   /* of the last that were settled */
    uint32_t rows_in_order;   /* before the settler is tried again */
} ng_sub_blocks;

/* Decides some rows that the planes have room for, and adds them. Partners all call it together. */
void ng_sub_blocks_decide(ng_sub_blocks *blocks, uint64_t rows);

/* Adds the last block's cold positions to a list, in order, each times `scale`. */
void ng_sub_blocks_list(const ng_sub_blocks *blocks, uint64_t scale, ng_list *cold);

#endif
