/* Most sets of many moves repeat almost at once. To strike those out, a lane need be only one bit
 * wide: a vector holds one heap, for all the sets that differ only in their smallest moves. A move
 * that they share is then a single OR for hundreds of sets. */
#ifndef NG_SUB_PERIOD_SIEVE_H
#define NG_SUB_PERIOD_SIEVE_H

#include "numgames/run.h"

enum {
    NG_SUB_SIEVE_SETS = 512,
    NG_SUB_SIEVE_HEAPS = 1024, /* the most in a plan */
    NG_SUB_SIEVE_PERIOD = 256, /* the same */
    NG_SUB_SIEVE_STRIDE = 8,   /* heaps */
};

typedef struct {
    uint32_t heaps;  /* to play; a multiple of the stride, and at least `period` and a window */
    uint32_t period; /* no set with a longer one is struck out */
    bool nim_values;
} ng_sub_sieve_plan;

/* Takes the sets whose masks go from `first`, which is a multiple of NG_SUB_SIEVE_SETS but not 0.
 * `is_left` gets a bit for each that is not struck out. */
typedef void ng_sub_sieve_kernel(const ng_sub_sieve_plan *plan, uint64_t first, uint64_t *is_left);

ng_sub_sieve_kernel ng_sub_sieve_portable, ng_sub_sieve_avx2, ng_sub_sieve_avx512;

static inline ng_sub_sieve_kernel *ng_sub_sieve_kernel_for(ng_kernel kernel) {
    switch (kernel) {
#ifdef __x86_64__
    case NG_KERNEL_AVX2: return ng_sub_sieve_avx2;
    case NG_KERNEL_AVX512: return ng_sub_sieve_avx512;
#endif
    default: return ng_sub_sieve_portable;
    }
}

#endif
