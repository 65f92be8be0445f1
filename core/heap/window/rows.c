/* Neighbouring rows mostly come from one term of the formula, or one divisor, so whether a heap is
 * known is easy to predict. Its value is not, and no loop here branches on that. As unsigned, a
 * heap below 0 is never known. */
#include "core/heap/window/rows.h"

#include "base/compiler.h"

NG_INLINE void judge_outcomes(ng_heap_moves *moves, const int64_t *heaps,
                              const int64_t *const *columns, size_t rows, size_t width) {
    const ng_heap_view view = moves->view;
    const uint64_t first = moves->block->first;
    const int64_t *left[NG_WIDEST_TUPLE];
    memcpy(left, columns, width * sizeof *left);
    uint32_t *move = moves->pending.words + moves->pending.count;
    for (size_t i = 0; i < rows; i++) {
        const uint64_t place = (uint64_t)heaps[i] - first;
        uint64_t fails = 0;
        bool is_pending = false;
        for (size_t j = 0; j < width; j++) {
            const uint64_t heap = (uint64_t)left[j][i];
            if (heap < view.known.end) {
                fails |= ng_bit(view.known.wins, heap);
                if (width > 1) move[1 + j] = view.ring_size;
            } else {
                fails |= heap >> 63;
                is_pending = true;
                move[1 + j] = (uint32_t)heap & (view.ring_size - 1);
            }
        }
        if (is_pending) {
            *move = (uint32_t)place;
            move += (1 + width) & (fails - 1);
        } else {
            moves->wins[place] |= (uint8_t)(fails ^ 1);
        }
    }
    moves->pending.count = (size_t)(move - moves->pending.words);
}

NG_INLINE void judge_nim_values(ng_heap_moves *moves, const int64_t *heaps, const int64_t *left,
                                size_t rows, size_t width) {
    const ng_heap_decided known = moves->view.known;
    const uint64_t first = moves->block->first;
    uint64_t *const seen = moves->block->seen;
    uint32_t *move = moves->pending.words + moves->pending.count;
    for (size_t i = 0; i < rows; i++) {
        const uint64_t place = (uint64_t)heaps[i] - first;
        const uint64_t heap = (uint64_t)left[i];
        if (heap < known.end) {
            const uint64_t value = known.nim_values[heap];
            if (value < 64 * width) ng_set_bit(seen + place * width, value);
        } else if (left[i] >= 0) {
            *move++ = (uint32_t)place;
            *move++ = (uint32_t)(heap - known.end);
        }
    }
    moves->pending.count = (size_t)(move - moves->pending.words);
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
