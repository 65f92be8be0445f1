#include "core/subtraction/check/nim_check.h"
#include "core/subtraction/nim/kernel/marks.h"
#include "core/subtraction/nim/store.h"
#include "tests/subtraction/literal.h"

static void compare_values(ng_sub_set *set, uint64_t limit) {
    ng_run run = random_run(kernel_under_test);
    if (!random_below(4)) run.threads = 9 + (uint32_t)random_below(30); /* for blocks with parts */
    expect_same(computed((ng_sub_task){set, limit, .nim_values = true}, &run),
                literal_values(set, limit));
    ng_sub_set_free(set);
}

START_TEST(nim_values_follow_the_rule) {
    for (uint32_t round = 0; round < effort(40); round++) {
        ng_sub_set *const set =
            ng_sub_built_in(round)
                ? built_in(round)
                : random_set(round % 2 ? 6000 : 400, UINT64_C(8) << round % 12, false);
        compare_values(set, ng_sub_is_sieved(set) ? 25000 : random_near_edge(15000));
    }
}
END_TEST

/* With few moves within a block, values are guessed; and from three threads on, marked ahead. */
START_TEST(guessed_values_follow_the_rule) {
    for (uint32_t round = 0; round < effort(6); round++) {
        ng_list members = {0};
        for (uint64_t i = 1; i < 500; i++)
            ng_list_add(&members, round % 2 ? 1 + random_below(i * i / 4 + 1) : i * i / 3 + 1);
        ng_sub_set *set = NULL;
        assert_ok(ng_sub_set_of(&set, members.items, members.count, &last_error));
        const ng_run run = {.threads = 1 + round % 3 * 2, .kernel = kernel_under_test};
        const uint64_t limit = 60000 + random_below(3000);
        expect_same(computed((ng_sub_task){set, limit, .nim_values = true}, &run),
                    literal_values(set, limit));
        ng_sub_set_free(set);
        ng_list_free(&members);
    }
}
END_TEST

START_TEST(few_moves_follow_the_rule_across_pages) {
    for (uint32_t round = 0; round < effort(4); round++)
        compare_values(random_set(20, UINT64_C(1000) << 3 * (round % 4), false), 2500000);
}
END_TEST

/* The primes, and then with a long move that their residues do not allow. That one brings new
 * values late, when the method for few values is already under way. */
START_TEST(dense_sets_follow_the_rule) {
    enum { LIMIT = 90000 };
    ng_sub_set *primes = NULL;
    assert_ok(ng_sub_set_named(&primes, "primes", &last_error));
    for (uint32_t round = 0; round < effort(3); round++) {
        ng_list members = members_of(primes, LIMIT + 100);
        for (uint32_t i = 0; i < 40 * (round % 3) * (round % 3); i++)
            ng_list_add(&members, 40000 + random_below(20000));
        ng_sub_set *set = NULL;
        assert_ok(ng_sub_set_of(&set, members.items, members.count, &last_error));
        compare_values(set, LIMIT);
        ng_list_free(&members);
    }
    compare_values(primes, LIMIT);
}
END_TEST

START_TEST(plans_count_the_members_of_a_sparse_set) {
    enum { LIMIT = 1000000000 };
    for (size_t i = 0; ng_sub_built_in(i); i++) {
        ng_sub_set *const set = built_in(i);
        if (!ng_sub_is_sieved(set)) {
            ng_list members = members_of(set, LIMIT);
            ck_assert_uint_ge(ng_sub_estimate_members(set, LIMIT), members.count);
            ck_assert_uint_le(ng_sub_estimate_members(set, LIMIT), 3 * members.count);
            ng_list_free(&members);
        }
        ng_sub_set_free(set);
    }
}
END_TEST

enum { STORED_BLOCK = NG_SUB_GROUP, SHARES = 2 };

static uint8_t made_up_value(uint64_t heap) { return (uint8_t)(heap % 251); }

/* Checks where each move lands from the next block, and returns how many moves land here. */
static size_t check_runs(ng_sub_value_store *store, const ng_list *moves, uint64_t first) {
    size_t landed = 0;
    const size_t count = ng_sub_store_find_runs(store, moves, 0);
    for (const ng_sub_move_run *run = store->runs; run < store->runs + count; run++)
        for (size_t i = 0; i < run->count; i++, landed++)
            require(run->values[run->origin - run->moves[i]] ==
                        made_up_value(first - run->moves[i]),
                    "a move lands on another heap");
    return landed;
}

static uint64_t bytes_held(const ng_sub_value_store *store) {
    uint64_t bytes = 0;
    for (size_t i = 0; i < store->page_count; i++)
        if (store->pages[i].values) bytes += store->pages[i].room;
    return bytes;
}

/* Returns the most bytes that the partners held together. Partners have short pages. */
static uint64_t fill_stores(const ng_list *moves, uint64_t heaps) {
    ng_sub_value_store stores[SHARES];
    for (uint32_t share = 0; share < SHARES; share++)
        stores[share] = (ng_sub_value_store){.block = STORED_BLOCK,
                                             .heaps = heaps,
                                             .reach = moves->items[moves->count - 1],
                                             .next_reach = moves->items[moves->count - 2],
                                             .share = share,
                                             .shares = SHARES};
    const uint64_t planned = SHARES * ng_sub_store_bytes(stores, UINT8_MAX);
    uint64_t peak = 0;
    for (uint64_t first = 0; first < heaps; first += STORED_BLOCK) {
        uint16_t values[2 * STORED_BLOCK];
        for (size_t i = 0; i < NG_LENGTH(values); i++)
            values[i] = made_up_value(first + i - STORED_BLOCK);
        size_t landed = 0;
        uint64_t held = 0;
        for (ng_sub_value_store *store = stores; store < stores + SHARES; store++) {
            if (first) landed += check_runs(store, moves, first);
            assert_ok(ng_sub_store_add(store, values + STORED_BLOCK, UINT8_MAX, &last_error));
            held += bytes_held(store);
        }
        require(landed == ng_list_below(moves, first + 1), "a page was dropped too soon");
        peak = ng_max(peak, held);
    }
    ck_assert_uint_le(peak, planned);
    for (uint32_t share = 0; share < SHARES; share++) ng_sub_store_free(&stores[share]);
    return peak;
}

START_TEST(pages_are_kept_just_while_a_move_can_reach_them) {
    for (uint32_t round = 0; round < effort(30); round++) {
        ng_list moves = {0};
        for (uint64_t move = STORED_BLOCK; moves.count < 3 || move < 50000;
             move += 1 + random_below(8 * move))
            ng_list_add(&moves, move);
        const uint64_t reach = moves.items[moves.count - 1];
        fill_stores(&moves, reach + 1 + random_below(2 * reach >> round % 8));
        ng_list_free(&moves);
    }
    ck_assert_uint_lt(
        fill_stores(&(ng_list){.items = (uint64_t[]){100, 9000, 100000}, .count = 3}, 105000),
        20000);
}
END_TEST

enum { RUN_HEAPS = 1000, RUN_MOVES = 600, TESTED_BANDS = 70, TESTED_HEAPS = 3 * NG_SUB_GROUP };

typedef struct {
    uint16_t packed[RUN_HEAPS + TESTED_HEAPS + 4];
    uint64_t moves[RUN_MOVES];
} run_space;

/* Also adds what the run reaches to `expected`. */
static ng_sub_move_run random_move_run(run_space *space, uint32_t bits, size_t bands,
                                       ng_sub_band *expected) {
    uint16_t values[RUN_HEAPS + TESTED_HEAPS];
    const uint64_t end = 1 + random_near_edge(ng_min(bands * NG_SUB_BAND, UINT64_C(1) << bits) - 1);
    memset(space->packed, 0, sizeof space->packed);
    for (size_t n = 0; n < NG_LENGTH(values); n++) {
        values[n] = (uint16_t)random_below(end);
        space->packed[n * bits / 16] |= (uint16_t)(values[n] << n * bits % 16);
    }
    const size_t count = 1 + random_below(RUN_MOVES >> random_below(8));
    for (size_t move = 0; move < count; move++) {
        space->moves[move] = random_below(RUN_HEAPS);
        for (size_t heap = 0; heap < TESTED_HEAPS; heap++) {
            const uint16_t value = values[RUN_HEAPS + heap - space->moves[move]];
            expected[heap / NG_SUB_GROUP * bands + value / NG_SUB_BAND]
                .heaps[heap % NG_SUB_GROUP] |= (uint16_t)(1U << value % NG_SUB_BAND);
        }
    }
    return (ng_sub_move_run){(const uint8_t *)space->packed, bits, RUN_HEAPS - NG_SUB_GROUP,
                             space->moves, count};
}

START_TEST(the_kernel_marks_values_of_every_width) {
    for (uint32_t round = 0; round < 4 * TESTED_BANDS / 2; round++) {
        const size_t bands = 2 + 2 * (size_t)(round / 4);
        ng_sub_band expected[3 * TESTED_BANDS] = {0};
        ng_sub_band seen[3 * TESTED_BANDS] = {0};
        run_space spaces[3];
        ng_sub_move_run runs[3];
        for (uint32_t i = 0; i < 3; i++)
            runs[i] = random_move_run(&spaces[i], 16 >> i, bands, expected);
        ng_sub_mark_kernel_for(kernel_under_test)((ng_sub_groups){seen, bands, 1, 3}, runs, 3);
        require(memcmp(seen, expected, sizeof seen) == 0, "the marks differ");
    }
}
END_TEST

static ng_status check_with_fault(const ng_sub_set *set, const ng_list *right, uint64_t heap,
                                  int32_t fault) {
    uint16_t *const values = allocate(right->count, sizeof *values);
    for (size_t n = 0; n < right->count; n++) values[n] = (uint16_t)right->items[n];
    values[heap] = (uint16_t)(values[heap] + fault);
    ng_sub_nim_checker checker;
    assert_ok(ng_sub_nim_checker_init(&checker, set, right->count - 1, NULL, &last_error));
    assert_ok(ng_sub_nim_checker_add(&checker, values, right->count, &last_error));
    const ng_status status = ng_sub_nim_check(&checker, heap, heap + 1, 1, &last_error);
    ng_sub_nim_checker_free(&checker);
    free(values);
    return status;
}

START_TEST(double_check_finds_a_value_too_high_or_too_low) {
    enum { LIMIT = 40000 };
    for (size_t i = 0; ng_sub_built_in(i); i++) {
        ng_sub_set *const set = built_in(i);
        ng_list right = literal_values(set, LIMIT);
        for (uint32_t round = 0; round < effort(3); round++) {
            const uint64_t heap = LIMIT - random_below(LIMIT >> round % 3 * 2);
            assert_ok(check_with_fault(set, &right, heap, 0));
            ck_assert_int_eq(check_with_fault(set, &right, heap, 1), NG_MISMATCH);
            if (right.items[heap])
                ck_assert_int_eq(check_with_fault(set, &right, heap, -1), NG_MISMATCH);
        }
        ng_list_free(&right);
        ng_sub_set_free(set);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, nim_values_follow_the_rule);
    tcase_add_test(tests, guessed_values_follow_the_rule);
    tcase_add_test(tests, few_moves_follow_the_rule_across_pages);
    tcase_add_test(tests, dense_sets_follow_the_rule);
    tcase_add_test(tests, plans_count_the_members_of_a_sparse_set);
    tcase_add_test(tests, pages_are_kept_just_while_a_move_can_reach_them);
    tcase_add_test(tests, the_kernel_marks_values_of_every_width);
    tcase_add_test(tests, double_check_finds_a_value_too_high_or_too_low);
}
