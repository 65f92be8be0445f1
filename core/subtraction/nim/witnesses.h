/* For a dense set with few values, a few early heaps stand in for all the rest. Heaps are put in
 * classes, by value and residue. A rare class is kept whole. Of a common one only the first heaps
 * are kept, and they are all but sure to be a move below every heap that any of the class could be.
 * That is checked, and not assumed. */
#ifndef NG_SUB_NIM_WITNESSES_H
#define NG_SUB_NIM_WITNESSES_H

#include "core/subtraction/nim/wheel.h"

typedef struct {
    ng_sub_tile_kernel *kernel;
    ng_sub_wheel wheel;
    uint32_t counts[NG_SUB_FEW_VALUES][NG_SUB_WHEEL];
    uint32_t common_values[NG_SUB_WHEEL]; /* for each residue, a bit for each */
    uint32_t value_count;
    ng_list rare[NG_SUB_FEW_VALUES], common[NG_SUB_FEW_VALUES];
    bool out_of_memory;
} ng_sub_witnesses;

void ng_sub_witnesses_free(ng_sub_witnesses *witnesses);

/* Heaps come in order. */
void ng_sub_witnesses_add(ng_sub_witnesses *witnesses, uint64_t heap, uint32_t value);

static inline bool ng_sub_is_common(const ng_sub_witnesses *witnesses, uint64_t heap,
                                    uint32_t value) {
    return witnesses->common_values[heap % NG_SUB_WHEEL] >> value & 1;
}

/* For each heap of a tile, a bit for each value that it reaches among the heaps added, or in any
 * common class, by a move that is no exception to the wheel. False if that cannot be told. */
bool ng_sub_witnesses_reach(const ng_sub_witnesses *witnesses, uint64_t first, uint32_t *bits);

#endif
