#ifndef NG_BASE_MACHINE_H
#define NG_BASE_MACHINE_H

#include "numgames/run.h"

/* The program and its libraries, which every estimate of peak memory includes. */
enum { NG_BASE_MEMORY = 8 << 20 };

/* What a run on these threads may allocate: `asked`, unless that is 0 or more than there is.
 * `neighbours` is how many ranks share the machine. */
uint64_t ng_memory_budget(uint64_t asked, uint32_t threads, uint32_t neighbours);

/* The default threads of a rank with this many CPUs to itself; 0 stands for all that it can see. */
uint32_t ng_share_of_threads(uint32_t cpus);

/* The CPUs' worth of time that cgroups allow, or UINT64_MAX. */
uint64_t ng_cpu_quota(void);

/* As many of these threads as OpenMP's limits allow here, and ulimit has room for. */
uint32_t ng_possible_threads(uint32_t threads);

/* How many of the threads OpenMP gives a parallel region that starts here. */
uint32_t ng_granted_threads(uint32_t threads);

/* Whether it has AVX-512, with or without VBMI2. */
bool ng_has_avx512bw(void);

#endif
