/* Published Taxman figures: Franklín and Moniot (arXiv:2211.00461), and Brian Chess
 * (github.com/bvchess/taxman). */
#include "drivers/cli/verify.h"
#include "numgames/taxman.h"

static bool print_score(void *ours, const ng_taxman_result *result) {
    return !result->proven || fprintf(ours, "%" PRIu64, result->score);
}

static bool hash_score(void *hash, const ng_taxman_result *result) {
    hash_term(hash, result->n, result->score);
    return true;
}

static ng_status best_score(const claim *what, const ng_run *run, FILE *ours, ng_error *error) {
    const ng_taxman_job job = {.first = (uint32_t)what->a, .last = (uint32_t)what->a};
    return ng_taxman_solve(&job, run, print_score, ours, error);
}

static ng_status bfile_hash(const claim *what, const ng_run *run, FILE *ours, ng_error *error) {
    SHA2_CTX hash;
    SHA256Init(&hash);
    NG_TRY(ng_taxman_solve(&(ng_taxman_job){.first = 1, .last = (uint32_t)what->a}, run, hash_score,
                           &hash, error));
    print_hash(&hash, ours);
    return NG_OK;
}

static ng_status bound(const claim *what, const ng_run *run, FILE *ours, ng_error *error) {
    uint64_t value = 0;
    NG_TRY(ng_taxman_bound((uint32_t)what->a, (ng_taxman_method)what->b, run, &value, error));
    fprintf(ours, "%" PRIu64, value);
    return NG_OK;
}

static const char moniot[] = "Franklin-Moniot", chess[] = "Chess 2026";

const claim taxman_claims[] = {
    {"OEIS A019312", "taxman: SHA-256 of scores 1 to 1000",
     "05186e33798a1a4ed91fb4fa390e49c2f0564fe62dc3a0065513d5e2acbfa5ee", bfile_hash, 1000, 0, NULL},
    {moniot, "taxman: matching bound at 21", "145", bound, 21, NG_TAXMAN_MATCHING, NULL},
    {moniot, "taxman: matching bound at 100", "3173", bound, 100, NG_TAXMAN_MATCHING, NULL},
    {moniot, "taxman: matching bound at 1000", "316594", bound, 1000, NG_TAXMAN_MATCHING, NULL},
    {chess, "taxman: parity bound at 1000", "315640", bound, 1000, NG_TAXMAN_PARITY, NULL},
    {chess, "taxman: parity bound at 2000", "1260299", bound, 2000, NG_TAXMAN_PARITY, NULL},
    {chess, "taxman: parity bound at 5000", "7870389", bound, 5000, NG_TAXMAN_PARITY, NULL},
    {chess, "taxman: best score at 1300", "532268", best_score, 1300, 0, NULL},
    {chess, "taxman: best score at 2000", "1259808", best_score, 2000, 0, NULL},
    {0},
};
