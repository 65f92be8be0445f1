#include "base/system/rate.h"
#include "tests/support.h"

START_TEST(reading_back_is_forgotten_within_as_long_again) {
    enum { READING = 100, FAST = 1000000, SLOW = 50 };
    ng_rate rate = {0};
    uint64_t done = 0;
    for (uint32_t second = 0; second < 20 * READING; second++) {
        ck_assert(ng_rate_add(&rate, second, done) == (second > 0));
        if (second >= 2 * READING) ck_assert_double_eq_tol(ng_rate_per_second(&rate), SLOW, 1e-9);
        done += second < READING ? FAST : SLOW;
    }
}
END_TEST

START_TEST(a_long_step_lowers_the_rate_but_leaves_one) {
    ng_rate rate = {0};
    ng_rate_add(&rate, 0, 7);
    ng_rate_add(&rate, 1, 7);
    ck_assert_double_eq(ng_rate_per_second(&rate), 0);
    for (uint32_t second = 2; second <= 1000; second++) ng_rate_add(&rate, second, 8);
    ck_assert_double_eq_tol(ng_rate_per_second(&rate), 0.001, 1e-9);
}
END_TEST

START_TEST(a_job_that_starts_over_has_a_new_rate) {
    ng_rate rate = {0};
    ng_rate_add(&rate, 0, 0);
    ng_rate_add(&rate, 1, 1000);
    ck_assert(!ng_rate_add(&rate, 2, 10));
    ng_rate_add(&rate, 4, 16);
    ck_assert_double_eq_tol(ng_rate_per_second(&rate), 3, 1e-9);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, reading_back_is_forgotten_within_as_long_again);
    tcase_add_test(tests, a_long_step_lowers_the_rate_but_leaves_one);
    tcase_add_test(tests, a_job_that_starts_over_has_a_new_rate);
}
