#include "core/subtraction/check/cold_check.h"
#include "core/subtraction/cold.h"
#include "tests/support.h"

static bool collect_cold(void *list, const uint64_t *cold, size_t count) {
    for (size_t i = 0; i < count; i++) ng_list_add(list, cold[i]);
    return true;
}

static bool collect_member(void *list, const char *digits) {
    ng_list_add(list, strtoull(digits, NULL, 10));
    return true;
}

static bool collect_values(void *list, uint64_t first, const uint16_t *values, size_t count) {
    require(first == ((ng_list *)list)->count, "out of order");
    for (size_t i = 0; i < count; i++) ng_list_add(list, values[i]);
    return true;
}

static ng_list members_of(const ng_sub_set *set, uint64_t limit) {
    ng_list members = {0};
    assert_ok(ng_sub_members(set, limit, NULL, collect_member, &members, &last_error));
    return members;
}

static ng_list literal_cold(const ng_sub_set *set, uint64_t limit, bool misere) {
    ng_list members = members_of(set, limit);
    ng_list cold = {0};
    bool *const hot = allocate(limit + 1, sizeof *hot);
    for (uint64_t n = 0; n <= limit; n++) {
        if (hot[n] || (misere && !ng_list_below(&members, n + 1))) continue;
        ng_list_add(&cold, n);
        for (size_t i = 0; i < members.count && n + members.items[i] <= limit; i++)
            hot[n + members.items[i]] = true;
    }
    free(hot);
    ng_list_free(&members);
    return cold;
}

static ng_list literal_values(const ng_sub_set *set, uint64_t limit) {
    ng_list members = members_of(set, limit);
    ng_list values = {allocate(limit + 1, sizeof *values.items), 0, limit + 1, false};
    uint64_t *const seen_at = allocate(limit + 2, sizeof *seen_at);
    for (uint64_t n = 0; n <= limit; n++) {
        for (size_t i = 0; i < members.count && members.items[i] <= n; i++)
            seen_at[values.items[n - members.items[i]]] = n + 1;
        uint64_t value = 0;
        while (seen_at[value] == n + 1) value++;
        ng_list_add(&values, value);
    }
    free(seen_at);
    ng_list_free(&members);
    return values;
}

static void expect_same(ng_list got, ng_list expected) {
    ck_assert_uint_eq(got.count, expected.count);
    require(!got.count || !memcmp(got.items, expected.items, got.count * sizeof *got.items),
            "the lists differ");
    ng_list_free(&got);
    ng_list_free(&expected);
}

static ng_run random_run(void) {
    return (ng_run){.threads = 1 + (uint32_t)random_below(3),
                    .kernel = kernel_under_test,
                    .double_check = !random_below(4)};
}

static ng_sub_set *random_set(uint64_t most_members, uint64_t largest, bool pairs_up) {
    ng_list members = {0};
    for (uint64_t i = 0; pairs_up && i < 3; i++) ng_list_add(&members, UINT64_C(1) << i);
    for (uint64_t i = random_below(most_members + 1); i; i--)
        ng_list_add(&members, random_near_edge(random_below(largest) + 1) << pairs_up);
    ng_sub_set *set = NULL;
    assert_ok(ng_sub_set_of(&set, members.items, members.count, &last_error));
    ng_list_free(&members);
    return set;
}

static ng_sub_set *built_in(size_t index) {
    ng_sub_set *set = NULL;
    assert_ok(ng_sub_set_named(&set, ng_sub_built_in(index)->name, &last_error));
    return set;
}

static void compare_cold(ng_sub_task task) {
    const ng_run run = random_run();
    ng_list cold = {0};
    assert_ok(ng_sub_compute_cold(task, &run, collect_cold, &cold, &last_error));
    expect_same(cold, literal_cold(task.set, task.limit, task.misere));
}

START_TEST(random_sets_follow_the_rule_for_any_planes) {
    for (uint32_t round = 0; round < effort(80); round++) {
        ng_sub_set *const set = random_set(round % 3 ? 2000 : 5, UINT64_C(8) << round % 16, false);
        compare_cold((ng_sub_task){set, random_near_edge(round % 8 ? 250000 : 100), round % 2,
                                   false, round % 13 ? round % 13 : 65, .block_rows = round % 5});
        ng_sub_set_free(set);
    }
}
END_TEST

START_TEST(built_in_sets_follow_the_rule_with_and_without_pairing) {
    for (size_t i = 0; ng_sub_built_in(i); i++) {
        ng_sub_set *const set = built_in(i);
        for (uint32_t round = 0; round < effort(6); round++) {
            const uint64_t most = round < 3 ? 20 : set->kind == NG_SUB_PRIMES ? 70000 : 1500000;
            compare_cold((ng_sub_task){set, random_near_edge(most), round % 3 == 1,
                                       round % 3 == 2 && ng_sub_pairs_up(set), 1 + round % 6,
                                       .block_rows = round});
        }
        ng_sub_set_free(set);
    }
}
END_TEST

START_TEST(sets_that_meet_the_condition_pair_up) {
    for (uint32_t round = 0; round < effort(30); round++) {
        ng_sub_set *const set = random_set(300, UINT64_C(8) << round % 14, true);
        ck_assert(ng_sub_pairs_up(set));
        compare_cold((ng_sub_task){.set = set, .limit = random_near_edge(400000), .paired = true});
        ng_sub_set_free(set);
    }
}
END_TEST

START_TEST(nim_values_follow_the_rule) {
    for (uint32_t round = 0; round < effort(40); round++) {
        ng_sub_set *const set =
            ng_sub_built_in(round)
                ? built_in(round)
                : random_set(round % 2 ? 6000 : 400, UINT64_C(8) << round % 12, false);
        const uint64_t limit = ng_sub_is_sieved(set) ? 25000 : random_near_edge(15000);
        const ng_run run = random_run();
        ng_list values = {0};
        assert_ok(ng_sub_nim(set, limit, &run, collect_values, &values, &last_error));
        expect_same(values, literal_values(set, limit));
        ng_sub_set_free(set);
    }
}
END_TEST

static bool repeats(const ng_list *values, uint64_t from, uint64_t period, bool outcomes_only) {
    for (uint64_t n = from; n + period < values->count; n++)
        if (outcomes_only ? !values->items[n] != !values->items[n + period]
                          : values->items[n] != values->items[n + period])
            return false;
    return true;
}

START_TEST(periods_hold_and_are_the_least) {
    for (uint32_t round = 0; round < effort(60); round++) {
        ng_sub_set *const set = random_set(4, 30, false);
        ng_sub_period found[2];
        assert_ok(ng_sub_periods(set, 20000, NULL, &found[1], &found[0], &last_error));
        ng_list values = literal_values(set, 60000);
        for (size_t i = 0; i < 2; i++) {
            ck_assert(found[i].period && repeats(&values, found[i].preperiod, found[i].period, i));
            ck_assert(!found[i].preperiod ||
                      !repeats(&values, found[i].preperiod - 1, found[i].period, i));
            for (uint64_t shorter = 1; shorter < found[i].period; shorter++)
                require(!repeats(&values, 20000, shorter, i), "not the least");
        }
        ng_list_free(&values);
        ng_sub_set_free(set);
    }
}
END_TEST

START_TEST(counts_from_a_period_match_the_engine) {
    for (uint32_t round = 0; round < effort(5); round++) {
        ng_sub_set *const set = round ? random_set(4, 60, false) : built_in(6);
        const uint64_t limits[2] = {random_below(50), (1 << 24) + 1 + random_below(1000)};
        uint64_t counts[2][24] = {0};
        ng_sub_census census = {
            .limits = limits, .limit_count = 2, .modulus = 1 + (uint32_t)random_below(12)};
        for (size_t i = 0; i < 2; i++) {
            census.counts = counts[i];
            assert_ok(ng_sub_count((ng_sub_game){set, round % 2, i}, &census, NULL, &last_error));
            ck_assert_int_eq(census.has_digest, i);
        }
        ck_assert_mem_eq(counts[0], counts[1], sizeof *counts);
        ng_sub_set_free(set);
    }
}
END_TEST

static bool collect_move(void *list, size_t heap, uint64_t amount) {
    ng_list_add(list, heap << 32 | amount);
    return true;
}

START_TEST(winning_moves_are_those_to_a_sum_of_zero) {
    for (uint32_t round = 0; round < effort(60); round++) {
        ng_sub_set *const set = built_in(round % 13);
        const uint64_t heaps[3] = {random_below(300), random_below(300), random_below(300)};
        const uint64_t count = 1 + round % 3;
        ng_list values = literal_values(set, 300);
        ng_list members = members_of(set, 300);
        ng_list got = {0};
        ng_list expected = {0};
        uint64_t sum = 0;
        for (size_t i = 0; i < count; i++) sum ^= values.items[heaps[i]];
        for (size_t i = 0; i < count; i++)
            for (size_t j = 0; j < ng_list_below(&members, heaps[i] + 1); j++)
                if (sum == (values.items[heaps[i]] ^ values.items[heaps[i] - members.items[j]]))
                    collect_move(&expected, i, members.items[j]);
        assert_ok(ng_sub_moves(set, heaps, count, NULL, collect_move, &got, &last_error));
        expect_same(got, expected);
        ng_list_free(&values);
        ng_list_free(&members);
        ng_sub_set_free(set);
    }
}
END_TEST

START_TEST(double_check_names_a_missing_cold_position) {
    for (size_t i = 0; i < 2; i++) {
        ng_sub_set *const set = built_in(i);
        ng_list cold = literal_cold(set, 50000, false);
        const size_t missing = random_below(cold.count);
        ng_sub_checker checker;
        assert_ok(ng_sub_checker_init(&checker, set, false, 50000, NULL, &last_error));
        ng_sub_checker_add(&checker, cold.items, missing);
        ng_sub_checker_add(&checker, cold.items + missing + 1, cold.count - missing - 1);
        char words[40];
        snprintf(words, sizeof words, "heap %" PRIu64 ".", cold.items[missing]);
        assert_fails(ng_sub_check_on(&checker, 50001, 2, &last_error), NG_MISMATCH, words);
        ng_sub_checker_free(&checker);
        ng_list_free(&cold);
        ng_sub_set_free(set);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, random_sets_follow_the_rule_for_any_planes);
    tcase_add_test(tests, built_in_sets_follow_the_rule_with_and_without_pairing);
    tcase_add_test(tests, sets_that_meet_the_condition_pair_up);
    tcase_add_test(tests, nim_values_follow_the_rule);
    tcase_add_test(tests, periods_hold_and_are_the_least);
    tcase_add_test(tests, counts_from_a_period_match_the_engine);
    tcase_add_test(tests, winning_moves_are_those_to_a_sum_of_zero);
    tcase_add_test(tests, double_check_names_a_missing_cold_position);
}
