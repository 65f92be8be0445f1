/* The periods of many small sets. Most repeat within a few hundred heaps, long before an engine
 * would have started, so each thread takes whole sets. Those with small moves go into vector lanes.
 * For any that are left, it follows the rule heap by heap. */
#ifndef NG_SUB_PERIOD_BATCH_H
#define NG_SUB_PERIOD_BATCH_H

#include "base/list.h"
#include "core/subtraction/period/pattern.h"

/* Sets side by side, each in rising order. */
typedef struct {
    ng_list members;
    ng_list ends; /* of each set among the members */
} ng_sub_sets;

static inline ng_list ng_sub_set_at(const ng_sub_sets *sets, size_t index) {
    const size_t start = index ? sets->ends.items[index - 1] : 0;
    return (ng_list){.items = sets->members.items + start,
                     .count = sets->ends.items[index] - start};
}

static inline uint64_t ng_sub_largest_move(ng_list set) {
    return set.count ? set.items[set.count - 1] : 0;
}

void ng_sub_sets_add(ng_sub_sets *sets, ng_list set);
void ng_sub_sets_free(ng_sub_sets *sets);

/* Ranks get these very bytes. */
typedef struct {
    uint64_t limit;      /* the largest heap to look at */
    uint64_t before;     /* sets of the sweep, that come before the batch */
    uint64_t first, end; /* the sets to work on */
    bool is_check;       /* their periods are known, and are to be double-checked */
} ng_sub_batch_task;

typedef struct {
    ng_sub_batch_task task;
    ng_sub_sets sets;
    ng_sub_both_periods *periods; /* for each set; they start as zero */
} ng_sub_batch;

/* The most that a thread needs for sets whose moves go up to `largest`. */
uint64_t ng_sub_batch_bytes(uint64_t limit, uint64_t largest, bool is_checked);

/* Works on this rank's share of the sets, for a fraction of a second. `*reached` is the first of
 * those that it did not finish, or else the task's end. */
ng_status ng_sub_solve_batch(ng_sub_batch *batch, size_t rank, size_t ranks,
                             const ng_runner *runner, size_t *reached, ng_error *error);

#endif
