/* A range goes in batches, so that proofs appear as the run goes. In each, threads take whole
 * boards for a short time, and then all work together on any that is left. */
#include "drivers/cli/games/taxman/certify.h"

#include "base/compiler.h"
#include "core/runtime/runner.h"
#include "drivers/cli/games/taxman/folder.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BATCH = 256 /* boards */ };

/* A board that takes one thread longer is begun again. Waiting for it idles all the others. */
static double seconds_alone(uint32_t threads) { return fmax(5, 60.0 / threads); }

typedef struct {
    ng_taxman_visitor *print;
    void *context;
    uint32_t first, count;
    struct game {
        uint32_t picks[NG_TAXMAN_SOLVE_LIMIT / 2], count;
    } games[BATCH];
} batch;

static bool keep_game(void *context, const ng_taxman_result *result) {
    batch *const boards = context;
    struct game *const game = &boards->games[boards->count++];
    memcpy(game->picks, result->moves.picks, result->moves.count * sizeof *game->picks);
    game->count = result->moves.count;
    return boards->print(boards->context, result);
}

static bool write_bytes(void *out, const void *bytes, size_t size) {
    output_write(out, bytes, size);
    return output_ok(out);
}

/* Closes the file, which is put in place only if the proof is whole. */
static ng_status finish_file(output *file, const batch *boards, uint32_t index, const ng_run *run,
                             ng_status status, ng_error *error) {
    const struct game *const game = &boards->games[index];
    if (status == NG_OK)
        status =
            ng_taxman_certify(boards->first + index, (ng_taxman_moves){game->picks, game->count},
                              run, write_bytes, file, error);
    file->is_binary = true;
    /* If a write failed, the file knows why. */
    return output_close(file, output_ok(file) ? status : NG_OK, error);
}

static ng_status certify_to_file(request *asked, const ng_taxman_job *job, batch *boards,
                                 ng_error *error) {
    output file;
    NG_TRY(output_open(&file, asked->values[OPTION_CERTIFICATE], asked->run.checkpoint, error));
    const ng_status status =
        output_clashes(&file, &asked->rows.out)
            ? NG_FAIL(error, NG_BAD_INPUT, "the certificate and the results cannot both go to %s",
                      file.name)
            : ng_taxman_solve(job, &asked->run, keep_game, boards, error);
    return finish_file(&file, boards, 0, &asked->run, status, error);
}

static ng_status certify_if_missing(const char *folder, const batch *boards, uint32_t index,
                                    const ng_run *run, ng_error *error) {
    const folder_path path = certificate_path(folder, boards->first + index);
    if (access(path.text, F_OK) == 0) return NG_OK;
    output file;
    NG_TRY(output_open(&file, path.text, NULL, error));
    return finish_file(&file, boards, index, run, NG_OK, error);
}

/* A board that fails here, for whatever cause, is tried again with all threads, which says why. */
static void certify_easy_boards(const char *folder, const batch *boards, const ng_runner *runner) {
    const ng_run *const whole = &runner->run;
    const double most = seconds_alone(whole->threads);
#pragma omp parallel for schedule(dynamic) num_threads(whole->threads)
    for (uint32_t i = 0; i < boards->count; i++) {
        const double left = whole->started + whole->time_limit - ng_seconds();
        const ng_run alone = {.threads = 1,
                              .memory = whole->memory / whole->threads,
                              .stop = whole->stop,
                              .time_limit = whole->time_limit > 0 && left < most ? left : most};
        ng_error unwanted;
        if (!ng_runner_should_stop(runner))
            certify_if_missing(folder, boards, i, &alone, &unwanted);
    }
}

static ng_status certify_to_folder(request *asked, ng_taxman_job job, batch *boards,
                                   ng_error *error) {
    const char *const folder = asked->values[OPTION_CERTIFICATE];
    const uint32_t last = job.last;
    ng_runner runner;
    NG_TRY(ng_runner_init(&runner, &asked->run, NULL, NULL, error));
    if (!job.first || last > NG_TAXMAN_SOLVE_LIMIT)
        return NG_FAIL(error, NG_BAD_INPUT, "certificates are for boards from 1 to %d",
                       NG_TAXMAN_SOLVE_LIMIT);
    NG_TRY(folder_prepare(folder, job.first, last, error));
    if (!asked->run.checkpoint) asked->run.checkpoint = folder_checkpoint(folder);
    for (; job.first <= last && output_ok(&asked->rows.out);
         job.first += BATCH, job.start.count = 0) {
        job.last = (uint32_t)ng_min(job.first + BATCH - 1, last);
        boards->first = job.first;
        boards->count = 0;
        NG_TRY(ng_taxman_solve(&job, &asked->run, keep_game, boards, error));
        output_flush(&asked->rows.out);
        certify_easy_boards(folder, boards, &runner);
        for (uint32_t i = 0; i < boards->count; i++)
            NG_TRY(certify_if_missing(folder, boards, i, &asked->run, error));
    }
    return NG_OK;
}

ng_status solve_and_certify(request *asked, const ng_taxman_job *job, ng_taxman_visitor *print,
                            void *context, ng_error *error) {
    if (job->after.count || asked->values[OPTION_REMOVE])
        return NG_FAIL(
            error, NG_BAD_INPUT,
            "a certificate is for a full board, so it cannot go with --after or --remove");
    batch *const boards = calloc(1, sizeof *boards);
    if (!boards) return NG_OUT_OF_MEMORY(error);
    boards->print = print;
    boards->context = context;
    boards->first = job->first;
    const ng_status status = certifies_to_folder(asked)
                                 ? certify_to_folder(asked, *job, boards, error)
                                 : certify_to_file(asked, job, boards, error);
    free(boards);
    return status;
}
