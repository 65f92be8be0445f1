/* The leader sends out each batch of sets, and the ranks take them in rotation. */
#include "core/subtraction/ranks/ranks.h"

#include "base/compiler.h"

enum { ORDER_BATCH = 1 };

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
    ng_team_order(team, ORDER_BATCH, batch->limit);
    ng_team_tell_list(team, &batch->sets.members);
    ng_team_tell_list(team, &batch->sets.ends);
    NG_TRY(solve_share(team, batch, runner, reached, error));
    ng_bytes message = {0};
    for (uint32_t rank = 1; rank < team->size; rank++) {
        const ng_sub_both_periods *found = (const void *)ng_team_receive(team, rank, &message).data;
        for (size_t i = rank; i < *reached; i += team->size) batch->periods[i] = *found++;
    }
    ng_bytes_free(&message);
    return NG_OK;
}

static void help_with_batch(ng_team *team, const ng_runner *runner, uint64_t limit) {
    ng_sub_batch batch = {.limit = limit};
    batch.sets.members = ng_team_receive_list(team, 0);
    batch.sets.ends = ng_team_receive_list(team, 0);
    batch.periods = calloc(batch.sets.ends.count, sizeof *batch.periods);
    size_t reached = 0;
    ng_error error;
    if (solve_share(team, &batch, runner, &reached, &error) == NG_OK) {
        ng_bytes message = {0};
        for (size_t i = team->rank; i < reached; i += team->size)
            ng_bytes_add(&message, &batch.periods[i], sizeof *batch.periods);
        ng_team_send(team, 0, &message);
        ng_bytes_free(&message);
    }
    free(batch.periods);
    ng_sub_sets_free(&batch.sets);
}

static void serve(ng_team *team, const ng_run *run) {
    ng_runner runner;
    ng_error error;
    ng_team_agree(team, ng_runner_init(&runner, run, NULL, NULL, &error), &error);
    runner.run.stop = team->stop;
    for (ng_order order; (order = ng_team_next_order(team)).kind;)
        help_with_batch(team, &runner, order.value);
}

const ng_role ng_sub_sweep_role = {"periods", serve};
