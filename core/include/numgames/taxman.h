/* Taxman (OEIS A019312). The board holds 1..n. The player picks a number that has a proper factor
 * left, and scores it; the taxman takes those factors, and at the end whatever is left.
 *
 * Threads: any calls may run at once, if they have different streams and folders.
 * Ownership: the caller's arrays and streams stay the caller's. What a visitor or a sink gets lasts
 * only for that call. */
#ifndef NUMGAMES_TAXMAN_H
#define NUMGAMES_TAXMAN_H

#include "numgames/run.h"

#include <stdio.h>

NG_BEGIN_API

/* The largest board for each function. */
enum {
    NG_TAXMAN_SOLVE_LIMIT = 10000,
    NG_TAXMAN_PARITY_LIMIT = 100000,
    NG_TAXMAN_MATCHING_LIMIT = 1000000,
    NG_TAXMAN_STRATEGY_LIMIT = 1000000,
    NG_TAXMAN_REPLAY_LIMIT = 10000000,
};

typedef struct {
    const uint32_t *picks; /* in the order played */
    uint32_t count;
} ng_taxman_moves;

/* The board 1..n, less any of its numbers that are taken off before play. */
typedef struct {
    uint32_t n;
    const uint32_t *removed;
    uint32_t removed_count;
} ng_taxman_setup;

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
    ng_taxman_moves start;   /* a known game on the first board to begin from, or none */
    ng_taxman_moves after;   /* picks that every game must begin with; one board only */
    const uint32_t *removed; /* numbers up to `last` that are taken off before play */
    uint32_t removed_count;
} ng_taxman_job;

/* Visits the best game of each board, in order, though it proves the easiest first. Before it
 * returns NG_STOPPED, it visits the best that it has on the others, as far as the first that has no
 * game or awaits its double check. */
ng_status ng_taxman_solve(const ng_taxman_job *job, const ng_run *run, ng_taxman_visitor *visit,
                          void *context, ng_error *error);

/* Visits the best game that goes on with each legal pick, in rising order, board by board. That
 * pick follows those of the job's `after` in the result's moves. The job has no `start`. Before it
 * returns NG_STOPPED, it may visit one game that is not proven. */
ng_status ng_taxman_openings(const ng_taxman_job *job, const ng_run *run, ng_taxman_visitor *visit,
                             void *context, ng_error *error);

/* Takes the next bytes of a certificate, and returns whether it could. */
typedef bool ng_taxman_sink(void *context, const void *bytes, size_t size);

/* Writes a proof that `game` is a best one, from its first byte even after a resume. A game that is
 * not is NG_MISMATCH. It can share a checkpoint folder with ng_taxman_solve, between calls. */
ng_status ng_taxman_certify(uint32_t n, ng_taxman_moves game, const ng_run *run,
                            ng_taxman_sink *sink, void *context, ng_error *error);

/* ng_taxman_solve on full boards, whose certificates follow some way behind. Each appears whole or
 * not at all. `path` is a folder for more than one board, or if it is one or ends in a slash. That
 * keeps the certificates that it has, and the checkpoint unless the run has another. */
ng_status ng_taxman_certify_path(const ng_taxman_job *job, const char *path, const ng_run *run,
                                 ng_taxman_visitor *visit, void *context, ng_error *error);

/* What such a folder holds. The first is for printf, with the board. */
#define NG_TAXMAN_PROOF_NAME "%u.proof"
#define NG_TAXMAN_CHECKPOINT_NAME "checkpoint"
#define NG_TAXMAN_RANGE_LINE "numgames-taxman-range 1"

typedef struct {
    uint32_t n;
    uint64_t score;             /* the best on board n */
    uint64_t splits, conflicts; /* the leaves of the proof */
} ng_taxman_verdict;

/* Reads a certificate to its end. One that proves nothing is NG_MISMATCH or NG_DAMAGED. */
ng_status ng_taxman_check(FILE *certificate, const ng_run *run, ng_taxman_verdict *verdict,
                          ng_error *error);

typedef struct {
    uint32_t first, last; /* one board, or a stretch of boards that have no certificates */
    ng_status status;
    ng_taxman_verdict verdict; /* if the status is NG_OK */
    ng_error error;            /* if it is not */
} ng_taxman_outcome;

/* `outcome` lasts only for the call. Returns whether to go on. */
typedef bool ng_taxman_outcome_visitor(void *context, const ng_taxman_outcome *outcome);

/* Checks a file, or "-" for standard input, and visits it if it is valid. For a folder, it visits
 * the boards that are missing, as NG_MISMATCH, and then the others in order, valid or not. Unless
 * it is stopped, it returns the first fault. */
ng_status ng_taxman_check_path(const char *path, const ng_run *run,
                               ng_taxman_outcome_visitor *visit, void *context, ng_error *error);

typedef enum {
    NG_TAXMAN_MAX_PICK,
    NG_TAXMAN_MAX_TURN,
    NG_TAXMAN_MAX_TURN_PLUS,
    NG_TAXMAN_PURE_ONE_TAX,
    NG_TAXMAN_ONE_TAX,
    NG_TAXMAN_BORN_FREE,
    NG_TAXMAN_GREEDY,
    NG_TAXMAN_LOCAL_SEARCH,
} ng_taxman_strategy;

/* Such as "max-turn"; NULL past the last. */
const char *ng_taxman_strategy_name(ng_taxman_strategy strategy);

/* Puts a strategy's game in `picks`, which has room for n. Only local search uses the seed. It ends
 * with NG_OK at the time limit, or if there is none after the greedy game and ten seconds in all;
 * if it is stopped it still gives its game. Others then give none. */
ng_status ng_taxman_play(ng_taxman_strategy strategy, ng_taxman_setup setup, uint64_t seed,
                         const ng_run *run, uint32_t *picks, uint32_t *count, ng_error *error);

typedef enum { NG_TAXMAN_PARITY, NG_TAXMAN_MATCHING } ng_taxman_method;

/* A score that no game beats. */
ng_status ng_taxman_bound(ng_taxman_setup setup, ng_taxman_method method, const ng_run *run,
                          uint64_t *bound, ng_error *error);

/* Plays the moves under the literal rules. Unless it is NULL, taken_by[m] is set for each m in 0..n
 * to the move (from 1) that took m off the board, or 0. The first illegal move is NG_BAD_INPUT. */
ng_status ng_taxman_replay(ng_taxman_setup setup, ng_taxman_moves moves, uint32_t *taken_by,
                           uint64_t *score, ng_error *error);

/* For ng_taxman_solve, whose time cannot be known, and for ng_taxman_bound. */
ng_status ng_taxman_estimate(const ng_taxman_job *job, const ng_run *run, ng_estimate *estimate,
                             ng_error *error);
ng_status ng_taxman_estimate_bound(uint32_t n, ng_taxman_method method, const ng_run *run,
                                   ng_estimate *estimate, ng_error *error);

NG_END_API

#endif
