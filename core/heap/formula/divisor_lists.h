/* The small divisors of each heap of a block, in rising order. They serve for any number that is in
 * the block or divides one of its heaps, so few numbers are factored from nothing. */
#ifndef NG_HEAP_DIVISOR_LISTS_H
#define NG_HEAP_DIVISOR_LISTS_H

#include "base/bytes.h"
#include "core/formula/whole.h"
#include "core/heap/formula/program.h"
#include "core/heap/window/pending.h"

/* It starts as all zero. */
typedef struct {
    uint64_t first; /* the block's; the lists are made when they are first needed */
    uint32_t count;
    bool are_made;
    ng_bytes divisors; /* of 32 bits each */
    uint32_t starts[NG_HEAP_LARGEST_BLOCK + 1];
    uint8_t skips[NG_HEAP_LARGEST_BLOCK + 1];
    int64_t heaps[NG_HEAP_ROWS], items[NG_HEAP_ROWS];
} ng_heap_divisor_lists;

/* Rising numbers from 1, among which are all the divisors of a positive x up to its square root.
 * The last is UINT32_MAX. NULL if x is not such a number for this heap, or memory ran out. */
const uint32_t *ng_heap_candidates(ng_heap_divisor_lists *lists, int64_t x, int64_t heap);

/* Gives `scratch` the factors of x, if those can be had from the lists. */
void ng_heap_lend_factors(ng_heap_divisor_lists *lists, int64_t x, int64_t heap,
                          ng_scratch *scratch);

/* For a quotient of two whole numbers below 2^52, which is whole only if it is exact. */
static inline bool ng_is_whole_double(double x) { return (double)(int64_t)x == x; }

#endif
