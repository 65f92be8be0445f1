/* A list of numbers that grows. It remembers a failure to, so callers need ask only at the end. */
#ifndef NG_RUNTIME_LIST_H
#define NG_RUNTIME_LIST_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

typedef struct {
    uint64_t *items;
    size_t count, room;
    bool out_of_memory;
} ng_list;

static inline void ng_list_add(ng_list *list, uint64_t item) {
    if (!list->items || list->count == list->room) {
        uint64_t *const grown = realloc(list->items, (2 * list->room + 16) * sizeof *grown);
        list->out_of_memory |= !grown;
        if (!grown) return;
        list->items = grown;
        list->room = 2 * list->room + 16;
    }
    list->items[list->count++] = item;
}

static inline void ng_list_free(ng_list *list) {
    free(list->items);
    *list = (ng_list){0};
}

/* How many items of a rising list are below `bound`. */
static inline size_t ng_list_below(const ng_list *list, uint64_t bound) {
    size_t low = 0;
    for (size_t high = list->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (list->items[middle] < bound) low = middle + 1;
        else high = middle;
    }
    return low;
}

static inline bool ng_list_has(const ng_list *list, uint64_t item) {
    const size_t at = ng_list_below(list, item);
    return at < list->count && list->items[at] == item;
}

/* Makes it rising, with no repeats. */
void ng_list_sort(ng_list *list);

#endif
