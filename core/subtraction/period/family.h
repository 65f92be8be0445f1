/* The sets of a sweep, one after another. */
#ifndef NG_SUB_PERIOD_FAMILY_H
#define NG_SUB_PERIOD_FAMILY_H

#include "core/subtraction/period/batch.h"

typedef struct {
    uint64_t count, largest; /* of all the sets, and of all their moves */
    uint64_t taken;
    /* For a checkpoint. It omits where a family that is made ends, so a longer one extends it. */
    char name[48];
    ng_list next;       /* of a family that is made */
    ng_sub_sets listed; /* of any other */
} ng_sub_family;

/* Free it even if this fails. */
ng_status ng_sub_family_init(ng_sub_family *family, const ng_sub_sweep_task *task, ng_error *error);
void ng_sub_family_free(ng_sub_family *family);

/* Adds the next sets to `sets`, until it has `wanted` or the family ends. */
void ng_sub_family_take(ng_sub_family *family, ng_sub_sets *sets, uint64_t wanted);

#endif
