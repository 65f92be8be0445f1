/* One step of the engine. */
#ifndef NG_HEAP_STEP_H
#define NG_HEAP_STEP_H

#include "core/heap/window/window.h"

/* Settles the window that was last asked about, and asks about the next, up to `last` at most. So
 * not every step decides more heaps. */
ng_status ng_heap_step(ng_heap_window *window, uint64_t last, ng_error *error);

#endif
