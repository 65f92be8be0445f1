/* Published Taxman figures: Franklín and Moniot (arXiv:2211.00461), and Brian Chess
 * (github.com/bvchess/taxman). */
#include "base/compiler.h"
#include "drivers/cli/verify/published/claims.h"

/* Some rows of Robert Moniot's table of strategies. */
static const uint32_t table_boards[] = {10, 12, 15, 20, 21,  30,  40,  49,  50,  60,
                                        64, 70, 80, 90, 100, 110, 120, 122, 127, 128};

static void table_hash(const claim *what, const ng_list *scores, FILE *ours) {
    print_hash(what, scores, table_boards, NG_LENGTH(table_boards), ours);
}

static const char moniot[] = "Franklin-Moniot", chess[] = "Chess 2026";

const claim taxman_claims[] = {
    {"OEIS A019312", "taxman: SHA-256 of scores 1 to 1000",
     "05186e33798a1a4ed91fb4fa390e49c2f0564fe62dc3a0065513d5e2acbfa5ee", bfile_hash,
     .commands = {"taxman solve 1..1000"}, .first_index = 1},
    {moniot, "taxman: matching bound at 21", "145", all_terms,
     .commands = {"taxman bound 21 --method matching"}},
    {moniot, "taxman: matching bound at 100", "3173", all_terms,
     .commands = {"taxman bound 100 --method matching"}},
    {moniot, "taxman: matching bound at 1000", "316594", all_terms,
     .commands = {"taxman bound 1000 --method matching"}},
    {chess, "taxman: parity bound at 1000", "315640", all_terms,
     .commands = {"taxman bound 1000 --method parity"}},
    {chess, "taxman: parity bound at 2000", "1260299", all_terms,
     .commands = {"taxman bound 2000 --method parity"}},
    {chess, "taxman: parity bound at 5000", "7870389", all_terms,
     .commands = {"taxman bound 5000 --method parity"}},
    {chess, "taxman: best score at 1300", "532268", all_terms, .commands = {"taxman solve 1300"}},
    {chess, "taxman: best score at 2000", "1259808", all_terms, .commands = {"taxman solve 2000"}},
    {"Plain program", "taxman: max-pick at 100, 1000", "2059 194636", all_terms,
     .commands = {"taxman strategy max-pick 100", "taxman strategy max-pick 1000"}},
    {"Plain program", "taxman: max-turn at 100, 1000", "2904 286608", all_terms,
     .commands = {"taxman strategy max-turn 100", "taxman strategy max-turn 1000"}},
    {"Plain program", "taxman: max-turn-plus at 100, 1000", "3026 297647", all_terms,
     .commands = {"taxman strategy max-turn-plus 100", "taxman strategy max-turn-plus 1000"}},
    {"Plain program", "taxman: pure-one-tax at 100, 1000", "2970 308922", all_terms,
     .commands = {"taxman strategy pure-one-tax 100", "taxman strategy pure-one-tax 1000"}},
    {"Plain program", "taxman: one-tax at 100, 1000", "3148 312350", all_terms,
     .commands = {"taxman strategy one-tax 100", "taxman strategy one-tax 1000"}},
    {"Plain program", "taxman: born-free at 100, 1000", "2908 286297", all_terms,
     .commands = {"taxman strategy born-free 100", "taxman strategy born-free 1000"}},
    {"Moniot", "taxman: one-tax, 20 boards",
     "bc264a71b46ee9ce42752224079af6ed0b70c9040b4a8aaf8d8539ea005c4d0b", table_hash,
     .commands = {"taxman strategy one-tax 1..128"}, .first_index = 1},
    {"Moniot", "taxman: max-turn-plus, 20 boards",
     "ba1d46178d7c580c80d22138f30d368e74032fc7b2b9dc7891157e75dbc45ce9", table_hash,
     .commands = {"taxman strategy max-turn-plus 1..128"}, .first_index = 1},
    {"Moniot", "taxman: max-turn, 20 boards",
     "11a68fc95f5147428d2f044326542315f96cb6aa49ac30962d07eb965eeca6ba", table_hash,
     .commands = {"taxman strategy max-turn 1..128"}, .first_index = 1},
    {0},
};
