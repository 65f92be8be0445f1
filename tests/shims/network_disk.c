/* Preloaded, this acts as one node of a cluster, on a disk that cannot make a file with no name.
 * LOCKS=local grants every lock, as NFS with nolock does; otherwise they fail, as on Lustre without
 * flock. NODE names the host. With LATE_ERROR, closing a file that was written fails. */
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
int fcntl(int file, int command, ...) {
    if (command == F_OFD_SETLK || command == F_OFD_GETLK) {
        errno = ENOSYS;
        return getenv("LOCKS") && command == F_OFD_SETLK ? 0 : -1;
    }
    va_list arguments;
    va_start(arguments, command);
    void *const argument = va_arg(arguments, void *);
    va_end(arguments);
    return (int)syscall(SYS_fcntl, file, command, argument);
}

int open(const char *path, int flags, ...) {
    if ((flags & O_TMPFILE) == O_TMPFILE) {
        errno = EOPNOTSUPP;
        return -1;
    }
    va_list arguments;
    va_start(arguments, flags);
    const mode_t mode = flags & O_CREAT ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    return (int)syscall(SYS_openat, AT_FDCWD, path, flags, mode);
}

int close(int file) {
    const int was_written = (fcntl(file, F_GETFL, NULL) & O_ACCMODE) != O_RDONLY;
    const int result = (int)syscall(SYS_close, file);
    if (result || !was_written || !getenv("LATE_ERROR")) return result;
    errno = EDQUOT;
    return -1;
}

int gethostname(char *name, size_t room) {
    const char *const node = getenv("NODE");
    snprintf(name, room, "%s", node ? node : "node-1");
    return 0;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
