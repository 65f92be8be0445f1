#include "core/heap/window/pending.h"

#include "numgames/heap.h"

static uint32_t large_mex(const uint64_t *words, size_t count, const ng_heap_cell *window) {
    uint64_t seen[(NG_HEAP_UNKNOWN + 1) / 64] = {UINT64_MAX};
    for (size_t i = 1; i < count; i++)
        ng_set_bit(seen,
                   words[i] & NG_HEAP_MARK ? (uint16_t)words[i] : ng_heap_read(&window[words[i]]));
    uint32_t value = 64;
    while (value <= NG_LARGEST_NIM_VALUE && ng_bit(seen, value)) value++;
    return value;
}

uint32_t ng_heap_mex(const uint64_t *words, size_t count, const ng_heap_cell *window) {
    uint64_t seen = words[0];
    for (size_t i = 1; i < count; i++) {
        const uint32_t value = words[i] & NG_HEAP_MARK ? 64 : ng_heap_read(&window[words[i]]);
        seen |= (uint64_t)(value < 64) << value % 64;
    }
    return ~seen ? (uint32_t)__builtin_ctzll(~seen) : large_mex(words, count, window);
}

static uint32_t has_winning_move(const uint64_t *words, size_t count, const ng_heap_cell *window) {
    uint32_t wins = 0;
    uint32_t all_cold = 1;
    for (size_t i = 0; i < count; i++) {
        const uint32_t ends_move = (words[i] & NG_HEAP_MARK) != 0;
        all_cold &= !ng_heap_read(&window[(uint32_t)words[i]]);
        wins |= all_cold & ends_move;
        all_cold |= ends_move;
    }
    return wins;
}

bool ng_heap_decide_pending(const ng_list *pending, ng_heap_cell *window, bool nim_values) {
    bool changed = false;
    for (size_t at = 0; at < pending->count;) {
        ng_heap_cell *const cell = &window[pending->items[at] >> 32];
        const uint32_t count = (uint32_t)pending->items[at++];
        assert(nim_values ||
               pending->items[at + count - 1] & NG_HEAP_MARK); /* its last move ends */
        const uint32_t value = nim_values ? ng_heap_mex(pending->items + at, count, window)
                                          : has_winning_move(pending->items + at, count, window);
        changed |= value != ng_heap_read(cell);
        ng_heap_write(cell, value);
        at += count;
    }
    return changed;
}
