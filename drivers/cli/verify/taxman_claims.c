/* Published Taxman figures: Franklín and Moniot (arXiv:2211.00461), and Brian Chess
 * (github.com/bvchess/taxman). */
#include "base/compiler.h"
#include "drivers/cli/verify/claims.h"
#include "numgames/taxman.h"

/* On board `last`, by the method that is the detail. */
static ng_status bound(term_reader *reader, ng_error *error) {
    uint64_t value = 0;
    const ng_taxman_setup board = {.n = (uint32_t)reader->last};
    NG_TRY(ng_taxman_bound(board, (ng_taxman_method)reader->detail, reader->run, &value, error));
    give_term(reader, value);
    return NG_OK;
}

/* Of the strategy that is the detail. */
static ng_status give_scores(term_reader *reader, const uint32_t *boards, size_t board_count,
                             ng_error *error) {
    const ng_taxman_strategy strategy = (ng_taxman_strategy)reader->detail;
    for (size_t i = 0; i < board_count; i++) {
        const ng_taxman_setup board = {.n = boards[i]};
        uint32_t picks[1000];
        uint32_t count = 0;
        uint64_t score = 0;
        NG_TRY(ng_taxman_play(strategy, board, 0, reader->run, picks, &count, error));
        NG_TRY(ng_taxman_replay(board, (ng_taxman_moves){picks, count}, NULL, &score, error));
        give_term(reader, score);
    }
    return NG_OK;
}

static ng_status two_scores(term_reader *reader, ng_error *error) {
    return give_scores(reader, (const uint32_t[]){100, 1000}, 2, error);
}

/* Some rows of Robert Moniot's table of strategies. */
static const uint32_t table_boards[] = {10, 12, 15, 20, 21,  30,  40,  49,  50,  60,
                                        64, 70, 80, 90, 100, 110, 120, 122, 127, 128};

static ng_status table_scores(term_reader *reader, ng_error *error) {
    return give_scores(reader, table_boards, NG_LENGTH(table_boards), error);
}

static void table_hash(const claim *what, const ng_list *scores, FILE *ours) {
    print_hash(what, table_boards, scores, ours);
}

static const char moniot[] = "Franklin-Moniot", chess[] = "Chess 2026";

const claim taxman_claims[] = {
    {"OEIS A019312", "taxman: SHA-256 of scores 1 to 1000",
     "05186e33798a1a4ed91fb4fa390e49c2f0564fe62dc3a0065513d5e2acbfa5ee", bfile_hash, best_scores,
     .last = 1000, .first_index = 1},
    {moniot, "taxman: matching bound at 21", "145", all_terms, bound, .last = 21,
     .detail = NG_TAXMAN_MATCHING},
    {moniot, "taxman: matching bound at 100", "3173", all_terms, bound, .last = 100,
     .detail = NG_TAXMAN_MATCHING},
    {moniot, "taxman: matching bound at 1000", "316594", all_terms, bound, .last = 1000,
     .detail = NG_TAXMAN_MATCHING},
    {chess, "taxman: parity bound at 1000", "315640", all_terms, bound, .last = 1000,
     .detail = NG_TAXMAN_PARITY},
    {chess, "taxman: parity bound at 2000", "1260299", all_terms, bound, .last = 2000,
     .detail = NG_TAXMAN_PARITY},
    {chess, "taxman: parity bound at 5000", "7870389", all_terms, bound, .last = 5000,
     .detail = NG_TAXMAN_PARITY},
    {chess, "taxman: best score at 1300", "532268", all_terms, best_scores, .first = 1300,
     .last = 1300},
    {chess, "taxman: best score at 2000", "1259808", all_terms, best_scores, .first = 2000,
     .last = 2000},
    {"Plain program", "taxman: max-pick at 100, 1000", "2059 194636", all_terms, two_scores,
     .detail = NG_TAXMAN_MAX_PICK},
    {"Plain program", "taxman: max-turn at 100, 1000", "2904 286608", all_terms, two_scores,
     .detail = NG_TAXMAN_MAX_TURN},
    {"Plain program", "taxman: max-turn-plus at 100, 1000", "3026 297647", all_terms, two_scores,
     .detail = NG_TAXMAN_MAX_TURN_PLUS},
    {"Plain program", "taxman: pure-one-tax at 100, 1000", "2970 308922", all_terms, two_scores,
     .detail = NG_TAXMAN_PURE_ONE_TAX},
    {"Plain program", "taxman: one-tax at 100, 1000", "3148 312350", all_terms, two_scores,
     .detail = NG_TAXMAN_ONE_TAX},
    {"Plain program", "taxman: born-free at 100, 1000", "2908 286297", all_terms, two_scores,
     .detail = NG_TAXMAN_BORN_FREE},
    {"Moniot", "taxman: one-tax, 20 boards",
     "bc264a71b46ee9ce42752224079af6ed0b70c9040b4a8aaf8d8539ea005c4d0b", table_hash, table_scores,
     .detail = NG_TAXMAN_ONE_TAX},
    {"Moniot", "taxman: max-turn-plus, 20 boards",
     "ba1d46178d7c580c80d22138f30d368e74032fc7b2b9dc7891157e75dbc45ce9", table_hash, table_scores,
     .detail = NG_TAXMAN_MAX_TURN_PLUS},
    {"Moniot", "taxman: max-turn, 20 boards",
     "11a68fc95f5147428d2f044326542315f96cb6aa49ac30962d07eb965eeca6ba", table_hash, table_scores,
     .detail = NG_TAXMAN_MAX_TURN},
    {0},
};
