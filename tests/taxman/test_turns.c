/* A range out of order: the games that it passes on, the turns that it takes, and its forecasts. */
#include "core/taxman/range/neighbours.h"
#include "core/taxman/range/turns.h"
#include "tests/taxman/proven.h"

#include <math.h>

static ng_runner runner;
static ng_taxman_range range;

static void open_range(uint32_t first, uint32_t last) {
    assert_ok(ng_runner_init(&runner, &(ng_run){.threads = 1}, NULL, NULL, &last_error));
    assert_ok(ng_taxman_range_init(&range, &(ng_taxman_job){.first = first, .last = last}, NULL,
                                   &runner, &last_error));
    range.next = first;
}

static void give_empty_game(uint32_t n, int64_t upper_bound) {
    static const bool none[NG_TAXMAN_SOLVE_LIMIT + 1];
    assert_ok(ng_taxman_keep_game(&range.records[n], n, none, upper_bound, &last_error));
    range.records[n].has_new_game = false;
}

static bool keep_best_game(void *context, const ng_taxman_result *result) {
    (void)context;
    bool picks[NG_TAXMAN_SOLVE_LIMIT + 1] = {0};
    for (uint32_t i = 0; i < result->moves.count; i++) picks[result->moves.picks[i]] = true;
    assert_ok(ng_taxman_keep_game(&range.records[result->n], result->n, picks,
                                  (int64_t)result->upper_bound, &last_error));
    return true;
}

static void prove(uint32_t n) {
    assert_ok(ng_taxman_solve(&(ng_taxman_job){.first = n, .last = n}, &(ng_run){.threads = 1},
                              keep_best_game, NULL, &last_error));
}

static void give_quick_game(uint32_t n, ng_taxman_strategy strategy, int64_t upper_bound) {
    uint32_t picks[NG_TAXMAN_SOLVE_LIMIT];
    ng_taxman_result game = {.n = n, .moves = {picks, 0}, .upper_bound = (uint64_t)upper_bound};
    assert_ok(ng_taxman_play(strategy, (ng_taxman_setup){.n = n}, 0, NULL, picks, &game.moves.count,
                             &last_error));
    keep_best_game(NULL, &game);
}

static void check_replay(uint32_t n) {
    const ng_taxman_board board = ng_taxman_board_up_to(range.board, n);
    ng_taxman_arena arena = {0};
    ng_taxman_peeler peeler;
    ng_taxman_peeler_init(&peeler, &board, &arena);
    uint32_t picks[NG_TAXMAN_SOLVE_LIMIT];
    const ng_taxman_moves game = {picks, ng_taxman_order(&peeler, range.records[n].picks, picks)};
    uint64_t score = 0;
    assert_ok(ng_taxman_replay((ng_taxman_setup){.n = n}, game, NULL, &score, &last_error));
    ck_assert_int_eq((int64_t)score, range.records[n].score);
    ng_taxman_arena_free(&arena);
}

/* From one greedy game in each block of boards. A game that is wrongly taken for legal would tend
 * to beat the proven score. */
START_TEST(games_passed_to_every_proven_board_are_legal_and_nearly_best) {
    enum { BLOCK = 10 };
    const int64_t *const proven = proven_scores();
    for (uint32_t first = 101; first < 3000; first += IS_SLOW_BUILD ? 50 * BLOCK : BLOCK) {
        const uint32_t middle = first + BLOCK / 2;
        open_range(first, first + BLOCK - 1);
        for (uint32_t n = first; n < first + BLOCK; n++) give_empty_game(n, (int64_t)n * n);
        give_quick_game(middle, NG_TAXMAN_GREEDY, (int64_t)middle * middle);
        assert_ok(ng_taxman_pass_games(&range, &last_error));
        for (uint32_t n = first; n < first + BLOCK; n++) {
            check_replay(n);
            if (proven[n]) ck_assert_int_le(range.records[n].score, proven[n]);
            ck_assert_int_ge(range.records[n].score, proven[n] / 100 * 95);
        }
        ng_taxman_range_free(&range);
    }
}
END_TEST

START_TEST(the_bounds_that_reductions_pass_on_hold_on_every_proven_board) {
    const int64_t *const proven = proven_scores();
    uint32_t reduced = 0;
    open_range(1, 3000);
    for (uint32_t n = 3; n <= 3000; n += IS_SLOW_BUILD ? 23 : 1) {
        if (!proven[n - 1] || !proven[n]) continue;
        give_quick_game(n - 1, n % 3 ? NG_TAXMAN_BORN_FREE : NG_TAXMAN_MAX_PICK, proven[n - 1]);
        assert_ok(ng_taxman_try_reduction(&range, n, &last_error));
        if (!range.records[n].picks) continue;
        check_replay(n);
        ck_assert_int_ge(range.records[n].upper_bound, proven[n]);
        reduced++;
    }
    ck_assert_uint_gt(reduced, 0);
    ng_taxman_range_free(&range);
}
END_TEST

/* Board 1001 is not reached by a reduction, but scores at most 1001 more than the board before. */
START_TEST(a_saved_pass_is_dropped_once_the_bound_is_below_its_target) {
    open_range(1000, 1001);
    prove(1000);
    const int64_t high = range.records[1000].score + 2000;
    ng_taxman_record *const record = &range.records[1001];
    give_empty_game(1001, high + 1);
    ng_taxman_set_pass(record, high, json_pack("[[]]"));
    ng_taxman_search *search = NULL;
    assert_ok(ng_taxman_open_search(&range, (ng_taxman_problem){.n = 1001, .threads = 1},
                                    NG_TAXMAN_FROM_LAST_BOARD, &search, &last_error));
    ck_assert(!ng_taxman_is_in_pass(search));
    record->upper_bound = search->upper_bound;
    ng_taxman_search_close(search);
    json_t *const saved = ng_taxman_record_to_json(record, 1001);
    assert_ok(ng_taxman_record_from_json(range.records, saved, &last_error));
    ck_assert_ptr_null(record->open);
    json_decref(saved);
    ng_taxman_range_free(&range);
}
END_TEST

START_TEST(a_passed_game_that_beats_a_bound_is_reported) {
    open_range(299, 300);
    give_empty_game(299, 1000);
    prove(300);
    assert_fails(ng_taxman_pass_games(&range, &last_error), NG_MISMATCH, "board 299 beats");
    ng_taxman_range_free(&range);
}
END_TEST

static void set_forecast(uint32_t n, double nodes, uint64_t fruitless_nodes) {
    range.records[n].forecast = (ng_taxman_forecast){nodes, range.records[n].score};
    range.records[n].fruitless_nodes = fruitless_nodes;
}

static ng_taxman_turn chosen_turn(void) {
    ng_taxman_turn turn;
    assert_ok(ng_taxman_choose_turn(&range, &turn, &last_error));
    return turn;
}

/* No reduction leads to an odd board with three prime factors, such as 423 or 425. */
START_TEST(good_games_come_first_and_then_the_easiest_proof) {
    open_range(423, 425);
    for (uint32_t n = 423; n <= 425; n++) give_empty_game(n, (int64_t)n * n);
    set_forecast(423, 1000, 0);
    set_forecast(425, 1, 0);
    ck_assert(chosen_turn().n == 423 && !chosen_turn().for_games);
    set_forecast(423, 1e9, 0);
    for (uint32_t round = 0; round < 3; round++) chosen_turn(); /* until no game is new */
    set_forecast(423, 1e9, 1000000000);
    set_forecast(424, 1e9, 1000000000);
    set_forecast(425, 1e8, 1000000000);
    ck_assert(chosen_turn().n == 425 && !chosen_turn().for_games);
    set_forecast(423, 1e9, 1000);
    ck_assert(chosen_turn().n == 423 && chosen_turn().for_games);
    ng_taxman_range_free(&range);
}
END_TEST

static ng_status take_short_turn(uint32_t n, bool for_games, double seconds) {
    ng_taxman_record *const record = &range.records[n];
    ng_taxman_search *search = NULL;
    const ng_taxman_problem problem = {
        .n = n, .for_games = for_games, .threads = 1 + (uint32_t)random_below(3)};
    const ng_taxman_start start =
        for_games && random_below(2) ? NG_TAXMAN_AFRESH : NG_TAXMAN_FROM_RECORD;
    assert_ok(ng_taxman_open_search(&range, problem, start, &search, &last_error));
    assert_ok(ng_taxman_search_run(search, ng_seconds() + seconds, &last_error));
    ng_status status = ng_taxman_update_record(record, search, &last_error);
    if (status == NG_OK && !ng_taxman_is_proven(record) && ng_taxman_is_in_pass(search))
        status = ng_taxman_keep_open_branches(record, search->target,
                                              ng_taxman_search_list_open(search), &last_error);
    ng_taxman_search_close(search);
    return status;
}

START_TEST(turns_of_both_kinds_that_are_saved_between_prove_the_best_score) {
    const int64_t *const proven = proven_scores();
    for (uint32_t round = 0; round < effort(8); round++) {
        const uint32_t n = 700 + (uint32_t)random_below(300);
        open_range(n, n);
        ng_taxman_record *const record = &range.records[n];
        for (double pause = 2e-4; !ng_taxman_is_proven(record); pause *= 1.1) {
            assert_ok(take_short_turn(n, random_below(2), pause));
            ck_assert_int_ge(record->upper_bound, proven[n]);
            json_t *const saved = ng_taxman_record_to_json(record, n);
            assert_ok(ng_taxman_record_from_json(range.records, saved, &last_error));
            json_decref(saved);
        }
        ck_assert_int_eq(record->score, proven[n]);
        ng_taxman_range_free(&range);
    }
}
END_TEST

START_TEST(a_forecast_follows_the_share_that_is_left_and_the_gap) {
    ng_taxman_pass_report pass = {
        .before = {1000, 50}, .first_share = 1, .share = 0.25, .nodes = 750, .score = 50};
    ck_assert_double_eq_tol(ng_taxman_forecast_from(pass).nodes, 250, 1);
    pass.share = 0;
    pass.target = 120;
    const ng_taxman_forecast after = ng_taxman_forecast_from(pass);
    ck_assert_double_eq_tol(after.nodes, 750 * M_E, 1);
    ck_assert_double_eq_tol(ng_taxman_nodes_left(after, 120), 750, 1);
    ck_assert(isfinite(ng_taxman_nodes_left(after, -100000000)));
}
END_TEST

START_TEST(the_open_share_of_a_pass_falls_from_all_to_nothing) {
    ng_taxman_search *search = NULL;
    const uint32_t n = IS_SLOW_BUILD ? 1000 : 1800;
    assert_ok(
        ng_taxman_search_open(&search, (ng_taxman_problem){.n = n, .threads = 3}, &last_error));
    ng_taxman_search_begin_pass(search, proven_scores()[n]);
    double share = ng_taxman_own_tally(search).open_share;
    ck_assert_double_eq(share, 1);
    while (ng_pool_unfinished(&search->pool)) {
        ng_taxman_search_work(search, ng_seconds() + 1e-3);
        ck_assert_double_le(ng_taxman_own_tally(search).open_share, share + 1e-9);
        share = ng_taxman_own_tally(search).open_share;
    }
    ck_assert_double_eq(share, 0);
    ng_taxman_search_close(search);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, games_passed_to_every_proven_board_are_legal_and_nearly_best);
    tcase_add_test(tests, the_bounds_that_reductions_pass_on_hold_on_every_proven_board);
    tcase_add_test(tests, a_saved_pass_is_dropped_once_the_bound_is_below_its_target);
    tcase_add_test(tests, a_passed_game_that_beats_a_bound_is_reported);
    tcase_add_test(tests, good_games_come_first_and_then_the_easiest_proof);
    tcase_add_test(tests, turns_of_both_kinds_that_are_saved_between_prove_the_best_score);
    tcase_add_test(tests, a_forecast_follows_the_share_that_is_left_and_the_gap);
    tcase_add_test(tests, the_open_share_of_a_pass_falls_from_all_to_nothing);
}
