#include "base/digest.h"
#include "core/factor_subtractor/table.h"
#include "core/table/table.h"
#include "tests/support.h"

#include <inttypes.h>

enum { SMALL = 400000 };

static bool literal[SMALL + 1];

static void follow_rule(void) {
    for (uint32_t n = 0; n <= SMALL; n++)
        for (uint32_t h = 2; h * h <= n && !literal[n]; h++)
            literal[n] = n % h == 0 && !literal[n - h] && !literal[n - n / h];
}

static ng_table *open_table(uint64_t limit, ng_run run) {
    ng_table *table = NULL;
    assert_ok(ng_fs_open(&table, limit, &run, &last_error));
    return table;
}

static ng_fs_table *own(const ng_table *table) { return table->state; }

static uint64_t digest_of(uint64_t limit, ng_run run) {
    ng_table *const table = open_table(limit, run);
    uint64_t digest = 0;
    assert_ok(ng_table_digest(table, limit, &digest, &last_error));
    assert_ok(ng_table_close(table, &last_error));
    return digest;
}

static ng_run random_run(void) {
    static const uint32_t threads[] = {1, 2, 3, 8, 64};
    return (ng_run){.threads = threads[random_below(NG_LENGTH(threads))],
                    .kernel = kernel_under_test};
}

START_TEST(digest_is_as_documented_for_any_limit_kernel_and_threads) {
    for (uint32_t round = 0; round < effort(20); round++) {
        const uint64_t limit = round < 3   ? round
                               : round < 6 ? NG_FS_FIRST_WINDOW + round - 4
                                           : random_near_edge(SMALL);
        uint8_t bytes[SMALL / 8 + 1] = {0};
        for (uint64_t n = 0; n <= limit; n++) bytes[n / 8] |= (uint8_t)(literal[n] << n % 8);
        const uint64_t chain[2] = {0, XXH3_64bits(bytes, limit / 8 + 1)};
        ck_assert_uint_eq(digest_of(limit, random_run()), XXH3_64bits(chain, sizeof chain));
    }
}
END_TEST

START_TEST(counts_by_residue_follow_the_rule) {
    ng_table *const table = open_table(SMALL, (ng_run){0});
    for (uint32_t round = 0; round < effort(200); round++) {
        const uint64_t last = random_near_edge(round % 2 ? SMALL : 300);
        const uint64_t first = random_near_edge(last);
        const uint32_t modulus =
            1 + (uint32_t)random_below(round % 3 ? 7 : UINT64_C(1) << round % 20);
        uint64_t *const counts = allocate(modulus, sizeof *counts);
        uint64_t *const expected = allocate(modulus, sizeof *expected);
        assert_ok(ng_table_count(table, first, last, modulus, counts, &last_error));
        for (uint64_t n = first; n <= last; n++) expected[n % modulus] += literal[n];
        ck_assert_mem_eq(counts, expected, modulus * sizeof *counts);
        free(counts);
        free(expected);
    }
    ng_table_close(table, NULL);
}
END_TEST

static bool compare_moves(void *context, uint64_t n, const uint32_t *factors, uint32_t count) {
    uint32_t seen = 0;
    for (uint64_t h = 2; h * h <= n; h++)
        if (n % h == 0 && !literal[n - h] && !literal[n - n / h])
            require(seen < count && factors[seen++] == h, "%" PRIu64, n);
    require(seen == count && n == (*(uint64_t *)context)++, "%" PRIu64, n);
    return true;
}

START_TEST(moves_are_the_winning_factors_in_order) {
    ng_table *const table = open_table(SMALL, (ng_run){0});
    uint64_t visited = 0;
    assert_ok(ng_fs_moves(table, 0, 70000, compare_moves, &visited, &last_error));
    ck_assert_uint_eq(visited, 70001);
    ng_table_close(table, NULL);
}
END_TEST

/* Counts modulo 6 come from the segments' records, and those modulo 12 from their bits. */
static void compare_records_with_bits(ng_table *table, uint64_t limit) {
    for (uint32_t round = 0; round < effort(8); round++) {
        const uint64_t first = round % 2 * NG_FS_SEGMENT + random_below(2) * random_below(100);
        const uint64_t last = limit - random_below(3);
        uint64_t by_six[6];
        uint64_t by_twelve[12];
        assert_ok(ng_table_count(table, first, last, 6, by_six, &last_error));
        assert_ok(ng_table_count(table, first, last, 12, by_twelve, &last_error));
        for (size_t i = 0; i < 6; i++)
            ck_assert_uint_eq(by_six[i], by_twelve[i] + by_twelve[i + 6]);
    }
}

START_TEST(segment_edges_pass_the_double_check_with_one_digest) {
    const uint64_t limit = 2 * NG_FS_SEGMENT;
    ng_table *const table = open_table(limit, (ng_run){.double_check = true, .any_order = true});
    uint64_t expected = 0;
    assert_ok(ng_table_digest(table, limit, &expected, &last_error));
    compare_records_with_bits(table, limit);
    ng_table_close(table, NULL);
    for (uint32_t round = 0; round < effort(2); round++)
        ck_assert_uint_eq(digest_of(limit, random_run()), expected);
}
END_TEST

static void flip(const ng_table *table, uint64_t n) {
    *ng_fs_word(own(table)->engine.store.words, n / 64) ^= UINT64_C(1) << n % 64;
}

START_TEST(double_check_names_a_flipped_outcome) {
    uint64_t flipped = 0;
    do flipped = 1 + random_below(SMALL);
    while (literal[flipped] != _i);
    ng_table *const table = open_table(SMALL, (ng_run){0});
    assert_ok(ng_fs_reach(own(table), 0, &last_error));
    flip(table, flipped);
    table->runner.run.double_check = true;
    uint64_t count = 0;
    char words[64];
    snprintf(words, sizeof words, "has %" PRIu64 " as a %s", flipped,
             literal[flipped] ? "loser" : "winner");
    assert_fails(ng_table_count(table, 0, SMALL, 1, &count, &last_error), NG_MISMATCH, words);
    ng_table_close(table, NULL);
}
END_TEST

static void decide_that_all_lose(ng_fs_block *block, const ng_list *pushed) {
    (void)pushed;
    memset(ng_fs_block_outcomes(block), 0, block->words * sizeof(uint64_t));
}

START_TEST(sample_catches_a_broken_kernel_and_nothing_wrong_is_saved) {
    const ng_run run = {.checkpoint = fresh_folder(), .threads = 1};
    ng_table *const table = open_table(NG_FS_SEGMENT, run);
    assert_ok(ng_fs_reach(own(table), 0, &last_error));
    ng_fs_kernel broken = *own(table)->engine.window.kernel;
    broken.decide = decide_that_all_lose;
    own(table)->engine.window.kernel = &broken;
    assert_fails(ng_fs_reach(own(table), 1, &last_error), NG_MISMATCH, "by the rule");
    ng_table_close(table, NULL);
    ck_assert_uint_eq(digest_of(NG_FS_SEGMENT + 9999, run),
                      digest_of(NG_FS_SEGMENT + 9999, (ng_run){0}));
}
END_TEST

START_TEST(stopped_table_goes_on_when_asked_again) {
    atomic_int stop = 1;
    ng_table *const table = open_table(1000, (ng_run){.stop = &stop});
    uint64_t count = 0;
    assert_fails(ng_table_count(table, 0, 1000, 1, &count, &last_error), NG_STOPPED, "on request");
    stop = 0;
    assert_ok(ng_table_count(table, 0, 1000, 1, &count, &last_error));
    ck_assert_uint_eq(count, 366);
    assert_fails(ng_table_count(table, 0, 1001, 1, &count, &last_error), NG_BAD_INPUT,
                 "limit of 1000");
    ng_table_close(table, NULL);
}
END_TEST

START_TEST(a_table_opened_inside_a_parallel_region_has_the_same_digest) {
    uint64_t digest = 0;
#pragma omp parallel num_threads(2)
#pragma omp master
    digest = digest_of(3000000, (ng_run){.threads = 8});
    ck_assert_uint_eq(digest, digest_of(3000000, (ng_run){.threads = 1}));
}
END_TEST

START_TEST(next_read_names_the_segments_that_rows_reach) {
    enum { MOST = 300 };
    for (uint32_t round = 0; round < effort(200); round++) {
        const uint64_t last = random_below(MOST);
        const uint64_t first = last - random_below(ng_min(last, round % 9) + 1);
        bool is_read[MOST] = {false};
        for (uint64_t h = 2; h <= 2 * MOST; h++)
            for (uint64_t segment = first * (h - 1) / h; segment * h < (last + 1) * (h - 1);
                 segment++)
                is_read[segment] = true;
        uint64_t next = UINT64_MAX;
        uint64_t count = 0;
        for (uint64_t segment = MOST; segment-- > 0; count += is_read[segment]) {
            if (is_read[segment]) next = segment;
            require(ng_fs_next_read((ng_fs_span){first * NG_FS_SEGMENT, (last + 1) * NG_FS_SEGMENT},
                                    segment) == next,
                    "%" PRIu64, segment);
        }
        ck_assert_uint_le(
            count, ng_fs_most_read_by((last + 1 - first) * NG_FS_SEGMENT, last * NG_FS_SEGMENT));
    }
}
END_TEST

/* Moves the store through a long run without deciding anything, to see that its room is enough. */
START_TEST(planned_slots_hold_every_segment_that_a_row_reads) {
    const uint64_t segments = 5 + random_below(40) + 150 * (uint64_t)_i;
    const ng_run run = {.threads = 1 + (uint32_t)random_below(20), .memory = UINT64_MAX};
    ng_fs_plan plan;
    assert_ok(ng_fs_make_plan(&plan, segments * NG_FS_SEGMENT - 1, &run, false, &last_error));
    ng_fs_store store;
    assert_ok(ng_fs_store_init(&store, plan.last, 0, plan.slots, 1, &last_error));
    for (; store.count < segments; store.count += ng_fs_all_blocks(plan.sharing)) {
        const uint64_t end = ng_min(store.count + ng_fs_all_blocks(plan.sharing) + 1, segments);
        store.recent = store.count - (store.count > 0);
        for (uint64_t segment = store.count; segment < end; segment++)
            assert_ok(ng_fs_store_make_place(&store, segment, &last_error));
        for (uint64_t h = 2; h < 200; h++)
            for (uint64_t n = store.recent * NG_FS_SEGMENT; n < end * NG_FS_SEGMENT;
                 n += NG_FS_SEGMENT / 2 - 1)
                require(store.words[(n - (n + h - 1) / h) / NG_FS_SEGMENT],
                        "row %" PRIu64 " at %" PRIu64, h, n);
    }
    ng_fs_store_free(&store);
}
END_TEST

START_TEST(short_of_memory_a_plan_has_fewer_threads_or_borrows_more) {
    ng_fs_plan roomy;
    ng_fs_plan tight;
    ng_run run = {.threads = 64, .memory = UINT64_MAX, .checkpoint = "any"};
    assert_ok(ng_fs_make_plan(&roomy, 10000000000, &run, true, &last_error));
    run.memory = 200 << 20;
    assert_ok(ng_fs_make_plan(&tight, 10000000000, &run, true, &last_error));
    ck_assert_uint_eq(ng_fs_plan_threads(&roomy), 64);
    ck_assert_uint_lt(tight.sharing.workers, 8);

    run = (ng_run){.threads = 8, .memory = UINT64_MAX, .team = &(ng_team){.size = 8}};
    assert_ok(ng_fs_make_plan(&roomy, 10000000000000, &run, false, &last_error));
    run.memory = UINT64_C(87) << 30;
    assert_ok(ng_fs_make_plan(&tight, 10000000000000, &run, false, &last_error));
    ck_assert_uint_lt(tight.stripe.newest, roomy.stripe.newest);
    ck_assert_uint_eq(tight.sharing.workers, 8);
}
END_TEST

START_TEST(a_whole_plan_has_a_slot_for_every_segment_or_is_refused) {
    const uint64_t segments = 1000;
    ng_run run = {.threads = 2, .memory = UINT64_MAX};
    ng_fs_plan plan;
    assert_ok(ng_fs_make_plan(&plan, segments * NG_FS_SEGMENT - 1, &run, false, &last_error));
    ck_assert_uint_lt(plan.slots, segments);
    assert_ok(ng_fs_plan_whole(&plan, &run, &last_error));
    ck_assert_uint_eq(plan.slots, segments);
    run.memory = segments * NG_FS_SEGMENT_BYTES;
    ck_assert_int_eq(ng_fs_plan_whole(&plan, &run, &last_error), NG_TOO_LARGE);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_unchecked_fixture(tests, follow_rule, NULL);
    tcase_add_test(tests, digest_is_as_documented_for_any_limit_kernel_and_threads);
    tcase_add_test(tests, counts_by_residue_follow_the_rule);
    tcase_add_test(tests, moves_are_the_winning_factors_in_order);
    tcase_add_test(tests, segment_edges_pass_the_double_check_with_one_digest);
    tcase_add_loop_test(tests, double_check_names_a_flipped_outcome, 0, 2);
    tcase_add_test(tests, sample_catches_a_broken_kernel_and_nothing_wrong_is_saved);
    tcase_add_test(tests, stopped_table_goes_on_when_asked_again);
    tcase_add_test(tests, a_table_opened_inside_a_parallel_region_has_the_same_digest);
    tcase_add_test(tests, next_read_names_the_segments_that_rows_reach);
    tcase_add_test(tests, short_of_memory_a_plan_has_fewer_threads_or_borrows_more);
    tcase_add_test(tests, a_whole_plan_has_a_slot_for_every_segment_or_is_refused);
    tcase_add_loop_test(tests, planned_slots_hold_every_segment_that_a_row_reads, 0, 4);
}
