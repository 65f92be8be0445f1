#include "core/heap/window/worker.h"

#include "base/compiler.h"

static void ask_function(ng_heap_worker *worker, uint64_t first, uint32_t count) {
    ng_heap_moves *const moves = &worker->moves;
    const bool has_factors = !moves->game->rule->needs_no_factors;
    if (has_factors) ng_factor_table_fill(worker->entries, worker->primes, first, 1, count);
    for (uint32_t done = 0; done < count; done += NG_HEAP_BATCH) {
        const uint32_t size = (uint32_t)ng_min(count - done, NG_HEAP_BATCH);
        if (has_factors)
            ng_heap_factorize(worker->heaps, worker->primes, first + done, worker->entries + done,
                              size);
        for (uint32_t i = 0; i < size; i++) {
            if (moves->status != NG_OK) return;
            worker->heaps[i].n = first + done + i;
            ng_heap_ask(moves, &worker->heaps[i]);
        }
    }
}

static void write_outcomes(const ng_heap_moves *moves, const ng_heap_block *block) {
    uint8_t *const restrict cells = moves->view.ring + ng_heap_cell(&moves->view, block->first);
    const uint8_t misere = moves->game->misere;
    for (size_t i = 0, count = block->count; i < count; i++)
        cells[i] = moves->wins[i] | (misere & (moves->has_move[i] ^ 1));
}

/* A heap's value can only rise as its pending moves are followed. */
static void write_small_values(ng_heap_moves *moves, const ng_heap_block *block) {
    uint16_t *const values = moves->view.known.nim_values + block->first;
    bool fits = true;
    for (size_t i = 0; i < block->count; i++) {
        values[i] = ng_heap_mex_of_word(block->seen[i]);
        fits &= values[i] <= NG_HEAP_LARGEST_IN_A_WORD;
    }
    if (fits) return;
    moves->needed_width = 2;
    moves->status = NG_STOPPED;
}

ng_status ng_heap_ask_block(ng_heap_worker *worker, const ng_heap_view *view,
                            ng_heap_block *block) {
    ng_heap_moves *const moves = &worker->moves;
    ng_heap_moves_begin(moves, view, block);
    if (worker->machine) ng_heap_machine_run(worker->machine, moves);
    else ask_function(worker, block->first, block->count);
    NG_TRY(moves->status);
    if (view->ring) write_outcomes(moves, block);
    else if (view->width == 1) write_small_values(moves, block);
    ng_heap_keep_pending(block, moves->pending, view, moves->wins, worker->starts);
    return moves->status;
}

ng_heap ng_heap_alone(const ng_heap_worker *worker, const ng_primes *primes, uint64_t n) {
    ng_factors factors = {0};
    if (n && !worker->moves.game->rule->needs_no_factors) ng_factor_alone(&factors, primes, n);
    return ng_heap_with_factors(n, &factors);
}

ng_status ng_heap_list_moves(ng_heap_worker *worker, const ng_heap *heap, ng_error *error) {
    ng_heap_moves *const moves = &worker->moves;
    ng_heap_moves_begin(moves, NULL, NULL);
    if (heap->n) ng_heap_ask(moves, heap);
    if (moves->status == NG_OK) return NG_OK;
    return NG_FAIL(error, moves->status, "%s", moves->error.message);
}
