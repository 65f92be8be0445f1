/* Games at the terminal. One loop reads moves and handles hint, undo, help and quit; each game
 * supplies its rules. The engine's moves are text too, and pass through the same checks as a
 * person's. */
#ifndef NG_CLI_PLAY_H
#define NG_CLI_PLAY_H

#include "drivers/cli/request.h"

enum { LONGEST_MOVE = 256 /* numbers */, GAME_OVER = 2 };

typedef struct {
    size_t count;
    uint64_t numbers[LONGEST_MOVE];
} play_move;

typedef struct match match;

/* A game's state is plain data, so that undo is a copy. */
typedef struct {
    const char *help;
    size_t state_size;
    bool is_solitaire;
    /* Shows the position and, unless the game is over, what is asked of the player to move. */
    void (*show)(match *game);
    /* Makes a move and tells its effect. NG_BAD_INPUT gives the reason not to, and changes nothing.
     */
    ng_status (*make)(match *game, const play_move *move, ng_error *error);
    void (*choose_at_random)(match *game, play_move *move);
    /* Gives a good move even if it fails to find the best. */
    ng_status (*choose_best)(match *game, const ng_run *run, play_move *move, ng_error *error);
} play_rules;

struct match {
    const play_rules *rules;
    request *asked;
    void *state;
    void *tables;  /* what stays the same all game */
    uint32_t turn; /* 0, 1 or GAME_OVER */
    const char *names[2];
    bool is_easy;
    uint64_t random;
};

ng_status play_match(match *game, ng_error *error);

/* For a table that lasts all game. Each move gives it the time limit again, to go on computing. */
static inline ng_run run_for_table(const ng_run *run) {
    ng_run lasting = *run;
    lasting.started = 0;
    lasting.any_order = true;
    return lasting;
}

/* Reads the optional board size in the first argument. */
ng_status read_play_size(const request *asked, uint64_t most, uint64_t *n, ng_error *error);

#define SAY(game, ...) output_print(&(game)->asked->rows.out, __VA_ARGS__)

/* Ends the game. */
void declare_winner(match *game, uint32_t player);

uint64_t play_random_below(match *game, uint64_t bound);

#endif
