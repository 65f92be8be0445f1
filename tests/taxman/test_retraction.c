/* A false proof is planted in a checkpoint, and later boards are derived from it. */
#include "core/runtime/checkpoint/checkpoint.h"
#include "core/taxman/range/record.h"
#include "numgames/taxman.h"
#include "tests/support.h"

/* 293 is prime, so it follows from 292 with no search. */
enum { PLANTED = 292, DERIVED = 293 };

static uint32_t picks[DERIVED];
static ng_taxman_result found;

static bool keep(void *context, const ng_taxman_result *result) {
    (void)context;
    found = *result;
    found.moves.picks = memcpy(picks, result->moves.picks, result->moves.count * sizeof *picks);
    return true;
}

static ng_status solve(uint32_t n, ng_run run) {
    return ng_taxman_solve(&(ng_taxman_job){.first = n, .last = n}, &run, keep, NULL, &last_error);
}

static const char *plant_false_proof(void) {
    uint32_t count = 0;
    assert_ok(ng_taxman_play(NG_TAXMAN_ONE_TAX, (ng_taxman_setup){.n = PLANTED}, 0, NULL, picks,
                             &count, &last_error));
    bool picked[PLANTED + 1] = {0};
    int64_t score = 0;
    for (uint32_t i = 0; i < count; i++) {
        picked[picks[i]] = true;
        score += picks[i];
    }
    ng_taxman_record *const records = allocate(NG_TAXMAN_SOLVE_LIMIT + 1, sizeof *records);
    assert_ok(ng_taxman_keep_game(&records[PLANTED], PLANTED, picked, score, &last_error));
    const char *const folder = fresh_folder();
    json_t *const board = ng_taxman_record_to_json(&records[PLANTED], PLANTED);
    ng_checkpoint *checkpoint = NULL;
    assert_ok(ng_checkpoint_open(&checkpoint, folder, "taxman", &last_error));
    assert_ok(ng_checkpoint_commit(checkpoint, json_pack("{s[o]}", "boards", board), &last_error));
    ng_checkpoint_close(checkpoint);
    ng_taxman_records_free(records);
    return folder;
}

static bool discard(void *context, const void *bytes, size_t size) {
    (void)context, (void)bytes, (void)size;
    return true;
}

static ng_status catch_it(int way, const char *folder) {
    const ng_run run = {.checkpoint = folder, .double_check = way < 2};
    if (way < 2) return solve(way ? DERIVED : PLANTED, run);
    assert_ok(solve(PLANTED, (ng_run){.checkpoint = way == 2 ? folder : NULL}));
    if (way == 2) return ng_taxman_certify(PLANTED, found.moves, &run, discard, NULL, &last_error);
    return ng_taxman_solve(
        &(ng_taxman_job){.first = PLANTED, .last = PLANTED, .start = found.moves}, &run, keep, NULL,
        &last_error);
}

/* By a double check of either board, by a certificate, or by a better starting game. */
START_TEST(caught_proof_takes_its_linked_boards_with_it) {
    uint64_t best[2];
    for (uint32_t n = PLANTED; n <= DERIVED; n++) {
        assert_ok(solve(n, (ng_run){0}));
        best[n - PLANTED] = found.score;
    }
    const char *const folder = plant_false_proof();
    assert_ok(solve(DERIVED, (ng_run){.checkpoint = folder}));
    ck_assert(found.proven && found.score < best[1]);
    ck_assert_int_eq(catch_it(_i, folder), NG_MISMATCH);
    for (uint32_t n = DERIVED; n >= PLANTED; n--) {
        assert_ok(solve(n, (ng_run){.checkpoint = folder}));
        ck_assert_uint_eq(found.score, best[n - PLANTED]);
    }
}
END_TEST

/* A run that stops just after it opens a board has such a record. */
START_TEST(record_with_a_pass_and_no_game_is_freed) {
    ng_taxman_record *const records = allocate(NG_TAXMAN_SOLVE_LIMIT + 1, sizeof *records);
    json_t *const open = json_array();
    ng_taxman_set_pass(&records[PLANTED], 0, json_incref(open));
    ng_taxman_records_free(records);
    ck_assert_uint_eq(open->refcount, 1);
    json_decref(open);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, record_with_a_pass_and_no_game_is_freed);
    tcase_add_loop_test(tests, caught_proof_takes_its_linked_boards_with_it, 0, 4);
}
