#include "drivers/cli/plan/dry_run.h"

#include "base/compiler.h"
#include "base/memory.h"
#include "base/system/duration.h"
#include "drivers/cli/input/input_log.h"
#include "drivers/cli/plan/command_text.h"

#include <fnmatch.h>
#include <libgen.h>
#include <math.h>

static uint32_t threads_of(const request *asked) {
    return asked->run.threads ? asked->run.threads : ng_default_threads();
}

static void print_time(output *out, double seconds) {
    if (seconds < 0) output_print(out, "time: cannot be known\n");
    else if (seconds < 10) output_print(out, "time: about %.2g s\n", seconds);
    else output_print(out, "time: about %s\n", ng_format_duration(seconds).text);
}

/* It is installed beside the program, or lies in the checkout around a build folder. */
static bool find_job_script(char *script) {
    static const char *const folders[] = {"share/numgames", "drivers"};
    char program[PATH_MAX];
    if (!realpath("/proc/self/exe", program)) return false;
    const char *const home = dirname(program);
    for (size_t i = 0; i < NG_LENGTH(folders); i++) {
        char path[PATH_MAX + 64];
        snprintf(path, sizeof path, "%s/../%s/slurm/numgames.sbatch", home, folders[i]);
        if (realpath(path, script)) return true;
    }
    return false;
}

/* The script goes on after a time limit, but needs a checkpoint. The caller frees the text. */
static char *job_text(const request *asked, bool *is_wrapped) {
    const uint64_t left_out = WITH(DRY_RUN) | WITH(RANKS);
    char script[PATH_MAX];
    *is_wrapped = !asked->run.checkpoint || !find_job_script(script);
    const launcher start = asked->estimate.ranks > 1
                               ? slurm_launcher(asked->estimate.ranks, threads_of(asked))
                               : (launcher){"exec numgames"};
    char *const part = *is_wrapped ? command_text(asked, start.text, left_out, FOR_ANY_SHELL)
                                   : quote_word(script, FOR_ANY_SHELL);
    if (!part) return NULL;
    char *const whole = *is_wrapped ? quote_word(part, FOR_ANY_SHELL)
                                    : command_text(asked, part, left_out, FOR_ANY_SHELL);
    free(part);
    return whole;
}

static bool is_stream(const char *name) {
    return name && !fnmatch("@(-|/dev/stdin|/dev/fd/*|/proc/self/*)", name, FNM_EXTMATCH);
}

static bool reads_a_stream(const request *asked) {
    bool found = false;
    for (option_id id = 0; id < OPTION_COUNT; id++)
        found |= FILE_OPTIONS >> id & 1 && is_stream(asked->values[id]);
    for (size_t i = 0; i < asked->argument_count; i++) found |= is_stream(asked->arguments[i]);
    return found;
}

/* It asks for twice the time. */
static ng_status print_sbatch(request *asked, ng_error *error) {
    enum { SPARE_MINUTES = 5, UNKNOWN_MINUTES = 240, SPARE_MIB = 100 };
    const ng_estimate *const estimate = &asked->estimate;
    if (reads_a_stream(asked)) {
        output_print(&asked->rows.out,
                     "A batch job has no standard input or pipe; put that in a file.\n");
        return NG_OK;
    }
    bool is_wrapped = false;
    char *const job = job_text(asked, &is_wrapped);
    if (!job) return NG_OUT_OF_MEMORY(error);
    const uint64_t minutes = estimate->seconds < 0
                                 ? UNKNOWN_MINUTES
                                 : (uint64_t)ceil(estimate->seconds / 30) + SPARE_MINUTES;
    output_print(&asked->rows.out,
                 "sbatch --nodes=%" PRIu32 " --cpus-per-task=%" PRIu32 " --mem=%" PRIu64
                 "M --time=%" PRIu64 ":%02" PRIu64 ":00 %s%s\n",
                 estimate->ranks, threads_of(asked),
                 (estimate->memory_bytes >> 20) * 11 / 10 + SPARE_MIB, minutes / 60, minutes % 60,
                 is_wrapped ? "--wrap " : "", job);
    free(job);
    return NG_OK;
}

ng_status print_estimate(request *asked, ng_status status, ng_error *error) {
    NG_TRY(status);
    ng_estimate *const estimate = &asked->estimate;
    estimate->memory_bytes = ng_max(estimate->memory_bytes, logged_reading_memory());
    if (asked->run.memory && estimate->memory_bytes > asked->run.memory)
        return NG_FAIL(error, NG_TOO_LARGE,
                       "this job is predicted to need %s of memory, but --memory allows it %s",
                       ng_format_size(estimate->memory_bytes).text,
                       ng_format_size(asked->run.memory).text);
    const bool knows_disk = estimate->disk_bytes != UINT64_MAX;
    output *const out = &asked->rows.out;
    if (asked->rows.format == FORMAT_JSON || asked->rows.format == FORMAT_CSV) {
        write_row(&asked->rows,
                  json_pack("{sososososo}", "memory_bytes", json_count(estimate->memory_bytes),
                            "disk_bytes",
                            knows_disk ? json_count(estimate->disk_bytes) : json_null(), "seconds",
                            estimate->seconds < 0 ? json_null() : json_real(estimate->seconds),
                            "threads", json_count(threads_of(asked)), "ranks",
                            json_count(estimate->ranks)));
        return NG_OK;
    }
    output_print(
        out, "memory: %s%s%s\n", ng_format_size(estimate->memory_bytes).text,
        estimate->ranks > 1 ? " for each rank" : "",
        estimate->memory_bytes > ng_available_memory() ? ", which is more than is free here" : "");
    output_print(out, "disk: %s\n",
                 !knows_disk            ? "cannot be known"
                 : estimate->disk_bytes ? ng_format_size(estimate->disk_bytes).text
                                        : "none");
    print_time(out, estimate->seconds);
    return print_sbatch(asked, error);
}
