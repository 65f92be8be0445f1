/* A heap game's table, and the engine that extends it. */
#ifndef NG_HEAP_TABLE_H
#define NG_HEAP_TABLE_H

#include "core/heap/fingerprint.h"
#include "core/heap/game.h"
#include "core/heap/window/window.h"
#include "core/runtime/journal.h"

struct ng_heap_table {
    ng_runner runner;
    ng_journal journal;
    ng_heap_window window;
    ng_heap_game_copy own;
    uint64_t limit;
    uint64_t wanted;      /* the last heap that the question being asked needs */
    uint64_t checked;     /* the heaps below this have had the check that the run asks for */
    bool has_fingerprint; /* which only a user's rule needs, and only in a checkpoint */
    ng_heap_fingerprint fingerprint;
    uint64_t saved_digest, saved_end; /* of the checkpoint's fingerprint */
};

/* Computes up to `last`, and a little past it. A time limit starts afresh only if `is_new_call`. */
ng_status ng_heap_reach(ng_heap_table *table, uint64_t last, bool is_new_call, ng_error *error);

#endif
