/* What one thread needs to ask a rule about a block, or about one heap. */
#ifndef NG_HEAP_WORKER_H
#define NG_HEAP_WORKER_H

#include "core/heap/formula/machine.h"
#include "core/heap/window/factorize.h"

typedef struct {
    ng_heap_moves moves;
    const ng_primes *primes;
    ng_heap_machine *machine;               /* NULL unless the rule is a formula */
    uint32_t starts[NG_HEAP_LARGEST_BLOCK]; /* for sorting */
    ng_heap heaps[NG_HEAP_BATCH];
    uint64_t entries[NG_HEAP_LARGEST_BLOCK + 1];
} ng_heap_worker;

/* Leaves each heap of a block with what known heaps say of it, and its pending moves in order.
 * worker->moves says why it failed. */
ng_status ng_heap_ask_block(ng_heap_worker *worker, const ng_heap_view *view, ng_heap_block *block);

/* A heap, with its factors from trial division if the rule needs them. */
ng_heap ng_heap_alone(const ng_heap_worker *worker, const ng_primes *primes, uint64_t n);

/* Lists all of a heap's moves in worker->moves.listed. */
ng_status ng_heap_list_moves(ng_heap_worker *worker, const ng_heap *heap, ng_error *error);

#endif
