#include "core/factor_subtractor/window/pushed_pairs.h"

enum { MOST_SPARE_ROOM = 256, DAY = 1 << 13 /* numbers that share a list at the end */ };

/* Later numbers get later lists. */
static uint32_t list_for(uint64_t now, uint64_t n) {
    const uint32_t place = (63 - (uint32_t)__builtin_clzll((now ^ n) / DAY | 1)) / 8;
    return 256 * place + (n / DAY >> 8 * place & 255);
}

void ng_fs_calendar_add(ng_fs_calendar *calendar, const ng_list *pairs, ng_list *due) {
    const uint64_t now = calendar->now;
    for (size_t i = 0; i < pairs->count; i++) {
        const uint64_t pair = pairs->items[i];
        const uint64_t n = ng_fs_packed_n(pair);
        /* Indexing spares a branch that would be mispredicted. */
        ng_list *const choices[2] = {&calendar->lists[list_for(now, n)], due};
        ng_list *const list = choices[n < now];
        if (NG_UNLIKELY(list->count == list->room) && !ng_list_reserve(list, 1))
            calendar->out_of_memory = true;
        else list->items[list->count++] = pair;
    }
}

void ng_fs_calendar_advance(ng_fs_calendar *calendar, uint64_t end, ng_list *due) {
    assert(end >= calendar->now);
    const uint32_t last = list_for(calendar->now, end);
    calendar->now = end;
    /* The lists before the last are wholly due, and what is left of the last goes to them. */
    for (uint32_t i = 0; i <= last; i++) {
        ng_list list = calendar->lists[i];
        if (!list.count) continue;
        calendar->lists[i] = (ng_list){0};
        if (i < last) ng_list_add_all(due, list.items, list.count);
        else ng_fs_calendar_add(calendar, &list, due);
        list.count = 0;
        if (list.room > MOST_SPARE_ROOM || calendar->lists[i].items) ng_list_free(&list);
        else calendar->lists[i] = list;
    }
}

void ng_fs_calendar_free(ng_fs_calendar *calendar) {
    for (size_t i = 0; i < NG_LENGTH(calendar->lists); i++)
        if (calendar->lists[i].items || calendar->lists[i].out_of_memory)
            ng_list_free(&calendar->lists[i]); /* most are in pages that are never touched */
    calendar->now = 0;
    calendar->out_of_memory = false;
}

bool ng_fs_outbox_init(ng_fs_outbox *outbox, uint64_t blocks) {
    *outbox =
        (ng_fs_outbox){.starts = calloc(blocks + 2, sizeof *outbox->starts), .blocks = blocks};
    return outbox->starts;
}

void ng_fs_outbox_free(ng_fs_outbox *outbox) {
    ng_list_free(&outbox->pairs);
    free(outbox->starts);
}

static inline uint32_t block_of(ng_fs_layout layout, uint64_t pair) {
    assert(layout.start <= ng_fs_packed_n(pair) && ng_fs_packed_n(pair) < layout.end);
    return (uint32_t)(ng_fs_packed_n(pair) - layout.start) / 64 / layout.block_words;
}

/* A counting sort. */
void ng_fs_outbox_fill(ng_fs_outbox *outbox, ng_fs_layout layout, const ng_list *pairs) {
    outbox->pairs.count = 0;
    outbox->pairs.out_of_memory |= pairs->out_of_memory;
    ng_list_add_all(&outbox->pairs, pairs->items, pairs->count);
    if (!outbox->pairs.count) return;
    uint32_t *const starts = outbox->starts;
    memset(starts, 0, (outbox->blocks + 2) * sizeof *starts);
    if (outbox->blocks == 1) {
        starts[1] = (uint32_t)pairs->count;
        return;
    }
    for (size_t i = 0; i < pairs->count; i++) starts[block_of(layout, pairs->items[i]) + 2]++;
    for (uint64_t block = 0; block < outbox->blocks; block++)
        starts[block + 2] += starts[block + 1];
    for (size_t i = 0; i < pairs->count; i++)
        outbox->pairs.items[starts[block_of(layout, pairs->items[i]) + 1]++] = pairs->items[i];
}

void ng_fs_outbox_collect(const ng_fs_outbox *outbox, uint64_t first, uint64_t end,
                          ng_list *pairs) {
    if (!outbox->pairs.count) return;
    ng_list_add_all(pairs, outbox->pairs.items + outbox->starts[first],
                    outbox->starts[end] - outbox->starts[first]);
}
