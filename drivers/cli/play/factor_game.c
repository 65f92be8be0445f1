/* factor-game play, with its house rules. docs/factor-game.md describes them. */
#include "numgames/factor_game.h"
#include "base/compiler.h"
#include "drivers/cli/play/board.h"
#include "drivers/cli/play/play.h"

#include <stdlib.h>

enum { RETRY, LOSE_TURN, KEEP, KEEP_AND_MISS_TURN };
enum { LARGEST_PENALTY = 1000000, LARGEST_TRIED = 90, LARGEST_TRIED_WITH_FREE_PICKS = 44 };

typedef struct {
    size_t wrong_pick;
    bool free_picks, names_factors, steals;
    uint64_t missed_penalty, wrong_penalty;
} house_rules;

typedef enum { PICKING, NAMING, STEALING } phase;

typedef struct {
    play_board board;
    phase phase;
    uint32_t pick; /* whose factors are being named or stolen */
    uint32_t passes;
    bool misses_turn[2];
} position;

static bool ends_if_over(match *game) {
    const position *const at = game->state;
    const house_rules *const house = game->tables;
    if (at->passes < 2 && (house->free_picks ? simple_pick(game, &at->board, false, false)
                                             : has_legal_pick(&at->board)))
        return false;
    declare_result(game, &at->board);
    return true;
}

static void show(match *game) {
    const position *const at = game->state;
    show_board(game, &at->board);
    if (at->phase == PICKING) ends_if_over(game);
    else
        SAY(game, "%s of %" PRIu32 ", or type none.\n",
            at->phase == NAMING ? "Name the factors" : "Steal the missed factors", at->pick);
}

static void give_turn(match *game, uint32_t player) {
    position *const at = game->state;
    at->phase = PICKING;
    game->turn = player;
    if (ends_if_over(game) || !at->misses_turn[player]) return;
    at->misses_turn[player] = false;
    SAY(game, "%s misses a turn.\n", game->names[player]);
    give_turn(game, !player);
}

static void fine(match *game, uint64_t penalty, const char *what, uint64_t number) {
    ((position *)game->state)->board.scores[game->turn] -= (int64_t)penalty;
    SAY(game, "%s %s %" PRIu64, game->names[game->turn], what, number);
    if (penalty) SAY(game, ", and loses %" PRIu64, penalty);
    SAY(game, ".\n");
}

static ng_status name_factors(match *game, const play_move *move, ng_error *error) {
    position *const at = game->state;
    const house_rules *const house = game->tables;
    play_move right = {0};
    play_move missed;
    for (size_t i = 0; i < move->count; i++) {
        uint32_t named = 0;
        NG_TRY(read_pick(&at->board, &(play_move){1, {move->numbers[i]}}, &named, error));
        for (size_t j = 0; j < i; j++)
            if (move->numbers[j] == named)
                return NG_FAIL(error, NG_BAD_INPUT, "%" PRIu32 " is named twice", named);
        if (at->pick % named == 0) right.numbers[right.count++] = named;
    }
    const bool stealing = at->phase == STEALING;
    take_numbers(game, &at->board, game->turn, stealing ? "steals" : "takes", &right);
    for (size_t i = 0; i < move->count; i++)
        if (at->pick % move->numbers[i])
            fine(game, house->wrong_penalty, "wrongly names", move->numbers[i]);
    list_factors(&at->board, at->pick, &missed);
    if (!stealing && missed.count && house->steals) {
        /* Naming them here would give them away. */
        fine(game, house->missed_penalty * missed.count, "misses factors:", missed.count);
        at->phase = STEALING;
        game->turn = !game->turn;
        return NG_OK;
    }
    for (size_t i = 0; i < missed.count; i++) {
        fine(game, stealing ? 0 : house->missed_penalty, "misses", missed.numbers[i]);
        at->board.gone[missed.numbers[i]] = true;
    }
    give_turn(game, game->turn ^ stealing);
    return NG_OK;
}

static ng_status pass(match *game, ng_error *error) {
    if (((const house_rules *)game->tables)->wrong_pick != LOSE_TURN)
        return NG_FAIL(error, NG_BAD_INPUT, "these rules allow no pass");
    SAY(game, "%s passes.\n", game->names[game->turn]);
    ((position *)game->state)->passes++;
    give_turn(game, !game->turn);
    return NG_OK;
}

static ng_status make(match *game, const play_move *move, ng_error *error) {
    position *const at = game->state;
    const house_rules *const house = game->tables;
    if (at->phase != PICKING) return name_factors(game, move, error);
    if (!move->count) return pass(game, error);
    uint32_t pick = 0;
    play_move factors;
    NG_TRY(read_pick(&at->board, move, &pick, error));
    if (!list_factors(&at->board, pick, &factors) && !house->free_picks) {
        if (house->wrong_pick == RETRY)
            return NG_FAIL(error, NG_BAD_INPUT, "%" PRIu32 " has no proper factor left", pick);
        SAY(game, "%" PRIu32 " has no proper factor left.\n", pick);
        if (house->wrong_pick == LOSE_TURN) return pass(game, error);
        at->misses_turn[game->turn] = house->wrong_pick == KEEP_AND_MISS_TURN;
    }
    at->passes = 0;
    take_numbers(game, &at->board, game->turn, "picks", move);
    if (house->names_factors && factors.count) {
        at->phase = NAMING;
        at->pick = pick;
        game->turn = !game->turn;
        return NG_OK;
    }
    take_numbers(game, &at->board, !game->turn, "takes", &factors);
    give_turn(game, !game->turn);
    return NG_OK;
}

static void choose_simply(match *game, play_move *move, bool at_random) {
    const position *const at = game->state;
    const house_rules *const house = game->tables;
    const bool needs_factor = !house->free_picks && house->wrong_pick < KEEP;
    if (at->phase != PICKING) list_factors(&at->board, at->pick, move);
    else *move = (play_move){1, {simple_pick(game, &at->board, needs_factor, at_random)}};
}

static void choose_at_random(match *game, play_move *move) { choose_simply(game, move, true); }

static bool note_best_move(void *context, const ng_factor_game_result *result) {
    play_move *const move = context;
    move->count = result->best_moves.count > 0;
    if (move->count) move->numbers[0] = result->best_moves.picks[result->best_moves.count - 1];
    return true;
}

static ng_status choose_best(match *game, const ng_run *run, play_move *move, ng_error *error) {
    const position *const at = game->state;
    const house_rules *const house = game->tables;
    choose_simply(game, move, false);
    if (at->phase != PICKING) return NG_OK;
    if (house->wrong_pick == KEEP_AND_MISS_TURN)
        return NG_FAIL(error, NG_TOO_LARGE, "at any size, since no search covers missed turns");
    const ng_factor_game_rules rules = {.free_picks = house->free_picks,
                                        .passes = house->wrong_pick == LOSE_TURN,
                                        .keeps_wrong_picks = house->wrong_pick == KEEP};
    uint32_t removed[LARGEST_BOARD];
    uint32_t count = 0;
    uint32_t n = at->board.n;
    while (at->board.gone[n]) n--;
    for (uint32_t m = 1; m <= n; m++)
        if (at->board.gone[m]) removed[count++] = m;
    const uint32_t most =
        rules.free_picks || rules.keeps_wrong_picks ? LARGEST_TRIED_WITH_FREE_PICKS : LARGEST_TRIED;
    if (n <= NG_FACTOR_GAME_LIMIT && n - count > most && !rules.passes &&
        !game->asked->values[OPTION_TIME_LIMIT])
        return NG_FAIL(error, NG_TOO_LARGE, "over %" PRIu32 " numbers are left", most);
    const ng_factor_game_job job = {
        .first = n, .last = n, .rules = rules, .removed = removed, .removed_count = count};
    return ng_factor_game_solve(&job, run, note_best_move, move, error);
}

static ng_status read_house_rules(const request *asked, house_rules *house, ng_error *error) {
    static const char *const costs[] = {"retry", "lose-turn", "keep", "keep-and-miss-turn"};
    const char *const *const given = asked->values;
    *house =
        (house_rules){.wrong_pick = given[OPTION_PASSES] ? LOSE_TURN : RETRY,
                      .free_picks = given[OPTION_FREE_PICKS],
                      .names_factors = given[OPTION_NAME_FACTORS] || given[OPTION_STEAL] ||
                                       given[OPTION_MISSED_PENALTY] || given[OPTION_WRONG_PENALTY],
                      .steals = given[OPTION_STEAL]};
    NG_TRY(option_choice(asked, OPTION_WRONG_PICK, costs, NG_LENGTH(costs), &house->wrong_pick,
                         error));
    if (given[OPTION_PASSES] && house->wrong_pick != LOSE_TURN)
        return NG_FAIL(error, NG_BAD_INPUT, "--passes means --wrong-pick lose-turn");
    if (house->free_picks && given[OPTION_WRONG_PICK])
        return NG_FAIL(error, NG_BAD_INPUT, "with --free-picks no pick is wrong");
    NG_TRY(option_number(asked, OPTION_MISSED_PENALTY, 0, LARGEST_PENALTY, &house->missed_penalty,
                         error));
    return option_number(asked, OPTION_WRONG_PENALTY, 0, LARGEST_PENALTY, &house->wrong_penalty,
                         error);
}

ng_status run_factor_game_play(request *asked, ng_error *error) {
    static const play_rules rules = {.help =
                                         "The Factor Game. Pick a number and score it. The other "
                                         "player scores its proper factors\n"
                                         "that are left, and picks next. The higher score wins.",
                                     .state_size = sizeof(position),
                                     .show = show,
                                     .make = make,
                                     .choose_at_random = choose_at_random,
                                     .choose_best = choose_best};
    house_rules house;
    uint64_t n = 30;
    NG_TRY(read_house_rules(asked, &house, error));
    NG_TRY(read_play_size(asked, LARGEST_BOARD, &n, error));
    position at = {.board.n = (uint32_t)n};
    NG_TRY(remove_numbers(asked, &at.board, error));
    return play_match(&(match){.rules = &rules, .asked = asked, .state = &at, .tables = &house},
                      error);
}
