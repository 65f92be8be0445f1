/* Cipra's Factor Subtractor. n is a winner if n = h * k for some 2 <= h <= k such that neither
 * n - h nor n - k is a winner (OEIS A208980). table.h has the questions, and the rules for them. */
#ifndef NUMGAMES_FACTOR_SUBTRACTOR_H
#define NUMGAMES_FACTOR_SUBTRACTOR_H

#include "numgames/table.h"

NG_BEGIN_API

#define NG_FS_LIMIT UINT64_C(100000000000000)

/* Opens a table of 0..limit, or says at once why it would not fit. With a checkpoint folder it
 * forgets nothing. Without one, `any_order` needs limit / 8 bytes. */
ng_status ng_fs_open(ng_table **table, uint64_t limit, const ng_run *run, ng_error *error);
ng_status ng_fs_estimate(uint64_t limit, const ng_run *run, ng_estimate *estimate, ng_error *error);

/* Gets the smaller factor of each winning factorization of n, in rising order; a loser has none. */
typedef bool ng_fs_visitor(void *context, uint64_t n, const uint32_t *factors, uint32_t count);

/* Visits first..last in order. It sieves their factors, and so is faster than ng_table_moves. */
ng_status ng_fs_moves(ng_table *table, uint64_t first, uint64_t last, ng_fs_visitor *visit,
                      void *context, ng_error *error);

NG_END_API

#endif
