/* Preloaded, this fails the allocation that FAIL_AT counts to, and then makes the file `failed`.
 * Only those of the program and of zstd count: GMP, OpenMP and C++ end the process if theirs fail.
 */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name,performance-no-int-to-ptr)
 */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *old, size_t size);
void *__libc_memalign(size_t alignment, size_t size);

static bool fails(const void *caller) {
    static atomic_long count;
    const char *const wanted = getenv("FAIL_AT");
    Dl_info place;
    if (!wanted || !dladdr(caller, &place)) return false;
    const char *const slash = strrchr(place.dli_fname, '/');
    const char *const name = slash ? slash + 1 : place.dli_fname;
    if (strcmp(name, "numgames") != 0 && !strstr(name, "libzstd")) return false;
    if (++count != strtol(wanted, NULL, 10)) return false;
    close(creat("failed", 0666));
    errno = ENOMEM;
    return true;
}

#define FAILS() fails(__builtin_return_address(0))

void *malloc(size_t size) { return FAILS() ? NULL : __libc_malloc(size); }
void *calloc(size_t count, size_t size) { return FAILS() ? NULL : __libc_calloc(count, size); }
void *realloc(void *old, size_t size) { return FAILS() ? NULL : __libc_realloc(old, size); }

void *aligned_alloc(size_t alignment, size_t size) {
    return FAILS() ? NULL : __libc_memalign(alignment, size);
}

void *mmap(void *address, size_t length, int protection, int flags, int file, off_t offset) {
    if (FAILS()) return MAP_FAILED;
    return (void *)syscall(SYS_mmap, address, length, protection, flags, file, offset);
}
/* NOLINTEND(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name,performance-no-int-to-ptr)
 */
