#include "core/heap/window/window.h"

#include "base/compiler.h"
#include "base/memory.h"

#include <inttypes.h>
#include <omp.h>

enum {
    SMALLEST_BLOCK = 64,
    MOST_PENDING = 1 << 16, /* words in a block's list, before the blocks are made smaller */
    WINDOWS_IN_ORDER = 16,  /* windows that go in order after one whose rounds did not settle */
};

static const double longest_window = 0.1; /* seconds */

/* Spare blocks even out the threads' work. */
static uint32_t blocks_for(uint32_t threads) { return threads > 1 ? 2 * threads : 1; }

uint64_t ng_heap_window_bytes(uint64_t limit, uint32_t threads) {
    const uint64_t block =
        NG_HEAP_LARGEST_BLOCK * sizeof(ng_heap_cell) + MOST_PENDING * sizeof(uint64_t);
    return threads * sizeof(ng_heap_worker) + blocks_for(threads) * block + 3 * ng_isqrt(limit);
}

static uint64_t table_bytes(const ng_heap_game *game, uint64_t limit) {
    return game->nim_values ? 2 * (limit + 1) : (limit / 64 + 2) * sizeof(uint64_t);
}

bool ng_heap_window_init(ng_heap_window *window, const ng_heap_game *game, uint64_t limit,
                         uint32_t threads) {
    window->game = game;
    window->threads = threads;
    window->block_count = blocks_for(threads);
    window->block_size = SMALLEST_BLOCK;
    void *const table = ng_pages_alloc(table_bytes(game, limit));
    if (game->nim_values) window->decided.nim_values = table;
    else window->decided.wins = table;
    window->workers = calloc(threads, sizeof *window->workers);
    window->blocks = ng_pages_alloc(window->block_count * sizeof *window->blocks);
    window->cells = calloc(window->block_count, NG_HEAP_LARGEST_BLOCK * sizeof *window->cells);
    return table && window->workers && window->blocks && window->cells &&
           ng_primes_init(&window->primes, (uint32_t)ng_isqrt(limit) + 1);
}

void ng_heap_window_free(ng_heap_window *window) {
    for (uint32_t i = 0; window->blocks && i < window->block_count; i++)
        ng_list_free(&window->blocks[i].pending);
    for (uint32_t i = 0; window->workers && i < window->threads; i++)
        ng_list_free(&window->workers[i].listed);
    ng_pages_free(window->decided.wins);
    ng_pages_free(window->decided.nim_values);
    ng_pages_free(window->blocks);
    ng_primes_free(&window->primes);
    free(window->workers);
    free(window->cells);
}

static bool is_overfull(const ng_heap_window *window, const ng_list *pending) {
    return pending->count > MOST_PENDING && window->block_size > SMALLEST_BLOCK;
}

/* Gives the first heap after those whose values are laid down, and not found by the rule. */
static uint64_t write_start(const ng_heap_window *window, uint64_t first, uint64_t end) {
    const ng_heap_game *const game = window->game;
    for (; first < end && first <= game->start_count; first++)
        ng_heap_write(&window->cells[first - window->decided.end],
                      first ? game->start[first - 1] : game->misere);
    return first;
}

static ng_status judge_block(const ng_heap_window *window, ng_heap_worker *worker, ng_list *pending,
                             uint64_t first, uint64_t end) {
    ng_heap_moves *const moves = &worker->moves;
    ng_heap_moves_begin(moves, window->game, &window->decided, pending);
    moves->window = window->cells;
    moves->block_first = first;
    first = write_start(window, first, end);
    ng_factor_table_fill(worker->entries, &window->primes, first, 1, (uint32_t)(end - first));
    for (uint64_t n = first; n < end && moves->status == NG_OK && !is_overfull(window, pending);
         n += NG_HEAP_BATCH) {
        const uint32_t count = (uint32_t)ng_min(end - n, NG_HEAP_BATCH);
        ng_heap_factorize(worker->heaps, &window->primes, n, worker->entries + (n - first), count);
        ng_heap_judge(moves, worker->heaps, count);
    }
    return moves->status;
}

/* Of several faults, the one at the smallest heap is reported. */
static ng_status judge_blocks(ng_heap_window *window, uint32_t count, uint64_t end,
                              ng_error *error) {
    uint32_t first_failed = count;
    ng_status status = NG_OK;
#pragma omp parallel for schedule(dynamic) num_threads(window->threads)
    for (uint32_t i = 0; i < count; i++) {
        ng_heap_worker *const worker = &window->workers[omp_get_thread_num()];
        const uint64_t first = window->decided.end + (uint64_t)i * window->block_size;
        if (judge_block(window, worker, &window->blocks[i].pending, first,
                        ng_min(first + window->block_size, end)) == NG_OK)
            continue;
#pragma omp critical(ng_heap_failure)
        if (i < first_failed) {
            first_failed = i;
            status = NG_FAIL(error, worker->moves.status, "%s", worker->moves.error.message);
        }
    }
    return status;
}

static bool decide_pending(const ng_heap_window *window, uint32_t i) {
    return ng_heap_decide_pending(&window->blocks[i].pending, window->cells,
                                  window->game->nim_values);
}

/* The blocks before the first that changes were final already, and so that one now is. */
static uint32_t play_round(ng_heap_window *window, uint32_t settled, uint32_t count) {
    uint32_t earliest = count - 1;
#pragma omp parallel for schedule(dynamic) num_threads(window->threads) reduction(min : earliest)
    for (uint32_t i = settled; i < count; i++)
        if (decide_pending(window, i) && i < earliest) earliest = i;
    return earliest + 1;
}

/* A pass in order takes as long as one round for each thread. */
static void settle(ng_heap_window *window, uint32_t count) {
    assert(!window->blocks[0].pending.count); /* all that its heaps reach is known */
    uint32_t settled = 1;
    if (window->windows_in_order) {
        window->windows_in_order--;
    } else {
        for (uint32_t round = 0; round < window->threads / 3 && settled < count; round++)
            settled = play_round(window, settled, count);
        if (settled < count) window->windows_in_order = WINDOWS_IN_ORDER;
    }
    for (; settled < count; settled++) decide_pending(window, settled);
}

static void store_outcomes(const ng_heap_window *window, uint64_t end) {
    const ng_heap_decided *const decided = &window->decided;
#pragma omp parallel for num_threads(window->threads)
    for (uint64_t word = decided->end / 64; word <= (end - 1) / 64; word++) {
        uint64_t bits = 0;
        const uint64_t first = ng_max(64 * word, decided->end);
        for (uint64_t n = ng_min(64 * word + 64, end); n-- > first;)
            bits = 2 * bits + ng_heap_read(&window->cells[n - decided->end]);
        const uint64_t before = decided->wins[word] & ((UINT64_C(1) << first % 64) - 1);
        decided->wins[word] = before | bits << first % 64;
    }
}

static ng_status store_nim_values(const ng_heap_window *window, uint64_t end, ng_error *error) {
    const ng_heap_decided *const decided = &window->decided;
    uint64_t too_large = end;
#pragma omp parallel for num_threads(window->threads) reduction(min : too_large)
    for (uint64_t n = decided->end; n < end; n++) {
        decided->nim_values[n] = (uint16_t)ng_heap_read(&window->cells[n - decided->end]);
        if (decided->nim_values[n] > NG_LARGEST_NIM_VALUE) too_large = ng_min(too_large, n);
    }
    if (too_large == end) return NG_OK;
    return NG_FAIL(error, NG_TOO_LARGE, "the nim-value of heap %" PRIu64 " is above %d", too_large,
                   NG_LARGEST_NIM_VALUE);
}

ng_status ng_heap_decide_window(ng_heap_window *window, uint64_t last, ng_error *error) {
    const double started = ng_seconds();
    const uint64_t size = window->block_size;
    assert(size % SMALLEST_BLOCK == 0 && size <= NG_HEAP_LARGEST_BLOCK);
    const uint64_t end = ng_min(window->decided.end + size * window->block_count, last + 1);
    const uint32_t count = (uint32_t)((end - window->decided.end + size - 1) / size);
    NG_TRY(judge_blocks(window, count, end, error));
    const ng_list *fullest = &window->blocks[0].pending;
    for (uint32_t i = 1; i < count; i++)
        if (window->blocks[i].pending.count > fullest->count) fullest = &window->blocks[i].pending;
    if (is_overfull(window, fullest)) {
        window->block_size /= 2;
        return NG_OK;
    }
    settle(window, count);
    if (window->decided.wins) store_outcomes(window, end);
    else NG_TRY(store_nim_values(window, end, error));
    window->decided.end = end;
    const double seconds = ng_seconds() - started;
    if (seconds > longest_window && size > SMALLEST_BLOCK) window->block_size /= 2;
    else if (3 * seconds < longest_window && 3 * fullest->count < MOST_PENDING)
        window->block_size = (uint32_t)ng_min(2 * size, NG_HEAP_LARGEST_BLOCK);
    return NG_OK;
}
