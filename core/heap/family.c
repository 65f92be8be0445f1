/* Heap games as a table's family. The one stretch is all that has been decided, and the moves are
 * the rule's, put in order. */
#include "base/compiler.h"
#include "core/heap/table.h"
#include "core/table/sample.h"

static ng_status start(ng_table *table, ng_error *error) {
    table->keeps = NG_KEEPS_ALL;
    return ng_heap_table_start(table->state, table->game, table->limit, &table->runner, error);
}

static void stop(void *table) { ng_heap_table_stop(table); }

static ng_status read_decided(void *state, uint64_t n, ng_stretch *stretch, ng_error *error) {
    ng_heap_table *const table = state;
    *stretch = (ng_stretch){.wins = table->window.decided.wins,
                            .values = table->window.decided.nim_values,
                            .largest = NG_LARGEST_NIM_VALUE};
    return ng_heap_reach(table, n, &stretch->end, error);
}

/* Two places in a list of moves, each with its heaps in rising order. */
static int by_amount_taken(const void *a, const void *b, void *moves) {
    const uint64_t *const one = (const uint64_t *)moves + *(const uint64_t *)a;
    const uint64_t *const other = (const uint64_t *)moves + *(const uint64_t *)b;
    int order = ng_compare_numbers(one, other);
    for (uint64_t i = *one; !order && i; i--) order = ng_compare_numbers(other + i, one + i);
    return order;
}

/* A rule may offer a move twice, or in any order. */
static ng_status visit_in_order(const ng_list *moves, ng_move_visitor *visit, void *context,
                                ng_error *error) {
    ng_list places = {0};
    for (size_t at = 0; at < moves->count; at += 1 + moves->items[at]) {
        qsort(moves->items + at + 1, moves->items[at], sizeof *moves->items, ng_compare_numbers);
        ng_list_add(&places, at);
    }
    if (places.count)
        qsort_r(places.items, places.count, sizeof *places.items, by_amount_taken, moves->items);
    for (size_t i = 0; i < places.count; i++) {
        if (i && !by_amount_taken(places.items + i - 1, places.items + i, moves->items)) continue;
        const uint64_t *const move = moves->items + places.items[i];
        if (!visit(context, move + 1, *move)) break;
    }
    const ng_status status = places.out_of_memory ? NG_OUT_OF_MEMORY(error) : NG_OK;
    ng_list_free(&places);
    return status;
}

static ng_status visit_moves(void *state, uint64_t n, ng_move_visitor *visit, void *context,
                             ng_error *error) {
    const ng_heap_window *const window = &((const ng_heap_table *)state)->window;
    /* The start gives a heap its outcome in place of its moves. */
    if (n <= window->game->start_count) return NG_OK;
    const ng_heap heap = ng_heap_alone(window->workers, &window->primes, n);
    NG_TRY(ng_heap_list_moves(window->workers, &heap, error));
    return visit_in_order(&window->workers->moves.listed, visit, context, error);
}

static const ng_family family = {.first_heap = 1,
                                 .largest_heap = NG_HEAP_LIMIT,
                                 .digest_of_outcomes = NG_DIGEST_OF_BITS,
                                 .state_bytes = sizeof(ng_heap_table),
                                 .start = start,
                                 .stop = stop,
                                 .read = read_decided,
                                 .visit_moves = visit_moves};

ng_status ng_heap_open(ng_table **table, const ng_heap_game *game, uint64_t limit,
                       const ng_run *run, ng_error *error) {
    NG_REQUIRE(table && game, error);
    *table = NULL;
    ng_heap_game_copy *copy = NULL;
    NG_TRY(ng_heap_copy_game(&copy, game, error));
    return ng_table_open(table, &family, copy, game->nim_values, limit, run, error);
}

static ng_status run_sample(const void *game, ng_sample *sample, const ng_run *run,
                            ng_error *error) {
    ng_table *table = NULL;
    NG_TRY(ng_heap_open(&table, game, sample->limit, run, error));
    return ng_table_take_sample(table, sample, error);
}

ng_status ng_heap_estimate(const ng_heap_game *game, uint64_t limit, const ng_run *run,
                           ng_estimate *estimate, ng_error *error) {
    NG_REQUIRE(game, error);
    ng_runner runner;
    ng_heap_game_copy *copy = NULL;
    NG_TRY(ng_estimate_begin(estimate, &runner, run, error));
    NG_TRY(ng_heap_check_limit(limit, error));
    NG_TRY(ng_heap_copy_game(&copy, game, error));
    const ng_sampled_job job = {.run = run_sample,
                                .context = game,
                                .job = copy->job,
                                .limit = limit,
                                .least_exponent = 1.03,
                                .most_exponent = 1.1};
    const ng_status status = ng_estimate_by_samples(estimate, &job, &runner, NULL, error);
    estimate->memory_bytes += ng_heap_peak_bytes(&copy->game, limit, runner.run.threads);
    free(copy);
    return status;
}
