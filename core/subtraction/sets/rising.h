/* Proves that a formula never falls from some n on. Trying terms cannot, however many they are. */
#ifndef NG_SUB_SETS_RISING_H
#define NG_SUB_SETS_RISING_H

#include "core/formula/exact.h"

/* If `*is_proven` is false, the formula may still rise, and a larger k may show it. */
ng_status ng_sub_prove_rising(const ng_formula *formula, ng_exact *evaluator, uint64_t k,
                              bool *is_proven, ng_error *error);

#endif
