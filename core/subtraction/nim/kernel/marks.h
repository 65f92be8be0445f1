/* The kernel for nim-values: which values do some moves reach from each of a group of heaps? */
#ifndef NG_SUB_MARKS_H
#define NG_SUB_MARKS_H

#include "numgames/run.h"

#include <stddef.h>
#include <stdint.h>

enum {
    NG_SUB_GROUP = 32 /* heaps */,
    NG_SUB_BAND = 16 /* values */,
    NG_SUB_MOST_NEIGHBOURS = 16 /* groups */
};

/* Value v, reached from the group's heap i, is bit v % 16 of heap i in band v / 16. */
typedef struct {
    _Alignas(64) uint16_t heaps[NG_SUB_GROUP];
} ng_sub_band;

/* Moves that all land in one array of values. A move lands at index `origin` less the move. */
typedef struct {
    const uint8_t *values; /* packed, with a word to spare after the last */
    uint32_t bits;         /* for each: 4, 8 or 16 */
    uint64_t origin;
    const uint64_t *moves;
    size_t count;
} ng_sub_move_run;

/* Neighbouring groups, counted from each run's origin. Their bands are an even number, and cover
 * every value. */
typedef struct {
    ng_sub_band *seen; /* the bands of each in turn */
    size_t bands;
    uint64_t first, count;
} ng_sub_groups;

/* Adds to their marks. */
typedef void ng_sub_mark_kernel(ng_sub_groups groups, const ng_sub_move_run *runs,
                                size_t run_count);

ng_sub_mark_kernel ng_sub_mark_portable, ng_sub_mark_avx2, ng_sub_mark_avx512;

static inline ng_sub_mark_kernel *ng_sub_mark_kernel_for(ng_kernel kernel) {
    switch (kernel) {
#ifdef __x86_64__
    case NG_KERNEL_AVX2: return ng_sub_mark_avx2;
    case NG_KERNEL_AVX512: return ng_sub_mark_avx512;
#endif
    default: return ng_sub_mark_portable;
    }
}

#endif
