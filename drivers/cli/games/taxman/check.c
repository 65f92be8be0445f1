/* taxman check, of one certificate or a folder of them, and against a list of scores. */
#include "base/compiler.h"
#include "core/runtime/runner.h"
#include "drivers/cli/console.h"
#include "drivers/cli/games/games.h"
#include "drivers/cli/games/taxman/folder.h"
#include "drivers/cli/input/input_log.h"
#include "drivers/cli/input/sequence.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    request *asked;
    sequence scores; /* from --against */
    int64_t first_listed;
    uint32_t compared, unlisted, first_unlisted; /* boards */
    uint32_t faults, first_fault;
} audit;

static ng_status check_file(const char *path, const ng_run *run, ng_taxman_verdict *verdict,
                            ng_error *error) {
    const bool is_stdin = !strcmp(path, "-");
    FILE *const stream = is_stdin ? stdin : fopen(path, "rbe");
    if (!stream) return NG_FAIL(error, NG_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    ng_error cause;
    const ng_status status = ng_taxman_check(stream, run, verdict, &cause);
    if (!is_stdin) fclose(stream);
    if (status == NG_OK) return NG_OK;
    return NG_FAIL(error, status, "%s%s: %s", is_stdin ? "standard input" : path,
                   status == NG_MISMATCH || status == NG_DAMAGED ? " is not a valid certificate"
                                                                 : "",
                   cause.message);
}

static ng_status read_scores(audit *so_far, ng_error *error) {
    const request *const asked = so_far->asked;
    const char *const path = asked->values[OPTION_AGAINST];
    if (!path)
        return asked->values[OPTION_COLUMN]
                   ? NG_FAIL(error, NG_BAD_INPUT, "--column is for the file of --against")
                   : NG_OK;
    sequence *const scores = &so_far->scores;
    const sequence_wanted wanted = {.column = asked->values[OPTION_COLUMN],
                                    .usual = {"score"},
                                    .needs_indices = true,
                                    .is_bfile = true};
    NG_TRY(sheet_read(&scores->sheet, path, &asked->run, error));
    NG_TRY(sequence_from_sheet(scores, &wanted, error));
    so_far->first_listed = scores->has_indices ? scores->first_index : 1;
    return NG_OK;
}

/* Prints a board that is proven, and compares it with the list. */
static ng_status take_verdict(audit *so_far, const ng_taxman_verdict *verdict, ng_error *error) {
    row_writer *const rows = &so_far->asked->rows;
    if (rows->format == FORMAT_TEXT)
        output_print(&rows->out,
                     "Board %" PRIu32 ": score %" PRIu64 ", proven best. Checked %" PRIu64
                     " splits and %" PRIu64 " conflicts.\n",
                     verdict->n, verdict->score, verdict->splits, verdict->conflicts);
    else
        write_row(rows, json_pack("{sosososo}", "n", json_count(verdict->n), "score",
                                  json_count(verdict->score), "splits", json_count(verdict->splits),
                                  "conflicts", json_count(verdict->conflicts)));
    const sequence *const scores = &so_far->scores;
    const uint64_t index = verdict->n - (uint64_t)so_far->first_listed;
    if (index >= scores->values.count) {
        if (!so_far->unlisted++) so_far->first_unlisted = verdict->n;
        return NG_OK;
    }
    so_far->compared++;
    if (scores->values.items[index] == verdict->score) return NG_OK;
    const sheet *const in = &scores->sheet;
    return blame_line(in, cells_of(in)[index].line,
                      NG_FAIL(error, NG_MISMATCH,
                              "board %" PRIu32 " has %.40s, but its proven score is %" PRIu64,
                              verdict->n, cell_text(in, index), verdict->score),
                      error);
}

static void note_fault(audit *so_far, uint32_t n, uint32_t boards, const char *message) {
    if (!so_far->faults || n < so_far->first_fault) so_far->first_fault = n;
    so_far->faults += boards;
    output_flush(&so_far->asked->rows.out);
    console_message(message);
}

static void name_holes(audit *so_far, const folder_contents *contents) {
    for (uint32_t first = contents->first, end = 0; first <= contents->last; first = end + 1) {
        for (end = first; end <= contents->last && !contents->has[end];) end++;
        ng_error hole;
        if (end == first + 1) ng_describe(&hole, "board %" PRIu32 " has no certificate", first);
        else
            ng_describe(&hole, "boards %" PRIu32 "..%" PRIu32 " have no certificates", first,
                        end - 1);
        if (end > first) note_fault(so_far, first, end - first, hole.message);
    }
}

typedef struct {
    bool is_done;
    ng_status status;
    ng_taxman_verdict verdict;
    ng_error error;
} outcome;

static void check_board(const char *folder, uint32_t n, const ng_runner *runner, outcome *found) {
    const ng_run *const whole = &runner->run;
    const ng_run alone = {.threads = 1,
                          .memory = whole->memory / whole->threads,
                          .stop = whole->stop,
                          .started = whole->started,
                          .time_limit = whole->time_limit};
    const folder_path path = certificate_path(folder, n);
    found->status = ng_runner_should_stop(runner)
                        ? NG_STOPPED
                        : check_file(path.text, &alone, &found->verdict, &found->error);
    if (found->status == NG_OK && found->verdict.n != n)
        found->status = NG_FAIL(&found->error, NG_MISMATCH, "%s is a certificate of board %" PRIu32,
                                path.text, found->verdict.n);
}

/* Reports the boards from `next` on, as far as they are done, and returns the first that is not. */
static uint32_t report_in_order(audit *so_far, const folder_contents *contents, outcome *outcomes,
                                uint32_t next) {
    for (; next <= contents->last; next++) {
        outcome *const found = &outcomes[next];
        if (!contents->has[next]) continue;
        if (!found->is_done || found->status == NG_STOPPED) break;
        if (found->status == NG_OK)
            found->status = take_verdict(so_far, &found->verdict, &found->error);
        if (found->status != NG_OK) note_fault(so_far, next, 1, found->error.message);
    }
    const ng_run *const run = &so_far->asked->run;
    run->progress(run->context, &(ng_progress){next - contents->first,
                                               contents->last + 1 - contents->first, "boards"});
    return next;
}

/* A header comes before the first row, so it needs every file's digest first. */
static ng_status note_inputs(const request *asked, const char *folder,
                             const folder_contents *contents, ng_runner *runner, ng_error *error) {
    for (uint32_t n = contents->first; n <= contents->last; n++) {
        if (!contents->has[n]) continue;
        const folder_path path = certificate_path(folder, n);
        if (is_same_file(asked->values[OPTION_OUTPUT], path.text))
            return NG_FAIL(error, NG_BAD_INPUT, "the output would replace %s; name another",
                           path.text);
        log_input(path.text, NULL, 0);
        NG_TRY(ng_runner_poll(runner, error));
    }
    return NG_OK;
}

static ng_status check_folder(audit *so_far, const char *folder, ng_error *error) {
    ng_runner runner;
    folder_contents contents;
    NG_TRY(ng_runner_init(&runner, &so_far->asked->run, NULL, NULL, error));
    NG_TRY(folder_list(folder, &contents, error));
    NG_TRY(note_inputs(so_far->asked, folder, &contents, &runner, error));
    outcome *const outcomes = calloc(contents.last + 1, sizeof *outcomes);
    if (!outcomes) return NG_OUT_OF_MEMORY(error);
    name_holes(so_far, &contents);
    uint32_t next = contents.first;
#pragma omp parallel for schedule(monotonic : dynamic) num_threads(runner.run.threads)
    for (uint32_t n = contents.first; n <= contents.last; n++) {
        if (contents.has[n]) check_board(folder, n, &runner, &outcomes[n]);
#pragma omp critical(report_in_order)
        {
            outcomes[n].is_done = true;
            next = report_in_order(so_far, &contents, outcomes, next);
        }
    }
    free(outcomes);
    if (next <= contents.last) return ng_runner_poll(&runner, error);
    if (!so_far->faults) return NG_OK;
    return NG_FAIL(error, NG_MISMATCH,
                   "the check fails on %" PRIu32 " of the boards %" PRIu32 "..%" PRIu32
                   ", first on board %" PRIu32,
                   so_far->faults, contents.first, contents.last, so_far->first_fault);
}

static ng_status check_one(audit *so_far, const char *path, ng_error *error) {
    ng_taxman_verdict verdict;
    NG_TRY(check_file(path, &so_far->asked->run, &verdict, error));
    struct stat facts;
    if (stat(path, &facts) == 0 && S_ISREG(facts.st_mode)) log_input(path, NULL, 0);
    return take_verdict(so_far, &verdict, error);
}

static ng_status sum_up_comparison(const audit *so_far, ng_error *error) {
    const char *const name = so_far->scores.sheet.file.name;
    if (so_far->unlisted)
        return NG_FAIL(error, NG_MISMATCH,
                       "%s has no score for %" PRIu32
                       " of the proven boards, first for board %" PRIu32 "; the other %" PRIu32
                       " agree",
                       name, so_far->unlisted, so_far->first_unlisted, so_far->compared);
    ng_error notice;
    ng_describe(&notice, "%" PRIu32 " of the %zu scores in %s are proven, and agree",
                so_far->compared, so_far->scores.values.count, name);
    output_flush(&so_far->asked->rows.out);
    console_message(notice.message);
    return NG_OK;
}

ng_status run_taxman_check(request *asked, ng_error *error) {
    const char *const path = asked->arguments[0];
    audit so_far = {.asked = asked};
    ng_status status = read_scores(&so_far, error);
    if (status == NG_OK)
        status =
            is_folder(path) ? check_folder(&so_far, path, error) : check_one(&so_far, path, error);
    if (status == NG_OK && asked->values[OPTION_AGAINST])
        status = sum_up_comparison(&so_far, error);
    sequence_free(&so_far.scores);
    return status;
}
