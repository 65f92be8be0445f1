/* A part of the formula that is a polynomial is bounded by its exact differences at K, so that its
 * terms may cancel. So is one that *alternates* between two, by way of (-1)^n. Any other is bounded
 * by its operands. */
#include "core/subtraction/sets/rising.h"

#include "base/compiler.h"
#include "core/subtraction/sets/growth.h"

#include <math.h>
#include <stdlib.h>

enum { NO_POLYNOMIAL = 33 /* or one of this degree or more */ };

typedef struct {
    size_t left, right; /* the parts that are its operands; with only one, both */
    uint64_t degree;
    bool alternates;
    mpq_t values[2 * NO_POLYNOMIAL + 1]; /* from K on, and then their differences */
    ng_sub_growth growth;
} part;

static size_t value_count(const part *of) {
    if (of->degree >= NO_POLYNOMIAL) return 1;
    return of->alternates ? 2 * of->degree + 3 : of->degree + 1;
}

static ng_sub_growth growth_at(mpq_srcptr value) {
    long top_bits = 0;
    long bottom_bits = 0;
    const long double fraction = (long double)mpz_get_d_2exp(&top_bits, mpq_numref(value)) /
                                 mpz_get_d_2exp(&bottom_bits, mpq_denref(value));
    const int bits = (int)(top_bits - bottom_bits);
    const long double whole = ldexpl(fraction, bits);
    const long double log_size =
        isnormal(whole) ? logl(fabsl(whole)) : logl(fabsl(fraction)) + bits * logl(2);
    return ng_sub_any_growth(whole, log_size);
}

static uint64_t degree_of(ng_operation operation, const part *left, const part *right) {
    if (operation == NG_OP_NEGATE) return left->degree;
    if (!left->degree && !right->degree) return 0;
    if (operation == NG_OP_ADD || operation == NG_OP_SUBTRACT)
        return ng_max(left->degree, right->degree);
    if (operation == NG_OP_MULTIPLY) return left->degree + right->degree;
    if (right->degree) return NO_POLYNOMIAL;
    if (operation == NG_OP_DIVIDE) return left->degree;
    if (right->alternates || (operation != NG_OP_POWER && operation != NG_OP_BINOMIAL))
        return NO_POLYNOMIAL;
    const long double count = right->growth.value; /* of a power or a binomial's factors */
    return count >= 0 && count < NO_POLYNOMIAL ? left->degree * (uint64_t)count : NO_POLYNOMIAL;
}

/* A polynomial p(K + m) is the sum over j of binomial(m, j) times its jth difference. So it never
 * falls if none of those is negative. Here p is f's step, or every other one of them. */
static void bound_steps(part *f, ng_sub_growth *bounds) {
    const size_t count = value_count(f);
    const size_t stride = f->alternates ? 2 : 1;
    for (size_t first = 1, apart = 1; first < count; first += stride, apart = stride)
        for (size_t i = count - 1; i >= first; i--)
            mpq_sub(f->values[i], f->values[i], f->values[i - apart]);
    const long double steps[2] = {count > 1 ? growth_at(f->values[1]).value : 0,
                                  count > 1 ? growth_at(f->values[stride]).value : 0};
    bounds->least_step = fminl(steps[0], steps[1]);
    bounds->most_step = fmaxl(steps[0], steps[1]);
    for (size_t i = 1 + stride; i < count; i++) {
        if (mpq_sgn(f->values[i]) < 0) bounds->least_step = -INFINITY;
        if (mpq_sgn(f->values[i]) > 0) bounds->most_step = INFINITY;
    }
}

/* If its differences have one sign, f gains no more than the largest ratio of one to the one
 * before. */
static long double most_rate(const part *f) {
    long double gain = 0;
    for (size_t j = 1; j <= f->degree; j++) {
        if (!mpq_sgn(f->values[j])) continue;
        if (mpq_sgn(f->values[j]) != mpq_sgn(f->values[0])) return INFINITY;
        gain = fmaxl(gain,
                     expl(growth_at(f->values[j]).log_size - growth_at(f->values[j - 1]).log_size));
    }
    return log1pl(gain);
}

static bool is_sign_to_a_linear_power(const part *base, const part *exponent) {
    return !base->degree && !base->alternates && !mpq_cmp_si(base->values[0], -1, 1) &&
           exponent->degree == 1 && !exponent->alternates;
}

/* Gives how many more terms the parts need. */
static uint64_t begin_parts(part *parts, const ng_formula *formula, const ng_exact *evaluator) {
    uint64_t largest = 0;
    for (size_t i = 0; i < formula->count; i++) {
        const ng_operation operation = formula->steps[i].operation;
        const size_t count = formula->steps[i].operand_count;
        part *const each = &parts[i];
        each->left = formula->steps[i].operands[0];
        each->right = formula->steps[i].operands[count / 2];
        each->degree = count ? degree_of(operation, &parts[each->left], &parts[each->right])
                             : operation == NG_OP_VARIABLE;
        const bool is_sign = operation == NG_OP_POWER &&
                             is_sign_to_a_linear_power(&parts[each->left], &parts[each->right]);
        each->alternates =
            is_sign || (count && (parts[each->left].alternates || parts[each->right].alternates));
        each->degree = is_sign ? 0 : ng_min(each->degree, NO_POLYNOMIAL);
        for (size_t j = 0; j < value_count(each); j++) mpq_init(each->values[j]);
        mpq_set(each->values[0], ng_exact_value(evaluator, i));
        each->growth = growth_at(each->values[0]);
        largest = ng_max(largest, value_count(each) - 1);
    }
    return largest;
}

static bool never_falls(part *parts, const ng_formula *formula, uint64_t k) {
    for (size_t i = 0; i < formula->count; i++) {
        part *const each = &parts[i];
        const ng_sub_growth operands[2] = {parts[each->left].growth, parts[each->right].growth};
        const bool is_polynomial = each->degree < NO_POLYNOMIAL && !each->alternates;
        if (!is_polynomial)
            each->growth = ng_sub_growth_of(each->growth, formula->steps[i].operation, operands, k);
        if (each->degree < NO_POLYNOMIAL) bound_steps(each, &each->growth);
        if (is_polynomial) each->growth.most_rate.constant = most_rate(each);
        each->growth = ng_sub_tighten_growth(each->growth);
    }
    return parts[formula->count - 1].growth.least_step >= 0;
}

ng_status ng_sub_prove_rising(const ng_formula *formula, ng_exact *evaluator, uint64_t k,
                              bool *is_proven, ng_error *error) {
    part *const parts = calloc(formula->count, sizeof *parts);
    if (!parts) return NG_OUT_OF_MEMORY(error);
    mpz_t term;
    mpz_init(term);
    ng_status status = ng_exact_term(evaluator, k, NG_MOST_PRIMES, term, error);
    const bool has_begun = status == NG_OK;
    const uint64_t more = has_begun ? begin_parts(parts, formula, evaluator) : 0;
    for (uint64_t j = 1; status == NG_OK && j <= more; j++) {
        status = ng_exact_term(evaluator, k + j, NG_MOST_PRIMES, term, error);
        for (size_t i = 0; i < formula->count; i++)
            if (j < value_count(&parts[i]))
                mpq_set(parts[i].values[j], ng_exact_value(evaluator, i));
    }
    *is_proven = status == NG_OK && never_falls(parts, formula, k);
    for (size_t i = 0; has_begun && i < formula->count; i++)
        for (size_t j = 0; j < value_count(&parts[i]); j++) mpq_clear(parts[i].values[j]);
    mpz_clear(term);
    free(parts);
    return status == NG_TOO_LARGE ? NG_OK : status;
}
