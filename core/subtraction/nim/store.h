/* Nim-values in pages, at 4, 8 or 16 bits each, as the largest so far needs. They come a block at a
 * time. A page starts with a copy of the block before it, so that any block's worth of heaps lies
 * whole in the page where it ends.
 *
 * A page is dropped once no move can reach it. The largest move reads only the first pages before
 * the run ends, so the others go as soon as the next largest has passed them. */
#ifndef NG_SUB_NIM_STORE_H
#define NG_SUB_NIM_STORE_H

#include "base/list.h"
#include "core/runtime/runner.h"
#include "core/subtraction/nim/kernel/marks.h"

typedef struct {
    uint64_t first, end, room; /* heaps */
    uint32_t bits;
    uint8_t *values; /* NULL if it is a partner's, or no move can reach it any more */
} ng_sub_value_page;

/* The caller sets the first fields. */
typedef struct {
    const ng_runner *runner; /* which says how much memory there is */
    uint64_t other_bytes;    /* that the run needs */
    uint64_t block, heaps;   /* at once, and in all */
    uint64_t reach;          /* the largest move */
    uint64_t next_reach;     /* the one before it */
    uint32_t share, shares;  /* of the pages, only this share is kept */

    ng_sub_value_page *pages;
    size_t page_count, oldest; /* that is kept */
    uint64_t longest_page;     /* heaps */
    ng_sub_move_run *runs;     /* room for one for each page */
} ng_sub_value_store;

void ng_sub_store_free(ng_sub_value_store *store);

/* The peak, if the rest of the heaps have values up to `largest`. */
uint64_t ng_sub_store_bytes(const ng_sub_value_store *store, uint32_t largest);

/* Refuses to go on if that would not fit. */
ng_status ng_sub_store_check_memory(const ng_sub_value_store *store, uint32_t largest,
                                    ng_error *error);

/* Adds the next block. The block before it lies before it. */
ng_status ng_sub_store_add(ng_sub_value_store *store, const uint16_t *values, uint32_t largest,
                           ng_error *error);

/* Sets `runs` to the moves that take the whole of the next block, or of one some blocks later, into
 * pages that are kept here. Returns how many runs there are. */
size_t ng_sub_store_find_runs(ng_sub_value_store *store, const ng_list *moves, uint32_t skipped);

#endif
