#include "drivers/cli/input/sequence.h"
#include "tests/support.h"

static ng_status parse_as(sequence *terms, const char *bytes, size_t size, sequence_wanted wanted) {
    *terms = (sequence){.sheet.file.name = "it"};
    NG_TRY(text_file_decode(&terms->sheet.file, bytes, size, &last_error));
    NG_TRY(sheet_split(&terms->sheet, &last_error));
    return sequence_from_sheet(terms, &wanted, &last_error);
}

static ng_status parse(sequence *terms, const char *bytes, size_t size) {
    return parse_as(terms, bytes, size, (sequence_wanted){0});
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
        "Squares and more, below 2000 (a sample)\n1\n4\n10\n1024\n",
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
        "move,\n1,\n4,\n10,\n1024,\n",
        "value,index\n1,1\n4,2\n10,3\n1024,4\n",
        ",n,a\n0,5,1\n1,6,4\n2,7,10\n3,8,1024\n",
        "n\ta(n)\n1\t1\n2\t4\n3\t10\n4\t1,024\n",
        "1\t1\n2  4\n\t3 \t10\n4 1024\t\n",
        "| n | a(n) |\n|---|---|\n| 1 | 1 |\n| 2 | 4 |\n| 3 | 10 |\n| 4 | 1024 |\n",
        "1\n4\n10\n1\u202f024\n",
        "caf\xe9\n1\n4\n10\n1024\n",
        "1, 4, 10, 1024;\n",
        "<IntegerArray>\n[1, 4, 10, 1024]\nLength: 4, dtype: Int64\n",
        "1, 4, 10,\n1024,\n",
        "[1; 4; 10; 1024]",
        "a,remarks\n1,first\n4,\n10,\n1024,last\n,\n",
        "1, 4, 10, 1024, \u2026\n",
        "[1] 1 4\n[3] 10 1024\n",
        ("{\"numgames\":\"1\"}\n{\"index\":1,\"value\":1}\n{\"value\":4,\"index\":2}\n"
         "{\"index\":3,\"value\":10}\n{\"index\":4,\"value\":1024,\"digest\":null}\n"),
        "[{\"a\": 1}, {\"a\": 4},\n {\"a\": 10}, {\"a\": 1024}]",
        "{\"moves\": [1, 4, 10, 1024]}"};
    for (size_t i = 0; i < NG_LENGTH(files); i++) expect_terms(files[i], strlen(files[i]));
    char wide[2][26] = {{'\xff', '\xfe'}, {'\xfe', '\xff'}};
    for (size_t i = 0; i < 12; i++) wide[0][2 + 2 * i] = wide[1][3 + 2 * i] = "1\n4\n10\n1024\n"[i];
    expect_terms(wide[0], sizeof wide[0]);
    expect_terms(wide[1], sizeof wide[1]);
    static const uint32_t widest[] = U"\ufeff1\n4\n10\n1024";
    expect_terms((const char *)widest, sizeof widest - sizeof *widest);
}
END_TEST

START_TEST(long_terms_keep_their_digits_line_and_index) {
    static const char file[] = "#\n7 5\n8 123456789012345678901234567890\n";
    sequence terms;
    assert_ok(parse(&terms, file, strlen(file)));
    ck_assert(terms.has_indices && terms.first_index == 7 && terms.values.items[1] == UINT64_MAX);
    ck_assert_str_eq(cell_text(&terms.sheet, 1), "123456789012345678901234567890");
    ck_assert_uint_eq(cells_of(&terms.sheet)[1].line, 3);
    sequence_free(&terms);
}
END_TEST

START_TEST(a_chosen_column_keeps_its_index) {
    static const char *const files[] = {"heap,wins\n5,1\n6,4\n",
                                        "wins,size\n1,5\n4,6\n",
                                        ",wins,other\n5,1,9\n6,4,3\n",
                                        ",n,wins\n0,5,1\n1,6,4\n",
                                        "   n  wins\n0  5     1\n1  6     4\n",
                                        "{\"n\":5,\"wins\":1}\n{\"n\":6,\"wins\":4}\n"};
    const sequence_wanted wanted = {.column = "wins", .needs_indices = true};
    sequence terms;
    for (size_t i = 0; i < NG_LENGTH(files); i++) {
        assert_ok(parse_as(&terms, files[i], strlen(files[i]), wanted));
        ck_assert_msg(terms.has_indices && terms.first_index == 5, "%s", files[i]);
        ck_assert_uint_eq(terms.values.items[1], 4);
        sequence_free(&terms);
    }
    static const char skips[] = "size,wins\n1,0\n2,1\n4,1\n";
    assert_fails(parse_as(&terms, skips, strlen(skips), wanted), NG_BAD_INPUT, "line 4");
    sequence_free(&terms);
    static const char rivals[] = "id,size,wins\n1,0,0\n2,1,1\n";
    assert_fails(parse_as(&terms, rivals, strlen(rivals), wanted), NG_BAD_INPUT, "Two of them");
    sequence_free(&terms);
}
END_TEST

START_TEST(doubtful_files_get_a_line_number) {
    static const char *const cases[][2] = {
        {"1\n-4\n", "line 2: '-4' is negative"},
        {"1\n2.5\n", "line 2"},
        {"1\n4\nten\n", "line 3"},
        {"x, 1, 4, 10\n5\n", "line 1"},
        {"1 1\n2 4\n4 10\n", "line 3: the index 4"},
        {"1 1\n2 4 9\n", "line 2"},
        {"1,2,3\n4,5,6\n", "3 columns"},
        {"1\n12,345\n", "line 2"},
        {"1,000\n", "thousands"},
        {"1.23457E+11\n", "rounded"},
        {"1\n12/3\n", "not a number"},
        {"1 5\n", "two terms"},
        {"1\n...\n9\n", "line 2: '...' stands for terms that are left out"},
        {"n,a\nNaN,1\n2,4\n3,10\n", "line 2: 'NaN'"},
        {"n,a\n1,\n2,\n", "no numbers"},
        {"moves 1\n4\n10\n", "start it with #"},
        {"S = 7\n1\n4\n", "start it with #"},
        {"the set {1,\n4,\n10}", "start it with #"},
        {"1,1,5,\n2,4,6,\n3,10,7,\n", "3 columns"},
        {"1,1,5,7\n2,4,6\n3,10,7,9\n", "line 2"},
        {"a,b,c\n1,4,10\n", "'a', 'b', 'c'"},
        {"[1, 4, 10", "never closed"},
        {"[1, 4, 1\n0, 12]", "line 2: '0,' is in a list that has no comma"},
        {"1, 4,\n10, 1\n2, 15", "line 3"},
        {"[1, 4]\nand 10", "line 2: 'and' is not a number"},
        {"range(1, 10)", "not a number"},
        {"c(1:4, 10)", "'1:4'"},
        {"[1 4 ... 100]", "left out"},
        {"{1, 4, <<96>>, 9}", "not a number"},
        {"{{1, 4}}", "--column"},
        {"{{1, 4}, {3, 10}}", "does not follow"},
        {"[1] 1 4\n[1] 2 10\n", "line 2"},
        {"S = {1, 4}\nT = {2, 7}\n", "line 2"},
        {"x\n1\n\"\"\n10\n", "line 3"},
        {"n,a\n1,one\n2,two\n", "'n', 'a'"},
        {"a,b\n1,1\n,\nTotal,4\n", "line 4"},
        {"1,,4,10\n", "missing value"},
        {"x,v\na,1\nb,4\nGrand Total,5\n", "line 4"},
        {"#N/A\n4\n10\n", "line 1"},
        {"1\n2024-01-05\n", "line 2"},
        {"1;1\n2;1,200\n", "decimal comma"},
        {"a,b\n1,\"4\n2,10\n", "never closed"},
        {"10\u00b2\n", "not a number"},
        {"{\"a\":1}\n{\"a\":4", "line 2: bad JSON"},
        {"[1] 1e+00 1e+10\n", "rounded"},
        {"9.007199254740993000e+15\n", "rounded"},
        {"A000001 ,1,4,\nA000002 ,1,2,\n", "line 2"},
        {"n,a\n#DIV/0!,1\n2,4\n3,10\n", "line 2"},
        {"1\n#N/A\n10\n", "line 2"},
        {"# only\n", "no numbers"},
        {"\x1f\x8b", "not a text"}};
    for (size_t i = 0; i < NG_LENGTH(cases); i++) {
        sequence terms;
        ck_assert_msg(parse(&terms, cases[i][0], strlen(cases[i][0])) == NG_BAD_INPUT, "%s",
                      cases[i][0]);
        ck_assert_msg(strstr(last_error.message, cases[i][1]), "%s: %s", cases[i][0],
                      last_error.message);
        sequence_free(&terms);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, files_as_people_save_them_give_the_same_terms);
    tcase_add_test(tests, long_terms_keep_their_digits_line_and_index);
    tcase_add_test(tests, a_chosen_column_keeps_its_index);
    tcase_add_test(tests, doubtful_files_get_a_line_number);
}
