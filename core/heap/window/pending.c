/* No loop here branches on an outcome, since those follow no pattern. Each is compiled for moves of
 * one, two and three heaps. */
#include "core/heap/window/pending.h"

#include "base/compiler.h"
#include "numgames/table.h"

#include <assert.h>
#include <string.h>

enum { AHEAD = 16 /* moves, whose places are fetched early */ };

static bool is_in_order(ng_heap_pending moves, size_t size) {
    for (size_t at = size; at < moves.count; at += size)
        if (moves.words[at] < moves.words[at - size]) return false;
    return true;
}

/* These two give how many words the heaps that do not win have. */
NG_INLINE size_t copy_needed(uint32_t *kept, ng_heap_pending moves, const uint8_t *wins,
                             size_t size) {
    size_t count = 0;
    for (const uint32_t *move = moves.words; move < moves.words + moves.count; move += size) {
        memcpy(kept + count, move, size * sizeof *move);
        count += size * (wins[*move] ^ 1U);
    }
    return count;
}

/* By counting. The moves of the heaps that win go last. */
NG_INLINE size_t sort(uint32_t *sorted, ng_heap_pending moves, const uint8_t *wins, size_t heaps,
                      uint32_t *starts, size_t size) {
    const uint32_t *const end = moves.words + moves.count;
    memset(starts, 0, heaps * sizeof *starts);
    for (const uint32_t *move = moves.words; move < end; move += size)
        starts[*move] += (uint32_t)size;
    uint32_t needed = 0;
    for (uint32_t i = 0, needless = (uint32_t)moves.count; i < heaps; i++) {
        const uint32_t if_wins = -(uint32_t)wins[i];
        const uint32_t words = starts[i];
        needless -= words & if_wins;
        starts[i] = (needless & if_wins) | (needed & ~if_wins);
        needed += words & ~if_wins;
    }
    for (const uint32_t *move = moves.words; move < end; move += size) {
        if (move + AHEAD * size < end) ng_prefetch_to_write(sorted + starts[move[AHEAD * size]]);
        const uint32_t start = starts[*move];
        starts[*move] = start + (uint32_t)size;
        memcpy(sorted + start, move, size * sizeof *move);
    }
    return needed;
}

NG_INLINE void keep(ng_heap_block *block, ng_heap_pending moves, const uint8_t *wins,
                    uint32_t *starts, size_t size) {
    ng_heap_pending *const kept = &block->pending;
    kept->count = is_in_order(moves, size)
                      ? copy_needed(kept->words, moves, wins, size)
                      : sort(kept->words, moves, wins, block->count, starts, size);
}

void ng_heap_keep_pending(ng_heap_block *block, ng_heap_pending offered, const ng_heap_view *view,
                          const uint8_t *wins, uint32_t starts[NG_HEAP_LARGEST_BLOCK]) {
    const uint32_t size = ng_heap_move_words(view);
    block->offered = offered.count;
    if (size == 2) keep(block, offered, wins, starts, 2);
    else if (size == 3) keep(block, offered, wins, starts, 3);
    else if (size == 4) keep(block, offered, wins, starts, 4);
    else keep(block, offered, wins, starts, size);
}

NG_INLINE void settle_outcomes(const ng_heap_block *block, const ng_heap_view *view, size_t width) {
    const uint8_t *const cells = view->ring;
    uint8_t *const own = view->ring + ng_heap_cell(view, block->first);
    const uint32_t *const end = block->pending.words + block->pending.count;
    for (const uint32_t *move = block->pending.words; move < end; move += 1 + width) {
        uint8_t leaves_a_winner = 0;
        for (size_t i = 1; i <= width; i++) leaves_a_winner |= cells[move[i]];
        own[*move] |= leaves_a_winner ^ 1;
    }
}

void ng_heap_settle_outcomes(const ng_heap_block *block, const ng_heap_view *view) {
    if (view->width == 1) settle_outcomes(block, view, 1);
    else if (view->width == 2) settle_outcomes(block, view, 2);
    else if (view->width == 3) settle_outcomes(block, view, 3);
    else settle_outcomes(block, view, view->width);
}

/* The heaps with no pending move have their values already. */
NG_CLONED_FOR(NG_X86_V3)
static bool settle_small_values(const ng_heap_block *block, const ng_heap_view *view) {
    const uint16_t *const cells = view->known.nim_values + view->known.end;
    uint16_t *const own = view->known.nim_values + block->first;
    uint64_t *const seen = block->seen;
    const uint32_t *const end = block->pending.words + block->pending.count;
    bool fits = true;
    for (const uint32_t *move = block->pending.words; move < end; move += 2) {
        assert(cells[move[1]] < 64);
        const uint16_t value = ng_heap_mex_of_word(seen[*move] |= UINT64_C(1) << cells[move[1]]);
        own[*move] = value;
        fits &= value <= NG_HEAP_LARGEST_IN_A_WORD;
    }
    return fits;
}

uint32_t ng_heap_settle_nim_values(const ng_heap_block *block, const ng_heap_view *view) {
    const uint32_t width = view->width;
    if (width == 1) return settle_small_values(block, view) ? block->count : 0;
    const uint16_t *const cells = view->known.nim_values + view->known.end;
    const uint32_t *move = block->pending.words;
    for (uint32_t place = 0; place < block->count; place++) {
        uint64_t *const seen = block->seen + (size_t)place * width;
        for (; move < block->pending.words + block->pending.count && *move == place; move += 2)
            ng_set_bit(seen, cells[move[1]]);
        uint32_t word = 0;
        while (word < width && seen[word] == UINT64_MAX) word++;
        if (word == width) return place;
        const uint32_t value = 64 * word + (uint32_t)__builtin_ctzll(~seen[word]);
        if (value > NG_LARGEST_NIM_VALUE) return place;
        view->known.nim_values[block->first + place] = (uint16_t)value;
    }
    return block->count;
}
