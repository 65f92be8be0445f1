/* What Barry Cipra published about Factor Subtractor in 2012, from Matthew Richey's computations.
 */
#include "drivers/cli/verify/claims.h"
#include "numgames/factor_subtractor.h"

#include <inttypes.h>
#include <math.h>

typedef struct {
    const claim *what;
    FILE *ours;
    uint64_t count;
    SHA2_CTX hash;
} findings;

static ng_status walk(findings *found, range numbers, ng_fs_visitor *visit, const ng_run *run,
                      ng_error *error) {
    ng_table *table = NULL;
    NG_TRY(ng_fs_open(&table, numbers.last, run, error));
    const ng_status status = ng_fs_moves(table, numbers.first, numbers.last, visit, found, error);
    return ng_table_close_after(table, status, error);
}

static uint32_t count_pairs(uint64_t n) {
    uint32_t pairs = 0;
    for (uint64_t h = 2; h * h <= n; h++) pairs += n % h == 0;
    return pairs;
}

static void print_item(findings *found, uint64_t n) {
    fprintf(found->ours, "%s%" PRIu64, found->count++ ? " " : "", n);
}

static bool tally_winner(void *context, uint64_t n, const uint32_t *factors, uint32_t count) {
    (void)factors;
    findings *const found = context;
    if (count) hash_term(&found->hash, ++found->count, n);
    return true;
}

static bool tally_prime_winner(void *context, uint64_t n, const uint32_t *factors, uint32_t count) {
    (void)factors;
    ((findings *)context)->count += count && !count_pairs(n);
    return true;
}

static bool list_winner(void *context, uint64_t n, const uint32_t *factors, uint32_t count) {
    (void)factors;
    if (count) print_item(context, n);
    return true;
}

static bool list_square_winner(void *context, uint64_t n, const uint32_t *factors, uint32_t count) {
    const uint64_t root = (uint64_t)sqrt((double)n);
    return root * root != n || list_winner(context, n, factors, count);
}

enum { EVERY_MOVE, ANY_MOVE }; /* in place of a factor */
static bool judge_move(void *context, uint64_t n, const uint32_t *factors, uint32_t count) {
    const findings *const found = context;
    const uint64_t factor = found->what->b;
    bool wins = factor == EVERY_MOVE ? count == count_pairs(n) : factor == ANY_MOVE && count;
    for (uint32_t i = 0; i < count; i++) wins |= factors[i] == factor;
    fputs(wins ? "wins" : "loses", found->ours);
    return true;
}

static ng_status winner_count(const claim *what, const ng_run *run, FILE *ours, ng_error *error) {
    findings found = {0};
    SHA256Init(&found.hash);
    NG_TRY(
        walk(&found, (range){1, what->a}, what->b ? tally_prime_winner : tally_winner, run, error));
    fprintf(ours, "%" PRIu64, found.count);
    return NG_OK;
}

static ng_status bfile_hash(const claim *what, const ng_run *run, FILE *ours, ng_error *error) {
    findings found = {0};
    SHA256Init(&found.hash);
    NG_TRY(walk(&found, (range){1, what->a}, tally_winner, run, error));
    print_hash(&found.hash, ours);
    return NG_OK;
}

static ng_status winners(const claim *what, const ng_run *run, FILE *ours, ng_error *error) {
    return walk(&(findings){.ours = ours}, (range){what->a, what->b}, list_winner, run, error);
}

static ng_status square_winners(const claim *what, const ng_run *run, FILE *ours, ng_error *error) {
    return walk(&(findings){.ours = ours}, (range){what->a, what->b}, list_square_winner, run,
                error);
}

static ng_status move(const claim *what, const ng_run *run, FILE *ours, ng_error *error) {
    return walk(&(findings){.what = what, .ours = ours}, (range){what->a, what->a}, judge_move, run,
                error);
}

enum { ALL, PRIMES };

static const char cipra[] = "Cipra 2012";

const claim fs_claims[] = {
    {cipra, "fs: winners below 100", "35", winner_count, 99, ALL, NULL},
    {cipra, "fs: winners up to 1,000", "366", winner_count, 1000, ALL, NULL},
    {cipra, "fs: winners up to 10,000", "4033", winner_count, 10000, ALL, NULL},
    {cipra, "fs: winners up to 100,000", "42563", winner_count, 100000, ALL, NULL},
    {cipra, "fs: winners up to 200,000", "85667", winner_count, 200000, ALL, NULL},
    {"OEIS A208980", "fs: SHA-256 of the b-file",
     "a022f8de83fa523c20deaafd28d63e19a9c787de067eed05bc82711a464928ad", bfile_hash, 200000, 0,
     NULL},
    {cipra, "fs: the first winners", "4 9 10 14 16 18 22 25", winners, 1, 25, NULL},
    {cipra, "fs: winners from 94 to 99", "94 96", winners, 94, 99, NULL},
    {cipra, "fs: primes to 200,000 that win", "0", winner_count, 200000, PRIMES, NULL},
    {cipra, "fs: squares to 64 that win", "4 9 16 25 36 49", square_winners, 1, 64, NULL},
    {cipra, "fs: 72", "loses", move, 72, ANY_MOVE, NULL},
    {cipra, "fs: 28 = 4 x 7", "wins", move, 28, 4, NULL},
    {cipra, "fs: 28 = 2 x 14", "loses", move, 28, 2, NULL},
    {cipra, "fs: 30 = 3 x 10", "wins", move, 30, 3, NULL},
    {cipra, "fs: 30 = 2 x 15", "loses", move, 30, 2, NULL},
    {cipra, "fs: 96 = 4 x 24", "wins", move, 96, 4, NULL},
    {cipra, "fs: 96 = 8 x 12", "loses", move, 96, 8, NULL},
    {cipra, "fs: 100 = 4 x 25", "loses", move, 100, 4, NULL},
    {cipra, "fs: every factorization of 75", "wins", move, 75, EVERY_MOVE, NULL},
    {0},
};
