#include "core/heap/window/window.h"

#include "base/compiler.h"
#include "base/memory.h"

#include <math.h>

static const size_t seen_bytes = NG_HEAP_LARGEST_BLOCK * sizeof(uint64_t);

/* A short list stays in the cache as it is sorted. But a sieve tries so many divisors for each
 * block, however short, and three factors have the most. */
static size_t pending_bytes(const ng_heap_game *game, uint64_t limit) {
    enum { FEWEST = 1 << 18, MOST = 8 << 20, FOR_A_DIVISOR = 40 };
    const ng_formula *const formula = game->rule->formula ? game->rule->context : NULL;
    const double tried = pow((double)limit, formula && formula->widest_choice > 2 ? 2. / 3 : .5);
    return ng_min(ng_max(FOR_A_DIVISOR * (uint64_t)tried, FEWEST), MOST);
}

/* With many threads, settling takes one of them a whole step, and sets the pace. It has fewer moves
 * to follow in a short window, and they stay in its cache. */
enum { MANY_THREADS = 12, LONGEST_WINDOW = 3 << 18 };

static uint32_t blocks_for(uint32_t threads) {
    return threads == 1 ? 1 : threads < MANY_THREADS ? 2 * threads : threads - 1;
}

static uint32_t largest_block(uint32_t threads) {
    return (uint32_t)ng_min(NG_HEAP_LARGEST_BLOCK, LONGEST_WINDOW / threads);
}

/* A window that is being settled has pending moves to the one before it, and the next is being
 * asked about. The first of those three is known only to the last whole word. */
static uint32_t ring_size(uint64_t limit, uint32_t threads) {
    const uint64_t heaps = 3 * ((uint64_t)threads + 1) * largest_block(threads) + 64;
    uint32_t size = NG_HEAP_LARGEST_BLOCK;
    while (size < ng_min(heaps, limit + 1)) size *= 2;
    return size;
}

uint64_t ng_heap_window_bytes(const ng_heap_game *game, uint64_t limit, uint32_t threads) {
    const uint64_t worker =
        sizeof(ng_heap_worker) + pending_bytes(game, limit) + NG_HEAP_MACHINE_BYTES;
    const uint64_t block = pending_bytes(game, limit) + (game->nim_values ? seen_bytes : 0);
    return threads * worker + 2 * (uint64_t)blocks_for(threads) * block +
           ring_size(limit, threads) + 3 * ng_isqrt(limit);
}

static uint64_t table_bytes(const ng_heap_game *game, uint64_t limit) {
    return game->nim_values ? 2 * (limit + 1) : (limit / 64 + 2) * sizeof(uint64_t);
}

static bool init_stage(const ng_heap_window *window, ng_heap_stage *stage) {
    stage->blocks = ng_pages_alloc(window->block_count * sizeof *stage->blocks);
    for (uint32_t i = 0; stage->blocks && i < window->block_count; i++) {
        ng_heap_block *const block = &stage->blocks[i];
        block->pending.words = ng_pages_alloc(window->view.most_pending * sizeof(uint32_t));
        if (window->game->nim_values) block->seen = malloc(seen_bytes);
        if (!block->pending.words || (window->game->nim_values && !block->seen)) return false;
    }
    return stage->blocks;
}

static void free_stage(const ng_heap_window *window, ng_heap_stage *stage) {
    for (uint32_t i = 0; stage->blocks && i < window->block_count; i++) {
        ng_pages_free(stage->blocks[i].pending.words);
        free(stage->blocks[i].seen);
    }
    ng_pages_free(stage->blocks);
}

static bool init_workers(ng_heap_window *window, const ng_runner *runner) {
    window->workers = calloc(window->threads, sizeof *window->workers);
    for (uint32_t i = 0; window->workers && i < window->threads; i++) {
        ng_heap_worker *const worker = &window->workers[i];
        worker->moves.game = window->game;
        worker->moves.runner = runner;
        worker->primes = &window->primes;
        worker->moves.pending.words = ng_pages_alloc(window->view.most_pending * sizeof(uint32_t));
        if (window->program) worker->machine = ng_heap_machine_new(window->program, worker->primes);
        if (!worker->moves.pending.words || (window->program && !worker->machine)) return false;
    }
    return window->workers;
}

bool ng_heap_window_init(ng_heap_window *window, const ng_heap_game *game, uint64_t limit,
                         const ng_runner *runner) {
    window->game = game;
    window->threads = runner->run.threads;
    window->block_count = blocks_for(window->threads);
    window->view.most_pending = (uint32_t)(pending_bytes(game, limit) / sizeof(uint32_t));
    window->largest_block = largest_block(window->threads);
    window->block_size = window->view.width = 1;
    if (game->rule->formula) {
        window->program = ng_heap_compile(game->rule->context, limit);
        if (!window->program) return false;
        window->view.width = window->program->width;
    }
    void *const table = ng_pages_alloc(table_bytes(game, limit));
    if (game->nim_values) {
        window->decided.nim_values = table;
    } else {
        window->decided.wins = table;
        window->view.ring_size = ring_size(limit, window->threads);
        window->view.ring = ng_pages_alloc(window->view.ring_size + 1);
    }
    return table && (game->nim_values || window->view.ring) && init_stage(window, &window->asked) &&
           init_stage(window, &window->next) && init_workers(window, runner) &&
           ng_primes_init(&window->primes, (uint32_t)ng_isqrt(limit) + 1);
}

void ng_heap_window_free(ng_heap_window *window) {
    for (uint32_t i = 0; window->workers && i < window->threads; i++) {
        ng_heap_worker *const worker = &window->workers[i];
        ng_list_free(&worker->moves.listed);
        ng_scratch_free(&worker->moves.scratch);
        ng_heap_machine_free(worker->machine);
        ng_pages_free(worker->moves.pending.words);
    }
    free_stage(window, &window->asked);
    free_stage(window, &window->next);
    ng_pages_free(window->decided.wins);
    ng_pages_free(window->decided.nim_values);
    ng_pages_free(window->view.ring);
    ng_primes_free(&window->primes);
    free(window->program);
    free(window->workers);
}
