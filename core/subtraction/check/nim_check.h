/* The double check of nim-values. It keeps its own plain copy, and uses no engine's code. */
#ifndef NG_SUB_NIM_CHECK_H
#define NG_SUB_NIM_CHECK_H

#include "core/subtraction/sets/set.h"

enum {
    NG_SUB_CHECKED_MODULUS = 30,
    NG_SUB_INDEXED_VALUES = 64,
};

typedef struct {
    ng_list moves;
    uint16_t *values;
    uint64_t limit, count;
    uint32_t largest;

    /* For a dense set, which has too many moves to try them all. */
    uint64_t *is_move;
    uint32_t residues;                              /* a bit for each that a long move has */
    ng_list (*first_heaps)[NG_SUB_CHECKED_MODULUS]; /* of each value, by residue */
    uint32_t residues_of[NG_SUB_INDEXED_VALUES];    /* a bit for each that has any */
} ng_sub_nim_checker;

uint64_t ng_sub_nim_checker_bytes(const ng_sub_set *set, uint64_t limit);

/* Free it even if this fails. */
ng_status ng_sub_nim_checker_init(ng_sub_nim_checker *checker, const ng_sub_set *set,
                                  uint64_t limit, ng_runner *runner, ng_error *error);
void ng_sub_nim_checker_free(ng_sub_nim_checker *checker);

ng_status ng_sub_nim_checker_add(ng_sub_nim_checker *checker, const uint16_t *values, size_t count,
                                 ng_error *error);

/* About how many steps it takes to check the next heap. */
uint64_t ng_sub_nim_check_cost(const ng_sub_nim_checker *checker);

/* Checks heaps that have been added. A wrong one is NG_MISMATCH. */
ng_status ng_sub_nim_check(const ng_sub_nim_checker *checker, uint64_t first, uint64_t end,
                           uint32_t threads, ng_error *error);

#endif
