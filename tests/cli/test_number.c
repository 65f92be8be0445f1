#include "drivers/cli/input/number.h"
#include "tests/support.h"

START_TEST(every_form_of_a_number_is_read_exactly) {
    static const struct {
        const char *text;
        uint64_t value;
    } cases[] = {{"0", 0},
                 {"1000000", 1000000},
                 {"1e6", 1000000},
                 {"2.5E9", 2500000000},
                 {"1E+06", 1000000},
                 {"10^6", 1000000},
                 {"10**6", 1000000},
                 {"2^32-1", UINT32_MAX},
                 {"3*10^8+1", 300000001},
                 {"1.125*10^3", 1125},
                 {"1_000_000", 1000000},
                 {"1,000,000", 1000000},
                 {"2^64-1", UINT64_MAX},
                 {"9007199254740993", 9007199254740993},
                 {"1.000000000000000001e18", 1000000000000000001},
                 {" 2^10 + 1 ", 1025},
                 {"12.0", 12},
                 {"2^3^2", 512},
                 {"(10^6)/2", 500000},
                 {"binomial(101,100)", 101}};
    for (size_t i = 0; i < NG_LENGTH(cases); i++) {
        uint64_t value = 1;
        assert_ok(ng_parse_number(cases[i].text, &value, &last_error));
        ck_assert_uint_eq(value, cases[i].value);
    }
}
END_TEST

START_TEST(bad_numbers_get_their_cause) {
    static const char *const cases[][2] = {{"2^64", "too large"},
                                           {"1e30", "too large"},
                                           {"9e999^999", "too large"},
                                           {"1e99999999999", "too large"},
                                           {"-5", "negative"},
                                           {"3-4", "negative"},
                                           {"1.5", "whole"},
                                           {"1e-1", "whole"},
                                           {"1.000", "thousands"},
                                           {"1,00", "comma"},
                                           {"1000,000", "comma"},
                                           {"0,500", "comma"},
                                           {"abc", "not a number"},
                                           {"", "not a number"},
                                           {"1e", "not a number"},
                                           {"1 2", "not a number"},
                                           {"0^-1", "not a number"},
                                           {"2n", "not a number"},
                                           {"max(1,000)", "not a number"}};
    uint64_t value = 0;
    for (size_t i = 0; i < NG_LENGTH(cases); i++)
        assert_fails(ng_parse_number(cases[i][0], &value, &last_error),
                     strcmp(cases[i][1], "too large") ? NG_BAD_INPUT : NG_TOO_LARGE, cases[i][1]);
}
END_TEST

START_TEST(ranges_must_run_forward) {
    range numbers;
    assert_ok(parse_range("1e3..2.5e3", &numbers, &last_error));
    ck_assert(numbers.first == 1000 && numbers.last == 2500);
    assert_fails(parse_range("9..3", &numbers, &last_error), NG_BAD_INPUT, "3..9");
    assert_fails(parse_range("1...3", &numbers, &last_error), NG_BAD_INPUT, "not a range");
}
END_TEST

START_TEST(durations_and_sizes_need_a_unit) {
    static const struct {
        const char *text;
        double seconds;
    } cases[] = {{"30:00", 1800}, {"1-12", 129600},   {"1-0:30", 88200},
                 {"0.5s", 0.5},   {"10m", 600},       {"1h30m", 5400},
                 {"3d", 259200},  {"01:02:03", 3723}, {"2-00:00:01", 172801}};
    double seconds = 0;
    for (size_t i = 0; i < NG_LENGTH(cases); i++) {
        assert_ok(parse_duration(cases[i].text, &seconds, &last_error));
        ck_assert_double_eq(seconds, cases[i].seconds);
    }
    static const char *const bad[] = {"10",    "0s", "-1s",    "1:", "1:2:3:4",
                                      "1:2-3", "1x", "1.2.3s", ""};
    uint64_t bytes = 0;
    for (size_t i = 0; i < NG_LENGTH(bad); i++) {
        assert_fails(parse_duration(bad[i], &seconds, &last_error), NG_BAD_INPUT, "duration");
        assert_fails(parse_size(bad[i], &bytes, &last_error), NG_BAD_INPUT, "size");
    }
    assert_ok(parse_size("1.5GiB", &bytes, &last_error));
    ck_assert_uint_eq(bytes, UINT64_C(3) << 29);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_form_of_a_number_is_read_exactly);
    tcase_add_test(tests, bad_numbers_get_their_cause);
    tcase_add_test(tests, ranges_must_run_forward);
    tcase_add_test(tests, durations_and_sizes_need_a_unit);
}
