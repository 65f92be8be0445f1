/* After each round of a window, each rank tells the others what has changed in its share. */
#ifndef NG_FS_RANKS_EXCHANGE_H
#define NG_FS_RANKS_EXCHANGE_H

#include "core/factor_subtractor/window/window.h"
#include "core/runtime/team/team.h"

typedef struct {
    ng_team *team;
    bool stop; /* if any rank sets this, all have it after the next round */
    ng_bytes message;
    ng_list pairs;
} ng_fs_mailbox;

ng_fs_exchange ng_fs_exchange_of(ng_fs_mailbox *mailbox);

#endif
