/* Works out a formula's value step by step, in exact fractions whose parts have 64 bits. */
#ifndef NG_FORMULA_FRACTION_H
#define NG_FORMULA_FRACTION_H

#include "core/formula/whole.h"

typedef struct {
    const ng_formula *formula;
    ng_scratch *scratch;
    int64_t variables[NG_SPARE_SLOT + 1];
} ng_scope;

ng_fault ng_fraction_of(const ng_scope *scope, const ng_step *step, ng_fraction *value);

/* The same, for a value that must be whole. */
ng_fault ng_whole_of(const ng_scope *scope, const ng_step *step, int64_t *value);

#endif
