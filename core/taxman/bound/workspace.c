#include "core/taxman/bound/workspace.h"

#include <stdlib.h>

bool ng_taxman_workspace_init(ng_taxman_workspace *work, uint32_t n) {
    const size_t room = n + n / 2 + 64;
    const size_t words = room / 64 + 1;
    *work = (ng_taxman_workspace){
        .labels = malloc(room * sizeof *work->labels),
        .before = calloc(room, sizeof *work->before),
        .reached = calloc(room, sizeof *work->reached),
        .heap.keys = calloc(3 * room, sizeof *work->heap.keys),
        .prices = calloc(room, sizeof *work->prices),
        .distances = {calloc(room, sizeof(int32_t)), calloc(room, sizeof(int32_t))},
        .keys = calloc(room, sizeof *work->keys),
        .on_cycles = calloc(words, sizeof *work->on_cycles),
        .rows = calloc(3 * words, sizeof *work->rows),
        .basis = malloc((n / 2 + 1) * words * sizeof *work->basis),
        .basis_starting_at = calloc(room, sizeof *work->basis_starting_at),
        .old_names = calloc(room, sizeof *work->old_names),
        .new_names = calloc(room, sizeof *work->new_names)};
    for (size_t i = 0; work->labels && i < room; i++) work->labels[i] = NG_TAXMAN_UNREACHED;
    return work->labels && work->before && work->reached && work->heap.keys && work->prices &&
           work->distances[0] && work->distances[1] && work->keys && work->on_cycles &&
           work->rows && work->basis && work->basis_starting_at && work->old_names &&
           work->new_names;
}

void ng_taxman_workspace_free(ng_taxman_workspace *work) {
    void *const arrays[] = {work->labels,       work->before,   work->reached,
                            work->heap.keys,    work->prices,   work->distances[0],
                            work->distances[1], work->keys,     work->on_cycles,
                            work->rows,         work->basis,    work->basis_starting_at,
                            work->old_names,    work->new_names};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) free(arrays[i]);
    *work = (ng_taxman_workspace){0};
}
