/* Certificates in files and folders. */
#include "base/system/path.h"
#include "numgames/taxman.h"
#include "tests/support.h"

#include <pthread.h>
#include <unistd.h>

enum { MOST_BOARDS = 300 /* more than a batch */ };

static uint64_t scores[MOST_BOARDS + 1];

/* The context is the last board that is wanted, or NULL. */
static bool note_score(void *last, const ng_taxman_result *result) {
    scores[result->n] = result->score;
    return !last || result->n < *(const uint32_t *)last;
}

static ng_status certify(ng_taxman_job job, const char *folder) {
    return ng_taxman_certify_path(&job, folder, &(ng_run){.threads = 2}, note_score, NULL,
                                  &last_error);
}

static ng_path proof_of(const char *folder, uint32_t n) {
    return ng_path_in(folder, NG_TAXMAN_PROOF_NAME, n);
}

static bool has_proof(const char *folder, uint32_t n) {
    return access(proof_of(folder, n).text, F_OK) == 0;
}

static struct {
    pthread_t caller;
    ng_flag strays; /* callbacks from other threads */
    ng_flag stop;
    uint32_t count, most, stop_at;
    ng_taxman_outcome outcomes[MOST_BOARDS];
} seen;

static void note_progress(void *context, const ng_progress *progress) {
    (void)context;
    (void)progress;
    seen.strays += !pthread_equal(pthread_self(), seen.caller);
}

static bool note_outcome(void *context, const ng_taxman_outcome *outcome) {
    note_progress(context, NULL);
    seen.outcomes[seen.count++] = *outcome;
    if (seen.count == seen.stop_at) seen.stop = 1;
    return seen.count < seen.most;
}

static ng_status check(const char *folder, uint32_t threads, uint32_t most_outcomes) {
    seen.caller = pthread_self();
    seen.count = 0;
    seen.most = most_outcomes;
    const ng_run run = {.threads = threads, .stop = &seen.stop, .progress = note_progress};
    return ng_taxman_check_path(folder, &run, note_outcome, NULL, &last_error);
}

START_TEST(file_proves_the_score_that_was_visited) {
    const ng_path path = ng_path_in(fresh_folder(), "proof");
    const ng_taxman_job job = {.first = 21, .last = 21};
    const ng_flag stop = 1;
    assert_fails(ng_taxman_certify_path(&job, path.text, &(ng_run){.stop = &stop}, note_score, NULL,
                                        &last_error),
                 NG_STOPPED, "on request");
    assert_fails(check(path.text, 1, UINT32_MAX), NG_BAD_INPUT, "cannot read");
    assert_ok(certify(job, path.text));
    assert_ok(check(path.text, 1, UINT32_MAX));
    ck_assert(!ng_is_folder(path.text) && seen.count == 1);
    ck_assert(seen.outcomes[0].verdict.score == 144 && scores[21] == 144);
}
END_TEST

START_TEST(one_board_gets_a_folder_if_the_path_ends_in_a_slash) {
    const ng_path folder = ng_path_in(fresh_folder(), "proofs/");
    assert_ok(certify((ng_taxman_job){.first = 5, .last = 5}, folder.text));
    ck_assert(has_proof(folder.text, 5));
}
END_TEST

START_TEST(folder_is_reported_in_order_from_the_calling_thread) {
    const char *const folder = fresh_folder();
    assert_ok(certify((ng_taxman_job){.first = 1, .last = MOST_BOARDS}, folder));
    ck_assert(ng_is_checkpoint(ng_path_in(folder, NG_TAXMAN_CHECKPOINT_NAME).text));
    assert_ok(check(folder, 3, UINT32_MAX));
    ck_assert_uint_eq(seen.count, MOST_BOARDS);
    for (uint32_t n = 1; n <= MOST_BOARDS; n++) {
        const ng_taxman_verdict verdict = seen.outcomes[n - 1].verdict;
        ck_assert(verdict.n == n && verdict.score == scores[n]);
    }
    ck_assert_int_eq(seen.strays, 0);
}
END_TEST

START_TEST(holes_come_first_and_the_first_fault_is_returned) {
    const char *const folder = fresh_folder();
    const ng_taxman_job job = {.first = 1, .last = 6};
    assert_ok(certify(job, folder));
    ck_assert_int_eq(rename(proof_of(folder, 5).text, proof_of(folder, 2).text), 0);
    ck_assert_int_eq(unlink(proof_of(folder, 6).text), 0);
    assert_fails(check(folder, 2, UINT32_MAX), NG_MISMATCH, "boards 5..6 have no");
    ck_assert(seen.count == 5 && seen.outcomes[0].first == 5 && seen.outcomes[0].last == 6);
    assert_ok(certify(job, folder));
    assert_fails(check(folder, 2, 2), NG_MISMATCH, "2.proof is a certificate of board 5");
    ck_assert_uint_eq(seen.count, 2);
    assert_ok(check(folder, 2, 1));
}
END_TEST

START_TEST(check_that_is_stopped_is_no_success) {
    const char *const folder = fresh_folder();
    assert_ok(certify((ng_taxman_job){.first = 1, .last = 9}, folder));
    seen.stop_at = 3;
    assert_fails(check(folder, 1, UINT32_MAX), NG_STOPPED, "on request");
    ck_assert_uint_eq(seen.count, 3);
    seen.stop = 0;
    seen.stop_at = 0;
}
END_TEST

START_TEST(certificates_end_where_the_visitor_does) {
    const char *const folder = fresh_folder();
    const ng_taxman_job job = {.first = 1, .last = MOST_BOARDS};
    assert_ok(ng_taxman_certify_path(&job, folder, NULL, note_score, &(uint32_t){4}, &last_error));
    ck_assert(has_proof(folder, 4) && !has_proof(folder, 5) && !has_proof(folder, MOST_BOARDS));
}
END_TEST

START_TEST(refused_job_leaves_a_folder_whole) {
    const char *const folder = fresh_folder();
    const uint32_t seven[] = {7};
    assert_ok(certify((ng_taxman_job){.first = 1, .last = 3}, folder));
    assert_fails(certify((ng_taxman_job){.first = 9, .last = 3}, folder), NG_BAD_INPUT, "backward");
    assert_fails(certify((ng_taxman_job){.first = 1, .last = 9, .start = {seven, 1}}, folder),
                 NG_BAD_INPUT, "illegal");
    assert_fails(
        certify((ng_taxman_job){.first = 1, .last = 9, .removed = seven, .removed_count = 1},
                folder),
        NG_BAD_INPUT, "full board");
    assert_ok(check(folder, 1, UINT32_MAX));
    ck_assert_uint_eq(seen.count, 3);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, file_proves_the_score_that_was_visited);
    tcase_add_test(tests, one_board_gets_a_folder_if_the_path_ends_in_a_slash);
    tcase_add_test(tests, folder_is_reported_in_order_from_the_calling_thread);
    tcase_add_test(tests, holes_come_first_and_the_first_fault_is_returned);
    tcase_add_test(tests, check_that_is_stopped_is_no_success);
    tcase_add_test(tests, certificates_end_where_the_visitor_does);
    tcase_add_test(tests, refused_job_leaves_a_folder_whole);
}
