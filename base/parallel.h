/* A loop over threads, for callers that often have too little work for more than one. */
#ifndef NG_BASE_PARALLEL_H
#define NG_BASE_PARALLEL_H

#include <stdint.h>

/* OpenMP takes microseconds to form even a team of one, so that is left out. */
static inline void ng_for_each(uint64_t count, uint32_t threads,
                               void (*work)(void *context, uint64_t i), void *context) {
    if (threads == 1 || count == 1) {
        for (uint64_t i = 0; i < count; i++) work(context, i);
        return;
    }
#pragma omp parallel for schedule(dynamic) num_threads(threads)
    for (uint64_t i = 0; i < count; i++) work(context, i);
}

#endif
