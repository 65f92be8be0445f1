/* Hands the terms of a sequence to a visitor in batches, up to a count. */
#ifndef NG_RUNTIME_TERMS_H
#define NG_RUNTIME_TERMS_H

#include "base/error.h"
#include "numgames/run.h"

enum { NG_TERMS_IN_A_BATCH = 1024 };

typedef struct {
    ng_term_visitor *visit;
    void *context;
    uint64_t before; /* terms of the sequence before the batch */
    uint64_t wanted; /* terms still to be added; 0 once the visitor has had enough */
    size_t count;
    uint64_t batch[NG_TERMS_IN_A_BATCH];
} ng_term_stream;

/* `terms` is 0 for all up to the limit. Every call of the listing then shares the time limit in
 * `*timed`. */
ng_status ng_terms_begin(ng_term_stream *stream, uint64_t terms, uint64_t limit, const ng_run *run,
                         ng_run *timed, ng_error *error);

/* Returns whether more are wanted. */
bool ng_terms_flush(ng_term_stream *stream);

static inline void ng_terms_add(ng_term_stream *stream, uint64_t term) {
    stream->batch[stream->count++] = term;
    stream->wanted--;
    if (stream->count == NG_TERMS_IN_A_BATCH) ng_terms_flush(stream);
}

#endif
