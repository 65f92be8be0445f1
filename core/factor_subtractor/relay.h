/* Decides a run of blocks on several threads. Each thread prepares a block on its own, and then
 * waits for the baton: blocks are decided one at a time, in order. Ranks take the blocks in
 * rotation, and pass the baton as a message. */
#ifndef NG_FS_RELAY_H
#define NG_FS_RELAY_H

#include "core/factor_subtractor/store.h"
#include "numgames/run.h"

/* Deciding is serial, so more threads than this would only wait. */
enum { NG_FS_MOST_WORKERS = 8 };

typedef struct {
    const ng_fs_kernel *kernel;
    uint32_t workers;
    uint64_t *message; /* room for a block, and the marks ahead of it */
    ng_fs_block blocks[NG_FS_MOST_WORKERS];
} ng_fs_relay;

const ng_fs_kernel *ng_fs_kernel_for(ng_kernel kernel);

/* Free it even if this fails. */
ng_status ng_fs_relay_init(ng_fs_relay *relay, const ng_run *run, const ng_fs_store *store,
                           const ng_primes *primes, ng_error *error);
void ng_fs_relay_free(ng_fs_relay *relay);

/* Marks the winners from `start` on whose near number is before it, as the blocks before would
 * have. */
void ng_fs_push_across(ng_fs_tail tail, uint64_t start);

/* Decides the store's next segment, up to its limit. Meanwhile one thread archives the last one. */
ng_status ng_fs_relay_run(ng_fs_relay *relay, ng_fs_store *store, ng_error *error);

#endif
