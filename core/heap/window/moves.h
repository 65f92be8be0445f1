/* Receives a rule's moves from the heaps of one block. It judges each at once if it knows the heaps
 * that the move leaves, and otherwise keeps it as pending. Or it only lists one heap's moves. */
#ifndef NG_HEAP_MOVES_H
#define NG_HEAP_MOVES_H

#include "core/formula/whole.h"
#include "core/heap/window/pending.h"
#include "core/runtime/runner.h"
#include "numgames/heap.h"

enum {
    NG_HEAP_MOST_LISTED = 1 << 26, /* words */
    NG_HEAP_SLOW_WORK = 1 << 10,   /* as rows, for a step that may have a large number to factor */
};

struct ng_heap_moves {
    const ng_heap_game *game;
    const ng_runner *runner;
    const ng_heap *heap;
    ng_heap_view view;
    ng_heap_block *block; /* NULL if it only lists */
    ng_heap_pending pending;
    ng_list listed; /* each move's count of heaps, and then those heaps */

    /* Of the first fault. NG_STOPPED is for a block that must be asked about again: as a smaller
     * one, with a greater width, or when the run goes on. */
    ng_status status;
    ng_error error;
    uint64_t failed_heap;
    bool is_overfull;
    uint32_t needed_width;

    uint64_t unpolled; /* work since it last looked for a stop */
    ng_scratch scratch;
    uint8_t wins[NG_HEAP_LARGEST_BLOCK + 1], has_move[NG_HEAP_LARGEST_BLOCK];
    uint64_t divisors[NG_MOST_DIVISORS];
};

/* Gets it ready for a block whose heaps are set, or with NULL for a list. */
void ng_heap_moves_begin(ng_heap_moves *moves, const ng_heap_view *view, ng_heap_block *block);

static inline void ng_heap_ask(ng_heap_moves *moves, const ng_heap *heap) {
    const ng_heap_rule *const rule = moves->game->rule;
    moves->heap = heap;
    rule->offer_moves(rule->context, heap, moves);
}

/* Counts some work. A formula's loops ask it, since one heap may take any time. */
static inline bool ng_heap_may_go_on(ng_heap_moves *moves, uint64_t work) {
    enum { BETWEEN_POLLS = 1 << 16 };
    if ((moves->unpolled += work) > BETWEEN_POLLS && moves->status == NG_OK) {
        moves->unpolled = 0;
        if (ng_runner_should_stop(moves->runner))
            moves->status = NG_FAIL(&moves->error, NG_STOPPED, "stopped");
    }
    return moves->status == NG_OK;
}

/* Whether the block's list has room for so many more pending moves. If not, it is given up. */
static inline bool ng_heap_has_room(ng_heap_moves *moves, size_t count) {
    if (moves->pending.count + count * ng_heap_move_words(&moves->view) <= moves->view.most_pending)
        return true;
    moves->is_overfull = true;
    moves->status = NG_STOPPED;
    return false;
}

#endif
