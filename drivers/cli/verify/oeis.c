#include "drivers/cli/verify/oeis.h"

#include "base/compiler.h"
#include "numgames/heap.h"

#include <stdlib.h>
#include <string.h>

static ng_status list_for_rule(term_reader *reader, const char *rule, ng_heap_game game,
                               ng_error *error) {
    for (size_t i = 0; !game.rule || strcmp(game.rule->name, rule) != 0; i++)
        game.rule = ng_heap_built_in(i);
    ng_table *table = NULL;
    NG_TRY(ng_heap_open(&table, &game, NG_NO_LIMIT, reader->run, error));
    return give_listing(reader, table, game.nim_values ? NG_LIST_NIM_VALUES : NG_LIST_COUNTED, 1,
                        error);
}

/* The terms of A285304 allow no move to 0. The only one is from 4, so it starts as cold. */
static ng_status sums_cold(term_reader *reader, ng_error *error) {
    static const bool start[4] = {0};
    return list_for_rule(reader, "sum-from-product",
                         (ng_heap_game){.start = start, .start_count = NG_LENGTH(start)}, error);
}

static ng_status divisors_cold(term_reader *reader, ng_error *error) {
    return list_for_rule(reader, "proper-divisors", (ng_heap_game){0}, error);
}

static ng_status divisors_values(term_reader *reader, ng_error *error) {
    return list_for_rule(reader, "proper-divisors", (ng_heap_game){.nim_values = true}, error);
}

typedef struct {
    term_reader *reader;
    uint64_t power;
} tally;

static bool count_member(void *context, uint64_t before, const char *digits) {
    tally *const so_far = context;
    for (const uint64_t member = strtoull(digits, NULL, 10); member > so_far->power;
         so_far->power *= so_far->reader->detail)
        give_term(so_far->reader, before);
    return !so_far->reader->has_enough;
}

static ng_status member_counts(term_reader *reader, ng_error *error) {
    return ng_sub_members(reader->game.set, 0, NG_NO_LIMIT, reader->run, count_member,
                          &(tally){reader, 1}, error);
}

/* The set has `largest`, and each smaller move m for which `others` has bit m - 1. */
static ng_status period_of(const term_reader *reader, uint64_t largest, uint64_t others,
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

static ng_status longest_periods(term_reader *reader, bool of_values, ng_error *error) {
    for (uint64_t largest = 1; largest < 64 && !reader->has_enough; largest++) {
        uint64_t longest = 0;
        for (uint64_t others = 0, period = 0; !(others >> (largest - 1)); others++) {
            NG_TRY(period_of(reader, largest, others, of_values, &period, error));
            longest = ng_max(longest, period);
        }
        give_term(reader, longest);
    }
    return NG_OK;
}

static ng_status outcome_periods(term_reader *reader, ng_error *error) {
    return longest_periods(reader, false, error);
}
static ng_status nim_periods(term_reader *reader, ng_error *error) {
    return longest_periods(reader, true, error);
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
    {"A224839", 1, "Cold positions for squares, in misere play", misere_cold, "squares", "", 0},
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
