#include "core/runtime/estimate.h"

#include "base/compiler.h"
#include "base/system/machine.h"

#include <math.h>
#include <time.h>

enum { FIRST_LIMIT = 256, MANIFEST_BYTES = 1 << 14 /* with the folder's other small files */ };

static const double all_samples = 4;    /* seconds */
static const double long_sample = 0.35; /* the least that a time is predicted from */
static const double last_sample = 1.8;
static const double disk_margin = 1.2;
/* Speed as a power of the cores. It fits bench/span.c's predictions. */
static const double core_exponent = 0.7;

double ng_cpu_seconds(void) {
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (double)used.tv_sec + 1e-9 * (double)used.tv_nsec;
}

ng_status ng_estimate_begin(ng_estimate *estimate, ng_runner *runner, const ng_run *run,
                            ng_error *error) {
    NG_REQUIRE(estimate, error);
    NG_TRY(ng_runner_init(runner, run, NULL, NULL, error));
    runner->run.team = NULL;
    if (runner->asked.threads) runner->run.threads = runner->asked.threads;
    if (runner->asked.memory) runner->run.memory = runner->asked.memory;
    estimate->memory_bytes = NG_BASE_MEMORY;
    estimate->disk_bytes = runner->run.checkpoint ? UINT64_MAX : 0;
    estimate->seconds = -1;
    return NG_OK;
}

static uint64_t next_limit(const ng_sampled_job *job, const ng_sample *last) {
    const double aim = last->seconds < long_sample ? 1.3 * long_sample : last_sample;
    const double factor = pow(aim / fmax(last->seconds, 1e-6), 1 / job->most_exponent);
    return (uint64_t)fmin((double)last->limit * fmin(fmax(factor, 1.5), 8), (double)job->limit);
}

/* Keeps the last two that finish. */
static ng_status take_samples(const ng_sampled_job *job, const ng_run *run, bool wants_disk,
                              ng_sample samples[2], ng_error *error) {
    for (uint64_t limit = ng_min(FIRST_LIMIT, job->limit);; limit = next_limit(job, &samples[1])) {
        ng_sample sample = {.limit = limit, .wants_disk = wants_disk};
        const double started = ng_cpu_seconds();
        const ng_status status = job->run(job->context, &sample, run, error);
        sample.seconds = ng_cpu_seconds() - started;
        const bool is_cut_short = status == NG_STOPPED && !(run->stop && *run->stop);
        if (samples[0].limit && (is_cut_short || status == NG_TOO_LARGE)) return NG_OK;
        NG_TRY(status);
        samples[0] = samples[1];
        samples[1] = sample;
        if (limit == job->limit || samples[0].seconds >= long_sample) return NG_OK;
    }
}

static double exponent_of(double before, double after, const ng_sample samples[2], double least,
                          double most) {
    if (before <= 0 || after <= 0) return least;
    const double slope =
        log(after / before) / log((double)samples[1].limit / (double)samples[0].limit);
    return fmin(fmax(slope, least), most);
}

static double cache_slowdown(const ng_sampled_job *job, uint64_t limit) {
    const double worst = 3;
    return job->cached_limit ? fmin(fmax((double)limit / (double)job->cached_limit, 1), worst) : 1;
}

/* What a figure gains from one limit to another. */
static double growth(double in_sample, double exponent, const ng_sample *sample, uint64_t from,
                     uint64_t to) {
    if (from > to) return 0;
    const double unit = (double)sample->limit + 1;
    return in_sample * (pow(((double)to + 1) / unit, exponent) -
                        (from ? pow((double)from / unit, exponent) : 0));
}

ng_status ng_estimate_by_samples(ng_estimate *estimate, const ng_sampled_job *job,
                                 const ng_runner *runner, uint64_t *largest, ng_error *error) {
    const ng_run *const asked = &runner->run;
    uint64_t saved = 0;
    if (asked->checkpoint)
        NG_TRY(ng_checkpoint_peek(asked->checkpoint, job->job,
                                  asked->double_check ? "double_checked_below" : "decided_below",
                                  &saved, error));
    /* Threads that wait for each other use CPU time too, and on a busy machine a great deal. */
    const ng_run run = {.threads = 1,
                        .kernel = runner->asked.kernel,
                        .time_limit = all_samples,
                        .started = ng_seconds(),
                        .double_check = asked->double_check,
                        .stop = asked->stop};
    ng_sample samples[2] = {0};
    NG_TRY(take_samples(job, &run, asked->checkpoint, samples, error));
    const ng_sample *const last = &samples[1];
    if (!job->uses_ranks) estimate->ranks = 1;
    const double cores = (double)asked->threads * fmax(estimate->ranks, 1);
    const double time_exponent = exponent_of(samples[0].seconds, last->seconds, samples,
                                             job->least_exponent, job->most_exponent);
    estimate->seconds = growth(last->seconds, time_exponent, last, saved, job->limit) /
                        pow(cores, job->is_evenly_shared ? 1 : core_exponent);
    estimate->seconds *= cache_slowdown(job, job->limit) / cache_slowdown(job, last->limit);
    const double bytes = (double)last->disk_bytes;
    const double disk_exponent =
        exponent_of((double)samples[0].disk_bytes, bytes, samples, 0, 1.02);
    if (asked->checkpoint)
        estimate->disk_bytes =
            (uint64_t)(disk_margin * growth(bytes, disk_exponent, last, saved, job->limit)) +
            (saved ? 0 : MANIFEST_BYTES);
    const double exponent =
        exponent_of((double)samples[0].largest, (double)last->largest, samples, 0, 1);
    if (largest) *largest = (uint64_t)growth((double)last->largest, exponent, last, 0, job->limit);
    return NG_OK;
}
