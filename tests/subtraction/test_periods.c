#include "tests/subtraction/literal.h"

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

static bool collect_with_place(void *list, uint64_t before, const uint64_t *terms, size_t count) {
    for (size_t i = 0; i < count; i++) ng_list_add_all(list, (uint64_t[]){before + i, terms[i]}, 2);
    return true;
}

/* Gives the counts of a range, then the terms of the next, and last the digest. */
static ng_list far_answers(const ng_sub_game *game, uint64_t first, ng_listing far) {
    ng_table *table = NULL;
    uint64_t counts[12] = {0};
    ng_list answers = {0};
    assert_ok(ng_sub_open(&table, game, far.last, &(ng_run){.any_order = true}, &last_error));
    assert_ok(ng_table_count(table, first, far.first, 1 + first % 12, counts, &last_error));
    ng_list_add_all(&answers, counts, NG_LENGTH(counts));
    assert_ok(ng_table_list(table, &far, collect_with_place, &answers, &last_error));
    assert_ok(ng_table_digest(table, far.last, counts, &last_error));
    ck_assert(game->no_theorems == (*counts != NG_NO_DIGEST));
    assert_ok(ng_table_digest(table, 200000 + first, counts, &last_error));
    ng_list_add(&answers, *counts);
    ng_table_close(table, NULL);
    return answers;
}

START_TEST(answers_from_a_period_match_the_engine) {
    for (uint32_t round = 0; round < effort(4); round++) {
        ng_sub_set *const set = round ? random_set(4, 60, false) : built_in(6);
        const uint64_t first = random_below(50);
        ng_listing far = {round % 4, (1 << 24) + random_below(1000), (1 << 24) + 70000};
        ng_sub_game game = {set, .misere = round % 8 == 1, .nim_values = round % 4 >= 2};
        if (far.sequence == NG_LIST_RECORDS) far.first = first;
        if (!game.nim_values) far.modulus = 1 + (uint32_t)random_below(12);
        const ng_list from_period = far_answers(&game, first, far);
        game.no_theorems = true;
        expect_same(from_period, far_answers(&game, first, far));
        ng_sub_set_free(set);
    }
}
END_TEST

typedef struct {
    uint64_t limit, rows;
    uint64_t last_set[4];
} sweep_watch;

static bool compare_row(void *context, const uint64_t *members, size_t count,
                        ng_sub_period outcomes, ng_sub_period nim_values) {
    sweep_watch *const watch = context;
    ng_sub_set *set = NULL;
    ng_sub_period alone[2];
    assert_ok(ng_sub_set_of(&set, members, count, &last_error));
    assert_ok(ng_sub_periods(set, watch->limit, NULL, &alone[0], &alone[1], &last_error));
    ng_sub_set_free(set);
    require(!memcmp(alone, (ng_sub_period[]){outcomes, nim_values}, sizeof alone), "row %" PRIu64,
            watch->rows);
    watch->rows++;
    return true;
}

static bool compare_row_in_order(void *context, const uint64_t *members, size_t count,
                                 ng_sub_period outcomes, ng_sub_period nim_values) {
    uint64_t *const last = ((sweep_watch *)context)->last_set;
    size_t differs = count - 1;
    while (differs && members[differs] == last[differs]) differs--;
    require(members[differs] > last[differs], "out of order");
    memcpy(last, members, count * sizeof *members);
    return compare_row(context, members, count, outcomes, nim_values);
}

START_TEST(a_sweep_gives_every_set_in_order) {
    static const uint64_t choose_from_13[] = {13, 78, 286, 715};
    for (uint32_t moves = 1; moves <= 4; moves++) {
        sweep_watch watch = {.limit = moves % 2 ? 3000 : 20 + random_below(40)};
        const ng_sub_sweep_task task = {moves, 13, .limit = watch.limit};
        assert_ok(ng_sub_sweep(&task, &(ng_run){.threads = moves, .double_check = true},
                               compare_row_in_order, &watch, &last_error));
        ck_assert_uint_eq(watch.rows, choose_from_13[moves - 1]);
    }
}
END_TEST

START_TEST(a_sweep_of_any_sets_agrees_with_each_alone) {
    size_t counts[60];
    for (uint32_t round = 0; round < effort(4); round++) {
        ng_list members = {0};
        for (size_t i = 0; i < NG_LENGTH(counts); i++) {
            counts[i] = random_below(i % 10 ? 6 : 300);
            const uint64_t largest = UINT64_C(4) << random_below(9);
            for (size_t j = 0; j < counts[i]; j++) ng_list_add(&members, random_below(largest));
        }
        sweep_watch watch = {.limit = 1 + random_near_edge(round % 2 ? 20000 : 1000)};
        const ng_sub_sweep_task task = {
            .members = members.items, counts, NG_LENGTH(counts), watch.limit};
        const ng_run run = {.threads = 2, .double_check = true};
        assert_ok(ng_sub_sweep(&task, &run, compare_row, &watch, &last_error));
        ck_assert_uint_eq(watch.rows, NG_LENGTH(counts));
        ng_list_free(&members);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, periods_hold_and_are_the_least);
    tcase_add_test(tests, answers_from_a_period_match_the_engine);
    tcase_add_test(tests, a_sweep_gives_every_set_in_order);
    tcase_add_test(tests, a_sweep_of_any_sets_agrees_with_each_alone);
}
