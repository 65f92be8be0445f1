#include "drivers/cli/play/board.h"

#include "drivers/cli/games/taxman/games.h"
#include <stdlib.h>

static void show_scores(match *game, const play_board *board) {
    SAY(game, "%s %" PRId64 ", %s %" PRId64 ".", game->names[0], board->scores[0], game->names[1],
        board->scores[1]);
}

void show_board(match *game, const play_board *board) {
    const uint32_t columns = board->n > 200 ? 15 : 10;
    const int width = board->n > 99 ? 5 : 4;
    for (uint32_t m = 1; m <= board->n; m++) {
        if (board->gone[m]) SAY(game, "%*s", width, ".");
        else SAY(game, "%*" PRIu32, width, m);
        if (m % columns == 0 || m == board->n) SAY(game, "\n");
    }
    show_scores(game, board);
    SAY(game, "\n");
}

uint32_t list_factors(const play_board *board, uint32_t m, play_move *factors) {
    uint32_t sum = 0;
    if (factors) factors->count = 0;
    for (uint32_t factor = 1; factor <= m / 2; factor++) {
        if (m % factor || board->gone[factor]) continue;
        if (factors) factors->numbers[factors->count++] = factor;
        sum += factor;
    }
    return sum;
}

bool has_legal_pick(const play_board *board) {
    for (uint32_t m = board->n; m >= 2; m--)
        if (!board->gone[m] && list_factors(board, m, NULL)) return true;
    return false;
}

ng_status read_pick(const play_board *board, const play_move *move, uint32_t *pick,
                    ng_error *error) {
    if (move->count != 1) return NG_FAIL(error, NG_BAD_INPUT, "pick one number");
    if (move->numbers[0] < 1 || move->numbers[0] > board->n)
        return NG_FAIL(error, NG_BAD_INPUT, "the board holds 1 to %" PRIu32, board->n);
    *pick = (uint32_t)move->numbers[0];
    return board->gone[*pick]
               ? NG_FAIL(error, NG_BAD_INPUT, "%" PRIu32 " has left the board", *pick)
               : NG_OK;
}

void take_numbers(match *game, play_board *board, uint32_t player, const char *verb,
                  const play_move *numbers) {
    if (!numbers->count) return;
    SAY(game, "%s %s", game->names[player], verb);
    for (size_t i = 0; i < numbers->count; i++) {
        SAY(game, " %" PRIu64, numbers->numbers[i]);
        board->gone[numbers->numbers[i]] = true;
        board->scores[player] += (int64_t)numbers->numbers[i];
    }
    SAY(game, ".\n");
}

uint32_t simple_pick(match *game, const play_board *board, bool needs_factor, bool at_random) {
    uint32_t best = 0;
    int64_t best_rank = INT64_MIN;
    for (uint32_t m = 1; m <= board->n; m++) {
        const uint32_t tax = board->gone[m] ? 0 : list_factors(board, m, NULL);
        if (board->gone[m] || (needs_factor && !tax)) continue;
        const int64_t rank =
            at_random ? (int64_t)play_random_below(game, INT64_MAX) : (int64_t)m - tax;
        if (rank >= best_rank) {
            best = m;
            best_rank = rank;
        }
    }
    return best;
}

void declare_result(match *game, const play_board *board) {
    SAY(game, "Final score: ");
    show_scores(game, board);
    SAY(game, " ");
    if (board->scores[0] != board->scores[1])
        declare_winner(game, board->scores[1] > board->scores[0]);
    else SAY(game, "It is a draw.\n");
    game->turn = GAME_OVER;
}

ng_status remove_numbers(const request *asked, play_board *board, ng_error *error) {
    pick_list removed = {0};
    ng_status status = read_picks(asked, &removed, asked->values[OPTION_REMOVE], error);
    for (uint32_t i = 0, m = 0; status == NG_OK && i < removed.count; i++) {
        status =
            read_pick(&(play_board){.n = board->n}, &(play_move){1, {removed.picks[i]}}, &m, error);
        if (status == NG_OK) board->gone[m] = true;
    }
    free(removed.picks);
    return name_option(OPTION_REMOVE, status, error);
}
