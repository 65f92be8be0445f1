#include "numgames/taxman.h"
#include "tests/fuzz/fuzz.h"

static bool note_score(void *score, const ng_taxman_result *result) {
    *(uint64_t *)score = result->score;
    return true;
}

/* Whatever the checker accepts must be true. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FILE *const stream = fmemopen(NULL, size + 1, "w+");
    fwrite(data, 1, size, stream);
    rewind(stream);
    const ng_run run = {.threads = 1};
    ng_taxman_verdict verdict;
    uint64_t best = 0;
    if (ng_taxman_check(stream, &run, &verdict, NULL) == NG_OK) {
        ng_taxman_solve(&(ng_taxman_job){.first = verdict.n, .last = verdict.n}, &run, note_score,
                        &best, NULL);
        if (best != verdict.score) abort();
    }
    fclose(stream);
    return 0;
}
