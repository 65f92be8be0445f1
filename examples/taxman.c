/* Proves Taxman's best scores on boards 20 and 21. */
#include <inttypes.h>
#include <numgames/taxman.h>
#include <stdio.h>

static bool print_score(void *stream, const ng_taxman_result *result) {
    fprintf(stream, "%" PRIu32 " %" PRIu64 "\n", result->n, result->score);
    return true;
}

int main(void) {
    ng_error error;
    const ng_taxman_job job = {.first = 20, .last = 21};
    const ng_status status = ng_taxman_solve(&job, NULL, print_score, stdout, &error);
    if (status != NG_OK) fprintf(stderr, "%s\n", error.message);
    return status != NG_OK;
}
