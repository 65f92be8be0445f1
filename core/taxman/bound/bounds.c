/* Upper bounds. Franklín and Moniot's is the heaviest matching of picks with maximal factors. */

#include "core/runtime/estimate.h"
#include "core/runtime/runner.h"
#include "core/taxman/bound/duals.h"
#include "core/taxman/bound/parity.h"
#include "numgames/taxman.h"

#include <stdlib.h>

enum { VERTEX_BITS = 24, BETWEEN_POLLS = 256, MATCHING_BYTES = 100 /* for each number */ };

/* Edges join even layers to odd ones, and weigh as much as their larger end. */
typedef struct {
    const ng_taxman_board *board;
    uint32_t *primes; /* ends with one above n */
    struct vertex {
        uint32_t mate, potential, distance, before;
        bool seen;
    } * vertices;
    uint32_t *seen, seen_count;
    ng_heap heap;
    uint32_t best, best_end; /* the cheapest way found to end the path */
} matcher;

static void reach(matcher *m, uint32_t from, uint32_t distance, uint32_t to) {
    struct vertex *const there = &m->vertices[to];
    distance += m->vertices[from].potential + there->potential - (from > to ? from : to);
    if (distance >= m->best || (there->seen && distance >= there->distance)) return;
    if (!there->seen) m->seen[m->seen_count++] = to;
    there->distance = distance;
    there->before = from;
    there->seen = true;
    if (there->mate) ng_heap_push(&m->heap, (uint64_t)distance << VERTEX_BITS | to);
    else {
        m->best = distance;
        m->best_end = to;
    }
}

static bool can_pay(const ng_taxman_board *board, uint32_t pick, uint32_t factor) {
    for (uint32_t i = 0; i < board->factors[pick].count; i++)
        if (board->factors[pick].values[i] == factor) return true;
    return false;
}

static void step_from(matcher *m, uint32_t even, uint32_t distance) {
    const uint32_t unmatched = distance + m->vertices[even].potential;
    if (unmatched < m->best) {
        m->best = unmatched;
        m->best_end = even;
    }
    const ng_taxman_factors *const factors = &m->board->factors[even];
    for (uint32_t i = 0; i < factors->count; i++) reach(m, even, distance, factors->values[i]);
    for (const uint32_t *p = m->primes; *p <= m->board->n / even; p++)
        if (!m->board->gone || can_pay(m->board, even * *p, even))
            reach(m, even, distance, even * *p);
}

static void augment(matcher *m, uint32_t start) {
    struct vertex *const vertices = m->vertices;
    uint32_t odd = m->best_end;
    if (m->board->layers[odd] % 2 == 0) {
        odd = vertices[m->best_end].mate;
        vertices[m->best_end].mate = 0;
    }
    while (odd) {
        const uint32_t even = vertices[odd].before;
        const uint32_t next = even == start ? 0 : vertices[even].mate;
        vertices[odd].mate = even;
        vertices[even].mate = odd;
        odd = next;
    }
}

/* One round of the Hungarian method. */
static void add_even_vertex(matcher *m, uint32_t start) {
    struct vertex *const vertices = m->vertices;
    vertices[start].potential = m->board->n;
    m->best = UINT32_MAX;
    m->heap.count = m->seen_count = 0;
    step_from(m, start, 0);
    while (m->heap.count && m->heap.keys[0] >> VERTEX_BITS < m->best) {
        const uint64_t key = ng_heap_pop(&m->heap);
        const struct vertex odd = vertices[key % (1 << VERTEX_BITS)];
        if (odd.distance == key >> VERTEX_BITS) step_from(m, odd.mate, odd.distance);
    }
    vertices[start].potential -= m->best;
    for (uint32_t i = 0; i < m->seen_count; i++) {
        struct vertex *const odd = &vertices[m->seen[i]];
        odd->seen = false;
        if (odd->distance >= m->best) continue;
        odd->potential += m->best - odd->distance;
        vertices[odd->mate].potential -= m->best - odd->distance;
    }
    augment(m, start);
}

static ng_status match(matcher *m, ng_runner *runner, uint64_t *bound, ng_error *error) {
    const uint32_t n = m->board->n;
    uint32_t *next_prime = m->primes;
    for (uint32_t p = 2; p <= n; p++)
        if (m->board->layers[p] == 1) *next_prime++ = p;
    *next_prime = n + 1;
    for (uint32_t even = n; even >= 1; even--) {
        if (even % BETWEEN_POLLS == 0) NG_TRY(ng_runner_poll(runner, error));
        if (m->board->layers[even] % 2 == 0) add_even_vertex(m, even);
    }
    for (uint32_t pick = 2; pick <= n; pick++)
        if (m->vertices[pick].mate && m->vertices[pick].mate < pick) *bound += pick;
    uint32_t *const potentials = m->seen;
    for (uint32_t i = 1; i <= n; i++) potentials[i] = m->vertices[i].potential;
    return ng_taxman_check_potentials(m->board, potentials, *bound, error);
}

static ng_status matching_bound(const ng_taxman_board *board, ng_runner *runner,
                                ng_taxman_arena *arena, uint64_t *bound, ng_error *error) {
    const size_t room = board->n + 2;
    /* The heap takes each edge at most once, and there are fewer than three for each number. */
    matcher m = {.board = board,
                 .primes = NG_TAXMAN_ARRAY(arena, uint32_t, room),
                 .vertices = NG_TAXMAN_ARRAY(arena, struct vertex, room),
                 .seen = NG_TAXMAN_ARRAY(arena, uint32_t, room),
                 .heap.keys = NG_TAXMAN_ARRAY(arena, uint64_t, 3 * room)};
    return arena->out_of_memory ? NG_OUT_OF_MEMORY(error) : match(&m, runner, bound, error);
}

static ng_status parity_bound(const ng_taxman_board *board, ng_runner *runner,
                              ng_taxman_arena *arena, uint64_t *bound, ng_error *error) {
    bool *const picked = NG_TAXMAN_ARRAY(arena, bool, board->n + 1);
    int32_t *const second_weights = NG_TAXMAN_ARRAY(arena, int32_t, board->n / 2 + 1);
    if (arena->out_of_memory) return NG_OUT_OF_MEMORY(error);
    NG_TRY(ng_taxman_relaxed_picks(board, runner, picked, second_weights, error));
    *bound = (uint64_t)ng_taxman_score(picked, board->n);
    return ng_taxman_check_split(board, second_weights, *bound, runner, error);
}

static ng_status check_request(uint32_t n, ng_taxman_method method, ng_error *error) {
    if (method != NG_TAXMAN_PARITY && method != NG_TAXMAN_MATCHING)
        return NG_FAIL(error, NG_BAD_INPUT, "there is no such method for a bound");
    const bool parity = method == NG_TAXMAN_PARITY;
    if (parity && n > NG_TAXMAN_PARITY_LIMIT)
        return NG_FAIL(error, NG_TOO_LARGE,
                       "that board is too large: the parity bound takes boards up to %d, and the "
                       "matching method up to %d",
                       NG_TAXMAN_PARITY_LIMIT, NG_TAXMAN_MATCHING_LIMIT);
    return ng_taxman_check_size(n, NG_TAXMAN_MATCHING_LIMIT, "the matching bound", error);
}

static uint64_t bytes_for(uint32_t n, ng_taxman_method method) {
    return method == NG_TAXMAN_PARITY ? ng_taxman_relaxation_bytes(n)
                                      : (uint64_t)n * MATCHING_BYTES;
}

ng_status ng_taxman_bound(ng_taxman_setup setup, ng_taxman_method method, const ng_run *run,
                          uint64_t *bound, ng_error *error) {
    NG_REQUIRE(bound, error);
    const uint32_t n = setup.n;
    NG_TRY(check_request(n, method, error));
    ng_runner runner;
    NG_TRY(ng_runner_init(&runner, run, NULL, NULL, error));
    NG_TRY(ng_runner_has_memory(&runner, bytes_for(n, method), error));
    bool *removed = NULL;
    NG_TRY(ng_taxman_mark_removed(setup, &removed, error));
    ng_taxman_arena arena = {0};
    ng_taxman_board board;
    ng_status status = ng_taxman_board_init(&board, n, removed, &arena, error);
    *bound = 0;
    if (status == NG_OK)
        status = method == NG_TAXMAN_PARITY ? parity_bound(&board, &runner, &arena, bound, error)
                                            : matching_bound(&board, &runner, &arena, bound, error);
    ng_taxman_arena_free(&arena);
    free(removed);
    return status;
}

static ng_status run_sample(const void *method, ng_sample *sample, const ng_run *run,
                            ng_error *error) {
    const ng_taxman_setup board = {.n = (uint32_t)sample->limit};
    return ng_taxman_bound(board, *(const ng_taxman_method *)method, run, &(uint64_t){0}, error);
}

ng_status ng_taxman_estimate_bound(uint32_t n, ng_taxman_method method, const ng_run *run,
                                   ng_estimate *estimate, ng_error *error) {
    ng_runner runner;
    NG_TRY(ng_estimate_begin(estimate, &runner, run, error));
    NG_TRY(check_request(n, method, error));
    /* A bound takes one thread, and saves nothing. */
    runner.run.threads = 1;
    runner.run.checkpoint = NULL;
    estimate->disk_bytes = 0;
    estimate->memory_bytes += bytes_for(n, method);
    const ng_sampled_job job = {.run = run_sample,
                                .context = &method,
                                .job = "",
                                .limit = n,
                                .least_exponent = 1.2,
                                .most_exponent = 3};
    return ng_estimate_by_samples(estimate, &job, &runner, NULL, error);
}
