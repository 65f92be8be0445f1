/* A Taxman board as a graph. m/p, for a prime p, is a maximal factor of m; a layer is all numbers
 * with the same count of prime factors. Picks remove all their factors, so what is left of a game
 * is closed under multiples, and a number can be picked exactly when a maximal factor is left. */
#ifndef NG_TAXMAN_BOARD_H
#define NG_TAXMAN_BOARD_H

#include "base/error.h"

#include <stdbool.h>
#include <stdint.h>

enum { NG_TAXMAN_MOST_FACTORS = 7 /* maximal ones, below 9699690 */ };

typedef struct {
    uint32_t count, values[NG_TAXMAN_MOST_FACTORS];
} ng_taxman_factors;

typedef struct {
    uint32_t n;
    uint8_t *layers;
    ng_taxman_factors *factors; /* those still on the board */
} ng_taxman_board;

/* `gone` marks the numbers off the board, and is NULL for a full one. Free it even if this fails.
 */
ng_status ng_taxman_board_init(ng_taxman_board *board, uint32_t n, const bool *gone,
                               ng_error *error);
void ng_taxman_board_free(ng_taxman_board *board);

/* Refuses a board of 0, or one above `limit`; `purpose` is for the message. */
ng_status ng_taxman_check_size(uint32_t n, uint32_t limit, const char *purpose, ng_error *error);

/* The sum of a set of picks, which has a flag for each of 0..n. */
int64_t ng_taxman_score(const bool *picks, uint32_t n);

#endif
