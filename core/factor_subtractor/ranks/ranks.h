/* A table across ranks. Each has an engine, and decides its share of every window. */
#ifndef NG_FS_RANKS_RANKS_H
#define NG_FS_RANKS_RANKS_H

#include "core/factor_subtractor/engine.h"

typedef struct ng_fs_ranks ng_fs_ranks;

extern const ng_role ng_fs_table_role;

/* Has the other ranks share the engine's work on a table up to `limit`. `*ranks` is NULL if there
 * are none; the rest take that too. Release them even if this fails. */
ng_status ng_fs_ranks_recruit(ng_fs_ranks **ranks, ng_fs_engine *engine, uint64_t limit,
                              ng_error *error);
void ng_fs_ranks_release(ng_fs_ranks *ranks);

/* Call this whenever the engine is cut. */
void ng_fs_ranks_restart(ng_fs_ranks *ranks);

/* Takes a step with all engines; or first, gives the others some of the saved segments. */
ng_status ng_fs_ranks_step(ng_fs_ranks *ranks, ng_error *error);

#endif
