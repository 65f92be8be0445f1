#include "core/subtraction/sets/evaluator.h"

#include "base/compiler.h"

#include <inttypes.h>
#include <math.h>
#include <primesieve.h>
#include <stdlib.h>
#include <string.h>

/* GMP aborts if it runs out of memory, so each result's size is estimated first. */
enum { MOST_BITS = 1 << 20 };

/* Over all the steps of one term, since a run cannot stop in the middle of one. */
enum { MOST_BITS_IN_ALL = 1 << 23 };

/* Each step keeps its own result. A prime's step also keeps its place among the primes, since the
 * next one that it is asked for is seldom far off. */
typedef struct {
    mpq_t value;
    primesieve_iterator primes;
    uint64_t index, prime;
    bool is_settled; /* it has been worked out, and does not depend on n */
} step_state;

struct ng_sub_evaluator {
    const ng_sub_formula *formula;
    uint64_t most_primes, work;
    const step_state *stack[NG_SUB_FORMULA_LENGTH];
    step_state states[];
};

ng_sub_evaluator *ng_sub_evaluator_new(const ng_sub_formula *formula) {
    ng_sub_evaluator *const made = calloc(1, sizeof *made + formula->count * sizeof *made->states);
    if (!made) return NULL;
    made->formula = formula;
    for (size_t i = 0; i < formula->count; i++) {
        const ng_sub_step step = formula->steps[i];
        char digits[NG_SUB_FORMULA_LENGTH + 1] = "0";
        memcpy(digits, formula->text + step.start, step.length);
        mpq_init(made->states[i].value);
        mpq_set_str(made->states[i].value, digits, 10);
        primesieve_init(&made->states[i].primes);
    }
    return made;
}

void ng_sub_evaluator_free(ng_sub_evaluator *evaluator) {
    for (size_t i = 0; evaluator && i < evaluator->formula->count; i++) {
        mpq_clear(evaluator->states[i].value);
        primesieve_free_iterator(&evaluator->states[i].primes);
    }
    free(evaluator);
}

static bool is_whole(mpq_srcptr value) { return mpz_cmp_ui(mpq_denref(value), 1) == 0; }

static double bits_of(mpq_srcptr value) {
    return (double)ng_max(mpz_sizeinbase(mpq_numref(value), 2),
                          mpz_sizeinbase(mpq_denref(value), 2));
}

static ng_status has_room(double bits, ng_error *error) {
    return bits <= MOST_BITS ? NG_OK : NG_FAIL(error, NG_TOO_LARGE, "needs over 2^20 bits");
}

static ng_status read_argument(mpq_srcptr value, const char *function, uint64_t least,
                               uint64_t *argument, ng_error *error) {
    if (!is_whole(value) || mpz_cmp_ui(mpq_numref(value), least) < 0)
        return NG_FAIL(error, NG_BAD_INPUT,
                       "gives %s an argument that is not a whole number from %" PRIu64 " up",
                       function, least);
    *argument = mpz_fits_ulong_p(mpq_numref(value)) ? mpz_get_ui(mpq_numref(value)) : UINT64_MAX;
    return NG_OK;
}

static ng_status find_prime(step_state *state, mpq_srcptr argument, uint64_t most,
                            ng_error *error) {
    uint64_t index = 0;
    NG_TRY(read_argument(argument, "prime", 1, &index, error));
    if (index > most)
        return NG_FAIL(error, NG_TOO_LARGE, "needs a prime past the first %" PRIu64, most);
    for (; state->index < index; state->index++)
        state->prime = primesieve_next_prime(&state->primes);
    for (; state->index > index; state->index--)
        state->prime = primesieve_prev_prime(&state->primes);
    mpq_set_ui(state->value, state->prime, 1);
    return state->primes.is_error ? NG_OUT_OF_MEMORY(error) : NG_OK;
}

static ng_status find_factorial(mpq_ptr result, mpq_srcptr argument, ng_error *error) {
    uint64_t k = 0;
    NG_TRY(read_argument(argument, "!", 0, &k, error));
    NG_TRY(has_room((double)k * log2((double)k + 1), error));
    mpz_fac_ui(mpq_numref(result), k);
    return NG_OK;
}

static ng_status find_fibonacci(mpq_ptr result, mpq_srcptr argument, ng_error *error) {
    uint64_t k = 0;
    NG_TRY(read_argument(argument, "fibonacci", 0, &k, error));
    NG_TRY(has_room(0.7 * (double)k, error));
    mpz_fib_ui(mpq_numref(result), k);
    return NG_OK;
}

/* As in PARI/GP, it is 0 for a negative k. */
static ng_status find_binomial(mpq_ptr result, mpq_srcptr top, mpq_srcptr bottom, ng_error *error) {
    if (!is_whole(top) || !is_whole(bottom))
        return NG_FAIL(error, NG_BAD_INPUT, "gives binomial a fraction");
    const bool is_natural = mpq_sgn(top) >= 0;
    mpq_set_ui(result, 0, 1);
    if (mpq_sgn(bottom) < 0 || (is_natural && mpq_cmp(bottom, top) > 0)) return NG_OK;
    mpq_sub(result, top, bottom);
    uint64_t k = 0;
    NG_TRY(read_argument(is_natural && mpq_cmp(result, bottom) < 0 ? result : bottom, "binomial", 0,
                         &k, error));
    NG_TRY(has_room((double)k * bits_of(top), error));
    mpz_bin_ui(mpq_numref(result), mpq_numref(top), k);
    return NG_OK;
}

static ng_status find_power(mpq_ptr result, mpq_srcptr base, mpq_srcptr exponent, ng_error *error) {
    if (!is_whole(exponent)) return NG_FAIL(error, NG_BAD_INPUT, "has a fraction for an exponent");
    if (mpq_sgn(exponent) < 0 && !mpq_sgn(base))
        return NG_FAIL(error, NG_BAD_INPUT, "divides by 0");
    mpz_srcptr const times = mpq_numref(exponent);
    uint64_t size = mpz_sizeinbase(times, 2) < 64 ? mpz_get_ui(times) : UINT64_MAX;
    /* The powers of -1, 0 and 1 repeat. */
    if (bits_of(base) == 1 && size) size = mpz_odd_p(times) ? 1 : 2;
    NG_TRY(has_room((double)size * (bits_of(base) - 1), error));
    mpz_pow_ui(mpq_numref(result), mpq_numref(base), size);
    mpz_pow_ui(mpq_denref(result), mpq_denref(base), size);
    if (mpq_sgn(exponent) < 0) mpq_inv(result, result);
    return NG_OK;
}

static ng_status combine(ng_sub_operation operation, mpq_ptr result, mpq_srcptr left,
                         mpq_srcptr right, ng_error *error) {
    if (operation == NG_SUB_POWER) return find_power(result, left, right, error);
    if (operation == NG_SUB_BINOMIAL) return find_binomial(result, left, right, error);
    if (operation == NG_SUB_ADD) mpq_add(result, left, right);
    else if (operation == NG_SUB_SUBTRACT) mpq_sub(result, left, right);
    else if (operation == NG_SUB_MULTIPLY) mpq_mul(result, left, right);
    else if (mpq_sgn(right)) mpq_div(result, left, right);
    else return NG_FAIL(error, NG_BAD_INPUT, "divides by 0");
    return has_room(bits_of(result) - 1, error);
}

static ng_status apply(ng_sub_evaluator *evaluator, size_t index, mpq_srcptr const *arguments,
                       uint64_t n, ng_error *error) {
    step_state *const state = &evaluator->states[index];
    const ng_sub_operation operation = evaluator->formula->steps[index].operation;
    switch (operation) {
    case NG_SUB_PUSH_NUMBER: return NG_OK;
    case NG_SUB_PUSH_N: mpq_set_ui(state->value, n, 1); return NG_OK;
    case NG_SUB_NEGATE: mpq_neg(state->value, arguments[0]); return NG_OK;
    case NG_SUB_FACTORIAL: return find_factorial(state->value, arguments[0], error);
    case NG_SUB_FIBONACCI: return find_fibonacci(state->value, arguments[0], error);
    case NG_SUB_PRIME: return find_prime(state, arguments[0], evaluator->most_primes, error);
    default: return combine(operation, state->value, arguments[0], arguments[1], error);
    }
}

static ng_status run_step(ng_sub_evaluator *evaluator, size_t index,
                          const step_state *const *operands, uint64_t n, ng_error *error) {
    step_state *const state = &evaluator->states[index];
    const ng_sub_operation operation = evaluator->formula->steps[index].operation;
    mpq_srcptr arguments[2] = {state->value, state->value};
    bool is_constant = operation != NG_SUB_PUSH_N;
    for (size_t i = 0; i < ng_sub_operand_count(operation); i++) {
        arguments[i] = operands[i]->value;
        is_constant &= operands[i]->is_settled;
    }
    NG_TRY(apply(evaluator, index, arguments, n, error));
    state->is_settled = is_constant;
    evaluator->work +=
        GMP_LIMB_BITS * (mpz_size(mpq_numref(state->value)) + mpz_size(mpq_denref(state->value)));
    return NG_OK;
}

static ng_status run_steps(ng_sub_evaluator *evaluator, uint64_t n, mpz_t term, ng_error *error) {
    const ng_sub_formula *const formula = evaluator->formula;
    const uint64_t most_work = evaluator->work + MOST_BITS_IN_ALL;
    size_t height = 0;
    for (size_t i = 0; i < formula->count; i++) {
        height -= ng_sub_operand_count(formula->steps[i].operation);
        if (!evaluator->states[i].is_settled)
            NG_TRY(run_step(evaluator, i, evaluator->stack + height, n, error));
        if (evaluator->work > most_work)
            return NG_FAIL(error, NG_TOO_LARGE, "needs over 2^23 bits in all");
        evaluator->stack[height++] = &evaluator->states[i];
    }
    mpq_srcptr const result = evaluator->states[formula->count - 1].value;
    mpz_set(term, mpq_numref(result));
    if (is_whole(result)) return NG_OK;
    char fraction[64] = "a fraction";
    if (bits_of(result) < 64) mpq_get_str(fraction, 10, result);
    return NG_FAIL(error, NG_BAD_INPUT, "gives %s, which is not a whole number", fraction);
}

ng_status ng_sub_evaluate(ng_sub_evaluator *evaluator, uint64_t n, uint64_t most_primes, mpz_t term,
                          ng_error *error) {
    ng_error cause;
    evaluator->most_primes = most_primes;
    const ng_status status = run_steps(evaluator, n, term, &cause);
    if (status == NG_OK) return NG_OK;
    if (status == NG_NO_MEMORY) return NG_OUT_OF_MEMORY(error);
    return NG_FAIL(error, status, "at n = %" PRIu64 " the formula %s", n, cause.message);
}

mpq_srcptr ng_sub_step_value(const ng_sub_evaluator *evaluator, size_t step) {
    return evaluator->states[step].value;
}

uint64_t ng_sub_evaluator_work(const ng_sub_evaluator *evaluator) { return evaluator->work; }
