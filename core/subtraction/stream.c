#include "core/subtraction/stream.h"

#include <assert.h>

static bool has_batch(const ng_sub_stream *stream) {
    return stream->batch.first < stream->batch.end;
}

static ng_status take_step(ng_sub_stream *stream, ng_error *error) {
    if (!has_batch(stream))
        return ng_journal_advance(&stream->journal, &stream->kind->journal_user, stream, error);
    const ng_status status = stream->kind->check(stream, error);
    if (status == NG_MISMATCH) ng_journal_reject(&stream->journal);
    return status;
}

static ng_status advance(void *state, ng_error *error) {
    ng_sub_stream *const stream = state;
    const ng_status status = take_step(stream, error);
    stream->has_failed = status != NG_OK;
    return status;
}

static bool is_ready(const void *state) {
    const ng_sub_stream *const stream = state;
    return has_batch(stream) &&
           (!stream->runner->run.double_check || stream->journal.checked >= stream->batch.end);
}

static ng_status save(void *state, ng_error *error) {
    return ng_journal_commit(&((ng_sub_stream *)state)->journal, error);
}

static void describe(const void *state, ng_progress *progress) {
    const ng_sub_stream *const stream = state;
    progress->done = stream->batch.end;
    progress->total = stream->task.limit + 1;
}

ng_sub_job_name ng_sub_name_job(const ng_sub_task *task) {
    ng_sub_job_name job;
    snprintf(job.text, sizeof job.text, "subtraction %s: %s", task->set->name,
             task->nim_values ? "nim-values"
             : task->misere   ? "misere cold positions"
             : task->paired   ? "even cold positions"
                              : "all cold positions");
    return job;
}

ng_status ng_sub_check_engine_limit(uint64_t limit, ng_error *error) {
    if (limit <= NG_SUB_ENGINE_LIMIT) return NG_OK;
    return NG_FAIL(error, NG_TOO_LARGE,
                   "%" PRIu64 " is too large: with no period found, heaps go up to 10^14", limit);
}

ng_status ng_sub_stream_open(ng_sub_stream **opened, const ng_sub_stream_kind *kind,
                             const ng_sub_task *task, ng_runner *runner, ng_error *error) {
    static const ng_engine steps = {advance, is_ready, save, describe};
    NG_TRY(ng_sub_check_engine_limit(task->limit, error));
    ng_sub_stream *const stream = calloc(1, kind->size);
    *opened = stream;
    if (!stream) return NG_OUT_OF_MEMORY(error);
    *stream = (ng_sub_stream){.kind = kind, .task = *task, .runner = runner};
    stream->task.partners = ng_sub_ranks_plan(&stream->ranks, runner);
    ng_runner_engage(runner, &steps, stream);
    NG_TRY(ng_runner_attach(runner, ng_sub_name_job(task).text, error));
    NG_TRY(ng_journal_open(&stream->journal, runner, "sub.journal", error));
    return kind->open(stream, error);
}

void ng_sub_stream_close(ng_sub_stream *stream) {
    if (!stream) return;
    ng_sub_ranks_release(&stream->ranks);
    stream->kind->close(stream);
    ng_journal_close(&stream->journal);
    free(stream);
}

ng_status ng_sub_stream_next(ng_sub_stream *stream, ng_stretch *batch, ng_error *error) {
    assert(!stream->has_failed && stream->batch.first <= stream->task.limit);
    NG_TRY(ng_runner_drive(stream->runner, error));
    *batch = stream->batch;
    stream->batch.first = batch->end;
    return NG_OK;
}
