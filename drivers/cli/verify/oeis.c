#include "drivers/cli/verify/oeis.h"

#include "base/compiler.h"
#include "numgames/factor_subtractor.h"
#include "numgames/heap.h"
#include "numgames/subtraction.h"
#include "numgames/taxman.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool give_digits(void *context, const char *digits) {
    oeis_reader *const reader = context;
    if (reader->has_enough) return false;
    reader->has_enough = !reader->take(reader, digits) || ++reader->given == reader->count;
    return !reader->has_enough;
}

static bool give(oeis_reader *reader, uint64_t term) {
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRIu64, term);
    return give_digits(reader, digits);
}

static bool give_terms(void *reader, uint64_t before, const uint64_t *terms, size_t count) {
    (void)before;
    size_t given = 0;
    while (given < count && give(reader, terms[given])) given++;
    return given == count;
}

/* The table sets its own limit, so that one wild term in a file costs nothing. It is closed here.
 */
static ng_status list_terms(oeis_reader *reader, ng_table *table, ng_sequence sequence,
                            uint64_t first, ng_error *error) {
    const uint64_t last =
        sequence == NG_LIST_NIM_VALUES ? first + reader->count - 1 : reader->largest;
    const ng_listing listing = {sequence, first, last, .terms = reader->count};
    return ng_table_close_after(table, ng_table_list(table, &listing, give_terms, reader, error),
                                error);
}

static ng_status winners(oeis_reader *reader, ng_error *error) {
    ng_table *table = NULL;
    NG_TRY(ng_fs_open(&table, NG_NO_LIMIT, reader->run, error));
    return list_terms(reader, table, NG_LIST_COUNTED, 1, error);
}

static ng_status list_for_set(oeis_reader *reader, ng_sub_game game, ng_sequence sequence,
                              ng_error *error) {
    ng_table *table = NULL;
    game.nim_values = sequence != NG_LIST_COUNTED;
    NG_TRY(ng_sub_open(&table, &game, NG_NO_LIMIT, reader->run, error));
    return list_terms(reader, table, sequence, 0, error);
}

static ng_status cold(oeis_reader *reader, ng_error *error) {
    return list_for_set(reader, (ng_sub_game){.set = reader->set}, NG_LIST_COUNTED, error);
}

static ng_status misere(oeis_reader *reader, ng_error *error) {
    return list_for_set(reader, (ng_sub_game){.set = reader->set, .misere = true}, NG_LIST_COUNTED,
                        error);
}

static ng_status nim_values(oeis_reader *reader, ng_error *error) {
    return list_for_set(reader, (ng_sub_game){.set = reader->set}, NG_LIST_NIM_VALUES, error);
}

static ng_status records(oeis_reader *reader, ng_error *error) {
    return list_for_set(reader, (ng_sub_game){.set = reader->set}, NG_LIST_RECORDS, error);
}

static ng_status list_for_rule(oeis_reader *reader, const char *rule, ng_heap_game game,
                               ng_error *error) {
    for (size_t i = 0; !game.rule || strcmp(game.rule->name, rule) != 0; i++)
        game.rule = ng_heap_built_in(i);
    ng_table *table = NULL;
    NG_TRY(ng_heap_open(&table, &game, NG_NO_LIMIT, reader->run, error));
    return list_terms(reader, table, game.nim_values ? NG_LIST_NIM_VALUES : NG_LIST_COUNTED, 1,
                      error);
}

/* The terms of A285304 allow no move to 0. The only one is from 4, so it starts as cold. */
static ng_status sums_cold(oeis_reader *reader, ng_error *error) {
    static const bool start[4] = {0};
    return list_for_rule(reader, "sum-from-product",
                         (ng_heap_game){.start = start, .start_count = NG_LENGTH(start)}, error);
}

static ng_status divisors_cold(oeis_reader *reader, ng_error *error) {
    return list_for_rule(reader, "proper-divisors", (ng_heap_game){0}, error);
}

static ng_status divisors_values(oeis_reader *reader, ng_error *error) {
    return list_for_rule(reader, "proper-divisors", (ng_heap_game){.nim_values = true}, error);
}

static bool give_member(void *reader, uint64_t before, const char *digits) {
    (void)before;
    return give_digits(reader, digits);
}

static ng_status members(oeis_reader *reader, ng_error *error) {
    for (const char *c = reader->entry->before; *c; c++) give_digits(reader, (char[]){*c, 0});
    return ng_sub_members(reader->set, 0, NG_NO_LIMIT, reader->run, give_member, reader, error);
}

typedef struct {
    oeis_reader *reader;
    uint64_t power;
} tally;

static bool count_member(void *context, uint64_t before, const char *digits) {
    tally *const so_far = context;
    for (const uint64_t member = strtoull(digits, NULL, 10); member > so_far->power;
         so_far->power *= so_far->reader->entry->base)
        give(so_far->reader, before);
    return !so_far->reader->has_enough;
}

static ng_status member_counts(oeis_reader *reader, ng_error *error) {
    return ng_sub_members(reader->set, 0, NG_NO_LIMIT, reader->run, count_member,
                          &(tally){reader, 1}, error);
}

static bool give_score(void *reader, const ng_taxman_result *result) {
    return result->proven && give(reader, result->score);
}

static ng_status best_scores(oeis_reader *reader, ng_error *error) {
    const ng_taxman_job job = {.first = 1,
                               .last = (uint32_t)ng_min(reader->count, NG_TAXMAN_SOLVE_LIMIT)};
    NG_TRY(ng_taxman_solve(&job, reader->run, give_score, reader, error));
    return reader->has_enough ? NG_OK
                              : NG_FAIL(error, NG_TOO_LARGE, "a search takes boards up to %d",
                                        NG_TAXMAN_SOLVE_LIMIT);
}

/* The set has `largest`, and each smaller move m for which `others` has bit m - 1. */
static ng_status period_of(const oeis_reader *reader, uint64_t largest, uint64_t others,
                           bool of_values, uint64_t *period, ng_error *error) {
    uint64_t moves[64] = {largest};
    uint64_t count = 1;
    for (uint64_t m = 1; m < largest; m++)
        if (others >> (m - 1) & 1) moves[count++] = m;
    ng_sub_set *set = NULL;
    ng_sub_period outcomes;
    ng_sub_period values;
    NG_TRY(ng_sub_set_of(&set, moves, count, error));
    ng_status status = NG_OK;
    *period = 0;
    for (uint64_t limit = 1000; status == NG_OK && !*period && limit <= 10000000; limit *= 100) {
        status = ng_sub_periods(set, limit, reader->run, &outcomes, &values, error);
        if (status == NG_OK) *period = of_values ? values.period : outcomes.period;
    }
    ng_sub_set_free(set);
    NG_TRY(status);
    return *period ? NG_OK
                   : NG_FAIL(error, NG_TOO_LARGE, "one set has no period within 10^7 heaps");
}

static ng_status longest_periods(oeis_reader *reader, bool of_values, ng_error *error) {
    for (uint64_t largest = 1; largest < 64 && !reader->has_enough; largest++) {
        uint64_t longest = 0;
        for (uint64_t others = 0, period = 0; !(others >> (largest - 1)); others++) {
            NG_TRY(period_of(reader, largest, others, of_values, &period, error));
            longest = ng_max(longest, period);
        }
        give(reader, longest);
    }
    return NG_OK;
}

static ng_status outcome_periods(oeis_reader *reader, ng_error *error) {
    return longest_periods(reader, false, error);
}
static ng_status nim_periods(oeis_reader *reader, ng_error *error) {
    return longest_periods(reader, true, error);
}

ng_status oeis_compute(oeis_reader *reader, ng_error *error) {
    if (reader->entry->set) NG_TRY(ng_sub_set_named(&reader->set, reader->entry->set, error));
    const ng_status status = reader->entry->compute(reader, error);
    ng_sub_set_free(reader->set);
    return status;
}

const oeis_entry oeis_entries[] = {
    {"A000040", 1, "Primes", members, "primes", "", 0},
    {"A000045", 0, "Fibonacci numbers", members, "fibonacci", "01", 0},
    {"A000079", 0, "Powers of two", members, "powers-of-2", "", 0},
    {"A000084", 1, "Series-parallel networks", members, "series-parallel", "", 0},
    {"A000085", 0, "Involutions", members, "telephone", "1", 0},
    {"A000142", 0, "Factorials", members, "factorials", "1", 0},
    {"A000217", 0, "Triangular numbers", members, "triangular", "0", 0},
    {"A000290", 0, "Squares", members, "squares", "0", 0},
    {"A000578", 0, "Cubes", members, "cubes", "0", 0},
    {"A003422", 0, "Left factorials", members, "left-factorials", "0", 0},
    {"A005153", 1, "Practical numbers", members, "practical", "", 0},
    {"A005408", 0, "Cold heaps for proper-divisors: the odd numbers", divisors_cold, NULL, "", 0},
    {"A006093", 1, "One less than a prime", members, "primes-minus-1", "", 0},
    {"A007814", 1, "Nim-values for proper-divisors: the power of 2 in n", divisors_values, NULL, "",
     0},
    {"A014586", 0, "Nim-values for squares", nim_values, "squares", "", 0},
    {"A014588", 0, "Nim-values for Fibonacci numbers", nim_values, "fibonacci", "", 0},
    {"A014589", 0, "Nim-values for primes", nim_values, "primes", "", 0},
    {"A019307", 0, "First heap of each nim-value, for Fibonacci numbers", records, "fibonacci", "",
     0},
    {"A019312", 1, "Taxman's best scores", best_scores, NULL, "", 0},
    {"A025043", 1, "Cold positions for primes", cold, "primes", "", 0},
    {"A025487", 1, "Least number of each prime signature", members, "hardy-ramanujan", "", 0},
    {"A030193", 0, "Cold positions for squares", cold, "squares", "", 0},
    {"A208980", 1, "Factor Subtractor's winners", winners, NULL, "", 0},
    {"A209237", 0, "Practical numbers up to 2^n", member_counts, "practical", "", 2},
    {"A224839", 1, "Cold positions for squares, in misere play", misere, "squares", "", 0},
    {"A275432", 0, "Cold positions of subpract", cold, "practical", "", 0},
    {"A285304", 1, "Cold heaps for sum-from-product, with no move to 0", sums_cold, NULL, "", 0},
    {"A297963", 0, "First heap of each nim-value, for squares", records, "squares", "", 0},
    {"A322257", 0, "Practical numbers up to 10^n", member_counts, "practical", "", 10},
    {"A355556", 0, "First heap of each nim-value, for factorials", records, "factorials", "", 0},
    {"A355557", 0, "First heap of each nim-value, for primes", records, "primes", "", 0},
    {"A389689", 1, "Longest outcome period with largest move n", outcome_periods, NULL, "", 0},
    {"A389690", 1, "Longest nim-value period with largest move n", nim_periods, NULL, "", 0},
    {0},
};
