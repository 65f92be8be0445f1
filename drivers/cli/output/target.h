/* Where an output file's name really leads. */
#ifndef NG_CLI_TARGET_H
#define NG_CLI_TARGET_H

#include "base/error.h"

#include <limits.h>
#include <stdbool.h>

typedef struct {
    char path[PATH_MAX]; /* in full, with every link followed, even if it does not exist yet */
    char home[PATH_MAX]; /* the nearest folder above it that does exist */
    bool is_open_file;   /* it names a process's descriptor, as /dev/fd/1 does */
    int own_descriptor;  /* that descriptor, if the process is this one; else -1 */
} target;

/* Refuses a file of any checkpoint, and one in a missing folder unless that is on the way to
 * `checkpoint`, the folder that this run will make; or NULL. */
ng_status find_target(target *found, const char *name, const char *checkpoint, ng_error *error);

#endif
