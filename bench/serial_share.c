/* Prints the percentage of a one-thread Factor Subtractor run that other threads could not share:
 * everything but preparing blocks. */
#include "core/factor_subtractor/table.h"

#include <stdlib.h>

static const ng_fs_kernel *timed_kernel;
static double parallel_seconds;

static void timed_prepare(ng_fs_block *block, uint64_t known) {
    const double started = ng_seconds();
    timed_kernel->prepare(block, known);
    parallel_seconds += ng_seconds() - started;
}

int main(int argc, char **argv) {
    const uint64_t limit = argc > 1 ? (uint64_t)strtod(argv[1], NULL) : 1000000000;
    ng_fs_table *table = NULL;
    ng_error error;
    ng_status status = ng_fs_open(&table, limit, &(ng_run){.threads = 1}, &error);
    if (status == NG_OK) status = ng_fs_reach(table, 0, &error);
    if (status == NG_OK) {
        timed_kernel = table->relay.kernel;
        const ng_fs_kernel wrapper = {timed_prepare, timed_kernel->decide};
        table->relay.kernel = &wrapper;
        const double started = ng_seconds();
        status = ng_fs_reach(table, limit / NG_FS_SEGMENT, &error);
        printf("%.0f\n", 100 * (1 - parallel_seconds / (ng_seconds() - started)));
    }
    if (status != NG_OK) fprintf(stderr, "%s\n", error.message);
    ng_fs_close(table, NULL);
    return status != NG_OK;
}
