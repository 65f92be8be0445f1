/* The engine for a range of boards. Easy boards are dealt out to threads whole, and a hard one is
 * shared by all of them. */
#ifndef NG_TAXMAN_SOLVER_H
#define NG_TAXMAN_SOLVER_H

#include "core/taxman/record.h"
#include "core/taxman/search.h"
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

#endif
