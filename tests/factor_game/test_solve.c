#include "core/factor_game/check.h"
#include "core/factor_game/memo.h"
#include "numgames/factor_game.h"
#include "tests/support.h"

static ng_factor_game_rules rules;
static struct {
    uint64_t key;
    int32_t value;
} * cache;
static uint32_t cache_bits;
static uint64_t factors[64];

static uint64_t after_pick(uint64_t board, uint32_t pick, int32_t *gain) {
    *gain = (int32_t)pick;
    for (uint64_t factors_left = board & factors[pick]; factors_left;
         factors_left &= factors_left - 1)
        *gain -= __builtin_ctzll(factors_left);
    return board & ~factors[pick] & ~(UINT64_C(1) << pick);
}

static bool is_legal(uint64_t board, uint32_t pick) {
    int32_t gain = 0;
    after_pick(board, pick, &gain);
    return board >> pick & 1 &&
           (gain < (int32_t)pick || rules.free_picks || rules.keeps_wrong_picks);
}

/* Plain minimax, with a cache. Bit 0 of the board says that the last move was a pass. */
static int32_t minimax(uint64_t board) {
    const size_t slot = board * 0x9e3779b97f4a7c15 >> (64 - cache_bits);
    if (cache[slot].key == board) return cache[slot].value;
    int32_t best = INT32_MIN;
    bool goes_on = false;
    for (uint64_t picks = board & ~UINT64_C(1); picks; picks &= picks - 1) {
        const uint32_t pick = (uint32_t)__builtin_ctzll(picks);
        int32_t gain = 0;
        const uint64_t after = after_pick(board & ~UINT64_C(1), pick, &gain);
        const bool counts = gain < (int32_t)pick || rules.free_picks;
        goes_on |= counts;
        if (!counts && !rules.keeps_wrong_picks) continue;
        const int32_t value = gain - minimax(after);
        if (value > best) best = value;
    }
    const int32_t passing = !rules.passes ? INT32_MIN : board & 1 ? 0 : -minimax(board | 1);
    cache[slot].key = board;
    return cache[slot].value = !goes_on ? 0 : best > passing ? best : passing;
}

static void use_rules(ng_factor_game_rules chosen) {
    rules = chosen;
    for (uint32_t m = 1; m < 64; m++)
        for (uint32_t factor = 1; factor < m; factor++)
            factors[m] |= (uint64_t)(m % factor == 0) << factor;
    cache_bits = effort(1) > 1 ? 28 : 22;
    free(cache);
    cache = allocate((size_t)1 << cache_bits, sizeof *cache);
}

static bool compare(void *context, const ng_factor_game_result *result) {
    const ng_factor_game_job *const job = context;
    uint64_t board = (UINT64_C(2) << result->n) - 2;
    for (uint32_t i = 0; i < job->removed_count; i++) board &= ~(UINT64_C(1) << job->removed[i]);
    ck_assert_int_eq(result->margin, minimax(board));
    uint32_t best = 0;
    int32_t gain = 0;
    int32_t margin = 0;
    int32_t sign = 1;
    for (uint32_t pick = 1, seen = 0; result->openings.count && pick <= result->n; pick++) {
        if (!is_legal(board, pick)) continue;
        const int32_t reply = minimax(after_pick(board, pick, &gain));
        require(result->openings.picks[seen] == pick &&
                    result->opening_margins[seen] == gain - reply,
                "opening %u", pick);
        seen++;
        if (gain - reply == result->margin)
            require(result->best_moves.picks[best++] == pick, "best move %u", pick);
    }
    ck_assert_uint_eq(result->best_moves.count, best);
    for (uint32_t i = 0; i < result->line.count; i++, sign = -sign) {
        require(is_legal(board, result->line.picks[i]), "move %u of the line", i);
        board = after_pick(board, result->line.picks[i], &gain);
        margin += sign * gain;
        require(margin - sign * minimax(board) == result->margin, "move %u of the line", i);
    }
    ck_assert_int_eq(margin, result->margin);
    return true;
}

static const ng_factor_game_rules rule_sets[] = {{0},
                                                 {.passes = true},
                                                 {.free_picks = true},
                                                 {.free_picks = true, .passes = true},
                                                 {.keeps_wrong_picks = true}};

/* With NG_EFFORT=3, every rule set goes to 36. */
START_TEST(plain_minimax_agrees) {
    use_rules(rule_sets[_i]);
    const uint32_t last = _i < 2 ? 36 : (uint32_t)ng_min(36, 15 + effort(7));
    ng_factor_game_job job = {1, last, rules, .all_openings = true};
    assert_ok(ng_factor_game_solve(&job, &(ng_run){.threads = 2, .double_check = true}, compare,
                                   &job, &last_error));
    for (uint32_t round = 0, removed[12]; round < effort(20); round++) {
        job.first = job.last = 1 + (uint32_t)random_below(last);
        job.removed = removed;
        job.removed_count = (uint32_t)random_below(NG_LENGTH(removed));
        for (uint32_t i = 0; i < job.removed_count; i++)
            removed[i] = 1 + (uint32_t)random_below(job.last);
        assert_ok(ng_factor_game_solve(&job, &(ng_run){.threads = 1}, compare, &job, &last_error));
    }
}
END_TEST

static bool keep(void *kept, const ng_factor_game_result *result) {
    *(ng_factor_game_result *)kept = *result;
    return true;
}

/* Makes a random legal move, and returns false if there is none. */
static bool move_at_random(uint64_t *board, uint32_t n, uint32_t *pick, int32_t *gain) {
    bool goes_on = false;
    for (uint32_t m = 1; m <= n; m++)
        goes_on |= *board >> m & 1 && (*board & factors[m] || rules.free_picks);
    if (!goes_on) return false;
    do *pick = (uint32_t)random_below(n + 1);
    while (*pick ? !is_legal(*board, *pick) : !rules.passes);
    *gain = 0;
    *board = *pick ? after_pick(*board & ~UINT64_C(1), *pick, gain) : *board & 1 ? 0 : *board | 1;
    return true;
}

START_TEST(plain_minimax_agrees_in_mid_game) {
    use_rules(rule_sets[_i]);
    for (uint32_t n = 1; n <= (_i < 2 || effort(1) > 1 ? 30 : 22); n++) {
        uint32_t moves[64];
        ng_factor_game_job job = {n, n, rules, .all_openings = true, .after = moves};
        uint64_t board = (UINT64_C(2) << n) - 2;
        for (int32_t played = 0, sign = 1, gain = 0;
             move_at_random(&board, n, &moves[job.after_count], &gain);) {
            job.after_count++;
            played += sign * gain;
            sign = -sign;
            ng_factor_game_result result;
            assert_ok(ng_factor_game_solve(&job, &(ng_run){.threads = 1, .double_check = true},
                                           keep, &result, &last_error));
            ck_assert_int_eq(result.margin, played + sign * minimax(board));
            for (uint32_t i = 0; i < result.openings.count; i++) {
                const uint64_t left =
                    after_pick(board & ~UINT64_C(1), result.openings.picks[i], &gain);
                ck_assert_int_eq(result.opening_margins[i], played + sign * (gain - minimax(left)));
            }
            const ng_factor_game_job whole = {n, n, rules, .after = result.line.picks,
                                              .after_count = result.line.count};
            ng_factor_game_state end;
            assert_ok(ng_factor_game_replay(&whole, NULL, &end, &last_error));
            ck_assert_int_eq((int64_t)(end.scores[0] - end.scores[1]), result.margin);
            ck_assert(end.is_over || rules.passes);
        }
    }
}
END_TEST

static ng_status check(const ng_factor_game_job *job, const ng_factor_game_result *result) {
    ng_factor_check *const second = ng_factor_check_open(job->rules, 1 << 16, 2);
    ng_status status = ng_factor_check_begin(second, job, result, &last_error);
    /* Each turn is too short to finish in, so it must go on from the last. */
    while (status == NG_OK && ng_factor_check_claims_left(second))
        status = ng_factor_check_advance(second, 0, &last_error);
    ng_factor_check_free(second);
    return status;
}

START_TEST(double_check_refuses_each_false_figure) {
    const ng_factor_game_job job = {30, 30, .all_openings = _i};
    ng_factor_game_result right;
    assert_ok(ng_factor_game_solve(&job, NULL, keep, &right, &last_error));
    assert_ok(check(&job, &right));
    ng_factor_game_result wrong[] = {right, right, right, right, right, right, right, right};
    wrong[0].margin++;
    wrong[1].margin--;
    wrong[2].best_moves.picks[wrong[2].best_moves.count++] = 29;
    wrong[3].best_moves.picks[0] = 29;
    wrong[4].line.count--;
    /* A legal game that each side could better, with its own margin and opening. */
    const ng_factor_game_job worse = {30, 30, .after = (const uint32_t[]){29}, .after_count = 1};
    assert_ok(ng_factor_game_solve(&worse, NULL, keep, &wrong[5], &last_error));
    wrong[5].best_moves = (ng_factor_game_picks){1, {29}};
    wrong[6].opening_margins[3]++;
    wrong[7].opening_margins[3]--;
    for (size_t i = 0; i < (job.all_openings ? 8 : 6); i++)
        require(check(&job, &wrong[i]) == NG_MISMATCH, "forgery %zu", i);
}
END_TEST

START_TEST(threads_and_resumes_change_nothing) {
    const ng_factor_game_job job = {.first = 66, .last = 66};
    ng_factor_game_result alone;
    ng_factor_game_result other;
    assert_ok(ng_factor_game_solve(&job, &(ng_run){.threads = 1}, keep, &alone, &last_error));
    ng_run run = {.threads = 3, .checkpoint = fresh_folder(), .time_limit = 0.01};
    for (ng_status status;
         (status = ng_factor_game_solve(&job, &run, keep, &other, &last_error)) != NG_OK;
         run.time_limit *= 1.5)
        ck_assert_int_eq(status, NG_STOPPED);
    ck_assert(alone.margin == other.margin && !memcmp(&alone.line, &other.line, sizeof alone.line));
    run.time_limit = 0;
    assert_ok(ng_factor_game_solve(&job, &run, keep, &other, &last_error));
    ck_assert_uint_lt(other.nodes, alone.nodes / 10);
}
END_TEST

START_TEST(a_memo_that_grows_keeps_its_positions) {
    enum { MOST_BUCKETS = 40000, POSITIONS = 600 };
    ng_memo memo = {.buckets = allocate(MOST_BUCKETS, sizeof(ng_memo_bucket)), .count = 4001};
    ng_position positions[POSITIONS];
    for (int32_t i = 0; i < POSITIONS; i++) {
        positions[i] = (ng_position)random_word() << 63 | random_word();
        ng_memo_put(&memo, positions[i], (ng_bounds){-i, i, 1});
    }
    for (size_t count = 2 * memo.count; count <= MOST_BUCKETS; count = 2 * count + 77) {
        for (memo.unmoved = memo.count, memo.count = count; memo.unmoved;) ng_memo_rehash(&memo, 3);
        uint32_t kept = 0;
        for (int32_t i = 0; i < POSITIONS; i++) kept += ng_memo_get(&memo, positions[i]).upper == i;
        ck_assert_uint_ge(kept, POSITIONS - 5); /* a full bucket forgets one */
    }
    free(memo.buckets);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_memo_that_grows_keeps_its_positions);
    tcase_add_loop_test(tests, plain_minimax_agrees, 0, NG_LENGTH(rule_sets));
    tcase_add_loop_test(tests, plain_minimax_agrees_in_mid_game, 0, NG_LENGTH(rule_sets));
    tcase_add_loop_test(tests, double_check_refuses_each_false_figure, 0, 2);
    tcase_add_test(tests, threads_and_resumes_change_nothing);
}
