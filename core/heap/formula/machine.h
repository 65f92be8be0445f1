/* Runs a program over a block of heaps. It knows only whole numbers of 64 bits. Where a column
 * meets anything else, the heaps of its rows are *doubted*, and the formula is then followed to the
 * letter for those. So the machine need not tell a fault from a fraction that would cancel. */
#ifndef NG_HEAP_MACHINE_H
#define NG_HEAP_MACHINE_H

#include "core/heap/formula/program.h"
#include "core/heap/window/moves.h"

enum { NG_HEAP_MACHINE_BYTES = 5 << 20 /* about the most, with its columns and divisor lists */ };

typedef struct ng_heap_machine ng_heap_machine;

/* For one thread. Both must outlast it. NULL if memory ran out. */
ng_heap_machine *ng_heap_machine_new(const ng_heap_program *program, const ng_primes *primes);
void ng_heap_machine_free(ng_heap_machine *machine);

/* Offers the moves from each heap of moves->block. */
void ng_heap_machine_run(ng_heap_machine *machine, ng_heap_moves *moves);

#endif
