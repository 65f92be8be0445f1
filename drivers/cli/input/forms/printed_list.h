/* Lists as other programs print them. Each form marks where its terms are, so its line breaks mean
 * nothing. */
#ifndef NG_CLI_PRINTED_LIST_H
#define NG_CLI_PRINTED_LIST_H

#include "drivers/cli/input/forms/terms.h"

/* Whether a list in brackets starts here, as from Python, NumPy, PARI/GP or Mathematica. */
bool opens_list(const char *text);

/* Each innermost list becomes a row. `*is_nested` says whether any lay inside another. */
ng_status read_bracketed(sequence *terms, const char *text, bool *is_nested, ng_error *error);

/* R starts each line with the index of its first term, as in [1]. */
bool is_r_line(span line);
ng_status read_r_vector(sequence *terms, const char *text, ng_error *error);

/* The OEIS's internal format, whose terms are on the lines %S, %T and %U. */
bool is_oeis_entry(const char *text);
ng_status read_oeis_entry(sequence *terms, const char *text, ng_error *error);

/* A line of its file `stripped`: an A-number, and the terms between commas. */
bool is_stripped_line(span line);
ng_status read_stripped(sequence *terms, const char *text, ng_error *error);

#endif
