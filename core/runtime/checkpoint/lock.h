/* What lets one run at a time write to a folder. The system's lock is not enough, since a network
 * file system may refuse it, or grant it on each node. So the writer also keeps a file that names
 * it. On another host, that file counts until it has gone five minutes with no sign of life. */
#ifndef NG_RUNTIME_LOCK_H
#define NG_RUNTIME_LOCK_H

#include "base/system/file.h"

#include <stdbool.h>

#define NG_LOCK_NAME "numgames.lock"
#define NG_OWNER_NAME "numgames.owner"

typedef struct {
    ng_file owner;    /* open only while the lock is held */
    int locked;       /* the descriptor with the system's lock, while it is held */
    bool is_taken;    /* by another run */
    ng_error refusal; /* why it is not held */
} ng_lock;

void ng_lock_try(ng_lock *lock, const char *folder);
void ng_lock_release(ng_lock *lock);

static inline bool ng_lock_is_held(const ng_lock *lock) { return lock->owner.descriptor >= 0; }

/* Gives a sign of life. It fails if the lock is not held, or if another run has taken it over. */
ng_status ng_lock_confirm(const ng_lock *lock, ng_error *error);

bool ng_folder_is_locked(const char *folder);

#endif
