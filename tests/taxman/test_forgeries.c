/* For each rule in docs/certificates.md, a good certificate, and a forgery beside it that breaks
 * only that rule, by as little as it can. */
#include "numgames/taxman.h"
#include "tests/taxman/second_checker.h"

#define BEST_3 "board 3 score 3 game 3 0 "
#define WORSE_3 "board 3 score 2 game 2 0 "
#define BEST_4 "board 4 score 7 game 3 4 0 "
#define WORSE_4 "board 4 score 4 game 4 0 "
#define BEST_6 "board 6 score 15 game 5 4 6 0 "
#define WHOLE "apart 0 piece 0 "

static const struct {
    const char *good, *forged, *complaint;
} pairs[] = {
    /* The game. */
    {BEST_3 WHOLE "split 0", "board 3 score 4 game 3 0 " WHOLE "split 0", "scores 3, not 4"},
    {BEST_4 WHOLE "split 0", "board 4 score 6 game 3 4 0 " WHOLE "split 0", "scores 7, not 6"},
    {BEST_3 WHOLE "split 0", "board 3 score 5 game 3 2 0 " WHOLE "split 0", "no factor left"},
    {BEST_3 WHOLE "split 0", "board 3 score 4 game 1 3 0 " WHOLE "split 0", "no factor left"},
    {BEST_4 WHOLE "split 0", "board 4 score 8 game 4 4 0 " WHOLE "split 0", "left the board"},
    {BEST_4 WHOLE "split 0", "board 4 score 6 game 4 2 0 " WHOLE "split 0", "left the board"},
    {BEST_3 WHOLE "split 0", "board 3 score 4 game 4 0 " WHOLE "split 0", "from 0 to 3"},
    /* The layers that are set apart lower the ceiling by their whole bound. */
    {BEST_3 "apart 1 piece 0 split 0", WORSE_3 "apart 1 piece 0 split 0", "is 1 above"},
    {BEST_4 "apart 1 piece 0 split 0", WORSE_4 "apart 1 piece 0 split 0", "is 3 above"},
    {BEST_4 "apart 14 piece 0 split 0", BEST_4 "apart 15 piece 0 split 0", "from 0 to 14"},
    /* A piece is owed once, and is paid once. */
    {BEST_3 WHOLE "later 1 piece 1 split 0", BEST_3 WHOLE "later 1", "where piece should"},
    {BEST_3 WHOLE "later 1 piece 1 split 0", BEST_3 WHOLE "later 1 piece 2 split 0", "no piece 2"},
    {BEST_3 WHOLE "pick 3 later 1 later 2 piece 1 split 0 piece 2 split 0",
     BEST_3 WHOLE "pick 3 later 1 later 2 piece 1 split 0 piece 1 split 0", "no piece 1"},
    {BEST_3 WHOLE "pick 3 later 1 later 2 piece 2 split 0 piece 1 split 0",
     BEST_3 WHOLE "pick 3 later 1 later 1 piece 1 split 0 piece 1 split 0", "already owed"},
    {BEST_3 WHOLE "pick 3 later 1 split 0 piece 1 split 0",
     WORSE_3 WHOLE "pick 3 later 1 split 0 piece 1 split 0", "is 1 above"},
    {BEST_3 WHOLE "later 999999999999999999 piece 999999999999999999 split 0",
     BEST_3 WHOLE "later 1000000000000000000 piece 1000000000000000000 split 0", "a number from"},
    /* A branch is on an open number, and needs both its trees. A picked number weighs all of m. */
    {BEST_3 WHOLE "pick 3 split 0 split 0", WORSE_3 WHOLE "pick 3 split 0 split 0", "is 1 above"},
    {BEST_3 WHOLE "leave 3 split 0 split 0", WORSE_3 WHOLE "leave 3 split 0 split 0", "is 1 above"},
    {BEST_3 WHOLE "pick 2 split 0 split 0", WORSE_3 WHOLE "pick 2 split 0 split 0", "is 1 above"},
    {BEST_3 WHOLE "leave 3 split 0 split 0", WORSE_3 WHOLE "leave 3 split 0", "a branch"},
    {BEST_3 WHOLE "pick 3 pick 2 split 0 split 0 split 0",
     BEST_3 WHOLE "pick 3 pick 3 split 0 split 0 split 0", "already decided"},
    {BEST_3 WHOLE "leave 3 pick 2 split 0 split 0 split 0",
     BEST_3 WHOLE "leave 3 pick 3 split 0 split 0 split 0", "already decided"},
    {BEST_3 WHOLE "pick 2 split 0 split 0", BEST_3 WHOLE "pick 1 split 0 split 0", "from 2 to 3"},
    /* A conflict lists picks, each once. Every maximal factor of each is picked or claimed twice.
     */
    {BEST_3 WHOLE "pick 3 pick 2 conflict 3 2 0 split 0 split 0",
     BEST_3 WHOLE "pick 3 pick 2 conflict 0 split 0 split 0", "empty"},
    {BEST_3 WHOLE "pick 3 pick 2 conflict 3 2 0 split 0 split 0",
     WORSE_3 WHOLE "pick 3 conflict 3 2 0 split 0", "2 is not a pick"},
    {BEST_3 WHOLE "pick 3 pick 2 conflict 3 2 0 split 0 split 0",
     WORSE_3 WHOLE "pick 3 pick 2 split 0 conflict 3 2 0 split 0", "2 is not a pick"},
    {BEST_3 WHOLE "pick 3 pick 2 conflict 3 2 0 split 0 split 0",
     WORSE_3 WHOLE "pick 3 conflict 3 3 0 split 0", "out of order"},
    {BEST_3 WHOLE "pick 3 pick 2 conflict 3 2 0 split 0 split 0",
     WORSE_3 WHOLE "pick 3 conflict 3 0 split 0", "3 can pay 1"},
    {BEST_4 WHOLE "pick 2 pick 4 conflict 4 0 split 0 split 0",
     BEST_4 WHOLE "leave 2 pick 4 conflict 4 0 split 0 split 0", "4 can pay 2"},
    {BEST_4 WHOLE "pick 2 pick 4 conflict 4 0 split 0 split 0",
     BEST_4 WHOLE "pick 3 pick 4 conflict 4 0 split 0 split 0", "4 can pay 2"},
    {BEST_6 WHOLE "pick 3 pick 4 pick 6 conflict 6 4 0 split 0 split 0 split 0",
     BEST_6 WHOLE "pick 5 pick 4 pick 6 conflict 6 4 0 split 0 split 0 split 0", "6 can pay 3"},
    {BEST_6 WHOLE "pick 3 pick 4 pick 6 conflict 6 4 0 split 0 split 0 split 0",
     BEST_6 WHOLE "pick 3 pick 4 pick 6 conflict 6 0 split 0 split 0 split 0", "6 can pay 2"},
    {BEST_4 WHOLE "pick 2 pick 4 pick 3 conflict 4 3 2 0 split 0 split 0 split 0",
     BEST_4 WHOLE "pick 2 pick 4 pick 3 conflict 4 3 0 split 0 split 0 split 0", "3 can pay 1"},
    /* A split's bound may not pass the ceiling. Both parts of a number count, in their own layers.
     */
    {BEST_3 WHOLE "split 0", WORSE_3 WHOLE "split 0", "is 1 above"},
    {BEST_4 WHOLE "split 2 4 0", BEST_4 WHOLE "split 2 5 0", "is 1 above"},
    {BEST_4 WHOLE "split 2 -1 0", BEST_4 WHOLE "split 2 -2 0", "is 1 above"},
    {BEST_4 WHOLE "leave 3 split 2 1 0 split 0", WORSE_4 WHOLE "leave 3 split 2 1 0 split 0",
     "is 1 above"},
    {BEST_4 WHOLE "pick 3 split 0 split 0", WORSE_4 WHOLE "pick 3 split 0 split 0", "is 3 above"},
    {BEST_4 WHOLE "split 2 1 0", WORSE_3 WHOLE "split 3 1 0", "from 0 to 1"},
    {BEST_4 WHOLE "split 2 1 0", BEST_4 WHOLE "split 3 0 0", "from 0 to 2"},
    {BEST_4 WHOLE "pick 2 split 2 1000000000 0 split 0",
     BEST_4 WHOLE "pick 2 split 2 1000000001 0 split 0", "to 1000000000"},
    /* A second weight lasts to the end of its piece, and no further. */
    {BEST_4 WHOLE "leave 4 split 2 -2 0 later 1 piece 1 split 0",
     BEST_4 WHOLE "leave 4 split 2 -2 0 split 0", "is 1 above"},
    /* Nothing follows the end. */
    {BEST_3 WHOLE "split 0", BEST_3 WHOLE "split 0 end", "follows the end"},
};

static ng_status check(const char *body) {
    char *text = NULL;
    ck_assert_int_gt(asprintf(&text, "numgames-taxman-certificate 1 %s end", body), 0);
    FILE *const stream = fmemopen(text, strlen(text), "r");
    const ng_status status = ng_taxman_check(stream, NULL, &(ng_taxman_verdict){0}, &last_error);
    fclose(stream);
    second_checker_agrees(text, status == NG_OK);
    free(text);
    return status;
}

START_TEST(forgery_fails_where_its_twin_passes) {
    assert_ok(check(pairs[_i].good));
    assert_fails(check(pairs[_i].forged), NG_MISMATCH, pairs[_i].complaint);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, forgery_fails_where_its_twin_passes, 0, NG_LENGTH(pairs));
}
