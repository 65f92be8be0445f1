/* A formula in n, as the steps of a stack machine: n^2+1 is n, 2, power, 1, add. */
#ifndef NG_SUB_SETS_FORMULA_H
#define NG_SUB_SETS_FORMULA_H

#include "base/error.h"
#include "numgames/subtraction.h"

typedef enum {
    NG_SUB_PUSH_NUMBER,
    NG_SUB_PUSH_N,
    NG_SUB_NEGATE, /* these four take one value */
    NG_SUB_FACTORIAL,
    NG_SUB_PRIME,
    NG_SUB_FIBONACCI,
    NG_SUB_ADD, /* the rest take two */
    NG_SUB_SUBTRACT,
    NG_SUB_MULTIPLY,
    NG_SUB_DIVIDE,
    NG_SUB_POWER,
    NG_SUB_BINOMIAL,
} ng_sub_operation;

typedef struct {
    ng_sub_operation operation;
    uint16_t start, length; /* of a number's digits in the text */
} ng_sub_step;

typedef struct {
    char text[NG_SUB_FORMULA_LENGTH + 1];
    ng_sub_step steps[NG_SUB_FORMULA_LENGTH];
    size_t count;
} ng_sub_formula;

static inline size_t ng_sub_operand_count(ng_sub_operation operation) {
    if (operation >= NG_SUB_ADD) return 2;
    return operation >= NG_SUB_NEGATE ? 1 : 0;
}

ng_status ng_sub_formula_parse(ng_sub_formula *formula, const char *text, ng_error *error);

/* Whether it is prime(n) + shift, for a shift of -1, 0 or 1. A sieve makes those. */
bool ng_sub_formula_shifts_primes(const ng_sub_formula *formula, int32_t *shift);

#endif
