/* What the public headers promise, and what they ask of a caller. */
#include "numgames/factor_game.h"
#include "numgames/factor_subtractor.h"
#include "numgames/heap.h"
#include "numgames/subtraction.h"
#include "numgames/taxman.h"
#include "tests/support.h"

#include <gmp.h>
#include <math.h>

static ng_sub_set *named(const char *name) {
    ng_sub_set *set = NULL;
    assert_ok(ng_sub_set_named(&set, name, &last_error));
    return set;
}

START_TEST(missing_arguments_are_refused) {
    ng_sub_set *set = named("squares");
    ng_table *table = NULL;
    assert_ok(ng_fs_open(&table, 100, NULL, &last_error));
    ng_table *other = NULL;
    uint64_t number = 0;
    const ng_status statuses[] = {
        ng_inspect(NULL, NULL, NULL),
        ng_fs_open(NULL, 1, NULL, NULL),
        ng_sub_open(&other, &(ng_sub_game){0}, 1, NULL, NULL),
        ng_heap_open(&other, &(ng_heap_game){0}, 1, NULL, NULL),
        ng_table_count(table, 0, 9, 1, NULL, NULL),
        ng_table_digest(NULL, 9, &number, NULL),
        ng_table_nim_digest(NULL, 9, &number, NULL),
        ng_table_outcomes(table, 0, 9, NULL, NULL),
        ng_table_values(table, 0, 9, NULL, NULL),
        ng_table_rows(table, NULL, NULL, NULL, NULL),
        ng_table_list(table, NULL, NULL, NULL, NULL),
        ng_table_moves(table, NULL, 1, &(ng_position){0}, NULL),
        ng_table_reasons(table, &number, 1, NULL, NULL),
        ng_fs_moves(table, 0, 9, NULL, NULL, NULL),
        ng_sub_set_named(&set, NULL, NULL),
        ng_sub_set_of(&set, NULL, 3, NULL),
        ng_sub_members(set, 0, 9, NULL, NULL, NULL, NULL),
        ng_sub_periods(NULL, 9, NULL, NULL, NULL, NULL),
        ng_taxman_solve(NULL, NULL, NULL, NULL, NULL),
        ng_taxman_certify(9, (ng_taxman_moves){0}, NULL, NULL, NULL, NULL),
        ng_taxman_certify_path(NULL, NULL, NULL, NULL, NULL, NULL),
        ng_taxman_check(NULL, NULL, NULL, NULL),
        ng_taxman_check_path(NULL, NULL, NULL, NULL, NULL),
        ng_taxman_play(NG_TAXMAN_GREEDY, (ng_taxman_setup){.n = 9}, 0, NULL, NULL, NULL, NULL),
        ng_taxman_bound((ng_taxman_setup){.n = 9}, NG_TAXMAN_PARITY, NULL, NULL, NULL),
        ng_taxman_replay((ng_taxman_setup){.n = 9}, (ng_taxman_moves){NULL, 1}, NULL, &number,
                         NULL),
        ng_sub_pairing(set, 9, NULL, NULL, NULL, NULL),
        ng_factor_game_solve(NULL, NULL, NULL, NULL, NULL)};
    for (size_t i = 0; i < NG_LENGTH(statuses); i++)
        ck_assert_msg(statuses[i] == NG_BAD_INPUT, "call %zu", i);
    ng_table_close(table, NULL);
    ng_sub_set_free(set);
}
END_TEST

START_TEST(unknown_settings_are_refused) {
    uint64_t bound = 0;
    assert_fails(
        ng_taxman_bound((ng_taxman_setup){.n = 9}, (ng_taxman_method)2, NULL, &bound, &last_error),
        NG_BAD_INPUT, "no such method");
    assert_fails(ng_taxman_bound((ng_taxman_setup){.n = 9}, NG_TAXMAN_PARITY,
                                 &(ng_run){.time_limit = NAN}, &bound, &last_error),
                 NG_BAD_INPUT, "not a number");
}
END_TEST

static bool reject_game(void *context, const ng_taxman_result *result) {
    (void)context;
    ck_abort_msg("board %u was solved", result->n);
    return false;
}

START_TEST(backward_boards_are_bad_input_however_large) {
    static const uint32_t firsts[] = {4, UINT32_MAX};
    for (size_t i = 0; i < NG_LENGTH(firsts); i++) {
        const ng_taxman_job taxman = {.first = firsts[i], .last = 3};
        const ng_factor_game_job factor_game = {.first = firsts[i], .last = 3};
        ng_estimate estimate = {.ranks = 1};
        assert_fails(ng_taxman_solve(&taxman, NULL, reject_game, NULL, &last_error), NG_BAD_INPUT,
                     "backward");
        assert_fails(ng_taxman_estimate(&taxman, NULL, &estimate, &last_error), NG_BAD_INPUT,
                     "backward");
        assert_fails(ng_factor_game_estimate(&factor_game, NULL, &estimate, &last_error),
                     NG_BAD_INPUT, "backward");
    }
}
END_TEST

static void count_in_time(ng_table *table) {
    uint64_t count = 0;
    ng_status status = NG_STOPPED;
    for (int tries = 0; status == NG_STOPPED && tries < 100; tries++)
        status = ng_table_count(table, 0, 1000, 1, &count, &last_error);
    assert_ok(status);
    ck_assert_uint_eq(count, 366);
}

START_TEST(table_answers_again_after_a_time_limit) {
    const char *const folder = fresh_folder();
    for (int has_start = 0; has_start < 2; has_start++) {
        const ng_run run = {
            .checkpoint = folder, .time_limit = 0.2, .started = has_start * ng_seconds()};
        ng_table *table = NULL;
        assert_ok(ng_fs_open(&table, 3000000000, &run, &last_error));
        assert_fails(ng_table_count(table, 0, 3000000000, 1, &(uint64_t){0}, &last_error),
                     NG_STOPPED, "time limit");
        count_in_time(table);
        assert_ok(ng_table_close(table, &last_error));
    }
}
END_TEST

/* An allocator whose blocks free() cannot take. */
enum { SHIFT = 16 };
static void *allocate_shifted(size_t size) { return (char *)allocate(1, size + SHIFT) + SHIFT; }

static void free_shifted(void *block, size_t size) {
    (void)size;
    free((char *)block - SHIFT);
}

static void *resize_shifted(void *block, size_t old_size, size_t size) {
    void *const moved = memcpy(allocate_shifted(size), block, ng_min(old_size, size));
    free_shifted(block, old_size);
    return moved;
}

static bool add_member(void *sum, uint64_t before, const char *digits) {
    (void)before;
    *(uint64_t *)sum += strtoull(digits, NULL, 10);
    return true;
}

START_TEST(members_are_listed_under_a_callers_gmp_allocator) {
    mp_set_memory_functions(allocate_shifted, resize_shifted, free_shifted);
    ng_sub_set *const set = named("factorials");
    uint64_t sum = 0;
    assert_ok(ng_sub_members(set, 0, 200, NULL, add_member, &sum, &last_error));
    ck_assert_uint_eq(sum, 153);
    ng_sub_set_free(set);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, missing_arguments_are_refused);
    tcase_add_test(tests, unknown_settings_are_refused);
    tcase_add_test(tests, backward_boards_are_bad_input_however_large);
    tcase_add_test(tests, table_answers_again_after_a_time_limit);
    tcase_add_test(tests, members_are_listed_under_a_callers_gmp_allocator);
}
