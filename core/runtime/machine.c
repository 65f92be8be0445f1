/* What this process may really use. Batch systems confine jobs with cgroups and ulimit, so the
 * machine's own totals are only the start. */
#include "core/runtime/machine.h"

#include "sieve/compiler.h"

#include <limits.h>
#include <omp.h>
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
        char *at = text + strlen(key), *end = at;
        for (uint32_t i = 0; i <= column; i++) number = strtoull(at = end, &end, 10);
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
    return ng_min(remaining(read_number(folder, "memory.max", "", 0),
                            read_number(folder, "memory.stat", "anon ", 0)),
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

/* The tightest limit of this process's cgroups and their ancestors, in either cgroup version. */
static uint64_t tightest_cgroup(uint64_t (*limit_in)(const char *folder)) {
    static const char root[] = "/sys/fs/cgroup";
    FILE *file = fopen("/proc/self/cgroup", "re");
    if (!file) return unlimited;
    uint64_t limit = unlimited;
    for (char line[PATH_MAX / 4], folder[PATH_MAX]; fgets(line, sizeof line, file);) {
        line[strcspn(line, "\n")] = 0;
        char *const controller = strchr(line, ':'), *const path = controller
                                                                      ? strchr(controller + 1, ':')
                                                                      : NULL;
        if (!path) continue;
        *path = 0;
        snprintf(folder, sizeof folder, "%s/%s%s", root, controller + 1, path + 1);
        for (; strlen(folder) >= strlen(root); *strrchr(folder, '/') = 0)
            limit = ng_min(limit, limit_in(folder));
    }
    fclose(file);
    return limit;
}

static uint64_t kibibytes(uint64_t count) { return count == unlimited ? count : count * 1024; }

static uint64_t ulimit_memory(void) {
    struct rlimit space = {RLIM_INFINITY, 0}, data = space;
    getrlimit(RLIMIT_AS, &space);
    getrlimit(RLIMIT_DATA, &data);
    return ng_min(
        remaining(space.rlim_cur, kibibytes(read_number("/proc/self", "status", "VmSize:", 0))),
        remaining(data.rlim_cur, kibibytes(read_number("/proc/self", "status", "VmData:", 0))));
}

uint64_t ng_available_memory(void) {
    const uint64_t installed = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    const uint64_t system =
        ng_min(installed, kibibytes(read_number("/proc", "meminfo", "MemAvailable:", 0)));
    return ng_min(system, ng_min(tightest_cgroup(cgroup_memory), ulimit_memory()));
}

uint64_t ng_memory_budget(uint64_t asked, uint32_t threads, uint32_t neighbours) {
    /* ulimit counts each thread's stack in full, and OpenMP aborts if one does not fit. */
    const uint64_t stacks = (uint64_t)(threads - 1) * (9 << 20);
    const uint64_t available = ng_min(ng_available_memory(), remaining(ulimit_memory(), stacks));
    return asked ? ng_min(asked, available) : available / neighbours;
}

uint32_t ng_default_threads(void) {
    const uint64_t threads = ng_min((uint64_t)omp_get_max_threads(), NG_MOST_THREADS);
    if (getenv("OMP_NUM_THREADS")) return (uint32_t)threads;
    return (uint32_t)ng_max(1, ng_min(threads, tightest_cgroup(cgroup_cpus)));
}

uint32_t ng_share_of_threads(uint32_t neighbours) {
    if (neighbours == 1 || getenv("OMP_NUM_THREADS")) return ng_default_threads();
    const uint64_t cpus =
        ng_min((uint64_t)sysconf(_SC_NPROCESSORS_ONLN), tightest_cgroup(cgroup_cpus));
    return (uint32_t)ng_max(1, ng_min(ng_default_threads(), cpus / neighbours));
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

bool ng_kernel_runs_here(ng_kernel kernel) {
#ifdef __x86_64__
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    if (kernel == NG_KERNEL_AVX2) return avx2;
    if (kernel == NG_KERNEL_AVX512)
        return avx2 && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
               __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi2");
#endif
    return kernel == NG_KERNEL_AUTO || kernel == NG_KERNEL_PORTABLE;
}

ng_kernel ng_best_kernel(void) {
    if (ng_kernel_runs_here(NG_KERNEL_AVX512)) return NG_KERNEL_AVX512;
    return ng_kernel_runs_here(NG_KERNEL_AVX2) ? NG_KERNEL_AVX2 : NG_KERNEL_PORTABLE;
}
