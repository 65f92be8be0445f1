#include "base/system/file.h"

#include "base/system/path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static ng_status failed(const ng_file *file, const char *action, ng_error *error) {
    return NG_FAIL(error, NG_IO_ERROR, "cannot %s %s: %s", action, file->path, strerror(errno));
}

static ng_status missing(const ng_file *file, ng_error *error) {
    return NG_FAIL(error, NG_DAMAGED, "%s is missing", file->path);
}

/* A caller may have closed a standard stream, and what it prints must not land in our file. */
static int above_standard_streams(int descriptor) {
    if (descriptor < 0 || descriptor > STDERR_FILENO) return descriptor;
    const int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(descriptor);
    return moved;
}

ng_status ng_file_open(ng_file *file, const char *folder, const char *name, int flags,
                       ng_error *error) {
    file->descriptor = -1;
    if (snprintf(file->path, sizeof file->path, "%s/%s", folder, name) >= (int)sizeof file->path)
        return NG_FAIL(error, NG_BAD_INPUT, "the folder's name is too long");
    file->descriptor = above_standard_streams(open(file->path, flags | O_CLOEXEC, 0666));
    if (file->descriptor >= 0) return NG_OK;
    if (flags & O_CREAT) return failed(file, "write", error);
    return errno == ENOENT ? missing(file, error) : failed(file, "read", error);
}

void ng_file_close(ng_file *file) {
    if (file->descriptor >= 0) close(file->descriptor);
    file->descriptor = -1;
}

void ng_file_remove(const char *folder, const char *name) {
    unlink(ng_path_in(folder, "%s", name).text);
}

ng_status ng_make_folders(const char *folder, size_t *first_made, ng_error *error) {
    char path[PATH_MAX];
    *first_made = 0;
    int cause = 0;
    for (size_t end = 1; end <= strlen(folder); end++) {
        if (folder[end] && folder[end] != '/') continue;
        snprintf(path, sizeof path, "%.*s", (int)end, folder);
        cause = mkdir(path, 0777) ? errno : 0;
        if (!cause && !*first_made) *first_made = end;
    }
    if (ng_is_folder(folder)) return NG_OK;
    if (cause == EEXIST) return NG_FAIL(error, NG_BAD_INPUT, "%s is not a folder", folder);
    return NG_FAIL(error, NG_IO_ERROR, "cannot make the folder %s: %s", folder, strerror(cause));
}

void ng_unmake_folders(const char *folder, size_t first_made) {
    char path[PATH_MAX];
    for (size_t end = strlen(folder); first_made && end >= first_made; end--) {
        if (folder[end] && folder[end] != '/') continue;
        snprintf(path, sizeof path, "%.*s", (int)end, folder);
        rmdir(path);
    }
}

ng_status ng_file_read(const ng_file *file, uint64_t offset, void *bytes, size_t size,
                       ng_error *error) {
    if (file->descriptor < 0) return missing(file, error);
    for (size_t done = 0; done < size;) {
        const ssize_t got =
            pread(file->descriptor, (char *)bytes + done, size - done, (off_t)(offset + done));
        if (got == 0) return NG_FAIL(error, NG_DAMAGED, "%s is cut short", file->path);
        if (got > 0) done += (size_t)got;
        else if (errno != EINTR) return failed(file, "read", error);
    }
    return NG_OK;
}

ng_status ng_file_write(const ng_file *file, uint64_t offset, const void *bytes, size_t size,
                        ng_error *error) {
    for (size_t done = 0; done < size;) {
        const ssize_t put = pwrite(file->descriptor, (const char *)bytes + done, size - done,
                                   (off_t)(offset + done));
        if (put >= 0) done += (size_t)put;
        else if (errno != EINTR) return failed(file, "write", error);
    }
    return NG_OK;
}

ng_status ng_file_sync(const ng_file *file, ng_error *error) {
    /* Some file systems cannot sync a folder, and say EINVAL. */
    while (fsync(file->descriptor) != 0 && errno != EINVAL)
        if (errno != EINTR) return failed(file, "write", error);
    return NG_OK;
}

ng_status ng_file_cut(const ng_file *file, uint64_t size, ng_error *error) {
    return ftruncate(file->descriptor, (off_t)size) ? failed(file, "write", error) : NG_OK;
}

uint64_t ng_file_size(const ng_file *file) {
    struct stat facts;
    return fstat(file->descriptor, &facts) ? 0 : (uint64_t)facts.st_size;
}
