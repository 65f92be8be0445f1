#include "core/heap/window/step.h"

#include "base/compiler.h"

#include <inttypes.h>
#include <omp.h>

static const double longest_step = 0.1; /* seconds */

/* The first block that was not asked about to its end, and why. */
typedef struct {
    uint32_t block;
    ng_status status;
    uint64_t heap;
    bool is_overfull;
    uint32_t needed_width;
    ng_error error;
} setback;

/* Heap 0 and those of the start have their values laid down, and not found by the rule. */
static void write_start(ng_heap_window *window, uint64_t last) {
    const ng_heap_game *const game = window->game;
    ng_heap_decided *const decided = &window->decided;
    for (; decided->end <= ng_min(game->start_count, last); decided->end++) {
        const uint64_t n = decided->end;
        if (!decided->wins) decided->nim_values[n] = 0;
        else if (n ? game->start[n - 1] : game->misere) ng_set_bit(decided->wins, n);
        else ng_clear_bit(decided->wins, n);
    }
}

static uint64_t end_of(const ng_heap_stage *stage) {
    const ng_heap_block *const block = &stage->blocks[stage->count - 1];
    return block->first + block->count;
}

/* Where threads take several blocks, those get shorter and shorter, so that all finish together.
 * None wraps round the ring. */
static uint32_t block_length(const ng_heap_window *window, uint32_t index, uint64_t first) {
    const uint32_t count = window->block_count;
    const uint32_t share = count > window->threads ? count - index : count;
    const uint32_t length = (window->block_size * share + count - 1) / count;
    const ng_heap_view *const view = &window->view;
    if (!view->ring) return length;
    return (uint32_t)ng_min(length, view->ring_size - ng_heap_cell(view, first));
}

static void plan_next(ng_heap_window *window, uint64_t last) {
    ng_heap_stage *const next = &window->next;
    const bool is_behind = window->asked.count;
    next->view = window->view;
    next->view.known = window->decided;
    if (next->view.ring && is_behind) next->view.known.end -= window->decided.end % 64;
    if (!next->view.ring)
        window->block_size =
            (uint32_t)ng_min(window->block_size, NG_HEAP_LARGEST_BLOCK / next->view.width);
    const uint32_t most = window->goes_alone ? !is_behind : window->block_count;
    uint64_t first = is_behind ? end_of(&window->asked) : window->decided.end;
    for (next->count = 0; next->count < most && first <= last; first = end_of(next)) {
        ng_heap_block *const block = &next->blocks[next->count];
        block->first = first;
        block->count =
            (uint32_t)ng_min(block_length(window, next->count++, first), last + 1 - first);
    }
}

/* The word in which the decided heaps end may have come from a checkpoint or the start. */
static void unpack_last_word(const ng_heap_window *window) {
    for (uint64_t n = window->decided.end / 64 * 64; n < window->decided.end; n++)
        window->view.ring[ng_heap_cell(&window->view, n)] = ng_bit(window->decided.wins, n);
}

static inline uint64_t pack_word(const uint8_t cells[64]) {
    const uint64_t gathers_low_bits = UINT64_C(0x0102040810204080);
    uint64_t word = 0;
    for (size_t i = 0; i < 64; i += 8) {
        uint64_t eight = 0;
        memcpy(&eight, cells + i, sizeof eight);
        word |= eight * gathers_low_bits >> 56 << i;
    }
    return word;
}

/* The cells from `end` on may be another thread's to write. */
static void pack_outcomes(const ng_heap_view *view, uint64_t first, uint64_t end) {
    for (uint64_t word = first / 64; word < end / 64; word++)
        view->known.wins[word] = pack_word(view->ring + ng_heap_cell(view, 64 * word));
    uint8_t rest[64] = {0};
    memcpy(rest, view->ring + ng_heap_cell(view, end / 64 * 64), end % 64);
    view->known.wins[end / 64] = pack_word(rest);
}

/* Gives the first heap that it did not settle. */
static uint64_t settle(const ng_heap_stage *stage) {
    for (const ng_heap_block *block = stage->blocks; block < stage->blocks + stage->count;
         block++) {
        if (stage->view.ring) {
            ng_heap_settle_outcomes(block, &stage->view);
            pack_outcomes(&stage->view, block->first, block->first + block->count);
            continue;
        }
        const uint32_t settled = ng_heap_settle_nim_values(block, &stage->view);
        if (settled < block->count) return block->first + settled;
    }
    return end_of(stage);
}

static void ask(const ng_heap_window *window, uint32_t i, setback *first) {
    ng_heap_worker *const worker = &window->workers[omp_get_thread_num()];
    const ng_heap_moves *const moves = &worker->moves;
    if (ng_heap_ask_block(worker, &window->next.view, &window->next.blocks[i]) == NG_OK) return;
#pragma omp critical(ng_heap_failure)
    if (i < first->block)
        *first = (setback){.block = i,
                           .status = moves->status,
                           .heap = moves->failed_heap,
                           .is_overfull = moves->is_overfull,
                           .needed_width = moves->needed_width,
                           .error = moves->error};
}

/* A formula's fault waits until a question needs that heap, so that it does not depend on how far
 * ahead the threads have gone. */
static ng_status recover(ng_heap_window *window, const setback *met, ng_error *error) {
    window->next.count = met->block;
    if (met->status == NG_BAD_INPUT && window->program) {
        window->faulty_heap = met->heap;
        window->fault_status = met->status;
        window->fault = met->error;
    } else if (met->status != NG_STOPPED) {
        return NG_FAIL(error, met->status, "%s", met->error.message);
    } else if (met->is_overfull) {
        window->goes_alone = window->block_size == 1;
        window->block_size = (window->block_size + 1) / 2;
    } else {
        window->view.width = (uint32_t)ng_max(window->view.width, met->needed_width);
    }
    return NG_OK;
}

/* The next heap's nim-value does not fit, so what was asked after it is dropped. */
static void widen(ng_heap_window *window) {
    const uint32_t width = window->asked.view.width;
    window->asked.count = 0;
    if (64 * width <= NG_LARGEST_NIM_VALUE) {
        window->view.width = (uint32_t)ng_max(window->view.width, 2 * (uint64_t)width);
        return;
    }
    window->faulty_heap = window->decided.end;
    window->fault_status =
        NG_FAIL(&window->fault, NG_TOO_LARGE, "the nim-value of heap %" PRIu64 " is above %d",
                window->decided.end, NG_LARGEST_NIM_VALUE);
}

/* It aims to leave a fifth of each list free. */
static void fit_block_size(ng_heap_window *window, double seconds) {
    uint64_t size = window->block_size;
    if (seconds > longest_step) size = (size + 1) / 2;
    else if (3 * seconds < longest_step) size = ng_min(2 * size, window->largest_block);
    const ng_heap_block *const longest = window->next.blocks;
    const uint64_t room = (uint64_t)window->view.most_pending * 4 / 5;
    if (window->next.count && longest->offered)
        size = ng_min(size, ng_max(longest->count * room / longest->offered, 1));
    window->block_size = (uint32_t)size;
}

ng_status ng_heap_step(ng_heap_window *window, uint64_t last, ng_error *error) {
    const double started = ng_seconds();
    if (window->faulty_heap && window->faulty_heap == window->decided.end)
        return NG_FAIL(error, window->fault_status, "%s", window->fault.message);
    write_start(window, last);
    if (window->view.ring && !window->asked.count) unpack_last_word(window);
    plan_next(window, window->faulty_heap ? window->faulty_heap - 1 : last);
    setback met = {.block = window->next.count};
    uint64_t settled = window->decided.end;
#pragma omp parallel for schedule(dynamic) num_threads(window->threads)
    for (uint32_t i = 0; i <= window->next.count; i++)
        if (i) ask(window, i - 1, &met);
        else if (window->asked.count) settled = settle(&window->asked);
    window->decided.end = settled;
    if (window->asked.count && settled < end_of(&window->asked)) {
        widen(window);
        return NG_OK;
    }
    if (met.status != NG_OK) NG_TRY(recover(window, &met, error));
    else if (window->goes_alone) window->goes_alone = !window->next.count;
    else fit_block_size(window, ng_seconds() - started);
    const ng_heap_stage finished = window->asked;
    window->asked = window->next;
    window->next = finished;
    return NG_OK;
}
