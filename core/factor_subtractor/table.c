/* One step decides some segments, double-checks some, or gives some to other ranks. */
#include "core/factor_subtractor/table.h"

#include "base/compiler.h"
#include "base/system/machine.h"
#include "core/factor_subtractor/check.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_REPAIRS = 100 };

static uint64_t all_segments(const ng_fs_table *table) { return table->limit / NG_FS_SEGMENT + 1; }

static ng_status commit(ng_fs_table *table, ng_error *error) {
    const uint64_t count = table->archive.count;
    const ng_fs_record last = count ? table->engine.store.records[count - 1] : (ng_fs_record){0};
    uint64_t winners = 0;
    for (size_t i = 0; i < 6; i++) winners += last.winners[i];
    return ng_checkpoint_commit(table->runner->checkpoint,
                                json_pack("{sosososo}", "decided_below",
                                          json_count(count * NG_FS_SEGMENT), "double_checked_below",
                                          json_count(table->checked * NG_FS_SEGMENT), "winners",
                                          json_count(winners), "digest", json_digest(last.digest)),
                                error);
}

static ng_status save(void *state, ng_error *error) {
    ng_fs_table *const table = state;
    NG_TRY(ng_fs_store_write(&table->engine.store, UINT64_MAX, error));
    NG_TRY(ng_fs_archive_sync(&table->archive, table->engine.store.records, error));
    return commit(table, error);
}

static void forget_from(ng_fs_table *table, uint64_t count) {
    ng_fs_engine_cut(&table->engine, table->engine.store.archive ? count : 0);
    table->checked = ng_min(table->checked, table->engine.store.count);
    ng_fs_ranks_restart(table->ranks);
}

static ng_status fall_back(ng_fs_table *table, uint64_t count, ng_error *error) {
    forget_from(table, count);
    if (!table->engine.store.archive ||
        ng_checkpoint_may_write(table->runner->checkpoint, NULL) != NG_OK)
        return NG_OK;
    /* The manifest goes first, so that it never promises what the files have lost. */
    NG_TRY(ng_file_sync(&table->archive.segments, error));
    NG_TRY(ng_file_sync(&table->archive.index, error));
    return commit(table, error);
}

ng_status ng_fs_recover(ng_fs_table *table, ng_status status, const ng_error *problem,
                        ng_error *error) {
    if (status == NG_OK) return NG_OK;
    if (status != NG_DAMAGED || ++table->repairs > MOST_REPAIRS)
        return NG_FAIL(error, status, "%s", problem->message);
    ng_runner_notice(table->runner, "%s; keeping the table below %" PRIu64, problem->message,
                     table->engine.store.damaged * NG_FS_SEGMENT);
    return fall_back(table, table->engine.store.damaged, error);
}

/* Enough to give each thread many pieces, if memory holds all that they read. */
static uint64_t segments_to_check(const ng_fs_table *table) {
    const ng_fs_store *const store = &table->engine.store;
    const uint64_t wanted =
        ng_min(table->runner->run.threads / 4 + 1, store->count - table->checked);
    const uint64_t needed =
        ng_fs_most_read_by(wanted * NG_FS_SEGMENT, store->limit) + store->placed - store->recent;
    const bool has_room =
        !ng_fs_store_can_reload(store) || (!table->ranks && needed <= store->slots);
    return has_room ? ng_min(wanted, all_segments(table) - table->checked) : 1;
}

/* Nothing from a wrong outcome on is kept, so that no later question gets a wrong answer. */
static ng_status check_next(ng_fs_table *table, ng_error *error) {
    ng_fs_store *const store = &table->engine.store;
    const uint64_t end = table->checked + segments_to_check(table);
    const ng_fs_span numbers = {table->checked * NG_FS_SEGMENT, end * NG_FS_SEGMENT};
    NG_TRY(ng_fs_store_focus(store, NG_FS_QUESTION, numbers, error));
    uint64_t wrong = 0;
    const ng_status status = ng_fs_double_check(store, numbers, table->runner, &wrong, error);
    if (status == NG_MISMATCH) fall_back(table, wrong / NG_FS_SEGMENT, NULL);
    if (status == NG_OK) table->checked = end;
    return status == NG_STOPPED ? NG_OK : status;
}

static ng_status decide_next(ng_fs_table *table, ng_error *error) {
    ng_fs_engine *const engine = &table->engine;
    if (*table->too_large.message)
        return NG_FAIL(error, NG_TOO_LARGE, "%s", table->too_large.message);
    NG_TRY(ng_runner_may_write(table->runner, error));
    const ng_status status =
        table->ranks ? ng_fs_ranks_step(table->ranks, error) : ng_fs_engine_step(engine, error);
    if (status == NG_MISMATCH) fall_back(table, engine->store.count, NULL);
    else if (status != NG_OK && status != NG_DAMAGED) forget_from(table, engine->store.count);
    return status;
}

static bool check_is_behind(const ng_fs_table *table) {
    return table->runner->run.double_check &&
           table->checked < ng_min(table->engine.store.count, table->wanted);
}

static ng_status advance(void *state, ng_error *error) {
    ng_fs_table *const table = state;
    ng_error problem;
    const ng_status status =
        check_is_behind(table) ? check_next(table, &problem) : decide_next(table, &problem);
    return ng_fs_recover(table, status, &problem, error);
}

static bool is_ready(const void *state) {
    const ng_fs_table *const table = state;
    return table->engine.store.count >= table->wanted && !check_is_behind(table);
}

static void describe(const void *state, ng_progress *progress) {
    const ng_fs_table *const table = state;
    const uint64_t done =
        table->runner->run.double_check ? table->checked : table->engine.store.count;
    progress->total = table->limit;
    progress->done = ng_min(done * NG_FS_SEGMENT, table->limit);
}

ng_status ng_fs_reach(ng_fs_table *table, uint64_t segment, ng_error *error) {
    table->wanted = segment + 1;
    /* The time limit ends the question under way. Later ones still get what has been decided. */
    if (table->was_stopped && is_ready(table) && !ng_runner_stop_requested(table->runner))
        return NG_OK;
    const ng_status status = ng_runner_drive(table->runner, error);
    table->was_stopped |= status == NG_STOPPED;
    NG_TRY(status);
    return table->wanted == all_segments(table) ? ng_runner_save(table->runner, error) : NG_OK;
}

/* Every table has the same outcomes, so an index can differ only if one of the two went wrong. */
static ng_status match_manifest(const ng_fs_table *table, uint64_t saved, ng_error *error) {
    uint64_t digest = 0;
    if (!saved || !ng_checkpoint_digest(table->runner->checkpoint, "digest", &digest) ||
        digest == table->engine.store.records[saved - 1].digest)
        return NG_OK;
    return NG_FAIL(error, NG_DAMAGED,
                   "%s does not have the digest that the manifest gives.\nPut the right file back, "
                   "or remove this one to compute the table again.",
                   table->archive.index.path);
}

static ng_status resume(ng_fs_table *table, uint64_t saved, ng_error *error) {
    const ng_checkpoint *const checkpoint = table->runner->checkpoint;
    table->engine.store.archive = &table->archive;
    NG_TRY(ng_fs_archive_open(&table->archive, checkpoint, error));
    ng_error problem;
    const ng_status status =
        ng_fs_archive_read_index(&table->archive, table->engine.store.records, saved, &problem);
    if (status == NG_OK) NG_TRY(match_manifest(table, saved, error));
    ng_fs_engine_cut(&table->engine, table->archive.count);
    table->engine.store.damaged = table->archive.count;
    table->checked =
        ng_min(ng_checkpoint_number(checkpoint, "double_checked_below") / NG_FS_SEGMENT,
               table->engine.store.count);
    if (status != NG_OK) table->checked = 0; /* nothing ties what is left to that check */
    NG_TRY(ng_fs_recover(table, status, &problem, error));
    if (table->engine.store.count >= all_segments(table)) return NG_OK;
    NG_TRY(ng_checkpoint_may_write(checkpoint, error));
    const uint64_t needed = ng_fs_archive_bytes(all_segments(table));
    const uint64_t used = ng_file_size(&table->archive.segments);
    return ng_checkpoint_has_room(checkpoint, needed - ng_min(needed, used), error);
}

ng_status ng_fs_table_start(ng_fs_table *table, uint64_t limit, ng_runner *runner,
                            ng_error *error) {
    static const ng_engine engine = {advance, is_ready, save, describe};
    NG_TRY(ng_fs_check_limit(limit, error));
    table->limit = limit;
    table->runner = runner;
    ng_runner_engage(runner, &engine, table);
    NG_TRY(ng_runner_attach(runner, NG_FS_JOB, error));
    const uint64_t saved = runner->checkpoint
                               ? ng_min(ng_checkpoint_number(runner->checkpoint, "decided_below"),
                                        NG_FS_LIMIT + NG_FS_SEGMENT) /
                                     NG_FS_SEGMENT
                               : 0;
    if (saved >= all_segments(table) || !ng_team_is_free(runner->run.team)) runner->run.team = NULL;
    const bool compresses = runner->checkpoint;
    runner->run.threads = ng_granted_threads(runner->run.threads);
    ng_fs_plan plan;
    if (ng_fs_make_plan(&plan, table->limit, &runner->run, compresses, &table->too_large) !=
            NG_OK &&
        (saved < all_segments(table) || runner->run.double_check))
        return NG_FAIL(error, NG_TOO_LARGE, "%s", table->too_large.message);
    if (runner->run.any_order && !runner->checkpoint)
        NG_TRY(ng_fs_plan_whole(&plan, &runner->run, error));
    NG_TRY(ng_fs_engine_init(&table->engine, runner, plan, saved, compresses, error));
    if (runner->checkpoint) NG_TRY(resume(table, saved, error));
    return ng_fs_ranks_recruit(&table->ranks, &table->engine, table->limit, error);
}

void ng_fs_table_stop(ng_fs_table *table) {
    ng_fs_ranks_release(table->ranks);
    if (table->engine.store.archive) ng_fs_archive_close(&table->archive);
    ng_fs_engine_free(&table->engine);
}
