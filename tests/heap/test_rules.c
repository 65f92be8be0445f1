/* The heap engine, against twins that read each rule literally. */
#include "base/digest.h"
#include "core/heap/game.h"
#include "core/heap/window/window.h"
#include "numgames/heap.h"
#include "tests/support.h"

#include <inttypes.h>

/* In the order of ng_heap_built_in. */
enum { SUM_FROM_PRODUCT, PRIME_FACTORS, PROPER_DIVISORS, FACTOR_SUBTRACTOR, THREE_FACTORS, RULES };
enum { LARGEST = 60000 };

static uint16_t literal[LARGEST + 1];
static uint16_t found[LARGEST + 1];

static bool is_prime(uint64_t n) {
    for (uint64_t d = 2; d * d <= n; d++)
        if (n % d == 0) return false;
    return n > 1;
}

static uint64_t bit_of(uint64_t left) { return UINT64_C(1) << literal[left]; }

/* A bit for each value that a move can leave. A choice leaves 0 only if all its heaps are cold. */
static uint64_t values_in_reach(int rule, uint64_t n) {
    uint64_t seen = 0;
    for (uint64_t a = 1; a * a <= n; a++) {
        const uint64_t b = n / a;
        if (a * b != n) continue;
        if (rule == SUM_FROM_PRODUCT && a + b <= n) seen |= bit_of(n - a - b);
        if (rule == PRIME_FACTORS && is_prime(a)) seen |= bit_of(n - a);
        if (rule == PRIME_FACTORS && is_prime(b)) seen |= bit_of(n - b);
        if (rule == PROPER_DIVISORS && a < n) seen |= bit_of(n - a);
        if (rule == PROPER_DIVISORS && b < n) seen |= bit_of(n - b);
        if (rule == FACTOR_SUBTRACTOR && a > 1) seen |= !literal[n - a] && !literal[n - b];
        for (uint64_t c = 2; rule == THREE_FACTORS && a > 1 && c * c <= b; c++)
            seen |= b % c == 0 && !literal[n - a] && !literal[n - c] && !literal[n - b / c];
    }
    return seen;
}

static void play_literally(int rule, const ng_heap_game *game, uint64_t limit) {
    for (uint64_t n = 0; n <= limit; n++) {
        const uint64_t seen = values_in_reach(rule, n);
        if (n && n <= game->start_count) literal[n] = game->start[n - 1];
        else if (game->nim_values) literal[n] = (uint16_t)__builtin_ctzll(~seen);
        else literal[n] = seen & 1 || (game->misere && !seen);
    }
}

static void compare(const ng_heap_game *game, uint64_t limit, ng_run run) {
    ng_table *table = NULL;
    assert_ok(ng_heap_open(&table, game, limit, &run, &last_error));
    assert_ok(ng_table_values(table, 0, limit, found, &last_error));
    for (uint64_t n = 0; n <= limit; n++)
        require(found[n] == literal[n], "%s differs at %" PRIu64, game->rule->name, n);
    uint64_t counts[40] = {0};
    const uint32_t modulus = 1 + (uint32_t)random_below(40);
    const uint64_t first = random_near_edge(limit);
    assert_ok(ng_table_count(table, first, limit, modulus, counts, &last_error));
    for (uint64_t n = first; n <= limit; n++) counts[n % modulus] -= !literal[n];
    for (uint32_t i = 0; i < modulus; i++) ck_assert_uint_eq(counts[i], 0);
    assert_ok(ng_table_close(table, &last_error));
}

START_TEST(every_rule_agrees_with_its_twin_for_any_threads_and_after_resuming) {
    static const uint32_t threads[] = {1, 2, 3, 40};
    static bool start[300];
    for (uint32_t round = 0; round < effort(5); round++) {
        const bool has_values = !ng_heap_built_in((size_t)_i)->has_choices;
        ng_heap_game game = {ng_heap_built_in((size_t)_i), .misere = has_values && round % 3 == 1,
                             .nim_values = has_values && round % 3 == 2, .start = start};
        game.start_count = game.nim_values || !round ? 0 : random_below(NG_LENGTH(start));
        for (size_t i = 0; i < game.start_count; i++) start[i] = random_word() & 1;
        const uint64_t limit = LARGEST / 2 + random_near_edge(LARGEST / 2);
        play_literally(_i, &game, limit);
        const char *const folder = fresh_folder();
        for (size_t i = 0; i < NG_LENGTH(threads); i++) {
            compare(&game, limit, (ng_run){.threads = threads[i]});
            compare(&game, random_near_edge(limit),
                    (ng_run){.threads = threads[i], .checkpoint = folder, .double_check = i % 2});
        }
    }
}
END_TEST

START_TEST(a_batch_is_factored_as_by_trial_division) {
    static ng_heap heaps[NG_HEAP_BATCH];
    /* A square, a cube and four primes that the factor table holds; and the most primes. */
    const uint64_t hard[] = {1,
                             UINT64_C(67) * 67 * 1009,
                             UINT64_C(71) * 71 * 71,
                             UINT64_C(67) * 71 * 73 * 79 * 83,
                             UINT64_C(7420738134810),
                             NG_HEAP_LIMIT - NG_HEAP_BATCH};
    ng_primes primes;
    ck_assert(ng_primes_init(&primes, 10000001));
    for (size_t round = 0; round < NG_LENGTH(hard) + effort(20); round++) {
        const uint64_t first = round < NG_LENGTH(hard)
                                   ? hard[round]
                                   : 1 + random_below(UINT64_C(1) << (10 + round % 26));
        uint64_t entries[NG_HEAP_BATCH + 1];
        ng_factor_table_fill(entries, &primes, first, 1, NG_HEAP_BATCH);
        ng_heap_factorize(heaps, &primes, first, entries, NG_HEAP_BATCH);
        for (uint64_t i = 0; i < NG_HEAP_BATCH; i++) {
            ng_factors factors;
            ng_factor_alone(&factors, &primes, first + i);
            const ng_heap slow = ng_heap_with_factors(first + i, &factors);
            require(
                heaps[i].n == slow.n && heaps[i].prime_count == slow.prime_count &&
                    !memcmp(heaps[i].primes, slow.primes, slow.prime_count * sizeof *slow.primes) &&
                    !memcmp(heaps[i].exponents, slow.exponents, slow.prime_count),
                "%" PRIu64 " is factored wrongly", slow.n);
        }
    }
    ng_primes_free(&primes);
}
END_TEST

static void take_up_to(void *most, const ng_heap *heap, ng_heap_moves *moves) {
    for (uint64_t amount = 1; amount <= ng_min(*(uint64_t *)most, heap->n); amount++)
        ng_heap_offer(moves, heap->n - amount);
}

/* Its values pass 64, and its pending lists overflow. */
START_TEST(a_users_rule_with_many_near_moves_has_its_known_values) {
    uint64_t most = 200;
    const ng_heap_rule rule = {"take-200", take_up_to, .context = &most};
    for (uint32_t round = 0; round < 4; round++) {
        const ng_heap_game game = {&rule, .nim_values = round % 2};
        for (uint64_t n = 0; n <= 20000; n++)
            literal[n] = (uint16_t)(game.nim_values ? n % 201 : n % 201 > 0);
        compare(&game, 20000, (ng_run){.threads = round < 2 ? 2 : 12});
    }
}
END_TEST

static void stall_from(void *first, const ng_heap *heap, ng_heap_moves *moves) {
    ng_heap_offer(moves, heap->n - (heap->n < *(uint64_t *)first));
}

static ng_status count_to(const ng_heap_rule *rule, uint64_t limit, ng_run run) {
    ng_table *table = NULL;
    ng_status status =
        ng_heap_open(&table, &(ng_heap_game){.rule = rule}, limit, &run, &last_error);
    if (status == NG_OK) status = ng_table_count(table, 0, limit, 1, &(uint64_t){0}, &last_error);
    ng_table_close(table, NULL);
    return status;
}

START_TEST(a_move_that_does_not_go_down_names_the_first_such_heap) {
    uint64_t first = 12345;
    const ng_heap_rule rule = {"stall", stall_from, .context = &first};
    assert_ok(count_to(&rule, first - 1, (ng_run){.threads = 5}));
    assert_fails(count_to(&rule, 99999, (ng_run){.threads = 5}), NG_BAD_INPUT, "heap 12345");
}
END_TEST

typedef struct {
    uint64_t first, last; /* the heaps that have a second move */
    uint64_t amount;
} exception;

static void take_1_or_more(void *context, const ng_heap *heap, ng_heap_moves *moves) {
    const exception *const also = context;
    if (heap->n >= also->first && heap->n <= also->last)
        ng_heap_offer(moves, heap->n - also->amount);
    ng_heap_offer(moves, heap->n - 1);
}

START_TEST(a_checkpoint_knows_a_rule_by_its_moves) {
    exception also = {0};
    const ng_heap_rule rule = {"take", take_1_or_more, .context = &also};
    const ng_run run = {.checkpoint = fresh_folder()};
    assert_ok(count_to(&rule, 500, run));
    assert_ok(count_to(&rule, 999999, run));
    assert_fails(count_to(ng_heap_built_in(0), 10, run), NG_BAD_INPUT, "heap take: outcomes");
    /* Taking 3 changes no outcome. */
    const exception edits[] = {{99998, 99998, 2}, {777, 777, 3}, {900000, 910000, 2}};
    for (size_t i = 0; i < NG_LENGTH(edits); i++) {
        also = edits[i];
        assert_fails(count_to(&rule, i ? 999999 : 10, run), NG_BAD_INPUT, "has other moves");
    }
    also = (exception){1, 5000, 1};
    assert_ok(count_to(&rule, 1200000, run));
}
END_TEST

START_TEST(a_failed_double_check_cuts_the_table_back) {
    /* One large heap is wrong, as after a fault in the hardware. */
    exception also = {299998, 299998, 2};
    const ng_heap_rule rule = {"take", take_1_or_more, .context = &also};
    ng_run run = {.checkpoint = fresh_folder()};
    assert_ok(count_to(&rule, 300000, run));
    also = (exception){0};
    run.double_check = true;
    assert_fails(count_to(&rule, 300000, run), NG_MISMATCH, "heap 299998 ");
    ng_table *table = NULL;
    run.double_check = false;
    assert_ok(ng_heap_open(&table, &(ng_heap_game){.rule = &rule}, 300000, &run, &last_error));
    assert_ok(ng_table_values(table, 299998, 299998, found, &last_error));
    ck_assert_uint_eq(found[0], 0);
    assert_ok(ng_table_close(table, &last_error));
}
END_TEST

/* Such heaps are far past any table that a test can fill, so a block is asked about directly. With
 * nothing known, all its moves are pending. */
START_TEST(a_far_block_has_the_literal_moves) {
    static const uint64_t heaps[] = {735134400, UINT64_C(13967553600), UINT64_C(20951330400)};
    const uint64_t first = heaps[_i % 3] - 3;
    ng_heap_game_copy *copy = NULL;
    ng_runner runner;
    ng_heap_window window = {0};
    assert_ok(
        ng_heap_copy_game(&copy, &(ng_heap_game){ng_heap_built_in((size_t)_i / 3)}, &last_error));
    assert_ok(ng_runner_init(&runner, &(ng_run){.threads = 1}, NULL, NULL, &last_error));
    /* The table is only reserved, and never touched. */
    ck_assert(ng_heap_window_init(&window, &copy->game, first + 7, &runner));
    ng_heap_block *const block = window.next.blocks;
    block->first = first;
    block->count = 7;
    assert_ok(ng_heap_ask_block(window.workers, &window.view, block));
    const uint32_t size = ng_heap_move_words(&window.view);
    for (uint32_t place = 0; place < block->count; place++) {
        ng_list sums[2] = {0};
        for (const uint32_t *move = block->pending.words;
             move < block->pending.words + block->pending.count; move += size)
            if (*move == place) ng_list_add(&sums[0], ng_hash(move + 1, (size - 1) * sizeof *move));
        const ng_heap heap = ng_heap_alone(window.workers, &window.primes, first + place);
        assert_ok(ng_heap_list_moves(window.workers, &heap, &last_error));
        const ng_list *const listed = &window.workers->moves.listed;
        for (size_t at = 0; at < listed->count; at += size) {
            uint32_t cells[3];
            for (size_t i = 1; i < size; i++)
                cells[i - 1] = ng_heap_cell(&window.view, listed->items[at + i]);
            ng_list_add(&sums[1], ng_hash(cells, (size - 1) * sizeof *cells));
        }
        for (size_t i = 0; i < 2; i++) ng_list_sort(&sums[i]);
        ck_assert_uint_eq(sums[0].count, sums[1].count);
        for (size_t i = 0; i < sums[0].count; i++)
            require(sums[0].items[i] == sums[1].items[i], "%" PRIu64 " differs", heap.n);
        for (size_t i = 0; i < 2; i++) ng_list_free(&sums[i]);
    }
    ng_heap_window_free(&window);
    free(copy);
}
END_TEST

/* Heap n has one move, after which the opponent takes up to n/100 + 1. */
static void widening_choice(void *context, const ng_heap *heap, ng_heap_moves *moves) {
    (void)context;
    uint64_t left[50];
    for (uint64_t i = 0; i <= heap->n / 100; i++) left[i] = heap->n - 1 - 2 * i;
    ng_heap_offer_choice(moves, left, heap->n / 100 + 1);
}

START_TEST(a_users_choice_may_have_any_number_of_heaps) {
    const ng_heap_rule rule = {"widening", widening_choice, .has_choices = true,
                               .needs_no_factors = true};
    for (uint64_t n = 0; n < 5000; n++) literal[n] = n % 2;
    compare(&(ng_heap_game){.rule = &rule}, 4999, (ng_run){.threads = 3});
}
END_TEST

START_TEST(every_rule_has_a_twin) {
    ck_assert(ng_heap_built_in(RULES - 1) && !ng_heap_built_in(RULES));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_rule_has_a_twin);
    tcase_add_loop_test(tests, every_rule_agrees_with_its_twin_for_any_threads_and_after_resuming,
                        0, RULES);
    tcase_add_test(tests, a_batch_is_factored_as_by_trial_division);
    tcase_add_test(tests, a_users_rule_with_many_near_moves_has_its_known_values);
    tcase_add_test(tests, a_move_that_does_not_go_down_names_the_first_such_heap);
    tcase_add_test(tests, a_checkpoint_knows_a_rule_by_its_moves);
    tcase_add_test(tests, a_failed_double_check_cuts_the_table_back);
    tcase_add_loop_test(tests, a_far_block_has_the_literal_moves, 0, 3 * RULES);
    tcase_add_test(tests, a_users_choice_may_have_any_number_of_heaps);
}
