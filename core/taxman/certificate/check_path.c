/* Checks a certificate, or a folder of them. Threads take whole files. Only the calling thread
 * reports what they find, in order, which it does as it reads its own. */
#include "base/compiler.h"
#include "base/system/path.h"
#include "core/runtime/runner.h"
#include "numgames/taxman.h"

#include <dirent.h>
#include <errno.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *folder;
    ng_runner runner;
    uint32_t first, last; /* of the boards that it has, or is meant to have */
    bool has[NG_TAXMAN_SOLVE_LIMIT + 1];
    struct board {
        atomic_bool is_checked;
        ng_taxman_outcome outcome;
    } * boards;
    uint32_t next; /* to report */
    ng_taxman_outcome_visitor *visit;
    void *context;
    bool wants_more;  /* the visitor does */
    ng_flag stop;     /* for the files under way */
    ng_status status; /* of the first fault, whose message is in `error` */
    ng_error *error;
} folder_check;

static ng_status check_file(const char *path, const ng_run *run, ng_taxman_verdict *verdict,
                            ng_error *error) {
    const bool is_stdin = !strcmp(path, "-");
    FILE *const stream = is_stdin ? stdin : fopen(path, "rbe");
    if (!stream) return NG_FAIL(error, NG_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    ng_error cause;
    const ng_status status = ng_taxman_check(stream, run, verdict, &cause);
    if (!is_stdin) fclose(stream);
    if (status == NG_OK) return NG_OK;
    const bool is_invalid = status == NG_MISMATCH || status == NG_DAMAGED;
    return NG_FAIL(error, status, "%s%s: %s", is_stdin ? "standard input" : path,
                   is_invalid ? " is not a valid certificate" : "", cause.message);
}

/* Takes a board's number off the start of a name, or gives 0. */
static uint32_t take_board(const char **name) {
    if (**name < '1' || **name > '9') return 0;
    char *end = NULL;
    const uint64_t n = strtoull(*name, &end, 10);
    *name = end;
    return n <= NG_TAXMAN_SOLVE_LIMIT ? (uint32_t)n : 0;
}

static ng_status check_range_file(const char *path, ng_error *error) {
    char line[sizeof NG_TAXMAN_RANGE_LINE "\r\n"] = {0};
    FILE *const file = fopen(path, "re");
    if (!file) return NG_FAIL(error, NG_IO_ERROR, "cannot read %s: %s", path, strerror(errno));
    const bool has_line = fgets(line, sizeof line, file);
    fclose(file);
    line[strcspn(line, "\r\n")] = 0;
    if (has_line && !strcmp(line, NG_TAXMAN_RANGE_LINE)) return NG_OK;
    return NG_FAIL(error, NG_BAD_INPUT, "%s is damaged, or needs a newer numgames", path);
}

static ng_status note_file(folder_check *check, const char *name, ng_error *error) {
    const char *rest = name;
    const uint32_t first = take_board(&rest);
    uint32_t last = first;
    const bool is_range = !strncmp(rest, "..", 2);
    if (is_range) {
        rest += 2;
        last = take_board(&rest);
    }
    if (!first || last < first || strcmp(rest, is_range ? ".range" : ".proof") != 0) {
        if (*name != '.' && strcmp(name, NG_TAXMAN_CHECKPOINT_NAME) != 0)
            ng_runner_notice(&check->runner, "skipped %s, which is not named like 1000.proof",
                             name);
        return NG_OK;
    }
    check->first = (uint32_t)ng_min(check->first, first);
    check->last = (uint32_t)ng_max(check->last, last);
    if (is_range) return check_range_file(ng_path_in(check->folder, "%s", name).text, error);
    check->has[first] = true;
    return NG_OK;
}

static ng_status list_folder(folder_check *check, ng_error *error) {
    const char *const folder = check->folder;
    DIR *const listing = opendir(folder);
    if (!listing) return NG_FAIL(error, NG_IO_ERROR, "cannot read %s: %s", folder, strerror(errno));
    ng_status status = NG_OK;
    for (const struct dirent *entry; status == NG_OK && (entry = readdir(listing));)
        status = note_file(check, entry->d_name, error);
    closedir(listing);
    if (status != NG_OK || check->last) return status;
    return NG_FAIL(error, NG_BAD_INPUT, "%s holds no certificates", folder);
}

static void report(folder_check *check, const ng_taxman_outcome *outcome) {
    if (check->status == NG_OK && outcome->status != NG_OK)
        check->status = NG_FAIL(check->error, outcome->status, "%s", outcome->error.message);
    check->wants_more = check->visit(check->context, outcome);
    if (!check->wants_more) check->stop = 1;
}

static void report_holes(folder_check *check) {
    for (uint32_t n = check->first; n <= check->last && check->wants_more; n++) {
        if (check->has[n]) continue;
        ng_taxman_outcome hole = {.first = n, .status = NG_MISMATCH};
        while (n < check->last && !check->has[n + 1]) n++;
        hole.last = n;
        if (hole.first == n) ng_describe(&hole.error, "board %" PRIu32 " has no certificate", n);
        else
            ng_describe(&hole.error, "boards %" PRIu32 "..%" PRIu32 " have no certificates",
                        hole.first, n);
        report(check, &hole);
    }
}

static void report_checked_boards(folder_check *check) {
    for (; check->next <= check->last && check->wants_more; check->next++) {
        const struct board *const board = &check->boards[check->next];
        if (!check->has[check->next]) continue;
        if (!board->is_checked) break;
        report(check, &board->outcome);
    }
    const ng_run *const run = &check->runner.run;
    const ng_progress progress = {.done = check->next - check->first,
                                  .total = check->last + 1 - check->first,
                                  .detail = "boards"};
    if (run->progress) run->progress(run->context, &progress);
}

/* Every thread comes here often, as the progress callback of the file that it reads. */
static void keep_up(void *context, const ng_progress *in_file) {
    (void)in_file;
    folder_check *const check = context;
    if (omp_get_thread_num() == 0) report_checked_boards(check);
    if (ng_runner_should_stop(&check->runner)) check->stop = 1;
}

static void check_board(folder_check *check, uint32_t n) {
    const ng_run alone = {.threads = 1,
                          .memory = check->runner.run.memory / check->runner.run.threads,
                          .stop = &check->stop,
                          .progress = keep_up,
                          .context = check};
    const ng_path path = ng_path_in(check->folder, NG_TAXMAN_PROOF_NAME, n);
    ng_taxman_outcome *const found = &check->boards[n].outcome;
    found->first = found->last = n;
    found->status = check_file(path.text, &alone, &found->verdict, &found->error);
    if (found->status == NG_OK && found->verdict.n != n)
        found->status = NG_FAIL(&found->error, NG_MISMATCH, "%s is a certificate of board %" PRIu32,
                                path.text, found->verdict.n);
    check->boards[n].is_checked = found->status != NG_STOPPED;
}

static ng_status check_folder(const char *folder, const ng_run *run,
                              ng_taxman_outcome_visitor *visit, void *context, ng_error *error) {
    folder_check check = {.folder = folder,
                          .first = UINT32_MAX,
                          .visit = visit,
                          .context = context,
                          .wants_more = true,
                          .error = error};
    NG_TRY(ng_runner_init(&check.runner, run, NULL, NULL, error));
    NG_TRY(list_folder(&check, error));
    check.boards = calloc(check.last + 1, sizeof *check.boards);
    if (!check.boards) return NG_OUT_OF_MEMORY(error);
    check.next = check.first;
    report_holes(&check);
#pragma omp parallel for schedule(monotonic : dynamic) num_threads(check.runner.run.threads)
    for (uint32_t n = check.first; n <= check.last; n++)
        if (check.has[n] && !check.stop) check_board(&check, n);
    report_checked_boards(&check);
    free(check.boards);
    if (!check.wants_more || check.next > check.last) return check.status;
    /* Boards are left, so this is no success even if the request to stop has been taken back. */
    NG_TRY(ng_runner_poll(&check.runner, error));
    return NG_FAIL(error, NG_STOPPED, "stopped on request");
}

ng_status ng_taxman_check_path(const char *path, const ng_run *run,
                               ng_taxman_outcome_visitor *visit, void *context, ng_error *error) {
    NG_REQUIRE(path && visit, error);
    if (ng_is_folder(path)) return check_folder(path, run, visit, context, error);
    ng_taxman_verdict proven;
    NG_TRY(check_file(path, run, &proven, error));
    visit(context, &(ng_taxman_outcome){.first = proven.n, .last = proven.n, .verdict = proven});
    return NG_OK;
}
