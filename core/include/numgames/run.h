/* How to run a long computation. No setting here changes a count, an outcome or a proven score.
 * Which of several best games is found may vary, as may a count of nodes, and local search runs
 * against the clock.
 *
 * Threads: any of these functions may run in any number of threads at once.
 * Ownership: a call copies its ng_run. What that points to must last until the call returns, or for
 * a table until it is closed. Strings that are returned are static, unless the caller is told to
 * free one. */
#ifndef NUMGAMES_RUN_H
#define NUMGAMES_RUN_H

#include "numgames/status.h"
#include "numgames/version.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#include <atomic>
typedef std::atomic<int> ng_flag;
#else
#include <stdatomic.h>
typedef atomic_int ng_flag;
#endif

NG_BEGIN_API

enum { NG_MOST_THREADS = 1024 };

typedef enum { NG_KERNEL_AUTO, NG_KERNEL_PORTABLE, NG_KERNEL_AVX2, NG_KERNEL_AVX512 } ng_kernel;

typedef struct {
    uint64_t done, total; /* `total` is 0 if it is not known */
    char detail[120];     /* may be empty */
} ng_progress;

/* All zero means the defaults, as does a NULL pointer. Callbacks come from the calling thread. */
typedef struct {
    uint32_t threads;
    ng_kernel kernel;
    uint64_t memory;         /* bytes at the peak */
    const char *checkpoint;  /* a folder, made if need be */
    double checkpoint_every; /* seconds; the default is ten minutes */
    double time_limit;       /* seconds */
    double started;          /* the time limit's start, by ng_seconds(); or 0 for each call's */
    bool double_check;
    bool any_order;      /* a table is to forget nothing, as table.h explains */
    const ng_flag *stop; /* set it to anything but 0 to get NG_STOPPED; safe in a signal handler */
    void (*progress)(void *context, const ng_progress *progress);
    void (*notice)(void *context, const char *message);
    void *context;
    struct ng_team *team; /* other ranks to share the work with, as in team.h; or NULL */
} ng_run;

/* What a job is predicted to need. A function that fills it in writes no file, takes under five
 * seconds, and accepts a job or a count of threads that is too large for this machine. */
typedef struct {
    uint32_t ranks;        /* set by the caller, and made 1 for a job that ranks do not share */
    uint64_t memory_bytes; /* at the peak, for each rank */
    uint64_t disk_bytes;   /* that the checkpoint will grow by; UINT64_MAX if it cannot be known */
    double seconds;        /* less what the checkpoint holds; negative if it cannot be known */
} ng_estimate;

const char *ng_version(void);

/* A clock that never goes back. */
double ng_seconds(void);

/* Returns NG_STOPPED if the run has been asked to stop, or its time from `started` is up. It is for
 * a caller's own long loops. */
ng_status ng_run_poll(const ng_run *run, ng_error *error);

/* Puts in place of each default the value that a computation would get now. */
ng_status ng_run_resolve(ng_run *run, ng_error *error);

/* OMP_NUM_THREADS, or else the CPUs that affinity and cgroups leave this process. */
uint32_t ng_default_threads(void);

/* The bytes that the system, cgroups, Slurm and ulimit leave this process. */
uint64_t ng_available_memory(void);

const char *ng_kernel_name(ng_kernel kernel);
bool ng_kernel_runs_here(ng_kernel kernel);
ng_kernel ng_best_kernel(void);

/* Describes a checkpoint folder as one JSON object, without changing it. The caller frees `*json`.
 */
ng_status ng_inspect(const char *folder, char **json, ng_error *error);

/* Whether a folder is a checkpoint, and whether one could have a file of this name. */
bool ng_is_checkpoint(const char *folder);
bool ng_checkpoint_uses_name(const char *name);

NG_END_API

#endif
