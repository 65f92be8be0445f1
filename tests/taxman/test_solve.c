#include "core/runtime/checkpoint/checkpoint.h"
#include "core/taxman/bound/duals.h"
#include "core/taxman/search/search.h"
#include "numgames/taxman.h"
#include "tests/support.h"

#include <inttypes.h>

/* Brute force takes far longer on the last few boards. */
enum { LARGEST = IS_SLOW_BUILD ? 32 : 40 };

static uint64_t proper_factors(uint32_t m) {
    static uint64_t known[64];
    if (known[m]) return known[m];
    for (uint32_t factor = 1; factor < m; factor++)
        known[m] |= (uint64_t)(m % factor == 0) << factor;
    return known[m];
}

/* The rules and nothing else, on a board that is a bit for each number, with a cache. */
static uint64_t brute_force(uint64_t board) {
    static struct { uint64_t board, score; } cache[1 << 20];
    const size_t slot = board * 0x9e3779b97f4a7c15 >> 44;
    if (cache[slot].board == board) return cache[slot].score;
    uint64_t best = 0;
    for (uint32_t pick = 2; pick < 64; pick++) {
        if (!(board >> pick & 1)) continue;
        const uint64_t tax = proper_factors(pick);
        if (board & tax)
            best = ng_max(best, pick + brute_force(board & ~tax & ~(UINT64_C(1) << pick)));
    }
    cache[slot].board = board;
    return cache[slot].score = best;
}

static uint64_t full_board(uint32_t n) { return (UINT64_C(2) << n) - 2; }

static bool note_score(void *scores, const ng_taxman_result *result) {
    ((uint64_t *)scores)[result->n] = result->proven ? result->score : UINT64_MAX;
    return true;
}

static uint64_t solve(ng_taxman_job job, ng_run run) {
    static uint64_t scores[NG_TAXMAN_SOLVE_LIMIT + 1];
    assert_ok(ng_taxman_solve(&job, &run, note_score, scores, &last_error));
    return scores[job.last];
}

START_TEST(brute_force_agrees_on_full_boards) {
    uint64_t scores[41];
    assert_ok(ng_taxman_solve(&(ng_taxman_job){.first = 1, .last = LARGEST}, NULL, note_score,
                              scores, &last_error));
    for (uint32_t n = 1; n <= LARGEST; n++) {
        ck_assert_uint_eq(scores[n], brute_force(full_board(n)));
        ck_assert_uint_eq(
            solve((ng_taxman_job){.first = n, .last = n}, (ng_run){.double_check = true}),
            scores[n]);
    }
}
END_TEST

START_TEST(brute_force_agrees_in_mid_game) {
    for (uint32_t round = 0; round < effort(150); round++) {
        const uint32_t n = 4 + (uint32_t)random_below(31);
        uint32_t picks[8];
        uint32_t taken_by[41];
        ng_taxman_moves after = {picks, 0};
        uint64_t score = 0;
        uint64_t board = 0;
        for (uint64_t tries = 1 + random_below(7); tries; tries--) {
            picks[after.count++] = 2 + (uint32_t)random_below(n - 1);
            after.count -=
                ng_taxman_replay((ng_taxman_setup){.n = n}, after, NULL, &score, NULL) != NG_OK;
        }
        assert_ok(
            ng_taxman_replay((ng_taxman_setup){.n = n}, after, taken_by, &score, &last_error));
        for (uint32_t m = 1; m <= n; m++) board |= (uint64_t)!taken_by[m] << m;
        ck_assert_uint_eq(
            solve((ng_taxman_job){.first = n, .last = n, .after = after}, (ng_run){.threads = 1}),
            score + brute_force(board));
    }
}
END_TEST

typedef struct {
    uint64_t board, played_score;
    uint32_t played, last_opening;
} position;

static uint32_t next_legal_pick(uint64_t board, uint32_t pick) {
    while (++pick < 64 && !(board >> pick & 1 && board & proper_factors(pick))) continue;
    return pick;
}

static bool compare_opening(void *context, const ng_taxman_result *result) {
    position *const at = context;
    const uint32_t pick = at->last_opening = next_legal_pick(at->board, at->last_opening);
    ck_assert_uint_eq(result->moves.picks[at->played], pick);
    const uint64_t left = at->board & ~proper_factors(pick) & ~(UINT64_C(1) << pick);
    ck_assert(result->proven && result->score == at->played_score + pick + brute_force(left));
    return true;
}

START_TEST(brute_force_agrees_on_every_opening) {
    for (uint32_t n = 1; n <= 30; n++) {
        ng_taxman_job job = {.first = n, .last = n};
        position at = {.board = full_board(n)};
        const ng_run run = {.threads = 1, .checkpoint = n == 9 ? fresh_folder() : NULL};
        assert_ok(ng_taxman_openings(&job, &run, compare_opening, &at, &last_error));
        ck_assert_uint_eq(next_legal_pick(at.board, at.last_opening), 64);
        if (n < 4) continue;
        const uint32_t first = 3 + (uint32_t)random_below(n - 2);
        job.after = (ng_taxman_moves){&first, 1};
        job.removed = (const uint32_t[]){2};
        job.removed_count = 1;
        at = (position){full_board(n) & ~proper_factors(first) & ~(UINT64_C(1) << first | 4), first,
                        1, 0};
        assert_ok(
            ng_taxman_openings(&job, &(ng_run){.threads = 1}, compare_opening, &at, &last_error));
        ck_assert_uint_eq(next_legal_pick(at.board, at.last_opening), 64);
    }
}
END_TEST

static uint64_t score_of(ng_taxman_strategy strategy, ng_taxman_setup setup) {
    uint32_t picks[64];
    ng_taxman_moves game = {picks, 0};
    uint64_t score = 0;
    assert_ok(ng_taxman_play(strategy, setup, 0, &(ng_run){.threads = 1}, picks, &game.count,
                             &last_error));
    assert_ok(ng_taxman_replay(setup, game, NULL, &score, &last_error));
    return score;
}

START_TEST(brute_force_agrees_with_numbers_removed) {
    for (uint32_t round = 0; round < effort(200); round++) {
        const uint32_t n = 2 + (uint32_t)random_below(LARGEST - 1);
        uint32_t removed[16];
        const ng_taxman_setup setup = {
            .n = n, .removed = removed, .removed_count = 1 + (uint32_t)random_below(ng_min(n, 16))};
        uint64_t board = full_board(n);
        for (uint32_t i = 0; i < setup.removed_count; i++) {
            removed[i] = 1 + (uint32_t)random_below(i % 3 ? n / 2 : n);
            board &= ~(UINT64_C(1) << removed[i]);
        }
        uint64_t scores[41];
        const ng_run run = {.threads = 1 + round % 2, .double_check = round % 3 == 0};
        const ng_taxman_job job = {
            .first = n - 1, .last = n, .removed = removed, .removed_count = setup.removed_count};
        assert_ok(ng_taxman_solve(&job, &run, note_score, scores, &last_error));
        ck_assert_uint_eq(scores[n - 1], brute_force(board & full_board(n - 1)));
        ck_assert_uint_eq(scores[n], brute_force(board));
        uint64_t bound = 0;
        assert_ok(ng_taxman_bound(setup, (ng_taxman_method)(round % 2), NULL, &bound, &last_error));
        ck_assert_uint_ge(bound, scores[n]);
        const ng_taxman_strategy strategy =
            (ng_taxman_strategy)random_below(NG_TAXMAN_LOCAL_SEARCH + 1);
        const uint64_t reached = score_of(strategy, setup);
        ck_assert(strategy == NG_TAXMAN_LOCAL_SEARCH ? reached == scores[n] : reached <= scores[n]);
    }
}
END_TEST

/* On board 4, the picks 3 and 4 pay 1 and 2. */
START_TEST(a_dual_solution_proves_only_its_own_bound) {
    ng_taxman_arena arena = {0};
    ng_taxman_board board;
    ng_runner runner;
    assert_ok(ng_taxman_board_init(&board, 4, NULL, &arena, &last_error));
    assert_ok(ng_runner_init(&runner, NULL, NULL, NULL, &last_error));
    assert_ok(ng_taxman_check_potentials(&board, (uint32_t[]){0, 3, 4, 0, 0}, 7, &last_error));
    assert_fails(ng_taxman_check_potentials(&board, (uint32_t[]){0, 3, 4, 0, 0}, 6, &last_error),
                 NG_MISMATCH, "dual");
    assert_fails(ng_taxman_check_potentials(&board, (uint32_t[]){0, 3, 3, 0, 0}, 6, &last_error),
                 NG_MISMATCH, "dual");
    assert_ok(ng_taxman_check_split(&board, (int32_t[]){0, 0, 4}, 7, &runner, &last_error));
    assert_fails(ng_taxman_check_split(&board, (int32_t[]){0, 0, 4}, 6, &runner, &last_error),
                 NG_MISMATCH, "dual");
    assert_fails(ng_taxman_check_split(&board, (int32_t[]){0, 0, 5}, 7, &runner, &last_error),
                 NG_MISMATCH, "dual");
    ng_taxman_arena_free(&arena);
}
END_TEST

START_TEST(shortcuts_agree_with_searches_that_take_none) {
    uint64_t scores[501];
    assert_ok(ng_taxman_solve(&(ng_taxman_job){.first = 1, .last = 500},
                              &(ng_run){.threads = 3, .double_check = true}, note_score, scores,
                              &last_error));
    for (uint32_t n = 180; n <= 500; n += n < 200 ? 1 : 1 + (uint32_t)random_below(20))
        ck_assert_uint_eq(
            solve((ng_taxman_job){.first = n, .last = n}, (ng_run){.threads = 1 + n % 3}),
            scores[n]);
}
END_TEST

/* The heaviest matching, by giving each number in turn each factor or none. */
static uint64_t literal_matching(uint32_t m, uint64_t used) {
    if (m < 2) return 0;
    uint64_t best = literal_matching(m - 1, used);
    for (uint32_t p = 2, rest = m; !(used >> m & 1) && rest > 1; p++) {
        if (rest % p == 0 && !(used >> m / p & 1))
            best = ng_max(best, m + literal_matching(m - 1, used | UINT64_C(1) << m / p));
        while (rest % p == 0) rest /= p;
    }
    return best;
}

START_TEST(bounds_are_above_the_best_score) {
    for (uint32_t n = 1; n <= 200; n++) {
        uint64_t parity = 0;
        uint64_t matching = 0;
        assert_ok(ng_taxman_bound((ng_taxman_setup){.n = n}, NG_TAXMAN_PARITY, NULL, &parity,
                                  &last_error));
        assert_ok(ng_taxman_bound((ng_taxman_setup){.n = n}, NG_TAXMAN_MATCHING, NULL, &matching,
                                  &last_error));
        ck_assert(solve((ng_taxman_job){.first = n, .last = n}, (ng_run){.threads = 1}) <= parity &&
                  parity <= matching);
        if (n <= 28) ck_assert_uint_eq(matching, literal_matching(n, 0));
    }
}
END_TEST

static ng_taxman_search *open_search(uint32_t n, uint32_t threads) {
    ng_taxman_search *search = NULL;
    assert_ok(ng_taxman_search_open(&search, (ng_taxman_problem){.n = n, .threads = threads},
                                    &last_error));
    return search;
}

/* With the target one below the best score, a branch lost in a handover would often lose the game.
 */
START_TEST(pass_that_is_handed_over_again_and_again_finds_the_best_game) {
    for (uint32_t round = 0; round < effort(8); round++) {
        const uint32_t n = 600 + (uint32_t)random_below(250);
        const int64_t best =
            (int64_t)solve((ng_taxman_job){.first = n, .last = n}, (ng_run){.threads = 1});
        ng_taxman_search *search = open_search(n, 1);
        ng_taxman_search_begin_pass(search, best - 1);
        for (double pause = 2e-4; search->score < best; pause *= 1.1) {
            ck_assert_int_eq(search->phase, NG_TAXMAN_PROVING);
            ck_assert_int_eq(search->target, best - 1);
            json_t *const open = ng_taxman_search_list_open(search);
            ng_taxman_search_close(search);
            search = open_search(n, 1 + (uint32_t)random_below(3));
            assert_ok(ng_taxman_search_resume(search, best - 1, open, &last_error));
            json_decref(open);
            assert_ok(ng_taxman_search_run(search, ng_seconds() + pause, &last_error));
            ck_assert_int_ge(search->upper_bound, best);
        }
        ng_taxman_search_close(search);
    }
}
END_TEST

START_TEST(double_check_catches_a_wrong_proof) {
    const ng_run run = {.checkpoint = fresh_folder(), .double_check = true};
    ng_checkpoint *checkpoint = NULL;
    assert_ok(ng_checkpoint_open(&checkpoint, run.checkpoint, "taxman", &last_error));
    const char *const only_five = "{\"boards\":[{\"n\":6,\"picks\":\"02\",\"upper_bound\":5,"
                                  "\"double_checked\":false,\"target\":0}]}";
    assert_ok(ng_checkpoint_commit(checkpoint, json_loads(only_five, 0, NULL), &last_error));
    ng_checkpoint_close(checkpoint);
    const ng_taxman_job job = {.first = 6, .last = 6};
    uint64_t scores[7];
    assert_fails(ng_taxman_solve(&job, &run, note_score, scores, &last_error), NG_MISMATCH,
                 "above the proven 5");
    ck_assert_uint_eq(solve(job, (ng_run){.checkpoint = run.checkpoint}), 15);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, brute_force_agrees_on_full_boards);
    tcase_add_test(tests, brute_force_agrees_in_mid_game);
    tcase_add_test(tests, brute_force_agrees_on_every_opening);
    tcase_add_test(tests, brute_force_agrees_with_numbers_removed);
    tcase_add_test(tests, a_dual_solution_proves_only_its_own_bound);
    tcase_add_test(tests, shortcuts_agree_with_searches_that_take_none);
    tcase_add_test(tests, bounds_are_above_the_best_score);
    tcase_add_test(tests, pass_that_is_handed_over_again_and_again_finds_the_best_game);
    tcase_add_test(tests, double_check_catches_a_wrong_proof);
}
