#include "core/table/table.h"

#include "base/compiler.h"

#include <assert.h>

enum { FIRST_LIMIT = 1 << 16, GROWTH = 4 }; /* of a table with no limit of its own */

static ng_status stop_engine(ng_table *table, ng_status status, ng_error *error) {
    if (!table->state) return status;
    status = ng_runner_finish(&table->runner, status, error);
    table->family->stop(table->state);
    free(table->state);
    table->state = NULL;
    return status;
}

static void forget_answers(ng_table *table) {
    table->stretch = (ng_stretch){0};
    table->subtotals.count = 0;
    ng_digest_restart(&table->outcome_digest, 0, 0);
    ng_digest_restart(&table->nim_digest, 0, 0);
}

/* A time limit that is for each call does not begin again with the engine. */
static ng_status start_engine(ng_table *table, uint64_t limit, ng_error *error) {
    const double started = table->runner.run.started;
    NG_TRY(stop_engine(table, NG_OK, error));
    NG_TRY(ng_runner_init(&table->runner, &table->asked, NULL, NULL, error));
    if (started > 0) table->runner.run.started = started;
    table->runner.removes_unused_folder = true;
    table->state = calloc(1, table->family->state_bytes);
    if (!table->state) return NG_OUT_OF_MEMORY(error);
    table->limit = limit;
    table->keeps = NG_KEEPS_SOME;
    table->is_broken = table->has_many_moves = false;
    table->preperiod = table->period = 0;
    forget_answers(table);
    const ng_status status = table->family->start(table, error);
    if (status != NG_OK) {
        table->limit = table->grows ? 0 : limit;
        return stop_engine(table, status, error);
    }
    if (table->grows && table->period) table->limit = table->last_periodic;
    return NG_OK;
}

static ng_status set_up(ng_table *table, const ng_run *run, ng_error *error) {
    if (run) table->asked = *run;
    if (!ng_digest_init(&table->outcome_digest, table->family->digest_of_outcomes) ||
        !ng_digest_init(&table->nim_digest, NG_DIGEST_OF_VALUES))
        return NG_OUT_OF_MEMORY(error);
    return table->grows ? ng_runner_init(&table->runner, run, NULL, NULL, error)
                        : start_engine(table, table->limit, error);
}

ng_status ng_table_open(ng_table **table, const ng_family *family, void *game, bool has_nim_values,
                        uint64_t limit, const ng_run *run, ng_error *error) {
    ng_table *const opened = malloc(sizeof *opened);
    if (!opened) {
        free(game);
        return NG_OUT_OF_MEMORY(error);
    }
    *opened = (ng_table){.family = family,
                         .game = game,
                         .grows = limit == NG_NO_LIMIT,
                         .has_nim_values = has_nim_values,
                         .limit = limit == NG_NO_LIMIT ? 0 : limit};
    const ng_status status = set_up(opened, run, error);
    if (status == NG_OK) *table = opened;
    else ng_table_close(opened, NULL);
    return status;
}

ng_status ng_table_close(ng_table *table, ng_error *error) {
    return ng_table_close_after(table, NG_OK, error);
}

ng_status ng_table_close_after(ng_table *table, ng_status status, ng_error *error) {
    if (!table) return status;
    status = stop_engine(table, status, error);
    ng_digest_free(&table->outcome_digest);
    ng_digest_free(&table->nim_digest);
    ng_list_free(&table->subtotals);
    ng_bytes_free(&table->moves);
    ng_list_free(&table->heaps_left);
    free(table->game);
    free(table);
    return status;
}

ng_status ng_check_range(uint64_t first, uint64_t last, ng_error *error) {
    if (first <= last) return NG_OK;
    return NG_FAIL(error, NG_BAD_INPUT, "the range %" PRIu64 "..%" PRIu64 " runs backward", first,
                   last);
}

ng_status ng_table_begin_open_ended(ng_table *table, uint64_t first, uint64_t last,
                                    ng_error *error) {
    ng_runner_begin_call(&table->runner);
    table->has_read = table->needs_outcome_digest = false;
    NG_TRY(ng_check_range(first, last, error));
    if (last > table->limit && !table->grows)
        return NG_FAIL(error, NG_BAD_INPUT, "%" PRIu64 " is past the table's limit of %" PRIu64,
                       last, table->limit);
    return NG_OK;
}

ng_status ng_table_cover(ng_table *table, uint64_t n, uint64_t wish, uint64_t most,
                         ng_error *error) {
    if (n <= table->limit && (table->state || !table->grows))
        return table->state && !table->is_broken ? NG_OK : start_engine(table, table->limit, error);
    const uint64_t larger = ng_max(ng_max(GROWTH * table->limit, FIRST_LIMIT), wish);
    const uint64_t allowed = ng_min(most, table->family->largest_heap);
    return start_engine(table, ng_max(n, ng_min(larger, allowed)), error);
}

ng_status ng_table_begin(ng_table *table, uint64_t first, uint64_t last, ng_error *error) {
    NG_TRY(ng_table_begin_open_ended(table, first, last, error));
    NG_TRY(ng_table_cover(table, last, last, NG_NO_LIMIT, error));
    /* Long stretches are the quickest to work on. */
    return table->keeps == NG_KEEPS_ALL ? ng_table_load(table, last, error) : NG_OK;
}

/* A failure leaves an empty stretch where the last one ended. */
static ng_status read_from_engine(ng_table *table, uint64_t n, ng_error *error) {
    table->stretch = (ng_stretch){.first = table->stretch.end, .end = table->stretch.end};
    ng_stretch found;
    NG_TRY(table->family->read(table->state, n, &found, error));
    assert(found.first <= n && n < found.end);
    table->stretch = ng_stretch_part(&found, found.first, table->limit + 1);
    return NG_OK;
}

/* This is a digest's last chance to see these heaps, unless it has missed earlier ones. */
static void digest_last_stretch(ng_table *table) {
    const uint32_t threads = table->runner.run.threads;
    if (table->has_nim_values) ng_digest_add(&table->nim_digest, &table->stretch, threads);
    if ((!table->has_nim_values || table->needs_outcome_digest) &&
        table->outcome_digest.end >= table->stretch.first)
        ng_digest_add(&table->outcome_digest, &table->stretch, threads);
}

ng_status ng_table_load(ng_table *table, uint64_t n, ng_error *error) {
    const ng_stretch *const last = &table->stretch;
    assert(n <= table->limit);
    if (n >= last->first && n < last->end) return NG_OK;
    if (table->keeps != NG_KEEPS_LAST) return read_from_engine(table, n, error);
    if (n < last->first) return ng_table_forgotten(error);
    while (n >= last->end) {
        digest_last_stretch(table);
        NG_TRY(read_from_engine(table, last->end, error));
    }
    return NG_OK;
}

ng_status ng_table_read(ng_table *table, uint64_t first, uint64_t last, ng_stretch *part,
                        ng_error *error) {
    /* A short question about decided heaps is answered even when the time is up. */
    if (table->has_read) NG_TRY(ng_runner_poll(&table->runner, error));
    table->has_read = true;
    NG_TRY(ng_table_load(table, first, error));
    if (!ng_stretch_is_list(&table->stretch)) last = ng_min(last, first | (NG_CHUNK - 1));
    *part = ng_stretch_part(&table->stretch, first, last + 1);
    return NG_OK;
}
