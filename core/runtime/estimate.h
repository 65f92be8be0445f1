/* Predicts a job's time and disk from the same job with smaller limits. */
#ifndef NG_RUNTIME_ESTIMATE_H
#define NG_RUNTIME_ESTIMATE_H

#include "core/runtime/runner.h"

/* One run of the job, with no checkpoint. */
typedef struct {
    uint64_t limit;
    bool wants_disk;
    uint64_t disk_bytes; /* that a checkpoint would take, if that is wanted */
    uint64_t largest;    /* any figure of the job's own that grows as a power of the limit */
    double seconds;
} ng_sample;

typedef struct {
    ng_status (*run)(const void *context, ng_sample *sample, const ng_run *run, ng_error *error);
    const void *context;
    const char *job; /* as its checkpoint names it */
    uint64_t limit;
    double least_exponent, most_exponent; /* of the time, as a power of the limit */
    bool uses_ranks;
    bool is_evenly_shared; /* its parts need nothing from each other */
    uint64_t cached_limit; /* past which its table outgrows the caches and slows it; 0 for none */
} ng_sampled_job;

/* The CPU time of this thread, which other work on the machine hardly changes. */
double ng_cpu_seconds(void);

/* Checks the caller's struct, and fills it in as unknown. `runner` gets the job's settings. */
ng_status ng_estimate_begin(ng_estimate *estimate, ng_runner *runner, const ng_run *run,
                            ng_error *error);

/* Sets the estimate's time and disk. `*largest` gets the prediction for that figure. */
ng_status ng_estimate_by_samples(ng_estimate *estimate, const ng_sampled_job *job,
                                 const ng_runner *runner, uint64_t *largest, ng_error *error);

#endif
