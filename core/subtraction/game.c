/* Turns a caller's game into a task, to open its table or to predict what that will need. */
#include "base/compiler.h"
#include "core/subtraction/nim/wheel.h"
#include "core/subtraction/period.h"
#include "core/table/sample.h"

#include <math.h>

enum { CACHED_VALUES = 5000000 /* about where marking them slows down, by measurement */ };

static ng_status make_task(ng_sub_task *task, const ng_sub_game *game, uint64_t limit,
                           ng_error *error) {
    if (game->misere && game->nim_values)
        return NG_FAIL(error, NG_BAD_INPUT,
                       "nim-values, which several heaps need too, are only for normal play");
    const bool may_pair = !game->misere && !game->nim_values && !game->no_theorems;
    *task = (ng_sub_task){.set = game->set,
                          .limit = limit,
                          .misere = game->misere,
                          .paired = may_pair && ng_sub_pairs_up(game->set),
                          .nim_values = game->nim_values};
    return NG_OK;
}

ng_status ng_sub_open(ng_table **table, const ng_sub_game *game, uint64_t limit, const ng_run *run,
                      ng_error *error) {
    NG_REQUIRE(table && game && game->set, error);
    *table = NULL;
    ng_sub_task task;
    NG_TRY(make_task(&task, game, limit, error));
    return ng_sub_open_task(table, &task, game->no_theorems ? NULL : ng_sub_try_period, limit, run,
                            error);
}

static ng_status run_sample(const void *task, ng_sample *sample, const ng_run *run,
                            ng_error *error) {
    ng_table *table = NULL;
    NG_TRY(ng_sub_open_task(&table, task, NULL, sample->limit, run, error));
    return ng_table_take_sample(table, sample, error);
}

/* For a sparse set, the work grows as the heaps times the moves, which short samples hide. Cold
 * positions thin out, and so save a little of that. */
static double least_exponent(const ng_sub_task *task) {
    const ng_sub_set *const set = task->set;
    if (ng_sub_is_sieved(set) || ng_sub_is_dense(set, task->limit)) return 1;
    const double moves = (double)ng_sub_estimate_members(set, task->limit) + 1;
    const double fewer = (double)ng_sub_estimate_members(set, task->limit / 64) + 1;
    return 1 + (task->nim_values ? 1.05 : 0.85) * log(moves / fewer) / log(64);
}

/* An answer from a period takes as long as finding it. */
static ng_status estimate_period(const ng_sub_task *task, ng_runner *job, ng_estimate *estimate,
                                 ng_error *error) {
    const double started = ng_cpu_seconds();
    const ng_run alone = {
        .threads = 1, .double_check = job->run.double_check, .stop = job->run.stop};
    ng_runner runner;
    NG_TRY(ng_runner_init(&runner, &alone, NULL, NULL, error));
    ng_sub_pattern pattern;
    const ng_status status = ng_sub_try_period(task, &runner, &pattern, &(uint64_t){0}, error);
    free(pattern.values);
    if (!pattern.found.period) return status;
    estimate->seconds = ng_cpu_seconds() - started;
    uint64_t bytes = 0;
    if (ng_sub_is_finite(task->set)) NG_TRY(ng_sub_plan_search(task, job, &bytes, error));
    estimate->memory_bytes += bytes;
    estimate->disk_bytes = 0;
    estimate->ranks = 1;
    return status;
}

static ng_status estimate_stream(ng_sub_task task, ng_runner *runner, ng_estimate *estimate,
                                 ng_error *error) {
    const ng_sub_job_name name = ng_sub_name_job(&task);
    const double exponent = least_exponent(&task);
    ng_sub_task sampled = task;
    sampled.other_bytes = 0;
    const ng_sampled_job job = {.run = run_sample,
                                .context = &sampled,
                                .job = name.text,
                                .limit = task.limit,
                                .least_exponent = exponent,
                                .most_exponent = 1.6,
                                .uses_ranks = true,
                                .cached_limit =
                                    task.nim_values && exponent > 1 ? CACHED_VALUES : 0};
    uint64_t largest = 0;
    NG_TRY(ng_estimate_by_samples(estimate, &job, runner, &largest, error));
    const ng_sub_partners others = {.shares = estimate->ranks, .threads = runner->run.threads};
    if (estimate->ranks > 1) task.partners = &others;
    uint64_t bytes = 0;
    NG_TRY(ng_sub_stream_for(&task)->plan(&task, runner, largest, &bytes, error));
    estimate->memory_bytes += bytes;
    return NG_OK;
}

ng_status ng_sub_estimate(const ng_sub_game *game, uint64_t limit, const ng_run *run,
                          ng_estimate *estimate, ng_error *error) {
    NG_REQUIRE(game && game->set, error);
    ng_runner runner;
    ng_sub_task task;
    NG_TRY(ng_estimate_begin(estimate, &runner, run, error));
    NG_TRY(make_task(&task, game, limit, error));
    if (!game->no_theorems) NG_TRY(estimate_period(&task, &runner, estimate, error));
    if (estimate->seconds >= 0) return NG_OK;
    NG_TRY(ng_sub_check_engine_limit(limit, error));
    return estimate_stream(ng_sub_plan_stream(task, &runner.run), &runner, estimate, error);
}
