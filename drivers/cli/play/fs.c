/* fs play. */
#include "drivers/cli/play/match.h"
#include "drivers/cli/play/play.h"
#include "numgames/factor_subtractor.h"

static const uint64_t largest = UINT64_C(1000000000000), largest_perfect = 1000000000;

typedef struct {
    uint64_t n, factors[2]; /* 0 until n has been factored */
} position;

/* The least factor above `after` that is at most the square root, or 0. */
static uint64_t next_factor(uint64_t n, uint64_t after) {
    for (uint64_t h = after + 1; h * h <= n; h++)
        if (n % h == 0) return h;
    return 0;
}

static bool ends_if_stuck(match *game) {
    const position *const at = game->state;
    if (next_factor(at->n, 1)) return false;
    SAY(game, "%s cannot factor %" PRIu64 ". ", game->names[game->turn], at->n);
    declare_winner(game, !game->turn);
    return true;
}

static void show(match *game) {
    const position *const at = game->state;
    if (at->factors[0])
        SAY(game, "Subtract %" PRIu64 " or %" PRIu64 " from %" PRIu64 ".\n", at->factors[0],
            at->factors[1], at->n);
    else if (!ends_if_stuck(game)) SAY(game, "Factor %" PRIu64 ".\n", at->n);
}

static ng_status subtract(match *game, const play_move *move, ng_error *error) {
    position *const at = game->state;
    const uint64_t amount = move->numbers[0];
    if (move->count != 1 || (amount != at->factors[0] && amount != at->factors[1]))
        return NG_FAIL(error, NG_BAD_INPUT, "you must subtract %" PRIu64 " or %" PRIu64,
                       at->factors[0], at->factors[1]);
    *at = (position){.n = at->n - amount};
    SAY(game, "%s subtracts %" PRIu64 ", which leaves %" PRIu64 ".\n", game->names[game->turn],
        amount, at->n);
    ends_if_stuck(game);
    return NG_OK;
}

static ng_status make(match *game, const play_move *move, ng_error *error) {
    position *const at = game->state;
    if (at->factors[0]) return subtract(game, move, error);
    const uint64_t h = move->numbers[0];
    if (move->count < 1 || move->count > 2)
        return NG_FAIL(error, NG_BAD_INPUT, "give two factors of %" PRIu64 ", or just one of them",
                       at->n);
    if (h < 2 || h == at->n) return NG_FAIL(error, NG_BAD_INPUT, "both factors must be at least 2");
    if (at->n % h)
        return NG_FAIL(error, NG_BAD_INPUT, "%" PRIu64 " is not a factor of %" PRIu64, h, at->n);
    if (move->count == 2 && move->numbers[1] != at->n / h)
        return NG_FAIL(error, NG_BAD_INPUT, "%" PRIu64 " x %" PRIu64 " is not %" PRIu64, h,
                       move->numbers[1], at->n);
    *at = (position){at->n, {h, at->n / h}};
    SAY(game, "%s factors %" PRIu64 " as %" PRIu64 " x %" PRIu64 ".\n", game->names[game->turn],
        at->n, h, at->n / h);
    game->turn = !game->turn;
    return NG_OK;
}

static void choose_at_random(match *game, play_move *move) {
    const position *const at = game->state;
    if (at->factors[0]) {
        *move = (play_move){1, {at->factors[play_random_below(game, 2)]}};
        return;
    }
    for (uint64_t h = 1, seen = 0; (h = next_factor(at->n, h));)
        if (!play_random_below(game, ++seen)) *move = (play_move){2, {h, at->n / h}};
}

static ng_status choose_best(match *game, const ng_run *run, play_move *move, ng_error *error) {
    const position *const at = game->state;
    ng_table **const table = game->tables;
    choose_at_random(game, move);
    if (at->n > largest_perfect)
        return NG_FAIL(error, NG_TOO_LARGE, "it needs a number up to 10^9");
    const ng_run for_table = run_for_table(run);
    if (!*table) NG_TRY(ng_fs_open(table, NG_NO_LIMIT, &for_table, error));
    for (size_t i = 0; at->factors[0] && i < 2; i++) {
        const uint64_t left = at->n - at->factors[i];
        bool wins = false;
        NG_TRY(ng_table_outcomes(*table, left, left, &wins, error));
        if (wins) move->numbers[0] = at->factors[i];
    }
    ng_position found = {0};
    if (!at->factors[0]) NG_TRY(ng_table_moves(*table, &at->n, 1, &found, error));
    if (!found.move_count) return NG_OK;
    const uint64_t *const left = found.moves[found.move_count - 1].left;
    *move = (play_move){2, {at->n - left[1], at->n - left[0]}};
    return NG_OK;
}

ng_status run_fs_play(request *asked, ng_error *error) {
    static const play_rules rules = {
        "Factor Subtractor. One player factors the number, such as 4 x 25. The other subtracts "
        "one\n"
        "of those factors, and factors what is left. Whoever cannot factor loses.",
        sizeof(position),
        false,
        show,
        make,
        choose_at_random,
        choose_best};
    position at = {.n = 100};
    ng_table *table = NULL;
    NG_TRY(read_play_size(asked, largest, &at.n, error));
    const ng_status status = play_match(
        &(match){.rules = &rules, .asked = asked, .state = &at, .tables = &table}, error);
    return ng_table_close_after(table, status, error);
}
