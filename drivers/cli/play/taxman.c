/* taxman play. */
#include "numgames/taxman.h"
#include "drivers/cli/play/board.h"
#include "drivers/cli/play/play.h"

typedef struct {
    play_board board;
    uint32_t picks[LARGEST_BOARD / 2], count;
    uint32_t removed[LARGEST_BOARD], removed_count;
} position;

static bool ends_if_stuck(match *game) {
    play_board *const board = &((position *)game->state)->board;
    if (has_legal_pick(board)) return false;
    int64_t left = 0;
    for (uint32_t m = 1; m <= board->n; m++) left += board->gone[m] ? 0 : m;
    SAY(game, "No pick is left. The taxman takes the rest, worth %" PRId64 ".\n", left);
    board->scores[1] += left;
    declare_result(game, board);
    return true;
}

static void show(match *game) {
    game->names[1] = "Taxman";
    show_board(game, &((position *)game->state)->board);
    ends_if_stuck(game);
}

static ng_status make(match *game, const play_move *move, ng_error *error) {
    position *const at = game->state;
    uint32_t pick = 0;
    play_move tax;
    NG_TRY(read_pick(&at->board, move, &pick, error));
    if (!list_factors(&at->board, pick, &tax))
        return NG_FAIL(error, NG_BAD_INPUT, "%" PRIu32 " has no proper factor left", pick);
    at->picks[at->count++] = pick;
    take_numbers(game, &at->board, 0, "picks", move);
    take_numbers(game, &at->board, 1, "takes", &tax);
    ends_if_stuck(game);
    return NG_OK;
}

static void choose_at_random(match *game, play_move *move) {
    *move = (play_move){1, {simple_pick(game, &((position *)game->state)->board, true, true)}};
}

typedef struct {
    uint32_t played;
    play_move *move;
} advice;

static bool note_next_pick(void *context, const ng_taxman_result *result) {
    const advice *const wanted = context;
    if (result->moves.count > wanted->played)
        wanted->move->numbers[0] = result->moves.picks[wanted->played];
    return true;
}

static ng_status choose_best(match *game, const ng_run *run, play_move *move, ng_error *error) {
    const position *const at = game->state;
    *move = (play_move){1, {simple_pick(game, &at->board, true, false)}};
    if (game->is_easy) return NG_OK;
    const ng_taxman_job job = {.first = at->board.n,
                               .last = at->board.n,
                               .after = {at->picks, at->count},
                               .removed = at->removed,
                               .removed_count = at->removed_count};
    return ng_taxman_solve(&job, run, note_next_pick, &(advice){at->count, move}, error);
}

ng_status run_taxman_play(request *asked, ng_error *error) {
    static const play_rules rules = {
        .help =
            "Taxman. Pick a number that has a proper factor left, and score it. The taxman takes\n"
            "those factors, and at the end whatever is left.",
        .state_size = sizeof(position),
        .is_solitaire = true,
        .show = show,
        .make = make,
        .choose_at_random = choose_at_random,
        .choose_best = choose_best};
    uint64_t n = 20;
    NG_TRY(read_play_size(asked, LARGEST_BOARD, &n, error));
    position at = {.board.n = (uint32_t)n};
    NG_TRY(remove_numbers(asked, &at.board, error));
    for (uint32_t m = 1; m <= n; m++)
        if (at.board.gone[m]) at.removed[at.removed_count++] = m;
    return play_match(&(match){.rules = &rules, .asked = asked, .state = &at}, error);
}
