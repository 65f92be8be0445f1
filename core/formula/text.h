/* A formula's text, before it is parsed and as its name. */
#ifndef NG_FORMULA_TEXT_H
#define NG_FORMULA_TEXT_H

#include "core/formula/formula.h"

/* Copies a formula as it was pasted into lower-case ASCII, without an `a(n) =` before it or a full
 * stop after it. */
ng_status ng_formula_tidy(char tidy[NG_FORMULA_LENGTH + 1], const char *text, ng_error *error);

/* What a checkpoint knows it by: its text without needless spaces, or a hash if that is long. */
void ng_formula_name(const ng_formula *formula, char *name, size_t room);

#endif
