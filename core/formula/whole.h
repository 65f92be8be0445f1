/* A formula's operations and lists, on whole numbers of 64 bits. */
#ifndef NG_FORMULA_WHOLE_H
#define NG_FORMULA_WHOLE_H

#include "base/list.h"
#include "core/formula/formula.h"
#include "sieve/factor_table.h"

typedef enum {
    NG_FINE,
    NG_OVERFLOW,
    NG_DIVIDES_BY_0,
    NG_NOT_WHOLE,
    NG_NOT_POSITIVE,
    NG_NEGATIVE,
    NG_BAD_BASE,
    NG_EMPTY_LIST,
    NG_LONG_RANGE,
    NG_FAR_PRIME,
    NG_LACKS_MEMORY,
} ng_fault;

enum { NG_LONGEST_RANGE = 10000000 };

/* Returns from the calling function if `call` has a fault. */
#define NG_UNLESS_FAULT(call)                                                                      \
    do {                                                                                           \
        const ng_fault met = (call);                                                               \
        if (met != NG_FINE) return met;                                                            \
    } while (0)

/* Such as "divides by 0". */
const char *ng_fault_text(ng_fault fault);

/* What one thread keeps between operations. It starts as all zero. */
typedef struct {
    int64_t factored; /* the last number that was; a caller who knows its factors may set both */
    ng_factors factors;
    ng_list items;  /* a stack of lists */
    ng_list primes; /* the first ones */
} ng_scratch;

void ng_scratch_free(ng_scratch *scratch);

/* Whether an operation, or the list that it folds, factors its first operand. */
static inline bool ng_needs_factors(ng_operation operation) {
    return (operation >= NG_OP_ISPRIME && operation <= NG_OP_TAU) || operation == NG_OP_DIVISORS ||
           operation == NG_OP_PRIMES || operation == NG_OP_FACTORIZATIONS;
}

/* For a value from NG_OP_ABS to NG_OP_UNEQUAL. NG_OP_DIVIDE rounds down. */
ng_fault ng_whole_apply(ng_scratch *scratch, ng_operation operation, ng_operation folded, int64_t a,
                        int64_t b, int64_t *result);

/* Adds the divisors, primes or digits of x to scratch->items, in no fixed order. */
ng_fault ng_whole_list(ng_scratch *scratch, ng_operation list, int64_t x, int64_t base);

static inline bool ng_is_long_range(int64_t first, int64_t last) {
    return first < last && (uint64_t)last - (uint64_t)first >= NG_LONGEST_RANGE;
}

#endif
