/* Drives a sweep, a batch of sets at a time. A checkpoint's journal holds their periods in order.
 */
#include "base/compiler.h"
#include "core/runtime/journal.h"
#include "core/subtraction/period/family.h"
#include "core/subtraction/ranks/ranks.h"

#include <inttypes.h>

enum { FIRST_BATCH = 1 << 10, MOST_MEMBERS = 1 << 20 /* in a batch */ };

typedef struct {
    ng_sub_sweep_task task;
    ng_runner runner;
    ng_journal journal;
    ng_team *team;
    ng_sub_family family;
    ng_sub_batch batch;       /* the sets from `visited` on */
    size_t wanted;            /* in the next batch */
    uint64_t visited, solved; /* sets, of all the family */
    uint64_t longest;         /* outcome period so far */
    uint64_t unranked;        /* the largest move of a set that might be a record, or 0 */
} sweep;

static ng_status fill_batch(sweep *run, size_t wanted, ng_error *error) {
    ng_sub_batch *const batch = &run->batch;
    ng_sub_family_take(&run->family, &batch->sets, wanted);
    free(batch->periods);
    batch->periods = calloc(batch->sets.ends.count + 1, sizeof *batch->periods);
    return batch->periods && !batch->sets.ends.out_of_memory ? NG_OK : NG_OUT_OF_MEMORY(error);
}

static ng_status restore(void *state, ng_error *error) {
    sweep *const run = state;
    const ng_journal *const journal = &run->journal;
    const uint64_t count = journal->at.end - journal->before.end;
    if (count != journal->length / sizeof *run->batch.periods)
        return NG_FAIL(error, NG_DAMAGED, "%s does not hold a sweep", journal->file.path);
    NG_TRY(fill_batch(run, count, error));
    run->solved = ng_min(journal->at.end, run->family.count);
    memcpy(run->batch.periods, journal->bytes,
           (run->solved - run->visited) * sizeof *run->batch.periods);
    return NG_OK;
}

static ng_status work_on_batch(sweep *run, uint64_t first, uint64_t end, bool is_check,
                               size_t *reached, ng_error *error) {
    run->batch.task = (ng_sub_batch_task){.limit = run->task.limit,
                                          .before = run->visited,
                                          .first = first,
                                          .end = end,
                                          .is_check = is_check};
    return ng_sub_ranks_solve_batch(run->team, &run->batch, &run->runner, reached, error);
}

/* Batches grow until one runs out of time. What it leaves starts the next, which may be shorter, so
 * that the lanes do not solve many sets twice. */
static ng_status extend(void *state, ng_error *error) {
    sweep *const run = state;
    NG_TRY(ng_runner_may_write(&run->runner, error));
    NG_TRY(fill_batch(run, run->wanted, error));
    const ng_sub_sets *const sets = &run->batch.sets;
    size_t reached = 0;
    const size_t count = ng_min(sets->ends.count, run->wanted);
    NG_TRY(work_on_batch(run, 0, count, false, &reached, error));
    if (reached < count) run->wanted = ng_min(ng_max(2 * reached, FIRST_BATCH), count);
    else if (sets->members.count + reached < MOST_MEMBERS / 2) run->wanted = 2 * reached;
    if (!reached) return NG_OK;
    run->solved += reached;
    return ng_journal_append(&run->journal, run->solved, run->batch.periods,
                             reached * sizeof *run->batch.periods, error);
}

static ng_status check(sweep *run, ng_error *error) {
    size_t reached = 0;
    const ng_status status = work_on_batch(run, run->journal.checked - run->visited,
                                           run->solved - run->visited, true, &reached, error);
    if (status == NG_OK) run->journal.checked = run->visited + reached;
    if (status == NG_MISMATCH) ng_journal_reject(&run->journal);
    return status;
}

static ng_status advance(void *state, ng_error *error) {
    static const ng_journal_user user = {.restore = restore, .extend = extend};
    sweep *const run = state;
    if (run->solved > run->visited) return check(run, error);
    return ng_journal_advance(&run->journal, &user, run, error);
}

static bool is_ready(const void *state) {
    const sweep *const run = state;
    return run->solved > run->visited &&
           (!run->runner.run.double_check || run->journal.checked >= run->solved);
}

static ng_status save(void *state, ng_error *error) {
    return ng_journal_commit(&((sweep *)state)->journal, error);
}

static void describe(const void *state, ng_progress *progress) {
    const sweep *const run = state;
    progress->done = run->solved;
    progress->total = run->family.count;
}

static ng_status set_up(sweep *run, const ng_run *settings, ng_error *error) {
    static const ng_engine steps = {advance, is_ready, save, describe};
    const uint64_t limit = run->task.limit;
    NG_TRY(ng_runner_init(&run->runner, settings, &steps, run, error));
    if (!limit || limit > NG_SUB_PERIOD_LIMIT)
        return NG_FAIL(error, limit ? NG_TOO_LARGE : NG_BAD_INPUT,
                       "a sweep's limit on heaps must be from 1 to 4e9");
    NG_TRY(ng_sub_family_init(&run->family, &run->task, error));
    const uint64_t busy = ng_min(run->runner.run.threads, run->family.count);
    NG_TRY(ng_runner_has_memory(
        &run->runner,
        busy * ng_sub_batch_bytes(limit, run->family.largest, run->runner.run.double_check) +
            48 * (uint64_t)MOST_MEMBERS,
        error));
    char job[128];
    snprintf(job, sizeof job, "subtraction sweep: %s, heaps to %" PRIu64, run->family.name, limit);
    NG_TRY(ng_runner_attach(&run->runner, job, error));
    NG_TRY(ng_journal_open(&run->journal, &run->runner, "sweep.journal", error));
    run->team = ng_runner_recruit(&run->runner, &ng_sub_periods_role);
    return ng_team_agree(run->team, NG_OK, error);
}

static bool is_record(sweep *run, ng_sub_period outcomes) {
    if (outcomes.period <= run->longest) return false;
    run->longest = outcomes.period;
    return true;
}

/* Leaves in the batch the sets that are not yet solved. */
static bool visit_batch(sweep *run, ng_sub_sweep_visitor *visit, void *context) {
    ng_sub_sets *const sets = &run->batch.sets;
    ng_sub_sets left = {0};
    bool more = true;
    for (size_t i = 0; more && i < sets->ends.count; i++) {
        const ng_list set = ng_sub_set_at(sets, i);
        const ng_sub_both_periods found = run->batch.periods[i];
        if (run->visited + i >= run->solved) ng_sub_sets_add(&left, set);
        else if (run->task.records && !found.outcomes.period) {
            run->unranked = set.count ? set.items[set.count - 1] : 1;
            more = false;
        } else if (!run->task.records || is_record(run, found.outcomes))
            more = visit(context, set.items, set.count, found.outcomes, found.nim_values);
    }
    ng_sub_sets_free(sets);
    *sets = left;
    run->visited = run->solved;
    return more;
}

ng_status ng_sub_sweep(const ng_sub_sweep_task *task, const ng_run *settings,
                       ng_sub_sweep_visitor *visit, void *context, ng_error *error) {
    NG_REQUIRE(task && visit, error);
    sweep run = {.task = *task, .wanted = FIRST_BATCH};
    ng_status status = set_up(&run, settings, error);
    for (bool more = true; status == NG_OK && more && run.visited < run.family.count;) {
        status = ng_runner_drive(&run.runner, error);
        if (status == NG_OK) more = visit_batch(&run, visit, context);
    }
    status = ng_runner_finish(&run.runner, status, error);
    if (status == NG_OK && run.unranked)
        status = NG_FAIL(error, NG_TOO_LARGE,
                         "a set whose largest move is %" PRIu64
                         " has no outcome period up to heap %" PRIu64
                         ", so it may be the next record.\nRaise the limit to go on.",
                         run.unranked, run.task.limit);
    ng_team_release(run.team);
    ng_journal_close(&run.journal);
    ng_sub_family_free(&run.family);
    ng_sub_sets_free(&run.batch.sets);
    free(run.batch.periods);
    return status;
}
