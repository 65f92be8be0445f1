/* What Barry Cipra published about Factor Subtractor in 2012, from Matthew Richey's computations.
 */
#include "drivers/cli/verify/published/claims.h"

#include <math.h>

static uint32_t count_pairs(uint64_t n) {
    uint32_t pairs = 0;
    for (uint64_t h = 2; h * h <= n; h++) pairs += n % h == 0;
    return pairs;
}

static void prime_count(const claim *what, const ng_list *terms, FILE *ours) {
    (void)what;
    size_t primes = 0;
    for (size_t i = 0; i < terms->count; i++) primes += !count_pairs(terms->items[i]);
    fprintf(ours, "%zu", primes);
}

static bool is_square(uint64_t n) {
    const uint64_t root = (uint64_t)sqrt((double)n);
    return root * root == n;
}

static void square_terms(const claim *what, const ng_list *terms, FILE *ours) {
    (void)what;
    print_those(terms, is_square, ours);
}

/* These get both factors of each winning move. The detail is one factor, or the number itself. */
static void judge_move(const claim *what, const ng_list *factors, FILE *ours) {
    bool wins = false;
    for (size_t i = 0; i < factors->count; i++) wins |= factors->items[i] == what->detail;
    fputs(wins ? "wins" : "loses", ours);
}

static void judge_any_move(const claim *what, const ng_list *factors, FILE *ours) {
    (void)what;
    fputs(factors->count ? "wins" : "loses", ours);
}

static void judge_every_move(const claim *what, const ng_list *factors, FILE *ours) {
    fputs(factors->count / 2 == count_pairs(what->detail) ? "wins" : "loses", ours);
}

static const char cipra[] = "Cipra 2012";

const claim fs_claims[] = {
    {cipra, "fs: winners below 100", "35", all_terms, .commands = {"fs count 99"}},
    {cipra, "fs: winners up to 1,000", "366", all_terms, .commands = {"fs count 1000"}},
    {cipra, "fs: winners up to 10,000", "4033", all_terms, .commands = {"fs count 1e4"}},
    {cipra, "fs: winners up to 100,000", "42563", all_terms, .commands = {"fs count 1e5"}},
    {cipra, "fs: winners up to 200,000", "85667", all_terms, .commands = {"fs count 200000"}},
    {"OEIS A208980", "fs: SHA-256 of the b-file",
     "a022f8de83fa523c20deaafd28d63e19a9c787de067eed05bc82711a464928ad", bfile_hash,
     .commands = {"fs list 200000"}, .first_index = 1},
    {cipra, "fs: the first winners", "4 9 10 14 16 18 22 25", all_terms,
     .commands = {"fs list 25"}},
    {cipra, "fs: winners from 94 to 99", "94 96", all_terms, .commands = {"fs list 94..99"}},
    {cipra, "fs: primes to 200,000 that win", "0", prime_count, .commands = {"fs list 200000"}},
    {cipra, "fs: squares to 64 that win", "4 9 16 25 36 49", square_terms,
     .commands = {"fs list 64"}},
    {cipra, "fs: 72", "loses", judge_any_move, .commands = {"fs moves 72"},
     .fields = {"factorizations"}},
    {cipra, "fs: 28 = 4 x 7", "wins", judge_move, .commands = {"fs moves 28"},
     .fields = {"factorizations"}, .detail = 4},
    {cipra, "fs: 28 = 2 x 14", "loses", judge_move, .commands = {"fs moves 28"},
     .fields = {"factorizations"}, .detail = 2},
    {cipra, "fs: 30 = 3 x 10", "wins", judge_move, .commands = {"fs moves 30"},
     .fields = {"factorizations"}, .detail = 3},
    {cipra, "fs: 30 = 2 x 15", "loses", judge_move, .commands = {"fs moves 30"},
     .fields = {"factorizations"}, .detail = 2},
    {cipra, "fs: 96 = 4 x 24", "wins", judge_move, .commands = {"fs moves 96"},
     .fields = {"factorizations"}, .detail = 4},
    {cipra, "fs: 96 = 8 x 12", "loses", judge_move, .commands = {"fs moves 96"},
     .fields = {"factorizations"}, .detail = 8},
    {cipra, "fs: 100 = 4 x 25", "loses", judge_move, .commands = {"fs moves 100"},
     .fields = {"factorizations"}, .detail = 4},
    {cipra, "fs: every factorization of 75", "wins", judge_every_move, .commands = {"fs moves 75"},
     .fields = {"factorizations"}, .detail = 75},
    {0},
};
