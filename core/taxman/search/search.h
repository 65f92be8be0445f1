/* Proves one board's best score. Each pass looks for a game above a target, and the target falls
 * until a game reaches it. A high target fixes most of the board, so the early passes are cheap,
 * and each that fails lowers the upper bound. In between, local search improves the best game. */
#ifndef NG_TAXMAN_SEARCH_H
#define NG_TAXMAN_SEARCH_H

#include "base/json.h"
#include "core/taxman/search/forecast.h"
#include "numgames/run.h"

#include <omp.h>

typedef struct {
    _Alignas(128) ng_taxman_tree tree;
    bool is_in_neighbourhood;
    uint64_t give_up_at;  /* in local search, when to leave this neighbourhood */
    double kept_fraction; /* of the best game, outside a neighbourhood */
} ng_taxman_worker;

typedef enum { NG_TAXMAN_BETWEEN, NG_TAXMAN_PROVING, NG_TAXMAN_IMPROVING } ng_taxman_phase;

typedef struct {
    ng_taxman_arena arena;
    ng_taxman_board board;
    ng_taxman_tree root, base; /* `base` is the root, tightened for this phase */
    ng_taxman_worker *workers;
    uint32_t worker_count;
    ng_taxman_pseudo_costs *costs, own_costs;

    omp_lock_t lock; /* for `best` */
    bool *best;
    _Atomic int64_t score;
    int64_t upper_bound, target;
    ng_pool pool; /* of the pass under way; its `out_of_memory` is the whole search's */

    bool is_helper;  /* to another search, which holds the root of each pass */
    bool is_settled; /* whether the two lowest layers are */
    bool plain, for_games;
    uint64_t seed;
    ng_taxman_phase phase;
    uint64_t nodes, nodes_before_phase, last_pass_nodes;
    int64_t score_at_tally;
    uint64_t fruitless_nodes; /* of local search, since the best game was found */
    uint64_t nodes_counted;   /* for the owner's use */
    _Atomic int64_t nodes_to_improve;
    ng_taxman_forecast forecast, forecast_before_pass;
    double first_share; /* of the tree that was open when this pass began, or was resumed */
} ng_taxman_search;

typedef struct {
    uint32_t n;
    const bool *gone; /* NULL for a full board */
    bool plain;       /* no reductions, and the other branching order */
    bool for_games;   /* most of the time goes to local search */
    uint32_t threads;
    uint64_t seed;
    ng_taxman_pseudo_costs *costs; /* to go on learning; NULL to start afresh */
} ng_taxman_problem;

/* About the most that a search needs. */
uint64_t ng_taxman_search_bytes(uint32_t n, uint32_t threads);

ng_status ng_taxman_search_open(ng_taxman_search **search, ng_taxman_problem problem,
                                ng_error *error);
void ng_taxman_search_close(ng_taxman_search *search);

/* Takes a playable set of picks from 0..n as the best game, if it is better. */
void ng_taxman_search_offer(ng_taxman_search *search, const bool *picks, uint32_t n);

static inline void ng_taxman_search_limit(ng_taxman_search *search, int64_t upper_bound) {
    if (upper_bound < search->upper_bound) search->upper_bound = upper_bound;
}

/* Between phases, starts a pass for games above `target`. */
void ng_taxman_search_begin_pass(ng_taxman_search *search, int64_t target);

/* The same for better games than the best, which must leave one of these picks. */
void ng_taxman_search_begin_pass_without(ng_taxman_search *search, const uint32_t *picks,
                                         uint32_t count);

static inline bool ng_taxman_search_is_done(const ng_taxman_search *search) {
    return search->score >= search->upper_bound;
}

/* Works until it is done, or ng_seconds() reaches `deadline`. */
ng_status ng_taxman_search_run(ng_taxman_search *search, double deadline, ng_error *error);

/* Its steps, for searches that work together. The first does nothing during a phase. */
void ng_taxman_search_begin_phase(ng_taxman_search *search);
void ng_taxman_search_work(ng_taxman_search *search, double deadline);
void ng_taxman_search_end_phase(ng_taxman_search *search);

/* After each piece of work, a search is given the sum of all those searches' own tallies. */
typedef struct {
    uint64_t nodes;
    double open_share;
} ng_taxman_tally;

ng_taxman_tally ng_taxman_own_tally(const ng_taxman_search *search);
void ng_taxman_take_tally(ng_taxman_search *search, ng_taxman_tally sum);

/* Moves a subtree from a search's worker to its pool, if one is worth it. */
void ng_taxman_give_work_away(void *state, uint32_t worker);

/* The subtrees that this pass has yet to search, as lists of choices; NULL if memory ran out. */
json_t *ng_taxman_search_list_open(const ng_taxman_search *search);

/* Takes up a pass where it was left. */
ng_status ng_taxman_search_resume(ng_taxman_search *search, int64_t target, const json_t *open,
                                  ng_error *error);

#endif
