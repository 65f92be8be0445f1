/* One thread's working memory for a relaxation. */
#ifndef NG_TAXMAN_BOUND_WORKSPACE_H
#define NG_TAXMAN_BOUND_WORKSPACE_H

#include "base/heap.h"
#include "core/taxman/arena.h"

typedef struct {
    /* For a shortest path: each element's label and the one before it, and those with a label. */
    uint64_t *labels;
    uint32_t *before, *reached, reached_count;
    ng_heap heap;
    /* For pricing. */
    int32_t *prices, *distances[2], *keys;
    uint64_t *on_cycles; /* the elements that may lie on a cheap cycle */
    /* For a pivot, for dropping spares, and for contracting. */
    uint64_t *rows, *basis;
    uint32_t *basis_starting_at, *old_names, *new_names;
} ng_taxman_workspace;

#define NG_TAXMAN_UNREACHED UINT64_MAX /* the label of every element between searches */

void ng_taxman_workspace_init(ng_taxman_workspace *work, uint32_t n, ng_taxman_arena *arena);

#endif
