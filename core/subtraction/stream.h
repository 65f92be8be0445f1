/* A *stream* drives the engine for cold positions, or that for nim-values. It reads back what a
 * checkpoint holds, computes the rest, double-checks if asked to, and only then hands each batch
 * over. It keeps no batch but the last. */
#ifndef NG_SUB_STREAM_H
#define NG_SUB_STREAM_H

#include "core/runtime/journal.h"
#include "core/subtraction/ranks/ranks.h"
#include "core/table/stretch.h"

typedef struct ng_sub_stream ng_sub_stream;

/* What differs between the two. Each has a struct that begins with the stream. */
typedef struct {
    size_t size; /* of that struct */
    /* The peak memory, given the largest nim-value or the count of cold positions. */
    ng_status (*plan)(const ng_sub_task *task, ng_runner *runner, uint64_t largest, uint64_t *bytes,
                      ng_error *error);
    ng_status (*open)(ng_sub_stream *stream, ng_error *error);
    ng_journal_user journal_user; /* which makes the batches */
    /* Double-checks a little more of the batch, and moves journal.checked on. */
    ng_status (*check)(ng_sub_stream *stream, ng_error *error);
    void (*close)(ng_sub_stream *stream);
} ng_sub_stream_kind;

extern const ng_sub_stream_kind ng_sub_cold_stream;
extern const ng_sub_stream_kind ng_sub_nim_stream;

struct ng_sub_stream {
    const ng_sub_stream_kind *kind;
    ng_sub_task task;
    ng_runner *runner;
    ng_journal journal;
    ng_sub_ranks ranks;
    ng_stretch batch; /* which is empty once it has been handed over */
    bool has_failed;  /* in the middle of a step */
};

typedef struct {
    char text[128];
} ng_sub_job_name;

/* As a checkpoint names the task. */
ng_sub_job_name ng_sub_name_job(const ng_sub_task *task);

ng_status ng_sub_check_engine_limit(uint64_t limit, ng_error *error);

/* Close it, after the runner has finished, even if this fails. Closing takes NULL. */
ng_status ng_sub_stream_open(ng_sub_stream **stream, const ng_sub_stream_kind *kind,
                             const ng_sub_task *task, ng_runner *runner, ng_error *error);
void ng_sub_stream_close(ng_sub_stream *stream);

ng_status ng_sub_stream_next(ng_sub_stream *stream, ng_stretch *batch, ng_error *error);

/* Whether the checker must see the batch: for the double check, or for an audit of the journal. */
static inline bool ng_sub_stream_checks_batch(const ng_sub_stream *stream) {
    return stream->runner->run.double_check ||
           stream->journal.before.offset < stream->journal.version_1_bytes;
}

#endif
