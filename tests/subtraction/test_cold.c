#include "core/subtraction/check/cold_check.h"
#include "core/subtraction/cold/kernel/tile.h"
#include "tests/subtraction/literal.h"

static void compare_cold(ng_sub_task task) {
    const ng_run run = random_run(kernel_under_test);
    expect_same(computed(task, &run), literal_cold(task.set, task.limit, task.misere));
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

/* With pieces of one tile, the ring holds 2^18 numbers and not 2^30. */
START_TEST(sieved_sets_follow_the_rule_as_their_ring_wraps) {
    static const char *const names[] = {"practical", "primes-minus-1", "primes"};
    for (uint32_t round = 0; round < effort(9); round++) {
        ng_sub_set *set = NULL;
        assert_ok(ng_sub_set_named(&set, names[round % 3], &last_error));
        const uint64_t least = round % 3 == 2 ? 280000 : 1200000;
        compare_cold((ng_sub_task){.set = set,
                                   .limit = least + random_near_edge(least / 8),
                                   .misere = round / 3 % 3 == 1,
                                   .paired = round / 3 % 3 == 2 && ng_sub_pairs_up(set),
                                   .piece_bits = NG_SUB_TILE});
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
    tcase_add_test(tests, sieved_sets_follow_the_rule_as_their_ring_wraps);
    tcase_add_test(tests, sets_that_meet_the_condition_pair_up);
    tcase_add_test(tests, double_check_names_a_missing_cold_position);
}
