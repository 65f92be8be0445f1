/* Moves whole segments between ranks. All keep the newest. An older one stays with one rank, in
 * rotation, which sends it to those whose rows are about to read it. */
#ifndef NG_FS_RANKS_STRIPES_H
#define NG_FS_RANKS_STRIPES_H

#include "core/factor_subtractor/store/store.h"
#include "core/factor_subtractor/window/layout.h"
#include "core/runtime/team/team.h"

enum {
    NG_FS_ORDER_START = 1, /* afresh, after this many finished segments */
    NG_FS_ORDER_KEEP,      /* this finished segment, which follows */
    NG_FS_ORDER_STEP,
    NG_FS_ORDER_LEND, /* this segment; given only to the rank that keeps it */
};

typedef struct {
    ng_team *team;
    ng_fs_store *store;
    ng_fs_sharing sharing;
    ng_fs_layout sent_for; /* the last window whose rows have been sent for */
    ng_bytes message;      /* its owner frees this */
} ng_fs_stripes;

/* All ranks together. Each takes the fewest workers, and newest segments, that any has planned. */
void ng_fs_stripes_init(ng_fs_stripes *stripes, ng_team *team, ng_fs_store *store,
                        ng_fs_sharing *sharing);

/* For the leader: gives out some of the archive's segments from `*next` on, and moves that past
 * them. When it reaches the store's count, all ranks can take a step. */
ng_status ng_fs_stripes_hand_out(ng_fs_stripes *stripes, uint64_t *next, ng_error *error);

/* For the others: the orders to keep and to lend. */
void ng_fs_stripes_keep(ng_fs_stripes *stripes, uint64_t segment);
void ng_fs_stripes_lend(const ng_fs_stripes *stripes, uint64_t segment);

/* All ranks together. Waits for the segments that this window reads, and sends for the next one's,
 * which move meanwhile. The team must finish that before the store is used. */
void ng_fs_stripes_transfer_rows(ng_fs_stripes *stripes, ng_fs_layout layout);

/* All ranks together. Each summarizes its stripe of the segments before `end`, for the leader. */
ng_status ng_fs_stripes_finish_segments(ng_fs_stripes *stripes, uint64_t end, ng_error *error);

#endif
