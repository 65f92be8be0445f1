/* Winning moves, found from the rule through the factor table. */
#ifndef NG_FS_MOVES_H
#define NG_FS_MOVES_H

#include "core/factor_subtractor/store/store.h"
#include "numgames/factor_subtractor.h"
#include "sieve/primes.h"

enum { NG_FS_STRIDE = 1 << 15 };

typedef struct {
    uint64_t next, last;  /* `next` passes `last` when the walk is over */
    ng_fs_visitor *visit; /* may be NULL */
    void *context;
} ng_fs_walk;

/* Goes on by up to NG_FS_STRIDE numbers within one finished segment. A number whose moves
 * contradict its outcome in the store is NG_MISMATCH. */
ng_status ng_fs_walk_on(ng_fs_walk *walk, ng_fs_store *store, const ng_primes *primes,
                        ng_error *error);

/* Walks the samples that lie from `start` up to `end`, both multiples of 64, on which the store
 * must have a focus. There is a sample of 64 numbers in each 2^22, at a place that `seed` chooses.
 */
ng_status ng_fs_check_samples(ng_fs_store *store, const ng_primes *primes, uint64_t seed,
                              uint64_t start, uint64_t end, ng_error *error);

#endif
