/* Runs one of our own commands inside another, and hands each line that it prints to a reader. No
 * shell sees the command, and nothing is written. */
#ifndef NG_CLI_VERIFY_RERUN_H
#define NG_CLI_VERIFY_RERUN_H

#include "drivers/cli/request.h"

typedef struct line_reader {
    /* Gets a line without its end, and returns whether to go on. */
    bool (*take)(struct line_reader *reader, char *line);
    /* Turns the command's progress into that of the whole task. */
    void (*describe)(const struct line_reader *reader, ng_progress *progress);
} line_reader;

/* Makes `*job` from a command line that defines a result, with the threads, memory and time limit
 * of `asked`. The caller frees it, even if this fails. */
ng_status job_from_text(request **job, const request *asked, const char *text, ng_error *error);

/* `run` is the job's own command, or one that stands in for it. */
ng_status rerun(request *job, command_function *run, line_reader *reader, ng_error *error);

#endif
