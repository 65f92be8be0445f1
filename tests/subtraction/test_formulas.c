/* Random formulas are built as trees, written out with as few brackets as will do, and compared
 * with their terms in plain integers. */
#include "core/subtraction/sets/rising.h"
#include "tests/subtraction/literal.h"

enum { TERMS = 40, LARGEST = 1000000000, SUM = 0, PRODUCT, POWER, ATOM };

/* Every tree is positive and never falls, so a term that reaches LARGEST stays there. */
typedef struct {
    char text[NG_FORMULA_LENGTH / 2];
    uint32_t binding;
    uint64_t terms[TERMS];
} tree;

static uint64_t plain_prime(uint64_t index) {
    uint64_t prime = 1;
    while (index) {
        uint64_t divisor = 2;
        for (prime++; divisor * divisor <= prime && prime % divisor;) divisor++;
        index -= divisor * divisor > prime;
    }
    return prime;
}

static uint64_t plain_function(uint64_t which, uint64_t k) {
    if (which == 0) return plain_prime(k);
    if (which == 1) return (k + 1) * k / 2;
    uint64_t before = 0;
    uint64_t value = 1;
    for (uint64_t i = 2; i <= k && value < LARGEST; i++) {
        const uint64_t next = which == 2 ? value + before : value * i;
        before = value;
        value = next;
    }
    return ng_min(value, LARGEST);
}

static tree random_leaf(void) {
    static const char *const around[][2] = {
        {"prime(", ")"}, {"binomial(1+", ", 2)"}, {"fibonacci(", ")"}, {"(", ")!"}};
    tree leaf = {"n", ATOM};
    const uint64_t which = random_below(7);
    const uint64_t number = 1 + random_below(9);
    for (uint64_t n = 1; n <= TERMS; n++)
        leaf.terms[n - 1] = which < 4 ? plain_function(which, n + number) : which == 4 ? number : n;
    if (which < 4)
        snprintf(leaf.text, sizeof leaf.text, "%sn + %" PRIu64 "%s", around[which][0], number,
                 around[which][1]);
    if (which == 4) snprintf(leaf.text, sizeof leaf.text, "%" PRIu64, number);
    return leaf;
}

static void write_operand(tree *whole, const tree *part, const char *then) {
    const bool has_brackets = part->binding < whole->binding + (whole->binding == POWER);
    const size_t length = strlen(whole->text);
    const int added = snprintf(whole->text + length, sizeof whole->text - length, "%s%s%s%s",
                               has_brackets ? "(" : "", part->text, has_brackets ? ")" : "", then);
    ck_assert_uint_lt(length + (size_t)added, sizeof whole->text);
}

// NOLINTNEXTLINE(misc-no-recursion): the depth falls.
static tree random_tree(uint32_t depth) {
    static const char *const operators[] = {" -1+1+ ", "/3*3*", "^2"};
    if (!depth) return random_leaf();
    const tree left = random_tree(depth - 1);
    tree whole = {.binding = (uint32_t)random_below(ATOM)};
    const tree right = whole.binding == POWER ? left : random_tree((uint32_t)random_below(depth));
    write_operand(&whole, &left, operators[whole.binding]);
    if (whole.binding != POWER) write_operand(&whole, &right, "");
    for (size_t i = 0; i < TERMS; i++)
        whole.terms[i] = ng_min(whole.binding == SUM ? left.terms[i] + right.terms[i]
                                                     : left.terms[i] * right.terms[i],
                                LARGEST);
    return whole;
}

START_TEST(random_formulas_give_the_plain_terms) {
    for (uint32_t round = 0; round < effort(150); round++) {
        const tree formula = random_tree(round % 4);
        ng_sub_set *set = NULL;
        const ng_status status = ng_sub_set_formula(&set, formula.text, &last_error);
        if (!strchr(formula.text, 'n')) {
            ck_assert_int_eq(status, NG_BAD_INPUT);
            continue;
        }
        ck_assert_msg(status == NG_OK, "%s: %s", formula.text, last_error.message);
        ng_list expected = {0};
        for (size_t i = 0; i < TERMS && formula.terms[i] < LARGEST; i++)
            ng_list_add(&expected, formula.terms[i]);
        ng_list_sort(&expected);
        expect_same(members_of(set, ng_min(formula.terms[TERMS - 1], LARGEST - 1)), expected);
        ng_sub_set_free(set);
    }
}
END_TEST

static ng_sub_set *from_formula(const char *formula) {
    ng_sub_set *set = NULL;
    assert_ok(ng_sub_set_formula(&set, formula, &last_error));
    return set;
}

static void expect_alike(const char *one, const char *other, uint64_t limit) {
    ng_sub_set *const sets[2] = {from_formula(one), from_formula(other)};
    expect_same(members_of(sets[0], limit), members_of(sets[1], limit));
    ng_sub_set_free(sets[0]);
    ng_sub_set_free(sets[1]);
}

START_TEST(operators_bind_as_in_algebra) {
    static const char *const alike[][2] = {{"2^3^2+n", "512+n"}, {"-n^2+2*n**2", "n*n"},
                                           {"24/4/2*n", "3*n"},  {"9-4-2+n", "3+n"},
                                           {"2^3!+n", "64+n"},   {"2^-1*(2*n)", "N"},
                                           {"(n-5)^2", "n^2"},   {"prime(n)-1", "prime(n+0)-1"}};
    for (size_t i = 0; i < NG_LENGTH(alike); i++) expect_alike(alike[i][0], alike[i][1], 5000);
}
END_TEST

START_TEST(formulas_are_read_as_they_are_pasted) {
    static const char *const alike[][2] = {{"a(n) = 2n^2 - 1.", "2*n*n-1"},
                                           {"A000217(n) := n(n+1)/2;", "binomial(n+1,2)"},
                                           {"n\u00b2\u00a0\u2212 n + 41", "n*n-n+41"},
                                           {"2\u00b9\u2070n", "1024*n"},
                                           {"2\u207f\u207b\u00b9n\u230an\u230b", "2^(n-1)*n*n"},
                                           {"n^2(n+1)/2", "n*n*(n+1)/2"},
                                           {"2^(n-1)(2^n-1)", "(4^n-2^n)/2"},
                                           {"C(2n,n)/(n+1)", "(2*n)!/(n!*(n+1)!)"},
                                           {"\u230a1.5n\u230b", "(6*n-1+(-1)^n)/4"},
                                           {"ceiling(n^2/4)", "(n*n + 3) // 4"},
                                           {"3n + (n mod 2)", "3*n+(1-(-1)^n)/2"},
                                           {"floor(sqrt(4n^4+1))", "2*n*n"},
                                           {"1e3 n + sum(digits(99))", "1000*n+18"}};
    for (size_t i = 0; i < NG_LENGTH(alike); i++) expect_alike(alike[i][0], alike[i][1], 50000);
}
END_TEST

/* The same members, as a finite set, are all listed. */
START_TEST(a_dense_formula_has_the_cold_positions_of_its_list) {
    static const char *const formulas[] = {"3n+1", "2n+2(n//4)", "2n-1"};
    const uint64_t limit = 2000000 + random_below(100000);
    ng_sub_set *const set = from_formula(formulas[_i]);
    ng_sub_set *listed = NULL;
    ng_list members = {0};
    assert_ok(ng_sub_list_members(set, limit, NULL, &members, &last_error));
    assert_ok(ng_sub_set_of(&listed, members.items, members.count, &last_error));
    const ng_run run = random_run(NG_KERNEL_AUTO);
    const ng_sub_task task = {set, limit, .misere = _i % 2, .modulus = 6};
    expect_same(computed(task, &run), computed((ng_sub_task){listed, limit, task.misere}, &run));
    ng_list_free(&members);
    ng_sub_set_free(listed);
    ng_sub_set_free(set);
}
END_TEST

START_TEST(games_on_formulas_follow_the_rule) {
    static const char *const formulas[] = {"prime(n)+1", "prime(n)-1", "prime(n)", "prime(n)+2",
                                           "2*prime(n)", "3*n+1",      "2^n+1",    "n*(3*n-1)/2"};
    for (size_t i = 0; i < NG_LENGTH(formulas); i++) {
        ng_sub_set *const set = from_formula(formulas[i]);
        const ng_run run = random_run(NG_KERNEL_AUTO);
        const bool misere = random_below(2);
        const ng_sub_task cold = {set, 100000, misere, .paired = !misere && ng_sub_pairs_up(set)};
        expect_same(computed(cold, &run), literal_cold(set, 100000, misere));
        expect_same(computed((ng_sub_task){set, 5000, .nim_values = true}, &run),
                    literal_values(set, 5000));
        ng_sub_set_free(set);
    }
}
END_TEST

static bool collect_with_place(void *list, uint64_t before, const char *digits) {
    ng_list_add_all(list, (uint64_t[]){before, strtoull(digits, NULL, 10)}, 2);
    return true;
}

START_TEST(a_jump_to_far_members_agrees_with_a_walk) {
    static const char *const formulas[] = {"(n-9)^2+3", "n+1", "n-500"};
    ng_sub_set *set = NULL;
    if (_i < 3) set = built_in(1 + (size_t)_i);
    else assert_ok(ng_sub_set_formula(&set, formulas[_i - 3], &last_error));
    const uint64_t limit = _i == 1              ? UINT64_C(1) << 51
                           : _i == 4 || _i == 5 ? 130000
                                                : UINT64_C(1) << 34;
    ng_list all = members_of(set, limit);
    for (uint32_t round = 0; round < effort(2); round++) {
        const size_t place = all.count - 2 - random_below(all.count / 3);
        const uint64_t first =
            all.items[place - 1] + 1 + round % 2 * (all.items[place] - all.items[place - 1] - 1);
        ng_list found = {0};
        assert_ok(ng_sub_members(set, first, all.items[place], NULL, collect_with_place, &found,
                                 &last_error));
        ck_assert(found.count == 2 && found.items[0] == place &&
                  found.items[1] == all.items[place]);
        ng_list_free(&found);
    }
    ng_list_free(&all);
    ng_sub_set_free(set);
}
END_TEST

START_TEST(usual_formulas_are_proven_to_rise) {
    static const char *const formulas[] = {"(n+1)^3-n^3",
                                           "n^2-n+41",
                                           "(n-9)^2",
                                           "n^100-n",
                                           "2^n-n^2",
                                           "3^n-2^n",
                                           "(3^n-1)/2",
                                           "2^(n+1)-2^n",
                                           "(2^n-(-1)^n)/3",
                                           "(6*n-3-(-1)^n)/4",
                                           "n*2^n-1",
                                           "(6*n^2+6*n+1-(2*n+1)*(-1)^n)/16",
                                           "2^(n-1)*(2^n-1)",
                                           "2^(2^n)+1",
                                           "2^(n^2)",
                                           "n^n",
                                           "n^n-n",
                                           "n!+1",
                                           "n!-2^n",
                                           "n*n!",
                                           "(n!)!",
                                           "(2*n)!/n!",
                                           "(2*n)!/(2^n*n!)",
                                           "(2*n)!/(n!*(n+1)!)",
                                           "binomial(2*n,n)/(n+1)",
                                           "binomial(n+3,4)",
                                           "binomial(n^2,n)",
                                           "binomial(prime(n),2)",
                                           "fibonacci(2*n)-1",
                                           "fibonacci(n)^2",
                                           "fibonacci(n-1)+fibonacci(n+1)",
                                           "fibonacci(n+2)-n",
                                           "fibonacci(n)*fibonacci(n+1)",
                                           "fibonacci(prime(n))",
                                           "prime(n)-n",
                                           "prime(n)^2-1",
                                           "prime(n)^2-n",
                                           "prime(n)*prime(n+1)",
                                           "prime(n)+prime(n+1)",
                                           "prime(prime(n))",
                                           "prime(n^2)",
                                           "prime(2^n)",
                                           "2^prime(n)-1",
                                           "(prime(n+1)-1)/2",
                                           "2^n-prime(n)",
                                           "n+60000!-60000!",
                                           "floor(3n/2)",
                                           "n^2//4",
                                           "ceil(n^3/7)+n%3",
                                           "n+isqrt(n)",
                                           "n*floor(n/2)",
                                           "max(n^2,100n)-gcd(n,6)",
                                           "abs(5-2^n)",
                                           "3n+isprime(n)+phi(10)"};
    for (size_t i = 0; i < NG_LENGTH(formulas); i++) {
        ng_sub_set *set = NULL;
        ck_assert_msg(ng_sub_set_formula(&set, formulas[i], &last_error) == NG_OK, "%s: %s",
                      formulas[i], last_error.message);
        ng_sub_set_free(set);
    }
}
END_TEST

// NOLINTNEXTLINE(misc-no-recursion): the depth falls.
static void write_any_formula(FILE *text, uint32_t depth) {
    static const char *const leaves[] = {"n",
                                         "n",
                                         "n",
                                         "2",
                                         "3",
                                         "40",
                                         "(n-30)",
                                         "(2*n+9)",
                                         "(-1)^n",
                                         "2^n",
                                         "3^n",
                                         "n!",
                                         "(n+5)!",
                                         "prime(n)",
                                         "fibonacci(n)",
                                         "n^3",
                                         "binomial(2*n,n)",
                                         "binomial(n+40,n)",
                                         "(1/2)^n",
                                         "10^9",
                                         "n^n"};
    if (!depth) {
        fputs(leaves[random_below(NG_LENGTH(leaves))], text);
        return;
    }
    static const char *const forms[][2] = {
        {"(", "+"},    {"(", "-"},     {"(", "-"},      {"(", "*"},    {"(", "*"},
        {"(", "/"},    {"(", "//"},    {"(", "%"},      {"min(", ","}, {"max(", ","},
        {"abs(", "-"}, {"ceil(", "/"}, {"isqrt(", "+"}, {"gcd(", ","}};
    const size_t form = random_below(NG_LENGTH(forms));
    fputs(forms[form][0], text);
    write_any_formula(text, depth - 1);
    fputs(forms[form][1], text);
    write_any_formula(text, (uint32_t)random_below(depth));
    fputs(random_below(8) ? ")" : ")^2", text);
}

static void expect_no_fall(const ng_formula *formula, ng_exact *evaluator, uint64_t k) {
    mpz_t term;
    mpq_t before;
    mpz_init(term);
    mpq_init(before);
    for (uint64_t n = k;
         n < k + 150 && ng_exact_term(evaluator, n, NG_MOST_PRIMES, term, NULL) == NG_OK; n++) {
        mpq_srcptr const value = ng_exact_value(evaluator, formula->count - 1);
        require(n == k || mpq_cmp(value, before) >= 0, "%s falls at %" PRIu64, formula->text, n);
        mpq_set(before, value);
    }
    mpz_clear(term);
    mpq_clear(before);
}

START_TEST(a_formula_that_is_proven_to_rise_does) {
    static ng_formula formula;
    size_t proofs = 0;
    for (uint32_t round = 0; round < effort(3000); round++) {
        char text[NG_FORMULA_LENGTH] = "";
        FILE *const stream = fmemopen(text, sizeof text, "w");
        write_any_formula(stream, 1 + round % 3);
        fclose(stream);
        if (ng_formula_parse_value(&formula, text, NULL) != NG_OK) continue;
        ng_exact *const evaluator = ng_exact_new(&formula);
        const uint64_t k = 1 + random_below(40);
        bool is_proven = false;
        ng_sub_prove_rising(&formula, evaluator, k, &is_proven, &last_error);
        if (is_proven) expect_no_fall(&formula, evaluator, k);
        proofs += is_proven;
        ng_exact_free(evaluator);
    }
    ck_assert_uint_gt(proofs, effort(3000) / 5);
}
END_TEST

START_TEST(a_faulty_formula_is_refused_with_its_cause) {
    static const char *const faults[][2] = {
        {"n*(n+1)/4", "at n = 1 the formula gives 1/2"},
        {"n+0/(n-7)", "at n = 7 the formula divides by 0"},
        {"n*(1000-n)", "at n = 501 the formula does not rise"},
        {"n*(2000000-n)", "cannot prove"},
        {"binomial(300,n)", "at n = 151 the formula does not rise"},
        {"10^20*n+n^2*(-1)^n", "cannot prove"},
        {"binomial(10^6,n)", "cannot prove"},
        {"n*(10^30-n)+1", "cannot prove"},
        {"n^8*(n-1234567)^2+5", "cannot prove"},
        {"2^n*(n-10^9)^2+1", "cannot prove"},
        {"10^9*2^n*n-2^n*n^2", "cannot prove"},
        {"10^9*n-n*prime(n)", "cannot prove"},
        {"1000000^n*2000!/n!", "cannot prove"},
        {"prime(n-1)", "at n = 1"},
        {"n 2", "operator"},
        {"n/2n", "two ways"},
        {"3^2n", "two ways"},
        {"max(5, 10^3100*n-isqrt(10^5000*4^n))", "cannot prove"},
        {"sigma(n)", "does not rise"},
        {"n^2 + 3*n*(n > 5)", "only a heap rule"},
        {"n^2 + digits(n)", "a list"},
        {"n^2 - 10^9*floor(n/10^5)", "cannot prove"},
        {"9*n + n % 10^6 * 2", "cannot prove"},
        {"abs(10^6 - n) + min(2n, 10^6)", "cannot prove"},
        {"(n", "')'"},
        {"sqrt(n)", "sqrt"}};
    ng_sub_set *set = NULL;
    for (size_t i = 0; i < NG_LENGTH(faults); i++)
        assert_fails(ng_sub_set_formula(&set, faults[i][0], &last_error), NG_BAD_INPUT,
                     faults[i][1]);
    char text[NG_FORMULA_LENGTH + 2] = {0};
    memset(text, '(', NG_FORMULA_NESTING + 1);
    assert_fails(ng_sub_set_formula(&set, text, &last_error), NG_TOO_LARGE, "50");
    memset(text, '1', NG_FORMULA_LENGTH + 1);
    assert_fails(ng_sub_set_formula(&set, text, &last_error), NG_TOO_LARGE, "1000");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_jump_to_far_members_agrees_with_a_walk, 0, 6);
    tcase_add_test(tests, random_formulas_give_the_plain_terms);
    tcase_add_test(tests, operators_bind_as_in_algebra);
    tcase_add_test(tests, formulas_are_read_as_they_are_pasted);
    tcase_add_loop_test(tests, a_dense_formula_has_the_cold_positions_of_its_list, 0,
                        IS_EMULATED ? 1 : 3);
    tcase_add_test(tests, games_on_formulas_follow_the_rule);
    tcase_add_test(tests, usual_formulas_are_proven_to_rise);
    tcase_add_test(tests, a_formula_that_is_proven_to_rise_does);
    tcase_add_test(tests, a_faulty_formula_is_refused_with_its_cause);
}
