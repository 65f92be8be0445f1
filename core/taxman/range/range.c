#include "core/taxman/range/range.h"

#include "base/compiler.h"
#include "core/taxman/reductions.h"
#include "core/taxman/replay.h"

#include <stdlib.h>
#include <string.h>

ng_status ng_taxman_check_job(const ng_taxman_job *job, ng_error *error) {
    if (job->first > job->last)
        return NG_FAIL(error, NG_BAD_INPUT, "the range of boards runs backward");
    NG_TRY(ng_taxman_check_size(job->first, NG_TAXMAN_SOLVE_LIMIT, "a search", error));
    NG_TRY(ng_taxman_check_size(job->last, NG_TAXMAN_SOLVE_LIMIT, "a search", error));
    if (job->after.count && (job->first != job->last || job->start.count))
        return NG_FAIL(error, NG_BAD_INPUT,
                       "a position in mid-game needs a single board, and no starting game");
    return NG_OK;
}

static ng_status play_opening(ng_taxman_range *range, ng_error *error) {
    const uint32_t n = range->job.last;
    uint32_t taken_by[NG_TAXMAN_SOLVE_LIMIT + 1];
    uint64_t score = 0;
    NG_TRY(ng_taxman_replay_without(range->removed, n, range->job.after, taken_by, &score, error));
    range->played_score = (int64_t)score;
    range->gone = NG_TAXMAN_ARRAY(&range->arena, bool, n + 1);
    if (!range->gone) return NG_OUT_OF_MEMORY(error);
    for (uint32_t m = 1; m <= n; m++)
        range->gone[m] = taken_by[m] || (range->removed && range->removed[m]);
    return NG_OK;
}

ng_status ng_taxman_range_init(ng_taxman_range *range, const ng_taxman_job *job,
                               const bool *removed, const ng_runner *runner, ng_error *error) {
    *range = (ng_taxman_range){.job = *job, .runner = runner, .removed = removed};
    const uint64_t records = (uint64_t)(job->last - job->first + 1) * job->last * 2;
    const uint64_t alone = ng_taxman_search_bytes(job->last, 1);
    NG_TRY(ng_runner_has_memory(runner, records + alone, error));
    range->threads = (uint32_t)ng_min(runner->run.threads, (runner->run.memory - records) / alone);
    if (range->threads < runner->run.threads)
        ng_runner_notice(runner, "there is memory for only %" PRIu32 " threads", range->threads);
    if (job->after.count || removed) NG_TRY(play_opening(range, error));
    NG_TRY(ng_taxman_board_init(&range->board, job->last, range->gone, &range->arena, error));
    range->records = calloc(NG_TAXMAN_SOLVE_LIMIT + 1, sizeof *range->records);
    range->costs = NG_TAXMAN_ARRAY(&range->arena, ng_taxman_pseudo_costs, 1);
    return range->records && range->costs ? NG_OK : NG_OUT_OF_MEMORY(error);
}

void ng_taxman_range_free(ng_taxman_range *range) {
    ng_taxman_records_free(range->records);
    ng_taxman_arena_free(&range->arena);
}

bool ng_taxman_is_finished(const ng_taxman_range *range, uint32_t n) {
    const ng_taxman_record *const record = &range->records[n];
    return ng_taxman_is_proven(record) &&
           (record->double_checked || !range->runner->run.double_check);
}

bool ng_taxman_follows(const ng_taxman_range *range, uint32_t n, bool *picks) {
    if (range->gone || !range->records[n - 1].picks) return false;
    memcpy(picks, range->records[n - 1].picks, n);
    const ng_taxman_board board = ng_taxman_board_up_to(range->board, n);
    return ng_taxman_extend_best_game(&board, picks);
}

ng_status ng_taxman_try_reduction(const ng_taxman_range *range, uint32_t n, ng_error *error) {
    ng_taxman_record *const record = &range->records[n];
    bool picks[NG_TAXMAN_SOLVE_LIMIT + 1];
    if (ng_taxman_is_proven(record) || !ng_taxman_follows(range, n, picks)) return NG_OK;
    const int64_t gap = record[-1].upper_bound - record[-1].score;
    return ng_taxman_improve_record(record, n, picks, ng_taxman_score(picks, n) + gap, error);
}

/* Once a game reaches the ceiling, only games that leave one of its given picks can be better. */
static ng_status use_ceiling(ng_taxman_search *search, int64_t last_bound, ng_error *error) {
    ng_taxman_ceiling ceiling;
    if (!ng_taxman_find_ceiling(&search->board, &ceiling) ||
        search->score < last_bound + ceiling.gain)
        return NG_OK;
    if (!ceiling.given_count) ng_taxman_search_limit(search, search->score);
    if (ng_taxman_search_is_done(search)) return NG_OK;
    ng_taxman_search_begin_pass_without(search, ceiling.given, ceiling.given_count);
    return search->pool.out_of_memory ? NG_OUT_OF_MEMORY(error) : NG_OK;
}

static bool has_pass_to_resume(const ng_taxman_record *record, const ng_taxman_search *search) {
    return record->open && (search->plain || record->target < search->upper_bound);
}

static ng_status follow_last_board(ng_taxman_search *search, const ng_taxman_record *record,
                                   ng_error *error) {
    const uint32_t n = search->board.n;
    bool picks[NG_TAXMAN_SOLVE_LIMIT + 1] = {0};
    memcpy(picks, record[-1].picks, n);
    ng_taxman_make_room_for(&search->root.finder.peeler, picks, n, search->root.branch);
    ng_taxman_search_offer(search, picks, n);
    ng_taxman_search_limit(search, record[-1].upper_bound + n);
    return has_pass_to_resume(record, search) ? NG_OK
                                              : use_ceiling(search, record[-1].upper_bound, error);
}

/* A proven board is searched again only to double-check it, and then only its game is used. So it
 * is for local search, whose passes must stay short. */
ng_status ng_taxman_open_search(const ng_taxman_range *range, ng_taxman_problem problem,
                                ng_taxman_start start, ng_taxman_search **opened, ng_error *error) {
    const ng_taxman_record *const record = &range->records[problem.n];
    problem.gone = range->gone;
    problem.costs = range->costs;
    problem.plain = ng_taxman_is_proven(record);
    NG_TRY(ng_taxman_search_open(opened, problem, error));
    ng_taxman_search *const search = *opened;
    if (start == NG_TAXMAN_AFRESH) return NG_OK;
    if (record->picks) ng_taxman_search_offer(search, record->picks, problem.n);
    if (problem.for_games) return NG_OK;
    search->fruitless_nodes = search->score == record->score ? record->fruitless_nodes : 0;
    if (!problem.plain) search->forecast = record->forecast;
    if (record->picks && !problem.plain) ng_taxman_search_limit(search, record->upper_bound);
    if (start == NG_TAXMAN_FROM_LAST_BOARD && !problem.plain && !range->gone && record[-1].picks)
        NG_TRY(follow_last_board(search, record, error));
    if (has_pass_to_resume(record, search))
        return ng_taxman_search_resume(search, record->target, record->open, error);
    if (problem.plain) ng_taxman_search_begin_pass(search, record->score);
    return NG_OK;
}

static ng_status update_open_record(ng_taxman_record *record, const ng_taxman_search *search,
                                    ng_error *error) {
    NG_TRY(ng_taxman_improve_record(record, search->board.n, search->best, search->upper_bound,
                                    error));
    if (search->for_games) return NG_OK;
    record->fruitless_nodes = search->fruitless_nodes;
    record->forecast = search->forecast;
    return NG_OK;
}

ng_status ng_taxman_update_record(ng_taxman_record *record, ng_taxman_search *search,
                                  ng_error *error) {
    /* The pass is outdated, and is listed afresh for each save. Local search leaves it be. */
    if (!search->for_games) ng_taxman_set_pass(record, 0, NULL);
    const uint64_t new_nodes = search->nodes - search->nodes_counted;
    record->nodes += new_nodes;
    if (search->for_games) record->fruitless_nodes += new_nodes;
    search->nodes_counted = search->nodes;
    if (!ng_taxman_is_proven(record)) return update_open_record(record, search, error);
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

/* No reduction leads to an odd board with three or more prime factors. */
static bool starts_chain(const ng_taxman_range *range, uint32_t n) {
    return n == range->next || (n % 2 && range->board.layers[n] > 2);
}

uint32_t ng_taxman_end_of_chain(const ng_taxman_range *range, uint32_t n) {
    do n++;
    while (n <= range->job.last && !starts_chain(range, n));
    return n;
}

ng_status ng_taxman_keep_open_branches(ng_taxman_record *record, int64_t target, json_t *open,
                                       ng_error *error) {
    ng_taxman_set_pass(record, target, open);
    return open ? NG_OK : NG_OUT_OF_MEMORY(error);
}

static ng_status search_until(ng_taxman_record *record, ng_taxman_search *search, double deadline,
                              ng_error *error) {
    NG_TRY(ng_taxman_search_run(search, deadline, error));
    NG_TRY(ng_taxman_update_record(record, search, error));
    if (!ng_taxman_is_in_pass(search)) return NG_OK;
    return ng_taxman_keep_open_branches(record, search->target, ng_taxman_search_list_open(search),
                                        error);
}

/* Finishes a board on this thread alone, unless that takes too long. */
static ng_status try_alone(const ng_taxman_range *range, uint32_t n, double deadline,
                           ng_error *error) {
    const bool follows = n == range->next || !starts_chain(range, n);
    if (follows) NG_TRY(ng_taxman_try_reduction(range, n, error));
    ng_taxman_record *const record = &range->records[n];
    const ng_taxman_start start = follows ? NG_TAXMAN_FROM_LAST_BOARD : NG_TAXMAN_FROM_RECORD;
    ng_status status = NG_OK;
    while (status == NG_OK && !ng_taxman_is_finished(range, n) && ng_seconds() < deadline) {
        ng_taxman_search *search = NULL;
        status = ng_taxman_open_search(range, (ng_taxman_problem){.n = n, .threads = 1}, start,
                                       &search, error);
        if (status == NG_OK && search) status = search_until(record, search, deadline, error);
        ng_taxman_search_close(search);
    }
    return status;
}

ng_list ng_taxman_open_chains(const ng_taxman_range *range) {
    ng_list chains = {0};
    for (uint32_t first = range->next, end = 0; first <= range->job.last; first = end) {
        end = ng_taxman_end_of_chain(range, first);
        uint32_t n = first;
        while (n < end && ng_taxman_is_finished(range, n)) n++;
        if (n < end) ng_list_add(&chains, first);
    }
    return chains;
}

/* `*is_hard` is set if a board is left unfinished. */
static ng_status work_on_chain(const ng_taxman_range *range, uint32_t first,
                               const ng_taxman_allowance *allowance, _Atomic bool *is_hard,
                               ng_error *error) {
    const uint32_t end = ng_taxman_end_of_chain(range, first);
    for (uint32_t n = first; n < end && !ng_runner_should_stop(range->runner); n++) {
        const double seconds = allowance->board_seconds;
        const ng_status status =
            try_alone(range, n, seconds > 0 ? ng_seconds() + seconds : allowance->deadline, error);
        if (status == NG_OK && ng_taxman_is_finished(range, n)) continue;
        *is_hard = true;
        return status;
    }
    return NG_OK;
}

ng_status ng_taxman_work_on_chains(const ng_taxman_range *range, const ng_list *chains,
                                   ng_taxman_allowance *allowance, ng_error *error) {
    _Atomic bool met_hard_board = false;
    ng_status status = chains->out_of_memory ? NG_OUT_OF_MEMORY(error) : NG_OK;
#pragma omp parallel for schedule(monotonic : dynamic) num_threads(range->threads)
    for (size_t i = 0; i < chains->count; i++) {
        if (met_hard_board || ng_seconds() >= allowance->deadline) continue;
        ng_error problem;
        const ng_status outcome =
            work_on_chain(range, (uint32_t)chains->items[i], allowance, &met_hard_board, &problem);
        if (outcome == NG_OK) continue;
#pragma omp critical(ng_taxman_failure)
        status = NG_FAIL(error, outcome, "%s", problem.message);
    }
    allowance->met_hard_board = met_hard_board;
    return status;
}
