/* Sets up a job, drives the solver through it, and replays each game before it is handed over. */
#include "base/compiler.h"
#include "base/digest.h"
#include "core/taxman/search/range.h"
#include "core/taxman/search/retraction.h"

#include <stdlib.h>
#include <string.h>

static ng_status check_job(const ng_taxman_job *job, ng_error *error) {
    NG_TRY(ng_taxman_check_size(job->first, NG_TAXMAN_SOLVE_LIMIT, "a search", error));
    NG_TRY(ng_taxman_check_size(job->last, NG_TAXMAN_SOLVE_LIMIT, "a search", error));
    if (job->first > job->last)
        return NG_FAIL(error, NG_BAD_INPUT, "the range of boards runs backward");
    if (job->after.count && (job->first != job->last || job->start.count))
        return NG_FAIL(error, NG_BAD_INPUT,
                       "a position in mid-game needs a single board, and no starting game");
    uint64_t score = 0;
    return ng_taxman_replay(job->first, job->start, NULL, &score, error);
}

static ng_status play_opening(ng_taxman_solver *solver, ng_error *error) {
    const uint32_t n = solver->job.first;
    uint32_t taken_by[NG_TAXMAN_SOLVE_LIMIT + 1];
    uint64_t score = 0;
    NG_TRY(ng_taxman_replay(n, solver->job.after, taken_by, &score, error));
    solver->played_score = (int64_t)score;
    solver->gone = calloc(n + 1, sizeof *solver->gone);
    if (!solver->gone) return NG_OUT_OF_MEMORY(error);
    for (uint32_t m = 1; m <= n; m++) solver->gone[m] = taken_by[m];
    return NG_OK;
}

static ng_status take_start(ng_taxman_solver *solver, ng_error *error) {
    const uint32_t n = solver->job.first;
    ng_taxman_record *const record = &solver->records[n];
    bool picks[NG_TAXMAN_SOLVE_LIMIT + 1] = {0};
    for (uint32_t i = 0; i < solver->job.start.count; i++) picks[solver->job.start.picks[i]] = true;
    if (ng_taxman_score(picks, n) <= record->score) return NG_OK;
    const int64_t bound = record->picks ? record->upper_bound : (int64_t)n * n;
    NG_TRY(ng_taxman_keep_game(record, n, picks, bound, error));
    if (record->score <= bound) return NG_OK;
    return NG_FAIL(
        error, NG_MISMATCH,
        "the starting game beats the checkpoint's bound of %" PRId64 "; please report this", bound);
}

ng_status ng_taxman_solver_init(ng_taxman_solver *solver, const ng_run *run, ng_error *error) {
    const ng_taxman_job *const job = &solver->job;
    ng_runner *const runner = &solver->runner;
    NG_TRY(ng_runner_init(runner, run, &ng_taxman_engine, solver, error));
    const uint64_t records = (uint64_t)(job->last - job->first + 1) * job->last * 2,
                   alone = ng_taxman_search_bytes(job->last, 1);
    NG_TRY(ng_runner_has_memory(runner, records + alone, error));
    solver->threads = (uint32_t)ng_min(runner->run.threads, (runner->run.memory - records) / alone);
    if (solver->threads < runner->run.threads)
        ng_runner_notice(runner, "there is memory for only %" PRIu32 " threads", solver->threads);
    if (job->after.count) NG_TRY(play_opening(solver, error));
    ng_taxman_board board;
    const ng_status status = ng_taxman_board_init(&board, job->last, solver->gone, error);
    solver->board = board;
    NG_TRY(status);
    solver->records = calloc(NG_TAXMAN_SOLVE_LIMIT + 1, sizeof *solver->records);
    return solver->records ? NG_OK : NG_OUT_OF_MEMORY(error);
}

void ng_taxman_solver_free(ng_taxman_solver *solver) {
    ng_taxman_records_free(solver->records);
    ng_taxman_board_free(&solver->board);
    free(solver->gone);
}

static ng_status set_up(ng_taxman_solver *solver, const ng_run *run, ng_error *error) {
    NG_TRY(ng_taxman_solver_init(solver, run, error));
    ng_runner *const runner = &solver->runner;
    const uint32_t n = solver->job.first;
    char name[80] = "taxman";
    if (solver->gone)
        snprintf(name, sizeof name, "taxman %" PRIu32 " from position %016" PRIx64, n,
                 ng_hash(solver->gone, n + 1));
    NG_TRY(ng_runner_attach(runner, name, error));
    if (runner->checkpoint)
        NG_TRY(ng_taxman_records_from_json(solver->records, ng_checkpoint_state(runner->checkpoint),
                                           error));
    return take_start(solver, error);
}

static ng_status make_result(const ng_taxman_solver *solver, uint32_t *moves,
                             ng_taxman_result *result, ng_error *error) {
    const uint32_t n = solver->next, played = solver->job.after.count;
    const ng_taxman_record *const record = &solver->records[n];
    const ng_taxman_board board = {n, solver->board.layers, solver->board.factors};
    if (played) memcpy(moves, solver->job.after.picks, played * sizeof *moves);
    ng_taxman_peeler peeler;
    const bool ready = ng_taxman_peeler_init(&peeler, &board);
    const uint32_t count =
        ready ? played + ng_taxman_order(&peeler, record->picks, moves + played) : 0;
    ng_taxman_peeler_free(&peeler);
    if (!ready) return NG_OUT_OF_MEMORY(error);
    *result =
        (ng_taxman_result){.n = n,
                           .moves = {moves, count},
                           .upper_bound = (uint64_t)(record->upper_bound + solver->played_score),
                           .nodes = record->nodes,
                           .proven = ng_taxman_is_proven(record)};
    if (ng_taxman_replay(n, result->moves, NULL, &result->score, NULL) == NG_OK &&
        result->score == (uint64_t)(record->score + solver->played_score) &&
        result->score <= result->upper_bound)
        return NG_OK;
    return NG_FAIL(error, NG_MISMATCH,
                   "the game found for board %" PRIu32
                   " does not replay to its score.\nThat is a fault in the hardware or in "
                   "numgames; please report it.",
                   n);
}

static ng_status solve_each(ng_taxman_solver *solver, ng_taxman_visitor *visit, void *context,
                            ng_error *error) {
    uint32_t moves[2 * NG_TAXMAN_SOLVE_LIMIT];
    for (solver->next = solver->job.first; solver->next <= solver->job.last; solver->next++) {
        const ng_status status = ng_runner_drive(&solver->runner, error);
        if (status != NG_OK && (status != NG_STOPPED || !solver->records[solver->next].picks))
            return status;
        ng_taxman_result result;
        NG_TRY(make_result(solver, moves, &result, error));
        if (!visit(context, &result) || status != NG_OK) return status;
    }
    return NG_OK;
}

ng_status ng_taxman_solve(const ng_taxman_job *job, const ng_run *run, ng_taxman_visitor *visit,
                          void *context, ng_error *error) {
    NG_REQUIRE(job && visit, error);
    NG_TRY(check_job(job, error));
    ng_taxman_solver solver = {.job = *job};
    ng_status status = set_up(&solver, run, error);
    if (status == NG_OK) status = solve_each(&solver, visit, context, error);
    if (status == NG_MISMATCH) {
        ng_taxman_retract_beaten(solver.records);
        solver.runner.unsaved = true;
    }
    ng_taxman_search_close(solver.search);
    solver.search = NULL;
    status = ng_runner_finish(&solver.runner, status, error);
    ng_taxman_solver_free(&solver);
    return status;
}
