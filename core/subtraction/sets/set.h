/* A set is listed, or it is dense. In a dense set, all members but one have the same parity: the
 * primes are odd except for 2, and the practical numbers even except for 1. */
#ifndef NG_SUB_SET_H
#define NG_SUB_SET_H

#include "base/error.h"
#include "base/list.h"
#include "core/subtraction/sets/generators.h"
#include "numgames/subtraction.h"
#include "sieve/primes.h"

typedef enum { NG_SUB_LISTED, NG_SUB_PRACTICAL, NG_SUB_PRIMES, NG_SUB_PRIMES_MINUS_1 } ng_sub_kind;

struct ng_sub_set {
    char name[64];
    ng_sub_kind kind;
    ng_sub_generator *generate; /* NULL for a finite or a dense set */
    ng_list finite;
    ng_primes primes; /* for practical numbers */
};

static inline bool ng_sub_is_dense(const ng_sub_set *set) { return set->kind != NG_SUB_LISTED; }
static inline bool ng_sub_is_finite(const ng_sub_set *set) {
    return !ng_sub_is_dense(set) && !set->generate;
}

/* For a dense set. The many are 2i + parity for each i in its bitmaps. */
static inline uint64_t ng_sub_lone_member(const ng_sub_set *set) {
    return set->kind == NG_SUB_PRIMES ? 2 : 1;
}
static inline uint64_t ng_sub_parity(const ng_sub_set *set) { return set->kind == NG_SUB_PRIMES; }
bool ng_sub_dense_has(const ng_sub_set *set, uint64_t n);

/* Sets the bits from `first` on, exactly; `count` is a multiple of 64. False if memory ran out. */
bool ng_sub_dense_sieve(const ng_sub_set *set, uint64_t *bits, uint64_t first, uint64_t count);

/* The members up to `limit` of a set that is not dense. Free the list even if this fails. */
ng_status ng_sub_list_members(const ng_sub_set *set, uint64_t limit, ng_list *members,
                              ng_error *error);

/* Whether 1, 2 and 4 are members and no other odd number is. Then 2x is cold exactly when 2x + 3
 * is. */
bool ng_sub_pairs_up(const ng_sub_set *set);

/* Whether 1 and 2 are members and no multiple of 3 is. Then just the multiples of 3 are cold. */
bool ng_sub_cools_multiples_of_3(const ng_sub_set *set);

#endif
