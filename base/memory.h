/* How much memory a run may use, and large allocations that go back to the system when freed. */
#ifndef NG_BASE_MEMORY_H
#define NG_BASE_MEMORY_H

#include <stddef.h>
#include <stdint.h>

/* Zeroed memory, aligned to a cache line, in huge pages where the system has them. NULL if none. */
void *ng_pages_alloc(size_t bytes);
void ng_pages_free(void *memory);

typedef struct {
    char text[24];
} ng_size_text;

/* Such as "582 GiB". */
ng_size_text ng_format_size(uint64_t bytes);

#endif
