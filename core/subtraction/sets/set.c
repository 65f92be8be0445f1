#include "core/subtraction/sets/set.h"

#include "base/bits.h"
#include "base/compiler.h"
#include "base/digest.h"
#include "core/runtime/runner.h"
#include "sieve/practical.h"

#include <primesieve.h>
#include <string.h>
#include <strings.h>

static const struct {
    ng_sub_set_info info;
    ng_sub_kind kind;
    ng_sub_generator *generate;
} built_in[] = {
    {{"practical", "A005153", "Practical numbers; the game is subpract", {0, 0}},
     NG_SUB_PRACTICAL,
     NULL},
    {{"squares", "A000290", "Squares; the game is subtract-a-square", {0, 1}},
     NG_SUB_LISTED,
     ng_sub_squares},
    {{"cubes", "A000578", "Cubes", {0, 0}}, NG_SUB_LISTED, ng_sub_cubes},
    {{"triangular", "A000217", "Triangular numbers", {0, 0}}, NG_SUB_LISTED, ng_sub_triangular},
    {{"primes", "A000040", "Primes", {1, 0}}, NG_SUB_PRIMES, NULL},
    {{"primes-minus-1", "A006093", "One less than a prime", {0, 0}}, NG_SUB_PRIMES_MINUS_1, NULL},
    {{"powers-of-2", "A000079", "Powers of two", {0, 0}}, NG_SUB_LISTED, ng_sub_powers_of_2},
    {{"fibonacci", "A000045", "Fibonacci numbers", {0, 0}}, NG_SUB_LISTED, ng_sub_fibonacci},
    {{"factorials", "A000142", "Factorials", {0, 0}}, NG_SUB_LISTED, ng_sub_factorials},
    {{"hardy-ramanujan", "A025487", "The least number with each prime signature", {0, 0}},
     NG_SUB_LISTED,
     ng_sub_hardy_ramanujan},
    {{"series-parallel", "A000084", "Counts of series-parallel networks", {0, 0}},
     NG_SUB_LISTED,
     ng_sub_series_parallel},
    {{"telephone", "A000085", "Counts of involutions", {0, 0}}, NG_SUB_LISTED, ng_sub_telephone},
    {{"left-factorials", "A003422", "Sums of the first factorials", {0, 0}},
     NG_SUB_LISTED,
     ng_sub_left_factorials},
};

enum {
    PRIMES_FOR_PRACTICAL = 100000 /* twice the cube root of NG_SUB_ENGINE_LIMIT */,
    WINDOW = 1 << 16,
    BYTES_FOR_A_DIGIT = 16, /* of a term, while it is made and printed */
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
    *made = (ng_sub_set){.kind = built_in[i].kind, .generate = built_in[i].generate};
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

void ng_sub_set_free(ng_sub_set *set) {
    if (!set) return;
    ng_list_free(&set->finite);
    ng_primes_free(&set->primes);
    free(set);
}

bool ng_sub_dense_has(const ng_sub_set *set, uint64_t n) {
    if (set->kind == NG_SUB_PRACTICAL) return ng_is_practical(&set->primes, n);
    /* GMP's Baillie-PSW test is exact below 2^64. */
    const mp_limb_t candidate = n + (set->kind == NG_SUB_PRIMES_MINUS_1);
    mpz_t number;
    return mpz_probab_prime_p(mpz_roinit_n(number, &candidate, 1), 1);
}

bool ng_sub_dense_sieve(const ng_sub_set *set, uint64_t *bits, uint64_t first, uint64_t count) {
    if (set->kind == NG_SUB_PRACTICAL) {
        ng_practical_sieve(bits, &set->primes, first, count);
        return true;
    }
    /* An odd prime p, and p - 1, both have bit p / 2. */
    primesieve_iterator primes;
    primesieve_init(&primes);
    primesieve_jump_to(&primes, ng_max(2 * first, 3), 2 * (first + count) + 3);
    for (uint64_t bit; (bit = primesieve_next_prime(&primes) / 2 - first) < count;)
        ng_set_bit(bits, bit);
    const bool whole = !primes.is_error;
    primesieve_free_iterator(&primes);
    return whole;
}

typedef struct {
    uint64_t limit;
    size_t most;
    ng_list *members;
} collection;

static bool collect(void *context, const mpz_t term) {
    const collection *const so_far = context;
    if (mpz_cmp_ui(term, so_far->limit) > 0 || so_far->members->count == so_far->most) return false;
    ng_list_add(so_far->members, mpz_get_ui(term));
    return !so_far->members->out_of_memory;
}

static bool list_some(const ng_sub_set *set, collection wanted) {
    *wanted.members = (ng_list){0};
    for (size_t i = 0; i < set->finite.count && set->finite.items[i] <= wanted.limit; i++)
        ng_list_add(wanted.members, set->finite.items[i]);
    return (!set->generate || set->generate(collect, &wanted)) && !wanted.members->out_of_memory;
}

ng_status ng_sub_list_members(const ng_sub_set *set, uint64_t limit, ng_list *members,
                              ng_error *error) {
    return list_some(set, (collection){limit, SIZE_MAX, members}) ? NG_OK : NG_OUT_OF_MEMORY(error);
}

/* Whether 1, 2 and `needed` are members, and no other that matters is `residue` modulo `modulus`.
 */
static bool meets_condition(const ng_sub_set *set, uint64_t needed, uint64_t residue,
                            uint64_t modulus) {
    enum { TOO_MANY = 1 << 16 }; /* only sets that fail early have this many */
    ng_list members;
    bool meets = list_some(set, (collection){NG_SUB_LIMIT, TOO_MANY, &members}) &&
                 (members.count < TOO_MANY || !set->generate) && ng_list_has(&members, 1) &&
                 ng_list_has(&members, 2) && ng_list_has(&members, needed);
    for (size_t i = 1; meets && i < members.count; i++)
        meets = members.items[i] % modulus != residue;
    ng_list_free(&members);
    return meets;
}

bool ng_sub_pairs_up(const ng_sub_set *set) {
    return ng_sub_is_dense(set) ? !ng_sub_parity(set) : meets_condition(set, 4, 1, 2);
}
bool ng_sub_cools_multiples_of_3(const ng_sub_set *set) {
    return !ng_sub_is_dense(set) && meets_condition(set, 2, 0, 3);
}

typedef struct {
    uint64_t limit, count;
    ng_runner runner;
    ng_sub_member_visitor *visit;
    void *context;
    bool more;
    ng_bytes digits;
} listing;

static bool list_term(void *context, const mpz_t term) {
    listing *const list = context;
    if (list->limit < UINT64_MAX && mpz_cmp_ui(term, list->limit) > 0) {
        list->more = false;
        return false;
    }
    /* GMP aborts if it runs out of memory, so there must be room for the next term too. */
    const size_t length = mpz_sizeinbase(term, 10) + 2;
    if (BYTES_FOR_A_DIGIT * length > list->runner.run.memory) list->digits.out_of_memory = true;
    char *const digits = (char *)ng_bytes_reserve(&list->digits, length);
    list->more = !list->digits.out_of_memory &&
                 list->visit(list->context, mpz_get_str(digits, 10, term)) &&
                 !ng_runner_should_stop(&list->runner);
    list->count++;
    return list->more;
}

static void list_number(listing *list, mp_limb_t n) {
    mpz_t term;
    if (list->more) list_term(list, mpz_roinit_n(term, &n, 1));
}

static bool list_dense(const ng_sub_set *set, listing *list) {
    list_number(list, ng_sub_lone_member(set));
    for (uint64_t first = 0; list->more; first += WINDOW) {
        uint64_t bits[WINDOW / 64] = {0};
        if (!ng_sub_dense_sieve(set, bits, first, WINDOW)) return false;
        for (uint32_t word = 0; word < WINDOW / 64; word++)
            while (bits[word])
                list_number(list,
                            2 * (first + ng_take_lowest(&bits[word], word)) + ng_sub_parity(set));
    }
    return true;
}

ng_status ng_sub_members(const ng_sub_set *set, uint64_t limit, const ng_run *run,
                         ng_sub_member_visitor *visit, void *context, ng_error *error) {
    NG_REQUIRE(set && visit, error);
    if (ng_sub_is_dense(set) && limit > NG_SUB_ENGINE_LIMIT && limit < UINT64_MAX)
        return NG_FAIL(error, NG_TOO_LARGE, "the members of %s are listed only up to 10^14",
                       set->name);
    listing list = {.limit = limit, .visit = visit, .context = context, .more = true};
    NG_TRY(ng_runner_init(&list.runner, run, NULL, NULL, error));
    for (size_t i = 0; i < set->finite.count; i++) list_number(&list, set->finite.items[i]);
    bool whole = set->generate ? set->generate(list_term, &list)
                               : !ng_sub_is_dense(set) || list_dense(set, &list);
    whole &= !list.digits.out_of_memory;
    ng_bytes_free(&list.digits);
    if (!whole) return NG_OUT_OF_MEMORY(error);
    NG_TRY(ng_runner_poll(&list.runner, error));
    return set->generate && list.more
               ? NG_FAIL(error, NG_TOO_LARGE, "numgames lists only %" PRIu64 " members of %s",
                         list.count, set->name)
               : NG_OK;
}
