/* Brian Chess's parity bound: the heaviest set of picks that is independent in two binary matroids,
 * one for each parity of layer.
 *
 * Each matroid is held as its fundamental graph: a picked element is joined to the unpicked ones
 * that could replace it. A spare of weight 0 for each coordinate keeps the picks a basis. A number
 * above n/2, like a spare, is on one side only. A number on both has its weight split between them,
 * so that no single exchange on either side gains; that proves the picks the heaviest, and keeps
 * every step of a shortest path non-negative. */
#ifndef NG_TAXMAN_RELAXATION_H
#define NG_TAXMAN_RELAXATION_H

#include "base/bits.h"
#include "core/taxman/board.h"
#include "core/taxman/bound/workspace.h"

#include <assert.h>
#include <stddef.h>

enum { NG_TAXMAN_INFINITY = 1 << 29 /* more than any loss */ };

typedef struct {
    uint32_t size, words;
    uint32_t *numbers;  /* 0 for a spare */
    uint32_t *elements; /* by number; valid only for those that are here */
    uint64_t *picked, *on_side[2], *is_number;
    uint64_t *live; /* the elements not yet fixed; the weights follow it, to be saved with it */
    int32_t *weights[2];
    uint64_t *graph[2];
    void *memory;
    size_t room;
} ng_taxman_relaxation;

/* `out` leaves the picks of one side, and `in` takes its place. */
typedef struct {
    uint32_t side, out, in;
} ng_taxman_exchange;

size_t ng_taxman_relaxation_bytes(uint32_t n);

/* Makes room for this many elements, all live and with no neighbours. `relaxation` starts as all
 * zero, and keeps its memory from one call to the next. */
bool ng_taxman_relaxation_reset(ng_taxman_relaxation *relaxation, uint32_t size, uint32_t n);
void ng_taxman_relaxation_free(ng_taxman_relaxation *relaxation);

/* Fixes the picked, or the unpicked, spares that others of their kind can stand in for. That
 * changes nothing for the numbers. */
void ng_taxman_drop_spares(ng_taxman_relaxation *relaxation, ng_taxman_workspace *work,
                           bool picked);

/* Makes `to` hold just the live elements of `from`, reusing its memory. */
bool ng_taxman_contract(ng_taxman_relaxation *to, const ng_taxman_relaxation *from, uint32_t n,
                        ng_taxman_workspace *work);

/* Doing this again with `out` and `in` swapped, and the same elements live, undoes it. */
void ng_taxman_pivot(ng_taxman_relaxation *relaxation, ng_taxman_exchange exchange,
                     ng_taxman_workspace *work);

static inline uint64_t *ng_taxman_row(const ng_taxman_relaxation *relaxation, uint32_t side,
                                      uint32_t element) {
    return relaxation->graph[side] + (size_t)element * relaxation->words;
}

/* The bytes from `live` on that a branch changes, other than by pivots. */
static inline size_t ng_taxman_state_bytes(const ng_taxman_relaxation *relaxation) {
    return relaxation->words * sizeof(uint64_t) + 2 * (size_t)relaxation->size * sizeof(int32_t);
}

#endif
