/* What Barry Cipra published about Factor Subtractor in 2012, from Matthew Richey's computations.
 */
#include "drivers/cli/verify/claims.h"
#include "numgames/factor_subtractor.h"

#include <math.h>

static uint32_t count_pairs(uint64_t n) {
    uint32_t pairs = 0;
    for (uint64_t h = 2; h * h <= n; h++) pairs += n % h == 0;
    return pairs;
}

static void term_count(const claim *what, const ng_list *terms, FILE *ours) {
    (void)what;
    fprintf(ours, "%zu", terms->count);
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

static bool give_factors(void *reader, uint64_t n, const uint32_t *factors, uint32_t count) {
    (void)n;
    for (uint32_t i = 0; i < count; i++) give_term(reader, factors[i]);
    return true;
}

/* The smaller factor of each winning move from `last`. */
static ng_status moves(term_reader *reader, ng_error *error) {
    const uint64_t n = reader->last;
    ng_table *table = NULL;
    NG_TRY(ng_fs_open(&table, n, reader->run, error));
    return ng_table_close_after(table, ng_fs_moves(table, n, n, give_factors, reader, error),
                                error);
}

enum { EVERY_MOVE, ANY_MOVE }; /* in place of a factor, as the detail */
static void judge_move(const claim *what, const ng_list *factors, FILE *ours) {
    bool wins = ng_list_has(factors, what->detail);
    if (what->detail == EVERY_MOVE) wins = factors->count == count_pairs(what->last);
    if (what->detail == ANY_MOVE) wins = factors->count > 0;
    fputs(wins ? "wins" : "loses", ours);
}

static const char cipra[] = "Cipra 2012";

const claim fs_claims[] = {
    {cipra, "fs: winners below 100", "35", term_count, winners, .last = 99},
    {cipra, "fs: winners up to 1,000", "366", term_count, winners, .last = 1000},
    {cipra, "fs: winners up to 10,000", "4033", term_count, winners, .last = 10000},
    {cipra, "fs: winners up to 100,000", "42563", term_count, winners, .last = 100000},
    {cipra, "fs: winners up to 200,000", "85667", term_count, winners, .last = 200000},
    {"OEIS A208980", "fs: SHA-256 of the b-file",
     "a022f8de83fa523c20deaafd28d63e19a9c787de067eed05bc82711a464928ad", bfile_hash, winners,
     .last = 200000, .first_index = 1},
    {cipra, "fs: the first winners", "4 9 10 14 16 18 22 25", all_terms, winners, .last = 25},
    {cipra, "fs: winners from 94 to 99", "94 96", all_terms, winners, .first = 94, .last = 99},
    {cipra, "fs: primes to 200,000 that win", "0", prime_count, winners, .last = 200000},
    {cipra, "fs: squares to 64 that win", "4 9 16 25 36 49", square_terms, winners, .last = 64},
    {cipra, "fs: 72", "loses", judge_move, moves, .last = 72, .detail = ANY_MOVE},
    {cipra, "fs: 28 = 4 x 7", "wins", judge_move, moves, .last = 28, .detail = 4},
    {cipra, "fs: 28 = 2 x 14", "loses", judge_move, moves, .last = 28, .detail = 2},
    {cipra, "fs: 30 = 3 x 10", "wins", judge_move, moves, .last = 30, .detail = 3},
    {cipra, "fs: 30 = 2 x 15", "loses", judge_move, moves, .last = 30, .detail = 2},
    {cipra, "fs: 96 = 4 x 24", "wins", judge_move, moves, .last = 96, .detail = 4},
    {cipra, "fs: 96 = 8 x 12", "loses", judge_move, moves, .last = 96, .detail = 8},
    {cipra, "fs: 100 = 4 x 25", "loses", judge_move, moves, .last = 100, .detail = 4},
    {cipra, "fs: every factorization of 75", "wins", judge_move, moves, .last = 75,
     .detail = EVERY_MOVE},
    {0},
};
