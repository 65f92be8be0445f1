/* The leader sends out each batch of a sweep, or step of a search, and the ranks take its sets in
 * rotation. */
#include "core/subtraction/ranks/ranks.h"

#include "base/compiler.h"

#include <math.h>

enum { ORDER_BATCH = 1, ORDER_SEARCH };

/* One set can take minutes, so an order carries the milliseconds to the time limit; 0 for none. */
static void order(ng_team *team, uint64_t kind, const ng_run *run) {
    const double left = 1000 * (run->started + run->time_limit - ng_seconds());
    ng_team_order(team, kind, run->time_limit > 0 ? (uint64_t)fmin(fmax(ceil(left), 1), 1e15) : 0);
}

static ng_status solve_share(ng_team *team, ng_sub_batch *batch, const ng_runner *runner,
                             size_t *reached, ng_error *error) {
    const ng_status status =
        batch->periods ? ng_sub_solve_batch(batch, team->rank, team->size, runner, reached, error)
                       : NG_OUT_OF_MEMORY(error);
    NG_TRY(ng_team_agree(team, status, error));
    const size_t *const all = ng_team_gather(team, reached, sizeof *reached);
    for (uint32_t rank = 0; rank < team->size; rank++) *reached = ng_min(*reached, all[rank]);
    return NG_OK;
}

ng_status ng_sub_ranks_solve_batch(ng_team *team, ng_sub_batch *batch, const ng_runner *runner,
                                   size_t *reached, ng_error *error) {
    if (!team) return ng_sub_solve_batch(batch, 0, 1, runner, reached, error);
    order(team, ORDER_BATCH, &runner->run);
    ng_team_tell_others(team, &batch->task, sizeof batch->task);
    ng_team_tell_list(team, &batch->sets.members);
    ng_team_tell_list(team, &batch->sets.ends);
    if (batch->task.is_check)
        ng_team_tell_others(team, batch->periods, batch->task.end * sizeof *batch->periods);
    NG_TRY(solve_share(team, batch, runner, reached, error));
    ng_bytes message = {0};
    for (uint32_t rank = 1; !batch->task.is_check && rank < team->size; rank++) {
        const ng_sub_both_periods *found = (const void *)ng_team_receive(team, rank, &message).data;
        for (size_t i = rank; i < *reached; i += team->size) batch->periods[i] = *found++;
    }
    ng_bytes_free(&message);
    return NG_OK;
}

static void help_with_batch(ng_team *team, const ng_runner *runner) {
    ng_sub_batch batch;
    team->receive(team, 0, &batch.task, sizeof batch.task);
    batch.sets.members = ng_team_receive_list(team, 0);
    batch.sets.ends = ng_team_receive_list(team, 0);
    batch.periods = batch.task.is_check ? (void *)ng_team_receive_list(team, 0).items
                                        : calloc(batch.task.end, sizeof *batch.periods);
    size_t reached = 0;
    ng_error error;
    if (solve_share(team, &batch, runner, &reached, &error) == NG_OK && !batch.task.is_check) {
        ng_bytes message = {0};
        for (size_t i = team->rank; i < reached; i += team->size)
            ng_bytes_add(&message, &batch.periods[i], sizeof *batch.periods);
        ng_team_send(team, 0, &message);
        ng_bytes_free(&message);
    }
    free(batch.periods);
    ng_sub_sets_free(&batch.sets);
}

static ng_status search_share(ng_team *team, ng_sub_search *search, const ng_runner *runner,
                              ng_error *error) {
    const ng_status status = ng_sub_search_share(search, team->rank, team->size, runner, error);
    NG_TRY(ng_team_agree(team, status, error));
    const ng_sub_search *const all = ng_team_gather(team, search, sizeof *search);
    for (const ng_sub_search *each = all; each < all + team->size; each++) {
        if (ng_sub_beats(each->record, search->record)) search->record = each->record;
        search->end = ng_min(search->end, each->end);
    }
    return NG_OK;
}

ng_status ng_sub_ranks_search(ng_team *team, ng_sub_search *search, const ng_runner *runner,
                              ng_error *error) {
    if (!team) return ng_sub_search_share(search, 0, 1, runner, error);
    order(team, ORDER_SEARCH, &runner->run);
    ng_team_tell_others(team, search, sizeof *search);
    return search_share(team, search, runner, error);
}

static void help_with_search(ng_team *team, const ng_runner *runner) {
    ng_sub_search search;
    team->receive(team, 0, &search, sizeof search);
    search_share(team, &search, runner, &(ng_error){0});
}

static void serve(ng_team *team, const ng_run *run) {
    ng_runner runner;
    ng_error error;
    ng_team_agree(team, ng_runner_init(&runner, run, NULL, NULL, &error), &error);
    runner.run.stop = team->stop;
    for (ng_order given; (given = ng_team_next_order(team)).kind;) {
        runner.run.started = ng_seconds();
        runner.run.time_limit = (double)given.value / 1000;
        (given.kind == ORDER_BATCH ? help_with_batch : help_with_search)(team, &runner);
    }
}

const ng_role ng_sub_periods_role = {"periods", serve};
