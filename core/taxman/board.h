/* A Taxman board as a graph. m/p, for a prime p, is a maximal factor of m; a layer is all numbers
 * with the same count of prime factors. Picks remove all their factors, so a number can be picked
 * exactly when a maximal factor is left.
 *
 * Removing numbers before play spoils that: without 5, the pick 25 can still pay 1. A removed
 * maximal factor that alone leads down to some factor is then listed as a bridge. Every game obeys
 * the bounds and conflicts that take bridges for tax, but a set that peels may be no game. */
#ifndef NG_TAXMAN_BOARD_H
#define NG_TAXMAN_BOARD_H

#include "base/error.h"
#include "core/taxman/arena.h"
#include "numgames/taxman.h"

#include <stdbool.h>
#include <stdint.h>

enum { NG_TAXMAN_MOST_FACTORS = 7 /* maximal ones, below 9699690 */ };

typedef struct {
    uint32_t count, values[NG_TAXMAN_MOST_FACTORS];
} ng_taxman_factors;

typedef struct {
    uint32_t n;
    uint8_t *layers;
    /* Those still on the board, and bridges. A number that is gone has none. */
    ng_taxman_factors *factors;
    bool *gone; /* NULL for a full board */
    bool has_bridges;
} ng_taxman_board;

static inline bool ng_taxman_is_gone(const ng_taxman_board *board, uint32_t m) {
    return board->gone && board->gone[m];
}

/* A smaller board, which shares this one's memory. */
static inline ng_taxman_board ng_taxman_board_up_to(ng_taxman_board board, uint32_t n) {
    board.n = n;
    return board;
}

/* Makes a flag for each of 0..n, which the caller frees; or NULL if nothing is removed. */
ng_status ng_taxman_mark_removed(ng_taxman_setup setup, bool **removed, ng_error *error);

/* `gone` marks the numbers off the board, and is NULL for a full one. The board copies it. */
ng_status ng_taxman_board_init(ng_taxman_board *board, uint32_t n, const bool *gone,
                               ng_taxman_arena *arena, ng_error *error);

/* Refuses a board of 0, or one above `limit`; `purpose` is for the message. */
ng_status ng_taxman_check_size(uint32_t n, uint32_t limit, const char *purpose, ng_error *error);

/* The sum of a set of picks, which has a flag for each of 0..n. */
int64_t ng_taxman_score(const bool *picks, uint32_t n);

#endif
