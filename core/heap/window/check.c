#include "core/heap/window/check.h"

#include "base/compiler.h"
#include "base/digest.h"

#include <inttypes.h>
#include <omp.h>

enum { STRETCH = 1 << 14 /* heaps, of which one is sampled */ };

ng_status ng_heap_list_all_moves(const ng_heap_window *window, ng_heap_worker *worker, uint64_t n,
                                 const ng_factors *factors, ng_error *error) {
    const ng_heap heap = ng_heap_with_factors(n, factors);
    ng_heap_moves *const moves = &worker->moves;
    ng_heap_moves_begin(moves, window->game, &window->decided, &worker->listed);
    if (n) ng_heap_list_moves(moves, &heap);
    return moves->status == NG_OK ? NG_OK
                                  : NG_FAIL(error, moves->status, "%s", moves->error.message);
}

ng_status ng_heap_moves_from(const ng_heap_window *window, ng_heap_worker *worker, uint64_t n,
                             ng_error *error) {
    ng_factors factors = {0};
    if (n) ng_factor_alone(&factors, &window->primes, n);
    return ng_heap_list_all_moves(window, worker, n, &factors, error);
}

static bool has_move_to(const ng_heap_decided *decided, const ng_list *moves, uint32_t value) {
    for (size_t at = 0; at < moves->count; at += 1 + moves->items[at]) {
        bool all = true;
        for (size_t i = 1; i <= moves->items[at]; i++)
            all &= ng_heap_value(decided, moves->items[at + i]) == value;
        if (all) return true;
    }
    return false;
}

static ng_status compare(const ng_heap_window *window, const ng_list *moves, uint64_t n,
                         ng_error *error) {
    const ng_heap_decided *const decided = &window->decided;
    uint32_t value = has_move_to(decided, moves, 0) || (window->game->misere && !moves->count);
    while (!decided->wins && value && has_move_to(decided, moves, value)) value++;
    if (value == ng_heap_value(decided, n)) return NG_OK;
    return NG_FAIL(error, NG_MISMATCH,
                   "heap %" PRIu64 " does not follow from the rule %s.\nEither the rule has "
                   "changed its moves, or there is a fault in the hardware or in numgames.",
                   n, window->game->rule->name);
}

static ng_status check_stretch(const ng_heap_window *window, uint64_t first, uint64_t end, bool all,
                               ng_error *error) {
    ng_heap_worker *const worker = &window->workers[omp_get_thread_num()];
    if (!all) {
        const uint64_t n = first + ng_hash(&first, sizeof first) % (end - first);
        NG_TRY(ng_heap_moves_from(window, worker, n, error));
        return compare(window, &worker->listed, n, error);
    }
    ng_factor_table_fill(worker->entries, &window->primes, first, 1, (uint32_t)(end - first));
    for (uint64_t n = first; n < end; n++) {
        ng_factors factors;
        ng_factor(&factors, &window->primes, n, worker->entries[n - first]);
        NG_TRY(ng_heap_list_all_moves(window, worker, n, &factors, error));
        NG_TRY(compare(window, &worker->listed, n, error));
    }
    return NG_OK;
}

ng_status ng_heap_check(const ng_heap_window *window, uint64_t first, uint64_t end, bool all,
                        ng_error *error) {
    const uint64_t stretch = all ? window->block_size : STRETCH;
    ng_status status = NG_OK;
#pragma omp parallel for schedule(dynamic) num_threads(window->threads)
    for (uint64_t from = ng_max(first, window->game->start_count + 1); from < end;
         from += stretch) {
        ng_error problem;
        const ng_status found =
            check_stretch(window, from, ng_min(from + stretch, end), all, &problem);
        if (found == NG_OK) continue;
#pragma omp critical(ng_heap_failure)
        status = NG_FAIL(error, found, "%s", problem.message);
    }
    return status;
}
