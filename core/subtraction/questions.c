/* Listing, counting and moves: from a theorem or a period where there is one, else from an engine.
 */
#include "base/compiler.h"
#include "core/subtraction/period.h"
#include "core/subtraction/tally.h"

#include <string.h>

/* Up to here computing is quick, and gives a digest. It is also how far a period is looked for. */
enum { QUICK = 1 << 24, STEPS_BETWEEN_POLLS = 1 << 16 };

static ng_sub_task task_for(ng_sub_game game, uint64_t limit) {
    return (ng_sub_task){.set = game.set,
                         .limit = limit,
                         .misere = game.misere,
                         .paired = !game.misere && !game.no_theorems && ng_sub_pairs_up(game.set)};
}

static void note_nothing_to_save(const ng_run *run) {
    if (run && run->checkpoint && run->notice)
        run->notice(run->context, "the answer comes from a period, so there is nothing to save");
}

/* Members above the limit never matter, and would only hide a period. */
static ng_status try_period(ng_sub_pattern *pattern, const ng_sub_set *set, ng_sub_subject subject,
                            uint64_t limit, const ng_run *run, ng_error *error) {
    *pattern = (ng_sub_pattern){0};
    if (limit > NG_SUB_LIMIT)
        return NG_FAIL(error, NG_TOO_LARGE, "%" PRIu64 " is too large: heaps go up to 10^18",
                       limit);
    ng_sub_set useful = *set;
    useful.finite.count = ng_list_below(&set->finite, limit + 1);
    if (limit <= QUICK || !ng_sub_is_finite(set) ||
        ng_list_below(&useful.finite, QUICK / 2) < useful.finite.count)
        return NG_OK;
    ng_run unsaved = run ? *run : (ng_run){0};
    unsaved.checkpoint = NULL;
    const ng_status status = ng_sub_find_pattern(pattern, &useful, subject, QUICK, &unsaved, error);
    if (pattern->found.period) note_nothing_to_save(run);
    return status == NG_TOO_LARGE ? NG_OK : status;
}

static ng_status try_shortcuts(ng_sub_pattern *pattern, ng_sub_game game, uint64_t limit,
                               const ng_run *run, ng_error *error) {
    *pattern = (ng_sub_pattern){0};
    if (game.no_theorems) return NG_OK;
    NG_TRY(try_period(pattern, game.set, game.misere ? NG_SUB_MISERE : NG_SUB_NORMAL, limit, run,
                      error));
    if (pattern->found.period || limit <= QUICK || game.misere || (run && run->double_check) ||
        !ng_sub_cools_multiples_of_3(game.set))
        return NG_OK;
    free(pattern->values);
    *pattern = (ng_sub_pattern){calloc(3, sizeof *pattern->values), 3, {0, 3}};
    if (!pattern->values) return NG_OUT_OF_MEMORY(error);
    pattern->values[0] = 1;
    note_nothing_to_save(run);
    return NG_OK;
}

static ng_status list_from_pattern(const ng_sub_pattern *pattern, uint64_t limit, const ng_run *run,
                                   ng_sub_cold_visitor *visit, void *context, ng_error *error) {
    ng_runner runner;
    NG_TRY(ng_runner_init(&runner, run, NULL, NULL, error));
    for (uint64_t n = 0; n <= limit;) {
        NG_TRY(ng_runner_poll(&runner, error));
        uint64_t cold[4096];
        uint64_t count = 0;
        for (const uint64_t end = ng_min(limit + 1, n + NG_LENGTH(cold)); n < end; n++) {
            cold[count] = n;
            count += ng_sub_pattern_at(pattern, n);
        }
        if (count && !visit(context, cold, count)) break;
    }
    return NG_OK;
}

ng_status ng_sub_cold(ng_sub_game game, uint64_t limit, const ng_run *run,
                      ng_sub_cold_visitor *visit, void *context, ng_error *error) {
    NG_REQUIRE(game.set && visit, error);
    ng_sub_pattern pattern;
    ng_status status = try_shortcuts(&pattern, game, limit, run, error);
    if (status == NG_OK)
        status = pattern.found.period
                     ? list_from_pattern(&pattern, limit, run, visit, context, error)
                     : ng_sub_compute_cold(task_for(game, limit), run, visit, context, error);
    free(pattern.values);
    return status;
}

/* Each cold heap in the period starts a progression, whose residues come round within `modulus`
 * terms. */
static ng_status count_from_pattern(const ng_sub_pattern *pattern, uint64_t limit, uint32_t modulus,
                                    uint64_t *counts, ng_runner *runner, ng_error *error) {
    const ng_sub_period found = pattern->found;
    uint64_t steps = 0;
    for (uint64_t n = 0; n < found.preperiod + found.period && n <= limit; n++) {
        const uint64_t terms = !pattern->values[n]   ? 0
                               : n < found.preperiod ? 1
                                                     : (limit - n) / found.period + 1;
        for (uint64_t i = 0; i < terms && i < modulus; i++) {
            if (++steps % STEPS_BETWEEN_POLLS == 0) NG_TRY(ng_runner_poll(runner, error));
            counts[(n + i * found.period) % modulus] += (terms - i + modulus - 1) / modulus;
        }
    }
    return NG_OK;
}

static ng_status count_by_pattern(const ng_sub_pattern *pattern, ng_sub_census *census,
                                  const ng_run *run, ng_error *error) {
    ng_runner runner;
    NG_TRY(ng_runner_init(&runner, run, NULL, NULL, error));
    for (; census->reached < census->limit_count; census->reached++)
        NG_TRY(count_from_pattern(pattern, census->limits[census->reached], census->modulus,
                                  census->counts + census->reached * census->modulus, &runner,
                                  error));
    return NG_OK;
}

ng_status ng_sub_count(ng_sub_game game, ng_sub_census *census, const ng_run *run,
                       ng_error *error) {
    NG_REQUIRE(game.set && census, error);
    if (!census->limit_count || !census->modulus)
        return NG_FAIL(error, NG_BAD_INPUT, "a count needs a limit and a modulus");
    NG_REQUIRE(census->limits && census->counts, error);
    for (size_t i = 1; i < census->limit_count; i++)
        if (census->limits[i] <= census->limits[i - 1])
            return NG_FAIL(error, NG_BAD_INPUT,
                           "the limits of a count must rise, but %" PRIu64 " follows %" PRIu64,
                           census->limits[i], census->limits[i - 1]);
    *census = (ng_sub_census){
        census->limits, census->limit_count, census->modulus, census->counts, 0, false, 0};
    memset(census->counts, 0, census->limit_count * census->modulus * sizeof *census->counts);
    const uint64_t limit = census->limits[census->limit_count - 1];
    ng_sub_pattern pattern;
    ng_status status = try_shortcuts(&pattern, game, limit, run, error);
    if (status == NG_OK)
        status = pattern.found.period
                     ? count_by_pattern(&pattern, census, run, error)
                     : ng_sub_count_by_engine(task_for(game, limit), census, run, error);
    free(pattern.values);
    return status;
}

typedef struct {
    const ng_sub_set *set;
    ng_list members, amounts;
    uint64_t heap;
    ng_runner runner;
} move_search;

static bool note_moves_to(void *context, const uint64_t *cold, size_t count) {
    move_search *const search = context;
    for (size_t i = 0; i < count; i++) {
        const uint64_t amount = search->heap - cold[i];
        if (ng_sub_is_sieved(search->set) ? ng_sub_sieved_has(search->set, amount)
                                          : ng_list_has(&search->members, amount))
            ng_list_add(&search->amounts, amount);
    }
    return true;
}

static ng_status note_moves_to_value(move_search *search, const ng_sub_pattern *pattern,
                                     uint32_t value, ng_error *error) {
    NG_TRY(ng_runner_poll(&search->runner, error));
    for (size_t i = 0; i < search->members.count && search->members.items[i] <= search->heap; i++)
        if (ng_sub_pattern_at(pattern, search->heap - search->members.items[i]) == value)
            ng_list_add(&search->amounts, search->members.items[i]);
    for (uint64_t left = 0; ng_sub_is_sieved(search->set) && left < search->heap; left++) {
        if (left % STEPS_BETWEEN_POLLS == 0) NG_TRY(ng_runner_poll(&search->runner, error));
        if (pattern->values[left] == value) note_moves_to(search, &left, 1);
    }
    return NG_OK;
}

/* One heap needs only cold positions, which go much further than nim-values. */
static ng_status find_moves(move_search *search, ng_sub_pattern *pattern, const uint64_t *heaps,
                            size_t count, const ng_run *run, ng_error *error) {
    uint64_t largest = 0;
    for (size_t i = 0; i < count; i++) largest = ng_max(largest, heaps[i]);
    NG_TRY(try_period(pattern, search->set, NG_SUB_NIM_VALUES, largest, run, error));
    if (!pattern->found.period) {
        free(pattern->values);
        pattern->values = NULL;
        if (count > 1)
            NG_TRY(
                ng_sub_find_pattern(pattern, search->set, NG_SUB_NIM_VALUES, largest, run, error));
        else if (largest > NG_SUB_ENGINE_LIMIT)
            return NG_FAIL(error, NG_TOO_LARGE,
                           "%" PRIu64 " is too large: with no period found, heaps go up to 10^14",
                           largest);
    }
    if (!ng_sub_is_sieved(search->set))
        NG_TRY(ng_sub_list_members(search->set, largest, &search->runner, &search->members, error));
    search->heap = largest;
    return pattern->values
               ? NG_OK
               : ng_sub_compute_cold(task_for((ng_sub_game){.set = search->set}, largest), run,
                                     note_moves_to, search, error);
}

ng_status ng_sub_moves(const ng_sub_set *set, const uint64_t *heaps, size_t count,
                       const ng_run *run, ng_sub_move_visitor *visit, void *context,
                       ng_error *error) {
    NG_REQUIRE(set && visit && (heaps || !count), error);
    move_search search = {.set = set};
    NG_TRY(ng_runner_init(&search.runner, run, NULL, NULL, error));
    ng_sub_pattern pattern = {0};
    ng_status status = find_moves(&search, &pattern, heaps, count, run, error);
    uint32_t sum = 0;
    for (size_t i = 0; status == NG_OK && pattern.values && i < count; i++)
        sum ^= ng_sub_pattern_at(&pattern, heaps[i]);
    bool more = true;
    for (size_t i = 0; status == NG_OK && i < count; i++, search.amounts.count = 0) {
        search.heap = heaps[i];
        if (sum)
            status = note_moves_to_value(&search, &pattern,
                                         ng_sub_pattern_at(&pattern, heaps[i]) ^ sum, error);
        ng_list_sort(&search.amounts);
        if (search.amounts.out_of_memory) status = NG_OUT_OF_MEMORY(error);
        for (size_t j = 0; status == NG_OK && more && j < search.amounts.count; j++)
            more = visit(context, i, search.amounts.items[j]);
    }
    free(pattern.values);
    ng_list_free(&search.members);
    ng_list_free(&search.amounts);
    return status;
}
