/* The lanes, the sieve and the double check of periods, against the rules as they stand. */
#include "core/runtime/journal.h"
#include "core/subtraction/check/period_check.h"
#include "core/subtraction/period/batch.h"
#include "core/subtraction/period/lanes.h"
#include "core/subtraction/period/search.h"
#include "tests/subtraction/literal.h"

static ng_list moves_of(ng_sub_mask set) {
    ng_list moves = {0};
    for (uint64_t move = 1; move <= NG_SUB_LONGEST_MOVE; move++)
        if (set >> (move - 1) & 1) ng_list_add(&moves, move);
    return moves;
}

/* The least shift that leaves the last window as it is. */
static ng_sub_period literal_period(const ng_list *values, uint64_t window) {
    const uint64_t *const last = values->items + values->count - window;
    for (uint64_t period = 1; period + window <= values->count; period++) {
        if (memcmp(last, last - period, window * sizeof *last) != 0) continue;
        uint64_t start = values->count - period;
        while (start && values->items[start - 1] == values->items[start - 1 + period]) start--;
        return (ng_sub_period){start, period};
    }
    return (ng_sub_period){0};
}

static void extend_values(ng_list *values, ng_list moves, uint64_t heaps) {
    for (uint64_t n = values->count; n < heaps; n++) {
        bool is_reached[NG_SUB_LONGEST_MOVE + 1] = {0};
        for (size_t i = 0; i < moves.count && moves.items[i] - 1 < n; i++)
            is_reached[values->items[n - moves.items[i]]] = true;
        uint64_t value = 0;
        while (is_reached[value]) value++;
        ng_list_add(values, value);
        require(values->items && values->count == n + 1, "out of memory");
    }
}

static ng_sub_both_periods literal_periods(ng_sub_mask set) {
    ng_list moves = moves_of(set);
    ng_list values = {0};
    const uint64_t window = ng_max(ng_sub_largest_move(moves), 1);
    ng_sub_both_periods found = {0};
    for (uint64_t heaps = 4 * window; !found.nim_values.period; heaps *= 2) {
        extend_values(&values, moves, heaps);
        found.nim_values = literal_period(&values, window);
    }
    for (size_t n = 0; n < values.count; n++) values.items[n] = !values.items[n];
    found.outcomes = literal_period(&values, window);
    ng_list_free(&values);
    ng_list_free(&moves);
    return found;
}

static uint64_t literal_period_of(ng_sub_mask set, bool nim_values) {
    const ng_sub_both_periods found = literal_periods(set);
    return nim_values ? found.nim_values.period : found.outcomes.period;
}

static ng_runner new_runner(void) {
    ng_runner runner;
    assert_ok(
        ng_runner_init(&runner, &(ng_run){.kernel = kernel_under_test}, NULL, NULL, &last_error));
    return runner;
}

/* Many large moves can have a vast period, unless they are all the moves. */
static ng_sub_mask random_mask(uint64_t largest) {
    const ng_sub_mask all = ~(ng_sub_mask)0 >> (NG_SUB_LONGEST_MOVE - largest);
    if (!random_below(20)) return all;
    ng_sub_mask set = random_below(4) ? 0 : random_word() & all & 0xfffff;
    for (uint64_t i = random_below(set ? 2 : 4); i; i--)
        set |= (ng_sub_mask)1 << (random_below(3) ? random_below(largest) : largest - 1);
    return set;
}

static void expect_from_lanes(ng_sub_lanes_goal goal, const ng_sub_mask *sets, size_t count,
                              const ng_sub_both_periods *expected) {
    const ng_runner runner = new_runner();
    ng_sub_lanes *const lanes = ng_sub_lanes_new(goal, &runner);
    ng_sub_both_periods *const found = allocate(count, sizeof *found);
    const ng_status status =
        ng_sub_lanes_solve(lanes, sets, count, (uint32_t)random_below(300), found);
    for (size_t i = 0; i < count; i++) {
        const ng_sub_period nim = expected[i].nim_values;
        const bool may_be_left = goal == NG_SUB_PREPERIODS && status == NG_TOO_LARGE &&
                                 nim.preperiod + nim.period > NG_SUB_LANE_HISTORY / 5;
        if (may_be_left && !found[i].outcomes.period) continue;
        require(found[i].outcomes.period == expected[i].outcomes.period, "outcomes of set %zu", i);
        if (goal == NG_SUB_NIM_PERIODS)
            require(found[i].nim_values.period == expected[i].nim_values.period, "set %zu", i);
        if (goal == NG_SUB_PREPERIODS)
            require(!memcmp(&found[i], &expected[i], sizeof *found), "preperiods of set %zu", i);
    }
    free(found);
    free(lanes);
}

START_TEST(lanes_and_the_check_give_the_literal_periods) {
    enum { MOST_SETS = 150 };
    static const uint64_t edges[] = {32, 33, 64, 65, 96, 97, 128, 9};
    const ng_runner runner = new_runner();
    ng_sub_period_checker checker = {.runner = &runner};
    for (uint32_t round = 0; round < NG_LENGTH(edges) + effort(8); round++) {
        const uint64_t largest = round < NG_LENGTH(edges) ? edges[round] : 1 + random_below(128);
        const size_t count = 1 + random_near_edge(MOST_SETS - 1);
        ng_sub_mask sets[MOST_SETS];
        ng_sub_both_periods expected[MOST_SETS];
        for (size_t i = 0; i < count; i++) {
            sets[i] = random_mask(largest);
            expected[i] = literal_periods(sets[i]);
            ng_list moves = moves_of(sets[i]);
            const ng_sub_period nim = expected[i].nim_values;
            const uint64_t enough =
                nim.preperiod + nim.period + ng_max(ng_sub_largest_move(moves), 1);
            ng_sub_both_periods again;
            ng_sub_check_periods(&checker, moves, enough, &again);
            require(!memcmp(&again, &expected[i], sizeof again), "the check of set %zu", i);
            ng_sub_check_periods(&checker, moves, enough - 1, &again);
            require(!again.nim_values.period, "too few heaps proved set %zu", i);
            require(ng_sub_check_period(sets[i], true, &runner) == nim.period &&
                        ng_sub_check_period(sets[i], false, &runner) == expected[i].outcomes.period,
                    "the marks of set %zu", i);
            ng_list_free(&moves);
        }
        for (ng_sub_lanes_goal goal = 0; goal <= NG_SUB_PREPERIODS; goal++)
            expect_from_lanes(goal, sets, count, expected);
    }
    ng_sub_period_checker_free(&checker);
}
END_TEST

static bool keep_periods(void *found, const uint64_t *members, size_t count, ng_sub_period outcomes,
                         ng_sub_period nim_values) {
    (void)members, (void)count;
    *(ng_sub_both_periods *)found = (ng_sub_both_periods){outcomes, nim_values};
    return true;
}

START_TEST(a_sweep_finishes_a_set_that_outlasts_the_lanes) {
    const ng_sub_sweep_task task = {.members = (uint64_t[]){10, 17, 31, 38, 48},
                                    .member_counts = (size_t[]){5},
                                    .set_count = 1,
                                    .limit = 10000000};
    ng_sub_both_periods found;
    const ng_run run = {.kernel = kernel_under_test, .double_check = true};
    assert_ok(ng_sub_sweep(&task, &run, keep_periods, &found, &last_error));
    ck_assert_uint_eq(found.outcomes.period, 113828);
}
END_TEST

/* Whether the last window of so many heaps has a copy that the sieve would look at. */
static bool is_struck_out(uint64_t set, const ng_sub_sieve_plan *plan, uint64_t largest) {
    const ng_sub_both_periods both = literal_periods(set);
    const ng_sub_period found = plan->nim_values ? both.nim_values : both.outcomes;
    for (uint64_t shift = found.period; shift <= plan->period; shift += found.period)
        if (2 * shift > plan->period) return found.preperiod + shift + largest <= plan->heaps;
    return false;
}

START_TEST(the_sieve_strikes_out_just_the_sets_that_soon_repeat) {
    for (uint32_t round = 0; round < 2 + effort(4); round++) {
        const uint64_t largest = round < 2 ? 10 + 39 * round : 10 + random_below(20);
        const uint64_t top = UINT64_C(1) << (largest - 1);
        /* Nearly all the moves, for high values and short periods. */
        const uint64_t rest = round == 1 ? top - 1 : random_below(top);
        const uint64_t first = (top + rest) / NG_SUB_SIEVE_SETS * NG_SUB_SIEVE_SETS;
        ng_sub_sieve_plan plan = {.period = 16 * (uint32_t)(2 + random_below(6)),
                                  .nim_values = round % 2};
        plan.heaps = plan.period + 56 + NG_SUB_SIEVE_STRIDE * (uint32_t)random_below(20);
        uint64_t is_left[NG_SUB_SIEVE_SETS / 64];
        ng_sub_sieve_kernel_for(kernel_under_test)(&plan, first, is_left);
        for (uint64_t i = 0; i < NG_SUB_SIEVE_SETS; i++)
            require(!(is_left[i / 64] >> i % 64 & 1) == is_struck_out(first + i, &plan, largest),
                    "set %" PRIx64, first + i);
    }
}
END_TEST

static bool collect_record(void *list, const uint64_t *members, size_t count, uint64_t period) {
    ng_list_add(list, period);
    ng_list_add_all(list, members, count);
    return true;
}

typedef struct {
    ng_sub_mask set;
    uint64_t period;
} record;

/* Adds so many more moves below `end`, or any number if that is negative, in rising order of masks.
 */
static void try_sets(ng_sub_mask set, uint64_t end, int64_t more, bool nim_values, record *best) {
    const uint64_t period = more <= 0 ? literal_period_of(set, nim_values) : 0;
    if (period > best->period) *best = (record){set, period};
    for (uint64_t bit = more > 0 ? (uint64_t)more - 1 : 0; more && bit < end; bit++)
        try_sets(set | (ng_sub_mask)1 << bit, bit, more - 1, nim_values, best);
}

START_TEST(the_longest_period_is_that_of_the_first_set_that_has_it) {
    static const ng_sub_longest_task tasks[] = {{0, 13},     {10, 12, 0, true}, {0, 14, 4, true},
                                                {32, 33, 3}, {127, 128, 2},     {64, 66, 65}};
    for (const ng_sub_longest_task *task = tasks; task < tasks + NG_LENGTH(tasks); task++) {
        ng_list expected = {0};
        for (uint64_t largest = ng_max(ng_max(task->first, task->size), 1); largest <= task->last;
             largest++) {
            record best = {0};
            try_sets((ng_sub_mask)1 << (largest - 1), largest - 1, (int64_t)task->size - 1,
                     task->nim_values, &best);
            ng_list moves = moves_of(best.set);
            collect_record(&expected, moves.items, moves.count, best.period);
            ng_list_free(&moves);
        }
        ng_list found = {0};
        const ng_run run = random_run(kernel_under_test);
        assert_ok(ng_sub_longest(task, &run, collect_record, &found, &last_error));
        expect_same(found, expected);
    }
}
END_TEST

/* Leaves a checkpoint whose one entry is this. */
static void forge(const ng_run *run, const char *job, const char *name, uint64_t end,
                  const void *bytes, size_t length) {
    ng_runner runner;
    ng_journal journal;
    assert_ok(ng_runner_init(&runner, run, NULL, NULL, &last_error));
    assert_ok(ng_runner_attach(&runner, job, &last_error));
    assert_ok(ng_journal_open(&journal, &runner, name, &last_error));
    assert_ok(ng_journal_append(&journal, end, bytes, length, &last_error));
    assert_ok(ng_journal_commit(&journal, &last_error));
    assert_ok(ng_runner_finish(&runner, NG_OK, &last_error));
    ng_journal_close(&journal);
}

START_TEST(a_size_is_refused_for_its_own_cause) {
    const ng_sub_longest_task too_few = {.first = 1, .last = 200, .size = 300};
    const ng_sub_longest_task huge = {.first = 1, .last = UINT64_MAX, .size = UINT64_MAX};
    assert_fails(ng_sub_longest(&too_few, NULL, collect_record, NULL, &last_error), NG_BAD_INPUT,
                 "no set of 300 moves up to 200");
    assert_fails(ng_sub_longest(&huge, NULL, collect_record, NULL, &last_error), NG_TOO_LARGE,
                 "goes up to 128");
}
END_TEST

START_TEST(the_double_check_takes_back_a_wrong_record) {
    /* The record is 22, for {2, 5, 7}. The last is the true period of {7}. */
    static const ng_sub_record wrong[] = {{23, 0x52}, {21, 0x52}, {22, 0x51}, {14, 0x40}};
    const ng_sub_longest_task task = {7, 7};
    for (size_t i = 0; i < NG_LENGTH(wrong); i++) {
        const ng_run run = {.checkpoint = fresh_folder(), .double_check = true};
        forge(&run, "subtraction longest: outcomes, all sets, largest moves from 7",
              "longest.journal", 64, &wrong[i], sizeof *wrong);
        ng_list found = {0};
        assert_fails(ng_sub_longest(&task, &run, collect_record, &found, &last_error), NG_MISMATCH,
                     "about the largest move 7");
        assert_ok(ng_sub_longest(&task, &run, collect_record, &found, &last_error));
        ck_assert(found.count == 4 && found.items[0] == 22);
        ng_list_free(&found);
    }
}
END_TEST

START_TEST(the_double_check_takes_back_a_wrong_row_of_a_sweep) {
    /* The one set is {1, 2}, with the period 3 from heap 0. */
    static const ng_sub_both_periods wrong[] = {
        {{0, 3}, {0, 6}}, {{1, 3}, {0, 3}}, {{0, 3}, {0, 2}}, {{0, 3}, {0, 0}}, {{0, 0}, {0, 0}}};
    const ng_sub_sweep_task task = {.moves = 2, .largest = 2, .limit = 99};
    for (size_t i = 0; i < NG_LENGTH(wrong); i++) {
        const ng_run run = {.checkpoint = fresh_folder(), .double_check = true};
        forge(&run, "subtraction sweep: sets of 2 moves, heaps to 99", "sweep.journal", 1,
              &wrong[i], sizeof *wrong);
        ng_sub_both_periods found;
        assert_fails(ng_sub_sweep(&task, &run, keep_periods, &found, &last_error), NG_MISMATCH,
                     "about set 1 of");
        assert_ok(ng_sub_sweep(&task, &run, keep_periods, &found, &last_error));
        ck_assert_uint_eq(found.nim_values.period, 3);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, lanes_and_the_check_give_the_literal_periods);
    tcase_add_test(tests, a_sweep_finishes_a_set_that_outlasts_the_lanes);
    tcase_add_test(tests, the_sieve_strikes_out_just_the_sets_that_soon_repeat);
    tcase_add_test(tests, the_longest_period_is_that_of_the_first_set_that_has_it);
    tcase_add_test(tests, a_size_is_refused_for_its_own_cause);
    tcase_add_test(tests, the_double_check_takes_back_a_wrong_record);
    tcase_add_test(tests, the_double_check_takes_back_a_wrong_row_of_a_sweep);
}
