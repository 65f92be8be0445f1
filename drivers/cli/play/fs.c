/* fs play. */
#include "base/bits.h"
#include "base/compiler.h"
#include "drivers/cli/games/fs_table.h"
#include "drivers/cli/play/match.h"
#include "drivers/cli/play/play.h"

#include <stdlib.h>

static const uint64_t largest = UINT64_C(1000000000000), largest_perfect = 1000000000;

typedef struct {
    uint64_t n, factors[2]; /* 0 until n has been factored */
} position;

typedef struct {
    uint64_t *winners; /* a bit for each number up to `limit`, once they are known */
    uint64_t limit, tried;
} outcomes;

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

static ng_status copy_outcomes(ng_fs_table *table, uint64_t *winners, uint64_t words,
                               ng_error *error) {
    for (uint64_t word = 0, count = 0; word < words; word += count) {
        const uint64_t *bits = NULL;
        NG_TRY(ng_fs_outcomes(table, word, &bits, &count, error));
        memcpy(winners + word, bits, ng_min(count, words - word) * sizeof *bits);
    }
    return NG_OK;
}

/* After running out of time, it waits for the number to halve before it tries again. */
static ng_status learn_outcomes(outcomes *known, uint64_t n, const ng_run *run, ng_error *error) {
    if (n <= known->limit) return NG_OK;
    if (n > largest_perfect) return NG_FAIL(error, NG_TOO_LARGE, "it needs a number up to 10^9");
    if (known->tried && n > known->tried / 2)
        return NG_FAIL(error, NG_STOPPED, "stopped at the time limit");
    free(known->winners);
    *known = (outcomes){calloc(n / 64 + 1, sizeof *known->winners), 0, n};
    ng_fs_table *table = NULL;
    ng_status status = known->winners ? ng_fs_open(&table, n, run, error) : NG_OUT_OF_MEMORY(error);
    if (status == NG_OK) status = copy_outcomes(table, known->winners, n / 64 + 1, error);
    ng_fs_close(table, NULL);
    if (status == NG_OK) {
        known->limit = n;
        known->tried = 0;
    }
    return status;
}

static ng_status choose_best(match *game, const ng_run *run, play_move *move, ng_error *error) {
    const position *const at = game->state;
    outcomes *const known = game->tables;
    choose_at_random(game, move);
    NG_TRY(learn_outcomes(known, at->n, run, error));
    for (size_t i = 0; at->factors[0] && i < 2; i++)
        if (ng_bit(known->winners, at->n - at->factors[i])) move->numbers[0] = at->factors[i];
    for (uint64_t h = 1; !at->factors[0] && (h = next_factor(at->n, h));)
        if (!ng_bit(known->winners, at->n - h) && !ng_bit(known->winners, at->n - at->n / h))
            *move = (play_move){2, {h, at->n / h}};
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
    outcomes known = {0};
    NG_TRY(read_play_size(asked, largest, &at.n, error));
    const ng_status status = play_match(
        &(match){.rules = &rules, .asked = asked, .state = &at, .tables = &known}, error);
    free(known.winners);
    return status;
}
