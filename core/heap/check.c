#include "core/heap/check.h"

#include "base/compiler.h"
#include "base/digest.h"

#include <inttypes.h>
#include <omp.h>

enum { STRETCH = 1 << 14 /* heaps, of which one is sampled */ };

/* A choice leaves 0 only if all its heaps are cold. */
static uint32_t least_value_out_of_reach(const ng_heap_decided *decided, const ng_list *moves) {
    uint64_t seen[(UINT16_MAX + 1) / 64];
    const size_t most = ng_min(moves->count, UINT16_MAX);
    memset(seen, 0, (most / 64 + 1) * sizeof *seen);
    for (size_t at = 0; at < moves->count; at += 1 + moves->items[at]) {
        uint32_t value = 0;
        for (size_t i = 1; i <= moves->items[at]; i++)
            value |= ng_heap_value(decided, moves->items[at + i]);
        if (value < most) ng_set_bit(seen, value);
    }
    uint32_t least = 0;
    while (ng_bit(seen, least)) least++;
    return least;
}

static ng_status check_heap(const ng_heap_window *window, ng_heap_worker *worker, ng_heap heap,
                            ng_error *error) {
    const ng_heap_decided *const decided = &window->decided;
    const ng_list *const moves = &worker->moves.listed;
    const uint64_t n = heap.n;
    NG_TRY(ng_heap_list_moves(worker, &heap, error));
    uint32_t value = least_value_out_of_reach(decided, moves);
    if (decided->wins) value = value || (window->game->misere && !moves->count);
    if (value == ng_heap_value(decided, n)) return NG_OK;
    return NG_FAIL(error, NG_MISMATCH,
                   "heap %" PRIu64 " does not follow from the rule %s.\nEither the rule has "
                   "changed its moves, or there is a fault in the hardware or in numgames.",
                   n, window->game->rule->name);
}

typedef struct {
    const ng_heap_window *window;
    uint64_t first, end;
    uint64_t stretch; /* that a thread takes at once */
    uint64_t last;    /* for a sample */
    bool is_sample;
} check;

static ng_status check_each(const check *job, ng_heap_worker *worker, uint64_t first, uint64_t end,
                            ng_error *error) {
    const ng_primes *const primes = &job->window->primes;
    const bool has_factors = !job->window->game->rule->needs_no_factors;
    if (has_factors)
        ng_factor_table_fill(worker->entries, primes, first, 1, (uint32_t)(end - first));
    for (uint64_t n = first; n < end; n++) {
        ng_factors factors = {0};
        if (has_factors) ng_factor(&factors, primes, n, worker->entries[n - first]);
        NG_TRY(check_heap(job->window, worker, ng_heap_with_factors(n, &factors), error));
    }
    return NG_OK;
}

static ng_status check_stretch(const check *job, uint64_t index, ng_error *error) {
    ng_heap_worker *const worker = &job->window->workers[omp_get_thread_num()];
    const uint64_t first = ng_max(index * job->stretch, job->first);
    const uint64_t end = ng_min((index + 1) * job->stretch, job->end);
    if (!job->is_sample) return check_each(job, worker, first, end, error);
    const uint64_t n = ng_min(index * STRETCH + ng_hash(&index, sizeof index) % STRETCH, job->last);
    if (n < first || n >= end) return NG_OK;
    return check_heap(job->window, worker, ng_heap_alone(worker, &job->window->primes, n), error);
}

static ng_status run_check(check job, ng_error *error) {
    job.first = ng_max(job.first, job.window->game->start_count + 1);
    if (job.first >= job.end) return NG_OK;
    ng_status status = NG_OK;
#pragma omp parallel for schedule(dynamic) num_threads(job.window->threads)
    for (uint64_t index = job.first / job.stretch; index <= (job.end - 1) / job.stretch; index++) {
        ng_error problem;
        const ng_status found = check_stretch(&job, index, &problem);
        if (found == NG_OK) continue;
#pragma omp critical(ng_heap_failure)
        if (status == NG_OK || found != NG_STOPPED)
            status = NG_FAIL(error, found, "%s", problem.message);
    }
    return status;
}

ng_status ng_heap_check_all(const ng_heap_window *window, uint64_t first, uint64_t end,
                            ng_error *error) {
    const uint64_t share = (end - first) / window->block_count + 1;
    return run_check((check){.window = window,
                             .first = first,
                             .end = end,
                             .stretch = ng_min(share, NG_HEAP_LARGEST_BLOCK)},
                     error);
}

ng_status ng_heap_check_sample(const ng_heap_window *window, uint64_t first, uint64_t end,
                               uint64_t last, ng_error *error) {
    const check job = {.window = window,
                       .first = first,
                       .end = end,
                       .stretch = STRETCH,
                       .last = last,
                       .is_sample = true};
    return run_check(job, error);
}
