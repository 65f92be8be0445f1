/* Checks decided heaps by the definition: it lists all of a heap's moves, and reads their values
 * from the finished table. Neither windows nor a compiled formula play a part. */
#ifndef NG_HEAP_CHECK_H
#define NG_HEAP_CHECK_H

#include "core/heap/window/window.h"

/* Checks every heap from `first` to before `end`. */
ng_status ng_heap_check_all(const ng_heap_window *window, uint64_t first, uint64_t end,
                            ng_error *error);

/* Checks those of them that are sampled: one heap in each 2^14, or part of that, up to `last`. */
ng_status ng_heap_check_sample(const ng_heap_window *window, uint64_t first, uint64_t end,
                               uint64_t last, ng_error *error);

#endif
