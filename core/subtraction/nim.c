/* The stream of nim-values. */
#include "base/compiler.h"
#include "core/subtraction/check/nim_check.h"
#include "core/subtraction/nim/engine.h"
#include "core/subtraction/stream.h"

/* What a thread does in one step of the double check, and what a sample for an audit takes. */
enum { CHECK_EFFORT = 100000000, SAMPLE_EFFORT = 1000000 };

typedef struct {
    ng_sub_stream stream;
    ng_sub_nim_engine *engine;
    ng_sub_nim_checker checker;
} nim_stream;

/* `checked` is the last heap that the checker will see. */
static ng_sub_nim_task engine_task(const ng_sub_task *task, uint64_t checked) {
    return (ng_sub_nim_task){.set = task->set,
                             .limit = task->limit,
                             .partners = task->partners,
                             .other_bytes =
                                 task->other_bytes + ng_sub_nim_checker_bytes(task->set, checked)};
}

static ng_status plan(const ng_sub_task *task, ng_runner *runner, uint64_t largest, uint64_t *bytes,
                      ng_error *error) {
    const ng_sub_nim_task own = engine_task(task, runner->run.double_check ? task->limit : 0);
    /* Samples can suggest more, but no value exceeds the number of moves. */
    const uint64_t possible = ng_min(ng_sub_estimate_members(task->set, task->limit), UINT16_MAX);
    return ng_sub_nim_bytes(&own, runner, (uint32_t)ng_min(largest, possible), bytes, error);
}

/* How many heaps that effort pays for. */
static uint64_t heaps_for(const nim_stream *nim, uint64_t effort) {
    return effort / ng_sub_nim_check_cost(&nim->checker) + 1;
}

static ng_status check_range(const nim_stream *nim, uint64_t first, uint64_t end, ng_error *error) {
    return ng_sub_nim_check(&nim->checker, first, end, nim->stream.runner->run.threads, error);
}

static ng_status check(ng_sub_stream *stream, ng_error *error) {
    const nim_stream *const nim = (nim_stream *)stream;
    const uint64_t first = stream->journal.checked;
    const uint64_t length = stream->runner->run.threads * heaps_for(nim, CHECK_EFFORT);
    const uint64_t end = ng_min(stream->batch.end, first + length);
    NG_TRY(check_range(nim, first, end, error));
    stream->journal.checked = end;
    return NG_OK;
}

static ng_status make_batch(nim_stream *nim, ng_sub_values found, ng_error *error) {
    nim->stream.batch = (ng_stretch){.first = found.first,
                                     .end = found.first + found.count,
                                     .origin = found.first,
                                     .values = found.values,
                                     .largest = found.largest};
    if (!ng_sub_stream_checks_batch(&nim->stream)) return NG_OK;
    return ng_sub_nim_checker_add(&nim->checker, found.values, found.count, error);
}

static ng_status restore(void *state, ng_error *error) {
    nim_stream *const nim = state;
    const ng_sub_stream *const stream = state;
    const uint64_t first = stream->batch.end;
    const uint64_t saved = stream->journal.length / sizeof(uint16_t);
    const ng_sub_values found = {.first = first,
                                 .count = ng_min(saved, stream->task.limit + 1 - first),
                                 .values = (const void *)stream->journal.bytes,
                                 .largest = UINT16_MAX};
    ng_sub_ranks_broadcast(&stream->ranks, found.values, found.count * sizeof *found.values,
                           first + found.count);
    const ng_status status = ng_sub_nim_learn(nim->engine, found.values, found.count, error);
    NG_TRY(ng_sub_ranks_agree(&stream->ranks, status, error));
    return make_batch(nim, found, error);
}

static ng_status audit(void *state, ng_error *error) {
    const nim_stream *const nim = state;
    const ng_journal *const journal = &nim->stream.journal;
    const uint64_t first = nim->stream.batch.first;
    const uint64_t end = nim->stream.batch.end;
    if (journal->length != (journal->at.end - first) * sizeof(uint16_t)) return NG_MISMATCH;
    if (!first) NG_TRY(check_range(nim, 0, ng_min(end, heaps_for(nim, CHECK_EFFORT)), error));
    return check_range(nim, end - ng_min(end - first, heaps_for(nim, SAMPLE_EFFORT)), end, error);
}

static ng_status extend(void *state, ng_error *error) {
    nim_stream *const nim = state;
    ng_sub_stream *const stream = state;
    NG_TRY(ng_runner_may_write(stream->runner, error));
    ng_sub_ranks_begin_step(&stream->ranks, stream->batch.end);
    ng_sub_values found = {0};
    NG_TRY(ng_sub_ranks_agree(&stream->ranks, ng_sub_nim_step(nim->engine, &found, error), error));
    if (!found.count) return NG_OK;
    NG_TRY(ng_journal_append(&stream->journal, found.first + found.count, found.values,
                             found.count * sizeof *found.values, error));
    return make_batch(nim, found, error);
}

static ng_status open_nim(ng_sub_stream *stream, ng_error *error) {
    nim_stream *const nim = (nim_stream *)stream;
    const ng_sub_task *const task = &stream->task;
    ng_runner *const runner = stream->runner;
    const bool audits = stream->journal.version_1_bytes;
    const uint64_t audited = audits ? ng_min(stream->journal.last.end, task->limit) : 0;
    const uint64_t checked = runner->run.double_check ? task->limit : audited;
    const ng_sub_nim_task own = engine_task(task, checked);
    ng_sub_ranks_recruit(&stream->ranks, runner, &ng_sub_nim_role, task);
    const ng_status status = ng_sub_nim_open(&nim->engine, &own, runner, error);
    NG_TRY(ng_sub_ranks_agree(&stream->ranks, status, error));
    if (!runner->run.double_check && !audits) return NG_OK;
    return ng_sub_nim_checker_init(&nim->checker, task->set, checked, runner, error);
}

static void close_nim(ng_sub_stream *stream) {
    nim_stream *const nim = (nim_stream *)stream;
    ng_sub_nim_close(nim->engine);
    ng_sub_nim_checker_free(&nim->checker);
}

const ng_sub_stream_kind ng_sub_nim_stream = {.size = sizeof(nim_stream),
                                              .plan = plan,
                                              .open = open_nim,
                                              .journal_user = {restore, audit, extend},
                                              .check = check,
                                              .close = close_nim};
