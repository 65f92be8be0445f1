/* For a dense set with few values, a few early heaps stand in for all the rest: some witness of a
 * value is all but sure to be a move below each later heap that any heap of that value could be.
 * That is checked for each tile, and not assumed.
 *
 * Heaps are put in classes, by value and residue. A class is rare until every residue that it leads
 * up to has dozens of witnesses. Then it is frequent, and a new heap of it will seldom matter. With
 * hundreds it is common as well, and its heaps are no longer kept. */
#ifndef NG_SUB_NIM_WITNESSES_H
#define NG_SUB_NIM_WITNESSES_H

#include "core/subtraction/nim/wheel.h"

/* For each residue, a bit for each value. */
typedef struct {
    uint32_t values[NG_SUB_WHEEL];
} ng_sub_classes;

typedef struct {
    ng_list by_residue[NG_SUB_WHEEL];
    uint32_t leading_to[NG_SUB_WHEEL]; /* how many of them lead up to each residue */
    ng_list in_turn;                   /* the rare ones, and then one of each other class in turn */
    size_t rare_count;
} ng_sub_value_witnesses;

typedef struct {
    ng_sub_tile_kernel *kernel;
    ng_sub_wheel wheel;
    ng_sub_classes frequent, common;
    ng_sub_value_witnesses of[NG_SUB_FEW_VALUES];
    uint32_t value_count;
    uint32_t unarranged; /* a bit for each value */
    bool out_of_memory;
} ng_sub_witnesses;

void ng_sub_witnesses_free(ng_sub_witnesses *witnesses);

static inline bool ng_sub_is_among(const ng_sub_classes *classes, uint64_t heap, uint32_t value) {
    return classes->values[heap % NG_SUB_WHEEL] >> value & 1;
}

void ng_sub_witnesses_add(ng_sub_witnesses *witnesses, uint64_t heap, uint32_t value);

/* Brings the heaps that were added into use. */
void ng_sub_witnesses_arrange(ng_sub_witnesses *witnesses);

/* For each heap of a tile, a bit for each value that it reaches among the witnesses, by a move that
 * is no exception to the wheel. False unless further heaps of the `assumed` classes, which are the
 * frequent or the common ones, would add no bit. */
bool ng_sub_witnesses_reach(const ng_sub_witnesses *witnesses, const ng_sub_classes *assumed,
                            uint64_t first, uint32_t *bits);

#endif
