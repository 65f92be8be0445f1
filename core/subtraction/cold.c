/* The stream of cold positions. If they pair up, its engine and its journal have only the even
 * ones, and each gets its partner here. */
#include "base/compiler.h"
#include "core/subtraction/check/cold_check.h"
#include "core/subtraction/cold/choice.h"
#include "core/subtraction/stream.h"

/* An audit of a journal checks all the first heaps, and then samples of this many. */
enum { AUDITED_HEAPS = 1 << 22, SAMPLE_HEAPS = 1 << 14 };

typedef struct {
    ng_sub_stream stream;
    const ng_sub_engine *engine;
    void *state;
    ng_sub_checker checker;
    uint64_t done;    /* which may be past the limit */
    uint64_t partner; /* of a paired cold position, not yet reached */
    ng_list found, with_partners;
    uint64_t planned_bytes; /* beside the checker's */
} cold_stream;

static ng_status plan(const ng_sub_task *task, ng_runner *runner, uint64_t count, uint64_t *bytes,
                      ng_error *error) {
    (void)error;
    const uint64_t checked =
        runner->run.double_check ? count + ng_sub_estimate_members(task->set, task->limit) : 0;
    *bytes = ng_sub_engine_for(task->set)->bytes(task, runner->run.threads) + task->other_bytes +
             checked * sizeof(uint64_t);
    return NG_OK;
}

static ng_status check_memory(const cold_stream *cold, ng_error *error) {
    const ng_run *const run = &cold->stream.runner->run;
    const uint64_t for_checks =
        run->double_check ? ng_sub_checker_bytes(&cold->checker, run->threads) : 0;
    return ng_runner_has_memory(cold->stream.runner, cold->planned_bytes + for_checks, error);
}

/* The next even cold position is at least six on, so partners keep the order. */
static void add_partners(cold_stream *cold, uint64_t end) {
    ng_list *const all = &cold->with_partners;
    all->count = 0;
    for (size_t i = 0; i <= cold->found.count; i++) {
        if (cold->partner && cold->partner < end) {
            ng_list_add(all, cold->partner);
            cold->partner = 0;
        }
        if (i == cold->found.count || cold->found.items[i] >= end) break;
        ng_list_add(all, cold->found.items[i]);
        cold->partner = cold->found.items[i] + 3;
    }
}

static ng_status make_batch(cold_stream *cold, ng_error *error) {
    ng_sub_stream *const stream = &cold->stream;
    ng_stretch *const batch = &stream->batch;
    batch->end = ng_min(cold->done, stream->task.limit + 1);
    if (stream->task.paired) add_partners(cold, batch->end);
    const ng_list *const all = stream->task.paired ? &cold->with_partners : &cold->found;
    batch->cold = all->items;
    batch->cold_count = ng_list_below(all, batch->end);
    if (cold->found.out_of_memory || all->out_of_memory) return NG_OUT_OF_MEMORY(error);
    if (!ng_sub_stream_checks_batch(stream)) return NG_OK;
    ng_sub_checker_add(&cold->checker, batch->cold, batch->cold_count);
    return check_memory(cold, error);
}

static ng_status check(ng_sub_stream *stream, ng_error *error) {
    ng_sub_checker *const checker = &((cold_stream *)stream)->checker;
    checker->checked = stream->journal.checked;
    const ng_status status =
        ng_sub_check_on(checker, stream->batch.end, stream->runner->run.threads, error);
    stream->journal.checked = checker->checked;
    return status;
}

static ng_status restore(void *state, ng_error *error) {
    cold_stream *const cold = state;
    const ng_sub_stream *const stream = state;
    ng_list *const found = &cold->found;
    found->count = 0;
    ng_unpack_gaps(found, cold->done, stream->journal.bytes, stream->journal.length);
    cold->done = stream->journal.at.end;
    ng_sub_ranks_broadcast(&stream->ranks, found->items, found->count * sizeof *found->items,
                           cold->done);
    cold->engine->learn(cold->state, found, cold->done);
    NG_TRY(ng_sub_ranks_agree(&stream->ranks, NG_OK, error));
    return make_batch(cold, error);
}

static ng_status audit(void *state, ng_error *error) {
    const cold_stream *const cold = state;
    const uint64_t first = cold->stream.batch.first;
    const uint64_t end = cold->stream.batch.end;
    NG_TRY(ng_sub_spot_check(&cold->checker, first, ng_min(end, AUDITED_HEAPS), error));
    if (end <= AUDITED_HEAPS || !ng_journal_wants_sample(&cold->stream.journal)) return NG_OK;
    return ng_sub_spot_check(&cold->checker, end - SAMPLE_HEAPS, end, error);
}

static ng_status write_batch(cold_stream *cold, ng_error *error) {
    ng_sub_stream *const stream = &cold->stream;
    if (!stream->runner->checkpoint || cold->found.out_of_memory) return NG_OK;
    size_t size = 0;
    uint8_t *const bytes =
        ng_pack_gaps(stream->batch.first, cold->found.items, cold->found.count, &size);
    if (!bytes) return NG_OUT_OF_MEMORY(error);
    const ng_status status = ng_journal_append(&stream->journal, cold->done, bytes, size, error);
    free(bytes);
    return status;
}

static ng_status extend(void *state, ng_error *error) {
    cold_stream *const cold = state;
    const ng_sub_stream *const stream = state;
    NG_TRY(ng_runner_may_write(stream->runner, error));
    ng_sub_ranks_begin_step(&stream->ranks, cold->done);
    cold->found.count = 0;
    const ng_status status = cold->engine->step(cold->state, &cold->done, &cold->found, error);
    NG_TRY(ng_sub_ranks_agree(&stream->ranks, status, error));
    NG_TRY(write_batch(cold, error));
    return make_batch(cold, error);
}

static ng_status open_cold(ng_sub_stream *stream, ng_error *error) {
    cold_stream *const cold = (cold_stream *)stream;
    const ng_sub_task *const task = &stream->task;
    ng_runner *const runner = stream->runner;
    cold->engine = ng_sub_engine_for(task->set);
    cold->checker.limit = task->limit;
    cold->planned_bytes = cold->engine->bytes(task, runner->run.threads) + task->other_bytes;
    NG_TRY(check_memory(cold, error));
    if (runner->run.double_check || stream->journal.version_1_bytes)
        NG_TRY(ng_sub_checker_init(&cold->checker, task->set, task->misere, task->limit, runner,
                                   error));
    ng_sub_ranks_recruit(&stream->ranks, runner, &ng_sub_cold_role, task);
    const ng_status status = cold->engine->open(&cold->state, task, runner, error);
    return ng_sub_ranks_agree(&stream->ranks, status, error);
}

static void close_cold(ng_sub_stream *stream) {
    cold_stream *const cold = (cold_stream *)stream;
    if (cold->engine) cold->engine->close(cold->state);
    ng_sub_checker_free(&cold->checker);
    ng_list_free(&cold->found);
    ng_list_free(&cold->with_partners);
}

const ng_sub_stream_kind ng_sub_cold_stream = {.size = sizeof(cold_stream),
                                               .plan = plan,
                                               .open = open_cold,
                                               .journal_user = {restore, audit, extend},
                                               .check = check,
                                               .close = close_cold};
