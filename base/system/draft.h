/* A file that appears whole or not at all. It is written as a draft with no name, and is then
 * synced and renamed into place. A device, a pipe or an open descriptor is written directly. */
#ifndef NG_BASE_DRAFT_H
#define NG_BASE_DRAFT_H

#include "base/system/path.h"

#include <stdatomic.h>
#include <stddef.h>

typedef struct {
    ng_target place;
    ng_path part; /* the name that it has just before it is in place; empty if written directly */
    int descriptor;
    int failure; /* the errno of a write, or 0 */
} ng_draft;

/* The file's folder must exist, or be on the way to `checkpoint`, which may be NULL. */
ng_status ng_draft_open(ng_draft *draft, const char *name, const char *checkpoint, ng_error *error);

/* Returns 0 or an errno. `stop`, unless it is NULL, ends a wait for a pipe with EINTR. */
int ng_write_all(int descriptor, const void *bytes, size_t size, const atomic_int *stop);

/* Puts the file in place if `status` is NG_OK and no write has failed. Returns `status`, or else
 * what went wrong. A pipe that its reader has closed is no fault. */
ng_status ng_draft_close(ng_draft *draft, ng_status status, ng_error *error);

#endif
