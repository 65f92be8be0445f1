/* Published Taxman figures: Franklín and Moniot (arXiv:2211.00461), and Brian Chess
 * (github.com/bvchess/taxman). */
#include "base/compiler.h"
#include "drivers/cli/verify/claims.h"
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
    const ng_taxman_setup board = {.n = (uint32_t)what->a};
    NG_TRY(ng_taxman_bound(board, (ng_taxman_method)what->b, run, &value, error));
    fprintf(ours, "%" PRIu64, value);
    return NG_OK;
}

static ng_status strategy_score(const claim *what, uint32_t n, const ng_run *run, uint64_t *score,
                                ng_error *error) {
    const ng_taxman_setup board = {.n = n};
    uint32_t picks[1000];
    uint32_t count = 0;
    NG_TRY(ng_taxman_play((ng_taxman_strategy)what->a, board, 0, run, picks, &count, error));
    return ng_taxman_replay(board, (ng_taxman_moves){picks, count}, NULL, score, error);
}

static ng_status strategy_scores(const claim *what, const ng_run *run, FILE *ours,
                                 ng_error *error) {
    uint64_t small = 0;
    uint64_t large = 0;
    NG_TRY(strategy_score(what, 100, run, &small, error));
    NG_TRY(strategy_score(what, 1000, run, &large, error));
    fprintf(ours, "%" PRIu64 " %" PRIu64, small, large);
    return NG_OK;
}

/* The SHA-256 of `n score` lines, for some rows of Robert Moniot's table of strategies. */
static ng_status strategy_hash(const claim *what, const ng_run *run, FILE *ours, ng_error *error) {
    static const uint32_t boards[] = {10, 12, 15, 20, 21,  30,  40,  49,  50,  60,
                                      64, 70, 80, 90, 100, 110, 120, 122, 127, 128};
    SHA2_CTX hash;
    SHA256Init(&hash);
    for (size_t i = 0; i < NG_LENGTH(boards); i++) {
        uint64_t score = 0;
        NG_TRY(strategy_score(what, boards[i], run, &score, error));
        hash_term(&hash, boards[i], score);
    }
    print_hash(&hash, ours);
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
    {"Plain program", "taxman: max-pick at 100, 1000", "2059 194636", strategy_scores,
     NG_TAXMAN_MAX_PICK, 0, NULL},
    {"Plain program", "taxman: max-turn at 100, 1000", "2904 286608", strategy_scores,
     NG_TAXMAN_MAX_TURN, 0, NULL},
    {"Plain program", "taxman: max-turn-plus at 100, 1000", "3026 297647", strategy_scores,
     NG_TAXMAN_MAX_TURN_PLUS, 0, NULL},
    {"Plain program", "taxman: pure-one-tax at 100, 1000", "2970 308922", strategy_scores,
     NG_TAXMAN_PURE_ONE_TAX, 0, NULL},
    {"Plain program", "taxman: one-tax at 100, 1000", "3148 312350", strategy_scores,
     NG_TAXMAN_ONE_TAX, 0, NULL},
    {"Plain program", "taxman: born-free at 100, 1000", "2908 286297", strategy_scores,
     NG_TAXMAN_BORN_FREE, 0, NULL},
    {"Moniot", "taxman: one-tax, 20 boards",
     "bc264a71b46ee9ce42752224079af6ed0b70c9040b4a8aaf8d8539ea005c4d0b", strategy_hash,
     NG_TAXMAN_ONE_TAX, 0, NULL},
    {"Moniot", "taxman: max-turn-plus, 20 boards",
     "ba1d46178d7c580c80d22138f30d368e74032fc7b2b9dc7891157e75dbc45ce9", strategy_hash,
     NG_TAXMAN_MAX_TURN_PLUS, 0, NULL},
    {"Moniot", "taxman: max-turn, 20 boards",
     "11a68fc95f5147428d2f044326542315f96cb6aa49ac30962d07eb965eeca6ba", strategy_hash,
     NG_TAXMAN_MAX_TURN, 0, NULL},
    {0},
};
