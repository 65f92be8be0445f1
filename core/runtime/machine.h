#ifndef NG_RUNTIME_MACHINE_H
#define NG_RUNTIME_MACHINE_H

#include "numgames/run.h"

/* The program and its libraries, which every estimate of peak memory includes. */
enum { NG_BASE_MEMORY = 8 << 20 };

/* What a run on these threads may allocate: `asked`, unless that is 0 or more than there is.
 * `neighbours` is how many ranks share the machine. */
uint64_t ng_memory_budget(uint64_t asked, uint32_t threads, uint32_t neighbours);
uint32_t ng_share_of_threads(uint32_t neighbours);

/* How many of the threads OpenMP gives a parallel region that starts here. */
uint32_t ng_granted_threads(uint32_t threads);

#endif
