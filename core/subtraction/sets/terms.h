/* The set that a formula stands for: its positive terms, for n = 1, 2, 3 and so on. The first few
 * may come in any order. After those each must be above the last, or no search could tell that it
 * had found every member up to a limit. */
#ifndef NG_SUB_SETS_TERMS_H
#define NG_SUB_SETS_TERMS_H

#include "core/formula/formula.h"
#include "core/subtraction/sets/generators.h"

/* Tries the first terms, and proves that the rest never fall. */
ng_status ng_sub_terms_probe(const ng_formula *formula, ng_error *error);

/* Visits the members in order, until the visitor has had enough. A polynomial skips most of those
 * below `first`, and adds them to `*skipped` as it does. */
ng_status ng_sub_terms_visit(const ng_formula *formula, uint64_t first, uint64_t *skipped,
                             ng_sub_term_visitor *visit, void *context, ng_error *error);

/* A little more than the count of members up to `limit`. */
uint64_t ng_sub_terms_estimate(const ng_formula *formula, uint64_t limit);

#endif
