/* The next block of heaps, for the method by move, and all that deciding it reads. */
#ifndef NG_SUB_NIM_BLOCK_H
#define NG_SUB_NIM_BLOCK_H

#include "core/subtraction/nim/kernel/mex.h"
#include "core/subtraction/nim/store.h"
#include "core/subtraction/partners.h"

enum {
    NG_SUB_BLOCK_MOST_GROUPS = 768,
    NG_SUB_BLOCK_NEIGHBOURS =
        6, /* groups that a thread takes at once, since they share cache lines */
    NG_SUB_BLOCK_MOST_BANDS = (UINT16_MAX + 1) / NG_SUB_BAND,
    NG_SUB_THREADS_TO_MARK_AHEAD = 3,
};

typedef struct {
    const ng_sub_partners *partners;
    uint32_t threads;
    ng_sub_mark_kernel *mark;
    uint64_t limit, groups, block;

    ng_list moves;
    ng_sub_short_moves shortest;
    /* For each group, how many moves can land in the block; the last is all below a block. */
    size_t within[NG_SUB_BLOCK_MOST_GROUPS];
    uint32_t *near_moves; /* those */
    bool guesses;         /* in this block */

    uint64_t done; /* heaps, in whole blocks */
    uint32_t largest;
    ng_sub_value_store store;
    size_t run_count;                /* of the store's, for this block */
    uint16_t *first_block;           /* the first block */
    uint16_t *values;                /* of a step, after the block before it */
    uint64_t filled;                 /* of those */
    size_t first_new;                /* the first move that the block's first heap lacks */
    ng_sub_band *all_bands;          /* room for any one group's, and then for two blocks' */
    ng_sub_band *seen;               /* the bands of each group in turn */
    bool has_marks;                  /* in `seen`, for the moves of two blocks or more */
    size_t bands;                    /* that the threads mark */
    uint32_t bits[2 * NG_SUB_GROUP]; /* of the last two groups' values, while they are few */
} ng_sub_nim_block;

static inline size_t ng_sub_bands_for(uint32_t largest) {
    return 2 * ((size_t)largest / (2 * NG_SUB_BAND) + 1);
}

/* Puts the values of the block after `done` at `filled`, and raises `largest`. */
void ng_sub_nim_decide_block(ng_sub_nim_block *method);

#endif
