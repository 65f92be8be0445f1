/* The one loop that drives every engine. It knows about time limits, stop requests, progress and
 * when to checkpoint. An engine commits by itself only to take back a result that has proved wrong.
 */
#ifndef NG_RUNTIME_RUNNER_H
#define NG_RUNTIME_RUNNER_H

#include "core/runtime/checkpoint/checkpoint.h"
#include "core/runtime/checkpoint/progress.h"
#include "core/runtime/team/team.h"

typedef struct {
    /* Does a fraction of a second's work. */
    ng_status (*advance)(void *state, ng_error *error);
    /* Whether the question being asked can be answered yet. */
    bool (*is_ready)(const void *state);
    /* Commits the work so far. Called only if there is a checkpoint. */
    ng_status (*save)(void *state, ng_error *error);
    void (*describe)(const void *state, ng_progress *progress);
} ng_engine;

typedef struct {
    ng_run run;   /* with every default filled in */
    ng_run asked; /* the settings before that, for other ranks */
    const ng_engine *engine;
    void *state;
    ng_checkpoint *checkpoint; /* NULL if none was asked for */
    ng_rate noted;             /* the progress that the checkpoint's note has shown */
    double last_saved;
    bool unsaved;
    bool removes_unused_folder; /* a new folder is kept only once it is saved to, or a stop names it
                                 */
    bool times_each_call;       /* the caller gave no start for the time limit */
} ng_runner;

/* Checks the settings. It touches no folder, so that a job can still be refused cleanly. */
ng_status ng_runner_init(ng_runner *runner, const ng_run *run, const ng_engine *engine, void *state,
                         ng_error *error);

/* For a runner that began with no engine. */
static inline void ng_runner_engage(ng_runner *runner, const ng_engine *engine, void *state) {
    runner->engine = engine;
    runner->state = state;
}

/* Opens the checkpoint folder, if there is to be one. */
ng_status ng_runner_attach(ng_runner *runner, const char *job, ng_error *error);

/* For an engine that outlives a call: a new one begins. */
void ng_runner_begin_call(ng_runner *runner);

/* An engine asks this before new work. Reading and checking a checkpoint need no lock. */
ng_status ng_runner_may_write(const ng_runner *runner, ng_error *error);

/* Gives the other ranks a role, until ng_team_release. NULL if there are none, or they have one. */
ng_team *ng_runner_recruit(const ng_runner *runner, const ng_role *role);

/* Saves what is unsaved, and lets go of the folder; a job that was refused leaves no new one.
 * Returns `status`, or else how saving went. */
ng_status ng_runner_finish(ng_runner *runner, ng_status status, ng_error *error);

/* Advances until the engine is ready, or saves and returns NG_STOPPED. */
ng_status ng_runner_drive(ng_runner *runner, ng_error *error);

/* Saves now, if there is anything to save. */
ng_status ng_runner_save(ng_runner *runner, ng_error *error);

/* If it is time to stop, saves and returns NG_STOPPED. Work with no engine may call it too. */
ng_status ng_runner_poll(ng_runner *runner, ng_error *error);

/* Refuses a job that needs more bytes than the run may use. */
ng_status ng_runner_has_memory(const ng_runner *runner, uint64_t bytes, ng_error *error);

/* Whether a stop has been asked for, whatever the time. */
bool ng_runner_stop_requested(const ng_runner *runner);

/* Any thread may ask, to cut a step short. */
bool ng_runner_should_stop(const ng_runner *runner);

__attribute__((format(printf, 2, 3))) void ng_runner_notice(const ng_runner *runner,
                                                            const char *format, ...);

/* For an engine whose avx512 kernel needs no VBMI2, and so runs on more processors. */
ng_kernel ng_runner_kernel_without_vbmi2(const ng_runner *runner);

#endif
