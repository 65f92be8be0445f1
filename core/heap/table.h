/* Extends a heap game's table window by window, checks it, and keeps the checkpoint. */
#ifndef NG_HEAP_TABLE_H
#define NG_HEAP_TABLE_H

#include "core/heap/fingerprint.h"
#include "core/heap/game.h"
#include "core/heap/window/window.h"
#include "core/runtime/journal.h"

typedef struct {
    ng_runner *runner;
    ng_journal journal;
    ng_heap_window window;
    const ng_heap_game_copy *own;
    uint64_t limit;
    uint64_t wanted;      /* the last heap that the question being asked needs */
    uint64_t checked;     /* the heaps below this have had the check that the run asks for */
    bool has_fingerprint; /* which only a function needs, and only in a checkpoint */
    ng_heap_fingerprint fingerprint;
    uint64_t saved_digest, saved_end; /* of the checkpoint's fingerprint */
} ng_heap_table;

uint64_t ng_heap_peak_bytes(const ng_heap_game *game, uint64_t limit, uint32_t threads);

/* `table` starts as all zero. Stop it, after the runner has finished, even if this fails. */
ng_status ng_heap_table_start(ng_heap_table *table, const ng_heap_game_copy *game, uint64_t limit,
                              ng_runner *runner, ng_error *error);
void ng_heap_table_stop(ng_heap_table *table);

/* Computes up to heap n, and says where the finished heaps now end. */
ng_status ng_heap_reach(ng_heap_table *table, uint64_t n, uint64_t *end, ng_error *error);

#endif
