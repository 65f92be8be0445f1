/* Preloaded, this makes locks fail as they do on Lustre without its flock option. */
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <sys/syscall.h>
#include <unistd.h>

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int fcntl(int file, int command, ...) {
    if (command == F_OFD_SETLK || command == F_OFD_GETLK) {
        errno = ENOSYS;
        return -1;
    }
    va_list arguments;
    va_start(arguments, command);
    void *const argument = va_arg(arguments, void *);
    va_end(arguments);
    return (int)syscall(SYS_fcntl, file, command, argument);
}
