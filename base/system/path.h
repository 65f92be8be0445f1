/* Paths, and where the name of a file to write really leads. */
#ifndef NG_BASE_PATH_H
#define NG_BASE_PATH_H

#include "base/error.h"

#include <limits.h>
#include <stdbool.h>

/* It has room to spare, so a path that is too long is refused by the system, and not cut to fit. */
typedef struct {
    char text[PATH_MAX + NAME_MAX];
} ng_path;

/* The file in `folder` whose name printf makes of the rest. */
__attribute__((format(printf, 2, 3))) ng_path ng_path_in(const char *folder, const char *format,
                                                         ...);

bool ng_is_folder(const char *path);
bool ng_ends_in_slash(const char *path);

/* Whether a full path is this folder, or lies below it. */
bool ng_is_within(const char *path, const char *folder);

/* Each path is in full, with every link followed, even if it does not exist yet. */
typedef struct {
    const char *name; /* for messages */
    char path[PATH_MAX], folder[PATH_MAX];
    char home[PATH_MAX];       /* the nearest folder above it that does exist */
    char checkpoint[PATH_MAX]; /* a folder that the run will make if need be; or empty */
    bool is_open_file;         /* it names a process's descriptor, as /dev/fd/1 does */
    int own_descriptor;        /* that descriptor, if the process is this one; else -1 */
} ng_target;

/* The name "-" is standard output. `checkpoint` may be NULL. */
ng_status ng_find_target(ng_target *found, const char *name, const char *checkpoint,
                         ng_error *error);

#endif
