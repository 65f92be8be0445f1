#include "core/subtraction/period/search.h"

#include "base/bits.h"
#include "base/compiler.h"
#include "core/subtraction/check/period_check.h"
#include "core/subtraction/period/lanes.h"

/* A thread takes a *chunk* of places at a time. In a long one, the few sets with long periods can
 * share their vectors. With a power of two, each rank would always get the same moves. */
enum {
    LONGEST_CHUNK = 127 * NG_SUB_SIEVE_SETS,
    FEWEST_CHUNKS = 128,
    MOST_CHUNKS = 1024 /* for each thread */
};

/* One thread's. */
typedef struct {
    ng_sub_search search;
    const ng_runner *runner;
    ng_sub_sieve_plan plan;
    ng_sub_lanes *lanes;
    size_t count; /* of the sets that wait to be solved */
    ng_sub_mask sets[NG_SUB_LANE_SETS];
    uint64_t places[NG_SUB_LANE_SETS];
    ng_sub_both_periods found[NG_SUB_LANE_SETS];
} searcher;

uint64_t ng_sub_search_bytes(void) {
    enum { SIEVE_STACK = 300 << 10 };
    return SIEVE_STACK + sizeof(searcher) + ng_sub_lanes_bytes(NG_SUB_NIM_PERIODS);
}

/* It leaves a few sets in a hundred, which measured fastest for largest moves from 20 to 40. */
static ng_sub_sieve_plan plan_sieve(const ng_sub_search *search) {
    enum { UNIT = 2 * NG_SUB_SIEVE_STRIDE, SPARE_HEAPS = 32 };
    const uint64_t usual_period = search->largest * search->largest / 8;
    const uint64_t period = ng_min((usual_period / UNIT + 1) * UNIT, NG_SUB_SIEVE_PERIOD);
    const uint64_t heaps = (search->nim_values ? 4 : 2) * period + SPARE_HEAPS;
    return (ng_sub_sieve_plan){.heaps = (uint32_t)ng_min(heaps, NG_SUB_SIEVE_HEAPS),
                               .period = (uint32_t)period,
                               .nim_values = search->nim_values};
}

static void add_set(searcher *own, ng_sub_mask set, uint64_t place) {
    own->sets[own->count] = set;
    own->places[own->count++] = place;
}

static uint64_t period_of(const searcher *own, size_t set) {
    const bool nim_values = own->search.nim_values;
    if (own->search.is_check) return ng_sub_check_period(own->sets[set], nim_values, own->runner);
    return nim_values ? own->found[set].nim_values.period : own->found[set].outcomes.period;
}

static ng_status solve_sets(searcher *own, bool are_sieved) {
    const uint32_t heaps =
        are_sieved ? own->plan.heaps * 3 / 2 : NG_SUB_USUAL_WINDOWS * (uint32_t)own->search.largest;
    if (!own->search.is_check)
        NG_TRY(ng_sub_lanes_solve(own->lanes, own->sets, own->count, heaps, own->found));
    for (size_t i = 0; i < own->count; i++) {
        const ng_sub_record each = {period_of(own, i), own->places[i]};
        if (!each.period) return NG_STOPPED;
        if (ng_sub_beats(each, own->search.record)) own->search.record = each;
    }
    own->count = 0;
    return NG_OK;
}

static ng_status solve_each(searcher *own, uint64_t first, uint64_t end) {
    ng_sub_mask set = ng_sub_mask_at(own->search.size, first);
    for (uint64_t place = first; place < end; place++) {
        if (place > first) set = ng_sub_next_mask(own->search.size, set);
        add_set(own, set, place);
        if (own->count == NG_SUB_LANE_SETS || place + 1 == end) NG_TRY(solve_sets(own, false));
    }
    return NG_OK;
}

/* A few sets would leave lanes idle, so they wait for those of later chunks. But what waits at the
 * end keeps the other threads waiting too, so fewer may do so as that comes near. */
static bool can_wait(const searcher *own, uint64_t place) {
    enum { PLACES_FOR_EACH = 32, ENOUGH = NG_SUB_LANE_SETS / 4, FEW = 128 };
    const uint64_t share_left = (own->search.end - place) / own->search.threads;
    return own->count < ng_min(FEW + share_left / PLACES_FOR_EACH, ENOUGH);
}

static ng_status solve_sieved(searcher *own, uint64_t first, uint64_t end) {
    ng_sub_sieve_kernel *const sieve =
        ng_sub_sieve_kernel_for(ng_runner_kernel_without_vbmi2(own->runner));
    for (; first < end; first += NG_SUB_SIEVE_SETS) {
        uint64_t is_left[NG_SUB_SIEVE_SETS / 64];
        sieve(&own->plan, first, is_left);
        for (uint32_t word = 0; word < NG_LENGTH(is_left); word++)
            while (is_left[word]) {
                const uint64_t place = first + ng_take_lowest(&is_left[word], word);
                add_set(own, place, place);
            }
        if (own->count + NG_SUB_SIEVE_SETS > NG_SUB_LANE_SETS) NG_TRY(solve_sets(own, true));
    }
    return can_wait(own, end) ? NG_OK : solve_sets(own, true);
}

/* The sieve must wait for a record that is longer than all that it strikes out. A few sets usually
 * give one. */
static ng_status search_chunk(searcher *own, uint64_t first, uint64_t end) {
    enum { FEW = 64 };
    const ng_sub_search *const search = &own->search;
    if (ng_runner_should_stop(own->runner)) return NG_STOPPED;
    if (search->size || search->is_check || (first | end) % NG_SUB_SIEVE_SETS)
        return solve_each(own, first, end);
    for (uint64_t place = first; search->record.period <= own->plan.period; place += FEW) {
        if (place == end) return NG_OK;
        NG_TRY(solve_each(own, place, place + FEW));
    }
    return solve_sieved(own, first, end);
}

static searcher *new_searcher(const ng_sub_search *search, const ng_runner *runner) {
    searcher *const own = malloc(sizeof *own);
    if (!own) return NULL;
    own->search = *search;
    own->runner = runner;
    own->plan = plan_sieve(search);
    own->lanes =
        ng_sub_lanes_new(search->nim_values ? NG_SUB_NIM_PERIODS : NG_SUB_OUTCOME_PERIODS, runner);
    own->count = 0;
    if (own->lanes) return own;
    free(own);
    return NULL;
}

static uint64_t chunk_length(const ng_sub_search *search) {
    const uint64_t even_share = (search->end - search->first) / (search->threads * FEWEST_CHUNKS);
    return ng_min((even_share / NG_SUB_SIEVE_SETS + 1) * NG_SUB_SIEVE_SETS,
                  search->size || search->is_check ? NG_SUB_LANE_SETS : LONGEST_CHUNK);
}

ng_status ng_sub_search_share(ng_sub_search *search, uint32_t rank, uint32_t ranks,
                              const ng_runner *runner, ng_error *error) {
    const ng_sub_search asked = *search;
    const uint64_t length = chunk_length(&asked);
    const uint64_t start = asked.first + rank * length;
    const uint64_t end = ng_min(asked.end, asked.first + asked.threads * MOST_CHUNKS * length);
    const double deadline = ng_seconds() + asked.seconds;
    ng_status failure = NG_OK;
    search->end = end;
#pragma omp parallel num_threads(runner->run.threads)
    {
        searcher *const own = new_searcher(&asked, runner);
        ng_status status = own ? NG_OK : NG_NO_MEMORY;
        uint64_t skipped = end;
        uint64_t unsolved = end; /* the first chunk whose sets are waiting */
#pragma omp for schedule(monotonic : dynamic) nowait
        for (uint64_t first = start; first < end; first += ranks * length) {
            if (status != NG_OK || (first > start && ng_seconds() > deadline)) {
                skipped = ng_min(skipped, first);
                continue;
            }
            if (!own->count) unsolved = first;
            status = search_chunk(own, first, ng_min(first + length, end));
        }
        if (status == NG_OK) status = solve_sets(own, true);
#pragma omp critical
        {
            if (status != NG_OK && status != NG_STOPPED) failure = status;
            search->end = ng_min(search->end, status == NG_OK ? skipped : unsolved);
            if (own && ng_sub_beats(own->search.record, search->record))
                search->record = own->search.record;
        }
        if (own) free(own->lanes);
        free(own);
    }
    if (failure != NG_TOO_LARGE) return failure == NG_OK ? NG_OK : NG_OUT_OF_MEMORY(error);
    return NG_FAIL(error, NG_TOO_LARGE,
                   "a set whose largest move is %" PRIu64 " has a period or preperiod over 2^34",
                   asked.largest);
}
