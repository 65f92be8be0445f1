/* The names in a formula: its functions, and its variables. */
#ifndef NG_FORMULA_FUNCTIONS_H
#define NG_FORMULA_FUNCTIONS_H

#include "core/formula/parser.h"

/* Parses a variable, or a function with its arguments. */
ng_status ng_parse_name(ng_parser *parser, ng_status (*parse_argument)(ng_parser *parser));

/* Parses the variables of a `for`, and gives them slots in its step. `names` gets their steps. */
ng_status ng_parse_variables(ng_parser *parser, ng_step *loop, ng_step names[NG_WIDEST_TUPLE]);

/* Gives the variables under `root` that have this name, and no slot yet, its slot. */
void ng_bind_variable(ng_formula *formula, uint16_t root, const ng_step *name);

/* Refuses a formula with a name that no `for` has set. */
ng_status ng_require_known_names(const ng_parser *parser);

#endif
