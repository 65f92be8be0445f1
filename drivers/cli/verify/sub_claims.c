/* Published figures for subtraction games: David Eppstein's, the OEIS's, and those at
 * github.com/sen-ltd/subtract-a-square. */
#include "drivers/cli/input/sequence.h"
#include "drivers/cli/verify/claims.h"
#include "numgames/subtraction.h"

#include <math.h>
#include <stdlib.h>

typedef struct findings findings;
typedef void term_taker(findings *found, uint64_t term);

struct findings {
    const claim *what;
    FILE *ours;
    uint64_t count, last, extra;
    SHA2_CTX hash;
    term_taker *take;
};

/* A claim's `b` is one of these for a hash, and says how the b-file starts and ends. */
#define BFILE(first_index, empty_lines) ((first_index) + 2 * (empty_lines))

static void print_item(findings *found, uint64_t n) {
    fprintf(found->ours, "%s%" PRIu64, found->count++ ? " " : "", n);
}
static void hash_item(findings *found, uint64_t n) {
    hash_term(&found->hash, found->what->b % 2 + found->count++, n);
}

static void print_if_even(findings *found, uint64_t n) {
    if (n % 2 == 0) print_item(found, n);
}

static void note_gap_of_five(findings *found, uint64_t n) {
    if (n - found->last == 5) found->extra = n;
}

static void count_non_multiples(findings *found, uint64_t n) {
    found->extra += n != 3 * found->count++;
}

static void count_term(findings *found, uint64_t term) {
    (void)term;
    found->count++;
}

static bool take_terms(void *context, uint64_t before, const uint64_t *terms, size_t count) {
    (void)before;
    findings *const found = context;
    for (size_t i = 0; i < count; found->last = terms[i++]) found->take(found, terms[i]);
    return true;
}

static bool take_member(void *found, uint64_t before, const char *digits) {
    return take_terms(found, before, &(uint64_t){strtoull(digits, NULL, 10)}, 1);
}

/* These three go as far as the claim's `a`. */
static ng_status list_members(findings *found, const ng_sub_set *set, term_taker *take,
                              const ng_run *run, ng_error *error) {
    found->take = take;
    return ng_sub_members(set, 0, found->what->a, run, take_member, found, error);
}

static ng_status list_heaps(findings *found, ng_sub_game game, ng_sequence listed, term_taker *take,
                            const ng_run *run, ng_error *error) {
    const ng_listing listing = {listed, .last = found->what->a};
    ng_table *table = NULL;
    found->take = take;
    game.nim_values = listed != NG_LIST_COUNTED;
    NG_TRY(ng_sub_open(&table, &game, listing.last, run, error));
    return ng_table_close_after(table, ng_table_list(table, &listing, take_terms, found, error),
                                error);
}

/* With `early`, it first counts to a 1024th of the way. */
static ng_status count_cold(const findings *found, ng_sub_game game, uint32_t modulus,
                            uint64_t *counts, uint64_t *early, const ng_run *run, ng_error *error) {
    const uint64_t last = found->what->a;
    const uint64_t first = early ? last / 1024 + 1 : 0;
    ng_table *table = NULL;
    NG_TRY(ng_sub_open(&table, &game, last, run, error));
    ng_status status = early ? ng_table_count(table, 0, first - 1, 1, early, error) : NG_OK;
    if (status == NG_OK) status = ng_table_count(table, first, last, modulus, counts, error);
    return ng_table_close_after(table, status, error);
}

typedef ng_status set_question(findings *found, ng_sub_game game, const ng_run *run,
                               ng_error *error);

static ng_status ask(set_question *question, const claim *what, const ng_run *run, FILE *ours,
                     ng_error *error) {
    ng_sub_set *set = NULL;
    if (looks_like_list(what->set)) {
        uint64_t members[8];
        uint64_t count = 0;
        for (char *at = NULL; !at || *at; count++)
            members[count] = strtoull(at ? at + 1 : what->set, &at, 10);
        NG_TRY(ng_sub_set_of(&set, members, count, error));
    } else {
        NG_TRY(ng_sub_set_named(&set, what->set, error));
    }
    findings found = {.what = what, .ours = ours};
    SHA256Init(&found.hash);
    const ng_status status =
        question(&found, (ng_sub_game){.set = set, .no_theorems = true}, run, error);
    ng_sub_set_free(set);
    return status;
}

static ng_status end_hash(findings *found) {
    for (uint64_t i = 0; i < found->what->b / 2; i++)
        SHA256Update(&found->hash, (const uint8_t *)"\n", 1);
    print_hash(&found->hash, found->ours);
    return NG_OK;
}

/* Defines a claim_function, with the body that follows as its set_question. */
#define SET_CLAIM(name)                                                                            \
    static set_question name##_of_set;                                                             \
    static ng_status name(const claim *what, const ng_run *run, FILE *ours, ng_error *error) {     \
        return ask(name##_of_set, what, run, ours, error);                                         \
    }                                                                                              \
    static ng_status name##_of_set(findings *found, ng_sub_game game, const ng_run *run,           \
                                   ng_error *error)

SET_CLAIM(members) { return list_members(found, game.set, print_item, run, error); }
SET_CLAIM(cold) { return list_heaps(found, game, NG_LIST_COUNTED, print_item, run, error); }
SET_CLAIM(even_cold) { return list_heaps(found, game, NG_LIST_COUNTED, print_if_even, run, error); }

SET_CLAIM(members_hash) {
    NG_TRY(list_members(found, game.set, hash_item, run, error));
    return end_hash(found);
}

SET_CLAIM(cold_hash) {
    NG_TRY(list_heaps(found, game, NG_LIST_COUNTED, hash_item, run, error));
    return end_hash(found);
}

SET_CLAIM(misere_hash) {
    game.misere = true;
    return cold_hash_of_set(found, game, run, error);
}

SET_CLAIM(nim_hash) {
    NG_TRY(list_heaps(found, game, NG_LIST_NIM_VALUES, hash_item, run, error));
    return end_hash(found);
}

/* By residue modulo `b`. */
SET_CLAIM(counts) {
    uint64_t by_residue[8];
    NG_TRY(count_cold(found, game, (uint32_t)found->what->b, by_residue, NULL, run, error));
    for (uint32_t residue = 0; residue < found->what->b; residue++)
        print_item(found, by_residue[residue]);
    return NG_OK;
}

/* How many cold positions there are, and the last. */
SET_CLAIM(last_cold) {
    NG_TRY(list_heaps(found, game, NG_LIST_COUNTED, count_non_multiples, run, error));
    fprintf(found->ours, "%" PRIu64 ", to %" PRIu64, found->count, found->last);
    return NG_OK;
}

SET_CLAIM(multiples_of_3) {
    NG_TRY(list_heaps(found, game, NG_LIST_COUNTED, count_non_multiples, run, error));
    fputs(!found->extra && found->count == found->what->a / 3 + 1 ? "multiples of 3" : "others",
          found->ours);
    return NG_OK;
}

SET_CLAIM(last_gap_of_five) {
    NG_TRY(list_heaps(found, game, NG_LIST_COUNTED, note_gap_of_five, run, error));
    fprintf(found->ours, "%" PRIu64 " to %" PRIu64, found->extra - 5, found->extra);
    return NG_OK;
}

/* With `b`, also its first heap. */
SET_CLAIM(largest_value) {
    NG_TRY(list_heaps(found, game, NG_LIST_RECORDS, count_term, run, error));
    fprintf(found->ours, "%" PRIu64, found->count - 1);
    if (found->what->b) fprintf(found->ours, " at %" PRIu64, found->last);
    return NG_OK;
}

SET_CLAIM(value) {
    NG_TRY(list_heaps(found, game, NG_LIST_NIM_VALUES, count_term, run, error));
    print_item(&(findings){.ours = found->ours}, found->last);
    return NG_OK;
}

SET_CLAIM(periods) {
    ng_sub_period outcomes;
    ng_sub_period nim;
    NG_TRY(ng_sub_periods(game.set, found->what->a, run, &outcomes, &nim, error));
    print_item(found, outcomes.period);
    print_item(found, nim.period);
    return NG_OK;
}

/* The slope of log count against log n, from a / 1024 to a, to one decimal. */
SET_CLAIM(exponent) {
    uint64_t early = 0;
    uint64_t later = 0;
    NG_TRY(count_cold(found, game, 1, &later, &early, run, error));
    fprintf(found->ours, "%.1f", log2(1 + (double)later / (double)early) / 10);
    return NG_OK;
}

static void note_impractical(findings *found, uint64_t n) {
    /* By the definition: each divisor is at most one more than the sum of those before it. */
    uint64_t sum = 0;
    for (uint64_t divisor = 1; divisor <= n && divisor <= sum + 1; divisor++)
        sum += n % divisor ? 0 : divisor;
    if (sum < n) print_item(found, n);
}

SET_CLAIM(impractical) { return list_members(found, game.set, note_impractical, run, error); }

static const char eppstein[] = "Eppstein", sen[] = "sen-ltd", oeis[] = "OEIS";

const claim sub_claims[] = {
    {eppstein, "practical: first members", "1 2 4 6 8 12 16 18 20 24", members, 24, 0, "practical"},
    {eppstein, "practical: first cold", "0 3 10 13 44 47 102 105", cold, 105, 0, "practical"},
    {"OEIS A275432", "practical: cold positions", "50, to 106989", last_cold, 106989, 0,
     "practical"},
    {eppstein, "practical: nim-value of 4", "1", value, 4, 0, "practical"},
    {eppstein, "practical: nim-value of 7", "4", value, 7, 0, "practical"},
    {eppstein, "hardy-ramanujan: first cold", "0 3 10 13 20 23 38 41 66 69 76 79 94 97 104 107",
     cold, 107, 0, "hardy-ramanujan"},
    {eppstein, "series-parallel: first members", "1 2 4 10 24 66 180 522 1532", members, 1532, 0,
     "series-parallel"},
    {eppstein, "series-parallel: first cold", "0 3 6 9 12 15 18 21 26 29 32 35 38 41 44 47", cold,
     47, 0, "series-parallel"},
    {eppstein, "series-parallel: not practical", "10 1532 43930", impractical, 43930, 0,
     "series-parallel"},
    {eppstein, "primes-minus-1: first cold", "0 3 8 11 32 35 56 59 64 67 118 121 208 211 216 219",
     cold, 219, 0, "primes-minus-1"},
    {eppstein, "primes-minus-1: last gap of 5, to 10^7", "715 to 720", last_gap_of_five, 10000000,
     0, "primes-minus-1"},
    {eppstein, "powers-of-2: cold to 10^6", "multiples of 3", multiples_of_3, 1000000, 0,
     "powers-of-2"},
    {eppstein, "telephone: cold to 10^6", "multiples of 3", multiples_of_3, 1000000, 0,
     "telephone"},
    {eppstein, "left-factorials: cold to 10^6", "multiples of 3", multiples_of_3, 1000000, 0,
     "left-factorials"},
    {eppstein, "squares: first cold", "0 2 5 7 10 12 15 17 20 22 34", cold, 34, 0, "squares"},
    {sen, "squares: cold below 2^24", "100145", counts, (1 << 24) - 1, 1, "squares"},
    {sen, "squares: cold below 2^27", "425195", counts, (1 << 27) - 1, 1, "squares"},
    {"OEIS A389690", "1,4,10: outcome and nim periods", "11 11", periods, 1000000, 0, "1,4,10"},
    {"Althofer et al.", "4,16,49,65: periods", "4453 4453", periods, 1000000, 0, "4,16,49,65"},
    {"Flammenkamp", "6,15,17,26,32: periods", "8530 8530", periods, 1000000, 0, "6,15,17,26,32"},
    {"OEIS A025043", "primes: even cold heaps in its b-file", "0 10 34 100 310", even_cold, 67673,
     0, "primes"},
    {oeis, "A030193: SHA-256 of the b-file",
     "5ae7b8748744d84f1c7a63dba8d6e73363f1dca8450a2933f13abd3f18626ec7", cold_hash, 8388562,
     BFILE(0, 0), "squares"},
    {oeis, "A224839: SHA-256 of the b-file",
     "29da8ea7e07aab76ed3ee11b3f3bf47f45559d9010d4f1dae3953b2e7332089d", misere_hash, 23076,
     BFILE(1, 1), "squares"},
    {oeis, "A025043: SHA-256 of the b-file",
     "d01540824d719cdf3a7575a2d4387c73e997ae1937ba0e632899ff4adbdd16aa", cold_hash, 67673,
     BFILE(1, 6), "primes"},
    {oeis, "A014586: SHA-256 of the b-file",
     "931eb17bcf07d057955b4b21f68683a5d7741a507e2f2a19c693a1f59b1e19c5", nim_hash, 10000,
     BFILE(0, 0), "squares"},
    {oeis, "A014588: SHA-256 of the b-file",
     "150f7dd93753319266460cfb8e1512dc51337a89b5298920527fe8ea8e585386", nim_hash, 10000,
     BFILE(0, 0), "fibonacci"},
    {oeis, "A014589: SHA-256 of the b-file",
     "fc1678f7ae7df3da487a5e30506e9f37afd237ca0a575aef4fce01f35b482c4a", nim_hash, 10000,
     BFILE(0, 0), "primes"},
    {oeis, "A005153: SHA-256 of the b-file",
     "8bb6c1ecbaef129516628b91475e872c1234f62fd2a58ea400ec9c09b76c9565", members_hash, 83984,
     BFILE(1, 0), "practical"},
    {oeis, "A006093: SHA-256 of the b-file",
     "8180d9065d40abb44b111f746d74c3ca7afa943a7e7d5c7aa967c9d1ea1e55fc", members_hash, 104728,
     BFILE(1, 7), "primes-minus-1"},
    {oeis, "A025487: SHA-256 of the b-file",
     "1b51670aaec584e3a01dee8e82d7d777e83852ae01b39fa9ab3f1b674575d86b", members_hash,
     201906284580000, BFILE(1, 5), "hardy-ramanujan"},
    {0},
};

const claim slow_sub_claims[] = {
    {sen, "squares: cold below 2^30", "1816355", counts, (1 << 30) - 1, 1, "squares"},
    {sen, "squares: the same, by residue mod 5", "839372 8 935561 36 41378", counts, (1 << 30) - 1,
     5, "squares"},
    {eppstein, "squares: cold growth exponent at 2^30", "0.7", exponent, 1 << 30, 0, "squares"},
    {sen, "squares: largest nim-value below 2^24", "450 at 16669564", largest_value, (1 << 24) - 1,
     1, "squares"},
    {"OEIS A355557", "primes: largest nim-value to 10^9", "11", largest_value, 1000000000, 0,
     "primes"},
    {0},
};
