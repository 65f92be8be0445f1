#include "base/bytes.h"
#include "numgames/taxman.h"
#include "tests/taxman/second_checker.h"

#include <inttypes.h>
#include <zstd.h>

typedef struct {
    uint32_t picks[1000], count;
    uint64_t score;
} game;

static bool keep_game(void *context, const ng_taxman_result *result) {
    game *const kept = context;
    memcpy(kept->picks, result->moves.picks, result->moves.count * sizeof *kept->picks);
    kept->count = result->moves.count;
    kept->score = result->score;
    return true;
}

static game best_game(uint32_t n) {
    game best;
    assert_ok(ng_taxman_solve(&(ng_taxman_job){.first = n, .last = n}, &(ng_run){.threads = 1},
                              keep_game, &best, &last_error));
    return best;
}

static bool collect(void *bytes, const void *more, size_t size) {
    ng_bytes_add(bytes, more, size);
    return true;
}

static ng_status certify(uint32_t n, const game *played, ng_run run, ng_bytes *file) {
    file->size = 0;
    return ng_taxman_certify(n, (ng_taxman_moves){played->picks, played->count}, &run, collect,
                             file, &last_error);
}

static ng_taxman_verdict verdict;

static ng_status check(void *bytes, size_t size) {
    FILE *const stream = size ? fmemopen(bytes, size, "r") : fopen("/dev/null", "r");
    const ng_status status =
        ng_taxman_check(stream, &(ng_run){.threads = 1, .memory = 1 << 30}, &verdict, &last_error);
    fclose(stream);
    return status;
}

static char *certificate_text(uint32_t n) {
    enum { ROOM = 1 << 22 };
    const game best = best_game(n);
    ng_bytes file = {0};
    assert_ok(certify(n, &best, (ng_run){.threads = 1}, &file));
    char *const text = allocate(ROOM, 1);
    const size_t size = ZSTD_decompress(text, ROOM - 1, file.data, file.size);
    ck_assert(!ZSTD_isError(size));
    text[size] = 0;
    ng_bytes_free(&file);
    return text;
}

/* Checks the text with the first line that starts with `old` replaced. */
static ng_status check_with(const char *text, const char *old, const char *line) {
    const char *const at = strstr(text, old);
    ck_assert_ptr_nonnull(at);
    char *changed = NULL;
    ck_assert_int_gt(
        asprintf(&changed, "%.*s\n%s%s", (int)(at - text), text, line, strchr(at + 1, '\n')), 0);
    const ng_status status = check(changed, strlen(changed));
    second_checker_agrees(changed, status == NG_OK);
    free(changed);
    return status;
}

START_TEST(certificates_check_whatever_the_threads) {
    ng_bytes file = {0};
    for (uint32_t n = 1; n <= 1000;
         n += n < 40 ? 1 : 1 + (uint32_t)random_below(120 / effort(1) + 1)) {
        const game best = best_game(n);
        assert_ok(certify(n, &best, (ng_run){.threads = 1 + n % 3}, &file));
        assert_ok(check(file.data, file.size));
        ck_assert(verdict.n == n && verdict.score == best.score);
    }
    ng_bytes_free(&file);
}
END_TEST

START_TEST(game_that_is_not_best_gets_no_certificate) {
    ng_bytes file = {0};
    for (uint32_t n = 20; n < 700; n += 97) {
        const game smaller = best_game(n - 1);
        const game best = best_game(n);
        if (smaller.score < best.score)
            assert_fails(certify(n, &smaller, (ng_run){.threads = 2}, &file), NG_MISMATCH,
                         "scores more");
    }
    ng_bytes_free(&file);
}
END_TEST

START_TEST(certificate_is_whole_after_many_resumes) {
    const game best = best_game(1000);
    ng_bytes file = {0};
    ng_run run = {.checkpoint = fresh_folder(), .time_limit = 1e-4};
    uint32_t stops = 0;
    for (ng_status status; (status = certify(1000, &best, run, &file)) != NG_OK; stops++) {
        ck_assert_int_eq(status, NG_STOPPED);
        ck_assert_int_ne(check(file.data, file.size), NG_OK);
        run.time_limit *= 1.5;
        run.threads = 1 + stops % 3;
    }
    ck_assert_uint_gt(stops, 1);
    assert_ok(check(file.data, file.size));
    run.time_limit = 0;
    const size_t size = file.size;
    assert_ok(certify(1000, &best, run, &file));
    ck_assert_uint_eq(file.size, size);
    assert_ok(check(file.data, file.size));
    ng_bytes_free(&file);
}
END_TEST

START_TEST(forgeries_are_rejected) {
    char *const text = certificate_text(500);
    assert_ok(check(text, strlen(text)));
    assert_fails(check_with(text, "\nscore", "score 78935"), NG_MISMATCH, "not 78935");
    assert_fails(check_with(text, "\nscore", "score 78933"), NG_MISMATCH, "not 78933");
    assert_fails(check_with(text, "\ngame", "game 499 491 0"), NG_MISMATCH, "no factor left");
    assert_fails(check_with(text, "\ngame", "game 8 4 0"), NG_MISMATCH, "left the board");
    assert_fails(check_with(text, "\nboard", "board 502"), NG_MISMATCH, "above the score");
    assert_fails(check_with(text, "\napart", "apart 3"), NG_MISMATCH, "line");
    assert_fails(check_with(text, "\nsplit", "split 0"), NG_MISMATCH, "above the score");
    assert_fails(check_with(text, "\nsplit", ""), NG_MISMATCH, "line");
    assert_fails(check_with(text, "\nsplit", "later 5"), NG_MISMATCH, "line");
    assert_fails(check_with(text, "\nsplit", "conflict 0"), NG_MISMATCH, "empty");
    assert_fails(check_with(text, "\nsplit", "conflict 499 0"), NG_MISMATCH, "not a pick");
    assert_fails(check_with(text, "\nend", "end end"), NG_MISMATCH, "follows the end");
    free(text);
}
END_TEST

/* However a weight is split, the bound is never below the best score. */
START_TEST(no_split_proves_a_worse_game_best) {
    for (uint32_t round = 0; round < effort(100); round++) {
        const uint32_t n = 5 + (uint32_t)random_below(40);
        const game smaller = best_game(n - 1);
        if (smaller.score == best_game(n).score) continue;
        char text[2000];
        FILE *const out = fmemopen(text, sizeof text, "w");
        fprintf(out, "numgames-taxman-certificate 1 board %" PRIu32 " score %" PRIu64 " game", n,
                smaller.score);
        for (uint32_t i = 0; i < smaller.count; i++) fprintf(out, " %" PRIu32, smaller.picks[i]);
        fprintf(out, " 0 apart %" PRIu64 " piece 0 split", random_below(4));
        for (uint32_t m = 2; m <= n / 2; m++)
            fprintf(out, " %" PRIu32 " %d", m, (int)random_below(m + 5) - 2);
        fprintf(out, " 0 end");
        fclose(out);
        assert_fails(check(text, strlen(text)), NG_MISMATCH, "above the score");
        second_checker_agrees(text, false);
    }
}
END_TEST

START_TEST(every_truncation_is_rejected) {
    const game best = best_game(120);
    ng_bytes file = {0};
    assert_ok(certify(120, &best, (ng_run){.threads = 1}, &file));
    for (size_t size = 0; size < file.size; size++)
        require(check(file.data, size) != NG_OK, "%zu of %zu bytes pass", size, file.size);
    ng_bytes_free(&file);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, certificates_check_whatever_the_threads);
    tcase_add_test(tests, game_that_is_not_best_gets_no_certificate);
    tcase_add_test(tests, certificate_is_whole_after_many_resumes);
    tcase_add_test(tests, forgeries_are_rejected);
    tcase_add_test(tests, no_split_proves_a_worse_game_best);
    tcase_add_test(tests, every_truncation_is_rejected);
}
