#include "core/taxman/bound/workspace.h"

void ng_taxman_workspace_init(ng_taxman_workspace *work, uint32_t n, ng_taxman_arena *arena) {
    const size_t room = n + n / 2 + 64;
    const size_t words = room / 64 + 1;
    *work = (ng_taxman_workspace){
        .labels = ng_taxman_own(arena, malloc(room * sizeof *work->labels)),
        .before = NG_TAXMAN_ARRAY(arena, uint32_t, room),
        .reached = NG_TAXMAN_ARRAY(arena, uint32_t, room),
        .heap.keys = NG_TAXMAN_ARRAY(arena, uint64_t, 3 * room),
        .prices = NG_TAXMAN_ARRAY(arena, int32_t, room),
        .distances = {NG_TAXMAN_ARRAY(arena, int32_t, room), NG_TAXMAN_ARRAY(arena, int32_t, room)},
        .keys = NG_TAXMAN_ARRAY(arena, int32_t, room),
        .on_cycles = NG_TAXMAN_ARRAY(arena, uint64_t, words),
        .rows = NG_TAXMAN_ARRAY(arena, uint64_t, 3 * words),
        .basis = ng_taxman_own(arena, malloc((n / 2 + 1) * words * sizeof *work->basis)),
        .basis_starting_at = NG_TAXMAN_ARRAY(arena, uint32_t, room),
        .old_names = NG_TAXMAN_ARRAY(arena, uint32_t, room),
        .new_names = NG_TAXMAN_ARRAY(arena, uint32_t, room)};
    for (size_t i = 0; work->labels && i < room; i++) work->labels[i] = NG_TAXMAN_UNREACHED;
}
