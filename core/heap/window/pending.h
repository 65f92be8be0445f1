/* A move is *pending* if it leaves a heap that was not known when the rule was asked. It is kept as
 * the place of its own heap in the block, and then the cell of each heap that it leaves. */
#ifndef NG_HEAP_PENDING_H
#define NG_HEAP_PENDING_H

#include "core/heap/window/values.h"

#include <stddef.h>

enum {
    NG_HEAP_LARGEST_BLOCK = 1 << 15, /* heaps; or for nim-values, words of `seen` */
    NG_HEAP_LARGEST_IN_A_WORD = 62,  /* the last bit of one word stays clear, to end the search */
};

typedef struct {
    uint32_t *words;
    size_t count;
} ng_heap_pending;

typedef struct {
    _Alignas(64) uint64_t first;
    uint32_t count; /* heaps */
    ng_heap_pending pending;
    size_t offered; /* words of pending moves, with those that were dropped */
    uint64_t *seen; /* for each heap, a bit for each nim-value that its moves reach */
} ng_heap_block;

static inline uint32_t ng_heap_move_words(const ng_heap_view *view) {
    return view->ring ? 1 + view->width : 2;
}

static inline uint16_t ng_heap_mex_of_word(uint64_t seen) {
    return (uint16_t)__builtin_ctzll(~seen | UINT64_C(1) << 63);
}

/* Drops the moves of the heaps that win already, and gives the block the rest, in the order of
 * their heaps. */
void ng_heap_keep_pending(ng_heap_block *block, ng_heap_pending offered, const ng_heap_view *view,
                          const uint8_t *wins, uint32_t starts[NG_HEAP_LARGEST_BLOCK]);

/* These follow a block's pending moves in order, once all earlier blocks are settled. The second
 * gives how many heaps it settled, before one whose value is too large for the width or at all. */
void ng_heap_settle_outcomes(const ng_heap_block *block, const ng_heap_view *view);
uint32_t ng_heap_settle_nim_values(const ng_heap_block *block, const ng_heap_view *view);

#endif
