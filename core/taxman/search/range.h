/* The engine for a range of boards. Easy boards are dealt out to threads whole, and a hard one is
 * shared by all of them. */
#ifndef NG_TAXMAN_SOLVER_H
#define NG_TAXMAN_SOLVER_H

#include "core/taxman/search/record.h"
#include "core/taxman/search/search.h"
#include "numgames/taxman.h"

typedef struct {
    ng_taxman_job job;
    ng_runner runner;
    uint32_t threads;
    bool *gone; /* NULL unless moves have been played */
    int64_t played_score;
    ng_taxman_board board; /* the last; every other is a prefix of it */
    ng_taxman_record *records;
    uint32_t next;            /* the first board that has not been visited */
    ng_taxman_search *search; /* of that board, or NULL */
    double search_started;
    bool boards_are_hard;
} ng_taxman_solver;

extern const ng_engine ng_taxman_engine;

/* Sets up all but the checkpoint, for the solver's job. Free it even if this fails. */
ng_status ng_taxman_solver_init(ng_taxman_solver *solver, const ng_run *run, ng_error *error);
void ng_taxman_solver_free(ng_taxman_solver *solver);

bool ng_taxman_is_finished(const ng_taxman_solver *solver, uint32_t n);

/* A chain is a run of boards, each of which may follow from the one before. */
bool ng_taxman_starts_chain(const ng_taxman_solver *solver, uint32_t n);

/* The first board after n's chain. */
uint32_t ng_taxman_end_of_chain(const ng_taxman_solver *solver, uint32_t n);

/* Works on this thread alone. A board that is cut off by the deadline keeps its open branches. */
ng_status ng_taxman_work_on_chain(const ng_taxman_solver *solver, uint32_t first, double deadline,
                                  ng_error *error);

/* Whether there are other ranks, and an unfinished chain for each of their threads. If so, one
 * round deals them out. */
bool ng_taxman_has_chains_for_all(const ng_taxman_solver *solver);
ng_status ng_taxman_deal_to_ranks(ng_taxman_solver *solver, ng_error *error);

#endif
