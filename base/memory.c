#include "base/memory.h"

#include <stdio.h>
#include <sys/mman.h>

/* The header before an allocation holds its length. It is the largest page size that Linux has, so
 * whatever is unmapped is whole pages on any machine. */
enum { HEADER = 64 << 10, HUGE_PAGE = 2 << 20 };

void *ng_pages_alloc(size_t bytes) {
    const size_t length = HEADER + (bytes + HEADER - 1) / HEADER * HEADER;
    const size_t slack = bytes >= HUGE_PAGE / 2 ? HUGE_PAGE : 0;
    const size_t kept = slack && bytes < HUGE_PAGE ? HEADER + HUGE_PAGE : length;
    char *const mapped = mmap(NULL, kept + slack, PROT_READ | PROT_WRITE,
                              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapped == MAP_FAILED) return NULL;
    const size_t skipped = slack ? -((uintptr_t)mapped + HEADER) % HUGE_PAGE : 0;
    char *const header = mapped + skipped;
    if (skipped) munmap(mapped, skipped);
    if (slack) munmap(header + kept, slack - skipped);
#ifdef MADV_HUGEPAGE
    if (slack) madvise(header, kept, MADV_HUGEPAGE);
#endif
    *(size_t *)header = kept;
    return header + HEADER;
}

void ng_pages_free(void *memory) {
    if (!memory) return;
    void *const header = (char *)memory - HEADER;
    munmap(header, *(size_t *)header);
}

ng_size_text ng_format_size(uint64_t bytes) {
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    size_t unit = 0;
    while (bytes >> 10 * unit >= 1024) unit++;
    const double size = (double)bytes / (double)(UINT64_C(1) << 10 * unit);
    ng_size_text result;
    snprintf(result.text, sizeof result.text, "%.*f %s", unit && size < 10, size, units[unit]);
    return result;
}
