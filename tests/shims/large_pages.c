/* Preloaded, this makes mmap and munmap act as they do with pages of PAGE_BYTES. */
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

static size_t page(void) {
    const char *const text = getenv("PAGE_BYTES");
    return text ? strtoul(text, NULL, 10) : 65536;
}

static size_t in_pages(size_t bytes) { return (bytes + page() - 1) / page() * page(); }

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,performance-no-int-to-ptr) */
void *mmap(void *address, size_t length, int protection, int flags, int file, off_t offset) {
    if (address || !(flags & MAP_ANONYMOUS))
        return (void *)syscall(SYS_mmap, address, length, protection, flags, file, offset);
    const long mapped =
        syscall(SYS_mmap, NULL, in_pages(length) + page(), protection, flags, -1, 0);
    return mapped == -1 ? MAP_FAILED : (void *)in_pages((uintptr_t)mapped);
}

int munmap(void *address, size_t length) {
    if ((uintptr_t)address % page() == 0)
        return (int)syscall(SYS_munmap, address, in_pages(length));
    errno = EINVAL;
    return -1;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name,performance-no-int-to-ptr) */
