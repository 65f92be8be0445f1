/* The compiled formula against the same formula followed to the letter, one heap after another.
 * tests/python/test_formulas.py holds that in turn to Python's own arithmetic. */
#include "core/heap/formula/literal.h"
#include "core/heap/formula/program.h"
#include "core/heap/window/worker.h"
#include "sieve/factor_any.h"
#include "tests/support.h"

#include <inttypes.h>

enum { LARGEST = 5000 };

static ng_formula formula;
static uint16_t literal[LARGEST + 1];
static uint16_t found[LARGEST + 1];

#define ONE_OF(words) (words)[random_below(NG_LENGTH(words))]

/* In a pattern, # is a smaller expression, and ? a variable. */
static void write_pattern(FILE *text, const char *pattern, uint32_t depth, uint32_t variables) {
    static const char *const leaves[] = {"?", "?", "?", "?", "1", "2", "3", "7", "60"};
    static const char *const branches[] = {"(#+#)",           "(#-#)",         "(#*#)",
                                           "(#//#)",          "(#%#)",         "(#/2)",
                                           "floor(#/3)",      "ceil(#/#)",     "min(#, #)",
                                           "max(#, #)",       "abs(#)",        "gcd(#, #)",
                                           "isqrt(#)",        "isprime(#)",    "phi(#)",
                                           "sigma(#)",        "tau(#)",        "sum(digits(#))",
                                           "(#<#)",           "(#<#<=#)",      "(#!=#)",
                                           "(# and #)",       "(# or #)",      "(not #)",
                                           "(# if # else #)", "(#)^2",         "(#)^(#%9-1)",
                                           "len(primes(#))",  "(n/?)",         "(-#)",
                                           "prime(#%50)",     "binomial(#,3)", "(2^62//#*#//2^50)"};
    for (; *pattern; pattern++)
        if (*pattern == '?') fputc("nabc"[random_below(variables + 1)], text);
        else if (*pattern != '#') fputc(*pattern, text);
        else if (depth && random_below(3))
            write_pattern(text, ONE_OF(branches), depth - 1, variables);
        else write_pattern(text, ONE_OF(leaves), 0, variables);
}

static void write_move(FILE *text, bool has_choices) {
    static const char *const heaps[] = {"n - ?",  "n - ?",         "n - ? - ?",  "n - n/? - 1",
                                        "n // 2", "n-1-abs(#//1)", "(#)//1 % n", "n - #"};
    static const char *const lists[] = {"divisors(n)",  "primes(n)",      "divisors(?)",
                                        "1..min(#, 9)", "primes(n+1)",    "digits(#)",
                                        "[1, 4, #]",    "divisors(2n+1)", "divisors(n/?)"};
    static const char *const factors[] = {"a, b in factorizations(n)",
                                          "a, b, c in factorizations(n)",
                                          "a, b, c in factorizations(n+2)"};
    const uint32_t variables = (uint32_t)random_below(4);
    const bool factorizes = variables > 1 && random_below(2);
    const uint64_t width = has_choices ? 1 + random_below(4) : 1;
    for (uint64_t i = 0; i < width; i++) {
        fputs(i ? ", " : "(", text);
        if (!variables || random_below(8)) fputs("-1 + ", text);
        write_pattern(text, ONE_OF(heaps), 2, variables);
    }
    fputs(")", text);
    if (factorizes) fprintf(text, " for %s", factors[variables == 2 ? 0 : 1 + random_below(2)]);
    for (uint32_t i = factorizes ? variables : 0; i <= variables; i++) {
        if (!random_below(3)) write_pattern(text, " if #", 2, i);
        if (i == variables) break;
        fprintf(text, " for %c in ", "abc"[i]);
        write_pattern(text, ONE_OF(lists), 1, i);
    }
}

static uint16_t value_by_definition(const ng_heap_game *game, const ng_list *moves) {
    for (uint16_t value = 0;; value++) {
        bool is_reached = false;
        for (size_t at = 0; at < moves->count; at += 1 + moves->items[at]) {
            bool is_sure = true;
            for (size_t i = 1; i <= moves->items[at]; i++)
                is_sure &= literal[moves->items[at + i]] == value;
            is_reached |= is_sure;
        }
        if (!game->nim_values) return is_reached || (game->misere && !moves->count);
        if (!is_reached) return value;
    }
}

/* Gives the first heap with a fault, or else one past the limit. */
static uint64_t play_literally(ng_heap_game game, uint64_t limit) {
    static const ng_runner runner;
    static ng_heap_worker worker;
    const ng_heap_rule rule = {"literal", ng_heap_offer_formula, &formula, .has_choices = true};
    assert_ok(ng_formula_parse_moves(&formula, game.rule->formula, &last_error));
    game.rule = &rule;
    worker.moves.game = &game;
    worker.moves.runner = &runner;
    uint64_t n = 0;
    for (; n <= limit && ng_heap_list_moves(&worker, &(ng_heap){.n = n}, NULL) == NG_OK; n++)
        literal[n] = value_by_definition(&game, &worker.moves.listed);
    worker.moves.game = NULL;
    return n;
}

/* Returns whether it has no fault. */
static bool compare(const char *text, uint64_t limit, bool misere, bool nim_values) {
    const ng_heap_game game = {&(ng_heap_rule){.formula = text}, misere, nim_values};
    const uint64_t end = play_literally(game, limit);
    ng_table *table = NULL;
    assert_ok(ng_heap_open(&table, &game, limit,
                           &(ng_run){.threads = 1 + (uint32_t)random_below(3)}, &last_error));
    require(ng_table_values(table, 0, end - 1, found, &last_error) == NG_OK, "%s: %s", text,
            last_error.message);
    for (uint64_t n = 0; n < end; n++)
        require(found[n] == literal[n], "%s differs at %" PRIu64, text, n);
    char place[40];
    snprintf(place, sizeof place, "at heap %" PRIu64 ":", end);
    require(end > limit ||
                (ng_table_values(table, limit, limit, found, &last_error) == NG_BAD_INPUT &&
                 strstr(last_error.message, place)),
            "%s has no fault %s %s", text, place, last_error.message);
    ng_table_close(table, NULL);
    return end > limit;
}

START_TEST(random_formulas_have_the_literal_values_and_faults) {
    uint32_t faultless = 0;
    for (uint32_t round = 0; round < effort(400); round++) {
        char text[4 * NG_FORMULA_LENGTH] = "";
        FILE *const stream = fmemopen(text, sizeof text, "w");
        write_move(stream, round % 4 == 0);
        if (!random_below(3)) {
            fputs(", ", stream);
            write_move(stream, round % 4 == 0);
        }
        fclose(stream);
        if (strlen(text) <= NG_FORMULA_LENGTH)
            faultless += compare(text, 100 + random_below(400), round % 4 == 1, round % 4 == 2);
    }
    ck_assert_uint_gt(faultless, effort(400) / 4);
}
END_TEST

START_TEST(unusual_paths_have_the_literal_values) {
    static const struct {
        const char *text;
        uint64_t limit;
    } cases[] = {
        {"n - k for k in 1..n if n % k != 0", 600}, /* values of several words */
        {"0..n-1", 300},
        {"n/2 + n/2 - 1, (n - n%2)/2", LARGEST},
        {"n*2^50/3 * 3/2^50 - 2", LARGEST},     /* overflows only if it is not reduced */
        {"n - 1 - n^5 % 7, -n // -3", LARGEST}, /* too large for a double, and negative */
        {"n - d for a in divisors(n) for d in divisors(n/a) if a > 1", LARGEST},
        {"n - a - d for a, b, c, d in factorizations(n)", LARGEST},
        {"n - 1 - k % 2 for k in 1..140000", 4}, /* more pending moves than a block holds */
        {"n - a*b - c*n//9 for a in [1,2,3,4,5,6,7] for b in (1,2,3,4,5,6,7) for c in "
         "{1,2,3,4,5,6,7}",
         200}, /* too long to compile */
    };
    ck_assert(compare(cases[_i].text, cases[_i].limit, false, true));
    ck_assert(compare(cases[_i].text, cases[_i].limit, true, false));
}
END_TEST

START_TEST(a_fault_is_found_though_an_earlier_move_wins) {
    ck_assert(!compare("0, n - d + 0//(d - 4001) for d in divisors(n)", LARGEST, false, false));
    ck_assert(!compare("0, n - k^6 for k in 1..n", 1500, false, false));
    for (size_t i = 0; ng_heap_built_in(i); i++) {
        assert_ok(ng_formula_parse_moves(&formula, ng_heap_built_in(i)->formula, &last_error));
        ng_heap_program *const program = ng_heap_compile(&formula, NG_HEAP_LIMIT);
        ck_assert(program->never_fails);
        free(program);
    }
}
END_TEST

static uint64_t digest_of(const char *text, uint64_t limit, const ng_run *run) {
    ng_table *table = NULL;
    uint64_t digest = 0;
    const ng_heap_game game = {.rule = &(ng_heap_rule){.formula = text}};
    assert_ok(ng_heap_open(&table, &game, limit, run, &last_error));
    assert_ok(ng_table_digest(table, limit, &digest, &last_error));
    assert_ok(ng_table_close(table, &last_error));
    return digest;
}

/* The ring of outcomes goes round several times. */
START_TEST(each_built_in_rule_can_be_typed_in_other_ways) {
    static const char *const alike[][2] = {
        {"sum-from-product", "n - d - n/d for d in divisors(n)"},
        {"Prime-Factors", "[n - d for d in divisors(n) if isprime(d)]"},
        {"proper-divisors",
         "n - 1 if n > 1, (n - d for a, b in factorizations(n) for d in (a, b))"},
        {"factor-subtractor", "(n - d, n - n/d) for d in divisors(n) if 1 < d < n"},
        {"three-factors", "(n-a, n-b, n-c) for a, b, c in factorizations(n + 0)"}};
    const uint64_t limit = IS_SLOW_BUILD ? 40000 : 400000;
    ck_assert_uint_eq(digest_of(alike[_i][0], limit, &(ng_run){.threads = 2}),
                      digest_of(alike[_i][1], limit, &(ng_run){.threads = 1}));
}
END_TEST

static ng_status open_formula(const char *text, const ng_run *run) {
    ng_table *table = NULL;
    const ng_heap_game game = {.rule = &(ng_heap_rule){.name = "mine", .formula = text}};
    ng_status status = ng_heap_open(&table, &game, 100, run, &last_error);
    if (status == NG_OK) status = ng_table_values(table, 0, 100, found, &last_error);
    ng_table_close(table, NULL);
    return status;
}

START_TEST(a_checkpoint_knows_a_formula_by_its_text) {
    const ng_run run = {.checkpoint = fresh_folder()};
    assert_ok(open_formula("n - 1, n // 2", &run));
    assert_ok(open_formula("N\u22121,\u00a0N//2", &run));
    assert_fails(open_formula("n - 1, n // 3", &run), NG_BAD_INPUT, "heap n-1,n//2: outcomes");
}
END_TEST

START_TEST(a_faulty_rule_is_refused_with_its_cause) {
    static const char *const faults[][2] = {
        {"n - 1, n + 7 - 9 * (n != 50)", "heap 50: its move to 57"},
        {"n / 2", "heap 1: it has a fraction"},
        {"n - 2^n", "heap 63: it overflows"},
        {"0 // (n - 70)", "heap 70: it divides by 0"},
        {"primes(n - 1)", "heap 1: it gives a number below 1"},
        {"n - max(primes(n))", "heap 1: it takes the min or max of an empty list"},
        {"-k for k in 1..n*10^7", "heap 2: it has a range of over 10^7"},
        {"n - k", "does not know 'k'"},
        {"n - d, n/d for d in divisors(n)", "does not know 'd'"},
        {"n - k for k in 5", "needs a list"},
        {"n - 1 for n in 1..5", "a new variable"},
        {"n - a for a in factorizations(n)", "two variables"},
        {"n - divisors(n)", "a list where it needs a number"},
        {"n - 1 if n = 5", "=="},
        {"[n - 1, n // 2]", "round ones"},
        {"n - 1,500", "two ways"},
        {"n - min(n, 1,000)", "two ways"},
        {"n - 1 or n - 2", "commas between moves"},
        {"n - 1\nn - 2", "a comma between moves"},
        {"n - lcm(n, 2)", "does not know 'lcm'"},
        {"range(1, n, 2)", "at most two"},
        {"__import__('os')", "needs a number"},
        {"open(n)", "does not know 'open'"},
        {"", "ends where"}};
    for (size_t i = 0; i < NG_LENGTH(faults); i++)
        assert_fails(open_formula(faults[i][0], NULL), NG_BAD_INPUT, faults[i][1]);
    /* Each level would double the steps. */
    char text[NG_FORMULA_LENGTH] = "n";
    for (char inner[NG_FORMULA_LENGTH / 2]; strlen(text) < 200;)
        snprintf(text, sizeof text, "0<(%s)<2", strcpy(inner, text)); // NOLINT: it has room
    assert_fails(open_formula(text, NULL), NG_TOO_LARGE, "operations");
}
END_TEST

START_TEST(an_endless_heap_stops_at_the_time_limit) {
    static const char *const endless[] = {"-1 for a in 1..10^7 for b in 1..10^7",
                                          "-tau(2^50 + k) for k in 1..10^7",
                                          "-2*2^-1 for b in 1..10^7 for c in 1..10^7"};
    for (size_t i = 0; i < NG_LENGTH(endless); i++)
        assert_fails(open_formula(endless[i], &(ng_run){.time_limit = 0.05}), NG_STOPPED,
                     "time limit");
}
END_TEST

START_TEST(any_number_is_the_product_of_its_primes) {
    for (uint32_t round = 0; round < effort(300); round++) {
        const uint64_t root = 1 + random_below(UINT64_C(1) << (1 + round % 22));
        const uint64_t n = round % 2 ? root * root : 1 + random_below(UINT64_C(1) << round % 56);
        ng_factors factors;
        ng_factor_any(&factors, n);
        uint64_t product = 1;
        for (uint32_t i = 0; i < factors.count; i++) {
            ck_assert(ng_is_prime(factors.primes[i]) && product % factors.primes[i]);
            for (uint32_t j = 0; j < factors.exponents[i]; j++) product *= factors.primes[i];
        }
        ck_assert_uint_eq(product, n);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, random_formulas_have_the_literal_values_and_faults);
    tcase_add_loop_test(tests, unusual_paths_have_the_literal_values, 0, 9);
    tcase_add_test(tests, a_fault_is_found_though_an_earlier_move_wins);
    tcase_add_loop_test(tests, each_built_in_rule_can_be_typed_in_other_ways, 0, 5);
    tcase_add_test(tests, a_checkpoint_knows_a_formula_by_its_text);
    tcase_add_test(tests, a_faulty_rule_is_refused_with_its_cause);
    tcase_add_test(tests, an_endless_heap_stops_at_the_time_limit);
    tcase_add_test(tests, any_number_is_the_product_of_its_primes);
}
