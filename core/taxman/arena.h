/* Arrays that last equally long, and so are freed together. An arena remembers a failure to make
 * one, so callers need ask only after the last. */
#ifndef NG_TAXMAN_ARENA_H
#define NG_TAXMAN_ARENA_H

#include "base/bytes.h"

/* The addresses of its arrays. It starts as all zero, and is for one thread. */
typedef ng_bytes ng_taxman_arena;

/* Takes over what an allocator has just returned, and gives it back; or NULL if memory ran out. */
void *ng_taxman_own(ng_taxman_arena *arena, void *memory);

/* A new array of zeros, or NULL. */
#define NG_TAXMAN_ARRAY(arena, type, count)                                                        \
    ((type *)ng_taxman_own(arena, calloc(count, sizeof(type))))

void ng_taxman_arena_free(ng_taxman_arena *arena);

#endif
