#include "core/taxman/arena.h"

void *ng_taxman_own(ng_taxman_arena *arena, void *memory) {
    if (memory && ng_bytes_reserve(arena, sizeof memory)) {
        ng_bytes_add(arena, &memory, sizeof memory);
        return memory;
    }
    free(memory);
    arena->out_of_memory = true;
    return NULL;
}

void ng_taxman_arena_free(ng_taxman_arena *arena) {
    void *const *const arrays = (void *)arena->data;
    for (size_t i = 0; i < arena->size / sizeof *arrays; i++) free(arrays[i]);
    ng_bytes_free(arena);
}
