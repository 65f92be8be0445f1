#include "sieve/factor_table.h"
#include "tests/support.h"

#include <inttypes.h>

static void check_divisors(const ng_primes *primes, uint64_t n, uint64_t entry) {
    static uint32_t divisors[NG_MOST_DIVISORS + 1];
    ng_factors factors;
    ng_factor(&factors, primes, n, entry);
    const uint32_t root = (uint32_t)ng_isqrt(n);
    const uint32_t count = ng_divisors_up_to(divisors, &factors, root);
    uint64_t sum = 0;
    uint64_t literal_sum = 0;
    uint64_t literal_count = 0;
    for (uint32_t i = 0; i < count; i++) sum += divisors[i];
    for (uint64_t d = 1; d <= root; d++)
        if (n % d == 0) literal_sum += d, literal_count++;
    require(count == literal_count && sum == literal_sum, "the divisors of %" PRIu64, n);
}

static void check_window(const ng_primes *primes, uint64_t first, uint32_t step, uint32_t count,
                         uint32_t tries) {
    uint64_t *const entries = allocate(count + 1, sizeof *entries);
    ng_factor_table_fill(entries, primes, first, step, count);
    for (uint32_t attempt = 0; attempt < tries; attempt++) {
        const uint64_t i = tries >= count ? attempt % count : random_below(count);
        check_divisors(primes, first + step * i, entries[i]);
    }
    free(entries);
}

START_TEST(divisors_agree_with_trial_division) {
    ng_primes primes;
    ck_assert(ng_primes_init(&primes, (1 << 24) + 1));
    check_window(&primes, 1, 1, 20000, 20000);
    check_window(&primes, (UINT64_C(1) << 32) - 100, 1, 200, 200);
    check_window(&primes, NG_FACTOR_LIMIT - 3, 1, 3, 3);
    const uint64_t awkward[] = {UINT64_C(67) * 71 * 73 * 79 * 83, UINT64_C(65521) * 65521,
                                UINT64_C(4099) * 4099 * 4099, UINT64_C(963761198400)};
    for (size_t i = 0; i < NG_LENGTH(awkward); i++) check_window(&primes, awkward[i], 1, 1, 1);
    for (uint32_t round = 0; round < effort(60); round++)
        check_window(&primes, 1 + random_below(UINT64_C(1) << (8 + round % 30)), round % 4 ? 6 : 1,
                     1 + (uint32_t)random_near_edge(9000), 20);
    ng_primes_free(&primes);
}
END_TEST

START_TEST(square_roots_are_exact_beside_squares) {
    for (uint32_t round = 0; round < effort(1000); round++) {
        const uint64_t root = 1 + random_below(UINT32_MAX);
        require(ng_isqrt(root * root) == root && ng_isqrt(root * root - 1) == root - 1, "%" PRIu64,
                root);
    }
    ck_assert_uint_eq(ng_isqrt(UINT64_MAX), UINT32_MAX);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, divisors_agree_with_trial_division);
    tcase_add_test(tests, square_roots_are_exact_beside_squares);
}
