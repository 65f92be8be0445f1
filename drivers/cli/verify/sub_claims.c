/* Published figures for subtraction games: David Eppstein's, the OEIS's, and those at
 * github.com/sen-ltd/subtract-a-square. */
#include "drivers/cli/input/sequence.h"
#include "drivers/cli/verify/claims.h"
#include "numgames/subtraction.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    const claim *what;
    FILE *ours;
    uint64_t count, last, extra;
    SHA2_CTX hash;
} findings;

/* A claim's `b` is one of these for a hash, and says how the b-file starts and ends. */
#define BFILE(first_index, empty_lines) ((first_index) + 2 * (empty_lines))

static void print_item(findings *found, uint64_t n) {
    fprintf(found->ours, "%s%" PRIu64, found->count++ ? " " : "", n);
}
static void hash_item(findings *found, uint64_t n) {
    hash_term(&found->hash, found->what->b % 2 + found->count++, n);
}

static bool list_cold(void *context, const uint64_t *cold, size_t count) {
    for (size_t i = 0; i < count; i++) print_item(context, cold[i]);
    return true;
}

static bool hash_cold(void *context, const uint64_t *cold, size_t count) {
    for (size_t i = 0; i < count; i++) hash_item(context, cold[i]);
    return true;
}

static bool list_even_cold(void *context, const uint64_t *cold, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (cold[i] % 2 == 0) print_item(context, cold[i]);
    return true;
}

static bool note_gaps_of_five(void *context, const uint64_t *cold, size_t count) {
    findings *const found = context;
    for (size_t i = 0; i < count; found->last = cold[i++])
        if (cold[i] - found->last == 5) found->extra = cold[i];
    return true;
}

static bool count_non_multiples(void *context, const uint64_t *cold, size_t count) {
    findings *const found = context;
    for (size_t i = 0; i < count; i++) found->extra += cold[i] != 3 * found->count++;
    found->last = cold[count - 1];
    return true;
}

static bool list_member(void *context, const char *digits) {
    print_item(context, strtoull(digits, NULL, 10));
    return true;
}

static bool hash_member(void *context, const char *digits) {
    hash_item(context, strtoull(digits, NULL, 10));
    return true;
}

static bool hash_values(void *context, uint64_t first, const uint16_t *values, size_t count) {
    (void)first;
    for (size_t i = 0; i < count; i++) hash_item(context, values[i]);
    return true;
}

static bool note_largest(void *context, uint64_t first, const uint16_t *values, size_t count) {
    findings *const found = context;
    for (size_t i = 0; i < count; i++) {
        if (values[i] > found->count) {
            found->count = values[i];
            found->extra = first + i;
        }
        found->last = values[i];
    }
    return true;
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

SET_CLAIM(members) {
    return ng_sub_members(game.set, found->what->a, run, list_member, found, error);
}
SET_CLAIM(cold) { return ng_sub_cold(game, found->what->a, run, list_cold, found, error); }
SET_CLAIM(even_cold) {
    return ng_sub_cold(game, found->what->a, run, list_even_cold, found, error);
}

SET_CLAIM(members_hash) {
    NG_TRY(ng_sub_members(game.set, found->what->a, run, hash_member, found, error));
    return end_hash(found);
}

SET_CLAIM(cold_hash) {
    NG_TRY(ng_sub_cold(game, found->what->a, run, hash_cold, found, error));
    return end_hash(found);
}

SET_CLAIM(misere_hash) {
    game.misere = true;
    return cold_hash_of_set(found, game, run, error);
}

SET_CLAIM(nim_hash) {
    NG_TRY(ng_sub_nim(game.set, found->what->a, run, hash_values, found, error));
    return end_hash(found);
}

/* By residue modulo `b`. */
SET_CLAIM(counts) {
    uint64_t by_residue[8];
    ng_sub_census census = {.limits = &found->what->a,
                            .limit_count = 1,
                            .modulus = (uint32_t)found->what->b,
                            .counts = by_residue};
    NG_TRY(ng_sub_count(game, &census, run, error));
    for (uint32_t residue = 0; residue < census.modulus; residue++)
        print_item(found, by_residue[residue]);
    return NG_OK;
}

/* How many cold positions there are, and the last. */
SET_CLAIM(last_cold) {
    NG_TRY(ng_sub_cold(game, found->what->a, run, count_non_multiples, found, error));
    fprintf(found->ours, "%" PRIu64 ", to %" PRIu64, found->count, found->last);
    return NG_OK;
}

SET_CLAIM(multiples_of_3) {
    NG_TRY(ng_sub_cold(game, found->what->a, run, count_non_multiples, found, error));
    fputs(!found->extra && found->count == found->what->a / 3 + 1 ? "multiples of 3" : "others",
          found->ours);
    return NG_OK;
}

SET_CLAIM(last_gap_of_five) {
    NG_TRY(ng_sub_cold(game, found->what->a, run, note_gaps_of_five, found, error));
    fprintf(found->ours, "%" PRIu64 " to %" PRIu64, found->extra - 5, found->extra);
    return NG_OK;
}

/* With `b`, also its first heap. */
SET_CLAIM(largest_value) {
    NG_TRY(ng_sub_nim(game.set, found->what->a, run, note_largest, found, error));
    fprintf(found->ours, "%" PRIu64, found->count);
    if (found->what->b) fprintf(found->ours, " at %" PRIu64, found->extra);
    return NG_OK;
}

SET_CLAIM(value) {
    NG_TRY(ng_sub_nim(game.set, found->what->a, run, note_largest, found, error));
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
    uint64_t limits[2] = {found->what->a >> 10, found->what->a};
    uint64_t totals[2];
    ng_sub_census census = {.limits = limits, .limit_count = 2, .modulus = 1, .counts = totals};
    NG_TRY(ng_sub_count(game, &census, run, error));
    fprintf(found->ours, "%.1f", log2((double)totals[1] / (double)totals[0]) / 10);
    return NG_OK;
}

static bool note_impractical(void *context, const char *digits) {
    findings *const found = context;
    const uint64_t n = strtoull(digits, NULL, 10);
    /* By the definition: each divisor is at most one more than the sum of those before it. */
    uint64_t sum = 0;
    for (uint64_t divisor = 1; divisor <= n && divisor <= sum + 1; divisor++)
        sum += n % divisor ? 0 : divisor;
    if (sum < n) print_item(found, n);
    return true;
}

SET_CLAIM(impractical) {
    return ng_sub_members(game.set, found->what->a, run, note_impractical, found, error);
}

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
    {"OEIS A025043", "primes: even cold heaps to 10^9", "0 10 34 100 310", even_cold, 1000000000, 0,
     "primes"},
    {"OEIS A355557", "primes: largest nim-value to 10^9", "11", largest_value, 1000000000, 0,
     "primes"},
    {0},
};
