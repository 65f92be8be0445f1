#include "core/runtime/checkpoint/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { LEASE_SECONDS = 300 };

typedef struct {
    char text[HOST_NAME_MAX + 1];
} host_name;

static host_name this_host(void) {
    host_name host = {0};
    gethostname(host.text, HOST_NAME_MAX);
    return host;
}

static bool is_one_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* The id may have gone to another process since, or the folder may be a copy. */
static bool holds_open(long process, const char *descriptor, const struct stat *file) {
    if (process <= 0 || kill((pid_t)process, 0) != 0) return process > 0 && errno == EPERM;
    if (!*descriptor) return true;
    char path[64];
    struct stat held;
    snprintf(path, sizeof path, "/proc/%ld/fd/%ld", process, strtol(descriptor, NULL, 10));
    return stat(path, &held) == 0 ? is_one_file(&held, file) : errno != ENOENT;
}

/* The file has its owner's process id, host and descriptor for it. An empty one was never finished;
 * if its maker is still there, ng_lock_confirm stops it. */
static bool has_live_owner(const char *folder, host_name *host) {
    ng_file file;
    if (ng_file_open(&file, folder, NG_OWNER_NAME, O_RDONLY, NULL) != NG_OK) return false;
    char text[HOST_NAME_MAX + 64] = "";
    struct stat facts;
    const bool is_read =
        fstat(file.descriptor, &facts) == 0 && read(file.descriptor, text, sizeof text - 1) > 0;
    ng_file_close(&file);
    char *rest = NULL;
    const long process = strtol(text, &rest, 10);
    rest += *rest == ' ';
    snprintf(host->text, sizeof host->text, "%s", strsep(&rest, " \n"));
    if (!is_read) return false;
    if (!strcmp(host->text, this_host().text)) return holds_open(process, rest ? rest : "", &facts);
    return time(NULL) - facts.st_mtime < LEASE_SECONDS;
}

static void become_owner(ng_lock *lock, const char *folder) {
    host_name host = {"another host"};
    const bool is_free = !has_live_owner(folder, &host);
    if (is_free) ng_file_remove(folder, NG_OWNER_NAME);
    if (!is_free || ng_file_open(&lock->owner, folder, NG_OWNER_NAME, O_RDWR | O_CREAT | O_EXCL,
                                 &lock->refusal) != NG_OK) {
        lock->is_taken = !is_free || has_live_owner(folder, &host);
        if (lock->is_taken)
            ng_describe(&lock->refusal,
                        "another run is writing to %s, on %s.\nWait for it to end, or use another "
                        "folder. If it has died, wait five minutes, or remove %s/%s.",
                        folder, host.text, folder, NG_OWNER_NAME);
        return;
    }
    /* Other nodes see only what has been synced. */
    if (dprintf(lock->owner.descriptor, "%ld %s %d\n", (long)getpid(), this_host().text,
                lock->owner.descriptor) > 0 &&
        fdatasync(lock->owner.descriptor) == 0)
        return;
    ng_describe(&lock->refusal, "cannot write %s: %s", lock->owner.path, strerror(errno));
    unlink(lock->owner.path);
    ng_file_close(&lock->owner);
}

/* The system's lock belongs to the open file, so it also keeps two tables in one process apart. */
void ng_lock_try(ng_lock *lock, const char *folder) {
    *lock = (ng_lock){.owner.descriptor = -1};
    if (access(folder, W_OK) != 0) {
        ng_describe(&lock->refusal, "cannot write to %s: %s", folder, strerror(errno));
        return;
    }
    ng_file file;
    if (ng_file_open(&file, folder, NG_LOCK_NAME, O_RDWR | O_CREAT, &lock->refusal) != NG_OK)
        return;
    lock->is_taken = fcntl(file.descriptor, F_OFD_SETLK, &(struct flock){.l_type = F_WRLCK}) != 0 &&
                     (errno == EAGAIN || errno == EACCES);
    if (lock->is_taken)
        ng_describe(
            &lock->refusal,
            "another run is writing to %s.\nWait for it to end, or use another folder. A lock "
            "on a network disk can outlive a node that died: if no run is left, remove %s.",
            folder, file.path);
    else become_owner(lock, folder);
    lock->locked = file.descriptor;
    if (!ng_lock_is_held(lock)) ng_file_close(&file);
}

void ng_lock_release(ng_lock *lock) {
    if (!ng_lock_is_held(lock)) return;
    const bool is_ours = ng_lock_confirm(lock, NULL) == NG_OK;
    /* NFS keeps a file that is removed while it is open, under another name. */
    ng_file_close(&lock->owner);
    if (is_ours) unlink(lock->owner.path);
    /* Closing is not enough if a forked child has the file open too. */
    fcntl(lock->locked, F_OFD_SETLK, &(struct flock){.l_type = F_UNLCK});
    close(lock->locked);
}

ng_status ng_lock_confirm(const ng_lock *lock, ng_error *error) {
    if (!ng_lock_is_held(lock)) return NG_FAIL(error, NG_IO_ERROR, "%s", lock->refusal.message);
    futimens(lock->owner.descriptor, NULL);
    /* NFS may answer stat from its cache, but asks the server at each open. */
    const int again = open(lock->owner.path, O_RDONLY | O_CLOEXEC);
    struct stat held;
    struct stat named;
    const bool is_ours = again >= 0 && fstat(lock->owner.descriptor, &held) == 0 &&
                         fstat(again, &named) == 0 && is_one_file(&held, &named);
    if (again >= 0) close(again);
    if (is_ours) return NG_OK;
    return NG_FAIL(error, NG_IO_ERROR,
                   "%s has been removed, so another run may be writing there.\nRun this again to "
                   "go on from the last save.",
                   lock->owner.path);
}

bool ng_folder_is_locked(const char *folder) { return has_live_owner(folder, &(host_name){0}); }
