/* The lock that lets one run at a time write to a folder. It is fcntl's, which dies with its
 * process. Where the file system has none, the writer keeps a file that names it. */
#ifndef NG_RUNTIME_LOCK_H
#define NG_RUNTIME_LOCK_H

#include "core/runtime/checkpoint/file.h"

#include <stdbool.h>

#define NG_LOCK_NAME "numgames.lock"
#define NG_OWNER_NAME "numgames.owner"

typedef struct {
    ng_file file;       /* open only while the lock is held */
    bool is_owner_file; /* the file system has no locks */
    bool is_taken;      /* by another run */
    ng_error refusal;   /* why it is not held */
} ng_lock;

void ng_lock_try(ng_lock *lock, const char *folder);
void ng_lock_release(ng_lock *lock);

static inline bool ng_lock_is_held(const ng_lock *lock) { return lock->file.descriptor >= 0; }

/* Fails if the lock is not held, or if its file has been removed, which would let another run in.
 */
ng_status ng_lock_confirm(const ng_lock *lock, ng_error *error);

bool ng_folder_is_locked(const char *folder);

#endif
