#include "base/system/draft.h"

#include "base/system/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

static ng_status cannot_write(const ng_draft *draft, int cause, ng_error *error) {
    return NG_FAIL(error, NG_IO_ERROR, "cannot write %s: %s", draft->place.name, strerror(cause));
}

/* The name is the same in every run, so each clears away what a killed one has left. */
static int create_named_draft(const ng_draft *draft) {
    unlink(draft->part.text);
    return open(draft->part.text, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

/* A draft with no name leaves nothing behind if the run is killed. NFS cannot make one, but it can
 * take a file's name away. */
static void open_unnamed_draft(ng_draft *draft, const struct stat *existing) {
    const ng_target *const place = &draft->place;
    draft->part = ng_path_in(place->home, ".%.200s.numgames.part", strrchr(place->path, '/') + 1);
    draft->descriptor = open(place->home, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
    if (draft->descriptor < 0) {
        draft->descriptor = create_named_draft(draft);
        unlink(draft->part.text);
    }
    if (existing && draft->descriptor >= 0) fchmod(draft->descriptor, existing->st_mode & 0777);
}

ng_status ng_draft_open(ng_draft *draft, const char *name, const char *checkpoint,
                        ng_error *error) {
    *draft = (ng_draft){.descriptor = -1};
    const ng_target *const place = &draft->place;
    NG_TRY(ng_find_target(&draft->place, name, checkpoint, error));
    if (strcmp(place->folder, place->home) != 0 && !ng_is_within(place->checkpoint, place->folder))
        return cannot_write(draft, ENOENT, error);
    if (ng_ends_in_slash(name)) return cannot_write(draft, EISDIR, error);
    struct stat facts;
    const bool exists = stat(name, &facts) == 0;
    if (place->own_descriptor >= 0)
        draft->descriptor = fcntl(place->own_descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    else if (place->is_open_file || (exists && !S_ISREG(facts.st_mode)))
        draft->descriptor = open(name, O_WRONLY | O_CLOEXEC | (place->is_open_file ? O_APPEND : 0));
    else if (exists ? access(name, W_OK) == 0 : errno == ENOENT)
        open_unnamed_draft(draft, exists ? &facts : NULL);
    if (draft->descriptor >= 0) return NG_OK;
    if (errno == EINTR) return NG_FAIL(error, NG_STOPPED, "stopped while opening %s", name);
    return cannot_write(draft, errno, error);
}

int ng_write_all(int descriptor, const void *bytes, size_t size, const atomic_int *stop) {
    for (size_t done = 0; done < size;) {
        const ssize_t put = write(descriptor, (const char *)bytes + done, size - done);
        if (put >= 0) done += (size_t)put;
        else if (errno != EINTR) return errno;
        if (done < size && stop && *stop) return EINTR;
    }
    return 0;
}

static bool copy_to_named_draft(const ng_draft *draft) {
    const int copy = create_named_draft(draft);
    if (copy < 0) return false;
    struct stat facts;
    bool is_whole = fstat(draft->descriptor, &facts) == 0;
    if (is_whole) fchmod(copy, facts.st_mode & 0777);
    for (off_t done = 0; is_whole && done < facts.st_size;)
        is_whole = sendfile(copy, draft->descriptor, &done, (size_t)(facts.st_size - done)) > 0 ||
                   errno == EINTR;
    /* Another run with the same output may have taken the name meanwhile. */
    struct stat named;
    is_whole = is_whole && fsync(copy) == 0 && fstat(copy, &facts) == 0 &&
               stat(draft->part.text, &named) == 0;
    const bool is_ours = is_whole && facts.st_ino == named.st_ino;
    if (is_whole && !is_ours) errno = EEXIST;
    return close(copy) == 0 && is_ours;
}

static bool name_draft(const ng_draft *draft) {
    char handle[40];
    snprintf(handle, sizeof handle, "/proc/self/fd/%d", draft->descriptor);
    if (fsync(draft->descriptor) != 0) return false;
    unlink(draft->part.text);
    return linkat(AT_FDCWD, handle, AT_FDCWD, draft->part.text, AT_SYMLINK_FOLLOW) == 0 ||
           copy_to_named_draft(draft);
}

static bool publish_draft(const ng_draft *draft) {
    enum { ATTEMPTS = 5 };
    const char *const home = draft->place.folder;
    /* The checkpoint folder is not made if the run has had nothing to save. */
    ng_make_folders(home, &(size_t){0}, NULL);
    for (uint32_t attempt = 1;
         !name_draft(draft) || rename(draft->part.text, draft->place.path) != 0; attempt++) {
        const int cause = errno;
        if (attempt < ATTEMPTS && (cause == EEXIST || cause == ENOENT || cause == ESTALE)) continue;
        unlink(draft->part.text);
        errno = cause;
        return false;
    }
    const int folder = open(home, O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    return true;
}

ng_status ng_draft_close(ng_draft *draft, ng_status status, ng_error *error) {
    if (*draft->part.text && status == NG_OK && !draft->failure && !publish_draft(draft))
        draft->failure = errno;
    /* A network file system may report a failed write only now. */
    if (close(draft->descriptor) != 0 && !draft->failure && errno != EINTR) draft->failure = errno;
    if (status != NG_OK || !draft->failure || draft->failure == EPIPE) return status;
    if (draft->failure == EINTR)
        return NG_FAIL(error, NG_STOPPED, "stopped while writing to %s", draft->place.name);
    return cannot_write(draft, draft->failure, error);
}
