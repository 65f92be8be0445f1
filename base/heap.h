/* A binary heap of keys, least first, in an array with room for all of them. */
#ifndef NG_BASE_HEAP_H
#define NG_BASE_HEAP_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t *keys;
    size_t count;
} ng_heap;

static inline void ng_heap_push(ng_heap *heap, uint64_t key) {
    size_t at = heap->count++;
    for (; at && heap->keys[(at - 1) / 2] > key; at = (at - 1) / 2)
        heap->keys[at] = heap->keys[(at - 1) / 2];
    heap->keys[at] = key;
}

static inline uint64_t ng_heap_pop(ng_heap *heap) {
    uint64_t *const keys = heap->keys;
    const size_t count = --heap->count;
    const uint64_t least = keys[0];
    const uint64_t moved = keys[count];
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += keys[child + 1] < keys[child];
        if (keys[child] >= moved) break;
        keys[at] = keys[child];
    }
    keys[at] = moved;
    return least;
}

#endif
