/* The engine for a range of boards. Easy boards go to threads whole, and a hard one is shared by
 * all of them, for a turn. Each game is replayed before it is handed over. */
#include "base/compiler.h"
#include "base/digest.h"
#include "base/system/duration.h"
#include "core/runtime/estimate.h"
#include "core/taxman/range/range.h"
#include "core/taxman/range/retraction.h"
#include "core/taxman/range/store.h"
#include "core/taxman/range/turns.h"
#include "core/taxman/ranks/ranks.h"
#include "core/taxman/replay.h"

#include <stdlib.h>
#include <string.h>

static const double slice = 0.1; /* seconds: one step, and the most that an easy board may take */

typedef struct {
    ng_runner runner;
    ng_taxman_range range;
    ng_taxman_store store;
    ng_taxman_turn turn;
    ng_taxman_shared_search shared; /* its search is that turn's, or NULL between turns */
    double search_started;
    bool boards_are_hard;
} solver_state;

static ng_status work_on_easy_boards(solver_state *solver, ng_error *error) {
    ng_list chains = ng_taxman_open_chains(&solver->range);
    ng_taxman_allowance allowance = {.deadline = ng_seconds() + 2 * slice, .board_seconds = slice};
    const ng_status status = ng_taxman_work_on_chains(&solver->range, &chains, &allowance, error);
    solver->boards_are_hard = allowance.met_hard_board;
    ng_list_free(&chains);
    return status;
}

static ng_status begin_turn(solver_state *solver, ng_error *error) {
    const ng_taxman_range *const range = &solver->range;
    NG_TRY(ng_taxman_choose_turn(range, &solver->turn, error));
    if (ng_taxman_is_finished(range, range->next)) return NG_OK;
    const ng_taxman_record *const record = &range->records[solver->turn.n];
    /* Local search that is taken up again must try other neighbourhoods. */
    const ng_taxman_problem problem = {.n = solver->turn.n,
                                       .for_games = solver->turn.for_games,
                                       .threads = range->threads,
                                       .seed = record->fruitless_nodes + record->nodes};
    solver->search_started = ng_seconds();
    const ng_taxman_start start =
        solver->turn.afresh ? NG_TAXMAN_AFRESH : NG_TAXMAN_FROM_LAST_BOARD;
    NG_TRY(ng_taxman_open_search(range, problem, start, &solver->shared.search, error));
    return ng_taxman_distribute_search(&solver->shared, range->gone, &solver->runner, error);
}

static ng_status keep_open_branches(const solver_state *solver, ng_error *error) {
    const ng_taxman_search *const search = solver->shared.search;
    if (!search || !ng_taxman_is_in_pass(search)) return NG_OK;
    return ng_taxman_keep_open_branches(&solver->range.records[solver->turn.n], search->target,
                                        ng_taxman_list_shared_branches(&solver->shared), error);
}

static ng_status go_on_with_turn(solver_state *solver, ng_error *error) {
    ng_taxman_record *const record = &solver->range.records[solver->turn.n];
    const bool was_proven = ng_taxman_is_proven(record);
    NG_TRY(ng_taxman_run_shared_search(&solver->shared, ng_seconds() + slice, error));
    NG_TRY(ng_taxman_update_record(record, solver->shared.search, error));
    if (ng_taxman_is_proven(record) == was_proven &&
        !ng_taxman_turn_is_over(&solver->turn, solver->shared.search))
        return NG_OK;
    if (!ng_taxman_is_proven(record)) NG_TRY(keep_open_branches(solver, error));
    solver->boards_are_hard = ng_seconds() - solver->search_started > slice / 2;
    ng_taxman_end_shared_search(&solver->shared);
    return NG_OK;
}

static ng_status advance(void *state, ng_error *error) {
    solver_state *const solver = state;
    ng_taxman_range *const range = &solver->range;
    const uint32_t n = range->next;
    const ng_taxman_record *const record = &range->records[n];
    if (!ng_taxman_is_proven(record)) NG_TRY(ng_runner_may_write(&solver->runner, error));
    if (solver->shared.search) return go_on_with_turn(solver, error);
    NG_TRY(ng_taxman_try_reduction(range, n, error));
    if (ng_taxman_is_finished(range, n)) return NG_OK;
    if (ng_taxman_goes_in_order(range) && ng_taxman_has_chains_for_all_ranks(range))
        return ng_taxman_distribute_chains(range, error);
    if (range->threads > 1 && n < range->job.last && !solver->boards_are_hard && !record->picks)
        return work_on_easy_boards(solver, error);
    return begin_turn(solver, error);
}

static bool is_ready(const void *state) {
    const ng_taxman_range *const range = &((const solver_state *)state)->range;
    return ng_taxman_is_finished(range, range->next);
}

/* The bound comes last, since a narrow terminal cuts the line. */
static void describe(const void *state, ng_progress *progress) {
    const solver_state *const solver = state;
    const ng_taxman_search *const search = solver->shared.search;
    char *const text = progress->detail;
    if (!search || !search->nodes) {
        snprintf(text, sizeof progress->detail, "board %" PRIu32, solver->range.next);
        return;
    }
    const ng_taxman_record *const record = &solver->range.records[solver->turn.n];
    const int64_t bound = search->plain ? search->upper_bound : record->upper_bound;
    const int64_t gap = search->root.bound - record->score;
    const double rate = (double)search->nodes / (ng_seconds() - solver->search_started);
    const double left = ng_taxman_nodes_left(
        search->for_games ? record->forecast : search->forecast, record->score);
    char time[48] = "";
    if (left > 0)
        snprintf(time, sizeof time, "about %s left, ", ng_format_duration(left / rate).text);
    snprintf(text, sizeof progress->detail,
             "%sboard %" PRIu32 ": score %" PRId64 ", %d%% of gap closed, %sbound %" PRId64,
             search->plain ? "checking " : "", solver->turn.n,
             record->score + solver->range.played_score,
             gap > 0 ? (int)(100 * (search->root.bound - bound) / gap) : 100, time,
             bound + solver->range.played_score);
}

static ng_status save(void *state, ng_error *error) {
    solver_state *const solver = state;
    NG_TRY(keep_open_branches(solver, error));
    ng_progress progress = {0};
    describe(solver, &progress);
    return ng_taxman_store_save(&solver->store, solver->shared.search ? progress.detail : NULL,
                                error);
}

static ng_status take_start(solver_state *solver, ng_error *error) {
    const uint32_t n = solver->range.job.first;
    ng_taxman_record *const record = &solver->range.records[n];
    bool picks[NG_TAXMAN_SOLVE_LIMIT + 1] = {0};
    for (uint32_t i = 0; i < solver->range.job.start.count; i++)
        picks[solver->range.job.start.picks[i]] = true;
    if (!solver->range.job.start.count) return NG_OK;
    return ng_taxman_improve_record(record, n, picks, (int64_t)n * n, error);
}

/* Removals alone are named by their list, so that one checkpoint serves any boards. */
static void name_job(const ng_taxman_range *range, char *name, size_t room) {
    uint32_t n = range->job.last;
    if (range->job.after.count) {
        snprintf(name, room, "taxman %" PRIu32 " from position %016" PRIx64, n,
                 ng_hash(range->gone, n + 1));
    } else if (range->removed) {
        while (!range->removed[n]) n--;
        snprintf(name, room, "taxman without %016" PRIx64, ng_hash(range->removed, n + 1));
    } else {
        snprintf(name, room, "taxman");
    }
}

static ng_status set_up(solver_state *solver, const ng_taxman_job *job, const bool *removed,
                        const ng_run *run, ng_error *error) {
    static const ng_engine engine = {advance, is_ready, save, describe};
    ng_runner *const runner = &solver->runner;
    uint64_t score = 0;
    NG_TRY(ng_taxman_replay_without(removed, job->first, job->start, NULL, &score, error));
    NG_TRY(ng_runner_init(runner, run, &engine, solver, error));
    NG_TRY(ng_taxman_range_init(&solver->range, job, removed, runner, error));
    char name[80];
    name_job(&solver->range, name, sizeof name);
    NG_TRY(ng_runner_attach(runner, name, error));
    NG_TRY(ng_taxman_store_open(&solver->store, runner, solver->range.records, error));
    return take_start(solver, error);
}

static ng_status make_result(const solver_state *solver, uint32_t *moves, ng_taxman_result *result,
                             ng_error *error) {
    const uint32_t n = solver->range.next;
    const uint32_t played = solver->range.job.after.count;
    const ng_taxman_record *const record = &solver->range.records[n];
    const ng_taxman_board board = ng_taxman_board_up_to(solver->range.board, n);
    if (played) memcpy(moves, solver->range.job.after.picks, played * sizeof *moves);
    ng_taxman_arena arena = {0};
    ng_taxman_peeler peeler;
    ng_taxman_peeler_init(&peeler, &board, &arena);
    const bool ready = !arena.out_of_memory;
    const uint32_t count =
        ready ? played + ng_taxman_order(&peeler, record->picks, moves + played) : 0;
    ng_taxman_arena_free(&arena);
    if (!ready) return NG_OUT_OF_MEMORY(error);
    *result = (ng_taxman_result){.n = n,
                                 .moves = {moves, count},
                                 .upper_bound =
                                     (uint64_t)(record->upper_bound + solver->range.played_score),
                                 .nodes = record->nodes,
                                 .proven = ng_taxman_is_proven(record)};
    const ng_status status = ng_taxman_replay_without(solver->range.removed, n, result->moves, NULL,
                                                      &result->score, error);
    if (status == NG_NO_MEMORY) return status;
    if (status == NG_OK &&
        result->score == (uint64_t)(record->score + solver->range.played_score) &&
        result->score <= result->upper_bound)
        return NG_OK;
    return NG_FAIL(error, NG_MISMATCH,
                   "the game found for board %" PRIu32
                   " does not replay to its score.\nThat is a fault in the hardware or in "
                   "numgames; please report it.",
                   n);
}

static ng_status solve_each(solver_state *solver, ng_taxman_visitor *visit, void *context,
                            ng_error *error) {
    uint32_t moves[2 * NG_TAXMAN_SOLVE_LIMIT];
    ng_taxman_range *const range = &solver->range;
    ng_status status = NG_OK;
    for (range->next = range->job.first; range->next <= range->job.last; range->next++) {
        if (status == NG_OK) status = ng_runner_drive(&solver->runner, error);
        if (status != NG_OK && (status != NG_STOPPED || !range->records[range->next].picks)) break;
        ng_taxman_result result;
        NG_TRY(make_result(solver, moves, &result, error));
        const bool lacks_double_check = result.proven && !ng_taxman_is_finished(range, range->next);
        if (!visit(context, &result) || lacks_double_check) break;
    }
    return status;
}

ng_status ng_taxman_solve(const ng_taxman_job *job, const ng_run *run, ng_taxman_visitor *visit,
                          void *context, ng_error *error) {
    NG_REQUIRE(job && visit, error);
    NG_TRY(ng_taxman_check_job(job, error));
    bool *removed = NULL;
    const ng_taxman_setup largest = {
        .n = job->last, .removed = job->removed, .removed_count = job->removed_count};
    NG_TRY(ng_taxman_mark_removed(largest, &removed, error));
    solver_state solver = {0};
    ng_status status = set_up(&solver, job, removed, run, error);
    if (status == NG_OK) status = solve_each(&solver, visit, context, error);
    if (status == NG_MISMATCH) {
        ng_taxman_retract_beaten(solver.range.records);
        solver.runner.unsaved = true;
    }
    ng_taxman_end_shared_search(&solver.shared);
    status = ng_runner_finish(&solver.runner, status, error);
    ng_journal_close(&solver.store.journal);
    ng_taxman_range_free(&solver.range);
    free(removed);
    return status;
}

ng_status ng_taxman_estimate(const ng_taxman_job *job, const ng_run *run, ng_estimate *estimate,
                             ng_error *error) {
    enum { RECORD_BYTES = 100 /* beside its picks */, OPEN_BYTES = 1 << 12 /* for each thread */ };
    NG_REQUIRE(job, error);
    ng_runner runner;
    NG_TRY(ng_estimate_begin(estimate, &runner, run, error));
    NG_TRY(ng_taxman_check_job(job, error));
    const uint64_t boards = job->last - job->first + 1;
    const uint64_t threads = runner.run.threads;
    estimate->memory_bytes +=
        boards * job->last * 2 + threads * ng_taxman_search_bytes(job->last, 1);
    if (runner.run.checkpoint)
        estimate->disk_bytes = boards * (job->last / 4 + RECORD_BYTES) +
                               threads * ng_max(estimate->ranks, 1) * OPEN_BYTES;
    return NG_OK;
}
