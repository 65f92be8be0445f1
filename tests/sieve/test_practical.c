#include "base/bits.h"
#include "sieve/factor_table.h"
#include "sieve/practical.h"
#include "tests/support.h"

#include <inttypes.h>

static int by_size(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

/* Every smaller number is a sum of distinct divisors if no divisor is above the sum before it, plus
 * one. */
static bool by_definition(const ng_primes *primes, uint64_t n) {
    static uint32_t divisors[NG_MOST_DIVISORS + 1];
    ng_factors factors;
    ng_factor_alone(&factors, primes, n);
    const uint32_t count = ng_divisors_up_to(divisors, &factors, (uint32_t)ng_isqrt(n));
    qsort(divisors, count, sizeof *divisors, by_size);
    uint64_t sum = 0;
    for (uint32_t i = 0; i < 2 * count; i++) {
        const uint64_t divisor = i < count ? divisors[i] : n / divisors[2 * count - 1 - i];
        if (i == count && divisor * divisor == n) continue;
        if (divisor > sum + 1) return false;
        sum += divisor;
    }
    return true;
}

START_TEST(sieve_seeds_and_criterion_agree_with_the_definition) {
    enum { COUNT = 640 };
    ng_primes primes;
    ck_assert(ng_primes_init(&primes, 10000000));
    ng_practical_seeds seeds = {0};
    uint64_t marked_count = 0;
    for (uint32_t round = 0; round < effort(40); round++) {
        const uint64_t first = round ? random_below(UINT64_C(64) << round % 40) : 0;
        uint64_t exact[COUNT / 64] = {0};
        uint64_t marked[COUNT / 64] = {0};
        ng_practical_sieve(exact, &primes, first, COUNT);
        ck_assert(ng_practical_seeds_find(&seeds, &primes, 2 * (first + COUNT), 1 << 20));
        ng_practical_seeds_mark(&seeds, marked, first, COUNT);
        for (uint64_t i = 0, n = 2 * first; i < COUNT; i++, n += 2) {
            const bool practical = n && by_definition(&primes, n);
            require(ng_bit(exact, i) == practical && ng_is_practical(&primes, n) == practical &&
                        (practical || !ng_bit(marked, i)),
                    "%" PRIu64, n);
            marked_count += ng_bit(marked, i);
        }
    }
    ck_assert_uint_gt(marked_count, 1000);
    free(seeds.halves);
    ng_primes_free(&primes);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, sieve_seeds_and_criterion_agree_with_the_definition);
}
