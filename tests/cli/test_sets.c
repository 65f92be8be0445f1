/* The sets {2, 5, 7} and {1, 4, 10}, as people and programs write them. */
#include "drivers/cli/input/sets.h"
#include "tests/support.h"

static ng_status parse(set_list *sets, const char *text) {
    *sets = (set_list){0};
    sheet in = {.file.name = "it"};
    ng_status status = text_file_decode(&in.file, text, strlen(text), &last_error);
    if (status == NG_OK) status = sheet_split(&in, &last_error);
    if (status == NG_OK) status = sets_from_sheet(sets, &in, NULL, &last_error);
    sheet_free(&in);
    return status;
}

static void expect_sets(const char *text, const uint64_t *members, size_t count, size_t set_count) {
    set_list sets;
    ck_assert_msg(parse(&sets, text) == NG_OK, "%s: %s", text, last_error.message);
    ck_assert_msg(sets.counts.count == set_count && sets.members.count == count &&
                      !memcmp(sets.members.items, members, count * sizeof *members),
                  "misread: %s", text);
    sets_free(&sets);
}

START_TEST(each_form_gives_the_same_sets) {
    static const char *const files[] = {
        "2,5,7\n1,4,10\n",
        "2 5 7\n1 4 10",
        "2,5,7\n1 4 10\n",
        "2\t5\t7\n1\t4\t10\n",
        "2;5;7;\n1;4;10;\n",
        "My sets\n2 5 7\n1 4 10\n",
        "{2, 5, 7}\n1,4,10\n",
        "\"2,5,7\"\n\"1,4,10\"\n",
        "S = {2, 5, 7}\nT = {1, 4, 10}\n",
        "[[2, 5, 7], [1, 4, 10]]\n",
        "[[ 2  5  7]\n [ 1  4 10]]\n",
        "array([[ 2,  5,  7],\n       [ 1,  4, 10]], dtype=int32)\n",
        "[array([2, 5, 7]), array([ 1,  4, 10])]\n",
        "%1 = [2, 5, 7; 1, 4, 10]\n",
        "%1 =\n[2 5  7]\n\n[1 4 10]\n",
        "Out[1]= {{2, 5, 7}, {1, 4, 10}}\n",
        "[[1]]\n[1] 2 5 7\n\n[[2]]\n[1]  1  4 10\n",
        "list(c(2, 5, 7), c(1, 4, 10))\n",
        "[1] 2 5 7\n[1]  1  4 10\n",
        ("2.000000000000000000e+00 5.000000000000000000e+00 7.000000000000000000e+00\n"
         "1.000000000000000000e+00 4.000000000000000000e+00 1.000000000000000000e+01\n"),
        ",a,b,c\n0,2,5,7\n1,1,4,10\n",
        ",0,1,2\n0,2,5,7\n1,1,4,10\n",
        "{2; 5; 7}\n{1; 4; 10}\n",
        "c,b,a,,remarks\n2,5,7,0,first\n1,4,10,1,\n",
        "(2;5;7)\n[1;4;10]\n",
        "a,b,c\n2,5,7\n1,4,10\n",
        "   a  b   c\n0  2  5   7\n1  1  4  10\n",
        "   0  1   2\n0  2  5   7\n1  1  4  10\n",
        "  V1 V2 V3\n1  2  5  7\n2  1  4 10\n",
        "\"V1\" \"V2\" \"V3\"\n\"1\" 2 5 7\n\"2\" 1 4 10\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"x\",2,5,7\n\"y\",1,4,10\n",
        ",set,period\n0,\"[2, 5, 7]\",22\n1,\"[1, 4, 10]\",11\n",
        "     set  outcome_period\n   2,5,7              22\n  1,4,10              11\n",
        "set,outcome_period\n2 5 7,22\n1 4 10,11\n",
        "{\"set\":[2,5,7],\"outcome_period\":22}\n{\"set\":[1,4,10],\"outcome_period\":11}\n"};
    static const uint64_t members[] = {2, 5, 7, 1, 4, 10};
    for (size_t i = 0; i < NG_LENGTH(files); i++) expect_sets(files[i], members, 6, 2);
}
END_TEST

START_TEST(pairs_are_sets_and_a_cell_is_one_move) {
    expect_sets("[(1, 4), (2, 7), (3, 8)]", (const uint64_t[]){1, 4, 2, 7, 3, 8}, 6, 3);
    expect_sets("3\t1,200\n", (const uint64_t[]){3, 1200}, 2, 1);
    expect_sets("2,5,\n1,4,10\n", (const uint64_t[]){2, 5, 1, 4, 10}, 5, 2);
    expect_sets("1,4,10\n2,5,7\n", (const uint64_t[]){1, 4, 10, 2, 5, 7}, 6, 2);
}
END_TEST

START_TEST(what_may_not_be_a_move_is_refused) {
    static const char *const cases[][2] = {
        {"{2,5,7} 22\n{1,4,10} 11\n", "'22' follows"},
        {"2,5,7 22\n1,4,10 11\n", "line 1"},
        {"(2,5,7) [0,22]\n", "'[0,22]' follows"},
        {"{{2,5,7},22}\n", "'22}'"},
        {"{{{2,5,7},{0,22}},{{1,4,10},{11,11}}}\n", "follows"},
        {"[((2,5,7),(0,22)),((1,4,10),(11,11))]\n", "follows"},
        {"{(2, 5, 7): 22}\n", "line 1"},
        {"2,#N/A,7\n", "'#N/A'"},
        {"2 #N/A 7\n", "'#N/A'"},
        {"[2,,7]\n", "missing value"},
        {"2, 4,\n3, 5, 7\n", "ends with a comma"},
        {"move1 move2 period\n2 4 6\n", "may name columns"},
        {"a b\n1 2 4\n2 3 5\n", "may name columns"},
        {"2,,7\n1,4,10\n", "empty"},
        {"a,b,period\n2,5,7\n1,4,5\n", "'period'"},
        {"0,2,5,7\n1,1,4,10\n", "column may be labels"},
        {"1 2 5 7\n2 1 4 10\n", "column may be labels"},
        {"0,1,2\n2,5,7\n1,4,10\n", "row may be labels"},
        {"    a  b   c\nid\n1   3  5   7\n2   4  6  10\n", "may name columns"},
        {"     [,1] [,2] [,3]\n[1,]    2    5    7\n[2,]    1    4   10\n", "line "},
        {"\"1,200\"\n", "one move or several"},
        {"1, 4, 9, ...\n", "goes on"}};
    for (size_t i = 0; i < NG_LENGTH(cases); i++) {
        set_list sets;
        const ng_status status = parse(&sets, cases[i][0]);
        ck_assert_msg(status == NG_BAD_INPUT, "%s", cases[i][0]);
        ck_assert_msg(strstr(last_error.message, cases[i][1]), "%s: %s", cases[i][0],
                      last_error.message);
        sets_free(&sets);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, each_form_gives_the_same_sets);
    tcase_add_test(tests, pairs_are_sets_and_a_cell_is_one_move);
    tcase_add_test(tests, what_may_not_be_a_move_is_refused);
}
