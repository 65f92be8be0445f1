#include "core/formula/exact.h"

#include "base/compiler.h"
#include "core/formula/whole.h"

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

struct ng_exact {
    const ng_formula *formula;
    uint64_t most_primes, work;
    ng_scratch scratch;
    step_state states[];
};

void ng_exact_number(mpq_t value, const ng_formula *formula, const ng_step *step) {
    mpq_set_si(value, step->number.top, ng_max((uint64_t)step->number.bottom, 1));
    if (step->number.bottom) return;
    for (const char *at = formula->text + step->start;
         at < formula->text + step->start + step->length; at++) {
        if (*at == '.' || *at == '_') continue;
        mpz_mul_ui(mpq_numref(value), mpq_numref(value), 10);
        mpz_add_ui(mpq_numref(value), mpq_numref(value), (unsigned long)(*at - '0'));
    }
    mpz_ui_pow_ui(mpq_denref(value), 10, (unsigned long)abs(step->scale));
    if (step->scale > 0) {
        mpz_mul(mpq_numref(value), mpq_numref(value), mpq_denref(value));
        mpz_set_ui(mpq_denref(value), 1);
    }
    mpq_canonicalize(value);
}

ng_exact *ng_exact_new(const ng_formula *formula) {
    ng_exact *const made = calloc(1, sizeof *made + formula->count * sizeof *made->states);
    if (!made) return NULL;
    made->formula = formula;
    for (size_t i = 0; i < formula->count; i++) {
        mpq_init(made->states[i].value);
        primesieve_init(&made->states[i].primes);
    }
    return made;
}

void ng_exact_free(ng_exact *exact) {
    for (size_t i = 0; exact && i < exact->formula->count; i++) {
        mpq_clear(exact->states[i].value);
        primesieve_free_iterator(&exact->states[i].primes);
    }
    if (exact) ng_scratch_free(&exact->scratch);
    free(exact);
}

static double bits_of(mpq_srcptr value) {
    return (double)ng_max(mpz_sizeinbase(mpq_numref(value), 2),
                          mpz_sizeinbase(mpq_denref(value), 2));
}

static ng_status has_room(double bits, ng_error *error) {
    return bits <= MOST_BITS ? NG_OK : NG_FAIL(error, NG_TOO_LARGE, "needs over 2^20 bits");
}

static ng_status read_argument(mpq_srcptr value, const char *function, uint64_t least,
                               uint64_t *argument, ng_error *error) {
    if (!ng_is_whole(value) || mpz_cmp_ui(mpq_numref(value), least) < 0)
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
    if (!ng_is_whole(top) || !ng_is_whole(bottom))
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
    if (!ng_is_whole(exponent))
        return NG_FAIL(error, NG_BAD_INPUT, "has a fraction for an exponent");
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

static void round_down(mpq_ptr result, mpq_srcptr value) {
    mpz_fdiv_q(mpq_numref(result), mpq_numref(value), mpq_denref(value));
    mpz_set_ui(mpq_denref(result), 1);
}

static ng_status divide(ng_operation operation, mpq_ptr result, mpq_srcptr left, mpq_srcptr right,
                        ng_error *error) {
    if (!mpq_sgn(right)) return NG_FAIL(error, NG_BAD_INPUT, "divides by 0");
    mpq_div(result, left, right);
    if (operation == NG_OP_DIVIDE) return NG_OK;
    round_down(result, result);
    mpq_mul(result, result, right);
    mpq_sub(result, left, result);
    return NG_OK;
}

/* Those that factor a number, or list its digits, take only 64 bits. */
static ng_status apply_to_wholes(ng_scratch *scratch, const ng_step *step, mpq_ptr result,
                                 mpq_srcptr left, mpq_srcptr right, ng_error *error) {
    mpz_srcptr const a = mpq_numref(left);
    mpz_srcptr const b = mpq_numref(right);
    ng_fault fault = ng_is_whole(left) && ng_is_whole(right) ? NG_FINE : NG_NOT_WHOLE;
    int64_t value = 0;
    if (step->operation == NG_OP_GCD) {
        mpz_gcd(mpq_numref(result), a, b);
    } else if (step->operation == NG_OP_ISQRT && mpz_sgn(a) >= 0) {
        mpz_sqrt(mpq_numref(result), a);
    } else if (fault == NG_FINE) {
        fault = mpz_fits_slong_p(a) && mpz_fits_slong_p(b)
                    ? ng_whole_apply(scratch, step->operation, step->folded, mpz_get_si(a),
                                     mpz_get_si(b), &value)
                    : NG_OVERFLOW;
        mpq_set_si(result, value, 1);
    }
    if (fault == NG_FINE || fault == NG_LACKS_MEMORY) return fault ? NG_NO_MEMORY : NG_OK;
    return NG_FAIL(error, fault == NG_OVERFLOW ? NG_TOO_LARGE : NG_BAD_INPUT, "%s",
                   ng_fault_text(fault));
}

static ng_status apply(ng_exact *exact, const ng_step *step, step_state *state, uint64_t n,
                       ng_error *error) {
    mpq_ptr result = state->value;
    mpq_srcptr const a = exact->states[step->operands[0]].value;
    mpq_srcptr const b = exact->states[step->operands[step->operand_count > 1]].value;
    switch (step->operation) {
    case NG_OP_NUMBER: ng_exact_number(result, exact->formula, step); break;
    case NG_OP_VARIABLE: mpq_set_ui(result, n, 1); break;
    case NG_OP_NEGATE: mpq_neg(result, a); break;
    case NG_OP_ABS: mpq_abs(result, a); break;
    case NG_OP_FLOOR: round_down(result, a); break;
    case NG_OP_CEIL: mpz_cdiv_q(mpq_numref(result), mpq_numref(a), mpq_denref(a)); break;
    case NG_OP_ADD: mpq_add(result, a, b); break;
    case NG_OP_SUBTRACT: mpq_sub(result, a, b); break;
    case NG_OP_MULTIPLY: mpq_mul(result, a, b); break;
    case NG_OP_MIN: mpq_set(result, mpq_cmp(a, b) < 0 ? a : b); break;
    case NG_OP_MAX: mpq_set(result, mpq_cmp(a, b) > 0 ? a : b); break;
    case NG_OP_DIVIDE:
    case NG_OP_MODULO: NG_TRY(divide(step->operation, result, a, b, error)); break;
    case NG_OP_POWER: return find_power(result, a, b, error);
    case NG_OP_FACTORIAL: return find_factorial(result, a, error);
    case NG_OP_PRIME: return find_prime(state, a, exact->most_primes, error);
    case NG_OP_FIBONACCI: return find_fibonacci(result, a, error);
    case NG_OP_BINOMIAL: return find_binomial(result, a, b, error);
    default: return apply_to_wholes(&exact->scratch, step, result, a, b, error);
    }
    return has_room(bits_of(result) - 1, error);
}

static ng_status run_steps(ng_exact *exact, uint64_t n, ng_error *error) {
    const uint64_t most_work = exact->work + MOST_BITS_IN_ALL;
    for (size_t i = 0; i < exact->formula->count; i++) {
        const ng_step *const step = &exact->formula->steps[i];
        step_state *const state = &exact->states[i];
        if (state->is_settled) continue;
        NG_TRY(apply(exact, step, state, n, error));
        state->is_settled = step->operation != NG_OP_VARIABLE;
        for (size_t j = 0; j < step->operand_count; j++)
            state->is_settled &= exact->states[step->operands[j]].is_settled;
        exact->work += GMP_LIMB_BITS *
                       (mpz_size(mpq_numref(state->value)) + mpz_size(mpq_denref(state->value)));
        if (exact->work > most_work)
            return NG_FAIL(error, NG_TOO_LARGE, "needs over 2^23 bits in all");
    }
    return NG_OK;
}

ng_status ng_exact_evaluate(ng_exact *exact, uint64_t n, uint64_t most_primes, ng_error *error) {
    ng_error cause;
    exact->most_primes = most_primes;
    const ng_status status = run_steps(exact, n, &cause);
    if (status == NG_OK) return NG_OK;
    if (status == NG_NO_MEMORY) return NG_OUT_OF_MEMORY(error);
    return NG_FAIL(error, status, "at n = %" PRIu64 " the formula %s", n, cause.message);
}

ng_status ng_exact_term(ng_exact *exact, uint64_t n, uint64_t most_primes, mpz_t term,
                        ng_error *error) {
    NG_TRY(ng_exact_evaluate(exact, n, most_primes, error));
    mpq_srcptr const result = exact->states[exact->formula->count - 1].value;
    mpz_set(term, mpq_numref(result));
    if (ng_is_whole(result)) return NG_OK;
    char fraction[64] = "a fraction";
    if (bits_of(result) < 64) mpq_get_str(fraction, 10, result);
    return NG_FAIL(error, NG_BAD_INPUT,
                   "at n = %" PRIu64 " the formula gives %s, which is not a whole number", n,
                   fraction);
}

mpq_srcptr ng_exact_value(const ng_exact *exact, size_t step) { return exact->states[step].value; }

uint64_t ng_exact_work(const ng_exact *exact) { return exact->work; }
