#include "core/runtime/estimate.h"
#include "base/compiler.h"
#include "core/factor_subtractor/plan.h"
#include "numgames/factor_subtractor.h"

static ng_status run_sample(const void *context, ng_sample *sample, const ng_run *run,
                            ng_error *error) {
    (void)context;
    ng_fs_table *table = NULL;
    uint64_t count = 0;
    NG_TRY(ng_fs_open(&table, sample->limit, run, error));
    const ng_status status = ng_fs_count(table, 0, sample->limit, 1, &count, error);
    ng_fs_close(table, NULL);
    return status;
}

ng_status ng_fs_estimate(uint64_t limit, const ng_run *run, ng_estimate *estimate,
                         ng_error *error) {
    ng_runner runner;
    NG_TRY(ng_estimate_begin(estimate, &runner, run, error));
    NG_TRY(ng_fs_check_limit(limit, error));
    /* A number costs about twice as much at 10^11 as at 10^8. */
    const ng_sampled_job job = {run_sample, NULL, "factor-subtractor", limit, 1.08, 1.08, true, 0};
    NG_TRY(ng_estimate_by_samples(estimate, &job, &runner, NULL, error));
    estimate->memory_bytes =
        ng_fs_planned_bytes(limit, &runner.run, runner.asked.memory, estimate->ranks);
    if (!runner.run.checkpoint) return NG_OK;
    uint64_t saved = 0;
    NG_TRY(ng_checkpoint_peek(runner.run.checkpoint, job.job, "decided_below", &saved, error));
    const uint64_t segments = limit / NG_FS_SEGMENT + 1;
    estimate->disk_bytes = ng_fs_archive_bytes(segments - ng_min(segments, saved / NG_FS_SEGMENT));
    return NG_OK;
}
