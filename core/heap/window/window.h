/* Decides a *window* of neighbouring blocks. Asking the rule is nearly all the work, and needs no
 * outcome that is not known already. So the threads ask about the next window, while one of them
 * *settles* this one: it follows the pending moves in order, at a few loads each. */
#ifndef NG_HEAP_WINDOW_H
#define NG_HEAP_WINDOW_H

#include "core/heap/window/worker.h"

/* A window's blocks. */
typedef struct {
    ng_heap_view view;
    ng_heap_block *blocks;
    uint32_t count;
} ng_heap_stage;

typedef struct {
    const ng_heap_game *game;
    ng_heap_decided decided;
    ng_primes primes;
    ng_heap_program *program;
    uint32_t threads, block_count;
    ng_heap_worker *workers;

    ng_heap_view view;   /* for the next window */
    uint32_t block_size; /* of a window's first block; it follows the rule's cost */
    uint32_t largest_block;
    bool goes_alone; /* the next heap has too many pending moves, so it waits for all before */
    ng_heap_stage asked, next;

    uint64_t faulty_heap; /* the first that can have no value, if one has been met; else 0 */
    ng_status fault_status;
    ng_error fault;
} ng_heap_window;

/* The most that it needs beside the table. */
uint64_t ng_heap_window_bytes(const ng_heap_game *game, uint64_t limit, uint32_t threads);

/* `window` starts as all zero. Free it even if this fails. */
bool ng_heap_window_init(ng_heap_window *window, const ng_heap_game *game, uint64_t limit,
                         const ng_runner *runner);
void ng_heap_window_free(ng_heap_window *window);

#endif
