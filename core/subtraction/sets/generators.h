/* The sparse built-in sets, each from its definition. */
#ifndef NG_SUB_SETS_GENERATORS_H
#define NG_SUB_SETS_GENERATORS_H

#include <gmp.h>
#include <stdbool.h>

/* Gets a sequence's terms, which never fall, and returns whether to go on. */
typedef bool ng_sub_term_visitor(void *context, const mpz_t term);
typedef bool ng_sub_generator(ng_sub_term_visitor *visit,
                              void *context); /* false if memory ran out */

ng_sub_generator ng_sub_squares;
ng_sub_generator ng_sub_cubes;
ng_sub_generator ng_sub_triangular;
ng_sub_generator ng_sub_powers_of_2;
ng_sub_generator ng_sub_fibonacci;
ng_sub_generator ng_sub_factorials;
ng_sub_generator ng_sub_hardy_ramanujan;
ng_sub_generator ng_sub_series_parallel;
ng_sub_generator ng_sub_telephone;
ng_sub_generator ng_sub_left_factorials;

#endif
