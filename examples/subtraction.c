/* Lists the cold positions of subpract up to 100. */
#include <inttypes.h>
#include <numgames/subtraction.h>
#include <stdio.h>

static bool print_cold(void *stream, uint64_t before, const uint64_t *cold, size_t count) {
    (void)before;
    for (size_t i = 0; i < count; i++) fprintf(stream, "%" PRIu64 "\n", cold[i]);
    return true;
}

int main(void) {
    ng_sub_set *set = NULL;
    ng_table *table = NULL;
    ng_error error;
    ng_status status = ng_sub_set_named(&set, "practical", &error);
    if (status == NG_OK)
        status = ng_sub_open(&table, &(ng_sub_game){.set = set}, 100, NULL, &error);
    if (status == NG_OK)
        status = ng_table_list(table, &(ng_listing){.last = 100}, print_cold, stdout, &error);
    ng_table_close(table, NULL);
    ng_sub_set_free(set);
    if (status != NG_OK) fprintf(stderr, "%s\n", error.message);
    return status != NG_OK;
}
