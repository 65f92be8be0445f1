#include "base/system/path.h"

#include <errno.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

bool ng_ends_in_slash(const char *path) { return *path && path[strlen(path) - 1] == '/'; }

ng_path ng_path_in(const char *folder, const char *format, ...) {
    char name[NAME_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    const bool needs_slash = *folder && !ng_ends_in_slash(folder);
    ng_path path;
    snprintf(path.text, sizeof path.text, "%s%s%s", folder, needs_slash ? "/" : "", name);
    return path;
}

bool ng_is_folder(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

static ng_path copy_of(const char *path) {
    ng_path copy;
    snprintf(copy.text, sizeof copy.text, "%s", path);
    return copy;
}

static ng_path folder_of(const char *path) {
    ng_path copy = copy_of(path);
    return copy_of(dirname(copy.text));
}

static ng_path last_name_of(const char *path) {
    ng_path copy = copy_of(path);
    return copy_of(basename(copy.text));
}

static bool join(char *path, const char *folder, const char *name) {
    errno = ENAMETOOLONG;
    return snprintf(path, PATH_MAX, "%s/%s", strcmp(folder, "/") ? folder : "", name) < PATH_MAX;
}

/* realpath, for a path whose end may not exist. `home` gets the part that does. */
static bool resolve(const char *path, char *full, char *home) {
    char missing[PATH_MAX] = {0};
    ng_path rest = copy_of(path);
    while (!realpath(rest.text, home)) {
        const ng_path name = last_name_of(rest.text);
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

static bool note_if_open_file(ng_target *found, const char *folder, const char *name) {
    char own[PATH_MAX];
    found->is_open_file = !strncmp(folder, "/proc/", 6) && !strcmp(last_name_of(folder).text, "fd");
    if (found->is_open_file && realpath("/proc/self/fd", own) && !strcmp(own, folder) &&
        !name[strspn(name, "0123456789")])
        found->own_descriptor = (int)strtol(name, NULL, 10);
    return found->is_open_file;
}

/* One link at a time, since the last may lead to a file that is yet to be made. */
static bool follow(ng_target *found, const char *name) {
    ng_path next = copy_of(name);
    for (uint32_t links = 0; links < MOST_LINKS; links++) {
        char *const folder = found->folder;
        const ng_path last = last_name_of(next.text);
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

bool ng_is_within(const char *path, const char *folder) {
    const size_t length = strlen(folder);
    return !strncmp(path, folder, length) && (!path[length] || path[length] == '/');
}

ng_status ng_find_target(ng_target *found, const char *name, const char *checkpoint,
                         ng_error *error) {
    if (!strcmp(name, "-") || !strcmp(name, "/dev/stdout")) {
        *found = (ng_target){
            .name = "standard output", .is_open_file = true, .own_descriptor = STDOUT_FILENO};
        return NG_OK;
    }
    *found = (ng_target){.name = name, .own_descriptor = -1};
    if (!*name || strlen(name) >= PATH_MAX)
        return NG_FAIL(error, NG_BAD_INPUT, "the output file's name is empty or too long");
    if (checkpoint && *checkpoint) resolve(checkpoint, found->checkpoint, (char[PATH_MAX]){0});
    if (follow(found, name)) return NG_OK;
    return NG_FAIL(error, NG_IO_ERROR, "cannot write %s: %s", name, strerror(errno));
}
