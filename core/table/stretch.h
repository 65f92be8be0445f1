/* A *stretch* is a run of decided heaps, in whichever of three forms its engine keeps. Questions
 * work on a stretch at a time, and so cost no more than they would inside the engine. */
#ifndef NG_TABLE_STRETCH_H
#define NG_TABLE_STRETCH_H

#include "base/bits.h"
#include "base/list.h"

/* The heaps in a chunk of the digest of outcomes. No more bits than that are counted at once. */
#define NG_CHUNK (UINT64_C(1) << 24)

typedef struct {
    uint64_t first, end;
    uint64_t origin; /* the heap of the first bit or value; for bits, a multiple of 64 */
    /* It has one of these two, or else is a list of its cold heaps. */
    const uint64_t *wins;   /* a bit for each heap */
    const uint16_t *values; /* 0 for a cold heap */
    uint32_t largest;       /* no value is above this */
    const uint64_t *cold;
    size_t cold_count;
} ng_stretch;

static inline bool ng_stretch_is_list(const ng_stretch *stretch) {
    return !stretch->wins && !stretch->values;
}

static inline uint32_t ng_stretch_value(const ng_stretch *stretch, uint64_t n) {
    if (stretch->wins) return ng_bit(stretch->wins, n - stretch->origin);
    if (stretch->values) return stretch->values[n - stretch->origin];
    const size_t place = ng_count_below(stretch->cold, stretch->cold_count, n);
    return place == stretch->cold_count || stretch->cold[place] != n;
}

/* The part from `first`, which it must hold, up to `end`. */
ng_stretch ng_stretch_part(const ng_stretch *whole, uint64_t first, uint64_t end);

enum { NG_BATCH = 1024 };

/* Puts its next hot heaps, or cold ones, in `heaps`, and moves its `first` past them. Returns how
 * many; there may be none before the stretch is used up. */
size_t ng_stretch_take(ng_stretch *stretch, bool hot, uint64_t heaps[NG_BATCH]);

/* Adds the cold heaps to counts[n % modulus]; or the hot ones, which needs bits. */
void ng_stretch_count(const ng_stretch *stretch, bool hot, uint32_t modulus, uint64_t *counts,
                      uint32_t threads);

#endif
