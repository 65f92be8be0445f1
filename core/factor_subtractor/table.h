/* The engine behind the public functions. */
#ifndef NG_FS_TABLE_H
#define NG_FS_TABLE_H

#include "core/factor_subtractor/relay.h"
#include "core/runtime/runner.h"
#include "numgames/factor_subtractor.h"

struct ng_fs_table {
    uint64_t limit;
    ng_runner runner;
    ng_fs_store store;
    ng_fs_archive archive;
    ng_fs_relay relay;
    ng_primes primes;
    uint64_t wanted;  /* segments that the current question needs */
    uint64_t checked; /* segments that have been double-checked */
    uint64_t in_tail; /* the next segment to enter the tail; 0 until it is first filled */
    uint64_t sample_seed;
    uint32_t repairs;
    ng_status archived; /* how writing went, beside the last segment to be decided */
    ng_error too_large; /* not empty if there is memory only to read the archive */
};

/* The steps that all ranks take together. One puts a segment in the tail, on the way to the first
 * that is not finished. The other decides that one, but does not record it. */
ng_status ng_fs_refill(ng_fs_table *table, uint64_t segment, ng_error *error);
ng_status ng_fs_decide(ng_fs_table *table, ng_error *error);

/* Computes, and checks if asked to, until the segment is finished. */
ng_status ng_fs_reach(ng_fs_table *table, uint64_t segment, ng_error *error);

/* After NG_DAMAGED from the store, falls back to before the damage and returns NG_OK, so that the
 * caller can try again. Any other status is passed on. */
ng_status ng_fs_recover(ng_fs_table *table, ng_status status, const ng_error *problem,
                        ng_error *error);

#endif
