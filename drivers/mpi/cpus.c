#include "drivers/mpi/cpus.h"

#include "base/compiler.h"
#include "base/system/machine.h"

#include <omp.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

static const char restart_mark[] = "NUMGAMES_BIND_RANKS";

/* With pinning on, this thread has only the first place, and OpenMP remembers the rest. */
static cpu_set_t own_cpus(void) {
    cpu_set_t cpus;
    CPU_ZERO(&cpus);
    sched_getaffinity(0, sizeof cpus, &cpus);
    for (int place = 0; place < omp_get_num_places(); place++) {
        int ids[CPU_SETSIZE];
        const int count = omp_get_place_num_procs(place);
        if (count > CPU_SETSIZE) continue;
        omp_get_place_proc_ids(place, ids);
        for (int i = 0; i < count; i++) CPU_SET((size_t)ids[i], &cpus);
    }
    return cpus;
}

static long setting(const char *name) {
    const char *const text = getenv(name);
    return text ? strtol(text, NULL, 10) : 0;
}

/* As Open MPI, MPICH and Slurm tell it. */
static bool may_have_neighbours(void) {
    if (setting("OMPI_COMM_WORLD_LOCAL_SIZE")) return setting("OMPI_COMM_WORLD_LOCAL_SIZE") > 1;
    if (setting("MPI_LOCALNRANKS")) return setting("MPI_LOCALNRANKS") > 1;
    return setting("SLURM_STEP_NUM_TASKS") > setting("SLURM_STEP_NUM_NODES");
}

void restart_if_pinned(char **argv) {
    if (omp_get_proc_bind() == omp_proc_bind_false || !may_have_neighbours() ||
        getenv(restart_mark))
        return;
    char program[4096] = {0};
    const cpu_set_t cpus = own_cpus();
    if (readlink("/proc/self/exe", program, sizeof program - 1) < 0) return;
    sched_setaffinity(0, sizeof cpus, &cpus);
    setenv(restart_mark, "1", 1);
    setenv("OMP_PROC_BIND", "false", 1);
    unsetenv("OMP_PLACES");
    unsetenv("GOMP_CPU_AFFINITY");
    execv(program, argv);
}

/* The ranks that have a CPU take it in turn, by equal stretches of their own CPUs. */
static cpu_set_t share_of(const cpu_set_t *all, size_t ranks, size_t rank) {
    const size_t count = (size_t)CPU_COUNT(&all[rank]);
    cpu_set_t share;
    CPU_ZERO(&share);
    for (size_t cpu = 0, place = 0; cpu < CPU_SETSIZE; cpu++) {
        if (!CPU_ISSET(cpu, &all[rank])) continue;
        size_t sharers = 0;
        size_t ahead = 0;
        for (size_t other = 0; other < ranks; other++) {
            sharers += CPU_ISSET(cpu, &all[other]) != 0;
            ahead += other < rank && CPU_ISSET(cpu, &all[other]);
        }
        if (place++ * sharers / count == ahead) CPU_SET(cpu, &share);
    }
    return share;
}

uint32_t share_cpus(MPI_Comm machine) {
    int rank = 0;
    int ranks = 0;
    MPI_Comm_rank(machine, &rank);
    MPI_Comm_size(machine, &ranks);
    const cpu_set_t own = own_cpus();
    cpu_set_t *const all = calloc((size_t)ranks, sizeof *all);
    if (!all) MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    MPI_Allgather(&own, sizeof own, MPI_BYTE, all, sizeof own, MPI_BYTE, machine);
    const cpu_set_t share = all ? share_of(all, (size_t)ranks, (size_t)rank) : own;
    free(all);
    if (getenv(restart_mark) && CPU_COUNT(&share)) sched_setaffinity(0, sizeof share, &share);
    if (!CPU_COUNT(&own)) return 0; /* the machine has more CPUs than a set can hold */
    return (uint32_t)ng_max(1,
                            ng_min((uint64_t)CPU_COUNT(&share), ng_cpu_quota() / (uint64_t)ranks));
}
