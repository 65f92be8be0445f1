/* The double check of periods. Each heap marks those that can move to it, and a rolling hash finds
 * the last window's copy. It shares no step with the lanes, or with a batch's own loop. */
#ifndef NG_SUB_PERIOD_CHECK_H
#define NG_SUB_PERIOD_CHECK_H

#include "core/subtraction/period/pattern.h"

/* One thread's, which it keeps from set to set. It starts as zero, but for the runner. */
typedef struct {
    const ng_runner *runner;
    ng_bytes values, reached;
} ng_sub_period_checker;

void ng_sub_period_checker_free(ng_sub_period_checker *checker);

static inline uint64_t ng_sub_period_check_bytes(uint64_t heaps, uint64_t largest_move) {
    return 2 * heaps + 16 * largest_move;
}

/* Gives the periods that so many heaps prove: of the outcomes, and of the nim-values if they are
 * wanted. Returns NG_STOPPED or NG_NO_MEMORY, with no message. */
ng_status ng_sub_check_periods(ng_sub_period_checker *checker, ng_list moves, uint64_t heaps,
                               bool nim_values, ng_sub_both_periods *found);

#endif
