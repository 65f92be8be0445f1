/* The engines for nim-values. */
#ifndef NG_SUB_NIM_H
#define NG_SUB_NIM_H

#include "core/runtime/runner.h"
#include "core/subtraction/nim/marks.h"
#include "core/subtraction/sets/set.h"

enum { NG_SUB_LARGEST_VALUE = 65000, NG_SUB_NIM_ROUND = 1024 };

/* The first heaps with one value, by residue. A dense set leaves most residues out, so a heap can
 * rule out a value without looking at the many heaps that have it. */
enum { NG_SUB_WHEEL = 30 };
typedef struct {
    uint32_t residues; /* that have any */
    ng_list heaps[NG_SUB_WHEEL];
} ng_sub_value_heaps;

typedef struct {
    const ng_sub_set *set;
    uint32_t threads;
    uint16_t *values; /* with room for a round past the limit */
    uint64_t done;
    uint32_t largest;

    ng_list moves; /* of a listed set */
    ng_sub_mark_kernel *mark;
    uint64_t *marks;

    uint64_t *members, sieved;       /* of a dense set */
    ng_sub_value_heaps *first_heaps; /* for each value */
    /* For each residue of a heap, the residues that its moves from 6 up reach. */
    uint32_t reached[NG_SUB_WHEEL];
    uint32_t small_moves; /* a bit for each */
} ng_sub_nim_table;

uint64_t ng_sub_nim_bytes(const ng_sub_set *set, uint64_t limit);

/* Free it even if this fails. */
ng_status ng_sub_nim_init(ng_sub_nim_table *table, const ng_sub_set *set, uint64_t limit,
                          const ng_run *run, ng_error *error);
void ng_sub_nim_free(ng_sub_nim_table *table);

/* Takes in the values up to `end`, which the caller has stored. */
ng_status ng_sub_nim_learn(ng_sub_nim_table *table, uint64_t end, ng_error *error);

/* Computes the values up to `end`, at most a round on. */
ng_status ng_sub_nim_extend(ng_sub_nim_table *table, uint64_t end, ng_error *error);

/* Derives the values from `first` to `end` again, each from all its moves. */
ng_status ng_sub_nim_check(const ng_sub_nim_table *table, uint64_t first, uint64_t end,
                           ng_error *error);

#endif
