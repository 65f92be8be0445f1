/* The Factor Game. Two players take turns to pick a number from 1..n that has a proper factor left.
 * The picker scores it, and the other scores those factors. What is left at the end goes to no one.
 *
 * Threads: any calls may run at once, if they have different checkpoint folders.
 * Ownership: the job stays the caller's, and must last until the call returns. */
#ifndef NUMGAMES_FACTOR_GAME_H
#define NUMGAMES_FACTOR_GAME_H

#include "numgames/run.h"

NG_BEGIN_API

enum { NG_FACTOR_GAME_LIMIT = 127 };

typedef struct {
    bool free_picks;        /* a pick needs no factor, and play goes on until the board is empty */
    bool passes;            /* a player may pass, and two passes in a row end the game */
    bool keeps_wrong_picks; /* a pick needs no factor, but play ends when none has one */
} ng_factor_game_rules;

typedef struct {
    uint32_t first, last;
    ng_factor_game_rules rules;
    const uint32_t *removed; /* numbers that are not on the board */
    uint32_t removed_count;
    bool all_openings;
} ng_factor_game_job;

typedef struct {
    uint32_t count, picks[NG_FACTOR_GAME_LIMIT];
} ng_factor_game_picks;

typedef struct {
    uint32_t n;
    int32_t margin; /* the first player's score less the second's, with best play */
    ng_factor_game_picks best_moves; /* the openings that reach it, rising */
    bool pass_is_best;
    ng_factor_game_picks line;     /* one best game, up to any two passes that end it */
    ng_factor_game_picks openings; /* all of them, rising, if the job asks */
    int32_t opening_margins[NG_FACTOR_GAME_LIMIT];
    uint64_t nodes; /* searched for this board in this run */
} ng_factor_game_result;

/* `result` lasts only for the call. Returns whether to go on. */
typedef bool ng_factor_game_visitor(void *context, const ng_factor_game_result *result);

/* Visits each board's exact result, in order. */
ng_status ng_factor_game_solve(const ng_factor_game_job *job, const ng_run *run,
                               ng_factor_game_visitor *visit, void *context, ng_error *error);

/* The time of a search cannot be known, and nor can the size of its checkpoint. */
ng_status ng_factor_game_estimate(const ng_factor_game_job *job, const ng_run *run,
                                  ng_estimate *estimate, ng_error *error);

NG_END_API

#endif
