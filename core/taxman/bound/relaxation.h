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
#include "base/heap.h"
#include "core/runtime/runner.h"
#include "core/taxman/board.h"

#include <stddef.h>

enum { NG_TAXMAN_FAR = 1 << 29 /* more than any loss */ };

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

/* One thread's working memory for shortest paths. */
typedef struct {
    uint64_t *labels, *rows, *basis;
    uint32_t *before, *reached, reached_count;
    int32_t *prices, *distances[2];
    ng_heap heap;
} ng_taxman_paths;

bool ng_taxman_paths_init(ng_taxman_paths *paths, uint32_t n);
void ng_taxman_paths_free(ng_taxman_paths *paths);

size_t ng_taxman_relaxation_bytes(uint32_t n);

/* Solves the relaxation over the layers from `lowest_layer` up. `relaxation` starts as all zero. It
 * gives up if `runner`, unless NULL, says to stop. */
bool ng_taxman_relax(ng_taxman_relaxation *relaxation, const ng_taxman_board *board,
                     uint32_t lowest_layer, ng_taxman_paths *paths, const ng_runner *runner);
void ng_taxman_relaxation_free(ng_taxman_relaxation *relaxation);

/* Marks the picks that give the parity bound. */
ng_status ng_taxman_relaxed_picks(const ng_taxman_board *board, ng_runner *runner, bool *picked,
                                  ng_error *error);

/* Fixes the picked, or the unpicked, spares that others of their kind can stand in for; returns how
 * many. That changes nothing for the numbers. */
uint32_t ng_taxman_drop_spares(ng_taxman_relaxation *relaxation, ng_taxman_paths *paths,
                               bool picked);

/* Makes `to` hold just the live elements of `from`, reusing its memory. */
bool ng_taxman_contract(ng_taxman_relaxation *to, const ng_taxman_relaxation *from, uint32_t n,
                        ng_taxman_paths *paths);

/* Doing this again with `out` and `in` swapped, and the same elements live, undoes it. */
void ng_taxman_pivot(ng_taxman_relaxation *relaxation, ng_taxman_exchange exchange,
                     ng_taxman_paths *paths);

/* Picks an unpicked element, or the other way round, at the least loss, and returns that loss. If
 * it would be `budget` or more, returns `budget`. Either way the element's weights move by that
 * much. The exchanges made are listed; there are fewer than the elements. */
int32_t ng_taxman_flip(ng_taxman_relaxation *relaxation, uint32_t element, int32_t budget,
                       ng_taxman_paths *paths, ng_taxman_exchange *made, uint32_t *count);

/* Sets paths->prices to what flipping each live element would lose. A price of `budget` or more is
 * proven to be that much. A lower one may overstate the loss. */
void ng_taxman_price(const ng_taxman_relaxation *relaxation, int32_t budget,
                     ng_taxman_paths *paths);

static inline uint64_t *ng_taxman_row(const ng_taxman_relaxation *relaxation, uint32_t side,
                                      uint32_t element) {
    return relaxation->graph[side] + (size_t)element * relaxation->words;
}

/* The bytes from `live` on that a branch changes, other than by pivots. */
static inline size_t ng_taxman_state_bytes(const ng_taxman_relaxation *relaxation) {
    return relaxation->words * sizeof(uint64_t) + 2 * (size_t)relaxation->size * sizeof(int32_t);
}

#endif
