/* Every question, for every family and every way that a table is kept, against games that are
 * played heap by heap. */
#include "base/digest.h"
#include "numgames/factor_subtractor.h"
#include "numgames/heap.h"
#include "tests/subtraction/literal.h"

#include <math.h>

enum { LARGEST = 70000 /* past a chunk of nim-values, and a first limit */, PRIME_FACTORS = 1 };
enum { FS, SQUARES, PRIMES, PRACTICAL, FINITE, MISERE, HEAP, GAMES };

static int game;
static uint64_t played; /* the last heap in `literal` */
static ng_sub_set *set;
static ng_list members;
static uint16_t literal[LARGEST + 1];

static bool has_nim_values(void) { return game != FS && game != MISERE; }
static uint64_t first_heap(void) { return set ? 0 : 1; }
static bool is_counted(uint64_t n) { return (literal[n] > 0) == (game == FS); }

/* A move of Factor Subtractor is two items: the smaller heap that it may leave, and the larger. */
static ng_list moves_from(uint64_t n) {
    ng_list left = {0};
    for (size_t i = 0; i < members.count && members.items[i] <= n; i++)
        ng_list_add(&left, n - members.items[i]);
    for (uint64_t h = 2; game == FS && h * h <= n; h++)
        if (n % h == 0) ng_list_add_all(&left, (uint64_t[]){n - n / h, n - h}, 2);
    for (uint64_t p = 2, rest = n; game == HEAP && rest > 1; p++) {
        if (p * p > rest) p = rest;
        if (rest % p == 0) ng_list_add(&left, n - p);
        while (rest % p == 0) rest /= p;
    }
    return left;
}

static void play_literally(int which, uint64_t last) {
    static const char *const names[GAMES] = {
        [SQUARES] = "squares", [PRIMES] = "primes", [PRACTICAL] = "practical", [MISERE] = "cubes"};
    game = which;
    played = game == PRIMES || game == PRACTICAL ? ng_min(last, 4000) : last;
    if (names[game]) assert_ok(ng_sub_set_named(&set, names[game], &last_error));
    if (game == FINITE) assert_ok(ng_sub_set_of(&set, (uint64_t[]){3, 7, 18}, 3, &last_error));
    if (set) members = members_of(set, played);
    for (uint64_t n = 0; n <= played; n++) {
        ng_list left = moves_from(n);
        bool seen[1024] = {0};
        const size_t choices = game == FS ? 2 : 1;
        for (size_t i = 0; i + choices <= left.count; i += choices)
            seen[literal[left.items[i]] | literal[left.items[i + choices - 1]]] = true;
        while (seen[literal[n]]) literal[n]++;
        if (!has_nim_values()) literal[n] = seen[0] || (game == MISERE && !left.count);
        ng_list_free(&left);
    }
}

static void forget_game(void) {
    ng_sub_set_free(set);
    ng_list_free(&members);
}

static ng_table *open_game(uint64_t limit, bool nim_values, bool any_order) {
    const ng_run run = {.threads = 1 + (uint32_t)random_below(3), .any_order = any_order};
    const ng_sub_game sub = {.set = set, .misere = game == MISERE, .nim_values = nim_values};
    const ng_heap_game heap = {.rule = ng_heap_built_in(PRIME_FACTORS), .nim_values = nim_values};
    ng_table *table = NULL;
    assert_ok(set            ? ng_sub_open(&table, &sub, limit, &run, &last_error)
              : game == HEAP ? ng_heap_open(&table, &heap, limit, &run, &last_error)
                             : ng_fs_open(&table, limit, &run, &last_error));
    return table;
}

/* With a limit or with none, and with nim-values or not. */
static ng_table *open_somehow(uint64_t limit, bool any_order) {
    return open_game(random_below(3) ? limit : NG_NO_LIMIT, has_nim_values() && random_below(2),
                     any_order);
}

static uint64_t chain(const void *bytes, size_t size, size_t chunk) {
    uint64_t digest = 0;
    for (size_t at = 0; at < size; at += chunk)
        digest = XXH3_64bits((uint64_t[]){digest, XXH3_64bits((const uint8_t *)bytes + at,
                                                              ng_min(chunk, size - at))},
                             16);
    return digest;
}

static uint64_t literal_digest(uint64_t last) {
    static uint64_t cold[LARGEST + 1];
    uint8_t bits[LARGEST / 8 + 1] = {0};
    size_t count = 0;
    for (uint64_t n = 0; n <= last; n++) {
        if (literal[n]) bits[n / 8] |= (uint8_t)(1 << n % 8);
        else cold[count++] = n;
    }
    return set ? chain(cold, 8 * count, 8 << 16) : chain(bits, last / 8 + 1, 1 << 21);
}

static void compare_count(ng_table *table, uint64_t first, uint64_t last) {
    const uint32_t modulus = 1 + (uint32_t)random_below(random_below(2) ? 7 : 700) * (last % 3 > 0);
    uint64_t counts[700];
    memset(counts, 0xff, sizeof counts);
    assert_ok(ng_table_count(table, first, last, modulus, counts, &last_error));
    for (uint64_t n = first; n <= last; n++) counts[n % modulus] -= is_counted(n);
    for (uint32_t i = 0; i < modulus; i++) require(!counts[i], "residue %" PRIu32, i);
}

START_TEST(any_order_gives_counts_outcomes_and_digests) {
    static bool wins[LARGEST + 1];
    play_literally(_i, LARGEST);
    for (uint32_t round = 0; round < effort(4); round++) {
        ng_table *const table = open_somehow(played, true);
        for (uint32_t i = 0; i < 10; i++) {
            const uint64_t last = random_near_edge(played >> random_below(9));
            const uint64_t first = random_near_edge(last);
            uint64_t digest = 0;
            compare_count(table, first, last);
            assert_ok(ng_table_outcomes(table, first, last, wins, &last_error));
            for (uint64_t n = first; n <= last; n++)
                require(wins[n - first] == (literal[n] > 0), "%" PRIu64, n);
            assert_ok(ng_table_digest(table, last, &digest, &last_error));
            ck_assert_uint_eq(digest, literal_digest(last));
        }
        assert_ok(ng_table_close(table, &last_error));
    }
    forget_game();
}
END_TEST

START_TEST(rising_order_needs_no_copy_and_keeps_the_digest) {
    static uint16_t values[LARGEST + 1];
    play_literally(_i, LARGEST);
    for (uint32_t round = 0; round < effort(4); round++) {
        const bool nim_values = has_nim_values() && round % 2;
        ng_table *const table = open_game(played, nim_values, false);
        for (uint64_t first = 0, last = 0; last < played; first = last + 1) {
            last = ng_min(first + random_near_edge(played / 3), played);
            const uint64_t middle = first + random_below(last + 1 - first);
            if (middle > first) compare_count(table, first, middle - 1);
            assert_ok(ng_table_values(table, middle, last, values, &last_error));
            for (uint64_t n = middle; n <= last; n++)
                require(values[n - middle] == (nim_values ? literal[n] : literal[n] > 0),
                        "%" PRIu64, n);
            uint64_t digest = 0;
            assert_ok((nim_values ? ng_table_nim_digest : ng_table_digest)(table, last, &digest,
                                                                           &last_error));
            ck_assert_uint_eq(digest, nim_values ? chain(literal, 2 * (last + 1), 2 << 16)
                                                 : literal_digest(last));
        }
        assert_ok(ng_table_close(table, &last_error));
    }
    forget_game();
}
END_TEST

static bool compare_row(void *context, const ng_row *row) {
    ng_row *const before = context;
    uint64_t count = 0;
    uint64_t in_class = 0;
    uint64_t class_size = 0;
    for (uint64_t n = first_heap(); n <= row->n; n++) {
        count += is_counted(n);
        in_class += n % 5 == 2 && is_counted(n);
        class_size += n % 5 == 2;
    }
    require(row->count == count && row->interval_count == count - before->count &&
                row->counts[2] == in_class && row->digest == literal_digest(row->n) &&
                row->density == (double)count / (double)(row->n + 1 - first_heap()) &&
                (class_size ? row->densities[2] == (double)in_class / (double)class_size
                            : isnan(row->densities[2])),
            "the row for %" PRIu64, row->n);
    *before = *row;
    return true;
}

START_TEST(each_row_has_its_counts_and_its_digest) {
    play_literally(_i, LARGEST);
    for (uint32_t round = 0; round < effort(4); round++) {
        const uint64_t last = 1 + random_near_edge(played - 1);
        const ng_rows rows = {last, round % 2 ? last / 7 + 1 : 0, round % 2 ? 0 : round, 5};
        ng_table *const table = open_game(last, round == 3 && has_nim_values(), round == 2);
        ng_row before = {0};
        assert_ok(ng_table_rows(table, &rows, compare_row, &before, &last_error));
        ck_assert_uint_eq(before.n, last);
        ng_table_close(table, NULL);
    }
    forget_game();
}
END_TEST

/* Each term comes after its place. */
static bool collect_places(void *list, uint64_t before, const uint64_t *terms, size_t count) {
    for (size_t i = 0; i < count; i++) ng_list_add_all(list, (uint64_t[]){before + i, terms[i]}, 2);
    return true;
}

static ng_list literal_listing(ng_listing asked) {
    ng_list found = {0};
    uint64_t place = 0;
    uint64_t next_record = 0;
    for (uint64_t n = asked.first ? first_heap() : 0; n <= asked.last; n++) {
        const uint64_t root = (uint64_t)sqrt((double)n);
        if (asked.sequence == NG_LIST_RECORDS && literal[n] < next_record) continue;
        if (asked.sequence < NG_LIST_NIM_VALUES &&
            (is_counted(n) != (asked.sequence == NG_LIST_COUNTED) ||
             (asked.modulus && n % asked.modulus != asked.residue) ||
             (asked.squares && root * root != n)))
            continue;
        next_record = literal[n] + 1;
        const uint64_t term = asked.sequence == NG_LIST_NIM_VALUES ? literal[n] : n;
        if (n >= asked.first && (!asked.terms || found.count < 2 * asked.terms))
            collect_places(&found, place, &term, 1);
        place++;
    }
    return found;
}

START_TEST(a_term_keeps_its_place_in_any_range_and_filter) {
    play_literally(_i, LARGEST);
    for (uint32_t round = 0; round < effort(32); round++) {
        ng_listing asked = {.sequence = round % (has_nim_values() ? 4 : 2),
                            .last = random_near_edge(played >> round / 8 % 4),
                            .terms = random_below(2) * random_below(3000)};
        asked.first = random_below(3) ? random_near_edge(asked.last) : 0;
        const bool nim_values = asked.sequence >= NG_LIST_NIM_VALUES;
        if (!nim_values) {
            asked.modulus = (uint32_t)random_below(9);
            asked.residue = asked.modulus ? (uint32_t)random_below(asked.modulus) : 0;
            asked.squares = !random_below(4);
        }
        ng_table *const table = nim_values ? open_game(NG_NO_LIMIT, true, random_below(2))
                                           : open_somehow(asked.last, random_below(2));
        ng_list found = {0};
        assert_ok(ng_table_list(table, &asked, collect_places, &found, &last_error));
        expect_same(found, literal_listing(asked));
        ng_table_close(table, NULL);
    }
    forget_game();
}
END_TEST

static uint32_t literal_sum(const uint64_t *heaps, size_t count) {
    uint32_t sum = 0;
    for (size_t i = 0; i < count; i++) sum ^= literal[heaps[i]];
    return sum;
}

static void check_reply(const ng_move *move, const uint64_t heaps[3], size_t count) {
    if (game == FS) {
        require(move->has_reply && literal[move->reply_left] &&
                    (move->reply_left == move->left[0] || move->reply_left == move->left[1]),
                "the reply is no winner");
        return;
    }
    uint64_t after[3] = {heaps[0], heaps[1], heaps[2]};
    after[move->heap] = *move->left;
    if (game == MISERE && !*after) return;
    require(move->has_reply && after[move->reply_heap] == move->reply_from, "there is no reply");
    ng_list replies = moves_from(move->reply_from);
    ng_list_sort(&replies);
    after[move->reply_heap] = move->reply_left;
    require(ng_list_has(&replies, move->reply_left) && !literal_sum(after, count), "it loses");
    ng_list_free(&replies);
}

static void compare_moves(const ng_position *found, const uint64_t heaps[3], size_t count,
                          bool with_reasons) {
    const size_t choices = game == FS ? 2 : 1;
    const uint32_t sum = literal_sum(heaps, count);
    size_t seen = 0;
    ck_assert(found->wins == (sum > 0));
    for (size_t i = 0; i < count; i++) {
        ng_list left = moves_from(heaps[i]);
        for (size_t j = 0; j < left.count; j += choices) {
            const uint32_t value = literal[left.items[j]] | literal[left.items[j + choices - 1]];
            if (sum ? value != (sum ^ literal[heaps[i]]) : !with_reasons) continue;
            require(seen < found->move_count, "a move is missing");
            const ng_move *const move = &found->moves[seen++];
            require(move->heap == i && move->left_count == choices &&
                        !memcmp(move->left, left.items + j, choices * sizeof *move->left),
                    "move %zu differs", seen);
            if (!sum) check_reply(move, heaps, count);
        }
        ng_list_free(&left);
    }
    ck_assert_uint_eq(found->move_count, seen);
}

START_TEST(moves_leave_a_sum_of_zero_and_so_do_replies) {
    play_literally(_i, 900);
    for (uint32_t round = 0; round < effort(48); round++) {
        const size_t count = has_nim_values() ? 1 + round % 3 : 1;
        uint64_t heaps[3] = {random_below(900), random_below(300), random_below(30)};
        while (round % 4 == 1 && heaps[0] && literal_sum(heaps, count)) heaps[0]--;
        const bool with_reasons = round % 2;
        ng_table *const table = open_game(900, count > 1, count > 1 || with_reasons);
        ng_position found;
        assert_ok((with_reasons ? ng_table_reasons : ng_table_moves)(table, heaps, count, &found,
                                                                     &last_error));
        compare_moves(&found, heaps, count, with_reasons);
        ng_table_close(table, NULL);
    }
    forget_game();
}
END_TEST

START_TEST(every_family_refuses_the_same_ranges) {
    play_literally(_i, 1000);
    ng_table *const table = open_game(1000, false, false);
    uint64_t number = 0;
    assert_fails(ng_table_count(table, 9, 8, 1, &number, &last_error), NG_BAD_INPUT, "backward");
    assert_fails(ng_table_list(table, &(ng_listing){.first = 9, .last = 8}, collect_places, NULL,
                               &last_error),
                 NG_BAD_INPUT, "backward");
    assert_fails(ng_table_digest(table, 1001, &number, &last_error), NG_BAD_INPUT, "limit of 1000");
    assert_fails(ng_table_count(table, 0, 8, 0, &number, &last_error), NG_BAD_INPUT, "modulus");
    assert_fails(ng_table_nim_digest(table, 9, &number, &last_error), NG_BAD_INPUT, "nim-values");
    compare_count(table, 0, 1000);
    ng_table_close(table, NULL);
    forget_game();
}
END_TEST

START_TEST(a_table_that_has_forgotten_says_so_and_goes_on) {
    play_literally(SQUARES, 0);
    ng_table *const table = open_game(3000000, false, false);
    uint64_t counts[2];
    assert_ok(ng_table_count(table, 0, 2000000, 1, &counts[0], &last_error));
    assert_fails(ng_table_count(table, 0, 9, 1, &counts[1], &last_error), NG_BAD_INPUT,
                 "any_order");
    assert_fails(ng_table_digest(table, 9, &counts[1], &last_error), NG_BAD_INPUT, "any_order");
    ng_table *const whole = open_game(NG_NO_LIMIT, false, true);
    assert_ok(ng_table_digest(table, 3000000, &counts[0], &last_error));
    assert_ok(ng_table_digest(whole, 3000000, &counts[1], &last_error));
    ck_assert_uint_eq(counts[0], counts[1]);
    ng_table_close(table, NULL);
    ng_table_close(whole, NULL);
    forget_game();
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, any_order_gives_counts_outcomes_and_digests, 0, GAMES);
    tcase_add_loop_test(tests, rising_order_needs_no_copy_and_keeps_the_digest, 0, GAMES);
    tcase_add_loop_test(tests, each_row_has_its_counts_and_its_digest, 0, GAMES);
    tcase_add_loop_test(tests, a_term_keeps_its_place_in_any_range_and_filter, 0, GAMES);
    tcase_add_loop_test(tests, moves_leave_a_sum_of_zero_and_so_do_replies, 0, GAMES);
    tcase_add_loop_test(tests, every_family_refuses_the_same_ranges, FS, SQUARES + 1);
    tcase_add_loop_test(tests, every_family_refuses_the_same_ranges, HEAP, HEAP + 1);
    tcase_add_test(tests, a_table_that_has_forgotten_says_so_and_goes_on);
}
