#include "core/heap/window/moves.h"

#include "base/compiler.h"

#include <inttypes.h>

void ng_heap_moves_begin(ng_heap_moves *moves, const ng_heap_view *view, ng_heap_block *block) {
    moves->block = block;
    moves->status = NG_OK;
    moves->is_overfull = false;
    moves->needed_width = 0;
    moves->listed.count = 0;
    if (!block) return;
    moves->view = *view;
    moves->pending.count = 0;
    memset(moves->wins, 0, block->count);
    memset(moves->has_move, 0, block->count);
    if (!view->ring)
        memset(block->seen, 0, (size_t)block->count * view->width * sizeof *block->seen);
}

void ng_heap_fail(ng_heap_moves *moves, const char *reason) {
    if (moves->status != NG_OK) return;
    moves->failed_heap = moves->heap->n;
    moves->status =
        NG_FAIL(&moves->error, NG_BAD_INPUT, "the rule %s failed at heap %" PRIu64 ": %s",
                moves->game->rule->name, moves->heap->n, reason ? reason : "no reason");
}

static bool refuse_move(ng_heap_moves *moves, uint64_t left) {
    ng_error reason;
    ng_describe(&reason, "its move to %" PRId64 " does not go down to a heap", (int64_t)left);
    ng_heap_fail(moves, reason.message);
    return false;
}

static bool list_move(ng_heap_moves *moves, const uint64_t *left, size_t count) {
    ng_list_add(&moves->listed, count);
    ng_list_add_all(&moves->listed, left, count);
    if (moves->listed.count > NG_HEAP_MOST_LISTED) ng_heap_fail(moves, "it has over 10^7 moves");
    if (moves->listed.out_of_memory) moves->status = NG_OUT_OF_MEMORY(&moves->error);
    return moves->status == NG_OK;
}

NG_INLINE void keep_pending(ng_heap_moves *moves, uint32_t place, const uint64_t *left,
                            size_t count) {
    const ng_heap_view *const view = &moves->view;
    if (!ng_heap_has_room(moves, 1)) return;
    uint32_t *word = moves->pending.words + moves->pending.count;
    const uint32_t *const end = word + ng_heap_move_words(view);
    moves->pending.count += ng_heap_move_words(view);
    *word++ = place;
    for (size_t i = 0; i < count; i++)
        if (left[i] >= view->known.end) *word++ = ng_heap_cell(view, left[i]);
    while (word < end) *word++ = view->ring_size;
}

/* A move wins if it leaves only cold heaps. */
NG_INLINE void judge_outcome(ng_heap_moves *moves, uint32_t place, const uint64_t *left,
                             size_t count) {
    const ng_heap_decided *const known = &moves->view.known;
    size_t unknown = 0;
    bool loses = false;
    for (size_t i = 0; i < count; i++)
        if (left[i] >= known->end) unknown++;
        else loses |= ng_bit(known->wins, left[i]);
    moves->has_move[place] = true;
    moves->wins[place] |= !unknown & !loses;
    if (!unknown || loses) return;
    if (unknown <= moves->view.width) {
        keep_pending(moves, place, left, count);
    } else {
        moves->needed_width = (uint32_t)unknown;
        moves->is_overfull = unknown >= moves->view.most_pending;
        moves->status = NG_STOPPED;
    }
}

NG_INLINE void judge_nim_value(ng_heap_moves *moves, uint32_t place, uint64_t left) {
    const ng_heap_view *const view = &moves->view;
    if (left >= view->known.end) keep_pending(moves, place, &left, 1);
    else if (view->known.nim_values[left] < 64 * view->width)
        ng_set_bit(moves->block->seen + (size_t)place * view->width, view->known.nim_values[left]);
}

NG_INLINE bool offer(ng_heap_moves *moves, const uint64_t *left, size_t count) {
    if (NG_UNLIKELY(moves->status != NG_OK)) return false;
    for (size_t i = 0; i < count; i++)
        if (NG_UNLIKELY(left[i] >= moves->heap->n)) return refuse_move(moves, left[i]);
    if (!moves->block) return list_move(moves, left, count);
    const uint32_t place = (uint32_t)(moves->heap->n - moves->block->first);
    if (moves->view.ring) judge_outcome(moves, place, left, count);
    else judge_nim_value(moves, place, *left);
    return !moves->wins[place];
}

bool ng_heap_offer(ng_heap_moves *moves, uint64_t left) { return offer(moves, &left, 1); }

bool ng_heap_offer_choice(ng_heap_moves *moves, const uint64_t *left, size_t count) {
    if (left && count && moves->game->rule->has_choices) return offer(moves, left, count);
    ng_heap_fail(moves, left && count ? "it offers a choice, but has_choices is not set"
                                      : "it offers a choice of no heaps");
    return false;
}

const uint64_t *ng_heap_divisors(ng_heap_moves *moves, size_t *count) {
    const ng_heap *const heap = moves->heap;
    if (moves->game->rule->needs_no_factors)
        ng_heap_fail(moves, "it asks for divisors, but needs_no_factors is set");
    uint64_t *const divisors = moves->divisors;
    size_t size = 1;
    divisors[0] = 1;
    for (uint32_t i = 0; i < heap->prime_count; i++) {
        const size_t more = size * heap->exponents[i];
        for (size_t j = 0; j < more; j++) divisors[size + j] = divisors[j] * heap->primes[i];
        size += more;
    }
    *count = size;
    return divisors;
}
