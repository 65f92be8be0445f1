#include "core/subtraction/period.h"

#include "base/compiler.h"

enum {
    FIRST_LOOK = 1 << 10,    /* heaps */
    LEAST_REPEATS = 1 << 16, /* heaps after the first period, so that a stretch is long */
    NIM_FRACTION = 32,       /* a search in vain adds at most one part in this many to the work */
};

static uint64_t largest_member(const ng_sub_set *set) {
    return set->finite.count ? set->finite.items[set->finite.count - 1] : 1;
}

/* For the values, their copy as they are cut to size, and the borders of a window. */
static uint64_t bytes_to_search(uint64_t heaps, uint64_t window) { return 4 * (heaps + window); }

/* It looks each time that the heaps have doubled, and at the end. */
static ng_status read_until_periodic(ng_sub_pattern *pattern, ng_table *table, uint64_t window,
                                     uint32_t *borders, ng_error *error) {
    while (!pattern->found.period && pattern->length <= table->limit) {
        const uint64_t end =
            ng_min(2 * ng_max(ng_max(pattern->length, window), FIRST_LOOK), table->limit + 1);
        NG_TRY(ng_table_values(table, pattern->length, end - 1, pattern->values + pattern->length,
                               error));
        pattern->length = end;
        ng_sub_find_period(pattern, window, borders, &table->runner);
    }
    return pattern->found.period ? NG_OK : ng_runner_poll(&table->runner, error);
}

/* The caller frees the values even if this fails. */
static ng_status find_pattern(ng_sub_pattern *pattern, const ng_sub_task *task,
                              const ng_runner *runner, ng_error *error) {
    const uint64_t window = largest_member(task->set);
    *pattern = (ng_sub_pattern){0};
    if (window > task->limit) return NG_OK;
    NG_TRY(ng_runner_has_memory(runner, bytes_to_search(task->limit, window), error));
    ng_run run = runner->asked;
    run.started = runner->run.started;
    run.checkpoint = NULL;
    run.any_order = false;
    ng_table *table = NULL;
    NG_TRY(ng_sub_open_task(&table, task, NULL, task->limit, &run, error));
    pattern->values = malloc((task->limit + 1) * sizeof *pattern->values);
    uint32_t *const borders = calloc(window, sizeof *borders);
    const ng_status status = pattern->values && borders
                                 ? read_until_periodic(pattern, table, window, borders, error)
                                 : NG_OUT_OF_MEMORY(error);
    free(borders);
    ng_table_close(table, NULL);
    return status;
}

ng_status ng_sub_periods(const ng_sub_set *set, uint64_t limit, const ng_run *run,
                         ng_sub_period *outcomes, ng_sub_period *nim_values, ng_error *error) {
    NG_REQUIRE(set && outcomes && nim_values, error);
    if (!ng_sub_is_finite(set))
        return NG_FAIL(error, NG_BAD_INPUT,
                       "only a finite set's period can be proven, and %s has no end", set->name);
    if (limit > NG_SUB_PERIOD_LIMIT)
        return NG_FAIL(error, NG_TOO_LARGE,
                       "%" PRIu64 " is too large: a search for a period goes up to heap 4e9",
                       limit);
    ng_runner runner;
    NG_TRY(ng_runner_init(&runner, run, NULL, NULL, error));
    ng_sub_period *const periods[] = {outcomes, nim_values};
    for (size_t i = 0; i < 2; i++) {
        const ng_sub_task task = {.set = set, .limit = limit, .nim_values = i == 1};
        ng_sub_pattern pattern;
        const ng_status status = find_pattern(&pattern, &task, &runner, error);
        free(pattern.values);
        NG_TRY(status);
        *periods[i] = pattern.found;
    }
    return NG_OK;
}

/* Only a period can end an open-ended list of records, so that searches as far as it computes. */
static uint64_t heaps_to_search(const ng_sub_task *task) {
    if (!task->nim_values) return NG_CHUNK;
    if (task->is_open_ended) return ng_min(task->limit, NG_SUB_PERIOD_LIMIT);
    return ng_min(task->limit / NIM_FRACTION, NG_CHUNK);
}

static ng_sub_task trial_for(const ng_sub_task *task) {
    return (ng_sub_task){.set = task->set,
                         .limit = heaps_to_search(task),
                         .misere = task->misere,
                         .nim_values = task->nim_values};
}

ng_status ng_sub_plan_search(const ng_sub_task *task, ng_runner *runner, uint64_t *bytes,
                             ng_error *error) {
    const ng_sub_task trial = trial_for(task);
    NG_TRY(ng_sub_stream_for(task)->plan(&trial, runner, trial.limit, bytes, error));
    *bytes += bytes_to_search(trial.limit, ng_min(largest_member(task->set), trial.limit));
    return NG_OK;
}

/* Members above the limit do not matter yet, and would only hide a period. */
static ng_status search(const ng_sub_task *task, const ng_runner *runner, ng_sub_pattern *pattern,
                        uint64_t *last_periodic, ng_error *error) {
    const ng_list *const members = &task->set->finite;
    ng_sub_set useful = *task->set;
    useful.finite.count = ng_list_below(members, task->limit + 1);
    if (useful.finite.count < members->count)
        *last_periodic = ng_min(members->items[useful.finite.count] - 1, NG_SUB_LIMIT);
    ng_sub_task trial = trial_for(task);
    trial.set = &useful;
    if (largest_member(&useful) >= trial.limit / 2) return NG_OK;
    const ng_status status = find_pattern(pattern, &trial, runner, error);
    return status == NG_TOO_LARGE ? NG_OK : status;
}

static ng_status repeat_period(ng_sub_pattern *pattern, ng_error *error) {
    const ng_sub_period found = pattern->found;
    const uint64_t length = found.preperiod + found.period + LEAST_REPEATS;
    uint16_t *const values = realloc(pattern->values, length * sizeof *values);
    if (!values) return NG_OUT_OF_MEMORY(error);
    for (uint64_t n = length - LEAST_REPEATS; n < length; n++) values[n] = values[n - found.period];
    *pattern = (ng_sub_pattern){values, length, found};
    return NG_OK;
}

/* Up to NG_CHUNK, computing is quick. */
ng_status ng_sub_try_period(const ng_sub_task *task, const ng_runner *runner,
                            ng_sub_pattern *pattern, uint64_t *last_periodic, ng_error *error) {
    *pattern = (ng_sub_pattern){0};
    *last_periodic = NG_SUB_LIMIT;
    if (task->limit > NG_SUB_LIMIT)
        return NG_FAIL(error, NG_TOO_LARGE, "%" PRIu64 " is too large: heaps go up to 10^18",
                       task->limit);
    if (task->limit <= NG_CHUNK) return NG_OK;
    if (ng_sub_is_finite(task->set)) NG_TRY(search(task, runner, pattern, last_periodic, error));
    if (pattern->found.period) return repeat_period(pattern, error);
    free(pattern->values);
    *pattern = (ng_sub_pattern){0};
    if (task->nim_values || task->misere || runner->run.double_check ||
        !ng_sub_cools_multiples_of_3(task->set))
        return NG_OK;
    *pattern = (ng_sub_pattern){calloc(3, sizeof *pattern->values), 3, {.period = 3}};
    if (!pattern->values) return NG_OUT_OF_MEMORY(error);
    pattern->values[1] = pattern->values[2] = 1;
    return repeat_period(pattern, error);
}
