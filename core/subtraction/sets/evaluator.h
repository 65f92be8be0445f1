/* Works out a formula's value in exact fractions. Only the result has to be whole. */
#ifndef NG_SUB_SETS_EVALUATOR_H
#define NG_SUB_SETS_EVALUATOR_H

#include "core/subtraction/sets/formula.h"

#include <gmp.h>

enum { NG_SUB_MOST_PRIMES = 100000000 };

typedef struct ng_sub_evaluator ng_sub_evaluator;

/* NULL if memory ran out. The formula must outlast it. */
ng_sub_evaluator *ng_sub_evaluator_new(const ng_sub_formula *formula);
void ng_sub_evaluator_free(ng_sub_evaluator *evaluator);

/* NG_TOO_LARGE if a number on the way has over 2^20 bits, all have over 2^23, or a prime's index is
 * above `most_primes`. Every message names n. */
ng_status ng_sub_evaluate(ng_sub_evaluator *evaluator, uint64_t n, uint64_t most_primes, mpz_t term,
                          ng_error *error);

/* What one of the formula's steps gave, for the last n. */
mpq_srcptr ng_sub_step_value(const ng_sub_evaluator *evaluator, size_t step);

/* The bits of all the numbers that it has worked out so far. */
uint64_t ng_sub_evaluator_work(const ng_sub_evaluator *evaluator);

#endif
