/* A number is a formula with no n, which may also have commas between its thousands. */
#include "core/formula/exact.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char not_a_number[] = "is not a number. Write it like 1000000, 1e6, 10^6 or 2^32-1";
static const char too_large[] = "is too large: numbers must be below 2^64";
static const char digits[] = "0123456789";

/* Copies the text without those commas. Gives what is wrong with it, or NULL. */
static const char *drop_commas(char *plain, const char *text) {
    const bool has_arguments = strchr(text, '(');
    for (const char *at = text; *at;) {
        const size_t length = strspn(at, digits);
        const bool may_lead = length <= 3 && *at != '0' && (at == text || at[-1] != '.');
        plain = mempcpy(plain, at, length);
        for (at += length; length && !has_arguments && *at == ',' && isdigit((uint8_t)at[1]);) {
            if (!may_lead || strspn(++at, digits) != 3)
                return "has a comma that does not separate thousands";
            plain = mempcpy(plain, at, 3);
            at += 3;
        }
        /* In much of the world, 1.000 is a thousand. */
        if (*at == '.' && strspn(at + 1, digits) == 3 && !strchr("eE*", at[4] ? at[4] : '?'))
            return "is not a whole number, or has a point between thousands";
        if (*at) *plain++ = *at++;
    }
    *plain = '\0';
    return NULL;
}

static const char *evaluate(const ng_formula *formula, ng_exact *exact, uint64_t *value) {
    const ng_status status = ng_exact_evaluate(exact, 0, NG_MOST_PRIMES, NULL);
    if (status != NG_OK) return status == NG_BAD_INPUT ? not_a_number : too_large;
    mpq_srcptr const result = ng_exact_value(exact, formula->count - 1);
    if (mpq_sgn(result) < 0) return "is negative";
    if (!ng_is_whole(result)) return "is not a whole number";
    *value = mpz_get_ui(mpq_numref(result));
    return mpz_fits_ulong_p(mpq_numref(result)) ? NULL : too_large;
}

ng_status ng_parse_number(const char *text, uint64_t *value, ng_error *error) {
    NG_REQUIRE(text && value, error);
    if (strnlen(text, NG_FORMULA_LENGTH + 1) > NG_FORMULA_LENGTH)
        return NG_FAIL(error, NG_BAD_INPUT, "'%.20s...' is too long to be a number", text);
    char plain[NG_FORMULA_LENGTH + 1];
    const char *problem = drop_commas(plain, text);
    ng_formula *const formula = malloc(sizeof *formula);
    if (!formula) return NG_OUT_OF_MEMORY(error);
    const ng_status status = problem ? NG_BAD_INPUT : ng_formula_parse_value(formula, plain, NULL);
    if (!problem && (status != NG_OK || ng_formula_has(formula, NG_OP_VARIABLE, NG_OP_VARIABLE)))
        problem = status == NG_TOO_LARGE ? too_large : not_a_number;
    ng_exact *const exact = problem ? NULL : ng_exact_new(formula);
    if (exact) problem = evaluate(formula, exact, value);
    const bool lacks_memory = !problem && !exact;
    ng_exact_free(exact);
    free(formula);
    if (lacks_memory) return NG_OUT_OF_MEMORY(error);
    if (!problem) return NG_OK;
    return NG_FAIL(error, problem == too_large ? NG_TOO_LARGE : NG_BAD_INPUT, "'%.200s' %s", text,
                   problem);
}
