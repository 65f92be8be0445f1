/* What the compiler can prove of a column. A fault must be reported whatever the order of the work,
 * so moves are skipped only in a formula that is proven to have none. */
#ifndef NG_HEAP_BOUNDS_H
#define NG_HEAP_BOUNDS_H

#include "core/formula/formula.h"

typedef struct {
    double least, most;
    double excess; /* the most by which it exceeds the heap */
    bool may_fail;
} ng_heap_bounds;

/* Past 2^53 these are not exact, so it then has no bounds and may fail. */
ng_heap_bounds ng_heap_between(double least, double most, double excess);

ng_heap_bounds ng_heap_unbounded(void);

/* Of either one. */
ng_heap_bounds ng_heap_either(ng_heap_bounds a, ng_heap_bounds b);

/* Of what ng_whole_apply gives. */
ng_heap_bounds ng_heap_bounds_of(ng_operation operation, ng_heap_bounds a, ng_heap_bounds b);

#endif
