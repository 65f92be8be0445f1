/* The double checks of periods, in which each heap marks those that can move to it. They share no
 * step with the lanes, the sieve, or a batch's own loop. */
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

/* Gives the periods that so many heaps prove. Returns NG_STOPPED or NG_NO_MEMORY, with no message.
 */
ng_status ng_sub_check_periods(ng_sub_period_checker *checker, ng_list moves, uint64_t heaps,
                               ng_sub_both_periods *found);

/* One period of a set of small moves, however long, in no memory. It is 0 if it was time to stop.
 */
uint64_t ng_sub_check_period(ng_sub_mask set, bool nim_values, const ng_runner *runner);

#endif
