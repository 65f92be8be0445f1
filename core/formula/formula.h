/* A formula is a tree of *steps*, each after its operands: n^2+1 is n, 2, power, 1, add. A step
 * stands for a value, a list or, in a heap rule, some moves. */
#ifndef NG_FORMULA_FORMULA_H
#define NG_FORMULA_FORMULA_H

#include "base/error.h"
#include "numgames/formula.h"

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    /* Values. */
    NG_OP_NUMBER,
    NG_OP_VARIABLE,
    NG_OP_NEGATE,
    NG_OP_ABS,
    NG_OP_FLOOR,
    NG_OP_CEIL,
    NG_OP_ADD,
    NG_OP_SUBTRACT,
    NG_OP_MULTIPLY,
    NG_OP_DIVIDE,
    NG_OP_MODULO,
    NG_OP_POWER,
    NG_OP_MIN,
    NG_OP_MAX,
    /* Values of whole numbers. */
    NG_OP_FACTORIAL,
    NG_OP_PRIME,
    NG_OP_FIBONACCI,
    NG_OP_BINOMIAL,
    NG_OP_GCD,
    NG_OP_ISQRT,
    NG_OP_ISPRIME,
    NG_OP_PHI,
    NG_OP_SIGMA,
    NG_OP_TAU,
    NG_OP_SUM, /* these four fold a list function, and have its operands */
    NG_OP_LEN,
    NG_OP_LEAST,
    NG_OP_LARGEST,
    /* Conditions, as in Python. */
    NG_OP_LESS,
    NG_OP_AT_MOST,
    NG_OP_EQUAL,
    NG_OP_UNEQUAL,
    NG_OP_NOT,
    NG_OP_AND,
    NG_OP_OR,
    NG_OP_CONDITIONAL, /* the condition, and the two values */
    /* Lists. */
    NG_OP_DIVISORS,
    NG_OP_PRIMES,
    NG_OP_DIGITS,
    NG_OP_FACTORIZATIONS,
    NG_OP_RANGE,
    NG_OP_LIST,  /* the first value, and any list of the rest */
    NG_OP_TUPLE, /* the same, in round brackets */
    /* Moves. */
    NG_OP_FOR,  /* a list, and moves */
    NG_OP_IF,   /* a condition, and moves */
    NG_OP_BOTH, /* moves, and more moves */
    NG_OP_SQRT, /* only while it is parsed, until floor takes it */
} ng_operation;

enum {
    NG_MOST_STEPS = 2 * NG_FORMULA_LENGTH,
    NG_MOST_VARIABLES = 32, /* with n, which has slot 0 */
    NG_SPARE_SLOT = NG_MOST_VARIABLES,
    NG_WIDEST_TUPLE = 8, /* as a choice, or as the variables of a `for` */
};

/* In lowest terms, with a positive bottom. */
typedef struct {
    int64_t top, bottom;
} ng_fraction;

typedef struct {
    ng_operation operation;
    ng_operation folded; /* the list function of a fold */
    uint16_t operands[3], operand_count;
    uint16_t slot;          /* of a variable, or of the first that a `for` sets */
    uint16_t size;          /* how many a `for` sets, or a list has */
    uint16_t start, length; /* of a variable's name or a number's digits, in the text */
    int32_t scale;          /* the power of ten that those digits are multiplied by */
    ng_fraction number;     /* its bottom is 0 if it does not fit */
} ng_step;

typedef struct {
    char text[NG_FORMULA_LENGTH + 1]; /* as ng_formula_tidy leaves it */
    size_t count;
    uint16_t widest_choice; /* 0 if no move is one */
    ng_step steps[NG_MOST_STEPS];
} ng_formula;

/* Parses arithmetic, with no conditions, lists or moves. */
ng_status ng_formula_parse_value(ng_formula *formula, const char *text, ng_error *error);

/* Parses a heap rule. Its last step is moves, a value, or a tuple that is a choice. */
ng_status ng_formula_parse_moves(ng_formula *formula, const char *text, ng_error *error);

/* Whether it has an operation from `first` to `last`. */
static inline bool ng_formula_has(const ng_formula *formula, ng_operation first,
                                  ng_operation last) {
    for (const ng_step *step = formula->steps; step < formula->steps + formula->count; step++)
        if (step->operation >= first && step->operation <= last) return true;
    return false;
}

static inline const ng_step *ng_formula_root(const ng_formula *formula) {
    return &formula->steps[formula->count - 1];
}

static inline const ng_step *ng_operand(const ng_formula *formula, const ng_step *step, size_t i) {
    return &formula->steps[step->operands[i]];
}

/* What follows the first value of a list or a tuple; or NULL. */
static inline const ng_step *ng_rest_of(const ng_formula *formula, const ng_step *list) {
    return list->size > 1 ? ng_operand(formula, list, 1) : NULL;
}

#endif
