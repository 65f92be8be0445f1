#include "core/subtraction/sets/terms.h"

#include "core/formula/fraction.h"
#include "core/subtraction/sets/rising.h"
#include "numgames/subtraction.h"

#include <inttypes.h>

enum {
    UNORDERED = 20,          /* terms at the start, which need not rise */
    PROBED = 1000,           /* terms that are tried at once */
    MOST_PROBED = 1 << 16,   /* while there is no proof that the rest rise */
    PROBED_WORK = 1 << 25,   /* bits, past which probing ends */
    PROBED_PRIMES = 1 << 16, /* likewise */
};

typedef struct {
    ng_exact *evaluator;
    ng_scope *small; /* which is quicker, until a term needs more than 64 bits; or NULL */
    uint64_t most_primes;
    uint64_t n; /* of `term` */
    mpz_t term, next;
    mpz_t early[UNORDERED]; /* the terms before it at the start, sorted */
    size_t early_count;
} walk;

static void keep_early(walk *at) {
    size_t place = at->early_count++;
    mpz_init_set(at->early[place], at->term);
    for (; place && mpz_cmp(at->early[place - 1], at->early[place]) > 0; place--)
        mpz_swap(at->early[place - 1], at->early[place]);
}

/* Goes past the unordered terms. A formula that soon outgrows all room has fewer of them. */
static ng_status begin(walk *at, const ng_formula *formula, ng_error *error) {
    *at = (walk){.evaluator = ng_exact_new(formula), .most_primes = NG_MOST_PRIMES};
    mpz_inits(at->term, at->next, NULL);
    if (!at->evaluator) return NG_OUT_OF_MEMORY(error);
    for (bool has_risen = false; at->n < UNORDERED; at->n++) {
        const ng_status status =
            ng_exact_term(at->evaluator, at->n + 1, NG_MOST_PRIMES, at->next, error);
        if (status == NG_TOO_LARGE && has_risen) break;
        NG_TRY(status);
        has_risen = at->n && mpz_cmp(at->next, at->term) > 0;
        if (at->n) keep_early(at);
        mpz_swap(at->term, at->next);
    }
    return NG_OK;
}

static void end(walk *at) {
    for (size_t i = 0; i < at->early_count; i++) mpz_clear(at->early[i]);
    mpz_clears(at->term, at->next, NULL);
    ng_exact_free(at->evaluator);
}

static ng_status find_next(walk *at, uint64_t n, ng_error *error) {
    int64_t term = 0;
    if (at->small) at->small->variables[0] = (int64_t)n;
    if (at->small &&
        ng_whole_of(at->small, ng_formula_root(at->small->formula), &term) == NG_FINE) {
        mpz_set_si(at->next, term);
        return NG_OK;
    }
    at->small = NULL;
    return ng_exact_term(at->evaluator, n, at->most_primes, at->next, error);
}

static ng_status move_to(walk *at, uint64_t n, ng_error *error) {
    NG_TRY(find_next(at, n, error));
    if (mpz_cmp(at->next, at->term) <= 0)
        return NG_FAIL(error, NG_BAD_INPUT,
                       "at n = %" PRIu64
                       " the formula does not rise. After its first %d terms, each "
                       "must be above the one before",
                       n, UNORDERED);
    mpz_swap(at->term, at->next);
    at->n = n;
    return NG_OK;
}

static ng_status probe(walk *at, const ng_formula *formula, ng_error *error) {
    at->most_primes = PROBED_PRIMES;
    bool is_proven = false;
    for (uint64_t k = 2;;) {
        for (; !is_proven && k <= at->n; k *= 2)
            NG_TRY(ng_sub_prove_rising(formula, at->evaluator, k, &is_proven, error));
        if (at->n >= (is_proven ? PROBED : MOST_PROBED) ||
            ng_exact_work(at->evaluator) > PROBED_WORK)
            break;
        const ng_status status = move_to(at, at->n + 1, error);
        if (status == NG_TOO_LARGE) break;
        NG_TRY(status);
    }
    if (mpz_sgn(at->term) <= 0)
        return NG_FAIL(error, NG_BAD_INPUT, "at n = %" PRIu64 " the formula is still not positive",
                       at->n);
    if (is_proven) return NG_OK;
    return NG_FAIL(error, NG_BAD_INPUT,
                   "the formula rises as far as n = %" PRIu64
                   ", but numgames cannot prove that it never falls again.\n"
                   "Write it so that no large parts cancel, or give its members in a file.",
                   at->n);
}

ng_status ng_sub_terms_probe(const ng_formula *formula, ng_error *error) {
    walk at;
    ng_status status = begin(&at, formula, error);
    if (status == NG_OK) status = probe(&at, formula, error);
    end(&at);
    return status;
}

static bool is_polynomial(const ng_formula *formula) {
    bool has_n[NG_MOST_STEPS] = {0};
    for (size_t i = 0; i < formula->count; i++) {
        const ng_step *const step = &formula->steps[i];
        const ng_operation operation = step->operation;
        const bool left_has_n = step->operand_count > 0 && has_n[step->operands[0]];
        const bool right_has_n = step->operand_count > 1 && has_n[step->operands[1]];
        const bool is_in_ring = operation == NG_OP_NEGATE || operation == NG_OP_ADD ||
                                operation == NG_OP_SUBTRACT || operation == NG_OP_MULTIPLY;
        const bool takes_a_constant =
            operation == NG_OP_DIVIDE || operation == NG_OP_POWER || operation == NG_OP_BINOMIAL;
        if (!is_in_ring && (right_has_n || (left_has_n && !takes_a_constant))) return false;
        has_n[i] = operation == NG_OP_VARIABLE || left_has_n || right_has_n;
    }
    return true;
}

/* Goes to the last term below `first`, by steps that double and then halve. Past the probe, a
 * polynomial's terms are all whole and its steps never shrink, so each n is one more member. */
static ng_status skip_below(walk *at, uint64_t first, uint64_t *skipped, ng_error *error) {
    bool has_overshot = false;
    for (uint64_t step = 1; step; step = has_overshot ? step / 2 : 2 * step) {
        const bool is_past = step > first - at->n;
        if (!is_past)
            NG_TRY(ng_exact_term(at->evaluator, at->n + step, at->most_primes, at->next, error));
        if (is_past || mpz_cmp_ui(at->next, first) >= 0) {
            has_overshot = true;
            continue;
        }
        mpz_swap(at->term, at->next);
        at->n += step;
        *skipped += step;
    }
    return NG_OK;
}

/* Merges the early terms with the rising ones. `given` is the last member, or 0. */
static ng_status visit_in_order(walk *at, mpz_t given, uint64_t first, uint64_t *skipped,
                                ng_sub_term_visitor *visit, void *context, ng_error *error) {
    for (size_t early = 0;;) {
        const bool is_early = early < at->early_count && mpz_cmp(at->early[early], at->term) < 0;
        mpz_srcptr const member = is_early ? at->early[early++] : at->term;
        if (mpz_cmp(member, given) > 0) {
            if (!visit(context, member)) return NG_OK;
            mpz_set(given, member);
        }
        if (is_early) continue;
        if (at->n == MOST_PROBED + 1 && at->n < first && early == at->early_count)
            NG_TRY(skip_below(at, first, skipped, error));
        NG_TRY(move_to(at, at->n + 1, error));
    }
}

ng_status ng_sub_terms_visit(const ng_formula *formula, uint64_t first, uint64_t *skipped,
                             ng_sub_term_visitor *visit, void *context, ng_error *error) {
    walk at;
    mpz_t given;
    mpz_init(given);
    ng_status status = begin(&at, formula, error);
    if (!is_polynomial(formula)) first = 0;
    ng_scratch scratch = {0};
    ng_scope small = {.formula = formula, .scratch = &scratch};
    /* It would keep all the primes, where the other steps through them. */
    if (!ng_formula_has(formula, NG_OP_PRIME, NG_OP_PRIME)) at.small = &small;
    if (status == NG_OK) status = visit_in_order(&at, given, first, skipped, visit, context, error);
    end(&at);
    ng_scratch_free(&scratch);
    mpz_clear(given);
    return status;
}

uint64_t ng_sub_terms_estimate(const ng_formula *formula, uint64_t limit) {
    walk at;
    ng_status status = begin(&at, formula, NULL);
    while (status == NG_OK && at.n < NG_SUB_LIMIT && mpz_cmp_ui(at.term, limit) <= 0)
        status = move_to(&at, at.n + at.n / 16 + 1, NULL);
    const uint64_t count = at.n;
    end(&at);
    return count;
}
