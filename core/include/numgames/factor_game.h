/* The Factor Game. Two players take turns to pick a number from 1..n that has a proper factor left.
 * The picker scores it, and the other scores those factors. What is left at the end goes to no one.
 *
 * Threads: any calls may run at once, if they have different checkpoint folders.
 * Ownership: the job stays the caller's, and must last until the call returns. */
#ifndef NUMGAMES_FACTOR_GAME_H
#define NUMGAMES_FACTOR_GAME_H

#include "numgames/run.h"

NG_BEGIN_API

enum { NG_FACTOR_GAME_LIMIT = 127, NG_FACTOR_GAME_REPLAY_LIMIT = 10000 };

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
    const uint32_t *after; /* moves that are already made, with 0 for a pass; one board only */
    uint32_t after_count;
} ng_factor_game_job;

typedef struct {
    uint32_t count, picks[2 * NG_FACTOR_GAME_LIMIT + 2]; /* with room for passes */
} ng_factor_game_picks;

/* The margins and the line are those of the whole game. After some moves, an opening is the next.
 */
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

/* Visits each board's exact result, in order. A double check is not saved in a checkpoint. */
ng_status ng_factor_game_solve(const ng_factor_game_job *job, const ng_run *run,
                               ng_factor_game_visitor *visit, void *context, ng_error *error);

typedef struct {
    uint64_t scores[2]; /* the first player's, and the second's */
    bool has_passed;    /* in the last move */
    bool is_over;
} ng_factor_game_state;

/* Plays the job's `after` on its last board, under the literal rules. Unless it is NULL,
 * taken_by[m] is set for each m in 0..last to the move (from 1) that took m off the board, or 0.
 * The first illegal move is NG_BAD_INPUT. */
ng_status ng_factor_game_replay(const ng_factor_game_job *job, uint32_t *taken_by,
                                ng_factor_game_state *state, ng_error *error);

/* The time of a search cannot be known, and nor can the size of its checkpoint. */
ng_status ng_factor_game_estimate(const ng_factor_game_job *job, const ng_run *run,
                                  ng_estimate *estimate, ng_error *error);

NG_END_API

#endif
