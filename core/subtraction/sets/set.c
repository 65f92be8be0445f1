#include "core/subtraction/sets/set.h"

#include "base/bits.h"
#include "base/compiler.h"
#include "base/digest.h"
#include "core/formula/text.h"
#include "core/subtraction/sets/terms.h"
#include "sieve/factor_any.h"
#include "sieve/practical.h"

#include <math.h>
#include <primesieve.h>
#include <string.h>
#include <strings.h>

/* A set is *listed* by a generator, unless it has so many members that they are *sieved* as a run
 * goes. A row has the name, the OEIS entry and the description, as in ng_sub_set_info. */
static const struct {
    ng_sub_set_info info;
    ng_sub_kind kind;
    int32_t shift; /* from each prime to its member */
    ng_sub_generator *generate;
    const char *polynomial; /* for the nth member, if there is one, so that a list can jump ahead */
} built_in[] = {
    {{"practical", "A005153", "Practical numbers; the game is subpract", .cold_offsets = {0}},
     .kind = NG_SUB_PRACTICAL},
    {{"squares", "A000290", "Squares; the game is subtract-a-square", .cold_offsets = {0, 1}},
     .generate = ng_sub_squares,
     .polynomial = "n^2"},
    {{"cubes", "A000578", "Cubes", .cold_offsets = {0}},
     .generate = ng_sub_cubes,
     .polynomial = "n^3"},
    {{"triangular", "A000217", "Triangular numbers", .cold_offsets = {0}},
     .generate = ng_sub_triangular,
     .polynomial = "n*(n+1)/2"},
    {{"primes", "A000040", "Primes", .cold_offsets = {1, 0}}, .kind = NG_SUB_PRIMES},
    {{"primes-minus-1", "A006093", "One less than a prime", .cold_offsets = {0}},
     .kind = NG_SUB_PRIMES,
     .shift = -1},
    {{"powers-of-2", "A000079", "Powers of two", .cold_offsets = {0}},
     .generate = ng_sub_powers_of_2},
    {{"fibonacci", "A000045", "Fibonacci numbers", .cold_offsets = {0}},
     .generate = ng_sub_fibonacci},
    {{"factorials", "A000142", "Factorials", .cold_offsets = {0}}, .generate = ng_sub_factorials},
    {{"hardy-ramanujan", "A025487", "The least number with each prime signature",
      .cold_offsets = {0}},
     .generate = ng_sub_hardy_ramanujan},
    {{"series-parallel", "A000084", "Counts of series-parallel networks", .cold_offsets = {0}},
     .generate = ng_sub_series_parallel},
    {{"telephone", "A000085", "Counts of involutions", .cold_offsets = {0}},
     .generate = ng_sub_telephone},
    {{"left-factorials", "A003422", "Sums of the first factorials", .cold_offsets = {0}},
     .generate = ng_sub_left_factorials},
};

enum {
    PRIMES_FOR_PRACTICAL = 100000 /* twice the cube root of NG_SUB_ENGINE_LIMIT */,
    WINDOW = 1 << 16,
};

const ng_sub_set_info *ng_sub_built_in(size_t index) {
    return index < NG_LENGTH(built_in) ? &built_in[index].info : NULL;
}

static ng_status finish_set(ng_sub_set **set, bool whole, ng_error *error) {
    if (whole) return NG_OK;
    ng_sub_set_free(*set);
    *set = NULL;
    return NG_OUT_OF_MEMORY(error);
}

ng_status ng_sub_set_named(ng_sub_set **set, const char *name, ng_error *error) {
    NG_REQUIRE(set && name, error);
    size_t i = 0;
    while (i < NG_LENGTH(built_in) && strcasecmp(name, built_in[i].info.name) != 0) i++;
    if (i == NG_LENGTH(built_in))
        return NG_FAIL(error, NG_BAD_INPUT, "there is no built-in set '%s'", name);
    ng_sub_set *const made = calloc(1, sizeof *made);
    *set = made;
    if (!made) return NG_OUT_OF_MEMORY(error);
    *made = (ng_sub_set){.kind = built_in[i].kind,
                         .shift = built_in[i].shift,
                         .generate = built_in[i].generate,
                         .polynomial = built_in[i].polynomial};
    snprintf(made->name, sizeof made->name, "%s", built_in[i].info.name);
    return finish_set(
        set, made->kind != NG_SUB_PRACTICAL || ng_primes_init(&made->primes, PRIMES_FOR_PRACTICAL),
        error);
}

ng_status ng_sub_set_of(ng_sub_set **set, const uint64_t *members, size_t count, ng_error *error) {
    NG_REQUIRE(set && (members || !count), error);
    ng_sub_set *const made = calloc(1, sizeof *made);
    *set = made;
    if (!made) return NG_OUT_OF_MEMORY(error);
    ng_list_reserve(&made->finite, count);
    for (size_t i = 0; i < count; i++)
        if (members[i]) ng_list_add(&made->finite, members[i]);
    ng_list_sort(&made->finite);
    snprintf(made->name, sizeof made->name, "set %016" PRIx64,
             ng_hash(made->finite.items, made->finite.count * sizeof *members));
    return finish_set(set, !made->finite.out_of_memory, error);
}

static bool is_one(const ng_step *step) {
    return step->operation == NG_OP_NUMBER && step->number.top == 1 && step->number.bottom == 1;
}

/* Whether it is prime(n) + shift, for a shift of -1, 0 or 1. A sieve makes those. */
static bool shifts_primes(const ng_formula *formula, int32_t *shift) {
    if (formula->count != 2 && formula->count != 4) return false;
    const bool one_leads = formula->count == 4 && is_one(formula->steps);
    const ng_step *const prime = formula->steps + one_leads;
    if (prime[0].operation != NG_OP_VARIABLE || prime[1].operation != NG_OP_PRIME) return false;
    *shift = 0;
    if (formula->count == 2) return true;
    const ng_operation last = formula->steps[3].operation;
    *shift = last == NG_OP_ADD ? 1 : -1;
    if (one_leads) return last == NG_OP_ADD;
    return is_one(&formula->steps[2]) && (last == NG_OP_ADD || last == NG_OP_SUBTRACT);
}

static ng_status take_formula(ng_sub_set *set, const char *text, ng_error *error) {
    set->formula = malloc(sizeof *set->formula);
    if (!set->formula) return NG_OUT_OF_MEMORY(error);
    NG_TRY(ng_formula_parse_value(set->formula, text, error));
    if (!ng_formula_has(set->formula, NG_OP_VARIABLE, NG_OP_VARIABLE))
        return NG_FAIL(error, NG_BAD_INPUT, "the formula has no n");
    ng_formula_name(set->formula, set->name, sizeof set->name);
    if (!shifts_primes(set->formula, &set->shift)) return ng_sub_terms_probe(set->formula, error);
    set->kind = NG_SUB_PRIMES;
    return NG_OK;
}

ng_status ng_sub_set_formula(ng_sub_set **set, const char *formula, ng_error *error) {
    NG_REQUIRE(set && formula, error);
    *set = calloc(1, sizeof **set);
    const ng_status status = *set ? take_formula(*set, formula, error) : NG_OUT_OF_MEMORY(error);
    if (status == NG_OK) return NG_OK;
    ng_sub_set_free(*set);
    *set = NULL;
    return status;
}

void ng_sub_set_free(ng_sub_set *set) {
    if (!set) return;
    free(set->formula);
    ng_list_free(&set->finite);
    ng_primes_free(&set->primes);
    free(set);
}

bool ng_sub_sieved_has(const ng_sub_set *set, uint64_t n) {
    if (set->kind == NG_SUB_PRACTICAL) return ng_is_practical(&set->primes, n);
    return n && ng_is_prime(n - (uint64_t)set->shift);
}

bool ng_sub_sieve(const ng_sub_set *set, uint64_t *bits, uint64_t first, uint64_t count) {
    if (set->kind == NG_SUB_PRACTICAL) {
        ng_practical_sieve(bits, &set->primes, first, count);
        return true;
    }
    /* An odd prime p, and p - 1, both have bit p / 2. The next bit is for p + 1. */
    const uint64_t above = set->shift > 0;
    primesieve_iterator primes;
    primesieve_init(&primes);
    primesieve_jump_to(&primes, ng_max(2 * first, 3 + 2 * above) - 2 * above,
                       2 * (first + count) + 3);
    for (uint64_t bit; (bit = primesieve_next_prime(&primes) / 2 + above - first) < count;)
        ng_set_bit(bits, bit);
    const bool whole = !primes.is_error;
    primesieve_free_iterator(&primes);
    return whole;
}

static bool visit_number(ng_sub_term_visitor *visit, void *context, mp_limb_t n) {
    mpz_t term;
    return visit(context, mpz_roinit_n(term, &n, 1));
}

/* The *lone member* is the one whose parity differs from all the others, as 2 does among primes. */
static bool visit_sieved(const ng_sub_set *set, ng_sub_term_visitor *visit, void *context) {
    bool more = visit_number(visit, context, ng_sub_lone_member(set));
    for (uint64_t first = 0; more; first += WINDOW) {
        uint64_t bits[WINDOW / 64] = {0};
        if (!ng_sub_sieve(set, bits, first, WINDOW)) return false;
        for (uint32_t word = 0; word < WINDOW / 64; word++)
            while (more && bits[word])
                more = visit_number(visit, context,
                                    2 * (first + ng_take_lowest(&bits[word], word)) +
                                        ng_sub_parity(set));
    }
    return true;
}

ng_status ng_sub_visit_members(const ng_sub_set *set, ng_sub_term_visitor *visit, void *context,
                               ng_error *error) {
    if (ng_sub_is_sieved(set))
        return visit_sieved(set, visit, context) ? NG_OK : NG_OUT_OF_MEMORY(error);
    if (set->formula)
        return ng_sub_terms_visit(set->formula, 0, &(uint64_t){0}, visit, context, error);
    if (set->generate) return set->generate(visit, context) ? NG_OK : NG_OUT_OF_MEMORY(error);
    for (size_t i = 0; i < set->finite.count; i++)
        if (!visit_number(visit, context, set->finite.items[i])) break;
    return NG_OK;
}

typedef struct {
    uint64_t limit, count;
    bool is_quadratic;
} member_count;

/* Gives up on a set that grows no faster than the squares, which has too many members to count. */
static bool count_sparse_member(void *context, const mpz_t term) {
    enum { MEMBERS_TO_JUDGE_BY = 256 };
    member_count *const so_far = context;
    if (mpz_cmp_ui(term, so_far->limit) > 0) return false;
    so_far->is_quadratic = ++so_far->count == MEMBERS_TO_JUDGE_BY &&
                           mpz_cmp_ui(term, so_far->count * so_far->count) <= 0;
    return !so_far->is_quadratic;
}

uint64_t ng_sub_estimate_members(const ng_sub_set *set, uint64_t limit) {
    if (ng_sub_is_sieved(set)) return (uint64_t)(1.5 * (double)limit / log((double)limit + 3)) + 9;
    if (set->formula) return ng_sub_terms_estimate(set->formula, limit);
    if (!set->generate) return ng_list_below(&set->finite, limit + 1);
    /* No built-in set that is listed has many more members than the triangular numbers. */
    member_count so_far = {.limit = limit};
    const bool is_exact = set->generate(count_sparse_member, &so_far) && !so_far.is_quadratic;
    return is_exact ? so_far.count : 2 * ng_isqrt(limit) + 9;
}

typedef struct {
    uint64_t limit;
    const ng_runner *runner;
    ng_sub_member_taker *take;
    void *context;
    uint64_t count, polling_mask;
} walk;

static bool pass_on(void *context, const mpz_t term) {
    walk *const so_far = context;
    if (!mpz_fits_ulong_p(term) || mpz_get_ui(term) > so_far->limit) return false;
    const bool polls = so_far->runner && !(++so_far->count & so_far->polling_mask);
    return so_far->take(so_far->context, mpz_get_ui(term)) &&
           !(polls && ng_runner_should_stop(so_far->runner));
}

ng_status ng_sub_walk_members(const ng_sub_set *set, uint64_t limit, ng_runner *runner,
                              ng_sub_member_taker *take, void *context, ng_error *error) {
    /* One term of a formula can take a tenth of a second. */
    walk so_far = {limit, runner, take, context, .polling_mask = set->formula ? 7 : 1023};
    NG_TRY(ng_sub_visit_members(set, pass_on, &so_far, error));
    return runner ? ng_runner_poll(runner, error) : NG_OK;
}

static bool collect(void *list, uint64_t member) {
    ng_list_add(list, member);
    return !((ng_list *)list)->out_of_memory;
}

ng_status ng_sub_list_members(const ng_sub_set *set, uint64_t limit, ng_runner *runner,
                              ng_list *members, ng_error *error) {
    *members = (ng_list){0};
    if (runner && !ng_sub_is_finite(set))
        NG_TRY(ng_runner_has_memory(runner, 8 * ng_sub_estimate_members(set, limit), error));
    if (ng_sub_is_finite(set)) ng_list_reserve(members, ng_list_below(&set->finite, limit + 1));
    NG_TRY(ng_sub_walk_members(set, limit, runner, collect, members, error));
    return members->out_of_memory ? NG_OUT_OF_MEMORY(error) : NG_OK;
}

/* The condition of a theorem: 1, 2 and `needed` are members, and no other that matters is `residue`
 * modulo `modulus`. */
typedef struct {
    uint64_t needed, residue, modulus;
    uint64_t most; /* members that are tried, for a set with no end */
    uint64_t count;
    bool has_needed, has_failed;
} condition;

static bool try_member(void *context, const mpz_t term) {
    condition *const trial = context;
    if (mpz_cmp_ui(term, NG_SUB_LIMIT) > 0) return false;
    const uint64_t member = mpz_get_ui(term);
    trial->count++;
    trial->has_needed |= member == trial->needed;
    trial->has_failed =
        trial->count <= 2 ? member != trial->count
                          : member % trial->modulus == trial->residue || trial->count > trial->most;
    return !trial->has_failed;
}

static bool meets_condition(const ng_sub_set *set, uint64_t needed, uint64_t residue,
                            uint64_t modulus) {
    condition trial = {needed, residue, modulus,
                       .most = ng_sub_is_finite(set) ? UINT64_MAX : 1 << 16};
    return ng_sub_visit_members(set, try_member, &trial, NULL) == NG_OK && trial.has_needed &&
           !trial.has_failed;
}

bool ng_sub_pairs_up(const ng_sub_set *set) {
    return ng_sub_is_sieved(set) ? ng_sub_lone_member(set) == 1 : meets_condition(set, 4, 1, 2);
}

bool ng_sub_cools_multiples_of_3(const ng_sub_set *set) {
    return !ng_sub_is_sieved(set) && meets_condition(set, 2, 0, 3);
}
