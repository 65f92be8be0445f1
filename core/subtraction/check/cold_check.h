/* The double check of cold positions. It uses no theorem, no planes and no kernel, and sieves dense
 * sets exactly. The first heaps are also checked by convolution. */
#ifndef NG_SUB_CHECK_H
#define NG_SUB_CHECK_H

#include "core/runtime/runner.h"
#include "core/subtraction/sets/set.h"

enum { NG_SUB_CONVOLVED = 1 << 20 /* heaps */ };

typedef struct {
    const ng_sub_set *set;
    bool misere;
    uint64_t limit;
    ng_list members; /* unless the set is dense */
    ng_list cold[2]; /* as claimed, by parity */
    uint64_t checked;
} ng_sub_checker;

/* Free it even if this fails. */
ng_status ng_sub_checker_init(ng_sub_checker *checker, const ng_sub_set *set, bool misere,
                              uint64_t limit, ng_runner *runner, ng_error *error);
void ng_sub_checker_free(ng_sub_checker *checker);

/* About the most memory that it needs, until more cold positions are added. */
uint64_t ng_sub_checker_bytes(const ng_sub_checker *checker, uint32_t threads);

void ng_sub_checker_add(ng_sub_checker *checker, const uint64_t *cold, size_t count);

/* Checks some more of the heaps below `end`, all of whose cold positions have been added. */
ng_status ng_sub_check_on(ng_sub_checker *checker, uint64_t end, uint32_t threads, ng_error *error);

/* Checks just these heaps, on this thread. A wrong one is NG_MISMATCH, with no message. */
ng_status ng_sub_spot_check(const ng_sub_checker *checker, uint64_t first, uint64_t end,
                            ng_error *error);

#endif
