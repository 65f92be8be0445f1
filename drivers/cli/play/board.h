/* The board of numbers that Taxman and the Factor Game are played on. */
#ifndef NG_CLI_PLAY_BOARD_H
#define NG_CLI_PLAY_BOARD_H

#include "drivers/cli/play/match.h"

enum { LARGEST_BOARD = 1000 };

typedef struct {
    uint32_t n;
    bool gone[LARGEST_BOARD + 1];
    int64_t scores[2];
} play_board;

void show_board(match *game, const play_board *board);

/* The proper factors of m that are left, and their sum. */
uint32_t list_factors(const play_board *board, uint32_t m, play_move *factors);

bool has_legal_pick(const play_board *board);

/* Reads a move as one number that is still on the board. */
ng_status read_pick(const play_board *board, const play_move *move, uint32_t *pick,
                    ng_error *error);

/* Takes these numbers off the board, scores them for `player`, and says so. */
void take_numbers(match *game, play_board *board, uint32_t player, const char *verb,
                  const play_move *numbers);

/* A pick at random, or else the one that most exceeds its factors. */
uint32_t simple_pick(match *game, const play_board *board, bool needs_factor, bool at_random);

/* Shows the scores, and ends the game. */
void declare_result(match *game, const play_board *board);

/* Takes the numbers of --remove off the board. */
ng_status remove_numbers(const request *asked, play_board *board, ng_error *error);

#endif
