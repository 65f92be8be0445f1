/* Every row is written as a pending move, and the list grows only if it is one. So no loop here
 * branches on an outcome. */
#include "core/heap/window/rows.h"

#include "base/compiler.h"

/* As unsigned, a heap below 0 is never known. One that is not known reads heap 0 instead. */
NG_INLINE uint64_t if_known(uint64_t left, uint64_t known_end) {
    return left & -(uint64_t)(left < known_end);
}

NG_INLINE void judge_outcomes(ng_heap_moves *moves, const int64_t *heaps,
                              const int64_t *const *columns, size_t rows, size_t width) {
    const ng_heap_view view = moves->view;
    const uint64_t first = moves->block->first;
    const int64_t *left[NG_WIDEST_TUPLE];
    memcpy(left, columns, width * sizeof *left);
    uint8_t *const wins = moves->wins;
    uint32_t *move = moves->block->pending + moves->block->words;
    for (size_t i = 0; i < rows; i++) {
        const uint32_t place = (uint32_t)((uint64_t)heaps[i] - first);
        uint64_t fails = 0;
        uint64_t is_known = 1;
        for (size_t j = 0; j < width; j++) {
            const uint64_t heap = (uint64_t)left[j][i];
            const uint64_t knows = heap < view.known.end;
            fails |= heap >> 63 | (knows & ng_bit(view.known.wins, if_known(heap, view.known.end)));
            is_known &= knows;
            const uint32_t cell = (uint32_t)heap & (view.ring_size - 1);
            move[1 + j] = width == 1 ? cell : cell ^ ((cell ^ view.ring_size) & (uint32_t)-knows);
        }
        *move = place;
        move += (1 + width) * ((fails | is_known) ^ 1);
        wins[place] |= (uint8_t)(is_known & ~fails);
    }
    moves->block->words = (size_t)(move - moves->block->pending);
}

NG_INLINE void judge_nim_values(ng_heap_moves *moves, const int64_t *heaps, const int64_t *left,
                                size_t rows, size_t width) {
    const ng_heap_decided known = moves->view.known;
    const uint64_t first = moves->block->first;
    uint64_t *const seen = moves->block->seen;
    uint32_t *move = moves->block->pending + moves->block->words;
    for (size_t i = 0; i < rows; i++) {
        const uint64_t place = (uint64_t)heaps[i] - first;
        const uint64_t heap = (uint64_t)left[i];
        const uint64_t value = known.nim_values[if_known(heap, known.end)];
        const uint64_t matters = (heap < known.end) & (value < 64 * width);
        seen[place * width + (value / 64 & (width - 1))] |= matters << value % 64;
        move[0] = (uint32_t)place;
        move[1] = (uint32_t)(heap - known.end);
        move += 2 * (size_t)((int64_t)heap >= (int64_t)known.end);
    }
    moves->block->words = (size_t)(move - moves->block->pending);
}

NG_CLONED_FOR(NG_X86_V3)
void ng_heap_offer_rows(ng_heap_moves *moves, const int64_t *heaps, const int64_t *const *left,
                        size_t rows) {
    const size_t width = moves->view.width;
    if (!ng_heap_has_room(moves, rows)) return;
    for (size_t i = 0; moves->game->misere && i < rows; i++)
        moves->has_move[(uint64_t)heaps[i] - moves->block->first] |= left[0][i] >= 0;
    if (!moves->view.ring && width == 1) judge_nim_values(moves, heaps, *left, rows, 1);
    else if (!moves->view.ring) judge_nim_values(moves, heaps, *left, rows, width);
    else if (width == 1) judge_outcomes(moves, heaps, left, rows, 1);
    else if (width == 2) judge_outcomes(moves, heaps, left, rows, 2);
    else if (width == 3) judge_outcomes(moves, heaps, left, rows, 3);
    else judge_outcomes(moves, heaps, left, rows, width);
}
