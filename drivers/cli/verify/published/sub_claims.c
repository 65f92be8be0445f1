/* Published figures for subtraction games: David Eppstein's, the OEIS's, and those at
 * github.com/sen-ltd/subtract-a-square. */
#include "drivers/cli/verify/published/claims.h"

#include <math.h>

static uint64_t last_of(const ng_list *terms) {
    return terms->count ? terms->items[terms->count - 1] : 0;
}

static void count_and_last(const claim *what, const ng_list *terms, FILE *ours) {
    (void)what;
    fprintf(ours, "%zu, to %" PRIu64, terms->count, last_of(terms));
}

/* Of a list of records. With a detail, also its first heap. */
static void largest_value(const claim *what, const ng_list *terms, FILE *ours) {
    fprintf(ours, "%zu", terms->count - 1);
    if (what->detail) fprintf(ours, " at %" PRIu64, last_of(terms));
}

/* Up to the detail. */
static void multiples_of_3(const claim *what, const ng_list *terms, FILE *ours) {
    bool holds = terms->count == what->detail / 3 + 1;
    for (size_t i = 0; i < terms->count; i++) holds &= terms->items[i] == 3 * i;
    fputs(holds ? "multiples of 3" : "others", ours);
}

static void last_gap_of_five(const claim *what, const ng_list *terms, FILE *ours) {
    (void)what;
    uint64_t end = 0;
    for (size_t i = 1; i < terms->count; i++)
        if (terms->items[i] - terms->items[i - 1] == 5) end = terms->items[i];
    fprintf(ours, "%" PRIu64 " to %" PRIu64, end - 5, end);
}

/* The slope of log count against log n, over the ten doublings up to the detail, to one decimal. */
static void exponent(const claim *what, const ng_list *terms, FILE *ours) {
    const size_t early = ng_list_below(terms, what->detail / 1024 + 1);
    fprintf(ours, "%.1f", log2((double)terms->count / (double)early) / 10);
}

static bool is_even(uint64_t n) { return n % 2 == 0; }

static void even_terms(const claim *what, const ng_list *terms, FILE *ours) {
    (void)what;
    print_those(terms, is_even, ours);
}

static bool is_impractical(uint64_t n) {
    /* By the definition: each divisor is at most one more than the sum of those before it. */
    uint64_t sum = 0;
    for (uint64_t divisor = 1; divisor <= n && divisor <= sum + 1; divisor++)
        sum += n % divisor ? 0 : divisor;
    return sum < n;
}

static void impractical_terms(const claim *what, const ng_list *terms, FILE *ours) {
    (void)what;
    print_those(terms, is_impractical, ours);
}

static const char eppstein[] = "Eppstein", sen[] = "sen-ltd", oeis[] = "OEIS";

const claim sub_claims[] = {
    {eppstein, "practical: first members", "1 2 4 6 8 12 16 18 20 24", all_terms,
     .commands = {"sub members practical 24"}},
    {eppstein, "practical: first cold", "0 3 10 13 44 47 102 105", all_terms,
     .commands = {"sub cold practical 105"}},
    {"OEIS A275432", "practical: cold positions", "50, to 106989", count_and_last,
     .commands = {"sub cold practical 106989"}},
    {eppstein, "practical: nim-value of 4", "1", all_terms, .commands = {"sub nim practical 4..4"}},
    {eppstein, "practical: nim-value of 7", "4", all_terms, .commands = {"sub nim practical 7..7"}},
    {eppstein, "hardy-ramanujan: first cold", "0 3 10 13 20 23 38 41 66 69 76 79 94 97 104 107",
     all_terms, .commands = {"sub cold hardy-ramanujan 107"}},
    {eppstein, "series-parallel: first members", "1 2 4 10 24 66 180 522 1532", all_terms,
     .commands = {"sub members series-parallel 1532"}},
    {eppstein, "series-parallel: first cold", "0 3 6 9 12 15 18 21 26 29 32 35 38 41 44 47",
     all_terms, .commands = {"sub cold series-parallel 47"}},
    {eppstein, "series-parallel: not practical", "10 1532 43930", impractical_terms,
     .commands = {"sub members series-parallel 43930"}},
    {eppstein, "primes-minus-1: first cold", "0 3 8 11 32 35 56 59 64 67 118 121 208 211 216 219",
     all_terms, .commands = {"sub cold primes-minus-1 219"}},
    {eppstein, "primes-minus-1: last gap of 5, to 10^7", "715 to 720", last_gap_of_five,
     .commands = {"sub cold primes-minus-1 1e7"}},
    {eppstein, "powers-of-2: cold to 10^6", "multiples of 3", multiples_of_3,
     .commands = {"sub cold powers-of-2 1e6"}, .detail = 1000000},
    {eppstein, "telephone: cold to 10^6", "multiples of 3", multiples_of_3,
     .commands = {"sub cold telephone 1e6"}, .detail = 1000000},
    {eppstein, "left-factorials: cold to 10^6", "multiples of 3", multiples_of_3,
     .commands = {"sub cold left-factorials 1e6"}, .detail = 1000000},
    {eppstein, "squares: first cold", "0 2 5 7 10 12 15 17 20 22 34", all_terms,
     .commands = {"sub cold squares 34"}},
    {sen, "squares: cold below 2^24", "100145", all_terms,
     .commands = {"sub count squares 2^24-1"}},
    {sen, "squares: cold below 2^27", "425195", all_terms,
     .commands = {"sub count squares 2^27-1"}},
    {"OEIS A389690", "1,4,10: outcome and nim periods", "11 11", all_terms,
     .commands = {"sub period 1,4,10"}, .fields = {"outcome_period", "nim_period"}},
    {"Althofer et al.", "4,16,49,65: periods", "4453 4453", all_terms,
     .commands = {"sub period 4,16,49,65"}, .fields = {"outcome_period", "nim_period"}},
    {"Flammenkamp", "6,15,17,26,32: periods", "8530 8530", all_terms,
     .commands = {"sub period 6,15,17,26,32"}, .fields = {"outcome_period", "nim_period"}},
    {"OEIS A025043", "primes: even cold heaps in its b-file", "0 10 34 100 310", even_terms,
     .commands = {"sub cold primes 67673"}},
    {oeis, "A030193: SHA-256 of the b-file",
     "5ae7b8748744d84f1c7a63dba8d6e73363f1dca8450a2933f13abd3f18626ec7", bfile_hash,
     .commands = {"sub cold squares 8388562"}},
    {oeis, "A224839: SHA-256 of the b-file",
     "29da8ea7e07aab76ed3ee11b3f3bf47f45559d9010d4f1dae3953b2e7332089d", bfile_hash,
     .commands = {"sub cold squares 23076 --misere"}, .first_index = 1, .empty_lines = 1},
    {oeis, "A025043: SHA-256 of the b-file",
     "d01540824d719cdf3a7575a2d4387c73e997ae1937ba0e632899ff4adbdd16aa", bfile_hash,
     .commands = {"sub cold primes 67673"}, .first_index = 1, .empty_lines = 6},
    {oeis, "A014586: SHA-256 of the b-file",
     "931eb17bcf07d057955b4b21f68683a5d7741a507e2f2a19c693a1f59b1e19c5", bfile_hash,
     .commands = {"sub nim squares 1e4"}},
    {oeis, "A014588: SHA-256 of the b-file",
     "150f7dd93753319266460cfb8e1512dc51337a89b5298920527fe8ea8e585386", bfile_hash,
     .commands = {"sub nim fibonacci 1e4"}},
    {oeis, "A014589: SHA-256 of the b-file",
     "fc1678f7ae7df3da487a5e30506e9f37afd237ca0a575aef4fce01f35b482c4a", bfile_hash,
     .commands = {"sub nim primes 1e4"}},
    {oeis, "A005153: SHA-256 of the b-file",
     "8bb6c1ecbaef129516628b91475e872c1234f62fd2a58ea400ec9c09b76c9565", bfile_hash,
     .commands = {"sub members practical 83984"}, .first_index = 1},
    {oeis, "A006093: SHA-256 of the b-file",
     "8180d9065d40abb44b111f746d74c3ca7afa943a7e7d5c7aa967c9d1ea1e55fc", bfile_hash,
     .commands = {"sub members primes-minus-1 104728"}, .first_index = 1, .empty_lines = 7},
    {oeis, "A025487: SHA-256 of the b-file",
     "1b51670aaec584e3a01dee8e82d7d777e83852ae01b39fa9ab3f1b674575d86b", bfile_hash,
     .commands = {"sub members hardy-ramanujan 201906284580000"}, .first_index = 1,
     .empty_lines = 5},
    {0},
};

const claim slow_sub_claims[] = {
    {sen, "squares: cold below 2^30", "1816355", all_terms,
     .commands = {"sub count squares 2^30-1"}},
    {sen, "squares: the same, by residue mod 5", "839372 8 935561 36 41378", all_terms,
     .commands = {"sub density squares 2^30-1 --modulus 5"},
     .fields = {"count_0", "count_1", "count_2", "count_3", "count_4"}},
    {eppstein, "squares: cold growth exponent at 2^30", "0.7", exponent,
     .commands = {"sub cold squares 2^30"}, .detail = 1 << 30},
    {sen, "squares: largest nim-value below 2^24", "450 at 16669564", largest_value,
     .commands = {"sub nim squares 2^24-1 --records"}, .detail = 1},
    {"OEIS A355557", "primes: largest nim-value to 10^9", "11", largest_value,
     .commands = {"sub nim primes 1e9 --records"}},
    {0},
};
