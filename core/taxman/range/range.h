/* What is known of a range of boards. A chain is a run of boards, each of which may follow from the
 * one before; easy chains are worked on whole, one to a thread. */
#ifndef NG_TAXMAN_RANGE_H
#define NG_TAXMAN_RANGE_H

#include "base/list.h"
#include "core/runtime/runner.h"
#include "core/taxman/range/record.h"
#include "core/taxman/search/search.h"
#include "numgames/taxman.h"

typedef struct {
    ng_taxman_job job;
    ng_taxman_arena arena;
    const ng_runner *runner;
    uint32_t threads;
    const bool *removed; /* before play; NULL if none are */
    bool *gone;          /* those, and what moves have taken; NULL on a full board */
    int64_t played_score;
    ng_taxman_board board; /* the last; every other is a prefix of it */
    ng_taxman_record *records;
    ng_taxman_pseudo_costs *costs; /* neighbouring boards have much the same */
    uint32_t next;                 /* the first board that has not been visited */
} ng_taxman_range;

ng_status ng_taxman_check_job(const ng_taxman_job *job, ng_error *error);

/* Free it even if this fails. */
ng_status ng_taxman_range_init(ng_taxman_range *range, const ng_taxman_job *job,
                               const bool *removed, const ng_runner *runner, ng_error *error);
void ng_taxman_range_free(ng_taxman_range *range);

bool ng_taxman_is_finished(const ng_taxman_range *range, uint32_t n);

/* Whether a reduction leads from the game on n - 1 to board n. If so, `picks` is its result. */
bool ng_taxman_follows(const ng_taxman_range *range, uint32_t n, bool *picks);

/* If a reduction leads to board n, gives it a game with no larger a gap than the board before. */
ng_status ng_taxman_try_reduction(const ng_taxman_range *range, uint32_t n, ng_error *error);

/* What a search starts from: nothing, its board's record, or the last board's too. Local search
 * soon settles on a game that it cannot better, and then does best to start again. */
typedef enum { NG_TAXMAN_AFRESH, NG_TAXMAN_FROM_RECORD, NG_TAXMAN_FROM_LAST_BOARD } ng_taxman_start;

/* Close it even on failure. Only a search for games may start afresh. */
ng_status ng_taxman_open_search(const ng_taxman_range *range, ng_taxman_problem problem,
                                ng_taxman_start start, ng_taxman_search **opened, ng_error *error);

/* Brings a record up to date with its search. A double check that beats it is NG_MISMATCH. */
ng_status ng_taxman_update_record(ng_taxman_record *record, ng_taxman_search *search,
                                  ng_error *error);

/* Whether it has open branches that are worth keeping. */
static inline bool ng_taxman_is_in_pass(const ng_taxman_search *search) {
    return !search->for_games && search->phase == NG_TAXMAN_PROVING &&
           !ng_taxman_search_is_done(search);
}

/* Takes over the list of a pass's open branches, which is NULL if memory ran out. */
ng_status ng_taxman_keep_open_branches(ng_taxman_record *record, int64_t target, json_t *open,
                                       ng_error *error);

/* The first board after n's chain. */
uint32_t ng_taxman_end_of_chain(const ng_taxman_range *range, uint32_t n);

/* The first board of each chain that is unfinished. The caller frees the list. */
ng_list ng_taxman_open_chains(const ng_taxman_range *range);

typedef struct {
    double deadline;      /* for starting a chain */
    double board_seconds; /* for each board; or 0 to give each until the deadline */
    bool met_hard_board;  /* one was cut off with open branches; no chain starts after that */
} ng_taxman_allowance;

ng_status ng_taxman_work_on_chains(const ng_taxman_range *range, const ng_list *chains,
                                   ng_taxman_allowance *allowance, ng_error *error);

#endif
