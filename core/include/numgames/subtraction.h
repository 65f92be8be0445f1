/* Subtraction games. Players take turns to remove from a heap an amount that belongs to a set.
 * Whoever cannot move loses, or in misère play wins. A heap is cold if the player to move loses.
 * table.h has the questions that other games share.
 *
 * Threads: a set never changes, so any calls may share it and run at once, except the one that
 * frees it. Ownership: a set copies its members, and the caller frees it. What a visitor gets lasts
 * only for that call. */
#ifndef NUMGAMES_SUBTRACTION_H
#define NUMGAMES_SUBTRACTION_H

#include "numgames/formula.h"
#include "numgames/table.h"

NG_BEGIN_API

#define NG_SUB_LIMIT UINT64_C(1000000000000000000) /* for an answer from a period */
#define NG_SUB_ENGINE_LIMIT UINT64_C(100000000000000)
#define NG_SUB_PERIOD_LIMIT UINT64_C(4000000000) /* the heaps that a search for one looks at */

typedef struct ng_sub_set ng_sub_set;

typedef struct {
    const char *name, *oeis, *description;
    /* The first index of the OEIS entry for its cold positions in normal and in misère play, or 0.
     */
    int32_t cold_offsets[2];
} ng_sub_set_info;

/* The built-in sets; NULL past the last. */
const ng_sub_set_info *ng_sub_built_in(size_t index);

/* A built-in set, by its name in any letter case. */
ng_status ng_sub_set_named(ng_sub_set **set, const char *name, ng_error *error);

/* A finite set. Zeros, repeats and disorder change nothing. */
ng_status ng_sub_set_of(ng_sub_set **set, const uint64_t *members, size_t count, ng_error *error);

/* The positive terms of a formula such as "n*(3*n-1)/2", for n = 1, 2, 3 and so on. After the first
 * 20 they must rise, and a formula is refused unless that can be proven. Any other fault that lies
 * far out is found by the call that needs that term. docs/formulas.md has the grammar. */
ng_status ng_sub_set_formula(ng_sub_set **set, const char *formula, ng_error *error);

void ng_sub_set_free(ng_sub_set *set);

/* Gets a member in decimal, and how many come before it. */
typedef bool ng_sub_member_visitor(void *context, uint64_t before, const char *digits);

/* Visits the members from `first` to `last`. With NG_NO_LIMIT, they go on past 2^64. */
ng_status ng_sub_members(const ng_sub_set *set, uint64_t first, uint64_t last, const ng_run *run,
                         ng_sub_member_visitor *visit, void *context, ng_error *error);

typedef struct {
    const ng_sub_set *set; /* which must outlast a table */
    bool misere;
    bool no_theorems; /* compute every heap, even where a theorem or a period would give it */
    bool nim_values;  /* and not just outcomes; only for normal play */
} ng_sub_game;

/* Opens a table of 0..limit, or says at once why it would not fit. Unless it finds a period,
 * `any_order` needs limit / 8 bytes more, or 2 * limit for nim-values. */
ng_status ng_sub_open(ng_table **table, const ng_sub_game *game, uint64_t limit, const ng_run *run,
                      ng_error *error);
ng_status ng_sub_estimate(const ng_sub_game *game, uint64_t limit, const ng_run *run,
                          ng_estimate *estimate, ng_error *error);

/* Both are the least that hold. A period of 0 means that none was found. */
typedef struct {
    uint64_t preperiod, period;
} ng_sub_period;

/* Proves the periods of a finite set from the heaps up to `limit`. */
ng_status ng_sub_periods(const ng_sub_set *set, uint64_t limit, const ng_run *run,
                         ng_sub_period *outcomes, ng_sub_period *nim_values, ng_error *error);

/* Finds, with no theorem, whether each 2x up to `limit` is cold exactly when 2x + 3 is. If not,
 * `*first_unpaired` is the first cold position with no partner. */
ng_status ng_sub_pairing(const ng_sub_set *set, uint64_t limit, const ng_run *run, bool *paired,
                         uint64_t *first_unpaired, ng_error *error);

#define NG_SUB_SWEEP_MOVES 1000                      /* the most in a set that a sweep makes */
#define NG_SUB_SWEEP_SETS UINT64_C(1000000000000000) /* the most sets that it makes */

/* Give `moves` and `largest`, or else the sets. */
typedef struct {
    /* Every set of this many moves from 1 to `largest`: by its largest move, then by its next
     * largest, and so on. */
    uint64_t moves, largest;
    /* The members of each set in turn, and how many each has. Zeros, repeats and disorder within a
     * set change nothing. */
    const uint64_t *members;
    const size_t *member_counts;
    size_t set_count;
    uint64_t limit; /* the largest heap to look at, as for ng_sub_periods */
    /* Takes the sets by their largest move, and visits only those with a new longest outcome
     * period. A set whose period is not found then ends the sweep, with NG_TOO_LARGE. */
    bool records;
} ng_sub_sweep_task;

/* Gets a set in rising order and its periods, and returns whether to go on. */
typedef bool ng_sub_sweep_visitor(void *context, const uint64_t *members, size_t count,
                                  ng_sub_period outcomes, ng_sub_period nim_values);

/* Proves the periods of many finite sets, and visits them in order. */
ng_status ng_sub_sweep(const ng_sub_sweep_task *task, const ng_run *run,
                       ng_sub_sweep_visitor *visit, void *context, ng_error *error);

#define NG_SUB_LONGEST_MOVE 128  /* the largest move in a search of the sets of one size */
#define NG_SUB_LONGEST_OF_ALL 49 /* and in a search of all sets */

typedef struct {
    uint64_t first, last; /* largest moves. Those below `size`, or below 1, have no set */
    uint64_t size;        /* only the sets of this many moves; or 0 for all */
    bool nim_values;      /* their period, and not that of the outcomes */
} ng_sub_longest_task;

/* Gets a set in rising order and its period, and returns whether to go on. */
typedef bool ng_sub_longest_visitor(void *context, const uint64_t *members, size_t count,
                                    uint64_t period);

/* For each largest move in turn, visits the set with the longest period: of several, the first in a
 * sweep's order. It takes up to NG_SUB_SWEEP_SETS sets. */
ng_status ng_sub_longest(const ng_sub_longest_task *task, const ng_run *run,
                         ng_sub_longest_visitor *visit, void *context, ng_error *error);
ng_status ng_sub_longest_estimate(const ng_sub_longest_task *task, const ng_run *run,
                                  ng_estimate *estimate, ng_error *error);

NG_END_API

#endif
