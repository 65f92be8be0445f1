/* One language serves for numbers, sets and heap rules. docs/formulas.md defines it. */
#ifndef NUMGAMES_FORMULA_H
#define NUMGAMES_FORMULA_H

#include "numgames/status.h"

#include <stdint.h>

NG_BEGIN_API

#define NG_FORMULA_LENGTH 1000 /* bytes */
#define NG_FORMULA_NESTING 50

/* Reads a number exactly: 1000000, 1e6, 2.5E9, 3*10^8+1, 1_000_000 or 1,000,000. From 2^64 up is
 * NG_TOO_LARGE. */
ng_status ng_parse_number(const char *text, uint64_t *value, ng_error *error);

NG_END_API

#endif
