/* Finds the longest period among some sets with one largest move. */
#ifndef NG_SUB_PERIOD_SEARCH_H
#define NG_SUB_PERIOD_SEARCH_H

#include "core/subtraction/period/kernel/sieve.h"
#include "core/subtraction/period/places.h"

/* As a checkpoint keeps it. */
typedef struct {
    uint64_t period, place;
} ng_sub_record;

static inline bool ng_sub_beats(ng_sub_record a, ng_sub_record b) {
    return a.period != b.period ? a.period > b.period : a.place < b.place;
}

/* Ranks get these very bytes. */
typedef struct {
    uint64_t size; /* of the sets; or 0 for all */
    uint64_t largest;
    uint64_t first, end; /* places */
    uint64_t threads;    /* on all the ranks, roughly */
    double seconds;      /* after which it starts on no more sets */
    ng_sub_record record;
    bool nim_values;
    bool is_check; /* by the double check's method */
} ng_sub_search;

/* For each thread. */
uint64_t ng_sub_search_bytes(void);

/* Replaces the record with any set that beats it, in the share of the places that falls to this
 * rank. Lowers `end` to the first of those that it has not finished, for any reason. */
ng_status ng_sub_search_share(ng_sub_search *search, uint32_t rank, uint32_t ranks,
                              const ng_runner *runner, ng_error *error);

#endif
