/* The double check. It tries every pair, row by row, and uses neither the kernels nor the sieve. */
#ifndef NG_FS_CHECK_H
#define NG_FS_CHECK_H

#include "core/factor_subtractor/store/store.h"
#include "core/runtime/runner.h"

/* Derives a segment's outcomes from the earlier ones, on which the store must have a focus.
 * Returns NG_MISMATCH, naming the first that differs, or NG_STOPPED with no message. */
ng_status ng_fs_check_segment(const ng_fs_store *store, uint64_t segment, const ng_runner *runner,
                              ng_error *error);

/* The NG_MISMATCH for a number whose outcome in the store breaks the rule. */
ng_status ng_fs_wrong_outcome(const ng_fs_store *store, uint64_t n, ng_error *error);

#endif
