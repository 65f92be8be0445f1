#include "core/runtime/runner.h"

#include "base/compiler.h"
#include "base/memory.h"
#include "base/system/machine.h"

#include <math.h>
#include <stdarg.h>

static ng_status check_settings(const ng_run *run, ng_error *error) {
    if (run->threads > NG_MOST_THREADS)
        return NG_FAIL(error, NG_BAD_INPUT, "at most %d threads can be used", NG_MOST_THREADS);
    if (!ng_kernel_runs_here(run->kernel))
        return NG_FAIL(error, NG_BAD_INPUT, "this processor cannot run the %s kernel; try %s",
                       ng_kernel_name(run->kernel), ng_kernel_name(ng_best_kernel()));
    if (isnan(run->time_limit) || isnan(run->started) || isnan(run->checkpoint_every))
        return NG_FAIL(error, NG_BAD_INPUT, "a time in the run's settings is not a number");
    return NG_OK;
}

ng_status ng_runner_init(ng_runner *runner, const ng_run *run, const ng_engine *engine, void *state,
                         ng_error *error) {
    *runner = (ng_runner){.run = run ? *run : (ng_run){0}, .engine = engine, .state = state};
    runner->last_saved = ng_seconds();
    ng_run *const own = &runner->run;
    NG_TRY(check_settings(own, error));
    runner->times_each_call = own->started <= 0;
    ng_runner_begin_call(runner);
    runner->asked = *own;
    if (!own->threads) own->threads = ng_share_of_threads(own->team ? own->team->cpus : 0);
    own->threads = ng_possible_threads(own->threads);
    if (own->kernel == NG_KERNEL_AUTO) own->kernel = ng_best_kernel();
    if (own->checkpoint_every <= 0) own->checkpoint_every = 600;
    own->memory =
        ng_memory_budget(own->memory, own->threads, own->team ? own->team->neighbours : 1);
    return NG_OK;
}

ng_status ng_run_resolve(ng_run *run, ng_error *error) {
    NG_REQUIRE(run, error);
    ng_runner runner;
    NG_TRY(ng_runner_init(&runner, run, NULL, NULL, error));
    *run = runner.run;
    return NG_OK;
}

ng_kernel ng_runner_kernel_without_vbmi2(const ng_runner *runner) {
    const bool may_choose =
        runner->asked.kernel == NG_KERNEL_AUTO && runner->run.kernel == NG_KERNEL_AVX2;
    return may_choose && ng_has_avx512bw() ? NG_KERNEL_AVX512 : runner->run.kernel;
}

void ng_runner_begin_call(ng_runner *runner) {
    if (runner->times_each_call) runner->run.started = ng_seconds();
}

ng_status ng_runner_attach(ng_runner *runner, const char *job, ng_error *error) {
    if (!runner->run.checkpoint) return NG_OK;
    NG_TRY(ng_checkpoint_open(&runner->checkpoint, runner->run.checkpoint, job, error));
    const ng_checkpoint *const opened = runner->checkpoint;
    runner->run.checkpoint = opened->folder;
    if (*opened->damage.message)
        ng_runner_notice(runner, "%s; using its copy", opened->damage.message);
    return NG_OK;
}

ng_status ng_runner_may_write(const ng_runner *runner, ng_error *error) {
    return runner->checkpoint ? ng_checkpoint_may_write(runner->checkpoint, error) : NG_OK;
}

static bool can_save(const ng_runner *runner) {
    return runner->checkpoint && ng_lock_is_held(&runner->checkpoint->lock);
}

ng_team *ng_runner_recruit(const ng_runner *runner, const ng_role *role) {
    ng_team *const team = runner->run.team;
    if (!ng_team_is_free(team)) return NULL;
    ng_team_assign(team, role, &runner->asked);
    return team;
}

ng_status ng_runner_finish(ng_runner *runner, ng_status status, ng_error *error) {
    const ng_status saved = ng_runner_save(runner, status == NG_OK ? error : NULL);
    if (can_save(runner)) ng_file_remove(runner->checkpoint->folder, NG_PROGRESS_NAME);
    const bool refused = status == NG_BAD_INPUT || status == NG_TOO_LARGE || status == NG_NO_MEMORY;
    if (refused || runner->removes_unused_folder) ng_checkpoint_withdraw(runner->checkpoint);
    else ng_checkpoint_close(runner->checkpoint);
    runner->checkpoint = NULL;
    return status == NG_OK ? saved : status;
}

ng_status ng_runner_save(ng_runner *runner, ng_error *error) {
    if (!can_save(runner) || !runner->unsaved) return NG_OK;
    /* A failed sync is not tried again: a second one could succeed with the data lost. */
    runner->unsaved = false;
    const ng_status status = runner->engine->save(runner->state, error);
    runner->last_saved = ng_seconds();
    return status;
}

bool ng_runner_stop_requested(const ng_runner *runner) {
    const ng_run *const run = &runner->run;
    return (run->stop && *run->stop) || (run->team && run->team->was_asked_to_stop);
}

bool ng_runner_should_stop(const ng_runner *runner) {
    const double limit = runner->run.time_limit;
    return ng_runner_stop_requested(runner) ||
           (limit > 0 && ng_seconds() - runner->run.started >= limit);
}

ng_status ng_runner_has_memory(const ng_runner *runner, uint64_t bytes, ng_error *error) {
    if (bytes + NG_BASE_MEMORY <= runner->run.memory) return NG_OK;
    return NG_FAIL(
        error, NG_TOO_LARGE,
        "this needs %s of memory; %s is available.\nTry a smaller number, or allow it more memory.",
        ng_format_size(bytes + NG_BASE_MEMORY).text, ng_format_size(runner->run.memory).text);
}

ng_status ng_runner_poll(ng_runner *runner, ng_error *error) {
    if (!ng_runner_should_stop(runner)) return NG_OK;
    runner->removes_unused_folder = false;
    NG_TRY(ng_runner_save(runner, error));
    const char *const cause = ng_runner_stop_requested(runner) ? "on request" : "at the time limit";
    if (!can_save(runner)) return NG_FAIL(error, NG_STOPPED, "stopped %s", cause);
    return NG_FAIL(error, NG_STOPPED, "stopped %s, and saved in %s. Run it again to go on.", cause,
                   runner->checkpoint->folder);
}

ng_status ng_run_poll(const ng_run *run, ng_error *error) {
    if (!run) return NG_OK;
    ng_runner runner = {.run = *run};
    if (run->started <= 0) runner.run.time_limit = 0;
    return ng_runner_poll(&runner, error);
}

static void report(ng_runner *runner) {
    const bool is_noted = can_save(runner) && ng_progress_is_due(&runner->noted);
    if (!runner->run.progress && !is_noted) return;
    ng_progress progress = {0};
    runner->engine->describe(runner->state, &progress);
    if (is_noted && ng_lock_confirm(&runner->checkpoint->lock, NULL) == NG_OK)
        ng_progress_write(&runner->noted, runner->checkpoint->folder, &progress);
    if (runner->run.progress) runner->run.progress(runner->run.context, &progress);
}

ng_status ng_runner_drive(ng_runner *runner, ng_error *error) {
    for (;;) {
        NG_TRY(ng_runner_poll(runner, error));
        if (runner->engine->is_ready(runner->state)) return NG_OK;
        const ng_status status = runner->engine->advance(runner->state, error);
        /* After a failure, only the last checkpoint is trusted. */
        runner->unsaved = status == NG_OK;
        NG_TRY(status);
        report(runner);
        if (ng_seconds() - runner->last_saved >= runner->run.checkpoint_every)
            NG_TRY(ng_runner_save(runner, error));
    }
}

void ng_runner_notice(const ng_runner *runner, const char *format, ...) {
    if (!runner->run.notice) return;
    char message[2 * sizeof(ng_error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    runner->run.notice(runner->run.context, message);
}
