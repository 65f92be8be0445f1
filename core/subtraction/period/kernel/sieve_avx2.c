#define SMALL_MOVES 8
#include "core/subtraction/period/kernel/sieve_body.h"

void ng_sub_sieve_avx2(const ng_sub_sieve_plan *plan, uint64_t first, uint64_t *is_left) {
    sieve_sets(plan, first, is_left);
}
