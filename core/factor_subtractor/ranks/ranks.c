/* The part of a table that a rank other than the leader holds. */
#include "core/factor_subtractor/engine.h"
#include "core/runtime/machine.h"

static ng_status set_up(ng_fs_engine *engine, ng_runner *runner, ng_team *team, const ng_run *run,
                        ng_error *error) {
    ng_fs_job job;
    team->receive(team, 0, &job, sizeof job);
    NG_TRY(ng_runner_init(runner, run, NULL, NULL, error));
    runner->run.threads = ng_granted_threads(runner->run.threads);
    ng_fs_plan plan;
    NG_TRY(ng_fs_make_plan(&plan, job.limit, &runner->run, job.compresses, error));
    return ng_fs_engine_init(engine, runner, plan, 0, job.compresses, error);
}

/* The leader hears of each failure, and decides what follows. */
void ng_fs_help(ng_team *team, const ng_run *run) {
    ng_runner runner;
    ng_fs_engine engine = {0};
    ng_error error;
    ng_fs_engine_join(&engine, team, set_up(&engine, &runner, team, run, &error), &error);
    for (ng_order order; (order = ng_team_next_order(team)).kind;) switch (order.kind) {
        case NG_FS_ORDER_START: ng_fs_engine_cut(&engine, order.value); break;
        case NG_FS_ORDER_KEEP: ng_fs_ranks_keep(&engine.ranks, order.value); break;
        case NG_FS_ORDER_LEND: ng_fs_ranks_lend(&engine.ranks, order.value); break;
        default: ng_fs_engine_step(&engine, &error);
        }
    ng_fs_engine_free(&engine);
}
