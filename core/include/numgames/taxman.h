/* Taxman (OEIS A019312). The board holds 1..n. The player picks a number that has a proper factor
 * left, and scores it; the taxman takes those factors, and at the end whatever is left. */
#ifndef NUMGAMES_TAXMAN_H
#define NUMGAMES_TAXMAN_H

#include "numgames/run.h"

/* The largest board for each function. */
enum {
    NG_TAXMAN_SOLVE_LIMIT = 10000,
    NG_TAXMAN_PARITY_LIMIT = 20000,
    NG_TAXMAN_MATCHING_LIMIT = 1000000,
    NG_TAXMAN_REPLAY_LIMIT = 10000000,
};

typedef struct {
    const uint32_t *picks; /* in the order played */
    uint32_t count;
} ng_taxman_moves;

typedef struct {
    uint32_t n;
    ng_taxman_moves moves; /* replayed under the rules before anyone sees them */
    uint64_t score, upper_bound;
    uint64_t nodes; /* searched for this board in this run */
    bool proven;    /* by a finished search that assumes no conjecture */
} ng_taxman_result;

/* `result` lasts only for the call. Returns whether to go on. */
typedef bool ng_taxman_visitor(void *context, const ng_taxman_result *result);

typedef struct {
    uint32_t first, last;
    ng_taxman_moves start; /* a known game on the first board to begin from, or none */
    ng_taxman_moves
        after; /* moves already played, which every game must begin with; one board only */
} ng_taxman_job;

/* Visits the best game of each board, in order. Before it returns NG_STOPPED, it visits the best
 * that it has for the board under way, if it has begun. */
ng_status ng_taxman_solve(const ng_taxman_job *job, const ng_run *run, ng_taxman_visitor *visit,
                          void *context, ng_error *error);

typedef enum { NG_TAXMAN_PARITY, NG_TAXMAN_MATCHING } ng_taxman_method;

/* A score that no game beats. */
ng_status ng_taxman_bound(uint32_t n, ng_taxman_method method, const ng_run *run, uint64_t *bound,
                          ng_error *error);

/* Plays the moves under the literal rules. Unless it is NULL, taken_by[m] is set for each m in 0..n
 * to the move (from 1) that took m off the board, or 0. The first illegal move is NG_BAD_INPUT. */
ng_status ng_taxman_replay(uint32_t n, ng_taxman_moves moves, uint32_t *taken_by, uint64_t *score,
                           ng_error *error);

#endif
