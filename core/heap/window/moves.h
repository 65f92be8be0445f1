/* Receives a rule's moves. It judges each at once if it knows the heaps that the move leaves, and
 * otherwise keeps it for later. */
#ifndef NG_HEAP_MOVES_H
#define NG_HEAP_MOVES_H

#include "base/error.h"
#include "core/heap/window/pending.h"
#include "numgames/heap.h"
#include "sieve/factor_table.h"

struct ng_heap_moves {
    const ng_heap_game *game;
    const ng_heap *heap;
    bool has_move, wins;
    uint64_t quick_end; /* a move to below this needs only a look at `decided.wins` */
    ng_heap_decided decided;
    ng_heap_cell *window; /* from the first heap that is not decided */
    uint64_t block_first; /* this thread knows the window from here on */

    ng_list *kept; /* the pending heaps; or if it only lists, each move's count and heaps */
    bool only_lists;
    size_t mask_at; /* in `kept`, for nim-values */
    bool has_unknown;

    ng_status status; /* of the first fault */
    ng_error error;
    uint64_t divisors[NG_MOST_DIVISORS];
};

/* Gets it ready for heaps whose moves end below decided->end, or from `block_first` on. */
void ng_heap_moves_begin(ng_heap_moves *moves, const ng_heap_game *game,
                         const ng_heap_decided *decided, ng_list *kept);

/* Asks the rule about each heap, and writes its value in the window: unknown, if it is pending. */
void ng_heap_judge(ng_heap_moves *moves, const ng_heap *heaps, uint32_t count);

/* Adds every move to `kept`, perhaps more than once, as a count of heaps and then those heaps. */
void ng_heap_list_moves(ng_heap_moves *moves, const ng_heap *heap);

#endif
