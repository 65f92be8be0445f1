#include "core/taxman/peel.h"
#include "core/taxman/strategy/playable.h"
#include "numgames/taxman.h"
#include "numgames/team.h"
#include "tests/support.h"

enum { LARGEST = 10001 };
static uint32_t picks[LARGEST];

static uint64_t score_of(ng_taxman_strategy strategy, uint32_t n, double seconds) {
    uint32_t count = 0;
    uint64_t score = 0;
    assert_ok(ng_taxman_play(strategy, (ng_taxman_setup){.n = n}, 1,
                             &(ng_run){.time_limit = seconds, .threads = 1}, picks, &count,
                             &last_error));
    assert_ok(ng_taxman_replay((ng_taxman_setup){.n = n}, (ng_taxman_moves){picks, count}, NULL,
                               &score, &last_error));
    return score;
}

/* Looks at every number afresh for each move. */
static uint64_t literal_score(ng_taxman_strategy rule, uint32_t n) {
    bool gone[300] = {0};
    for (uint64_t score = 0;;) {
        int64_t best_gain = INT64_MIN;
        uint32_t best = 0;
        for (uint32_t m = 2; m <= n; m++) {
            int64_t tax = 0;
            int64_t count = 0;
            for (uint32_t factor = 1; factor < m; factor++)
                if (m % factor == 0 && !gone[factor]) tax += factor, count++;
            const int64_t gain = m - (rule == NG_TAXMAN_MAX_TURN ? tax : 0);
            if (gone[m] || !count || (rule == NG_TAXMAN_PURE_ONE_TAX && count > 1)) continue;
            if (gain >= best_gain) best_gain = gain, best = m;
        }
        if (!best) return score;
        score += best;
        for (uint32_t factor = 1; factor <= best; factor++) gone[factor] |= best % factor == 0;
    }
}

START_TEST(tournament_tree_agrees_with_looking_at_every_number) {
    const ng_taxman_strategy rules[] = {NG_TAXMAN_MAX_PICK, NG_TAXMAN_MAX_TURN,
                                        NG_TAXMAN_PURE_ONE_TAX};
    for (uint32_t n = 1; n < 260; n += n < 35 ? 1 : 1 + (uint32_t)random_below(30))
        for (size_t i = 0; i < NG_LENGTH(rules); i++)
            ck_assert_uint_eq(score_of(rules[i], n, 0), literal_score(rules[i], n));
}
END_TEST

START_TEST(every_strategy_plays_legally) {
    for (uint32_t n = 1; n < 3000; n += n < 20 ? 1 : 1 + (uint32_t)random_below(n)) {
        uint64_t bound = 0;
        assert_ok(ng_taxman_bound((ng_taxman_setup){.n = n}, NG_TAXMAN_PARITY, NULL, &bound,
                                  &last_error));
        for (ng_taxman_strategy each = 0; each < NG_TAXMAN_LOCAL_SEARCH; each++)
            ck_assert_uint_le(score_of(each, n, 0), bound);
    }
}
END_TEST

START_TEST(adding_one_pick_agrees_with_peeling_afresh) {
    enum { N = 1500 };
    bool picked[N + 1] = {0};
    ng_taxman_arena arena = {0};
    ng_taxman_board board;
    ng_taxman_playable set;
    ng_taxman_peeler peeler;
    assert_ok(ng_taxman_board_init(&board, N, NULL, &arena, &last_error));
    ng_taxman_playable_init(&set, &board, picked, &arena);
    ng_taxman_peeler_init(&peeler, &board, &arena);
    ck_assert(!arena.out_of_memory);
    for (uint32_t round = 0; round < 3 * N; round++) {
        const uint32_t m = 2 + (uint32_t)random_below(N - 1);
        if (picked[m]) continue;
        uint32_t count = 0;
        picked[m] = true;
        for (uint32_t each = 2; each <= N; each++)
            if (picked[each]) picks[count++] = each;
        const bool peels = !ng_taxman_peel(&peeler, picks, count, picked);
        picked[m] = false;
        require(ng_taxman_try_pick(&set, m) == peels && picked[m] == peels, "at %u", m);
    }
    ng_taxman_arena_free(&arena);
}
END_TEST

START_TEST(local_search_ends_once_its_game_is_proven_best) {
    ck_assert_uint_lt(score_of(NG_TAXMAN_GREEDY, 1000, 0), 315426);
    ck_assert_uint_eq(score_of(NG_TAXMAN_LOCAL_SEARCH, 1000, 1e6), 315426);
}
END_TEST

START_TEST(local_search_beats_greedy_on_a_large_board) {
    const uint64_t greedy = score_of(NG_TAXMAN_GREEDY, LARGEST, 0);
    ck_assert_uint_eq(score_of(NG_TAXMAN_LOCAL_SEARCH, LARGEST, 1e-9), greedy);
    for (uint32_t tenths = 5; score_of(NG_TAXMAN_LOCAL_SEARCH, LARGEST, tenths / 10.0) <= greedy;
         tenths *= 2)
        ck_assert_uint_lt(tenths, 600);
}
END_TEST

START_TEST(local_search_reports_a_stop_that_another_rank_was_asked_for) {
    ng_team team = {.size = 1, .neighbours = 1, .was_asked_to_stop = true};
    uint32_t count = 0;
    assert_fails(ng_taxman_play(NG_TAXMAN_LOCAL_SEARCH, (ng_taxman_setup){.n = 1000}, 1,
                                &(ng_run){.threads = 1, .team = &team}, picks, &count, &last_error),
                 NG_STOPPED, "on request");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, local_search_reports_a_stop_that_another_rank_was_asked_for);
    tcase_add_test(tests, tournament_tree_agrees_with_looking_at_every_number);
    tcase_add_test(tests, every_strategy_plays_legally);
    tcase_add_test(tests, adding_one_pick_agrees_with_peeling_afresh);
    tcase_add_test(tests, local_search_ends_once_its_game_is_proven_best);
    tcase_add_test(tests, local_search_beats_greedy_on_a_large_board);
}
