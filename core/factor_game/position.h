/* A position is the set of numbers left, a bit each. Its value is the margin, from here on, of the
 * player to move. That does not depend on the size of the board, so one table serves all boards. */
#ifndef NG_FACTOR_GAME_POSITION_H
#define NG_FACTOR_GAME_POSITION_H

#include "numgames/factor_game.h"

#include <assert.h>

__extension__ typedef unsigned __int128 ng_position;

enum { NG_BEYOND_ANY_VALUE = 8191 /* more than the sum of the largest board */ };

typedef struct {
    ng_factor_game_rules rules;
    ng_position factors[NG_FACTOR_GAME_LIMIT + 1], multiples[NG_FACTOR_GAME_LIMIT + 1]; /* proper */
} ng_factor_game;

typedef struct {
    ng_position after;
    int32_t gain; /* the pick less its factors */
    uint32_t pick;
} ng_factor_move;

static inline ng_position ng_only(uint32_t m) { return (ng_position)1 << m; }

static inline uint32_t ng_position_size(ng_position position) {
    return (uint32_t)(__builtin_popcountll((uint64_t)position) +
                      __builtin_popcountll((uint64_t)(position >> 64)));
}

static inline uint64_t ng_position_hash(ng_position position) {
    const uint64_t mixed =
        (uint64_t)position * 0x9e3779b97f4a7c15 + (uint64_t)(position >> 64) * 0xc2b2ae3d27d4eb4f;
    return (mixed ^ mixed >> 32) * 0xbf58476d1ce4e5b9;
}

void ng_factor_game_init(ng_factor_game *game, ng_factor_game_rules rules);

/* Drops the numbers that can play no further part. */
ng_position ng_factor_simplify(const ng_factor_game *game, ng_position position);

/* Lists the legal picks in rising order, and returns how many. Passing is not listed. */
uint32_t ng_factor_all_moves(const ng_factor_game *game, ng_position position,
                             ng_factor_move *moves);

/* The same in falling order of gain, without moves that another is sure to match. Their positions
 * are not yet simplified. */
uint32_t ng_factor_good_moves(const ng_factor_game *game, ng_position position,
                              ng_factor_move *moves);

#endif
