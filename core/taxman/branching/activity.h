/* Activity, as SAT solvers use it: how often a number has lately been in a conflict that was
 * branched on. Branching on the same numbers again settles one knot of conflicts before the next is
 * begun. Old conflicts fade because each new one counts for more than the last. */
#ifndef NG_TAXMAN_ACTIVITY_H
#define NG_TAXMAN_ACTIVITY_H

#include "core/taxman/branching/conflicts.h"

#include <math.h>

typedef struct {
    float *sums, total; /* the weight of each number's conflicts, and of all */
    uint32_t n;
} ng_taxman_activity;

static inline ng_taxman_activity ng_taxman_no_activity(uint32_t n, ng_taxman_arena *arena) {
    return (ng_taxman_activity){.sums = NG_TAXMAN_ARRAY(arena, float, n + 1), .total = 1, .n = n};
}

static inline void ng_taxman_note_activity(ng_taxman_activity *activity,
                                           const ng_taxman_conflict *conflict) {
    const float newest_share = 0.01F;
    const float largest_total = 1e20F;
    const float weight = newest_share * activity->total;
    for (uint32_t i = 0; i < conflict->count; i++) activity->sums[conflict->members[i]] += weight;
    activity->total += weight;
    if (activity->total < largest_total) return;
    /* A sum that has faded becomes 0, since arithmetic on subnormal numbers is slow. */
    for (uint32_t m = 0; m <= activity->n; m++)
        activity->sums[m] = activity->sums[m] < 1 ? 0 : activity->sums[m] / activity->total;
    activity->total = 1;
}

/* By how much to scale the effort of leaving m: less for an active number. */
static inline float ng_taxman_inactivity(const ng_taxman_activity *activity, uint32_t m) {
    const float least_share = 0.02F;
    const float power = -0.3F;
    return powf(activity->sums[m] / activity->total + least_share, power);
}

#endif
