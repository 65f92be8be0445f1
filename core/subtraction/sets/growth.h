/* Bounds on how a part f of a formula grows, for every n from some K on. The bounds of a sum, a
 * product and so on follow from those of its operands, and from their values at K. */
#ifndef NG_SUB_SETS_GROWTH_H
#define NG_SUB_SETS_GROWTH_H

#include "core/formula/formula.h"

/* The function constant + per_log * ln(n / K). Only factorials need the second part. */
typedef struct {
    long double constant, per_log;
} ng_sub_rate;

typedef struct {
    long double value, log_size;       /* f(K), which may be infinite here, and ln |f(K)| */
    bool keeps_sign;                   /* that of f(K), which is then not 0 */
    long double least_step, most_step; /* of f(n + 1) - f(n) */
    ng_sub_rate least_rate, most_rate; /* of ln |f(n + 1) / f(n)| */
} ng_sub_growth;

/* With no bounds. */
ng_sub_growth ng_sub_any_growth(long double value, long double log_size);

/* Adds what its steps say of its rates, and its rates of its steps. */
ng_sub_growth ng_sub_tighten_growth(ng_sub_growth f);

/* Bounds `result`, which has its value. */
ng_sub_growth ng_sub_growth_of(ng_sub_growth result, ng_operation operation,
                               const ng_sub_growth *operands, uint64_t k);

#endif
