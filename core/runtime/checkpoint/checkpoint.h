/* A checkpoint folder: a lock, two copies of the manifest, and whatever files its job adds. A
 * folder that is locked or read-only still opens, so that it can answer questions. */
#ifndef NG_RUNTIME_CHECKPOINT_H
#define NG_RUNTIME_CHECKPOINT_H

#include "core/runtime/checkpoint/lock.h"
#include "core/runtime/checkpoint/manifest.h"
#include "numgames/run.h"

#include <stdbool.h>

typedef struct {
    char folder[PATH_MAX];
    json_t *manifest;
    ng_lock lock;
    ng_error damage;   /* empty unless one copy of the manifest was bad */
    bool is_unused;    /* this run began the checkpoint, and has saved nothing in it */
    size_t first_made; /* as from ng_make_folders */
} ng_checkpoint;

/* Makes the folder if need be. One that holds anything but `job` is refused and left untouched. */
ng_status ng_checkpoint_open(ng_checkpoint **checkpoint, const char *folder, const char *job,
                             ng_error *error);
void ng_checkpoint_close(ng_checkpoint *checkpoint);

/* Closes it. If it is unused, the folder is left as it was found. */
void ng_checkpoint_withdraw(ng_checkpoint *checkpoint);

/* Reads a number in the state, or 0 if there is no folder yet. It changes nothing, and refuses what
 * ng_checkpoint_open would. */
ng_status ng_checkpoint_peek(const char *folder, const char *job, const char *key, uint64_t *number,
                             ng_error *error);

/* The state last committed; an empty object at first. */
const json_t *ng_checkpoint_state(const ng_checkpoint *checkpoint);

/* A whole number in the state, or 0. */
uint64_t ng_checkpoint_number(const ng_checkpoint *checkpoint, const char *key);

/* A digest in the state; false if there is none. */
bool ng_checkpoint_digest(const ng_checkpoint *checkpoint, const char *key, uint64_t *digest);

const char *ng_checkpoint_job(const ng_checkpoint *checkpoint);

ng_status ng_checkpoint_may_write(const ng_checkpoint *checkpoint, ng_error *error);

/* Opens one of the job's own files. One that is missing and cannot be made is NG_DAMAGED when read.
 */
ng_status ng_checkpoint_open_file(const ng_checkpoint *checkpoint, ng_file *file, const char *name,
                                  ng_error *error);

/* Refuses a job that would add more bytes than the disk has free. */
ng_status ng_checkpoint_has_room(const ng_checkpoint *checkpoint, uint64_t bytes, ng_error *error);

/* Takes over `state`. The job's own files must be synced first. */
ng_status ng_checkpoint_commit(ng_checkpoint *checkpoint, json_t *state, ng_error *error);

#endif
