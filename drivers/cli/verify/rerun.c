#include "drivers/cli/verify/rerun.h"

#include "base/bytes.h"
#include "drivers/cli/plan/command_text.h"

#include <stdlib.h>

enum { LONGEST_COMMAND = 1 << 21 /* as much as Linux passes to a program */ };

/* The words lie behind the request, so that they are freed with it. */
ng_status job_from_text(request **job, const request *asked, const char *text, ng_error *error) {
    const size_t length = strlen(text);
    if (length > LONGEST_COMMAND) return NG_FAIL(error, NG_TOO_LARGE, "it is over 2 MiB long");
    const size_t most_words = length / 2 + 2;
    request *const made = *job =
        calloc(1, sizeof *made + 2 * most_words * sizeof(char *) + length + 1);
    if (!made) return NG_OUT_OF_MEMORY(error);
    char **const argv = (char **)(made + 1);
    made->words = (void *)(argv + most_words);
    int argc = 0;
    NG_TRY(split_command(text, (char *)(argv + 2 * most_words), argv, &argc, error));
    NG_TRY(asked->read_job(made, argc, argv, error));
    made->run = asked->run;
    return NG_OK;
}

typedef struct {
    line_reader *reader;
    output *out;
    ng_run outer;
    ng_bytes line;
    bool has_enough;
} listener;

static void take_bytes(void *context, const char *bytes, size_t size) {
    listener *const to = context;
    for (const char *const end = bytes + size; bytes < end && !to->has_enough;) {
        const char *const line_end = memchr(bytes, '\n', (size_t)(end - bytes));
        const size_t length = (size_t)((line_end ? line_end + 1 : end) - bytes);
        ng_bytes_add(&to->line, bytes, length);
        bytes += length;
        if (to->line.out_of_memory) to->out->is_full = true;
        if (to->line.out_of_memory || !line_end) return;
        to->line.data[to->line.size - 1] = 0;
        to->line.size = 0;
        to->has_enough = !to->reader->take(to->reader, (char *)to->line.data);
        to->out->is_full |= to->has_enough;
    }
}

static void pass_on_progress(void *context, const ng_progress *progress) {
    const listener *const to = context;
    ng_progress whole = *progress;
    to->reader->describe(to->reader, &whole);
    to->outer.progress(to->outer.context, &whole);
}

static void pass_on_notice(void *context, const char *message) {
    const listener *const to = context;
    to->outer.notice(to->outer.context, message);
}

ng_status rerun(request *job, command_function *run, line_reader *reader, ng_error *error) {
    output *const out = &job->rows.out;
    listener to = {.reader = reader, .out = out, .outer = job->run};
    out->prologue = NULL;
    out->divert = take_bytes;
    out->context = job->run.context = &to;
    job->run.progress = pass_on_progress;
    job->run.notice = pass_on_notice;
    const ng_status status = run(job, error);
    finish_rows(&job->rows);
    const bool lacked_memory = to.line.out_of_memory || out->failure || json_lacked_memory();
    ng_bytes_free(&to.line);
    job->run = to.outer;
    out->context = NULL;
    return lacked_memory ? NG_OUT_OF_MEMORY(error) : status;
}
