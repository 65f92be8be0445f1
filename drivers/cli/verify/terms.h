/* Compares the sequence that a command prints with the terms in a file. */
#ifndef NG_CLI_VERIFY_TERMS_H
#define NG_CLI_VERIFY_TERMS_H

#include "drivers/cli/input/sequence.h"
#include "drivers/cli/verify/tally.h"

/* Finds the terms in `terms->sheet`, which has been split. */
ng_status read_terms(sequence *terms, const char *column, bool is_bfile, ng_error *error);

typedef struct {
    request *job;
    command_function *run;
    const char *id;     /* the sequence's A-number, or NULL */
    const char *before; /* one-digit terms that come before the job's, from the index below */
    int64_t offset;
    bool is_bounded; /* the job has a limit of its own, so it need not reach all the terms */
} term_source;

/* Reports to `rows`. */
ng_status compare_terms(row_writer *rows, const sequence *terms, term_source ours, ng_error *error);

/* Any command, with --compare. */
command_function run_compare;

#endif
