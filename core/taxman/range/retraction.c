#include "core/taxman/range/retraction.h"

#include "core/taxman/range/store.h"
#include "core/taxman/reductions.h"

#include <stdlib.h>

/* Whether n's bound may rest on that of n - 1: by a reduction, or since a board adds at most n. */
static bool may_follow(const ng_taxman_record *records, uint32_t n) {
    if (n > NG_TAXMAN_SOLVE_LIMIT || !records[n].picks || !records[n - 1].picks) return false;
    return ng_taxman_layer_of(n) <= 2 || ng_taxman_may_have_ceiling(n) ||
           records[n].upper_bound >= records[n - 1].upper_bound + n;
}

static void retract(ng_taxman_record *records, uint32_t n) {
    uint32_t first = n;
    uint32_t last = n;
    while (may_follow(records, first) && !records[first - 1].double_checked) first--;
    while (may_follow(records, last + 1) && !records[last + 1].double_checked) last++;
    for (uint32_t m = first; m <= last; m++) {
        records[m].upper_bound = (int64_t)m * (m + 1) / 2;
        records[m].double_checked = false;
        records[m].forecast = (ng_taxman_forecast){0};
        ng_taxman_set_pass(&records[m], 0, NULL);
    }
}

void ng_taxman_retract_beaten(ng_taxman_record *records) {
    for (uint32_t n = 1; n <= NG_TAXMAN_SOLVE_LIMIT; n++)
        if (records[n].score > records[n].upper_bound) retract(records, n);
}

void ng_taxman_retract_saved(const char *folder, uint32_t n, int64_t score) {
    ng_runner runner = {0};
    ng_taxman_store store = {0};
    ng_taxman_record *const records = calloc(NG_TAXMAN_SOLVE_LIMIT + 1, sizeof *records);
    if (records &&
        ng_runner_init(&runner, &(ng_run){.checkpoint = folder}, NULL, NULL, NULL) == NG_OK &&
        ng_runner_attach(&runner, "taxman", NULL) == NG_OK &&
        ng_taxman_store_open(&store, &runner, records, NULL) == NG_OK && records[n].picks &&
        records[n].upper_bound <= score) {
        retract(records, n);
        ng_taxman_store_save(&store, NULL, NULL);
    }
    ng_journal_close(&store.journal);
    ng_runner_finish(&runner, NG_OK, NULL);
    ng_taxman_records_free(records);
}
