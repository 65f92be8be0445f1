#include "drivers/cli/cli.h"

#include "base/memory.h"
#include "base/system/machine.h"
#include "drivers/cli/command_line.h"
#include "drivers/cli/commands.h"
#include "drivers/cli/console.h"
#include "drivers/cli/help.h"
#include "drivers/cli/input/input_log.h"
#include "drivers/cli/plan/command_text.h"
#include "drivers/cli/plan/dry_run.h"
#include "drivers/cli/plan/header.h"
#include "drivers/cli/verify/terms.h"
#include "numgames/team.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

/* Results so far are shown whenever the work goes on, so that a slow run streams. */
static void on_progress(void *context, const ng_progress *progress) {
    request *const asked = context;
    asked->progress = *progress;
    if (!asked->rows.out.prologue || !asked->awaits_digest) output_flush(&asked->rows.out);
    if (!asked->values[OPTION_QUIET]) console_progress(progress);
}

static void on_notice(void *context, const char *message) {
    (void)context;
    console_message(message);
}

static ng_status run_version(request *asked, ng_error *error) {
    (void)error;
    output_print(&asked->rows.out, "numgames %s\n", ng_version());
    return NG_OK;
}

/* Help, the version and a dry run write no file, and have no header. */
static ng_status perform(request *asked, command_function *function, bool is_result,
                         ng_error *error) {
    output *const out = &asked->rows.out;
    NG_TRY(output_open(out, is_result ? asked->values[OPTION_OUTPUT] : NULL, asked->run.checkpoint,
                       error));
    if (is_result && asked->values[OPTION_HEADER]) {
        out->prologue = write_header;
        out->context = asked;
        input_log_begin();
    }
    const ng_status status = function(asked, error);
    finish_rows(&asked->rows);
    return output_close(out, json_lacked_memory() ? NG_OUT_OF_MEMORY(error) : status, error);
}

static uint32_t threads_of_rank(const ng_run *run) {
    return run->threads ? run->threads : ng_share_of_threads(run->team->cpus);
}

static void warn_if_bound_too_tightly(const request *asked) {
    if (!asked->run.team || asked->values[OPTION_QUIET]) return;
    if (threads_of_rank(&asked->run) > (uint32_t)omp_get_num_procs())
        console_message("this rank has fewer CPUs than threads; try mpirun --bind-to none, or srun "
                        "--cpus-per-task");
}

static ng_status answer(request *asked, int argc, char **argv, ng_error *error) {
    NG_TRY(request_read(asked, argc, argv, error));
    if (asked->values[OPTION_HELP]) return perform(asked, run_help, false, error);
    if (asked->values[OPTION_VERSION]) return perform(asked, run_version, false, error);
    if (!asked->command) return unknown_command(asked, error);
    NG_TRY(request_check(asked, error));
    warn_if_bound_too_tightly(asked);
    return perform(asked, asked->values[OPTION_COMPARE] ? run_compare : asked->command->run,
                   !is_dry_run(asked), error);
}

static int exit_code(ng_status status) {
    switch (status) {
    case NG_OK: return EXIT_SUCCESS;
    case NG_STOPPED: return EXIT_STOPPED;
    case NG_BAD_INPUT:
    case NG_TOO_LARGE: return EXIT_USAGE;
    default: return EXIT_FAILURE;
    }
}

static void print_time(double started) {
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    fprintf(stderr, "numgames: %.3f s elapsed, %s peak memory\n", ng_seconds() - started,
            ng_format_size((uint64_t)usage.ru_maxrss * 1024).text);
}

static launcher launcher_of(const ng_run *run) {
    launcher start = {"numgames"};
    if (!run->team) return start;
    if (getenv("SLURM_STEP_ID") && !getenv("OMPI_COMM_WORLD_SIZE") && !getenv("MPI_LOCALNRANKS"))
        return slurm_launcher(run->team->size, threads_of_rank(run));
    snprintf(start.text, sizeof start.text, "mpirun -n %" PRIu32 " --bind-to none numgames-mpi",
             run->team->size);
    return start;
}

static void say_how_to_go_on(const request *asked) {
    const ng_progress *const reached = &asked->progress;
    if (reached->total)
        fprintf(stderr, "numgames: it reached %" PRIu64 " of %" PRIu64 ", which is %.1f%%\n",
                reached->done, reached->total,
                100 * (double)reached->done / (double)reached->total);
    if (*reached->detail) fprintf(stderr, "numgames: it was at %s\n", reached->detail);
    if (!takes_option(asked->command, OPTION_CHECKPOINT)) return;
    char *const text = command_text(asked, launcher_of(&asked->run).text, 0, FOR_ANY_SHELL);
    if (!asked->run.checkpoint)
        console_message("with --checkpoint DIR, a stopped run can be resumed");
    else if (text) fprintf(stderr, "numgames: to go on: %s\n", text);
    free(text);
}

int cli_main(int argc, char **argv, ng_team *team) {
    console_guard_streams();
    watch_json_memory();
    request asked = {.words = calloc((size_t)argc + 1, sizeof *asked.words),
                     .run = {.started = ng_seconds(),
                             .stop = console_catch_signals(),
                             .progress = on_progress,
                             .notice = on_notice,
                             .context = &asked,
                             .team = team},
                     .read_job = request_read_job};
    ng_error error = {0};
    const ng_status status =
        asked.words ? answer(&asked, argc, argv, &error) : NG_OUT_OF_MEMORY(&error);
    console_clear();
    if (status != NG_OK) console_message(error.message);
    if (status == NG_STOPPED && !is_dry_run(&asked)) say_how_to_go_on(&asked);
    input_log_end();
    if (asked.values[OPTION_TIME]) print_time(asked.run.started);
    free(asked.words);
    return exit_code(status);
}
