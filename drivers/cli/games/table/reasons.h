/* Prints a position's moves. With --why each is a *reason*: a winning move and what it leaves, or a
 * losing one with the reply that beats it. */
#ifndef NG_CLI_TABLE_REASONS_H
#define NG_CLI_TABLE_REASONS_H

#include "drivers/cli/output/rows.h"
#include "numgames/table.h"

/* What a move takes: a number, or where the opponent chooses, a list of them. */
json_t *amounts_of(const ng_move *move, const uint64_t *heaps);
void print_amounts(output *out, const ng_move *move, const uint64_t *heaps);

/* The move as a sentence, with no full stop. */
void print_move(output *out, const ng_move *move, const uint64_t *heaps);

json_t *reasons_of(const ng_position *position, const uint64_t *heaps);

/* As text or CSV. */
void print_reasons(row_writer *rows, const ng_position *position, const uint64_t *heaps);

#endif
