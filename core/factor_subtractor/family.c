/* Factor Subtractor as a table's family: a stretch is a segment, and a move is a factorization. */
#include "base/compiler.h"
#include "core/factor_subtractor/moves.h"
#include "core/factor_subtractor/table.h"
#include "core/table/sample.h"
#include "sieve/factor_table.h"

static ng_status start(ng_table *table, ng_error *error) {
    return ng_fs_table_start(table->state, table->limit, &table->runner, error);
}

static void stop(void *table) { ng_fs_table_stop(table); }

static ng_status read_segment(void *state, uint64_t n, ng_stretch *stretch, ng_error *error) {
    ng_fs_table *const table = state;
    ng_fs_store *const store = &table->engine.store;
    const uint64_t segment = n / NG_FS_SEGMENT;
    const ng_fs_span numbers = ng_fs_segment_span(segment);
    do {
        NG_TRY(ng_fs_reach(table, segment, error));
        ng_error problem;
        NG_TRY(ng_fs_recover(table, ng_fs_store_fetch(store, segment, &problem), &problem, error));
    } while (!store->words[segment]);
    *stretch =
        (ng_stretch){numbers.start, numbers.end, numbers.start, .wins = store->words[segment]};
    return NG_OK;
}

static ng_status totals_below(void *state, uint64_t end, ng_totals *totals, ng_error *error) {
    ng_fs_table *const table = state;
    const uint64_t segment = end / NG_FS_SEGMENT - 1;
    NG_TRY(ng_fs_reach(table, segment, error));
    const ng_fs_record *const record = &table->engine.store.records[segment];
    memcpy(totals->counts, record->winners, sizeof totals->counts);
    totals->digest = record->digest;
    return NG_OK;
}

static int rising(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

static ng_status visit_moves(void *state, uint64_t n, ng_move_visitor *visit, void *context,
                             ng_error *error) {
    (void)error;
    ng_factors factors = {0};
    if (n) ng_factor_alone(&factors, &((const ng_fs_table *)state)->engine.primes, n);
    uint32_t divisors[NG_MOST_DIVISORS];
    const uint32_t count = ng_divisors_up_to(divisors, &factors, (uint32_t)ng_isqrt(n));
    qsort(divisors, count, sizeof *divisors, rising);
    for (uint32_t i = 1; i < count; i++)
        if (!visit(context, (uint64_t[]){n - n / divisors[i], n - divisors[i]}, 2)) break;
    return NG_OK;
}

static const ng_family family = {.first_heap = 1,
                                 .largest_heap = NG_FS_LIMIT,
                                 .counts_hot = true,
                                 .digest_of_outcomes = NG_DIGEST_OF_BITS,
                                 .state_bytes = sizeof(ng_fs_table),
                                 .start = start,
                                 .stop = stop,
                                 .read = read_segment,
                                 .totals_below = totals_below,
                                 .visit_moves = visit_moves};

ng_status ng_fs_open(ng_table **table, uint64_t limit, const ng_run *run, ng_error *error) {
    NG_REQUIRE(table, error);
    *table = NULL;
    return ng_table_open(table, &family, NULL, false, limit, run, error);
}

static ng_status run_sample(const void *game, ng_sample *sample, const ng_run *run,
                            ng_error *error) {
    (void)game;
    sample->wants_disk = false; /* an archive has a known size */
    ng_table *table = NULL;
    NG_TRY(ng_fs_open(&table, sample->limit, run, error));
    return ng_table_take_sample(table, sample, error);
}

ng_status ng_fs_estimate(uint64_t limit, const ng_run *run, ng_estimate *estimate,
                         ng_error *error) {
    ng_runner runner;
    NG_TRY(ng_estimate_begin(estimate, &runner, run, error));
    NG_TRY(ng_fs_check_limit(limit, error));
    /* A number costs about twice as much at 10^11 as at 10^8. */
    const ng_sampled_job job = {.run = run_sample,
                                .job = NG_FS_JOB,
                                .limit = limit,
                                .least_exponent = 1.08,
                                .most_exponent = 1.08,
                                .uses_ranks = true};
    NG_TRY(ng_estimate_by_samples(estimate, &job, &runner, NULL, error));
    estimate->memory_bytes =
        ng_fs_planned_bytes(limit, &runner.run, runner.asked.memory, estimate->ranks);
    if (!runner.run.checkpoint) return NG_OK;
    uint64_t saved = 0;
    NG_TRY(ng_checkpoint_peek(runner.run.checkpoint, NG_FS_JOB, "decided_below", &saved, error));
    const uint64_t segments = limit / NG_FS_SEGMENT + 1;
    estimate->disk_bytes = ng_fs_archive_bytes(segments - ng_min(segments, saved / NG_FS_SEGMENT));
    return NG_OK;
}

/* A long walk loads all its rows at once, where memory allows; a short one loads what it meets. */
static ng_status walk_on(ng_fs_table *table, ng_fs_walk *walk, ng_error *error) {
    ng_fs_store *const store = &table->engine.store;
    if (walk->last - walk->next > NG_FS_STRIDE && ng_fs_store_can_reload(store)) {
        if (store->slots < ng_fs_most_read_by(NG_FS_SEGMENT, store->limit))
            return NG_FAIL(error, NG_TOO_LARGE,
                           "the moves of a long range need more memory than this table has");
        const uint64_t segment = walk->next / NG_FS_SEGMENT;
        NG_TRY(ng_fs_store_focus(store, NG_FS_QUESTION, ng_fs_segment_span(segment), error));
    }
    return ng_fs_walk_on(walk, store, &table->engine.primes, error);
}

ng_status ng_fs_moves(ng_table *table, uint64_t first, uint64_t last, ng_fs_visitor *visit,
                      void *context, ng_error *error) {
    NG_REQUIRE(table && visit, error);
    if (table->family != &family)
        return NG_FAIL(error, NG_BAD_INPUT, "that is another game's table");
    NG_TRY(ng_table_begin(table, first, last, error));
    ng_fs_table *const own = ng_table_engine(table);
    for (ng_fs_walk walk = {first, last, visit, context}; walk.next <= last;) {
        NG_TRY(ng_fs_reach(own, walk.next / NG_FS_SEGMENT, error));
        ng_error problem;
        NG_TRY(ng_fs_recover(own, walk_on(own, &walk, &problem), &problem, error));
    }
    return NG_OK;
}
