/* A table across ranks. Every rank keeps the tail, and takes its turn at the blocks. An older
 * segment stays with one rank, in rotation, and the others borrow it while a row is passing
 * through. */
#ifndef NG_FS_STRIPES_H
#define NG_FS_STRIPES_H

#include "core/factor_subtractor/store.h"

enum {
    NG_FS_ORDER_START = 1, /* afresh, after this many finished segments */
    NG_FS_ORDER_ENTER,     /* this segment enters the tail; a finished one follows */
    NG_FS_ORDER_DECIDE,
    NG_FS_ORDER_LEND, /* this segment; given only to the rank that keeps it */
};

static inline uint32_t ng_fs_keeper(const ng_team *team, uint64_t segment) {
    if (!team->size) __builtin_unreachable();
    return (uint32_t)(segment % team->size);
}

/* All ranks together bring in what the next segment's short pairs read. */
ng_status ng_fs_trade_rows(ng_fs_store *store, ng_error *error);

/* For the leader: fills a segment's place from the rank that keeps it. */
ng_status ng_fs_borrow(ng_fs_store *store, uint64_t segment, ng_error *error);
void ng_fs_lend(const ng_fs_store *store, uint64_t segment);

#endif
