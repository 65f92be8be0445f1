/* What is known of the heaps. A heap's *value* is its nim-value, or in a table of outcomes 0 if it
 * is cold and 1 if not. */
#ifndef NG_HEAP_VALUES_H
#define NG_HEAP_VALUES_H

#include "base/bits.h"

#include <assert.h>
#include <stdatomic.h>

enum { NG_HEAP_UNKNOWN = UINT16_MAX };

/* One of the two arrays is NULL. */
typedef struct {
    uint64_t *wins; /* a bit for each heap */
    uint16_t *nim_values;
    uint64_t end; /* the heaps below this are decided */
} ng_heap_decided;

static inline uint32_t ng_heap_value(const ng_heap_decided *decided, uint64_t n) {
    return decided->wins ? ng_bit(decided->wins, n) : decided->nim_values[n];
}

/* A value in the window. One thread writes it while others may read it. */
typedef _Atomic uint16_t ng_heap_cell;

static inline uint32_t ng_heap_read(const ng_heap_cell *cell) {
    return atomic_load_explicit(cell, memory_order_relaxed);
}

static inline void ng_heap_write(ng_heap_cell *cell, uint32_t value) {
    atomic_store_explicit(cell, (uint16_t)value, memory_order_relaxed);
}

#endif
