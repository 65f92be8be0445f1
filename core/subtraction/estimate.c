/* Time and disk come from samples, and memory from each engine's own plan. */
#include "core/runtime/estimate.h"
#include "base/compiler.h"
#include "base/sized.h"
#include "core/runtime/journal.h"
#include "core/subtraction/check/nim_check.h"
#include "core/subtraction/cold.h"
#include "core/subtraction/cold/choice.h"
#include "core/subtraction/nim.h"
#include "core/subtraction/nim/engine.h"
#include "core/subtraction/nim/wheel.h"
#include "core/subtraction/period.h"

#include <math.h>

enum { CACHED_VALUES = 5000000 /* about where marking them slows down, by measurement */ };

static bool weigh_cold(void *context, const uint64_t *cold, size_t count) {
    ng_sample *const sample = context;
    sample->largest += count;
    uint8_t *const bytes = sample->wants_disk ? malloc(10 * count) : NULL;
    if (bytes)
        sample->disk_bytes +=
            ng_journal_entry_bytes(bytes, ng_sub_pack_gaps(bytes, *cold, cold, count));
    free(bytes);
    return true;
}

static bool weigh_values(void *context, const ng_sub_values *batch) {
    ng_sample *const sample = context;
    sample->largest = ng_max(sample->largest, batch->largest);
    if (sample->wants_disk)
        sample->disk_bytes +=
            ng_journal_entry_bytes(batch->values, batch->count * sizeof *batch->values);
    return true;
}

static ng_status run_sample(const void *context, ng_sample *sample, const ng_run *run,
                            ng_error *error) {
    const ng_sub_listing *const asked = context;
    if (asked->sequence != NG_SUB_LIST_COLD)
        return ng_sub_compute_nim(asked->game.set, sample->limit, run, weigh_values, sample, error);
    return ng_sub_compute_cold(ng_sub_task_for(asked->game, sample->limit), run, weigh_cold, sample,
                               error);
}

/* `largest` is the largest nim-value, or the count of cold positions. */
static ng_status plan_memory(const ng_sub_listing *asked, ng_runner *runner, uint64_t largest,
                             ng_estimate *estimate, ng_error *error) {
    const ng_sub_set *const set = asked->game.set;
    const ng_sub_partners others = {.shares = estimate->ranks, .threads = runner->run.threads};
    ng_sub_task task = ng_sub_task_for(asked->game, asked->limit);
    task.partners = estimate->ranks > 1 ? &others : NULL;
    const bool checks = runner->run.double_check;
    uint64_t bytes = 0;
    if (asked->sequence == NG_SUB_LIST_COLD) {
        const uint64_t listed = checks ? largest + ng_sub_estimate_members(set, task.limit) : 0;
        bytes = ng_sub_engine_for(set)->bytes(&task, runner->run.threads) + 8 * listed;
    } else {
        const ng_sub_nim_task nim = {set, task.limit, task.partners,
                                     ng_sub_nim_checker_bytes(set, checks ? task.limit : 0)};
        /* Samples can suggest more, but no value exceeds the number of moves. */
        const uint64_t possible = ng_min(ng_sub_estimate_members(set, task.limit), UINT16_MAX);
        NG_TRY(ng_sub_nim_bytes(&nim, runner, (uint32_t)ng_min(largest, possible), &bytes, error));
    }
    estimate->memory_bytes += bytes;
    return NG_OK;
}

/* For a sparse set, the work grows as the heaps times the moves, which short samples hide. Cold
 * positions thin out, and so save a little of that. */
static double least_exponent(const ng_sub_listing *asked) {
    const ng_sub_set *const set = asked->game.set;
    if (ng_sub_is_sieved(set) || ng_sub_is_dense(set, asked->limit)) return 1;
    const double moves = (double)ng_sub_estimate_members(set, asked->limit) + 1;
    const double fewer = (double)ng_sub_estimate_members(set, asked->limit / 64) + 1;
    return 1 + (asked->sequence == NG_SUB_LIST_COLD ? 0.85 : 1.05) * log(moves / fewer) / log(64);
}

/* An answer from a period takes as long as finding it, and four bytes for each heap looked at. */
static ng_status try_period(const ng_sub_listing *asked, ng_estimate *estimate, ng_run run,
                            ng_error *error) {
    if (asked->sequence != NG_SUB_LIST_COLD || asked->game.no_theorems) return NG_OK;
    const double started = ng_cpu_seconds();
    const bool may_use_theorem =
        !asked->game.misere && asked->limit > NG_SUB_QUICK && !run.double_check;
    run = (ng_run){.threads = 1, .stop = run.stop};
    ng_sub_pattern pattern;
    const ng_status status = ng_sub_try_period(&pattern, asked->game.set,
                                               asked->game.misere ? NG_SUB_MISERE : NG_SUB_NORMAL,
                                               asked->limit, &run, error);
    free(pattern.values);
    if (!pattern.found.period && !(may_use_theorem && ng_sub_cools_multiples_of_3(asked->game.set)))
        return status;
    estimate->seconds = ng_cpu_seconds() - started;
    estimate->memory_bytes += 4 * pattern.length;
    estimate->disk_bytes = 0;
    estimate->ranks = 1;
    return status;
}

ng_status ng_sub_estimate(const ng_sub_listing *listing, const ng_run *run, ng_estimate *estimate,
                          ng_error *error) {
    NG_REQUIRE(listing, error);
    ng_sub_listing asked;
    ng_runner runner;
    NG_TRY(ng_copy_sized(&asked, sizeof asked, listing, error));
    NG_REQUIRE(asked.game.set, error);
    NG_TRY(ng_estimate_begin(estimate, &runner, run, error));
    NG_TRY(try_period(&asked, estimate, runner.run, error));
    if (estimate->seconds >= 0) return NG_OK;
    NG_TRY(ng_sub_check_engine_limit(asked.limit, error));
    const ng_sub_task task = ng_sub_task_for(asked.game, asked.limit);
    ng_sub_job_name name = ng_sub_name_cold_job(&task);
    if (asked.sequence != NG_SUB_LIST_COLD)
        snprintf(name.text, sizeof name.text, NG_SUB_NIM_JOB, task.set->name);
    const double exponent = least_exponent(&asked);
    const bool reads_widely = asked.sequence != NG_SUB_LIST_COLD && exponent > 1;
    const ng_sampled_job job = {run_sample, &asked, name.text, asked.limit,
                                exponent,   1.6,    true,      reads_widely ? CACHED_VALUES : 0};
    uint64_t largest = 0;
    NG_TRY(ng_estimate_by_samples(estimate, &job, &runner, &largest, error));
    return plan_memory(&asked, &runner, largest, estimate, error);
}
