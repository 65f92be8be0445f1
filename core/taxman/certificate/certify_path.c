/* Solves boards, and writes their certificates. A range goes in batches, so that proofs appear as
 * the run goes. In each, threads take whole boards for a short time, and then all work together on
 * any that is left. */
#include "base/compiler.h"
#include "base/system/draft.h"
#include "core/runtime/runner.h"
#include "numgames/taxman.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BATCH = 256 /* boards */, LEAST_SECONDS_ALONE = 5, IDLE_CPU_SECONDS = 60 };

/* A board that takes one thread longer is begun again. Waiting for it idles all the others. */
static double seconds_alone(uint32_t threads) {
    return fmax(LEAST_SECONDS_ALONE, (double)IDLE_CPU_SECONDS / threads);
}

typedef struct {
    ng_taxman_visitor *visit;
    void *context;
    bool is_last; /* the visitor wants no more */
    uint32_t count;
    struct game {
        uint32_t n, count, picks[NG_TAXMAN_SOLVE_LIMIT / 2];
    } * games;
} batch;

static bool keep_game(void *context, const ng_taxman_result *result) {
    batch *const boards = context;
    struct game *const game = &boards->games[boards->count++];
    game->n = result->n;
    game->count = result->moves.count;
    memcpy(game->picks, result->moves.picks, game->count * sizeof *game->picks);
    boards->is_last = !boards->visit(boards->context, result);
    return !boards->is_last;
}

typedef struct {
    ng_draft draft;
    const ng_flag *stop;
} proof_file;

static bool write_bytes(void *context, const void *bytes, size_t size) {
    proof_file *const file = context;
    file->draft.failure = ng_write_all(file->draft.descriptor, bytes, size, file->stop);
    return !file->draft.failure;
}

/* Closes the file, which is put in place only if the proof is whole. */
static ng_status write_proof(proof_file *file, const struct game *game, const ng_run *run,
                             ng_error *error) {
    const ng_taxman_moves moves = {game->picks, game->count};
    const ng_status status = ng_taxman_certify(game->n, moves, run, write_bytes, file, error);
    /* If a write failed, the draft knows why. */
    return ng_draft_close(&file->draft, file->draft.failure ? NG_OK : status, error);
}

/* The file is opened first, so that a bad path costs no search. */
static ng_status certify_to_file(const ng_taxman_job *job, const char *path, const ng_run *run,
                                 batch *board, ng_error *error) {
    proof_file file = {.stop = run->stop};
    NG_TRY(ng_draft_open(&file.draft, path, run->checkpoint, error));
    const ng_status status = ng_taxman_solve(job, run, keep_game, board, error);
    if (status != NG_OK) return ng_draft_close(&file.draft, status, error);
    return write_proof(&file, &board->games[0], run, error);
}

static ng_status certify_if_missing(const char *folder, const struct game *game, const ng_run *run,
                                    ng_error *error) {
    const ng_path path = ng_path_in(folder, NG_TAXMAN_PROOF_NAME, game->n);
    if (access(path.text, F_OK) == 0) return NG_OK;
    proof_file file = {.stop = run->stop};
    NG_TRY(ng_draft_open(&file.draft, path.text, NULL, error));
    return write_proof(&file, game, run, error);
}

/* A board that fails here, for whatever cause, is tried again with all threads, which says why. */
static void certify_easy_boards(const char *folder, const batch *boards, const ng_runner *runner) {
    const ng_run *const whole = &runner->run;
    const double most = seconds_alone(whole->threads);
    if (whole->progress) whole->progress(whole->context, &(ng_progress){.detail = "certificates"});
#pragma omp parallel for schedule(dynamic) num_threads(whole->threads)
    for (uint32_t i = 0; i < boards->count; i++) {
        const double left = whole->started + whole->time_limit - ng_seconds();
        const ng_run alone = {.threads = 1,
                              .memory = whole->memory / whole->threads,
                              .stop = whole->stop,
                              .time_limit = whole->time_limit > 0 ? fmin(left, most) : most};
        if (!ng_runner_should_stop(runner))
            certify_if_missing(folder, &boards->games[i], &alone, NULL);
    }
}

static ng_status certify_batches(ng_taxman_job job, const char *folder, const ng_runner *runner,
                                 batch *boards, ng_error *error) {
    const ng_path own_checkpoint = ng_path_in(folder, NG_TAXMAN_CHECKPOINT_NAME);
    ng_run run = runner->asked;
    if (!run.checkpoint) run.checkpoint = own_checkpoint.text;
    for (const uint32_t last = job.last; job.first <= last && !boards->is_last;
         job.first += BATCH) {
        job.last = (uint32_t)ng_min(job.first + BATCH - 1, last);
        boards->count = 0;
        NG_TRY(ng_taxman_solve(&job, &run, keep_game, boards, error));
        job.start.count = 0;
        certify_easy_boards(folder, boards, runner);
        for (uint32_t i = 0; i < boards->count; i++)
            NG_TRY(certify_if_missing(folder, &boards->games[i], &run, error));
    }
    return NG_OK;
}

/* The range file says which boards the folder is meant to have. A job that is refused takes its own
 * away again, or a folder that was whole would seem to have holes. */
static ng_status certify_to_folder(const ng_taxman_job *job, const char *folder,
                                   const ng_runner *runner, batch *boards, ng_error *error) {
    static const char line[] = NG_TAXMAN_RANGE_LINE "\n";
    if (mkdir(folder, 0777) != 0 && (errno != EEXIST || !ng_is_folder(folder)))
        return NG_FAIL(error, NG_BAD_INPUT,
                       "a range's certificates need a folder, and %s cannot be made one: %s",
                       folder, strerror(errno));
    const ng_path range = ng_path_in(folder, "%u..%u.range", job->first, job->last);
    const bool is_new = access(range.text, F_OK) != 0;
    ng_draft file;
    NG_TRY(ng_draft_open(&file, range.text, NULL, error));
    file.failure = ng_write_all(file.descriptor, line, strlen(line), NULL);
    NG_TRY(ng_draft_close(&file, NG_OK, error));
    const ng_status status = certify_batches(*job, folder, runner, boards, error);
    const bool has_begun = boards->games[0].n;
    if (is_new && !has_begun && (status == NG_BAD_INPUT || status == NG_TOO_LARGE))
        unlink(range.text);
    return status;
}

ng_status ng_taxman_certify_path(const ng_taxman_job *job, const char *path, const ng_run *run,
                                 ng_taxman_visitor *visit, void *context, ng_error *error) {
    NG_REQUIRE(job && path && visit, error);
    if (job->after.count || job->removed_count)
        return NG_FAIL(error, NG_BAD_INPUT, "a certificate is for a full board");
    const bool to_folder = job->first < job->last || ng_is_folder(path) || ng_ends_in_slash(path);
    if (to_folder && (!job->first || job->last > NG_TAXMAN_SOLVE_LIMIT))
        return NG_FAIL(error, NG_BAD_INPUT, "certificates are for boards from 1 to %d",
                       NG_TAXMAN_SOLVE_LIMIT);
    if (job->first > job->last)
        return NG_FAIL(error, NG_BAD_INPUT, "the range of boards runs backward");
    ng_runner runner;
    NG_TRY(ng_runner_init(&runner, run, NULL, NULL, error));
    batch boards = {.visit = visit, .context = context};
    boards.games = calloc(BATCH, sizeof *boards.games);
    if (!boards.games) return NG_OUT_OF_MEMORY(error);
    const ng_status status = to_folder ? certify_to_folder(job, path, &runner, &boards, error)
                                       : certify_to_file(job, path, &runner.asked, &boards, error);
    free(boards.games);
    return status;
}
