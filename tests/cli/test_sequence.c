#include "drivers/cli/input/sequence.h"
#include "tests/support.h"

static ng_status parse(sequence *terms, const char *bytes, size_t size) {
    *terms = (sequence){0};
    NG_TRY(text_file_decode(&terms->file, "it", (const uint8_t *)bytes, size, &last_error));
    NG_TRY(sequence_parse(terms, NULL, &last_error));
    return sequence_require_natural(terms, &last_error);
}

static void expect_terms(const char *bytes, size_t size) {
    static const uint64_t expected[] = {1, 4, 10, 1024};
    sequence terms;
    ck_assert_msg(parse(&terms, bytes, size) == NG_OK, "%s: %s", bytes, last_error.message);
    ck_assert_msg(terms.values.count == 4, "%s", bytes);
    for (size_t i = 0; i < 4; i++) ck_assert_uint_eq(terms.values.items[i], expected[i]);
    sequence_free(&terms);
}

START_TEST(files_as_people_save_them_give_the_same_terms) {
    static const char *const files[] = {
        "1\n4\n10\n1024",
        "1, 4, 10, 1024, ...\n",
        "{1,4,10,1024}",
        "1 4 10 1024",
        "1, 4, 10, 1024,\n...\n",
        "\uff11\uff0c4,10,1024",
        "1,4,\n10,1024\n",
        "1, 4, 10,\n1024",
        "# A000000\n0 1\n1 4\n2 10 # here\n3 1024\n\n\n",
        "\u22121\t1\r0\t4\r1\t10\r2\t1024\r",
        "\xef\xbb\xbfMy set up to 2000;;\r\n;;\r\nn;a(n)\r\n1;1\r\n2;4\r\n3;10\r\n4;1024\r\n",
        "\"n\",\"value\"\n\"1\",\"1\"\n\"2\",\"4\"\n\"3\",\"10.0\"\n\"4\",\"1,024\"\n",
        "1,1,,\n2,4,,\n3,10,,\n4,1024,,\n",
        "Squares and more, up to 2000\n1\n4\n10\n1024\n",
        "S = {1, 4,\n10, 1024}\n",
        "S = 1, 4,\n10, 1024\n",
        "? v\n%7 = [1, 4, 10, 1024]~\n",
        "[1, 1; 2, 4; 3, 10; 4, 1024]",
        "In[1]:= Take[s, 4]\n\nOut[1]= {1, 4, 10, 10\\\n24}\n",
        "(1, 1)\n(2, 4)\n(3, 10)\n(4, 1024)\n",
        "[1.000e+00 4.000e+00 1.000e+01 1.024e+03]",
        "array([[   1],\n       [   4],\n       [  10],\n       [1024]], dtype=uint16)",
        "      0\n0     1\n1     4\n2    10\n3  1024\n",
        "3       1\n7       4\n8      10\n9    1024\nName: moves, dtype: int64\n",
        "move,\n1,\n4,\n10,\n1024,\n"};
    for (size_t i = 0; i < NG_LENGTH(files); i++) expect_terms(files[i], strlen(files[i]));
    char wide[2][26] = {{'\xff', '\xfe'}, {'\xfe', '\xff'}};
    for (size_t i = 0; i < 12; i++) wide[0][2 + 2 * i] = wide[1][3 + 2 * i] = "1\n4\n10\n1024\n"[i];
    expect_terms(wide[0], sizeof wide[0]);
    expect_terms(wide[1], sizeof wide[1]);
}
END_TEST

START_TEST(long_terms_keep_their_digits_line_and_index) {
    static const char file[] = "#\n7 5\n8 123456789012345678901234567890\n";
    sequence terms;
    assert_ok(parse(&terms, file, strlen(file)));
    ck_assert(terms.has_indices && terms.first_index == 7 && terms.values.items[1] == UINT64_MAX);
    const span text = term_text(&terms, 1);
    ck_assert_uint_eq(text.length, 30);
    ck_assert_mem_eq(text.start, "123456789012345678901234567890", 30);
    assert_fails(blame_term(&terms, 1, NG_MISMATCH, &last_error), NG_MISMATCH, "line 3");
    sequence_free(&terms);
}
END_TEST

START_TEST(doubtful_files_get_a_line_number) {
    static const char *const cases[][2] = {{"1\n-4\n", "line 2: '-4' is negative"},
                                           {"1\n2.5\n", "line 2"},
                                           {"1\n4\nten\n", "line 3"},
                                           {"x, 1, 4, 10\n5\n", "line 1"},
                                           {"1 1\n2 4\n4 10\n", "line 3: the index 4"},
                                           {"1 1\n2 4 9\n", "line 2"},
                                           {"1,2,3\n4,5,6\n", "line 1: there are 3 columns"},
                                           {"1\n12,345\n", "line 2"},
                                           {"1,000\n", "thousands"},
                                           {"1.23457E+11\n", "rounded"},
                                           {"1 5\n", "two terms"},
                                           {"1\n...\n9\n", "line 3: terms are left out"},
                                           {"n,a\nNaN,1\n2,4\n3,10\n", "line 2: 'NaN'"},
                                           {"n,a\n1,\n2,\n", "two columns"},
                                           {"moves 1\n4\n10\n", "start it with #"},
                                           {"S = 7\n1\n4\n", "start it with #"},
                                           {"the set {1,\n4,\n10}", "start it with #"},
                                           {"1,1,5,\n2,4,6,\n3,10,7,\n", "3 columns"},
                                           {"1,1,5,7\n2,4,6\n3,10,7,9\n", "line 2"},
                                           {"a,b,c\n1,4,10\n", "'a', 'b', 'c'"},
                                           {"[1, 4, 10", "never closed"},
                                           {"[1, 4, 1\n0, 12]", "line 2: '0,' has no comma"},
                                           {"1, 4,\n10, 1\n2, 15", "line 3: '2' has no comma"},
                                           {"[1, 4]\nand 10", "line 2: 'and' follows the end"},
                                           {"range(1, 10)", "no numbers"},
                                           {"c(1:4, 10)", "'1:4'"},
                                           {"[1 4 ... 100]", "left out"},
                                           {"{1, 4, <<96>>, 9}", "not a number"},
                                           {"{{1, 4}}", "--column"},
                                           {"{{1, 4}, {3, 10}}", "does not follow"},
                                           {"[1] 1 4\n[4] 10\n", "line 2"},
                                           {"[1] 1e+00 1e+10\n", "rounded"},
                                           {"9.007199254740993000e+15\n", "rounded"},
                                           {"A000001 ,1,4,\nA000002 ,1,2,\n", "line 2"},
                                           {"n,a\n#DIV/0!,1\n2,4\n3,10\n", "line 2"},
                                           {"1\n#N/A\n10\n", "line 2"},
                                           {"# only\n", "no numbers"},
                                           {"\x1f\x8b", "not a text"}};
    for (size_t i = 0; i < NG_LENGTH(cases); i++) {
        sequence terms;
        assert_fails(parse(&terms, cases[i][0], strlen(cases[i][0])), NG_BAD_INPUT, cases[i][1]);
        sequence_free(&terms);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, files_as_people_save_them_give_the_same_terms);
    tcase_add_test(tests, long_terms_keep_their_digits_line_and_index);
    tcase_add_test(tests, doubtful_files_get_a_line_number);
}
