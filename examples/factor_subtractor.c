/* Counts Factor Subtractor's winners up to a million. */
#include <inttypes.h>
#include <numgames/factor_subtractor.h>
#include <stdio.h>

int main(void) {
    ng_table *table = NULL;
    ng_error error;
    uint64_t count = 0;
    ng_status status = ng_fs_open(&table, 1000000, &(ng_run){.threads = 2}, &error);
    if (status == NG_OK) status = ng_table_count(table, 0, 1000000, 1, &count, &error);
    ng_table_close(table, NULL);
    if (status == NG_OK) printf("%" PRIu64 "\n", count);
    else fprintf(stderr, "%s\n", error.message);
    return status != NG_OK;
}
