#include "core/taxman/search/range.h"

#include "core/taxman/ranks/ranks.h"
#include "core/taxman/reductions.h"

#include <stdlib.h>
#include <string.h>

static const double slice = 0.1; /* seconds: one step, and the most that an easy board may take */

bool ng_taxman_is_finished(const ng_taxman_solver *solver, uint32_t n) {
    const ng_taxman_record *const record = &solver->records[n];
    return ng_taxman_is_proven(record) &&
           (record->double_checked || !solver->runner.run.double_check);
}

static ng_status try_shortcut(const ng_taxman_solver *solver, uint32_t n, ng_error *error) {
    ng_taxman_record *const record = &solver->records[n];
    if (solver->gone || ng_taxman_is_proven(record) || !ng_taxman_is_proven(record - 1))
        return NG_OK;
    bool picks[NG_TAXMAN_SOLVE_LIMIT + 1], extended = false;
    memcpy(picks, record[-1].picks, n);
    const ng_taxman_board board = {n, solver->board.layers, solver->board.factors};
    NG_TRY(ng_taxman_extend_best_game(&board, picks, &extended, error));
    return extended ? ng_taxman_keep_game(record, n, picks, ng_taxman_score(picks, n), error)
                    : NG_OK;
}

/* A proven board is searched again only to double-check it, and then nothing but its game is used.
 */
static ng_status open_search(const ng_taxman_solver *solver, ng_taxman_problem problem,
                             bool from_last_board, ng_taxman_search **opened, ng_error *error) {
    const ng_taxman_record *const record = &solver->records[problem.n];
    problem.gone = solver->gone;
    problem.plain = ng_taxman_is_proven(record);
    NG_TRY(ng_taxman_search_open(opened, problem, error));
    ng_taxman_search *const search = *opened;
    if (record->picks) ng_taxman_search_offer(search, record->picks, problem.n);
    if (record->picks && !problem.plain) ng_taxman_search_limit(search, record->upper_bound);
    if (from_last_board && !problem.plain && !solver->gone && record[-1].picks) {
        ng_taxman_search_offer(search, record[-1].picks, problem.n - 1);
        ng_taxman_search_limit(search, record[-1].upper_bound + problem.n);
    }
    if (record->open) return ng_taxman_search_resume(search, record->target, record->open, error);
    if (problem.plain) ng_taxman_search_begin_pass(search, record->score);
    return NG_OK;
}

/* Searches until the deadline, and brings the record up to date. */
static ng_status work_on(ng_taxman_record *record, ng_taxman_search *search, double deadline,
                         ng_error *error) {
    NG_TRY(ng_taxman_run_jointly(search, deadline, error));
    json_decref(record->open); /* outdated, and listed afresh for each save */
    record->open = NULL;
    record->nodes += search->nodes - search->nodes_counted;
    search->nodes_counted = search->nodes;
    if (!ng_taxman_is_proven(record))
        return ng_taxman_keep_game(record, search->board.n, search->best, search->upper_bound,
                                   error);
    if (search->score > record->score) {
        const int64_t claimed = record->score;
        NG_TRY(ng_taxman_keep_game(record, search->board.n, search->best, claimed, error));
        return NG_FAIL(error, NG_MISMATCH,
                       "the double check of board %" PRIu32 " scored %" PRId64
                       ", above the proven %" PRId64
                       ".\nThat is a fault in the hardware or in numgames; please report it.",
                       search->board.n, record->score, claimed);
    }
    record->double_checked = ng_taxman_search_is_done(search);
    return NG_OK;
}

/* No shortcut leads to an odd board with three or more prime factors. */
bool ng_taxman_starts_chain(const ng_taxman_solver *solver, uint32_t n) {
    return n == solver->next || (n % 2 && solver->board.layers[n] > 2);
}

uint32_t ng_taxman_end_of_chain(const ng_taxman_solver *solver, uint32_t n) {
    do n++;
    while (n <= solver->job.last && !ng_taxman_starts_chain(solver, n));
    return n;
}

static ng_status keep_open_branches(ng_taxman_record *record, const ng_taxman_search *search,
                                    ng_error *error) {
    if (search->phase != NG_TAXMAN_PROVING || ng_taxman_search_is_done(search)) return NG_OK;
    json_decref(record->open);
    record->target = search->target;
    record->open = ng_taxman_list_open_jointly(search);
    return record->open ? NG_OK : NG_OUT_OF_MEMORY(error);
}

/* Finishes a board on this thread alone, unless that takes too long. */
static ng_status try_alone(const ng_taxman_solver *solver, uint32_t n, double deadline,
                           ng_error *error) {
    const bool follows = n == solver->next || !ng_taxman_starts_chain(solver, n);
    if (follows) NG_TRY(try_shortcut(solver, n, error));
    ng_taxman_record *const record = &solver->records[n];
    ng_status status = NG_OK;
    while (status == NG_OK && !ng_taxman_is_finished(solver, n) && ng_seconds() < deadline) {
        ng_taxman_search *search = NULL;
        status =
            open_search(solver, (ng_taxman_problem){.n = n, .threads = 1}, follows, &search, error);
        if (status == NG_OK && search) status = work_on(record, search, deadline, error);
        if (status == NG_OK && search) status = keep_open_branches(record, search, error);
        ng_taxman_search_close(search);
    }
    return status;
}

ng_status ng_taxman_work_on_chain(const ng_taxman_solver *solver, uint32_t first, double deadline,
                                  ng_error *error) {
    const uint32_t end = ng_taxman_end_of_chain(solver, first);
    for (uint32_t n = first; n < end && ng_seconds() < deadline; n++)
        NG_TRY(try_alone(solver, n, deadline, error));
    return NG_OK;
}

static ng_status deal_out_chains(ng_taxman_solver *solver, ng_error *error) {
    const double deadline = ng_seconds() + 2 * slice;
    _Atomic uint32_t cursor = solver->next;
    _Atomic bool met_hard_board = false;
    ng_status status = NG_OK;
#pragma omp parallel num_threads(solver->threads)
    for (uint32_t n;
         !met_hard_board && ng_seconds() < deadline && (n = cursor++) <= solver->job.last;) {
        if (!ng_taxman_starts_chain(solver, n)) continue;
        do {
            ng_error problem;
            const ng_status outcome = try_alone(solver, n, ng_seconds() + slice, &problem);
            if (outcome != NG_OK) {
#pragma omp critical(ng_taxman_failure)
                status = NG_FAIL(error, outcome, "%s", problem.message);
            }
            if (outcome != NG_OK || !ng_taxman_is_finished(solver, n)) met_hard_board = true;
        } while (ng_taxman_is_finished(solver, n) && ++n <= solver->job.last &&
                 !ng_taxman_starts_chain(solver, n) && !ng_runner_should_stop(&solver->runner));
    }
    solver->boards_are_hard = met_hard_board;
    return status;
}

static ng_status advance(void *state, ng_error *error) {
    ng_taxman_solver *const solver = state;
    const uint32_t n = solver->next;
    if (!ng_taxman_is_proven(&solver->records[n]))
        NG_TRY(ng_runner_may_write(&solver->runner, error));
    if (!solver->search) {
        NG_TRY(try_shortcut(solver, n, error));
        if (ng_taxman_is_finished(solver, n)) return NG_OK;
        if (ng_taxman_has_chains_for_all(solver)) return ng_taxman_deal_to_ranks(solver, error);
        if (solver->threads > 1 && n < solver->job.last && !solver->boards_are_hard &&
            !solver->records[n].picks)
            return deal_out_chains(solver, error);
        solver->search_started = ng_seconds();
        ng_taxman_search *search = NULL;
        const ng_status status = open_search(
            solver, (ng_taxman_problem){.n = n, .threads = solver->threads}, true, &search, error);
        solver->search = search;
        NG_TRY(status);
        NG_TRY(ng_taxman_share_search(search, solver->gone, &solver->runner, error));
    }
    NG_TRY(work_on(&solver->records[n], solver->search, ng_seconds() + slice, error));
    if (!ng_taxman_search_is_done(solver->search)) return NG_OK;
    solver->boards_are_hard = ng_seconds() - solver->search_started > slice / 2;
    ng_taxman_search_close(solver->search);
    solver->search = NULL;
    return NG_OK;
}

static bool is_ready(const void *state) {
    const ng_taxman_solver *const solver = state;
    return ng_taxman_is_finished(solver, solver->next);
}

static ng_status save(void *state, ng_error *error) {
    const ng_taxman_solver *const solver = state;
    if (solver->search)
        NG_TRY(keep_open_branches(&solver->records[solver->next], solver->search, error));
    return ng_checkpoint_commit(solver->runner.checkpoint,
                                ng_taxman_records_to_json(solver->records), error);
}

static void describe(const void *state, ng_progress *progress) {
    const ng_taxman_solver *const solver = state;
    const ng_taxman_search *const search = solver->search;
    if (!search)
        snprintf(progress->detail, sizeof progress->detail, "board %" PRIu32, solver->next);
    else
        snprintf(progress->detail, sizeof progress->detail,
                 "%s %" PRIu32 ": score %" PRId64 ", bound %" PRId64 ", %" PRIu64 " nodes",
                 ng_taxman_is_proven(&solver->records[solver->next]) ? "checking board" : "board",
                 solver->next, search->score + solver->played_score,
                 search->upper_bound + solver->played_score, search->nodes);
}

const ng_engine ng_taxman_engine = {advance, is_ready, save, describe};
