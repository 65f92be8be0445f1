/* Works out the arithmetic of a number or a set, in GMP's fractions. */
#ifndef NG_FORMULA_EXACT_H
#define NG_FORMULA_EXACT_H

#include "core/formula/formula.h"

#include <gmp.h>

enum { NG_MOST_PRIMES = 100000000 };

typedef struct ng_exact ng_exact;

/* NULL if memory ran out. The formula must outlast it. */
ng_exact *ng_exact_new(const ng_formula *formula);
void ng_exact_free(ng_exact *exact);

/* NG_TOO_LARGE if a number on the way has over 2^20 bits, all have over 2^23, or a prime's index is
 * above `most_primes`. Every message names n. */
ng_status ng_exact_evaluate(ng_exact *exact, uint64_t n, uint64_t most_primes, ng_error *error);

/* The same, for a formula whose value must be whole. */
ng_status ng_exact_term(ng_exact *exact, uint64_t n, uint64_t most_primes, mpz_t term,
                        ng_error *error);

/* What one of the formula's steps gave, for the last n. */
mpq_srcptr ng_exact_value(const ng_exact *exact, size_t step);

/* The bits of all the numbers that it has worked out so far. */
uint64_t ng_exact_work(const ng_exact *exact);

/* The value of a step that is a number. */
void ng_exact_number(mpq_t value, const ng_formula *formula, const ng_step *step);

static inline bool ng_is_whole(mpq_srcptr value) { return mpz_cmp_ui(mpq_denref(value), 1) == 0; }

#endif
