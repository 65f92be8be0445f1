/* What this process may really use. Batch systems confine jobs with cgroups and ulimit, so the
 * machine's own totals are only the start. */
#include "base/system/machine.h"

#include "base/compiler.h"

#include <ctype.h>
#include <limits.h>
#include <omp.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static const uint64_t unlimited = UINT64_MAX;

/* The number in the given column after `key` at the start of a line. */
static uint64_t read_number(const char *folder, const char *name, const char *key,
                            uint32_t column) {
    char text[PATH_MAX + 64];
    snprintf(text, sizeof text, "%s/%s", folder, name);
    FILE *file = fopen(text, "re");
    if (!file) return unlimited;
    uint64_t number = unlimited;
    while (fgets(text, sizeof text, file)) {
        if (strncmp(text, key, strlen(key)) != 0) continue;
        char *at = text + strlen(key);
        char *end = at;
        for (uint32_t i = 0; i <= column; i++) {
            at = end;
            number = strtoull(at, &end, 10);
        }
        if (end == at) number = unlimited;
        break;
    }
    fclose(file);
    return number;
}

static uint64_t remaining(uint64_t limit, uint64_t used) {
    return limit == unlimited || used == unlimited ? limit : limit - ng_min(limit, used);
}

static uint64_t cgroup_memory(const char *folder) {
    /* Past memory.high a process is not killed, but it crawls. */
    const uint64_t limit =
        ng_min(read_number(folder, "memory.max", "", 0), read_number(folder, "memory.high", "", 0));
    return ng_min(remaining(limit, read_number(folder, "memory.stat", "anon ", 0)),
                  remaining(read_number(folder, "memory.limit_in_bytes", "", 0),
                            read_number(folder, "memory.stat", "total_rss ", 0)));
}

static uint64_t cgroup_cpus(const char *folder) {
    const uint64_t quota = ng_min(read_number(folder, "cpu.max", "", 0),
                                  read_number(folder, "cpu.cfs_quota_us", "", 0));
    const uint64_t period = ng_min(read_number(folder, "cpu.max", "", 1),
                                   read_number(folder, "cpu.cfs_period_us", "", 0));
    return quota == unlimited || !period ? unlimited : (quota + period - 1) / period;
}

/* The tightest limit of this process's cgroups and their ancestors. Version 1 has a tree for each
 * controller, and version 2 one that names none. */
static uint64_t tightest_cgroup(const char *wanted, uint64_t (*limit_in)(const char *folder)) {
    static const char root[] = "/sys/fs/cgroup";
    FILE *file = fopen("/proc/self/cgroup", "re");
    if (!file) return unlimited;
    uint64_t limit = unlimited;
    for (char line[PATH_MAX / 4], folder[PATH_MAX]; fgets(line, sizeof line, file);) {
        line[strcspn(line, "\n")] = 0;
        char *const controller = strchr(line, ':');
        char *const path = controller ? strchr(controller + 1, ':') : NULL;
        if (!path) continue;
        *path = 0;
        if (controller[1] && !strstr(controller, wanted)) continue;
        snprintf(folder, sizeof folder, "%s/%s%s", root, controller + 1, path + 1);
        for (; strlen(folder) >= strlen(root); *strrchr(folder, '/') = 0)
            limit = ng_min(limit, limit_in(folder));
    }
    fclose(file);
    return limit;
}

static uint64_t kibibytes(uint64_t count) { return count == unlimited ? count : count * 1024; }

static uint64_t ulimit_memory(void) {
    struct rlimit space = {RLIM_INFINITY, 0};
    struct rlimit data = space;
    getrlimit(RLIMIT_AS, &space);
    getrlimit(RLIMIT_DATA, &data);
    return ng_min(
        remaining(space.rlim_cur, kibibytes(read_number("/proc/self", "status", "VmSize:", 0))),
        remaining(data.rlim_cur, kibibytes(read_number("/proc/self", "status", "VmData:", 0))));
}

static uint64_t number_in_environment(const char *name) {
    const char *const text = getenv(name);
    return text ? ng_min(strtoull(text, NULL, 10), UINT32_MAX) : 0;
}

/* Slurm may enforce its limit by polling, with no cgroup to show it. */
static uint64_t slurm_memory(void) {
    uint64_t mebibytes = number_in_environment("SLURM_MEM_PER_NODE");
    if (!mebibytes)
        mebibytes = number_in_environment("SLURM_MEM_PER_CPU") *
                    number_in_environment("SLURM_CPUS_ON_NODE");
    return mebibytes ? ng_min(mebibytes, UINT32_MAX) << 20 : unlimited;
}

/* What all the processes of a job on this machine draw on together. */
static uint64_t shared_memory(void) {
    const uint64_t installed = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    const uint64_t system =
        ng_min(installed, kibibytes(read_number("/proc", "meminfo", "MemAvailable:", 0)));
    return ng_min(system, ng_min(tightest_cgroup("memory", cgroup_memory), slurm_memory()));
}

uint64_t ng_available_memory(void) { return ng_min(shared_memory(), ulimit_memory()); }

/* As OpenMP defines OMP_STACKSIZE: a number, in KiB unless B, M or G follows. 0 if it is not set.
 */
static uint64_t stack_setting(const char *name) {
    static const char units[] = "BKMG";
    const char *const text = getenv(name);
    if (!text) return 0;
    char *end = NULL;
    const uint64_t size = ng_min(strtoull(text, &end, 10), UINT32_MAX);
    end += strspn(end, " \t");
    const char *const unit = strchr(units, *end ? toupper((unsigned char)*end) : 'K');
    return unit ? size << 10 * (unit - units) : 0;
}

/* ulimit counts each thread's stack in full, and OpenMP aborts if one does not fit. */
static uint64_t bytes_for_a_thread(void) {
    enum { BESIDE_THE_STACK = 1 << 20 };
    size_t stack = stack_setting("OMP_STACKSIZE");
    if (!stack) stack = stack_setting("GOMP_STACKSIZE");
    pthread_attr_t defaults;
    if (!stack && !pthread_attr_init(&defaults)) {
        pthread_attr_getstacksize(&defaults, &stack);
        pthread_attr_destroy(&defaults);
    }
    return stack + BESIDE_THE_STACK;
}

uint64_t ng_memory_budget(uint64_t asked, uint32_t threads, uint32_t neighbours) {
    const uint64_t own = remaining(ulimit_memory(), (threads - 1) * bytes_for_a_thread());
    const uint64_t shared = shared_memory();
    return ng_min(own, asked ? ng_min(asked, shared) : shared / neighbours);
}

uint64_t ng_cpu_quota(void) { return tightest_cgroup("cpu", cgroup_cpus); }

uint32_t ng_possible_threads(uint32_t threads) {
    if (threads == 1 || omp_get_active_level() >= omp_get_max_active_levels()) return 1;
    const uint64_t with_room = 1 + ulimit_memory() / 2 / bytes_for_a_thread();
    return (uint32_t)ng_min(ng_min(threads, (uint64_t)omp_get_thread_limit()), with_room);
}

uint32_t ng_default_threads(void) {
    const uint64_t threads = ng_min((uint64_t)omp_get_max_threads(), NG_MOST_THREADS);
    if (getenv("OMP_NUM_THREADS")) return (uint32_t)threads;
    return (uint32_t)ng_max(1, ng_min(threads, ng_cpu_quota()));
}

uint32_t ng_share_of_threads(uint32_t cpus) {
    if (!cpus || getenv("OMP_NUM_THREADS")) return ng_default_threads();
    return (uint32_t)ng_min(ng_default_threads(), cpus);
}

uint32_t ng_granted_threads(uint32_t threads) {
    uint32_t granted = 0;
#pragma omp parallel num_threads(threads) reduction(+ : granted)
    granted++;
    return granted;
}

const char *ng_version(void) { return NG_VERSION; }

const char *ng_kernel_name(ng_kernel kernel) {
    static const char *const names[] = {"auto", "portable", "avx2", "avx512"};
    return (size_t)kernel < NG_LENGTH(names) ? names[kernel] : "unknown";
}

bool ng_has_avx512bw(void) {
#ifdef __x86_64__
    return __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512bw");
#else
    return false;
#endif
}

bool ng_kernel_runs_here(ng_kernel kernel) {
#ifdef __x86_64__
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    if (kernel == NG_KERNEL_AVX2) return avx2;
    if (kernel == NG_KERNEL_AVX512)
        return avx2 && ng_has_avx512bw() && __builtin_cpu_supports("avx512vbmi2");
#endif
    return kernel == NG_KERNEL_AUTO || kernel == NG_KERNEL_PORTABLE;
}

ng_kernel ng_best_kernel(void) {
    if (ng_kernel_runs_here(NG_KERNEL_AVX512)) return NG_KERNEL_AVX512;
    return ng_kernel_runs_here(NG_KERNEL_AVX2) ? NG_KERNEL_AVX2 : NG_KERNEL_PORTABLE;
}
