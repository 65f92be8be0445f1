/* Runs the checker under a run's limits, of which it knows nothing itself. */
#include "core/runtime/runner.h"
#include "core/taxman_check/check.h"
#include "numgames/taxman.h"

#include <sys/stat.h>

typedef struct {
    ng_runner runner;
    uint64_t file_size; /* 0 if it is not known */
} checker_run;

static ng_status may_read_on(void *context, uint64_t bytes_read, ng_error *error) {
    checker_run *const under_way = context;
    const ng_run *const run = &under_way->runner.run;
    if (run->progress)
        run->progress(
            run->context,
            &(ng_progress){.done = bytes_read, .total = under_way->file_size, .detail = "bytes"});
    return ng_runner_poll(&under_way->runner, error);
}

static ng_status may_hold(void *context, uint64_t bytes, ng_error *error) {
    return ng_runner_has_memory(&((checker_run *)context)->runner, bytes, error);
}

ng_status ng_taxman_check(FILE *certificate, const ng_run *run, ng_taxman_verdict *verdict,
                          ng_error *error) {
    NG_REQUIRE(certificate && verdict, error);
    checker_run under_way = {0};
    NG_TRY(ng_runner_init(&under_way.runner, run, NULL, NULL, error));
    struct stat facts;
    if (fstat(fileno(certificate), &facts) == 0) under_way.file_size = (uint64_t)facts.st_size;
    ng_check_verdict found;
    ng_error unwanted;
    const ng_check_limits limits = {
        .context = &under_way, .may_read_on = may_read_on, .may_hold = may_hold};
    NG_TRY(ng_check_certificate(certificate, limits, &found, error ? error : &unwanted));
    *verdict = (ng_taxman_verdict){
        .n = found.n, .score = found.score, .splits = found.splits, .conflicts = found.conflicts};
    return NG_OK;
}
