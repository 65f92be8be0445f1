/* Drives the nim-value engine, with a journal of the values for its checkpoint. */
#include "core/subtraction/nim/table.h"

#include "base/compiler.h"
#include "core/runtime/journal.h"

#include <string.h>

typedef struct {
    ng_runner runner;
    ng_journal journal;
    ng_sub_nim_table table;
    uint64_t limit, visited;
} nim_run;

/* Moves that one step of the double check tries, and that a sample for an audit does. */
enum { CHECK_EFFORT = 100000000, SAMPLE_EFFORT = 1000000 };

static ng_status save(void *state, ng_error *error) {
    return ng_journal_commit(&((nim_run *)state)->journal, error);
}

/* How many heaps that effort pays for. */
static uint64_t heaps_for(const nim_run *run, uint64_t effort) {
    const uint64_t moves = run->table.members ? run->table.done : run->table.moves.count;
    return effort / (moves + 100);
}

static ng_status check_batch(nim_run *run, ng_error *error) {
    const uint64_t first = run->journal.checked;
    const uint64_t end = ng_min(run->table.done, first + heaps_for(run, CHECK_EFFORT) + 1);
    const ng_status status = ng_sub_nim_check(&run->table, first, end, error);
    if (status == NG_OK) run->journal.checked = end;
    if (status == NG_MISMATCH) ng_journal_reject(&run->journal);
    return status;
}

static ng_status restore(void *state, ng_error *error) {
    nim_run *const run = state;
    ng_sub_nim_table *const table = &run->table;
    const uint64_t count =
        ng_min(run->journal.length / sizeof *table->values, run->limit + 1 - table->done);
    memcpy(table->values + table->done, run->journal.bytes, count * sizeof *table->values);
    return ng_sub_nim_learn(table, table->done + count, error);
}

static ng_status audit(void *state, ng_error *error) {
    const nim_run *const run = state;
    const uint64_t first = run->visited;
    const uint64_t end = run->table.done;
    if (run->journal.length != (run->journal.at.end - first) * sizeof *run->table.values)
        return NG_MISMATCH;
    if (!first)
        NG_TRY(ng_sub_nim_check(&run->table, 0, ng_min(end, heaps_for(run, CHECK_EFFORT)), error));
    const uint64_t sample = ng_min(end - first, heaps_for(run, SAMPLE_EFFORT));
    return ng_sub_nim_check(&run->table, end - sample, end, error);
}

static ng_status extend(void *state, ng_error *error) {
    nim_run *const run = state;
    NG_TRY(ng_runner_may_write(&run->runner, error));
    ng_sub_nim_table *const table = &run->table;
    const uint64_t first = table->done;
    const uint64_t end = run->limit + 1;
    const double deadline = ng_seconds() + 0.05;
    do NG_TRY(ng_sub_nim_extend(table, ng_min(end, table->done + NG_SUB_NIM_ROUND), error));
    while (table->done < end && ng_seconds() < deadline);
    return ng_journal_append(&run->journal, table->done, table->values + first,
                             (table->done - first) * sizeof *table->values, error);
}

static ng_status advance(void *state, ng_error *error) {
    static const ng_journal_user user = {restore, audit, extend};
    nim_run *const run = state;
    if (run->table.done > run->visited) return check_batch(run, error);
    return ng_journal_advance(&run->journal, &user, run, error);
}

static bool is_ready(const void *state) {
    const nim_run *const run = state;
    return run->table.done > run->visited &&
           (!run->runner.run.double_check || run->journal.checked >= run->table.done);
}

static void describe(const void *state, ng_progress *progress) {
    const nim_run *const run = state;
    progress->done = run->table.done;
    progress->total = run->limit + 1;
}

static ng_status set_up(nim_run *run, const ng_sub_set *set, const ng_run *settings,
                        ng_error *error) {
    static const ng_engine steps = {advance, is_ready, save, describe};
    NG_TRY(ng_runner_init(&run->runner, settings, &steps, run, error));
    if (run->limit > NG_SUB_NIM_LIMIT)
        return NG_FAIL(error, NG_TOO_LARGE,
                       "%" PRIu64 " is too large: nim-values go up to heap 4e9", run->limit);
    NG_TRY(ng_runner_has_memory(&run->runner, ng_sub_nim_bytes(set, run->limit), error));
    char job[128];
    snprintf(job, sizeof job, "subtraction %s: nim-values", set->name);
    NG_TRY(ng_runner_attach(&run->runner, job, error));
    NG_TRY(ng_journal_open(&run->journal, &run->runner, "sub.journal", error));
    return ng_sub_nim_init(&run->table, set, run->limit, &run->runner.run, error);
}

ng_status ng_sub_nim(const ng_sub_set *set, uint64_t limit, const ng_run *settings,
                     ng_sub_nim_visitor *visit, void *context, ng_error *error) {
    NG_REQUIRE(set && visit, error);
    nim_run run = {.limit = limit};
    ng_status status = set_up(&run, set, settings, error);
    for (bool more = true; status == NG_OK && more && run.visited <= limit;
         run.visited = run.table.done) {
        status = ng_runner_drive(&run.runner, error);
        if (status == NG_OK)
            more = visit(context, run.visited, run.table.values + run.visited,
                         run.table.done - run.visited);
    }
    status = ng_runner_finish(&run.runner, status, error);
    ng_journal_close(&run.journal);
    ng_sub_nim_free(&run.table);
    return status;
}
