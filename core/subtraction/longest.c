/* Drives the search for the longest periods, some places at a time. A checkpoint's journal counts
 * the sets, and each entry holds the record so far for its largest move. */
#include "base/compiler.h"
#include "core/runtime/estimate.h"
#include "core/runtime/journal.h"
#include "core/subtraction/ranks/ranks.h"

#include <inttypes.h>
#include <math.h>

/* Steps grow until they are not quick. They shrink only if slow, since one set can take seconds. */
static const double quick_step = 0.25, slow_step = 8;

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
    uint64_t step, check_step; /* places */
} longest;

/* The count of sets up to the last with this largest move. */
static uint64_t sets_through(const longest *run, uint64_t largest) {
    return ng_sub_first_place(run->task.size, largest + 1) - run->origin;
}

/* Searches some of the sets from `*done` to `end`, or none if it is time to stop. */
static ng_status take_step(longest *run, bool is_check, uint64_t *done, uint64_t end,
                           ng_sub_record *record, ng_error *error) {
    uint64_t *const step = is_check ? &run->check_step : &run->step;
    const uint64_t sets = ng_min(*step, end - *done);
    const uint64_t ranks = run->team ? run->team->size : 1;
    ng_sub_search search = {.size = run->task.size,
                            .largest = run->largest,
                            .first = run->origin + *done,
                            .end = run->origin + *done + sets,
                            .threads = ranks * run->runner.run.threads,
                            .record = *record,
                            .nim_values = run->task.nim_values,
                            .is_check = is_check};
    const double started = ng_seconds();
    const ng_status status = ng_sub_ranks_search(run->team, &search, &run->runner, error);
    if (status != NG_OK) return status == NG_STOPPED ? NG_OK : status;
    const double seconds = ng_seconds() - started;
    if (seconds < quick_step && sets == *step) *step *= 2;
    if (seconds > slow_step && *step > NG_SUB_SIEVE_SETS) *step /= 2;
    *record = search.record;
    *done += sets;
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
            run->record.place < run->origin + run->solved)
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
    if (ng_sub_first_place(task->size, task->last + 1) == UINT64_MAX)
        return NG_FAIL(error, NG_TOO_LARGE, "that is over 10^15 sets, the most in a search");
    return NG_OK;
}

static ng_status take_task(longest *run, const ng_sub_longest_task *given, ng_error *error) {
    *run = (longest){.task = *given};
    ng_sub_longest_task *const task = &run->task;
    if (task->last < task->size)
        return NG_FAIL(error, NG_BAD_INPUT, "there is no set of %" PRIu64 " moves up to %" PRIu64,
                       task->size, task->last);
    task->first = ng_max(task->first, ng_max(task->size, 1));
    NG_TRY(check_task(task, error));
    run->origin = ng_sub_first_place(task->size, task->first);
    run->count = sets_through(run, task->last);
    run->step = run->check_step = NG_SUB_SIEVE_SETS;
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

/* A sample is the job's sets from 0 to its limit. */
static ng_status run_sample(const void *context, ng_sample *sample, const ng_run *settings,
                            ng_error *error) {
    longest run = *(const longest *)context;
    NG_TRY(ng_runner_init(&run.runner, settings, NULL, NULL, error));
    for (run.largest = run.task.first; run.solved <= sample->limit; run.largest++) {
        run.record = (ng_sub_record){0};
        const uint64_t end = ng_min(sample->limit + 1, sets_through(&run, run.largest));
        while (run.solved < end) {
            NG_TRY(take_step(&run, settings->double_check, &run.solved, end, &run.record, error));
            NG_TRY(ng_runner_poll(&run.runner, error));
        }
    }
    return NG_OK;
}

ng_status ng_sub_longest_estimate(const ng_sub_longest_task *task, const ng_run *settings,
                                  ng_estimate *estimate, ng_error *error) {
    enum { ENTRY_BYTES = 64, FEWEST_MOVES_FOR_VAST_PERIODS = 5 };
    NG_REQUIRE(task, error);
    longest run;
    NG_TRY(take_task(&run, task, error));
    NG_TRY(ng_estimate_begin(estimate, &run.runner, settings, error));
    estimate->memory_bytes += run.runner.run.threads * ng_sub_search_bytes();
    /* A set costs more as its largest move grows. These are fitted to our runs. */
    const double exponent = task->size ? 1.75 : task->nim_values ? 1.22 : 1.12;
    const ng_sampled_job job = {.run = run_sample,
                                .context = &run,
                                .job = run.job,
                                .limit = run.count - 1,
                                .least_exponent = exponent,
                                .most_exponent = exponent,
                                .uses_ranks = true,
                                .is_evenly_shared = true};
    NG_TRY(ng_estimate_by_samples(estimate, &job, &run.runner, NULL, error));
    const bool saves = run.runner.run.checkpoint;
    if (saves) estimate->disk_bytes += ENTRY_BYTES * (uint64_t)ceil(estimate->seconds / quick_step);
    /* A few rare sets then take most of the time, and no sample shows them. */
    if (task->size >= FEWEST_MOVES_FOR_VAST_PERIODS) {
        estimate->seconds = -1;
        estimate->disk_bytes = saves ? UINT64_MAX : 0;
    }
    return NG_OK;
}
