#include "core/runtime/terms.h"

ng_status ng_terms_begin(ng_term_stream *stream, uint64_t terms, uint64_t limit, const ng_run *run,
                         ng_run *timed, ng_error *error) {
    if (!terms && limit == NG_NO_LIMIT)
        return NG_FAIL(error, NG_BAD_INPUT, "a listing needs a limit, or a count of terms");
    stream->wanted = terms ? terms : UINT64_MAX;
    *timed = run ? *run : (ng_run){0};
    if (timed->started <= 0) timed->started = ng_seconds();
    return NG_OK;
}

bool ng_terms_flush(ng_term_stream *stream) {
    if (stream->count &&
        !stream->visit(stream->context, stream->before, stream->batch, stream->count))
        stream->wanted = 0;
    stream->before += stream->count;
    stream->count = 0;
    return stream->wanted;
}
