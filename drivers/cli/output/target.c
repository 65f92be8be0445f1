#include "drivers/cli/output/target.h"

#include "numgames/run.h"

#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

typedef struct {
    char text[PATH_MAX];
} path_text;

static path_text copy_of(const char *path) {
    path_text copy;
    snprintf(copy.text, sizeof copy.text, "%s", path);
    return copy;
}

static path_text folder_of(const char *path) {
    path_text copy = copy_of(path);
    return copy_of(dirname(copy.text));
}

static path_text last_name_of(const char *path) {
    path_text copy = copy_of(path);
    return copy_of(basename(copy.text));
}

static bool join(char *path, const char *folder, const char *name) {
    errno = ENAMETOOLONG;
    return snprintf(path, PATH_MAX, "%s/%s", strcmp(folder, "/") ? folder : "", name) < PATH_MAX;
}

/* realpath, for a path whose end may not exist. `home` gets the part that does. */
static bool resolve(const char *path, char *full, char *home) {
    char missing[PATH_MAX] = {0};
    path_text rest = copy_of(path);
    while (!realpath(rest.text, home)) {
        const path_text name = last_name_of(rest.text);
        if (errno != ENOENT || !strcmp(name.text, "..") || !strcmp(rest.text, ".")) return false;
        if (!*missing) memcpy(missing, name.text, sizeof missing);
        else if (strcmp(name.text, ".") != 0 && !join(missing, name.text, copy_of(missing).text))
            return false;
        rest = folder_of(rest.text);
    }
    if (*missing && strcmp(missing, ".") != 0) return join(full, home, missing);
    memcpy(full, home, PATH_MAX);
    return true;
}

static bool note_if_open_file(target *found, const char *folder, const char *name) {
    char own[PATH_MAX];
    found->is_open_file = !strncmp(folder, "/proc/", 6) && !strcmp(last_name_of(folder).text, "fd");
    if (found->is_open_file && realpath("/proc/self/fd", own) && !strcmp(own, folder) &&
        !name[strspn(name, "0123456789")])
        found->own_descriptor = (int)strtol(name, NULL, 10);
    return found->is_open_file;
}

/* One link at a time, since the last may lead to a file that is yet to be made. */
static bool follow(target *found, const char *name) {
    path_text next = copy_of(name);
    for (uint32_t links = 0; links < MOST_LINKS; links++) {
        char folder[PATH_MAX];
        const path_text last = last_name_of(next.text);
        if (!resolve(folder_of(next.text).text, folder, found->home) ||
            !join(found->path, folder, last.text))
            return false;
        char link[PATH_MAX] = {0};
        if (note_if_open_file(found, folder, last.text) ||
            readlink(found->path, link, sizeof link - 1) < 0)
            return true;
        if (*link == '/') next = copy_of(link);
        else if (!join(next.text, folder, link)) return false;
    }
    errno = ELOOP;
    return false;
}

static bool is_within(const char *path, const char *folder) {
    const size_t length = strlen(folder);
    return !strncmp(path, folder, length) && (!path[length] || path[length] == '/');
}

static bool is_checkpoints_name(const char *name) {
    static const char subfolder[] = "certificate-";
    const char *const board = name + strlen(subfolder);
    return ng_checkpoint_uses_name(name) || (!strncmp(name, subfolder, strlen(subfolder)) &&
                                             *board && !board[strspn(board, "0123456789")]);
}

ng_status find_target(target *found, const char *name, const char *checkpoint, ng_error *error) {
    *found = (target){.own_descriptor = -1};
    char ours[PATH_MAX] = {0};
    if (checkpoint && *checkpoint) resolve(checkpoint, ours, (char[PATH_MAX]){0});
    if (!follow(found, name))
        return NG_FAIL(error, NG_IO_ERROR, "cannot write %s: %s", name, strerror(errno));
    const path_text folder = folder_of(found->path);
    if (is_within(ours, found->path) ||
        (is_checkpoints_name(last_name_of(found->path).text) &&
         (!strcmp(folder.text, ours) || ng_is_checkpoint(folder.text))))
        return NG_FAIL(error, NG_BAD_INPUT,
                       "%s would replace part of a checkpoint; name another file", name);
    const bool has_folder = !strcmp(folder.text, found->home) || is_within(ours, folder.text);
    if (has_folder && name[strlen(name) - 1] != '/') return NG_OK;
    return NG_FAIL(error, NG_IO_ERROR, "cannot write %s: %s", name,
                   strerror(has_folder ? EISDIR : ENOENT));
}
