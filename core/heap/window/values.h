/* What is known of the heaps. A heap's *value* is its nim-value, or in a table of outcomes 0 if it
 * is cold and 1 if not. */
#ifndef NG_HEAP_VALUES_H
#define NG_HEAP_VALUES_H

#include "base/bits.h"

/* One of the two arrays is NULL. */
typedef struct {
    uint64_t *wins; /* a bit for each heap */
    uint16_t *nim_values;
    uint64_t end; /* the heaps below this are decided */
} ng_heap_decided;

static inline uint32_t ng_heap_value(const ng_heap_decided *decided, uint64_t n) {
    return decided->wins ? ng_bit(decided->wins, n) : decided->nim_values[n];
}

/* What all the blocks of one window go by. A heap from known.end on has its value in a *cell*.
 * For outcomes, the cells are a ring of bytes, and one more that is always cold. For nim-values
 * they are the table itself, from known.end on. */
typedef struct {
    ng_heap_decided known;
    uint8_t *ring;
    uint32_t ring_size;    /* a power of 2 */
    uint32_t most_pending; /* words in a block's list */
    /* For outcomes, the cells of each pending move; for nim-values, the words of `seen` for each
     * heap. It starts as small as it can be, and a window that needs more is asked about again. */
    uint32_t width;
} ng_heap_view;

static inline uint32_t ng_heap_cell(const ng_heap_view *view, uint64_t n) {
    return (uint32_t)(view->ring ? n & (view->ring_size - 1) : n - view->known.end);
}

#endif
