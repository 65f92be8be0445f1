/* The double check. It tries every pair, row by row, and uses neither the kernels nor the sieve. */
#ifndef NG_FS_CHECK_H
#define NG_FS_CHECK_H

#include "core/factor_subtractor/store/store.h"
#include "core/runtime/runner.h"

/* Derives the outcomes of some numbers from the earlier ones, on which the store must have a focus.
 * Returns NG_MISMATCH, naming the first that differs in `*wrong` too, or NG_STOPPED with no
 * message. */
ng_status ng_fs_double_check(const ng_fs_store *store, ng_fs_span numbers, const ng_runner *runner,
                             uint64_t *wrong, ng_error *error);

/* The NG_MISMATCH for a number whose outcome in the store breaks the rule. */
ng_status ng_fs_wrong_outcome(const ng_fs_store *store, uint64_t n, ng_error *error);

#endif
