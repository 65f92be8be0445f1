/* Checks decided heaps by the definition: it lists all of a heap's moves, and reads their values
 * from the finished table. Neither windows nor pending heaps play a part. */
#ifndef NG_HEAP_CHECK_H
#define NG_HEAP_CHECK_H

#include "core/heap/window/window.h"

/* Lists a heap's moves in worker->listed, with its factors from trial division. */
ng_status ng_heap_moves_from(const ng_heap_window *window, ng_heap_worker *worker, uint64_t n,
                             ng_error *error);

/* Checks one heap in each few thousand from `first` to before `end`, or else all of them. */
ng_status ng_heap_check(const ng_heap_window *window, uint64_t first, uint64_t end, bool all,
                        ng_error *error);

/* As ng_heap_moves_from, given the heap's factors. */
ng_status ng_heap_list_all_moves(const ng_heap_window *window, ng_heap_worker *worker, uint64_t n,
                                 const ng_factors *factors, ng_error *error);

#endif
