/* A set is listed, or it is sieved. In a sieved set, all members but one have the same parity: the
 * primes are odd except for 2, and the practical numbers even except for 1. */
#ifndef NG_SUB_SET_H
#define NG_SUB_SET_H

#include "base/error.h"
#include "base/list.h"
#include "core/formula/formula.h"
#include "core/runtime/runner.h"
#include "core/subtraction/sets/generators.h"
#include "numgames/subtraction.h"
#include "sieve/primes.h"

typedef enum { NG_SUB_LISTED, NG_SUB_PRACTICAL, NG_SUB_PRIMES } ng_sub_kind;

struct ng_sub_set {
    char name[64];
    ng_sub_kind kind;
    int32_t shift;              /* from each prime to its member: -1, 0 or 1 */
    ng_sub_generator *generate; /* for a listed set that is built in */
    const char *polynomial;     /* for such a set, if one gives its members; to jump ahead by */
    ng_formula *formula;        /* if it was given as one */
    ng_list finite;
    ng_primes primes; /* for practical numbers */
};

static inline bool ng_sub_is_sieved(const ng_sub_set *set) { return set->kind != NG_SUB_LISTED; }
static inline bool ng_sub_is_finite(const ng_sub_set *set) {
    return !ng_sub_is_sieved(set) && !set->generate && !set->formula;
}

enum { NG_SUB_LARGEST_LONE_MEMBER = 3 };

/* For a sieved set. The many are 2i + parity for each i in its bitmaps. */
static inline uint64_t ng_sub_lone_member(const ng_sub_set *set) {
    return set->kind == NG_SUB_PRIMES ? (uint64_t)(2 + set->shift) : 1;
}
static inline uint64_t ng_sub_parity(const ng_sub_set *set) {
    return 1 - ng_sub_lone_member(set) % 2;
}
bool ng_sub_sieved_has(const ng_sub_set *set, uint64_t n);

/* Sets the bits from `first` on, exactly; `count` is a multiple of 64. False if memory ran out. */
bool ng_sub_sieve(const ng_sub_set *set, uint64_t *bits, uint64_t first, uint64_t count);

/* Visits a set's members in order, until the visitor has had enough or they end. */
ng_status ng_sub_visit_members(const ng_sub_set *set, ng_sub_term_visitor *visit, void *context,
                               ng_error *error);

/* At least about as many as there are members up to `limit`, for planning memory. */
uint64_t ng_sub_estimate_members(const ng_sub_set *set, uint64_t limit);

/* Gets a member, and returns whether to go on. */
typedef bool ng_sub_member_taker(void *context, uint64_t member);

/* Goes through the members up to `limit`. The runner, which may be NULL, says when to stop. */
ng_status ng_sub_walk_members(const ng_sub_set *set, uint64_t limit, ng_runner *runner,
                              ng_sub_member_taker *take, void *context, ng_error *error);

/* The same, into a list, if the runner has the memory. Free the list even if this fails. */
ng_status ng_sub_list_members(const ng_sub_set *set, uint64_t limit, ng_runner *runner,
                              ng_list *members, ng_error *error);

/* Whether 1, 2 and 4 are members and no other odd number is. Then 2x is cold exactly when 2x + 3
 * is. */
bool ng_sub_pairs_up(const ng_sub_set *set);

/* Whether 1 and 2 are members and no multiple of 3 is. Then just the multiples of 3 are cold. */
bool ng_sub_cools_multiples_of_3(const ng_sub_set *set);

#endif
