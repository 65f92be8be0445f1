#define SMALL_MOVES 9
#include "core/subtraction/period/kernel/sieve_body.h"

void ng_sub_sieve_avx512(const ng_sub_sieve_plan *plan, uint64_t first, uint64_t *is_left) {
    sieve_sets(plan, first, is_left);
}
