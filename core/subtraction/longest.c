/* Drives the search for the longest periods, some places at a time. A checkpoint's journal counts
 * the sets, and each entry holds the record so far for its largest move. */
#include "base/compiler.h"
#include "base/digest.h"
#include "core/runtime/estimate.h"
#include "core/runtime/journal.h"
#include "core/subtraction/ranks/ranks.h"

#include <inttypes.h>
#include <math.h>

/* Threads wait at a step's end for the slowest set, which can take minutes. So a step lasts many
 * times as long as the last one ran over, within these seconds. */
static const double shortest_step = 0.5, longest_step = 60, times_overrun = 16;

typedef struct {
    ng_sub_longest_task task;
    char job[128];
    ng_runner runner;
    ng_journal journal;
    ng_team *team;
    uint64_t origin, count; /* the first set's place, and how many sets there are */
    uint64_t solved;        /* sets */
    uint64_t largest;       /* the move that it has come to */
    ng_sub_record record;
    double step_seconds;
} longest;

/* The count of sets up to the last with this largest move. */
static uint64_t sets_through(const longest *run, uint64_t largest) {
    return ng_sub_first_place(run->task.size, largest + 1) - run->origin;
}

/* Searches some of the sets from `*done` to `end`, or none if it is time to stop. */
static ng_status take_step(longest *run, bool is_check, uint64_t *done, uint64_t end,
                           ng_sub_record *record, ng_error *error) {
    const uint64_t ranks = run->team ? run->team->size : 1;
    ng_sub_search search = {.size = run->task.size,
                            .largest = run->largest,
                            .first = run->origin + *done,
                            .end = run->origin + end,
                            .threads = ranks * run->runner.run.threads,
                            .seconds = fmin(run->step_seconds, run->runner.run.checkpoint_every),
                            .record = *record,
                            .nim_values = run->task.nim_values,
                            .is_check = is_check};
    const double deadline = ng_seconds() + search.seconds;
    NG_TRY(ng_sub_ranks_search(run->team, &search, &run->runner, error));
    const double wanted = fmax(times_overrun * (ng_seconds() - deadline), run->step_seconds / 2);
    run->step_seconds = fmin(fmax(wanted, shortest_step), longest_step);
    *record = search.record;
    *done = search.end - run->origin;
    return NG_OK;
}

static ng_status restore(void *state, ng_error *error) {
    longest *const run = state;
    const ng_journal *const journal = &run->journal;
    if (journal->length == sizeof run->record) {
        memcpy(&run->record, journal->bytes, sizeof run->record);
        run->solved = journal->at.end;
        if (run->solved <= sets_through(run, run->largest) &&
            run->record.place >= ng_sub_first_place(run->task.size, run->largest) &&
            run->record.place < run->origin + sets_through(run, run->largest))
            return NG_OK;
    }
    return NG_FAIL(error, NG_DAMAGED, "%s does not hold longest periods", journal->file.path);
}

static ng_status extend(void *state, ng_error *error) {
    longest *const run = state;
    NG_TRY(ng_runner_may_write(&run->runner, error));
    const uint64_t before = run->solved;
    NG_TRY(
        take_step(run, false, &run->solved, sets_through(run, run->largest), &run->record, error));
    if (run->solved == before) return NG_OK;
    return ng_journal_append(&run->journal, run->solved, &run->record, sizeof run->record, error);
}

/* No set may beat the record, and its own set must be found again. */
static ng_status check_step(longest *run, ng_error *error) {
    const uint64_t first = run->origin + run->journal.checked;
    ng_sub_record again = {0};
    NG_TRY(take_step(run, true, &run->journal.checked, run->solved, &again, error));
    const uint64_t place = run->record.place;
    const bool has_its_set = first <= place && place < run->origin + run->journal.checked;
    if (!ng_sub_beats(again, run->record) && !(has_its_set && ng_sub_beats(run->record, again)))
        return NG_OK;
    ng_journal_reject(&run->journal);
    return NG_DISAGREE(error, "the largest move %" PRIu64, run->largest);
}

static bool awaits_check(const longest *run) {
    return run->runner.run.double_check && run->journal.checked < run->solved;
}

static ng_status advance(void *state, ng_error *error) {
    static const ng_journal_user user = {.restore = restore, .extend = extend};
    longest *const run = state;
    if (awaits_check(run)) return check_step(run, error);
    return ng_journal_advance(&run->journal, &user, run, error);
}

static bool is_ready(const void *state) {
    const longest *const run = state;
    return run->solved == sets_through(run, run->largest) && !awaits_check(run);
}

static ng_status save(void *state, ng_error *error) {
    return ng_journal_commit(&((longest *)state)->journal, error);
}

static void describe(const void *state, ng_progress *progress) {
    const longest *const run = state;
    progress->done = awaits_check(run) ? run->journal.checked : run->solved;
    progress->total = run->count;
    snprintf(progress->detail, sizeof progress->detail, "largest move %" PRIu64, run->largest);
}

static ng_status check_task(const ng_sub_longest_task *task, ng_error *error) {
    if (!task->last) return NG_FAIL(error, NG_BAD_INPUT, "the largest move must be at least 1");
    if (task->size) NG_TRY(ng_sub_count_sets(task->size, task->last, &(uint64_t){0}, error));
    if (task->last < task->first)
        return NG_FAIL(error, NG_BAD_INPUT,
                       "no set has a largest move from %" PRIu64 " to %" PRIu64, task->first,
                       task->last);
    if (!task->size && task->last > NG_SUB_LONGEST_OF_ALL)
        return NG_FAIL(error, NG_TOO_LARGE,
                       "%" PRIu64 " is too large: the largest move goes up to %d, or to %d for "
                       "sets of one size",
                       task->last, NG_SUB_LONGEST_OF_ALL, NG_SUB_LONGEST_MOVE);
    if (task->last > NG_SUB_LONGEST_MOVE)
        return NG_FAIL(error, NG_TOO_LARGE,
                       "%" PRIu64 " is too large: the largest move goes up to %d.\nA sweep of "
                       "records goes further.",
                       task->last, NG_SUB_LONGEST_MOVE);
    return NG_OK;
}

static ng_status take_task(longest *run, const ng_sub_longest_task *given, ng_error *error) {
    NG_TRY(check_task(given, error));
    *run = (longest){.task = *given};
    ng_sub_longest_task *const task = &run->task;
    task->first = ng_max(task->first, ng_max(task->size, 1));
    run->origin = ng_sub_first_place(task->size, task->first);
    run->count = sets_through(run, task->last);
    run->step_seconds = shortest_step;
    char sets[48] = "all sets";
    if (task->size) snprintf(sets, sizeof sets, "sets of %" PRIu64 " moves", task->size);
    snprintf(run->job, sizeof run->job, "subtraction longest: %s, %s, largest moves from %" PRIu64,
             task->nim_values ? "nim-values" : "outcomes", sets, task->first);
    return NG_OK;
}

static ng_status set_up(longest *run, const ng_run *settings, ng_error *error) {
    static const ng_engine steps = {advance, is_ready, save, describe};
    ng_runner *const runner = &run->runner;
    NG_TRY(ng_runner_init(runner, settings, &steps, run, error));
    NG_TRY(ng_runner_has_memory(runner, runner->run.threads * ng_sub_search_bytes(), error));
    NG_TRY(ng_runner_attach(runner, run->job, error));
    NG_TRY(ng_journal_open(&run->journal, runner, "longest.journal", error));
    run->team = ng_runner_recruit(runner, &ng_sub_periods_role);
    return ng_team_agree(run->team, NG_OK, error);
}

static ng_status visit_records(longest *run, ng_sub_longest_visitor *visit, void *context,
                               ng_error *error) {
    for (run->largest = run->task.first; run->largest <= run->task.last; run->largest++) {
        run->record = (ng_sub_record){0};
        NG_TRY(ng_runner_drive(&run->runner, error));
        uint64_t moves[NG_SUB_LONGEST_MOVE];
        const size_t count = ng_sub_moves_at(run->task.size, run->record.place, moves);
        if (!visit(context, moves, count, run->record.period)) break;
    }
    return NG_OK;
}

ng_status ng_sub_longest(const ng_sub_longest_task *task, const ng_run *settings,
                         ng_sub_longest_visitor *visit, void *context, ng_error *error) {
    NG_REQUIRE(task && visit, error);
    longest run;
    NG_TRY(take_task(&run, task, error));
    ng_status status = set_up(&run, settings, error);
    if (status == NG_OK) status = visit_records(&run, visit, context, error);
    status = ng_runner_finish(&run.runner, status, error);
    ng_team_release(run.team);
    ng_journal_close(&run.journal);
    return status;
}

/* With more moves, a few rare sets take most of the time, and no sample shows them. */
static bool has_even_costs(const ng_sub_longest_task *task) { return task->size <= 4; }

/* A sample has one more set than its limit, in stretches from all over the job. */
static ng_status run_sample(const void *context, ng_sample *sample, const ng_run *settings,
                            ng_error *error) {
    enum { STRETCH = 1 << 15 };
    longest run = *(const longest *)context;
    NG_TRY(ng_runner_init(&run.runner, settings, NULL, NULL, error));
    for (uint64_t left = sample->limit + 1; left && has_even_costs(&run.task);) {
        const uint64_t spot = ng_hash(&left, sizeof left) % run.count;
        for (run.largest = run.task.first; sets_through(&run, run.largest) <= spot;) run.largest++;
        const uint64_t start = sets_through(&run, run.largest - 1);
        const uint64_t first = start + (spot - start) / STRETCH * STRETCH;
        const uint64_t end = ng_min(first + ng_min(left, STRETCH), sets_through(&run, run.largest));
        uint64_t done = first;
        ng_sub_record long_enough_for_the_sieve = {.period = UINT64_MAX};
        NG_TRY(take_step(&run, false, &done, end, &long_enough_for_the_sieve, error));
        if (settings->double_check)
            NG_TRY(take_step(&run, true, &(uint64_t){first}, done, &(ng_sub_record){0}, error));
        NG_TRY(ng_runner_poll(&run.runner, error));
        left -= done - first;
    }
    return NG_OK;
}

ng_status ng_sub_longest_estimate(const ng_sub_longest_task *task, const ng_run *settings,
                                  ng_estimate *estimate, ng_error *error) {
    enum { ENTRY_BYTES = 64 };
    NG_REQUIRE(task, error);
    longest run;
    NG_TRY(take_task(&run, task, error));
    NG_TRY(ng_estimate_begin(estimate, &run.runner, settings, error));
    estimate->memory_bytes += run.runner.run.threads * ng_sub_search_bytes();
    const ng_sampled_job job = {.run = run_sample,
                                .context = &run,
                                .job = run.job,
                                .limit = run.count - 1,
                                .least_exponent = 1,
                                .most_exponent = 1,
                                .uses_ranks = true,
                                .is_evenly_shared = true};
    ng_estimate sampled = *estimate;
    NG_TRY(ng_estimate_by_samples(&sampled, &job, &run.runner, NULL, error));
    if (run.runner.run.checkpoint)
        sampled.disk_bytes += ENTRY_BYTES * (uint64_t)ceil(sampled.seconds / shortest_step);
    if (has_even_costs(task)) *estimate = sampled;
    return NG_OK;
}
