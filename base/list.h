/* A list of numbers that grows. It remembers a failure to, so callers need ask only at the end. */
#ifndef NG_BASE_LIST_H
#define NG_BASE_LIST_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uint64_t *items;
    size_t count, room;
    bool out_of_memory;
} ng_list;

/* Makes room for `more` items past the end. */
static inline bool ng_list_reserve(ng_list *list, size_t more) {
    if (list->items && list->count + more <= list->room) return true;
    const size_t room = 2 * list->count + more + 15;
    uint64_t *const grown = realloc(list->items, room * sizeof *grown);
    list->out_of_memory |= !grown;
    if (!grown) return false;
    list->items = grown;
    list->room = room;
    return true;
}

static inline void ng_list_add(ng_list *list, uint64_t item) {
    if (ng_list_reserve(list, 1)) list->items[list->count++] = item;
}

static inline void ng_list_add_all(ng_list *list, const void *items, size_t count) {
    if (!items || !count || !ng_list_reserve(list, count)) return;
    memcpy(list->items + list->count, items, count * sizeof *list->items);
    list->count += count;
}

static inline void ng_list_free(ng_list *list) {
    free(list->items);
    *list = (ng_list){0};
}

/* How many of some rising items are below `bound`. */
static inline size_t ng_count_below(const uint64_t *items, size_t count, uint64_t bound) {
    size_t low = 0;
    for (size_t high = count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (items[middle] < bound) low = middle + 1;
        else high = middle;
    }
    return low;
}

static inline size_t ng_list_below(const ng_list *list, uint64_t bound) {
    return ng_count_below(list->items, list->count, bound);
}

static inline bool ng_list_has(const ng_list *list, uint64_t item) {
    const size_t at = ng_list_below(list, item);
    return at < list->count && list->items[at] == item;
}

/* For qsort, to put 64-bit numbers in rising order. */
int ng_compare_numbers(const void *a, const void *b);

/* Makes it rising, with no repeats. */
void ng_list_sort(ng_list *list);

#endif
